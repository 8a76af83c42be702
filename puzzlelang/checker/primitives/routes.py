"""Arrows, the lines that have a direction, and the ways along a line."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, VERTICES, Direction
from puzzlelang.board.tiling import Tiling
from puzzlelang.checker.lifting import is_one_direction, one_of
from puzzlelang.checker.primitives.board import around, exit_
from puzzlelang.checker.primitives.registry import primitive
from puzzlelang.checker.values import Argument, Branch, Collection, Grid, Sequence, Strand, Value, closed
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.grids.arrows import Bunches, Compasses
from puzzlelang.model.grids.lines import DirectedLine, outward


def points(grid: Given | Unknown) -> bool:
    """Whether `arrow` can read the grid."""
    return any(symbol.ways for symbol in grid.symbols) or (isinstance(grid, Given) and bool(grid.arrows))


@primitive
def arrow(grid: Argument, place: Argument) -> Value:
    """The direction of a grid's arrow at a place, given or found; of several arrows or of a compass, all their
    directions; of a triangle, its corner. With one grid of arrows, `arrow(c)` will do.
    Example: for each c in arrows: some(shaded & ray(c, arrow(arrows, c)))"""
    declared = grid.value.declared if isinstance(grid.value, Grid) else None
    if declared is None or not points(declared):
        raise grid.misfit("a grid of arrows", "declare one, as in `given clues: number with arrow on cells`")
    at, truths = place.place(), dict[Direction, Node]()
    for way in declared.arrows if isinstance(declared, Given) else ():
        truths[way] = ex.Points(declared.name, at, way)
    for way in dict.fromkeys(way for symbol in declared.symbols for way in symbol.ways):
        indices = (index for index, symbol in enumerate(declared.symbols) if way in symbol.ways)
        pointing = build.join(*(ex.SymbolSet(declared.name, index, declared.kind) for index in indices))
        truths[way] = build.some(build.meet(build.single(at), pointing))
    if not isinstance(declared.content, Bunches | Compasses):
        truths = {way: one_of(truth, ex.GridSet(declared.name, declared.kind), at) for way, truth in truths.items()}
    branches = [Branch((truth,), way) for way, truth in truths.items()]
    return Collection(lambda: branches)


def is_directed(line: Argument) -> bool:
    return isinstance(line.value, Grid) and isinstance(line.value.declared.content, DirectedLine)


@primitive
def outgoing(tiling: Tiling, line: Argument, point: Argument, direction: Argument | None = None) -> Value:
    """The links of a directed line or of a route that lead away from a point.
    `outgoing(line, point, direction)` keeps to those in one direction or in several.
    Example: for each c in clues: count(outgoing(flow, c)) = clues(c)"""
    if isinstance(line.value, Sequence) and all(isinstance(each.track, ex.Route) for each in line.value.strands):
        return build.join(*(_departing(tiling, each, point, direction) for each in line.value.strands))
    if not (isinstance(line.value, Grid) and is_directed(line)):
        raise line.misfit("a directed line", "declare one: `find line: directed links between cells`")
    grid, (_, ends) = line.value.declared, line.line()
    known = dict.fromkeys((join.direction for join in tiling.joins(grid.kind)), build.TRUE)
    ways, parts = direction.directions() if direction else known, []
    start = point.having(build.join(point.area(ends), build.empty(ends or CELLS)))
    for way, holds in ways.items():
        links = build.meet(point.having(exit_(tiling, start, point.having(way))).area(), build.every(grid.kind))
        link = variable(links.kind)
        runs = build.compare("=", ex.Read(grid.name, link), build.number(outward(way)))
        parts += [build.where(link, links, build.conjunction(holds, runs))] if links.kind else []
    return build.join(*parts, build.empty(grid.kind))


def _departing(tiling: Tiling, strand: Strand, point: Argument, direction: Argument | None) -> Node:
    route, parts = strand.track, []
    assert isinstance(route, ex.Route)
    known = dict.fromkeys((join.direction for join in tiling.joins(route.line.kind)), build.TRUE)
    for way, holds in (direction.directions() if direction else known).items():
        if way in known:
            starts = point.having(build.meet(point.area(route.kind), ex.Departures(route, way)))
            links = point.having(exit_(tiling, starts, point.having(way))).area()
            parts.append(build.conditional(holds, links, build.empty(links.kind)))
    return closed(strand.binders, build.join(*parts, build.empty(route.line.kind)))


@primitive
def route(tiling: Tiling, line: Argument, start: Argument, direction: Argument | None = None) -> Value:
    """The points of a line in order, from a start or from each of a set of starts. It ends where the line stops or
    forks, or would come back to the start. It leaves the start the way that a directed line runs, or by the only link
    there; `route(line, start, direction)` says which way. Without exactly one such way, it is just the start.
    Example: for each c in clues: position(c, clues along route(flow, arrows)) = clues(c)"""
    links, kind = line.line()
    var = variable(kind)
    place = start if start.is_place and start.place(kind).kind == kind else start.having(var)
    if is_directed(line):
        ways = place.having(outgoing(tiling, line, place, direction)).area()
    elif direction:
        ways = build.meet(place.having(exit_(tiling, place, direction)).area(), links)
    else:
        ways = place.having(around(tiling, place, line)).area()
    if not (direction and is_one_direction(direction)):
        ways = build.conditional(build.compare("=", build.count(ways), build.number(1)), ways, build.empty(ways.kind))
    track = ex.Route(links, place.place(), build.join(ways, build.empty(links.kind)), kind)
    return Sequence((Strand(track, None, () if place is start else (ex.In(var, start.area(kind)),)),))


@primitive
def _looped(tiling: Tiling, things: Argument) -> Value:
    """The points of each piece of a line, or of each group of an area, that holds a closed loop."""
    members = things.area()
    if ends := places.ends_of(members.kind):
        return ex.Looped(members, ends)
    points = things.area(VERTICES if members.kind == VERTICES else CELLS)
    link = variable(places.EDGES if members.kind == VERTICES else places.LINKS)
    both = build.near(build.single(link), tiling.contact_moves(link.kind, points.kind), points.kind)
    return ex.Looped(build.where(link, build.every(link.kind), build.subset(both, points)), points.kind)


@primitive
def _distance(start: Argument, end: Argument, within: Argument) -> Value:
    """The fewest steps from a place, or from any of a set, to another within an area or along a line."""
    way = within.area()
    if ends := places.ends_of(way.kind):
        return ex.Distance(build.every(ends), way, start.area(ends), end.place(ends))
    kind = VERTICES if way.kind == VERTICES else CELLS
    joins = build.every(places.EDGES if kind == VERTICES else places.LINKS)
    return ex.Distance(within.area(kind), joins, start.area(kind), end.place(kind))
