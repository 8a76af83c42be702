"""Builds terms, and folds what is constant. A constant is a plain bool, a plain int, or None for no value."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from puzzlelang.workbench.explain.network.diagrams import Diagram, folded, relabelled
from puzzlelang.workbench.explain.network.terms import Conjunction, Constant, Image, Literal, Term, Variable

Truth = Term | bool
Number = Term | int | None


def negation(truth: Truth) -> Truth:
    if isinstance(truth, bool):
        return not truth
    if isinstance(truth, Literal):
        return truth.variable.literals[1 - truth.atom % 2]
    if isinstance(truth, Conjunction):
        return Conjunction(truth.parts, not truth.negated)
    return image(truth, lambda holds: not holds)  # type: ignore[no-any-return]


def conjunction(truths: Iterable[Truth]) -> Truth:
    parts: dict[Term, None] = {}
    for truth in truths:
        if truth is False:
            return False
        if isinstance(truth, Conjunction) and not truth.negated:
            parts.update(dict.fromkeys(truth.parts))
        elif truth is not True:
            parts[truth] = None
    return Conjunction(list(parts)) if len(parts) > 1 else next(iter(parts), True)


def both(one: Truth, other: Truth) -> Truth:
    if one is True:
        return other
    return one if other is True else conjunction((one, other))


def disjunction(truths: Iterable[Truth]) -> Truth:
    return negation(conjunction(map(negation, truths)))


def implication(guard: Truth, truth: Truth) -> Truth:
    return truth if guard is True else negation(both(guard, negation(truth)))


def as_term(value: Any) -> Term:
    return value if isinstance(value, Term) else Constant(value)


def image(source: Any, function: Callable[[Any], Any]) -> Any:
    """A function of a constant or a term."""
    if not isinstance(source, Term):
        return function(source)
    results = [function(value) for value in source.values]
    if len(set(results)) == 1:
        return results[0]
    if isinstance(source, Diagram):
        return Diagram(source.parts, relabelled(source.layers, *results))
    if isinstance(source, Variable) and len(results) == 2 and isinstance(results[0], bool):
        return source.literals[results[1]]
    return Image(source, results)


def fold(step: Callable[[Any, Any], Hashable], start: Hashable, items: Sequence[Any]) -> Term:
    """`functools.reduce` over constants and terms. Diagrams are shared where `step` is the same object."""
    parts = list(map(as_term, items))
    return Diagram(parts, folded(tuple(part.values for part in parts), step, start)) if parts else Constant(start)


def combined(function: Callable[..., Any], *items: Any) -> Any:
    """A function of a few constants or terms."""
    varying = [index for index, item in enumerate(items) if isinstance(item, Term)]
    if len(varying) == 1:
        return image(items[varying[0]], lambda value: function(*items[: varying[0]], value, *items[varying[0] + 1 :]))
    if not varying:
        return function(*items)
    # Positions and not values, as a cache takes True for 1.
    parts = list(map(as_term, items))
    rows = Diagram(parts, folded(tuple(tuple(range(len(part.values))) for part in parts), _appended, ()))
    return image(rows, lambda row: function(*(part.values[index] for part, index in zip(parts, row, strict=True))))


def total(items: Iterable[Any], most: int | None = None) -> Number:
    """The sum of truths, and of numbers that have a value. If none is negative, sums past `most` count as that."""
    terms, known = [], 0
    for item in items:
        if isinstance(item, Term):
            terms.append(item)
        else:
            known += item or 0
    if not terms:
        return known
    if any(value and value < 0 for term in terms for value in term.values):
        most = None
    return fold(_adder(most), int(known), terms)


def tallied(truths: Iterable[Truth]) -> list[Any]:
    """Numbers with the sum of these truths. Truths such as `a`, `a and b`, `a and b and c` become one length.

    That is what a line of sight comes to. Read as a length, each of its cells stands in the sum only once.
    """
    chains: dict[tuple[Term, ...], None] = {}
    numbers: list[Any] = []
    for truth in truths:
        if isinstance(truth, bool):
            numbers.append(truth)
            continue
        chain = tuple(truth.parts) if isinstance(truth, Conjunction) and not truth.negated else (truth,)
        if chain in chains or (len(chain) > 1 and chain[:-1] not in chains):
            numbers.append(truth)
        else:
            chains.pop(chain[:-1], None)
            chains[chain] = None
    lengths = (image(fold(_lengthened, (0, True), each), lambda state: state[0]) for each in chains if len(each) > 1)
    return [*numbers, *(each[0] for each in chains if len(each) == 1), *lengths]


def _appended(row: tuple[int, ...], value: int) -> tuple[int, ...]:
    return (*row, value)


def _lengthened(state: tuple[int, bool], holds: bool) -> tuple[int, bool]:
    length, unbroken = state
    return (length + 1, True) if unbroken and holds else (length, False)


@lru_cache
def _adder(most: int | None) -> Callable[[int, int | None], int]:
    if most is None:
        return lambda so_far, value: so_far + (value or 0)
    return lambda so_far, value: min(so_far + (value or 0), most)
