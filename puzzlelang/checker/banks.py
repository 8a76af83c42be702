"""Compares areas with the shapes of a bank."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.values import PARAMETER, BankShape, for_some
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Given


def has_shape(area: Node, shape: BankShape, turns: tuple[int, ...]) -> Node:
    """That one of the turns, and a slide, carry the shape onto the area."""
    if isinstance(area, ex.Group) and isinstance(area.seeds, ex.Single) and _joins_whole_shapes(area.joins):
        cells, _ = _shaped(area.area, area.joins, shape, turns)
        return build.some(build.meet(area.seeds, cells))
    cells, firsts = _shaped(area, build.every(places.LINKS), shape, turns)
    return build.conjunction(build.subset(area, cells), build.compare("=", build.count(firsts), build.number(1)))


def _joins_whole_shapes(joins: Node) -> bool:
    """Whether any two adjacent cells of one group are joined, as with all links or those within parts."""
    return joins == build.every(places.LINKS) or joins.called("division") is not None


def supplies(bank: Given, areas: Argument, operator: str) -> Node:
    """That each area has a shape of the bank, and that each shape is used as often as it is there, or at most so."""
    index, turns = variable(places.NUMBERS), tuple(range(2 * bank.tiling.rotations))
    shape, shapes = BankShape(bank.name, index), ex.In(index, ex.Indices(bank.name, PARAMETER))
    branches = areas.bag(lambda item: item.area(places.CELLS)).branches
    if groups := _all_groups(branches):
        cells, firsts = _shaped(groups.area, groups.joins, shape, turns)
        in_some_shape = ex.Union(build.bag([build.branch([shapes], cells)]), places.CELLS)
        all_in_bank = build.subset(groups.area, in_some_shape)
        copies = build.count(firsts)
    else:
        all_in_bank = build.for_all(
            build.branch(each.clauses, for_some([build.branch([shapes], has_shape(each.item, shape, turns))]))
            for each in branches
        )
        alike = ((*each.clauses, has_shape(each.item, shape, turns)) for each in branches)
        copies = ex.Sum(build.bag(build.branch(clauses, build.number(1)) for clauses in alike))
    stocked = build.compare(operator, copies, ex.Item(bank.name, PARAMETER, index))
    return build.conjunction(all_in_bank, build.for_all([build.branch([shapes], stocked)]))


def _all_groups(branches: tuple[ex.Branch, ...]) -> ex.Leaders | None:
    """The leaders, if the areas are all the groups of one area, so that they can be matched with a shape at once."""
    match branches:
        case [ex.Branch([ex.In(var, ex.Leaders(area, joins) as leaders)], item)]:
            if item == ex.Group(area, joins, build.single(var)) and _joins_whole_shapes(joins):
                return leaders
    return None


def _shaped(area: Node, joins: Node, shape: BankShape, turns: tuple[int, ...]) -> tuple[Node, Node]:
    """The cells of the groups that have the shape, and one cell for each of those groups."""
    return ex.Shaped(area, joins, *shape, turns, False), ex.Shaped(area, joins, *shape, turns, True)
