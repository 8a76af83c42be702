"""What a solver keeps on paper: a variable for each mark, and what each variable and instance stands for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from puzzlelang.board.places import Place
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.explain.network import terms
from puzzlelang.workbench.explain.network.algebra import Truth
from puzzlelang.workbench.explain.network.terms import ALWAYS, NEVER, Atom, Defines, Term, Variable
from puzzlelang.workbench.explain.network.worlds import ConstraintNetwork, RuleInstance
from puzzlelang.workbench.results import Spot

Claim = Literal[
    "",
    "count",
    "sum",
    "degree",
    "inside",
    "acyclic",
    "rectangle",
    "different",
    "connected",
    "reaches",
    "size",
    "group",
    "owner",
    "border",
]


class Topic(NamedTuple):
    """What a variable is about.

    That is a place of an unknown `grid`; whether a place is in a `named` set, is in a `group`, or has one `value`;
    the number that a clue is `meant` as; or an `aid`, which nobody would write down. The `detail` is the group's seed,
    the value, or the index of the clue's entry.
    """

    kind: Literal["grid", "named", "group", "value", "meant", "aid"]
    name: str
    place: Place
    detail: int = 0

    @property
    def spot(self) -> Spot:
        return self.name, self.place


class Provenance(NamedTuple):
    """Where an instance comes from: a rule, if any, with its clue or its place.

    It also `rests` on other rules and `rests_on_clues`. `claim` is the kind of thing that it says. A `count` compares
    the sum of its `addends` with a `target`.
    """

    rule: str = ""
    clue: Spot | None = None
    place: Place | None = None
    rests: frozenset[str] = frozenset()
    rests_on_clues: frozenset[Spot] = frozenset()
    claim: Claim = ""
    addends: Sequence[Any] = ()
    target: int | None = None

    def resting_on(self, *others: Provenance) -> Provenance:
        rules = self.rests.union(*(each.rules for each in others))
        return self._replace(rests=rules, rests_on_clues=self.rests_on_clues.union(*(each.clues for each in others)))

    @property
    def rules(self) -> frozenset[str]:
        return self.rests | {self.rule} if self.rule else self.rests

    @property
    def clues(self) -> frozenset[Spot]:
        return self.rests_on_clues | {self.clue} if self.clue else self.rests_on_clues


class Sheet(ConstraintNetwork):
    """`spots` has the variables of the unknown grids, and `definitions` what each other mark stands for."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__()
        self.puzzle = puzzle
        self.spots: dict[Spot, Variable] = {}
        self.definitions: dict[Variable, Term] = {}

    def define(self, variable: Variable, truth: Truth) -> None:
        """From now on, a variable of two values takes its second exactly if the truth holds."""
        if isinstance(truth, bool):
            self.add(RuleInstance(variable.literals[truth], Provenance(), free=True))
        else:
            self.definitions[variable] = truth
            self.add(RuleInstance(Defines(variable.literals[True], truth), Provenance(), free=True))

    def mark(self, truth: Truth, topic: Topic) -> terms.Literal | bool:
        """The truth as one literal, which is new if need be."""
        if isinstance(truth, bool | terms.Literal):
            return truth
        variable = self.variable((False, True), topic)
        self.define(variable, truth)
        return variable.literals[True]

    def atom(self, truth: Truth, place: Place) -> Atom:
        """The truth as an atom. `truth` leads back."""
        literal = self.mark(truth, Topic("aid", "", place))
        if isinstance(literal, bool):
            return ALWAYS if literal else NEVER
        return literal.atom

    def truth(self, atom: Atom) -> Truth:
        return atom == ALWAYS if atom in (NEVER, ALWAYS) else self.owners[atom].literals[atom & 1]

    def value(self, atom: Atom) -> Any:
        variable = self.owners[atom]
        return variable.values[atom - variable.atoms.start]
