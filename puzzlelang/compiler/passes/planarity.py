"""What follows from connectivity on a plane."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang.board.places import CELLS
from puzzlelang.compiler.logic import Definition, Input
from puzzlelang.compiler.passes import patterns
from puzzlelang.compiler.plan import Plan, Step
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model.expressions import Node


def uncrossed_colours(plan: Plan) -> Plan:
    """If an area is connected, and so is the rest, by itself or around the board, they never cross at a corner."""
    if plan.genre.wraps or plan.genre.has_holes:
        return plan
    connected = {area: truth for truth in plan.truths() if (area := patterns.connected(truth))}
    bordering = {each.domain.args[0] for each in patterns.each(plan, "leaders") if _reaches_border(each)}
    for area, truth in connected.items():
        if (rest := build.complement(area)) in connected.keys() | bordering:
            x = Var(CELLS)
            inputs = {"member": Input(plan.scope.member(area, x), "X")}
            definition = Definition("uncrossed", "colour", {"X": x}, inputs, {"both_connected": rest in connected})
            return replace(plan, steps=(*plan.steps, Step(plan.rule_of(truth), definition)))
    return plan


def _reaches_border(each: patterns.Each) -> bool:
    goal: Node | None = None
    if each.item.op == "some" and each.domain.args[1] == patterns.ADJACENCY:
        goal = patterns.without(each.item.args[0], patterns.group_of(each.domain, each.var))
    return goal is not None and goal.called("border") is not None
