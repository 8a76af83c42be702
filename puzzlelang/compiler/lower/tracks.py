"""Lowers the sets that have an order: beams, rows, rings and paths, and their stretches."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, FIGURES, NUMBERS
from puzzlelang.compiler import logic, predicates, terms
from puzzlelang.compiler.logic import Definition, Formula, Input, both, either, is_in, negate, test
from puzzlelang.compiler.lower.groups import flood
from puzzlelang.compiler.lower.scope import SETS, Scope, lowers
from puzzlelang.compiler.lower.sets import Limit, given_atom
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model import build
from puzzlelang.model.expressions import Node


def at(scope: Scope, track: Node, index: Term, x: Var) -> Formula:
    """That x is the track's place with that index, from 1."""
    if track.op == "beam":
        return _ray(scope, track, build.every(track.kind), index, x, None)
    if track.op == "figure":
        name, key = track.args
        return given_atom(
            scope, predicates.figure(name), name, (scope.place(key), FIGURES), (index, NUMBERS), (x, CELLS)
        )
    if track.op == "ring":
        spots = (terms.shift(scope.place(track.args[0]), 2 * way.offset) for way in places.CLOCKWISE)
        return either(*(both(test("=", index, i), test("=", x, spot)) for i, spot in enumerate(spots, 1)))
    side, place = track.args

    def lane(head: Term, index: Term, cell: Term) -> Formula:
        return logic.atom(f"lane_{side.value}", (head, frozenset({side})), (index, NUMBERS), (cell, CELLS), fixed=True)

    if place.kind != CELLS:
        return lane(scope.place(place), index, x)
    head, own = Var(frozenset({side})), Var()
    return exists([head, own], both(lane(head, own, scope.place(place)), lane(head, index, x)))


def length(track: Node) -> Term | None:
    """How many places a ring or a lane has, gaps included."""
    if track.op == "lane":
        return terms.COLUMNS if places.INWARD[track.args[0]].dx else terms.ROWS
    return len(places.CLOCKWISE) if track.op == "ring" else None


def runs(scope: Scope, track: Node, area: Node) -> Definition:
    index, x = Var(), Var(track.kind)
    circular = track.op == "ring" or (track.op == "lane" and scope.genre.wraps)
    inputs = {"track": Input(at(scope, track, index, x), "IX"), "kept": Input(scope.member(area, x), given="X")}
    return Definition(
        "runs",
        "run",
        {"I": index, "X": x},
        inputs,
        {"circle": length(track) if circular else None, "on_demand": ("start", "length", "member")},
    )


def _ray(scope: Scope, track: Node, area: Node, index: Term, x: Var, limit: Limit) -> Formula:
    place, ways = track.args
    origin, stride, start, y = scope.place(place), Var(), Var(), Var(track.kind)
    starts = [
        both(
            scope.truth(holds),
            is_in(frozenset({move.source}), origin),
            test("=", stride, 2 * way.offset),
            test("=", start, terms.calc("number", terms.shift(origin, move.offset - 2 * way.offset))),
        )
        for way, holds in ways
        for move in places.beam_moves(place.kind, way, track.kind)
    ]
    inputs = {"starts": Input(either(*starts), "DX"), "kept": Input(scope.member(area, y), "Y")}
    values = {"limit": limit if scope.uses("bounded_rays") else None, "origin": origin}
    ray = Definition("ray", "ray", {"D": stride, "X": start, "Y": y}, inputs, values)
    direction = Var()
    return exists([direction], both(ray("DIY", direction, index, x), test(">", index, 0)))


@lowers(SETS, "beam", "lane", "ring")
def _track(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    index = Var()
    return exists([index], at(scope, node, index, x))


@lowers(SETS, "while")
def _while(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    track, area = node.args
    index, a, b = Var(), Var(node.kind), Var(node.kind)
    if track.op == "beam":
        return exists([index], _ray(scope, track, area, index, x, limit))
    if area.op == "minus" and area.args[0] == build.every(node.kind) and area.args[1].op == "single":
        stop = Var()  # up to one place: that is a matter of indices, but for gaps
        if track.op != "ring" and not scope.genre.has_holes:
            reached = exists(
                [stop, a], both(at(scope, track, stop, a), scope.member(area.args[1], a), test("<=", stop, index))
            )
            return exists([index], both(at(scope, track, index, x), negate(reached)))
    onward = exists([index], both(at(scope, track, index, a), at(scope, track, terms.calc("+", index, 1), b)))
    seed = both(at(scope, track, 1, b), scope.member(area, b))
    return flood("stretch", a, b, seed, both(onward, scope.member(area, b)))("Y", x)


@lowers(SETS, "end")
def _end(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    track, area, last = node.args
    index, other, y = Var(), Var(), Var(node.kind)
    beyond = both(at(scope, track, other, y), scope.member(area, y), test(">" if last else "<", other, index))
    return exists([index], both(at(scope, track, index, x), scope.member(area, x), negate(exists([other, y], beyond))))


@lowers(SETS, "starts")
def _starts(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    return runs(scope, *node.args)("X", x, part="start")


@lowers(SETS, "run")
def _run(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    track, area, start = node.args
    return runs(scope, track, area)("XX", scope.place(start), x, part="member")
