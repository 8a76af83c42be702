"""Boards as plain Python, with nothing from puzzlelang. A point is (row, column), counted from 0."""

from functools import cache
from itertools import combinations, groupby, permutations, product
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
        return Grid(self.rows + 1, self.columns + 1)

    def moved(self, point, step):
        """Where a step leads, or None off the board."""
        r, c = point[0] + step[0], point[1] + step[1]
        r, c = (r % self.rows, c % self.columns) if self.wraps else (r, c)
        return (r, c) if 0 <= r < self.rows and 0 <= c < self.columns and (r, c) not in self.holes else None

    def near(self, point, steps=SIDES):
        return {self.moved(point, step) for step in steps} - {None}

    def links(self, steps=SIDES):
        return sorted({tuple(sorted((a, b))) for a in self.points for b in self.near(a, steps)})

    def groups(self, area):
        return pieces(area, lambda point: self.near(point))

    def seen(self, point, step, area):
        """How many points of the area follow in a straight line."""
        ahead = self.moved(point, step)
        return 1 + self.seen(ahead, step, area) if ahead in area else 0

    def has_2x2(self, area):
        blocks = ({self.moved(point, step) for step in product((0, 1), repeat=2)} for point in area)
        return any(block <= area for block in blocks)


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
