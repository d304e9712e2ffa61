# Reads and writes the nodes of a tree file, which are nearly all of its size.
#
# Python's json module parses the file, so any valid JSON layout is read. Its object hook shrinks
# each node as soon as it is parsed, so that the dicts and lists never pile up.

from cpython.long cimport PyLong_AsLongLongAndOverflow
from libcpp.algorithm cimport sort
from libcpp.string cimport to_string


# A node as the file lists it, before it is checked against a board.
@cython.final
@cython.internal
@cython.no_gc
cdef class ListedNode:
    cdef string pegs
    cdef tuple keys  # of "next", with an index in `children` for each
    cdef vector[uint32_t] children


cdef struct Visit:
    uint32_t index
    Response response
    uint16_t depth


@cython.binding(False)  # it is called a million times
def compact_node(dict parsed not None):
    PyErr_CheckSignals()
    if "guess" in parsed and "format" not in parsed:
        try:
            return read_node(parsed)
        except ValueError:
            pass  # if this object is used as a node, `link_nodes` raises the error again
    return parsed


cdef ListedNode read_node(parsed):
    cdef ListedNode node = ListedNode.__new__(ListedNode)
    cdef int64_t number
    if type(parsed) is not dict or type(guess := (<dict>parsed).get("guess")) is not list:
        raise ValueError('"guess" is missing or is not of type list')
    for color in <list>guess:
        number = as_number(color)
        if not 0 <= number <= 255:
            raise ValueError(f"unknown color {color!r:.40}; a guess is a list of color numbers")
        node.pegs.push_back(<uint8_t>number)
    if "next" not in <dict>parsed:
        return node
    if type(following := parsed["next"]) is not dict:
        raise ValueError('"next" is not of type dict')
    node.keys = tuple(following)
    for child in (<dict>following).values():
        number = as_number(child)
        if number != <uint32_t>number:
            raise ValueError(f"node {child!r:.40} is missing")
        node.children.push_back(<uint32_t>number)
    return node


cdef int64_t as_number(value) except? -1:
    """Return the value of an int that fits 64 bits, and -1 for anything else."""
    cdef int overflow
    return PyLong_AsLongLongAndOverflow(value, &overflow) if type(value) is int else -1


def link_nodes(Board board not None, list listed not None, dict responses not None, explain):
    cdef Nodes nodes = Nodes(board)
    cdef vector[uint8_t] seen = vector[uint8_t](len(listed))
    cdef vector[Visit] stack = [Visit(0, 0, 0)]
    cdef ListedNode node
    cdef size_t place
    while not stack.empty():
        PyErr_CheckSignals()
        visit = stack.back()
        stack.pop_back()
        if visit.index >= seen.size() or seen[visit.index]:
            raise ValueError(f"node {visit.index} is missing or is reached twice")
        seen[visit.index] = True
        try:
            parsed = listed[visit.index]
            node = parsed if type(parsed) is ListedNode else read_node(parsed)
            guess = guess_of(node.pegs, board, explain)
            nodes.c.push_back(Node(guess, 0, 0, 0, visit.response, 0, visit.depth))
            depth = min(visit.depth + 1, C_MAX_DEPTH)
            for place in range(node.children.size()):
                stack.push_back(Visit(node.children[place], responses[node.keys[place]], depth))
            sort(stack.end() - node.children.size(), stack.end(), comes_later)
        except KeyError as error:
            raise ValueError(f"node {visit.index}: {error!s:.40} is not a response") from None
        except ValueError as error:
            raise ValueError(f"node {visit.index}: {error}") from None
    for place in range(seen.size()):
        if not seen[place]:
            raise ValueError(f"nothing leads to node {place}")
    nodes.link(True)
    return nodes


cdef cbool comes_later(const Visit& a, const Visit& b) noexcept nogil:
    return a.response > b.response


cdef Code guess_of(const string& pegs, Board board, explain) except? 0:
    cdef bint fits = <int>pegs.size() == board.c.slots
    for slot in range(pegs.size()):
        fits &= <uint8_t>pegs[slot] < board.c.colors
    cdef Code code = board.c.pack(as_pegs(pegs.data(), board.c.slots)) if fits else NO_CODE
    if not board.c.allows(code):
        explain(as_bytes(pegs.data(), pegs.size()))
    return board.allowed(code)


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
