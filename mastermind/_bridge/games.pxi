# Simulations: series of games played in C++, and helpers for series that are played in Python.


cdef Series as_series(tuple batch) except *:
    """Convert a `_Batch`. The result borrows its ranks, so the tuple must outlive it."""
    cdef Series series
    cdef bytes ranks
    series.seed, series.first, series.count, series.every_secret, ranks = batch
    series.ranks = <const uint32_t*>PyBytes_AsString(ranks) if ranks else NULL
    if ranks and len(ranks) // sizeof(uint32_t) != series.count:
        raise ValueError("not a secret for each game")
    return series


cdef tuple as_record(Board board, Record& record):
    cdef vector[double] remaining
    remaining.assign(record.remaining.const_begin(), record.remaining.const_end())
    return (
        as_counts(record.by_length),
        as_counts(record.others),
        unpacked(board, record.secrets),
        write_array[uint16_t](record.lengths),
        unpacked(board, record.guesses),
        write_array[uint16_t](record.responses),
        write_array[double](remaining),
        write_array[int64_t](record.nanoseconds),
    )


def starts_of(Board board not None, tuple batch not None):
    cdef Series series = as_series(batch)
    cdef Stream stream
    cdef uint64_t game
    cdef list starts = []
    for game in range(series.first, series.first + series.count):
        secret = board.c.code_at(draw_secret(deref(board.c), series, game, stream))
        starts.append((game, secret, stream.state))
    return starts


def secrets_of(Board board not None, tuple batch not None):
    cdef Job job = Job()
    cdef Series series = as_series(batch)
    cdef vector[Code] codes
    with nogil:
        codes = distinct_secrets(deref(board.c), series, deref(job.c))
    return codes


def play(Board board not None, Nodes nodes, opening, tuple batch not None, int detail,
         int workers):
    cdef Job job = Job(workers)
    cdef Series series = as_series(batch)
    cdef Code first = board.opening(opening)
    cdef Detail kept = <Detail>min(max(detail, 0), 3)
    cdef Record record
    if nodes is None:
        with nogil:
            record = play_random(deref(board.c), first, series, kept, deref(job.c), job.workers)
    elif nodes.board is not board or nodes.c.empty():
        raise ValueError("not a tree of this board")
    else:
        with nogil:
            record = play_tree(deref(board.c), nodes.c, series, kept, deref(job.c), job.workers)
    return as_record(board, record)


def pegs_of(Board board not None, bytes codes not None):
    return unpacked(board, board.guesses(codes))


cdef bytes unpacked(Board board, const vector[Code]& codes):
    cdef size_t index, slots = board.c.slots
    cdef bytes result = as_bytes(NULL, codes.size() * slots)  # not yet filled
    cdef char* out = PyBytes_AsString(result)
    cdef Pegs pegs
    for index in range(codes.size()):
        pegs = board.c.unpack(codes[index])
        memcpy(out + index * slots, pegs.data(), slots)
    return result


def make_node(NativePosition position not None, Code guess, float seconds, Response response,
              uint16_t depth):
    cdef bint wins = position.board.c.has(guess) and position.c.fits_clues(guess)
    cdef Node node = Node(guess, position.c.size, 1, seconds, response, wins, min(depth, MAX_DEPTH))
    return as_bytes(&node, sizeof(Node))


@cython.final
cdef class Draws:
    cdef public uint64_t state

    def __cinit__(self, uint64_t seed, uint64_t game):
        self.state = Stream.of(~seed, game).state  # not the stream that gives the game's secret

    def random(self):
        return (self.draw() >> 11) / 9007199254740992.0  # 2 ** 53

    def below(self, bound, /):
        cdef Py_ssize_t length = bound.bit_length()
        while (number := self.getrandbits(length)) >= bound:
            pass
        return number

    cpdef getrandbits(self, Py_ssize_t k):
        if 0 < k <= 64:
            return self.draw() >> (64 - k)
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        words = b"".join([self.draw().to_bytes(8, "little") for _ in range((k + 63) // 64)])
        return int.from_bytes(words, "little") >> (-k % 64)

    @cython.critical_section
    cdef uint64_t draw(self) noexcept:
        self.state += GOLDEN
        return mix(self.state)
