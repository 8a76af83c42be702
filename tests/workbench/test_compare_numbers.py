"""`compare` tries every number that could matter, and the defaults of parameters."""

import pytest

from puzzlelang import PuzzlelangError, compare, parse_genre

NEAR = """genre "Near" given clues: number on cells find shaded: cells
clue most "At most so many touch it." c in clues: count(shaded & touching(c)) is 0 to clues(c)
"""


def counting(rule, k, j=0):
    return parse_genre(f'genre "K" given k: number = {k} given j: number = {j} find shaded: cells rule a "." {rule}')


def test_a_clue_at_the_end_of_a_range_takes_every_value():
    few = NEAR + 'rule few "." for each c in clues: count(shaded & touching(c)) < 3'
    comparison = compare(parse_genre(NEAR), parse_genre(few), 2, 2)
    assert (comparison.status, comparison.stronger) == ("different", "second")


def test_agreeing_on_small_numbers_is_no_proof():
    far = NEAR + 'rule far "." for each a, b in clues: clues(a) * clues(a) != 1000 * clues(b) + 1000000'
    with pytest.raises(PuzzlelangError, match="leaves open whether they do on larger ones"):
        compare(parse_genre(NEAR), parse_genre(far), 1, 2)


def test_defaults_that_differ_make_genres_differ():
    comparison = compare(counting("count(shaded) <= k", 1), counting("count(shaded) <= k", 2), 1, 3)
    (witness,) = comparison.witnesses
    assert (comparison.status, comparison.stronger, witness.accepted_by) == ("different", "first", "second")
    assert len(witness.answer["shaded"]) == 2


def test_a_puzzle_may_state_one_parameter_and_leave_out_another():
    rule = "count(shaded) = k + j"
    assert compare(counting(rule, 1, 0), counting(rule, 0, 1), 1, 1).status == "different"


def test_defaults_that_differ_in_name_only_do_not():
    assert compare(counting("count(shaded) <= k", 2), counting("count(shaded) <= k", 3), 1, 2).status == "equivalent"
