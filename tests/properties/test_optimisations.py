"""Each optimisation changes the program of some genre, and none of its answers."""

from functools import cache, partial
from math import comb

import pytest
from comparing import ALL_ON, against_brute_force, optimisations_involved, program
from genre_mixes import GENRES, small_puzzle, unmarked_puzzle
from random_cases import Case, first_suitable

import puzzlelang
from puzzlelang.compiler import Options
from puzzlelang.compiler.pipeline import OPTIMISATIONS
from puzzlelang.solver.search import Search

genre_at = cache(puzzlelang.load_genre)
involved = cache(optimisations_involved)


@pytest.mark.parametrize("name", OPTIMISATIONS)
def test_optimisation(name):
    off = frozenset({name})
    genres = (genre for genre in map(genre_at, GENRES) if name in involved(genre))
    genre = next((genre for genre in genres if program(genre, off) != program(genre, ALL_ON)), None)
    assert genre, "no genre uses this optimisation: add one to tests/properties/specs"
    for seed, draw in enumerate([small_puzzle] * 4 + [unmarked_puzzle] * 3):
        puzzle = first_suitable(partial(draw, genre=genre), seed)
        print(Case(genre.name, puzzle))
        against_brute_force(puzzle, [ALL_ON, off] if seed < 2 else [ALL_ON])


@pytest.mark.parametrize("number", [3, 4, 7, 11, 12, 13])
def test_a_count_over_a_large_region(number):
    genre = puzzlelang.load_genre("aqre", without=["one_area", "short_runs"])
    text = "regions:\n" + "a a a a\n" * 3 + f"\nclues:\n. {number} . .\n" + ". . . .\n" * 2
    assert len(list(Search(puzzlelang.parse_puzzle(text, genre)).answers())) == comb(12, number)


@pytest.mark.parametrize("path", [path for path in GENRES if path.parent.name == "specs"], ids=lambda path: path.stem)
def test_a_structure_that_no_core_genre_has(path):
    for seed in range(2):
        puzzle = first_suitable(partial(small_puzzle, genre=genre_at(path)), seed)
        print(Case(path.stem, puzzle))
        against_brute_force(puzzle, [ALL_ON])


def test_a_strategy_keeps_its_rules_where_a_lazy_rule_is_the_first_to_use_them():
    spec = """genre "Dominoes and more" find shaded: cells
    rule sizes "." for each g in groups(shaded): count(g) is 2 to 3
    rule shapes "." for each a, b in groups(shaded): not congruent(a, b, 1)"""
    blank = puzzlelang.blank_puzzle(puzzlelang.parse_genre(spec), 1, 3)
    for lazy in ("never", "always"):  # nothing, two cells at either end, or all three
        assert len(list(Search(blank, Options(lazy=lazy)).answers())) == 4


def test_a_place_of_several_kinds_is_asked_for_its_kind():
    spec = """genre "Dots" given dots: dot "o" on points find shaded: cells
    rule under "." for each p in dots: p is cells or some(around(p, shaded))"""
    puzzle = puzzlelang.parse_puzzle("dots:\n. o .\n", puzzlelang.parse_genre(spec))
    assert (puzzle.board.rows, puzzle.board.columns) == (1, 2)
    assert len(list(Search(puzzle).answers())) == 3  # either cell beside the dot, or both


def test_a_question_mark_allows_every_listed_rectangle():
    spec = """genre "Widths" extends shikaku
    replace clue area "A number is its rectangle's width."  c in clues counts parts(c) & row(c)"""
    puzzle = puzzlelang.parse_puzzle("clues:\n? . . ?", puzzlelang.parse_genre(spec))
    assert len(list(Search(puzzle).answers())) == 3  # the one border lies in any of the three gaps


def test_a_list_of_the_sizes_of_anchored_groups_keeps_its_order():
    spec = """genre "Listed sizes" given clues: dot "o" on cells given left: list on left find parts: parts
    rule one "." for each p in parts: count(p & clues) = 1
    clue sizes "." c in left lists (count(parts(x)) for each x in facing(c) & clues)"""
    puzzle = puzzlelang.parse_puzzle("clues:\no . . o\nleft:\n3,1", puzzlelang.parse_genre(spec))
    ((answer, _),) = Search(puzzle).answers()
    assert puzzlelang.answer_rows(puzzle, answer)["parts"] == ["1 1 1 2"]
