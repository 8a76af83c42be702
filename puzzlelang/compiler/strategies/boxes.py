"""Anchored groups that are rectangles are chosen from a list."""

from __future__ import annotations

from puzzlelang.analysis.locality import parts_grid
from puzzlelang.analysis.rectangles import holds_of_rectangles, rectangles
from puzzlelang.analysis.statements import Grouping
from puzzlelang.analysis.structures import ClueSizes
from puzzlelang.board.places import CELLS, NUMBERS
from puzzlelang.compiler import logic, predicates, tables
from puzzlelang.compiler.logic import Definition, Input, both
from puzzlelang.compiler.lower.nodes import Defined, Only
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.program import Table
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.strategies import clues
from puzzlelang.compiler.strategies.owners import filters
from puzzlelang.compiler.terms import Var
from puzzlelang.model import expressions as ex


def can_list_boxes(plan: Plan, grouping: Grouping, anchors: ex.GridSet) -> bool:
    if anchors.kind != CELLS or not plan.lowering.is_fixed(anchors):
        return False
    return plan.scope.uses("listed_rectangles") and bool(rectangles(plan.genre, grouping, plan.truths()))


def listed_boxes(
    plan: Plan, grouping: Grouping, anchors: ex.GridSet, sizes: ClueSizes | None
) -> tuple[Plan, Definition]:
    """The definition in which each anchor takes a rectangle that the rules allow, and the plan that is left."""
    local = {"B": Var(), "K": Var(CELLS), "X": Var(CELLS), "H": Var(), "W": Var()}
    table = Table("box", tables.boxes, (anchors.grid, sizes is not None and sizes.exact))
    box = Input(logic.listed(table, *(var.kind for var in local.values()))(*local.values()), "BKXHW")
    plan = plan.without(truth for truth in plan.truths() if holds_of_rectangles(grouping, truth))
    allowed = filters(plan, grouping, anchors)
    if sizes and sizes.exact:
        allowed.pop(sizes.rests_on, None)
        plan = plan.instead(sizes.rests_on, clues.only_at(clues.vague_places(plan, anchors.grid), sizes.rests_on))

    boxes, key = Definition("boards/squares_boxes", local, {"box": box}), ex.variable(NUMBERS)
    size = Only(Defined(boxes.predicate("size", "BH"), (key,), NUMBERS))
    cells = Defined(boxes.predicate("covers", "BX"), (key,), CELLS)
    claims = []
    for var, claim in allowed.values():
        of_box = claim.substitute(ex.Count(grouping.of(var)), size).substitute(grouping.of(var), cells)
        claims.append(plan.scope.binding(key, local["B"]).binding(var, local["K"], anchors).truth(of_box))
    inputs = {
        "box": box,
        "allowed": Input(exists([local["X"], local["H"], local["W"]], both(box.formula, *claims)), "BK"),
        "anchor": Input(plan.scope.member(anchors, local["K"]), "K"),
        "area": Input(plan.scope.member(grouping.area, local["X"]), "X"),
    }
    parts = parts_grid(plan.genre, grouping)
    aliases = {"joined": predicates.found(parts)} if parts else {}
    definition = Definition("boards/squares_rectangles", local, inputs, {"parts": parts}, aliases, chooses=True)
    return plan.without(allowed), definition
