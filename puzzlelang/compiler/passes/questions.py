"""Finds the grids whose `?`s need no value."""

from __future__ import annotations

from puzzlelang.compiler.plan import Plan
from puzzlelang.model import expressions as ex
from puzzlelang.model.build import FALSE
from puzzlelang.model.genre import Demand, Genre


def lone_questions(plan: Plan) -> Plan:
    """A count, or a number that is always there, is in the range of a `?`.

    So a `?` that nothing else reads asks nothing. The clue's constraint finds no number, and is not grounded.
    """
    genre = plan.genre
    trees = [*genre.trees(), *(rule.truth for rule in genre.requirements)]
    reads = [node.args[0] for tree in trees for node in tree.walk() if node.op == "read"]
    # An excused clue's one read may be in `lies`.
    demands = (demand for rule in genre.rules for demand in rule.demands if demand.excuse == FALSE)
    lone = {demand.grid for demand in demands if reads.count(demand.grid) == 1 and _is_plain_count(genre, demand)}
    plan.lowering.lone |= lone - plan.lowering.options.open
    return plan


def _is_plain_count(genre: Genre, demand: Demand) -> bool:
    statement, given = demand.statement, genre.givens[demand.grid]
    if genre.meanings or given.limits or given.form != "number" or statement.op != "compare":
        return False
    op, measured, shown = statement.args
    grid = genre.unknowns.get(measured.args[0]) if measured.op == "read" and measured.args[1] == demand.var else None
    filled = grid is not None and not grid.blank and not grid.area and grid.kind == given.kind
    natural = grid is not None and grid.low is not None and grid.low.op == "const" and grid.low.args[0] >= 0
    return op == "=" and (measured.op == "count" or (filled and natural)) and shown == ex.Read(demand.grid, demand.var)
