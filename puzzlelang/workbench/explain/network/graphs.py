"""Truths about connection. None of them is ever negated.

Members and links are atoms of two-valued variables. So `can[atom]` has the worlds in which one may be there, and
`~can[atom ^ 1]` those in which it surely is.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import reduce
from operator import or_, xor
from typing import NamedTuple

from puzzlelang.workbench.explain.network.terms import NEVER, Atom, Candidates, Removals, Term, Variable, several

GraphNode = int
Reach = dict[GraphNode, int]
"""The worlds in which each point is reached."""

_POCKET = 7  # an area without a known size is measured only if it has room for less than this


class Graph(NamedTuple):
    """The atom under which each point is a member, each point's neighbours with their links, and all its variables."""

    members: dict[GraphNode, Atom]
    links: dict[GraphNode, list[tuple[GraphNode, Atom]]]
    scope: tuple[Variable, ...]

    def flood(self, starts: Reach, can: Candidates, surely: bool = False) -> Reach:
        """Where the starts may lead, or where they surely do."""
        members, links, pending = self.members, self.links, dict(starts)
        reached = starts.copy()
        while pending:
            front, pending = pending, {}
            for point in front:
                mask = reached[point]
                for beyond, link in links[point]:
                    before = reached.get(beyond, 0)
                    if before != mask and (surely or can[link]):
                        member = members[beyond]
                        passes = ~(can[link ^ 1] | can[member ^ 1]) if surely else can[link] & can[member]
                        if (after := before | mask & passes) != before:
                            reached[beyond] = pending[beyond] = after
        return reached


class OnGraph(Term):
    def __init__(self, graph: Graph, *parts: Term) -> None:
        self.graph, self.parts = graph, parts

    def occurrences(self) -> list[Variable]:
        return [*self.graph.scope, *super().occurrences()]


class Connected(OnGraph):
    """Every member reaches a member among the goals. Without goals, it reaches all other members."""

    def __init__(self, graph: Graph, goals: Collection[GraphNode] | None = None) -> None:
        super().__init__(graph)
        self.goals = goals

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        members, starts, rootless = self.graph.members, {}, 0
        if self.goals is None:
            rootless = worlds
            for point, member in members.items():
                if root := rootless & ~can[member ^ 1]:
                    starts[point], rootless = root, rootless & ~root
        else:
            starts = {point: worlds & can[members[point]] for point in self.goals}
        reached, rooted = self.graph.flood(starts, can), worlds & ~rootless
        self._cut_off = [
            (member, lost)
            for point, member in members.items()
            if (lost := rooted & can[member] & ~reached.get(point, 0))
        ]
        fine = worlds
        for member, lost in self._cut_off:
            fine &= ~lost | can[member ^ 1]
        return [worlds, fine]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        out += [(member, lost & banned[0]) for member, lost in self._cut_off]

    def stranded(self, can: Candidates) -> list[GraphNode]:
        """In a single world: the sure members that are cut off, or without goals the fewest that are together."""
        sure = [point for point, member in self.graph.members.items() if not can[member ^ 1]]
        if self.goals is not None:
            reached = self.graph.flood({goal: can[self.graph.members[goal]] for goal in self.goals}, can)
            return [point for point in sure if not reached.get(point)]
        pieces: list[list[GraphNode]] = []
        while sure:
            reached = self.graph.flood({sure[0]: 1}, can)
            pieces.append([point for point in sure if point in reached])
            sure = [point for point in sure if point not in reached]
        return min(pieces, key=len) if len(pieces) > 1 else []


class Acyclic(OnGraph):
    """The links that are sure close no loop."""

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        return [worlds, worlds & ~reduce(or_, self.looped(can, worlds).values(), 0)]

    def looped(self, can: Candidates, worlds: int) -> Reach:
        """The points that are left when all dead ends are cut back."""
        links, left = self.graph.links, dict.fromkeys(self.graph.links, worlds)
        pending = dict.fromkeys(left)
        while pending:
            point, _ = pending.popitem()
            if not left[point]:
                continue
            kept = left[point] & several([left[beyond] & ~can[link ^ 1] for beyond, link in links[point]])
            if kept != left[point]:
                left[point] = kept
                pending.update((beyond, None) for beyond, _ in links[point] if left[beyond])
        return left


class Belonging(OnGraph):
    """The members of `graph` are the group of the seed in `whole`. In a `closed` group all neighbours are linked."""

    def __init__(self, graph: Graph, whole: Graph, seed: GraphNode, closed: bool) -> None:
        super().__init__(graph)
        self.whole, self.seed, self.closed = whole, seed, closed

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        own, area, links = self.graph.members, self.whole.members, self.whole.links
        reached = self.graph.flood({self.seed: worlds & can[own[self.seed]]}, can)
        gone: Removals = []
        for point, member in own.items():
            if not (possible := can[member] & worlds):
                continue
            sure = possible & ~can[member ^ 1]
            lost = possible & ~(reached.get(point, 0) & can[area[point]])
            if sure:
                gone.append((area[point] ^ 1, sure))
            for beyond, link in links[point]:
                other, there = own.get(beyond, NEVER), area[beyond]
                tied, apart = ~(can[link ^ 1] | can[there ^ 1]), ~can[other]
                lost |= possible & tied & apart
                if sure:
                    gone.append((other ^ 1, sure & tied))
                    gone.append((link, sure & apart & ~can[there ^ 1]))
                    gone.append((there, sure & apart & ~can[link ^ 1]))
                    gone.append((link ^ 1, sure & ~can[other ^ 1] if self.closed else 0))
            gone.append((member, lost))
        self._gone, fine = [(atom, mask) for atom, mask in gone if mask & can[atom]], worlds
        for atom, mask in self._gone:
            fine &= ~mask | can[atom ^ 1]
        return [worlds, fine]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        out += [(atom, mask & banned[0]) for atom, mask in self._gone]

    def is_linked_to(self, point: GraphNode | None, can: Candidates) -> bool:
        """In a single world: whether a sure link leads from the point to a sure member."""
        own, links = self.graph.members, self.whole.links.get(point or 0, ())
        return any(beyond in own and not (can[own[beyond] ^ 1] or can[link ^ 1]) for beyond, link in links)


class GroupSize(OnGraph):
    """The group of the seed, which is taken for a member, is as large as `bounds` says for the value of a number.

    If the graph is `whole`, that group is all of it. `labels` are variables like the number, which all points of one
    group agree on.
    """

    def __init__(
        self,
        graph: Graph,
        seed: GraphNode,
        number: Term,
        bounds: Callable[[int | None], tuple[int, int]],
        whole: bool = False,
        labels: Mapping[GraphNode, Variable] | None = None,
    ) -> None:
        super().__init__(graph, number)
        self.seed, self.whole, self.labels = seed, whole, labels or {}
        self._bounds = list(map(bounds, number.values))

    def occurrences(self) -> list[Variable]:
        return [*super().occurrences(), *self.labels.values()]

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        masks = self.parts[0].possible(can, worlds)
        core = self.graph.flood({self.seed: worlds}, can, surely=True)
        sizes = [worlds]
        for mask in core.values():
            _count_in(sizes, mask)
        undecided = several(masks)
        room = self._room(core, sizes, undecided, _POCKET, None, can)[0] if undecided else []
        cramped, decided = undecided & ~_at_least(room, _POCKET), worlds & ~undecided
        self._gone: Removals = []
        self._misfits = misfits = [0] * len(masks)
        largest = len(sizes) - 1
        for index, (mask, (low, high)) in enumerate(zip(masks, self._bounds, strict=True)):
            if mask & (cramped | decided) or (mask and high < largest):
                misfits[index] = mask & (_at_least(sizes, high + 1) | cramped & ~_at_least(room, low))
                if known := mask & decided & ~misfits[index]:
                    misfits[index] |= self._grow(core, sizes, known, index, can)
        return [worlds, reduce(or_, map(xor, masks, misfits))]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        if any(self._misfits):
            self.parts[0].ban([mask & banned[0] for mask in self._misfits], can, out)
        out += [(atom, mask & banned[0]) for atom, mask in self._gone if mask]

    def is_overgrown(self, can: Candidates) -> bool:
        """In a single world: whether the group is too large already."""
        highs = (high for (_, high), mask in zip(self._bounds, self.parts[0].possible(can, 1), strict=True) if mask)
        return len(self.graph.flood({self.seed: 1}, can, surely=True)) > max(highs, default=0)

    def _grow(self, core: Reach, sizes: list[int], worlds: int, index: int, can: Candidates) -> int:
        """Shuts a group that is complete, and leads one that is not through its only exit. Gives the cramped worlds."""
        (low, high), members = self._bounds[index], self.graph.members
        full, short = worlds & _at_least(sizes, high), worlds & ~_at_least(sizes, low)
        exits: dict[GraphNode, list[tuple[Atom, int]]] = {}
        for point, inside in core.items():
            if not inside & worlds:
                continue
            for beyond, link in self.graph.links[point]:
                member = members[beyond]
                if way := inside & worlds & ~core.get(beyond, 0) & can[link] & can[member]:
                    self._gone += [(link, way & full & ~can[member ^ 1]), (member, way & full & ~can[link ^ 1])]
                    exits.setdefault(beyond, []).append((link, way & self._admits(beyond, index, can)))
        open_to = {point: reduce(or_, (way for _, way in ways)) for point, ways in exits.items()}
        cornered = short & ~several(list(open_to.values()))
        for point, ways in exits.items():
            if only := cornered & open_to[point]:
                one_link = only & ~several([way for _, way in ways])
                self._gone += [(members[point] ^ 1, only), *((link ^ 1, way & one_link) for link, way in ways)]
                if label := self.labels.get(point):
                    self._gone += [(atom, only) for atom in label.atoms if atom != label.atoms[index]]
        room, reached = self._room(core, sizes, worlds if self.whole else short, low, index, can)
        if self.whole:
            self._gone += [(member, worlds & can[member] & ~reached.get(point, 0)) for point, member in members.items()]
        return short & ~_at_least(room, low)

    def _room(
        self, core: Reach, sizes: list[int], worlds: int, enough: int, index: int | None, can: Candidates
    ) -> tuple[list[int], Reach]:
        """How many points the group could have, as far as that is not `enough`, and which were counted."""
        members, links = self.graph.members, self.graph.links
        spare = len(members) if index is None else self._bounds[index][1]
        room, reached = [mask & worlds for mask in sizes], dict(core)
        front = core
        while front:
            worlds &= ~_at_least(sizes, spare)  # each step outward takes one more of the points that it may have
            spare -= 1
            if not self.whole or index is None:
                worlds &= ~_at_least(room, enough)
            ahead: Reach = {}
            for point, mask in front.items():
                if not mask & worlds:
                    continue
                for beyond, link in links[point]:
                    if new := mask & worlds & can[link] & can[members[beyond]] & ~reached.get(beyond, 0):
                        ahead[beyond] = ahead.get(beyond, 0) | new
            front = {}
            for point, mask in ahead.items():
                if mask := mask & self._admits(point, index, can):
                    front[point], reached[point] = mask, reached.get(point, 0) | mask
                    _count_in(room, mask & ~_at_least(room, enough))
        return room, reached

    def _admits(self, point: GraphNode, index: int | None, can: Candidates) -> int:
        return can[self.labels[point].atoms[index]] if self.labels and index is not None else -1


def _count_in(tally: list[int], worlds: int) -> None:
    """Adds one in these worlds. `tally[n]` has the worlds that have come to at least n."""
    for count in range(1, len(tally)):
        if not worlds:
            return
        tally[count], worlds = tally[count] | worlds, worlds & tally[count]
    if worlds:
        tally.append(worlds)


def _at_least(tally: list[int], count: int) -> int:
    """The worlds whose tally has come to the count."""
    count = max(count, 0)
    return tally[count] if count < len(tally) else 0
