"""Why a set holds some places and lacks others."""

from __future__ import annotations

from collections.abc import Iterable, Set
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from puzzlelang.board.places import Place
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.solver.lazy.atoms import ALWAYS, Reason, shortest, together
from puzzlelang.solver.lazy.networks import BagNetwork, LinkNetwork, Network
from puzzlelang.solver.lazy.statics import holds_numbers, mapped_set

if TYPE_CHECKING:
    from puzzlelang.solver.lazy.reasons import Reasons

_CUT_LENGTH = 8
"""About as many literals as a cut has."""


class SetReasons:
    def __init__(self, why: Reasons) -> None:
        self.why, self.value, self.statics = why, why.value, why.statics
        self._networks: dict[tuple[object, ...], Network] = {}
        self._costs: dict[Node, dict[Place, int]] = {}

    def network(self, area: Node, joins: Node) -> Network:
        key = area, joins, *map(self.value, area.free | joins.free)
        if key not in self._networks:
            if isinstance(joins, ex.Bag):
                self._networks[key] = BagNetwork(self.why, area, joins)
            else:
                self._networks[key] = LinkNetwork(self.why, area, joins)
        return self._networks[key]

    def members(self, node: Node, wanted: Set[Place]) -> Reason:
        """Why the set holds all of these."""
        why = self.why
        why.effort += 1
        match node:
            case _ if not wanted or self.statics.is_fixed(node):
                return ALWAYS
            case _ if holds_numbers(node):
                return why.inputs(node)
            case ex.GridSet() | ex.SymbolSet():
                return self._atoms(node, wanted)
            case ex.If():
                return why.truth(node.condition) | self.members(why.taken(node), wanted)
            case ex.Meet(parts):
                return together(self.members(part, wanted) for part in parts)
            case ex.Minus(area, taken):
                return self.members(area, wanted) | self.outside(taken, wanted)
            case ex.Join(parts):
                return self._one_for_each(wanted, [(part, True) for part in parts])
            case ex.Where(area):
                return self._conditions(node, wanted) | self.members(area, wanted)
            case ex.Union(bag):
                return self._in_union(bag, wanted)
            case ex.Group():
                return self._in_group(node, wanted)
            case ex.Stretch():
                return self._along_track(node)
        if source := mapped_set(node):
            return self._in_image(node, source, wanted)
        return why.inputs(node)

    def outside(self, node: Node, unwanted: Set[Place]) -> Reason:
        """Why the set holds none of these."""
        why, possible = self.why, self.statics.possible
        why.effort += 1
        if not unwanted or self.statics.is_fixed(node):
            return ALWAYS
        if holds_numbers(node):
            return why.inputs(node)
        unwanted = unwanted & possible(node)
        match node:
            case _ if not unwanted:
                return ALWAYS
            case ex.GridSet() | ex.SymbolSet():
                return self._atoms(node, unwanted)
            case ex.If():
                return why.truth(node.condition) | self.outside(why.taken(node), unwanted)
            case ex.Join(parts):
                return together(self.outside(part, unwanted) for part in parts)
            case ex.Meet(parts):
                return self._one_for_each(unwanted, [(part, False) for part in parts])
            case ex.Minus(area, taken):
                return self._one_for_each(unwanted, [(area, False), (taken, True)])
            case ex.Where(area):
                tested = unwanted & self.value(area)
                return self._conditions(node, tested) | self.outside(area, unwanted - tested)
            case ex.Union(bag):
                return why.bags.every(
                    bag, lambda item: self.outside(item, unwanted), lambda item: not possible(item).isdisjoint(unwanted)
                )
            case ex.Group():
                return self._outside_group(node, unwanted)
            case ex.Stretch():
                return self._along_track(node)
        if source := mapped_set(node):
            sources = self.statics.sources(node, source)
            return self.outside(source, {each for place in unwanted for each in sources.get(place, ())})
        return why.inputs(node)

    def exactly(self, node: Node) -> Reason:
        """Why the set is as it is, and has the order that it has."""
        pointwise = ex.GridSet | ex.SymbolSet | ex.If | ex.Join | ex.Meet | ex.Union | ex.Subset | ex.Stretch
        if holds_numbers(node) or not (isinstance(node, pointwise) or mapped_set(node)):
            return self.why.inputs(node)
        return self.members(node, self.value(node)) | self.at_most(node, len(self.value(node)))

    def at_least(self, node: Node, size: int) -> Reason:
        """Why the set has so many members or more."""
        if holds_numbers(node):
            return self.why.inputs(node)
        if size >= len(self.value(node)):
            return self.members(node, self.value(node))
        if size > 1 and _leading_group(node):
            self.why.choice.offer(len(self.value(node)) // size)
        return self.members(node, set(islice(self.cheapest_first(node, self.value(node)), max(size, 0))))

    def at_most(self, node: Node, size: int) -> Reason:
        """Why the set has so many members or fewer."""
        if self.why.choice.scouting or self.statics.is_fixed(node):
            return ALWAYS
        if holds_numbers(node):
            return self.why.inputs(node)
        absent, room = self.statics.possible(node) - self.value(node), size - len(self.value(node))
        if room <= 0 or _has_group(node):
            return self.outside(node, absent)
        reasons = sorted((self.outside(node, {place}) for place in sorted(absent)), key=len, reverse=True)
        return together(reasons[room:])

    def cheapest_first(self, node: Node, members: Set[Place]) -> Iterable[Place]:
        """Some members of a set, in the order of how short a reason each is likely to have."""
        if len(members) == 1 or self.statics.is_fixed(node):
            return sorted(members)
        if group := _leading_group(node):
            nearest = self.network(group.area, group.joins).spread(self.value(group.seeds), {})
            return filter(members.__contains__, nearest)
        if _has_group(node):
            return sorted(members)
        costs = {} if node.free else self._costs.setdefault(node, {})
        costs.update({place: len(self.members(node, {place})) for place in members if place not in costs})
        return sorted(sorted(members), key=costs.__getitem__)

    def _atoms(self, node: ex.GridSet | ex.SymbolSet, places: Set[Place]) -> Reason:
        assignment = self.why.assignment
        if isinstance(node, ex.GridSet):
            return together(assignment.why_filled(node.grid, place) for place in places)
        return together(assignment.why_values((node.grid, place, 0), [node.index]) for place in places)

    def _one_for_each(self, places: Set[Place], ways: list[tuple[Node, bool]]) -> Reason:
        """Each place is explained by the first of these sets that holds it, or lacks it.

        Fixed sets come first and groups last, except that one cut may stand for many places.
        """

        def rank(way: tuple[Node, bool]) -> int:
            part, holds = way
            if self.statics.is_fixed(part):
                return 0
            if not _has_group(part):
                return 2
            return 1 if not holds and len(places) > _CUT_LENGTH else 3

        reasons = []
        for part, holds in sorted(ways, key=rank):
            explained = places & self.value(part) if holds else places - self.value(part)
            reasons.append(self.members(part, explained) if holds else self.outside(part, explained))
            places = places - explained
        return together(reasons)

    def _conditions(self, node: ex.Where, places: Set[Place]) -> Reason:
        box = self.statics.box(node.var)
        return together(self.why.truth(node.condition) for box[0] in places)

    def _in_union(self, bag: ex.Bag, wanted: Set[Place]) -> Reason:
        reasons: list[Reason] = []
        for instance in self.why.bags.instances(bag):
            if held := wanted & instance.value:
                reasons += self.why.bags.exists(instance), self.members(instance.branch.item, held)
                wanted = wanted - held
        return together(reasons)

    def _in_image(self, node: Node, source: Node, wanted: Set[Place]) -> Reason:
        sources, members = self.statics.sources(node, source), self.value(source)
        chosen = (next(iter(self.cheapest_first(source, members.intersection(sources[place])))) for place in wanted)
        return self.members(source, set(chosen))

    def _in_group(self, node: ex.Group, wanted: Set[Place]) -> Reason:
        if self.why.choice.scouting:
            self.why.choice.note(node, wanted)
            return ALWAYS
        paths, seeds = self.network(node.area, node.joins).paths(self.value(node.seeds), wanted)
        return paths | self.members(node.seeds, seeds)

    def _outside_group(self, node: ex.Group, unwanted: Set[Place]) -> Reason:
        """By a cut around the group, or around the groups of the unwanted places if those are smaller."""
        if self.why.choice.scouting:
            return ALWAYS
        network, seeds, group = self.network(node.area, node.joins), self.value(node.seeds), self.value(node)
        reasons = []
        if len(unwanted) <= 2 * len(group) and len(theirs := network.reached(unwanted)) <= 2 * len(group):
            fence = network.cut(theirs, seeds if self.statics.is_fixed(node.seeds) else None) if theirs else ALWAYS
            reasons.append(fence | self.outside(node.area, unwanted - theirs) | self.outside(node.seeds, theirs))
        if not reasons or len(reasons[0]) > 1:
            all_others = len(unwanted) + len(group) >= len(self.statics.possible(node))
            no_new_seed = self.at_most(node.seeds, len(seeds)) | self.outside(node.area, seeds - group)
            reasons.append(no_new_seed | network.cut(group, None if all_others else unwanted))
        return shortest(reasons)

    def _along_track(self, node: ex.Stretch) -> Reason:
        """The area matters only on the track, and to `While` only as far as the first place that it lacks."""
        area, seen = self.value(node.area), set()
        for track in self.why.valuation.tracks(node.track)():
            for place in (place for place in track if place is not None):
                seen.add(place)
                if isinstance(node, ex.While) and place not in area:
                    break
        others = (self.why.exactly(child) for child in (node.track, *node.children[2:]))
        return together(others) | self.members(node.area, seen & area) | self.outside(node.area, seen - area)


def _leading_group(node: Node) -> ex.Group | None:
    """A group that holds all of the set."""
    match node:
        case ex.Group():
            return node
        case ex.Subset(area):
            return _leading_group(area)
        case ex.Meet(parts):
            return next(filter(None, map(_leading_group, parts)), None)
    return None


@lru_cache(maxsize=1024)
def _has_group(node: Node) -> bool:
    return any(node.find(ex.Group))
