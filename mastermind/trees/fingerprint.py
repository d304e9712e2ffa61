"""A hash of a user's function and of all that it refers to, which is the same in every process.

Equal fingerprints must mean equal code and data. The converse is not needed, since a checkpoint
answers another fingerprint by computing its facts again. So whatever cannot be examined gives a
random fingerprint. Libraries count by name only, and what a function reads from outside is unseen.
"""

from __future__ import annotations

import copyreg
import dis
import hashlib
import os
import pickle
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

_PLAIN = (type(None), bool, int, float, complex, str, bytes)
_CODE_FIELDS = ("co_code", "co_consts", "co_names", "co_varnames", "co_exceptiontable")
_LOOKUPS = {"eval", "exec", "globals", "import_module", "__import__"}  # these hide what is used


def fingerprint(function: Any, *data: object) -> str:
    """Hash `function` with its code, defaults, closure and globals, at any depth, and `data`."""
    home = str(getattr(getattr(function, "func", function), "__module__", "")).partition(".")[0]
    digest, waiting = hashlib.sha256(), [function, *data]
    seen: dict[int, tuple[int, object]] = {}  # it holds each object, so that no id is reused
    try:
        while waiting:
            thing = label = waiting.pop()
            if id(thing) in seen:
                label = "seen", seen[id(thing)][0]
            elif type(thing) not in _PLAIN:
                if type(thing) not in (tuple, frozenset):  # Python shares these as it pleases
                    seen[id(thing)] = len(seen), thing
                waiting += (parts := _parts(thing, home))
                label = type(thing).__name__, len(parts)
            digest.update(pickle.dumps(label, 4))
    except Exception:  # pickling runs the user's code, which may raise anything
        return os.urandom(8).hex()
    return digest.hexdigest()[:16]


def _parts(thing: Any, home: str) -> list[Any]:
    """List the objects that make `thing` what it is. `home` is the package of the function."""
    if type(thing) in (list, tuple):
        return list(thing)
    if type(thing) in (set, frozenset):
        return sorted(thing, key=repr)
    if type(thing) is dict:
        return list(thing.items())
    if isinstance(thing, CodeType):
        return [getattr(thing, field) for field in _CODE_FIELDS]
    if isinstance(thing, FunctionType):
        cells = [cell.cell_contents for cell in thing.__closure__ or ()]
        bound = [cells, thing.__defaults__, thing.__kwdefaults__, vars(thing)]
        if _is_library(module := str(thing.__globals__.get("__name__")), home):
            return [module, thing.__qualname__, *bound]
        names = dict.fromkeys(_names_in(thing.__code__, home))
        used = {name: thing.__globals__[name] for name in names if name in thing.__globals__}
        return [thing.__code__, used, *bound]
    if isinstance(thing, ModuleType):
        return [thing.__name__] if _is_library(thing.__name__, home) else _members(thing)
    if isinstance(thing, type):
        if _is_library(thing.__module__, home):
            return [thing.__module__, thing.__qualname__]
        return [thing.__bases__, *_members(thing)]
    if isinstance(thing, property):
        return [thing.fget]
    if isinstance(thing, staticmethod | classmethod):
        return [thing.__func__]
    reduce: Any = copyreg.dispatch_table.get(type(thing))
    reduced = reduce(thing) if reduce else thing.__reduce_ex__(4)
    if isinstance(reduced, str):  # a name, as of a built-in function or an `lru_cache`
        module = str(getattr(thing, "__module__", None) or type(thing).__module__)
        return [module, reduced] if _is_library(module, home) else [thing.__wrapped__]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _members(owner: type | ModuleType) -> list[Any]:
    """List the attributes of a class or a module, except for Python's own records."""
    return [
        (name, value)
        for name, value in vars(owner).items()
        if isinstance(value, FunctionType) or not name.endswith(("__", "_abc_impl"))
    ]


def _names_in(code: CodeType, home: str) -> Iterator[str]:
    """Yield the names that `code` may look up. Raise a LookupError if they are not all there."""
    imports = [step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME"]
    if _LOOKUPS & {*code.co_names} or not all(_is_library(name, home) for name in imports):
        raise LookupError
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant, home)


def _is_library(module: str, home: str) -> bool:
    package = module.partition(".")[0]
    if package == "mastermind" or package in sys.stdlib_module_names:
        return True
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package != home and ("site-packages" in file or "dist-packages" in file)
