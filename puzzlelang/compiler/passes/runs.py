"""A list of run lengths in order: each run is placed, by how far it is pushed from its earliest start."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang.board.places import CELLS
from puzzlelang.compiler.logic import Definition, Input, both
from puzzlelang.compiler.lower import tracks
from puzzlelang.compiler.passes import patterns
from puzzlelang.compiler.plan import Plan, Step
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build


def placed_runs(plan: Plan) -> Plan:
    for each in list(patterns.each(plan, "grid")):
        if (
            each.item.op != "lists"
            or plan.genre.wraps
            or plan.genre.meanings
            or not plan.lowering.is_fixed(each.domain)
        ):
            continue
        name, place, bag, track = each.item.args
        if (name, place) != (each.domain.args[0], each.var) or track is None or track.op != "lane" or not bag.args:
            continue
        (starts, *others), item = bag.args[0].args
        if others or starts.args[1].op != "starts":
            continue
        area = starts.args[1].args[1]
        if item != build.count(build.set_of("run", CELLS, track, area, starts.args[0])):
            continue
        key, index, x = Var(place.kind), Var(), Var(CELLS)
        scope = plan.scope.binding(place, key)
        on = exists([x], both(scope.member(each.domain, key), tracks.at(scope, track, index, x), scope.member(area, x)))
        values = {"grid": name, "length": tracks.length(track)}
        definition = Definition("placed_runs", "placed", {"K": key, "I": index}, {"on": Input(on, "KI")}, values, True)
        # The template leaves out the lists that hold a `?` or a letter.
        general = Step(plan.rule_of(each.truth), each.truth, "guesses")
        plan = plan.instead(each.truth, definition)
        plan = replace(plan, steps=(*plan.steps, general))
    return plan
