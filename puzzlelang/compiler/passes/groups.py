"""Rewrites statements about every group into cheaper ones."""

# mypy: disable-error-code="arg-type"
from __future__ import annotations

from itertools import combinations

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, LINKS
from puzzlelang.compiler.passes import patterns
from puzzlelang.compiler.plan import Plan
from puzzlelang.model import build
from puzzlelang.model.expressions import Node


def any_member(plan: Plan) -> Plan:
    def change(node: Node) -> Node:
        if node.op not in ("all", "union"):
            return node
        branches = [_over_members(plan, branch) for branch in node.args[0].args]
        return node if tuple(branches) == node.args[0].args else type(node)(build.bag(branches), *node.fields[1:])

    return plan.rewritten(change)


def _over_members(plan: Plan, branch: Node) -> Node:
    """A leader's variable only ever stands for its group, so any other member does as well."""
    clauses = list(branch.args[0])
    binders = [clause for clause in clauses if clause.op == "in" and clause.args[1].op == "leaders"]
    for binder in binders:
        clauses[clauses.index(binder)] = build.member(binder.args[0], binder.args[1].args[0])
    for one, other in combinations(binders, 2):
        clauses = _side_by_side(plan, clauses, one, other) if one.args[1] == other.args[1] else clauses
    return build.branch(clauses, branch.args[1])


def _side_by_side(plan: Plan, clauses: list[Node], one: Node, other: Node) -> list[Node]:
    """Two adjacent groups go by two adjacent members. Those are in different parts if a border lies between them."""
    (a, leaders), b = one.args, other.args[0]
    (area, joins), first, second = leaders.args, patterns.group_of(leaders, a), patterns.group_of(leaders, b)
    apart = build.negation(build.subset(build.single(a), second))
    for clause in clauses:
        beside = patterns.without(clause.args[0], second) if clause.op == "some" else None
        if beside is None or beside.op != "near" or beside.args[0] != first or apart not in clauses:
            continue
        here = build.single(a)
        nearby = build.meet(build.near(here, beside.args[1], beside.kind), area)
        differ = build.negation(build.subset(build.single(b), first))
        grid = plan.genre.unknowns.get(joins.args[0]) if joins.op == "grid" else None
        if grid and grid.form == "parts" and area.op == "every" and beside.called("neighbours"):
            own = build.meet(build.near(here, places.contact_moves(CELLS, LINKS), LINKS), joins)
            differ = build.negation(
                build.subset(build.single(b), build.near(own, places.contact_moves(LINKS, CELLS), CELLS))
            )
        changes = {build.member(b, area): build.member(b, nearby), apart: differ}
        return [changes.get(each, each) for each in clauses if each != clause]
    return clauses


def spread_from_goal(plan: Plan) -> Plan:
    def change(node: Node) -> Node:
        parts = node.args[0].args if node.op == "some" and node.args[0].op == "meet" else ()
        for group in (part for part in parts if part.op == "group" and part.args[2].op == "single"):
            area, joins, seed = group.args
            goal = build.meet(build.every(area.kind), *(part for part in parts if part is not group))
            small = (area, joins) in plan.lowering.largest  # cheaper to follow than a flood of the board
            if not small and not seed.free & (goal.free | area.free | joins.free):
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
