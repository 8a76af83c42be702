"""Finds the places to mark when a truth does not come out as it should."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def blame(evaluation: Evaluation, truth: Node, wanted: bool = True) -> set[Place]:
    return {place for place in _causes(evaluation, truth, wanted) if place < places.OFF_BOARD}


def _causes(evaluation: Evaluation, truth: Node, wanted: bool) -> set[Place]:
    match truth:
        case ex.Not(inner):
            return _causes(evaluation, inner, not wanted)
        case ex.If(condition, then, otherwise):
            return _causes(evaluation, then if evaluation.value(condition) else otherwise, wanted)
        case ex.And(parts) | ex.Or(parts):
            failed = (part for part in parts if evaluation.value(part) != wanted)
            return set().union(*(_causes(evaluation, part, wanted) for part in failed))
        case ex.All(bag) if wanted:
            return set().union(*(_counterexamples(evaluation, each.clauses, each.item) for each in bag.branches))
        case ex.Some(area) if not wanted:
            return _members(evaluation, area)
        case ex.Lists(place=ex.Spot(), bag=bag):  # a parameter has no place of its own to mark
            items = (each.item for each in bag.branches for _ in evaluation.bindings(each.clauses)())
            return set().union(*(_mentioned(evaluation, item) for item in items))
        case ex.Distinct(bag) if wanted:
            return _repeats(evaluation, bag)
    return _mentioned(evaluation, truth)


def _counterexamples(evaluation: Evaluation, clauses: tuple[Node, ...], item: Node) -> set[Place]:
    found: set[Place] = set()
    for _ in evaluation.bindings(clauses)():
        if not evaluation.value(item):
            own = _bound(evaluation, clauses)
            # A bare `false` forbids the clauses themselves, as with a pattern.
            tests = [clause for clause in clauses if clause.form == "truth"] if item == build.FALSE else []
            own.update(*(_causes(evaluation, test, False) for test in tests), _causes(evaluation, item, True))
            found |= own or _named(evaluation, clauses)
    return found


def _named(evaluation: Evaluation, clauses: tuple[Node, ...]) -> set[Place]:
    """For want of anything else to mark: the places that the variables stand for, or their rows and columns."""
    board = evaluation.board
    spots = [evaluation.value(each.var) for each in clauses if isinstance(each, ex.In) and each.var.form == "place"]
    lanes = (board.lane(spot) if board.sort(spot) in places.OUTSIDE else [spot] for spot in spots)
    return {place for lane in lanes for place in lane} - board.holes


def _repeats(evaluation: Evaluation, bag: ex.Bag) -> set[Place]:
    holders: dict[int | None, list[set[Place]]] = {}
    for clauses, item in ((each.clauses, each.item) for each in bag.branches):
        for _ in evaluation.bindings(clauses)():
            holders.setdefault(evaluation.value(item), []).append(_bound(evaluation, clauses))
    repeated = (sharers for number, sharers in holders.items() if number is not None and len(sharers) > 1)
    return {place for sharers in repeated for bound in sharers for place in bound}


def _bound(evaluation: Evaluation, clauses: tuple[Node, ...]) -> set[Place]:
    """The places that the variables stand for now; for a region or a cage, its cells.

    A vertex that only serves to look at the cells around it, as in `rectangle`, is left out.
    """
    found = set()
    for var, domain in ((clause.var, clause.area) for clause in clauses if isinstance(clause, ex.In)):
        if var.kind == places.FIGURES and isinstance(domain, ex.Figures | ex.GridSet):
            found |= evaluation.value(ex.Figure(domain.grid, var))
        elif var.form == "place" and not isinstance(domain, ex.Every) and not _is_of_corners(domain):
            found.add(evaluation.value(var))
    return found


def _is_of_corners(area: Node) -> bool:
    return isinstance(area, ex.Near) and (area.area.kind, area.kind) == (places.CELLS, places.VERTICES)


def _mentioned(evaluation: Evaluation, node: Node) -> set[Place]:
    """What a failed test measured. Of several groups, all but the largest."""
    if isinstance(node, ex.Leaders):
        groups = {id(group): group for group in evaluation.grouping(node.area, node.joins)().values()}.values()
        return set().union(*sorted(groups, key=lambda group: (len(group), min(group)))[:-1])
    if isinstance(node, ex.Meet) and not evaluation.value(node):
        return set().union(*(_members(evaluation, part) for part in node.parts if part.free))
    if node.form == "set":
        return _members(evaluation, node)
    if isinstance(node, ex.Bag):
        return set()
    if node.form == "place":
        return {evaluation.value(node)}
    return set().union(*(_mentioned(evaluation, child) for child in node.children))


def _members(evaluation: Evaluation, area: Node) -> set[Place]:
    if isinstance(area, ex.Leading):  # the loop itself, without what hangs on it
        area = ex.Leading(area.line, area.goals, 2, area.kind)
    return set() if area.kind == places.NUMBERS else set(evaluation.value(area))
