"""Builds quantifiers and sums, writing them out where the variable can only be one of a few places."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from math import comb

from puzzlelang.board import places
from puzzlelang.board.places import CELLS
from puzzlelang.compiler import logic, terms
from puzzlelang.compiler.logic import FALSE, TRUE, Aggregate, Element, Exists, Formula, In, Or, Test, both, either
from puzzlelang.compiler.terms import Shift, Term, Var
from puzzlelang.model.build import COMPARISONS

_MOST_CASES = 64
_MOST_CLAUSES = 12


def exists(vars: Sequence[Var], body: Formula) -> Formula:
    found = []
    for case in cases(Element((), tuple(vars), body)):
        # A variable that the body does not mention still needs a place to exist.
        kept = tuple(var for var in case.vars if var in case.body.free or var.is_place)
        outside = [part for part in logic.conjuncts(case.body) if not part.free & set(kept)]
        inside = [part for part in logic.conjuncts(case.body) if part.free & set(kept)]
        found.append(both(*outside, Exists(kept, both(*inside))) if kept else case.body)
    return either(*found)


def for_all(vars: Sequence[Var], condition: Formula, body: Formula) -> Formula:
    return logic.negate(exists(vars, both(condition, logic.negate(body))))


def cases(element: Element, room: int = _MOST_CASES) -> list[Element]:
    """The same element as several, with each variable that equals a known place replaced by it."""
    vars, parts = list(element.vars), []
    pending = list(logic.conjuncts(element.body))
    while pending:
        part = pending.pop(0)
        if isinstance(part, Exists) and part.value is None and any(_pins(part, var) for var in vars):
            fresh = {var: var.twin() for var in part.vars}
            vars += fresh.values()
            pending[:0] = logic.conjuncts(logic.substitute(part.body, fresh))
        else:
            parts.append(part)
    body = both(*parts)
    if body == FALSE:
        return []
    whole = Element(element.key, tuple(vars), body)
    for part in parts:
        for var in vars:
            if (term := solved(part, var, invert=False)) is not None:
                return cases(replaced(whole, var, term), room)
    choices = (part for part in parts if isinstance(part, Or) and len(part.parts) <= room)
    pinning = next((choice for choice in choices if any(_pins(choice, var) for var in vars)), None)
    split = by_options(whole, pinning) if pinning else by_sort(whole, room)
    return [case for each in split for case in cases(each, room // len(split))] if split else [whole]


def by_options(element: Element, choice: Or) -> list[Element]:
    """A case for each option of a choice among the conjuncts."""
    parts = logic.conjuncts(element.body)
    bodies = (both(*(option if part == choice else part for part in parts)) for option in choice.parts)
    return [replace(element, body=body) for body in bodies]


def by_sort(element: Element, room: int) -> list[Element]:
    """A case for each sort of a variable whose sort the body asks for, such as a link's direction; else none."""
    for var in element.vars:
        if 1 < len(var.kind) <= room and any(isinstance(f, In) and f.term is var for f in element.body.walk()):
            narrow = (Var(frozenset({sort}), var.name) for sort in places.ordered(var.kind))
            return [replaced(replace(element, vars=(*element.vars, each)), var, each) for each in narrow]
    return []


def solved(equation: Formula, var: Var, invert: bool = True) -> Term | None:
    """What the variable is by this formula, if it is an equation. Only with `invert` is `X = var + 1` turned round."""
    if not (isinstance(equation, Test) and equation.op == "="):
        return None
    for side, other in ((equation.left, equation.right), (equation.right, equation.left)):
        base, offset = terms.parts(side)
        if base is var and var not in terms.variables(other):
            if not var.is_place:
                return other if isinstance(other, Var | int) else None
            if invert or not offset or isinstance(other, Shift):
                return terms.shift(other, -offset)
    return None


def pinned(formula: Formula, var: Var, term: Term) -> Formula:
    """The formula with the term for the variable, and the test that the term is of the variable's kind."""
    return both(logic.substitute(formula, {var: term}), logic.is_in(var.kind, term) if var.is_place else TRUE)


def compare_sum(elements: Iterable[Element], op: str, bound: Term, as_clauses: bool) -> Formula:
    split = tuple(dict.fromkeys(case for element in elements for case in cases(element)))
    if not split:
        return logic.test(op, 0, bound)
    if isinstance(bound, int) and all(case.key[0] == 1 for case in split):
        holds = COMPARISONS[op]
        if bound <= 0 and holds(1, bound) == holds(2**31, bound):
            nonzero = either(*(exists(case.vars, case.body) for case in split))
            return either(
                both(nonzero, logic.test(op, 1, bound)), both(logic.negate(nonzero), logic.test(op, 0, bound))
            )
        if (op, bound) in (("<", 1), (">=", 1)):
            return compare_sum(split, "<=" if op == "<" else ">", 0, as_clauses)
        if as_clauses and (clauses := _as_clauses(split, op, bound)) is not None:
            return clauses
    return Aggregate("sum", split, op, bound)


def _as_clauses(split: tuple[Element, ...], op: str, bound: int) -> Formula | None:
    """A count over a few known places, as the few ways in which it can fail."""
    tests = [case.body for case in split]
    apart = len(split) <= 8 and all(any(map(terms.surely_differ, a.key, b.key)) for a, b in combinations(split, 2))
    if not apart or any(case.vars for case in split) or not all(map(_is_plain, tests)):
        return None
    allowed = [total for total in range(len(tests) + 1) if COMPARISONS[op](total, bound)]
    ways = []
    for low, high in _gaps(allowed, len(tests)):
        for on in combinations(range(len(tests)), low):
            for off in combinations([i for i in range(len(tests)) if i not in on], len(tests) - high):
                ways.append(both(*(tests[i] for i in on), *(logic.negate(tests[i]) for i in off)))
    return logic.negate(either(*ways)) if len(ways) <= _most_clauses() else None


def _most_clauses() -> int:
    """Always enough to say that a line uses two of the links at a point."""
    links = len(tiling.directions(CELLS)) if (tiling := logic.TILING.get()) else 0
    return max(_MOST_CLAUSES, comb(links, 3) + links)


def _gaps(allowed: list[int], most: int) -> list[tuple[int, int]]:
    """The stretches of the totals from 0 to `most` that are not allowed."""
    edges = zip([-1, *allowed], [*allowed, most + 1], strict=True)
    return [(below + 1, above - 1) for below, above in edges if above - below > 1]


def _is_plain(formula: Formula) -> bool:
    return isinstance(formula, logic.Atom | logic.Use | In) or formula == TRUE


def replaced(element: Element, var: Var, term: Term) -> Element:
    """The element with the term in place of one of its variables."""
    key = tuple(terms.substitute(each, {var: term}) for each in element.key)
    return Element(key, tuple(each for each in element.vars if each is not var), pinned(element.body, var, term))


def _pins(formula: Formula, var: Var) -> bool:
    """Whether some way of meeting the formula says what the variable is."""
    if var not in formula.free or not var.is_place:
        return False
    if isinstance(formula, logic.Junction) or (isinstance(formula, Exists) and formula.value is None):
        return any(_pins(child, var) for child in formula.children)
    return solved(formula, var, invert=False) is not None
