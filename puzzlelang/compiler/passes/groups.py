"""Rewrites statements about every group into cheaper ones."""

from __future__ import annotations

from puzzlelang.compiler.passes import patterns
from puzzlelang.compiler.plan import Plan
from puzzlelang.model import build, places
from puzzlelang.model.tree import Node


def any_member(plan: Plan) -> Plan:
    def change(node: Node) -> Node:
        if node.op not in ("all", "union"):
            return node
        branches = [_over_members(branch) for branch in node.args[0].args]
        return node if tuple(branches) == node.args[0].args else Node(node.op, (build.bag(branches),), node.type)

    return plan.rewritten(change)


def _over_members(branch: Node) -> Node:
    """Where a leader's variable only stands for its group, any member does as well."""
    for clause in branch.args[0]:
        if clause.op == "in" and clause.args[1].op == "leaders":
            var, leaders = clause.args
            otherwise = branch.substitute(patterns.group_of(leaders, var), build.empty(leaders.kind))
            if sum(node == var for node in otherwise.walk()) == 1:
                branch = branch.substitute(clause, build.member(var, leaders.args[0]))
    return branch


def spread_from_goal(plan: Plan) -> Plan:
    def change(node: Node) -> Node:
        parts = node.args[0].args if node.op == "some" and node.args[0].op == "meet" else ()
        for group in (part for part in parts if part.op == "group" and part.args[2].op == "single"):
            area, joins, seed = group.args
            goal = build.meet(build.every(area.kind), *(part for part in parts if part is not group))
            if not seed.free & (goal.free | area.free | joins.free):
                return build.some(build.meet(seed, build.set_of("group", area.kind, area, joins, goal)))
        return node

    return plan.rewritten(change)


def small_groups(plan: Plan) -> Plan:
    """Where a rule bounds the size of every group, none needs following any further, in that rule or another."""
    for each in patterns.each(plan, "leaders"):
        item = each.item
        bounded = item.op == "compare" and item.args[0] in ("=", "<=", "<") and item.args[2].op == "const"
        if bounded and item.args[1] == build.count(patterns.group_of(each.domain, each.var)):
            plan.lowering.largest[each.domain.args] = max(0, item.args[2].args[0])
    return plan


def tiny_groups(plan: Plan) -> Plan:
    """That every group has at most one or two members, or exactly so many, is a matter of each member's neighbours."""
    for each in list(patterns.each(plan, "leaders")):
        (area, joins), item = each.domain.args, each.item
        sizes = [
            build.compare(op, build.count(patterns.group_of(each.domain, each.var)), build.number(n))
            for op in ("=", "<=")
            for n in (1, 2)
        ]
        if joins == patterns.ADJACENCY and item in sizes:
            moves = [move for way in places.ORTHOGONAL for move in places.offset_moves(area.kind, *way)]
            beside = build.count(build.meet(build.near(build.single(each.var), moves, area.kind), area))
            few = build.compare(item.args[0], beside, build.number(item.args[2].args[0] - 1))
            plan = plan.instead(each.truth, build.for_all([build.branch([build.member(each.var, area)], few)]))
    return plan
