"""Grounds expressions to terms. The evaluator, whose boxes hold the variables, does what the givens settle."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

from puzzlelang.board.places import Place
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.workbench.explain.instances import runs
from puzzlelang.workbench.explain.instances.grids import GridVariables, Unsupported
from puzzlelang.workbench.explain.instances.shapes import inside
from puzzlelang.workbench.explain.instances.sheet import Sheet, Topic
from puzzlelang.workbench.explain.network import algebra
from puzzlelang.workbench.explain.network.algebra import Truth, both, conjunction, disjunction, image, negation
from puzzlelang.workbench.explain.network.diagrams import TooLarge
from puzzlelang.workbench.explain.network.terms import Same, Term, Variable

GuardedSet = dict[Place, Truth]
"""A set: the truth under which it holds each place or number that it may hold."""

Thunk = Callable[[], Any]
_NAMED_FIRST = ("visited", "turn", "straight")  # the library's words that sentences can say better than by name


class Grounder:
    """A truth becomes a `Truth`, a number a `Number`, a set its `GuardedSet`, a bag pairs of a guard and an item."""

    def __init__(self, sheet: Sheet, group: Callable[[ex.Group], GuardedSet]) -> None:
        self.sheet, self.static, self._group = sheet, Evaluation(sheet.puzzle, {}, {}), group
        self.grids = GridVariables(sheet, self.static, self.ground)
        self.varies, self.thunk, self._same = cache(self._varies), cache(self._thunk), cache(Same)
        self._names = {
            node: _name_of(node)
            for tree in sheet.puzzle.genre.trees()
            for node in tree.walk()
            if node.origins and node.form == "set" and not node.free
        }

    def ground(self, node: Node) -> Any:
        return self.thunk(node)()

    def bindings(self, clauses: Sequence[Node], guard: Truth = True) -> Iterator[Truth]:
        """Fills the boxes in each way that may meet the clauses, and gives the truth under which it does."""
        if not clauses:
            yield guard
        elif isinstance(first := clauses[0], ex.In):
            box = self.static.box(first.var)
            for box[0], held in self.ground(first.area).items():
                yield from self.bindings(clauses[1:], both(guard, held))
        elif (held := self.ground(first)) is not False:
            yield from self.bindings(clauses[1:], both(guard, held))

    def addends(self, node: ex.Count | ex.Sum) -> list[Any]:
        if isinstance(node, ex.Count):
            return algebra.tallied(self.ground(node.area).values())
        return self.numbers(node.bag)

    def numbers(self, bag: ex.Bag) -> list[Any]:
        """The items of a bag. One whose guard fails has no value."""
        return [item if guard is True else algebra.combined(_if, guard, item, None) for guard, item in self.ground(bag)]

    def compared(self, operator: str, left: Any, right: Any) -> Truth:
        if operator in ("=", "!=") and isinstance(left, Term) and isinstance(right, Term):
            same = self._same(*sorted((left, right), key=id))
            return same if operator == "=" else conjunction((negation(same), has_value(left), has_value(right)))
        holds = build.COMPARISONS[operator]
        truth: Truth = algebra.combined(lambda a, b: a is not None and b is not None and holds(a, b), left, right)
        return truth

    def _varies(self, node: Node) -> bool:
        if isinstance(node, ex.OnGrid) and node.grid in self.sheet.puzzle.genre.unknowns:
            return True
        vague = isinstance(node, ex.Read | ex.Item | ex.Lists) and node.grid in self.grids.vague
        return vague or any(map(self.varies, node.children))

    def _thunk(self, node: Node) -> Thunk:
        thunk: Thunk
        if isinstance(node, ex.Bag):
            return partial(self._bag, node)
        if not self.varies(node):
            plain = self.static.thunk(node)
            thunk = (lambda: dict.fromkeys(plain(), True)) if node.form == "set" else plain
        elif node.form == "truth":
            thunk = partial(self._truth_or_check, node)
        elif node in self._names:
            thunk = partial(self._marked, node)
        else:
            thunk = partial(self._set if node.form == "set" else self._number, node)
        return thunk if node.free else cache(thunk)

    def _bag(self, bag: ex.Bag) -> Iterator[tuple[Truth, Any]]:
        return ((guard, self.ground(each.item)) for each in bag.branches for guard in self.bindings(each.clauses))

    def _marked(self, node: Node) -> GuardedSet:
        topic = partial(Topic, "named", self._names[node])
        return {place: self.sheet.mark(held, topic(place)) for place, held in self._set(node).items()}

    def _truth_or_check(self, node: Node) -> Any:
        try:
            return self._truth(node)
        except (Unsupported, TooLarge):
            return self.grids.checked(node, self._read_by(node))

    def _read_by(self, node: Node) -> Iterable[Variable]:
        """The variables that a node's value rests on."""
        if not self.varies(node):
            return ()
        with suppress(Unsupported, TooLarge):
            if node.form in ("set", "number"):
                value = self.ground(node)
                parts = value.values() if node.form == "set" else [value]
                return [variable for part in parts if isinstance(part, Term) for variable in part.scope]
        if isinstance(node, ex.OnGrid) or node.form == "bag" or node.binds():
            return self.grids.variables_of(node)
        return [variable for child in node.children for variable in self._read_by(child)]

    def _truth(self, node: Node) -> Any:
        match node:
            case ex.Some(area):
                return disjunction(self.ground(area).values())
            case ex.Not(truth):
                return negation(self.ground(truth))
            case ex.And(parts):
                return conjunction(map(self.ground, parts))
            case ex.Or(parts):
                return disjunction(map(self.ground, parts))
            case ex.All(bag):
                return conjunction(algebra.implication(*pair) for pair in self.ground(bag))
            case ex.Compare(operator, ex.Count() | ex.Sum() as left, right) if not self.varies(right):
                target = self.ground(right)
                return self.compared(operator, algebra.total(self.addends(left), (target or 0) + 1), target)
            case ex.Compare(operator, left, right):
                return self.compared(operator, self.ground(left), self.ground(right))
            case ex.Distinct(bag):
                items = self.numbers(bag)
                pairs = ((one, other) for index, one in enumerate(items) for other in items[:index])
                return conjunction(negation(self.compared("=", *pair)) for pair in pairs)
            case ex.Lists() if node.grid not in self.grids.vague:
                return runs.list_matches(node, self)
            case ex.If(condition, then, otherwise):
                return _either(self.ground(condition), self.ground(then), self.ground(otherwise))
        raise Unsupported

    def _number(self, node: Node) -> Any:
        match node:
            case ex.Read(grid, place) if not self.varies(place):
                return self.grids.number(grid, self.ground(place))
            case ex.Count() | ex.Sum():
                return algebra.total(self.addends(node))
            case ex.Arithmetic(operator, left, right):
                return algebra.combined(partial(_calculated, operator), self.ground(left), self.ground(right))
            case ex.Product(bag):
                return _simplest(algebra.fold(_times, 1, self.numbers(bag)))
            case ex.Max(bag):
                return _simplest(algebra.fold(_greater, None, self.numbers(bag)))
            case ex.If(condition, then, otherwise):
                return algebra.combined(_if, *map(self.ground, (condition, then, otherwise)))
        raise Unsupported

    def _set(self, node: Node) -> GuardedSet:
        pairs: Iterable[tuple[Place, Truth]]
        match node:
            case ex.Meet((ex.Near(area) as near, given), kind) if (
                near.free and not self.varies(given) and kind == near.kind & given.kind
            ):
                # Of the many places near a group, only the few that are asked for.
                return self._carried(near, area, self.ground(given))
            case ex.Meet(parts, kind):
                sets = list(map(self.ground, parts))
                if kind != frozenset.intersection(*(each.kind for each in parts)):
                    sets.append(self.ground(build.every(kind)))
                fewest = min(sets, key=len)
                pairs = ((place, conjunction([each.get(place, False) for each in sets])) for place in fewest)
            case ex.Minus(area, taken):
                gone = self.ground(taken)
                pairs = ((at, both(held, negation(gone.get(at, False)))) for at, held in self.ground(area).items())
            case ex.Group():
                return self._group(node)
            case ex.Inside(line):
                return inside(self.sheet, line, self.ground(line))
            case ex.GridSet(grid):
                return self.grids.holding(grid)
            case ex.SymbolSet(grid, index):
                pairs = ((at, image(term, lambda value: value == index)) for at, term in self.grids.of(grid).items())
            case ex.Join(parts):
                return _united(pair for part in parts for pair in self.ground(part).items())
            case ex.Union(bag):
                return _united((at, both(guard, held)) for guard, each in self.ground(bag) for at, held in each.items())
            case ex.Where(area, var, condition):
                box = self.static.box(var)
                pairs = ((box[0], both(held, self.ground(condition))) for box[0], held in self.ground(area).items())
            case ex.Near(area) | ex.Mirrored(area) | ex.Figures(_, Node() as area):
                return self._carried(node, area)
            case ex.Single(member):
                number = self.ground(member)
                pairs = ((n, self.compared("=", number, n)) for n in algebra.as_term(number).values if n is not None)
            case ex.Range(low, high):
                ends = self.ground(low), self.ground(high)
                known = [n for end in ends for n in algebra.as_term(end).values if n is not None]
                numbers = range(min(known), max(known) + 1) if known else ()
                pairs = ((n, both(self.compared("<=", ends[0], n), self.compared(">=", ends[1], n))) for n in numbers)
            case ex.Stretch(track, area) if not self.varies(track):
                return _united(runs.stretch(node, self.static, self.ground(area)))
            case ex.If(condition, then, otherwise):
                test, one, other = map(self.ground, (condition, then, otherwise))
                pairs = ((at, _either(test, one.get(at, False), other.get(at, False))) for at in one | other)
            case _:
                raise Unsupported
        return {place: held for place, held in pairs if held is not False}

    def _carried(self, node: Node, area: Node, among: GuardedSet | None = None) -> GuardedSet:
        """An operation that takes each member of a set somewhere, whatever the others are."""
        var, of_one = _for_one(node, area)
        if self.varies(of_one):
            raise Unsupported
        box, images = self.static.box(var), self.static.thunk(of_one)
        pairs = ((place, held) for box[0], held in self.ground(area).items() for place in images())
        return _united(pairs if among is None else (pair for pair in pairs if pair[0] in among))


def has_value(number: Any) -> Truth:
    truth: Truth = image(number, lambda value: value is not None)
    return truth


@cache
def _for_one(node: Node, area: Node) -> tuple[ex.Var, Node]:
    var = ex.variable(area.kind)
    return var, node.with_children(lambda child: build.single(var) if child == area else child)


def _name_of(node: Node) -> str:
    names = [origin.name for origin in sorted(node.origins, key=lambda origin: origin.standard)]
    return next((name for name in _NAMED_FIRST if node.called(name)), names[0])


def _united(pairs: Iterable[tuple[Place, Truth]]) -> GuardedSet:
    ways: dict[Place, list[Truth]] = {}
    for place, held in pairs:
        if held is not False:
            ways.setdefault(place, []).append(held)
    return {place: each[0] if len(each) == 1 else disjunction(each) for place, each in ways.items()}


def _either(condition: Truth, then: Truth, otherwise: Truth) -> Truth:
    return disjunction((both(condition, then), both(negation(condition), otherwise)))


def _simplest(number: Term) -> Any:
    """A fold as a constant or as its only part, if it is no more than that."""
    if len(number.values) == 1:
        return number.values[0]
    if len(number.parts) == 1 and number.values == number.parts[0].values:
        return number.parts[0]
    return number


def _if(condition: bool, then: int | None, otherwise: int | None) -> int | None:
    return then if condition else otherwise


def _calculated(operator: str, left: int | None, right: int | None) -> int | None:
    if left is None or right is None or (right == 0 and operator in ("/", "mod")):
        return None
    return build.ARITHMETIC[operator](left, right)


def _times(so_far: int, value: int | None) -> int:
    return so_far if value is None else so_far * value


def _greater(so_far: int | None, value: int | None) -> int | None:
    return max((each for each in (so_far, value) if each is not None), default=None)
