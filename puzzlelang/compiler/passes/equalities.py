"""Sets that a rule makes equal to one that the puzzle fixes."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang.compiler.plan import Plan
from puzzlelang.model import build
from puzzlelang.model.expressions import Node


def fixed_sets(plan: Plan) -> Plan:
    """Where a found set must equal a fixed one, every other statement speaks of the fixed one."""
    for truth in list(plan.truths()):
        if truth.op == "not" and truth.args[0].op == "some" and truth.args[0].args[0].op == "minus":
            fixed, found = truth.args[0].args[0].args
            if fixed.kind == found.kind and plan.lowering.is_fixed(fixed) and not plan.lowering.is_fixed(found):
                equality = {truth, build.subset(found, fixed)} - {build.TRUE}
                plan = _standing_in(plan, found, fixed, equality) if equality <= set(plan.truths()) else plan
    return plan


def _standing_in(plan: Plan, found: Node, fixed: Node, equality: set[Node]) -> Plan:
    plan.lowering.shared.setdefault(found, None)  # only the equality still speaks of it, so it needs no predicate
    steps = (
        step._replace(work=step.work.substitute(found, fixed))
        if isinstance(step.work, Node) and step.work not in equality
        else step
        for step in plan.steps
    )
    return replace(plan, steps=tuple(steps))
