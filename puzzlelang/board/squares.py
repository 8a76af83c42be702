"""Square cells.

The lattice is twice as fine as the grid: the cell in row r and column c is at (2r, 2c), vertices are at odd
coordinates, and edges and links lie between.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING

from puzzlelang.board import places
from puzzlelang.board.places import LAYER, SHAPES, STRIDE, Direction, Kind, Move, Place, Sort
from puzzlelang.board.tiling import Addend, Join, Point, Slot, Tiling

if TYPE_CHECKING:
    from puzzlelang.board.board import Board

_LAYER_NAMES = {0: "half", 1: "link", -1: "end"}


class Squares(Tiling):
    name = "squares"
    rotations = 4
    longest_side = 200
    longest_move = 100
    compass = places.CLOCKWISE
    has_straight_edges = True
    outside = places.OUTSIDE
    symmetries = MappingProxyType(
        {
            "none": (0,),
            "half-turn": (0, 2),
            "quarter-turn": (0, 1, 2, 3),
            "left-right": (0, 4),
            "top-bottom": (0, 6),
            "both-mirrors": (0, 2, 4, 6),
            "diagonal": (0, 5),
        }
    )

    def directions(self, points: Kind) -> tuple[Direction, ...]:
        return places.ORTHOGONAL

    def clockwise(self, direction: Direction) -> Direction:
        return direction.clockwise

    def axis(self, link: Place) -> Direction:
        axis = SHAPES[places.sort_of(link)].axis
        assert axis
        return axis

    def step_moves(self, kind: Kind, direction: Direction) -> tuple[Move, ...]:
        return self.offset_moves(kind, *direction)

    def offset_moves(self, kind: Kind, down: int, right: int) -> tuple[Move, ...]:
        """The moves by that many cells. They keep the sort, except that they lead from outside to a cell."""
        sorts = places.ordered(kind & places.ON_BOARD)
        return tuple(
            Move(sort, self.cell(down, right), Sort.CELL if sort in places.OUTSIDE else sort) for sort in sorts
        )

    def contact_moves(self, sources: Kind, targets: Kind) -> tuple[Move, ...]:
        return _contact_moves(sources, targets)

    def beam_moves(self, sources: Kind, direction: Direction, targets: Kind) -> tuple[Move, ...]:
        return _beam_moves(sources, direction, targets)

    def joins(self, kind: Kind) -> tuple[Join, ...]:
        return _joins(kind)

    def sure_offsets(self, line: Sort) -> Collection[int]:
        return [-join.through.offset for join in _joins(frozenset({line}))]

    def reach(self, move: Move) -> int:
        _, dy, dx = places.split(move.offset)
        return (abs(dy) + abs(dx) + 1) // 2

    def spell(self, offset: int) -> list[Addend]:
        layers, dy, dx = places.split(offset)
        down = places.SOUTH if dy > 0 else places.NORTH
        across = places.EAST if dx > 0 else places.WEST
        whole = ((abs(dy) // 2, down), (abs(dx) // 2, across))
        addends = [Addend(times, way.name, 2 * way.offset) for times, way in whole if times]
        half = Direction(down.dy * (dy % 2), across.dx * (dx % 2))
        if layers or any(half):
            layer = _LAYER_NAMES.get(layers) or f"{'link' if layers > 0 else 'end'}{abs(layers)}"
            addends.append(Addend(1, f"{half.name or 'same'}_{layer}", layers * LAYER + half.offset))
        return addends

    def turned(self, down: int, along: int, turn: int) -> tuple[int, int]:
        return _turned(down, along, turn)

    def form(self, cells: Iterable[Place], turn: int) -> tuple[Move, ...]:
        turned = [self.cell(*_turned(*self.position(cell), turn)) for cell in cells]
        first = min(turned, default=0)
        return tuple(Move(Sort.CELL, cell - first, Sort.CELL) for cell in turned)

    def distance(self, one: Place, other: Place) -> int:
        (y, x), (v, u) = places.coordinates(one), places.coordinates(other)
        return (abs(y - v) + abs(x - u)) // 2

    def mirrored(self, cell: Place, centre: Place) -> Place:
        return 2 * (centre % LAYER) - cell

    def image(self, board: Board, place: Place, turn: int) -> Place | None:
        if turn % 2 and board.rows != board.columns:
            return None
        (y, x), down, across = places.coordinates(place), board.rows + 1, board.columns + 1
        dy, dx = _turned(y - down, x - across, turn)
        layer = place // LAYER
        if layer >= 2 and (turn + turn // 4) % 2:
            layer = 5 - layer  # one diagonal becomes the other
        return board.shift(layer * LAYER + (dy + down) * STRIDE + dx + across, 0)

    def cell(self, row: int, column: int) -> Place:
        return 2 * row * STRIDE + 2 * column

    def vertex(self, row: int, column: int) -> Place:
        """The top left corner of `cell(row, column)`."""
        return self.cell(row, column) + places.NORTHWEST.offset

    def position(self, cell: Place) -> tuple[int, int]:
        """A vertex goes by the cell to its lower right."""
        y, x = places.coordinates(cell)
        return (y + 1) // 2, (x + 1) // 2

    def part(self, board: Board, place: Place) -> tuple[str, Place]:
        (row, column), sort = self.position(place), places.sort_of(place)
        level = "bottom" if row > board.rows else "top"
        side = "right" if column > board.columns else "left"
        names = {
            Sort.VERTEX: f"{level} {side} corner",
            Sort.ACROSS_EDGE: f"{level} side",
            Sort.DOWN_EDGE: f"{side} side",
            Sort.FALLING_EDGE: "falling diagonal",
            Sort.RISING_EDGE: "rising diagonal",
        }
        return names[sort], self.cell(min(row, board.rows), min(column, board.columns))

    def slot(self, place: Place) -> Slot:
        return places.coordinates(place)

    def strips(self, columns: int) -> int:
        return columns

    def point(self, place: Place) -> Point:
        y, x = places.coordinates(place)
        return (x - 1) / 2, (y - 1) / 2

    def polygon(self, cell: Place) -> list[Point]:
        return [self.point(cell + way.offset) for way in places.CLOCKWISE[::2]]

    def extent(self, rows: int, columns: int) -> Point:
        return columns, rows


SQUARES = Squares()


@cache
def _joins(kind: Kind) -> tuple[Join, ...]:
    joins = []
    for sort in places.ordered(kind):
        layer, _, _, axis = SHAPES[sort]
        assert axis
        point = Sort.CELL if sort in places.ALL_LINKS else Sort.VERTEX
        for way in (axis, axis.opposite):
            joins.append(Join(way, Move(point, layer * LAYER + way.offset, sort), Move(point, 2 * way.offset, point)))
    return tuple(joins)


def _move(source: Sort, dy: int, dx: int, targets: Kind) -> list[Move]:
    start = SHAPES[source]
    parity = ((start.odd_y + dy) % 2, (start.odd_x + dx) % 2)
    return [
        Move(source, (SHAPES[target].layer - start.layer) * LAYER + dy * STRIDE + dx, target)
        for target in places.ordered(targets & SHAPES.keys())
        if SHAPES[target][1:3] == parity
    ]


@cache
def _contact_moves(sources: Kind, targets: Kind) -> tuple[Move, ...]:
    def touches(move: Move, step: Direction) -> bool:
        one, other = SHAPES[move.source].axis, SHAPES[move.target].axis
        if step == (0, 0):
            return True
        if not (one or other):  # a cell and a vertex
            return step in places.DIAGONAL
        if one and other:
            return False
        axis = one or other
        return step in places.ORTHOGONAL if axis in places.ORTHOGONAL else axis in (step, step.opposite)

    return tuple(
        move
        for source in places.ordered(sources & SHAPES.keys() - places.OUTSIDE)
        for step in (Direction(0, 0), *places.CLOCKWISE)
        for move in _move(source, *step, targets - places.OUTSIDE)
        if touches(move, step)
    )


@cache
def _beam_moves(sources: Kind, direction: Direction, targets: Kind) -> tuple[Move, ...]:
    along = frozenset(s for s in targets if SHAPES[s].axis in (None, direction, direction.opposite))
    moves = []
    for source in places.ordered(sources & SHAPES.keys()):
        ahead = along
        if source is Sort.VERTEX:
            ahead |= targets & places.LINKS  # which the beam crosses
        elif source in places.CELLS | places.OUTSIDE:
            ahead |= targets & places.EDGES
        moves += _move(source, *direction, ahead) or _move(source, 2 * direction.dy, 2 * direction.dx, along)
    return tuple(moves)


def _turned(y: int, x: int, turn: int) -> tuple[int, int]:
    """A point after one of the eight symmetries of the square: 0 to 3 quarter turns, or from 4 on a mirror first."""
    x = -x if turn >= 4 else x
    for _ in range(turn % 4):
        y, x = x, -y
    return y, x
