"""Runs the typed tree. `truths.py`, `numbers.py`, `sets.py` and `tracks.py` give each operation its meaning.

Each node becomes a function without arguments, and each variable a box that its binder fills. A truth is a bool, a
number an int or None, a set a Python set and a bag an iterator.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from functools import partial
from typing import Any, TypeVar

from puzzlelang.board.places import Place
from puzzlelang.evaluator import geometry, routes, sieve
from puzzlelang.evaluator.geometry import Track
from puzzlelang.evaluator.givens import Givens, Undecided
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.puzzle import Answer, Guesses, Puzzle

Thunk = Callable[[], Any]
NOTHING: frozenset[Any] = frozenset()


Function = TypeVar("Function", bound=Callable[..., Thunk])
MEANINGS: dict[type[Node], Callable[..., Thunk]] = {}


def means(*operations: type[Node]) -> Callable[[Function], Function]:
    """Marks the function that makes the thunk for these operations, from an evaluation and a node."""

    def register(function: Function) -> Function:
        MEANINGS.update(dict.fromkeys(operations, function))
        return function

    return register


class Evaluation:
    """One puzzle with one answer."""

    def __init__(self, puzzle: Puzzle, answer: Answer, guesses: Guesses) -> None:
        self.puzzle, self.board, self.answer = puzzle, puzzle.board, answer
        self.givens = Givens(puzzle, answer, guesses, self._meanings)
        self._thunks: dict[Node, Thunk] = {}
        self._boxes: dict[Node, list[Any]] = {}
        self._groupings: dict[tuple[Node, Node], Thunk] = {}

    def value(self, node: Node) -> Any:
        return self.thunk(node)()

    def box(self, var: Node) -> list[Any]:
        return self._boxes.setdefault(var, [None])

    def thunk(self, node: Node) -> Thunk:
        if node not in self._thunks:
            thunk = MEANINGS[type(node)](self, node)
            once = not node.free and bool(node.children or node.form == "set") and node.form != "bag"
            self._thunks[node] = self.remembered(thunk, NOTHING) if once else thunk
        return self._thunks[node]

    def bindings(self, clauses: tuple[Node, ...]) -> Callable[[], Iterator[None]]:
        """Fills the boxes in each way that meets the clauses."""
        if not clauses:
            return lambda: iter((None,))
        first, later = clauses[0], clauses[1:]
        if not isinstance(first, ex.In):
            holds, rest = self.thunk(first), self.bindings(later)
            return lambda: rest() if holds() else iter(())
        area, later = (first.area, later) if self.board.wraps else sieve.narrowed(first, later)
        box, domain, rest = self.box(first.var), self.thunk(area), self.bindings(later)

        def each() -> Iterator[None]:
            for box[0] in domain():
                if not later:
                    yield None
                else:
                    yield from rest()

        return each

    def grouping(self, area: Node, joins: Node) -> Thunk:
        """The group of each place."""
        if (area, joins) not in self._groupings:
            members, ties = self.thunk(area), self.thunk(joins)
            split = (
                geometry.groups
                if isinstance(joins, ex.Bag)
                else partial(geometry.linked_groups, self.board, joins.kind)
            )
            find = self.remembered(lambda: split(members(), ties()), area.free | joins.free)
            self._groupings[area, joins] = find
        return self._groupings[area, joins]

    def remembered(self, thunk: Thunk, free: frozenset[Node]) -> Thunk:
        """The thunk, run again only when one of these variables has changed."""
        boxes = [self.box(var) for var in free]
        last: list[Any] = [None, None]

        def constant() -> Any:
            if last[0] is None:
                last[:] = True, thunk()
            return last[1]

        def varying() -> Any:
            key = [box[0] for box in boxes]
            if key != last[0]:
                last[:] = key, thunk()
            return last[1]

        return varying if boxes else constant

    def _meanings(self, shown: int) -> Set[int]:
        assert self.puzzle.genre.meanings
        var, meant = self.puzzle.genre.meanings
        self.box(var)[0] = shown
        numbers: Set[int] = self.value(meant)
        return numbers

    def found(self, name: str) -> dict[Place, int]:
        """The values of an unknown grid."""
        if formula := self.puzzle.genre.unknowns[name].formula:
            return dict.fromkeys(self.value(formula), 1)
        if name not in self.answer:
            raise Undecided
        return self.answer[name]

    def numbers(self, bag: ex.Bag) -> Callable[[], list[int]]:
        """The items that have a value."""
        items = self.thunk(bag)
        return lambda: [number for number in items() if number is not None]

    def listed(self, node: ex.Lists) -> Callable[[], list[int]]:
        """The numbers that a list must show: in its track's order, or else rising."""
        numbers = self.thunk(node.bag)
        if node.order is None or not node.bag.branches:
            return lambda: sorted(filter(None, numbers()))
        tracks, box = self.tracks(node.order), self.box(node.bag.branches[0].binders[0].var)

        def in_order() -> list[int]:
            starting = {}
            for number in numbers():  # as each number comes, the box holds its place on the track
                starting[box[0]] = number
            return list(filter(None, map(starting.get, dict.fromkeys(tracks()[0]))))

        return in_order

    def tracks(self, node: Node, within: Thunk = lambda: None) -> Callable[[], list[Track]]:
        """A track in order; of a beam, one for each direction, and no further than it stays `within` a set."""
        board, kind = self.board, node.kind
        match node:
            case ex.Beam(place, directions):
                at = self.thunk(place)
                ways = [(geometry.beam(board, place.kind, way, kind), self.thunk(on)) for way, on in directions]
                return lambda: [ahead(at(), within()) for ahead, holds in ways if holds()] or [[]]
            case ex.Figure(grid, key):
                at = self.thunk(key)
                return lambda: [list(self.puzzle.figures[grid][at()])]
            case ex.Route(links):
                line, at, first = map(self.thunk, node.children)
                return self.remembered(lambda: [routes.route(board, links.kind, line(), at(), first())], node.free)
            case ex.Ring(place):
                at = self.thunk(place)
                return lambda: [geometry.ring(board, at(), kind)]
        assert isinstance(node, ex.Lane)
        at = self.thunk(node.place)
        return lambda: [geometry.lane(board, node.side, at())]
