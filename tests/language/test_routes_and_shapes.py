"""Routes, loops, distances, banks and lists give the counts that plain Python or a published table gives."""

from itertools import pairwise, product

import pytest

import puzzlelang
from puzzlelang.board.hexagons import HEXAGONS
from puzzlelang.board.squares import SQUARES
from puzzlelang.model import shapes

CELLS = list(product(range(3), repeat=2))
CORNER = "marks:\nS . .\n. . m\nm . ."
MARKS = {(1, 2), (2, 0)}


def count(spec, text, *modifiers):
    genre = puzzlelang.parse_genre(f'genre "Words" {spec}', modifiers=modifiers)
    return puzzlelang.count(puzzlelang.parse_puzzle(text, genre)).count


def beside(cell, area=CELLS):
    return [other for other in area if abs(cell[0] - other[0]) + abs(cell[1] - other[1]) == 1]


def walks(walk=((0, 0),)):
    """Every self-avoiding walk from the corner, as its cells in order."""
    for cell in beside(walk[-1]):
        if cell not in walk:
            yield (*walk, cell)
            yield from walks((*walk, cell))


def marked(walk):
    return [cell for cell in walk if cell in MARKS]


@pytest.mark.parametrize(
    ("statement", "holds"),
    [
        ("nth(way, 4) is mark and some(nth(way, 4))", lambda walk: walk[3:4] and walk[3] in MARKS),
        ("for some c in mark: position(c, way) = 6", lambda walk: walk[5:6] and walk[5] in MARKS),
        ("row_number(first(mark along way)) = 3", lambda walk: marked(walk)[:1] == [(2, 0)]),
        ("row_number(last(mark along way)) = 3", lambda walk: marked(walk)[-1:] == [(2, 0)]),
        ("count(way until mark) = 4", lambda walk: ([*(c in MARKS for c in walk), True]).index(True) == 4),
        ("count(first(way, 5) & mark) = 1", lambda walk: len(marked(walk[:5])) == 1),
        ("last(way) is mark", lambda walk: walk[-1] in MARKS),
        (
            "count(runs(way - mark)) = 2",
            lambda walk: sum(a in MARKS and b not in MARKS for a, b in pairwise(walk)) == 1,
        ),
        ("count(leg(way, mark, 2)) = 2", lambda walk: marked(walk)[1:] and walk[-2] == marked(walk)[1]),
    ],
)
def test_order_along_a_path(statement, holds):
    spec = f"""given marks: start "S" or mark "m" on cells find line: links between cells
        rule a "A." path(line) and start is dead_ends(line)
        rule b "B." for each s in start: {statement.replace("way", "route(line, s)")}"""
    assert count(spec, CORNER) == sum(bool(holds(walk)) for walk in walks())


def test_a_route_round_a_loop_ends_before_its_start():
    spec = """given marks: start "S" or mark "m" on cells find line: directed links between cells
        rule a "A." loop(line) and count(route(line, start)) = 8 and last(route(line, start)) is step(start, east)"""
    assert count(spec, CORNER) == 4  # the rim, and three of the four loops that leave out a corner


@pytest.mark.parametrize(
    ("rule", "size", "modifiers", "expected"),
    [
        ("no_loops(line) and connected(line) and cells are visited(line)", (3, 3), (), 192),  # spanning trees
        ("not no_loops(line)", (2, 3), (), 2**7 - 112),  # the ladder has 112 forests
        ("no_loops(line) and count(line) = 3", (2, 2), ("hexagons",), 8),  # two triangles with a common side
    ],
)
def test_no_loops(rule, size, modifiers, expected):
    text = "rows: {}\ncolumns: {}".format(*size)
    assert count(f'find line: links between cells rule a "A." {rule}', text, *modifiers) == expected


def test_distance_within_an_area():
    def steps(area):
        front, seen, length = {(0, 0)} & area, set(), 0
        while front and (2, 0) not in front:
            seen |= front
            front, length = {other for cell in front for other in beside(cell, area)} - seen, length + 1
        return length if front else None

    areas = ({cell for cell, bit in zip(CELLS, bits, strict=True) if bit} for bits in product((0, 1), repeat=9))
    spec = """given ends: cells find shaded: cells rule a "A." for each a, b in ends: distance(a, b, shaded) >= 4"""
    assert count(spec, "ends:\n# . .\n. . .\n# . .") == sum((steps(area) or 0) >= 4 for area in areas)


def test_the_named_sets_have_their_published_sizes():
    sizes = [[len(shapes.of_size(size, tiling)) for size in range(1, 7)] for tiling in (SQUARES, HEXAGONS)]
    assert sizes == [[1, 1, 2, 5, 12, 35], [1, 1, 3, 7, 22, 82]]
    assert len({shapes.identity(each, SQUARES) for each in shapes.PENTOMINOES.values()}) == 12


@pytest.mark.parametrize(
    ("spec", "text", "expected"),
    [
        ('find parts: parts rule a "A." bank lists parts in any order', "bank: 4*##\nrows: 2\ncolumns: 4", 5),
        ('find parts: parts rule a "A." taken_from(parts, bank)', "bank: 2*trominoes\nrows: 2\ncolumns: 3", 3),
        ('find shaded: cells rule a "A." taken_from(groups(shaded), bank)', "bank: # ##\nrows: 1\ncolumns: 4", 10),
        ('find shaded: cells rule a "A." bank lists {shaded} in any order', "bank: ##/#.\nrows: 3\ncolumns: 3", 16),
        (
            'find shaded: cells rule a "A." for some s in bank: same_shape(shaded, s)',
            "bank: dominoes #\nrows: 2\ncolumns: 2",
            8,
        ),
        ('find shaded: cells rule a "A." congruent(shaded, "### #..", 0 to 3)', "bank: #\nrows: 2\ncolumns: 3", 2),
        (
            'find shaded: cells rule a "A." for each r in rows: same_shape(shaded & r, "##")',
            "bank: #\nrows: 2\ncolumns: 3",
            4,
        ),
        ('find shaded: cells rule a "A." same_shape(shaded, pentomino(21))', "bank: #\nrows: 3\ncolumns: 3", 8),
    ],
)
def test_banks(spec, text, expected):
    assert count(f"given bank: shapes {spec}", text) == expected


@pytest.mark.parametrize(
    ("given", "statement", "row", "expected"),
    [
        ("list", "count(shaded) = count(clues(c))", "1,3 . . .", 6),
        ("list", "count(shaded) = count(clues(c))", "0 . . .", 1),
        ("list", "for some n in clues(c): count(shaded) = n", "1,4 . . .", 5),
        ("list", "count(shaded) = nth(clues(c), 2)", "1,? . . .", 15),
        ("number for each direction", "count(shaded & ray(c, east)) = clues(c, east)", ". 0^2>1< . .", 4),
        (
            "number for each direction",
            "for each d in arrow(c): clues(c, d) = count(shaded & beyond(c, d))",
            ". 1>0< . .",
            4,
        ),
        ("number", "offset(c, 0, clues(c)) = shaded", "2 . . .", 1),
        ("number", "for each w in windows(1, clues(c)): some(w & shaded)", "3 . . .", 13),
        ("number", "count(first(runs(shaded along row(c)))) = clues(c)", "2 . . .", 4),
    ],
)
def test_clues_as_values(given, statement, row, expected):
    spec = f'given clues: {given} on cells find shaded: cells clue a "A." c in clues: {statement}'
    assert count(spec, f"clues:\n{row}") == expected


def test_a_word_may_stand_in_its_own_argument():
    spec = """find n: number from 1 to 2 on cells
        rule a "A." min(min(n(d) for each d in row(c)) for each c in cells) = 2"""
    assert count(spec, "rows: 2\ncolumns: 2") == 1


def test_check_names_rows_that_are_alike():
    rule = "for each a, b in rows: for some k in columns: count(shaded & (a + b) & k) = 1"
    puzzle = puzzlelang.blank_puzzle(puzzlelang.parse_genre(f'genre "A" find shaded: cells rule a "A." {rule}'), 3, 2)
    (violation,) = puzzlelang.check(puzzle, puzzlelang.parse_answer("# .\n# #\n# .", puzzle)).violations
    assert {puzzle.board.position(place)[0] for place in violation.places} == {1, 3}
