"""`check` blames each wrong answer on the rule that it breaks, and marks the cells."""

import pytest
from wrong_answers import blame_lines, wrong_answers

import puzzlelang
from puzzlelang.checker import catalog

CASES = list(wrong_answers())


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.genre}-{case.rule}")
def test_check_blames_the_rule(case):
    puzzle = puzzlelang.parse_puzzle(case.puzzle, case.genre)
    judgement = puzzlelang.check(puzzle, puzzlelang.parse_answer(case.answer, puzzle))
    assert judgement.status == "invalid"
    assert case.rule in [violation.name for violation in judgement.violations]
    hidden = {name for name, unknown in puzzle.genre.unknowns.items() if unknown.hidden}
    guessing = {rule.name for rule in puzzle.genre.rules if rule.truth.grids() & hidden}
    for found, kept in zip(blame_lines(puzzle, judgement.violations), case.blamed, strict=True):
        (rule, *cells), (kept_rule, *kept_cells) = found.split(), kept.split()
        assert rule == kept_rule
        if rule.removesuffix(":") in guessing:  # the marks vary with the hidden values that the solver proposes
            assert set(cells) & set(kept_cells)
        else:
            assert cells == kept_cells


@pytest.mark.parametrize("name", [entry.name for entry in catalog.genres()])
def test_every_rule_has_a_wrong_answer(name):
    rules = {rule.name for rule in puzzlelang.load_genre(name).rules}
    assert {case.rule for case in CASES if case.genre == name} == rules
