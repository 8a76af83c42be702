"""No genre with a budget grounds to much more than it did when ground_budgets.py last measured it."""

import pytest
from ground_budgets import BUDGETS, example, ground_size

from puzzlelang.checker import catalog

NAMES = [entry.name for entry in catalog.genres()]


@pytest.mark.parametrize("name", BUDGETS)
def test_example_grounds_within_its_budget(name):
    puzzle, budget = example(name), BUDGETS[name]
    assert 0 < ground_size(puzzle) <= budget, f"if this is meant, run: python tests/compiler/ground_budgets.py {name}"


def test_every_budget_belongs_to_a_genre():
    assert BUDGETS.keys() <= set(NAMES)
