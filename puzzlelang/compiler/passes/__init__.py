"""The passes that rework a plan. `options.PASSES` describes them, with those that act during lowering."""

from __future__ import annotations

from puzzlelang.compiler.passes.groups import any_member, spread_from_goal
from puzzlelang.compiler.passes.questions import lone_questions
from puzzlelang.compiler.plan import Plan

ORDER = (lone_questions, any_member, spread_from_goal)


def optimise(plan: Plan) -> Plan:
    for step in ORDER:
        if plan.lowering.options.uses(step.__name__):
            plan = step(plan)
    return plan
