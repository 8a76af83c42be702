"""Picks the conjuncts that the solver evaluates on candidate answers, as grounding them would be quadratic or worse."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

from puzzlelang.analysis.statements import Grouping, as_connected, signed_factors
from puzzlelang.compiler.plan import Plan, PlanStep
from puzzlelang.compiler.strategies.density import Density
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

_SHORT_FLOOD = 6  # steps that a flood from every place may take


def lazy_rules(plan: Plan) -> Plan:
    options = plan.lowering.options

    def is_lazy(step: PlanStep) -> bool:
        if not (isinstance(step.work, Node) and step.source) or step.source.grids() & options.open:
            return False
        return options.lazy == "always" or (options.lazy != "never" and _is_costly(plan, step.work))

    return replace(plan, steps=tuple(step._replace(lazy=is_lazy(step)) for step in plan.steps))


def _is_costly(plan: Plan, truth: Node) -> bool:
    """Whether it needs a flood across the board from every place, or the outline of a large found shape."""
    density, costly = Density(plan.lowering), []

    def is_small(area: Node, joins: Node) -> bool:
        limit = plan.lowering.largest.get(Grouping(area, joins), _SHORT_FLOOD + 1)
        is_short = limit <= _SHORT_FLOOD and not isinstance(joins, ex.Bag) and not plan.genre.wraps
        return is_short or _is_confined(area) or plan.lowering.is_fixed(ex.Leaders(area, joins))

    def visit(node: Node, dense: Set[Node]) -> Node:
        match node:
            case ex.Compare(_, ex.Count(ex.Group(area, joins, seeds)), ex.Int(limit)) if limit <= _SHORT_FLOOD:
                below = [area, joins, seeds]
            case ex.Compare() if grouping := as_connected(node):
                costly.append(bool(node.free & dense) and not is_small(*grouping))
                below = list(grouping)
            case ex.Group(area, joins) | ex.Leaders(area, joins):
                from_everywhere = isinstance(node, ex.Leaders) or bool(node.free & dense)
                costly.append(from_everywhere and not is_small(area, joins))
                below = list(node.children)
            case ex.Congruent(one, other):
                outlined = [
                    each for each in (one, other) if each.free & dense or (each.free and not _is_confined(each))
                ]
                costly.append(bool(outlined) and not plan.lowering.is_fixed(node))
                below = [one, other]
            case _:
                return density.descend(node, dense, visit)
        for child in below:
            visit(child, dense)
        return node

    visit(truth, frozenset())
    return any(costly)


def _is_confined(area: Node) -> bool:
    """Whether the area lies in a region, in a lane, or around one place."""
    return any(map(_is_small_set, signed_factors(area)[0]))


def _is_small_set(area: Node) -> bool:
    match area:
        case ex.Figure() | ex.FigureAt() | ex.Lane() | ex.Ring() | ex.Near(ex.Single()):
            return True
    return False
