"""What rays from all over the board hit."""

from __future__ import annotations

from collections.abc import Set

from puzzlelang.analysis.statements import without
from puzzlelang.board.places import Direction
from puzzlelang.compiler.logic import Definition, Input, Predicate, both
from puzzlelang.compiler.lower.nodes import Defined
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.strategies.density import Density
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def shared_rays(plan: Plan) -> Plan:
    """Whether a ray hits a set is passed back from that set, place by place, and not followed from each origin."""
    density = Density(plan.lowering)

    def visit(node: Node, dense: Set[Node]) -> Node:
        hits = _hits(plan, node.area) if isinstance(node, ex.Some) and node.free & dense else None
        return hits or density.descend(node, dense, visit)

    return plan if plan.genre.wraps else plan.changed(lambda _, truth: visit(truth, frozenset()))


def _hits(plan: Plan, area: Node) -> Node | None:
    """That the set is not empty, if it is what rays share with a set that is the same for all origins."""
    varying = [factor for factor in build.factors(area) if factor.free]
    if len(varying) != 1 or (goal := without(area, varying[0])) is None or isinstance(goal, ex.Every):
        return None
    parts = varying[0].parts if isinstance(varying[0], ex.Join) else varying
    seen = [_seen(plan, part, goal) for part in parts]
    if not any(seen):
        return None
    return build.disjunction(
        *(hit or build.some(build.meet(part, goal)) for hit, part in zip(seen, parts, strict=True))
    )


def _seen(plan: Plan, ray: Node, goal: Node) -> Node | None:
    match ray:
        case ex.While(ex.Beam() as beam, kept) if not kept.free:
            pass
        case ex.Beam() as beam:
            kept = build.every(beam.kind)
        case _:
            return None
    tiling, hit = plan.genre.tiling, _sight(plan, beam, kept, goal)

    def ahead(way: Direction) -> Node:
        first = build.near(build.single(beam.place), tiling.beam_moves(beam.place.kind, way, beam.kind), beam.kind)
        return build.some(build.meet(first, Defined(hit, (ex.Int(tiling.stride(way)),), beam.kind)))

    return build.disjunction(*(build.conjunction(holds, ahead(way)) for way, holds in beam.ways))


def _sight(plan: Plan, beam: ex.Beam, kept: Node, goal: Node) -> Predicate:
    x, y, scope = Var(beam.kind), Var(beam.kind), plan.scope
    inputs = {
        "goal": Input(both(scope.member(goal, x), scope.member(kept, x)), "X"),
        "kept": Input(scope.member(kept, y), "Y"),
    }
    strides = [plan.genre.tiling.stride(way) for way, _ in beam.ways]
    return Definition("structures/sight", {"X": x, "Y": y}, inputs, {"strides": strides}).predicate("hit", "DX")
