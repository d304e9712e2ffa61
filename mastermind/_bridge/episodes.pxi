# One turn of many games whose guesses come from outside, for the Gymnasium environments.
#
# Codes are color numbers here, so a board too large to count is played like any other. The games
# are NumPy arrays that `envs/games.py` owns, and their sizes are checked before any is written.

from libc.stdint cimport int16_t
from libc.string cimport memchr


def pegs_of_secrets(Board board not None, vector[uint32_t] ranks):
    return unpacked(board, [board.code_at(rank) for rank in ranks])


def play_turn(games, bytes guesses not None):
    codec = games.codec
    cdef Board board = <Board?>codec.shape
    cdef const CBoard* rules = board.c
    cdef bint is_listed = codec.spec.secrets, repeats = codec.guesses_repeat
    cdef bint looks_back = codec.clues_limit_guesses, only_possible = codec.guesses.only_possible
    cdef bytes secrets = games.secrets.tobytes(), over = games.over.tobytes()
    cdef size_t count = len(over), rows = games.rows, slots = rules.slots
    cdef size_t shown = games.shown.shape[1], width = slots + shown
    cdef Buffer turns = sized(games.turns, count * sizeof(uint32_t))
    cdef Buffer all_responses = sized(games.responses, count * rows * sizeof(int16_t))
    cdef Buffer boards = sized(games.boards, count * rows * width * sizeof(int16_t))
    cdef Buffer shown_as = sized(games.shown, rules.responses * shown * sizeof(int16_t))
    cdef int16_t* responses
    cdef int16_t* row
    cdef size_t game, turn, slot
    cdef Pegs guess, secret
    if len(guesses) != len(secrets) or <size_t>len(secrets) != count * slots:
        raise ValueError("not a guess and a secret for each game")
    for game in range(count):
        if PyBytes_AsString(over)[game]:
            continue
        turn = (<uint32_t*>turns.c.buf)[game]
        if turn >= rows:
            raise ValueError("not a game that is going on")
        (<uint32_t*>turns.c.buf)[game] += 1
        responses = <int16_t*>all_responses.c.buf + game * rows
        row = <int16_t*>boards.c.buf + (game * rows + turn) * width
        guess = as_pegs(PyBytes_AsString(guesses) + game * slots, slots)
        secret = as_pegs(PyBytes_AsString(secrets) + game * slots, slots)
        for slot in range(slots):
            if max(guess.data()[slot], secret.data()[slot]) >= rules.colors:
                raise ValueError("not a code of this board")
            row[slot] = guess.data()[slot]
        if may_open(rules, guess, is_listed, repeats) and (
            not looks_back or may_follow(rules, only_possible, guess, row - turn * width, width,
                                         responses, turn)
        ):
            responses[turn] = rules.scoring.pair(slots, guess.data(), secret.data())
            memcpy(row + slots, <int16_t*>shown_as.c.buf + responses[turn] * shown,
                   shown * sizeof(int16_t))


cdef bint may_open(const CBoard* rules, Pegs code, bint is_listed, bint repeats) noexcept:
    """Whether `code` may be played before any clue."""
    cdef int slot
    for slot in range(rules.slots):
        if not repeats and memchr(code.data(), code.data()[slot], slot):
            return False
    return not is_listed or rules.pack(code) != NO_CODE


cdef bint may_follow(const CBoard* rules, bint only_possible, Pegs code, const int16_t* rows,
                     size_t width, const int16_t* responses, size_t count) noexcept:
    """Whether `code` may follow the first `count` rows. A negative response is no clue."""
    cdef Hints hints
    cdef Pegs guess
    cdef size_t row
    cdef int slot
    for row in range(count):
        if responses[row] >= 0:
            for slot in range(rules.slots):
                guess.data()[slot] = <uint8_t>rows[row * width + slot]
            if not only_possible:  # hard mode, whose hints a possible code would keep anyway
                hints.add(rules.slots, guess, responses[row])
            elif rules.scoring.pair(rules.slots, guess.data(), code.data()) != responses[row]:
                return False
    return hints.allow(code)
