"""One small connected piece in each region is chosen from a list of placements."""

from __future__ import annotations

from puzzlelang.analysis.locality import is_by_sides
from puzzlelang.analysis.statements import Grouping, as_connected, as_each, equal_to, without
from puzzlelang.board.places import FIGURES, LINKS, NUMBERS
from puzzlelang.compiler import predicates
from puzzlelang.compiler.logic import Definition
from puzzlelang.compiler.lower.nodes import Defined
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.strategies.placements import LARGEST, by_shape, forms
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def listed_pieces(plan: Plan) -> Plan:
    """One small connected piece in each region is chosen from a list of placements."""
    by_region = {
        truth: (each, each.area.grid)
        for truth in plan.truths()
        if (each := as_each(truth)) and isinstance(each.area, ex.Figures) and each.area.meeting is None
    }
    for connects, (each, regions) in by_region.items():
        piece = as_connected(each.rest)
        area = piece and is_by_sides(piece) and without(piece.area, ex.Figure(regions, each.var))
        if not (piece and isinstance(area, ex.GridSet) and plan.is_free(area.grid)) or plan.genre.wraps:
            continue
        if plan.genre.givens[regions].form != "regions" or not plan.lowering.is_fixed(each.area):
            continue
        for counts, (sized, grid) in by_region.items():
            own = (
                build.meet(*parts)
                for figure in [ex.Figure(grid, sized.var)]
                for parts in ((area, figure), (figure, area))
            )
            size = next(filter(None, (equal_to(sized.rest, ex.Count(cells)) for cells in own)), None)
            if grid == regions and isinstance(size, ex.Int) and 1 <= size.value <= LARGEST:
                return _listed(plan.without([connects, counts]), area, regions, size.value)
    return plan


def _listed(plan: Plan, area: ex.GridSet, regions: str, size: int) -> Plan:
    whole, listed = Grouping(area, build.every(LINKS)).connected(), forms(plan.genre.tiling, size)
    shapes = list(dict.fromkeys(shape for shape, _ in listed))
    values = {"forms": [(shapes.index(shape), list(form[1:])) for shape, form in listed]}
    aliases = {"found": predicates.found(area.grid), "region": predicates.figure(regions)}
    settings = values | {"connected": whole in plan.truths()}
    definition = Definition("structures/pieces", {"K": Var(FIGURES)}, {}, settings, aliases, chooses=True)

    def shape_of(piece: Node) -> Node | None:
        match without(piece, area):
            case ex.Figure(grid, key) if grid == regions:
                return Defined(definition.predicate("shape", "KS"), (key,), NUMBERS)
        return None

    plan = plan.without([whole]).choosing(area.grid, definition)
    return plan.changed(lambda _, truth: truth.rewrite(lambda node: by_shape(plan.genre.tiling, node, shape_of)))
