"""Checking an answer that leaves something out."""

import pytest

import puzzlelang
from puzzlelang import LimitError, PuzzlelangError

TWO_LAYERS = 'genre "Two"\nfind shaded: cells\nfind dot: cells\nrule dots "Dots are shaded." dot is shaded\n'


def judged(genre, puzzle, answer):
    puzzle = puzzlelang.parse_puzzle(puzzle, genre)
    return puzzlelang.check(puzzle, puzzlelang.parse_answer(answer, puzzle))


@pytest.mark.parametrize(("shaded", "broken"), [(". .\n# #", []), (". .\n. #", ["sight"])])
def test_a_derived_grid_can_stand_for_the_one_that_it_follows_from(shaded, broken):
    judgement = judged("cave-loop", "2 .\n. .", f"shaded:\n{shaded}")
    assert [violation.name for violation in judgement.violations] == broken
    assert judgement.answer.keys() == {"line", "shaded"}


def test_a_grid_may_be_left_out_only_where_it_follows():
    genre = puzzlelang.parse_genre(TWO_LAYERS)
    assert judged(genre, "rows: 1\ncolumns: 2", "shaded:\n. .").status == "valid"
    with pytest.raises(PuzzlelangError, match="leaves out `dot`"):
        judged(genre, "rows: 1\ncolumns: 2", "shaded:\n# .")


@pytest.mark.parametrize(
    "statement",
    [
        "for each n in 1 to 2000000000: n > 0",
        "for each a in cells, b in cells, c in cells, d in cells: some(a + b + c + d)",
    ],
)
def test_a_runaway_requirement_is_refused(statement):
    genre = puzzlelang.parse_genre(f'{TWO_LAYERS}require slow "It takes long." {statement}')
    with pytest.raises(LimitError, match="takes too long"):
        puzzlelang.blank_puzzle(genre, 30, 30)
