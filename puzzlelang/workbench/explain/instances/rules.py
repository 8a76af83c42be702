"""Splits each rule into instances: one for each clue, place, row or group that it speaks of."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from puzzlelang.analysis.locality import localised
from puzzlelang.analysis.normal_form import normal
from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator import Undecided
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre, Rule
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.explain.instances import runs
from puzzlelang.workbench.explain.instances.grids import Unsupported
from puzzlelang.workbench.explain.instances.groups import ENDLESS, Groups, SizeLimit, Territory, group_of
from puzzlelang.workbench.explain.instances.shapes import rectangles
from puzzlelang.workbench.explain.instances.sheet import Claim, Provenance, Sheet
from puzzlelang.workbench.explain.instances.tables import strengthened
from puzzlelang.workbench.explain.network import algebra
from puzzlelang.workbench.explain.network.algebra import Truth, as_term, both, implication, negation
from puzzlelang.workbench.explain.network.diagrams import TooLarge
from puzzlelang.workbench.explain.network.graphs import Acyclic, Connected, Graph, GroupSize
from puzzlelang.workbench.explain.network.terms import NEVER, AllDifferent, Conjunction, Literal, OneOf, Term
from puzzlelang.workbench.explain.network.worlds import RuleInstance


def sheet_of(puzzle: Puzzle) -> Sheet:
    """All variables and instances of a puzzle."""
    sheet = Sheet(puzzle)
    splitter = _Splitter(sheet)
    for name in puzzle.genre.unknowns:
        splitter.grounder.grids.of(name)
    # What is said about groups builds on the other rules: on links that are given, then on sizes, then on anchors.
    rules = _rules_of(puzzle.genre)
    about_groups = [rule for rule in rules if _speaks_of_groups(rule.truth)]
    for rule in (rule for rule in rules if rule not in about_groups):
        splitter.split(rule)
    for stage in ("limits", "anchors", "all"):
        splitter.stage = stage
        for rule in about_groups:
            splitter.split(rule)
    for instance in strengthened(splitter.found, sheet):
        sheet.add(instance)
    return sheet


@lru_cache(maxsize=16)
def _rules_of(genre: Genre) -> list[Rule]:
    """As they are worded, unless a part's normal form does without groups: as connection, or by neighbours."""

    def plainer(truth: Node) -> Node:
        if isinstance(truth, ex.And):
            return truth.with_children(plainer)
        if _speaks_of_groups(truth) and not _speaks_of_groups(other := localised(genre, normal(truth))):
            return other
        return truth

    return [rule if rule.demands else replace(rule, truth=plainer(rule.truth)) for rule in genre.rules]


class _Splitter:
    """Rules about groups are split once in each `stage`: for size `limits`, for `anchors`, and for `all` the rest."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.groups, self.stage = sheet, Groups(sheet), "all"
        self.grounder = self.groups.grounder
        self.ground, self.box = self.grounder.ground, self.grounder.static.box
        self.found: list[RuleInstance] = []
        self.largest: dict[int, SizeLimit] = {}  # of any group, by the identity of its graph

    def split(self, rule: Rule) -> None:
        with suppress(Undecided, Unsupported, TooLarge):
            if not rule.demands:
                self.require(rule.truth, True, Provenance(rule.name))
            for demand in rule.demands:
                for guard in self.grounder.bindings((ex.In(demand.var, demand.clues), build.negation(demand.excuse))):
                    place = self.box(demand.var)[0]
                    self.require(demand.statement, guard, Provenance(rule.name, (demand.grid, place), place))

    def require(self, node: Node, guard: Truth, source: Provenance) -> None:
        """Adds instances that say that the truth holds if the guard does."""
        if guard is False:
            return
        with suppress(Undecided):
            try:
                self._require(node, guard, source)
            except (Unsupported, TooLarge):
                if self.stage == "all":
                    self._add(self.grounder.grids.checked(node, self.grounder.grids.variables_of(node)), guard, source)

    def _require(self, node: Node, guard: Truth, source: Provenance) -> None:
        grounder = self.grounder
        match node:
            case ex.And(parts):
                for part in parts:
                    self.require(part, guard, source)
            case ex.All(bag):
                for branch in bag.branches:
                    self._for_each(branch.clauses, branch.item, guard, source)
            case ex.Or(parts) if len(large := list(filter(_is_large, parts))) == 1:
                others = [build.negation(part) for part in parts if part not in large]
                self._for_each(others, large[0], guard, source)
            case ex.If(condition, then, otherwise):
                self._for_each([condition], then, guard, source)
                self._for_each([build.negation(condition)], otherwise, guard, source)
            case ex.Compare(operator, left, ex.Count() | ex.Sum() as right) if not isinstance(left, ex.Count | ex.Sum):
                self._require(ex.Compare(build.MIRRORED[operator], right, left), guard, source)
            case ex.Compare(operator, ex.Count(ex.Group(area, joins, ex.Single(seed))), size) if operator != "!=":
                self._sized(self.groups.graph(area, joins), self.ground(seed), operator, size, guard, source)
            case _ if self.stage != "all":
                pass
            case ex.Compare("<=" | "=" as operator, ex.Count(ex.Leaders(area, joins)), ex.Int(1)):
                if not (
                    isinstance(area, ex.Group) and isinstance(area.seeds, ex.Single) and _within(area.joins, joins)
                ):
                    self._add(Connected(self.groups.graph(area, joins)), guard, source._replace(claim="connected"))
                if operator == "=":
                    self.require(build.some(area), guard, source)
            case ex.Compare(operator, ex.Count() | ex.Sum() as left, right) if not grounder.varies(right):
                addends, target = grounder.addends(left), self.ground(right)
                truth = grounder.compared(operator, algebra.total(addends, (target or 0) + 1), target)
                self._add(truth, guard, source._replace(claim=_claim_of(left), addends=addends, target=target))
            case ex.Not(ex.Some(ex.Leading(line, goals, 1, kind))) if build.is_empty(goals):
                self._add(Acyclic(self.groups.graph(build.every(kind), line)), guard, source._replace(claim="acyclic"))
            case ex.Not(ex.Some(area)):
                for place, held in self.ground(area).items():
                    self._add(negation(held), guard, source if source.place else _at(source, place))
            case ex.Distinct(bag):
                self._add(
                    AllDifferent(list(map(as_term, grounder.numbers(bag)))), guard, source._replace(claim="different")
                )
            case ex.Lists():
                self._add(runs.list_matches(node, grounder), guard, source)
            case _:
                self._add(self.ground(node), guard, source)

    def _for_each(self, clauses: Sequence[Node], item: Node, guard: Truth, source: Provenance) -> None:
        if not clauses:
            return self.require(item, guard, source)
        first, rest = clauses[0], clauses[1:]
        if isinstance(first, ex.In) and isinstance(first.area, ex.Leaders):
            for part in _conjuncts(build.for_all([build.branch(rest, item)]) if rest else item):
                self._for_each_group(first, first.area, part, guard, source)
        elif self.stage == "all" or not any(first.find(ex.Group)):
            for held in self.grounder.bindings([first], guard):
                here = _at(source, self.box(first.var)[0]) if isinstance(first, ex.In) and not source.place else source
                self._for_each(rest, item, held, here)

    def _for_each_group(self, binder: ex.In, leaders: ex.Leaders, said: Node, guard: Truth, source: Provenance) -> None:
        group, graph = group_of(binder, leaders), self.groups.graph(leaders.area, leaders.joins)
        if binder.var in said.substitute(group, build.empty()).free:
            raise Unsupported
        if self._holds_so_many(said, group, graph, guard, source) or self._has_size(said, group, graph, guard, source):
            return
        if self.stage != "all":
            return
        anchors, limit = self.groups.anchors.get(id(graph)), self.largest.get(id(graph))
        territories = anchors or {seed: self.groups.territory(graph, seed, limit) for seed in graph.members}
        board = self.sheet.puzzle.board
        is_rectangle = said.called("rectangle") == (group,) and not (board.wraps or board.holes)
        for seed, territory in territories.items():
            if is_rectangle:
                self._is_rectangle(seed, territory, guard, _at(source, seed).resting_on(territory.source))
                continue
            self.box(binder.var)[0] = seed
            with self.groups.holding(group, territory.members):
                self.require(said, both(guard, territory.members[seed]), _at(source, seed).resting_on(territory.source))

    def _is_rectangle(self, seed: Place, territory: Territory, guard: Truth, source: Provenance) -> None:
        members = territory.members
        literals = {place: held for place, held in members.items() if isinstance(held, Literal)}
        position = {place: index for index, place in enumerate(literals)}
        blocks = rectangles(self.sheet.puzzle.board, set(members), seed, territory.limit.low, territory.limit.high)
        ways = [[position[cell] for cell in block if cell in position] for block in blocks]
        self._add(OneOf(list(literals.values()), ways), both(guard, members[seed]), source._replace(claim="rectangle"))

    def _holds_so_many(self, said: Node, group: ex.Group, graph: Graph, guard: Truth, source: Provenance) -> bool:
        """Deals with a rule that each group holds some of a given set, or exactly one."""
        match said:
            case (
                ex.Some(area) | ex.Compare(">=", ex.Count(area), ex.Int(1)) | ex.Compare(">", ex.Count(area), ex.Int(0))
            ):
                only_one = False
            case ex.Compare("=", ex.Count(area), ex.Int(1)):
                only_one = True
            case _:
                return False
        if area == group or self.grounder.varies(area.substitute(group, build.empty())):
            return False
        clusters = self.groups.counted(area, group, graph)
        if clusters is None or (only_one and (guard is not True or len(set(map(id, clusters))) < len(clusters))):
            return False
        source = source.resting_on(*self.groups.ties_in(graph))
        if self.stage == "anchors" and only_one and id(graph) not in self.groups.anchors:
            self.groups.anchor(graph, clusters, source)
            territories = self.groups.anchors[id(graph)].values()
            source = source.resting_on(*(each.source for each in territories))._replace(claim="owner")
            for place, member in graph.members.items():
                owners = [each.members[place] for each in territories if place in each.members]
                one = self.grounder.compared("=", algebra.total(owners, 2), 1)
                self._add(one, self.sheet.truth(member), source._replace(place=place, addends=owners))
        elif self.stage == "all" and not (only_one and id(graph) in self.groups.anchors):
            goals = [point for cluster in clusters for point in cluster]
            self._add(Connected(graph, goals), guard, source._replace(claim="reaches"))
        return True

    def _has_size(self, said: Node, group: ex.Group, graph: Graph, guard: Truth, source: Provenance) -> bool:
        """Deals with a rule that compares the size of each group with a number, or with that at each of its places."""
        var: ex.Var | None = None
        labels = None
        if isinstance(said, ex.All) and len(said.bag.branches) == 1:
            match said.bag.branches[0]:
                case ex.Branch((ex.In(each, area),), item) if area == group:
                    var, said = each, item
        match said:
            case ex.Compare(operator, ex.Count(area), size) if area == group:
                pass
            case ex.Compare(mirrored, size, ex.Count(area)) if area == group:
                operator = build.MIRRORED[mirrored]
            case _:
                return False
        if operator == "!=" or size.free & group.seeds.free:
            return False
        if (
            operator == "="
            and isinstance(size, ex.Read)
            and size.place == var
            and size.grid not in self.sheet.puzzle.clues
        ):
            labels = self.grounder.grids.of(size.grid)
            if not graph.members.keys() <= labels.keys() or len({each.values for each in labels.values()}) > 1:
                labels = None
        if self.stage == "limits" and guard is True and not size.free and not self.grounder.varies(size):
            self.largest[id(graph)] = SizeLimit(*_size_bounds(operator, self.ground(size)), source)
        if self.stage != "all":
            return True
        for seed, member in graph.members.items():
            if var:
                self.box(var)[0] = seed
            fits = GroupSize(graph, seed, as_term(self.ground(size)), partial(_size_bounds, operator), labels=labels)
            self._add(fits, both(guard, self.sheet.truth(member)), _at(source, seed)._replace(claim="size"))
        return True

    def _sized(self, graph: Graph, seed: Place, operator: str, size: Node, guard: Truth, source: Provenance) -> None:
        """The group of one seed has a size. If the seed is not in the area, that is 0."""
        number, member = self.ground(size), self.sheet.truth(graph.members.get(seed, NEVER))
        if self.stage == "limits" and guard is True and isinstance(number, int):
            self.groups.limits[id(graph), seed] = SizeLimit(*_size_bounds(operator, number), source)
        if self.stage != "all":
            return
        self._add(self.grounder.compared(operator, 0, number), both(guard, negation(member)), source)
        source, bounds = source._replace(claim="size", place=seed), partial(_size_bounds, operator)
        if territory := self.groups.anchors.get(id(graph), {}).get(seed):
            fits = GroupSize(territory.graph, seed, as_term(number), bounds, whole=True)
            source = source.resting_on(territory.source)
        else:
            fits = GroupSize(graph, seed, as_term(number), bounds)
        self._add(fits, both(guard, member), source)

    def _add(self, truth: Truth, guard: Truth, source: Provenance) -> None:
        truth = implication(guard, truth)
        conjuncts = truth.parts if isinstance(truth, Conjunction) and not truth.negated else [truth]
        for part in conjuncts:
            if isinstance(part, Literal):
                self.groups.ties[part.atom] = source
            if isinstance(part, Term):
                self.found.append(RuleInstance(part, source))


def _claim_of(total: Node) -> Claim:
    return "degree" if total.called("degree") else "count" if isinstance(total, ex.Count) else "sum"


def _conjuncts(truth: Node) -> list[Node]:
    if isinstance(truth, ex.And) and not truth.called("rectangle"):
        return [each for part in truth.parts for each in _conjuncts(part)]
    return [truth]


def _at(source: Provenance, place: Place) -> Provenance:
    """The source with that place, unless it is a number."""
    return source._replace(place=place) if place >= places.FIRST else source


def _size_bounds(operator: str, number: int | None) -> tuple[int, int]:
    """The least and the greatest size that compare so with a number."""
    if number is None:
        return 1, 0
    low = {"=": number, ">=": number, ">": number + 1}.get(operator, 0)
    return low, {"=": number, "<=": number, "<": number - 1}.get(operator, ENDLESS)


def _within(joins: Node, others: Node) -> bool:
    return joins == others or (isinstance(others, ex.Every) and joins.form == "set" and joins.kind <= others.kind)


def _speaks_of_groups(node: Node) -> bool:
    return any(node.find(ex.Group))


def _is_large(node: Node) -> bool:
    """Whether a truth is worth splitting, or has a term that cannot be negated."""
    return any(
        isinstance(each, ex.All | ex.Distinct | ex.Leaders | ex.Leading | ex.Group | ex.Lists) for each in node.walk()
    )
