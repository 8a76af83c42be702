"""Instances for what rules say about groups.

Connection and size have terms of their own. For anything else the solver marks which places belong to the group of a
seed. Where each group holds exactly one *anchor*, such as a clue, only the anchors are seeds.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple

from puzzlelang.board.places import Place
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.workbench.explain.instances.grids import Unsupported
from puzzlelang.workbench.explain.instances.grounder import Grounder, GuardedSet
from puzzlelang.workbench.explain.instances.sheet import Provenance, Sheet, Topic
from puzzlelang.workbench.explain.network.algebra import Truth, both, conjunction, disjunction
from puzzlelang.workbench.explain.network.graphs import Belonging, Graph
from puzzlelang.workbench.explain.network.terms import ALWAYS, Atom, Literal, Variable
from puzzlelang.workbench.explain.network.worlds import RuleInstance

_MOST_MARKS, _MORE_MARKS_A_PLACE = 6000, 20  # of which place is in which group


class SizeLimit(NamedTuple):
    """The least and the greatest size of a group, and what says so."""

    low: int
    high: int
    source: Provenance


ENDLESS = 10**9
_NO_LIMIT = SizeLimit(1, ENDLESS, Provenance())


class Territory(NamedTuple):
    """The places that may be in a seed's group, as a set and as a graph. That no others can rests on the `source`."""

    members: GuardedSet
    graph: Graph
    source: Provenance
    limit: SizeLimit


class Groups:
    """`ties` has the links that a rule gives at once, and `limits` how large the groups of some seeds can be."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.grounder = sheet, Grounder(sheet, self._members)
        self.ties: dict[Atom, Provenance] = {}
        self.limits: dict[tuple[int, Place], SizeLimit] = {}
        self.anchors: dict[int, dict[Place, Territory]] = {}  # like `limits`, by the identity of a graph
        self._graphs: dict[tuple[Node, Node, tuple[int, ...]], Graph] = {}
        self._loose: dict[tuple[int, Place], Territory] = {}
        self._held: dict[Node, GuardedSet] = {}
        self._closed: set[int] = set()
        self._marks = 0

    def graph(self, area: Node, joins: Node) -> Graph:
        static = self.grounder.static
        key = area, joins, tuple(static.box(var)[0] for var in area.free | joins.free)
        if key not in self._graphs:
            members = {place: self.sheet.atom(held, place) for place, held in self.grounder.ground(area).items()}
            links = [
                (one, other, self.sheet.atom(held, at))
                for at, one, other, held in self._joins(joins)
                if one in members and other in members and one != other
            ]
            self._graphs[key] = graph = self._assembled(members, links)
            unknown = self.sheet.puzzle.genre.unknowns.get(joins.grid) if isinstance(joins, ex.GridSet) else None
            if unknown and unknown.form == "parts":
                self._closed.add(id(graph))
        return self._graphs[key]

    @contextmanager
    def holding(self, group: ex.Group, members: GuardedSet) -> Iterator[None]:
        """For a while, the group's node stands for these members."""
        self._held[group] = members
        try:
            yield
        finally:
            del self._held[group]

    def clusters(self, graph: Graph) -> dict[Place, list[Place]]:
        """For each point, those that are tied to it from the start."""
        found: dict[Place, list[Place]] = {}
        for first in (point for point in graph.members if point not in found):
            found[first] = cluster = [first]
            for point in cluster:
                for beyond, link in graph.links[point]:
                    if (
                        link in self.ties
                        and beyond not in found
                        and graph.members[beyond] == ALWAYS == graph.members[point]
                    ):
                        found[beyond] = cluster
                        cluster.append(beyond)
        return found

    def counted(self, area: Node, group: ex.Group, graph: Graph) -> list[list[Place]] | None:
        """If all that a set does is to pick some clusters out of a group, those clusters. One may stand twice."""
        clusters = self.clusters(graph)
        # Each cluster gets a variable of its own, outside the sheet, to see which of them come out unchanged.
        stand_ins = {each[0]: Variable(0, (False, True), each).literals[True] for each in clusters.values()}
        if not all(each == group for each in area.find(ex.Group)):
            return None
        with self.holding(group, {point: stand_ins[each[0]] for point, each in clusters.items()}):
            items = list(self.grounder.ground(area).values())
        if all(isinstance(item, Literal) and item.atom == 1 for item in items):
            return [item.variable.topic for item in items]
        return None

    def anchor(self, graph: Graph, clusters: list[list[Place]], source: Provenance) -> None:
        """Notes that no group holds two of these clusters."""
        taken = {point for cluster in clusters for point in cluster}
        source = source.resting_on(*self.ties_in(graph))
        self.anchors[id(graph)] = {each[0]: self._territory(graph, each, taken, source) for each in clusters}

    def ties_in(self, graph: Graph) -> list[Provenance]:
        return [self.ties[link] for links in graph.links.values() for _, link in links if link in self.ties]

    def territory(self, graph: Graph, seed: Place, limit: SizeLimit | None = None) -> Territory:
        """That of any seed. Without a limit it rests on no rule."""
        if limit:
            return self._territory(graph, [seed], (), Provenance(), limit)
        if (id(graph), seed) not in self._loose:
            self._loose[id(graph), seed] = self._territory(graph, [seed], (), Provenance(), _NO_LIMIT)
        return self._loose[id(graph), seed]

    def _territory(
        self,
        graph: Graph,
        seeds: list[Place],
        taken: Iterable[Place],
        source: Provenance,
        limit: SizeLimit | None = None,
    ) -> Territory:
        seed = seeds[0]
        limit = limit or self.limits.get((id(graph), seed), _NO_LIMIT)
        steps, barred = dict.fromkeys(seeds, 1), set(taken)
        for point in (reached := list(seeds)):
            if steps[point] >= limit.high:
                continue
            for beyond, _ in graph.links[point]:
                if beyond not in steps and beyond not in barred:
                    steps[beyond] = steps[point] + 1
                    reached.append(beyond)
        self._marks += len(steps)
        if self._marks > _MOST_MARKS + _MORE_MARKS_A_PLACE * len(graph.members):
            raise Unsupported
        atoms = {
            point: graph.members[point]
            if point in seeds
            else self.sheet.variable((False, True), Topic("group", "", point, seed)).atoms[True]
            for point in steps
        }
        links = [
            (one, other, link) for one in atoms for other, link in graph.links[one] if one < other and other in atoms
        ]
        own = self._assembled(atoms, links)
        nearby = [graph.members[point] for point in atoms]
        nearby += [
            atom for point in atoms for beyond, link in graph.links[point] for atom in (link, graph.members[beyond])
        ]
        watched = own._replace(scope=self._scope([*atoms.values(), *nearby]))
        source = source.resting_on(limit.source)
        belonging = Belonging(watched, graph, seed, id(graph) in self._closed)
        self.sheet.add(RuleInstance(belonging, source._replace(place=seed, claim="group")))
        return Territory({point: self.sheet.truth(atom) for point, atom in atoms.items()}, own, source, limit)

    def _members(self, group: ex.Group) -> GuardedSet:
        if group in self._held:
            return self._held[group]
        graph, ways = self.graph(group.area, group.joins), dict[Place, list[Truth]]()
        for seed, sown in self.grounder.ground(group.seeds).items():
            if seed not in graph.members:
                continue
            for place, held in self.territory(graph, seed).members.items():
                ways.setdefault(place, []).append(both(sown, held))
        return {place: disjunction(each) for place, each in ways.items()}

    def _joins(self, joins: Node) -> Iterator[tuple[Place, Place, Place, Truth]]:
        """Where each link is, its two ends, and the truth under which it joins them."""
        if not isinstance(joins, ex.Bag):
            ends = self.sheet.puzzle.board.ends
            yield from ((link, *ends(link), held) for link, held in self.grounder.ground(joins).items())
            return
        for guard, members in self.grounder.ground(joins):
            for one, other in combinations(members, 2):
                yield one, one, other, conjunction((guard, members[one], members[other]))

    def _assembled(self, members: Mapping[Place, Atom], links: list[tuple[Place, Place, Atom]]) -> Graph:
        neighbours: dict[Place, list[tuple[Place, Atom]]] = {point: [] for point in members}
        for one, other, link in links:
            neighbours[one].append((other, link))
            neighbours[other].append((one, link))
        return Graph(dict(members), neighbours, self._scope([*members.values(), *(link for _, _, link in links)]))

    def _scope(self, atoms: Iterable[Atom]) -> tuple[Variable, ...]:
        return tuple(dict.fromkeys(self.sheet.owners[atom] for atom in atoms if atom > ALWAYS))


def group_of(binder: ex.In, leaders: ex.Leaders) -> ex.Group:
    return ex.Group(leaders.area, leaders.joins, build.single(binder.var))
