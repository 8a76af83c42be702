"""Why places are in one group or apart: paths and cuts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from puzzlelang.board.board import Board
from puzzlelang.board.places import Kind, Place
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.solver.lazy.atoms import Reason, together

if TYPE_CHECKING:
    from puzzlelang.solver.lazy.reasons import Reasons

Step = tuple[Place, Any]
"""Another place, and the join that leads there."""


class Network:
    """An area with its joins, as they are in the assignment."""

    def __init__(self, why: Reasons, area: Node, joins: Node) -> None:
        self.why, self.area = why, area
        self.group: Mapping[Place, Set[Place]] = why.valuation.grouping(area, joins)()

    def steps(self, place: Place) -> Iterable[Step]:
        """Where a member's joins lead within the area."""
        raise NotImplementedError

    def why_joined(self, steps: Mapping[Place, Step]) -> Reason:
        """Why each of these places is joined to the place of its step."""
        raise NotImplementedError

    def cut(self, inner: Set[Place], targets: Set[Place] | None) -> Reason:
        """Why no path leads from some whole groups to the targets, or with None, to anywhere else."""
        raise NotImplementedError

    def reached(self, seeds: Iterable[Place]) -> Set[Place]:
        """The groups that hold the seeds, together."""
        groups = {id(group): group for seed in seeds if (group := self.group.get(seed))}
        return next(iter(groups.values())) if len(groups) == 1 else frozenset().union(*groups.values())

    def spread(self, seeds: Iterable[Place], back: dict[Place, Step | None]) -> Iterator[Place]:
        """The members that the seeds reach, nearest first. `back` is filled with each one's step towards a seed."""
        back.update(dict.fromkeys(seed for seed in sorted(seeds) if seed in self.group))
        queue = list(back)
        for place in queue:
            yield place
            for beyond, join in self.steps(place):
                if beyond not in back:
                    back[beyond] = place, join
                    queue.append(beyond)

    def paths(self, seeds: Set[Place], targets: Set[Place]) -> tuple[Reason, set[Place]]:
        """Why each target is reached from one of the seeds, and the seeds that this needs."""
        back: dict[Place, Step | None] = {}
        missing = set(targets)
        for place in self.spread(seeds, back):
            missing.discard(place)
            if not missing:
                break
        tree: dict[Place, Step] = {}
        roots = set()
        for place in targets:
            while place not in tree and (step := back[place]):
                tree[place], place = step, step[0]
            if place not in tree:
                roots.add(place)
        return self.why.sets.members(self.area, roots | tree.keys()) | self.why_joined(tree), roots


class LinkNetwork(Network):
    """The joins are a set of links or of edges."""

    def __init__(self, why: Reasons, area: Node, joins: Node) -> None:
        super().__init__(why, area, joins)
        self.joins, self.links = joins, why.value(joins)
        self.exits = _exits(why.statics.board, joins.kind)

    def steps(self, place: Place) -> Iterable[Step]:
        return [step for step in self.exits.get(place, ()) if step[1] in self.links and step[0] in self.group]

    def why_joined(self, steps: Mapping[Place, Step]) -> Reason:
        return self.why.sets.members(self.joins, {link for _, link in steps.values()})

    def cut(self, inner: Set[Place], targets: Set[Place] | None) -> Reason:
        """Each way out lacks its link or its other end. Only those count that the targets could get to."""
        ways = [step for place in inner for step in self.exits.get(place, ()) if step[0] not in inner]
        walls = {beyond for beyond, link in ways if link in self.links}
        ways = [(beyond, link) for beyond, link in ways if beyond not in walls]
        if targets is not None and len(inner) > 1:
            far_side = self._flood(targets, inner, walls)
            walls &= far_side
            ways = [(beyond, link) for beyond, link in ways if beyond in far_side]
        links = {link for beyond, link in ways if beyond in self.why.statics.possible(self.area)}
        return self.why.sets.outside(self.area, walls) | self.why.sets.outside(self.joins, links)

    def _flood(self, starts: Set[Place], inner: Set[Place], walls: Set[Place]) -> set[Place]:
        """All that the starts could reach in any assignment without entering `inner`. Walls are reached, not passed."""
        area, links = self.why.statics.possible(self.area), self.why.statics.possible(self.joins)
        queue = list(starts)
        reached = set(queue)
        for place in queue:
            if place in walls or place not in area:
                continue
            for beyond, link in self.exits.get(place, ()):
                if beyond not in reached and beyond not in inner and link in links:
                    reached.add(beyond)
                    queue.append(beyond)
        return reached


class BagNetwork(Network):
    """The joins are a bag of sets, each of which makes its members adjacent."""

    def __init__(self, why: Reasons, area: Node, joins: ex.Bag) -> None:
        super().__init__(why, area, joins)
        self.joins = joins

    @cached_property
    def _steps(self) -> dict[Place, list[Step]]:
        steps: dict[Place, list[Step]] = {}
        for instance in self.why.bags.instances(self.joins):
            members = sorted(self.group.keys() & instance.value)
            for place in members:
                steps.setdefault(place, []).extend((other, instance) for other in members if other != place)
        return steps

    def steps(self, place: Place) -> Iterable[Step]:
        return self._steps.get(place, ())

    def why_joined(self, steps: Mapping[Place, Step]) -> Reason:
        return together(
            self.why.bags.exists(instance) | self.why.sets.members(instance.branch.item, {place, other})
            for place, (other, instance) in steps.items()
        )

    def cut(self, inner: Set[Place], targets: Set[Place] | None) -> Reason:
        """No join holds both one of the inner places and another member of the area."""
        sets, possible = self.why.sets, self.why.statics.possible
        walls: set[Place] = set()

        def straddles(join: Node) -> bool:
            return not possible(join).isdisjoint(inner) and not possible(join) <= inner

        def keeps_to_one_side(join: Node) -> Reason:
            if inner.isdisjoint(self.why.value(join)):
                return sets.outside(join, possible(join) & inner)
            others = possible(join) - inner
            walls.update(others - self.group.keys())
            return sets.outside(join, others & self.group.keys())

        kept_apart = self.why.bags.every(self.joins, keeps_to_one_side, straddles)
        return kept_apart | sets.outside(self.area, walls)


@lru_cache(maxsize=16)
def _exits(board: Board, kind: Kind) -> dict[Place, list[Step]]:
    exits: dict[Place, list[Step]] = {}
    for link in sorted(board.places(kind)):
        one, other = board.ends(link)
        exits.setdefault(one, []).append((other, link))
        exits.setdefault(other, []).append((one, link))
    return exits
