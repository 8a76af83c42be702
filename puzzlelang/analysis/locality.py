"""Turns what a rule says of a group into what it says of neighbours, where it looks no further than those."""

from __future__ import annotations

from puzzlelang.analysis.normal_form import normal
from puzzlelang.analysis.statements import Grouping, as_each, as_group, lies_in
from puzzlelang.board.places import ALL_LINKS, CELLS, LINKS, Direction, Kind, Move
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre


def parts_grid(genre: Genre, grouping: Grouping) -> str | None:
    """The unknown, if the groups are the parts that it divides the board into."""
    match grouping:
        case (ex.Every(), ex.GridSet(name)) if name in genre.unknowns and genre.unknowns[name].form == "parts":
            return name
    return None


def is_by_sides(grouping: Grouping) -> bool:
    """Whether the groups are of cells, and any two that share a side are joined."""
    return grouping.joins == build.every(LINKS) and grouping.area.kind == CELLS


def neighbour_moves(genre: Genre) -> list[Move]:
    return [join.beyond for join in genre.tiling.joins(LINKS)]


def localised(genre: Genre, truth: Node) -> Node:
    """The conjunct, with a test of neighbours wherever it asks about a group beside one of its known members."""

    def change(node: Node) -> Node:
        return _Branch(genre, node).localised() if isinstance(node, ex.Branch) else node

    return normal(_tiny_groups(genre, truth).rewrite(change))


def _tiny_groups(genre: Genre, truth: Node) -> Node:
    """That every group has at most one or two members, or exactly so many, is a matter of each member's neighbours."""
    match as_each(truth):
        case (
            var,
            ex.Leaders(area, joins),
            (),
            ex.Compare("=" | "<=" as operator, ex.Count(group), ex.Int(1 | 2 as n)),
        ):
            grouping = Grouping(area, joins)
            if group == grouping.of(var) and not isinstance(joins, ex.Bag) and not parts_grid(genre, grouping):
                beside = build.meet(_joined_to(genre, var, joins), area)
                return build.for_each(var, area, build.compare(operator, build.count(beside), ex.Int(n - 1)))
    return truth


def _joined_to(genre: Genre, point: Node, joins: Node) -> Node:
    """The points at the other ends of a point's joins."""
    here, ways = build.single(point), genre.tiling.joins(joins.kind)
    if isinstance(joins, ex.Every) and joins.kind <= ALL_LINKS:
        return build.near(here, [way.beyond for way in ways], point.kind)
    own = build.meet(build.near(here, [way.through for way in ways], joins.kind), joins)
    return build.minus(build.near(own, genre.tiling.contact_moves(joins.kind, point.kind), point.kind), here)


class _Branch:
    """A neighbour of a group's member is in the group exactly if it is in the area, or with parts if no border parts
    them. Each clause is read in the light of those before it."""

    def __init__(self, genre: Genre, branch: ex.Branch) -> None:
        self.genre, self.branch = genre, branch
        self.steps = {move.offset for move in neighbour_moves(genre)}
        self.spots: dict[Node, tuple[Node, list[int]]] = {}  # each variable that is a few steps from another
        self.members: dict[Node, dict[int, Node]] = {}  # by group: the places sure to be in it, by their offsets

    def localised(self) -> Node:
        clauses = []
        for clause in self._nearest_first():
            clauses.append(self._changed(clause))
            self._learn(clause)
        options = []
        for option in self.branch.item.parts if isinstance(self.branch.item, ex.Or) else [self.branch.item]:
            options.append(self._changed(option))
            self._learn(build.negation(option))
        return build.branch(clauses, build.disjunction(*options) if len(options) > 1 else options[0])

    def _nearest_first(self) -> list[Node]:
        """The clauses, with those tests last that ask about a cell further off than a neighbour, or outside a group."""

        def can_wait(clause: Node) -> bool:
            if not (isinstance(clause, ex.Some) and any(clause.find(ex.Group))):
                return False
            moved = next(filter(None, map(_moved, build.factors(clause.area))), None)
            return not moved or not set(moved[1]) <= self.steps

        return sorted(self.branch.clauses, key=can_wait)

    def _learn(self, clause: Node) -> None:
        match clause:
            case ex.In(var, area):
                for factor in build.factors(area):
                    if moved := _moved(factor):
                        self.spots[var] = moved
                for group in self.branch.find(ex.Group):
                    found = as_group(group)
                    if found and found[1] == var and self._is_plain(found[0]) and lies_in(area, found[0].area):
                        self.members.setdefault(group, {})[0] = build.single(var)
            case ex.Some(ex.Meet([one, other])):
                for place, whole in ((one, other), (other, one)):
                    offsets = self._beside(place, whole)
                    if offsets and len(offsets[1]) == 1:
                        self.members[whole].setdefault(offsets[1][0], place)

    def _is_plain(self, grouping: Grouping) -> bool:
        return is_by_sides(grouping) or parts_grid(self.genre, grouping) is not None

    def _changed(self, tree: Node) -> Node:
        def change(node: Node) -> Node:
            match node:
                case ex.Count(ex.While(ex.Beam(place, ways), ex.Group() as group)) if self._runs_from(
                    place, ways, group
                ):
                    if is_by_sides(Grouping(group.area, group.joins)):
                        return ex.Count(ex.While(ex.Beam(place, ways, CELLS), group.area))
                    return ex.Count(ex.While(ex.Beam(place, ways, LINKS), group.joins))
                case ex.Meet(parts, kind):
                    return build.meet(build.every(kind), *(self._stand_in(part, parts) for part in parts))
                case ex.Minus(area, taken):
                    return build.minus(area, self._stand_in(taken, build.factors(area)))
            return node

        return tree.rewrite(change)

    def _runs_from(self, place: Node, ways: tuple[tuple[Direction, Node], ...], group: Node) -> bool:
        """Whether a ray starts at a member of the group, and goes from neighbour to neighbour."""
        is_straight = all(way in self.genre.tiling.directions(CELLS) for way, _ in ways) and not self.genre.wraps
        return is_straight and self.members.get(group, {}).get(0) == build.single(place)

    def _stand_in(self, group: Node, others: tuple[Node, ...]) -> Node:
        """A set that agrees with the group on one of the other sets."""
        anchor = next((found[0] for other in others if (found := self._beside(other, group))), None)
        if anchor is None or not isinstance(group, ex.Group):
            return group
        if is_by_sides(Grouping(group.area, group.joins)):
            return group.area
        return self._touching(build.meet(self._touching(anchor, LINKS), group.joins), CELLS)

    def _beside(self, area: Node, group: Node) -> tuple[Node, list[int]] | None:
        """A known member that all of the area lies beside, and the area's offsets."""
        found = as_group(group)
        moved = self.spots.get(area.member) if isinstance(area, ex.Single) else _moved(area)
        if not (found and moved and moved[0] == found[1]):
            return None
        for offset, place in self.members.get(group, {}).items():
            if all(each - offset in self.steps for each in moved[1]):
                return place, moved[1]
        return None

    def _touching(self, area: Node, kind: Kind) -> Node:
        return build.near(area, self.genre.tiling.contact_moves(area.kind, kind), kind)


def _moved(area: Node) -> tuple[Node, list[int]] | None:
    """The variable and the offsets, if the set holds the cells at some fixed steps from a cell."""
    match area:
        case ex.Single(ex.Var() as var) if var.kind == CELLS:
            return var, [0]
        case ex.Near(source, moves) if area.kind == CELLS and (inner := _moved(source)):
            return inner[0], sorted({offset + move.offset for offset in inner[1] for move in moves})
    return None
