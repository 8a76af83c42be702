"""The reasons that lazy rules give are sound, and short."""

import random

import pytest
from lazy_reasons import TruthTable, check_case
from random_cases import random_case

import puzzlelang

CLUES = "given clues: number on cells"
BOARDS = {
    "shaded": ("find shaded: cells", "2 . .\n. . 1\n. 3 ."),
    "vague": ("find shaded: cells", "? . 2\n. . ."),
    "parts": ("find parts: parts", "2 . 4\n4 . 1"),
    "line": ("find line: links between cells", "1 . 2\n. 2 1"),
    "number": ("find number: number from 1 to 3 or blank on cells", "1 .\n. 2"),
}
CHAINS = "groups(shaded, links + rising_links + falling_links)"
AT_A_CORNER = "some(b & (touching(a) - a))"
STATEMENTS = [
    ("shaded", "for each g in groups(shaded): rectangle(g)"),
    ("shaded", "for each g in groups(not shaded): count(g) is 2 to 3"),
    ("shaded", "for each g in groups(shaded): count(g) = total(clues, g) - 1"),
    ("shaded", "for each a, b in groups(shaded): not same_shape(a, b)"),
    ("shaded", "for each a, b in groups(shaded): count(a) != count(b)"),
    ("shaded", "count(groups(shaded)) > count(groups(not shaded))"),
    ("shaded", "sum(2 - count(g) for each g in groups(shaded)) >= 1"),
    ("shaded", "count(g for each g in groups(shaded) where some(g & clues)) = 2"),
    ("shaded", "count(group(not shaded, neighbours(shaded & clues))) < 5"),
    ("shaded", "clues are group(shaded, clues - neighbours(not shaded))"),
    ("shaded", f"for each g in {CHAINS}: distinct(count(i) for each i in groups(g))"),
    ("shaded", f"for each g in {CHAINS}: max(count(i) for each i in groups(g)) = count(groups(g))"),
    ("shaded", "connected(shaded, (shaded & r) for each r in rows + columns)"),
    ("shaded", f"for each a in groups(shaded): for some b in groups(shaded) where {AT_A_CORNER}: same_shape(a, b)"),
    ("shaded", "for each c in clues: sum(count(g) for each g in groups(shaded) where some(g & neighbours(c))) < 4"),
    ("shaded", "count(g for each g in groups(shaded) where some(g & neighbours(not shaded) & border)) = 2"),
    ("vague", "for each c in clues: count(group(shaded, c)) = clues(c)"),
    ("vague", "for each g in groups(shaded): max(values(clues, g)) > count(g)"),
    ("parts", "for each adjacent a, b in parts: count(a) != count(b)"),
    ("parts", "for each p in parts: min(values(clues, p)) < count(p) and count(p) < max(values(clues, p))"),
    ("parts", "for each p in parts: point_symmetric(p)"),
    ("parts", "for each c in clues: mirrored(parts(c), c) = parts(c)"),
    ("line", "for each g in groups(line): same(values(clues, g & clues))"),
    ("line", "count(strands(line)) = 2"),
    ("number", "for each c in number: number(c) = count(group(number, c, equal_links(number)))"),
]


def table_of(board, statement, **changes):
    grid, clues = BOARDS[board]
    genre = puzzlelang.parse_genre(f'genre "Test"\n{CLUES}\n{grid}\nrule it "It holds." {statement}', **changes)
    return TruthTable(puzzlelang.parse_puzzle(f"clues:\n{clues}\n", genre)), genre.rules[0].truth


@pytest.mark.parametrize(("board", "statement"), STATEMENTS)
def test_reasons_about_groups(board, statement):
    table, truth = table_of(board, statement)
    assert table.check(truth, random.Random(0), samples=8) == {True, False}


def test_reasons_on_a_torus():
    table, truth = table_of("shaded", "for each g in groups(shaded): count(g) = 3", modifiers=["torus"])
    assert table.check(truth, random.Random(0), samples=8) == {True, False}


def test_a_row_goes_on_behind_a_hole():
    spec = 'genre "Test"\nfind shaded: cells\nrule it "It holds." for each r in rows: count(r while shaded) <= 1'
    puzzle = puzzlelang.parse_puzzle("holes:\n. # . .\n", puzzlelang.parse_genre(spec, modifiers=["holes"]))
    assert TruthTable(puzzle).check(puzzle.genre.rules[0].truth, random.Random(0), samples=8) == {True, False}


@pytest.mark.parametrize("seed", range(1, 100, 10))
def test_reasons_of_a_random_spec(seed):
    case = random_case(seed)
    print(case)
    check_case(case, samples=4)


@pytest.mark.parametrize(
    ("statement", "length"),
    [
        ("for each g in groups(shaded): count(g) <= 2", 3),  # three cells in a row or a bend
        ("for each g in groups(shaded): count(g & clues) <= 1", 4),  # two clues, and a shortest way between them
        ("for each g in groups(shaded): count(g) is {1, 3}", 4),
    ],
)
def test_a_group_that_is_too_large_has_a_short_reason(statement, length):
    table, truth = table_of("shaded", statement)
    all_shaded = max(table.rows, key=len)
    assert min(map(len, table.reasons(truth, all_shaded))) <= length
