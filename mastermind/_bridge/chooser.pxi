# `Chooser`: an algorithm, which picks single guesses and builds trees. It keeps references to its
# board and the user's function, because the C++ object points to both.


DEFAULT_MEMORY = USUAL_MEMORY
MAX_OPTIMAL_CODES = max_optimal_size(USUAL_MEMORY)
MAX_DECIDED_CODES = MAX_DECIDED

cdef object MAX_LIMIT = UNLIMITED // 4, MAX_MEMORY = <size_t>-1


def measure_names():
    return [name.decode() for name in built_in_names()]


cdef int call_function(void* context, const uint32_t* sizes, size_t count, uint32_t whole,
                       double* out, size_t results) except -1 with gil:
    cdef Chooser chooser = <Chooser>context
    try:
        costs = chooser.function(as_bytes(sizes, count * sizeof(uint32_t)), whole)
    except BaseException as error:
        chooser.failure = error  # on a thread of the core, a raised exception is lost
        raise
    cdef Buffer buffer = sized(costs, results * sizeof(double))
    memcpy(out, buffer.c.buf, buffer.c.len)
    return 0


@cython.final
@cython.no_gc_clear
cdef class Chooser:
    cdef unique_ptr[CChooser] c
    cdef Deep* searcher  # the same object, if it is a deep search
    cdef OneStep* ranker  # or if it looks one guess ahead
    cdef Board board
    cdef object function, failure

    def __cinit__(self, Board board not None, *, name=None, function=None, judges_rows=False,
                  factors=(), possible_only=False, sample=0, pool=None, deep=None, two_rows=False):
        cdef vector[Code] guesses
        cdef OneStepOptions options
        self.board, self.function = board, function
        if name is not None:
            options.name, options.factors, options.sample = name.encode(), factors, sample
            options.judges_rows, options.possible_only = judges_rows, possible_only
            if function is not None:
                options.function.call, options.function.context = call_function, <void*>self
            if pool is not None:
                guesses = board.members(pool)
                options.pool = &guesses
            self.ranker = new OneStep(deref(board.c), options)
            self.c.reset(self.ranker)
        elif deep is not None:
            width, minimizes_total, limit, memory = deep
            if limit != "least":
                limit = UNLIMITED if limit is None or limit > MAX_LIMIT else max(limit, 0)
            self.searcher = new Deep(
                deref(board.c), min(max(width, 0), UNLIMITED), minimizes_total,
                LEAST if limit == "least" else limit, min(memory, MAX_MEMORY)
            )
            self.c.reset(self.searcher)
        elif two_rows:
            self.c = two_rows_chooser()
        else:
            self.c = first_chooser()

    def choose(self, NativePosition position not None, int workers, time_limit):
        cdef Job job = self.start(position, workers, time_limit)
        cdef Choice choice
        with nogil:
            choice = deref(self.c).choose(position.c, deref(job.c), job.workers)
        if choice.guess == NO_CODE:
            raise TimeoutError(
                "time ran out before any guess was known to keep within max_guesses; "
                "raise time_limit or max_guesses"
            )
        return choice.guess, choice.exact

    def grow(self, NativePosition position not None, opening, wanted, int workers):
        cdef Job job = self.start(position, workers)
        cdef Code first = self.board.opening(opening)
        cdef vector[Code] secrets
        cdef const vector[Code]* only = NULL
        cdef Nodes nodes = Nodes(self.board)
        if wanted is not None:
            secrets = self.board.members(wanted)
            only = &secrets
        cdef unique_ptr[CChooser] for_tree
        cdef CChooser* chooser = self.c.get()
        try:
            with nogil:
                if self.searcher:
                    for_tree = self.searcher.for_tree(position.c, first, deref(job.c), job.workers)
                    chooser = for_tree.get()
                nodes.c = grow(position.c, deref(chooser), first, only, deref(job.c), job.workers)
            return nodes
        except RuntimeError:
            failure, self.failure = self.failure, None
            if failure is None:
                raise
        raise failure

    def costs(self, NativePosition position not None, bytes sizes not None):
        self.start(position, 1)
        cdef size_t rows = len(sizes) // sizeof(uint32_t) // self.board.c.responses
        return self.one_step().costs_of(position.c, <uint32_t*>PyBytes_AsString(sizes), rows)

    def climb(self, NativePosition position not None, time_limit):
        cdef Job job = self.start(position, 1, time_limit)
        cdef OneStep* ranker = self.one_step()
        cdef Pegs pegs
        with nogil:
            pegs = ranker.climb_off_list(position.c, deref(job.c))
        return as_bytes(pegs.data(), self.board.c.slots)

    def total(self, NativePosition position not None, guess, int workers, time_limit,
              uint64_t work=0):
        cdef Job job = self.start(position, 1 if work else workers, time_limit)
        job.c.limit_work(work)
        cdef Deep* deep = self.deep()
        cdef Code first = self.board.opening(guess)
        cdef optional[Best] best
        with nogil:
            best = deep.solve_in_time(position.c, first, deref(job.c), job.workers)
        if job.c.is_overworked() or not best.has_value():
            return None
        return best.value().bound.lower, best.value().guess

    def answer(self, NativePosition position not None, question, double seconds,
               int workers):
        cdef Job job = self.start(position, workers)
        cdef Deep* deep = self.deep()
        cdef Question asked = read_question(self.board, question)
        cdef vector[Fact] facts
        with nogil:
            facts = answer(deref(deep), position.c, asked, seconds, deref(job.c), job.workers)
        return write_facts(facts)

    def trade_bounds(self, bytes received not None):
        return self.deep().trade(received)

    cdef Deep* deep(self) except NULL:
        if not self.searcher:
            raise ValueError("not a deep search")
        return self.searcher

    cdef OneStep* one_step(self) except NULL:
        if not self.ranker:
            raise ValueError("not a one-step search")
        return self.ranker

    cdef Job start(self, NativePosition position, int workers, time_limit=None):
        if position.board is not self.board:
            raise ValueError("the position is on another board")
        position.check_not_empty()
        cdef Job job = Job(workers)
        if time_limit is not None:
            job.c.limit_time(time_limit)
        return job
