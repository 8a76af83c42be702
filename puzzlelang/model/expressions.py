"""The typed tree: a spec's expressions with every name resolved and every definition written out."""

from __future__ import annotations

from os import urandom
from typing import Any

from puzzlelang.board.places import CELLS, FIGURES, LINKS, NUMBERS, Direction, Kind, Move, Place, Sort
from puzzlelang.model.nodes import Node as Node
from puzzlelang.model.nodes import OnGrid as OnGrid
from puzzlelang.model.shapes import Bank


class Truth(Node):
    form = "truth"


class Number(Node):
    """It may have no value: an empty cell's, a division by zero, the maximum of nothing."""

    form = "number"
    kind = NUMBERS


class Set(Node):
    form = "set"


class Var(Node):
    """A place or a number, bound by an `In` clause or a `Where`. `name` is the spec's word for it."""

    id: bytes | int
    kind: Kind
    name = ""

    def derived(self) -> dict[str, Any]:
        return {"form": "number" if self.kind == NUMBERS else "place", "free": frozenset({self})}


class Spot(Node):
    """One known place, such as that of a parameter."""

    form = "place"
    place: Place
    kind: Kind


class If(Node):
    """Of any one form."""

    condition: Node
    then: Node
    otherwise: Node

    def derived(self) -> dict[str, Any]:
        return {"form": self.then.form, "kind": self.then.kind | self.otherwise.kind}


# What a `for each` runs through


class In(Node):
    """The clause that binds a variable."""

    form = "clause"
    var: Var
    area: Node


class Branch(Node):
    """The item, once for each way to meet the clauses. A clause is an `In` or a truth."""

    form = "bag"
    clauses: tuple[Node, ...]
    item: Node

    @property
    def binders(self) -> list[In]:
        return [clause for clause in self.clauses if isinstance(clause, In)]

    def binds(self) -> tuple[Node, ...]:
        return tuple(binder.var for binder in self.binders)


class Bag(Node):
    """The items of its branches, with repeats."""

    form = "bag"
    branches: tuple[Branch, ...]


# Truths


class Bool(Truth):
    value: bool


class Not(Truth):
    truth: Node


class And(Truth):
    parts: tuple[Node, ...]


class Or(Truth):
    parts: tuple[Node, ...]


class All(Truth):
    bag: Bag


class Some(Truth):
    """The set is not empty."""

    area: Node


class Compare(Truth):
    """False where either side has no value."""

    operator: str
    left: Node
    right: Node


class Distinct(Truth):
    bag: Bag


class Lists(OnGrid, Truth):
    """The list at a place matches the numbers: in a track's `order`, or else in any. Zeros are left out.

    One of the `Readings` may stand in for the place.
    """

    place: Node
    bag: Bag
    order: Node | None


class Points(OnGrid, Truth):
    """The arrow at a place points this way."""

    place: Node
    direction: Direction


class Congruent(Truth):
    """One of the turns and mirrorings, and a slide, carry one set onto the other."""

    one: Node
    other: Node
    turns: tuple[int, ...]


# Numbers


class Int(Number):
    value: int


class Read(OnGrid, Number):
    place: Node


class Item(OnGrid, Number):
    """The entry with this index, from 0, of the list at a place."""

    place: Node
    index: Node


class Arithmetic(Number):
    """Division rounds down."""

    operator: str
    left: Node
    right: Node


class Count(Number):
    area: Node


class Sum(Number):
    """Of the numbers that have a value, as with `Product` and `Max`."""

    bag: Bag


class Product(Number):
    bag: Bag


class Max(Number):
    bag: Bag


class Coordinate(Number):
    """A place's row (axis 0) or its column (axis 1)."""

    place: Node
    axis: int


# Sets


class Subset(Set):
    """An operation that gives some of the members of its `area`."""

    area: Node

    def derived(self) -> dict[str, Any]:
        return {"kind": self.area.kind}


class Every(Set):
    kind: Kind


class GridSet(OnGrid, Set):
    """Where the grid holds a value; of parts and regions, the links within one."""

    kind: Kind


class SymbolSet(OnGrid, Set):
    index: int
    kind: Kind


class Figures(OnGrid, Set):
    """The places that stand for a grid's regions, cages or paths: all of them, or those `meeting` a set."""

    kind = FIGURES
    meeting: Node | None


class FigureAt(OnGrid, Set):
    """The figures that hold a cell, together."""

    kind = CELLS
    place: Node


class Shown(OnGrid, Set):
    """What the clue at a place may show, before `meanings`: one number or list, or with a `?` any of many."""

    kind = NUMBERS
    place: Node


class Readings(OnGrid, Set):
    """The lists that a `Shown` one may stand for. A variable holds a list as it does a number."""

    kind = NUMBERS
    shown: Node


class Indices(OnGrid, Set):
    """The indices of the entries of the list at a place."""

    kind = NUMBERS
    place: Node


class InnerBorders(OnGrid, Set):
    """The links across a border that has one region on both sides."""

    kind = LINKS


class Single(Set):
    member: Node

    def derived(self) -> dict[str, Any]:
        return {"kind": self.member.kind}


class Range(Set):
    kind = NUMBERS
    low: Node
    high: Node


class Join(Set):
    parts: tuple[Node, ...]
    kind: Kind


class Meet(Set):
    parts: tuple[Node, ...]
    kind: Kind


class Minus(Subset):
    taken: Node


class Where(Subset):
    var: Var
    condition: Node

    def binds(self) -> tuple[Node, ...]:
        return (self.var,)


class Union(Set):
    bag: Bag
    kind: Kind


class Near(Set):
    """Where the moves lead from the members of a set."""

    area: Node
    moves: tuple[Move, ...]
    kind: Kind


class Mirrored(Set):
    """The cells turned by half about a place."""

    kind = CELLS
    area: Node
    centre: Node


class Inside(Set):
    """The cells off a line, with an odd number of crossings to their left."""

    kind = CELLS
    line: Node


class Group(Subset):
    """What the seeds reach in the area. The joins are a set of links, or a bag of sets whose members are adjacent."""

    joins: Node
    seeds: Node


class Leaders(Subset):
    """The first place of each group."""

    joins: Node


class Shaped(Subset):
    """The cells, or just the `first` cell, of each group that one of the turns makes of a bank's shape."""

    joins: Node
    bank: Bank
    index: Node
    turns: tuple[int, ...]
    first: bool


class Leading(Set):
    """The points from which at least one way along a line, or two `ways`, lead to a goal or into a closed loop."""

    line: Node
    goals: Node
    ways: int
    kind: Kind


class Distance(Number):
    """The fewest joins within an area from one of the seeds to a place. Without a way, it has no value."""

    area: Node
    joins: Node
    seeds: Node
    place: Node


# Tracks: sets that also have an order, which may have gaps


class Beam(Set):
    """Straight ahead of a place, in each direction whose truth holds."""

    place: Node
    ways: tuple[tuple[Direction, Node], ...]
    kind: Kind


class Lane(Set):
    """The row or column through a place, from one side."""

    kind = CELLS
    side: Sort
    place: Node


class Ring(Set):
    """The places around a place, clockwise and circular."""

    place: Node

    def derived(self) -> dict[str, Any]:
        return {"kind": self.place.kind}


class Figure(OnGrid, Set):
    """The cells of a region, a cage or a path."""

    kind = CELLS
    key: Node


class Route(Set):
    """The points of a line from a start, which it leaves by the link in `first`, if there is one. It goes on through
    each point that has two links, until it would come back to the start."""

    line: Node
    start: Node
    first: Node
    kind: Kind


class Position(Number):
    """How many members of an area a route has passed on reaching a place. Past the `limit` it has no value."""

    route: Route
    area: Node
    place: Node
    limit: Node | None


class Stretch(Set):
    """An operation that gives some of the places where a track is in an area."""

    track: Node
    area: Node

    def derived(self) -> dict[str, Any]:
        return {"kind": self.track.kind}


class While(Stretch):
    """The track as far as it stays in the area."""


class End(Stretch):
    """The first such place, or the last."""

    last: bool


class Starts(Stretch):
    """Where a run of the area begins."""


class Run(Stretch):
    """The run that begins at a place."""

    start: Node


def variable(kind: Kind, name: str = "") -> Var:
    """A new variable for a member of a set of this kind. Its id is random, as trees from other processes may meet."""
    return Var(urandom(8), kind).noting(name=name)


def operations() -> list[type[Node]]:
    """Every class here that makes nodes."""
    classes = (each for each in globals().values() if isinstance(each, type) and issubclass(each, Node))
    return [each for each in classes if each not in (Node, OnGrid, Truth, Number, Set, Subset, Stretch)]
