"""Makes the floods that find groups fewer and shorter. None of this rests on another rule but `small_groups`."""

from __future__ import annotations

from collections.abc import Set

from puzzlelang.analysis import structures
from puzzlelang.analysis.locality import localised, parts_grid
from puzzlelang.analysis.rectangles import rectangles
from puzzlelang.analysis.statements import as_group, member, without
from puzzlelang.board.places import CELLS, LINKS, VERTICES
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.strategies.density import Density
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def small_groups(plan: Plan) -> Plan:
    """Where a rule bounds every group's size, no rule follows a group any further."""
    for grouping in plan.open_groupings():
        sizes = structures.size_range(grouping, plan.truths())
        if sizes and sizes.high is not None:
            plan.lowering.largest[grouping] = sizes.high
    return plan


def local_groups(plan: Plan) -> Plan:
    """What is asked of a group beside one of its members is asked of neighbours."""
    genre = plan.genre
    plan = plan.changed(lambda step, truth: truth if step.axiom else localised(genre, truth))
    for step, truth in list(plan.conjuncts()):
        for grouping in filter(lambda each: step.axiom and parts_grid(genre, each), plan.open_groupings()):
            if step.rule.name == parts_grid(genre, grouping) and rectangles(genre, grouping, plan.truths()):
                plan = plan.instead(truth, _no_loose_border(plan, grouping.joins))
    return plan


def _no_loose_border(plan: Plan, joined: Node) -> Node:
    """Among rectangles, a border lies within a part only where it ends at a vertex by itself."""
    vertex = ex.variable(VERTICES)
    around = build.near(build.single(vertex), plan.genre.tiling.contact_moves(VERTICES, LINKS), LINKS)
    return build.for_each(
        vertex, build.every(VERTICES), ex.Compare("!=", ex.Count(build.meet(around, joined)), ex.Int(3))
    )


def any_member(plan: Plan) -> Plan:
    """A statement about every group is made of each member's group, with no search for a first member."""

    def over_members(clause: Node) -> Node:
        is_leader = isinstance(clause, ex.In) and isinstance(clause.area, ex.Leaders)
        return ex.In(clause.var, clause.area.area) if is_leader else clause  # type: ignore[attr-defined]

    def change(node: Node) -> Node:
        if not isinstance(node, ex.All | ex.Union | ex.Max):
            return node
        bag = build.bag(build.branch(list(map(over_members, each.clauses)), each.item) for each in node.bag.branches)
        return node.with_children(lambda _: bag)

    return plan.changed(lambda _, truth: truth.rewrite(change))


def shared_floods(plan: Plan) -> Plan:
    """What a group holds of a set is found by spreading from that set, not from each group."""
    density = Density(plan.lowering)

    def visit(node: Node, dense: Set[Node]) -> Node:
        return density.descend(_turned(plan, density, node, dense), dense, visit)

    return plan.changed(lambda _, truth: visit(truth, frozenset()))


def _turned(plan: Plan, density: Density, node: Node, dense: Set[Node]) -> Node:
    """That one place is in another's group holds the other way round too."""
    if isinstance(node, ex.Max | ex.Sum | ex.Product | ex.Distinct):
        return node.with_children(lambda bag: bag.with_children(lambda branch: _where_given(plan, branch)))
    area = node.area if isinstance(node, ex.Some) else node
    for group in build.factors(area) if isinstance(area, ex.Meet) else ():
        found, goal = as_group(group), without(area, group)
        if not (found and goal) or found[0] in plan.lowering.largest:  # a small one is cheaper to follow
            continue
        grouping, seed = found
        if seed in goal.free | grouping.area.free | grouping.joins.free:
            continue
        if isinstance(node, ex.Some) and not goal.free & dense and (seed in dense or not goal.free):
            return member(seed, ex.Group(*grouping, goal))
        if node is area and seed in dense and density.is_sparse(goal, dense):
            other = ex.variable(area.kind)
            return ex.Where(goal, other, member(seed, grouping.of(other)))
    return node


def _where_given(plan: Plan, branch: Node) -> Node:
    """A branch over a group that gathers clues' numbers, as one over just its clues."""
    match branch:
        case ex.Branch(
            [ex.In(var, ex.Group() as group)], ex.Read(grid, place) | ex.Arithmetic("-", _, ex.Read(grid, place))
        ):
            given = plan.genre.givens.get(grid)
            if place == var and given and given.kind == CELLS and not given.full:
                return build.branch([ex.In(var, build.meet(group, ex.GridSet(grid, CELLS)))], branch.item)
    return branch
