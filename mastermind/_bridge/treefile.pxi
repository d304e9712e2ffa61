# Reads and writes the nodes of a tree file, which are nearly all of its size.
#
# Python's json module parses the file, so any valid JSON layout is read. Its object hook turns each
# node into a small native object as soon as it is parsed, so the dicts and lists never pile up.
# `NodeReader.link` then puts the nodes in preorder, and replays them to check the tree.

from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.stdint cimport UINT32_MAX
from libcpp.algorithm cimport sort
from libcpp.string cimport to_string

ctypedef pair[uint32_t, uint32_t] Link  # the number of a response's key, and a child's index


# A node as the file lists it, before it is checked against a board.
@cython.final
@cython.internal
cdef class ListedNode:
    cdef Pegs pegs
    cdef int length
    cdef vector[Link] links


cdef struct Visit:
    uint32_t index
    Response response
    uint16_t depth


@cython.final
cdef class NodeReader:
    cdef dict keys  # the keys of all "next" objects, numbered in the order of first use

    def __cinit__(self):
        self.keys = {}

    def hook(self, dict parsed not None):
        PyErr_CheckSignals()
        if "guess" in parsed and "format" not in parsed:
            try:
                return self.compact(parsed)
            except ValueError:
                pass  # if this object is used as a node, `link` raises the error again
        return parsed

    def link(self, Board board not None, list listed not None, dict responses not None, explain):
        cdef Nodes nodes = Nodes(board)
        cdef vector[int] response_of = [responses.get(key, -1) for key in self.keys]
        cdef vector[uint8_t] seen = vector[uint8_t](len(listed))
        cdef vector[Visit] stack
        cdef Visit visit
        cdef ListedNode node
        cdef size_t place, first
        cdef uint16_t depth
        nodes.c.reserve(seen.size())
        if listed:
            stack.push_back(Visit(0, 0, 0))
        while not stack.empty():
            PyErr_CheckSignals()
            visit = stack.back()
            stack.pop_back()
            if visit.index >= seen.size() or seen[visit.index]:
                raise ValueError(f"node {visit.index} is missing or is reached twice")
            seen[visit.index] = True
            try:
                parsed = listed[visit.index]
                if type(parsed) is ListedNode:
                    node = parsed
                else:
                    node = self.compact(parsed if type(parsed) is dict else {})
                    response_of = [responses.get(key, -1) for key in self.keys]
                guess = guess_of(node, board, explain)
                nodes.c.push_back(Node(guess, 0, 0, 0, visit.response, 0, visit.depth))
                first, depth = stack.size(), min(visit.depth + 1, C_MAX_DEPTH)
                for link in node.links:
                    if response_of[link.first] < 0:
                        raise ValueError(f"{list(self.keys)[link.first]!r:.40} is not a response")
                    stack.push_back(Visit(link.second, response_of[link.first], depth))
                sort(stack.begin() + first, stack.end(), comes_later)
            except ValueError as error:
                raise ValueError(f"node {visit.index}: {error}") from None
        for place in range(seen.size()):
            if not seen[place]:
                raise ValueError(f"nothing leads to node {place}")
        nodes.link(True)
        return nodes

    cdef ListedNode compact(self, dict parsed):
        cdef ListedNode node = ListedNode.__new__(ListedNode)
        cdef int64_t number
        guess = parsed.get("guess")
        if type(guess) is not list:
            raise ValueError('"guess" is missing or is not of type list')
        if len(<list>guess) > MAX_SLOTS:
            raise ValueError("its guess is longer than any code")
        for color in <list>guess:
            if type(color) is not int:
                raise ValueError("a guess is a list of color numbers")
            number = as_number(color)
            if not 0 <= number <= 255:
                raise ValueError(f"unknown color {color!r:.40}")
            node.pegs.data()[node.length] = <uint8_t>number
            node.length += 1
        if "next" not in parsed:
            return node
        following = parsed["next"]
        if type(following) is not dict:
            raise ValueError('"next" is not of type dict')
        node.links.reserve(len(<dict>following))
        for key, index in (<dict>following).items():
            number = as_number(index)
            if not 0 <= number <= UINT32_MAX:
                raise ValueError(f"node {index!r:.40} is missing")
            if key not in self.keys:
                self.keys[key] = len(self.keys)
            node.links.push_back(Link(self.keys[key], <uint32_t>number))
        return node


cdef int64_t as_number(value) except? -1:
    """Return the value of an int that fits 64 bits, and -1 for anything else."""
    cdef int overflow
    return PyLong_AsLongLongAndOverflow(value, &overflow) if type(value) is int else -1


cdef cbool comes_later(const Visit& a, const Visit& b) noexcept nogil:
    return a.response > b.response


cdef Code guess_of(ListedNode node, Board board, explain) except? 0:
    cdef int slot
    cdef bint fits = node.length == board.c.slots
    for slot in range(node.length):
        fits &= node.pegs.data()[slot] < board.c.colors
    cdef Code code = board.c.pack(node.pegs) if fits else NO_CODE
    if code == NO_CODE or not board.c.allows(code):
        explain(as_bytes(node.pegs.data(), node.length))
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
