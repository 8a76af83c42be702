"""A number grid in which each cell holds the size of its group of equal numbers: the groups are chosen instead."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang.board.places import CELLS, LINKS
from puzzlelang.compiler import tables
from puzzlelang.compiler.logic import Definition
from puzzlelang.compiler.passes import patterns
from puzzlelang.compiler.passes.patterns import Each
from puzzlelang.compiler.plan import Plan, Step
from puzzlelang.compiler.tables import Table
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model.expressions import Node


def sized_groups(plan: Plan) -> Plan:
    for rule in patterns.each(plan, "leaders"):
        area, joins = rule.domain.args
        if patterns.is_plain_choice(plan, area) and joins.called("equal_links") == (area,) and _holds_sizes(rule):
            unknown = plan.genre.unknowns[area.args[0]]
            unbounded = (unknown.low, unknown.high) == (build.number(1), build.count(build.every(CELLS)))
            if unbounded and not unknown.blank and not plan.genre.wraps:
                return _sized(plan, rule, unknown.name)
    return plan


def _holds_sizes(rule: Each) -> bool:
    group, inner = patterns.group_of(rule.domain, rule.var), rule.item
    if inner.op != "all" or len(inner.args[0].args) != 1:
        return False
    clauses, item = inner.args[0].args[0].args
    if len(clauses) != 1 or clauses[0].args[1:] != (group,):
        return False
    return patterns.equated(item, build.count(group)) == patterns.read(rule.domain.args[0].args[0], clauses[0].args[0])


def _sized(plan: Plan, rule: Each, name: str) -> Plan:
    givens = next((each for each in patterns.each(plan, "grid") if _gives_numbers(plan, each, name)), None)
    links = rule.domain.args[1].called("equal_links")
    joins = any(
        node.called("equal_links") == links for tree in plan.instead(rule.truth).truths() for node in tree.walk()
    )
    values = {"grid": name, "summed": True, "clues": givens and givens.domain.args[0], "joins": joins}
    definition = Definition("sizes", "size", {"L": Var(LINKS)}, {}, values, chooses=True)
    origin = plan.rule_of(rule.truth)
    plan = plan.instead(rule.truth)
    if givens:
        plan = plan.instead(givens.truth).reading(Table(tables.reach, (givens.domain.args[0], "shared")))

    def joined(node: Node) -> Node:
        return patterns.defined(definition, "joined", "L", LINKS) if node.called("equal_links") == links else node

    plan = plan.rewritten(joined)
    trees = [*plan.truths(), *(unknown.formula for unknown in plan.genre.unknowns.values() if unknown.formula)]
    needed = any(node.op == "read" and node.args[0] == name for tree in trees for node in tree.walk())
    numbers = Definition("sizes_as_numbers", "numbers", {}, {}, {"grid": name}, chooses=True)
    steps = (Step(origin, numbers, "" if needed else "values"), *plan.steps)
    return replace(plan, steps=steps, choices=plan.choices | {name: definition})


def _gives_numbers(plan: Plan, each: Each, name: str) -> bool:
    clues = each.domain.args[0]
    plain = patterns.shows_its_numbers(plan, each.domain) and clues in plan.lowering.lone and not plan.genre.cipher
    return plain and patterns.equated(each.item, patterns.read(name, each.var)) == patterns.read(clues, each.var)
