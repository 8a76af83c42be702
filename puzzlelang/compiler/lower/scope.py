"""What lowering knows at each point, and the tables in which it finds each operation's function."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from puzzlelang.board.places import Kind
from puzzlelang.compiler import logic, predicates
from puzzlelang.compiler.logic import TRUE, Atom, Exists, Formula, Not, Predicate, both
from puzzlelang.compiler.lower.nodes import Defined
from puzzlelang.compiler.options import Options
from puzzlelang.compiler.program import SolverAtom
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre

_MOST_CASES = 6  # of a set that uses a keyed definition, as each case gets a copy of it
_LARGEST_INLINE = 60  # a larger set gets a predicate, as each use would multiply its cases


class Value(NamedTuple):
    """A number: a term, and the formula that binds its variables. If `total`, it always has a value."""

    term: Term
    vars: tuple[Var, ...] = ()
    formula: Formula = TRUE
    total: bool = True

    def then(self, body: Formula) -> Formula:
        """The body, where the number has a value."""
        if self.total:
            return logic.let(self.vars, self.formula, body)
        return exists(self.vars, both(self.formula, body))

    def beside(self, other: Value, term: Term) -> Value:
        return Value(term, self.vars + other.vars, both(self.formula, other.formula), self.total and other.total)


class Unit(NamedTuple):
    """A literal that holds in every answer wherever a fixed condition does."""

    vars: tuple[Var, ...]
    condition: Formula
    literal: Formula


def known(units: list[Unit], literal: Formula, x: Var) -> Formula:
    """The places x for which the literal is known to hold."""
    found = []
    for unit in units:
        inner = unit.literal.inner if isinstance(unit.literal, Not) else unit.literal
        if logic.substitute(literal, {x: inner.terms[0]}) in (unit.literal, _has_value(unit.literal)):
            found.append(exists(unit.vars, both(unit.condition, logic.test("=", x, inner.terms[0]))))
    return logic.either(*found)


def _has_value(literal: Formula) -> Formula:
    """Of an atom that gives a place's value, the atom that the place has one."""
    if isinstance(literal, Atom) and literal.functional:
        return Atom(literal.name, literal.args[:-1], literal.kinds[:-1], literal.fixed)
    return literal


Function = TypeVar("Function", bound=Callable[..., Any])
TRUTHS: dict[type[Node], Callable[..., Formula]] = {}
SETS: dict[type[Node], Callable[..., Formula]] = {}
NUMBERS: dict[type[Node], Callable[..., Value]] = {}


def lowers(table: dict[type[Node], Any], *operations: type[Node]) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        table.update(dict.fromkeys(operations, function))
        return function

    return register


@dataclass
class Lowering:
    """What holds for a whole genre.

    `largest` bounds the size of the groups of an area and its joins. `shared` has a predicate for each named set that
    needs one, and `members` the formula for each other set without free variables. The `?`s of the `lone` grids
    have no value. `stand_ins` has the fixed set that a found one equals in every answer.
    """

    genre: Genre
    options: Options
    units: list[Unit] = field(default_factory=list)
    largest: dict[tuple[Node, Node], int] = field(default_factory=dict)
    shared: dict[Node, Predicate | None] = field(default_factory=dict)
    members: dict[tuple[Node, Kind], tuple[Var, Formula]] = field(default_factory=dict)
    lone: set[str] = field(default_factory=set)
    stand_ins: dict[Node, Node] = field(default_factory=dict)
    names: dict[Node, str] = field(default_factory=dict)

    def name_sets(self, trees: Iterable[Node]) -> None:
        """Notes the sets that some definition names."""
        nodes = (node for tree in trees for node in tree.walk())
        self.names |= {node: node.origins[-1].name for node in nodes if node.origins and not node.free}

    def is_fixed(self, node: Node) -> bool:
        """Whether the puzzle alone settles it, if its `?`s and letters count as settled."""
        if any(node.find(SolverAtom)) or not all(each.predicate.definition.is_fixed for each in node.find(Defined)):
            return False
        return not node.grids() & (self.genre.unknowns.keys() | self.options.open)


@dataclass(frozen=True)
class Scope:
    """The term for each variable of the tree, the (grid, variable) pairs that are sure to have a value, and the
    (variable, set) pairs of which the first is sure to be `within` the second."""

    lowering: Lowering
    terms: Mapping[Node, Term] = field(default_factory=dict)
    valued: frozenset[tuple[str, Node]] = frozenset()
    within: frozenset[tuple[Node, Node]] = frozenset()

    @property
    def genre(self) -> Genre:
        return self.lowering.genre

    def uses(self, name: str) -> bool:
        return self.lowering.options.uses(name)

    def place(self, node: Node) -> Term:
        """The term for a variable or a constant."""
        match node:
            case ex.Int(value) | ex.Spot(value):
                return value
        return self.terms[node]

    def binding(self, var: Node, term: Term, domain: Node | None = None) -> Scope:
        parts = build.factors(domain) if domain else ()
        grids = {(part.grid, var) for part in parts if isinstance(part, ex.GridSet)}
        within = self.within | {(var, part) for part in parts}
        return replace(self, terms={**self.terms, var: term}, valued=self.valued | grids, within=within)

    def truth(self, node: Node) -> Formula:
        return TRUTHS[type(node)](self, node)

    def value(self, node: Node) -> Value:
        is_division = isinstance(node, ex.Arithmetic) and node.operator in ("/", "mod")
        if node.free or not is_division or not self.lowering.is_fixed(node):
            return NUMBERS[type(node)](self, node)
        value, number = NUMBERS[type(node)](Scope(self.lowering), node), Var()
        if node not in self.lowering.shared:  # it takes many literals, so it is worked out once
            formula = exists(value.vars, both(value.formula, logic.test("=", number, value.term)))
            self.lowering.shared[node] = logic.relation("quotient", [number], formula)
        quotient = self.lowering.shared[node]
        assert quotient
        return Value(number, (number,), quotient(number), value.total)

    def member(self, node: Node, x: Var, limit: Term | None = None) -> Formula:
        """That x is in the set. With a `limit`, a set of more members may lose some, but keeps more than the limit."""
        if not node.kind & x.kind:
            return logic.FALSE
        if not x.kind <= node.kind:
            narrow = Var(node.kind & x.kind)
            return exists([narrow], both(logic.test("=", narrow, x), self.member(node, narrow, limit)))
        if not node.free and node in self.lowering.names and (predicate := self._shared(node)):
            return predicate(x)
        if node.free or limit is not None or not node.children:
            return self._lowered(node, x, limit)
        # One formula for all uses, or else nested sets would multiply the work on the definitions in it.
        if (node, x.kind) not in self.lowering.members:
            own = Var(x.kind)
            self.lowering.members[node, x.kind] = own, self._lowered(node, own, None)
        own, formula = self.lowering.members[node, x.kind]
        return logic.substitute(formula, {own: x})

    def _lowered(self, node: Node, x: Var, limit: Term | None) -> Formula:
        formula = SETS[type(node)](self, node, x, limit)
        return logic.relation("member", [x], formula)(x) if x.is_place and _is_large(formula, x) else formula

    def clauses(self, clauses: tuple[Node, ...]) -> tuple[list[Var], Formula, Scope]:
        """The variables of a branch, the formula that they must meet, and the scope inside it."""
        scope, vars, parts = self, [], []
        for clause in clauses:
            if isinstance(clause, ex.In):
                var, domain = clause.var, clause.area
                vars.append(Var(var.kind, var.name))
                parts.append(scope.member(domain, vars[-1]))
                scope = scope.binding(var, vars[-1], domain)
            else:
                parts.append(scope.truth(clause))
        return vars, both(*parts), scope

    def branches(self, bag: ex.Bag) -> Iterator[tuple[list[Var], Formula, Scope, Node]]:
        """What `clauses` gives for each branch, and its item."""
        return ((*self.clauses(each.clauses), each.item) for each in bag.branches)

    def _shared(self, node: Node) -> Predicate | None:
        shared = self.lowering.shared
        if node not in shared:
            x = Var(node.kind)
            formula = SETS[type(node)](Scope(self.lowering), node, x, None)
            simple = all(isinstance(f, Atom | Not | logic.And | logic.In | logic.Use) for f in formula.walk())
            name = predicates.plain(self.lowering.names[node].lstrip("_"))
            simple &= not isinstance(formula, Exists) and len(logic.conjuncts(formula)) <= 1
            shared[node] = None if simple or not node.kind else logic.relation(name, [x], formula, topic="is")
        return shared[node]


def _is_large(formula: Formula, x: Var) -> bool:
    """There is more room beside a variable of several sorts, as most pairs of its cases will drop out."""
    cases = max((len(each.parts) for each in formula.walk() if isinstance(each, logic.Or)), default=1)
    if cases > _MOST_CASES and any(isinstance(each, logic.Use) and each.key for each in formula.walk()):
        return True
    sorts = max((len(var.kind) for var in formula.free - {x}), default=1)
    return formula.size > _LARGEST_INLINE * sorts**2
