"""Reads the numbers of a clue that the solver finds. Each such clue is a symbol, so they are written out by cases."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from puzzlelang.board import places
from puzzlelang.board.places import Direction
from puzzlelang.checker.values import Collection, Strand, ValueBranch
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Unknown

Numbers = list[int]
_ZERO, _ONE = build.number(0), build.number(1)


@dataclass(frozen=True)
class FoundClue:
    """The clue that a grid holds at a place. Without one there, none of its numbers has a value."""

    grid: Unknown
    place: Node

    def number(self) -> Node:
        return self._measure(lambda numbers, _: numbers[0])

    def toward(self, direction: Direction) -> Node:
        """A compass's number in a direction."""
        return self._measure(lambda numbers, ways: dict(zip(ways, numbers, strict=True)).get(direction))

    def entry(self, index: Node) -> Node:
        """The entry with this index, from 0."""
        cases = enumerate(self._entries())
        return ex.Max(build.bag(build.branch([build.compare("=", index, build.number(i))], each) for i, each in cases))

    def entries(self, with_zeros: bool) -> Collection:
        least = _ZERO if with_zeros else _ONE
        return Collection(lambda: [ValueBranch((build.compare(">=", each, least),), each) for each in self._entries()])

    def lists(self, measured: ex.Bag, order: Node | None) -> Node:
        """That the entries are these numbers: in a track's `order`, or else in any. Zeros are left out."""
        listed = [build.branch([*b.clauses, build.compare("!=", b.item, _ZERO)], b.item) for b in measured.branches]
        length = self._measure(lambda numbers, _: len(_positive(numbers)))
        as_many = build.compare("=", length, _how_many(listed, lambda _: build.TRUE))
        if order is not None:
            return build.conjunction(as_many, *(self._in_order(branch, order) for branch in listed))
        possible = {number for numbers in self._numbers().values() for number in _positive(numbers)}
        return build.conjunction(as_many, *(self._as_often(number, listed) for number in sorted(possible)))

    def _as_often(self, number: int, listed: list[ex.Branch]) -> Node:
        measured = _how_many(listed, lambda item: build.compare("=", item, build.number(number)))
        return build.compare("=", self._measure(lambda numbers, _: numbers.count(number)), measured)

    def _in_order(self, listed: ex.Branch, track: Node) -> Node:
        """That each number is the entry whose index is the count of those before it on the track."""
        (binder,) = listed.binders
        other = variable(binder.var.kind)
        tests = build.conjunction(*(clause for clause in listed.clauses if clause != binder))
        giving_one = build.where(other, binder.area, tests.substitute(binder.var, other))
        index = build.count(build.meet(giving_one, Strand(track).before(binder.var, self.grid.tiling)))
        cases = enumerate(self._entries(_positive))
        matches = (
            build.conjunction(build.compare("=", index, build.number(i)), build.compare("=", listed.item, entry))
            for i, entry in cases
        )
        return build.for_all([build.branch(listed.clauses, build.disjunction(*matches))])

    def _numbers(self) -> dict[int, Numbers]:
        """Those of each clue, by the index of its symbol."""
        clues = ((index, symbol.clue) for index, symbol in enumerate(self.grid.symbols) if symbol.clue is not None)
        return {
            index: [places.letter_number(entry) if isinstance(entry, str) else entry for entry in clue.entries]
            for index, clue in clues
        }

    def _entries(self, kept: Callable[[Numbers], Numbers] = list) -> list[Node]:
        """The first entry, the second and so on, among those that are kept."""

        def entry(index: int) -> Node:
            return self._measure(lambda numbers, _: dict(enumerate(kept(numbers))).get(index))

        return [entry(index) for index in range(max(map(len, self._numbers().values())))]

    def _measure(self, of: Callable[[Numbers, tuple[Direction, ...]], int | None]) -> Node:
        """What a function of its numbers and its directions gives for the clue."""
        holders: dict[int, list[Node]] = defaultdict(list)
        for index, numbers in self._numbers().items():
            if (value := of(numbers, self.grid.symbols[index].ways)) is not None:
                holders[value].append(ex.SymbolSet(self.grid.name, index, self.grid.kind))
        here = build.single(self.place)
        cases = ((build.some(build.meet(here, build.join(*sets))), value) for value, sets in holders.items())
        return ex.Max(build.bag(build.branch([is_here], build.number(value)) for is_here, value in cases))


def _positive(numbers: Numbers) -> Numbers:
    return [number for number in numbers if number]


def _how_many(branches: list[ex.Branch], test: Callable[[Node], Node]) -> Node:
    return ex.Sum(build.bag(build.branch([*each.clauses, test(each.item)], _ONE) for each in branches))
