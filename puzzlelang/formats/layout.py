"""Which place each token of a written grid stands for."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.hexagons import HEXAGONS
from puzzlelang.board.places import Kind, Place, Sort
from puzzlelang.board.tiling import Tiling
from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span
from puzzlelang.model.genre import Genre, Unknown
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.limits import MAX_SIDE

Spots = tuple[tuple[Place | None, ...], ...]
"""The place of each token, row by row, or None where the grid has no place."""


class Axis(NamedTuple):
    """The slots of the tokens along one side. Cells have the even slots from 2, and gridlines the odd ones.

    The tokens run from `margin` slots before the first cell to as far past the last, in steps of `step`. The methods
    take a tiling only for the side that runs across, where hexagons have more slots than squares.
    """

    margin: int
    step: int

    def slots(self, cells: int, wraps: bool = False, tiling: Tiling | None = None) -> range:
        strips = tiling.strips(cells) if tiling and self not in (CENTRES, FRAME) else cells
        seam = 1 if wraps and self == BETWEEN else 0
        return range(2 - self.margin, 2 * strips + self.margin + 1 + seam, self.step)

    @lru_cache(maxsize=256)  # noqa: B019 (there are only a few axes)
    def cells(self, tokens: int, wraps: bool, tiling: Tiling | None = None) -> int | None:
        """The number of cells that this many tokens span, if any does."""
        fits = (
            n for n in range(1, tokens + 1) for seam in {wraps, False} if len(self.slots(n, seam, tiling)) == tokens
        )
        return next(fits, None)


CENTRES = Axis(margin=0, step=2)  # the cells
CORNERS = Axis(margin=1, step=2)  # the gridlines
BETWEEN = Axis(margin=0, step=1)  # the cells and the inner gridlines
AROUND = Axis(margin=1, step=1)  # the cells and all gridlines
FRAME = Axis(margin=2, step=2)  # the cells, and a place outside at each end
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


@lru_cache(maxsize=64)
def spots(kind: Kind, board: Board, given: bool = False) -> Spots:
    """The places of a grid. Those of a `given` one on points leave out the rim."""
    present = board.places(kind)
    axis = axis_of(kind)
    if axis is None:
        return (tuple(sorted(present)),)

    if axis in (CENTRES, FRAME):
        cells = ((board.cell(y // 2, x // 2) for x in axis.slots(board.columns)) for y in axis.slots(board.rows))
        return tuple(tuple(cell if cell in present else None for cell in row) for row in cells)
    once = given and kind == places.POINTS
    slots = {slot: place for place in present for slot in board.slots(place)[: 1 if once else None]}
    across = axis.slots(board.columns, board.wraps, board.tiling)
    return tuple(tuple(slots.get((y, x)) for x in across) for y in axis.slots(board.rows, board.wraps))


def answer_spots(unknown: Unknown, puzzle: Puzzle) -> Spots:
    """The places of an answer grid's tokens."""
    if unknown.kind in (places.LETTERS, places.FIGURES):
        return (tuple(sorted(puzzle.places(unknown.kind))),)
    return spots(unknown.token_kind, puzzle.board)


def hexagon_rows(rows: list[list[str]]) -> list[list[str]]:
    """Rows that hold only the cells of a big hexagon, filled up with empty tokens. Other rows stay as they are."""
    size = len(rows)
    full = spots(places.CELLS, Board(size, size, HEXAGONS.corners(size), tiling=HEXAGONS))
    if [len(row) for row in rows] != [size - row.count(None) for row in full]:
        return rows
    tokens = (token for row in rows for token in row)
    return [["" if cell is None else next(tokens) for cell in row] for row in full]


def make_board(
    genre: Genre, rows: int, columns: int, span: Span | None, holes: frozenset[Place] = frozenset()
) -> Board:
    """The board of that size, if the genre may have one."""
    if max(rows, columns) > (most := min(MAX_SIDE, genre.tiling.longest_side)):
        raise LimitError(f"the board is {rows}x{columns}, and the limit is {most}x{most}", span)
    if min(rows, columns) < 1:
        raise PuzzlelangError("a board needs at least one row and one column", span)
    if genre.wraps and min(rows, columns) < 3:
        raise PuzzlelangError(f"a torus needs at least 3 rows and 3 columns, but this is {rows}x{columns}", span)
    if genre.is_big_hexagon:
        if rows != columns or rows % 2 == 0:
            hint = "one with 4 cells on each side is 7x7"
            raise PuzzlelangError(f"a big hexagon cannot be {rows}x{columns}: both are one odd number", span, hint)
        holes |= HEXAGONS.corners(rows)
    if len(holes) == rows * columns:
        raise PuzzlelangError("every cell is a hole", span, "a board needs at least one cell")
    return Board(rows, columns, holes, genre.wraps, genre.tiling)
