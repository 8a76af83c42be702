"""The nodes that only the compiler puts in a tree."""

from __future__ import annotations

from puzzlelang.board.places import Kind
from puzzlelang.compiler.logic import Definition
from puzzlelang.compiler.program import SolverAtom as SolverAtom
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


class Defined(ex.Set):
    """The last arguments of one of a definition's predicates, given the others."""

    definition: Definition
    part: str
    letters: str
    arguments: tuple[Node, ...]
    kind: Kind
