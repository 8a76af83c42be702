"""One form for the groups of equal numbers in a grid, its patches."""

from __future__ import annotations

from functools import lru_cache, partial

from puzzlelang.analysis.normal_form import normal
from puzzlelang.analysis.statements import Grouping, as_group, declared_numbers, differ, equal_to, member, violation
from puzzlelang.board.places import CELLS, LINKS
from puzzlelang.board.tiling import Tiling
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre


@lru_cache(maxsize=64)
def equal_links(tiling: Tiling, grid: str) -> Node:
    """The links whose two ends hold one number."""
    link, a, b = ex.variable(LINKS), ex.variable(CELLS), ex.variable(CELLS)
    ends = _ends(tiling, link)
    clauses = [ex.In(a, ends), ex.In(b, ends), build.negation(member(a, build.single(b)))]
    same = build.for_all([build.branch(clauses, ex.Compare("=", ex.Read(grid, a), ex.Read(grid, b)))])
    return ex.Where(build.every(LINKS), link, same)


def as_patches(genre: Genre, truth: Node) -> Node:
    """The truth in normal form, with every patch written as a group that `equal_links` joins."""
    for name, unknown in genre.unknowns.items():
        if unknown.form == "number" and unknown.kind == CELLS and name in truth.grids() and _has_groups(truth):
            truth = normal(truth.rewrite(_Patches(genre, name).change))
    return truth


def _has_groups(truth: Node) -> bool:
    return any(isinstance(node, ex.Group | ex.Leaders) for node in truth.walk())


def _ends(tiling: Tiling, link: Node) -> Node:
    return build.near(build.single(link), tiling.contact_moves(LINKS, CELLS), CELLS)


class _Patches:
    def __init__(self, genre: Genre, grid: str) -> None:
        self.tiling, self.unknown, self.grid = genre.tiling, genre.unknowns[grid], grid
        is_full = not (self.unknown.blank or self.unknown.area)
        self.patches = Grouping(
            build.every(CELLS) if is_full else ex.GridSet(grid, CELLS), equal_links(self.tiling, grid)
        )

    def change(self, node: Node) -> Node:
        match node:
            case ex.Where() if self._is_equal_links(node):
                return self.patches.joins.noting(origins=node.origins)
            case ex.Group(area, joins, ex.Single(place)) if self._level(area, joins) == ex.Read(self.grid, place):
                return self.patches.of(place)
            case ex.All(ex.Bag([branch])):
                return build.for_all([self._with_own_numbers(self._over_all_levels(branch))])
        return node

    def _is_equal_links(self, links: ex.Where) -> bool:
        match links.condition:
            case ex.All(ex.Bag([branch])) if links.area == build.every(LINKS) and len(branch.binds()) == 2:
                (a, b), ends = branch.binds(), _ends(self.tiling, links.var)
                equal = [ex.Compare("=", ex.Read(self.grid, x), ex.Read(self.grid, y)) for x, y in ((a, b), (b, a))]
                failing = violation(branch)
                ways = [{member(a, ends), member(b, ends), build.negation(each)} for each in equal]
                return failing - differ(a, b) in ways
        return False

    def _level(self, area: Node, joins: Node) -> Node | None:
        """The number, if these are the groups of the cells that hold it."""
        if isinstance(area, ex.Where) and area.area in (build.every(CELLS), self.patches.area):
            number = equal_to(area.condition, ex.Read(self.grid, area.var))
            if number and area.var not in number.free and joins == build.every(LINKS):
                return number
        return None

    def _over_all_levels(self, branch: ex.Branch) -> ex.Branch:
        """For each number, each group of the cells that hold it: that is each cell's patch."""
        match branch.clauses:
            case [ex.In(number, numbers), ex.In(cell, ex.Leaders(area, joins)), *later] if (
                self._level(area, joins) == number
            ):
                own = ex.Read(self.grid, cell)
                is_any = numbers == declared_numbers(self.unknown)
                among = build.TRUE if is_any else build.some(build.meet(build.single(own), numbers))
                rest = build.branch(later, branch.item).substitute(
                    Grouping(area, joins).of(cell), self.patches.of(cell)
                )
                rest = rest.substitute(number, own)
                assert isinstance(rest, ex.Branch)
                return build.branch([ex.In(cell, self.patches.area), among, *rest.clauses], rest.item)
        return branch

    def _with_own_numbers(self, branch: ex.Branch) -> ex.Branch:
        """The greatest or the least number in a patch is that of any of its cells."""
        for binder in branch.binders:
            if binder.area in (self.patches.area, self.patches.leaders):
                changed = branch.rewrite(partial(self._own_number, binder.var))
                if changed != branch and isinstance(changed, ex.Branch):
                    clauses = [ex.In(binder.var, self.patches.area) if c == binder else c for c in changed.clauses]
                    branch = build.branch(clauses, changed.item)
        return branch

    def _own_number(self, cell: Node, node: Node) -> Node:
        match node:
            case ex.Max(ex.Bag([ex.Branch([ex.In(var, area)], item)])) if as_group(area) == (self.patches, cell):
                number = ex.Read(self.grid, var)
                if item in (number, ex.Arithmetic("-", ex.Int(0), number)):
                    return item.substitute(var, cell)
        return node
