"""What conjuncts in normal form say about the groups of an area. Each structure records those that it rests on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from math import inf
from typing import NamedTuple

from puzzlelang.analysis.locality import neighbour_moves, parts_grid
from puzzlelang.analysis.normal_form import normal
from puzzlelang.analysis.patches import equal_links
from puzzlelang.analysis.statements import (
    Grouping,
    as_each,
    differ,
    equal_to,
    groupings,
    lies_in,
    member,
    most,
    other_side,
    signed_factors,
    violation,
    without,
)
from puzzlelang.board.hexagons import HEXAGONS
from puzzlelang.board.places import CELLS, LINKS
from puzzlelang.board.squares import SQUARES
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre


class Holding(NamedTuple):
    """Each group holds from `low` to `high` of the `marks`; with all places as marks, that is its size.

    The conjuncts that it `rests_on` say no more than this, but for those that say `more`.
    """

    marks: Node
    low: int
    high: int | None
    rests_on: tuple[Node, ...]
    more: tuple[Node, ...] = ()

    @property
    def replaces(self) -> list[Node]:
        return [truth for truth in self.rests_on if truth not in self.more]


class ClueSizes(NamedTuple):
    """The size of the group at each clue of the grid is that clue's number, or if not `exact` is at most that."""

    grid: str
    exact: bool
    rests_on: Node


class SizesDiffer(NamedTuple):
    """No two neighbouring groups have one size. A grid of `numbers` may hold each cell's size."""

    numbers: str | None
    rests_on: tuple[Node, ...]


def holdings(grouping: Grouping, truths: Sequence[Node]) -> dict[Node, Holding]:
    """By their marks: all that the conjuncts say, taken together."""
    merged: dict[Node, Holding] = {}
    for found in (each for truth in truths for each in _holdings(grouping, truth) if not each.marks.free):
        known = merged.get(found.marks, Holding(found.marks, 0, None, ()))
        high = min((each for each in (known.high, found.high) if each is not None), default=None)
        rests_on, more = known.rests_on + found.rests_on, known.more + found.more
        merged[found.marks] = Holding(found.marks, max(known.low, found.low), high, rests_on, more)
    return {marks: _counted(grouping, each, truths) for marks, each in merged.items()}


def _counted(grouping: Grouping, holding: Holding, truths: Sequence[Node]) -> Holding:
    """Where each group holds at most one mark, or at least one, as many groups as marks in the area hold one each."""
    if (holding.low, holding.high) not in ((0, 1), (1, None)):
        return holding
    marks, area = holding.marks, grouping.area
    held = [marks] if holding.low else []
    if marks.kind == area.kind:  # else a group may hold a mark that lies between its members
        held += [build.meet(marks, area), build.meet(area, marks)]
        held += [marks] if normal(build.subset(marks, area)) in truths else []
    for truth in truths:
        if equal_to(truth, ex.Count(grouping.leaders)) in [ex.Count(each) for each in held]:
            more = (*holding.more, truth) if holding.low else holding.more  # it says that no mark is left over
            return Holding(marks, 1, 1, (*holding.rests_on, truth), more)
    return holding


def size_range(grouping: Grouping, truths: Sequence[Node]) -> Holding | None:
    return holdings(grouping, truths).get(build.every(grouping.area.kind))


def _holdings(grouping: Grouping, truth: Node) -> Iterator[Holding]:
    match truth:
        case ex.Not(ex.Some(ex.Minus(area, ex.Group(whole, joins, seeds)))) if (area, joins) == grouping:
            if whole == area:
                yield Holding(seeds, 1, None, (truth,))
    if (each := as_each(truth)) is None:
        return
    group = grouping.of(each.var)
    match each.rest:
        case ex.Some(area) if each.area == grouping.leaders and (marks := held_marks(area, group)):
            yield Holding(marks, 1, None, (truth,))
        case ex.Not(ex.All(ex.Bag([ex.Branch([ex.In(var, area), *_]) as wanted]))) if each.area == grouping.leaders:
            if marks := held_marks(area, group):  # some mark of the group is so and so, and may be its only one
                is_alone = any(_sole_mark(test, var, group) == marks for test in violation(wanted))
                yield Holding(marks, 1, 1 if is_alone else None, (truth,), (truth,))
        case ex.Not(ex.Some(area)) if each.area != grouping.leaders:
            inside, outside = signed_factors(area)
            marks = without(each.area, grouping.area) or each.area
            if inside == {group, *build.factors(marks)} and outside == {build.single(each.var)}:
                yield Holding(marks, 0, 1, (truth,))
        case ex.Compare(operator, ex.Count(area), ex.Int(number)) if marks := held_marks(area, group):
            low = number if operator in ("=", ">=") else 0
            high = number if operator in ("=", "<=") else None
            if each.area == grouping.leaders and operator != "!=":
                yield Holding(marks, low, high, (truth,))
            elif high is not None and lies_in(_in_each_holder(grouping, marks), each.area):
                yield Holding(marks, 0, high, (truth,), (truth,))
        case claim if each.area in (grouping.leaders, grouping.area) and (size := most(ex.Count(group), claim)) < inf:
            yield Holding(build.every(group.kind), 0, int(size), (truth,), (truth,))
    if marks := _never_together(grouping, truth):
        yield Holding(marks, 0, 1, (truth,))


def _in_each_holder(grouping: Grouping, marks: Node) -> Node:
    """A set that meets each group which holds a mark."""
    return build.meet(marks, grouping.area) if marks.kind == grouping.area.kind else grouping.area


def _sole_mark(truth: Node, var: Node, group: Node) -> Node | None:
    """The marks, if the truth says that the group holds none of them but the variable."""
    match truth:
        case ex.Not(ex.Some(ex.Minus(held, ex.Single(place)))) if place == var:
            return held_marks(held, group)
    return None


def held_marks(area: Node, group: Node) -> Node | None:
    """The marks, if the set is those that the group holds. One that lies between cells must be held whole."""
    match area:
        case ex.Where(ex.Meet([ex.Near(touched, out), *marks]), var, ex.Not(ex.Some(ex.Minus(cells, taken)))):
            back = {move.back for move in out}
            is_whole = isinstance(cells, ex.Near) and cells.area == build.single(var) and set(cells.moves) == back
            is_contact = any(set(out) == set(each.contact_moves(CELLS, area.kind)) for each in (SQUARES, HEXAGONS))
            is_held = is_whole and is_contact and touched == taken == group
            return build.meet(build.every(area.kind), *marks) if is_held else None
    return without(area, group)


def _never_together(grouping: Grouping, truth: Node) -> Node | None:
    """The marks, if the truth says that no two of them share a group."""
    for a, b, marks, tests in _pairs_in_a_group(grouping, truth):
        if tests and tests <= differ(a, b):
            return marks
    return None


def equal_clues(truth: Node) -> tuple[Grouping, str] | None:
    """The grouping and the grid, if the truth says that no group holds two different numbers of it."""
    for grouping in groupings(truth):
        for a, b, marks, tests in _pairs_in_a_group(grouping, truth):
            if isinstance(marks, ex.GridSet) and marks.kind == grouping.area.kind:
                sides = list(permutations([ex.Read(marks.grid, a), ex.Read(marks.grid, b)]))
                unequal = [{ex.Not(ex.Compare("=", *each))} for each in sides]
                if tests - differ(a, b) in [*unequal, *({ex.Compare("!=", *each)} for each in sides)]:
                    return grouping, marks.grid
    return None


def _pairs_in_a_group(grouping: Grouping, truth: Node) -> Iterator[tuple[Node, Node, Node, set[Node]]]:
    """Two variables, marks and further tests, if the truth forbids two marks in one group that pass those tests."""
    match truth:
        case ex.All(ex.Bag([branch])) if len(vars := branch.binds()) == 2:
            failing, first = violation(branch), branch.binders[0].area
            marks = without(first, grouping.area) or first
            implied = {member(var, factor) for var in vars for factor in build.factors(grouping.area)}
            marked = {member(var, factor) for var in vars for factor in build.factors(marks)} - {build.TRUE}
            for a, b in permutations(vars):
                if (together := member(b, grouping.of(a))) in failing and marked <= failing | implied:
                    yield a, b, marks, failing - implied - marked - {together}


def clue_sizes(grouping: Grouping, truths: Sequence[Node]) -> Iterator[ClueSizes]:
    for truth in truths:
        if (each := as_each(truth)) is None:
            continue
        for clues in build.factors(each.area):
            if isinstance(clues, ex.GridSet) and lies_in(build.meet(clues, grouping.area), each.area):
                operator, bound = other_side(each.rest, ex.Count(grouping.of(each.var))) or ("", None)
                number = ex.Read(clues.grid, each.var)
                if operator in ("=", "<=", "<") and bound in (number, ex.Sum(build.bag([build.branch([], number)]))):
                    yield ClueSizes(clues.grid, operator == "=", truth)


def sizes_differ(genre: Genre, grouping: Grouping, truths: Sequence[Node]) -> SizesDiffer | None:
    """As a rule may say of parts, or as follows where the groups are those of equal numbers that tell their size."""
    numbers, labelled = next(_size_labels(genre, grouping, truths), (None, None))
    if labelled and numbers and grouping.joins == equal_links(genre.tiling, numbers):
        return SizesDiffer(numbers, (labelled,))
    said = next((truth for truth in truths if _says_sizes_differ(genre, grouping, numbers, truth)), None)
    if said and parts_grid(genre, grouping):
        return SizesDiffer(numbers, (said, labelled) if labelled else (said,))
    return None


def _size_labels(genre: Genre, grouping: Grouping, truths: Sequence[Node]) -> Iterator[tuple[str, Node]]:
    for truth in truths:
        if (each := as_each(truth)) and each.area == grouping.area == build.every(CELLS):
            match equal_to(each.rest, ex.Count(grouping.of(each.var))):
                case ex.Read(grid, place) if place == each.var and grid in genre.unknowns:
                    yield grid, truth


def _says_sizes_differ(genre: Genre, grouping: Grouping, numbers: str | None, truth: Node) -> bool:
    """In terms of the groups' sizes, or of the `numbers` that tell them."""

    def sizes(cell: Node) -> list[Node]:
        return [ex.Count(grouping.of(cell)), *([ex.Read(numbers, cell)] if numbers else [])]

    if numbers and truth == normal(build.subset(equal_links(genre.tiling, numbers), grouping.joins)):
        return True
    match truth:
        case ex.All(ex.Bag([ex.Branch([ex.In(a, ex.Every()), ex.In(b, ex.Near(_, moves) as near), *_]) as branch])):
            ways = {way for move in moves for way in (move.offset, -move.offset)}
            if near.area != build.single(a) or ways != {move.offset for move in neighbour_moves(genre)}:
                return False
            failing = violation(branch) - {member(b, near)}
            for x, y in ((a, b), (b, a)):
                equal: list[Node] = [ex.Compare("=", *pair) for pair in zip(sizes(x), sizes(y), strict=True)]
                equal += [ex.Not(ex.Compare("!=", *pair)) for pair in zip(sizes(x), sizes(y), strict=True)]
                apart = [build.negation(member(p, grouping.of(q))) for p, q in ((a, b), (b, a))]
                if any(failing == set(tests) for tests in product(equal, apart)):
                    return True
        case ex.All(ex.Bag([ex.Branch([ex.In(link, borders)], ex.Distinct(ex.Bag([ex.Branch([ends], size)])))])):
            cells = build.near(build.single(link), genre.tiling.contact_moves(LINKS, CELLS), CELLS)
            is_over_ends = isinstance(ends, ex.In) and ends.area == cells and size in sizes(ends.var)
            return is_over_ends and borders == build.complement(grouping.joins)
    return False
