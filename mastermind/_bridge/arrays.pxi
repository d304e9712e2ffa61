# Codes, responses and part sizes as arrays. Python creates them with NumPy. Here they are only
# buffers, so the core needs no NumPy to build, and their sizes are checked before C++ sees them.

from cpython.buffer cimport PyBUF_CONTIG, PyBUF_STRIDED_RO, PyBuffer_Release, PyObject_GetBuffer


cdef extern from "board/arrays.hpp" namespace "mm" nogil:
    cdef struct CodeArray:
        const char* data
        int item_size
        cbool is_signed
        ptrdiff_t strides[3]

    void score_arrays(const CBoard&, const CodeArray& guesses, const CodeArray& secrets,
                      size_t rows, size_t columns, const vector[int]& places, void* out,
                      int item_size, Control& control, int workers) except +
    void c_write_pegs "mm::write_pegs"(const CPosition&, uint8_t* out, Control&) except +
    void c_mark "mm::mark_possibilities"(const CPosition&, uint8_t* out, Control&) except +
    size_t write_guesses(const CPosition&, Code* out, Control&) except +
    void replace_with_first_images(const CPosition&, vector[Code]& guesses, Control&) except +
    vector[Code] c_distinct_openings "mm::distinct_openings"(const CBoard&, Control&) except +


# Holds an object's buffer, which keeps the memory from being freed or resized meanwhile.
@cython.final
@cython.internal
cdef class Buffer:
    cdef Py_buffer c

    def __cinit__(self, owner, int flags):
        PyObject_GetBuffer(owner, &self.c, flags)

    def __dealloc__(self):
        PyBuffer_Release(&self.c)

    cdef CodeArray as_codes(self, tuple shape, bint is_signed) except *:
        cdef CodeArray codes
        cdef int axis
        if shape != tuple([self.c.shape[axis] for axis in range(self.c.ndim)]):
            raise ValueError("not an array of codes in this shape")
        if self.c.itemsize not in (1, 2, 4, 8):
            raise ValueError("not an array of integers")
        codes.data = <const char*>self.c.buf
        codes.item_size, codes.is_signed = self.c.itemsize, is_signed
        for axis in range(3):
            codes.strides[axis] = self.c.strides[axis]
        return codes


cdef Buffer sized(array, size_t size):
    """Return the writable memory of a contiguous array, which must be `size` bytes long."""
    cdef Buffer buffer = Buffer(array, PyBUF_CONTIG)
    if <size_t>buffer.c.len != size:
        raise ValueError("an array for the result has the wrong size")
    return buffer


def score(Board board not None, guesses, secrets, vector[int] places, result,
          int workers):
    cdef Job job = Job(workers)
    cdef size_t rows = result.shape[0], columns = result.shape[1]
    cdef Buffer played = Buffer(guesses, PyBUF_STRIDED_RO)
    cdef Buffer hidden = Buffer(secrets, PyBUF_STRIDED_RO)
    cdef Buffer out = sized(result, rows * columns * min(result.itemsize, 2))
    shape = rows, columns, board.c.slots
    cdef CodeArray first = played.as_codes(shape, guesses.dtype.kind == "i")
    cdef CodeArray second = hidden.as_codes(shape, secrets.dtype.kind == "i")
    if places.size() != <size_t>board.c.responses:
        raise ValueError("not a place for each response")
    with nogil:
        score_arrays(deref(board.c), first, second, rows, columns, places, out.c.buf,
                     out.c.itemsize, deref(job.c), job.workers)


def write_pegs(NativePosition position not None, result):
    cdef Job job = Job()
    cdef Buffer out = sized(result, <size_t>position.c.size * position.board.c.slots)
    with nogil:
        c_write_pegs(position.c, <uint8_t*>out.c.buf, deref(job.c))


def mark_possibilities(NativePosition position not None, result):
    cdef Job job = Job()
    cdef Buffer out = sized(result, position.board.c.size)
    with nogil:
        c_mark(position.c, <uint8_t*>out.c.buf, deref(job.c))


def allowed_guesses(NativePosition position not None):
    cdef Job job = Job()
    cdef bytes codes = as_bytes(NULL, position.c.guess_count() * sizeof(Code))  # not yet filled
    cdef Code* out = <Code*>PyBytes_AsString(codes)
    cdef size_t count
    with nogil:
        count = write_guesses(position.c, out, deref(job.c))
    return codes[:count * sizeof(Code)]


def first_images(NativePosition position not None, bytes guesses not None):
    cdef Job job = Job()
    cdef vector[Code] codes = position.board.guesses(guesses)
    with nogil:
        replace_with_first_images(position.c, codes, deref(job.c))
    return write_array[Code](codes)


def distinct_openings(Board board not None):
    cdef Job job = Job()
    cdef vector[Code] codes
    with nogil:
        codes = c_distinct_openings(deref(board.c), deref(job.c))
    return codes


def part_sizes_of_each(NativePosition position not None, bytes guesses not None, int workers):
    cdef Job job = Job(workers)
    cdef vector[Code] codes = position.board.guesses(guesses)
    cdef vector[uint32_t] sizes
    with nogil:
        sizes = position.c.weigh_parts(codes, deref(job.c), job.workers)
    return write_array[uint32_t](sizes)
