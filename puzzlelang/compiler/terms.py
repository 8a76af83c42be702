"""The terms of the logic: variables, numbers, shifted places and arithmetic."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import TypeGuard

from puzzlelang.board import places
from puzzlelang.board.places import NUMBERS, Kind

_serials = count()


@dataclass(frozen=True, eq=False)
class Var:
    """A variable. Whatever binds it, it only ever takes values of its kind. `name` is the spec's word for it."""

    kind: Kind = NUMBERS
    name: str = ""
    serial: int = field(default_factory=lambda: next(_serials))

    @property
    def is_place(self) -> bool:
        return self.kind != NUMBERS

    def twin(self) -> Var:
        """Another variable like this one."""
        return Var(self.kind, self.name)


@dataclass(frozen=True)
class Shift:
    """A place moved by an offset. It may be off the board."""

    base: Term
    offset: int


@dataclass(frozen=True)
class Calc:
    """An operation that the printer spells out."""

    op: str
    args: tuple[Term, ...] = ()


Term = Var | Shift | Calc | int
Substitution = Mapping[Var, Term]
ROWS, COLUMNS = Calc("rows"), Calc("columns")


def is_term(value: object) -> TypeGuard[Term]:
    return isinstance(value, Term) and not isinstance(value, bool)


def shift(term: Term, offset: int) -> Term:
    base, earlier = parts(term)
    return Shift(base, earlier + offset) if earlier + offset else base


def calc(op: str, *args: Term) -> Term:
    match op, args:
        case "+", (int(a), int(b)):
            return a + b
        case "-", (int(a), int(b)):
            return a - b
        case "*", (int(a), int(b)):
            return a * b
        case ("+" | "-", (term, 0)) | ("+", (0, term)) | ("*", (term, 1) | (1, term)):
            return term
        case "mirror", (Calc("mirror", (place, inner)), centre) if inner == centre:
            return place
    return Calc(op, args)


def variables(*terms: Term) -> frozenset[Var]:
    found: set[Var] = set()
    for term in terms:
        if isinstance(term, Var):
            found.add(term)
        elif not isinstance(term, int):
            found |= variables(term.base) if isinstance(term, Shift) else variables(*term.args)
    return frozenset(found)


def in_order(found: frozenset[Var] | set[Var]) -> tuple[Var, ...]:
    """Oldest first, so that the output is the same in every run."""
    return tuple(sorted(found, key=lambda var: var.serial))


def substitute(term: Term, values: Substitution) -> Term:
    match term:
        case Var():
            return values.get(term, term)
        case Shift(base, offset):
            return shift(substitute(base, values), offset)
        case Calc(op, args):
            return calc(op, *(substitute(arg, values) for arg in args))
    return term


def parts(term: Term) -> tuple[Term, int]:
    return (term.base, term.offset) if isinstance(term, Shift) else (term, 0)


def possible_sorts(term: Term) -> Kind | None:
    """What the place can be if it exists; None if that cannot be told."""
    base, offset = parts(term)
    if not isinstance(base, Var):
        return None
    if not offset:
        return base.kind
    return places.sorts_after(base.kind, offset)


def surely_differ(one: Term, other: Term) -> bool:
    """Whether two terms differ on every board, a torus included."""
    if isinstance(one, int) and isinstance(other, int):
        return one != other
    (a, offset_a), (b, offset_b) = parts(one), parts(other)
    if a == b:
        return places.never_returns(offset_a - offset_b)
    sorts_a, sorts_b = possible_sorts(one), possible_sorts(other)
    return sorts_a is not None and sorts_b is not None and not sorts_a & sorts_b
