"""A compiled genre, and the whole program for one of its puzzles."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from puzzlelang.compiler.options import Options
from puzzlelang.compiler.tables import Table
from puzzlelang.model.expressions import Node, Truth


class SolverAtom(Truth):
    """An atom that is no part of an answer, such as a switch."""

    predicate: str
    arguments: tuple[Node, ...]


class LazyRule(NamedTuple):
    """A part of the spec's rule of that name, which the solver evaluates on candidate answers and never grounds."""

    rule: str
    truth: Node


class Section(NamedTuple):
    """ASP text, in an order in which it can be grounded piece by piece.

    `rule` names the spec's rule behind it. One with a `feature` matters only to the puzzles that have facts of that
    name. Three are different: `guesses` is for vague entries, `hidden` shows the hidden values, which only the engine
    wants to see, and `values` gives an atom to every value of a number grid.
    """

    text: str
    rule: str = ""
    feature: str = ""


@dataclass(frozen=True, eq=False)
class Program:
    """`reads` holds the predicates, with their arities, that a puzzle's facts must give."""

    sections: tuple[Section, ...]
    reads: frozenset[tuple[str, int]]
    tables: tuple[Table, ...]
    lone: frozenset[str]
    options: Options
    lazy: tuple[LazyRule, ...] = ()
