"""What follows from connectivity on a plane."""

from __future__ import annotations

from puzzlelang.analysis import structures
from puzzlelang.analysis.locality import is_by_sides
from puzzlelang.analysis.normal_form import normal
from puzzlelang.analysis.statements import Grouping, as_connected
from puzzlelang.analysis.windows import Window
from puzzlelang.board import places
from puzzlelang.board.squares import SQUARES
from puzzlelang.compiler.logic import Definition, Input
from puzzlelang.compiler.plan import Plan, PlanStep
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model.expressions import Node


def uncrossed_colours(plan: Plan) -> Plan:
    """Two connected colours never cross at a corner, and share the border in two stretches."""
    if plan.genre.wraps or plan.genre.has_holes or plan.genre.tiling is not SQUARES:
        return plan
    connected = {grouping: step for step, truth in plan.conjuncts() if (grouping := as_connected(truth))}
    for grouping, step in connected.items():
        rest = Grouping(normal(build.complement(grouping.area)), grouping.joins)
        if is_by_sides(grouping) and (other := connected.get(rest) or _joined_round_the_border(plan, rest)):
            x, in_force = Var(places.CELLS), plan.scope.truth(build.conjunction(step.guard, other.guard))
            inputs = {"member": Input(plan.scope.member(grouping.area, x), "X"), "in_force": Input(in_force)}
            values = {"both_connected": rest in connected}
            return plan.adding(step, Definition("structures/uncrossed", {"X": x}, inputs, values))
    return plan


def _joined_round_the_border(plan: Plan, grouping: Grouping) -> PlanStep | None:
    """The step by which each group reaches the border."""
    for step, truth in plan.conjuncts():
        if any(each.low and _is_on_the_border(each.marks) for each in structures.holdings(grouping, [truth]).values()):
            return step
    return None


def _is_on_the_border(marks: Node) -> bool:
    """Whether the set holds only cells, and none that has cells all around it."""
    if marks.kind != places.CELLS:
        return False
    cell = SQUARES.cell(50, 50)
    around = (cell + move.offset for way in SQUARES.compass for move in SQUARES.step_moves(places.CELLS, way))
    return Window(dict.fromkeys([cell, *around], True), {}).contains(marks, cell, {}) is False
