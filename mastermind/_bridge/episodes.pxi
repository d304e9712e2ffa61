# One turn of many games whose guesses come from outside, for the Gymnasium environments.
#
# The games are NumPy arrays that `envs.py` owns, and their sizes are checked before any is written.
# A guess that the rules forbid is recorded and uses up a turn, but gets no response.

from libc.stdint cimport int16_t


def play_turn(Board board not None, games, bytes actions not None, bytes playing not None):
    cdef const CBoard* rules = board.c
    cdef size_t count = len(playing), rows = games.rows, slots = rules.slots
    cdef size_t shown = games.shown.shape[1], width = slots + shown
    cdef tuple buffers = (
        sized(games.secrets, count * sizeof(uint32_t)),
        sized(games.turns, count * sizeof(uint32_t)),
        sized(games.responses, count * rows * sizeof(int16_t)),
        sized(games.boards, count * rows * width * sizeof(int16_t)),
        sized(games.shown, rules.responses * shown * sizeof(int16_t)),
    )
    cdef const uint32_t* secrets = <uint32_t*>(<Buffer>buffers[0]).c.buf
    cdef uint32_t* turns = <uint32_t*>(<Buffer>buffers[1]).c.buf
    cdef const int16_t* shown_as = <int16_t*>(<Buffer>buffers[4]).c.buf
    cdef const char* colors = PyBytes_AsString(actions)
    cdef const char* plays = PyBytes_AsString(playing)
    cdef bint looks_back = rules.only_possible_guesses() or rules.hard
    cdef list positions = games.positions
    cdef Job job = Job()
    cdef int16_t* responses
    cdef int16_t* row
    cdef size_t game, turn, slot
    cdef uint32_t secret
    cdef Pegs pegs
    cdef Clue clue
    if <size_t>len(actions) != count * slots:
        raise ValueError("not an action for each game")
    for game in range(count):
        if not plays[game]:
            continue
        turn, secret = turns[game], secrets[game]  # read once, as another thread could change them
        if turn >= rows or secret >= rules.size:
            raise ValueError("not a game that is going on")
        responses = <int16_t*>(<Buffer>buffers[2]).c.buf + game * rows
        row = <int16_t*>(<Buffer>buffers[3]).c.buf + (game * rows + turn) * width
        pegs = as_pegs(colors + game * slots, slots)
        for slot in range(slots):
            if pegs.data()[slot] >= rules.colors:
                raise ValueError("not a code of this board")
            row[slot] = pegs.data()[slot]
        clue.guess = rules.pack(pegs)
        if clue.guess != NO_CODE and rules.allows(clue.guess) and (
            not looks_back or may_follow(rules, pegs, row - turn * width, width, responses, turn)
        ):
            clue.response = rules.score(clue.guess, rules.code_at(secret))
            if positions is not None:
                positions[game] = narrowed(positions[game], board, clue, job)
            responses[turn] = clue.response
            memcpy(row + slots, shown_as + clue.response * shown, shown * sizeof(int16_t))
        turns[game] += 1


cdef bint may_follow(const CBoard* rules, Pegs code, const int16_t* rows, size_t width,
                     const int16_t* responses, size_t count) noexcept:
    """Whether `code` may follow the first `count` rows. A negative response is no clue."""
    cdef Hints hints
    cdef Pegs guess
    cdef size_t row
    cdef int slot
    for row in range(count):
        if responses[row] >= 0:
            for slot in range(rules.slots):
                guess.data()[slot] = <uint8_t>rows[row * width + slot]
            if rules.hard:
                hints.add(rules.slots, guess, responses[row])
            elif rules.scoring.pair(rules.slots, guess.data(), code.data()) != responses[row]:
                return False
    return hints.allow(code)


cdef NativePosition narrowed(NativePosition position, Board board, Clue clue, Job job):
    cdef NativePosition result = NativePosition(board, ())
    if position is None or position.board is not board:
        raise ValueError("the position is on another board")
    result.c = position.c.narrow(vector[Clue](1, clue), deref(job.c))
    return result
