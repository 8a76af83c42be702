"""A value where it is used: how one type serves as another, and the error where it cannot."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from puzzlelang.board import places
from puzzlelang.board.places import Direction, Kind
from puzzlelang.checker import grids
from puzzlelang.checker.values import (
    PARAMETER,
    BankShape,
    ClueList,
    Collection,
    Function,
    GivenFigure,
    GridName,
    Sequence,
    Strand,
    Value,
    ValueBranch,
    describe,
    for_some,
    kind_name,
    over,
)
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Given, Unknown


class NotOnePlace(PuzzlelangError):
    """A set of places stands where one is needed. `singletons.py` may still make sense of that."""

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
        if self.grid:
            return self.grid.is_parameter and self.grid.form == "number"
        return isinstance(self.value, Node) and self.value.form == "number"

    @property
    def is_truth(self) -> bool:
        return isinstance(self.value, Node) and self.value.form == "truth"

    @property
    def is_place(self) -> bool:
        return isinstance(self.value, Node) and self.value.form == "place"

    @property
    def is_sequence(self) -> bool:
        return isinstance(self.value, Sequence) or (
            isinstance(self.value, GivenFigure) and self.value.grid.form == "paths"
        )

    @property
    def is_collection(self) -> bool:
        if self.grid and self.grid.has_figures:
            return True
        return isinstance(self.value, Collection | Direction) or self.as_list is not None

    @property
    def grid(self) -> Given | Unknown | None:
        """The grid that the value names, if it names one."""
        return self.value.declared if isinstance(self.value, GridName) else None

    @property
    def as_list(self) -> ClueList | None:
        """The value as a list, if it is one."""
        match self.value:
            case GridName(Given(form="list") as grid) if grid.is_parameter:
                return ClueList(grid, PARAMETER)
        return self.value if isinstance(self.value, ClueList) else None

    def truth(self) -> Node:
        if isinstance(self.value, Node) and self.is_truth:
            return self.value
        hint = "compare it with something" if self.is_number else "say something about it, as in `some(...)`"
        raise self.misfit("a statement", "only the sentence stands in quotes" if isinstance(self.value, str) else hint)

    def number(self) -> Node:
        if not self.is_number:
            if self.grid and self.grid.form == "number":
                hint = f"read it at a place, as in `{self.grid.name}(c)`"
            elif self.is_place:
                hint = "read a grid there: `clues(c)` gives one number, and `values(clues, area)` several"
            elif self.is_truth:
                hint = "write `(if ... then 1 else 0)`"
            else:
                hint = "`count(...)` gives a size"
            raise self.misfit("a number", hint)
        if self.grid:
            return ex.Read(self.grid.name, PARAMETER)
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
            case GivenFigure(grid, key):
                return ex.Figure(grid.name, key)
            case GridName(declared) if not self.is_collection and not declared.is_parameter:
                return grids.holding(declared)
        if self.is_number:
            return build.single(self.number())
        if isinstance(self.value, BankShape):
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
        if not self.is_sequence:
            raise self.misfit("a sequence", "rays, rows, columns, rings and drawn paths have an order")
        return self.value if isinstance(self.value, Sequence) else Sequence((Strand(self.set()),))

    def collection(self) -> Collection:
        """What `for each` runs through."""
        if clue := self.as_list:
            return grids.entries(clue)
        match self.value:
            case Collection() as collection:
                return collection
            case Direction() as direction:
                return Collection(lambda: [ValueBranch((), direction)])
            case GridName(grid) if grid.has_figures:
                return grids.figures(grid)
        strands = self.sequence().apart() if self.is_sequence else []
        has_one_order = len(strands) == 1 and not strands[0].binders
        return over(self.set(), lambda var: var, strands[0].track if has_one_order else None)

    def bag(self, convert: Callable[[Argument], Node]) -> ex.Bag:
        branches = self.collection().branches()
        return build.bag(build.branch(each.clauses, convert(self.having(each.item))) for each in branches)

    @property
    def is_directions(self) -> bool:
        if not isinstance(self.value, Collection):
            return isinstance(self.value, Direction)
        items = [branch.item for branch in self.value.branches()]
        return bool(items) and all(isinstance(item, Direction) for item in items)

    def directions(self) -> dict[Direction, Node]:
        """Each direction that the value may hold, with the truth under which it does."""
        found: dict[Direction, Node] = {}
        for each in self.collection().branches() if self.is_collection else [ValueBranch((), self.value)]:
            if not isinstance(each.item, Direction):
                raise self.misfit("a direction", "write one such as `east`, or several in braces")
            holds = for_some([build.branch(each.clauses, build.TRUE)])
            found[each.item] = build.disjunction(found.get(each.item, build.FALSE), holds)
        return {direction: holds for direction, holds in found.items() if holds != build.FALSE}

    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value
        raise self.misfit("a text in quotes")
