"""The file in which a long tree keeps what it has found. docs/formats.md describes the format.

It is only ever appended to, a fact to a line. Each fact is true by itself and has a checksum, so a
line that a crash or a full disk has torn is passed over, and its work is simply done again.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, Literal

import msgspec
from filelock import FileLock

from ..rules.codec import Codec
from ..solver.algorithms import Lookahead, Optimal, Strategy, name_of
from ..support.files import Path, naming

VERSION = 2

_SYNC_SECONDS = 10  # between writes to disk: the most that a power cut can lose
_LONGEST_HEADER = 4096
_RULES_OF_VERSION_1 = {"weights": None, "hard": False}

Fact = dict[str, Any]  # "clues", "guess" and "subtree" are in the core's form; the rest is JSON


class _Header(msgspec.Struct):
    format: Literal["mastermind-checkpoint"]
    version: int
    rules: dict[str, Any] = {}
    algorithm: dict[str, Any] = {}


class Checkpoint:
    """An open checkpoint. It converts facts between the file's form and the core's."""

    def __init__(self, file: IO[bytes], name: str, codec: Codec) -> None:
        self._file, self._name, self._codec = file, name, codec
        self._synced = time.monotonic()

    def facts(self) -> Iterator[Fact]:
        """Yield the facts whose checksums are right."""
        with self.reading(), open(self._name, "rb") as lines:
            for line in map(bytes.rstrip, lines):
                text = line[len(b'["00000000", ') : -1]
                if line == _line(text):
                    yield self._decode(json.loads(text))

    def add(self, facts: Iterable[Fact]) -> None:
        lines = (_line(json.dumps(self._encode(fact)).encode()) + b"\n" for fact in facts)
        self._file.seek(-1, os.SEEK_END)
        is_torn = self._file.read(1) != b"\n"
        self._append(b"\n" * is_torn + b"".join(lines))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Report an error from the block as damage to the file: a fact made no sense."""
        try:
            yield
        except (ValueError, TypeError, LookupError, OverflowError, zlib.error) as error:
            raise ValueError(f"{self._name} is damaged: {error}") from None

    def refusal(self, made_for: str) -> ValueError:
        return ValueError(
            f"the checkpoint {self._name} was made for {made_for}; give this run another file"
        )

    def begin(self, header: _Header) -> None:
        """Write the header of a new file, or refuse a file that has another header."""
        self._file.seek(0)
        start = self._file.read(_LONGEST_HEADER)
        line = json.dumps(msgspec.to_builtins(header)).encode() + b"\n"
        if line.startswith(start):  # the file is new, or its header was cut short
            self._append(line[len(start) :])
            return
        try:
            found = msgspec.convert(json.loads(start.partition(b"\n")[0]), _Header)
        except (ValueError, RecursionError):
            raise ValueError(
                f"{self._name} exists and is not a checkpoint; give this run another file"
            ) from None
        if found.version > VERSION:
            raise self.refusal(f"a newer mastermind (format version {found.version})")
        for other, theirs, ours in (
            ("other rules", _RULES_OF_VERSION_1 | found.rules, header.rules),
            ("another algorithm", found.algorithm, header.algorithm),
        ):
            for field, value in ours.items():
                if theirs.get(field) != value:
                    there, here = json.dumps(theirs.get(field)), json.dumps(value)
                    raise self.refusal(f"{other} ({field} {there:.24}, not {here:.24})")

    def _append(self, data: bytes) -> None:
        with naming(self._name):
            while data:
                data = data[self._file.write(data) :]
            if time.monotonic() > self._synced + _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def _encode(self, fact: Fact) -> Fact:
        numbers, responses = self._codec.numbers, self._codec.responses
        fact = fact | {"clues": [(numbers(guess), responses[at]) for guess, at in fact["clues"]]}
        if fact.get("guess") is not None:
            fact["guess"] = numbers(fact["guess"])
        if "subtree" in fact:
            fact["subtree"] = base64.b64encode(zlib.compress(fact["subtree"], 1)).decode()
        return fact

    def _decode(self, fact: Fact) -> Fact:
        code, indices = self._code, self._codec.indices
        fact["clues"] = tuple((code(guess), indices[tuple(got)]) for guess, got in fact["clues"])
        if fact.get("guess") is not None:
            fact["guess"] = code(fact["guess"])
        if "subtree" in fact:
            fact["subtree"] = zlib.decompress(base64.b64decode(fact["subtree"]))
        return fact

    def _code(self, numbers: list[int]) -> int:
        if (code := self._codec.board.pack(bytes(list(numbers)))) is None:
            raise ValueError(f"{numbers} is not a guess")
        return code


@contextmanager
def open_checkpoint(
    path: Path | None, codec: Codec, strategy: Strategy
) -> Iterator[Checkpoint | None]:
    """Open or create the checkpoint, if any. A file made for another job is refused, untouched."""
    if path is None:
        yield None
        return
    name = os.fspath(path)
    if os.path.exists(name) and not os.path.isfile(name):
        raise ValueError(f"{name} cannot be a checkpoint: it is not a regular file")
    with open(name, "a+b", buffering=0) as file, _locked(name):
        checkpoint = Checkpoint(file, name, codec)
        checkpoint.begin(_header(codec, strategy))
        yield checkpoint


def _header(codec: Codec, strategy: Strategy) -> _Header:
    rules = codec.spec._asdict()
    for field, value in rules.items():
        if isinstance(value, bytes):
            rules[field] = f"sha256:{hashlib.sha256(value).hexdigest()}" if value else None
    if isinstance(strategy, Optimal | Lookahead):
        algorithm = {"name": type(strategy).__name__.lower(), **vars(strategy)}
    else:
        # The repr of a user's object may hold its address, which the next run does not share.
        algorithm = {"name": name_of(strategy).partition(" at 0x")[0][:200]}
    return _Header("mastermind-checkpoint", VERSION, rules, algorithm)


def _line(text: bytes) -> bytes:
    return b'["%08x", %s]' % (zlib.crc32(text), text)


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
