"""Finds the grids whose `?`s need no value."""

from __future__ import annotations

from puzzlelang.analysis.normal_form import normal
from puzzlelang.compiler.plan import Plan
from puzzlelang.model import expressions as ex
from puzzlelang.model.build import FALSE
from puzzlelang.model.genre import Demand, Genre


def lone_questions(plan: Plan) -> Plan:
    """A `?` that only one count is compared with needs no value.

    A count, or a number that is always there, is in the range of a `?`. So the `?` asks nothing: the clue's constraint
    finds no number, and is not grounded.
    """
    genre = plan.genre
    trees = [*genre.trees(), *(rule.truth for rule in genre.requirements)]
    reads = [node.grid for tree in trees for node in tree.find(ex.Read)]
    # An excused clue's one read may be in `lies`.
    demands = (demand for rule in genre.rules for demand in rule.demands if demand.excuse == FALSE)
    lone = {demand.grid for demand in demands if reads.count(demand.grid) == 1 and _is_plain_count(genre, demand)}
    plan.lowering.lone |= lone - plan.lowering.options.open
    return plan


def _is_plain_count(genre: Genre, demand: Demand) -> bool:
    given, shown = genre.givens[demand.grid], ex.Read(demand.grid, demand.var)
    if genre.meanings or given.limits or given.form != "number":
        return False
    match normal(demand.statement):
        case ex.Compare("=", ex.Count(), right):
            return right == shown
        case ex.Compare("=", ex.Read(name, place), right) if place == demand.var and name in genre.unknowns:
            grid = genre.unknowns[name]
            is_full = not grid.blank and not grid.area and grid.kind == given.kind
            return right == shown and is_full and isinstance(grid.low, ex.Int) and grid.low.value >= 0
    return False
