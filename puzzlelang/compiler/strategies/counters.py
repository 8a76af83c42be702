"""A given count over a large region runs as a counter, whose steps let the solver learn about parts of the region."""

from __future__ import annotations

from puzzlelang.analysis.statements import as_each, equal_to, without
from puzzlelang.board.places import CELLS, NUMBERS
from puzzlelang.compiler import logic, predicates, tables
from puzzlelang.compiler.logic import Definition, Input
from puzzlelang.compiler.lower.nodes import Defined
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.program import FactTable
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.strategies import clues
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def region_counters(plan: Plan) -> Plan:
    """A given count over a large region runs as a counter, cell by cell."""
    regions = [name for name, given in plan.genre.givens.items() if given.form == "regions"]
    fixed_regions = [name for name in regions if name not in plan.lowering.options.open]
    for truth in plan.truths():
        each = as_each(truth)
        if not (each and isinstance(each.area, ex.GridSet) and clues.shows_its_numbers(plan, each.area.grid)):
            continue
        if isinstance(counted := equal_to(each.rest, ex.Read(each.area.grid, each.var)), ex.Count):
            for name in fixed_regions:
                if (area := without(counted.area, ex.FigureAt(name, each.var))) and not area.free:
                    plan = _counted(plan, truth, each.area.grid, name, area)
    return plan


def _counted(plan: Plan, truth: Node, grid: str, regions: str, area: Node) -> Plan:
    k, index, x = Var(CELLS), Var(), Var(CELLS)
    order = logic.listed(FactTable("order", tables.large_regions, (grid, regions)), CELLS, NUMBERS, CELLS)
    inputs = {"order": Input(order(k, index, x), "KIX"), "member": Input(plan.scope.member(area, x), "X", given="X")}
    counter = Definition(
        "structures/counter", {"K": k, "I": index, "X": x}, inputs, aliases={"clue": predicates.given(grid)}
    )
    counted = Defined(logic.relation("counted", [k], exists([x], order(k, 1, x))), (), CELLS)
    return plan.adding(plan.step_of(truth), counter).instead(truth, clues.only_at(build.complement(counted), truth))
