"""What an expression can stand for while it is checked, and how one kind of value serves as another.

Only truths, numbers, places and sets reach the typed tree. Collections, directions, sequences and grids are written out
into those.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from puzzlelang.board import places
from puzzlelang.board.places import Direction, Kind
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.grids.arrows import Compasses
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.model.nodes import Origin
from puzzlelang.model.shapes import Bank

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
class Branch:
    """An item, once for each way to meet the clauses. `order` is the track that its one variable runs along."""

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

    branches: Callable[[], list[Branch]]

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
    """A set with an order, or several side by side, such as the four rays of a cell."""

    strands: tuple[Strand, ...]

    def apart(self) -> list[Strand]:
        """The strands, with one for each direction of a beam."""
        return [
            Strand(track, strand.kept and strand.kept.substitute(strand.track, track), strand.binders)
            for strand in self.strands
            for track in _single_tracks(strand.track)
        ]


@dataclass(frozen=True)
class Grid:
    declared: Given | Unknown


@dataclass(frozen=True)
class Figure:
    """One region, cage or path."""

    grid: Given
    key: Node


@dataclass(frozen=True)
class ClueList:
    """The list that a grid holds at a place."""

    grid: Given
    place: Node


class Shape(NamedTuple):
    """The shape of a bank that has this number."""

    bank: Bank
    number: Node


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    call: Callable[[list[Argument], Span], Value]


Value = Node | Collection | Sequence | Grid | Figure | ClueList | Shape | Function | Direction | str


class NotOnePlace(PuzzlelangError):
    """A set of places stands where one is needed. `lifting.py` may still make sense of that."""

    argument: Argument
    area: Node

    def __reduce__(self) -> tuple[Any, ...]:
        return PuzzlelangError, self.args, {"code": self.code, "others": self.others}


@dataclass(frozen=True)
class Argument:
    """A value with the place where it was written, so that a misfit can be reported there."""

    value: Value
    span: Span

    def misfit(self, wanted: str, hint: str = "") -> PuzzlelangError:
        hint = f"write `{self.value.name}(...)`" if isinstance(self.value, Function) else hint
        return PuzzlelangError(f"this is {describe(self.value)}, but {wanted} is needed here", self.span, hint)

    def having(self, value: Value) -> Argument:
        return Argument(value, self.span)

    @property
    def is_number(self) -> bool:
        if isinstance(self.value, Grid):
            return self.value.declared.kind == places.WHOLE and self.value.declared.form == "number"
        return isinstance(self.value, Node) and self.value.form == "number"

    @property
    def is_truth(self) -> bool:
        return isinstance(self.value, Node) and self.value.form == "truth"

    @property
    def is_place(self) -> bool:
        return isinstance(self.value, Node) and self.value.form == "place"

    @property
    def is_collection(self) -> bool:
        divided = isinstance(self.value, Grid) and self.value.declared.form in ("regions", "cages", "paths", "parts")
        return divided or isinstance(self.value, Collection | Direction) or self.entry is not None

    @property
    def entry(self) -> ClueList | None:
        """The value as a list, if it is one."""
        match self.value:
            case Grid(Given(form="list") as grid) if grid.kind == places.WHOLE:
                return ClueList(grid, PARAMETER)
        return self.value if isinstance(self.value, ClueList) else None

    def truth(self) -> Node:
        if isinstance(self.value, Node) and self.is_truth:
            return self.value
        hint = "compare it with something" if self.is_number else "say something about it, as in `some(...)`"
        raise self.misfit("a statement", "only the sentence stands in quotes" if isinstance(self.value, str) else hint)

    def number(self) -> Node:
        if not self.is_number:
            hint = "write `(if ... then 1 else 0)`" if self.is_truth else "`count(...)` gives a size"
            if isinstance(self.value, Grid) and self.value.declared.form == "number":
                hint = f"read it at a place, as in `{self.value.declared.name}(c)`"
            elif self.is_place:
                hint = "read a grid there: `clues(c)` gives one number, and `values(clues, area)` several"
            raise self.misfit("a number", hint)
        if isinstance(self.value, Grid):
            return ex.Read(self.value.declared.name, PARAMETER)
        assert isinstance(self.value, Node)
        return self.value

    def constant(self, low: int, high: int) -> int:
        node = self.number()
        if not isinstance(node, ex.Int) or not low <= node.value <= high:
            raise PuzzlelangError(f"a plain number from {low} to {high} is needed here", self.span)
        return node.value

    def place(self, kind: Kind = places.EVERYWHERE | places.ALL_LINKS | places.ALL_EDGES) -> Node:
        if not (isinstance(self.value, Node) and self.is_place):
            error = self.misfit("one place", "use `for each`, or read a number with `value(grid, place)`")
            if isinstance(self.value, Node | Sequence) and not self.is_truth and self.set().kind != places.NUMBERS:
                error = NotOnePlace(*error.args)
                error.argument, error.area = self, self.set()
            raise error
        if not self.value.kind <= kind:
            raise self.misfit(kind_name(kind, one=True))
        return self.value

    def set(self) -> Node:
        """The value as a set of places or of numbers."""
        match self.value:
            case Node() as node if node.form == "set":
                return node
            case Node() as node if not self.is_truth:
                return build.single(node)
            case Sequence(strands):
                return build.join(*(strand.members for strand in strands))
            case Figure(grid, key):
                return ex.Figure(grid.name, key)
            case Grid(declared) if not self.is_collection and declared.kind != places.WHOLE:
                return _holding(declared)
        if self.is_number:
            return build.single(self.number())
        if isinstance(self.value, Shape):
            raise self.misfit("a set", "a shape has no place on the board: compare it with `same_shape`")
        hint = "take them one at a time with `for each`, or merge them with `union(...)`" if self.is_collection else ""
        raise self.misfit("a set", "`and` and `or` join statements" if self.is_truth else hint)

    def area(self, kind: Kind | None = None) -> Node:
        """The value as a set of places, all of that kind if one is given."""
        area = self.set()
        if places.Sort.NUMBER in area.kind or (kind and not area.kind <= kind):
            raise self.misfit(f"a set of {kind_name(kind) if kind else 'places'}")
        return area

    def line(self) -> tuple[Node, Kind]:
        """The value as a set of links or of edges, with the kind of their ends."""
        line = self.area()
        if ends := places.ends_of(line.kind):
            return line, ends
        raise self.misfit("a line", "a line is a set of links or of edges")

    def sequence(self) -> Sequence:
        if isinstance(self.value, Figure) and self.value.grid.form == "paths":
            return Sequence((Strand(self.set()),))
        if isinstance(self.value, Sequence):
            return self.value
        raise self.misfit("a sequence", "rays, rows, columns, rings and drawn paths have an order")

    @property
    def is_sequence(self) -> bool:
        return isinstance(self.value, Sequence) or (isinstance(self.value, Figure) and self.value.grid.form == "paths")

    def collection(self) -> Collection:
        """What `for each` runs through."""
        if entry := self.entry:
            return Collection(lambda: [_items(entry)])
        match self.value:
            case Collection() as collection:
                return collection
            case Direction() as direction:
                return Collection(lambda: [Branch((), direction)])
            case Grid(Given() as grid) if self.is_collection:
                return over(ex.Figures(grid.name, None), lambda key: Figure(grid, key))
            case Grid(parts) if self.is_collection:
                return groups(covered(parts), joined(parts))
        strands = self.sequence().apart() if self.is_sequence else []
        return over(
            self.set(), lambda var: var, strands[0].track if len(strands) == 1 and not strands[0].binders else None
        )

    def bag(self, convert: Callable[[Argument], Node]) -> ex.Bag:
        branches = self.collection().branches()
        return build.bag(build.branch(each.clauses, convert(self.having(each.item))) for each in branches)

    @property
    def is_directions(self) -> bool:
        items = (
            [branch.item for branch in self.value.branches()] if isinstance(self.value, Collection) else [self.value]
        )
        return bool(items) and all(isinstance(item, Direction) for item in items)

    def directions(self) -> dict[Direction, Node]:
        """Each direction that the value may hold, with the truth under which it does."""
        found: dict[Direction, Node] = {}
        for each in self.collection().branches() if self.is_collection else [Branch((), self.value)]:
            if not isinstance(each.item, Direction):
                raise self.misfit("a direction", "write one such as `east`, or several in braces")
            holds = build.negation(build.for_all([build.branch(each.clauses, build.FALSE)]))
            found[each.item] = build.disjunction(found.get(each.item, build.FALSE), holds)
        return {direction: holds for direction, holds in found.items() if holds != build.FALSE}

    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value
        raise self.misfit("a text in quotes")


def over(domain: Node, item: Callable[[Node], Value], order: Node | None = None) -> Collection:
    """An item for each member of a set. Outside places come side by side, as each side faces another way."""
    sides = places.ordered(domain.kind) if len(domain.kind) > 1 and domain.kind <= places.OUTSIDE else []
    parts = [build.meet(domain, build.every(frozenset({side}))) for side in sides] or [domain]

    def branch(part: Node) -> Branch:
        var = variable(part.kind)
        return Branch((build.member(var, part),), item(var), order)

    return Collection(lambda: list(map(branch, parts)))


def _items(entry: ClueList) -> Branch:
    """The numbers of a list but for zeros, or the shapes of a bank, each as often as it is there."""
    (grid, place), index = (entry.grid, entry.place), variable(places.NUMBERS)
    each, item = ex.In(index, ex.Indices(grid.name, place)), ex.Item(grid.name, place, index)
    if grid.content == Shapes():
        return Branch((each, ex.In(variable(places.NUMBERS), ex.Range(build.number(1), item))), Shape(grid.name, index))
    return Branch((each,) if grid.content == Compasses() else (each, build.compare("!=", item, build.number(0))), item)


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
    return ex.Union(build.bag([build.branch(own, item)]), area.kind)


def _holding(grid: Given | Unknown) -> Node:
    """The places that a grid's name stands for. Beside arrows or triangles, the spec's symbols do not count."""
    pointers = [ex.SymbolSet(grid.name, index, grid.kind) for index, each in enumerate(grid.symbols) if each.ways]
    return build.join(*pointers) if 0 < len(pointers) < len(grid.symbols) else ex.GridSet(grid.name, grid.kind)


def covered(parts: Given | Unknown) -> Node:
    """The cells that lie in a part."""
    cover = parts.cover if isinstance(parts, Unknown) else ""
    return ex.GridSet(cover, places.CELLS) if cover else build.every(places.CELLS)


def group(area: Node, joins: Node, seeds: Node) -> Node:
    return ex.Group(area, joins, seeds)


def groups(area: Node, joins: Node) -> Collection:
    return over(ex.Leaders(area, joins), lambda var: group(area, joins, build.single(var)))


def joined(division: Given | Unknown) -> Node:
    links = ex.GridSet(division.name, places.LINKS)
    return links.noting(origins=(Origin("division", (), True),)) if division.form == "parts" else links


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
        case Grid(declared) if declared.form in ("regions", "cages", "paths", "parts"):
            return f"a collection of {declared.form}"
        case Grid(declared) if declared.kind == places.WHOLE:
            return f"a {declared.form}"
        case Grid(declared):
            numbered = declared.form == "number" and isinstance(declared, Unknown)
            return "a grid of numbers" if numbered else f"a set of {kind_name(declared.kind)}"
        case Function(name):
            return f"`{name}` without its brackets"
    return {Figure: "a set of cells", ClueList: "a list", Shape: "a shape", Direction: "a direction", str: "a text"}[
        type(value)
    ]


def _single_tracks(track: Node) -> list[Node]:
    if not isinstance(track, ex.Beam):
        return [track]
    return [ex.Beam(track.place, (way,), track.kind) for way in track.ways]
