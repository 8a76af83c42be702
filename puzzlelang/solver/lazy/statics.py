"""What is known of a puzzle's expressions before any search: the fixed ones' values, and limits to the others."""

from __future__ import annotations

from collections.abc import Callable, Set
from functools import lru_cache
from math import inf
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from puzzlelang.board.places import Place, Sort
from puzzlelang.compiler import SolverAtom
from puzzlelang.evaluator.evaluation import Evaluation, Thunk
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.solver.lazy.atoms import Atoms

Tree = TypeVar("Tree", bound=Node)
Bindings = dict[ex.Var, int]
Test = Callable[[Node], bool]
"""Whether an item of a bag could matter to a reason. It does not look at the assignment."""


def anything(_: Node) -> bool:
    return True


def holds_numbers(area: Node) -> bool:
    return Sort.NUMBER in area.kind


def grid_read(genre: Genre, node: Node) -> str | None:
    """The grid whose found values, or whose clues' numbers, the operation itself reads."""
    match node:
        case ex.InnerBorders():
            return None
        case ex.Shown():
            return genre.cipher.name if genre.cipher else None
        case ex.GridSet(grid) | ex.SymbolSet(grid) if grid in genre.givens:
            return None
        case ex.Figures() | ex.Figure() | ex.FigureAt() | ex.Points() if node.grid in genre.givens:
            return None
    return node.grid if isinstance(node, ex.OnGrid) else None


def mapped_set(node: Node) -> Node | None:
    """The set whose members this operation maps one by one, if it is such an operation."""
    match node:
        case ex.Near(area) | ex.Mirrored(area, ex.Var() | ex.Spot()):
            return area
        case ex.Figures(meeting=area):
            return area
    return None


@lru_cache(maxsize=1024)
def _image_of_one(node: Node, area: Node) -> tuple[ex.Var, Node]:
    """A new variable, and the operation with that one place instead of the area."""
    var = ex.variable(area.kind)
    return var, node.with_children(lambda child: ex.Single(var) if child == area else child)


def interned(tree: Tree) -> Tree:
    """The tree with one object for all nodes that are equal, which makes them much quicker to look up."""

    def shared(field: Any) -> Any:
        if isinstance(field, Node):
            return _canonical(type(field)(*map(shared, field.fields)))
        return tuple(map(shared, field)) if type(field) is tuple else field

    node: Tree = shared(tree)
    return node


@lru_cache(maxsize=2**14)
def _canonical(node: Node) -> Node:
    """The first equal node that the cache has seen."""
    return node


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
        self._giving: WeakKeyDictionary[Test, dict[tuple[Any, ...], Set[Place]]] = WeakKeyDictionary()
        self._tests: dict[tuple[int, float], Test] = {}

    def bind(self, bindings: Bindings) -> None:
        for var, member in bindings.items():
            self.box(var)[0] = member

    def reads_atoms(self, node: Node) -> bool:
        """Whether the operation itself, apart from its children, may depend on the assignment."""
        grid = grid_read(self.puzzle.genre, node)
        return isinstance(node, SolverAtom) or grid in self.puzzle.genre.unknowns or grid in self.vague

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
            self._widest[area] = area if self.is_fixed(area) else interned(self._widened(area))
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

    def may_exceed(self, sign: int, limit: float) -> Test:
        """The test whether a number could ever be above a limit, or with a negative sign below it."""

        def test(number: Node) -> bool:
            low, high = self.interval(number)
            return high > limit if sign > 0 else low < limit

        return self._tests.setdefault((sign, limit), test)

    def may_give(self, clauses: tuple[Node, ...], item: Node, matters: Test) -> bool:
        """Whether any assignment could meet the clauses with an item that matters."""
        if not clauses:
            return matters(item)
        first, rest = clauses[0], clauses[1:]
        if not isinstance(first, ex.In):
            return (not self.is_fixed(first) or self.value(first)) and self.may_give(rest, item, matters)
        if holds_numbers(first.area) and not self.is_fixed(first.area):
            return True
        box = self.box(first.var)
        return any(self.may_give(rest, item, matters) for box[0] in self.possible(first.area))

    def giving(self, binder: ex.In, rest: tuple[Node, ...], item: Node, matters: Test) -> Set[Place]:
        """The places that the binder could take with `may_give` true of the clauses after it."""
        area, box = self.widest(binder.area), self.box(binder.var)
        if matters is anything and not any(isinstance(each, ex.In) or self.is_fixed(each) for each in rest):
            return self.possible(area)
        known, key = self._giving.setdefault(matters, {}), (binder, rest, item)
        if key in known:
            return known[key]
        found = {box[0] for box[0] in self.value(area) if self.may_give(rest, item, matters)}
        if not ex.Branch((ex.In(binder.var, area), *rest), item).free:
            known[key] = found
        return found

    def sources(self, node: Node, area: Node) -> dict[Place, list[Place]]:
        """For an operation that maps the members of an area one by one: the places that lead to each place."""
        var, image = _image_of_one(node, area)
        key = image, *(self.box(each)[0] for each in image.free - {var})
        if key not in self._sources:
            table = self._sources.setdefault(key, {})
            box, images = self.box(var), self.thunk(image)
            for box[0] in sorted(self.value(ex.Every(area.kind))):
                for target in images():
                    table.setdefault(target, []).append(box[0])
        return self._sources[key]
