"""Groups that hold given places, their anchors: they grow from these, or are listed as rectangles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from puzzlelang.analysis import structures
from puzzlelang.analysis.locality import is_by_sides, parts_grid
from puzzlelang.analysis.normal_form import normal
from puzzlelang.analysis.statements import Grouping, as_connected, as_each, without
from puzzlelang.analysis.structures import ClueSizes, Holding
from puzzlelang.board import places
from puzzlelang.board.places import CELLS, LINKS, NUMBERS
from puzzlelang.board.squares import SQUARES
from puzzlelang.compiler import logic, predicates, tables, units
from puzzlelang.compiler.logic import FALSE, Definition, Formula, Input, both, negate
from puzzlelang.compiler.lower.nodes import Defined
from puzzlelang.compiler.lower.scope import Unit, known
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.program import FactTable
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.strategies import clues
from puzzlelang.compiler.strategies.boxes import can_list_boxes, listed_boxes
from puzzlelang.compiler.strategies.owners import Owners
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


class Anchoring(NamedTuple):
    """Each group holds one of the `anchors`: those `marks` that are in the area, as all are if they are `inside`."""

    grouping: Grouping
    marks: Node
    inside: bool
    parts: str | None

    @property
    def anchors(self) -> Node:
        return self.marks if self.inside else build.meet(self.marks, self.grouping.area)

    def owners(self, keys: Node, owns: logic.Predicate | None) -> Owners:
        """Without a predicate for an anchor's cells, these stay its group."""

        def cells(key: Node) -> Node:
            return Defined(owns, (key,), CELLS) if owns else self.grouping.of(key)

        def shortcut(node: Node, key: Node) -> Node:
            if structures.held_marks(node, cells(key)) == self.marks:
                return build.single(key)
            return _at_anchor(node, cells(key), self.marks, key) if isinstance(node, ex.Branch) else node

        return Owners(self.grouping, keys, cells, shortcut, (self.anchors,) if keys.kind == CELLS else ())


def anchored_groups(plan: Plan) -> Plan:
    """Groups that each hold exactly one given place grow from it, no further than its number allows."""
    for grouping in plan.open_groupings():
        parts = parts_grid(plan.genre, grouping)
        for holding in given_covers(plan, grouping):
            on_cells = is_by_sides(grouping) and holding.marks.kind == CELLS
            if holding.high == holding.low == 1 and (plan.is_free(parts) if parts else on_cells):
                inside = bool(parts) or normal(build.subset(holding.marks, grouping.area)) in plan.truths()
                plan = _anchored(plan, Anchoring(grouping, holding.marks, inside, parts), holding).settling(grouping)
                break
    return plan


def given_covers(plan: Plan, grouping: Grouping) -> Iterator[Holding]:
    """What each group holds some of, among the givens. An open grid of them will do."""
    for holding in structures.holdings(grouping, plan.truths()).values():
        grids = holding.marks.grids()
        is_given = grids and grids <= plan.genre.givens.keys() and holding.marks.kind <= places.POINTS
        is_known = plan.lowering.is_fixed(holding.marks) or isinstance(holding.marks, ex.GridSet | ex.SymbolSet)
        if holding.low and is_given and is_known:
            yield holding


def _at_anchor(branch: ex.Branch, cells: Node, marks: Node, key: Node) -> Node:
    """The branch over a group's cells, if only the anchor has the number that it gathers."""
    match branch:
        case ex.Branch([ex.In(var, area)], ex.Read(grid, place)) if area == cells and place == var:
            return build.branch([], ex.Read(grid, key)) if marks == ex.GridSet(grid, CELLS) else branch
    return branch


def _anchored(plan: Plan, anchoring: Anchoring, holding: Holding) -> Plan:
    grouping, step = anchoring.grouping, plan.step_of(holding.rests_on[0])
    plan, keys, sizes = plan.without(holding.replaces), anchoring.anchors, None
    if keys.kind == CELLS:
        by_anchor = anchoring.owners(keys, None)
        plan = plan.changed(lambda step, truth: truth if step.axiom else by_anchor.rewritten(truth))
        own = (
            each
            for each in structures.clue_sizes(grouping, plan.truths())
            if anchoring.marks == ex.GridSet(each.grid, CELLS)
        )
        sizes = next((each for each in own if clues.shows_its_numbers(plan, each.grid)), None)
    marks = anchoring.marks
    if anchoring.inside and isinstance(marks, ex.GridSet) and can_list_boxes(plan, grouping, marks):
        plan, definition = listed_boxes(plan, grouping, marks, sizes)
    else:
        definition = _growth(plan, anchoring, sizes)
    if keys.kind != CELLS:
        keys = build.meet(keys, Defined(definition.predicate("whole", "K"), (), keys.kind))
    plan = plan.choosing(anchoring.parts, definition) if anchoring.parts else plan.adding(step, definition)
    owners = anchoring.owners(keys, definition.predicate("owns", "KX"))
    return plan.changed(lambda _, truth: _without_floods(owners, anchoring.marks, owners.rewritten(truth)))


def _without_floods(owners: Owners, marks: Node, truth: Node) -> Node:
    """In a statement about each mark, the groups beside it are those of the keys that own a cell there."""
    each = as_each(truth)

    def change(node: Node) -> Node:
        match node:
            case ex.Group(area, joins, seeds) if each and (area, joins) == owners.grouping and seeds.free == {each.var}:
                key = ex.variable(owners.keys.kind)
                clauses = [ex.In(key, owners.keys), build.some(build.meet(seeds, owners.cells(key)))]
                return ex.Union(build.bag([build.branch(clauses, owners.cells(key))]), CELLS)
        return node

    return truth.rewrite(change) if each and each.area == marks else truth


def _growth(plan: Plan, anchoring: Anchoring, sizes: ClueSizes | None) -> Definition:
    scope, anchors, area = plan.scope, anchoring.anchors, anchoring.grouping.area
    k, x, link, steps, var = Var(anchors.kind), Var(CELLS), Var(LINKS), Var(), ex.variable(anchors.kind)
    cells = build.near(build.single(var), plan.genre.tiling.contact_moves(anchors.kind, CELLS), CELLS)
    tied = near = FALSE
    if anchoring.parts and anchors.kind != CELLS:
        tied = known(units.find(plan), logic.atom(predicates.found(anchoring.parts), (link, LINKS), fixed=False), link)
    if sizes:
        apart = anchoring.inside and not anchoring.parts
        table = FactTable("near", tables.reach, (sizes.grid, "apart" if apart else "touching"))
        near = logic.listed(table, CELLS, CELLS, NUMBERS)(k, x, steps)
        if not anchoring.parts:
            plan.lowering.units.append(Unit((x,), negate(exists([k, steps], near)), negate(scope.member(area, x))))
    z = Var(CELLS)
    partner = FALSE if sizes else _partner(plan, anchoring, k, x, z)
    inputs = {
        "seed": Input(both(scope.member(anchors, k), scope.binding(var, k).member(cells, x)), "KX"),
        "area": Input(scope.member(area, x), "X"),
        "tied": Input(tied, "L"),
        "near": Input(near, "KXD"),
        "partner": Input(partner, "KXZ", given="KX"),
    }
    rest = Grouping(normal(build.complement(area)), anchoring.grouping.joins)
    has_corners = plan.genre.tiling is SQUARES and not plan.genre.wraps
    uncrossed = has_corners and rest in map(as_connected, plan.truths())
    values = {"parts": anchoring.parts, "bounded": bool(sizes), "wide": anchors.kind != CELLS, "uncrossed": uncrossed}
    values["paired"] = partner != FALSE
    local = {"K": k, "X": x, "Z": z, "L": link, "D": steps}
    aliases = {"joined": predicates.found(anchoring.parts)} if anchoring.parts else {}
    return Definition("structures/anchored", local, inputs, values, aliases, chooses=True)


def _partner(plan: Plan, anchoring: Anchoring, k: Var, x: Var, z: Var) -> Formula:
    """That z is among some cells, of which a rule has the anchor k's group hold one if it holds x."""
    owners = anchoring.owners(anchoring.anchors, logic.relation("owns", [k, x], logic.TRUE))
    for truth in plan.truths():
        match as_each(owners.rewritten(truth)):
            case (key, keys, [ex.In(cell, cells)], ex.Some(shared)) if (keys, cells) == (
                owners.keys,
                owners.cells(key),
            ):
                partners = without(shared, cells)
                if partners and not any(partners.find(Defined)) and plan.lowering.is_fixed(partners):
                    return plan.scope.binding(key, k).binding(cell, x).member(partners, z)
            case (key, keys, (), ex.Not(ex.Some(ex.Minus(cells, ex.Mirrored(turned, centre))))) if centre == key:
                if keys == owners.keys and cells == turned == owners.cells(key):
                    image = ex.Mirrored(build.single(cell := ex.variable(CELLS)), key)
                    return plan.scope.binding(key, k).binding(cell, x).member(image, z)
    return FALSE
