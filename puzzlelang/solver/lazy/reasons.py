"""Why a truth has its value under an assignment: a few of the true literals, which are enough to keep it so."""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import TypeVar

from puzzlelang.board.places import Place
from puzzlelang.compiler import SolverAtom
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.solver.lazy.atoms import ALWAYS, Assignment, Reason, shortest, together
from puzzlelang.solver.lazy.bags import BagReasons, counterexamples
from puzzlelang.solver.lazy.numbers import DOWN, UP, NumberReasons
from puzzlelang.solver.lazy.sets import SetReasons
from puzzlelang.solver.lazy.statics import Statics, grid_read, holds_numbers
from puzzlelang.solver.lazy.valuation import Valuation

Option = TypeVar("Option")
_TRIES = 4
"""How many of several counterexamples are tried for the shortest reason."""


@dataclass
class Choice:
    """Steers among reasons that are all sound.

    `turn` says which to give, and `turns` how many were on offer. While `scouting`, groups give no reason: they only
    note in `asked` the first member that is asked of them, which is where their paths had best begin.
    """

    turn: int = 0
    turns: int = 1
    scouting: bool = False
    asked: dict[ex.Group, Place] = field(default_factory=dict)

    def offer(self, turns: int) -> None:
        self.turns = max(self.turns, turns)

    def pick(self, options: Sequence[Option]) -> Option:
        self.offer(len(options))
        return options[self.turn % len(options)]

    def note(self, group: ex.Group, members: Set[Place]) -> None:
        self.asked.setdefault(group, min(members))


class Reasons:
    """Each reason is for the variables as they are bound. `effort` counts the questions that sets have been asked."""

    def __init__(self, statics: Statics, assignment: Assignment) -> None:
        self.statics, self.assignment, self.choice = statics, assignment, Choice()
        self.effort = 0
        self.valuation = Valuation(statics, assignment)
        self.value = self.valuation.value
        self.sets, self.numbers, self.bags = SetReasons(self), NumberReasons(self), BagReasons(self)

    def truth(self, node: Node) -> Reason:
        """Why a truth holds, or why it does not."""
        match node:
            case _ if self.statics.is_fixed(node):
                return ALWAYS
            case SolverAtom():
                literal = self.valuation.switch(node)
                return ALWAYS if literal is None else self.assignment.reason(literal)
            case ex.Not(inner):
                return self.truth(inner)
            case ex.And(parts) | ex.Or(parts):
                decisive = [part for part in parts if self.value(part) == isinstance(node, ex.Or)]
                return shortest(map(self.truth, decisive)) if decisive else together(map(self.truth, parts))
            case ex.If():
                return self.truth(node.condition) | self.truth(self.taken(node))
            case ex.All(bag):
                if found := self.bags.instances(counterexamples(bag), _TRIES):
                    return shortest(map(self.bags.exists, found))
                return self.bags.every(counterexamples(bag), self.exactly)
            case ex.Some(area) if holds_numbers(area):
                return self._some_number(area)
            case ex.Some(area):
                return self.numbers.size(area, UP, 1) if self.value(area) else self.numbers.size(area, DOWN, 0)
            case ex.Compare():
                return self.numbers.compared(node)
            case ex.Distinct(bag) if not self.value(node):
                return self.numbers.repeated(bag)
            case ex.Congruent(one, other) if len(self.value(one)) != len(self.value(other)):
                smaller, larger = sorted((ex.Count(one), ex.Count(other)), key=self.value)
                return self.numbers.below(smaller, larger, gap=1)
        return self.inputs(node)

    def exactly(self, node: Node) -> Reason:
        """Why an expression of any form has just the value that it has."""
        match node.form:
            case _ if self.statics.is_fixed(node):
                return ALWAYS
            case "truth":
                return self.truth(node)
            case "number":
                return self.numbers.exactly(node)
            case "set":
                return self.sets.exactly(node)
        return self.bags.exactly(node) if isinstance(node, ex.Bag) else self.inputs(node)

    def inputs(self, node: Node) -> Reason:
        """The reason that serves for any operation: all that it reads stays as it is."""
        if node.binds():
            return together(self._all_read_by(each) for each in set(node.walk()))
        if isinstance(node, ex.Lists):
            at = node.grid, self.value(node.place)
            own = together(self.assignment.why_value(entry) for entry in self.assignment.guesses if entry[:2] == at)
        else:
            own = self._all_read_by(node)
        return own | together(map(self.exactly, node.children))

    def taken(self, node: ex.If) -> Node:
        return node.then if self.value(node.condition) else node.otherwise

    def _all_read_by(self, node: Node) -> Reason:
        if not self.statics.reads_atoms(node):
            return ALWAYS
        if grid := grid_read(self.statics.puzzle.genre, node):
            return self.assignment.why_grid(grid)
        return together(map(self.assignment.reason, self.assignment.atoms.switches.values()))

    def _some_number(self, numbers: Node) -> Reason:
        match numbers:
            case (
                ex.Minus(ex.Single(number), choices)
                | ex.Meet((ex.Single(number), choices))
                | ex.Meet((choices, ex.Single(number)))
            ) if number.form == "number":
                return self.exactly(choices) | self.numbers.among(number, self.value(choices))
        return self.inputs(numbers)
