# `Nodes`: a tree as one array in preorder (see `_native/play/tree.hpp`). Nodes that come from
# outside pass through `link`, which checks that they form one tree of allowed guesses.


@cython.final
@cython.no_gc_clear
cdef class Nodes:
    cdef vector[Node] c
    cdef Board board

    def __cinit__(self, Board board not None):
        self.board = board

    def __len__(self):
        return self.c.size()

    def __bytes__(self):
        return write_array[Node](self.c)

    @staticmethod
    def join(Board board not None, bytes data not None):
        cdef Nodes nodes = Nodes(board)
        read_array[Node](data, nodes.c)
        nodes.link(False)
        return nodes

    def row(self, size_t index):
        cdef Node node = self.c.at(index)
        return node.depth, node.response, node.guess, node.size, bool(node.wins), node.span

    def guess(self, size_t index):
        return self.c.at(index).guess

    def remaining(self, size_t index):
        return self.c.at(index).size

    def child(self, size_t parent, Response response):
        self.c.at(parent)
        return child(self.c, parent, response) or None

    def children(self, size_t parent):
        cdef size_t index = parent + 1, end = parent + self.c.at(parent).span
        cdef dict children = {}
        while index < end:
            children[self.c[index].response] = index
            index += self.c[index].span
        return children

    def distribution(self, size_t top=0):
        cdef vector[uint64_t] by_length = vector[uint64_t](C_MAX_DEPTH + 1)
        cdef size_t index
        for index in range(top, top + self.c.at(top).span):
            by_length[self.c[index].depth + 1] += self.c[index].wins
        return as_counts(by_length)

    def total(self, size_t top=0):
        cdef uint64_t total = 0
        cdef size_t index
        cdef Node node
        for index in range(top, top + self.c.at(top).span):
            node = self.c[index]
            if node.wins:
                total += <uint64_t>self.board.c.weight_of(node.guess) * (node.depth + 1)
        return total

    cdef int link(self, bint verify) except -1:
        """Check the nodes and set their spans. With `verify`, also replay them by the rules."""
        cdef Job job = Job()
        for node in self.c:
            self.board.allowed(node.guess)
        with nogil:
            link(self.c, deref(job.c))
            if verify:
                replay(deref(self.board.c), self.c, deref(job.c))
        return 0


cdef dict as_counts(const vector[uint64_t]& by_length):
    cdef size_t length
    return {length: by_length[length] for length in range(by_length.size()) if by_length[length]}
