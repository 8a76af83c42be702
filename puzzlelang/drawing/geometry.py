"""Where the places of a board lie in its picture."""

from __future__ import annotations

from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place, Sort
from puzzlelang.drawing.features import Features, features_of
from puzzlelang.drawing.scene import Point
from puzzlelang.drawing.views import View

CELL = 40
LIST_STEP = 26  # between the entries of an outside clue
_PADDING = 16  # holds a clue on a vertex of the border


class Geometry(NamedTuple):
    """The size of a board's picture, and the top left corner of its grid. A cell is `CELL` pixels wide."""

    board: Board
    left: float
    top: float
    width: float
    height: float

    def point(self, place: Place) -> Point:
        """The centre of a place, as (x, y)."""
        return self.at(self.board.point(place))

    def points(self, place: Place) -> list[Point]:
        """Every centre of a place: on a torus, one on the border has several."""
        return [self.at(point) for point in self.board.points(place)]

    def polygon(self, cell: Place) -> list[Point]:
        return [self.at(corner) for corner in self.board.polygon(cell)]

    def at(self, point: Point) -> Point:
        """The pixel of one of the board's points."""
        return self.left + point[0] * CELL, self.top + point[1] * CELL


def geometry_of(view: View) -> Geometry:
    """The geometry of `board_svg(view)`."""
    return measure(features_of(view))


def measure(features: Features) -> Geometry:
    """Leaves room on each side that the genre has clues on, for its longest list."""
    board = features.board
    depths = dict.fromkeys(features.sides, 1)
    for place in board.places(places.OUTSIDE):
        if count := sum(len(label.entries) or 1 for label in features.labels.get(place, ())):
            depths[board.sort(place)] = max(count, depths.get(board.sort(place), 1))
    top, bottom, left, right = (
        CELL + (depths[side] - 1) * LIST_STEP if side in depths else _PADDING
        for side in (Sort.TOP, Sort.BOTTOM, Sort.LEFT, Sort.RIGHT)
    )
    width, height = board.extent
    return Geometry(board, left, top, left + width * CELL + right, top + height * CELL + bottom)
