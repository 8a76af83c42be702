"""The nodes that only the compiler puts in a tree."""

from __future__ import annotations

from puzzlelang.board.places import Kind
from puzzlelang.compiler.logic import Definition
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


class SolverAtom(ex.Truth):
    """An atom that is no part of an answer, such as a switch."""

    predicate: str
    arguments: tuple[Node, ...]


class Defined(ex.Set):
    """The last arguments of one of a definition's predicates, given the others."""

    definition: Definition
    part: str
    letters: str
    arguments: tuple[Node, ...]
    kind: Kind
