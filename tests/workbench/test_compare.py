"""Holds `compare` to `check`, and to trying every puzzle."""

from dataclasses import replace
from itertools import product

import pytest
from workbench_oracle import LAMPS, answers

import puzzlelang
from puzzlelang import PuzzlelangError, load_genre, parse_genre
from puzzlelang.model.genre import Clue

PAIRED = """find hidden rope: links between cells
rule paired "Shaded cells pair off." for each c in cells: degree(rope, c) = count(c & shaded)
"""


def test_cave_and_its_loop_are_equivalent():
    assert puzzlelang.compare(load_genre("cave"), load_genre("cave-loop"), 5, 5).status == "equivalent"


@pytest.mark.parametrize(
    ("first", "second", "stronger", "rule"),
    [("cave", "hoehlenraetsel", "second", "narrow"), ("sentinels", "sentinal-view", None, "sight")],
)
def test_check_confirms_each_witness(first, second, stronger, rule):
    genres = {"first": load_genre(first), "second": load_genre(second)}
    comparison = puzzlelang.compare(*genres.values(), 5, 5)
    assert (comparison.status, comparison.stronger) == ("different", stronger) and comparison.witnesses
    for witness in comparison.witnesses:
        assert [violation.name for violation in witness.violations] == [rule]
        for side, genre in genres.items():
            judgement = puzzlelang.check(replace(witness.puzzle, genre=genre), witness.answer)
            assert judgement.status == ("valid" if side == witness.accepted_by else "invalid")


@pytest.mark.parametrize(
    ("more", "changes"),
    [
        ("", {"rules": ["count(shaded) + count(clues) <= count(cells)"]}),
        ("", {"rules": ["count(shaded) < 3"]}),
        ("", {"rules": ["for each c in clues: clues(c) < 2"]}),
        ("", {"without": ["clear"]}),
        ("", {"without": ["clear"], "rules": ["some(shaded)"]}),
        ("", {"modifiers": ["off-by-one"]}),
        ("", {"modifiers": ["liar"]}),
        (PAIRED, {}),
        ('find hidden copy: cells\nrule same "A copy." copy = shaded\n', {}),
    ],
)
def test_compare_agrees_with_trying_every_puzzle(more, changes):
    first, second = parse_genre(LAMPS), parse_genre(LAMPS + more, **changes)
    blank, only = puzzlelang.blank_puzzle(first, 1, 3), set()
    for numbers in product([None, 0, 1, 2, 3], repeat=3):
        clues = {cell: Clue((n,)) for cell, n in zip(sorted(blank.board.cells), numbers, strict=True) if n is not None}
        one, other = (answers(replace(blank, genre=genre, clues={"clues": clues})) for genre in (first, second))
        only |= {"first" for each in one if each not in other} | {"second" for each in other if each not in one}
    comparison = puzzlelang.compare(first, second, 1, 3)
    assert comparison.status == ("different" if only else "equivalent")
    assert {witness.accepted_by for witness in comparison.witnesses} == only
    assert comparison.stronger == (({"first", "second"} - only).pop() if len(only) == 1 else None)


def test_compare_tries_every_division_into_regions():
    rooms = 'genre "Rooms" given regions: regions find shaded: cells\n'
    first = parse_genre(rooms, rules=["for each r in regions: connected(shaded & r)"])
    second = parse_genre(rooms, rules=["for each r in regions: count(groups(shaded & r)) < 2 or count(r) = 5"])
    (witness,) = puzzlelang.compare(first, second, 2, 3).witnesses
    assert witness.accepted_by == "second" and 5 in map(len, witness.puzzle.figures["regions"].values())
    assert puzzlelang.compare(first, second, 2, 2).status == "equivalent"


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [("cave", "masyu", "different things"), ("cave", "sentinels", "no answer grid"), ("cave", "aqre", "only one has")],
)
def test_genres_that_share_no_puzzles_are_refused(first, second, cause):
    with pytest.raises(PuzzlelangError, match=cause):
        puzzlelang.compare(load_genre(first), load_genre(second), 3, 3)


def test_no_proof_is_claimed_for_what_was_not_tried():
    plain = parse_genre(LAMPS, modifiers=["cipher"])
    assert puzzlelang.compare(plain, plain, 2, 2).status == "equivalent"
    with pytest.raises(PuzzlelangError, match="without letters"):
        puzzlelang.compare(plain, parse_genre(LAMPS, modifiers=["cipher"], rules=["count(letters) < 99"]), 2, 2)


def compared(first, second, rows=1, columns=3):
    return puzzlelang.compare(parse_genre(f'genre "A" {first}'), parse_genre(f'genre "B" {second}'), rows, columns)


def test_a_range_tells_genres_apart_where_it_cuts_off_a_meaning():
    """A shown 2 may stand for 3 only in the second."""
    spec = "with off-by-one given clues: number from 0 to {} on cells find shaded: cells "
    spec += 'clue a "." c in clues counts shaded'
    comparison = compared(spec.format(2), spec.format(3))
    assert (comparison.status, comparison.stronger) == ("different", "first")


def test_a_hidden_grid_with_an_empty_range_rejects_every_answer():
    """Without clues, the second has no answer."""
    spec = "given clues: number on cells find shaded: cells "
    comparison = compared(spec, spec + "find hidden label: number from 1 to count(clues) on cells")
    assert (comparison.status, comparison.stronger) == ("different", "second")


@pytest.mark.parametrize(
    ("given", "rule", "untried"),
    [
        ("regions: regions", "no(inner_borders(regions) within shaded)", "borders inside a region"),
        ("fleet: list", "count(fleet) <= 9", "long lists"),
        ("clues: list on cells", "for each c in clues: not (nth(clues(c), 5) = 1)", "long lists"),
    ],
)
def test_no_proof_where_the_difference_lies_in_puzzles_that_are_not_tried(given, rule, untried):
    plain = f"given {given} find shaded: cells "
    strict = f'{plain} rule more "." {rule}'
    with pytest.raises(PuzzlelangError, match=f"without {untried}"):
        compared(plain, strict, 2, 2)
    assert compared(strict, f'{strict} rule idle "." count(shaded) <= 4', 2, 2).status == "equivalent"


def test_a_double_line_is_no_directed_line():
    with pytest.raises(PuzzlelangError, match="different kind of grid"):
        compared("find line: double links between cells", "find line: directed links between cells")
