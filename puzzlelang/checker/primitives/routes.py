"""Arrows, and the lines that have a direction."""

from __future__ import annotations

from puzzlelang.board.places import CELLS, Direction
from puzzlelang.board.tiling import Tiling
from puzzlelang.checker.lifting import one_of
from puzzlelang.checker.primitives.board import exit_
from puzzlelang.checker.primitives.registry import primitive
from puzzlelang.checker.values import Argument, Branch, Collection, Grid, Value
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
    directions; of a triangle, its corner. With one such grid, `arrow(c)` will do.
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
    """The links of a directed line that lead away from a point. `outgoing(line, point, direction)` keeps to those
    in one direction or in several.
    Example: for each c in clues: count(outgoing(flow, c)) = clues(c)"""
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
