"""On random specs, `explain` leaves exactly the values that brute force finds in some answer."""

import pytest
from brute_force import accepted
from random_cases import random_case

from puzzlelang.workbench import Explanation
from puzzlelang.workbench.boards import values_of
from puzzlelang.workbench.explain.task import explain


@pytest.mark.parametrize("seed", [*range(0, 200, 10), 311, 326])
def test_no_step_rules_out_an_answer(seed):
    case = random_case(seed)
    puzzle, fields = case.puzzle, {}
    for changes in explain(puzzle, False, 1):
        fields |= changes
    every = [values_of(puzzle, {name: dict(grid) for name, grid in each}) for each in accepted(puzzle)]
    assert (fields["status"] == "none") == (not every), case
    explanation = Explanation(puzzle=puzzle, **fields)
    marks = explanation.marks_after(len(explanation.steps))
    decided = {(name, place) for step in explanation.steps for name, grid in step.decided.items() for place in grid}
    for name, place in decided:
        assert marks[name][place] == {answer[name, place] for answer in every}, case
