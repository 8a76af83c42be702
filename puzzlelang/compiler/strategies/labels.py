"""Groups whose clues all show one number: every place takes the number of its group as a label."""

from __future__ import annotations

from puzzlelang.analysis import structures
from puzzlelang.analysis.statements import Grouping
from puzzlelang.compiler import logic
from puzzlelang.compiler.logic import Definition, Input, both
from puzzlelang.compiler.lower.groups import adjacent
from puzzlelang.compiler.plan import Plan, PlanStep
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex


def labelled_groups(plan: Plan) -> Plan:
    """Where the clues of a group must be equal, each place takes a label, which neighbours in a group share."""
    for step, truth in list(plan.conjuncts()):
        if (found := structures.equal_clues(truth)) and found[1] in plan.genre.givens:
            grouping, grid = found
            if grid not in plan.lowering.lone and plan.genre.givens[grid].form in ("number", "letter"):
                plan = plan.adding(step, _labels(plan, step, grouping, grid)).without([truth])
    return plan


def _labels(plan: Plan, step: PlanStep, grouping: Grouping, grid: str) -> Definition:
    kind, scope = grouping.area.kind, plan.scope
    x, y, number, var = Var(kind), Var(kind), Var(), ex.variable(kind)
    clues = ex.GridSet(grid, kind)
    shown = scope.binding(var, x, clues).value(ex.Read(grid, var))
    own = exists(shown.vars, both(shown.formula, logic.test("=", number, shown.term)))
    joined = both(scope.member(grouping.area, x), adjacent(scope, grouping.joins, x, y), scope.member(grouping.area, y))
    inputs = {
        "place": Input(scope.member(build.every(kind), x), "X"),
        "clue": Input(both(scope.member(clues, x), own), "XN"),
        "step": Input(both(scope.truth(step.guard), joined), "XY", given="X"),
    }
    return Definition("structures/labels", {"X": x, "Y": y, "N": number}, inputs, chooses=True)
