"""The nodes that only the compiler puts in a tree."""

from __future__ import annotations

from puzzlelang.board.places import Kind
from puzzlelang.compiler.logic import Predicate
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


class Defined(ex.Set):
    """The last arguments of a definition's predicate, given the others."""

    predicate: Predicate
    arguments: tuple[Node, ...]
    kind: Kind


class Only(ex.Number):
    """The one member of a set of numbers, or the one item of a bag, if there is any."""

    numbers: Node


class First(ex.Subset):
    """Any one member of the area, the same in every answer with that area; none if it is empty."""
