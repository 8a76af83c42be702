"""Names places, and lists things, in the words of a message."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import quoted as quoted


def describe_place(board: Board, place: Place) -> str:
    return board.name(place)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def listed(items: Iterable[str], last: str = "or") -> str:
    """`a, b or c`."""
    *others, final = list(items) or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def first_few(names: Sequence[str], most: int) -> str:
    """`a, b and 3 more`."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
