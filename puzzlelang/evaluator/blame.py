"""Finds the places to mark when a truth does not come out as it should."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import build
from puzzlelang.model.expressions import TRUTH, Node


def blame(evaluation: Evaluation, truth: Node, wanted: bool = True) -> set[Place]:
    return {place for place in _causes(evaluation, truth, wanted) if place < places.OFF_BOARD}


def _causes(evaluation: Evaluation, truth: Node, wanted: bool) -> set[Place]:
    match truth.op:
        case "not":
            return _causes(evaluation, truth.args[0], not wanted)
        case "if":
            return _causes(evaluation, truth.args[1 if evaluation.value(truth.args[0]) else 2], wanted)
        case "and" | "or":
            failed = (part for part in truth.args if evaluation.value(part) != wanted)
            return set().union(*(_causes(evaluation, part, wanted) for part in failed))
        case "all" if wanted:
            return set().union(*(_counterexamples(evaluation, *branch.args) for branch in truth.args[0].args))
        case "some" if not wanted:
            return _members(evaluation, truth.args[0])
        case "lists" if truth.args[1].kind == places.WHOLE:  # a parameter has no place of its own to mark
            items = (
                item
                for clauses, item in (each.args for each in truth.args[2].args)
                for _ in evaluation.bindings(clauses)()
            )
            return set().union(*(_mentioned(evaluation, item) for item in items))
        case "distinct" if wanted:
            return _repeats(evaluation, truth.args[0])
    return _mentioned(evaluation, truth)


def _counterexamples(evaluation: Evaluation, clauses: tuple[Node, ...], item: Node) -> set[Place]:
    found: set[Place] = set()
    for _ in evaluation.bindings(clauses)():
        if not evaluation.value(item):
            found |= _bound(evaluation, clauses)
            # A bare `false` forbids the clauses themselves, as with a pattern.
            tests = [clause for clause in clauses if clause.type == TRUTH] if item == build.FALSE else []
            found.update(*(_causes(evaluation, test, False) for test in tests), _causes(evaluation, item, True))
    return found


def _repeats(evaluation: Evaluation, bag: Node) -> set[Place]:
    holders: dict[int | None, list[set[Place]]] = {}
    for clauses, item in (branch.args for branch in bag.args):
        for _ in evaluation.bindings(clauses)():
            holders.setdefault(evaluation.value(item), []).append(_bound(evaluation, clauses))
    return {p for number, each in holders.items() if number is not None and len(each) > 1 for at in each for p in at}


def _bound(evaluation: Evaluation, clauses: tuple[Node, ...]) -> set[Place]:
    """The places that the variables stand for now; for a region or a cage, its cells."""
    found = set()
    for var, domain in (clause.args for clause in clauses if clause.op == "in"):
        if var.kind == places.FIGURES and domain.op in ("figures", "grid"):
            found |= evaluation.value(build.set_of("figure", places.CELLS, domain.args[0], var))
        elif var.type.form == "place" and domain.op != "every":
            found.add(evaluation.value(var))
    return found


def _mentioned(evaluation: Evaluation, node: Node) -> set[Place]:
    """What a failed test measured. Of several groups, all but the largest."""
    if node.op == "leaders":
        groups = {id(group): group for group in evaluation.grouping(*node.args)().values()}.values()
        return set().union(*sorted(groups, key=lambda group: (len(group), min(group)))[:-1])
    if node.op == "meet" and not evaluation.value(node):
        return set().union(*(_members(evaluation, part) for part in node.args if part.free))
    if node.type.form == "set":
        return _members(evaluation, node)
    if node.op == "bag":
        return set()
    if node.type.form == "place":
        return {evaluation.value(node)}
    return set().union(*(_mentioned(evaluation, child) for child in node.children()))


def _members(evaluation: Evaluation, area: Node) -> set[Place]:
    return set() if area.kind == places.NUMBERS else set(evaluation.value(area))
