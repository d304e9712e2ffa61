# `Plan`: the deep search in pieces (see `_native/deep/plan.hpp`).
#
# Facts and questions are plain tuples in Python, so that they can be pickled and saved. They may
# come from a file, so every field is checked. None stands for UNLIMITED, NO_CODE and IMPOSSIBLE.


cdef tuple FINDINGS = ("open", "at least", "exactly", "best", "enough", "estimate")


cdef vector[Clue] read_clues(Board board, clues) except *:
    cdef vector[Clue] read
    for guess, response in clues:
        if read.size() >= <size_t>C_MAX_DEPTH:
            raise ValueError("not clues of this board")
        read.push_back(board.clue(board.allowed(guess), response))
    return move(read)


cdef tuple write_clues(vector[Clue] clues):
    return tuple([(clue.guess, clue.response) for clue in clues])


cdef int read_left(left) except -1:
    if left is not None and not 0 <= left < UNLIMITED // 2:
        raise ValueError("not a number of guesses")
    return UNLIMITED if left is None else left


cdef int64_t read_total(total) except -1:
    if total is not None and not 0 <= total < IMPOSSIBLE:
        raise ValueError("not a total")
    return IMPOSSIBLE if total is None else total


cdef object unless(number, special):
    return None if number == special else number


cdef Fact read_fact(Board board, fact) except *:
    cdef Fact read
    try:
        clues, left, guess, finding, total, worst = fact
        read.clues, read.left = read_clues(board, clues), read_left(left)
        read.guess, read.finding = board.opening(guess), <Finding><int>FINDINGS.index(finding)
        read.bound.lower, read.bound.worst = read_total(total), worst
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"not a fact about these rules: {fact!r:.100}") from None
    return read


cdef list write_facts(vector[Fact] facts):
    return [
        (
            write_clues(fact.clues), unless(fact.left, UNLIMITED), unless(fact.guess, NO_CODE),
            FINDINGS[<int>fact.finding], unless(fact.bound.lower, IMPOSSIBLE), fact.bound.worst,
        )
        for fact in facts
    ]


cdef Question read_question(Board board, question) except *:
    cdef Question read
    clues, left, guesses, budget = question
    read.clues, read.left = read_clues(board, clues), read_left(left)
    read.budget = read_total(budget)
    read.guesses = [board.allowed(guess) for guess in guesses]
    return read


cdef tuple write_question(const Question& question):
    return (
        write_clues(question.clues), unless(question.left, UNLIMITED), tuple(question.guesses),
        unless(question.budget, IMPOSSIBLE),
    )


@cython.final
@cython.no_gc_clear
cdef class Plan:
    cdef unique_ptr[CPlan] c
    cdef Chooser chooser

    def __cinit__(self, Chooser chooser not None, NativePosition position not None, opening):
        cdef Job job = chooser.start(position, 1)
        cdef Code first = chooser.board.opening(opening)
        self.chooser = chooser
        self.c.reset(new CPlan(deref(chooser.deep()), position.c, first, deref(job.c)))

    @property
    def bounds(self):
        return deref(self.c).lower(), unless(deref(self.c).upper(), IMPOSSIBLE)

    @property
    def tested_limit(self):
        return deref(self.c).tested_limit()

    def facts(self):
        return write_facts(deref(self.c).facts())

    def learn(self, facts, question=None):
        cdef Job job = Job()
        cdef Fact read
        if question is not None:
            deref(self.c).release(read_question(self.chooser.board, question))
        for fact in facts:
            read = read_fact(self.chooser.board, fact)
            with nogil:
                deref(self.c).learn(read, deref(job.c))

    def ask(self, size_t count, size_t workers=1):
        cdef Job job = Job()
        cdef vector[Question] questions
        with nogil:
            questions = deref(self.c).ask(count, workers, deref(job.c))
        return [write_question(question) for question in questions]
