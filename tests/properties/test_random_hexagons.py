"""On hexagons too, the compiled program's answers are those that the evaluator accepts."""

import re

import pytest
from comparing import ALL_OFF, ALL_ON, against_brute_force
from hexagon_cases import COUNTERPARTS, hexagon_case

from puzzlelang import PuzzlelangError, load_genre
from puzzlelang.board.hexagons import HEXAGONS
from puzzlelang.checker import catalog
from puzzlelang.checker.library import library


@pytest.mark.parametrize("seed", range(0, 90, 9))
def test_random_spec(seed):
    case = hexagon_case(seed)
    print(case)
    against_brute_force(case.puzzle, [ALL_ON, ALL_OFF])


def test_each_word_that_only_hexagons_have_takes_the_place_of_another():
    own = {name for name, _ in library(HEXAGONS) if not name.startswith("_")} - {name for name, _ in library()}
    assert own and own <= {word for words in COUNTERPARTS.values() for word in words}


@pytest.mark.slow
def test_hexagons_turn_each_shipped_genre_or_say_why_not():
    for entry in catalog.genres():
        try:
            load_genre(entry.name, modifiers=["hexagons"])
        except PuzzlelangError as error:
            is_clear = error.code == "no-meaning" and error.hint
            assert is_clear or re.search("both squares and hexagons|stacked twice", error.message), entry.name
