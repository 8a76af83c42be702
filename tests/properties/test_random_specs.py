"""The compiled program's answers are those that the evaluator accepts, for random specs on tiny boards."""

import random
import re
from contextlib import suppress
from itertools import takewhile

import pytest
from comparing import ALL_ON, FURTHER, against_brute_force, settings
from genre_mixes import PUZZLES_PER_SPEC, genre_case
from random_cases import Unsuitable, case_of, random_case
from random_specs import Writer, random_spec, whole_spec

from puzzlelang import PuzzlelangError, parse_genre
from puzzlelang.checker.library import library
from puzzlelang.checker.primitives import PRIMITIVES
from puzzlelang.model import expressions as ex

NESTING = (ex.Count, ex.Compare, ex.If, ex.Where, ex.Sum, ex.Max)
GRIDS = """given darts: number with arrow on cells given paths: paths given hints: list or dot "o" on cells
given regions: regions find shaded: cells"""


@pytest.mark.parametrize("seed", range(3, 273, 9))
def test_random_spec(seed):
    case = random_case(seed)
    print(case)
    against_brute_force(case.puzzle, settings(case.puzzle.genre))


@pytest.mark.parametrize("seed", range(0, 60 * PUZZLES_PER_SPEC, 5 * PUZZLES_PER_SPEC))
def test_changed_genre(seed):
    case = genre_case(seed)
    print(case)
    against_brute_force(case.puzzle, settings(case.puzzle.genre))


@pytest.mark.parametrize("check", FURTHER)
@pytest.mark.parametrize(("draw", "seed"), [(random_case, 30), (random_case, 49), (genre_case, 0), (genre_case, 40)])
def test_with_switches_open_givens_and_written_numbers(draw, seed, check):
    case = draw(seed)
    print(case)
    FURTHER[check](case.puzzle)


def operations(node, ways=frozenset()):
    """Each operation in a tree, with whether it stands under a `not`, and under a count, a comparison or an `if`."""
    yield type(node), ways
    ways |= {"negated"} if isinstance(node, ex.Not) else {"nested"} if isinstance(node, NESTING) else set()
    for child in node.children:
        yield from operations(child, ways)


@pytest.mark.parametrize("setting", ["plain", "negated", "nested"])
def test_every_operation(setting):
    """Goes through the phrases, and solves a case of each that brings a new operation into this setting."""
    missing, rng = set(ex.operations()) - {ex.Spot, ex.Shown, ex.Readings}, random.Random(setting)

    def new_in(genre):
        found = (each for tree in genre.trees() for each in operations(tree))
        return missing & {op for op, ways in found if setting == "plain" or setting in ways}

    genre = parse_genre(f'genre "Grids" {GRIDS}')
    writer = Writer(rng, genre)

    def case_with_news(feature):
        for _ in range(5):
            with suppress(PuzzlelangError, Unsuitable):
                spec = whole_spec(genre, [GRIDS, writer.featuring(*feature, setting)])
                return case_of(rng, spec) if new_in(parse_genre(spec)) else None

    features = takewhile(lambda _: missing, writer.features() * 3)
    for case in filter(None, map(case_with_news, features)):
        print(case)
        against_brute_force(case.puzzle, [ALL_ON])
        missing -= new_in(case.puzzle.genre)
    assert not missing


def test_the_generator_uses_every_word():
    through_modifiers = {"excused", "meanings"}
    words = {word for word in (*PRIMITIVES, *(name for name, _ in library())) if not word.startswith("_")}
    missing = words - through_modifiers
    for seed in range(20_000):
        missing -= set(re.findall(r"\w+", random_spec(random.Random(seed), seed // 20)))
        if not missing:
            break
    assert missing == set()
