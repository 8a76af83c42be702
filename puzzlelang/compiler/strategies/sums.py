"""A given sum of numbers that other rules make distinct: the set of those numbers is chosen from a list."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlelang.analysis.distinct import Different, different_numbers
from puzzlelang.analysis.statements import Each, equal_to
from puzzlelang.compiler import logic, predicates
from puzzlelang.compiler.logic import Definition, Formula, Input, both, either
from puzzlelang.compiler.plan import Plan, PlanStep
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.strategies.distinct import in_any_set, sets_of
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def listed_sums(plan: Plan) -> Plan:
    """Distinct numbers with a given sum are one of the few sets that have it."""
    for step, each in list(plan.statements()):
        if isinstance(each.area, ex.GridSet) and not any(isinstance(clause, ex.In) for clause in each.clauses):
            match equal_to(each.item, shown := ex.Read(each.area.grid, each.var)):
                case ex.Sum(ex.Bag([ex.Branch([ex.In(cell, area)], ex.Read(grid, place))])) if place == cell:
                    is_fixed = plan.lowering.is_fixed(each.area) and plan.lowering.is_fixed(area)
                    if is_fixed and grid in plan.genre.unknowns:
                        plan = _listed(plan, step, each, shown, grid, area)
    return plan


def _listed(plan: Plan, step: PlanStep, each: Each, shown: Node, grid: str, area: Node) -> Plan:
    unknown = plan.genre.unknowns[grid]
    reasons = [(other, found) for other, truth in plan.conjuncts() for found in different_numbers(truth, unknown)]
    reasons = [(other, found) for other, found in reasons if all(map(plan.lowering.is_fixed, found.clauses))]
    if not reasons or unknown.blank or not (unknown.low and unknown.high):
        return plan
    local = {"K": Var(each.var.kind), "G": Var(), "X": Var(area.kind), "Y": Var(area.kind), "N": Var()}
    key, group, x, y, number = local.values()
    scope = plan.scope.binding(each.var, key, each.area)
    in_force = scope.truth(build.conjunction(step.guard, *each.clauses, *(other.guard for other, _ in reasons)))
    total, different = scope.value(shown), [found for _, found in reasons]
    families = [sets_of(plan, found) for found in different if found.other is None]
    inputs = {
        "total": Input(exists(total.vars, both(total.formula, logic.test("=", number, total.term), in_force)), "KN"),
        "summed": Input(both(scope.member(each.area, key), scope.member(area, x)), "KX"),
        "distinct": Input(in_any_set(families, group, x), "GX"),
        "differ": Input(either(*_pairs(plan, different, x, y)), "XY"),
        "number": Input(scope.member(ex.Range(unknown.low, unknown.high), number), "N"),
    }
    values, aliases = {"pairs": inputs["differ"].formula != logic.FALSE}, {"found": predicates.found(grid)}
    return plan.adding(step, Definition("structures/sums", local, inputs, values, aliases, chooses=True))


def _pairs(plan: Plan, reasons: list[Different], x: Var, y: Var) -> Iterator[Formula]:
    for found in reasons:
        if found.other is not None:
            vars, met, inner = plan.scope.clauses(found.clauses)
            one, other = inner.place(found.place), inner.place(found.other)
            yield exists(vars, both(met, logic.test("=", x, one), logic.test("=", y, other)))
