"""Boards as plain Python, with nothing from puzzlelang. A point is (row, column), counted from 0."""

from functools import cache
from itertools import combinations, groupby, permutations, product, takewhile
from typing import NamedTuple

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


class Grid(NamedTuple):
    rows: int
    columns: int
    wraps: bool = False
    holes: frozenset = frozenset()

    @property
    def points(self):
        return [point for point in product(range(self.rows), range(self.columns)) if point not in self.holes]

    @property
    def lines(self):
        """The rows, then the columns."""
        rows = [[(r, c) for c in range(self.columns)] for r in range(self.rows)]
        return rows + [list(column) for column in zip(*rows, strict=True)]

    @property
    def corners(self):
        """The grid whose points are this one's vertices."""
        return Corners(self)

    def square(self, cell):
        """A cell's vertices, clockwise from its top left."""
        r, c = cell
        corners = (r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)
        return [(y % self.rows, x % self.columns) if self.wraps else (y, x) for y, x in corners]

    @cache  # noqa: B019
    def ray(self, point, step):
        """The points straight ahead, up to the border, a hole, or the start again."""
        found = []
        while (ahead := self.moved(found[-1] if found else point, step)) not in (None, point):
            found.append(ahead)
        return found

    def moved(self, point, step):
        """Where a step leads, or None off the board."""
        r, c = point[0] + step[0], point[1] + step[1]
        r, c = (r % self.rows, c % self.columns) if self.wraps else (r, c)
        return (r, c) if 0 <= r < self.rows and 0 <= c < self.columns and (r, c) not in self.holes else None

    @cache  # noqa: B019 (a test needs few grids)
    def near(self, point, steps=SIDES):
        return frozenset(self.moved(point, step) for step in steps) - {None}

    def links(self, steps=SIDES):
        return sorted({tuple(sorted((a, b))) for a in self.points for b in self.near(a, steps)})

    def groups(self, area):
        return pieces(area, lambda point: self.near(point))

    def seen(self, point, step, area):
        """How many points of the area follow in a straight line."""
        return len(list(takewhile(area.__contains__, self.ray(point, step))))

    def has_2x2(self, area):
        blocks = ({self.moved(point, step) for step in product((0, 1), repeat=2)} for point in area)
        return any(block <= area for block in blocks)


class Corners(NamedTuple):
    """The vertices of a grid. Two are next to each other if they share a cell."""

    cells: Grid

    @property
    def points(self):
        return sorted({vertex for cell in self.cells.points for vertex in self.cells.square(cell)})

    @cache  # noqa: B019
    def moved(self, point, step):
        grid, extra = self.cells, not self.cells.wraps
        ahead = Grid(grid.rows + extra, grid.columns + extra, grid.wraps).moved(point, step)
        return ahead if any({point, ahead} <= set(grid.square(cell)) for cell in grid.points) else None

    near, links, ray = Grid.near, Grid.links, Grid.ray


def pieces(area, beside):
    left, found = set(area), []
    while left:
        piece = [left.pop()]
        for member in piece:
            reached = left.intersection(beside(member))
            left -= reached
            piece += reached
        found.append(frozenset(piece))
    return found


def neighbours_along(line):
    """The points that a set of links leads to from each point."""
    beside = {}
    for a, b in line:
        beside.setdefault(a, set()).add(b)
        beside.setdefault(b, set()).add(a)
    return beside


def subsets(things):
    return [frozenset(chosen) for size in range(len(things) + 1) for chosen in combinations(things, size)]


def _walks(grid, walk, steps, allowed):
    yield walk
    for point in sorted(grid.near(walk[-1], steps) - set(walk)):
        if allowed(point):
            yield from _walks(grid, (*walk, point), steps, allowed)


def walks(grid, start):
    """Every path from the start that visits no point twice."""
    return _walks(grid, (start,), SIDES, lambda _: True)


@cache
def loops(grid, steps=SIDES):
    """Every loop, once, as its points in order."""
    return [
        walk
        for start in grid.points
        for walk in _walks(grid, (start,), steps, start.__lt__)
        if len(walk) > 2 and walk[1] < walk[-1] and start in grid.near(walk[-1], steps)
    ]


def links_of(walk, closed=True):
    pairs = zip(walk, (*walk[1:], walk[0]) if closed else walk[1:], strict=False)
    return frozenset(tuple(sorted(pair)) for pair in pairs)


def sides_of(cell):
    r, c = cell
    return links_of(((r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)))


@cache
def divisions(grid, left=None):
    """Every way to cut the board into connected parts."""
    left = frozenset(grid.points) if left is None else left
    if not left:
        return [frozenset()]
    first, *others = sorted(left)
    parts = (part for rest in subsets(others) if len(grid.groups(part := rest | {first})) == 1)
    return [rest | {part} for part in parts for rest in divisions(grid, left - part)]


@cache
def latin_squares(size):
    """Each as a dict from cell to digit."""
    squares = [()]
    for _ in range(size):
        rows = list(permutations(range(1, size + 1)))
        squares = [
            (*s, row) for s in squares for row in rows if all(a != b for r in s for a, b in zip(r, row, strict=True))
        ]
    return [{(r, c): square[r][c] for r, c in Grid(size, size).points} for square in squares]


def shape(area):
    """The same for two areas exactly if one is the other, turned or mirrored."""
    images = []
    for a, b, swap in product((1, -1), (1, -1), (False, True)):
        points = sorted((b * c, a * r) if swap else (a * r, b * c) for r, c in area)
        images.append([(r - points[0][0], c - points[0][1]) for r, c in points])
    return min(images)


def runs(values):
    """The stretches of values that are true."""
    return [list(run) for kept, run in groupby(values, bool) if kept]
