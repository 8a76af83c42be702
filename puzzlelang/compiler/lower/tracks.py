"""Lowers the sets that have an order: beams, rows, rings and paths, and their stretches."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from puzzlelang.analysis.statements import without
from puzzlelang.board import places
from puzzlelang.board.places import CELLS, FIGURES, NUMBERS
from puzzlelang.compiler import logic, predicates, terms
from puzzlelang.compiler.logic import Between, Definition, Formula, Input, both, either, is_in, negate, test
from puzzlelang.compiler.lower import routes
from puzzlelang.compiler.lower.groups import flood
from puzzlelang.compiler.lower.scope import SETS, Scope, lowers
from puzzlelang.compiler.lower.sets import Limit, given_atom
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def at(scope: Scope, track: Node, index: Term, x: Var) -> Formula:
    """That x is the track's place with that index, from 1."""
    if isinstance(track, ex.Beam):
        return _ray(scope, track, build.every(track.kind), index, x, None)
    if isinstance(track, ex.Route):
        return routes.seen(scope, track, build.every(track.kind), index, x)
    if isinstance(track, ex.Figure):
        name, key = track.grid, track.key
        return given_atom(
            scope, predicates.figure(name), name, (scope.place(key), FIGURES), (index, NUMBERS), (x, CELLS)
        )
    if isinstance(track, ex.Ring):
        tiling = scope.genre.tiling
        spots = (terms.shift(scope.place(track.place), tiling.stride(way)) for way in tiling.compass)
        return either(*(both(test("=", index, i), test("=", x, spot)) for i, spot in enumerate(spots, 1)))
    assert isinstance(track, ex.Lane)
    side, place = track.side, track.place

    def lane(head: Term, index: Term, cell: Term) -> Formula:
        return logic.atom(f"lane_{side.value}", (head, frozenset({side})), (index, NUMBERS), (cell, CELLS), fixed=True)

    if place.kind != CELLS:
        return lane(scope.place(place), index, x)
    head, own = Var(frozenset({side})), Var()
    return exists([head, own], both(lane(head, own, scope.place(place)), lane(head, index, x)))


def _order(scope: Scope, track: Node) -> Callable[[Term, Var], Formula]:
    """`at`, for formulas that pair a track's places. A ring gets a predicate, as its cases would be squared."""
    if not isinstance(track, ex.Ring):
        return partial(at, scope, track)
    index, x = Var(), Var(track.kind)
    ring = logic.relation("ring", [index, x], at(scope, track, index, x))
    return lambda index, x: ring(index, x)


def length(scope: Scope, track: Node) -> Term | None:
    """How many places a ring or a lane has, gaps included."""
    if isinstance(track, ex.Lane):
        return terms.COLUMNS if track.side in (places.Sort.LEFT, places.Sort.RIGHT) else terms.ROWS
    return len(scope.genre.tiling.compass) if isinstance(track, ex.Ring) else None


def runs(scope: Scope, track: Node, area: Node) -> Definition:
    index, x = Var(), Var(track.kind)
    circular = isinstance(track, ex.Ring) or (isinstance(track, ex.Lane) and scope.genre.wraps)
    inputs = {"track": Input(at(scope, track, index, x), "IX"), "kept": Input(scope.member(area, x), "X", given="X")}
    return Definition("core/runs", {"I": index, "X": x}, inputs, {"circle": length(scope, track) if circular else None})


def _ray(
    scope: Scope, track: ex.Beam, area: Node, index: Term, x: Var, limit: Limit, marks: Node | None = None
) -> Formula:
    """That x is so far along a beam that stays in the area. With `marks`, only they count toward index and limit."""
    place, ways, tiling = track.place, track.ways, scope.genre.tiling
    origin, stride, start, y = scope.place(place), Var(), Var(), Var(track.kind)
    starts = [
        both(
            scope.truth(holds),
            is_in(frozenset({move.source}), origin),
            test("=", stride, tiling.stride(way)),
            test("=", start, terms.calc("number", terms.shift(origin, move.offset - tiling.stride(way)))),
        )
        for way, holds in ways
        for move in tiling.beam_moves(place.kind, way, track.kind)
    ]
    inputs = {"start": Input(either(*starts), "DX"), "kept": Input(scope.member(area, y), "Y")}
    if marks:
        marked = scope.member(marks, y)  # it is also denied, so it needs an atom, and one for all origins
        marked = marked if isinstance(marked, logic.Atom | logic.Use) else logic.relation("mark", [y], marked)(y)
        inputs["mark"] = Input(marked, "Y")
    values = {"limit": limit if scope.uses("bounded_rays") else None, "origin": origin, "marked": bool(marks)}
    ray = Definition("core/ray", {"D": stride, "X": start, "Y": y}, inputs, values).predicate("ray", "DIY")
    direction = Var()
    return exists([direction], both(ray(direction, index, x), test(">", index, 0)))


@lowers(SETS, ex.Meet)
def _meet(scope: Scope, node: ex.Meet, x: Var, limit: Limit) -> Formula:
    """Of the fixed marks on a ray, none is needed past the limit."""
    if limit is not None and scope.uses("bounded_rays") and not scope.genre.wraps:
        for part in node.parts:
            match part, without(node, part):
                case ex.While(ex.Beam() as beam, area), Node() as marks if part.kind == x.kind:
                    if not marks.free and scope.lowering.is_fixed(marks):
                        on_ray = _ray(scope, beam, area, index := Var(), x, limit, marks)
                        return both(exists([index], on_ray), scope.member(marks, x))
    return both(*(scope.member(part, x) for part in node.parts))


@lowers(SETS, ex.Beam, ex.Lane, ex.Ring)
def _track(scope: Scope, node: ex.Beam | ex.Lane | ex.Ring, x: Var, limit: Limit) -> Formula:
    index = Var()
    return exists([index], at(scope, node, index, x))


@lowers(SETS, ex.While)
def _while(scope: Scope, node: ex.While, x: Var, limit: Limit) -> Formula:
    track, area = node.track, node.area
    index, a, b = Var(), Var(node.kind), Var(node.kind)
    if isinstance(track, ex.Route):
        return routes.stretch(scope, node, track, x)
    if isinstance(track, ex.Beam):
        return exists([index], _ray(scope, track, area, index, x, limit))
    order, stop, stops = _order(scope, track), Var(), build.minus(build.every(node.kind), area)
    if isinstance(track, ex.Lane) and isinstance(stops, ex.Single) and (stops.member, track) in scope.within:
        last = exists([a], both(order(stop, a), scope.member(stops, a)))
        return exists([index, stop], both(last, order(index, x), test("<", index, stop)))
    is_by_index = not isinstance(track, ex.Ring) and isinstance(stops, ex.Single)
    if is_by_index or (isinstance(track, ex.Lane) and scope.genre.has_holes):  # a row goes on behind a hole
        reached = exists([stop, a], both(order(stop, a), scope.member(stops, a), test("<=", stop, index)))
        return exists([index], both(order(index, x), negate(reached)))
    onward = exists([index], both(order(index, a), order(terms.calc("+", index, 1), b)))
    seed = both(order(1, b), scope.member(area, b))
    return flood(a, b, seed, both(onward, scope.member(area, b)))(x)


@lowers(SETS, ex.End)
def _end(scope: Scope, node: ex.End, x: Var, limit: Limit) -> Formula:
    track, area, last = node.track, node.area, node.last
    if isinstance(track, ex.Route):
        return routes.stretch(scope, node, track, x)
    order, index, a, b, y = _order(scope, track), Var(), Var(), Var(), Var(node.kind)
    most, way = length(scope, track), "-" if last else "+"
    on_track = Between(b, 1, most) if most else exists([y], order(b, y))
    step = both(test("=", b, terms.calc(way, a, 1)), on_track)
    behind = flood(a, b, exists([y], both(order(b, y), scope.member(area, y))), step)  # the members, and all past them
    before = terms.calc("+" if last else "-", index, 1)
    return exists([index], both(order(index, x), scope.member(area, x), negate(behind(before))))


@lowers(SETS, ex.Starts)
def _starts(scope: Scope, node: ex.Starts, x: Var, limit: Limit) -> Formula:
    if isinstance(node.track, ex.Route):
        return routes.stretch(scope, node, node.track, x)
    return runs(scope, node.track, node.area).predicate("start", "X")(x)


@lowers(SETS, ex.Run)
def _run(scope: Scope, node: ex.Run, x: Var, limit: Limit) -> Formula:
    if isinstance(node.track, ex.Route):
        return routes.stretch(scope, node, node.track, x)
    return runs(scope, node.track, node.area).predicate("member", "XX")(scope.place(node.start), x)
