"""Which variables a rule's literals bind, and which of the literals a helper predicate needs as its scope."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set

from puzzlelang.board.places import FIGURES
from puzzlelang.compiler import logic, predicates, terms
from puzzlelang.compiler.logic import Aggregate, Atom, Between, Formula, In, Not, Test
from puzzlelang.compiler.terms import Var


def binds(literal: Formula, bound: Set[Var]) -> frozenset[Var] | None:
    """The further variables that a literal binds; None if it cannot be grounded yet."""
    new = literal.free - bound
    match literal:
        case Atom() | In():
            outputs = {term for term in literal.terms if isinstance(term, Var)}
        case Between(term=Var() as var) | Aggregate(op="=", bound=Var() as var):
            needs = terms.variables(*literal.terms[1:]).union(*(child.free for child in literal.children))
            outputs = {var} - needs
        case Test("=", left, right) if len(new) == 1:
            outputs = {
                a for a, b in ((left, right), (right, left)) if isinstance(a, Var) and a not in terms.variables(b)
            }
        case _:
            outputs = set()
    return new if new <= outputs else None


def grounded(literals: Iterable[Formula], bound: Set[Var]) -> tuple[list[Formula], set[Var]]:
    """Those of the literals that can be grounded, in an order that does it, and all that is bound then."""
    ready, waiting, known = [], list(literals), set(bound)
    while step := next((literal for literal in waiting if binds(literal, known) is not None), None):
        waiting.remove(step)
        ready.append(step)
        known |= step.free
    return ready, known


def with_look_ups(literals: Sequence[Formula]) -> Iterator[Formula]:
    """The literals, with an atom doubly negated where earlier ones have bound both its places and its number.

    Else the grounder may join on the number first, and pair all places that share a value.
    """
    bound: set[Var] = set()
    for literal in literals:
        has_value = (
            isinstance(literal, Atom) and any(var.is_place for var in literal.free) and _ends_in_a_number(literal)
        )
        yield Not(Not(literal)) if has_value and literal.free <= bound else literal
        bound |= literal.free


def _ends_in_a_number(atom: Atom) -> bool:
    return any(not var.is_place for var in terms.variables(*atom.args[-1:]))


def kind_tests(literals: Sequence[Formula], own: Iterable[Var]) -> list[Formula]:
    """Tests that keep the variables to their kinds, where no literal does."""
    tests = (In(var.kind, var) for var in terms.in_order(set(own)) if var.is_place)
    return [test for test in tests if test not in literals and not logic.is_implied(test, literals)]


def scope(context: Sequence[Formula], wanted: Set[Var]) -> list[Formula]:
    """A few of the literals that hold here, which bind the wanted variables to no fewer values than all of them do.

    What the solver decides is left out where it can be, so that the helper is shared and grounded from facts.
    """
    if len(wanted) == 1 and all(var.kind == FIGURES for var in wanted):
        return kind_tests([], wanted)
    fixed = [literal for literal in context if literal.is_fixed and not isinstance(literal, Aggregate)]
    if len(wanted) == 1:
        fixed = _telling(fixed, wanted)
    direct, bound = grounded((literal for literal in fixed if literal.free and literal.free <= wanted), set())
    if bound >= wanted and _linked(direct, set(terms.in_order(set(wanted))[:1])) >= wanted:
        return direct + kind_tests(direct, wanted)
    if len(wanted) == 1 and all(var.is_place for var in wanted):
        filters = [literal for literal in fixed if literal.free and literal.free <= wanted]
        holders = [each for each in fixed if isinstance(each, Atom) and each.functional and each.args[0] in wanted]
        own = [each for each in holders if grounded([each], set())[0]][:1]
        return own + filters + kind_tests(own, wanted)
    chosen, bound = grounded(fixed, set())
    while not bound >= wanted:
        near = _linked(context, wanted)
        ready = [each for each in context if each.free & near and binds(each, bound) and len(each.free) > 1]
        ready += [each for each in context if binds(each, bound) and not any(var.is_place for var in each.free)]
        loose = [In(var.kind, var) for var in terms.in_order(near - bound) if var.is_place]
        step = next((each for each in loose if each.free <= wanted and not _is_related(context, each)), None)
        chosen, bound = grounded(dict.fromkeys([*chosen, step or [*ready, *loose][0], *fixed]), set())
    near = _linked(chosen, wanted)
    chosen = [literal for literal in chosen if literal.free & near]
    for literal in reversed(chosen):
        rest = [each for each in chosen if each is not literal]
        idle = literal.free - wanted - set().union(*(each.free for each in rest))
        ready, bound = grounded(rest, set())
        if (
            (idle or not literal.is_fixed)
            and len(ready) == len(rest)
            and bound >= wanted
            and not _bridges(literal, rest)
        ):
            chosen = rest
    return chosen + kind_tests(chosen, set().union(*(literal.free for literal in chosen)))


def _telling(literals: list[Formula], wanted: Set[Var]) -> list[Formula]:
    """Without those that narrow a variable down too little to be worth a helper that cannot be shared.

    Most places lack any one thing and have a neighbour, and clues are few without any further condition.
    """
    clues = (predicates.given(""), predicates.symbol(""))
    is_clue = any(isinstance(each, Atom) and each.name.startswith(clues) and each.free == wanted for each in literals)

    def is_weak(literal: Formula) -> bool:
        if isinstance(literal, Atom):
            return is_clue and literal.name.endswith(f"_{predicates.HELPER}")
        return isinstance(literal, Not) or (isinstance(literal, In) and isinstance(literal.term, terms.Shift))

    return [literal for literal in literals if not is_weak(literal)]


def _is_related(context: Sequence[Formula], domain: In) -> bool:
    """Whether an atom ties the variable to another place, and so leaves it fewer values than its whole kind."""
    atoms = (each for each in context if isinstance(each, Atom) and domain.term in each.args)
    return any(sum(var.is_place for var in each.free) > 1 for each in atoms)


def _bridges(literal: Formula, rest: Sequence[Formula]) -> bool:
    shared = literal.free & set().union(*(each.free for each in rest))
    return not _linked(rest, set(terms.in_order(shared)[:1])) >= shared


def _linked(literals: Sequence[Formula], start: Set[Var]) -> set[Var]:
    """The variables that a chain of literals leads to."""
    found = set(start)
    while more := set().union(*(literal.free for literal in literals if literal.free & found)) - found:
        found |= more
    return found
