"""Reports what a page shows beyond its genre's grids."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.formats.penpa.sketch import Sketch, Spot, spots_of
from puzzlelang.formats.wording import listed, quoted

_FIGURES = {"thermo": "a thermometer", "arrows": "an arrow", "nobulbthermo": "a grey line", "killercages": "a cage"}
_MOST_NAMED = 4


def leftovers(sketch: Sketch, board: Board) -> list[str]:
    """Each thing that is still in the sketch, and where."""
    found = list(sketch.foreign)
    named = spots_of(board, board.whole.places(places.CELLS | places.VERTICES | places.EDGES))
    for what, spot in _things(sketch):
        where = f"at {board.name(named[spot])}" if spot in named else "outside the board"
        found.append(f"{what} {where}")
    return list(dict.fromkeys(found))


def summary(found: list[str]) -> str:
    """The first few by name, and how many more there are."""
    more = [f"{len(found) - _MOST_NAMED} more"] if len(found) > _MOST_NAMED else []
    return listed(found[:_MOST_NAMED] + more, "and")


def _things(sketch: Sketch) -> Iterator[tuple[str, Spot]]:
    for tool, figures in sketch.figures.items():
        yield from ((_FIGURES[tool], figure[0]) for figure in figures)
    yield from ((f"the text {quoted(text.text)}", spot) for spot, text in sketch.texts.items() if text.text)
    yield from ((f"the small text {quoted(text.text)}", spot) for (spot, _), text in sketch.corners.items())
    yield from ((f"the symbol {quoted(glyph.family)}", spot) for spot, glyph in sketch.symbols.items())
    yield from (("a colour", spot) for spot in sketch.surfaces)
    yield from (("a cross", spot) for spot in sketch.crosses)
    for what, strokes in (("a line", sketch.lines), ("a border", sketch.edges)):
        for (y, x), (v, u) in strokes:
            yield what, ((y + v) // 2, (x + u) // 2)
