"""On each tiling, each word since the release has a random case that agrees with brute force, or has no meaning."""

import random
import re
from functools import cache
from pathlib import Path

import pytest
import random_cases
from comparing import ALL_ON, against_brute_force
from hexagon_cases import COUNTERPARTS, on_hexagons
from random_cases import Unsuitable, case_of
from random_specs import Writer, whole_spec

from puzzlelang import PuzzlelangError, parse_genre
from puzzlelang.board.tilings import TILINGS
from puzzlelang.checker.library import library
from puzzlelang.checker.primitives import PRIMITIVES
from puzzlelang.diagnostics import InternalError

WORDS = {*PRIMITIVES, *(name for each in TILINGS.values() for name, _ in library(each))}
WORDS = {word for word in WORDS if not word.startswith("_")}
RELEASED = set((Path(__file__).parents[1] / "released" / "words.txt").read_text("utf-8").split())
GRIDS = (
    "given bank: shapes given regions: regions given darts: number with arrow on cells find shaded: cells",
    "find flow: directed links between cells",
    "find halves: triangles or blank",
)
# What the tiling lacks, though the word is known there, with a use of it.
REFUSED = {
    "squares": {},
    "hexagons": {word: f"same_shape(shaded, {word}(9))" for word in ("pentomino", "tetromino")},
}


def refusal(tiling, statement):
    """The error for a statement that has no meaning on the tiling, if it has none."""
    try:
        parse_genre(f'genre "Word" board of {tiling} find shaded: cells rule a "A." {statement}')
    except PuzzlelangError as error:
        return error if error.code == "no-meaning" else None
    return None


@cache
def meaningless(tiling):
    refusals = {word: refusal(tiling, REFUSED[tiling].get(word, f"some({word})")) for word in sorted(WORDS)}
    return {word: error for word, error in refusals.items() if error}


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_word_without_meaning_names_its_counterpart(tiling):
    refusals = meaningless(tiling)
    assert refusals
    assert [word for word, error in refusals.items() if not error.hint] == []


def words_in(text):
    return set(re.findall(r"\w+", text))


def specs(rng, tiling, wanted):
    """Specs that each show in a derived grid a phrase about their unknown that may use these words, shortest first."""
    leads = wanted | {"shape"} | {word for word, others in COUNTERPARTS.items() if wanted & set(others)}
    drawn = {}
    for grids in GRIDS:
        genre = parse_genre(f'genre "Grids" {grids}')
        writer = Writer(rng, genre)
        for feature in [each for each in writer.features() if words_in(each[1]) & leads] * 10:
            spec = whole_spec(genre, [grids, writer.featuring(*feature, "shown")])
            spec = on_hexagons(rng, spec) if tiling == "hexagons" else spec
            if words_in(probe := spec.partition("find probe")[2]) & genre.unknowns.keys():
                drawn[spec] = probe
    return [(spec, words_in(drawn[spec])) for spec in sorted(drawn, key=lambda spec: len(drawn[spec]))]


@pytest.mark.slow
@pytest.mark.parametrize("tiling", TILINGS)
def test_every_new_word_agrees_with_brute_force(tiling, monkeypatch):
    monkeypatch.setattr(random_cases, "MAX_SIZE", 3000)  # some words are large once written out
    monkeypatch.setattr(random_cases, "affordable", lambda _: 8)
    rng, refused = random.Random(1), meaningless(tiling).keys()
    missing = WORDS - RELEASED - refused
    for spec, words in specs(rng, tiling, missing):
        if words & missing and not words & refused:
            try:
                case = case_of(rng, spec)
            except InternalError:
                raise
            except (PuzzlelangError, Unsuitable):
                continue
            print(case)
            if len(case.puzzle.board.cells) > 3 and against_brute_force(case.puzzle, [ALL_ON]):
                missing -= words
    assert missing == set()
