"""Reports what a page shows beyond its genre's grids."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.diagnostics import quoted
from puzzlelang.formats.penpa.drawing import Drawing, Spot, spots_of
from puzzlelang.formats.wording import listed

_FIGURES = {"thermo": "a thermometer", "arrows": "an arrow", "nobulbthermo": "a grey line", "killercages": "a cage"}
_MOST_NAMED = 4


def leftovers(drawing: Drawing, board: Board) -> list[str]:
    """Each thing that is still in the drawing, and where."""
    found = list(drawing.foreign)
    named = spots_of(board, board.whole.places(places.CELLS | places.VERTICES | places.EDGES))
    for what, spot in _things(drawing):
        where = f"at {board.name(named[spot])}" if spot in named else "outside the board"
        found.append(f"{what} {where}")
    return list(dict.fromkeys(found))


def summary(found: list[str]) -> str:
    """The first few by name, and how many more there are."""
    more = [f"{len(found) - _MOST_NAMED} more"] if len(found) > _MOST_NAMED else []
    return listed(found[:_MOST_NAMED] + more, "and")


def _things(drawing: Drawing) -> Iterator[tuple[str, Spot]]:
    for tool, figures in drawing.figures.items():
        yield from ((_FIGURES[tool], figure[0]) for figure in figures)
    yield from ((f"the text {quoted(text.text)}", spot) for spot, text in drawing.texts.items() if text.text)
    yield from ((f"the small text {quoted(text.text)}", spot) for (spot, _), text in drawing.corners.items())
    yield from ((f"the symbol {quoted(glyph.family)}", spot) for spot, glyph in drawing.symbols.items())
    yield from (("a colour", spot) for spot in drawing.surfaces)
    yield from (("a cross", spot) for spot in drawing.crosses)
    for what, strokes in (("a line", drawing.lines), ("a border", drawing.edges)):
        for (y, x), (v, u) in strokes:
            yield what, ((y + v) // 2, (x + u) // 2)
