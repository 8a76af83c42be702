"""Sums whose weights are large, but whose values fit in 32 bits, come out as in Python."""

from itertools import product

import pytest
from comparing import all_answers

import puzzlelang


def answers(find, rule, puzzle="rows: 1\ncolumns: 2"):
    genre = puzzlelang.parse_genre(
        f'genre "Test" given clues: number on cells find n: number {find} rule only "." {rule}'
    )
    found = all_answers(puzzlelang.parse_puzzle(puzzle, genre))
    return sorted(tuple(number for _, number in sorted(answer["n"].items())) for answer, _ in found)


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ("sum(400000000 for each c in cells where n(c) > 0) > 0", lambda a, b: a or b),
        ("sum(-400000000 for each c in cells where n(c) > 1) < -400000000", lambda a, b: min(a, b) > 1),
        ("400000000 * count(c for each c in cells where n(c) > 0) >= 400000001", lambda a, b: a and b),
        ("sum(clues(c) for each c in cells where n(c) > 0) > 300000000", lambda a, b: b),
        ("sum(40000000 * n(c) for each c in cells) > 400000000", lambda a, b: a + b > 10),
        ("sum(30000000 * (n(c) - 4) for each c in cells) = -30000000", lambda a, b: a + b == 7),
        ("sum(400000000 for each c in cells where n(c) > 0) / 400000000 = 1", lambda a, b: bool(a) != bool(b)),
    ],
)
def test_a_weight_counts_once(rule, holds):
    found = answers("from 0 to 9", rule, "clues:\n300000000 400000000")
    assert found == [pair for pair in product(range(10), repeat=2) if holds(*pair)]


def test_a_small_sum_over_a_wide_range():
    assert answers("from 1000000 to 1001500", "total(n, cells) = 2000001") == [(10**6, 10**6 + 1), (10**6 + 1, 10**6)]


def test_a_sum_that_could_pass_32_bits_is_refused():
    with pytest.raises(puzzlelang.PuzzlelangError, match="could pass 2147483647"):
        answers("from 0 to 9", "sum(1100000000 for each c in cells where n(c) > 0) > 0")
