"""Groups that each hold some of a set: they are all found from that set."""

from __future__ import annotations

from puzzlelang.analysis import structures
from puzzlelang.analysis.statements import Grouping
from puzzlelang.analysis.structures import Holding
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.strategies.anchors import given_covers
from puzzlelang.compiler.strategies.owners import Owners
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def covered_groups(plan: Plan) -> Plan:
    """Where each group holds some given place, what is said of every group is said of the groups of those places."""
    for grouping in plan.open_groupings():
        covers = [each for each in structures.holdings(grouping, plan.truths()).values() if each.low]
        for holding in (each for each in covers if each.marks.kind == grouping.area.kind):
            plan = _reached(plan, grouping, holding)
        fixed = next((each for each in given_covers(plan, grouping) if plan.lowering.is_fixed(each.marks)), None)
        if fixed and fixed.marks.kind == grouping.area.kind:
            plan = _covered(plan, grouping, fixed)
    return plan


def _reached(plan: Plan, grouping: Grouping, holding: Holding) -> Plan:
    """The plan with a conjunct that says no more than that each group holds some mark, which takes one flood."""
    if isinstance(holding.marks, ex.Every) or any(_only_covers(grouping, each, holding) for each in holding.rests_on):
        return plan
    return plan.adding(
        plan.step_of(holding.rests_on[0]), build.subset(grouping.area, ex.Group(*grouping, holding.marks))
    )


def _covered(plan: Plan, grouping: Grouping, holding: Holding) -> Plan:
    owners = Owners(grouping, build.meet(holding.marks, grouping.area), grouping.of, repeat=True)
    return plan.changed(lambda _, truth: truth if _only_covers(grouping, truth, holding) else owners.rewritten(truth))


def _only_covers(grouping: Grouping, truth: Node, holding: Holding) -> bool:
    own = structures.holdings(grouping, [truth]).get(holding.marks)
    return own is not None and (own.low, own.high) == (1, None)
