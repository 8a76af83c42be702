"""Hexagonal cells with a point at the top, in rows. Every second row lies half a cell to the right.

On the lattice a cell is 4 wide and rows are 6 apart. Around a cell at (0, 0), as (y, x):

                  (-4,0)
           (-3,-1)      (-3,1)
     (-2,-2)                  (-2,2)          vertices at even y,
     (0,-2)        (0,0)      (0,2)           edges and links between them
     (2,-2)                   (2,2)
           (3,-1)       (3,1)
                  (4,0)

A place's number is that of its point, nudged to the parities that tell its sort. The upright edges are `DOWN_EDGE` and
the slanted ones `ACROSS_EDGE`; the links that cross them are `ACROSS_LINK` and `DOWN_LINK`. There are no diagonals.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from itertools import product
from math import sqrt
from types import MappingProxyType
from typing import TYPE_CHECKING

from puzzlelang.board import places
from puzzlelang.board.places import (
    EAST,
    LAYER,
    NORTH,
    NORTHEAST,
    NORTHWEST,
    SOUTH,
    SOUTHEAST,
    SOUTHWEST,
    STRIDE,
    WEST,
    Direction,
    Kind,
    Move,
    Place,
    Sort,
)
from puzzlelang.board.tiling import Addend, Join, Point, Slot, Tiling

if TYPE_CHECKING:
    from puzzlelang.board.board import Board

Vector = tuple[int, int]

_TO_SIDE = {NORTHEAST: (-3, 1), EAST: (0, 2), SOUTHEAST: (3, 1), SOUTHWEST: (3, -1), WEST: (0, -2), NORTHWEST: (-3, -1)}
"""From a cell to its sides, which is halfway to its neighbours."""
_TO_EDGE = {
    NORTH: (-2, 0),
    NORTHEAST: (-1, 1),
    SOUTHEAST: (1, 1),
    SOUTH: (2, 0),
    SOUTHWEST: (1, -1),
    NORTHWEST: (-1, -1),
}
"""From a vertex to its edges, of which each has three. Twice as far, from a cell, are its corners."""

_LINES = places.LINKS | places.EDGES
_NUDGE = {Sort.VERTEX: STRIDE + 1, **dict.fromkeys(places.EDGES, 1), **dict.fromkeys(places.LINKS, LAYER + 1)}
_SIDES: Kind = frozenset({Sort.LEFT, Sort.RIGHT})
_HEIGHT = sqrt(3) / 12  # of one lattice step, in cell widths
_WORDS = {
    NORTH: "top",
    NORTHWEST: "upper left",
    NORTHEAST: "upper right",
    WEST: "left",
    EAST: "right",
    SOUTHWEST: "lower left",
    SOUTHEAST: "lower right",
    SOUTH: "bottom",
}


class Hexagons(Tiling):
    name = "hexagons"
    rotations = 6
    longest_side = 100
    longest_move = 30
    compass = (NORTHWEST, NORTHEAST, EAST, SOUTHEAST, SOUTHWEST, WEST)
    has_straight_edges = False
    outside = _SIDES
    symmetries = MappingProxyType(
        {
            "none": (0,),
            "half-turn": (0, 3),
            "third-turn": (0, 2, 4),
            "sixth-turn": (0, 1, 2, 3, 4, 5),
            "left-right": (0, 6),
            "top-bottom": (0, 9),
            "both-mirrors": (0, 3, 6, 9),
        }
    )

    def directions(self, points: Kind) -> tuple[Direction, ...]:
        return tuple(_TO_EDGE if points == places.VERTICES else _TO_SIDE)

    def clockwise(self, direction: Direction) -> Direction | None:
        return self.compass[(self.compass.index(direction) + 1) % 6] if direction in self.compass else None

    def axis(self, link: Place) -> Direction:
        sort, (y, x) = places.sort_of(link), _lattice(link)
        if y % 2 == 0:
            return EAST if sort in places.LINKS else SOUTH
        crossed_falling = _is_cell(y - 3, x - 1)
        return SOUTHEAST if crossed_falling == (sort in places.LINKS) else SOUTHWEST

    def step_moves(self, kind: Kind, direction: Direction) -> tuple[Move, ...]:
        moves = []
        for sort in places.ordered(kind & (places.POINTS | places.EDGES | _SIDES)):
            if half := (_TO_EDGE if sort is Sort.VERTEX else _TO_SIDE).get(direction):
                moves.append(_move(sort, _twice(half), Sort.CELL if sort in _SIDES else sort))
        return tuple(moves)

    def contact_moves(self, sources: Kind, targets: Kind) -> tuple[Move, ...]:
        return tuple(move for move in _contacts() if move.source in sources and move.target in targets)

    def beam_moves(self, sources: Kind, direction: Direction, targets: Kind) -> tuple[Move, ...]:
        """Only cells and links lie in straight lines. From a vertex, the one edge that way is all there is."""
        moves = []
        if half := _TO_SIDE.get(direction):
            link, cell = _link(half), Sort.CELL
            for start in (cell, *places.ordered(_SIDES)):
                moves += [_move(start, _twice(half), cell), _move(start, half, link), _move(start, half, _side(half))]
            moves.append(_move(link, half, cell))
        if half := _TO_EDGE.get(direction):
            moves.append(_move(Sort.VERTEX, half, _edge(half)))
        return tuple(move for move in moves if move.source in sources and move.target in targets)

    def joins(self, kind: Kind) -> tuple[Join, ...]:
        return tuple(join for join in _joins() if join.through.target in kind)

    def sure_offsets(self, line: Sort) -> Collection[int]:
        has_one_slope = line in (Sort.ACROSS_LINK, Sort.DOWN_EDGE)
        return [-join.through.offset for join in _joins() if has_one_slope and join.through.target is line]

    def reach(self, move: Move) -> int | None:
        middle = self.cell(self.longest_side // 2, self.longest_side // 2)
        return self.distance(middle, middle + move.offset) if move.source is move.target is Sort.CELL else None

    def spell(self, offset: int) -> list[Addend]:
        names = _offset_names()
        if offset in names:
            return [Addend(1, names[offset], offset)]
        if -offset in names:
            return [Addend(-1, names[-offset], -offset)]
        return [Addend(1, "", offset)] if offset else []

    def turned(self, down: int, along: int, turn: int) -> tuple[int, int]:
        """The line that runs down is that to the southeast."""
        y, x = _turned(6 * down, 4 * along + 2 * down, turn)
        return y // 6, (x - y // 3) // 4

    def form(self, cells: Iterable[Place], turn: int) -> tuple[Move, ...]:
        turned = [_offset(_turned(*_from_first_cell(cell), turn)) for cell in cells]
        first = min(turned, default=0)
        return tuple(Move(Sort.CELL, cell - first, Sort.CELL) for cell in turned)

    def distance(self, one: Place, other: Place) -> int:
        (y, x), (v, u) = _lattice(one), _lattice(other)
        rows, halves = abs(y - v) // 6, abs(x - u) // 2
        return max(rows, (rows + halves) // 2)

    def mirrored(self, cell: Place, centre: Place) -> Place:
        return 2 * _offset(_lattice(centre)) - cell

    def image(self, board: Board, place: Place, turn: int) -> Place | None:
        slide = _slide(board, turn)
        if slide is None:
            return None
        (y, x), sort = _turned(*_from_first_cell(place), turn), places.sort_of(place)
        y, x = y + slide[0], x + slide[1]
        if sort in _LINES:
            sort = _link((y, x)) if sort in places.LINKS else _side((y, x))
        return _offset((y, x)) + _NUDGE.get(sort, 0)

    def cell(self, row: int, column: int) -> Place:
        indent = 0 if row % 2 else 2
        return _offset((6 * row, 4 * column + indent))

    def position(self, cell: Place) -> tuple[int, int]:
        y, x = places.coordinates(cell)
        return y // 6, x // 4

    def part(self, board: Board, place: Place) -> tuple[str, Place]:
        spot, is_corner = _offset(_lattice(place)), places.sort_of(place) is Sort.VERTEX
        vectors = {way: _twice(half) for way, half in _TO_EDGE.items()} if is_corner else _TO_SIDE
        owners = ((words, spot - _offset(vectors[way])) for way, words in _WORDS.items() if way in vectors)
        cells = board.cells if place in board.places(places.ON_BOARD) else board.whole.cells
        words, cell = next(owner for owner in owners if owner[1] in cells)
        return f"{words} {'corner' if is_corner else 'side'}", cell

    def slot(self, place: Place) -> Slot:
        """As in a brick wall: the zigzag between two rows is drawn straight."""
        y, x = _lattice(place)
        return y // 6 * 2 + (y % 6 > 0), x - 1

    def strips(self, columns: int) -> int:
        return 2 * columns + 1

    def point(self, place: Place) -> Point:
        y, x = _lattice(place)
        return (x - 2) / 4, (y - 2) * _HEIGHT

    def polygon(self, cell: Place) -> list[Point]:
        return [self.point(cell + move.offset) for move in self.contact_moves(places.CELLS, places.VERTICES)]

    def extent(self, rows: int, columns: int) -> Point:
        indent = 0.5 if rows > 1 else 0.0
        return columns + indent, (6 * rows + 2) * _HEIGHT

    def corners(self, size: int) -> frozenset[Place]:
        """The cells to leave out of a board with that odd number of rows and columns, so that a hexagon remains."""
        radius = size // 2
        middle = self.cell(radius + 1, radius + 1)
        cells = (self.cell(row, column) for row, column in product(range(1, size + 1), repeat=2))
        return frozenset(cell for cell in cells if self.distance(cell, middle) > radius)


HEXAGONS = Hexagons()


def _lattice(place: Place) -> Vector:
    return places.coordinates(place - _NUDGE.get(places.sort_of(place), 0))


def _from_first_cell(place: Place) -> Vector:
    y, x = _lattice(place)
    return y - 6, x - 4


def _turned(y: int, x: int, turn: int) -> Vector:
    x = -x if turn >= 6 else x
    for _ in range(turn % 6):
        y, x = (y + 3 * x) // 2, (x - y) // 2
    return y, x


def _is_cell(y: int, x: int) -> bool:
    return y % 6 == 0 and (x + y // 3) % 4 == 2


def _offset(vector: Vector) -> int:
    return vector[0] * STRIDE + vector[1]


def _twice(vector: Vector) -> Vector:
    return 2 * vector[0], 2 * vector[1]


def _link(from_cell: Vector) -> Sort:
    return Sort.DOWN_LINK if from_cell[0] % 2 else Sort.ACROSS_LINK


def _side(from_cell: Vector) -> Sort:
    return Sort.ACROSS_EDGE if from_cell[0] % 2 else Sort.DOWN_EDGE


def _edge(from_vertex: Vector) -> Sort:
    return Sort.ACROSS_EDGE if from_vertex[1] else Sort.DOWN_EDGE


def _move(source: Sort, vector: Vector, target: Sort) -> Move:
    return Move(source, _offset(vector) + _NUDGE.get(target, 0) - _NUDGE.get(source, 0), target)


@cache
def _contacts() -> tuple[Move, ...]:
    crossing = {Sort.DOWN_EDGE: Sort.ACROSS_LINK, Sort.ACROSS_EDGE: Sort.DOWN_LINK}
    one_way = [_move(edge, (0, 0), link) for edge, link in crossing.items()]
    for half in _TO_SIDE.values():
        one_way += [_move(Sort.CELL, half, _side(half)), _move(Sort.CELL, half, _link(half))]
    for half in _TO_EDGE.values():
        one_way.append(_move(Sort.CELL, _twice(half), Sort.VERTEX))
        one_way += [_move(Sort.VERTEX, half, _edge(half)), _move(Sort.VERTEX, half, crossing[_edge(half)])]
    same = [Move(sort, 0, sort) for sort in places.ordered(places.POINTS | places.EDGES)]
    return (*same, *one_way, *(Move(target, -offset, source) for source, offset, target in one_way))


@cache
def _joins() -> tuple[Join, ...]:
    return tuple(
        Join(way, _move(point, half, line(half)), _move(point, _twice(half), point))
        for point, halves, line in ((Sort.CELL, _TO_SIDE, _link), (Sort.VERTEX, _TO_EDGE, _edge))
        for way, half in halves.items()
    )


@cache
def _offset_names() -> dict[int, str]:
    names = {}
    for way, half in _TO_EDGE.items():
        names[_offset(_twice(half))] = f"{way.name}_vertex"
        names[_move(Sort.VERTEX, half, _edge(half)).offset] = f"{way.name}_edge"
        names[_move(Sort.CELL, _twice(half), Sort.VERTEX).offset] = f"{way.name}_corner"
    for way, half in _TO_SIDE.items():
        names[_offset(_twice(half))] = way.name
        names[_move(Sort.CELL, half, _link(half)).offset] = f"{way.name}_link"
        side = _move(Sort.CELL, half, _side(half)).offset
        if names.pop(-side, None) is None:  # else it is also the way back from an edge, and either name would mislead
            names[side] = f"{way.name}_side"
    return names


@lru_cache(maxsize=64)
def _slide(board: Board, turn: int) -> Vector | None:
    """The slide that brings the turned cells back onto the board's own, if one does."""
    turned = sorted(_turned(*_from_first_cell(cell), turn) for cell in board.cells)
    slides = {(y - v, x - u) for (y, x), (v, u) in zip(map(_lattice, sorted(board.cells)), turned, strict=True)}
    return slides.pop() if len(slides) == 1 else None
