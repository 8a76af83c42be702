"""Which place each token of a written grid stands for."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import LAYER, STRIDE, Kind, Place, Sort
from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span
from puzzlelang.model.genre import Genre, Unknown
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.limits import MAX_SIDE

Spots = tuple[tuple[Place | None, ...], ...]
"""The place of each token, row by row, or None where the grid has no place."""


class Axis(NamedTuple):
    """The lattice coordinates of the tokens along one side: from `margin` before the first cell to as far past the
    last, in steps of `step`."""

    margin: int
    step: int

    def coordinates(self, cells: int, wraps: bool = False) -> range:
        seam = wraps and self == BETWEEN
        return range(2 - self.margin, 2 * cells + self.margin + 1 + seam, self.step)

    def cells(self, tokens: int, wraps: bool) -> int | None:
        """The number of cells that this many tokens span, if any does."""
        doubled = (tokens - 1) * self.step + 2 - 2 * self.margin
        if doubled < 2 or (doubled % 2 and not (wraps and self == BETWEEN)):
            return None
        return doubled // 2


CENTRES, CORNERS, BETWEEN, AROUND, FRAME = Axis(0, 2), Axis(1, 2), Axis(0, 1), Axis(1, 1), Axis(2, 2)
_AXES = (
    (places.CELLS, CENTRES),
    (places.VERTICES, CORNERS),
    (places.POINTS, BETWEEN),
    (places.CELLS | places.VERTICES | places.EDGES, AROUND),
    (places.CELLS | places.OUTSIDE, FRAME),
)


def is_side(kind: Kind) -> bool:
    """Whether these are the places outside one side of the board."""
    return len(kind) == 1 and kind <= places.OUTSIDE


def runs_down(kind: Kind) -> bool:
    """Whether these places lie beside the rows."""
    return kind <= {Sort.LEFT, Sort.RIGHT}


@cache
def axis_of(kind: Kind) -> Axis | None:
    """How a grid on these places is laid out. None if it is written as one line."""
    if is_side(kind):
        return None
    return next((axis for holds, axis in _AXES if kind <= holds), None)


def token_kind(unknown: Unknown) -> Kind:
    """The places that hold the tokens of an answer grid."""
    if unknown.form in ("line", "parts"):
        return places.ends_of(unknown.kind) or places.CELLS
    return unknown.kind


@lru_cache(maxsize=64)
def spots(kind: Kind, board: Board, given: bool = False) -> Spots:
    """The places of a grid. Those of a `given` one on points leave out the rim."""
    present = board.places(kind)
    axis = axis_of(kind)
    if axis is None:
        return (tuple(sorted(present)),)

    def spot(y: int, x: int) -> Place | None:
        place = y * STRIDE + x + (LAYER if axis == BETWEEN and (y + x) % 2 else 0)
        if board.wraps and axis != FRAME:
            if given and kind == places.POINTS and (y > 2 * board.rows or x > 2 * board.columns):
                return None
            place = board.shift(place, 0)
        return place if place in present else None

    across = axis.coordinates(board.columns, board.wraps)
    return tuple(tuple(spot(y, x) for x in across) for y in axis.coordinates(board.rows, board.wraps))


def answer_spots(unknown: Unknown, puzzle: Puzzle) -> Spots:
    """The places of an answer grid's tokens."""
    if unknown.kind in (places.LETTERS, places.FIGURES):
        return (tuple(sorted(puzzle.places(unknown.kind))),)
    return spots(token_kind(unknown), puzzle.board)


def make_board(
    genre: Genre, rows: int, columns: int, span: Span | None, holes: frozenset[Place] = frozenset()
) -> Board:
    """The board of that size, if the genre may have one."""
    if max(rows, columns) > MAX_SIDE:
        raise LimitError(f"the board is {rows}x{columns}, and the limit is {MAX_SIDE}x{MAX_SIDE}", span)
    if min(rows, columns) < 1:
        raise PuzzlelangError("a board needs at least one row and one column", span)
    if genre.wraps and min(rows, columns) < 3:
        raise PuzzlelangError(f"a torus needs at least 3 rows and 3 columns, but this is {rows}x{columns}", span)
    if len(holes) == rows * columns:
        raise PuzzlelangError("every cell is a hole", span, "a board needs at least one cell")
    return Board(rows, columns, holes, genre.wraps)
