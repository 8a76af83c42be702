"""Sets that a rule makes equal to one that the puzzle fixes."""

from __future__ import annotations

from puzzlelang.compiler.plan import Plan
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def fixed_sets(plan: Plan) -> Plan:
    """A found set that must equal a fixed one is replaced by it in all other rules."""
    is_fixed = plan.lowering.is_fixed
    for truth in plan.truths():
        match truth:
            case ex.Not(ex.Some(ex.Minus(fixed, found))) if fixed.kind == found.kind:
                equality = {truth, build.subset(found, fixed)} - {build.TRUE}
                if is_fixed(fixed) and not is_fixed(found) and equality <= set(plan.truths()):
                    plan = _standing_in(plan, found, fixed, equality)
    return plan


def _standing_in(plan: Plan, found: Node, fixed: Node, equality: set[Node]) -> Plan:
    plan.lowering.stand_ins[found] = fixed
    plan.lowering.shared.setdefault(found, None)  # only the equality still speaks of it, so it needs no predicate
    return plan.changed(lambda _, truth: truth if truth in equality else truth.substitute(found, fixed))
