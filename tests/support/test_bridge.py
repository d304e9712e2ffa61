"""Loading the compiled core, and the checks on its arguments."""

from hypothesis import given, settings
from hypothesis import strategies as st
from processes import run_python

from mastermind import Rules, _core, build_tree


def test_importing_loads_no_heavy_library():
    loaded = run_python("import sys; print(*sys.modules)")
    assert not {"numpy", "pandas", "click", "rich", "textual", "tqdm"} & set(loaded)


def test_the_kernel_can_be_forced(monkeypatch):
    monkeypatch.setenv("MASTERMIND_KERNEL", "portable")
    assert run_python("import mastermind; print(mastermind._core.kernel_name())") == ["portable"]


NUMBERS = st.integers(0, 70) | st.integers(-1, 2**65)


@given(st.lists(NUMBERS, max_size=5), st.lists(st.tuples(NUMBERS, NUMBERS), max_size=2), NUMBERS)
@settings(max_examples=300)
def test_the_core_checks_what_it_is_given(codes, clues, number):
    board = _core.Board(3, 3, False)
    series = 1, number, 3, True, b""
    whole, tree = _core.NativePosition(board), bytes(build_tree(Rules(3, 3, False))._nodes)
    damaged = bytearray(tree)
    for place, byte in clues:
        damaged[place % len(tree)] = byte % 256
    listed = [{"guess": codes, "next": {"0,3": child}} for child, _ in clues]

    def refuse(guess):
        raise ValueError("not a guess")

    def deep(minimizes_total, limit):
        return _core.Chooser(board, deep=(0, minimizes_total, limit, 10**8))

    for call in (
        lambda: _core.NativePosition(board, codes).narrow(clues).part_sizes(number, 1),
        lambda: _core.Chooser(board, name="minmax" if number % 2 else str(number), pool=codes).grow(
            whole, None, None, 2
        ),
        lambda: deep(number % 2, number).grow(whole, None, codes, 2),
        lambda: deep(True, None).trade_bounds(bytes(range(number % 256))),
        lambda: _core.Chooser(
            board, name="", function=lambda *sizes: bytearray(number % 99), judges_rows=number % 2
        ).choose(whole, 1, None),
        lambda: _core.Chooser(board, name="minmax", factors=codes).costs(whole, bytes(damaged)),
        lambda: _core.Chooser(board, name="entropy", sample=number).climb(whole, None),
        lambda: _core.NodeReader().link(board, listed, {"0,3": number}, refuse).row(number),
        lambda: _core.from_preorder(whole, bytes(code % 256 for code in codes)).row(number),
        lambda: _core.play(board, _core.Nodes.join(board, bytes(damaged)), None, series, 2, 1),
        lambda: board.decode(number, tuple(codes)),
    ):
        try:
            assert call() is not None
        except (ValueError, IndexError, OverflowError) as error:
            assert str(error)
