"""Small groups are chosen from a list of placements."""

from __future__ import annotations

from puzzlelang.analysis import structures
from puzzlelang.analysis.locality import is_by_sides, parts_grid
from puzzlelang.analysis.statements import Grouping, as_group
from puzzlelang.analysis.structures import Holding
from puzzlelang.board.places import CELLS, NUMBERS
from puzzlelang.compiler import predicates
from puzzlelang.compiler.logic import Definition, Input, both
from puzzlelang.compiler.lower.nodes import Defined, Only
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.strategies.owners import Owners, filters
from puzzlelang.compiler.strategies.shapes import LARGEST, ShapeList
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

_MOST_FORMS = 200


def listed_groups(plan: Plan) -> Plan:
    """Groups of a few cells are chosen from the placements that the rules about each group allow."""
    if plan.genre.wraps:
        return plan
    for grouping in plan.open_groupings():
        parts, sizes = parts_grid(plan.genre, grouping), structures.size_range(grouping, plan.truths())
        if sizes and sizes.high and sizes.high <= LARGEST and (plan.is_free(parts) if parts else is_by_sides(grouping)):
            shapes = ShapeList(plan, range(max(sizes.low, 1), sizes.high + 1))
            if 0 < len(shapes.numbered) <= _MOST_FORMS:
                plan = _listed(plan, grouping, sizes, shapes).settling(grouping)
    return plan


def _listed(plan: Plan, grouping: Grouping, sizes: Holding, shapes: ShapeList) -> Plan:
    parts, step = parts_grid(plan.genre, grouping), plan.step_of(sizes.rests_on[0])
    k, x = Var(), Var(CELLS)
    local = {"K": k, "X": x}
    listing = Definition("structures/placements", local, {}, {"forms": shapes.numbered})
    placements = Defined(listing.predicate("placement", "K"), (), NUMBERS)

    def cells(key: Node) -> Node:
        return Defined(listing.predicate("covers", "KX"), (key,), CELLS)

    def shortcut(node: Node, key: Node) -> Node:
        return Only(Defined(listing.predicate("size", "KN"), (key,), NUMBERS)) if node == ex.Count(cells(key)) else node

    plan = plan.without(sizes.replaces)
    allowed, key = filters(plan, grouping, grouping.leaders), ex.variable(NUMBERS)
    claims = [Owners(grouping, placements, cells, shortcut).keyed(claim, var, key) for var, claim in allowed.values()]
    inputs = {
        "allowed": Input(both(plan.scope.member(placements, k), *map(plan.scope.binding(key, k).truth, claims)), "K"),
        "covers": Input(listing.predicate("covers", "KX")(k, x), "KX"),
        "has_shape": Input(listing.predicate("shape", "KN")(k, shape := Var()), "KS"),
        "area": Input(plan.scope.member(grouping.area, x), "X"),
    }
    aliases = {"joined": predicates.found(parts)} if parts else {}
    choice = Definition("structures/listed", local | {"S": shape}, inputs, {"parts": parts}, aliases, chooses=True)
    plan = plan.without(allowed)
    plan = plan.choosing(parts, choice) if parts else plan.adding(step, choice)
    chosen = build.meet(placements, Defined(choice.predicate("chosen", "K"), (), NUMBERS))
    owners = Owners(grouping, chosen, cells, shortcut)

    def shape_of(area: Node) -> Node | None:
        if (found := as_group(area)) and found[0] == grouping:
            return Defined(choice.predicate("shape", "XS"), (found[1],), NUMBERS)
        if isinstance(area, Defined) and area.arguments and area == cells(area.arguments[0]):
            return Defined(listing.predicate("shape", "KS"), area.arguments, NUMBERS)
        return None

    return plan.changed(lambda _, truth: shapes.compared(owners.rewritten(truth), shape_of))
