"""Tells a designer how a genre's files are written."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import Kind
from puzzlelang.board.squares import SQUARES
from puzzlelang.formats import layout
from puzzlelang.formats.mark_tokens import describe_marks
from puzzlelang.formats.tokens import describe_tokens
from puzzlelang.model.genre import Genre, Given

_LAYOUTS = {
    layout.CENTRES: "one token per cell",
    layout.CORNERS: "one token per vertex, (rows + 1) x (columns + 1)",
    layout.BETWEEN: "one token per cell centre, inner edge and inner vertex, (2 rows - 1) x (2 columns - 1)",
    layout.AROUND: "one token per cell centre, edge and vertex, (2 rows + 1) x (2 columns + 1)",
    layout.FRAME: "the cells in a frame of outside places, (rows + 2) x (columns + 2)",
}


def describe_format(genre: Genre) -> str:
    """The grids of a genre's puzzles and answers, and the tokens that each may hold."""
    lines = ["A puzzle file holds:"]
    lines += [f"  {name}: {_describe_given(given, genre)}" for name, given in genre.givens.items()]
    if not genre.givens:
        lines.append("  rows, columns: the size of the board")
    lines.append("An answer holds:")
    covers = {unknown.cover for unknown in genre.shown}
    for unknown in (each for each in genre.shown if each.name not in covers):
        optional = "; may be left out" if unknown.formula else ""
        lines.append(
            f"  {unknown.name}: {_describe_layout(unknown.token_kind, genre)}: {describe_marks(unknown)}{optional}"
        )
    return "\n".join(lines)


def _describe_given(given: Given, genre: Genre) -> str:
    if given.form == "regions":
        return "one label per cell; cells with the same label form a region"
    if given.is_figure_list:
        order = " in order" if given.form == "paths" else ""
        return f"one line for each, with its cells{order} and any number, as in `r1c1 r1c2 = 12`"
    if given.is_parameter:
        default = f"; `{given.token(given.default)}` if left out" if given.default else ""
        return describe_tokens(given, genre) + default
    return f"{_describe_layout(given.token_kind, genre)}: {describe_tokens(given, genre)}"


def _describe_layout(kind: Kind, genre: Genre) -> str:
    if axis := layout.axis_of(kind):
        rows, columns = len(axis.slots(3)), len(axis.slots(4, tiling=genre.tiling))
        if genre.tiling is SQUARES or axis in (layout.CENTRES, layout.FRAME):
            return _LAYOUTS[axis]
        return f"{_LAYOUTS[axis].rpartition(', (')[0]}, as in a brick wall: {rows} rows of {columns} on a 3x4 board"
    if layout.is_side(kind):
        return f"one line, with one token per {'row' if layout.runs_down(kind) else 'column'}"
    if kind == places.LETTERS:
        return "one token per letter, from A"
    return "one token per figure" if kind == places.FIGURES else "one token"
