"""Holds the shipped genres, with holes and on a torus, to brute force in plain Python."""

import random
from itertools import product

import plain_genres
import plain_rules
import pytest
from plain_grids import Grid, divisions
from plain_puzzles import puzzle_text, solver_answers

import puzzlelang

SOLVABLE_PUZZLES = 2


def holed(rows, columns, *holes):
    return Grid(rows, columns, holes=frozenset(holes))


SMALL, WIDE, LARGE = holed(3, 3, (1, 1)), holed(3, 4, (1, 1), (0, 3)), holed(4, 4, (1, 1))
TORUS, LARGE_TORUS = Grid(3, 3, wraps=True), Grid(4, 4, wraps=True)
HOLED_TORUS = holed(3, 3, (1, 1))._replace(wraps=True)


def tokens(choices, least=1, most=2, spots=lambda grid: grid.points):
    def draw(rng, grid):
        return {spot: rng.choice(choices) for spot in rng.sample(spots(grid), rng.randint(least, most))}

    return draw


def regions(least, most):
    def draw(rng, grid):
        label = dict(zip(rng.sample(grid.points, rng.randint(least, most)), "abcdefghij", strict=False))
        while growth := [(a, b) for a in label for b in sorted(grid.near(a)) if b not in label]:
            a, b = rng.choice(growth)
            label[b] = label[a]
        return label

    return draw


def sides(*choices):
    choices = [*choices, *["."] * 2 * len(choices)]
    return {
        "top": lambda rng, grid: rng.choices(choices, k=grid.columns),
        "left": lambda rng, grid: rng.choices(choices, k=grid.rows),
    }


def whole_dots(grid):
    halves = product(range(2 * grid.rows - 1), range(2 * grid.columns - 1))
    return [dot for dot in halves if not plain_genres.under(dot) & grid.holes]


def galaxy_centres(rng, grid):
    parts = rng.choice(divisions(grid))
    centres = {tuple(min(axis) + max(axis) for axis in zip(*part, strict=True)) for part in parts}
    return dict.fromkeys(centres.intersection(whole_dots(grid)), "o")


def pairs(rng, grid):
    return dict(zip(rng.sample(grid.points, 4), "1122", strict=True))


def sums(block):
    return tokens("3456", 1, 1, lambda _: [block])


def fixed(given):
    return lambda *_: given


ARROWS = [number + arrow for number in "012" for arrow in "^>v<"]
CORNERS = tokens("0123", 1, 2, lambda grid: grid.corners.points)
ROOMS = {"regions": regions(2, 3), "clues": tokens("123", 0, 1)}
BLOCKS = dict.fromkeys([(0, 0), (0, 1), (1, 0), (2, 0), (0, 2)], "#")

# Each genre with its givens, its board with holes, and its torus. A genre with no torus must be refused one.
GENRES = {
    "akari": ({"clues": tokens("#012", 1, 3)}, WIDE, TORUS),
    "aqre": (ROOMS, holed(2, 5, (0, 2)), TORUS),
    "battleship": ({"clues": tokens("xomnesw", 0, 1), "fleet": fixed("2,1"), **sides("1", "2")}, WIDE, None),
    "canal-view": ({"clues": tokens("0123")}, WIDE, TORUS),
    "castle-wall": ({"clues": tokens(ARROWS, 0, 1), "walls": tokens("wbg", 1, 1)}, LARGE, None),
    "cave": ({"clues": tokens("2345")}, WIDE, None),
    "cave-loop": ({"clues": tokens("2345")}, SMALL, None),
    "celltinels": ({"clues": tokens("0123", 0, 1)}, WIDE, TORUS),
    "coral": (sides("1", "2", "1,1", "2,1"), WIDE, None),
    "country-road": (ROOMS, LARGE, TORUS),
    "creek": ({"corners": CORNERS}, WIDE, TORUS),
    "fillomino": ({"clues": tokens("12345", 2, 3)}, SMALL, HOLED_TORUS),
    "galaxies": ({"dots": galaxy_centres}, SMALL, None),
    "geradeweg": ({"clues": tokens("123")}, LARGE, TORUS),
    "gokigen": ({"corners": CORNERS}, holed(4, 4, (1, 1), (1, 2), (2, 1), (2, 2), (0, 0), (3, 3)), None),
    "hashi": ({"clues": tokens("12234", 2, 4)}, WIDE, TORUS),
    "heyawake": ({"regions": regions(3, 5), "clues": tokens("01", 0, 1)}, WIDE, TORUS),
    "hitori": ({"clues": lambda rng, grid: {cell: rng.choice("12345") for cell in grid.points}}, WIDE, TORUS),
    "hoehlenraetsel": ({"clues": tokens("2345")}, WIDE, None),
    "kakuro": ({"clues": fixed(BLOCKS), "across": sums((2, 0)), "down": sums((0, 2))}, SMALL, HOLED_TORUS),
    "killer-sudoku": ({"regions": regions(7, 9), "clues": tokens("3456", 1, 2)}, LARGE, LARGE_TORUS),
    "kurodoko": ({"clues": tokens("2345")}, WIDE, TORUS),
    "kurotto": ({"clues": tokens("01235", 2, 3)}, WIDE, TORUS),
    "lits": ({"regions": regions(2, 2)}, WIDE, None),
    "masyu": ({"clues": tokens("wb")}, LARGE, TORUS),
    "mid-loop": (
        {"dots": tokens("o", 1, 2, lambda g: [d for d in whole_dots(g) if d[0] * d[1] % 2 == 0])},
        LARGE,
        None,
    ),
    "nonogram": (sides("1", "2", "1,1", "1,2"), WIDE, None),
    "norinori": ({"regions": regions(1, 3)}, WIDE, TORUS),
    "numberlink": ({"clues": pairs}, LARGE, TORUS),
    "nurikabe": ({"clues": tokens("1234")}, WIDE, TORUS),
    "nurimisaki": ({"clues": tokens("???23", 0, 2)}, WIDE, TORUS),
    "ripple-effect": ({"regions": regions(2, 3)}, SMALL, None),
    "sentinal-view": ({"clues": tokens("0123", 0, 1)}, LARGE, TORUS),
    "sentinels": ({"clues": tokens("0123", 0, 1)}, LARGE, TORUS),
    "shikaku": ({"clues": tokens("???123", 3, 4)}, SMALL, None),
    "shimaguni": (ROOMS, WIDE, TORUS),
    "simple-loop": ({"clues": tokens("#", 0, 3)}, LARGE, TORUS),
    "skyscrapers": ({"top": fixed([".", "2", "."]), "left": sides("1", "2")["left"]}, SMALL, None),
    "slitherlink": ({"clues": tokens("0123")}, SMALL, TORUS),
    "snakcelltinels": ({"clues": tokens("o123")}, WIDE, TORUS),
    "snake": ({"clues": tokens("o", 0, 1), **sides("1", "2")}, WIDE, None),
    "star-battle": ({"regions": regions(5, 5), "stars": fixed(1)}, holed(5, 5, (1, 1)), Grid(5, 5, wraps=True)),
    "sudoku": ({"clues": tokens("1234", 2, 3)}, LARGE, LARGE_TORUS),
    "tapa": ({"clues": tokens(["1", "2", "3", "5", "1,1", "1,2"])}, WIDE, TORUS),
    "tents": ({"clues": tokens("t", 2, 3), **sides("0", "1")}, LARGE, None),
    "yajilin": ({"clues": tokens(ARROWS, 1, 2)}, LARGE, TORUS),
    "yin-yang": ({"clues": tokens("wb", 0, 2)}, WIDE, TORUS),
}
CASES = [(name, grid) for name, (_, *grids) in GENRES.items() for grid in grids if grid]


@pytest.mark.parametrize(("name", "grid"), CASES, ids=[f"{n}-{'torus' if g.wraps else 'holes'}" for n, g in CASES])
def test_genre(name, grid):
    genre = puzzlelang.load_genre(name, modifiers=["holes"] * bool(grid.holes) + ["torus"] * grid.wraps)
    function = name.replace("-", "_")
    brute_force = getattr(plain_genres, function, None) or getattr(plain_rules, function)
    rng, solvable = random.Random(1), 0
    for attempt in range(100 * SOLVABLE_PUZZLES):
        givens = {grid_name: draw(rng, grid) for grid_name, draw in GENRES[name][0].items()}
        expected = set(brute_force(grid, **givens))
        if expected or attempt < SOLVABLE_PUZZLES:
            assert solver_answers(genre, grid, givens) == expected, puzzle_text(grid, givens)
        solvable += bool(expected)
        if solvable == SOLVABLE_PUZZLES:
            return
    pytest.fail("too few of the puzzles drawn have an answer")


@pytest.mark.parametrize("name", [name for name, (*_, torus) in GENRES.items() if not torus and name != "gokigen"])
def test_a_genre_that_needs_a_plane_is_refused_a_torus(name):
    with pytest.raises(puzzlelang.PuzzlelangError, match="does not fit"):
        puzzlelang.load_genre(name, modifiers=["torus"])


def test_diagonals_always_close_a_loop_on_a_torus():
    """There are as many of them as there are vertices."""
    genre = puzzlelang.load_genre("gokigen", modifiers=["torus"])
    assert puzzlelang.solve(puzzlelang.blank_puzzle(genre, 3, 3)).status == "none"
