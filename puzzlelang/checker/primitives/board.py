"""The board's places, and the ways from one to another."""

from __future__ import annotations

from collections.abc import Callable

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, VERTICES, Direction, Sort
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.checker import values
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.counterparts import missing_direction, no_meaning
from puzzlelang.checker.primitives.registry import constant, primitive
from puzzlelang.checker.values import Collection, Value, ValueBranch
from puzzlelang.diagnostics import LimitError, PuzzlelangError
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.nodes import Origin
from puzzlelang.support.limits import MAX_OFFSET


@primitive
def every(like: Argument) -> Value:
    """All places of the same kind as those of a set: `every(line)` is all that the line could use.
    Example: count(every(line) - line) = 6"""
    return build.every(like.area().kind)


@primitive
def around(tiling: Tiling, place: Argument, among: Argument) -> Value:
    """The members of the second set that meet the place: a cell's sides or corners, a vertex's cells, a link's ends.
    Example: for each v in vertices: count(around(v, shaded)) != 3"""
    source, targets = place.area(), among.area()
    moves = tiling.contact_moves(source.kind, targets.kind)
    if source.kind and targets.kind and not moves:
        message = f"{values.kind_name(targets.kind)} never meet {values.kind_name(source.kind)}"
        raise PuzzlelangError(message, among.span)
    return build.meet(build.near(source, moves, targets.kind), targets)


@primitive
def ends(tiling: Tiling, line: Argument) -> Value:
    """The cells that links join, or the vertices that edges join.
    Example: for each l in line: some(ends(l) & shaded)"""
    links, kind = line.line()
    return build.near(links, tiling.contact_moves(links.kind, kind), kind)


@primitive
def inner_borders(regions: Argument) -> Value:
    """The links across a given border that has one region on both sides.
    Example: no(line & inner_borders(regions))"""
    if not (regions.grid and regions.grid.form == "regions"):
        raise regions.misfit("a grid of regions")
    return ex.InnerBorders(regions.grid.name)


@primitive
def faces(line: Argument) -> Value:
    """What a line runs around: the vertices for a line between cells, and the cells for one between vertices.
    Example: for each f in faces(fence): count(around(f, fence)) != 3"""
    return build.every(VERTICES if line.line()[1] == CELLS else CELLS)


@primitive
def inside(line: Argument) -> Value:
    """The cells that a loop encloses, without those that it passes through.
    Example: clues are inside(fence)"""
    links, _ = line.line()
    if not links.kind <= places.LINKS | places.EDGES:
        raise PuzzlelangError("a line with diagonals has no inside here", line.span)
    return ex.Inside(links)


@primitive
def offset(place: Argument, down: Argument, right: Argument) -> Value:
    """The place that many cells down and to the right, as a set: it is empty off the board.
    Example: for each c in shaded: no(shaded & offset(c, 2, 0))"""
    source = place.area()
    if not all(isinstance(each.number(), ex.Int) for each in (down, right)):
        points = place.area(VERTICES if source.kind == VERTICES else CELLS)
        return slid(points, build.single(down.number()), build.single(right.number()))
    steps = (extent(each, -MAX_OFFSET) for each in (down, right))
    return _moved(source, SQUARES.offset_moves(source.kind, *steps))


@primitive
def step(tiling: Tiling, place: Argument, direction: Argument) -> Value:
    """The next place in a direction, or in each of several, as a set.
    Example: for each c in shaded: step(c, south) is shaded"""
    source = place.area()
    return _each_way(tiling, source, direction, lambda way: tiling.step_moves(source.kind, way))


@primitive
def exit_(tiling: Tiling, point: Argument, direction: Argument) -> Value:
    """The link that leaves a cell, or the edge that leaves a vertex, in a direction or in each of several.
    Example: for each c in clues: some(line & exit(c, {north, south}))"""
    source = point.area(CELLS | VERTICES)
    if source.kind not in (CELLS, VERTICES):
        raise point.misfit("a cell or a vertex")
    kind = places.ALL_LINKS if source.kind == CELLS else places.ALL_EDGES
    return _each_way(tiling, source, direction, lambda way: tiling.beam_moves(source.kind, way, kind))


def slid(area: Node, downs: Node, rights: Node) -> Node:
    """Where the members of an area come to by any of these numbers of steps down and to the right."""
    start, end = ex.variable(area.kind), ex.variable(area.kind)
    apart = (build.arithmetic("-", ex.Coordinate(end, axis), ex.Coordinate(start, axis)) for axis in (0, 1))
    tests = (
        build.compare("=", steps, wanted.member)
        if isinstance(wanted, ex.Single)
        else build.some(build.meet(build.single(steps), wanted))
        for steps, wanted in zip(apart, (downs, rights), strict=True)
    )
    reached = build.where(end, build.every(area.kind), build.conjunction(*tests))
    moved = values.closed((build.member(start, area),), reached)
    return moved.noting(origins=(Origin("computed offset", (), True),))


@primitive
def side(tiling: Tiling, cell: Argument, direction: Argument) -> Value:
    """The edge of a cell in a direction, or in each of several.
    Example: for each c in clues: side(c, {north, south}) is fence"""
    source = cell.area(CELLS)
    return _each_way(tiling, source, direction, lambda way: tiling.beam_moves(CELLS, way, places.EDGES))


def extent(cells: Argument, least: int) -> int:
    """The plain number of cells that an offset or a window spans."""
    if isinstance(number := cells.number(), ex.Int) and abs(number.value) > MAX_OFFSET:
        raise LimitError(f"an offset or a window may span at most {MAX_OFFSET} cells", cells.span)
    return cells.constant(least, MAX_OFFSET)


def _moved(source: Node, moves: tuple[places.Move, ...]) -> Node:
    return build.near(source, moves, frozenset(move.target for move in moves))


def _each_way(
    tiling: Tiling, source: Node, direction: Argument, moves: Callable[[Direction], tuple[places.Move, ...]]
) -> Node:
    """Where the moves of the directions lead from a set. Those of an arrow count only where it points that way."""
    ways = direction.directions()
    # On hexagons a vertex has other directions than a cell, and `directions` stands for either.
    if source.kind == VERTICES and ways == dict.fromkeys(tiling.directions(CELLS), build.TRUE):
        ways = dict.fromkeys(tiling.directions(VERTICES), build.TRUE)
    for way in ways:
        if source.kind & places.ON_BOARD and not moves(way):
            raise missing_direction(way, tiling, direction.span)
    certain = tuple(move for way, holds in ways.items() if holds == build.TRUE for move in moves(way))
    possible = [
        build.conditional(holds, _moved(source, moves(way)), build.empty())
        for way, holds in ways.items()
        if holds != build.TRUE
    ]
    reached = build.join(_moved(source, certain), *possible) if certain else build.join(*possible)
    for whole in (places.LINKS, places.EDGES):
        if reached.kind and reached.kind < whole:
            return values.widened(reached, whole)
    return reached


@primitive
def clockwise(tiling: Tiling, direction: Argument) -> Value:
    """The direction turned to the right: by a quarter, or on hexagons by a sixth.
    Example: for each c in arrows: leaves(line, c, clockwise(arrow(c)))"""

    def turned(way: Direction) -> Direction:
        if result := tiling.clockwise(way):
            return result
        raise missing_direction(way, tiling, direction.span)

    if isinstance(direction.value, Direction):
        return turned(direction.value)
    branches = [ValueBranch((holds,), turned(way)) for way, holds in direction.directions().items()]
    return Collection(lambda: branches)


@primitive
def row_number(tiling: Tiling, cell: Argument) -> Value:
    """The number of a cell's row, from 1.
    Example: for each c in shaded: number(c) != row_number(c)"""
    return _coordinate(tiling, cell, 0)


@primitive
def column_number(tiling: Tiling, cell: Argument) -> Value:
    """The number of a cell's column, from 1.
    Example: for each c in shaded: odd(row_number(c) + column_number(c))"""
    return _coordinate(tiling, cell, 1)


def _coordinate(tiling: Tiling, cell: Argument, axis: int) -> Node:
    place = cell.place(CELLS | VERTICES | places.OUTSIDE)
    if place.kind & VERTICES and not tiling.has_straight_edges:
        raise no_meaning("the row or column of a vertex", tiling, cell.span, "ask for those of a cell `around` it")
    return ex.Coordinate(place, axis)


constant("true", build.TRUE, "The statement that always holds.", "if some(clues) then connected(shaded) else true")
constant("false", build.FALSE, "The statement that never holds.", "for each c in clues where c is shaded: false")
constant("cells", build.every(CELLS), "All cells.", "visited(line) = cells")
constant("vertices", build.every(VERTICES), "All points where gridlines meet.", "visited(fence) = vertices")
constant("links", build.every(places.LINKS), "All links: each joins two adjacent cells.", "no(links within shaded)")
constant("edges", build.every(places.EDGES), "All edges: each joins two adjacent vertices.", "some(edges - fence)")
constant("everywhere", build.every(places.EVERYWHERE), "All places where a clue can stand.", "lies(everywhere) = 0")
constant("letters", build.every(places.LETTERS), "The letters that stand for numbers.", "total(code, letters) = 10")
for _sort, _meaning, _area in (
    (Sort.RISING_LINK, "The diagonals `/` between cells.", "shaded"),
    (Sort.FALLING_LINK, "The diagonals `\\` between cells.", "shaded"),
    (Sort.RISING_EDGE, "The diagonals `/` between vertices.", "visited(fence)"),
    (Sort.FALLING_EDGE, "The diagonals `\\` between vertices.", "visited(fence)"),
):
    constant(f"{_sort.value}s", build.every(frozenset({_sort})), _meaning, f"no({_sort.value}s within {_area})")
for _way in ("north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"):
    constant(_way, getattr(places, _way.upper()), "A direction.", f"no(shaded & step(clues, {_way}))")
