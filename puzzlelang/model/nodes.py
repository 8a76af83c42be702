"""What all nodes of the typed tree have in common. `expressions.py` has one class for each operation."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from inspect import get_annotations
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar, dataclass_transform

from puzzlelang.board.places import Kind
from puzzlelang.diagnostics import Span

Form = Literal["truth", "number", "place", "set", "bag", "clause"]
Wanted = TypeVar("Wanted", bound="Node")


class Origin(NamedTuple):
    """A definition that a node is the result of. A `standard` one is the library's own, with nothing replaced."""

    name: str
    args: tuple[Node, ...]
    standard: bool


@dataclass_transform(frozen_default=True, eq_default=False)
class Node:
    """A subclass declares its fields as a frozen dataclass does. Nodes are equal where they are written alike.

    `kind` is what a place is, or what a set may hold. `free` has the variables that are bound further out. Two things
    do not count for equality: `span`, where the node stands in the spec, and `origins`, innermost first.
    """

    __match_args__: ClassVar[tuple[str, ...]] = ()
    form: Form
    kind: Kind = frozenset()
    span: Span | None = None
    origins: tuple[Origin, ...] = ()
    fields: tuple[Any, ...]
    children: tuple[Node, ...]
    free: frozenset[Node]
    size: int
    depth: int
    _hash: int

    def __init_subclass__(cls) -> None:
        cls.__match_args__ = (*cls.__match_args__, *get_annotations(cls))  # type: ignore[misc]

    def __init__(self, *fields: Any) -> None:
        state = self.__dict__
        state.update(zip(self.__match_args__, fields, strict=True))
        children = tuple(_nodes_in(fields))
        state.update(
            fields=fields,
            children=children,
            free=frozenset().union(*(child.free for child in children)).difference(self.binds()),
            size=1 + sum(child.size for child in children),
            depth=1 + max((child.depth for child in children), default=0),
            _hash=hash((type(self).__name__, fields)),
        )
        state.update(self.derived())

    def derived(self) -> dict[str, Any]:
        """The attributes that follow from the fields."""
        return {}

    def binds(self) -> tuple[Node, ...]:
        """The variables that this node binds."""
        return ()

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a node cannot be changed")

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return type(other) is type(self) and self._hash == other._hash and self.fields == other.fields

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        notes = {name: note for name in ("span", "origins", "name") if (note := self.__dict__.get(name))}
        return type(self), self.fields, notes or None

    def __repr__(self) -> str:
        shown = (field for field in self.fields if not isinstance(field, frozenset))
        return f"{type(self).__name__}({', '.join(map(repr, shown))})"

    def noting(self, **notes: Any) -> Self:
        """The same node with another `span` or other `origins`."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **notes)
        return copy

    def called(self, name: str) -> tuple[Node, ...] | None:
        """The arguments, if this node is the result of that library definition, unreplaced."""
        return next((origin.args for origin in self.origins if origin.name == name and origin.standard), None)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, once for each time that they stand."""
        stack: list[Node] = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(node.children)

    def find(self, operation: type[Wanted]) -> Iterator[Wanted]:
        """The nodes of one class among those that `walk` gives."""
        return (node for node in self.walk() if isinstance(node, operation))

    def grids(self) -> set[str]:
        """The names of the grids that the tree reads."""
        return {node.grid for node in self.find(OnGrid)}

    def with_children(self, change: Callable[[Node], Node]) -> Self:
        """The node with `change` applied to each child."""
        fields = _changed(self.fields, change)
        if fields == self.fields:
            return self
        node = type(self)(*fields)
        node.__dict__["span"] = self.span
        return node

    def rewrite(self, change: Callable[[Node], Node]) -> Node:
        """The tree with `change` applied to every node, from the leaves up."""
        return change(self.with_children(lambda child: child.rewrite(change)))

    def substitute(self, old: Node, new: Node) -> Node:
        return self.rewrite(lambda node: new if node == old else node)


class OnGrid(Node):
    """An operation that reads the grid of this name."""

    grid: str


def _nodes_in(fields: tuple[Any, ...]) -> Iterator[Node]:
    for field in fields:
        if isinstance(field, Node):
            yield field
        elif type(field) is tuple:
            yield from _nodes_in(field)


def _changed(fields: tuple[Any, ...], change: Callable[[Node], Node]) -> tuple[Any, ...]:
    return tuple(
        change(field) if isinstance(field, Node) else _changed(field, change) if type(field) is tuple else field
        for field in fields
    )
