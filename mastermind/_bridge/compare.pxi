# `Code.compare`, which scores any two sequences of any pegs, with no board.
#
# Short lists of str or int take a fast path on borrowed references. All else takes a general path
# on copies. Both count the blacks first, and then pair off the remaining pegs as whites.

from cpython.object cimport PyObject, Py_EQ


cdef extern from "Python.h":
    ctypedef struct PyTypeObject:
        pass

    ctypedef struct PyMethodDef:
        pass

    object PyDescr_NewMethod(PyTypeObject* owner, PyMethodDef* method)
    Py_ssize_t Py_SIZE(PyObject* items)
    PyTypeObject* Py_TYPE(PyObject* value)
    PyObject* PyList_GetItem(PyObject* items, Py_ssize_t index)
    PyObject* PyTuple_GetItem(PyObject* items, Py_ssize_t index)
    bint PyList_Check(PyObject* candidate)
    bint PyUnicode_CheckExact(PyObject* candidate)
    bint PyLong_CheckExact(PyObject* candidate)
    Py_hash_t PyObject_Hash(PyObject* peg)
    int PyObject_RichCompareBool(PyObject* a, PyObject* b, int operation)


cdef extern from *:
    """
    typedef PyObject* (*mm_fastcall)(PyObject*, PyObject**, Py_ssize_t, PyObject*);
    static void mm_define_method(PyMethodDef* method, const char* name, mm_fastcall call,
                                 const char* doc) {
        *method = {name, (PyCFunction)(void (*)(void))call, METH_FASTCALL | METH_KEYWORDS, doc};
    }
    """
    ctypedef object (*mm_fastcall)(PyObject*, PyObject**, Py_ssize_t, PyObject*)
    void mm_define_method(PyMethodDef* method, const char* name, mm_fastcall call, const char* doc)


cdef enum:
    SHORT = 20  # the most pegs on the fast path

cdef tuple RESPONSES = tuple([(b, w) for b in range(SHORT + 1) for w in range(SHORT + 1)])
cdef PyMethodDef compare_definition

# Under the stable ABI, indexing a tuple and PyList_Check are function calls. A C array of the
# responses and a pointer to the class `Code` avoid those calls.
cdef PyObject* responses[(SHORT + 1) * (SHORT + 1)]
cdef object code_class = list

cdef Py_ssize_t response_index
for response_index in range(len(RESPONSES)):
    responses[response_index] = <PyObject*>RESPONSES[response_index]


cdef inline bint is_list(PyObject* value) noexcept:
    return Py_TYPE(value) == <PyTypeObject*>code_class or PyList_Check(value)


cdef struct Peg:
    PyObject* value
    Py_hash_t hash


cdef inline bint read_plain(PyObject* code, Py_ssize_t slots, Peg* pegs) noexcept:
    """Borrow the pegs, if all are str or int: comparing those runs no code that frees them."""
    cdef Py_ssize_t slot
    cdef PyObject* value
    for slot in range(slots):
        value = PyList_GetItem(code, slot)
        if not (PyUnicode_CheckExact(value) or PyLong_CheckExact(value)):
            return False
        pegs[slot].value = value
        pegs[slot].hash = PyObject_Hash(value)
    return True


cdef inline bint same(Peg a, Peg b) noexcept:
    return a.hash == b.hash and (
        a.value == b.value or PyObject_RichCompareBool(a.value, b.value, Py_EQ) == 1
    )


cdef object compare_plain(Peg* mine, Peg* theirs, Py_ssize_t slots):
    cdef Py_ssize_t slot, other, left = 0, unmatched, whites = 0
    for slot in range(slots):
        if not same(mine[slot], theirs[slot]):
            mine[left], theirs[left] = mine[slot], theirs[slot]
            left += 1
    unmatched = left
    for slot in range(left):
        for other in range(unmatched):
            if same(mine[slot], theirs[other]):
                whites += 1
                unmatched -= 1
                theirs[other] = theirs[unmatched]
                break
    return <object>responses[(slots - left) * (SHORT + 1) + whites]


cdef object compare_any(tuple mine, tuple theirs):
    """Score any pegs. The codes are copies, since a peg's __eq__ may change the originals."""
    cdef list my_rest = [], their_rest = []
    if len(mine) != len(theirs):
        raise ValueError(
            f"cannot compare codes of different lengths: {len(mine)} and {len(theirs)} pegs"
        )
    for a, b in zip(mine, theirs):
        if not (a is b or a == b):
            my_rest.append(a)
            their_rest.append(b)
    blacks = len(mine) - len(my_rest)
    if len(my_rest) > SHORT:
        try:
            return blacks, (Counter(my_rest) & Counter(their_rest)).total()
        except TypeError:
            pass  # pegs need not be hashable
    for a in my_rest:
        PyErr_CheckSignals()
        if a in their_rest:
            their_rest.remove(a)
    return blacks, len(my_rest) - len(their_rest)


cdef object compare(PyObject* code, PyObject** arguments, Py_ssize_t count, PyObject* names):
    cdef Peg[SHORT] mine
    cdef Peg[SHORT] theirs
    cdef Py_ssize_t slots
    if not (count == 1 if names == NULL else count == 0 and <object>names == ("other",)):
        raise TypeError("compare() takes one argument, the other code")
    cdef PyObject* other = arguments[0]
    with cython.critical_section(<object>code, <object>other):
        if is_list(other):
            slots = Py_SIZE(code)
            if slots <= SHORT and slots == Py_SIZE(other):
                if read_plain(code, slots, mine) and read_plain(other, slots, theirs):
                    return compare_plain(mine, theirs, slots)
    # Cast to a list, a code is copied in one step. `tuple` would iterate over a subclass, and
    # without a GIL another thread could replace the pegs meanwhile.
    return compare_any(
        tuple(<list>code), tuple(<list>other) if is_list(other) else tuple(<object>other)
    )


mm_define_method(
    &compare_definition, b"compare", compare,
    b"compare($self, other)\n--\n\n"
    b"Score this code against another. Either may be the guess: the result is the same.\n\n"
    b"Args:\n"
    b"    other: A code of the same length: any iterable of pegs, which are compared with `==`.\n\n"
    b"Returns:\n"
    b"    The pair `(blacks, whites)`. Blacks are the slots with equal pegs. Whites are the\n"
    b"    further pegs that both codes have, but in different slots.\n\n"
    b"Raises:\n"
    b"    ValueError: If the codes differ in length.\n"
    b"    TypeError: If `other` is not iterable.\n"
)


def compare_method(type owner not None):
    """Return `compare` as a built-in method of the list class `owner`, which halves its cost."""
    global code_class
    code_class = owner
    return PyDescr_NewMethod(<PyTypeObject*>owner, &compare_definition)
