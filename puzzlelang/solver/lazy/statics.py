"""What is known of a puzzle's expressions before any search: the fixed ones' values, and limits to the others."""

from __future__ import annotations

from collections.abc import Set
from functools import cache
from math import inf
from typing import Any

from puzzlelang.board.places import Kind, Place, Sort
from puzzlelang.compiler import SolverAtom
from puzzlelang.evaluator.evaluation import Evaluation, Thunk
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.solver.lazy.atoms import Atoms

Bindings = dict[ex.Var, int]


def holds_numbers(area: Node) -> bool:
    return Sort.NUMBER in area.kind


def mapped_set(node: Node) -> Node | None:
    """The set whose members this operation maps one by one, if it is such an operation."""
    match node:
        case ex.Near(area) | ex.Mirrored(area, ex.Var() | ex.Spot()):
            return area
        case ex.Figures(meeting=area):
            return area
    return None


@cache
def member_variable(kind: Kind) -> ex.Var:
    return ex.variable(kind)


class Memoised(Evaluation):
    """Keeps every value of each set and number that depends on one variable."""

    def thunk(self, node: Node) -> Thunk:
        if node in self._thunks:
            return self._thunks[node]
        thunk = super().thunk(node)
        if len(node.free) != 1 or node.form not in ("set", "number") or node.size <= 2:
            return thunk
        box = self.box(*node.free)
        values: dict[int, Any] = {}

        def kept() -> Any:
            if (key := box[0]) not in values:
                values[key] = thunk()
            return values[key]

        self._thunks[node] = kept
        return kept


class Statics(Memoised):
    """Evaluates the fixed expressions: those that are the same in every assignment, given their variables."""

    def __init__(self, puzzle: Puzzle, atoms: Atoms) -> None:
        super().__init__(puzzle, {}, {})
        self.atoms = atoms
        self.vague_entries = set(self.givens.vague())
        self.vague = {name for name, _, _ in self.vague_entries}
        self._fixed: dict[Node, bool] = {}
        self._widest: dict[Node, Node] = {}
        self._sources: dict[tuple[Any, ...], dict[Place, list[Place]]] = {}

    def bind(self, bindings: Bindings) -> None:
        for var, member in bindings.items():
            self.box(var)[0] = member

    def reads_atoms(self, node: Node) -> bool:
        """Whether the operation itself, apart from its children, may depend on the assignment."""
        if not isinstance(node, ex.OnGrid):
            return isinstance(node, SolverAtom)
        if isinstance(node, ex.GridSet | ex.SymbolSet | ex.Figures | ex.Figure | ex.FigureAt | ex.Points):
            return node.grid in self.puzzle.genre.unknowns
        return node.grid in self.puzzle.genre.unknowns or node.grid in self.vague

    def is_fixed(self, node: Node) -> bool:
        if node not in self._fixed:
            self._fixed[node] = not self.reads_atoms(node) and all(map(self.is_fixed, node.children))
        return self._fixed[node]

    def possible(self, area: Node) -> Set[Place]:
        """All that a set of places holds in any assignment, and perhaps more."""
        members: Set[Place] = self.value(self.widest(area))
        return members

    def widest(self, area: Node) -> Node:
        """A fixed set that holds whatever this set of places may."""
        if area not in self._widest:
            self._widest[area] = area if self.is_fixed(area) else self._widened(area)
        return self._widest[area]

    def _widened(self, node: Node) -> Node:
        match node:
            case ex.Join(parts) | ex.Meet(parts) if not any(map(holds_numbers, parts)):
                return node.with_children(self.widest)
            case ex.If(_, then, otherwise):
                return build.join(self.widest(then), self.widest(otherwise))
            case ex.Minus(area, taken) if self.is_fixed(taken):
                return ex.Minus(self.widest(area), taken)
            case ex.Where(area, var, condition) if self.is_fixed(condition):
                return ex.Where(self.widest(area), var, condition)
            case ex.Subset(area) | ex.Stretch(track=area):
                return self.widest(area)
        if source := mapped_set(node):
            return node.with_children(lambda child: self.widest(child) if child == source else child)
        return ex.Every(node.kind)

    def interval(self, number: Node) -> tuple[float, float]:
        """The least and the greatest value that a number may have. If it never has one, the first is the greater."""
        values: list[int | None]
        match number:
            case _ if self.is_fixed(number):
                values = [self.value(number)]
            case ex.Read(grid, place) if self.is_fixed(place):
                values = list(self.atoms.values.get((grid, self.value(place), 0), ()))
                if not values and grid in self.vague:
                    if (grid, self.value(place), 0) in self.vague_entries:
                        return -inf, inf
                    values = [self.value(number)]
            case ex.Count(area):
                return 0, inf if holds_numbers(area) else len(self.possible(area))
            case _:
                return -inf, inf
        known = [value for value in values if value is not None]
        return min(known, default=inf), max(known, default=-inf)

    def sources(self, node: Node, area: Node) -> dict[Place, list[Place]]:
        """For an operation that maps the members of an area one by one: the places that lead to each place."""
        var = member_variable(area.kind)
        image = node.with_children(lambda child: ex.Single(var) if child == area else child)
        key = image, *(self.box(each)[0] for each in image.free - {var})
        if key not in self._sources:
            table = self._sources.setdefault(key, {})
            box, images = self.box(var), self.thunk(image)
            for box[0] in sorted(self.value(ex.Every(area.kind))):
                for target in images():
                    table.setdefault(target, []).append(box[0])
        return self._sources[key]
