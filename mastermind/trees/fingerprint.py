"""A hash of a user's function and of all that it refers to, which is the same in every process.

Equal fingerprints must mean equal code and data. The converse is not needed, since a checkpoint
answers another fingerprint by computing its facts again. So whatever cannot be examined gives a
random fingerprint. Libraries count by name only, and only usual ways to read data are seen.

It is the hash of a pickle that holds the user's code itself, where an ordinary pickle holds names.
cloudpickle will not do: it stores line numbers and random ids, and other modules only by name.
"""

from __future__ import annotations

import dis
import hashlib
import io
import os
import pickle
import sys
from collections.abc import Iterator
from functools import _lru_cache_wrapper
from types import CodeType, FunctionType, ModuleType
from typing import Any

_CODE_FIELDS = ("co_code", "co_consts", "co_names", "co_varnames", "co_exceptiontable")
# These hide what is used, or bring in data from outside the program.
_LOOKUPS = {"eval", "exec", "globals", "import_module", "__import__", "environ", "getenv", "argv"}
_LOOKUPS |= {"open", "read_text", "read_bytes", "read_csv", "read_parquet", "load", "loadtxt"}
_LOOKUPS |= {"read", "read_json", "read_excel", "read_sql", "genfromtxt", "fromfile", "connect"}


def fingerprint(function: Any, *data: object) -> str:
    """Hash `function` with its code, defaults, closure and globals, at any depth, and `data`."""
    pickler = _CodePickler(pickled := io.BytesIO())
    pickler.home = str(getattr(getattr(function, "func", function), "__module__", ""))
    try:
        pickler.dump([function, *data])
    except Exception:  # pickling runs the user's code, which may raise anything
        return os.urandom(8).hex()
    return hashlib.sha256(pickled.getbuffer()).hexdigest()[:16]


class _CodePickler(pickle.Pickler):
    """Writes a pickle that is only for hashing, and cannot be loaded."""

    home: str  # the function's module, whose package is the user's even if it is installed

    def persistent_id(self, thing: Any) -> Any:
        """Hide what differs between processes: the order in a set, and which strings are shared."""
        if type(thing) in (set, frozenset):
            return sorted(thing, key=repr)
        return repr(thing) if type(thing) is str else None

    def reducer_override(self, thing: Any) -> Any:
        parts = self._parts(thing)
        return NotImplemented if parts is None else (tuple, (), parts)  # a state may hold cycles

    def _parts(self, thing: Any) -> list[Any] | None:
        """List what makes `thing` what it is, or return None if the usual pickle says that."""
        match thing:
            case CodeType():
                return [getattr(thing, field) for field in _CODE_FIELDS]
            case FunctionType(__code__=code, __globals__=scope):
                names = () if self._is_library(scope.get("__name__", "")) else _names_in(code)
                used = {name: scope[name] for name in names if name in scope}
                cells = [cell.cell_contents for cell in thing.__closure__ or ()]
                bound = [cells, thing.__defaults__, thing.__kwdefaults__, vars(thing)]
                return [thing.__qualname__, code, used, bound]
            case ModuleType(__name__=name):
                return [name] if self._is_library(name) else _members(thing)
            case type() if not self._is_library(thing.__module__):
                return [thing.__bases__, _members(thing)]
            case property():
                return [thing.fget]
            case staticmethod() | classmethod() | _lru_cache_wrapper():
                return [thing.__wrapped__]
        return None

    def _is_library(self, module: str) -> bool:
        package = module.partition(".")[0]
        if package == "mastermind" or package in sys.stdlib_module_names:
            return True
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        is_installed = "site-packages" in file or "dist-packages" in file
        return is_installed and package != self.home.partition(".")[0]


def _members(owner: type | ModuleType) -> list[Any]:
    """List the attributes of a class or a module, except for Python's own records."""
    return [
        (name, value)
        for name, value in vars(owner).items()
        if isinstance(value, FunctionType) or not name.endswith(("__", "_abc_impl"))
    ]


def _names_in(code: CodeType) -> Iterator[str]:
    """Yield the names that `code` may look up. Raise a LookupError if they are not all there."""
    if _LOOKUPS.intersection(code.co_names) or dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        raise LookupError
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
