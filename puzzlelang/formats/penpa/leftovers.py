"""Reports what a page shows beyond its genre's grids."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from puzzlelang.board.board import Board
from puzzlelang.board.places import STRIDE
from puzzlelang.formats.penpa.sketch import Sketch, Spot
from puzzlelang.formats.wording import describe_place, listed, quoted

_FIGURES = {"thermo": "a thermometer", "arrows": "an arrow", "nobulbthermo": "a grey line", "killercages": "a cage"}
_MOST_NAMED = 4


class Leftover(NamedTuple):
    """Something drawn. It `may_be_clue` unless it is of a kind, or in a place, that is usually ornament."""

    description: str
    may_be_clue: bool


def leftovers(sketch: Sketch, board: Board) -> list[Leftover]:
    found = [Leftover(what, True) for what in dict.fromkeys(sketch.foreign)]
    for what, spot, is_ornament in _things(sketch):
        y, x = spot
        is_on_board = 0 < y <= 2 * board.rows + 1 and 0 < x <= 2 * board.columns + 1
        where = f"at {describe_place(board, y * STRIDE + x)}" if is_on_board else "outside the board"
        found.append(Leftover(f"{what} {where}", is_on_board and not is_ornament))
    return found


def summary(found: list[Leftover]) -> str:
    """The first few by name, and how many more there are."""
    names = list(dict.fromkeys(leftover.description for leftover in found))
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
    return listed(names[:_MOST_NAMED] + more, "and")


def _things(sketch: Sketch) -> Iterator[tuple[str, Spot, bool]]:
    for tool, figures in sketch.figures.items():
        yield from ((_FIGURES[tool], figure[0], False) for figure in figures)
    yield from ((f"the text {quoted(text.text)}", spot, False) for spot, text in sketch.texts.items() if text.text)
    yield from ((f"the small text {quoted(text.text)}", spot, False) for (spot, _), text in sketch.corners.items())
    yield from ((f"the symbol {quoted(glyph.family)}", spot, False) for spot, glyph in sketch.symbols.items())
    yield from (("a colour", spot, False) for spot in sketch.surfaces)
    yield from (("a cross", spot, False) for spot in sketch.crosses)
    for what, strokes in (("a line", sketch.lines), ("a border", sketch.edges)):
        for (y, x), (v, u) in strokes:
            yield what, ((y + v) // 2, (x + u) // 2), strokes is sketch.edges
