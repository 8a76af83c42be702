"""One small connected piece in each region is chosen from a list of placements."""

from __future__ import annotations

from puzzlelang.analysis.locality import is_by_sides
from puzzlelang.analysis.statements import Each, Grouping, as_connected, as_each, without
from puzzlelang.board.places import CELLS, FIGURES, LINKS, NUMBERS
from puzzlelang.compiler import predicates
from puzzlelang.compiler.logic import Definition, Input
from puzzlelang.compiler.lower.nodes import Defined
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.strategies.shapes import LARGEST, ShapeList
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def listed_pieces(plan: Plan) -> Plan:
    """One small connected piece in each region is chosen from a list of placements."""
    if plan.genre.wraps:
        return plan
    claims = [(truth, each) for truth in plan.truths() if (each := as_each(truth)) and _is_about_regions(plan, each)]
    for connects, each in claims:
        piece, whole = _one_group(each.rest)
        if not (piece and is_by_sides(piece) and (found := _in_region(piece.area)) and found[0].key == each.var):
            continue
        region, area = found
        for counts, sized in claims:
            match sized.rest:
                case ex.Compare("=", ex.Count(cells), ex.Int(size)) if size <= LARGEST and sized.area == each.area:
                    if whole in (None, size) and _in_region(cells) == (ex.Figure(region.grid, sized.var), area):
                        return _listed(plan, (connects, counts), area, region.grid, size)
    return plan


def _one_group(truth: Node) -> tuple[Grouping | None, int | None]:
    """The grouping that the truth makes connected; with a number, as long as its area has just so many places."""
    match as_each(truth):
        case (var, ex.Leaders(area, joins), (), ex.Compare("=" | ">=", ex.Count(group), ex.Int(size))):
            if group == Grouping(area, joins).of(var):
                return Grouping(area, joins), size
    return as_connected(truth), None


def _is_about_regions(plan: Plan, each: Each) -> bool:
    match each.area:
        case ex.Figures(grid, None):
            return plan.genre.givens[grid].form == "regions" and plan.lowering.is_fixed(each.area)
    return False


def _in_region(piece: Node) -> tuple[ex.Figure, Node] | None:
    """The region and the area, if the piece is what they share."""
    match piece:
        case ex.Minus(ex.Figure() as region, taken) if not taken.free:
            return region, build.complement(taken)
    for factor in build.factors(piece):
        if isinstance(factor, ex.Figure) and (area := without(piece, factor)) and not area.free:
            return factor, area
    return None


def _listed(plan: Plan, rests_on: tuple[Node, ...], area: Node, regions: str, size: int) -> Plan:
    whole, shapes = Grouping(area, build.every(LINKS)).connected(), ShapeList(plan, range(size, size + 1))
    grid = area.grid if isinstance(area, ex.GridSet) and plan.is_free(area.grid) else None
    grid = grid if grid and plan.genre.unknowns[grid].form == "set" else None
    forms, x = [(shape, list(form[1:])) for shape, form in shapes.numbered], Var(CELLS)
    definition = Definition(
        "structures/pieces",
        {"K": Var(FIGURES), "X": x},
        {} if grid else {"area": Input(plan.scope.member(area, x), "X")},
        {"forms": forms, "connected": whole in plan.truths(), "is_choice": bool(grid)},
        {"region": predicates.figure(regions)} | ({"covered": predicates.found(grid)} if grid else {}),
        chooses=True,
    )

    def shape_of(piece: Node) -> Node | None:
        key = ex.variable(FIGURES)
        for cell in (each.place for each in piece.find(ex.FigureAt) if each.grid == regions):
            if own := shape_of(piece.substitute(ex.FigureAt(regions, cell), ex.Figure(regions, key))):
                holders = ex.In(key, ex.Figures(regions, build.single(cell)))
                return ex.Union(build.bag([build.branch([holders], own)]), NUMBERS)
        found = _in_region(piece)
        if found and (found[0].grid, found[1]) == (regions, area):
            return Defined(definition.predicate("shape", "KS"), (found[0].key,), NUMBERS)
        return None

    plan = plan.choosing(grid, definition) if grid else plan.adding(plan.step_of(rests_on[0]), definition)
    return plan.without([*rests_on, whole]).changed(lambda _, truth: shapes.compared(truth, shape_of))
