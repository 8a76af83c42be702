"""Makes the floods that find groups fewer and shorter. None of this rests on another rule but `small_groups`."""

from __future__ import annotations

from collections.abc import Set

from puzzlelang.analysis import structures
from puzzlelang.analysis.normal_form import normal
from puzzlelang.analysis.statements import (
    Grouping,
    as_each,
    as_group,
    differ,
    groupings,
    member,
    violation,
    without,
)
from puzzlelang.board.places import CELLS
from puzzlelang.compiler.lower.nodes import First
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.strategies.density import Density
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.support.limits import MAX_SIDE

_FEW_GROUPS = 4


def small_groups(plan: Plan) -> Plan:
    """Where a rule bounds every group's size, no rule follows a group any further."""
    for grouping in plan.open_groupings():
        sizes = structures.size_range(grouping, plan.truths())
        if sizes and sizes.high is not None and sizes.high < MAX_SIDE**2:
            plan.lowering.largest[grouping] = sizes.high
    return plan


def any_member(plan: Plan) -> Plan:
    """A statement about every group is made of each member's group, with no search for a first member."""

    def over_members(clause: Node) -> Node:
        match clause:
            case ex.In(var, ex.Leaders(area)):
                return ex.In(var, area)
        return clause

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
        node = _in_cases(node) or node
        cheaper = _few_groups(node) or _from_one_root(node) or _turned(plan, density, node, dense)
        return density.descend(cheaper, dense, visit)

    return plan.changed(lambda _, truth: visit(truth, frozenset()))


def _in_cases(truth: Node) -> Node | None:
    """A small sum of two numbers of groups, with a case for each value of the first."""
    match truth:
        case ex.Compare(
            operator, ex.Arithmetic("+", ex.Count(ex.Leaders()) as one, ex.Count(ex.Leaders()) as other), ex.Int(total)
        ) if 0 <= total < _FEW_GROUPS:
            cases = [
                build.conjunction(ex.Compare("=", one, ex.Int(n)), ex.Compare(operator, other, ex.Int(total - n)))
                for n in range(total + 1)
            ]
            cases += [ex.Compare(">", one, ex.Int(total))] if build.COMPARISONS[operator](total + 1, total) else []
            return normal(build.disjunction(*cases))
    return None


def _few_groups(truth: Node) -> Node | None:
    """A few groups are counted by taking the first one away, again and again."""
    most = 2 if truth.free else _FEW_GROUPS  # floods that are made for each value of a variable cannot be shared
    match truth:
        case ex.Compare(operator, ex.Count(ex.Leaders(area, joins)), ex.Int(number)) if 1 < number <= most:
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
    if not isinstance(area, ex.Meet):
        return node
    for group in build.factors(area):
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
