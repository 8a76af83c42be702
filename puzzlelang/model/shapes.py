"""Shapes apart from any board. Each is a pattern such as `##/#.`: its rows, with `#` for a cell."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache

from puzzlelang.board.board import Board
from puzzlelang.board.places import Move, Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling

SETS = ("monominoes", "dominoes", "trominoes", "tetrominoes", "pentominoes", "hexominoes")
"""The names of all shapes of one, two and more cells."""
Bank = str | tuple[tuple[int, str], ...]
"""The name of a parameter that holds shapes, or shapes with a number each."""
MOST_SHAPES = 200
WIDEST = 20

TETROMINOES = {"I": "####", "L": "###/#..", "O": "##/##", "S": ".##/##.", "T": "###/.#."}
PENTOMINOES = {
    "F": ".##/##./.#.",
    "I": "#####",
    "L": "####/#...",
    "N": "##../.###",
    "P": "###/##.",
    "T": "###/.#./.#.",
    "U": "#.#/###",
    "V": "#../#../###",
    "W": "#../##./.##",
    "X": ".#./###/.#.",
    "Y": "####/.#..",
    "Z": "##./.#./.##",
}


def spelt(text: str, tiling: Tiling) -> tuple[str, ...]:
    """The shapes that a pattern or the name of a set stands for; none if it is neither, or falls apart."""
    if text.lower() in SETS:
        return of_size(SETS.index(text.lower()) + 1, tiling)
    rows = text.split("/")
    if (
        not re.fullmatch(r"[#.]+(/[#.]+)*", text)
        or len(set(map(len, rows))) > 1
        or max(len(rows), len(rows[0])) > WIDEST
    ):
        return ()
    board, cells = Board(len(rows), len(rows[0]), tiling=tiling), cells_of(text, tiling)
    reached = cells[:1]
    for cell in reached:
        reached += [other for other in board.neighbours(cell) if other in cells and other not in reached]
    return (text,) if cells and len(reached) == len(cells) else ()


def from_spec(text: str, tiling: Tiling) -> str:
    """A pattern as a spec quotes it. Only on squares may spaces separate its rows, as elsewhere the shape differs."""
    return "/".join(text.split()) if tiling is SQUARES else text


def cells_of(pattern: str, tiling: Tiling) -> list[Place]:
    rows = enumerate(pattern.split("/"), 1)
    return [tiling.cell(y, x) for y, row in rows for x, sign in enumerate(row, 1) if sign == "#"]


@lru_cache(maxsize=1024)
def placements(pattern: str, tiling: Tiling, turns: Sequence[int]) -> list[tuple[Move, ...]]:
    return tiling.placements(cells_of(pattern, tiling), turns)


def identity(pattern: str, tiling: Tiling) -> object:
    """The same for shapes that are the same when turned or mirrored."""
    return frozenset(map(frozenset, placements(pattern, tiling, range(2 * tiling.rotations))))


@cache
def of_size(size: int, tiling: Tiling) -> tuple[str, ...]:
    """Each shape of that many cells, once."""
    if tiling is SQUARES and size in (4, 5):
        return tuple((TETROMINOES if size == 4 else PENTOMINOES).values())
    board = Board(size, 2 * size + 1, tiling=tiling)
    start = board.cell(1, size + 1)
    grown = {frozenset({start})}
    for _ in range(size - 1):
        grown = {
            cells | {new} for cells in grown for old in cells for new in board.neighbours(old) if new > start
        } - grown
    patterns = sorted((_pattern(board, cells) for cells in grown), key=lambda pattern: (-pattern.count("/"), pattern))
    return tuple(sorted({identity(pattern, tiling): pattern for pattern in patterns}.values()))


def _pattern(board: Board, cells: Collection[Place]) -> str:
    rows, columns = zip(*map(board.position, cells), strict=True)
    across = range(min(columns), max(columns) + 1)
    return "/".join("".join("#" if board.cell(y, x) in cells else "." for x in across) for y in range(1, max(rows) + 1))


def write(copies: Sequence[int | str], patterns: tuple[str, ...]) -> str:
    """A bank as it is typed, with a whole set by its name."""
    items = list(zip(copies, patterns, strict=True))
    size = patterns[0].count("#")
    if 2 < size <= len(SETS) and len(set(copies)) == 1 and patterns == of_size(size, SQUARES):
        items = [(copies[0], SETS[size - 1])]
    return ",".join(pattern if number == 1 else f"{number}*{pattern}" for number, pattern in items)
