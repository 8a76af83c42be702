"""Ways to read a truth in normal form: as a statement about each of something, and as tests of membership."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Unknown


class Grouping(NamedTuple):
    """An area, and what joins its members into groups."""

    area: Node
    joins: Node

    @property
    def leaders(self) -> Node:
        return ex.Leaders(*self)

    def of(self, place: Node) -> Node:
        """The group that holds a place."""
        return ex.Group(*self, build.single(place))

    def connected(self) -> Node:
        return ex.Compare("<=", ex.Count(self.leaders), ex.Int(1))


class Each(NamedTuple):
    """A truth that says: for each `var` in the `area`, if the further `clauses` are met, the `item` holds."""

    var: ex.Var
    area: Node
    clauses: tuple[Node, ...]
    item: Node

    @property
    def rest(self) -> Node:
        """What is said of each."""
        return build.for_all([build.branch(self.clauses, self.item)])


def as_each(truth: Node) -> Each | None:
    match truth:
        case ex.All(ex.Bag([ex.Branch([ex.In(var, area), *clauses], item)])):
            return Each(var, area, tuple(clauses), item)
    return None


def as_connected(truth: Node) -> Grouping | None:
    match truth:
        case ex.Compare("<=", ex.Count(ex.Leaders(area, joins)), ex.Int(1)):
            return Grouping(area, joins)
    return None


def as_group(area: Node) -> tuple[Grouping, Node] | None:
    """The grouping and the place, if the set is the group of one place."""
    match area:
        case ex.Group(whole, joins, ex.Single(place)):
            return Grouping(whole, joins), place
    return None


def groupings(tree: Node) -> list[Grouping]:
    """Those that the tree speaks of, and that are the same wherever they stand."""
    found = (Grouping(node.area, node.joins) for node in tree.walk() if isinstance(node, ex.Group | ex.Leaders))
    return [each for each in dict.fromkeys(found) if not (each.area.free or each.joins.free)]


def declared_numbers(unknown: Unknown) -> Node | None:
    return ex.Range(unknown.low, unknown.high) if unknown.low and unknown.high else None


def member(place: Node, area: Node) -> Node:
    """The one way to say that a place is in a set."""
    if isinstance(area, ex.Every) and place.kind <= area.kind:
        return build.TRUE
    return build.some(build.meet(build.single(place), area))


def without(area: Node, factor: Node) -> Node | None:
    """The other set, if the area is what that one shares with this factor."""
    if factor not in (factors := build.factors(area)):
        return None
    return build.meet(build.every(area.kind), *(each for each in factors if each != factor))


def to_meet(area: Node, group: Node) -> Node | None:
    """The set that a group must meet for the area to have a member, if the area is made from the group.

    Some clue lies beside a group just when the group meets the places beside the clues.
    """
    for factor in build.factors(area):
        if isinstance(factor, ex.Near) and group in build.factors(factor.area):
            others, back = without(area, factor), [move.back for move in factor.moves if move.target in area.kind]
            if others and back:
                beside = build.near(others, back, frozenset(move.target for move in back))
                return without(build.meet(factor.area, beside), group)
    return without(area, group)


def lies_in(area: Node, whole: Node) -> bool:
    """Whether one set is a part of another by the way that they are written."""
    if isinstance(whole, ex.Every):
        return area.kind <= whole.kind
    if set(build.factors(whole)) <= set(build.factors(area)):
        return True
    return any(isinstance(part, ex.Subset) and lies_in(part.area, whole) for part in build.factors(area))


def other_side(truth: Node, side: Node) -> tuple[str, Node] | None:
    """The operator and the other number, if the truth compares this one with it."""
    match truth:
        case ex.Compare(operator, left, right) if left == side:
            return operator, right
        case ex.Compare(operator, left, right) if right == side:
            return build.MIRRORED[operator], left
    return None


def equal_to(truth: Node, side: Node) -> Node | None:
    compared = other_side(truth, side)
    return compared[1] if compared and compared[0] == "=" else None


def most(count: Node, truth: Node) -> float:
    """The most that a count can be where the truth holds."""
    match truth:
        case ex.And(parts):
            return min(most(count, part) for part in parts)
        case ex.Or(parts):
            return max(most(count, part) for part in parts)
        case ex.If(_, then, otherwise):
            return max(most(count, then), most(count, otherwise))
        case ex.Compare("=" | "<=", counted, bound) if counted == count:
            return _ceiling(bound)
    return inf


def _ceiling(number: Node) -> float:
    """The most that a choice among plain numbers can be."""
    if isinstance(number, ex.If):
        return max(_ceiling(number.then), _ceiling(number.otherwise))
    return number.value if isinstance(number, ex.Int) else inf


def sets_holding(place: Node, truth: Node) -> Node | None:
    """The set, if the truth says that the place is in one that does not depend on it."""
    area = without(truth.area, build.single(place)) if isinstance(truth, ex.Some) else None
    return area if area and place not in area.free else None


def violations(branch: ex.Branch) -> Iterator[Node]:
    """The truths that hold together exactly where a branch of truths fails. Its binders count as memberships."""
    failed = branch.item.parts if isinstance(branch.item, ex.Or) else (branch.item,)
    for clause in (*branch.clauses, *map(build.negation, failed)):
        match clause:
            case ex.In(var, ex.Leaders(area)) | ex.In(var, area):
                truths = [member(var, factor) for factor in build.factors(area)]
            case ex.Some(ex.Meet([ex.Single(ex.Var() as var), *_]) as area):
                truths = [member(var, factor) for factor in build.factors(area)[1:]]
            case _:
                truths = [clause]
        yield from (truth for truth in truths if truth != build.TRUE)


def violation(branch: ex.Branch) -> set[Node]:
    return set(violations(branch))


def signed_factors(area: Node) -> tuple[set[Node], set[Node]]:
    """The sets that this one lies in, and those that it lies outside of, by which alone it is made."""
    if isinstance(area, ex.Minus):
        inside, outside = signed_factors(area.area)
        return inside, outside | {area.taken}
    if isinstance(area, ex.Meet):
        parts = list(map(signed_factors, build.factors(area)))
        return set().union(*(part[0] for part in parts)), set().union(*(part[1] for part in parts))
    return set() if isinstance(area, ex.Every) else {area}, set()


def differ(one: Node, other: Node) -> set[Node]:
    """Both ways to say that two places are not the same."""
    return {build.negation(member(a, build.single(b))) for a, b in ((one, other), (other, one))}


def only_through(var: Node, tree: Node, grouping: Grouping) -> bool:
    """Whether the variable stands for no more than its group in the tree, so that any other member would do."""
    if var not in tree.free or tree == grouping.of(var):
        return True
    match tree:
        case ex.Some(ex.Meet([ex.Single(place), ex.Group(area, joins, ex.Single())])) if place == var:
            return (area, joins) == grouping
    return tree != var and all(only_through(var, child, grouping) for child in tree.children)
