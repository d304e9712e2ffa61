# Boards too large to count. Codes are bytes of color numbers here, since they may not fit 64 bits.
# The `Board` gives only the slots, colors, repeats and scoring.


@cython.final
cdef class Sampler:
    cdef unique_ptr[Equations] c

    def __cinit__(self, Board board not None, clues, bytes start not None=b""):
        cdef vector[WideClue] checked
        cdef WideClue clue
        for guess, response in clues:
            clue.guess, clue.response = board.pegs(<bytes?>guess or b""), board.response(response)
            checked.push_back(clue)
        self.c.reset(
            new Equations(board.c.slots, board.c.colors, board.c.repeats, board.c.scoring, checked)
        )
        for slot, color in enumerate(start):
            deref(self.c).fix(slot, color)

    def draw(self, size_t count, size_t most, int64_t work, uint64_t state):
        cdef Job job = Job()
        cdef Stream stream
        stream.state = state
        with nogil:
            found = draw_codes(deref(self.c), count, most, work, stream, deref(job.c))
        return self.codes(found), found.proven, stream.state

    def survey(self, size_t most, bint briefly=False):
        cdef Job job = Job()
        with nogil:
            found = (list_codes if briefly else survey)(deref(self.c), most, deref(job.c))
        return self.codes(found), None if found.proven else found.estimate

    def color_usage(self):
        cdef Job job = Job()
        return loose_color_usage(deref(self.c), deref(job.c))

    cdef list codes(self, Found& found):
        return [as_bytes(pegs.data(), deref(self.c).slots) for pegs in found.codes]
