"""The interface of a tiling: all that differs between a board of squares and one of hexagons."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from puzzlelang.board.places import CELLS, Direction, Kind, Move, Place, Sort

if TYPE_CHECKING:
    from puzzlelang.board.board import Board

Point = tuple[float, float]
"""A spot in a picture, as (x, y). A cell is 1 wide, y runs down, and the board's top left corner is (0, 0)."""

Slot = tuple[int, int]
"""A row and a column, from 1, of a table that holds all places, as files and text pictures do.

Vertices stand in its odd rows and columns, and cells in its even rows. A link shares the slot of the edge it crosses.
"""


class Join(NamedTuple):
    """A way out of a cell or a vertex: the move to a link or an edge, and the move to its other end."""

    direction: Direction
    through: Move
    beyond: Move


class Addend(NamedTuple):
    """So many times an offset that has a name in a program's listing. Without a name it stands for itself."""

    times: int
    name: str
    offset: int


class Tiling(ABC):
    """A pattern of cells without a border.

    Every tiling has the same sorts of place, so a spec's types do not depend on it. A sort may hold places that lie
    differently, such as the two slopes of a hexagon's sides. A move then leads nowhere from some of them.
    """

    name: str
    """As in `specs/library/` and `encodings/boards/`."""
    rotations: int
    """How many turns make a full circle. Turn `n` is that many clockwise; turn `rotations + n` mirrors first."""
    longest_side: int
    """The most rows or columns that the numbering of places has room for."""
    longest_move: int
    """The most cells that a move may span, for the same reason."""
    compass: tuple[Direction, ...]
    """From a cell to each cell that it touches, clockwise from the upper left."""
    has_straight_edges: bool
    """Whether edges continue in straight lines, so that the vertices lie as the cells do."""
    outside: Kind
    """The sides that can hold clues."""
    symmetries: Mapping[str, tuple[int, ...]]
    """The turns of each symmetry that has a name."""

    def __repr__(self) -> str:
        return self.name.upper()

    def __reduce__(self) -> str:
        """There is one of each, also after a trip to another process."""
        return repr(self)

    # Directions

    @abstractmethod
    def directions(self, points: Kind) -> tuple[Direction, ...]:
        """The directions in which links leave a cell, or edges a vertex: clockwise, as the sides of `polygon`."""

    @abstractmethod
    def clockwise(self, direction: Direction) -> Direction | None:
        """The direction after one turn, if that is clear."""

    @abstractmethod
    def axis(self, link: Place) -> Direction:
        """Which way a link or an edge runs from its upper or left end."""

    # Relations. One that the tiling lacks has no moves.

    @abstractmethod
    def step_moves(self, kind: Kind, direction: Direction) -> tuple[Move, ...]:
        """To the next place of the same sort in a direction. From outside they lead to a cell."""

    @abstractmethod
    def contact_moves(self, sources: Kind, targets: Kind) -> tuple[Move, ...]:
        """Between places of which one is a side, an end or a corner of the other, or that coincide."""

    @abstractmethod
    def beam_moves(self, sources: Kind, direction: Direction, targets: Kind) -> tuple[Move, ...]:
        """To the first target straight ahead. Links and edges count where they run that way, or are crossed."""

    @abstractmethod
    def joins(self, kind: Kind) -> tuple[Join, ...]:
        """The ways out of a point along the links or edges of this kind."""

    @abstractmethod
    def sure_offsets(self, line: Sort) -> Collection[int]:
        """The offsets that lead from every link or edge of a sort to one of its ends, which a board always has."""

    def stride(self, direction: Direction) -> int:
        """The offset from a cell to the next in a direction of the `compass`."""
        return self.step_moves(CELLS, direction)[0].offset

    @abstractmethod
    def reach(self, move: Move) -> int | None:
        """At most how many steps lie between the ends of a move. None for sorts between which steps are not counted."""

    @abstractmethod
    def spell(self, offset: int) -> list[Addend]:
        """An offset as a sum of those that have a name."""

    # Shapes

    @abstractmethod
    def turned(self, down: int, along: int, turn: int) -> tuple[int, int]:
        """A vector after a turn. It counts steps along two straight lines of cells: one downward, and a row."""

    @abstractmethod
    def form(self, cells: Iterable[Place], turn: int) -> tuple[Move, ...]:
        """The cells after a turn, in their order, as moves from the one that then comes first."""

    def placements(self, cells: Sequence[Place], turns: Iterable[int]) -> list[tuple[Move, ...]]:
        """Each different way in which the turns lay a figure down: the moves from its first cell to all its cells."""
        return sorted({tuple(sorted(self.form(cells, turn))) for turn in turns})

    @abstractmethod
    def distance(self, one: Place, other: Place) -> int:
        """The fewest steps between two cells."""

    @abstractmethod
    def mirrored(self, cell: Place, centre: Place) -> Place:
        """The cell after a half turn about a place."""

    @abstractmethod
    def image(self, board: Board, place: Place, turn: int) -> Place | None:
        """Where a turn about the board's middle carries a place. None if that is no place at all."""

    # Names and pictures

    @abstractmethod
    def cell(self, row: int, column: int) -> Place:
        """The cell in that row and column, counted from 1. Row or column 0, or one past the last, is outside."""

    @abstractmethod
    def position(self, cell: Place) -> tuple[int, int]:
        """The row and column of a cell or an outside place."""

    @abstractmethod
    def part(self, board: Board, place: Place) -> tuple[str, Place]:
        """A vertex or an edge as a part of a cell, such as its `top left corner`."""

    @abstractmethod
    def slot(self, place: Place) -> Slot:
        """Where a place stands in a table of all places."""

    @abstractmethod
    def strips(self, columns: int) -> int:
        """For a board with that many columns, the gaps between the table's columns of vertices."""

    @abstractmethod
    def point(self, place: Place) -> Point:
        """The middle of a place."""

    @abstractmethod
    def polygon(self, cell: Place) -> list[Point]:
        """The corners of a cell, clockwise."""

    @abstractmethod
    def extent(self, rows: int, columns: int) -> Point:
        """The width and the height of a board."""
