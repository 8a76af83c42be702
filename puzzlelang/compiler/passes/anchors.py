"""Groups that each hold exactly one given place: they grow from these anchors, or are listed as rectangles."""

# mypy: disable-error-code="arg-type"
from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, LINKS, NUMBERS
from puzzlelang.compiler import logic, predicates, tables, units
from puzzlelang.compiler.logic import FALSE, Definition, Input, both, negate
from puzzlelang.compiler.lower.scope import Unit, known
from puzzlelang.compiler.passes import patterns
from puzzlelang.compiler.passes.patterns import Each
from puzzlelang.compiler.plan import Plan, Step
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.tables import Table
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model.expressions import Node, variable


class Anchoring(NamedTuple):
    """By `rule`, each group holds one of the `anchors`. `parts` names the grid if the groups are its parts."""

    rule: Each
    anchors: Node
    parts: str | None

    @property
    def leaders(self) -> Node:
        return self.rule.domain

    def held(self, node: Node, var: Node) -> bool:
        """Whether the node is the set of the anchors in that variable's group."""
        return _anchors_in(node, patterns.group_of(self.leaders, var)) == self.anchors


def anchored_groups(plan: Plan) -> Plan:
    anchoring = (
        None if any(table.rows is tables.reach for table in plan.tables) else next(_anchorings(plan), None)
    )  # a program has one near/3
    return _anchored(plan, anchoring) if anchoring else plan


def _anchorings(plan: Plan) -> Iterator[Anchoring]:
    for rule in patterns.each(plan, "leaders"):
        (area, joins), counted = rule.domain.args, patterns.equated(rule.item, build.number(1))
        if counted is None or counted.op != "count":
            continue
        anchors = _anchors_in(counted.args[0], patterns.group_of(rule.domain, rule.var))
        if anchors is None or anchors.free or not anchors.kind <= places.POINTS:
            continue
        if not plan.lowering.is_fixed(anchors) and not (anchors.op == "grid" and anchors.args[0] in plan.genre.givens):
            continue  # an open grid of givens will do, but nothing else that the solver decides
        unknown = plan.genre.unknowns.get(joins.args[0]) if joins.op == "grid" else None
        if unknown and unknown.form == "parts" and unknown.name not in plan.choices and area == build.every(CELLS):
            yield Anchoring(rule, anchors, unknown.name)
        elif (
            joins == patterns.ADJACENCY
            and area.kind == anchors.kind == CELLS
            and build.subset(anchors, area) in plan.truths()
        ):
            yield Anchoring(rule, anchors, None)


def _anchors_in(node: Node, group: Node) -> Node | None:
    contained = node.called("contained")
    if contained and contained[1] == group:
        return contained[0]
    others = patterns.without(node, group)
    return others if others and others.kind == CELLS else None


def _anchored(plan: Plan, anchoring: Anchoring) -> Plan:
    rule, anchors, parts = anchoring
    sizes = _sizes(plan, anchoring)
    boxes = next((each for each in patterns.each(plan, "leaders") if _asks_for_rectangles(each, anchoring)), None)
    if boxes and parts and _can_list(plan, anchors):
        values = {"parts": parts, "clues": anchors.args[0]}
        definition = Definition("rectangles", "box", {"K": Var(CELLS), "X": Var(CELLS)}, {}, values, chooses=True)
        plan = plan.instead(boxes.truth).reading(Table(tables.rectangles, (anchors.args[0], bool(sizes))))
        plan = plan.instead(sizes.truth) if sizes and anchors.args[0] in plan.lowering.lone else plan
    else:
        definition = _growth(plan, anchoring, bool(sizes))
        plan = plan.reading(Table(tables.reach, (anchors.args[0], "parts" if parts else "apart"))) if sizes else plan
    if parts:
        plan = plan.dividing(parts, definition).instead(rule.truth)
    else:
        plan = replace(plan, steps=(Step(plan.rule_of(rule.truth), definition), *plan.instead(rule.truth).steps))
    return plan.rewritten(lambda node: _by_anchor(node, anchoring, definition))


def _sizes(plan: Plan, anchoring: Anchoring) -> Each | None:
    """The statement that each anchor's number is the size of its group."""
    if not patterns.shows_its_numbers(plan, anchoring.anchors):
        return None
    for each in patterns.each(plan, "grid"):
        size = build.count(patterns.group_of(anchoring.leaders, each.var))
        number = patterns.read(each.domain.args[0], each.var)
        if each.domain == anchoring.anchors and patterns.equated(each.item, size) == number:
            return each
    return None


def _asks_for_rectangles(each: Each, anchoring: Anchoring) -> bool:
    group = patterns.group_of(each.domain, each.var)
    return each.domain == anchoring.leaders and each.item.called("rectangle") == (group,)


def _can_list(plan: Plan, anchors: Node) -> bool:
    plain = patterns.shows_its_numbers(plan, anchors) and not (plan.genre.wraps or plan.genre.cipher)
    return plain and plan.scope.uses("listed_rectangles")


def _growth(plan: Plan, anchoring: Anchoring, sized: bool) -> Definition:
    scope, anchors, area = plan.scope, anchoring.anchors, anchoring.leaders.args[0]
    k, x, link, var = Var(anchors.kind), Var(CELLS), Var(LINKS), variable(anchors.kind)
    cells = build.near(build.single(var), places.contact_moves(anchors.kind, CELLS), CELLS)
    tied = FALSE
    if anchoring.parts and anchors.kind != CELLS:
        tied = known(units.find(plan), logic.atom(predicates.found(anchoring.parts), (link, LINKS), fixed=False), link)
    inputs = {
        "seeds": Input(both(scope.member(anchors, k), scope.binding(var, k).member(cells, x)), "KX"),
        "area": Input(scope.member(area, x), "X"),
        "tied": Input(tied, "L"),
    }
    others = build.complement(area)
    uncrossed = not plan.genre.wraps and any(patterns.connected(truth) == others for truth in plan.truths())
    values = {"parts": anchoring.parts, "sized": sized, "wide": anchors.kind != CELLS, "uncrossed": uncrossed}
    if sized and not anchoring.parts:
        anchor, steps = Var(CELLS), Var()
        near = logic.atom("near", (anchor, CELLS), (x, CELLS), (steps, NUMBERS), fixed=True)
        plan.lowering.units.append(Unit((x,), negate(exists([anchor, steps], near)), negate(scope.member(area, x))))
    return Definition("anchored", "owns", {"K": k, "X": x, "L": link}, inputs, values, chooses=True)


def _by_anchor(node: Node, anchoring: Anchoring, definition: Definition) -> Node:
    """A branch over the groups, as one over their anchors."""
    for var, domain in (clause.args for clause in node.args[0] if clause.op == "in") if node.op == "branch" else ():
        if domain == anchoring.anchors and domain.kind == CELLS:
            node = node.substitute(patterns.group_of(anchoring.leaders, var), _owned(definition, var))
        elif domain == anchoring.leaders:
            node = _over_anchors(node, var, anchoring, definition)
    return node


def _over_anchors(branch: Node, var: Node, anchoring: Anchoring, definition: Definition) -> Node:
    anchors, key = anchoring.anchors, variable(anchoring.anchors.kind)
    if anchors.kind != CELLS:
        anchors = build.meet(anchors, patterns.defined(definition, "whole", "K", anchors.kind))
    changed = branch.rewrite(lambda node: build.single(key) if anchoring.held(node, var) else node)
    changed = changed.substitute(patterns.group_of(anchoring.leaders, var), _owned(definition, key))
    changed = changed.substitute(build.member(var, anchoring.leaders), build.member(key, anchors))
    # Any other use of the variable needs some member of its group, which an anchor is if it is a cell.
    return changed.substitute(var, key) if anchors.kind == CELLS or var not in changed.free else branch


def _owned(definition: Definition, anchor: Node) -> Node:
    return patterns.defined(definition, "", "KX", CELLS, anchor)
