# `Board`: the rules, and operations on single codes. Its cdef methods check the codes that come
# from Python for the whole bridge, and raise ValueError, since the C++ trusts its arguments.


cdef dict GUESSES = {"board": 0, "any": 1, "possible": 2}  # the values of the C++ enum


cdef Pegs as_pegs(const char* colors, int slots) noexcept:
    cdef Pegs pegs
    pegs.fill(0)
    memcpy(pegs.data(), colors, slots)
    return pegs


cdef vector[Pegs] as_list_of_pegs(bytes colors, int slots) except *:
    cdef vector[Pegs] codes
    cdef const char* start = PyBytes_AsString(colors)
    cdef Py_ssize_t index
    if not 0 < slots <= MAX_SLOTS or len(colors) % slots:
        raise ValueError("not a list of codes of this length")
    for index in range(len(colors) // slots):
        codes.push_back(as_pegs(start + index * slots, slots))
    return move(codes)


def max_slots(str scoring not None):
    return Scoring.named(scoring.encode()).max_slots


@cython.final
cdef class Board:
    cdef CBoard* c

    def __cinit__(self, int slots, int colors, bint repeats, str scoring not None="pegs",
                  bytes secrets not None=b"", guesses="board", bytes weights not None=b"",
                  bint hard=False):
        cdef vector[uint32_t] each
        read_array[uint32_t](weights, each)
        cdef bint listed = isinstance(guesses, bytes)
        self.c = new CBoard(
            slots, colors, repeats, Scoring.named(scoring.encode()),
            LISTED if listed else <Guesses><int>GUESSES[guesses],
            as_list_of_pegs(secrets, slots), as_list_of_pegs(guesses if listed else b"", slots),
            each, hard
        )

    def __dealloc__(self):
        del self.c

    @property
    def size(self):
        return self.c.size

    @property
    def guess_count(self):
        return self.c.guess_count

    @property
    def weight(self):
        return self.c.weight

    def weight_of(self, Code code):
        return self.c.weight_of(code)

    def can_occur(self, Response response, bint repeats):
        return response < self.c.responses and self.c.scoring.can_occur(
            self.c.slots, self.c.colors, repeats, response
        )

    def pack(self, bytes colors not None):
        cdef Code code = self.c.pack(self.pegs(colors))
        return None if code == NO_CODE else code

    def recognize(self, code, tuple colors not None):
        cdef Code packed = self.recognized(code, colors)
        return None if packed == NO_CODE else packed

    def score(self, bytes guess not None, bytes secret not None):
        cdef Pegs guessed = self.pegs(guess), hidden = self.pegs(secret)
        return self.c.scoring.pair(self.c.slots, guessed.data(), hidden.data())

    def respond(self, Code guess, Code secret):
        return self.c.score(self.guess(guess), self.guess(secret))

    def rank_of(self, Code code):
        return self.c.rank_of(code) if self.c.has(code) else None

    cpdef Code code_at(self, uint32_t rank) except? 0:
        if rank >= self.c.size:
            raise IndexError("no such code")
        return self.c.code_at(rank)

    def decode(self, Code code, tuple colors not None):
        return self.colored(self.guess(code), colors)

    cdef list colored(self, Code code, tuple colors):
        cdef Pegs pegs = self.c.unpack(code)
        return [colors[pegs.data()[slot]] for slot in range(self.c.slots)]

    cdef Code recognized(self, code, tuple colors) except? 0:
        cdef PyObject* listed = <PyObject*>code
        cdef PyObject* peg
        cdef Pegs pegs
        cdef int slot, color, count = min(self.c.colors, len(colors))
        pegs.fill(0)
        with cython.critical_section(code):
            if not is_list(listed) or Py_SIZE(listed) != self.c.slots:
                return NO_CODE
            for slot in range(self.c.slots):
                peg = PyList_GetItem(listed, slot)
                for color in range(count):
                    if PyTuple_GetItem(<PyObject*>colors, color) == peg:
                        break
                else:
                    return NO_CODE
                pegs.data()[slot] = color
        cdef Code packed = self.c.pack(pegs)
        return packed if packed != NO_CODE and self.c.allows(packed) else NO_CODE

    cdef Pegs pegs(self, bytes colors) except *:
        cdef uint8_t color, highest = 0
        for color in colors:
            highest = max(highest, color)
        if len(colors) != self.c.slots or highest >= self.c.colors:
            raise ValueError("not a code of this board")
        return as_pegs(PyBytes_AsString(colors), self.c.slots)

    cdef Code guess(self, Code code) except? 0:
        """Check that `code` stands for pegs of this board. The rules need not allow it."""
        if not self.c.fits(code):
            raise ValueError("not a guess for this board")
        return code

    cdef vector[Code] guesses(self, bytes codes) except *:
        """As `guess`, for a C array of codes."""
        cdef vector[Code] checked
        read_array[Code](codes, checked)
        for code in checked:
            self.guess(code)
        return move(checked)

    cdef Response response(self, uint32_t index) except? 0:
        if index >= <uint32_t>self.c.responses:
            raise ValueError("not a response of this board")
        return index

    cdef Clue clue(self, Code guess, Response response) except *:
        return Clue(self.guess(guess), self.response(response))

    cdef Code allowed(self, Code code) except? 0:
        """Check that the rules allow `code` as a first guess."""
        if not self.c.allows(code):
            raise ValueError("not a code of this board")
        return code

    cdef Code opening(self, code) except? 0:
        """As `allowed`, but None becomes NO_CODE."""
        return NO_CODE if code is None else self.allowed(code)

    cdef vector[Code] members(self, codes) except *:
        """Check that each code is allowed, and drop duplicates while keeping the order."""
        return dict.fromkeys([self.allowed(code) for code in codes])
