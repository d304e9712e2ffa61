# `Recorder`: draws the secrets and keeps the record of games whose guesses come from Python.

from time import perf_counter_ns


@cython.final
cdef class Recorder:
    cdef Record c
    cdef Board board
    cdef tuple batch
    cdef int detail
    cdef int64_t began  # when the present move began, or 0 if it is not timed

    def __cinit__(self, Board board not None, tuple batch not None, int detail):
        self.board, self.batch, self.detail = board, batch, detail
        self.c.others.resize(C_MAX_DEPTH + 2)

    def start_game(self):
        cdef Series series = as_series(self.batch)
        cdef Stream stream
        if self.c.secrets.size() >= series.count:
            raise IndexError("no such game")
        cdef uint64_t game = series.first + self.c.secrets.size()
        cdef uint32_t rank = draw_secret(deref(self.board.c), series, game, stream)
        self.c.secrets.push_back(self.board.c.code_at(rank))
        self.c.lengths.push_back(0)
        self.began = perf_counter_ns() if self.detail == TIMES else 0
        return self.c.secrets.back(), stream.state

    def note(self, Code guess, Response response, uint32_t left):
        self.add_move(guess, response, left)

    # With this loop in Python, a quick policy's games take 1.2 times as long.
    def play_policy(self, position, opening, int rows, function, rng, blame, check):
        cdef NativePosition left = <NativePosition?>position._native
        if left.board is not self.board or self.c.secrets.empty():
            raise ValueError("no game has begun on this board")
        codec = position._codec
        cdef tuple colors = tuple(codec.palette.colors), responses = codec._responses
        cdef bint check_all = codec.clues_limit_guesses
        cdef Code guess, played = NO_CODE, secret = self.c.secrets.back()
        cdef Response response = 0
        cdef vector[Clue] clue = vector[Clue](1)
        cdef int row
        for row in range(rows):
            if row == 0 and opening is not None:
                guess = self.board.guess(opening)
            else:
                try:
                    answer = function(position, rng)
                except Exception as error:
                    blame(position, error)
                    raise
                guess = NO_CODE if check_all else self.board.recognized(answer, colors)
                if guess == NO_CODE:
                    guess = self.board.guess(check(position, answer))
            if row:  # the time of a move includes choosing the next guess
                self.add_move(played, response, left.c.size)
            played, response = guess, self.board.c.score(guess, secret)
            if guess == secret:
                self.add_move(played, response, 1)
                return None
            clue[0] = Clue(guess, response)
            left = left.narrowed(clue)
            position = position._with(((guess, responses[response]),), left)
        self.add_move(played, response, left.c.size)
        return position

    def record(self):
        self.c.by_length.assign(C_MAX_DEPTH + 2, 0)
        for length in self.c.lengths:
            self.c.by_length[length] += 1
        return as_record(self.c)

    cdef int add_move(self, Code guess, Response response, uint32_t left) except -1:
        cdef int64_t now
        if self.c.lengths.empty() or self.c.lengths.back() > C_MAX_DEPTH:
            raise IndexError("no such move")
        self.c.lengths[self.c.lengths.size() - 1] += 1
        self.c.others[self.c.lengths.back()] += <int64_t>left - 1
        if self.detail >= TIMES:
            self.c.remaining.push_back(left)
            self.c.guesses.push_back(guess)
            self.c.responses.push_back(response)
        if self.detail == TIMES:
            now = perf_counter_ns() if self.began else 0
            self.c.nanoseconds.push_back(now - self.began)
            self.began = now if left > 1 else 0
        return 0
