"""Arrows, the lines that have a direction, and the ways along a line."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, VERTICES, Direction
from puzzlelang.board.tiling import Tiling
from puzzlelang.checker import grids
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.primitives.board import around, ends, exit_
from puzzlelang.checker.primitives.registry import primitive
from puzzlelang.checker.singletons import is_one_direction, one_of
from puzzlelang.checker.values import Collection, Sequence, Strand, Value, ValueBranch, widened
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.grids.lines import DirectedLine, outward


def has_arrows(grid: Given | Unknown) -> bool:
    """Whether `arrow` can read the grid."""
    return any(symbol.ways for symbol in grid.symbols) or (isinstance(grid, Given) and bool(grid.arrows))


@primitive
def arrow(grid: Argument, place: Argument) -> Value:
    """The direction of a grid's arrow at a place, given or found; of several arrows or of a compass, all their
    directions; of a triangle, its corner. With one grid of arrows, `arrow(c)` will do.
    Example: for each c in arrows: some(shaded & ray(c, arrow(arrows, c)))"""
    declared = grid.grid
    if declared is None or not has_arrows(declared):
        raise grid.misfit("a grid of arrows", "declare one, as in `given clues: number with arrow on cells`")
    at, truths = place.place(), dict[Direction, Node]()
    if isinstance(declared, Given):
        truths |= {way: ex.Points(declared.name, at, way) for way in declared.arrows}
    for way in dict.fromkeys(way for symbol in declared.symbols for way in symbol.ways):
        truths[way] = build.some(build.meet(build.single(at), _pointing(declared, way)))
    if not declared.as_given.content.points_several_ways:
        truths = {way: one_of(truth, ex.GridSet(declared.name, declared.kind), at) for way, truth in truths.items()}
    branches = [ValueBranch((truth,), way) for way, truth in truths.items()]
    return Collection(lambda: branches)


def _pointing(grid: Given | Unknown, way: Direction) -> Node:
    return grids.with_symbol(grid, lambda symbol: way in symbol.ways)


@primitive
def _diagonals(tiling: Tiling, line: Argument) -> Value:
    """The diagonal directions in which a line can run: none, unless it is one `with diagonals`."""
    slopes = line.area().kind & (places.LINES - places.LINKS - places.EDGES)
    ways = dict.fromkeys(join.direction for join in tiling.joins(slopes)) if slopes else {}
    return Collection(lambda: [ValueBranch((), way) for way in ways])


def is_directed(line: Argument) -> bool:
    return line.grid is not None and isinstance(line.grid.content, DirectedLine)


@primitive
def outgoing(tiling: Tiling, line: Argument, point: Argument, direction: Argument | None = None) -> Value:
    """The links of a directed line that lead away from a point.
    `outgoing(line, point, direction)` keeps to those in one direction or in several.
    Example: for each c in clues: count(outgoing(flow, c)) = clues(c)"""
    if not (line.grid and is_directed(line)):
        raise line.misfit("a directed line", "declare one: `find line: directed links between cells`")
    grid, (_, kind) = line.grid, line.line()
    known = dict.fromkeys((join.direction for join in tiling.joins(grid.kind)), build.TRUE)
    ways, parts = direction.directions() if direction else known, []
    start = point.having(widened(point.area(kind), kind))
    for way, holds in ways.items():
        links = build.meet(point.having(exit_(tiling, start, point.having(way))).area(), build.every(grid.kind))
        link = variable(links.kind)
        runs = build.compare("=", ex.Read(grid.name, link), build.number(outward(way)))
        if links.kind:
            parts.append(build.where(link, links, build.conjunction(holds, runs)))
    return build.join(*parts, build.empty(grid.kind))


@primitive
def route(tiling: Tiling, line: Argument, start: Argument, direction: Argument | None = None) -> Value:
    """The points of a line in order, from a start or from each of a set of starts. It ends where the line stops or
    forks, or would come back to the start. It leaves the start the way that a directed line runs, or by the only link
    there; `route(line, start, direction)` says which way. Without exactly one such way, it is just the start.
    Example: for each c in clues: position(c, clues along route(flow, arrows)) = clues(c)"""
    links, kind = line.line()
    var = variable(kind)
    has_one_start = start.is_place and start.place(kind).kind == kind
    place = start if has_one_start else start.having(var)
    if is_directed(line):
        ways = place.having(outgoing(tiling, line, place, direction)).area()
    elif direction:
        ways = build.meet(place.having(exit_(tiling, place, direction)).area(), links)
    else:
        ways = place.having(around(tiling, place, line)).area()
    if not (direction and is_one_direction(direction)):
        ways = build.conditional(build.compare("=", build.count(ways), build.number(1)), ways, build.empty(ways.kind))
    if not has_one_start:  # says once more where routes start, so that none is ever grounded from elsewhere
        ways = build.conditional(build.subset(build.single(var), start.area(kind)), ways, build.empty(ways.kind))
    track = ex.Route(links, place.place(), widened(ways, links.kind), kind)
    return Sequence((Strand(track, None, () if has_one_start else (ex.In(var, start.area(kind)),)),))


def _as_line(tiling: Tiling, things: Argument) -> tuple[Node, Node]:
    """A line with its points, or an area with the links within it."""
    members = things.area()
    if places.ends_of(members.kind):
        return members, things.having(ends(tiling, things)).area()
    points = things.area(VERTICES if members.kind == VERTICES else CELLS)
    link = variable(places.EDGES if members.kind == VERTICES else places.LINKS)
    both = build.near(build.single(link), tiling.contact_moves(link.kind, points.kind), points.kind)
    return build.where(link, build.every(link.kind), build.subset(both, points)), points


@primitive
def no_loops(tiling: Tiling, things: Argument) -> Value:
    """No closed loop lies in an area or a line. A 2x2 block of cells is one.
    Example: no_loops(not shaded)"""
    line, points = _as_line(tiling, things)
    return build.negation(build.some(ex.Leading(line, build.empty(points.kind), 1, points.kind)))


@primitive
def pruned(tiling: Tiling, things: Argument, kept: Argument) -> Value:
    """The points that are left of an area or a line when all dead ends are cut back, but for those that are kept.
    In a maze without loops, that is the way between the kept points.
    Example: clues are pruned(not shaded, arrows)"""
    line, points = _as_line(tiling, things)
    goals = kept.area(points.kind)
    return build.join(ex.Leading(line, goals, 2, points.kind), build.meet(goals, points))


@primitive
def _distance(start: Argument, end: Argument, within: Argument) -> Value:
    """The fewest steps from a place, or from any of a set, to another within an area or along a line."""
    way = within.area()
    if points := places.ends_of(way.kind):
        return ex.Distance(build.every(points), way, start.area(points), end.place(points))
    kind = VERTICES if way.kind == VERTICES else CELLS
    joins = build.every(places.EDGES if kind == VERTICES else places.LINKS)
    return ex.Distance(within.area(kind), joins, start.area(kind), end.place(kind))
