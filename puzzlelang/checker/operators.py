"""What each operator does with each type of operand."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.banks import supplies
from puzzlelang.checker.found_clues import FoundClue
from puzzlelang.checker.values import Collection, Sequence, Value, kind_name
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.syntax import nodes

_RIVALS = {
    "or": {"and"},
    "+": {"&"},
    "-": {"&"},
    **{scan: {"+", "-", "&"} for scan in ("while", "until", "within", "along", "across")},
}
"""The operators that need brackets to stand beside each of these."""


def check_one_reading(chain: nodes.Chain) -> None:
    """Refuses operators that readers would group in different ways."""
    outer = chain.operators[0].text
    rivals = _RIVALS.get(outer, set())
    for operand in chain.operands:
        inner = {operator.text for operator in operand.operators} if isinstance(operand, nodes.Chain) else set()
        if clash := sorted(inner & rivals):
            message = f"`{clash[0]}` beside `{outer}` can be read in two ways"
            raise PuzzlelangError(message, operand.span, "add brackets to say which comes first")
    first = chain.operands[0]
    if _is_negated(first) and outer in ("is", "are", *build.COMPARISONS):
        hint = "write `not (...)` around the whole statement, or `(not ...)` around the set"
        raise PuzzlelangError(f"`not` before `{outer}` can be read in two ways", first.span, hint)


def doubt_about(chain: nodes.Chain) -> str | None:
    """A warning for `x are not a + b`, which seldom means what it says. It is no error, as format 1 allows it."""
    verb, last = chain.operators[0].text, chain.operands[-1]
    adds_to_not = isinstance(last, nodes.Chain) and last.operators[0].text == "+" and _is_negated(last.operands[0])
    if verb not in ("is", "are") or not adds_to_not:
        return None
    return f"`{verb} not a + b` is read as `{verb} (not a) + b`; for neither of the two, write `{verb} not (a + b)`"


def _is_negated(expression: nodes.Expression) -> bool:
    return isinstance(expression, nodes.Prefix) and expression.operator == "not"


def is_exclusion(chain: nodes.Chain) -> bool:
    """Whether it reads `a is not b` or `a are not b`."""
    return chain.operators[0].text in ("is", "are") and _is_negated(chain.operands[1])


def exclusion(left: Argument, complement: Argument) -> Node:
    """`a is not b`, given `a` and `not b`. Places of a kind that `b` cannot hold are in neither it nor `not b`."""
    members, allowed = _comparable(left, complement)
    if not members.kind <= allowed.kind:
        members = build.meet(members, build.every(allowed.kind))
    return build.subset(members, allowed)


def prefix(operator: str, operand: Argument) -> Value:
    if operator == "-":
        return build.arithmetic("-", build.number(0), operand.number())
    if operand.is_truth:
        return build.negation(operand.truth())
    if operand.is_number or not operand.area().kind:
        raise operand.misfit("a statement or a set of places", "write `!=` for `is not`" if operand.is_number else "")
    return build.complement(operand.area())


def connective(operator: str, operands: list[Argument]) -> Node:
    """`and` or `or` between all of these."""
    first = operands[0]
    if not first.is_truth and not first.is_number:
        raise first.misfit("a statement", f"`{'&' if operator == 'and' else '+'}` joins sets")
    truths = [operand.truth() for operand in operands]
    return build.conjunction(*truths) if operator == "and" else build.disjunction(*truths)


def infix(operator: str, left: Argument, right: Argument) -> Value:
    match operator:
        case "exactly when":
            return _exactly_when(left.truth(), right.truth())
        case "is" | "are" if left.is_directions:
            return _among(left, right)
        case "is" | "are":
            return build.subset(*_comparable(left, right))
        case "=" | "!=" if not (left.is_number or right.is_number):
            return _equal(left, right) if operator == "=" else build.negation(_equal(left, right))
        case "to":
            return ex.Range(left.number(), right.number())
        case "while" | "until":
            _, stop = _comparable(left, right)
            stop = build.minus(build.every(left.set().kind), stop) if operator == "until" else stop
            return Sequence(tuple(strand.keep_while(stop) for strand in left.sequence().strands))
        case "along":
            return _kept(right.sequence(), _comparable(left, right)[0])
        case "&":
            return _meet(left, right)
        case "+" | "-" if not left.is_number:
            return _join(left, right) if operator == "+" else _minus(left, right)
        case _ if operator in build.COMPARISONS:
            return build.compare(operator, left.number(), right.number())
    return build.arithmetic(operator, left.number(), right.number())


def conditional(condition: Node, then: Argument, otherwise: Argument | None) -> Value:
    if otherwise is None and not then.is_truth:
        raise then.misfit("a statement", "an `if` that gives a number or a set needs an `else`")
    if otherwise is None or then.is_truth:
        return build.conditional(condition, then.truth(), otherwise.truth() if otherwise else build.TRUE)
    if then.is_number:
        return build.conditional(condition, then.number(), otherwise.number())
    return build.conditional(condition, *_mixable(then, otherwise))


def list_match(shown: Argument, measured: Argument, any_order: bool) -> Node:
    clue = shown.as_list
    if clue is None or clue.grid.as_given.form != "list":
        hint = "declare the grid as `list`, or write `counts` for one number"
        raise PuzzlelangError("`lists` needs a grid of lists", shown.span, hint)
    if isinstance(clue.grid, Given) and clue.grid.content == Shapes():
        if not any_order:
            raise PuzzlelangError("the shapes of a bank have no order", measured.span, "add `in any order`")
        return supplies(clue.grid, measured, "=")
    branches = measured.collection().branches()
    sizes = []
    for each in branches:
        item = measured.having(each.item)
        if item.is_place:
            raise measured.misfit("a collection of sets or of numbers", "`runs(...)` or `groups(...)` gives one")
        sizes.append(build.branch(each.clauses, item.number() if item.is_number else build.count(item.set())))
    order = None if any_order or len(branches) != 1 or len(branches[0].binders) > 1 else branches[0].order
    if order is None and not any_order:
        raise PuzzlelangError("these have no order", measured.span, "add `in any order`")
    if isinstance(clue.grid, Unknown):
        return FoundClue(clue.grid, clue.place).lists(build.bag(sizes), order)
    return ex.Lists(clue.grid.name, clue.place, build.bag(sizes), order)


def _mixable(left: Argument, right: Argument) -> tuple[Node, Node]:
    one, other = left.set(), right.set()
    if one.kind and other.kind and (one.kind == places.NUMBERS) != (other.kind == places.NUMBERS):
        raise right.misfit(
            f"a set of {kind_name(one.kind)}", "a place is not its number: `c` is a cell, `clues(c)` a number"
        )
    return one, other


def _comparable(left: Argument, right: Argument) -> tuple[Node, Node]:
    """Two sets that can have a member in common."""
    one, other = _mixable(left, right)
    if one.kind and other.kind and not one.kind & other.kind:
        lines = places.ends_of(one.kind) == other.kind or places.ends_of(other.kind) == one.kind
        hint = "`visited(...)` gives the points of a line" if lines else "`around(...)` leads from one to the other"
        raise PuzzlelangError(f"{kind_name(one.kind)} are never {kind_name(other.kind)}", right.span, hint)
    return one, other


def _exactly_when(one: Node, other: Node) -> Node:
    return build.conditional(one, other, build.negation(other))


def _among(left: Argument, right: Argument) -> Node:
    """That each direction on the left is one of those on the right."""
    ways, allowed = left.directions(), right.directions()
    implied = (build.conditional(holds, allowed.get(way, build.FALSE), build.TRUE) for way, holds in ways.items())
    return build.conjunction(*implied)


def _equal(left: Argument, right: Argument) -> Node:
    if left.is_directions or right.is_directions:
        one, other = left.directions(), right.directions()
        pairs = ((one.get(way, build.FALSE), other.get(way, build.FALSE)) for way in one | other)
        return build.conjunction(*(_exactly_when(a, b) for a, b in pairs))
    if left.is_truth:
        raise PuzzlelangError("`=` does not compare statements", left.span, "write `exactly when`")
    a, b = _comparable(left, right)
    if left.is_place and right.is_place:
        return build.subset(a, b)
    return build.conjunction(build.subset(a, b), build.subset(b, a))


def _kept(sequence: Sequence, area: Node) -> Sequence:
    return Sequence(tuple(strand.keep(area) for strand in sequence.strands))


def _meet(left: Argument, right: Argument) -> Value:
    one, other = _comparable(left, right)
    if left.is_sequence or right.is_sequence:
        return _kept(left.sequence(), other) if left.is_sequence else _kept(right.sequence(), one)
    return build.meet(one, other)


def _join(left: Argument, right: Argument) -> Value:
    if left.is_collection and right.is_collection:
        one, other = left.collection(), right.collection()
        return Collection(lambda: one.branches() + other.branches())
    if left.is_sequence and right.is_sequence:
        return Sequence(left.sequence().strands + right.sequence().strands)
    return build.join(*_mixable(left, right))


def _minus(left: Argument, right: Argument) -> Value:
    one, other = _comparable(left, right)
    if left.is_sequence:
        return _kept(left.sequence(), build.minus(build.every(one.kind), other))
    return build.minus(one, other)
