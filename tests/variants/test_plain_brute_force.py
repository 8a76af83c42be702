"""Holds the variants, the modifiers and the rarer kinds of line to brute force in plain Python."""

import random

import plain_rules
import pytest
from plain_grids import Grid, divisions, links_of, loops, walks
from plain_puzzles import puzzle_text, solver_answers

import puzzlelang
from puzzlelang.support import resources

VARIANTS = resources.EXAMPLES / "variants"
TAPA_CLUES = ["0", "1", "2", "3", "4", "1,1", "1,2", "3,1", "1,1,1"]


def scattered(tokens, least=1, most=2):
    def draw(rng, grid):
        cells = rng.sample(grid.points, rng.randint(least, most))
        return {"clues": {cell: rng.choice(tokens) for cell in cells}}

    return draw


def every_other_turn(rng, grid):
    loop = rng.choice([loop for loop in loops(grid) if len(loop) == len(grid.points)])
    bent = [
        cell
        for i, cell in enumerate(loop)
        if all(a != b for a, b in zip(loop[i - 1], loop[(i + 1) % len(loop)], strict=True))
    ]
    circles = set(bent[rng.randrange(2) :: 2]) ^ set(rng.sample(loop, rng.random() < 0.3))
    return {"clues": dict.fromkeys(circles, "o")}


def haisu_givens(rng, grid):
    tour = rng.choice([walk for walk in walks(grid, rng.choice(grid.points[::2])) if len(walk) >= len(grid.points) - 1])
    clues = {rng.choice(tour[1:-1]): rng.choice("1122")} | {tour[0]: "S", tour[-1]: "G"}
    return {
        "clues": clues,
        "regions": {(r, c): "ab"[c >= 1 + r % 2] if r else rng.choice("ac") for r, c in grid.points},
    }


def choco_givens(rng, grid):
    grey = rng.sample(grid.points, len(grid.points) // 2)
    return scattered("123", 0, 1)(rng, grid) | {"colours": dict.fromkeys(grey, "#")}


def thermo_givens(rng, grid):
    thermometers = [rng.choice([w for w in walks(Grid(2, 4), (rng.randrange(2), rng.randrange(4))) if 1 < len(w) < 4])]
    return scattered("1234", 0, 1)(rng, grid) | {"thermometers": thermometers}


def sums_givens(rng, grid):
    tokens = [".", ".", ".", ".", ".", "0", "3", "4", "5", "1,2", "3,1"]
    return {"top": rng.choices(tokens, k=grid.columns), "left": rng.choices(tokens[3:], k=grid.rows), "digits": 3}


def chaos_givens(rng, grid):
    return scattered("123", 0, 2)(rng, grid) | {"walls": rng.sample(grid.links(), rng.randint(0, 3))}


CASES = {
    "product-cave": (plain_rules.product_cave, Grid(3, 4), scattered(["1", "2", "3", "4", "6", "8", "9", "12"])),
    "equal-tapa": (plain_rules.equal_tapa, Grid(3, 4), scattered(["1", "2", "2", "3", "3", "4", "1,1"], 2, 2)),
    "toroidal-tapa": (plain_rules.tapa, Grid(3, 4, wraps=True), scattered([*TAPA_CLUES, "5", "8", "2,3"])),
    "mirroring-tile": (plain_rules.mirroring_tile, Grid(3, 3), scattered("11223", 0, 2)),
    "sheep-and-wolves": (plain_rules.sheep_and_wolves, Grid(3, 3), scattered("SSWW123", 2, 4)),
    "liar-slitherlink": (plain_rules.liar_slitherlink, Grid(3, 3), scattered("011223", 5, 8)),
    "cipher-linesweeper": (plain_rules.cipher_linesweeper, Grid(4, 4), scattered("AAABBC3", 2, 4)),
    "every-second-turn": (plain_rules.every_second_turn, Grid(4, 5), every_other_turn),
    "haisu": (plain_rules.haisu, Grid(3, 4), haisu_givens),
    "checkered-fillomino": (plain_rules.checkered_fillomino, Grid(2, 4), scattered("12345", 0, 2)),
    "double-choco": (plain_rules.double_choco, Grid(2, 4), choco_givens),
    "anti-knight-thermo-sudoku": (plain_rules.anti_knight_thermo_sudoku, Grid(4, 4), thermo_givens),
    "japanese-sums": (plain_rules.japanese_sums, Grid(3, 3), sums_givens),
    "chaos-sudoku": (plain_rules.chaos_sudoku, Grid(3, 3), chaos_givens),
}
MODIFIED = {
    ("slitherlink", "liar"): (plain_rules.one_liar_slitherlink, Grid(3, 3), scattered("01235", 1, 5)),
    ("slitherlink", "off-by-one"): (plain_rules.off_by_one_slitherlink, Grid(3, 3), scattered("012345", 1, 4)),
    ("slitherlink", "cipher"): (plain_rules.cipher_slitherlink, Grid(3, 3), scattered("AABBC2", 2, 5)),
    ("simple-loop", "torus"): (plain_rules.simple_loop, Grid(3, 4, wraps=True), scattered("#", 0, 3)),
    ("simple-loop", "holes"): (
        plain_rules.simple_loop,
        Grid(4, 5, holes=frozenset({(0, 0), (1, 2)})),
        scattered("#", 0, 2),
    ),
    ("cave", "holes"): (plain_rules.cave, Grid(4, 3, holes=frozenset({(1, 1)})), scattered("23456")),
    ("tapa", "holes"): (plain_rules.tapa, Grid(3, 4, holes=frozenset({(0, 2)})), scattered(TAPA_CLUES)),
}


def agree_on_random_puzzles(genre, brute_force, grid, draw):
    rng, solvable = random.Random(1), 0
    for _ in range(12):
        givens = draw(rng, grid)
        expected = set(brute_force(grid, **givens))
        assert solver_answers(genre, grid, givens) == expected, puzzle_text(grid, givens)
        solvable += bool(expected)
    assert solvable >= 3


def test_every_variant_has_a_brute_force():
    assert {path.stem for path in VARIANTS.glob("*.rules")} == CASES.keys()


@pytest.mark.parametrize("name", CASES)
def test_variant(name):
    agree_on_random_puzzles(puzzlelang.load_genre(VARIANTS / f"{name}.rules"), *CASES[name])


@pytest.mark.parametrize(("name", "modifier"), MODIFIED)
def test_modifier(name, modifier):
    agree_on_random_puzzles(puzzlelang.load_genre(name, modifiers=[modifier]), *MODIFIED[name, modifier])


@pytest.mark.parametrize("tokens", ["012345?", "AAB123"])
def test_a_clue_is_false_only_if_none_of_its_meanings_is_true(tokens):
    genre = puzzlelang.load_genre("slitherlink", modifiers=["off-by-one", "liar", *["cipher"] * ("A" in tokens)])
    agree_on_random_puzzles(genre, plain_rules.lying_off_by_one_slitherlink, Grid(2, 2), scattered(tokens, 0, 4))


def test_a_list_is_false_only_if_none_of_its_meanings_is_true():
    genre = puzzlelang.load_genre("tapa", modifiers=["off-by-one", "liar"])
    agree_on_random_puzzles(genre, plain_rules.lying_off_by_one_tapa, Grid(3, 3), scattered([*TAPA_CLUES, "?,2"], 1, 3))


@pytest.mark.parametrize("clue", ["0", "1", "5", "7", "8"])
def test_a_run_may_go_part_or_all_of_the_way_round_a_ring(clue):
    genre, grid, clues = puzzlelang.load_genre("tapa"), Grid(3, 3), {(1, 1): clue}
    expected = set(plain_rules.tapa(grid, clues))
    assert len(expected) == (1 if clue in "08" else 8)
    assert solver_answers(genre, grid, {"clues": clues}) == expected


def genre_of(unknown, rule, stack=""):
    return puzzlelang.parse_genre(f'genre "Test" {stack} find answer: {unknown} rule only "The rule." {rule}')


def test_crossing_loops():
    genre, grid = genre_of("links between cells", "crossing_loop(answer)"), Grid(4, 4)
    expected = set(plain_rules.crossing_loops(grid))
    assert expected > {(links_of(loop),) for loop in loops(grid)}
    assert solver_answers(genre, grid, {}) == expected


@pytest.mark.parametrize(("points", "grid"), [("cells", Grid(3, 3)), ("vertices", Grid(1, 3))])
def test_diagonal_loops(points, grid):
    genre = genre_of(f"links between {points} with diagonals", "loop(answer)")
    expected = set(plain_rules.diagonal_loops(grid if points == "cells" else grid.corners))
    assert solver_answers(genre, grid, {}) == expected


def test_loops_on_a_torus():
    genre, grid = genre_of("links between cells", "loop(answer)", "with torus"), Grid(3, 3, wraps=True)
    assert solver_answers(genre, grid, {}) == {(links_of(loop),) for loop in loops(grid)}


def test_parts_around_a_hole():
    genre, grid = genre_of("parts", "true", "with holes"), Grid(3, 3, holes=frozenset({(1, 1)}))
    # A ring of eight cells is whole, or is cut in two or more of its eight links.
    assert len(divisions(grid)) == 2**8 - 8
    assert solver_answers(genre, grid, {}) == {(parts,) for parts in divisions(grid)}
