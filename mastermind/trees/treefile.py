"""A tree as JSON: the writer and the reader. docs/formats.md describes the format."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec

from .. import _core
from ..rules.codec import Codec
from ..rules.rules import Rules, codec_of, from_spec
from ..rules.serialization import rules_from_json, rules_to_json
from ..support.escaping import printable
from ..support.files import Path

FORMAT = "mastermind-tree"
VERSION = 3

_NODES_AT_ONCE = 10_000


class _StoredTree(msgspec.Struct):
    """The fields of a tree file besides its rules."""

    version: Annotated[int, msgspec.Meta(ge=1)]
    algorithm: str
    nodes: list[Any]


def json_lines(rules: Rules, algorithm: str, nodes: _core.Nodes) -> Iterator[str]:
    """Yield the text of a tree file, in pieces."""
    codec = codec_of(rules)
    header = {
        "format": FORMAT,
        "version": VERSION,
        **rules_to_json(from_spec(codec.spec, map(_storable, rules.colors))),
        "algorithm": algorithm,
    }
    yield json.dumps(header).removesuffix("}") + ', "nodes": [\n'
    keys = {index: key.encode() for key, index in _responses(codec).items()}
    for first in range(0, len(nodes), _NODES_AT_ONCE):
        yield _core.node_lines(nodes, first, _NODES_AT_ONCE, keys)
    yield "]}\n"


def read_tree(path: Path) -> tuple[Rules, str, _core.Nodes]:
    """Return the rules, algorithm name and nodes of a file, after replaying its games."""
    name, reader = printable(os.fsdecode(path)), _core.NodeReader()
    with open(path, "rb") as file:
        try:
            # What does not start like JSON is not read further: it may be an endless device.
            head, hook = file.read(1024), reader.hook
            document = json.loads(head + file.read() if b"{" in head else head, object_hook=hook)
        except RecursionError:
            raise ValueError(f"{name} is not a tree: it is nested too deeply") from None
        except ValueError as error:
            raise ValueError(f"{name} is damaged or is not a tree: bad JSON ({error})") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValueError(f'{name} is not a tree: it has no "format": "{FORMAT}"')
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise ValueError(
            f"{name} is in a newer format (version {version}) than this mastermind reads "
            f"(up to {VERSION}); upgrade mastermind-engine"
        )
    try:
        stored = msgspec.convert(document, _StoredTree)
        if stored.version == 1:  # it had no other rules, so further fields mean something else
            document = {field: document.get(field) for field in ("slots", "colors", "repeats")}
        rules = rules_from_json(document)
        codec = codec_of(rules)
        board, explain = codec.core_board("tree"), from_spec(codec.spec).check_code
        nodes = reader.link(board, stored.nodes, _responses(codec), explain)
        if (solved := nodes.remaining(0)) != rules.size:
            raise ValueError(f"it solves only {solved:,} of the {rules.size:,} secrets")
    except ValueError as error:
        raise ValueError(f"{name} is damaged: {error}") from None
    return rules, stored.algorithm, nodes


def _responses(codec: Codec) -> dict[str, int]:
    """Return the key of each response in "next", with the response's index."""
    return {",".join(map(str, codec.responses[index])): index for index in codec.occurring()}


def _storable(color: Any) -> Any:
    """Return `color` if JSON gives back an equal one. NumPy's scalars become Python's."""
    value = color.item() if type(color).__module__ == "numpy" and not color.shape else color
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    raise ValueError(f"a saved tree's colors are text or numbers, not {type(color).__name__}")
