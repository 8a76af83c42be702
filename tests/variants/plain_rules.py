"""Each genre's answers by brute force, written from the wording of its rules with nothing from puzzlelang.

A function takes the grid and the puzzle's givens: tokens by cell, or lines of tokens. It yields the answers, each a
tuple with one value for each answer grid.
"""

from collections import Counter
from functools import cache
from itertools import combinations, groupby, permutations, product

from plain_grids import (
    RING,
    SIDES,
    divisions,
    latin_squares,
    links_of,
    loops,
    pieces,
    runs,
    shape,
    sides_of,
    subsets,
    walks,
)


def numbers(clues):
    return {cell: int(token) for cell, token in clues.items() if token.isdigit()}


def holding(clues, token):
    return {cell for cell in clues if clues[cell] == token}


@cache
def caves(grid):
    def at_edge(wall):
        return any(len(grid.near(cell)) < 4 for cell in wall)

    areas = ((shaded, frozenset(grid.points) - shaded) for shaded in subsets(grid.points))
    return [(s, cave) for s, cave in areas if len(grid.groups(cave)) == 1 and all(map(at_edge, grid.groups(s)))]


def cave(grid, clues):
    for shaded, area in caves(grid):
        if all(c in area and 1 + sum(grid.seen(c, way, area) for way in SIDES) == n for c, n in numbers(clues).items()):
            yield (shaded,)


def product_cave(grid, clues):
    for shaded, area in caves(grid):
        sight = {cell: [grid.seen(cell, way, area) for way in SIDES] for cell in clues.keys() & area}
        products = {cell: (north + south + 1) * (east + west + 1) for cell, (north, east, south, west) in sight.items()}
        if products == numbers(clues):
            yield (shaded,)


@cache
def tapa_walls(grid):
    return [wall for wall in subsets(grid.points) if len(grid.groups(wall)) <= 1 and not grid.has_2x2(wall)]


def runs_around(grid, cell, wall):
    ring = [grid.moved(cell, step) in wall for step in RING]
    gap = ring.index(False) if False in ring else 0
    return sorted(map(len, runs(ring[gap:] + ring[:gap]))) or [0]


def lying_off_by_one_tapa(grid, clues):
    def truths(cell, wall):
        """Whether the clue is true, for each list that it could show."""
        for shown in product(*(range(1, 12) if entry == "?" else [int(entry)] for entry in clues[cell].split(","))):
            meant = (numbers for numbers in product(*((n - 1, n + 1) for n in shown)) if min(numbers) >= 0)
            yield any((sorted(filter(None, numbers)) or [0]) == runs_around(grid, cell, wall) for numbers in meant)

    for wall in tapa_walls(grid):
        if not wall & clues.keys() and any(
            each.count(False) == 1 for each in product(*({*truths(c, wall)} for c in clues))
        ):
            yield (wall,)


def tapa(grid, clues):
    for wall in tapa_walls(grid):
        if all(c not in wall and runs_around(grid, c, wall) == sorted(map(int, clues[c].split(","))) for c in clues):
            yield (wall,)


def equal_tapa(grid, clues):
    return ((wall,) for (wall,) in tapa(grid, clues) if len(wall) == len(set(grid.points) - wall - clues.keys()))


@cache
def mirrored_tilings(grid):
    def touch(a, b):
        return any(abs(p[0] - q[0]) == abs(p[1] - q[1]) == 1 for p in a for q in b)

    tilings = map(grid.groups, subsets(grid.points))
    return [t for t in tilings if all(any(a != b and touch(a, b) and shape(a) == shape(b) for b in t) for a in t)]


def mirroring_tile(grid, clues):
    for tiles in mirrored_tilings(grid):
        size = {cell: len(tile) for tile in tiles for cell in tile}
        if numbers(clues).items() <= size.items():
            yield (frozenset(size),)


def fences(grid, clues):
    """Each loop along the gridlines, with how many sides it uses of each cell that has a clue."""
    for line in map(links_of, loops(grid.corners)):
        yield line, {cell: len(links_of(grid.square(cell)) & line) for cell in clues}


def sheep_and_wolves(grid, clues):
    def outside(line):
        def beside(cell):
            steps = ((cell[0] + r, cell[1] + c) for r, c in SIDES)
            return [other for other in steps if not sides_of(cell) & sides_of(other) & line]

        field = product(range(-1, grid.rows + 1), range(-1, grid.columns + 1))
        return next(piece for piece in pieces(field, beside) if (-1, -1) in piece)

    for line, used in fences(grid, clues):
        if numbers(clues).items() <= used.items():
            wild = outside(line)
            if holding(clues, "W") <= wild and not holding(clues, "S") & wild:
                yield (line,)


def liar_slitherlink(grid, clues):
    for line, used in fences(grid, clues):
        false = {cell for cell, number in numbers(clues).items() if used[cell] != number}
        if all(len(false.intersection(cells)) == 1 for cells in grid.lines):
            yield (line,)


def one_liar_slitherlink(grid, clues):
    return ((line,) for line, used in fences(grid, clues) if len(numbers(clues).items() - used.items()) == 1)


def off_by_one_slitherlink(grid, clues):
    return ((line,) for line, used in fences(grid, clues) if all(abs(used[c] - int(clues[c])) == 1 for c in clues))


def lying_off_by_one_slitherlink(grid, clues):
    """A `?` may be true or false. Letters are tried with every number that could matter, and a few more."""
    letters = sorted({token for token in clues.values() if token.isalpha()})
    for line, used in fences(grid, clues):
        for code in permutations(range(8), len(letters)):
            shown = numbers(clues) | {c: code[letters.index(clues[c])] for c in clues if clues[c] in letters}
            false = sum(abs(used[cell] - shown[cell]) != 1 for cell in shown)
            if false == 1 or (false == 0 and "?" in clues.values()):
                yield (line,)
                break


def deciphers(clues, measured):
    """Numbers are right, equal letters are equal numbers, and different letters differ."""
    letters = [cell for cell in clues if clues[cell].isalpha()]
    consistent = all((clues[a] == clues[b]) == (measured[a] == measured[b]) for a, b in combinations(letters, 2))
    return consistent and numbers(clues).items() <= measured.items()


def cipher_slitherlink(grid, clues):
    return ((line,) for line, used in fences(grid, clues) if deciphers(clues, used))


def cipher_linesweeper(grid, clues):
    for loop in loops(grid):
        if not clues.keys() & loop and deciphers(clues, {c: len(grid.near(c, RING) & set(loop)) for c in clues}):
            yield (links_of(loop),)


def simple_loop(grid, clues):
    return ((links_of(loop),) for loop in loops(grid) if set(loop) == set(grid.points) - clues.keys())


def every_second_turn(grid, clues):
    for loop in loops(grid):
        around = zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True)
        turns = [cell for before, cell, after in around if before[0] != after[0] and before[1] != after[1]]
        if len(loop) == len(grid.points) and clues.keys() in (set(turns[::2]), set(turns[1::2])):
            yield (links_of(loop),)


def haisu(grid, clues, regions):
    (start,), (goal,) = holding(clues, "S"), holding(clues, "G")
    for walk in walks(grid, start):
        if walk[-1] == goal and len(walk) == len(grid.points):
            visits, visit_at = Counter(), {}
            for region, cells in groupby(walk, regions.get):
                visits[region] += 1
                visit_at |= dict.fromkeys(cells, visits[region])
            if numbers(clues).items() <= visit_at.items():
                yield (links_of(walk, closed=False),)


def checkered_fillomino(grid, clues):
    for parts in divisions(grid):
        size = {cell: len(part) for part in parts for cell in part}
        if numbers(clues).items() <= size.items():
            adjacent = [(a, b) for a, b in combinations(parts, 2) if any(grid.near(cell) & b for cell in a)]
            colourable = any(all((a in dark) != (b in dark) for a, b in adjacent) for dark in subsets(list(parts)))
            if colourable and all(len(a) != len(b) for a, b in adjacent):
                yield (frozenset(size.items()),)


def double_choco(grid, clues, colours):
    def fits(part):
        grey, white = part & colours.keys(), part - colours.keys()
        halves = len(grid.groups(grey)) == len(grid.groups(white)) == 1 and shape(grey) == shape(white)
        return halves and all(number == len(grey) for cell, number in numbers(clues).items() if cell in part)

    return ((parts,) for parts in divisions(grid) if all(map(fits, parts)))


def anti_knight_thermo_sudoku(grid, clues, thermometers):
    """On a 4x4 board."""
    apart = [
        (a, b)
        for a, b in combinations(grid.points, 2)
        if (a[0] // 2, a[1] // 2) == (b[0] // 2, b[1] // 2) or abs((a[0] - b[0]) * (a[1] - b[1])) == 2
    ]
    for digit in latin_squares(4):
        rising = all(digit[a] < digit[b] for cells in thermometers for a, b in combinations(cells, 2))
        if rising and numbers(clues).items() <= digit.items() and all(digit[a] != digit[b] for a, b in apart):
            yield (frozenset(digit.items()),)


def japanese_sums(grid, top, left, digits):
    def fillings(clue, length):
        every = product(range(digits + 1), repeat=length)
        unrepeated = (line for line in every if len(set(line) - {0}) == length - line.count(0))
        return [line for line in unrepeated if clue in (".", ",".join(str(sum(run)) for run in runs(line)) or "0")]

    columns = [set(fillings(clue, grid.rows)) for clue in top]
    for rows in product(*(fillings(clue, grid.columns) for clue in left)):
        if all(column in allowed for column, allowed in zip(zip(*rows, strict=True), columns, strict=True)):
            digit = {(r, c): rows[r][c] for r, c in grid.points if rows[r][c]}
            yield frozenset(digit.items()), frozenset(grid.points - digit.keys())


def chaos_sudoku(grid, clues, walls):
    for parts in divisions(grid):
        if all(len(part) == grid.rows and not any({a, b} <= part for a, b in walls) for part in parts):
            for digit in latin_squares(grid.rows):
                full = all({digit[cell] for cell in part} == set(range(1, grid.rows + 1)) for part in parts)
                if full and numbers(clues).items() <= digit.items():
                    yield frozenset(digit.items()), parts


def crossing_loops(grid):
    """One closed line, which goes straight on wherever it meets itself."""
    faces = [sides_of(cell) for cell in product(range(grid.rows - 1), range(grid.columns - 1))]
    for chosen in subsets(faces):  # the lines with no loose end are the outlines of sets of faces
        line = frozenset(link for link, uses in Counter(link for face in chosen for link in face).items() if uses == 1)
        degree = Counter(point for link in line for point in link)

        def continues(link, line=line, degree=degree):
            meeting = ((other, point) for other in line for point in set(link) & set(other))
            return [o for o, p in meeting if degree[p] == 2 or (o[0][0] == o[1][0]) == (link[0][0] == link[1][0])]

        if len(pieces(line, continues)) == 1:
            yield (line,)


def diagonal_loops(grid):
    """One loop by king's moves."""
    return ((links_of(loop),) for loop in loops(grid, RING))
