"""A given sum of numbers that another rule makes distinct: the set of those numbers is chosen from a list."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from puzzlelang.compiler import logic, terms
from puzzlelang.compiler.logic import Definition, Formula, Input, both, either
from puzzlelang.compiler.passes import patterns
from puzzlelang.compiler.plan import Plan, Step
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Var
from puzzlelang.model.expressions import Node


def listed_sums(plan: Plan) -> Plan:
    steps = []
    for each in patterns.each(plan, "grid"):
        total = patterns.equated(each.item, patterns.read(each.domain.args[0], each.var))
        summed = _cells_read(plan, total.args[0]) if total and total.op == "sum" else None
        if summed is None or not plan.lowering.is_fixed(each.domain):
            continue
        grid, area = summed
        unknown, key, group, x, number = plan.genre.unknowns[grid], Var(each.var.kind), Var(), Var(area.kind), Var()
        distinct = either(*_distinct_sets(plan, grid, group, x))
        if distinct == logic.FALSE or unknown.blank or not (unknown.low and unknown.high):
            continue
        scope = plan.scope.binding(each.var, key, each.domain)
        shown, low, high = (
            scope.value(patterns.read(each.domain.args[0], each.var)),
            *map(scope.value, (unknown.low, unknown.high)),
        )
        within = both(low.formula, high.formula, logic.Between(number, low.term, high.term))
        inputs = {
            "totals": Input(exists(shown.vars, both(shown.formula, logic.test("=", number, shown.term))), "KN"),
            "cells": Input(both(scope.member(each.domain, key), scope.member(area, x)), "KX"),
            "distinct": Input(distinct, "GX"),
            "numbers": Input(exists([*low.vars, *high.vars], within), "N"),
        }
        local = {"K": key, "G": group, "X": x, "N": number}
        steps.append(
            Step(plan.rule_of(each.truth), Definition("listed_sums", "sum", local, inputs, {"grid": grid}, True))
        )
    return replace(plan, steps=(*plan.steps, *steps))


def _cells_read(plan: Plan, bag: Node) -> tuple[str, Node] | None:
    """The unknown grid and the fixed set, if the bag is the grid's numbers in that set."""
    if len(bag.args) != 1 or len(bag.args[0].args[0]) != 1:
        return None
    (clause,), item = bag.args[0].args
    if clause.op != "in" or item.op != "read" or item.args[1] != clause.args[0]:
        return None
    known = item.args[0] in plan.genre.unknowns and plan.lowering.is_fixed(clause.args[1])
    return (item.args[0], clause.args[1]) if known else None


def _distinct_sets(plan: Plan, grid: str, group: Var, x: Var) -> Iterator[Formula]:
    """That x is in the set named `group`, in which the grid's numbers differ."""
    branches = (branch.args for truth in plan.truths() if truth.op == "all" for branch in truth.args[0].args)
    for tag, (clauses, item) in enumerate(branches):
        read = _cells_read(plan, item.args[0]) if item.op == "distinct" else None
        if read and read[0] == grid and all(map(plan.lowering.is_fixed, clauses)):
            vars, met, inner = plan.scope.clauses(clauses)
            yield exists(
                vars, both(met, inner.member(read[1], x), logic.test("=", group, terms.Calc("tuple", (tag, *vars))))
            )
