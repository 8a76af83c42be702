"""The passes that rework a plan. `options.PASSES` describes them, with those that act during lowering."""

from __future__ import annotations

from puzzlelang.compiler.passes.anchors import anchored_groups
from puzzlelang.compiler.passes.counters import region_counters
from puzzlelang.compiler.passes.equalities import fixed_sets
from puzzlelang.compiler.passes.groups import any_member, small_groups, spread_from_goal, tiny_groups
from puzzlelang.compiler.passes.pieces import listed_pieces, listed_tiles
from puzzlelang.compiler.passes.planarity import uncrossed_colours
from puzzlelang.compiler.passes.questions import lone_questions
from puzzlelang.compiler.passes.runs import placed_runs
from puzzlelang.compiler.passes.sizes import sized_groups
from puzzlelang.compiler.passes.sums import listed_sums
from puzzlelang.compiler.plan import Plan

ORDER = (
    lone_questions,
    uncrossed_colours,
    sized_groups,
    small_groups,
    listed_pieces,
    listed_tiles,
    anchored_groups,
    placed_runs,
    region_counters,
    listed_sums,
    tiny_groups,
    any_member,
    spread_from_goal,
    fixed_sets,
)


def optimise(plan: Plan) -> Plan:
    for step in ORDER:
        if plan.lowering.options.uses(step.__name__):
            plan = step(plan)
    return plan
