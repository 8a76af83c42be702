"""One form for the many ways to word a rule. Every step keeps the meaning, wherever the expression stands.

- A rule is a list of conjuncts. A `for each` has one branch, with all conditions among its clauses.
- A sum of ones is a count, which stands alone on the left of `<=`, `>=`, `=` or `!=`. That it is not zero is `Some`.
- That a place is in a set is `statements.member`.
- A statement about every group binds a leader, unless it speaks of the members: then it binds these alone.
- That an area is connected is `Grouping.connected`. What holds of any group is dropped.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import combinations
from math import inf

from puzzlelang.analysis.statements import (
    Grouping,
    as_group,
    differ,
    groupings,
    member,
    most,
    only_through,
    sets_holding,
    to_meet,
    violation,
    violations,
    without,
)
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.build import FALSE, TRUE
from puzzlelang.model.expressions import Node

_WIDEST_GAP = 12  # of a set of numbers that is written as its ends, and the numbers left out between them


def conjuncts(truth: Node) -> list[Node]:
    """The truths in normal form that together say what this one does."""
    whole = normal(truth)
    parts = whole.parts if isinstance(whole, ex.And) else (whole,)
    return [part for part in parts if part != TRUE]


def normal(tree: Node) -> Node:
    known: dict[Node, Node] = {}

    def visit(node: Node) -> Node:
        if node not in known:
            result = _simplified(node.with_children(visit))
            # A name is kept for a set that gets a predicate, and for a number that has a lowering of its own.
            named = node.origins if result.form != "truth" and (result == node or not node.free) else ()
            known[node] = result if result.origins == named or not result.children else result.noting(origins=named)
        return known[node]

    return visit(tree)


def _simplified(node: Node) -> Node:
    """The normal form of a node whose children are in normal form."""
    match node:
        case ex.Not(truth):
            return _not(truth)
        case ex.And(parts):
            return _one_group(parts) or build.conjunction(*parts)
        case ex.Or(parts):
            return build.disjunction(*parts)
        case ex.If(condition, then, otherwise):
            return build.conditional(condition, then, otherwise)
        case ex.Some(area):
            return _some(area)
        case ex.Compare(operator, left, right):
            return _compare(operator, left, right)
        case ex.All(bag):
            return build.conjunction(*(truth for each in bag.branches for truth in _all(each.clauses, each.item)))
        case ex.Union(bag, kind):
            groups = _groups_meeting(bag, lambda group: group) or _groups_of(bag)
            return groups or ex.Union(build.bag(map(_over_groups, bag.branches)), kind)
        case ex.Sum(bag):
            return _gathered(node, build.bag(_without_single_values(_without_zeros(each)) for each in bag.branches))
        case ex.Max(bag) | ex.Product(bag) | ex.Distinct(bag):
            return _gathered(node, build.bag(map(_without_single_values, bag.branches)))
        case ex.Count(ex.Single(place)) if place.form == "place":
            return ex.Int(1)
        case ex.Arithmetic("-", ex.Int(0), ex.Arithmetic("-", ex.Int(0), item)):
            return item
        case ex.Arithmetic(operator, left, right):
            return build.arithmetic(operator, left, right)
        case ex.Meet(parts, kind):
            if any(isinstance(part, ex.Group) and build.complement(part.area) in parts for part in parts):
                return build.empty(kind)
            return build.meet(build.every(kind), *parts)
        case ex.Minus(ex.Group(area), taken) if taken == area:
            return build.empty(node.kind)
        case ex.Minus(area, taken):
            return build.minus(area, taken)
        case ex.Where(area, var, condition):
            condition = _given(condition, {member(var, each) for each in build.factors(area)})
            if (other := sets_holding(var, condition)) and not isinstance(area, ex.Leaders):
                return build.meet(area, other)
            return _members_meeting(area, var, condition) or build.where(var, area, condition)
        case ex.Near(area, moves, kind) if kind == area.kind == {move.source for move in moves}:
            return area if all(move.offset == 0 and move.source == move.target for move in moves) else node
    return node


def _given(truth: Node, known: set[Node]) -> Node:
    """The truth, with its parts settled that are known to hold or to fail."""
    match truth:
        case ex.And(parts):
            return build.conjunction(*(_given(part, known) for part in parts))
        case ex.Or(parts):
            return build.disjunction(*(_given(part, known) for part in parts))
    return TRUE if truth in known else FALSE if build.negation(truth) in known else truth


def _gathered(node: ex.Max | ex.Sum | ex.Product | ex.Distinct, bag: ex.Bag) -> Node:
    match node, bag.branches:
        case ex.Max(), [ex.Branch((), item)]:
            return item
        case ex.Sum(), _ if groups := _groups_meeting(bag, ex.Count):
            return ex.Count(groups)
        case ex.Sum(), [ex.Branch(_, ex.Int(1)) as only] if members := build.bound_values(only):
            return normal(build.count(members))
    return type(node)(bag)


def _without_zeros(branch: ex.Branch) -> ex.Branch:
    """A branch of a sum that adds 0 unless a condition holds has that condition among its clauses."""
    match branch.item:
        case ex.If(condition, item, ex.Int(0)) if branch.binders:
            return build.branch([*branch.clauses, condition], item)
        case ex.If(condition, ex.Int(0), item) if branch.binders:
            return build.branch([*branch.clauses, _not(condition)], item)
    return branch


def _groups_meeting(bag: ex.Bag, item: Callable[[Node], Node]) -> Node | None:
    """The groups that meet a set, together, if the bag has this item for each of them."""
    match bag.branches:
        case [ex.Branch([ex.In(var, ex.Leaders(area, joins)), ex.Some(met)], own)]:
            group = Grouping(area, joins).of(var)
            if own == item(group) and (seeds := to_meet(met, group)) and var not in seeds.free:
                return ex.Group(area, joins, seeds)
    return None


def _groups_of(bag: ex.Bag) -> Node | None:
    """The groups that hold any of a set, if the bag has the group of each of its members."""
    match bag.branches:
        case [ex.Branch([ex.In(var, seeds)], ex.Group(area, joins, ex.Single(seed)))] if seed == var:
            if var not in area.free | joins.free and seeds.kind == area.kind and not isinstance(seeds, ex.Leaders):
                return ex.Group(area, joins, seeds)
    return None


def _members_meeting(area: Node, var: Node, condition: Node) -> Node | None:
    """The groups that meet a set, together, if the condition on a member of the area is that its group does."""
    if not isinstance(condition, ex.Some):
        return None
    for grouping in groupings(condition):
        seeds = to_meet(condition.area, grouping.of(var))
        if seeds and area == grouping.area and var not in seeds.free and seeds.kind == area.kind:
            return ex.Group(*grouping, seeds)
    return None


# Truths


def _one_group(parts: tuple[Node, ...]) -> Node | None:
    """That the groups of two places are equal: the places are in one group, or both in none."""
    match parts:
        case [ex.Not(ex.Some(ex.Minus(one, other))), back] if back == build.subset(other, one):
            first, second = as_group(one), as_group(other)
            if first and second and first[0] == second[0]:
                outside = (build.negation(member(found[1], first[0].area)) for found in (first, second))
                return build.disjunction(member(second[1], one), build.conjunction(*outside))
    return None


def _not(truth: Node) -> Node:
    match truth:
        case ex.Or(parts):
            return build.conjunction(*map(_not, parts))
        case ex.And(parts):
            return build.disjunction(*map(_not, parts))
        case ex.Compare(operator, left, right) if _has_value(left) and _has_value(right):
            return _compare(build.OPPOSITE[operator], left, right)
    return build.negation(truth)


def _has_value(number: Node) -> bool:
    if isinstance(number, ex.Arithmetic):
        return number.operator in ("+", "-", "*") and _has_value(number.left) and _has_value(number.right)
    is_total = isinstance(number, ex.Int | ex.Var | ex.Count | ex.Sum | ex.Product | ex.Coordinate)
    return is_total and number.form == "number"


def _some(area: Node) -> Node:
    match area:
        case ex.Minus(ex.Single(place), taken) if place.form == "place":
            return build.negation(member(place, taken))
        case ex.Minus(ex.Single(number), taken) if _has_value(number) and (among := _among(number, taken)):
            return _not(among)
        case ex.Meet([ex.Single(number), numbers]) if _has_value(number) and (among := _among(number, numbers)):
            return among
        case ex.Meet([one, other]) if (a := as_group(one)) and (b := as_group(other)) and a[0] == b[0]:
            return member(b[1], one)
        case ex.Meet(parts):
            first = sorted(parts, key=lambda part: not isinstance(part, ex.Single))
            return ex.Some(ex.Meet(tuple(first), area.kind))
        case ex.Leaders(members):
            return _some(members)
        case ex.End(ex.Lane() as lane, members):
            return _some(build.meet(lane, members))
    return build.some(area)


def _among(number: Node, numbers: Node) -> Node | None:
    """That a number is one of a set, as comparisons."""
    if isinstance(numbers, ex.Range):
        return build.conjunction(_compare(">=", number, numbers.low), _compare("<=", number, numbers.high))
    parts = numbers.parts if isinstance(numbers, ex.Join) else (numbers,)
    options = [part.member for part in parts if isinstance(part, ex.Single)]
    if not options or len(options) < len(parts):
        return None
    values = {option.value for option in options if isinstance(option, ex.Int)}
    if len(values) < max(2, len(options)) or max(values) - min(values) > _WIDEST_GAP:
        return build.disjunction(*(_compare("=", number, option) for option in options))
    gaps = [("!=", value) for value in range(min(values), max(values)) if value not in values]
    tests = [(">=", min(values)), ("<=", max(values)), *gaps]
    return build.conjunction(*(_compare(operator, number, ex.Int(value)) for operator, value in tests))


def _compare(operator: str, left: Node, right: Node) -> Node:
    if left == right and _has_value(left):
        return build.compare(operator, ex.Int(0), ex.Int(0))
    if _rank(right) < _rank(left):
        operator, left, right = build.MIRRORED[operator], right, left
    match left, right:
        case ex.Arithmetic("-", one, other), ex.Int(0):
            return _compare(operator, one, other)
        case ex.Arithmetic("+" | "-" as sign, one, ex.Int(step)), ex.Int(total) if isinstance(one, ex.Count):
            return _compare(operator, one, ex.Int(total - step if sign == "+" else total + step))
    if not (isinstance(left, ex.Count) and isinstance(right, ex.Int)):
        filling = _fills(operator, left, right) or _fills(build.MIRRORED[operator], right, left)
        return filling or build.compare(operator, left, right)
    bound = right.value + {"<": -1, ">": 1}.get(operator, 0)
    operator = {"<": "<=", ">": ">="}.get(operator, operator)
    if bound < 0 or (operator, bound) == (">=", 0):
        return TRUE if operator in (">=", "!=") else FALSE
    if bound == 0 or (operator, bound) == (">=", 1):
        return _some(left.area) if operator in (">=", "!=") else _not(_some(left.area))
    if isinstance(left.area, ex.Leaders):
        filled, connected = _some(left.area.area), _connected(Grouping(left.area.area, left.area.joins))
        forms = {("<=", 1): connected, ("=", 1): build.conjunction(filled, connected)}
        forms[">=", 2] = build.negation(connected)
        forms["!=", 1] = build.disjunction(_not(filled), build.negation(connected))
        if (operator, bound) in forms:
            return forms[operator, bound]
    return ex.Compare(operator, left, ex.Int(bound))


def _rank(number: Node) -> int:
    """In a comparison, a count stands on the left and a constant on the right."""
    return -1 if isinstance(number, ex.Count) else 1 if isinstance(number, ex.Int) else 0


def _fills(operator: str, size: Node, whole: Node) -> Node | None:
    """A group that is as large as its area is all of it."""
    match size, whole:
        case ex.Count(ex.Group(area) as group), ex.Count(counted) if counted == area:
            is_less = ex.Some(ex.Minus(area, group))
            forms = {"<": is_less, "!=": is_less, "<=": TRUE, ">": FALSE}
            return forms.get(operator, build.negation(is_less))
    return None


def _connected(grouping: Grouping) -> Node:
    """A group is connected by its own joins, and so by any that include them."""
    if inner := as_group(grouping.area):
        own, joins = inner[0].joins, grouping.joins
        if own == joins or (isinstance(joins, ex.Every) and own.form == "set" and own.kind <= joins.kind):
            return TRUE
    return grouping.connected()


# Quantifiers


def _all(clauses: tuple[Node, ...], item: Node) -> Iterator[Node]:
    """That the item holds wherever the clauses are met, as conjuncts."""
    options = item.parts if isinstance(item, ex.Or) else (item,)
    wide = [option for option in options if isinstance(option, ex.All)]
    if len(options) == 1 and isinstance(item, ex.And):
        yield from (truth for part in item.parts for truth in _all(clauses, part))
    elif isinstance(item, ex.If) and any(item.find(ex.Group)) and not _bounds_a_group(item):
        yield from _all((*clauses, item.condition), item.then)
        yield from _all((*clauses, _not(item.condition)), item.otherwise)
    elif len(wide) == 1:
        conditions = [_not(option) for option in options if option is not wide[0]]
        for inner in wide[0].bag.branches:
            yield from _all((*clauses, *conditions, *inner.clauses), inner.item)
    else:
        opened = [part for each in clauses for part in (each.parts if isinstance(each, ex.And) else [each])]
        branch = _over_groups(_without_single_values(build.branch(opened, item)))
        yield _as_connectivity(branch) or _as_subset(branch) or build.for_all([branch])


def _bounds_a_group(truth: Node) -> bool:
    """Such a truth is not split into its cases, as none of them would bound the size alone."""
    return any(most(ex.Count(group), truth) < inf for group in truth.find(ex.Group))


def _as_subset(branch: ex.Branch) -> Node | None:
    """The branch as a statement about sets, if it only asks which groups and sets its one variable is in."""
    match branch:
        case ex.Branch([ex.In(_, area)], ex.Bool(False)):
            return _not(_some(area))
        case ex.Branch([ex.In(var, area), *_]) if len(branch.binds()) == 1 and any(branch.find(ex.Group)):
            inside, outside = [build.every(var.kind)], list[Node]()
            for test in violations(branch):
                denied = isinstance(test, ex.Not)
                other = sets_holding(var, build.negation(test) if denied else test)
                if other is None or isinstance(area, ex.Leaders):
                    return None
                (outside if denied else inside).append(other)
            return build.negation(_some(reduce(build.minus, outside, build.meet(*inside))))
    return None


def _as_connectivity(branch: ex.Branch) -> Node | None:
    """The branch, if all it says is that an area is connected, or that it is not."""
    vars, failing = branch.binds(), violation(branch)
    for grouping in groupings(branch):
        area = grouping.area
        if any(var.kind != area.kind for var in vars):
            continue
        inside = {member(var, factor) for var in vars for factor in build.factors(area)} - {TRUE}
        tests, connected = failing - inside, grouping.connected()
        if len(vars) == 2 and inside <= failing:
            apart = {build.negation(member(a, grouping.of(b))) for a, b in (vars, vars[::-1])}
            if tests & apart and tests <= apart | differ(*vars):
                return connected
        elif len(vars) == 1:
            is_less, starts = ex.Some(ex.Minus(area, grouping.of(vars[0]))), branch.binders[0].area
            if inside <= failing and tests == {is_less}:
                return connected
            if inside <= failing and tests == {build.negation(is_less)}:
                return build.disjunction(_not(_some(area)), build.negation(connected))
            if (branch.clauses[1:], branch.item) == ((), is_less) and not isinstance(starts, ex.Leaders):
                missed = build.conjunction(_some(area), _not(_some(build.meet(starts, area))))
                return build.disjunction(_not(_some(starts)), build.negation(connected), missed)
    return None


def _over_groups(branch: ex.Branch) -> ex.Branch:
    """The normal form of a branch whose repeats do not matter."""
    for grouping in groupings(branch):
        for binder in branch.binders:
            if binder.area in (grouping.area, grouping.leaders) and binder in branch.clauses:
                branch = _about_one_group(branch, binder, grouping)
        leaders = [binder for binder in branch.binders if binder.area == grouping.leaders]
        for one, other in combinations(leaders, 2):
            branch = _side_by_side(branch, one, other, grouping)
    return branch


def _about_one_group(branch: ex.Branch, binder: ex.In, grouping: Grouping) -> ex.Branch:
    """A variable that only stands for its group becomes a leader, or gives way to a variable for its members."""
    var, index = binder.var, branch.clauses.index(binder)
    group, before = grouping.of(var), branch.clauses[:index]
    inner, known = branch.clauses[index + 1 :], {ex.Some(group), member(var, grouping.area)}
    later = build.branch([_given(each, known) for each in inner], _given(branch.item, known))
    if not only_through(var, later, grouping):
        return build.branch([*before, binder, *later.clauses], later.item)
    following = next(iter(later.binders), None)
    among = following and without(following.area, group)
    if following and among and var not in among.free and following.var.kind == var.kind:
        rest = build.branch([each for each in later.clauses if each != following], later.item)
        moved = rest.substitute(var, following.var)
        assert isinstance(moved, ex.Branch)
        first = build.member(following.var, build.meet(grouping.area, among))
        return build.branch([*before, first, *moved.clauses], moved.item)
    area = grouping.leaders if group in later.walk() else grouping.area
    return build.branch([*before, build.member(var, area), *later.clauses], later.item)


def _side_by_side(branch: ex.Branch, one: ex.In, other: ex.In, grouping: Grouping) -> ex.Branch:
    """Two adjacent groups go by two adjacent members."""
    a, b = one.var, other.var
    for clause in branch.clauses:
        beside = without(clause.area, grouping.of(b)) if isinstance(clause, ex.Some) else None
        if isinstance(beside, ex.Near) and beside.area == grouping.of(a) and {one, other} <= set(branch.clauses):
            nearby = build.meet(build.near(build.single(a), beside.moves, beside.kind), grouping.area)
            apart = [build.negation(member(x, grouping.of(y))) for x, y in ((a, b), (b, a))]
            changes = {one: build.member(a, grouping.area), other: build.member(b, nearby), apart[0]: apart[1]}
            return build.branch([changes.get(each, each) for each in branch.clauses if each != clause], branch.item)
    return branch


def _without_single_values(branch: ex.Branch) -> ex.Branch:
    """A variable that runs over one place is that place."""
    for binder in branch.binders:
        if isinstance(binder.area, ex.Single) and binder.var.form == "place" and binder.area.kind == binder.var.kind:
            rest = build.branch([each for each in branch.clauses if each != binder], branch.item)
            pinned = normal(rest.substitute(binder.var, binder.area.member))
            assert isinstance(pinned, ex.Branch)
            return pinned
    return build.branch(branch.clauses, branch.item)
