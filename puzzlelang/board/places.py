"""What all boards share: sorts of place, directions, and moves.

Every place is a point (y, x) of a lattice, which its tiling lays out. Its number is `layer * LAYER + y * STRIDE + x`,
so cells sort in reading order and a move is an addition. The layer and the parities of y and x tell a place's sort.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from functools import cache
from typing import NamedTuple

Place = int
STRIDE = 1000
LAYER = STRIDE * STRIDE
_SHORTEST_LOOP = 6  # lattice steps around the smallest torus


class Direction(NamedTuple):
    dy: int
    dx: int

    @property
    def offset(self) -> int:
        """Half a cell's step this way."""
        return self.dy * STRIDE + self.dx

    @property
    def name(self) -> str:
        return ("north", "", "south")[self.dy + 1] + ("west", "", "east")[self.dx + 1]

    @property
    def code(self) -> int:
        """The number that stands for this direction in a program."""
        return self.offset

    @property
    def opposite(self) -> Direction:
        return Direction(-self.dy, -self.dx)

    @property
    def forward(self) -> bool:
        """Whether this leads from the first of a link's `ends` to the second."""
        return self > (0, 0)

    @property
    def clockwise(self) -> Direction:
        return Direction(self.dx, -self.dy)


NORTH, EAST, SOUTH, WEST = ORTHOGONAL = Direction(-1, 0), Direction(0, 1), Direction(1, 0), Direction(0, -1)
NORTHEAST, SOUTHEAST, SOUTHWEST, NORTHWEST = DIAGONAL = (
    Direction(-1, 1),
    Direction(1, 1),
    Direction(1, -1),
    Direction(-1, -1),
)
CLOCKWISE = (NORTHWEST, NORTH, NORTHEAST, EAST, SOUTHEAST, SOUTH, SOUTHWEST, WEST)


class Sort(Enum):
    """What a place is. A link joins two cells and an edge two vertices. The last four are not on the board."""

    CELL = "cell"
    VERTEX = "vertex"
    ACROSS_LINK = "across_link"
    DOWN_LINK = "down_link"
    FALLING_LINK = "falling_link"
    RISING_LINK = "rising_link"
    ACROSS_EDGE = "across_edge"
    DOWN_EDGE = "down_edge"
    FALLING_EDGE = "falling_edge"
    RISING_EDGE = "rising_edge"
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"
    LETTER = "letter"
    FIGURE = "figure"  # a region, a cage or a drawn path
    WHOLE = "whole"  # where a parameter stands
    NUMBER = "number"  # no place at all: the member of a set of numbers

    __hash__ = object.__hash__


class Sublattice(NamedTuple):
    """Where in the lattice the places of a sort lie, and which way they run if they join two others."""

    layer: int
    odd_y: int
    odd_x: int
    axis: Direction | None = None


SHAPES = {
    Sort.CELL: Sublattice(0, 0, 0),
    Sort.VERTEX: Sublattice(0, 1, 1),
    Sort.ACROSS_LINK: Sublattice(1, 0, 1, EAST),
    Sort.DOWN_LINK: Sublattice(1, 1, 0, SOUTH),
    Sort.FALLING_LINK: Sublattice(2, 1, 1, SOUTHEAST),
    Sort.RISING_LINK: Sublattice(3, 1, 1, SOUTHWEST),
    Sort.ACROSS_EDGE: Sublattice(0, 1, 0, EAST),
    Sort.DOWN_EDGE: Sublattice(0, 0, 1, SOUTH),
    Sort.FALLING_EDGE: Sublattice(2, 0, 0, SOUTHEAST),
    Sort.RISING_EDGE: Sublattice(3, 0, 0, SOUTHWEST),
    Sort.TOP: Sublattice(0, 0, 0),
    Sort.BOTTOM: Sublattice(0, 0, 0),
    Sort.LEFT: Sublattice(0, 0, 0),
    Sort.RIGHT: Sublattice(0, 0, 0),
}
INWARD = {Sort.TOP: SOUTH, Sort.BOTTOM: NORTH, Sort.LEFT: EAST, Sort.RIGHT: WEST}

Kind = frozenset[Sort]
"""The sorts that a set may hold."""

CELLS: Kind = frozenset({Sort.CELL})
VERTICES: Kind = frozenset({Sort.VERTEX})
LINKS: Kind = frozenset({Sort.ACROSS_LINK, Sort.DOWN_LINK})
EDGES: Kind = frozenset({Sort.ACROSS_EDGE, Sort.DOWN_EDGE})
ALL_LINKS: Kind = LINKS | {Sort.FALLING_LINK, Sort.RISING_LINK}
ALL_EDGES: Kind = EDGES | {Sort.FALLING_EDGE, Sort.RISING_EDGE}
LINES: Kind = ALL_LINKS | ALL_EDGES
POINTS: Kind = CELLS | LINKS | VERTICES
OUTSIDE: Kind = frozenset(INWARD)
EVERYWHERE: Kind = POINTS | EDGES | OUTSIDE
ON_BOARD: Kind = EVERYWHERE | LINES
LETTERS: Kind = frozenset({Sort.LETTER})
FIGURES: Kind = frozenset({Sort.FIGURE})
WHOLE: Kind = frozenset({Sort.WHOLE})
NUMBERS: Kind = frozenset({Sort.NUMBER})

_SORTS = {shape[:3]: sort for sort, shape in SHAPES.items() if sort not in OUTSIDE}

FIRST: Place = STRIDE  # no cell, vertex, link or edge has a smaller number
OFF_BOARD: Place = 4 * LAYER  # from here on, places stand for letters, figures and the whole
PARAMETER: Place = 6 * LAYER


def letter(character: str) -> Place:
    """The place that stands for a capital letter."""
    return OFF_BOARD + letter_number(character)


def letter_number(character: str) -> int:
    """A capital letter's number in the alphabet, from 1."""
    return ord(character) - ord("A") + 1


def letter_at(place: Place) -> str:
    """The capital letter that a place stands for."""
    return nth_letter(place - OFF_BOARD)


def nth_letter(number: int) -> str:
    return chr(ord("A") + number - 1)


def figure(index: int) -> Place:
    """The place that stands for a grid's region, cage or path with that index, counted from 0."""
    return 5 * LAYER + index


def coordinates(place: Place) -> tuple[int, int]:
    """The lattice point (y, x) of a place."""
    return divmod(place % LAYER, STRIDE)


def sort_of(place: Place) -> Sort:
    """What a place is, on any tiling. Only a board can tell an outside place from a cell."""
    layer = place // LAYER
    if layer >= 4:
        return (Sort.LETTER, Sort.FIGURE, Sort.WHOLE)[layer - 4]
    return _SORTS[layer, place // STRIDE % 2, place % 2]


def split(offset: int) -> tuple[int, int, int]:
    """How far an offset moves in layers, in y and in x."""
    layers = round(offset / LAYER)
    dy = round((offset - layers * LAYER) / STRIDE)
    return layers, dy, offset - layers * LAYER - dy * STRIDE


@cache
def sorts_after(kind: Kind, offset: int) -> Kind:
    """What an offset can lead to from a place of this kind, on any tiling."""
    layers, dy, dx = split(offset)
    starts = (SHAPES[sort] for sort in kind & ON_BOARD)
    shapes = {(s.layer + layers, (s.odd_y + dy) % 2, (s.odd_x + dx) % 2) for s in starts}
    return frozenset(sort for sort, shape in SHAPES.items() if shape[:3] in shapes)


@cache
def never_returns(offset: int) -> bool:
    """Whether an offset leads to another place on every board, a torus included."""
    layers, dy, dx = split(offset)
    return bool(layers or dy % 2 or dx % 2 or 0 < abs(dy) < _SHORTEST_LOOP or 0 < abs(dx) < _SHORTEST_LOOP)


def ordered(kind: Iterable[Sort]) -> list[Sort]:
    """The sorts in one order that is the same in every run."""
    return sorted(kind, key=list(Sort).index)


def ends_of(kind: Kind) -> Kind | None:
    """What the links or edges of this kind join; None for any other kind."""
    if not kind:
        return None
    if kind <= ALL_LINKS:
        return CELLS
    return VERTICES if kind <= ALL_EDGES else None


class Move(NamedTuple):
    """From a place of one sort, by an offset, to a place of another, if the board has one there."""

    source: Sort
    offset: int
    target: Sort

    @property
    def back(self) -> Move:
        """The move that undoes it."""
        return Move(self.target, -self.offset, self.source)

    def seen_from(self, other: Move) -> Move:
        """The move from where another leads to where this one does."""
        return Move(other.target, self.offset - other.offset, self.target)
