"""What it is for a clue to be false."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlelang.board import places
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Demand, Given


def false_clues(given: Given, demands: Sequence[Demand], meanings: tuple[ex.Var, Node] | None, span: Span) -> Node:
    """The clues of a grid for which some demand fails, whichever of their meanings they take."""
    failing = build.join(*(build.where(each.var, each.clues, build.negation(each.statement)) for each in demands))
    if meanings is None or isinstance(meanings[1], ex.Single):
        return failing
    if given.form == "list":
        message = f"`lies` cannot tell when a list in `{given.name}` is false, as its numbers have several meanings"
        raise PuzzlelangError(message, span, "use either false clues or several meanings")
    clue, number, (shown, meant) = variable(given.kind), variable(places.NUMBERS), meanings
    low, high = given.limits or (0, None)
    holds = [build.compare(">=", number, build.number(low))]
    holds += [] if high is None else [build.compare("<=", number, build.number(high))]
    for each in demands:
        statement = each.statement.substitute(ex.Read(given.name, each.var), number).substitute(each.var, clue)
        holds.append(build.disjunction(build.negation(build.subset(build.single(clue), each.clues)), statement))
    never = build.for_each(number, meant, build.negation(build.conjunction(*holds)))
    may_be_true = build.for_each(shown, ex.Shown(given.name, clue), build.negation(never))
    has_number = build.subset(build.single(clue), ex.GridSet(given.name, given.kind))
    return build.where(clue, failing, build.negation(build.conjunction(has_number, may_be_true)))
