"""No shipped genre grounds to much more than it did when ground_budgets.py last measured it."""

import pytest
from ground_budgets import BUDGETS, example, ground_size

from puzzlelang.checker import catalog

NAMES = [entry.name for entry in catalog.genres()]
RULES_PER_CELL = 1500
"""The budget of a genre that has none of its own."""


@pytest.mark.parametrize("name", NAMES)
def test_example_grounds_within_its_budget(name):
    puzzle = example(name)
    budget = BUDGETS.get(name, RULES_PER_CELL * len(puzzle.board.cells))
    assert 0 < ground_size(puzzle) <= budget, f"if this is meant, run: python tests/compiler/ground_budgets.py {name}"


def test_every_budget_belongs_to_a_genre():
    assert BUDGETS.keys() <= set(NAMES)
