"""The meaning of each operation of the typed tree.

Each node becomes a function without arguments, and each variable a box that its binder fills. A truth is a bool, a
number an int or None, a set a Python set and a bag an iterator.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from functools import lru_cache, partial
from itertools import takewhile
from math import prod
from typing import Any

from puzzlelang.board import places
from puzzlelang.board.places import Move, Place
from puzzlelang.evaluator import geometry, sieving
from puzzlelang.evaluator.geometry import Track
from puzzlelang.evaluator.givens import Givens, Undecided
from puzzlelang.model import build
from puzzlelang.model.expressions import NUMBER, Node
from puzzlelang.model.puzzle import Answer, Guesses, Puzzle

Thunk = Callable[[], Any]
NOTHING: frozenset[Any] = frozenset()


@lru_cache(maxsize=1024)
def _ways_to_fail(truths: Node) -> list[tuple[Node, ...]]:
    return [(*clauses, build.negation(item)) for clauses, item in (branch.args for branch in truths.args)]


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
            thunk = getattr(self, f"_{node.op}")(node, *node.args)
            once = not node.free and node.op not in ("const", "bag", "branch")
            self._thunks[node] = self._remembered(thunk, NOTHING) if once else thunk
        return self._thunks[node]

    def bindings(self, clauses: tuple[Node, ...]) -> Callable[[], Iterator[None]]:
        """Fills the boxes in each way that meets the clauses."""
        if not clauses:
            return lambda: iter((None,))
        if clauses[0].op != "in":
            holds, rest = self.thunk(clauses[0]), self.bindings(clauses[1:])
            return lambda: rest() if holds() else iter(())
        area, later = (clauses[0].args[1], clauses[1:]) if self.board.wraps else sieving.narrowed(clauses)
        box, domain, rest = self.box(clauses[0].args[0]), self.thunk(area), self.bindings(later)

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
            split = geometry.groups if joins.op == "bag" else partial(geometry.linked_groups, self.board, joins.kind)
            find = self._remembered(lambda: split(members(), ties()), area.free | joins.free)
            self._groupings[area, joins] = find
        return self._groupings[area, joins]

    def _remembered(self, thunk: Thunk, free: frozenset[Node]) -> Thunk:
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

    def _found(self, name: str) -> dict[Place, int]:
        if formula := self.puzzle.genre.unknowns[name].formula:
            return dict.fromkeys(self.value(formula), 1)
        if name not in self.answer:
            raise Undecided
        return self.answer[name]

    # Variables, bags and truths

    def _var(self, node: Node, _: bytes) -> Thunk:
        box = self.box(node)
        return lambda: box[0]

    def _const(self, _: Node, value: int) -> Thunk:
        return lambda: value

    def _if(self, _: Node, *parts: Node) -> Thunk:
        condition, then, otherwise = map(self.thunk, parts)
        return lambda: then() if condition() else otherwise()

    def _bag(self, _: Node, *branches: Node) -> Thunk:
        parts = [(self.bindings(each.args[0]), self.thunk(each.args[1])) for each in branches]
        return lambda: (item() for bindings, item in parts for _ in bindings())

    def _not(self, _: Node, truth: Node) -> Thunk:
        holds = self.thunk(truth)
        return lambda: not holds()

    def _and(self, _: Node, *truths: Node) -> Thunk:
        parts = list(map(self.thunk, truths))
        return lambda: all(part() for part in parts)

    def _or(self, _: Node, *truths: Node) -> Thunk:
        parts = list(map(self.thunk, truths))
        return lambda: any(part() for part in parts)

    def _all(self, _: Node, bag: Node) -> Thunk:
        failures = list(map(self.bindings, _ways_to_fail(bag)))
        return lambda: not any(True for failure in failures for _ in failure())

    def _some(self, _: Node, area: Node) -> Thunk:
        members = self.thunk(area)
        return lambda: bool(members())

    def _compare(self, _: Node, symbol: str, *sides: Node) -> Thunk:
        holds, (left, right) = build.COMPARISONS[symbol], map(self.thunk, sides)

        def compare() -> bool:
            a, b = left(), right()
            return a is not None and b is not None and holds(a, b)

        for side, other in ((sides[1], left), (sides[0], right)):
            if symbol == "=" and side.op == "read" and side.args[0] in self.puzzle.clues:
                return self._adopting(compare, side.args[0], self.thunk(side.args[1]), other)
        return compare

    def _adopting(self, compare: Thunk, name: str, place: Thunk, measured: Thunk) -> Thunk:
        def attempt() -> Any:
            try:
                return compare()
            except Undecided:
                self.givens.adopt(name, place(), measured())
                return compare()

        return attempt

    def _distinct(self, _: Node, bag: Node) -> Thunk:
        numbers = self._numbers(bag)
        return lambda: len(found := numbers()) == len(set(found))

    def _lists(self, _: Node, name: str, place: Node, bag: Node, order: Node | None) -> Thunk:
        at, numbers = self.thunk(place), self.thunk(bag)
        tracks = self.tracks(order) if order else None

        def holds() -> bool:
            shown = self.givens.numbers(name, at())
            if shown is None:
                return False
            if tracks is None or not bag.args:
                return sorted(filter(None, shown)) == sorted(filter(None, numbers()))
            box = self.box(next(clause for clause in bag.args[0].args[0] if clause.op == "in").args[0])
            measured = dict((box[0], number) for number in numbers())  # noqa: C402 (the box changes with each number)
            return list(filter(None, shown)) == list(filter(None, map(measured.get, dict.fromkeys(tracks()[0]))))

        return holds

    def _points(self, _: Node, name: str, place: Node, direction: places.Direction) -> Thunk:
        at, clues = self.thunk(place), self.puzzle.clues[name]
        return lambda: at() in clues and clues[at()].arrow == direction

    def _congruent(self, _: Node, a: Node, b: Node, turns: tuple[int, ...]) -> Thunk:
        one, other = self.thunk(a), self.thunk(b)
        return lambda: geometry.congruent(one(), other(), turns)

    # Numbers

    def _numbers(self, bag: Node) -> Callable[[], list[int]]:
        items = self.thunk(bag)
        return lambda: [number for number in items() if number is not None]

    def _read(self, _: Node, name: str, place: Node) -> Thunk:
        at = self.thunk(place)
        if name in self.puzzle.clues:
            return lambda: self.givens.number(name, at())
        values = self._remembered(lambda: self._found(name), NOTHING)
        return lambda: values().get(at())

    def _arithmetic(self, _: Node, symbol: str, *sides: Node) -> Thunk:
        apply, (left, right) = build.ARITHMETIC[symbol], map(self.thunk, sides)

        def result() -> int | None:
            a, b = left(), right()
            return None if a is None or b is None or (b == 0 and symbol in ("/", "mod")) else apply(a, b)

        return result

    def _count(self, _: Node, area: Node) -> Thunk:
        members = self.thunk(area)
        return lambda: len(members())

    def _sum(self, _: Node, bag: Node) -> Thunk:
        numbers = self._numbers(bag)
        return lambda: sum(numbers())

    def _product(self, _: Node, bag: Node) -> Thunk:
        numbers = self._numbers(bag)
        return lambda: prod(numbers())

    def _max(self, _: Node, bag: Node) -> Thunk:
        numbers = self._numbers(bag)
        return lambda: max(numbers(), default=None)

    def _coordinate(self, _: Node, place: Node, axis: int) -> Thunk:
        at = self.thunk(place)
        return lambda: places.position(at())[axis]

    # Sets

    def _every(self, node: Node) -> Thunk:
        return lambda: self.board.places(node.kind) | (self.puzzle.letters() if node.kind & places.LETTERS else NOTHING)

    def _grid(self, _: Node, name: str) -> Thunk:
        if name in self.puzzle.clues:
            return lambda: self.givens.holding(name)
        if self.puzzle.genre.unknowns[name].form != "parts":
            return lambda: frozenset(self._found(name))
        return lambda: self.board.links_within(self._found(name))

    def _symbol(self, _: Node, name: str, index: int) -> Thunk:
        if name not in self.puzzle.clues:
            return lambda: {place for place, value in self._found(name).items() if value == index}
        token = self.puzzle.genre.givens[name].symbols[index].token
        return lambda: {place for place, clue in self.puzzle.clues[name].items() if clue.symbol == token}

    def _figures(self, _: Node, name: str, area: Node | None = None) -> Thunk:
        if area is None:
            return lambda: frozenset(self.puzzle.figures.get(name, ()))
        holders, cells = self.givens.holders(name), self.thunk(area)
        return lambda: {key for cell in cells() for key in holders.get(cell, ())}

    def _single(self, _: Node, member: Node) -> Thunk:
        if member.op == "var" and member.type != NUMBER:
            box = self.box(member)
            return lambda: {box[0]}
        value = self.thunk(member)
        return lambda: {value()} - {None}

    def _range(self, _: Node, *ends: Node) -> Thunk:
        low, high = map(self.thunk, ends)
        return lambda: NOTHING if low() is None or high() is None else frozenset(range(low(), high() + 1))

    def _join(self, _: Node, *sets: Node) -> Thunk:
        parts = list(map(self.thunk, sets))
        return lambda: NOTHING.union(*[part() for part in parts])

    def _meet(self, node: Node, *sets: Node) -> Thunk:
        if len(sets) == 2 and sets[0].kind & sets[1].kind == node.kind:
            one, other = map(self.thunk, sets)
            return lambda: one() & other()
        first, *rest = map(self.thunk, sets)
        if node.kind != frozenset.intersection(*(each.kind for each in sets)):
            rest.append(self.thunk(build.every(node.kind)))
        return lambda: first().intersection(*[part() for part in rest])

    def _minus(self, _: Node, *sets: Node) -> Thunk:
        area, taken = map(self.thunk, sets)
        return lambda: area() - taken()

    def _where(self, _: Node, var: Node, area: Node, condition: Node) -> Thunk:
        if not self.board.wraps and sieving.pays(var, area, condition):
            return lambda: sieving.Sieve(self.board, var, self.value).holding(condition, self.value(area))
        box, members, holds = self.box(var), self.thunk(area), self.thunk(condition)
        return lambda: {box[0] for box[0] in members() if holds()}

    def _union(self, _: Node, bag: Node) -> Thunk:
        sets = self.thunk(bag)
        return lambda: NOTHING.union(*sets())

    def _near(self, _: Node, area: Node, moves: tuple[Move, ...]) -> Thunk:
        members, move = self.thunk(area), geometry.mover(self.board, moves)
        return lambda: move(members())

    def _mirrored(self, _: Node, area: Node, centre: Node) -> Thunk:
        members, at = self.thunk(area), self.thunk(centre)
        return lambda: geometry.mirrored(self.board, members(), at())

    def _inside(self, _: Node, line: Node) -> Thunk:
        links = self.thunk(line)
        return lambda: geometry.inside(self.board, links(), line.kind <= places.LINKS)

    def _group(self, _: Node, area: Node, joins: Node, seeds: Node) -> Thunk:
        grouping, starts = self.grouping(area, joins), self.thunk(seeds)

        def reached() -> Set[Place]:
            group = grouping()
            found = list({id(group[seed]): group[seed] for seed in starts() if seed in group}.values())
            return found[0] if len(found) == 1 else NOTHING.union(*found)

        return reached

    def _leaders(self, _: Node, area: Node, joins: Node) -> Thunk:
        grouping = self.grouping(area, joins)
        return lambda: set(map(min, {id(group): group for group in grouping().values()}.values()))

    def _figure_at(self, _: Node, name: str, place: Node) -> Thunk:
        figures, holders, at = self.puzzle.figures.get(name, {}), self.givens.holders(name), self.thunk(place)
        return lambda: {cell for key in holders.get(at(), ()) for cell in figures[key]}

    # Tracks

    def tracks(self, node: Node, within: Thunk = lambda: None) -> Callable[[], list[Track]]:
        board, kind = self.board, node.kind
        at = self.thunk(node.args[0] if node.op in ("beam", "ring") else node.args[1])
        if node.op == "beam":
            ways = [(geometry.beam(board, node.args[0].kind, way, kind), self.thunk(on)) for way, on in node.args[1]]
            return lambda: [ahead(at(), within()) for ahead, holds in ways if holds()] or [[]]
        if node.op == "figure":
            return lambda: [list(self.puzzle.figures[node.args[0]][at()])]
        return lambda: [
            geometry.ring(board, at(), kind) if node.op == "ring" else geometry.lane(board, node.args[0], at())
        ]

    def _track(self, node: Node, *_: object) -> Thunk:
        tracks = self.tracks(node)
        return self._remembered(lambda: NOTHING.union(*tracks()) - {None}, node.free)

    _beam = _lane = _ring = _track

    def _figure(self, _: Node, name: str, key: Node) -> Thunk:
        figures, at = self.puzzle.figures.get(name, {}), self.thunk(key)
        return lambda: set(figures[at()])

    def _while(self, _: Node, track: Node, area: Node) -> Thunk:
        kept = self._remembered(self.thunk(area), area.free)
        tracks = self.tracks(track, kept)
        if track.op == "beam":
            return lambda: NOTHING.union(*tracks())
        return lambda: {place for each in tracks() for place in takewhile(kept().__contains__, each)}

    def _end(self, _: Node, track: Node, area: Node, last: bool) -> Thunk:
        runs = self._runs(track, area, circular=False)
        return lambda: {found[-last][-last]} if (found := runs()) else NOTHING

    def _starts(self, _: Node, track: Node, area: Node) -> Thunk:
        runs = self._runs(track, area, self._circular(track))
        return lambda: {run[0] for run in runs()}

    def _run(self, _: Node, track: Node, area: Node, start: Node) -> Thunk:
        runs, at = self._runs(track, area, self._circular(track)), self.thunk(start)
        return lambda: {place for run in runs() if run[0] == at() for place in run}

    def _runs(self, track: Node, area: Node, circular: bool) -> Thunk:
        tracks, kept = self.tracks(track), self.thunk(area)
        return self._remembered(lambda: geometry.runs(tracks()[0], kept(), circular), track.free | area.free)

    def _circular(self, track: Node) -> bool:
        return track.op == "ring" or (track.op == "lane" and self.board.wraps)
