"""The folders of the C++ code include one another in one direction only."""

import re
from pathlib import Path

import pytest

NATIVE = Path(__file__).parents[2] / "mastermind" / "_native"
LAYERS = ["platform", "board", "one_step", "deep", "play", "sampling", "simd"]  # the lowest first


def test_every_folder_has_a_place_in_the_order():
    assert {path.parent.name for path in NATIVE.rglob("*.[ch]pp")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_includes_only_itself_and_lower_folders(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    forbidden = [
        f"{path.name} includes {header}"
        for path in sorted((NATIVE / layer).glob("*.[ch]pp"))
        for header in re.findall(r'#\s*include\s*"([^"]+)"', path.read_text(encoding="utf-8"))
        if header.split("/")[0] not in allowed
    ]
    assert not forbidden
