"""What docs/language.md says that things mean, held to counts that can be worked out by hand on tiny boards."""

import pytest

import puzzlelang

SHADING = "find shaded: cells\n"
DIGITS = "find number: number from 1 to 3 or blank on cells\n"
CLUES = "given clues: number on cells\n" + SHADING
LISTS = "given left: list on left\n" + SHADING + 'clue runs "." c in left lists runs(shaded along facing(c))'
IN_ROW = CLUES + 'clue row_count "." c in clues counts shaded & row(c)\n'
WITH_BLOCK = 'given clues: number or block "#" on cells\n' + SHADING
HOLE = "holes:\n. # .\n"


def size(rows, columns):
    return f"rows: {rows}\ncolumns: {columns}\n"


def answers(spec, puzzle, **changes):
    genre = puzzlelang.parse_genre(f'genre "Test"\n{spec}', **changes)
    counted = puzzlelang.count(puzzlelang.parse_puzzle(puzzle, genre))
    assert counted.status == "exact"
    return counted.count


@pytest.mark.parametrize(
    "statement",
    [
        "2 + 3 * width = 11 and 10 - width - 2 = 5",
        "(-7) / height = -4 and (-7) mod width = 2",
        "not (width / 0 = 1) and not (width / 0 != 1)",
        "sum({width / 0, 2}) = 2",
        "count(TOP_ROW) = 3 and count(not TOP_ROW & border) = 3",
        "nothing is shaded and (for each c in nothing & cells: false)",
        "not (for some c in cells - cells: true)",
        "count(1 for each a, b in cells) = 6 * 5",
        "count(1 for each adjacent a, b in cells) = 2 * 7",
        "count(row_number(c) for each c in cells) = 6 and count(union(row_number(c) for each c in cells)) = 2",
        "count(links within TOP_ROW) = 2 and count(edges) = 17 and count(vertices) = 12",
        "if false then true and false",
        "not (for each c in cells: row_number(c) = 1 or false) and width is 1 + 1 to 2 + 2",
    ],
)
def test_statement_holds_on_any_board_of_two_by_three(statement):
    statement = statement.replace("TOP_ROW", "(c for each c in cells where row_number(c) = 1)")
    assert answers(SHADING, size(2, 3), rules=[statement, "no(shaded)"]) == 1


@pytest.mark.parametrize(
    ("spec", "statement", "puzzle", "expected"),
    [
        (DIGITS, "for each c in cells: number(c) != 3", size(1, 1), 2),
        (DIGITS, "for each c in cells: not (number(c) = 3)", size(1, 1), 3),
        (DIGITS, "distinct(values(number, cells))", size(1, 2), 4 * 4 - 3),
        (DIGITS, "for each a, b in cells: number(a) < number(b)", size(1, 2), 0),
        (DIGITS, "for some a, b in cells: number(a) < number(b)", size(1, 2), 3 * 2),
        (DIGITS, "for some c in cells: value(number, ahead(c, east)) = 1", size(1, 2), 4),
        (SHADING, "for each c in shaded: step(c, east) is shaded", size(1, 3), 4),
        (SHADING, "for each c in shaded: some(step(c, east) & shaded)", size(1, 3), 1),
        (SHADING + "find hidden helper: cells", "shaded is helper", size(1, 2), 4),
        (SHADING, "for each a, b in groups(shaded): false", size(1, 3), 2**3 - 1),
        ("find parts: parts", "for each adjacent a, b in parts: count(a) != count(b)", size(1, 3), 3),
        (SHADING, "count(1 for each a, b in groups(shaded)) = 2", size(1, 4), 5),
        (WITH_BLOCK, "shaded are clues", "clues:\n1 # ? .", 2**2),
        (WITH_BLOCK, "shaded are clues + block", "clues:\n1 # ? .", 2**3),
        ("given clues: letter on cells\n" + SHADING, "count(shaded) = total(clues, cells)", "clues:\nB . .", 3),
        ("given stars: number = 2\n" + SHADING, "count(shaded) = stars", size(2, 2), 6),
        ("given stars: number = 2\n" + SHADING, "count(shaded) = stars", size(2, 2) + "stars: 1", 4),
    ],
)
def test_count_with_one_rule(spec, statement, puzzle, expected):
    assert answers(spec, puzzle, rules=[statement]) == expected


@pytest.mark.parametrize(
    ("spec", "puzzle", "expected"),
    [
        (IN_ROW, "clues:\n? . .", 2**3),
        (IN_ROW.replace("number", "number from 1 to 2"), "clues:\n? . .", 3 + 3),
        (IN_ROW + 'clue again "." c in clues counts row(c) - shaded', "clues:\n? . . .", 6),
        (CLUES + 'clue both "." c in clues counts shaded, c', "clues:\n1 .", 2),
        (CLUES + 'clue third "." c in clues: clues(c) / 3 = count(shaded)', "clues:\n? . .", 2**3),
        (CLUES + 'clue less "." c in clues: clues(c) - 10 = count(shaded)', "clues:\n? . .", 2**3),
        (LISTS, size(1, 4) + "left: 0", 1),
        (LISTS, size(1, 4) + "left: ?", 1 + 10),
        (LISTS, size(1, 4) + "left: ?,?", 5),
        (LISTS, size(1, 4) + "left: 1,2", 1),
        (LISTS + " in any order", size(1, 4) + "left: 1,2", 2),
    ],
)
def test_count_with_hidden_numbers_and_lists(spec, puzzle, expected):
    assert answers(spec, puzzle) == expected


@pytest.mark.parametrize(
    ("modifier", "spec", "puzzle", "expected"),
    [
        ("liar", IN_ROW, "clues:\n1 . .", 2**3 - 3),
        ("liar", IN_ROW, "clues:\n1 1 .", 0),
        ("liar", IN_ROW + 'rule clear "." clues are not shaded', "clues:\n1 . .", 2),
        ("off-by-one", IN_ROW, "clues:\n1 . .", 1 + 3),
        ("off-by-one", IN_ROW, "clues:\n0 . .", 3),
        ("cipher", IN_ROW, "clues:\nA .\nA .", 1 + 4 + 1),
        ("cipher", IN_ROW, "clues:\nA .\nB .", 2**4 - 6),
        ("torus", SHADING + 'rule all "." for each c in cells: count(rays(c)) = 4 and c is shaded', size(3, 3), 1),
        ("torus", SHADING + 'rule one "." for each r in rows: count(runs(shaded along r)) = 1', size(3, 3), 7**3),
        ("holes", SHADING + 'rule one "." connected(shaded)', HOLE, 3),
        ("holes", SHADING + 'rule two "." for each r in rows: count(runs(shaded along r)) = 2', HOLE, 1),
        ("holes", SHADING + 'rule blind "." for each c in shaded: some(rays(c))', HOLE, 1),
    ],
)
def test_count_with_a_modifier(modifier, spec, puzzle, expected):
    assert answers(spec, puzzle, modifiers=[modifier]) == expected


def test_other_words_of_the_library_see_a_replacement():
    spec = SHADING + "replace let directions = diagonals"
    assert answers(spec, size(2, 2), rules=["for each c in cells: count(neighbours(c)) = 1", "no(shaded)"]) == 1


def test_own_statements_come_after_the_parent_and_the_modifiers(tmp_path):
    (tmp_path / "base.rules").write_text(f'genre "Base" {SHADING} let many = 0 rule size "." count(shaded) = many')
    (tmp_path / "one.rules").write_text('modifier "One" replace let many = 1')
    (tmp_path / "two.rules").write_text('modifier "Two" replace let many = 2')
    choices = {0: 1, 1: 6, 2: 15, 3: 20}  # of so many cells among six
    for heading, flags, many in [
        ("", [], 0),
        ("with two, one", [], 1),
        ("with one, two", [], 2),
        ("with one replace let many = 3", [], 3),
        ("with one replace let many = 3", ["two"], 2),
    ]:
        assert answers(f"extends base {heading}", size(2, 3), modifiers=flags, folder=tmp_path) == choices[many]
