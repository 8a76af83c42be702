"""A board: which places exist, where a move leads, and where each place lies in a picture."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain, count, product, repeat
from math import dist
from operator import add

from puzzlelang.board import places
from puzzlelang.board.places import LAYER, STRIDE, Direction, Kind, Move, Place, Sort
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Join, Point, Slot, Tiling

_Places = frozenset[Place]


@dataclass(frozen=True)
class Board:
    """A tiling cut to a size, without its holes. A board that `wraps` is a torus, which only squares can be."""

    rows: int
    columns: int
    holes: _Places = frozenset()
    wraps: bool = False
    tiling: Tiling = SQUARES

    # Places

    @property
    def cells(self) -> _Places:
        return _places(self, places.CELLS)

    @property
    def whole(self) -> Board:
        """The same board without its holes."""
        return replace(self, holes=frozenset())

    def places(self, kind: Kind) -> _Places:
        """The places of a kind that this board has."""
        return _places(self, kind)

    def of_sort(self, sort: Sort) -> _Places:
        return _places(self, frozenset({sort}))

    def sort(self, place: Place) -> Sort:
        """What a place is, whether or not the board has it."""
        if (sort := places.sort_of(place)) is not Sort.CELL:
            return sort
        row, column = self.tiling.position(place)
        if not 0 < row <= self.rows:
            return Sort.BOTTOM if row else Sort.TOP
        if not 0 < column <= self.columns:
            return Sort.RIGHT if column else Sort.LEFT
        return Sort.CELL

    def cell(self, row: int, column: int) -> Place:
        """The cell in that row and column, counted from 1. Row or column 0, or one past the last, is outside."""
        return self.tiling.cell(row, column)

    def position(self, cell: Place) -> tuple[int, int]:
        """The row and column of a cell or an outside place."""
        return self.tiling.position(cell)

    def name(self, place: Place) -> str:
        """A place as a person would point to it: `r2c3`, `top of column 4`, `between r1c1 and r1c2`."""
        sort = self.sort(place)
        if sort is Sort.CELL:
            return "r{}c{}".format(*self.position(place))
        if sort in places.OUTSIDE:
            row, column = self.position(place)
            return f"{sort.value} of " + (f"column {column}" if sort in (Sort.TOP, Sort.BOTTOM) else f"row {row}")
        if sort in places.ALL_LINKS:
            return "between {} and {}".format(*map(self.name, self.ends(place)))
        if sort is Sort.LETTER:
            return f"letter {places.letter_at(place)}"
        if sort is Sort.FIGURE:
            return f"figure {place % LAYER + 1}"
        if sort is Sort.WHOLE:
            return "the whole puzzle"
        part, cell = self.tiling.part(self, place)
        return f"{part} of {self.name(cell)}"

    # Relations

    def shift(self, place: Place, offset: int) -> Place:
        """Where an offset leads, which may be off the board. On a torus it wraps, so each place has one number."""
        if not self.wraps:
            return place + offset
        layers, dy, dx = places.split(offset)
        y, x = places.coordinates(place)
        y, x = (y + dy - 1) % (2 * self.rows) + 1, (x + dx - 1) % (2 * self.columns) + 1
        return (place // LAYER + layers) * LAYER + y * STRIDE + x

    @property
    def quick_shift(self) -> Callable[[Place, int], Place]:
        """`shift` for an inner loop: off a torus it is plain addition, with no call into Python."""
        return self.shift if self.wraps else add

    def mover(self, moves: tuple[Move, ...]) -> Callable[[Set[Place]], Set[Place]]:
        """The function that gives where the moves lead from a set."""
        offsets: dict[tuple[Sort, Sort], list[int]] = {}
        for move in moves:
            offsets.setdefault((move.source, move.target), []).append(move.offset)
        plan = [(self.of_sort(a), steps, self.of_sort(b)) for (a, b), steps in offsets.items()]

        def on_a_plane(area: Set[Place]) -> Set[Place]:
            return {
                place + step
                for place in area
                for sources, steps, targets in plan
                if place in sources
                for step in steps
                if place + step in targets
            }

        def on_a_torus(area: Set[Place]) -> Set[Place]:
            reached = ({self.shift(p, step) for p in area & at for step in steps} & to for at, steps, to in plan)
            return frozenset().union(*reached)

        return on_a_torus if self.wraps else on_a_plane

    def around(self, place: Place, kind: Kind) -> list[Place]:
        """The places of a kind that meet a place: a cell's sides or corners, a vertex's cells, an edge's link."""
        known = self.places(kind)
        moves = _contact_moves(self.tiling, places.sort_of(place), kind)
        return [other for move in moves if (other := self.shift(place, move.offset)) in known]

    def step(self, place: Place, direction: Direction) -> Place | None:
        """The next place of the same sort in a direction, if the board has one."""
        moves = self.tiling.step_moves(frozenset({self.sort(place)}), direction)
        return next((to for m in moves if (to := self.shift(place, m.offset)) in self.of_sort(m.target)), None)

    def exits(self, point: Place, kind: Kind) -> Iterator[tuple[Direction, Place, Place]]:
        """Each link or edge of a kind that leaves a cell or a vertex: its direction, itself, and its other end."""
        known = self.places(kind)
        for way, through, beyond in _joins(self.tiling, kind):
            if (link := self.shift(point, through.offset)) in known:
                yield way, link, self.shift(point, beyond.offset)

    def neighbours(self, cell: Place) -> list[Place]:
        """The cells that share a side with a cell."""
        return [beyond for _, _, beyond in self.exits(cell, places.LINKS)]

    def direction(self, cell: Place, other: Place) -> Direction | None:
        """The direction from a cell to one that it touches."""
        return next((way for way in self.tiling.compass if self.step(cell, way) == other), None)

    def leaving(self, point: Place, direction: Direction) -> Place:
        """The link that leaves a cell, or the edge that leaves a vertex, in a direction. It may be off the board."""
        kind = places.ALL_EDGES if places.sort_of(point) is Sort.VERTEX else places.ALL_LINKS
        return self.shift(point, _exits(self.tiling, kind)[direction])

    def ends(self, link: Place) -> tuple[Place, Place]:
        """The two cells of a link, or the two vertices of an edge: the upper or left one first."""
        axis, joins = self.tiling.axis(link), _joins(self.tiling, frozenset({places.sort_of(link)}))
        _, through, beyond = next(join for join in joins if join.direction == axis)
        return self.shift(link, -through.offset), self.shift(link, beyond.offset - through.offset)

    def edge(self, link: Place) -> Place:
        """The edge that a link between adjacent cells crosses. Of an edge, itself."""
        return link % LAYER

    def lane(self, outside: Place) -> list[Place]:
        """The row or column in front of an outside place, from there inward, holes included."""
        side, (row, column) = self.sort(outside), self.position(outside)
        if side in (Sort.TOP, Sort.BOTTOM):
            cells = [self.cell(each, column) for each in range(1, self.rows + 1)]
        else:
            cells = [self.cell(row, each) for each in range(1, self.columns + 1)]
        return cells if side in (Sort.TOP, Sort.LEFT) else cells[::-1]

    # Areas

    def outline(self, cells: Collection[Place]) -> set[Place]:
        """The edges between these cells and all else."""
        joins = _joins(self.tiling, places.LINKS)
        return {
            self.edge(self.shift(cell, through.offset))
            for cell in cells
            for _, through, beyond in joins
            if self.shift(cell, beyond.offset) not in cells
        }

    def inner_holes(self) -> _Places:
        """The holes that cells surround. The others only shape the board's outline."""
        whole, sides = self.whole, len(self.tiling.directions(places.CELLS))
        reached = [hole for hole in self.holes if len(whole.neighbours(hole)) < sides]
        inner = set(self.holes).difference(reached)
        for hole in reached:
            beside = inner.intersection(whole.neighbours(hole))
            inner -= beside
            reached += beside
        return frozenset(inner)

    def links_within(self, labels: Mapping[Place, int]) -> _Places:
        """The links between cells that have the same label."""
        shift = self.quick_shift
        onward = [(a.offset, b.offset) for _, a, b in _joins(self.tiling, places.LINKS) if b.offset > 0]
        return frozenset(
            shift(cell, to_link)
            for to_link, to_cell in onward
            for cell, label in labels.items()
            if labels.get(shift(cell, to_cell)) == label
        )

    def borders(self, labels: Mapping[Place, int]) -> set[Place]:
        """The links between cells whose labels differ, or of which only one has a label."""
        ends = ((link, *self.ends(link)) for link in self.places(places.LINKS))
        return {link for link, one, other in ends if labels.get(one) != labels.get(other)}

    def parts(self, borders: Set[Place]) -> dict[Place, int]:
        """A label for each cell: the areas that these links keep apart, counted from 1 in reading order."""
        numbers, crossable = count(1), self.places(places.LINKS) - borders
        shift = self.quick_shift
        steps = [(through.offset, beyond.offset) for _, through, beyond in _joins(self.tiling, places.LINKS)]
        labels: dict[Place, int] = {}
        for first in (cell for cell in sorted(self.cells) if cell not in labels):
            labels[first], reached = next(numbers), [first]
            for cell in reached:
                for to_link, to_cell in steps:
                    if shift(cell, to_link) in crossable and (beyond := shift(cell, to_cell)) not in labels:
                        labels[beyond] = labels[first]
                        reached.append(beyond)
        return labels

    # Symmetries

    @property
    def symmetries(self) -> list[str]:
        """Those of the tiling's symmetries that fit this board."""
        named, cell = self.tiling.symmetries.items(), min(self.cells)
        return [name for name, turns in named if all(self.tiling.image(self, cell, t) is not None for t in turns)]

    def images(self, place: Place, symmetry: str) -> list[Place]:
        """The place, and all that one of `symmetries` carries it to. Some may be holes."""
        images = {self.tiling.image(self, place, turn) for turn in self.tiling.symmetries[symmetry]}
        return sorted(image for image in images if image is not None)

    # Pictures

    @property
    def extent(self) -> Point:
        """The width and the height, without outside places."""
        return self.tiling.extent(self.rows, self.columns)

    def slot(self, place: Place) -> Slot:
        return self.tiling.slot(place)

    def slots(self, place: Place) -> list[Slot]:
        """Every slot of a place: on a torus, one on the border stands on both sides."""
        y, x = self.slot(place)
        if not self.wraps:
            return [(y, x)]
        ys = (1, 2 * self.rows + 1) if y == 1 else (y,)
        xs = (1, 2 * self.columns + 1) if x == 1 else (x,)
        return list(product(ys, xs))

    def address(self, place: Place) -> tuple[float, float]:
        """A place's row and column. Those of an edge, a link or a vertex may lie between whole numbers."""
        if places.sort_of(place) is Sort.CELL:
            return self.position(place)
        row, column = self.slot(place)[0] / 2, self.point(place)[0] + 0.5
        return int(row) if row.is_integer() else row, int(column) if column.is_integer() else column

    def point(self, place: Place) -> Point:
        """The middle of a place."""
        return self.tiling.point(place)

    def points(self, place: Place) -> list[Point]:
        """Every middle of a place: on a torus, one on the border is drawn on both sides."""
        (x, y), (width, height) = self.point(place), self.extent
        if not self.wraps:
            return [(x, y)]
        ys = (0, height) if y == 0 else (y,)
        xs = (0, width) if x == 0 else (x,)
        return [(u, v) for v in ys for u in xs]

    def remoteness(self, one: Place, other: Place) -> int:
        """The square of the distance between two places, in half cells."""
        return round(4 * dist(self.point(one), self.point(other)) ** 2)

    def polygon(self, cell: Place) -> list[Point]:
        """The corners of a cell, clockwise."""
        return self.tiling.polygon(cell)

    def strokes(self, link: Place) -> list[tuple[Point, Point]]:
        """A link or an edge from its upper or left end to the other. On a torus it is cut off at the border."""
        if not self.wraps:
            start, end = self.ends(link)
            return [(self.point(start), self.point(end))]
        (dy, dx), (width, height) = self.tiling.axis(link), self.extent

        def cut(x: float, y: float) -> Point:
            return min(max(x, 0), width), min(max(y, 0), height)

        return [(cut(x - dx / 2, y - dy / 2), cut(x + dx / 2, y + dy / 2)) for x, y in self.points(link)]


@cache
def _joins(tiling: Tiling, kind: Kind) -> tuple[Join, ...]:
    return tiling.joins(kind)


@cache
def _exits(tiling: Tiling, kind: Kind) -> dict[Direction, int]:
    return {join.direction: join.through.offset for join in tiling.joins(kind)}


@cache
def _contact_moves(tiling: Tiling, source: Sort, targets: Kind) -> tuple[Move, ...]:
    return tiling.contact_moves(frozenset({source}), targets)


@lru_cache(maxsize=128)
def _places(board: Board, kind: Kind) -> _Places:
    if len(kind) != 1:
        return frozenset().union(*(_places(board, frozenset({sort})) for sort in kind))
    (sort,) = kind
    rows, columns = range(1, board.rows + 1), range(1, board.columns + 1)
    if sort is Sort.CELL:
        return frozenset(board.cell(row, column) for row, column in product(rows, columns)) - board.holes
    if sort in board.tiling.outside:
        if sort in (Sort.TOP, Sort.BOTTOM):
            return frozenset(board.cell(0 if sort is Sort.TOP else board.rows + 1, column) for column in columns)
        return frozenset(board.cell(row, 0 if sort is Sort.LEFT else board.columns + 1) for row in rows)
    if sort is Sort.WHOLE:
        return frozenset({places.PARAMETER})
    moves = _contact_moves(board.tiling, Sort.CELL, kind)
    shift = board.quick_shift
    met = Counter(chain.from_iterable(map(shift, board.cells, repeat(move.offset)) for move in moves))
    # A link needs both of its cells; a vertex or an edge needs any one.
    return frozenset(place for place, cells in met.items() if cells == 2 or sort not in places.ALL_LINKS)
