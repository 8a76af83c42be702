"""Compares areas with the shapes of a bank."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.values import PARAMETER, Shape
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Given


def has_shape(area: Node, shape: Shape, turns: tuple[int, ...]) -> Node:
    """That one of the turns, and a slide, carry the shape onto the area."""
    if isinstance(area, ex.Group) and isinstance(area.seeds, ex.Single) and _joins_whole_shapes(area.joins):
        return build.some(build.meet(area.seeds, ex.Shaped(area.area, area.joins, *shape, turns, False)))
    cells, firsts = (ex.Shaped(area, build.every(places.LINKS), *shape, turns, first) for first in (False, True))
    return build.conjunction(build.subset(area, cells), build.compare("=", build.count(firsts), build.number(1)))


def _joins_whole_shapes(joins: Node) -> bool:
    """Whether any two adjacent cells of one group are joined, as with all links or those within parts."""
    return joins == build.every(places.LINKS) or joins.called("division") is not None


def supplies(bank: Given, areas: Argument, operator: str) -> Node:
    """That each area has a shape of the bank, and that each shape is used as often as it is there, or at most so."""
    index, turns = variable(places.NUMBERS), tuple(range(2 * bank.tiling.rotations))
    shape, shapes = Shape(bank.name, index), ex.In(index, ex.Indices(bank.name, PARAMETER))
    match areas.bag(lambda item: item.area(places.CELLS)).branches:
        case [ex.Branch([ex.In(var, ex.Leaders(area, joins))], item)] if item == ex.Group(
            area, joins, build.single(var)
        ) and _joins_whole_shapes(joins):
            cells, firsts = (ex.Shaped(area, joins, *shape, turns, first) for first in (False, True))
            known = build.subset(area, ex.Union(build.bag([build.branch([shapes], cells)]), places.CELLS))
            copies = build.count(firsts)
        case branches:
            unlike = (build.negation(has_shape(each.item, shape, turns)) for each in branches)
            strays = (build.for_all([build.branch([shapes], truth)]) for truth in unlike)
            known = build.for_all(
                build.branch(each.clauses, build.negation(stray)) for each, stray in zip(branches, strays, strict=True)
            )
            alike = ((*each.clauses, has_shape(each.item, shape, turns)) for each in branches)
            copies = ex.Sum(build.bag(build.branch(clauses, build.number(1)) for clauses in alike))
    stocked = build.compare(operator, copies, ex.Item(bank.name, PARAMETER, index))
    return build.conjunction(known, build.for_all([build.branch([shapes], stocked)]))
