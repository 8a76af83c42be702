"""Each pass changes the program of some genre, and none of its answers."""

from functools import cache, partial
from math import comb

import pytest
from comparing import ALL_ON, against_brute_force, passes_involved, program
from genre_mixes import GENRES, small_puzzle, unmarked_puzzle
from random_cases import Case, first_suitable

import puzzlelang
from puzzlelang.compiler.pipeline import OPTIMISATIONS
from puzzlelang.solver.search import Search

genre_at = cache(puzzlelang.load_genre)
involved = cache(passes_involved)


@pytest.mark.parametrize("name", OPTIMISATIONS)
def test_pass(name):
    off = frozenset({name})
    genres = (genre for genre in map(genre_at, GENRES) if name in involved(genre))
    genre = next((genre for genre in genres if program(genre, off) != program(genre, ALL_ON)), None)
    assert genre, "no genre uses this pass: add one to tests/properties/specs"
    for seed, draw in enumerate([small_puzzle] * 4 + [unmarked_puzzle] * 3):
        puzzle = first_suitable(partial(draw, genre=genre), seed)
        print(Case(genre.name, puzzle))
        against_brute_force(puzzle, [ALL_ON, off] if seed < 2 else [ALL_ON])


@pytest.mark.parametrize("number", [3, 4, 7, 11, 12, 13])
def test_a_count_over_a_large_region(number):
    genre = puzzlelang.load_genre("aqre", without=["one_area", "short_runs"])
    text = "regions:\n" + "a a a a\n" * 3 + f"\nclues:\n. {number} . .\n" + ". . . .\n" * 2
    assert len(list(Search(puzzlelang.parse_puzzle(text, genre)).answers())) == comb(12, number)
