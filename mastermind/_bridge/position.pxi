# `NativePosition`: the possibilities after some clues. It never changes once it is made, and keeps
# a reference to its board, because the C++ position points to it.


cdef object NO_CODES = object()  # leaves a new position for its maker to fill in
cdef size_t FEW_PAIRS = 2000  # scoring so many is too quick to be worth releasing the GIL


@cython.final
@cython.no_gc_clear
cdef class NativePosition:
    cdef CPosition c
    cdef readonly Board board

    def __cinit__(self, Board board not None, codes=None, uint16_t played=0,
                  NativePosition hints_of=None):
        self.board = board
        if codes is None:
            self.c = CPosition.whole(deref(board.c))
        elif codes is not NO_CODES:
            self.c = CPosition.of_list(deref(board.c), board.members(codes), played)
            if hints_of is not None:
                self.take_hints(hints_of)

    @property
    def size(self):
        return self.c.size

    @property
    def weight(self):
        return self.c.weight()

    def obeys_hints(self, Code guess):
        return self.c.obeys_hints(self.board.guess(guess))

    def narrow(self, clues):
        cdef vector[Clue] more
        for guess, response in clues:
            more.push_back(self.board.clue(guess, response))
        return self.narrowed(more)

    def after(self, Code guess, Response response):
        cdef vector[Clue] more
        more.push_back(self.board.clue(guess, response))
        return self.narrowed(more)

    cpdef vector[Code] first(self, size_t count) except *:
        cdef Job job = Job()
        cdef vector[Code] codes
        with nogil:
            codes = self.c.first(count, deref(job.c))
        return move(codes)

    def possibility(self, uint32_t place, tuple colors not None):
        return self.board.colored(self.at(place), colors)

    cpdef Code at(self, uint32_t place) except? 0:
        cdef Code code
        if place >= self.c.size:
            raise IndexError("no such possibility")
        if self.c.listed:
            return self.c.codes[place]
        cdef Job job = Job()
        with nogil:
            code = self.c.at(place, deref(job.c))
        return code

    def as_lists(self, size_t count, tuple colors not None, make):
        cdef vector[Code] codes = self.first(count)
        cdef list lists = []
        for code in codes:
            PyErr_CheckSignals()
            lists.append(make(self.board.colored(code, colors)))
        return lists

    def is_listed_by(self, list lists not None, tuple colors not None):
        if <size_t>len(lists) != self.c.size:
            return False
        cdef vector[Code] codes = self.first(self.c.size)
        for index in range(codes.size()):
            if self.board.recognized(lists[index], colors) != codes[index]:
                return False
        return True

    def pick(self, uint64_t state):
        cdef Stream stream
        stream.state = state
        self.check_not_empty()
        code = self.c.pick(stream)
        return code, stream.state

    def color_usage(self):
        cdef Job job = Job()
        cdef vector[pair[uint32_t, uint32_t]] found
        with nogil:
            found = self.c.color_usage(deref(job.c))
        return found

    def part_sizes(self, Code guess, int workers, bint weighed=False):
        cdef Job job = Job(workers)
        cdef vector[Code] guesses = [self.board.guess(guess)]
        cdef vector[uint32_t] sizes
        with nogil:
            if weighed:
                sizes = self.c.weigh_parts(guesses, deref(job.c), job.workers)
            else:
                sizes = self.c.count_parts(guesses, deref(job.c), job.workers)
        return sizes

    cdef int take_hints(self, NativePosition other) except -1:
        if other.board is not self.board:
            raise ValueError("the position is on another board")
        for code in self.c.codes:
            if not other.c.obeys_hints(code):
                raise ValueError("hard mode forbids one of the possibilities")
        self.c.hints = other.c.hints
        return 0

    cdef NativePosition narrowed(self, const vector[Clue]& more):
        cdef NativePosition result = NativePosition.__new__(NativePosition, self.board, NO_CODES)
        cdef optional[Control] control  # on the stack: a `Job` costs as much as a small position
        if self.c.size * more.size() <= FEW_PAIRS:
            control.emplace(call_progress, <void*>None)
            result.c = self.c.narrow(more, deref(control))
            return result
        progress = PROGRESS.get()
        control.emplace(call_progress, <void*>progress)
        with nogil:
            result.c = self.c.narrow(more, deref(control))
        return result

    cdef int check_not_empty(self) except -1:
        if not self.c.size:
            raise ValueError("there are no possibilities to choose a guess for")
        return 0
