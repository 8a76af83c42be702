"""Hexagons in plain Python, sharing nothing with puzzlelang. A cell is (row, column), counted from 1."""

import re
from itertools import combinations, groupby, pairwise, product

# Clockwise, in cube coordinates.
WAYS = {
    "e": (1, 0, -1),
    "(se)": (0, 1, -1),
    "(sw)": (-1, 1, 0),
    "w": (-1, 0, 1),
    "(nw)": (0, -1, 1),
    "(ne)": (1, -1, 0),
}


def cube(cell):
    row, column = cell
    q = column - (row - 1) // 2
    return q, row, -q - row


def uncube(point):
    q, row, _ = point
    return row, q + (row - 1) // 2


def step(cell, way):
    return uncube(tuple(a + b for a, b in zip(cube(cell), WAYS[way], strict=True)))


def ring(cell):
    return [step(cell, way) for way in WAYS]


def distance(one, other):
    return max(abs(a - b) for a, b in zip(cube(one), cube(other), strict=True))


def ray(cell, way, within):
    ahead = step(cell, way)
    return [ahead, *ray(ahead, way, within)] if ahead in within else []


def sight(cell, within):
    return [seen for way in WAYS for seen in ray(cell, way, within)]


def lanes(cells):
    return [{c for c in cells if cube(c)[axis] == n} for axis in range(3) for n in {cube(c)[axis] for c in cells}]


def groups(area):
    left, found = set(area), []
    while left:
        group = [left.pop()]
        for cell in group:
            beside = left.intersection(ring(cell))
            left -= beside
            group += beside
        found.append(set(group))
    return found


def border(cells):
    return {cell for cell in cells if not cells.issuperset(ring(cell))}


def has_triangle(area):
    return any(all(distance(*pair) == 1 for pair in combinations(three, 2)) for three in combinations(area, 3))


def runs(cell, area):
    flags = [each in area for each in ring(cell)]
    start = flags.index(False) if False in flags else 0
    return sorted(len(list(run)) for flag, run in groupby(flags[start:] + flags[:start]) if flag)


def shape(area, turns=range(6), mirrors=(False, True)):
    """The outlines of an area after these sixths of a turn, each slid to one place."""
    outlines = set()
    for turn, mirror in product(turns, mirrors):
        points = [(s, r, q) if mirror else (q, r, s) for q, r, s in map(cube, area)]
        for _ in range(turn):
            points = [(-r, -s, -q) for q, r, s in points]
        first = min(points, default=None)
        outlines.add(frozenset((q - first[0], r - first[1]) for q, r, _ in points))
    return outlines


def subsets(cells):
    cells = sorted(cells)
    return [frozenset(chosen) for size in range(len(cells) + 1) for chosen in combinations(cells, size)]


def loops(cells):
    """Each closed path through some of the cells, as a dict from a cell to the directions in which it leaves."""
    found = []

    def extend(path):
        for following in ring(path[-1]):
            if following == path[0] and len(path) > 2 and path[1] < path[-1]:
                ends = zip(path, path[1:] + path[:1], path[-1:] + path[:-1], strict=True)
                found.append({c: frozenset(way for way in WAYS if step(c, way) in pair) for c, *pair in ends})
            elif following in cells and following > path[0] and following not in path:
                extend([*path, following])

    for start in cells:
        extend([start])
    return found


def crossing_loops(cells):
    """The same for closed lines that may pass a cell again, if they go straight on there each time."""
    found, back = set(), dict(zip(WAYS, [*WAYS][3:] + [*WAYS][:3], strict=True))

    def extend(steps):
        here = step(*steps[-1])
        for way in WAYS:
            used = {*steps, *((step(*each), back[each[1]]) for each in steps)}
            turns = {cell for (_, a), (cell, b) in pairwise([*steps, (here, way)]) if a != b}
            visits = [cell for cell, _ in steps[1:]] + [here]
            if any(visits.count(cell) > 1 for cell in turns):
                continue
            if (here, way) == steps[0]:
                found.add(frozenset(used))
            elif (here, way) not in used and step(here, way) in cells and step(here, way) >= steps[0][0]:
                extend([*steps, (here, way)])

    for cell, way in product(cells, WAYS):
        if step(cell, way) in cells:
            extend([(cell, way)])
    return [{cell: frozenset(way for at, way in used if at == cell) for cell, _ in used} for used in found]


def bend(ways):
    """By how many sixths a line with these two exits turns."""
    one, other = (list(WAYS).index(way) for way in ways)
    return abs(3 - abs(one - other))


def enclosed(loop, cells):
    """The cells off a loop through cells that cannot be reached from beyond the board."""
    frame = set(product(range(max(r for r, _ in cells) + 2), range(-1, max(c for _, c in cells) + 3)))
    return {cell for group in groups(frame - loop.keys()) if (0, 0) not in group for cell in group} & cells


def tokens(rows):
    return {(r, c): token for r, row in enumerate(rows, 1) for c, token in enumerate(row.split(), 1)}


def read_set(rows):
    return frozenset(cell for cell, token in tokens(rows).items() if token == "#")


def read_loop(rows):
    return {cell: frozenset(re.findall(r"\(..\)|\w", token)) for cell, token in tokens(rows).items() if token != "."}


def read_fenced(rows):
    """The cells inside a line between vertices, from the upright edges to their left."""
    upright = [at for at, token in tokens(rows).items() if "s" in re.findall(r"\(..\)|\w", token)]
    cells = product(range(1, len(rows)), range(1, len(rows[0].split()) // 2))
    return frozenset((r, c) for r, c in cells if sum(y == r and x < 2 * c + 1 - r % 2 for y, x in upright) % 2)
