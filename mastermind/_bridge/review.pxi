# The rows of a log of games, as arrays of the structs in `_native/deep/review.hpp`.


NO_GUESS = NO_CODE


cdef vector[LogRow] read_rows(Board board, bytes data) except *:
    cdef vector[LogRow] rows
    cdef size_t index
    read_array[LogRow](data, rows)
    for index in range(rows.size()):
        if rows[index].turn and (not index or rows[index].turn != rows[index - 1].turn + 1):
            raise ValueError("the turns of a game must count from 0")
        if rows[index].guess != NO_CODE:
            board.guess(rows[index].guess)
        board.response(rows[index].response)
    return move(rows)


def replay_log(Board board not None, bytes data not None, result):
    cdef Job job = Job()
    cdef vector[LogRow] rows = read_rows(board, data)
    cdef Buffer out = sized(result, rows.size() * sizeof(Replayed))
    with nogil:
        c_replay_log(deref(board.c), rows, <Replayed*>out.c.buf, deref(job.c))


def prove_log(Chooser chooser not None, bytes data not None, wanted, result, double seconds,
              int workers):
    cdef Job job = Job(workers)
    cdef Deep* deep = chooser.deep()
    cdef vector[LogRow] rows = read_rows(chooser.board, data)
    cdef Buffer flags = sized(wanted, rows.size()), out = sized(result, rows.size() * sizeof(Proof))
    with nogil:
        c_prove_log(deref(deep), rows, <uint8_t*>flags.c.buf, seconds, <Proof*>out.c.buf,
                    deref(job.c), job.workers)
