"""A board: which places exist, and where a move leads."""

from __future__ import annotations

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from operator import add

from puzzlelang.board import places
from puzzlelang.board.places import LAYER, SHAPES, STRIDE, Direction, Kind, Place, Sort


@dataclass(frozen=True)
class Board:
    rows: int
    columns: int
    holes: frozenset[Place] = frozenset()
    wraps: bool = False

    @property
    def cells(self) -> frozenset[Place]:
        return _places(self, places.CELLS)

    def places(self, kind: Kind) -> frozenset[Place]:
        """The places of a kind that this board has."""
        return _places(self, kind)

    def of_sort(self, sort: Sort) -> frozenset[Place]:
        return _places(self, frozenset({sort}))

    def shift(self, place: Place, offset: int) -> Place:
        """Where an offset leads, which may be off the board. On a torus, `shift(place, 0)` is the place's one name."""
        if not self.wraps:
            return place + offset
        layers, dy, dx = places.split(offset)
        y, x = places.coordinates(place)
        y, x = (y + dy - 1) % (2 * self.rows) + 1, (x + dx - 1) % (2 * self.columns) + 1
        return (place // LAYER + layers) * LAYER + y * STRIDE + x

    def sort(self, place: Place) -> Sort:
        """What a place is, whether or not the board has it."""
        layer, (y, x) = place // LAYER, places.coordinates(place)
        if layer >= 4:
            return (Sort.LETTER, Sort.FIGURE, Sort.WHOLE)[layer - 4]
        if (layer, y % 2, x % 2) != (0, 0, 0):
            return _SORTS[layer, y % 2, x % 2]
        if not 0 < y <= 2 * self.rows:
            return Sort.BOTTOM if y else Sort.TOP
        return Sort.CELL if 0 < x <= 2 * self.columns else Sort.RIGHT if x else Sort.LEFT

    def leaving(self, point: Place, direction: Direction) -> Place:
        """The link that leaves a cell, or the edge that leaves a vertex, in a direction. It may be off the board."""
        source = self.sort(point)
        targets = places.ALL_EDGES if source is Sort.VERTEX else places.ALL_LINKS
        return self.shift(point, places.beam_moves(frozenset({source}), direction, targets)[0].offset)

    def ends(self, link: Place) -> tuple[Place, Place]:
        """The two cells of a link, or the two vertices of an edge: the upper or left one first."""
        shape = SHAPES[self.sort(link)]
        assert shape.axis
        down = -shape.layer * LAYER
        return self.shift(link, down - shape.axis.offset), self.shift(link, down + shape.axis.offset)

    def links_within(self, labels: Mapping[Place, int]) -> frozenset[Place]:
        """The links between cells that have the same label."""
        shift = self.shift if self.wraps else add
        return frozenset(
            shift(cell, LAYER + half)
            for half in (places.EAST.offset, places.SOUTH.offset)
            for cell, label in labels.items()
            if labels.get(shift(cell, 2 * half)) == label
        )

    def borders(self, labels: Mapping[Place, int]) -> set[Place]:
        """The links between cells whose labels differ, or of which only one has a label."""
        ends = ((link, *self.ends(link)) for link in self.places(places.LINKS))
        return {link for link, one, other in ends if labels.get(one) != labels.get(other)}

    def parts(self, borders: Set[Place]) -> dict[Place, int]:
        """A label for each cell: the areas that these links keep apart, counted from 1 in reading order."""
        joined, numbers = self.places(places.LINKS) - borders, count(1)
        labels: dict[Place, int] = {}
        for first in (cell for cell in sorted(self.cells) if cell not in labels):
            labels[first], reached = next(numbers), [first]
            for cell in reached:
                for way in places.ORTHOGONAL:
                    beyond = self.shift(cell, 2 * way.offset)
                    if beyond not in labels and self.shift(cell, LAYER + way.offset) in joined:
                        labels[beyond] = labels[first]
                        reached.append(beyond)
        return labels

    def lane(self, outside: Place) -> list[Place]:
        """The row or column in front of an outside place, from there inward, holes included."""
        direction = places.INWARD[self.sort(outside)]
        length = self.rows if direction.dy else self.columns
        return [outside + 2 * direction.offset * steps for steps in range(1, length + 1)]


_SORTS = {shape[:3]: sort for sort, shape in SHAPES.items() if sort not in places.OUTSIDE}


@lru_cache(maxsize=128)
def _places(board: Board, kind: Kind) -> frozenset[Place]:
    if len(kind) != 1:
        return frozenset().union(*(_places(board, frozenset({sort})) for sort in kind))
    (sort,) = kind
    rows, columns = range(1, board.rows + 1), range(1, board.columns + 1)
    if sort is Sort.CELL:
        return frozenset(2 * (row * STRIDE + column) for row in rows for column in columns) - board.holes
    if sort in (Sort.TOP, Sort.BOTTOM):
        return frozenset(places.cell(0 if sort is Sort.TOP else board.rows + 1, column) for column in columns)
    if sort in (Sort.LEFT, Sort.RIGHT):
        return frozenset(places.cell(row, 0 if sort is Sort.LEFT else board.columns + 1) for row in rows)
    if sort not in SHAPES:
        return frozenset({places.PARAMETER} if sort is Sort.WHOLE else ())
    sides = [
        frozenset(board.shift(cell, move.offset) for cell in board.cells)
        for move in places.contact_moves(places.CELLS, kind)
    ]
    # A link needs both of its cells; a vertex or an edge needs any one.
    return frozenset.intersection(*sides) if sort in places.ALL_LINKS else frozenset.union(*sides)
