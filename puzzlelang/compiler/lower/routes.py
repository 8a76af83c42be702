"""Lowers what follows a line from point to point: routes, loops and distances."""

from __future__ import annotations

from puzzlelang.compiler import logic, terms
from puzzlelang.compiler.logic import Definition, Formula, Input, Predicate, both, either, negate, test
from puzzlelang.compiler.lower.groups import adjacent, flood
from puzzlelang.compiler.lower.scope import NUMBERS, SETS, Scope, Value, lowers
from puzzlelang.compiler.lower.sets import Limit
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable


def _starts_at(scope: Scope, route: ex.Route, x: Var) -> Formula:
    """That the route starts at x. A start that is the one member of a set needs no key, even where that is open."""
    genre = scope.genre
    sure = genre.requirements if scope.lowering.options.switches else (*genre.requirements, *genre.rules)
    for truth in (rule.truth for rule in sure):
        for part in truth.parts if isinstance(truth, ex.And) else [truth]:
            match part:
                case ex.Compare("=", ex.Count(area), ex.Int(1)) if (route.start, area) in scope.within:
                    return scope.member(area, x)
    return test("=", x, scope.place(route.start))


def _inputs(scope: Scope, route: ex.Route, x: Var, y: Var) -> dict[str, Input]:
    point, line = variable(route.kind), route.line
    links = build.near(build.single(point), scope.genre.tiling.contact_moves(route.kind, line.kind), line.kind)
    passes = scope.binding(point, x).truth(build.compare("=", build.count(build.meet(links, line)), build.number(2)))
    starts = _starts_at(scope, route, x)
    return {
        "start": Input(starts, "X"),
        "first": Input(both(starts, adjacent(scope.binding(route.start, x), route.first, x, y)), "XY"),
        "plain": Input(logic.relation("plain", [x], passes)(x), "X", given="X"),
        "step": Input(adjacent(scope, line, x, y), "XY", given="X"),
    }


def _next(scope: Scope, route: ex.Route) -> Predicate:
    x, y = Var(route.kind), Var(route.kind)
    return Definition("core/route", {"X": x, "Y": y}, _inputs(scope, route, x, y)).predicate("next", "XY")


def _oriented(scope: Scope, route: ex.Route) -> tuple[Predicate, Predicate]:
    """`next` by a chosen orientation, and the cheaper `onward`, which is the same from a point of the route."""
    x, y = Var(route.kind), Var(route.kind)
    inputs, local = _inputs(scope, route, x, y), {"X": x, "Y": y}
    line = {"point": Input(logic.is_in(route.kind, x), "X"), "step": inputs.pop("step"), "plain": inputs["plain"]}
    runs = Definition("core/orientation", local, line, chooses=True).predicate("runs", "XY")
    oriented = Definition("core/oriented_route", local, inputs | {"runs": Input(runs(x, y), "XY")})
    return oriented.predicate("next", "XY"), oriented.predicate("onward", "XY")


@lowers(SETS, ex.Route)
def _on_route(scope: Scope, node: ex.Route, x: Var, limit: Limit) -> Formula:
    before = Var(node.kind)
    return either(test("=", x, scope.place(node.start)), exists([before], _next(scope, node)(before, x)))


def stretch(scope: Scope, node: ex.Stretch, route: ex.Route, x: Var) -> Formula:
    """That x is in a stretch of a route. Each takes one flood along it, and no positions."""
    a, b = Var(node.kind), Var(node.kind)
    if node.area.free - route.free and not scope.lowering.is_fixed(route.line):  # many floods share one route
        follows, onward = _oriented(scope, route)
    else:
        follows = onward = _next(scope, route)
    start = _starts_at(scope, route, b)
    on_route = either(test("=", x, scope.place(route.start)), exists([a], follows(a, x)))

    def kept(point: Var) -> Formula:
        return scope.member(node.area, point)

    match node:
        case ex.While():
            return flood(a, b, both(start, kept(b)), both(onward(a, b), kept(b)))(x)
        case ex.Run():
            return flood(a, b, test("=", b, scope.place(node.start)), both(follows(a, b), kept(b)))(x)
        case ex.End(last=False):
            return both(kept(x), flood(a, b, start, both(onward(a, b), negate(kept(a))))(x))
        case ex.End() if isinstance(node.area, ex.Every):
            return both(on_route, negate(exists([b], follows(x, b))))
        case ex.End():
            later = flood(a, b, exists([a], both(follows(b, a), kept(a))), follows(b, a))
            return both(on_route, kept(x), negate(later(x)))
    for part in build.factors(node.area):
        if earlier := _before_its_end(part, route):  # a run starts where the route steps in, which takes one flood
            rest = build.meet(build.every(node.kind), *(other for other in build.factors(node.area) if other != part))
            steps_in = both(scope.member(earlier, a), onward(a, x), negate(scope.member(rest, a)))
            return both(scope.member(rest, x), either(_starts_at(scope, route, x), exists([a], steps_in)))
    return both(on_route, kept(x), negate(exists([a], both(follows(a, x), kept(a)))))


def _before_its_end(area: Node, route: ex.Route) -> ex.While | None:
    """If the area is the route up to a point, all of it but that point."""
    match area:
        case ex.Join([ex.While(track, ex.Minus(ex.Every(), taken)) as earlier, ex.Single() as end]):
            return earlier if (track, taken) == (route, end) else None
    return None


def _most(scope: Scope, area: Node) -> Value:
    """How many members the set may have."""
    fixed = [part for part in build.factors(area) if scope.lowering.is_fixed(part)]
    return scope.value(build.count(build.meet(build.every(area.kind), *fixed)))


def seen(scope: Scope, route: ex.Route, area: Node, number: Term, place: Term, limit: Node | None = None) -> Formula:
    """That so many members of the area lie on the route up to a place."""
    x, y = Var(route.kind), Var(route.kind)
    most = scope.value(limit) if limit else _most(scope, area)
    inputs = _inputs(scope, route, x, y) | {"kept": Input(scope.member(area, x), "X", given="X")}
    counter = Definition("core/position", {"X": x, "Y": y}, inputs, {"limit": most.term})
    return most.then(counter.predicate("seen", "XN")(place, number))


@lowers(NUMBERS, ex.Position)
def _position(scope: Scope, node: ex.Position) -> Value:
    number = Var()
    return Value(
        number, (number,), seen(scope, node.route, node.area, number, scope.place(node.place), node.limit), False
    )


@lowers(NUMBERS, ex.Distance)
def _distance(scope: Scope, node: ex.Distance) -> Value:
    x, y, number, most = Var(node.area.kind), Var(node.area.kind), Var(), _most(scope, node.area)
    inside = scope.member(node.area, y)
    inputs = {
        "seed": Input(both(scope.member(node.seeds, y), inside), "Y"),
        "step": Input(both(adjacent(scope, node.joins, x, y), inside), "XY", given="X"),
    }
    steps = Definition("core/distance", {"X": x, "Y": y}, inputs, {"limit": terms.calc("-", most.term, 1)})
    return Value(number, (number,), most.then(steps.predicate("away", "YN")(scope.place(node.place), number)), False)


@lowers(SETS, ex.Leading)
def _leading(scope: Scope, node: ex.Leading, x: Var, limit: Limit) -> Formula:
    a, b = Var(node.kind), Var(node.kind)
    pairs = both(
        logic.is_in(node.kind, a), adjacent(scope, build.every(node.line.kind), a, b), logic.is_in(node.kind, b)
    )
    steps = logic.relation("step", [a, b], both(pairs, adjacent(scope, node.line, a, b)))
    inputs = {"pair": Input(pairs, "XY"), "step": Input(steps(a, b), "XY", given="XY")}
    inputs["goal"] = Input(scope.member(node.goals, b), "Y", given="Y")
    return Definition("core/loops", {"X": a, "Y": b}, inputs, {"one_way": node.ways == 1}).predicate("leading", "X")(x)
