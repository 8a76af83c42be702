"""Statements about groups that only look at neighbours need no flood."""

from __future__ import annotations

from puzzlelang.analysis import structures
from puzzlelang.analysis.locality import localised, parts_grid
from puzzlelang.analysis.normal_form import normal
from puzzlelang.analysis.rectangles import as_corners, holds_of_rectangles, no_bends, rectangles
from puzzlelang.analysis.statements import (
    Grouping,
    as_each,
    groupings,
    lies_in,
    only_through,
)
from puzzlelang.board.places import LINKS, VERTICES
from puzzlelang.compiler.plan import Plan
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def local_groups(plan: Plan) -> Plan:
    """What is asked of a group beside one of its members is asked of neighbours."""
    genre = plan.genre
    for step, truth in list(plan.conjuncts()):
        if corners := as_corners(genre, _of_every_group(plan, truth)):
            plan = plan.adding(step, *corners).without([truth])
    plan = plan.changed(lambda step, truth: truth if step.axiom else localised(genre, truth))
    for grouping in plan.open_groupings():
        if parts_grid(genre, grouping) and (reasons := rectangles(genre, grouping, plan.truths())):
            plan = _among_rectangles(plan, grouping, reasons)
    return plan


def _of_every_group(plan: Plan, truth: Node) -> Node:
    """What is said of each mark's group is said of every group, if each holds a mark and no mark is in none."""
    if (each := as_each(truth)) is None:
        return truth
    others = [other for other in plan.truths() if other != truth]
    for grouping in groupings(truth):
        holding = structures.holdings(grouping, others).get(each.area)
        is_inside = lies_in(each.area, grouping.area) or normal(build.subset(each.area, grouping.area)) in others
        if holding and holding.low and is_inside and only_through(each.var, each.rest, grouping):
            return normal(build.for_each(each.var, grouping.leaders, each.rest))
    return truth


def _among_rectangles(plan: Plan, grouping: Grouping, reasons: tuple[Node, ...]) -> Plan:
    """That the parts are rectangles, and that no border lies within one, is a matter of the links round each vertex."""
    vertex, tiling = ex.variable(VERTICES), plan.genre.tiling
    axiom = next((each for step, each in plan.conjuncts() if step.axiom and grouping in groupings(each)), None)
    if axiom is None:
        return plan
    step = plan.step_of(reasons[0])
    plan = plan.without(truth for truth in plan.truths() if holds_of_rectangles(grouping, truth))
    plan = plan.adding(step, *no_bends(plan.genre, grouping))
    around = build.near(build.single(vertex), tiling.contact_moves(VERTICES, LINKS), LINKS)
    three = ex.Compare("!=", ex.Count(build.meet(around, grouping.joins)), ex.Int(3))
    return plan.instead(axiom, build.for_each(vertex, build.every(VERTICES), three))
