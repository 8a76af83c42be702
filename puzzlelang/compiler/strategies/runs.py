"""A list of run lengths in order: each run is placed, by how far it is pushed from its earliest start."""

from __future__ import annotations

from puzzlelang.board.places import CELLS, NUMBERS
from puzzlelang.compiler import logic, predicates
from puzzlelang.compiler.logic import Definition, Input, both
from puzzlelang.compiler.lower import tracks
from puzzlelang.compiler.plan import Plan, PlanStep
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.strategies import clues
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def placed_runs(plan: Plan) -> Plan:
    """The runs of a list in order are placed one behind the other."""
    if plan.genre.wraps or plan.genre.meanings:
        return plan
    for step, each in list(plan.statements()):
        match each.item:
            case ex.Lists(grid, place, ex.Bag([ex.Branch([ex.In(start, ex.Starts(track, area))], size)]), ex.Lane()):
                is_own = place == each.var and each.area == ex.GridSet(grid, place.kind)
                is_plain = size == ex.Count(ex.Run(track, area, start)) and track == each.item.order
                tests = [clause for clause in each.clauses if clause.form == "truth"]
                if is_own and is_plain and len(tests) == len(each.clauses) and plan.lowering.is_fixed(each.area):
                    plan = _placed(plan, step, each.item, area, build.conjunction(step.guard, *tests))
    return plan


def _placed(plan: Plan, step: PlanStep, lists: ex.Lists, area: Node, in_force: Node) -> Plan:
    """The template takes the lists that are in force and show all their numbers."""
    kind, track, vague = lists.place.kind, lists.order, clues.vague_places(plan, lists.grid)
    assert track and isinstance(step.work, Node)
    key, index, position, number, x = Var(kind), Var(), Var(), Var(), Var(CELLS)
    scope = plan.scope.binding(lists.place, key)
    shown = scope.member(build.minus(ex.GridSet(lists.grid, kind), vague), key)
    entry = logic.atom(predicates.given(lists.grid), (key, kind), (position, NUMBERS), (number, NUMBERS), fixed=True)
    inputs = {
        "list": Input(shown, "K"),
        "in_force": Input(both(shown, scope.truth(in_force)), "K"),
        "entry": Input(both(shown, entry), "KJN"),
        "on": Input(exists([x], both(shown, tracks.at(scope, track, index, x), scope.member(area, x))), "KI"),
    }
    local = {"K": key, "I": index, "J": position, "N": number}
    definition = Definition("structures/runs", local, inputs, {"length": tracks.length(scope, track)}, chooses=True)
    return plan.adding(step, definition).instead(step.work, clues.only_at(vague, step.work))
