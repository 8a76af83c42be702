"""Small pieces of one size are listed as placements: one in each region, or as the parts that tile the board."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, FIGURES, NUMBERS
from puzzlelang.compiler.logic import Definition
from puzzlelang.compiler.passes import patterns
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model.expressions import Node

_LARGEST = 5
Form = tuple[tuple[int, int], ...]


def listed_pieces(plan: Plan) -> Plan:
    for joined in patterns.each(plan, "figures"):
        regions, piece = joined.domain.args[0], patterns.connected(joined.item)
        area = piece and patterns.without(piece, build.set_of("figure", CELLS, regions, joined.var))
        if not (piece and area and patterns.is_plain_choice(plan, area)) or plan.genre.wraps:
            continue
        if plan.genre.givens[regions].form != "regions" or not plan.lowering.is_fixed(joined.domain):
            continue
        for sized in patterns.each(plan, "figures"):
            size = patterns.equated(sized.item, build.count(piece.substitute(joined.var, sized.var)))
            if sized.domain == joined.domain and size and size.op == "const" and 1 <= size.args[0] <= _LARGEST:
                return _listed(plan.instead(joined.truth).instead(sized.truth), area, regions, size.args[0])
    return plan


def _listed(plan: Plan, area: Node, regions: str, size: int) -> Plan:
    whole = next((t for t in plan.truths() if patterns.connected(t) == area), None)
    values = {"grid": area.args[0], "regions": regions, "forms": _forms(size), "connected": whole is not None}
    definition = Definition("pieces", "piece", {"K": Var(FIGURES)}, {}, values, chooses=True)

    def shape(piece: Node) -> Node | None:
        region = patterns.without(piece, area)
        if region is None or region.op != "figure" or region.args[0] != regions:
            return None
        return patterns.defined(definition, "shape", "KS", NUMBERS, region.args[1])

    plan = plan.instead(whole) if whole else plan
    return _by_shape(replace(plan, choices=plan.choices | {area.args[0]: definition}), shape)


def listed_tiles(plan: Plan) -> Plan:
    for each in patterns.each(plan, "leaders"):
        (area, joins), size = (
            each.domain.args,
            patterns.equated(each.item, build.count(patterns.group_of(each.domain, each.var))),
        )
        parts = plan.genre.unknowns[joins.args[0]] if patterns.is_plain_choice(plan, joins) else None
        small = size is not None and size.op == "const" and 1 <= size.args[0] <= _LARGEST
        if parts and size and small and parts.form == "parts" and area == build.every(CELLS) and not plan.genre.wraps:
            return _tiled(plan.instead(each.truth), each.domain, parts.name, size.args[0])
    return plan


def _tiled(plan: Plan, leaders: Node, parts: str, size: int) -> Plan:
    definition = Definition(
        "tiles", "tile", {"X": Var(CELLS)}, {}, {"parts": parts, "forms": _forms(size)}, chooses=True
    )

    def shape(piece: Node) -> Node | None:
        if piece.op != "group" or piece.args[:2] != leaders.args or piece.args[2].op != "single":
            return None
        return patterns.defined(definition, "shape", "XS", NUMBERS, piece.args[2].args[0])

    return _by_shape(plan.dividing(parts, definition), shape)


def _by_shape(plan: Plan, shape: Callable[[Node], Node | None]) -> Plan:
    """Listed pieces are congruent if they have the same number for their shape."""

    def change(node: Node) -> Node:
        if node.op == "congruent" and len(node.args[2]) == 8:
            one, other = map(shape, node.args[:2])
            return build.some(build.meet(one, other)) if one and other else node
        return node

    return plan.rewritten(change)


def _forms(size: int) -> list[tuple[int, list[int]]]:
    """Each fixed polyomino: the number of its shape, and the offsets of its other cells from its first."""
    forms: set[Form] = {((0, 0),)}
    for _ in range(size - 1):
        beside = ((form, (y + dy, x + dx)) for form in forms for y, x in form for dy, dx in places.ORTHOGONAL)
        forms = {_slid([*form, cell]) for form, cell in beside if cell not in form}
    shape = {form: min(_slid([places.turned(y, x, turn) for y, x in form]) for turn in range(8)) for form in forms}
    shapes = sorted(set(shape.values()))
    return [(shapes.index(shape[form]), [places.cell(y, x) for y, x in form[1:]]) for form in sorted(forms)]


def _slid(cells: list[tuple[int, int]]) -> Form:
    top, left = min(cells)
    return tuple(sorted((y - top, x - left) for y, x in cells))
