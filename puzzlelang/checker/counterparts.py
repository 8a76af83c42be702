"""What has no meaning on a tiling, and what a designer writes there instead."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import Direction
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model.genre import Given, Unknown

_LANES = "the straight lines of cells are `lanes`, which run three ways"
_STEPS = "write `step(c, direction)`, or `distance(a, b)`"
_NO_DIAGONALS = "cells that touch always share a side: write `directions`, `links` or `edges`"
_SQUARE_PRIMITIVES = {
    "column": _LANES,
    "columns": _LANES,
    "offset": _STEPS,
    "windows": "`c + neighbours(c)` is a block of seven cells",
    **dict.fromkeys(("rising_links", "falling_links", "rising_edges", "falling_edges"), _NO_DIAGONALS),
}
_COUNTERPARTS = _SQUARE_PRIMITIVES | {
    "diagonals": _NO_DIAGONALS,
    "leaps": _STEPS,
    "no_2x2": "its counterpart is `no_triangle`: no three cells around one vertex",
    "no_triangle": "its counterpart is `no_2x2`",
    "no_u_turns": "its counterpart is `no(sharp_turn(line))`",
    "sharp_turn": "all turns are alike: write `turn`",
    "gentle_turn": "all turns are alike: write `turn`",
    "rectangle": "name the shapes with `matches` or `same_shape`, or ask for `point_symmetric`",
    "square": "name the shapes with `matches` or `same_shape`",
    "cut_into_rectangles": "a hexagon has no halves: name the shapes of `groups` with `same_shape`",
    "compartments": "write `groups(cells, links - ...)` with the links that walls cut",
    "block": "give the blocks as `regions`",
    "beyond": "compare `row_number` or `slant`, which run along the `lanes`",
    "reflected": "write `mirror_symmetric`, or `congruent(a, b, 6 to 11)`",
    "slant": "its counterpart is `column_number`",
    "tiles": "give the blocks as `regions`",
}


class NoMeaning(PuzzlelangError):
    """A word or a grid does not fit the tiling. No library word that rests on it does either."""

    code = "no-meaning"


def no_meaning(what: str, tiling: Tiling, span: Span, hint: str = "") -> NoMeaning:
    return NoMeaning(f"{what} has no meaning on {tiling.name}", span, hint)


def missing_word(word: str, tiling: Tiling, span: Span) -> NoMeaning:
    return no_meaning(f"`{word}`", tiling, span, _COUNTERPARTS.get(word, ""))


def lacks_primitive(tiling: Tiling, word: str) -> bool:
    return tiling is not SQUARES and word in _SQUARE_PRIMITIVES


def missing_direction(direction: Direction, tiling: Tiling, span: Span) -> NoMeaning:
    """The error for a direction in which nothing leaves the place."""
    if direction in tiling.directions(places.CELLS):
        hint = "edges leave a vertex to the `north`, the `south` and the four directions such as `northeast`"
        return no_meaning(f"`{direction.name}` of a vertex", tiling, span, hint)
    hint = "a cell's neighbours lie to the `east`, the `west` and the four directions such as `northeast`"
    return no_meaning(f"`{direction.name}` of a cell", tiling, span, hint)


def check_grid(grid: Given | Unknown, tiling: Tiling) -> None:
    """Refuses a grid for which the tiling has no places."""
    if tiling is SQUARES:
        return
    if grid.kind <= places.OUTSIDE - tiling.outside:
        hint = "there are no columns, so outside clues stand `on left` and `on right`"
        raise no_meaning(f"`{grid.name}`, above or below the columns,", tiling, grid.span, hint)
    if grid.kind & places.LINES - places.LINKS - places.EDGES:
        raise no_meaning("a line `with diagonals`", tiling, grid.span, "cells that touch always share a side")
