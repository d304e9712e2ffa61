# cython: language_level=3, auto_pickle=False, binding=False, freethreading_compatible=True
"""The bridge between Python and the C++ in `_native/`. Its parts are in `_bridge/`.

Codes are integers and responses are indices, as `_native/board/code.hpp` defines them. `_core.pyi`
lists the interface, and explains the names that are not obvious.

Long calls release the GIL. That is safe because every argument is checked first, and because the
objects that those calls read never change. The exception is a `Plan`, which belongs to one thread.

Free-threaded Python needs a little more. A user's list is locked by a critical section while its
items are borrowed, and so is `Draws` while it changes. Critical sections take no lock
where there is a GIL. A `NodeReader` and the objects that it reads belong to one thread.

The context variable `PROGRESS` holds None or a callback. A long call gives the callback (done,
total) about twenty times a second, on the calling thread. An exception from it will stop the call.
"""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cython.operator cimport dereference as deref
from libc.string cimport memcpy
from libcpp.utility cimport move

from collections import Counter
from contextvars import ContextVar

include "_bridge/compare.pxi"

PROGRESS = ContextVar("progress", default=None)
MAX_DEPTH, MAX_WEIGHT = C_MAX_DEPTH, C_MAX_WEIGHT


def kernel_name():
    return kernel().name.decode()


def kernel_names():
    return [name.decode() for name in usable_kernels()]


def use_kernel(str name not None):
    return c_use_kernel(name.encode(errors="replace"))


# Also runs signal handlers, so that Ctrl+C stops a job. An exception raised here stays set while
# the C++ unwinds, and is the one that the caller sees.
cdef int call_progress(void* progress, uint64_t done, uint64_t total) except -1 with gil:
    PyErr_CheckSignals()
    if <object>progress is not None:
        (<object>progress)(done, total)
    return 0


cdef bytes as_bytes(const void* data, size_t size):
    return PyBytes_FromStringAndSize(<const char*>data, size)


# The items of the C arrays that pass to and from Python as bytes.
ctypedef fused Element:
    uint16_t
    uint32_t
    Code
    int64_t
    double
    Node
    LogRow


cdef bytes write_array(vector[Element]& items):
    return as_bytes(items.data(), items.size() * sizeof(Element))


cdef void read_array(bytes data, vector[Element]& items) except *:
    cdef const Element* start = <const Element*>PyBytes_AsString(data)
    items.assign(start, start + len(data) // sizeof(Element))


# Owns the `Control` of one call into C++, and keeps its progress callback alive.
@cython.final
@cython.internal
cdef class Job:
    cdef Control* c
    cdef object progress
    cdef int workers

    def __cinit__(self, int workers=1):
        self.progress = PROGRESS.get()
        self.workers = min(max(workers, 1), 4096)
        self.c = new Control(call_progress, <void*>self.progress)

    def __dealloc__(self):
        del self.c


def random_state(uint64_t seed):
    return Stream.of(seed, 0).state


include "_bridge/board.pxi"
include "_bridge/position.pxi"
include "_bridge/arrays.pxi"
include "_bridge/chooser.pxi"
include "_bridge/plan.pxi"
include "_bridge/review.pxi"
include "_bridge/nodes.pxi"
include "_bridge/preorder.pxi"
include "_bridge/treefile.pxi"
include "_bridge/games.pxi"
include "_bridge/episodes.pxi"
include "_bridge/sampler.pxi"
