"""Tells the variables that run over much of the board from those that run over a few places, such as the clues."""

from __future__ import annotations

from collections.abc import Callable, Set

from puzzlelang.board import places
from puzzlelang.compiler.lower import Lowering
from puzzlelang.compiler.lower.nodes import Defined
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


class Density:
    """Its methods take the `dense` variables in sight. This only steers the encoding: no answer depends on it."""

    def __init__(self, lowering: Lowering) -> None:
        self.givens, self.open = lowering.genre.givens, lowering.options.open

    def is_sparse(self, area: Node, dense: Set[Node]) -> bool:
        if not area.kind & (places.POINTS | places.ALL_LINKS | places.ALL_EDGES):
            return True
        match area:
            case ex.GridSet(grid) | ex.SymbolSet(grid):
                given = self.givens.get(grid)
                return given is not None and grid not in self.open and not given.full and given.form != "regions"
            case ex.Single(place):
                return not place.free & dense
            case ex.Meet(parts):
                return any(self.is_sparse(part, dense) for part in parts)
            case ex.Join(parts):
                return all(self.is_sparse(part, dense) for part in parts)
            case ex.Near(source) | ex.Minus(source) | ex.Where(source):
                return self.is_sparse(source, dense)
            case ex.End():
                return not area.free & dense
        return isinstance(area, Defined) and not area.arguments

    def descend(self, node: Node, dense: Set[Node], visit: Callable[[Node, Set[Node]], Node]) -> Node:
        """The node with each child visited, given the variables that are dense there."""
        inner = set(dense)
        for binder in node.binders if isinstance(node, ex.Branch) else [node] if isinstance(node, ex.Where) else []:
            if not self.is_sparse(binder.area, inner):
                inner.add(binder.var)
        return node.with_children(lambda child: visit(child, inner))
