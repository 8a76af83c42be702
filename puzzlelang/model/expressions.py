"""The typed tree: a spec's expressions with every name resolved and every definition written out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from os import urandom
from typing import Any, Literal, NamedTuple

from puzzlelang.board.places import NUMBERS, Kind


class Type(NamedTuple):
    form: Literal["truth", "number", "place", "set", "bag", "clause"]
    kind: Kind = frozenset()


TRUTH, NUMBER, BAG, CLAUSE = Type("truth"), Type("number", NUMBERS), Type("bag"), Type("clause")

OPERATIONS = {
    "var": "(id): a place or a number, bound by an `in` clause",
    "const": "(value): a number, true or false, or the place of a parameter",
    "if": "(truth, then, else): of any one type",
    # A bag is what a `for each` runs through: the items of its branches, with repeats.
    "bag": "(branch...)",
    "branch": "(clauses, item): the item, once for each way to meet the clauses; a clause is an `in` or a truth",
    "in": "(var, set)",
    # Truths
    "not": "(truth)",
    "and": "(truth...)",
    "or": "(truth...)",
    "all": "(bag of truths)",
    "some": "(set): it is not empty",
    "compare": "(operator, number, number): false where either has no value",
    "distinct": "(bag of numbers)",
    "lists": "(grid, place, bag of numbers, track or None): the list there, in the track's order; zeros are left out",
    "points": "(grid, place, direction): the arrow there",
    "congruent": "(set, set, turns): one of the turns and mirrorings carries the first onto the second",
    # Numbers. One may have no value: an empty cell's, a division by zero, the maximum of nothing.
    "read": "(grid, place)",
    "arithmetic": "(operator, number, number): division rounds down",
    "count": "(set)",
    "sum": "(bag of numbers): of those that have a value",
    "product": "(bag of numbers): of those that have a value",
    "max": "(bag of numbers): of those that have a value",
    "coordinate": "(place, axis): its row (0) or its column (1)",
    # Sets
    "every": "(): all places of the type's kind",
    "grid": "(grid): where it holds a value; of parts and regions, the links within one",
    "symbol": "(grid, index)",
    "figures": "(grid, set?): the places that stand for its regions, cages or paths; of those that meet the set",
    "single": "(place or number)",
    "range": "(number, number)",
    "join": "(set...)",
    "meet": "(set...)",
    "minus": "(set, set)",
    "where": "(var, set, truth)",
    "union": "(bag of sets)",
    "near": "(set, moves): where the moves lead from its members",
    "mirrored": "(set, place): turned by half about the place",
    "inside": "(set of links or edges): the cells off it, with an odd number of crossings to their left",
    "group": "(area, joins, seeds): what the seeds reach in the area; joins are links, or a bag of sets",
    "leaders": "(area, joins): the first place of each group",
    "figure_at": "(grid, place): the figures that hold the cell, together",
    # Tracks: sets that also have an order, which may have gaps.
    "beam": "(place, ((direction, truth)...)): straight ahead in each direction whose truth holds",
    "lane": "(side, place): the row or column through the place, from that side",
    "ring": "(place): the eight places around it, clockwise and circular",
    "figure": "(grid, place): the cells of a region, a cage or a path",
    "while": "(track, set): the track as far as it stays in the set",
    "end": "(track, set, last): the first or the last of the track that is in the set",
    "starts": "(track, set): where a run of the set begins",
    "run": "(track, set, place): the run that begins there",
}
_READERS = {"lists", "points", "read", "grid", "symbol", "figures", "figure", "figure_at"}


class Node:
    """One operation of `OPERATIONS`. Nodes are immutable, and equal where they are written alike.

    `origins` names the definitions that the node is the result of, with their arguments, innermost first.
    """

    __slots__ = ("_hash", "args", "depth", "free", "op", "origins", "size", "type")

    def __init__(self, op: str, args: tuple[Any, ...], type: Type, origins: tuple[Origin, ...] = ()) -> None:
        self.op, self.args, self.type, self.origins = op, args, type, origins
        self._hash = hash((op, args, type))
        children = list(_nodes_in(args))
        self.depth: int = 1 + max((child.depth for child in children), default=0)
        self.size: int = 1 + sum(child.size for child in children)
        free: frozenset[Node] = frozenset({self} if op == "var" else ()).union(*(child.free for child in children))
        if op == "where":
            free -= {args[0]}
        elif op == "branch":
            free -= {clause.args[0] for clause in args[0] if clause.op == "in"}
        self.free: frozenset[Node] = free

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Node)
            and self._hash == other._hash
            and (self.op, self.type, self.args) == (other.op, other.type, other.args)
        )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.op, self.args, self.type, self.origins)

    def __repr__(self) -> str:
        return f"{self.op}({', '.join(map(repr, self.args))})"

    @property
    def kind(self) -> Kind:
        return self.type.kind

    def children(self) -> Iterator[Node]:
        return _nodes_in(self.args)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, once for each time that they stand."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(node.children())

    def grids(self) -> set[str]:
        """The names of the grids that the tree reads."""
        return {node.args[0] for node in self.walk() if node.op in _READERS}

    def rewrite(self, change: Callable[[Node], Node]) -> Node:
        """The tree with `change` applied to every node, from the leaves up."""
        args = _rewrite(self.args, change)
        return change(self if args == self.args else Node(self.op, args, self.type))

    def substitute(self, old: Node, new: Node) -> Node:
        return self.rewrite(lambda node: new if node == old else node)

    def called(self, name: str) -> tuple[Node, ...] | None:
        """The arguments, if this node is the result of that library definition, unreplaced."""
        return next((origin.args for origin in self.origins if origin.name == name and origin.standard), None)


class Origin(NamedTuple):
    name: str
    args: tuple[Node, ...]
    standard: bool


def variable(kind: Kind) -> Node:
    """A new variable for a member of a set of this kind. Its id is random, as trees from other processes may meet."""
    return Node("var", (urandom(8),), NUMBER if kind == NUMBERS else Type("place", kind))


def _nodes_in(args: tuple[Any, ...]) -> Iterator[Node]:
    for arg in args:
        if isinstance(arg, Node):
            yield arg
        elif type(arg) is tuple:
            yield from _nodes_in(arg)


def _rewrite(args: tuple[Any, ...], change: Callable[[Node], Node]) -> tuple[Any, ...]:
    return tuple(
        arg.rewrite(change) if isinstance(arg, Node) else _rewrite(arg, change) if type(arg) is tuple else arg
        for arg in args
    )
