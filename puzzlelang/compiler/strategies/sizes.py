"""Groups of which no two neighbours have one size: the groups are chosen, and their sizes follow."""

from __future__ import annotations

from puzzlelang.analysis import structures
from puzzlelang.analysis.locality import parts_grid
from puzzlelang.analysis.normal_form import conjuncts
from puzzlelang.analysis.statements import Grouping, as_each, as_group, equal_to
from puzzlelang.analysis.structures import SizesDiffer
from puzzlelang.board.places import CELLS, LINKS, NUMBERS
from puzzlelang.compiler import logic, predicates, tables
from puzzlelang.compiler.logic import FALSE, Definition, Input, both
from puzzlelang.compiler.lower.nodes import Defined, Only
from puzzlelang.compiler.lower.sets import given_atom
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.program import FactTable, SolverAtom
from puzzlelang.compiler.strategies import clues
from puzzlelang.compiler.strategies.shapes import LARGEST
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def sized_groups(plan: Plan) -> Plan:
    """Where no two neighbouring groups have one size, the groups are chosen and their sizes follow."""
    if plan.genre.wraps:
        return plan
    for grouping in plan.open_groupings():
        is_listed = plan.lowering.largest.get(grouping, LARGEST + 1) <= LARGEST and parts_grid(plan.genre, grouping)
        if not is_listed and (found := structures.sizes_differ(plan.genre, grouping, plan.truths())):
            grids = list(filter(None, [found.numbers, parts_grid(plan.genre, grouping)]))
            if all(plan.is_free(name) and plan.genre.unknowns[name].form in ("number", "parts") for name in grids):
                plan = _sized(plan, grouping, found).settling(grouping)
    return plan


def _sized(plan: Plan, grouping: Grouping, found: SizesDiffer) -> Plan:
    parts, numbers, step = parts_grid(plan.genre, grouping), found.numbers, plan.step_of(found.rests_on[0])
    plan = plan.without(found.rests_on)
    local = {"K": Var(CELLS), "X": Var(CELLS), "N": Var(), "D": Var(), "L": Var(LINKS)}
    near = clue = FALSE
    if given := _given_sizes(plan, grouping, numbers):
        grid, truth, is_switched = given
        is_open = grid in plan.lowering.options.open
        groups = "open" if is_open or is_switched else "shared"
        table = logic.listed(FactTable("near", tables.reach, (grid, groups)), CELLS, CELLS, NUMBERS)
        key, number = local["K"], local["N"]
        near = table(key, local["X"], local["D"])
        shown = given_atom(plan.scope, predicates.given(grid), grid, (key, CELLS), (number, NUMBERS))
        clue = shown if grid in plan.lowering.lone and not plan.genre.cipher else both(shown, table(key, key, 0))
        if is_switched:
            index = list(plan.genre.givens).index(grid)
            clue = both(clue, logic.atom("clue_on", (index, NUMBERS), (key, CELLS), fixed=False))
        listed = Defined(logic.relation("listed", [key], table(key, key, 0)), (), CELLS)
        plan = plan.instead(
            truth, clues.only_at(build.complement(listed) if is_open else clues.vague_places(plan, grid), truth)
        )
    aliases = {"joined": predicates.found(parts)} if parts else {}
    aliases |= {"size": predicates.found(numbers), "summand": predicates.summand(numbers)} if numbers else {}
    inputs = {"near": Input(near, "KXD"), "clue": Input(clue, "KN")}
    definition = Definition("structures/sizes", local, inputs, aliases=aliases, chooses=True)
    for name in filter(None, [numbers, parts]):
        plan = plan.choosing(name, definition)
    plan = plan.adding(step, *_within_range(plan, numbers)) if numbers else plan

    def change(node: Node) -> Node:
        if node == grouping.joins and not parts:
            return Defined(definition.predicate("joined", "L"), (), LINKS)
        group = as_group(node.area) if isinstance(node, ex.Count) else None
        if group and group[0] == grouping and group[1].kind == CELLS:
            return (
                ex.Read(numbers, group[1])
                if numbers
                else Only(Defined(definition.predicate("size", "XN"), (group[1],), NUMBERS))
            )
        return node.with_children(change)

    return plan.changed(lambda _, truth: change(truth))


def _given_sizes(plan: Plan, grouping: Grouping, numbers: str | None) -> tuple[str, Node, bool] | None:
    """The grid of clues that tell their group's size, the conjunct that says so, and whether each has a switch."""
    for truth in plan.truths():
        each = as_each(truth)
        if each and isinstance(each.area, ex.GridSet) and clues.means_its_numbers(plan, each.area.grid):
            sizes = [ex.Count(grouping.of(each.var)), *([ex.Read(numbers, each.var)] if numbers else [])]
            switch = SolverAtom("clue_on", (ex.Int(list(plan.genre.givens).index(each.area.grid)), each.var))
            is_switched = each.clauses == (switch,)
            if equal_to(each.item if is_switched else each.rest, ex.Read(each.area.grid, each.var)) in sizes:
                return each.area.grid, truth, is_switched
    return None


def _within_range(plan: Plan, numbers: str) -> list[Node]:
    """What the grid's `find` line asks, unless any size meets it."""
    unknown, cell, cells = plan.genre.unknowns[numbers], ex.variable(CELLS), build.every(CELLS)
    assert unknown.low and unknown.high
    size = ex.Read(numbers, cell)
    low = build.TRUE if unknown.low in (ex.Int(0), ex.Int(1)) else build.compare(">=", size, unknown.low)
    high = build.TRUE if unknown.high == ex.Count(cells) else build.compare("<=", size, unknown.high)
    return conjuncts(build.for_each(cell, cells, build.conjunction(low, high)))
