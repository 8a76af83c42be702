"""What an expression can stand for while it is checked.

Only truths, numbers, places and sets reach the typed tree. Collections, directions, sequences and grids are written out
into those.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from puzzlelang.board import places
from puzzlelang.board.places import Direction, Kind
from puzzlelang.board.tiling import Tiling
from puzzlelang.diagnostics import Span
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.shapes import Bank

if TYPE_CHECKING:
    from puzzlelang.checker.arguments import Argument

PARAMETER = ex.Spot(places.PARAMETER, places.WHOLE)
KIND_NAMES = {
    places.CELLS: ("a cell", "cells"),
    places.VERTICES: ("a vertex", "vertices"),
    places.ALL_LINKS: ("a link between cells", "links between cells"),
    places.ALL_EDGES: ("an edge", "edges between vertices"),
    places.OUTSIDE: ("an outside place", "outside places"),
    places.LETTERS: ("a letter", "letters"),
    places.NUMBERS: ("a number", "numbers"),
}


@dataclass(frozen=True)
class ValueBranch:
    """An item, once for each way to meet the clauses. Unlike that of a `Branch` in the tree, it may be any value.

    `order` is the track that its one variable runs along.
    """

    clauses: tuple[Node, ...]
    item: Value
    order: Node | None = None

    @property
    def binders(self) -> list[ex.In]:
        return [clause for clause in self.clauses if isinstance(clause, ex.In)]

    @property
    def variables(self) -> list[ex.Var]:
        return [binder.var for binder in self.binders]


@dataclass(frozen=True, eq=False)
class Collection:
    """Several sets, numbers or directions. Each call of `branches` binds variables of its own."""

    branches: Callable[[], list[ValueBranch]]

    def map(self, change: Callable[[Value], Value]) -> Collection:
        return Collection(lambda: [replace(branch, item=change(branch.item)) for branch in self.branches()])


class Strand(NamedTuple):
    """The members of a track that are in a set; all of them if that is None.

    With `binders`, the track starts at the members of a set, and there is one for each.
    """

    track: Node
    kept: Node | None = None
    binders: tuple[ex.In, ...] = ()

    def keep(self, area: Node) -> Strand:
        return self._replace(kept=area if self.kept is None else build.meet(self.kept, area))

    def keep_while(self, area: Node) -> Strand:
        """The start of the strand, as far as it stays in the area."""
        track, kept, binders = self
        if isinstance(kept, ex.While) and kept.track == track:
            area, kept = build.meet(kept.area, area), None
        elif kept is not None:
            area = build.join(area, build.minus(build.every(track.kind), kept))  # what is not kept cannot stop it
        return Strand(track, kept, binders).keep(ex.While(track, area))

    def before(self, place: Node, tiling: Tiling) -> Node:
        """The members that come before a place."""
        here, track = build.single(place), self.track
        if not isinstance(track, ex.Ring):
            return self.keep_while(build.minus(build.every(place.kind), here)).members
        # The border would stop a `while`, so each way from the centre counts if the place lies in a later one.
        centre, ways = build.single(track.place), [tiling.step_moves(track.kind, way) for way in tiling.compass]
        earlier = []
        for index, way in enumerate(ways[:-1]):
            later = build.near(centre, chain(*ways[index + 1 :]), track.kind)
            member = build.near(centre, way, track.kind)
            earlier.append(build.conditional(build.some(build.meet(here, later)), member, build.empty(track.kind)))
        return closed(self.binders, build.meet(build.join(*earlier), self.test))

    @property
    def test(self) -> Node:
        return build.every(self.track.kind) if self.kept is None else self.kept

    @property
    def members(self) -> Node:
        parts = build.factors(self.test)
        implied = any(isinstance(part, ex.While | ex.End | ex.Run) and part.track == self.track for part in parts)
        return closed(self.binders, self.test if implied else build.meet(self.track, self.test))


@dataclass(frozen=True)
class Sequence:
    """A set with an order, or several side by side, such as the four rays of a cell. Each of those is a strand."""

    strands: tuple[Strand, ...]

    def apart(self) -> list[Strand]:
        """The strands, with one for each direction of a beam."""
        return [
            Strand(track, strand.kept and _narrowed(strand.kept, strand.track, track), strand.binders)
            for strand in self.strands
            for track in _single_tracks(strand.track)
        ]


@dataclass(frozen=True)
class GridName:
    """A grid's name. `grids.py` says what that stands for."""

    declared: Given | Unknown


@dataclass(frozen=True)
class GivenFigure:
    """One region, cage or path."""

    grid: Given
    key: Node


@dataclass(frozen=True)
class ClueList:
    """The list, the compass or the bank that a grid holds at a place."""

    grid: Given | Unknown
    place: Node


class BankShape(NamedTuple):
    """The shape of a bank that has this number."""

    bank: Bank
    number: Node


@dataclass(frozen=True, eq=False)
class Function:
    """A word that takes arguments, before it has been given them."""

    name: str
    call: Callable[[list[Argument], Span], Value]


Value = Node | Collection | Sequence | GridName | GivenFigure | ClueList | BankShape | Function | Direction | str
_TYPE_NAMES = {
    GivenFigure: "a set of cells",
    ClueList: "a list",
    BankShape: "a shape",
    Direction: "a direction",
    str: "a text",
}


def over(domain: Node, item: Callable[[Node], Value], order: Node | None = None) -> Collection:
    """An item for each member of a set. Outside places get a branch for each side, as each faces another way."""
    parts = [domain]
    if len(domain.kind) > 1 and domain.kind <= places.OUTSIDE:
        parts = [build.meet(domain, build.every(frozenset({side}))) for side in places.ordered(domain.kind)]

    def branch(part: Node) -> ValueBranch:
        var = variable(part.kind)
        return ValueBranch((build.member(var, part),), item(var), order)

    return Collection(lambda: list(map(branch, parts)))


def renamed(clauses: tuple[Node, ...], *others: Node) -> list[Node]:
    """The clauses and the other nodes, with new variables for those that the clauses bind."""
    parts = [*clauses, *others]
    for binder in (clause for clause in clauses if isinstance(clause, ex.In)):
        new = variable(binder.var.kind, binder.var.name)
        parts = [part.substitute(binder.var, new) for part in parts]
    return parts


def closed(clauses: tuple[Node, ...], area: Node) -> Node:
    """All that the set holds, in any way to meet the clauses."""
    if not clauses:
        return area
    *own, item = renamed(clauses, area)
    branch = build.branch(own, item)
    if (members := build.bound_values(branch)) and item == build.single(branch.binders[0].var):
        return members
    return ex.Union(build.bag([branch]), area.kind)


def widened(area: Node, kind: Kind) -> Node:
    """The same members, in a set whose type also allows places of that kind."""
    return build.join(area, build.empty(kind))


def for_some(branches: Iterable[ex.Branch]) -> Node:
    """That some branch has a way to meet its clauses in which its item holds."""
    return build.negation(build.for_all(build.branch(each.clauses, build.negation(each.item)) for each in branches))


def groups(area: Node, joins: Node) -> Collection:
    return over(ex.Leaders(area, joins), lambda var: ex.Group(area, joins, build.single(var)))


def kind_name(kind: Kind, one: bool = False) -> str:
    names = next((names for family, names in KIND_NAMES.items() if kind and kind <= family), ("a place", "places"))
    return names[0 if one else 1]


def describe(value: Value) -> str:
    match value:
        case Node() if value.form == "set":
            return f"a set of {kind_name(value.kind)}"
        case Node():
            return "a statement" if value.form == "truth" else kind_name(value.kind, one=True)
        case Sequence(strands):
            return f"a sequence of {kind_name(strands[0].track.kind)}"
        case Collection():
            items = [describe(branch.item) for branch in value.branches()]
            plural = re.sub(r"^an? (\w+)", r"\1s", items[0]) if items else "nothing"
            return f"a collection of {plural}"
        case GridName(declared) if declared.has_figures:
            return f"a collection of {'paths' if declared.form == 'line' else declared.form}"
        case GridName(declared) if declared.is_parameter:
            return f"a {declared.form}"
        case GridName(declared):
            numbered = declared.form == "number" and isinstance(declared, Unknown)
            return "a grid of numbers" if numbered else f"a set of {kind_name(declared.kind)}"
        case Function(name):
            return f"`{name}` without its brackets"
    return _TYPE_NAMES[type(value)]


def _narrowed(kept: Node, beam: Node, way: Node) -> Node:
    """What a strand keeps, for one way of its beam. A set that is only worked out from the beam still sees all ways."""
    if kept == beam:
        return way
    if isinstance(kept, ex.Meet | ex.Join | ex.Minus) or (isinstance(kept, ex.While) and kept.track == beam):
        return kept.with_children(lambda part: _narrowed(part, beam, way))
    return kept


def _single_tracks(track: Node) -> list[Node]:
    if not isinstance(track, ex.Beam):
        return [track]
    return [ex.Beam(track.place, (way,), track.kind) for way in track.ways]
