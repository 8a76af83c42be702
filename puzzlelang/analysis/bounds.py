"""How large a tree's numbers and sets can be on a puzzle, whatever the answer: interval arithmetic."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import prod
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre

ENDLESS = 2**256
"""Stands for no bound at all. It is so large that a bound which is worked out from it is still seen to be none."""


class Interval(NamedTuple):
    low: int
    high: int

    @classmethod
    def of(cls, low: int, high: int) -> Interval:
        """The interval, with each end that is far past any real number made `ENDLESS`."""
        return cls(-ENDLESS if low < -(2**128) else low, ENDLESS if high > 2**128 else high)

    @classmethod
    def within(cls, magnitude: int) -> Interval:
        return cls.of(-magnitude, magnitude)

    @classmethod
    def hull(cls, intervals: Iterable[tuple[int, int]]) -> Interval:
        ends = [end for interval in intervals for end in interval]
        return cls.of(min(ends, default=0), max(ends, default=0))

    @property
    def magnitude(self) -> int:
        return max(-self.low, self.high)

    @property
    def bounded(self) -> bool:
        return self.magnitude < ENDLESS

    def clamped(self, limits: tuple[int, int]) -> Interval:
        """Each end moved to the nearest number within the limits."""
        low, high = limits
        return Interval(min(max(self.low, low), high), min(max(self.high, low), high))

    def widened(self, margin: int) -> Interval:
        return Interval.of(self.low - margin, self.high + margin)


NATURALS, ANY = Interval(0, ENDLESS), Interval(-ENDLESS, ENDLESS)


class Scale(NamedTuple):
    """All but the clues that bounds depend on: there are at most so many `figures`, of `figure_size` cells each.

    No list has more than `longest` entries.
    """

    genre: Genre
    board: Board
    figures: int
    figure_size: int
    longest: int = 1


class Entry(ex.OnGrid, ex.Number):
    """The number that some entry of a given grid shows, or that its `?` or letter hides."""


@lru_cache(maxsize=256)
def meanings(genre: Genre, grid: str) -> Node:
    """The set of numbers that an `Entry` of the grid may stand for."""
    if genre.meanings and grid in genre.clue_grids:
        shown, meant = genre.meanings
        return meant.substitute(shown, Entry(grid))
    return ex.Single(Entry(grid))


class Bounds:
    """`shown` bounds the entries of each given grid of numbers, and the numbers of a cipher that declares no range.

    `limits` bounds what the entries may stand for, where that is known without being declared.
    """

    def __init__(self, scale: Scale, shown: Mapping[str, Interval], limits: Mapping[str, Interval] = {}) -> None:
        self.scale, self.genre, self.board = scale, scale.genre, scale.board
        self.shown, self._limits = shown, limits
        self._areas = {var: list(areas) for var, areas in _number_variables(scale.genre).items()}
        self._known: dict[Node, Interval] = {}

    def learn(self, tree: Node) -> None:
        """Makes the variables of a tree known that is not one of the genre's own."""
        for var, area in _bindings(tree):
            self._areas.setdefault(var, []).append(area)
        self._known.clear()

    def areas(self, var: Node) -> list[Node]:
        """The sets that a number variable runs through. There may be several, as copies of a tree share it."""
        return self._areas[var]

    def limits(self, grid: str) -> Interval:
        """What an entry of a given grid may stand for."""
        return Interval(*self._limits.get(grid) or self.genre.givens[grid].limits or NATURALS)

    def of(self, node: Node) -> Interval:
        """Bounds on a number where it has a value, on the members of a set of numbers, or on a bag of either."""
        if node not in self._known:
            self._known[node] = Interval.of(*self._interval(node))
        return self._known[node]

    def repeats(self, bag: ex.Bag) -> int:
        """The most items that a bag can have."""
        return sum(map(self._ways, bag.branches))

    def size(self, area: Node) -> int:
        """The most members that a set can have."""
        if area.kind == places.NUMBERS:
            low, high = self.of(area)
            most = high - low + 1
        else:
            most = len(self.board.places(area.kind)) + (26 if area.kind & places.LETTERS else 0)
            most += self.scale.figures if area.kind & places.FIGURES else 0
        return min(most, self._size(area))

    def _interval(self, node: Node) -> tuple[int, int]:
        match node:
            case ex.Int(value):
                return value, value
            case ex.Var():
                return Interval.hull(map(self.of, self.areas(node)))
            case Entry(grid) | ex.Shown(grid):
                return self.shown[grid]
            case ex.Read(grid) | ex.Readings(grid) | ex.Item(grid):
                return self._read(grid)
            case ex.Indices():
                return 0, max(self.scale.longest - 1, 0)
            case ex.Position(area) | ex.Distance(area):
                return 0, self.size(area)
            case ex.Count(area):
                return 0, self.size(area)
            case ex.Coordinate(place, axis):
                side = self.board.columns if axis else self.board.rows
                return (1, side) if place.kind == places.CELLS else (0, 2 * side + 2)
            case ex.Arithmetic(operator, left, right):
                return _calculated(operator, self.of(left), self.of(right))
            case ex.Sum(bag):
                (low, high), many = self.of(bag), self.repeats(bag)
                return min(low, 0) * many, max(high, 0) * many
            case ex.Product(bag):
                most = max(self.of(bag).magnitude, 1) ** min(self.repeats(bag), 129)
                return -most if self.of(bag).low < 0 else 0, most
            case ex.Max(bag) if node.called("abs"):
                return 0, self.of(bag).magnitude
            case ex.Max(bag):
                # It is no less than any item that is always there.
                always = [
                    each.item.value for each in bag.branches if isinstance(each.item, ex.Int) and not each.clauses
                ]
                return max([self.of(bag).low, *always]), self.of(bag).high
            case ex.Meet(parts):
                return self.of(parts[0]).clamped(min(map(self.of, parts), key=lambda each: each.high - each.low))
            case ex.Range(low_end, high_end):
                return self.of(low_end).low, max(self.of(low_end).low, self.of(high_end).high)
        return Interval.hull(map(self.of, sources(node)))

    def _read(self, name: str) -> tuple[int, int]:
        grid = self.genre.unknowns.get(name) or self.genre.givens[name]
        if grid.form in ("line", "symbols", "letter"):
            return 0, 2 if grid.form == "line" else 26 if grid.form == "letter" else len(grid.symbols)
        if unknown := self.genre.unknowns.get(name):
            return self.of(ex.Range(unknown.low, unknown.high)) if unknown.low and unknown.high else self.shown[name]
        return self.of(meanings(self.genre, name)).clamped(self.limits(name))

    def _ways(self, branch: ex.Branch) -> int:
        return prod(self.size(binder.area) for binder in branch.binders)

    def _size(self, area: Node) -> int:
        board = self.board
        match area:
            case ex.Single() | ex.End():
                return 1
            case ex.Figure():
                return self.scale.figure_size
            case ex.FigureAt(grid) if self.genre.givens[grid].form == "regions":
                return self.scale.figure_size
            case ex.Ring():
                return 8
            case ex.Join(parts):
                return sum(map(self.size, parts))
            case ex.Meet(parts):
                return min(map(self.size, parts))
            case ex.Subset(whole) | ex.Stretch(whole) | ex.Mirrored(whole):
                return self.size(whole)
            case ex.If(_, then, otherwise):
                return max(self.size(then), self.size(otherwise))
            case ex.Union(bag):
                return sum(self._ways(each) * self.size(each.item) for each in bag.branches)
            case ex.Near(source, moves):
                starts = [move.source for move in moves]
                return self.size(source) * max(map(starts.count, starts), default=0)
            case ex.Lane(side):
                return board.columns if side in (places.Sort.LEFT, places.Sort.RIGHT) else board.rows
            case ex.Beam(_, ways, kind):
                slanted = board.rows * board.columns if board.wraps else board.rows
                axes = {max(way, way.opposite) for way, _ in ways}
                lengths = (slanted if dy and dx else board.rows if dy else board.columns for dy, dx in axes)
                return sum(length + (kind != places.CELLS) for length in lengths)
        return ENDLESS


def sources(node: Node) -> tuple[Node, ...]:
    """Where a node takes its numbers from, if it only picks among those of others."""
    match node:
        case ex.If(_, then, otherwise):
            return then, otherwise
        case ex.Max(inner) | ex.Union(inner) | ex.Single(inner) | ex.Subset(inner):
            return (inner,)
        case ex.Join(parts) | ex.Meet(parts):
            return parts
        case ex.Bag(branches):
            return tuple(each.item for each in branches)
    raise TypeError(f"no bounds are known for {type(node).__name__}")


def _calculated(operator: str, left: Interval, right: Interval) -> tuple[int, int]:
    natural = min(left.low, right.low) >= 0
    match operator:
        case "+":
            return left.low + right.low, left.high + right.high
        case "-":
            return left.low - right.high, left.high - right.low
        case "*":
            return Interval.hull((x * right.low, x * right.high) for x in left)
        case "mod" if natural:
            return 0, min(left.high, max(right.high - 1, 0))
        case "mod":
            return min(right.low + 1, 0), max(right.high - 1, 0)
    return (0, left.high // max(right.low, 1)) if natural else Interval.within(left.magnitude)


@lru_cache(maxsize=64)
def _number_variables(genre: Genre) -> dict[Node, list[Node]]:
    trees = [*genre.trees(), *(rule.truth for rule in genre.requirements)]
    trees += [meanings(genre, name) for name in genre.clue_grids]
    areas: dict[Node, list[Node]] = {}
    for var, area in dict.fromkeys(binding for tree in trees for binding in _bindings(tree)):
        areas.setdefault(var, []).append(area)
    return areas


def _bindings(tree: Node) -> Iterable[tuple[Node, Node]]:
    binders = (node for node in tree.walk() if isinstance(node, ex.In | ex.Where))
    return ((binder.var, binder.area) for binder in binders if binder.var.kind == places.NUMBERS)
