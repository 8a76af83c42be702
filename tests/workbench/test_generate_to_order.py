"""Difficulty, patterns, batches, figures and the conventions of print."""

from itertools import pairwise

import pytest
from workbench_oracle import VARIANTS, lacking

import puzzlelang
from puzzlelang import PuzzlelangError, load_genre, parse_genre
from puzzlelang.workbench.generate.batch import likeness
from puzzlelang.workbench.generate.measures import measures
from puzzlelang.workbench.generate.order import Pattern, parse_pattern

CAGED = """genre "Caged" extends sudoku given cages: cages
rule apart "No number repeats in a cage." for each k in cages: distinct(values(number, k))
clue sums "A cage's number is its sum." k in cages counts total(number, k)"""
OPERATORS = """genre "Operators" given regions: regions given clues: number with plus "+" or times "x" on cells
find number: number from 1 to width on cells rule lines "Latin." latin(number)
clue results "A sum, or with `x` a product." c in clues:
    if c is times then product(values(number, regions(c))) = clues(c) else total(number, regions(c)) = clues(c)"""
COMPASS = """genre "Ways" given clues: number for each direction on cells find shaded: cells
clue ways "Count." c in clues: for each d in arrow(c): clues(c, d) = count(shaded & ray(c, d))"""


def reread(made):
    """The puzzle as its file gives it, once `solve` has found it unique."""
    puzzle = puzzlelang.parse_puzzle(puzzlelang.write_puzzle(made.puzzle), made.puzzle.genre)
    solution = puzzlelang.solve(puzzle)
    assert (made.status, solution.status, solution.answers) == ("unique", "unique", (made.answer,))
    return puzzle


@pytest.mark.parametrize("label", ["easy", "medium", "hard"])
def test_explain_gives_the_label_that_was_asked_for(label):
    made = puzzlelang.generate(load_genre("cave"), 5, 5, difficulty=label)
    puzzle = reread(made)
    assert puzzlelang.explain(puzzle).difficulty == made.difficulty and made.difficulty.label == label
    clues = [("clues", place) for place in puzzle.clues["clues"]]
    assert {*made.spare} == {c for c in clues if puzzlelang.solve(lacking(puzzle, c)).answers == (made.answer,)}


def test_no_step_is_larger_than_the_cap():
    made = puzzlelang.generate(load_genre("slitherlink"), 4, 4, hardest=1)
    assert max(step.size for step in puzzlelang.explain(reread(made)).steps) == 1


@pytest.mark.parametrize(
    ("genre", "rows"),
    [("cave", "#..#/.#../..#./#..#"), ("sudoku", "#.../.##./..../#..#"), ("nurikabe", "#..../...#./...../.#..#")],
)
def test_clues_stand_exactly_where_the_pattern_says(genre, rows):
    puzzle = reread(puzzlelang.generate(load_genre(genre), pattern=rows.replace("/", "\n")))
    marked = {(y, x) for y, row in enumerate(rows.split("/"), 1) for x, mark in enumerate(row, 1) if mark == "#"}
    assert set(map(puzzle.board.position, puzzle.clues["clues"])) == marked


def test_a_pattern_that_no_values_make_unique_is_said_to_be():
    assert puzzlelang.generate(load_genre("nurikabe", without=["size"]), pattern="#.\n..").status == "none"


@pytest.mark.parametrize(
    "text",
    ["#.\n.#", "\ufeff# .\r\n. #\r\n\r\n", "#,\n,#", '"#";"."\n".";"#"', "#\t\n\t#", "// mine\n＃．\n・■  // end"],
)
def test_a_pattern_is_read_however_it_was_saved(text):
    assert parse_pattern(text) == Pattern(2, 2, frozenset({(1, 1), (2, 2)}))


@pytest.mark.parametrize(
    ("genre", "wishes", "cause"),
    [
        ("cave", {"pattern": "#.\n#"}, "pattern:2:1.*1 cell, but the first has 2"),
        ("cave", {"pattern": "#3"}, "has `3`"),
        ("cave", {"pattern": "..\n.."}, "no `#`"),
        ("lits", {"pattern": "#."}, "no clues"),
        ("cave", {"pattern": "#.\n..", "symmetry": "half-turn"}, "lacks the symmetry"),
        ("cave", {"pattern": "#.", "rows": 3, "columns": 3}, "the pattern is 1x2"),
        ("cave", {"pattern": "#.", "difficulty": "medum"}, "did you mean `medium`"),
        ("cave", {"pattern": "#.", "difficulty": "hard", "hardest": 2}, "a cap of 2 forbids"),
    ],
)
def test_an_order_that_cannot_be_met_names_the_cause(genre, wishes, cause):
    with pytest.raises(PuzzlelangError, match=cause):
        puzzlelang.generate(load_genre(genre), **wishes)


def test_a_batch_has_no_puzzle_twice_even_when_turned():
    """One shaded cell of 2x2 is shown by a dot: the four puzzles are turns of one. On 3x3, three are left."""
    genre = parse_genre(
        'genre "Dot" given clues: dot "o" on cells find shaded: cells rule a "A." shaded = clues and count(shaded) = 1'
    )
    batch = list(puzzlelang.generate_batch(genre, 3, 3, count=3))
    cells = (made.puzzle.board.position(cell) for made in batch for cell in made.answer["shaded"])
    assert sorted(abs(row - 2) + abs(column - 2) for row, column in cells) == [0, 1, 2]
    with pytest.raises(PuzzlelangError, match="only repeat the 1 puzzle"):
        list(puzzlelang.generate_batch(genre, 2, 2, count=2))


def test_the_answers_of_a_small_board_vary():
    """Of the 4,027 loops, the solver's wishes for a full board would leave about a dozen."""
    blank = puzzlelang.blank_puzzle(load_genre("sentinels"), 6, 6)
    loops = {likeness(blank, puzzlelang.generate(blank, seed=seed).answer) for seed in range(8)}
    assert len(loops) >= 7


def test_a_thermo_sudoku_has_thermometers():
    made = puzzlelang.generate(load_genre(VARIANTS / "anti-knight-thermo-sudoku.rules"), 6, 6)
    thermometers = reread(made).figures["thermometers"].values()
    assert thermometers and not made.missing
    for cells in thermometers:
        numbers = [made.answer["number"][cell] for cell in cells]
        assert numbers == sorted(set(numbers))
        assert all(b in made.puzzle.board.neighbours(a) for a, b in pairwise(cells))


def test_invented_cages_each_have_their_sum():
    made = puzzlelang.generate(parse_genre(CAGED), 4, 4)
    puzzle = reread(made)
    sums = {key: (sum(map(made.answer["number"].get, cells)),) for key, cells in puzzle.figures["cages"].items()}
    assert sums and sums == {key: clue.entries for key, clue in puzzle.clues["cages"].items()}


@pytest.mark.parametrize("genre", [load_genre("killer-sudoku"), parse_genre(OPERATORS)], ids=["sums", "operators"])
def test_every_cage_has_one_clue_in_its_first_cell(genre):
    puzzle = reread(puzzlelang.generate(genre, 4, 4))
    assert set(puzzle.clues["clues"]) == set(map(min, puzzle.figures["regions"].values()))


def test_without_the_conventions_no_clue_is_spare():
    made = puzzlelang.generate(load_genre("killer-sudoku"), 4, 4, conventions=False)
    assert not puzzlelang.audit(reread(made)).spare


@pytest.mark.parametrize("genre", [load_genre("yajilin"), parse_genre(COMPASS)], ids=["arrows", "compasses"])
def test_no_arrow_points_straight_off_the_board(genre):
    for made in puzzlelang.generate_batch(genre, 4, 4, count=3):
        for cell, clue in reread(made).clues["clues"].items():
            row, column = made.puzzle.board.position(cell)
            assert all(
                1 <= row + way.dy <= 4 and 1 <= column + way.dx <= 4 for way in clue.ways or filter(None, [clue.arrow])
            )


def test_every_run_of_a_kakuro_has_its_sum():
    made = puzzlelang.generate(load_genre("kakuro"), 4, 4)
    puzzle, numbers = reread(made), made.answer["number"]
    for cell in numbers:
        row, column = puzzle.board.position(cell)
        for name, before in (("across", (row, column - 1)), ("down", (row - 1, column))):
            assert min(before) >= 1 and puzzle.board.cell(*before) in numbers.keys() | puzzle.clues[name].keys()


def test_a_bank_that_does_not_fit_is_named():
    made = puzzlelang.generate(load_genre("statue-park"), 4, 4)
    assert made.status == "none" and "4x4" in made.note and "`bank`" in made.note


def test_numbers_grow_large_if_the_rules_need_it():
    genre = parse_genre("""genre "Large" given clues: number on cells find shaded: cells
rule one "One clue." count(clues) = 1 and shaded = clues
clue large "It is large." c in clues: clues(c) > count(cells) / 2""")
    assert reread(puzzlelang.generate(genre, 4, 4))


def test_a_list_whose_length_a_rule_reads_is_not_measured():
    genre = parse_genre("""genre "Counted" given clues: list on cells find shaded: cells
clue runs "Runs." c in clues lists (count(ray(c, east) & shaded) + k for each k in 1 to count(clues(c))) in any order
rule few "Few." shaded are border""")
    assert "clues" not in measures(genre)


def test_a_puzzle_without_its_genres_own_clues_says_so():
    genre = parse_genre(
        'genre "Idle" extends sudoku given dots: dot "o" on cells clue idle "Any." c in dots: number(c) > 0'
    )
    assert puzzlelang.generate(genre, 4, 4).missing == ("dots",)


def test_a_symbol_that_no_rule_tells_from_another_is_not_offered():
    puzzle = reread(puzzlelang.generate(load_genre("galaxies"), 7, 7))
    assert {clue.symbol for clue in puzzle.clues["dots"].values()} == {"o"}


@pytest.mark.parametrize("genre", ["hex-cave", "norinori"])
def test_hexagons_get_puzzles_too(genre):
    reread(puzzlelang.generate(load_genre(genre, modifiers=["hexagons"] * (genre != "hex-cave")), 4, 4))
