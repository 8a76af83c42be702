"""The meaning of each operation of the typed tree.

Each node becomes a function without arguments, and each variable a box that its binder fills. A truth is a bool, a
number an int or None, a set a Python set and a bag an iterator.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from functools import lru_cache, partial
from itertools import product, takewhile
from math import inf, prod
from typing import Any, TypeVar

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator import geometry, routes, sieve
from puzzlelang.evaluator.geometry import Track
from puzzlelang.evaluator.givens import Givens, Undecided
from puzzlelang.model import build, shapes
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.puzzle import Answer, Guesses, Puzzle

Thunk = Callable[[], Any]
NOTHING: frozenset[Any] = frozenset()


Method = TypeVar("Method", bound=Callable[..., Thunk])
MEANINGS: dict[type[Node], Callable[..., Thunk]] = {}


def means(*operations: type[Node]) -> Callable[[Method], Method]:
    """Marks the function that makes the thunk for these operations, from an evaluation and a node."""

    def register(method: Method) -> Method:
        MEANINGS.update(dict.fromkeys(operations, method))
        return method

    return register


@lru_cache(maxsize=1024)
def _ways_to_fail(truths: ex.Bag) -> list[tuple[Node, ...]]:
    return [(*each.clauses, build.negation(each.item)) for each in truths.branches]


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
            self._thunks[node] = self._remembered(thunk, NOTHING) if once else thunk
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

    @means(ex.Var)
    def _var(self, node: ex.Var) -> Thunk:
        box = self.box(node)
        return lambda: box[0]

    @means(ex.Bool, ex.Int, ex.Spot)
    def _constant(self, node: ex.Bool | ex.Int | ex.Spot) -> Thunk:
        value = node.place if isinstance(node, ex.Spot) else node.value
        return lambda: value

    @means(ex.If)
    def _if(self, node: ex.If) -> Thunk:
        condition, then, otherwise = map(self.thunk, (node.condition, node.then, node.otherwise))
        return lambda: then() if condition() else otherwise()

    @means(ex.Bag)
    def _bag(self, node: ex.Bag) -> Thunk:
        parts = [(self.bindings(each.clauses), self.thunk(each.item)) for each in node.branches]
        return lambda: (item() for bindings, item in parts for _ in bindings())

    @means(ex.Not)
    def _not(self, node: ex.Not) -> Thunk:
        holds = self.thunk(node.truth)
        return lambda: not holds()

    @means(ex.And)
    def _and(self, node: ex.And) -> Thunk:
        parts = list(map(self.thunk, node.parts))
        return lambda: all(part() for part in parts)

    @means(ex.Or)
    def _or(self, node: ex.Or) -> Thunk:
        parts = list(map(self.thunk, node.parts))
        return lambda: any(part() for part in parts)

    @means(ex.All)
    def _all(self, node: ex.All) -> Thunk:
        failures = list(map(self.bindings, _ways_to_fail(node.bag)))
        return lambda: not any(True for failure in failures for _ in failure())

    @means(ex.Some)
    def _some(self, node: ex.Some) -> Thunk:
        members = self.thunk(node.area)
        return lambda: bool(members())

    @means(ex.Compare)
    def _compare(self, node: ex.Compare) -> Thunk:
        holds, left, right = build.COMPARISONS[node.operator], self.thunk(node.left), self.thunk(node.right)

        def compare() -> bool:
            a, b = left(), right()
            return a is not None and b is not None and holds(a, b)

        for side, other in ((node.right, left), (node.left, right)):
            if node.operator == "=" and isinstance(side, ex.Read) and side.grid in self.puzzle.clues:
                return self._adopting(compare, side.grid, self.thunk(side.place), other)
        return compare

    def _adopting(self, compare: Thunk, name: str, place: Thunk, measured: Thunk) -> Thunk:
        """The comparison of a clue with what it measures. A `?` that has no number yet takes the measured one."""

        def attempt() -> Any:
            try:
                return compare()
            except Undecided:
                self.givens.adopt(name, place(), measured())
                return compare()

        return attempt

    @means(ex.Distinct)
    def _distinct(self, node: ex.Distinct) -> Thunk:
        numbers = self._numbers(node.bag)
        return lambda: len(found := numbers()) == len(set(found))

    @means(ex.Lists)
    def _lists(self, node: ex.Lists) -> Thunk:
        at, measured = self.thunk(node.place), self.listed(node)
        arranged = list if node.order else sorted

        def holds() -> bool:
            shown = at() if node.place.kind == places.NUMBERS else self.givens.numbers(node.grid, at())
            return shown is not None and arranged(filter(None, shown)) == measured()

        return holds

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

    @means(ex.Points)
    def _points(self, node: ex.Points) -> Thunk:
        at, clues = self.thunk(node.place), self.puzzle.clues[node.grid]
        return lambda: at() in clues and node.direction in (clues[at()].arrow, *clues[at()].ways)

    @means(ex.Congruent)
    def _congruent(self, node: ex.Congruent) -> Thunk:
        one, other = self.thunk(node.one), self.thunk(node.other)
        return lambda: geometry.congruent(self.board, one(), other(), node.turns)

    # Numbers

    def _numbers(self, bag: ex.Bag) -> Callable[[], list[int]]:
        items = self.thunk(bag)
        return lambda: [number for number in items() if number is not None]

    @means(ex.Read)
    def _read(self, node: ex.Read) -> Thunk:
        name, at = node.grid, self.thunk(node.place)
        if name in self.puzzle.clues:
            return lambda: self.givens.number(name, at())
        values = self._remembered(lambda: self._found(name), NOTHING)
        return lambda: values().get(at())

    @means(ex.Item)
    def _item(self, node: ex.Item) -> Thunk:
        at, index = self.thunk(node.place), self.thunk(node.index)
        indices = self.thunk(ex.Indices(node.grid, node.place))
        return lambda: self.givens.number(node.grid, at(), index()) if index() in indices() else None

    @means(ex.Indices)
    def _indices(self, node: ex.Indices) -> Thunk:
        at, clues = self.thunk(node.place), self.puzzle.clues[node.grid]
        return lambda: set(range(len(clues[at()].entries))) if at() in clues else NOTHING

    @means(ex.Arithmetic)
    def _arithmetic(self, node: ex.Arithmetic) -> Thunk:
        apply, left, right = build.ARITHMETIC[node.operator], self.thunk(node.left), self.thunk(node.right)
        divides = node.operator in ("/", "mod")

        def result() -> int | None:
            a, b = left(), right()
            return None if a is None or b is None or (b == 0 and divides) else apply(a, b)

        return result

    @means(ex.Count)
    def _count(self, node: ex.Count) -> Thunk:
        members = self.thunk(node.area)
        return lambda: len(members())

    @means(ex.Sum)
    def _sum(self, node: ex.Sum) -> Thunk:
        numbers = self._numbers(node.bag)
        return lambda: sum(numbers())

    @means(ex.Product)
    def _product(self, node: ex.Product) -> Thunk:
        numbers = self._numbers(node.bag)
        return lambda: prod(numbers())

    @means(ex.Max)
    def _max(self, node: ex.Max) -> Thunk:
        numbers = self._numbers(node.bag)
        return lambda: max(numbers(), default=None)

    @means(ex.Coordinate)
    def _coordinate(self, node: ex.Coordinate) -> Thunk:
        at = self.thunk(node.place)
        return lambda: self.board.position(at())[node.axis]

    # Sets

    @means(ex.Every)
    def _every(self, node: ex.Every) -> Thunk:
        return lambda: self.board.places(node.kind) | (self.puzzle.letters() if node.kind & places.LETTERS else NOTHING)

    @means(ex.GridSet)
    def _grid(self, node: ex.GridSet) -> Thunk:
        name = node.grid
        if name in self.puzzle.clues:
            return lambda: self.givens.holding(name)
        if self.puzzle.genre.unknowns[name].form != "parts":
            return lambda: frozenset(self._found(name))
        return lambda: self.board.links_within(self._found(name))

    @means(ex.Shown)
    def _shown(self, node: ex.Shown) -> Thunk:
        at = self.thunk(node.place)
        return lambda: self.givens.shown_at(node.grid, at())

    @means(ex.Readings)
    def _readings(self, node: ex.Readings) -> Thunk:
        shown = self.thunk(node.shown)
        return lambda: set(product(*(self.givens.meant(node.grid, [number]) for number in shown())))

    @means(ex.SymbolSet)
    def _symbol(self, node: ex.SymbolSet) -> Thunk:
        name, index = node.grid, node.index
        if name not in self.puzzle.clues:
            return lambda: {place for place, value in self._found(name).items() if value == index}
        token = self.puzzle.genre.givens[name].symbols[index].token
        return lambda: {place for place, clue in self.puzzle.clues[name].items() if clue.symbol == token}

    @means(ex.Figures)
    def _figures(self, node: ex.Figures) -> Thunk:
        if node.meeting is None:
            return lambda: frozenset(self.puzzle.figures.get(node.grid, ()))
        holders, cells = self.givens.holders(node.grid), self.thunk(node.meeting)
        return lambda: {key for cell in cells() for key in holders.get(cell, ())}

    @means(ex.Single)
    def _single(self, node: ex.Single) -> Thunk:
        if isinstance(node.member, ex.Var) and node.member.form == "place":
            box = self.box(node.member)
            return lambda: {box[0]}
        value = self.thunk(node.member)
        return lambda: {value()} - {None}

    @means(ex.Range)
    def _range(self, node: ex.Range) -> Thunk:
        low, high = self.thunk(node.low), self.thunk(node.high)
        return lambda: NOTHING if low() is None or high() is None else frozenset(range(low(), high() + 1))

    @means(ex.Join)
    def _join(self, node: ex.Join) -> Thunk:
        parts = list(map(self.thunk, node.parts))
        return lambda: NOTHING.union(*[part() for part in parts])

    @means(ex.Meet)
    def _meet(self, node: ex.Meet) -> Thunk:
        first, *rest = map(self.thunk, node.parts)
        if node.kind != frozenset.intersection(*(each.kind for each in node.parts)):
            rest.append(self.thunk(build.every(node.kind)))
        if len(rest) == 1:
            (other,) = rest
            return lambda: first() & other()
        return lambda: first().intersection(*[part() for part in rest])

    @means(ex.Minus)
    def _minus(self, node: ex.Minus) -> Thunk:
        area, taken = self.thunk(node.area), self.thunk(node.taken)
        return lambda: area() - taken()

    @means(ex.Where)
    def _where(self, node: ex.Where) -> Thunk:
        area, var, condition = node.area, node.var, node.condition
        if not self.board.wraps and sieve.pays(var, area, condition):
            return lambda: sieve.Sieve(self.board, var, self.value).holding(condition, self.value(area))
        box, members, holds = self.box(var), self.thunk(area), self.thunk(condition)
        return lambda: {box[0] for box[0] in members() if holds()}

    @means(ex.Union)
    def _union(self, node: ex.Union) -> Thunk:
        sets = self.thunk(node.bag)
        return lambda: NOTHING.union(*sets())

    @means(ex.Near)
    def _near(self, node: ex.Near) -> Thunk:
        members, move = self.thunk(node.area), self.board.mover(node.moves)
        return lambda: move(members())

    @means(ex.Mirrored)
    def _mirrored(self, node: ex.Mirrored) -> Thunk:
        members, at = self.thunk(node.area), self.thunk(node.centre)
        return lambda: geometry.mirrored(self.board, members(), at())

    @means(ex.Inside)
    def _inside(self, node: ex.Inside) -> Thunk:
        links = self.thunk(node.line)
        return lambda: geometry.inside(self.board, links(), node.line.kind <= places.LINKS)

    @means(ex.Group)
    def _group(self, node: ex.Group) -> Thunk:
        grouping, starts = self.grouping(node.area, node.joins), self.thunk(node.seeds)

        def reached() -> Set[Place]:
            group = grouping()
            found = list({id(group[seed]): group[seed] for seed in starts() if seed in group}.values())
            return found[0] if len(found) == 1 else NOTHING.union(*found)

        return reached

    @means(ex.Leaders)
    def _leaders(self, node: ex.Leaders) -> Thunk:
        grouping = self.grouping(node.area, node.joins)
        return lambda: set(map(min, {id(group): group for group in grouping().values()}.values()))

    @means(ex.InnerBorders)
    def _inner_borders(self, node: ex.InnerBorders) -> Thunk:
        return lambda: self.puzzle.inner_borders.get(node.grid, NOTHING)

    @means(ex.FigureAt)
    def _figure_at(self, node: ex.FigureAt) -> Thunk:
        figures, holders = self.puzzle.figures.get(node.grid, {}), self.givens.holders(node.grid)
        at = self.thunk(node.place)
        return lambda: {cell for key in holders.get(at(), ()) for cell in figures[key]}

    @means(ex.Shaped)
    def _shaped(self, node: ex.Shaped) -> Thunk:
        grouping, index, tiling = self.grouping(node.area, node.joins), self.thunk(node.index), self.board.tiling
        patterns = self.puzzle.shapes(node.bank)

        def cells() -> Set[Place]:
            if index() not in patterns:
                return NOTHING
            shape = set(shapes.cells_of(patterns[index()], tiling))
            groups = (group for cell, group in grouping().items() if len(group) == len(shape) and cell == min(group))
            alike = [group for group in groups if geometry.congruent(self.board, shape, group, node.turns)]
            return set(map(min, alike)) if node.first else NOTHING.union(*alike)

        return self._remembered(cells, node.free)

    @means(ex.Leading)
    def _leading(self, node: ex.Leading) -> Thunk:
        line, goals = self.thunk(node.line), self.thunk(node.goals)
        return lambda: routes.leading(self.board, line(), goals(), node.ways)

    @means(ex.Distance)
    def _distance(self, node: ex.Distance) -> Thunk:
        area, joins, seeds, at = map(self.thunk, node.children)
        free = node.area.free | node.joins.free | node.seeds.free
        steps = self._remembered(lambda: routes.distances(self.board, node.joins.kind, area(), joins(), seeds()), free)
        return lambda: steps().get(at())

    # Tracks

    @means(ex.Position)
    def _position(self, node: ex.Position) -> Thunk:
        tracks, area, at = self.tracks(node.route), self.thunk(node.area), self.thunk(node.place)
        limit = self.thunk(node.limit) if node.limit else lambda: inf

        def passed() -> int | None:
            (track,) = tracks()
            if at() not in track or limit() is None:
                return None
            number = len(area().intersection(track[: track.index(at()) + 1]))
            return number if number <= max(limit(), 0) else None

        return passed

    def tracks(self, node: Node, within: Thunk = lambda: None) -> Callable[[], list[Track]]:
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
                return self._remembered(lambda: [routes.route(board, links.kind, line(), at(), first())], node.free)
            case ex.Ring(place):
                at = self.thunk(place)
                return lambda: [geometry.ring(board, at(), kind)]
        assert isinstance(node, ex.Lane)
        at = self.thunk(node.place)
        return lambda: [geometry.lane(board, node.side, at())]

    @means(ex.Beam, ex.Lane, ex.Ring, ex.Route)
    def _track(self, node: Node) -> Thunk:
        tracks = self.tracks(node)
        return self._remembered(lambda: NOTHING.union(*tracks()) - {None}, node.free)

    @means(ex.Figure)
    def _figure(self, node: ex.Figure) -> Thunk:
        figures, at = self.puzzle.figures.get(node.grid, {}), self.thunk(node.key)
        return lambda: set(figures[at()])

    @means(ex.While)
    def _while(self, node: ex.While) -> Thunk:
        kept = self._remembered(self.thunk(node.area), node.area.free)
        tracks = self.tracks(node.track, kept)
        if isinstance(node.track, ex.Beam):
            return lambda: NOTHING.union(*tracks())
        if isinstance(node.track, ex.Lane):  # it goes on behind a hole
            return lambda: set(takewhile(kept().__contains__, (cell for cell in tracks()[0] if cell is not None)))
        return lambda: {place for each in tracks() for place in takewhile(kept().__contains__, each)}

    @means(ex.End)
    def _end(self, node: ex.End) -> Thunk:
        runs, index = self._runs(node, circular=False), -1 if node.last else 0

        def end() -> Set[Place]:
            if not (found := runs()):
                return NOTHING
            run = found[index]
            return {run[index]}

        return end

    @means(ex.Starts)
    def _starts(self, node: ex.Starts) -> Thunk:
        runs = self._runs(node, self._circular(node.track))
        return lambda: {run[0] for run in runs()}

    @means(ex.Run)
    def _run(self, node: ex.Run) -> Thunk:
        runs, at = self._runs(node, self._circular(node.track)), self.thunk(node.start)
        return lambda: {place for run in runs() if run[0] == at() for place in run}

    def _runs(self, node: ex.Stretch, circular: bool) -> Thunk:
        tracks, kept, free = self.tracks(node.track), self.thunk(node.area), node.track.free | node.area.free
        return self._remembered(lambda: geometry.runs(tracks()[0], kept(), circular), free)

    def _circular(self, track: Node) -> bool:
        return isinstance(track, ex.Ring) or (isinstance(track, ex.Lane) and self.board.wraps)
