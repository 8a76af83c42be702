"""Groups that are rectangles are chosen from a list, for each of their clues."""

from __future__ import annotations

from puzzlelang.analysis import structures
from puzzlelang.analysis.locality import parts_grid
from puzzlelang.analysis.rectangles import holds_of_rectangles, rectangles
from puzzlelang.analysis.statements import Grouping, as_each, lies_in
from puzzlelang.analysis.structures import ClueSizes
from puzzlelang.board.places import CELLS, NUMBERS
from puzzlelang.compiler import logic, predicates, tables
from puzzlelang.compiler.logic import Definition, Input, both
from puzzlelang.compiler.lower.groups import adjacent
from puzzlelang.compiler.lower.nodes import Defined, Only
from puzzlelang.compiler.plan import Plan, PlanStep
from puzzlelang.compiler.program import FactTable
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.strategies import clues
from puzzlelang.compiler.strategies.owners import filters
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def can_list_boxes(plan: Plan, grouping: Grouping, anchors: ex.GridSet) -> bool:
    if anchors.kind != CELLS or not plan.lowering.is_fixed(anchors):
        return False
    return plan.scope.uses("listed_rectangles") and bool(rectangles(plan.genre, grouping, plan.truths()))


def listed_boxes(
    plan: Plan, grouping: Grouping, anchors: ex.GridSet, sizes: ClueSizes | None
) -> tuple[Plan, Definition]:
    """The definition in which each anchor takes a rectangle that the rules allow, and the plan that is left."""
    local, box = _listing(anchors.grid, sized=sizes is not None and sizes.exact, alone=True)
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


def sized_rectangles(plan: Plan) -> Plan:
    """A rectangle whose clue gives its area is chosen from a list, even if others have no clue, or several."""
    for grouping in plan.open_groupings():
        exact = (each for each in structures.clue_sizes(grouping, plan.truths()) if each.exact)
        sizes = next((each for each in exact if clues.shows_its_numbers(plan, each.grid)), None)
        if sizes and rectangles(plan.genre, grouping, plan.truths()):
            plan = _with_clue_boxes(plan, plan.step_of(sizes.rests_on), grouping, ex.GridSet(sizes.grid, CELLS))
    return plan


def _with_clue_boxes(plan: Plan, step: PlanStep, grouping: Grouping, marks: ex.GridSet) -> Plan:
    scope, area = plan.scope, grouping.area
    local, box = _listing(marks.grid, sized=True, alone=False)
    x, y = local["X"], Var(CELLS)
    inputs = {
        "box": box,
        "clue": Input(scope.member(build.meet(marks, area), local["K"]), "K"),
        "area": Input(scope.member(area, x), "X"),
        "step": Input(both(scope.member(area, x), adjacent(scope, grouping.joins, x, y), scope.member(area, y)), "XY"),
    }
    definition = Definition("boards/squares_clue_boxes", local | {"Y": y}, inputs, chooses=True)

    def with_boxes(_: PlanStep, truth: Node) -> Node:
        if (each := as_each(truth)) and lies_in(each.area, marks):
            return truth.substitute(
                grouping.of(each.var), Defined(definition.predicate("owns", "KX"), (each.var,), CELLS)
            )
        return truth

    return plan.adding(step, definition).changed(with_boxes)


def _listing(grid: str, sized: bool, alone: bool) -> tuple[dict[str, Var], Input]:
    """The input box(B,K,X,H,W), and its variables."""
    local = {"B": Var(), "K": Var(CELLS), "X": Var(CELLS), "H": Var(), "W": Var()}
    table = logic.listed(FactTable("box", tables.boxes, (grid, sized, alone)), *(var.kind for var in local.values()))
    return local, Input(table(*local.values()), "BKXHW")
