"""Names places, and lists things, in the words of a message."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import LAYER, Place, Sort


def cell_name(cell: Place) -> str:
    row, column = places.position(cell)
    return f"r{row}c{column}"


def describe_place(board: Board, place: Place) -> str:
    """A place as a person would point to it: `r2c3`, `top of column 4`, `between r1c1 and r1c2`."""
    sort = board.sort(place)
    row, column = places.position(place)
    if sort is Sort.CELL:
        return cell_name(place)
    if sort in places.OUTSIDE:
        return f"{sort.value} of " + (f"column {column}" if sort in (Sort.TOP, Sort.BOTTOM) else f"row {row}")
    if sort in places.ALL_LINKS:
        return "between {} and {}".format(*map(cell_name, board.ends(place)))
    if sort is Sort.LETTER:
        return f"letter {places.nth_letter(place % LAYER)}"
    if sort is Sort.FIGURE:
        return f"figure {place % LAYER + 1}"
    if sort is Sort.WHOLE:
        return "the whole puzzle"
    cell = f"r{min(row, board.rows)}c{min(column, board.columns)}"
    level, side = "bottom" if row > board.rows else "top", "right" if column > board.columns else "left"
    if sort is Sort.VERTEX:
        return f"{level} {side} corner of {cell}"
    if sort in places.EDGES:
        return f"{level if sort is Sort.ACROSS_EDGE else side} side of {cell}"
    return f"{'falling' if sort is Sort.FALLING_EDGE else 'rising'} diagonal of {cell}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def listed(items: Iterable[str], last: str = "or") -> str:
    """`a, b or c`."""
    *others, final = list(items) or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def first_few(names: Sequence[str], most: int) -> str:
    """`a, b and 3 more`."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def quoted(text: str) -> str:
    """A user's text in backticks, cut short if it is long."""
    return f"`{text}`" if len(text) <= 40 else f"`{text[:37]}...`"
