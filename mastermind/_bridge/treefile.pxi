# Reads and writes the nodes of a tree file, which are nearly all of its size.
#
# Python's json module parses the file, so any valid JSON layout is read. Its object hook shrinks
# each node as soon as it is parsed, so that the dicts and lists never pile up.

from libcpp.string cimport to_string


def compact_node(dict parsed not None):
    PyErr_CheckSignals()
    if "guess" in parsed and "format" not in parsed:
        try:
            return read_node(parsed)
        except ValueError:
            pass  # if this object is used as a node, `link_nodes` raises the error again
    return parsed


cdef object read_node(parsed):
    """Return the guess's color numbers as bytes, paired with "next" if the node has that."""
    if type(parsed) is not dict or type(guess := (<dict>parsed).get("guess")) is not list:
        raise ValueError('"guess" is missing or is not of type list')
    cdef string pegs
    for color in <list>guess:
        if type(color) is not int:
            raise ValueError("a guess is a list of color numbers")
        if not 0 <= color <= 255:
            raise ValueError(f"unknown color {color!r:.40}")
        pegs.push_back(<uint8_t>color)
    if "next" not in <dict>parsed:
        return <bytes>pegs
    if type(parsed["next"]) is not dict:
        raise ValueError('"next" is not of type dict')
    return <bytes>pegs, parsed["next"]


def link_nodes(Board board not None, list listed not None, dict responses not None, explain):
    cdef Nodes nodes = Nodes(board)
    cdef list waiting = [(0, 0, 0)], children  # the response, index and depth of each node
    cdef object visited = object()
    while waiting:
        PyErr_CheckSignals()
        response, index, depth = waiting.pop()
        if type(index) is not int or not 0 <= index < len(listed) or listed[index] is visited:
            raise ValueError(f"node {index!r:.40} is missing or is reached twice")
        node, listed[index] = listed[index], visited
        try:
            if type(node) is not bytes and type(node) is not tuple:
                node = read_node(node)
            pegs, following = node if type(node) is tuple else (node, None)
            nodes.c.push_back(Node(guess_of(pegs, board, explain), 0, 0, 0, response, 0, depth))
            if following:
                below = min(depth + 1, C_MAX_DEPTH)
                children = [(responses[key], child, below) for key, child in following.items()]
                waiting += sorted(children, reverse=True)
        except KeyError as error:
            raise ValueError(f"node {index}: {error!s:.40} is not a response") from None
        except ValueError as error:
            raise ValueError(f"node {index}: {error}") from None
    for index, node in enumerate(listed):
        if node is not visited:
            raise ValueError(f"nothing leads to node {index}")
    nodes.link(True)
    return nodes


cdef Code guess_of(bytes pegs, Board board, explain) except? 0:
    try:
        return board.allowed(board.c.pack(board.pegs(pegs)))
    except ValueError:
        explain(pegs)
        raise


def node_lines(Nodes nodes not None, size_t first, size_t count, dict keys not None):
    cdef string text
    cdef size_t index, below, size = nodes.c.size()
    cdef int slot
    cdef Pegs pegs
    for index in range(first, min(first + count, size)):
        pegs = nodes.board.c.unpack(nodes.c[index].guess)
        for slot in range(nodes.board.c.slots):
            text.append(b", " if slot else b'{"guess": [')
            text.append(to_string(<int>pegs.data()[slot]))
        text.append(b"]")
        below = index + 1
        while below < index + nodes.c[index].span:
            text.append(b', "' if below > index + 1 else b', "next": {"')
            text.append(<string>keys[nodes.c[below].response]).append(b'": ')
            text.append(to_string(below))
            below += nodes.c[below].span
        text.append(b"}}" if below > index + 1 else b"}")
        text.append(b",\n" if index + 1 < size else b"\n")
    return text.decode("ascii")
