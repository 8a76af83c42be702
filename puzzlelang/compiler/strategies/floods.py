"""Makes the floods that find groups fewer and shorter. None of this rests on another rule but `small_groups`."""

from __future__ import annotations

from collections.abc import Set

from puzzlelang.analysis import structures
from puzzlelang.analysis.locality import localised, parts_grid
from puzzlelang.analysis.normal_form import normal
from puzzlelang.analysis.rectangles import as_corners, holds_of_rectangles, no_bends, rectangles
from puzzlelang.analysis.statements import (
    Grouping,
    as_each,
    as_group,
    differ,
    groupings,
    lies_in,
    member,
    only_through,
    violation,
    without,
)
from puzzlelang.board.places import CELLS, LINKS, VERTICES
from puzzlelang.compiler.lower.nodes import First
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.strategies.density import Density
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

_FEW_GROUPS = 3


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
    for step, truth in list(plan.conjuncts()):
        for corner in (corners := as_corners(genre, _of_every_group(plan, truth))) or ():
            plan = plan.adding(step, corner)
        plan = plan.without([truth]) if corners else plan
    plan = plan.changed(lambda step, truth: truth if step.axiom else localised(genre, truth))
    for grouping in plan.open_groupings():
        if parts_grid(genre, grouping) and (reasons := rectangles(genre, grouping, plan.truths())):
            plan = _among_rectangles(plan, grouping, reasons)
    return plan


def _of_every_group(plan: Plan, truth: Node) -> Node:
    """What is said of each mark's group is said of every group, if each holds a mark and no mark is in none."""
    each = as_each(truth)
    for grouping in groupings(truth) if each else ():
        holding = each and structures.holdings(grouping, [t for t in plan.truths() if t != truth]).get(each.area)
        if not (each and holding and holding.low and only_through(each.var, each.rest, grouping)):
            continue
        if lies_in(each.area, grouping.area) or normal(build.subset(each.area, grouping.area)) in plan.truths():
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
    for corner in no_bends(plan.genre, grouping):
        plan = plan.adding(step, corner)
    around = build.near(build.single(vertex), tiling.contact_moves(VERTICES, LINKS), LINKS)
    three = ex.Compare("!=", ex.Count(build.meet(around, grouping.joins)), ex.Int(3))
    return plan.instead(axiom, build.for_each(vertex, build.every(VERTICES), three))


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
        return density.descend(
            _few_groups(node) or _from_one_root(node) or _turned(plan, density, node, dense), dense, visit
        )

    return plan.changed(lambda _, truth: visit(truth, frozenset()))


def _few_groups(truth: Node) -> Node | None:
    """A few groups are counted by taking the first one away, again and again."""
    match truth:
        case ex.Compare(operator, ex.Count(ex.Leaders(area, joins)), ex.Int(number)) if 1 < number <= _FEW_GROUPS:
            left = [area]
            for _ in range(number):
                left.append(build.minus(left[-1], ex.Group(area, joins, First(left[-1]))))
            at_least, more = build.some(left[-2]), build.some(left[-1])
            exactly = build.conjunction(at_least, build.negation(more))
            return {">=": at_least, "<=": build.negation(more), "=": exactly, "!=": build.negation(exactly)}[operator]
    return None


def _from_one_root(truth: Node) -> Node | None:
    """That some places are all in one group takes one flood, from the first of them."""
    match truth:
        case ex.Compare(
            "=" | "<=" as operator, ex.Count(ex.Where(ex.Leaders(area, joins), var, ex.Some(met))), ex.Int(1)
        ):
            places = without(met, Grouping(area, joins).of(var))
            if places and var not in places.free:
                members = build.meet(places, area)
                together = build.subset(members, ex.Group(area, joins, First(members)))
                return build.conjunction(together, build.some(members) if operator == "=" else build.TRUE)
    match as_each(truth):
        case (var, places, (), ex.Not(ex.Some(ex.Minus(goal, ex.Group(area, joins, ex.Single(seed)))))) if seed == var:
            if var not in goal.free | area.free | joins.free and goal.kind == places.kind == area.kind:
                together = build.subset(build.join(places, goal), ex.Group(area, joins, First(places)))
                return build.disjunction(*(build.negation(build.some(each)) for each in (places, goal)), together)
        case (a, places, [ex.In(b, others), *_], _) if places == others and isinstance(truth, ex.All):
            tests = violation(truth.bag.branches[0]) - {member(v, f) for v in (a, b) for f in build.factors(places)}
            for grouping in (each for each in groupings(truth) if each.area.kind == places.kind):
                if tests & differ(a, b) and tests - differ(a, b) == {build.negation(member(b, grouping.of(a)))}:
                    together = build.subset(places, ex.Group(*grouping, First(places)))
                    return build.disjunction(ex.Compare("<=", ex.Count(places), ex.Int(1)), together)
    return None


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
