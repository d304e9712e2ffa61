# cython: language_level=3, auto_pickle=False
"""The one bridge to native code.

Codes are packed integers and responses are indices, as `_native/board/code.hpp` defines them.
Every object here but a `Plan` is immutable, and every argument is checked, so nothing that happens
while the GIL is released can reach freed or foreign memory. A `watch` argument is None, or a
function that gets (done, total) about twenty times a second and may raise to stop the job.
"""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cython.operator cimport dereference as deref
from libc.string cimport memcpy
from libcpp.utility cimport move

from collections import Counter

include "_bridge/compare.pxi"

MAX_DEPTH = C_MAX_DEPTH


def kernel_name():
    return kernel().name.decode()


def kernel_names():
    return [name.decode() for name in usable_kernels()]


def use_kernel(str name not None):
    return c_use_kernel(name.encode(errors="replace"))


# An exception raised here stays set while the native code unwinds, and is the one the caller sees.
cdef int call_watch(void* watch, uint64_t done, uint64_t total) except -1 with gil:
    PyErr_CheckSignals()
    if <object>watch is not None:
        (<object>watch)(done, total)
    return 0


cdef bytes as_bytes(const void* data, size_t size):
    return PyBytes_FromStringAndSize(<const char*>data, size)


@cython.final
@cython.internal
cdef class Job:
    cdef Control* c
    cdef object watch
    cdef int workers

    def __cinit__(self, watch, int workers=1):
        self.watch = watch
        self.workers = min(max(workers, 1), 4096)
        self.c = new Control(call_watch, <void*>watch)

    def __dealloc__(self):
        del self.c


def stream(uint64_t seed):
    return Stream.of(seed, 0).state


include "_bridge/board.pxi"
include "_bridge/position.pxi"
include "_bridge/arrays.pxi"
include "_bridge/chooser.pxi"
include "_bridge/plan.pxi"
include "_bridge/nodes.pxi"
include "_bridge/preorder.pxi"
include "_bridge/treefile.pxi"
include "_bridge/games.pxi"
include "_bridge/episodes.pxi"
