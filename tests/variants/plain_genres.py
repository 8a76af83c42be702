"""The shipped genres by brute force on boards with holes and on a torus, in the manner of `plain_rules`.

Sight ends at a hole as it does at the border. A row goes on behind a hole, which ends a run.
"""

from collections import Counter
from functools import cache
from itertools import combinations, permutations, product, takewhile

from plain_grids import RING, SIDES, divisions, links_of, loops, neighbours_along, pieces, runs, shape, subsets
from plain_rules import cave, caves, fences, holding, numbers

ARROWS = dict(zip("^>v<", SIDES, strict=True))
AXES = ((0, 1), (0, -1)), ((1, 0), (-1, 0))


def shadings(grid, *tests):
    """Each set of cells that passes the tests, with the other cells."""
    return _shadings(grid, tests)


@cache
def _shadings(grid, tests):
    if not tests:
        return [(shaded, frozenset(grid.points) - shaded) for shaded in subsets(grid.points)]
    return [pair for pair in _shadings(grid, tests[:-1]) if tests[-1](grid, *pair)]


def joined(grid, shaded, _=None):
    return len(grid.groups(shaded)) <= 1


def rest_joined(grid, _, rest):
    return joined(grid, rest)


def narrow(grid, shaded, _):
    return not grid.has_2x2(shaded)


def rest_narrow(grid, _, rest):
    return not grid.has_2x2(rest)


def apart(grid, shaded, _=None):
    return not any(grid.near(cell) & shaded for cell in shaded)


def untouching(grid, shaded, _=None):
    return not any(grid.near(cell, RING) & shaded for cell in shaded)


def no_corner_touch(grid, shaded, _=None):
    diagonal = ((c, y, x) for c in shaded for y, x in product((1, -1), repeat=2) if grid.moved(c, (y, x)) in shaded)
    return all({grid.moved(c, (y, 0)), grid.moved(c, (0, x))} & shaded for c, y, x in diagonal)


def tips(grid, area):
    return {cell for cell in area if len(grid.near(cell) & area) == 1}


def is_snake(grid, shaded, _=None):
    body = shaded - tips(grid, shaded)
    return len(shaded - body) == 2 and all(len(grid.near(c) & shaded) == 2 for c in body) and joined(grid, shaded)


def is_ring(grid, shaded, _=None):
    return bool(shaded) and all(len(grid.near(cell) & shaded) == 2 for cell in shaded) and joined(grid, shaded)


def is_rectangle(area):
    rows, columns = ({cell[axis] for cell in area} for axis in (0, 1))
    return bool(area) and len(area) == (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)


def rooms(regions):
    return [frozenset(holding(regions, label)) for label in sorted(set(regions.values()))]


def room_of(regions, cell):
    return holding(regions, regions[cell])


def adjacent(grid, a, b):
    return any(grid.near(cell) & b for cell in a)


def sight(grid, cell, area):
    return {seen for way in SIDES for seen in takewhile(area.__contains__, grid.ray(cell, way))}


def counted(clues, measure):
    return all(measure(cell) == number for cell, number in numbers(clues).items())


def outside(grid, top, left):
    """Each outside clue with its line, holes included."""
    return [(clue, line) for clue, line in zip([*left, *top], grid.lines, strict=True) if clue != "."]


def totals(grid, area, top, left):
    return all(len(area.intersection(line)) == int(clue) for clue, line in outside(grid, top, left))


def lengths(line, area):
    return [len(run) for run in runs(cell in area for cell in line)] or [0]


def akari(grid, clues):
    free = frozenset(grid.points) - clues.keys()
    light = {cell: sight(grid, cell, free) for cell in free}
    for bulbs in subsets(free):
        if all((c in bulbs) != bool(light[c] & bulbs) for c in free) and all(
            len(grid.near(c) & bulbs) == n for c, n in numbers(clues).items()
        ):
            yield (bulbs,)


def _no_four(grid, *colours):
    """On a torus, a ring of one colour is a run without end."""

    def four(cell, way):
        return {grid.moved(cell, (i * way[0], i * way[1])) for i in range(4)}

    return not any(four(cell, way) <= area for area in colours for cell in area for way in SIDES)


def aqre(grid, regions, clues):
    for shaded, _ in shadings(grid, joined, _no_four):
        if all(len(room_of(regions, c) & shaded) == n for c, n in numbers(clues).items()):
            yield (shaded,)


def _straight_and_apart(grid, shaded, _):
    return not any(grid.near(cell, RING[::2]) & shaded for cell in shaded)


def battleship(grid, clues, fleet, top, left):
    def piece(cell, ship):
        ways = [way for way in SIDES if grid.moved(cell, way) in ship]
        return "x" if cell not in ship else "o" if not ways else "m" if ways[1:] else "swne"[SIDES.index(ways[0])]

    for ship, _ in shadings(grid, _straight_and_apart):
        whole = sorted(map(len, grid.groups(ship))) == sorted(map(int, fleet.split(",")))
        if whole and totals(grid, ship, top, left) and all(piece(c, ship) == clues[c] for c in clues):
            yield (ship,)


def canal_view(grid, clues):
    for shaded, _ in shadings(grid, joined, narrow):
        if all(c not in shaded and len(sight(grid, c, shaded)) == n for c, n in numbers(clues).items()):
            yield (shaded,)


def encloses(loop, point):
    """Whether a loop winds round a point off it."""
    return sum(a[0] == point[0] < b[0] and a[1] < point[1] for a, b in links_of(loop)) % 2 == 1


def castle_wall(grid, clues, walls):
    for loop in loops(grid):
        if not (clues.keys() | walls.keys()) & set(loop):
            ahead = {c: links_of([c, *grid.ray(c, ARROWS[clues[c][-1]])], closed=False) for c in clues}
            sides = all(walls[c] in ("g", "w" if encloses(loop, c) else "b") for c in walls)
            if sides and all(len(ahead[c] & links_of(loop)) == int(clues[c][:-1]) for c in clues):
                yield (links_of(loop),)


def cave_loop(grid, clues):
    for loop in loops(grid.corners):
        inside = {(r, c) for r, c in grid.points if encloses(loop, (r, c + 0.5))}
        if all(c in inside and 1 + len(sight(grid, c, inside)) == n for c, n in numbers(clues).items()):
            yield links_of(loop), frozenset(grid.points) - inside


def _watched(grid, clues, track):
    free = set(grid.points) - clues.keys()
    watchers = numbers(clues).items()
    return all(c not in track and len(sight(grid, c, free | holding(clues, "o")) & track) == n for c, n in watchers)


def celltinels(grid, clues):
    return ((s,) for s, _ in shadings(grid, is_ring, narrow, no_corner_touch) if _watched(grid, clues, s))


def snakcelltinels(grid, clues):
    for shaded, _ in shadings(grid, is_snake, no_corner_touch, narrow):
        if holding(clues, "o") <= tips(grid, shaded) and _watched(grid, clues, shaded):
            yield (shaded,)


def heading(grid, a, b):
    return next(index for index, way in enumerate(SIDES) if grid.moved(a, way) == b)


@cache
def turns(grid, loop):
    """At each point of a loop: 0 for straight on, 1 for a right turn and 3 for a left one."""
    ways = [heading(grid, loop[i - 1], loop[i]) for i in range(len(loop))]
    return [(after - before) % 4 for before, after in zip(ways, ways[1:] + ways[:1], strict=True)]


@cache
def gentle_loops(grid):
    return [
        lp for lp in loops(grid) if not any(t == turns(grid, lp)[i - 1] != 0 for i, t in enumerate(turns(grid, lp)))
    ]


def sentinels(grid, clues):
    return ((links_of(loop),) for loop in gentle_loops(grid) if _watched(grid, clues, set(loop)))


def sentinal_view(grid, clues):
    for loop in gentle_loops(grid):
        if all(c not in loop and len(sight(grid, c, loop)) == n for c, n in numbers(clues).items()):
            yield (links_of(loop),)


def coral(grid, top, left):
    for shaded, rest in shadings(grid, joined, narrow):
        listed = all(
            sorted(lengths(ln, shaded)) == sorted(map(int, c.split(","))) for c, ln in outside(grid, top, left)
        )
        if listed and all(any(len(grid.near(cell)) < 4 for cell in group) for group in grid.groups(rest)):
            yield (shaded,)


def country_road(grid, regions, clues):
    borders = [(a, b) for a, b in grid.links() if regions[a] != regions[b]]
    for loop in loops(grid):
        entered = [regions[cell] for i, cell in enumerate(loop) if regions[cell] != regions[loop[i - 1]]]
        once = sorted(entered) == sorted(set(regions.values())) and all(a in loop or b in loop for a, b in borders)
        if once and all(len(room_of(regions, c) & set(loop)) == n for c, n in numbers(clues).items()):
            yield (links_of(loop),)


def creek(grid, corners):
    for shaded, _ in shadings(grid, rest_joined):
        if all(sum(v in grid.square(cell) for cell in shaded) == n for v, n in numbers(corners).items()):
            yield (shaded,)


@cache
def _fillominoes(grid):
    def differ(parts):
        return all(len(a) != len(b) or not adjacent(grid, a, b) for a, b in combinations(parts, 2))

    return [frozenset((c, len(part)) for part in parts for c in part) for parts in divisions(grid) if differ(parts)]


def fillomino(grid, clues):
    return ((sizes,) for sizes in _fillominoes(grid) if numbers(clues).items() <= sizes)


def under(dot):
    """The cells that a dot covers. Its row and column count half cells."""
    return set(product(*({half // 2, (half + 1) // 2} for half in dot)))


def galaxies(grid, dots):
    def is_galaxy(part):
        own = [dot for dot in dots if under(dot) & part]
        return len(own) == 1 and under(own[0]) <= part == {(own[0][0] - r, own[0][1] - c) for r, c in part}

    return ((parts,) for parts in divisions(grid) if all(map(is_galaxy, parts)))


def arm(grid, line, point, way):
    """The links of the line that run straight on from a point."""
    ahead = [point, *grid.ray(point, way)]
    steps = (tuple(sorted((a, grid.moved(a, way) or a))) for a in ahead)
    return set(takewhile(line.__contains__, steps))


def segments(grid, line, point):
    return [found for one, other in AXES if (found := arm(grid, line, point, one) | arm(grid, line, point, other))]


def geradeweg(grid, clues):
    for loop in loops(grid):
        if all(c in loop and {*map(len, segments(grid, links_of(loop), c))} == {n} for c, n in numbers(clues).items()):
            yield (links_of(loop),)


def has_cycle(line):
    beside = neighbours_along(line)
    return len(line) + len(pieces(beside, beside.get)) > len(beside)


def gokigen(grid, corners):
    for falling, _ in shadings(grid):
        strokes = [grid.square(cell)[cell not in falling :: 2] for cell in grid.points]
        if all(sum(v in each for each in strokes) == n for v, n in numbers(corners).items()) and not has_cycle(strokes):
            yield (frozenset((cell, int(cell in falling)) for cell in grid.points),)


def hashi(grid, clues):
    spans = []
    for island, way in product(clues, SIDES[1:3]):
        span = [island, *takewhile(lambda cell: cell not in clues, grid.ray(island, way))]
        if grid.moved(span[-1], way) in clues:
            spans.append([*span, grid.moved(span[-1], way)])
    for counts in product(range(3), repeat=len(spans)):
        built = [(span, count) for span, count in zip(spans, counts, strict=True) if count]
        water = [cell for span, _ in built for cell in span[1:-1]]
        ends = Counter(end for span, count in built for end in (span[0], span[-1]) * count)
        beside = neighbours_along((span[0], span[-1]) for span, _ in built)
        one = len(pieces(clues, lambda island, beside=beside: beside.get(island, ()))) <= 1
        if one and len(water) == len(set(water)) and counted(clues, ends.__getitem__):
            yield (frozenset((link, count) for span, count in built for link in links_of(span, closed=False)),)


def heyawake(grid, regions, clues):
    def borders_crossed(cell, way, rest):
        run = [cell, *takewhile(rest.__contains__, grid.ray(cell, way))]
        return sum(grid.moved(a, way) in rest and regions[a] != regions[grid.moved(a, way)] for a in run)

    for shaded, rest in shadings(grid, apart, rest_joined):
        right = all(len(room_of(regions, c) & shaded) == n for c, n in numbers(clues).items())
        if right and all(borders_crossed(cell, way, rest) < 2 for cell in rest for way in SIDES):
            yield (shaded,)


def unrepeated(values):
    values = list(values)
    return len(values) == len(set(values))


def hitori(grid, clues):
    for shaded, rest in shadings(grid, apart, rest_joined):
        if all(unrepeated(clues[cell] for cell in line if cell in rest) for line in grid.lines):
            yield (shaded,)


def hoehlenraetsel(grid, clues):
    slim = {shaded for shaded, area in caves(grid) if not grid.has_2x2(area)}
    return ((shaded,) for (shaded,) in cave(grid, clues) if shaded in slim)


def fillings(cells, digits, fits):
    """Each way to write digits in the cells, one after another, so that every step `fits`."""
    ways = [{}]
    for cell in cells:
        ways = [way | {cell: digit} for way in ways for digit in digits if fits(way, cell, digit)]
    return ways


def kakuro(grid, clues, across, down):
    free = sorted(set(grid.points) - clues.keys())
    words = [
        (list(takewhile(free.__contains__, grid.ray(block, way))), total)
        for sums, way in ((across, (0, 1)), (down, (1, 0)))
        for block, total in numbers(sums).items()
    ]

    def fits(way, cell, digit):
        return all(way.get(other) != digit for other in sight(grid, cell, free))

    for digit in fillings(free, range(1, 10), fits):
        if all(sum(map(digit.get, word)) == total for word, total in words):
            yield (frozenset(digit.items()),)


@cache
def _latin(grid, box=1):
    def fits(way, cell, digit):
        same = (other for other in way if way[other] == digit)
        return not any(
            r == cell[0] or c == cell[1] or (r // box, c // box) == (cell[0] // box, cell[1] // box) for r, c in same
        )

    return fillings(grid.points, range(1, grid.columns + 1), fits)


def sudoku(grid, clues):
    """On a 4x4 board."""
    return ((frozenset(digit.items()),) for digit in _latin(grid, 2) if counted(clues, digit.get))


def killer_sudoku(grid, regions, clues):
    cages, sums = rooms(regions), [(room_of(regions, cell), total) for cell, total in numbers(clues).items()]
    for digit in _latin(grid, 2):
        if all(sum(map(digit.get, cage)) == n for cage, n in sums) and all(
            unrepeated(map(digit.get, c)) for c in cages
        ):
            yield (frozenset(digit.items()),)


def peaks(heights):
    return [i for i, height in enumerate(heights) if all(height > earlier for earlier in heights[:i])]


def skyscrapers(grid, top, left):
    for digit in _latin(grid):
        if all(len(peaks([digit[c] for c in line if c in digit])) == int(n) for n, line in outside(grid, top, left)):
            yield (frozenset(digit.items()),)


def kurodoko(grid, clues):
    for shaded, rest in shadings(grid, apart, rest_joined):
        if all(c in rest and 1 + len(sight(grid, c, rest)) == n for c, n in numbers(clues).items()):
            yield (shaded,)


def kurotto(grid, clues):
    for shaded, rest in shadings(grid):
        if clues.keys() <= rest:
            groups = grid.groups(shaded)
            if all(sum(len(g) for g in groups if g & grid.near(c)) == n for c, n in numbers(clues).items()):
                yield (shaded,)


def lits(grid, regions):
    areas = rooms(regions)
    for shaded, _ in shadings(grid, joined, narrow):
        tiles = [shaded & area for area in areas]
        if all(len(tile) == 4 and joined(grid, tile) for tile in tiles) and not any(
            adjacent(grid, a, b) and shape(a) == shape(b) for a, b in combinations(tiles, 2)
        ):
            yield (shaded,)


def masyu(grid, clues):
    def pearl(loop, cell):
        bends, at = turns(grid, loop), loop.index(cell)
        beside = bends[at - 1] or bends[(at + 1) % len(loop)]
        return "b" if bends[at] and not beside else "w" if beside and not bends[at] else None

    return ((links_of(lp),) for lp in loops(grid) if all(c in lp and pearl(lp, c) == clues[c] for c in clues))


def mid_loop(grid, dots):
    def is_middle(line, dot):
        a, b = min(under(dot)), max(under(dot))
        if a != b:
            axis = AXES[a[1] == b[1]]
            return (a, b) in line and len(arm(grid, line, b, axis[0])) == len(arm(grid, line, a, axis[1]))
        arms = [[len(arm(grid, line, a, way)) for way in axis] for axis in AXES]
        return any(one == other > 0 for one, other in arms)

    return ((line,) for line in map(links_of, loops(grid)) if all(is_middle(line, dot) for dot in dots))


def nonogram(grid, top, left):
    clues = [([int(n) for n in clue.split(",")], line) for clue, line in outside(grid, top, left)]
    return ((shaded,) for shaded, _ in shadings(grid) if all(lengths(line, shaded) == clue for clue, line in clues))


def _dominoes(grid, shaded, _):
    return tips(grid, shaded) == shaded


def norinori(grid, regions):
    return ((s,) for s, _ in shadings(grid, _dominoes) if all(len(s & room) == 2 for room in rooms(regions)))


def numberlink(grid, clues):
    def grown(paths, goals):
        if not goals:
            yield (frozenset().union(*(links_of(path, closed=False) for path in paths)),)
            return
        (walk, goal), *later = goals
        taken = set(walk).union(*paths, clues)
        if goal in grid.near(walk[-1]):
            yield from grown([*paths, [*walk, goal]], later)
        for cell in grid.near(walk[-1]) - taken:
            yield from grown(paths, [([*walk, cell], goal), *later])

    pairs = [sorted(holding(clues, token)) for token in set(clues.values())]
    return grown([], [([start], goal) for start, goal in pairs])


def nurikabe(grid, clues):
    for shaded, rest in shadings(grid, joined, narrow):
        if clues.keys() <= rest and all(
            [clues[c] for c in i & clues.keys()] == [str(len(i))] for i in grid.groups(rest)
        ):
            yield (shaded,)


def nurimisaki(grid, clues):
    for shaded, rest in shadings(grid, rest_joined, narrow, rest_narrow):
        capes = tips(grid, rest) == clues.keys()
        if capes and all(1 + len(sight(grid, c, rest)) == n for c, n in numbers(clues).items()):
            yield (shaded,)


def ripple_effect(grid, regions):
    def fits(way, cell, digit):
        same = [other for other in way if way[other] == digit]
        gaps = (abs(r - cell[0]) + abs(c - cell[1]) for r, c in same if r == cell[0] or c == cell[1])
        room = room_of(regions, cell)
        return digit <= len(room) and room.isdisjoint(same) and all(gap > digit for gap in gaps)

    return ((frozenset(digit.items()),) for digit in fillings(grid.points, range(1, len(grid.points) + 1), fits))


def shikaku(grid, clues):
    def fits(part):
        return [clues[cell] for cell in part & clues.keys()] in ([str(len(part))], ["?"]) and is_rectangle(part)

    return ((parts,) for parts in divisions(grid) if all(map(fits, parts)))


def shimaguni(grid, regions, clues):
    areas = rooms(regions)
    beside = [(a, b) for a, b in combinations(areas, 2) if adjacent(grid, a, b)]
    for shaded, _ in shadings(grid):
        differ = all(
            len(a & shaded) != len(b & shaded) and not adjacent(grid, a & shaded, b & shaded) for a, b in beside
        )
        right = differ and all(len(room_of(regions, c) & shaded) == n for c, n in numbers(clues).items())
        if right and all(len(grid.groups(area & shaded)) == 1 for area in areas):
            yield (shaded,)


def slitherlink(grid, clues):
    return ((line,) for line, used in fences(grid, clues) if used == numbers(clues))


def snake(grid, clues, top, left):
    for shaded, _ in shadings(grid, is_snake, no_corner_touch):
        if clues.keys() <= tips(grid, shaded) and totals(grid, shaded, top, left):
            yield (shaded,)


def star_battle(grid, regions, stars):
    """With one star."""
    areas = rooms(regions)
    for columns in permutations(range(grid.columns)):
        star = frozenset(enumerate(columns))
        if not star & grid.holes and untouching(grid, star) and all(len(star & area) == stars for area in areas):
            yield (star,)


def tents(grid, clues, top, left):
    for spots in product(*map(grid.near, clues)):
        tent = frozenset(spots).difference(clues)
        if len(tent) == len(clues) and untouching(grid, tent) and totals(grid, tent, top, left):
            yield (tent,)


def yajilin(grid, clues):
    for loop in loops(grid):
        shaded = frozenset(grid.points).difference(clues, loop)
        right = all(len(shaded.intersection(grid.ray(c, ARROWS[clues[c][-1]]))) == int(clues[c][:-1]) for c in clues)
        if right and not clues.keys() & set(loop) and apart(grid, shaded):
            yield links_of(loop), shaded


def yin_yang(grid, clues):
    for shaded, rest in shadings(grid, joined, narrow, rest_joined, rest_narrow):
        if holding(clues, "b") <= shaded and holding(clues, "w") <= rest:
            yield (shaded,)
