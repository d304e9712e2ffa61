# Subtrees in the compact form that a checkpoint stores (see `_native/play/preorder.hpp`).


cdef extern from "play/preorder.hpp" namespace "mm" nogil:
    string c_preorder "mm::preorder"(const CBoard& board, const vector[Node]& nodes) except +
    vector[Node] c_from_preorder "mm::from_preorder"(
        const CPosition& position, const string& pegs, Control& control
    ) except +


def preorder(Nodes nodes not None):
    return c_preorder(deref(nodes.board.c), nodes.c)


def from_preorder(NativePosition position not None, string pegs):
    cdef Job job = Job()
    cdef Nodes nodes = Nodes(position.board)
    position.check_not_empty()
    with nogil:
        nodes.c = c_from_preorder(position.c, pegs, deref(job.c))
    return nodes
