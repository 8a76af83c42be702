"""First-order formulas with sums and inductive definitions: what the typed tree is lowered to.

Formulas are kept in negation normal form: `Not` stands only before an atom, a `Use` or an `Exists`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple

from puzzlelang.board import places
from puzzlelang.board.places import NUMBERS, Kind
from puzzlelang.board.tiling import Tiling
from puzzlelang.compiler import terms
from puzzlelang.compiler.program import FactTable
from puzzlelang.compiler.terms import Substitution, Term, Var
from puzzlelang.model.build import COMPARISONS, OPPOSITE

TILING: ContextVar[Tiling | None] = ContextVar("tiling", default=None)
"""That of the genre being compiled. With it, formulas leave out the tests that its geometry settles."""


class Formula:
    """Formulas are equal where they are written alike. A subclass is a frozen dataclass."""

    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self._identity == other._identity)

    def __hash__(self) -> int:
        return self._identity[0]

    @cached_property
    def _identity(self) -> tuple[int, tuple[object, ...]]:
        fields = tuple(getattr(self, name) for name in self.__match_args__)
        return hash(fields), fields

    @property
    def terms(self) -> tuple[Term, ...]:
        return ()

    @property
    def children(self) -> tuple[Formula, ...]:
        return ()

    @property
    def quantified(self) -> tuple[Var, ...]:
        return ()

    @cached_property
    def free(self) -> frozenset[Var]:
        return terms.variables(*self.terms).union(*(child.free for child in self.children)) - set(self.quantified)

    @cached_property
    def is_fixed(self) -> bool:
        """Whether the puzzle alone settles it. This only steers the encoding: no answer depends on it."""
        if isinstance(self, Atom | Use):
            return self.fixed
        return all(child.is_fixed for child in self.children)

    @cached_property
    def size(self) -> int:
        return 1 + sum(child.size for child in self.children)

    @cached_property
    def placed(self) -> Mapping[Term, list[tuple[int, Kind]]]:
        """What this literal says of its places: by their base, the offset of each and the sorts that it can be."""
        if not isinstance(self, Atom | Use | In):
            return {}
        found: dict[Term, list[tuple[int, Kind]]] = {}
        for term, kind in [(self.term, self.kind)] if isinstance(self, In) else zip(self.args, self.kinds, strict=True):
            base, offset = terms.parts(term)
            is_exact = not offset and not isinstance(self, In)
            found.setdefault(base, []).append(
                (offset, kind if is_exact else kind & (terms.possible_sorts(term) or kind))
            )
        return found

    def walk(self) -> Iterator[Formula]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True, eq=False)
class Atom(Formula):
    """`kinds` is what each argument is where the atom holds. If `functional`, the others settle the last one."""

    name: str
    args: tuple[Term, ...]
    kinds: tuple[Kind, ...]
    fixed: bool
    functional: bool = False

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.args


@dataclass(frozen=True, eq=False)
class In(Formula):
    """The board has this place, and it is of this kind."""

    kind: Kind
    term: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.term,)


@dataclass(frozen=True, eq=False)
class Test(Formula):
    op: str
    left: Term
    right: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.left, self.right


@dataclass(frozen=True, eq=False)
class Between(Formula):
    term: Term
    low: Term
    high: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.term, self.low, self.high


@dataclass(frozen=True, eq=False)
class Not(Formula):
    inner: Formula

    @property
    def children(self) -> tuple[Formula, ...]:
        return (self.inner,)


@dataclass(frozen=True, eq=False)
class Junction(Formula):
    parts: tuple[Formula, ...]

    @property
    def children(self) -> tuple[Formula, ...]:
        return self.parts


class And(Junction):
    pass


class Or(Junction):
    pass


@dataclass(frozen=True, eq=False)
class Exists(Formula):
    """With a `value` that gives the variables exactly one value each, the negation passes inside to the body."""

    vars: tuple[Var, ...]
    body: Formula
    value: Formula | None = None

    @property
    def children(self) -> tuple[Formula, ...]:
        return (self.body,) if self.value is None else (self.value, self.body)

    @property
    def quantified(self) -> tuple[Var, ...]:
        return self.vars


@dataclass(frozen=True, eq=False)
class Element(Formula):
    """A part of an aggregate: the weight `key[0]`, once for each different key under which the body holds."""

    key: tuple[Term, ...]
    vars: tuple[Var, ...]
    body: Formula

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.key

    @property
    def children(self) -> tuple[Formula, ...]:
        return (self.body,)

    @property
    def quantified(self) -> tuple[Var, ...]:
        return self.vars


@dataclass(frozen=True, eq=False)
class Aggregate(Formula):
    function: str  # "sum", or "max" with `=` and a variable
    elements: tuple[Element, ...]
    op: str
    bound: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.bound,)

    @property
    def children(self) -> tuple[Formula, ...]:
        return self.elements


class Input(NamedTuple):
    """A formula that a template uses as an atom over its variables of these `letters`.

    The formula binds them, but for those that are `given`: the template has bound these to places already.
    """

    formula: Formula
    letters: str = ""
    given: str = ""


@dataclass(frozen=True, eq=False)
class Definition:
    """Predicates that a template defines from its inputs, once for each value of the inputs' outer variables.

    `local` holds the template's own variables by their one-letter names. `values` are terms and settings, and `aliases`
    the program's predicates that the template knows by other names. Without a template, the inputs and the `table` are
    all that it defines. It is named after the `topic`, or else after the rule that first needs it. A
    `functional` one gives a number that has at most one value.
    """

    template: str
    local: Mapping[str, Var]
    inputs: Mapping[str, Input]
    values: Mapping[str, Any] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    chooses: bool = False
    table: FactTable | None = None
    topic: str = ""
    functional: bool = False

    @cached_property
    def keys(self) -> tuple[Var, ...]:
        mentioned = terms.variables(*filter(terms.is_term, self.values.values()))
        free = mentioned.union(*(each.formula.free for each in self.inputs.values()))
        return terms.in_order(free - set(self.local.values()))

    @cached_property
    def is_fixed(self) -> bool:
        return not self.chooses and all(each.formula.is_fixed for each in self.inputs.values())

    def predicate(self, name: str, letters: str) -> Predicate:
        """One of its predicates, whose arguments have the kinds of these local variables; any other is a number."""
        kinds = tuple(self.local[letter].kind if letter in self.local else NUMBERS for letter in letters)
        return Predicate(self, name, kinds)


class Predicate(NamedTuple):
    """A predicate of a definition. Call it to get an atom."""

    definition: Definition
    name: str
    kinds: tuple[Kind, ...]

    def __call__(self, *args: Term) -> Formula:
        definition = self.definition
        return _typed(Use(definition, self.name, definition.keys, args, self.kinds, definition.is_fixed))


@dataclass(frozen=True, eq=False)
class Use(Formula):
    definition: Definition
    part: str
    key: tuple[Term, ...]
    args: tuple[Term, ...]
    kinds: tuple[Kind, ...]
    fixed: bool

    @property
    def terms(self) -> tuple[Term, ...]:
        return *self.key, *self.args


TRUE: Formula = And(())
FALSE: Formula = Or(())


def atom(name: str, *args: tuple[Term, Kind], fixed: bool, functional: bool = False) -> Formula:
    return _typed(Atom(name, tuple(term for term, _ in args), tuple(kind for _, kind in args), fixed, functional))


def is_in(kind: Kind, term: Term) -> Formula:
    sorts = terms.possible_sorts(term)
    if sorts is None:
        return In(kind, term)
    return TRUE if isinstance(term, Var) and sorts <= kind else In(kind & sorts, term) if kind & sorts else FALSE


def test(op: str, left: Term, right: Term) -> Formula:
    if isinstance(left, int) and isinstance(right, int):
        return TRUE if COMPARISONS[op](left, right) else FALSE
    if left == right:
        return TRUE if COMPARISONS[op](0, 0) else FALSE
    if op in ("=", "!=") and terms.surely_differ(left, right):
        return TRUE if op == "!=" else FALSE
    return Test(op, left, right)


def between(term: Term, low: Term, high: Term) -> Formula:
    if isinstance(term, int) and isinstance(low, int) and isinstance(high, int):
        return TRUE if low <= term <= high else FALSE
    return Between(term, low, high)


def both(*parts: Formula) -> Formula:
    flat = [each for part in parts for each in conjuncts(part)]
    if len(flat) == 1:
        return flat[0]
    return _junction(And, FALSE, [each for each in flat if not (isinstance(each, In) and is_implied(each, flat))])


def either(*parts: Formula) -> Formula:
    return _junction(Or, TRUE, [each for part in parts for each in disjuncts(part)])


def is_implied(test: In, known: Iterable[Formula]) -> bool:
    """Whether another of these formulas says that the term is of the kind, or is an end of a link or an edge."""
    base, offset = terms.parts(test.term)
    for formula in (each for each in known if each is not test):
        for own, sorts in formula.placed.get(base, ()):
            if own == offset:
                if not isinstance(formula, In) and sorts <= test.kind:
                    return True
            elif offset and len(sorts) == 1 and _leads_to_an_end(TILING.get(), sorts, offset - own, test.kind):
                return True
    return False


@cache
def _leads_to_an_end(tiling: Tiling | None, line: Kind, offset: int, kind: Kind) -> bool:
    ends = places.ends_of(line)
    return tiling is not None and ends is not None and ends <= kind and offset in tiling.sure_offsets(*line)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, And) else (formula,)


def disjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Or) else (formula,)


def split_fixed(formula: Formula) -> tuple[Formula, Formula]:
    """The conjuncts that the puzzle settles, and the others."""
    parts = conjuncts(formula)
    return both(*(part for part in parts if part.is_fixed)), both(*(part for part in parts if not part.is_fixed))


def relation(name: str, vars: Sequence[Var], formula: Formula, topic: str = "", functional: bool = False) -> Predicate:
    """A predicate for the formula, which takes a term for each of these variables."""
    local = {chr(ord("A") + index): var for index, var in enumerate(vars)}
    letters = "".join(local)
    return Definition("", local, {name: Input(formula, letters)}, topic=topic, functional=functional).predicate(
        name, letters
    )


def listed(table: FactTable, *kinds: Kind) -> Predicate:
    """The predicate of a table, whose columns are of these kinds."""
    return Predicate(Definition("", {}, {}, table=table), table.name, kinds)


def let(vars: tuple[Var, ...], value: Formula, body: Formula) -> Formula:
    """The body, with the one value that `value` gives the variables."""
    return Exists(vars, body, value) if body.free & set(vars) else body


def negate(formula: Formula) -> Formula:
    match formula:
        case Not(inner):
            return inner
        case And(parts):
            return either(*map(negate, parts))
        case Or(parts):
            return both(*map(negate, parts))
        case Test(op, left, right):
            return Test(OPPOSITE[op], left, right)
        case Between(term, low, high):
            return either(test("<", term, low), test(">", term, high))
        case Aggregate(function="sum"):
            return replace(formula, op=OPPOSITE[formula.op])
        case Exists(value=Formula()):
            return replace(formula, body=negate(formula.body))
    return Not(formula)


def substitute(formula: Formula, values: Substitution) -> Formula:
    values = {var: term for var, term in values.items() if var in formula.free}
    if not values:
        return formula
    new = tuple(terms.substitute(term, values) for term in formula.terms)
    inner = [substitute(child, values) for child in formula.children]
    match formula:
        case Atom():
            return _typed(replace(formula, args=new))
        case Use(key=key):
            return _typed(replace(formula, key=new[: len(key)], args=new[len(key) :]))
        case In(kind):
            return is_in(kind, new[0])
        case Test(op):
            return test(op, *new)
        case Between():
            return between(*new)
        case Not():
            return negate(inner[0])
        case And():
            return both(*inner)
        case Or():
            return either(*inner)
        case Exists(vars, value=None):
            return FALSE if inner[0] == FALSE else Exists(vars, inner[0])
        case Exists(vars):
            return let(vars, *inner)
        case Element(vars=vars):
            return Element(new, vars, inner[0])
    assert isinstance(formula, Aggregate)
    elements = tuple(each for each in inner if isinstance(each, Element) and each.body != FALSE)
    return replace(formula, elements=elements, bound=new[0])


def _typed(formula: Atom | Use) -> Formula:
    """False if an argument can never be of its kind."""
    sorts = map(terms.possible_sorts, formula.args)
    return FALSE if any(s is not None and not s & k for s, k in zip(sorts, formula.kinds, strict=True)) else formula


def _junction(junction: type[Junction], absorbing: Formula, parts: Iterable[Formula]) -> Formula:
    flat = dict.fromkeys(parts)
    if absorbing in flat or any(isinstance(part, Not) and part.inner in flat for part in flat):
        return absorbing
    return next(iter(flat)) if len(flat) == 1 else junction(tuple(flat))
