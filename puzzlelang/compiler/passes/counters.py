"""A given count over a large region runs as a counter, whose steps let the solver learn about parts of the region."""

# mypy: disable-error-code="arg-type"
from __future__ import annotations

from dataclasses import replace

from puzzlelang.board.places import CELLS
from puzzlelang.compiler import predicates, tables
from puzzlelang.compiler.logic import Definition, Input
from puzzlelang.compiler.lower.nodes import SolverAtom
from puzzlelang.compiler.passes import patterns
from puzzlelang.compiler.plan import Plan, Step
from puzzlelang.compiler.tables import Table
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build


def region_counters(plan: Plan) -> Plan:
    for each in patterns.each(plan, "grid"):
        clues = each.domain.args[0]
        counted = patterns.equated(each.item, patterns.read(clues, each.var))
        parts = counted.args[0].args if counted and counted.op == "count" and counted.args[0].op == "meet" else ()
        region = next((part for part in parts if part.op == "figure_at" and part.args[1] == each.var), None)
        if not (
            counted and region and patterns.shows_its_numbers(plan, each.domain) and plan.lowering.is_fixed(region)
        ):
            continue
        area, x = patterns.without(counted.args[0], region), Var(CELLS)
        if area and area.kind == CELLS and not area.free and plan.genre.givens[region.args[0]].form == "regions":
            inputs = {"member": Input(plan.scope.member(area, x), given="X")}
            counter = Definition("counter", "counter", {"X": x}, inputs, {"clues": predicates.given(clues)})
            clauses = [build.member(each.var, each.domain), build.negation(SolverAtom("counted", (each.var,)))]
            step = Step(plan.rule_of(each.truth), counter, "counted")
            plan = plan.instead(each.truth, build.for_all([build.branch(clauses, each.item)]))
            return replace(plan, steps=(*plan.steps, step)).reading(Table(tables.counted, (clues, region.args[0])))
    return plan
