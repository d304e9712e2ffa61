"""The file in which a long tree keeps what it has found. docs/long-runs.md describes the format.

It is only ever appended to, a fact to a line. Each fact is true by itself and has a checksum, so a
line that a crash or a full disk has torn is passed over, and its work is simply done again.
"""

from __future__ import annotations

import hashlib
import json
import os
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from filelock import FileLock

from ..rules.rules import Rules, codec_of
from ..solver.algorithms import Lookahead, Optimal, Strategy, name_of
from ..support.files import naming
from .grower import TreeOptions

FORMAT = "mastermind-checkpoint"
VERSION = 2  # only for weights and hard mode; other rules are written as version 1

_SYNC_SECONDS = 10  # between writes to disk: the most that a power cut can lose
_LONGEST_HEADER = 4096

Fact = dict[str, Any]  # "clues" and "guess" are in the core's integers; the rest is plain JSON


class Checkpoint:
    """An open checkpoint. It converts facts between the file's form and the core's."""

    def __init__(self, file: IO[bytes], name: str, rules: Rules) -> None:
        self._file, self._name, self._codec = file, name, codec_of(rules)
        self._synced = time.monotonic()

    def facts(self) -> Iterator[Fact]:
        """Yield the facts whose checksums are right."""
        with self.reading(), open(self._file.fileno(), "rb", closefd=False) as lines:
            lines.seek(0)
            for line in lines:
                text = line.rstrip()[len(b'["00000000", ') : -1]
                if line.rstrip() == _line(text).rstrip():
                    yield self._convert(json.loads(text), self._code, self._response_index)

    def add(self, facts: Iterable[Fact]) -> None:
        stored = (self._convert(f, self._codec.numbers, self._codec.response_at) for f in facts)
        lines = b"".join(_line(json.dumps(fact).encode()) for fact in stored)
        with naming(self._name):
            self._file.seek(-1, os.SEEK_END)
            torn = self._file.read(1) != b"\n"
            _append(self._file, b"\n" * torn + lines)
            if time.monotonic() > self._synced + _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Report an error from the block as damage to the file: a fact made no sense."""
        try:
            yield
        except (ValueError, TypeError, LookupError, OverflowError, zlib.error) as error:
            raise ValueError(f"{self._name} is damaged: {error}") from None

    def refusal(self, made_for: str) -> ValueError:
        return _refusal(self._name, made_for)

    @staticmethod
    def _convert(fact: Fact, code: Callable[[Any], Any], response: Callable[[Any], Any]) -> Fact:
        clues = tuple((code(guess), response(answer)) for guess, answer in fact["clues"])
        guess = {} if fact.get("guess") is None else {"guess": code(fact["guess"])}
        return fact | {"clues": clues} | guess

    def _code(self, numbers: list[int]) -> int:
        if (code := self._codec.board.pack(bytes(list(numbers)))) is None:
            raise ValueError(f"{numbers} is not a guess")
        return code

    def _response_index(self, response: list[int]) -> int:
        if (index := self._codec.response_index(tuple(response))) is None:
            raise ValueError(f"{response} is not a response")
        return index


@contextmanager
def open_checkpoint(options: TreeOptions) -> Iterator[Checkpoint | None]:
    """Open or create the checkpoint, if any. A file made for another job is refused, untouched."""
    if options.checkpoint is None:
        yield None
        return
    name, header = os.fspath(options.checkpoint), _header(options.rules, options.strategy)
    if os.path.exists(name) and not os.path.isfile(name):
        raise ValueError(f"{name} cannot be a checkpoint: it is not a regular file")
    with open(name, "a+b", buffering=0) as file, _locked(name):
        file.seek(0)
        start, first_line = file.read(_LONGEST_HEADER), json.dumps(header).encode() + b"\n"
        if first_line.startswith(start):  # the file is new, or its header was cut short
            with naming(name):
                _append(file, first_line[len(start) :])
        else:
            _check_header(start.partition(b"\n")[0], header, name)
        yield Checkpoint(file, name, options.rules)


def _header(rules: Rules, strategy: Strategy) -> dict[str, Any]:
    spec = {
        field: value if not isinstance(value, bytes) else _digest(value)
        for field, value in codec_of(rules).spec._asdict().items()
    }
    version = VERSION if rules.hard or rules.weights else 1
    if version == 1:
        del spec["weights"], spec["hard"]
    algorithm: dict[str, Any]
    if isinstance(strategy, Optimal | Lookahead):
        algorithm = {"name": type(strategy).__name__.lower(), **vars(strategy)}
    else:
        # The repr of a user's object may hold its address, which the next run does not share.
        algorithm = {"name": name_of(strategy).partition(" at 0x")[0][:200]}
    return {"format": FORMAT, "version": version, "rules": spec, "algorithm": algorithm}


def _digest(codes: bytes) -> str | None:
    return f"sha256:{hashlib.sha256(codes).hexdigest()}" if codes else None


def _check_header(line: bytes, wanted: dict[str, Any], name: str) -> None:
    try:
        found = json.loads(line)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise ValueError(f"{name} exists and is not a checkpoint; give this run another file")
    if found.get("version") not in range(1, VERSION + 1):
        raise _refusal(name, f"a newer mastermind (format version {found.get('version')!r:.20})")
    if found["version"] != wanted["version"]:
        has = "without" if found["version"] == 1 else "with"
        raise _refusal(name, f"other rules ({has} weights or hard mode)")
    for part, other in (("rules", "other rules"), ("algorithm", "another algorithm")):
        theirs = found[part] if isinstance(found.get(part), dict) else {}
        for field, ours in wanted[part].items():
            if theirs.get(field) != ours:
                there, here = (json.dumps(value)[:24] for value in (theirs.get(field), ours))
                raise _refusal(name, f"{other} ({field} {there}, not {here})")


def _refusal(name: str, made_for: str) -> ValueError:
    return ValueError(f"the checkpoint {name} was made for {made_for}; give this run another file")


def _line(text: bytes) -> bytes:
    return b'["%08x", %s]\n' % (zlib.crc32(text), text)


def _append(file: IO[bytes], data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


@contextmanager
def _locked(name: str) -> Iterator[None]:
    """Keep other runs out of a checkpoint. The system releases the lock if this run is killed."""
    folder, base = os.path.split(os.path.realpath(name))
    lock = FileLock(os.path.join(folder, f".mastermind-{zlib.crc32(os.fsencode(base)):08x}.lock"))
    try:
        lock.acquire(blocking=False)
    except TimeoutError:
        raise ValueError(f"the checkpoint {name} is in use by another run") from None
    except OSError as error:
        problem = f"cannot make a lock file beside the checkpoint ({error.strerror})"
        raise OSError(error.errno, f"{problem}; move it to a writable folder", name) from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows refuses, but removes the file on release
            os.remove(lock.lock_file)
        lock.release()
