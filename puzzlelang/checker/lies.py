"""What it is for a clue to be false."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlelang.board import places
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Demand, Given


def false_clues(given: Given, demands: Sequence[Demand], meanings: tuple[ex.Var, Node] | None) -> Node:
    """The clues of a grid for which some demand fails, whichever of their meanings they take."""
    failing = build.join(*(build.where(each.var, each.clues, build.negation(each.statement)) for each in demands))
    if meanings is None:
        return failing
    shown, readings = meanings
    if isinstance(readings, ex.Single):
        return failing
    clue, reading = variable(given.kind), variable(places.NUMBERS)
    holds = [
        build.disjunction(build.negation(_is_in(clue, each.clues)), _read_as(each, reading).substitute(each.var, clue))
        for each in demands
    ]
    if given.form == "list":
        readings = ex.Readings(given.name, shown)
    else:
        low, high = given.limits or (0, None)
        holds.append(build.compare(">=", reading, build.number(low)))
        holds.append(build.TRUE if high is None else build.compare("<=", reading, build.number(high)))
    never_true = build.for_each(reading, readings, build.negation(build.conjunction(*holds)))
    # A `?` is false if some number that it could show is.
    honest = build.for_each(shown, ex.Shown(given.name, clue), build.negation(never_true))
    has_numbers = _is_in(clue, ex.GridSet(given.name, given.kind))
    return build.where(clue, failing, build.negation(build.conjunction(has_numbers, honest)))


def _read_as(demand: Demand, reading: Node) -> Node:
    """The demand's statement, if its own clue stood for this number or list."""

    def replaced(node: Node) -> Node:
        match node:
            case ex.Read(demand.grid, demand.var):
                return reading
            case ex.Lists(demand.grid, demand.var, bag, order):
                return ex.Lists(demand.grid, reading, bag, order)
        return node

    return demand.statement.rewrite(replaced)


def _is_in(place: Node, area: Node) -> Node:
    return build.subset(build.single(place), area)
