"""Groups, shapes and patterns."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, VERTICES, Kind
from puzzlelang.checker import values
from puzzlelang.checker.primitives.board import ends, extent
from puzzlelang.checker.primitives.registry import primitive
from puzzlelang.checker.values import Argument, Branch, Collection, Grid, Value
from puzzlelang.diagnostics import LimitError, PuzzlelangError
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.support.limits import MAX_OFFSET


@primitive
def groups(area: Argument, joins: Argument | None = None) -> Value:
    """The connected groups of an area, or the points of each piece of a line.

    In `groups(area, joins)`, `joins` says what connects: a set of links, or a collection of sets whose members each
    count as adjacent.
    Example: for each g in groups(shaded): count(g) = 2"""
    return values.groups(*_network(area, joins))


@primitive
def group(area: Argument, place: Argument, joins: Argument | None = None) -> Value:
    """The group that holds a place, or the groups that hold any of a set. It is empty outside the area.

    `group(area, place, joins)` takes joins as `groups` does.
    Example: for each c in clues: count(group(shaded, c)) = clues(c)"""
    members, connections = _network(area, joins)
    return values.group(members, connections, place.area(members.kind))


def _network(area: Argument, joins: Argument | None) -> tuple[Node, Node]:
    members = area.area()
    if joins is not None and joins.is_collection:
        return members, joins.bag(lambda item: item.area(members.kind | _family(members.kind)))
    if joins is not None:
        links, kind = joins.line()
        return area.area(kind), links
    if places.ends_of(members.kind):
        return area.having(ends(area)).area(), members
    if members.kind not in (CELLS, VERTICES):
        raise area.misfit("a set of cells, a set of vertices or a line")
    return members, build.every(places.LINKS if members.kind == CELLS else places.EDGES)


def _family(kind: Kind) -> Kind:
    return next((family for family in values.KIND_NAMES if kind <= family), kind)


@primitive
def joined(division: Argument) -> Value:
    """The links that stay within one region, or one part.
    Example: line is joined(regions)"""
    if not (isinstance(division.value, Grid) and division.value.declared.form in ("regions", "parts")):
        raise division.misfit("a grid of regions or of parts")
    return values.joined(division.value.declared)


@primitive
def congruent(a: Argument, b: Argument, turns: Argument) -> Value:
    """One of the turns, and a slide, carry one area onto the other. 0 to 3 are quarter turns; 4 to 7 mirror first.
    Example: for each adjacent a, b in regions: not congruent(shaded & a, shaded & b, 0 to 3)"""
    chosen = turns.set()
    parts = chosen.parts if isinstance(chosen, ex.Join) else (chosen,)
    if not all(isinstance(part, ex.Range | ex.Single) for part in parts):
        raise turns.misfit("a set of plain numbers, such as `0 to 3`,")
    limits = [[turns.having(end).constant(0, 7) for end in part.children] for part in parts]
    numbers = sorted({turn for each in limits for turn in range(each[0], each[-1] + 1)})
    return ex.Congruent(a.area(CELLS), b.area(CELLS), tuple(numbers))


@primitive
def mirrored(area: Argument, centre: Argument) -> Value:
    """The cells turned by half about a cell, a link or a vertex, as far as they stay on the board.
    Example: for each c in clues: mirrored(shaded, c) are shaded"""
    return ex.Mirrored(area.area(CELLS), centre.place(places.POINTS | places.EDGES))


@primitive
def windows(high: Argument, wide: Argument) -> Value:
    """Every block of that height and width that fits on the board.
    Example: for each w in windows(3, 3): some(shaded & w)"""
    rows, columns = extent(high, 1), extent(wide, 1)
    return _placements(build.every(CELLS), [tuple((y, x, "#") for y in range(rows) for x in range(columns))])


@primitive
def matches(area: Argument, pattern: Argument) -> Value:
    """Every place where a pattern occurs, turned or mirrored: `#` is in the area, `.` is not, `?` is anything.

    Spaces part the rows: `"## #."` is a block with three cells in the area.
    Example: no(matches(shaded, "###"))"""
    lines = pattern.text().split()
    spots = [(y, x, sign) for y, line in enumerate(lines) for x, sign in enumerate(line) if sign != "?"]
    if not spots or len(set(map(len, lines))) != 1 or any(sign not in "#." for _, _, sign in spots):
        hint = 'write rows of equal length from `#`, `.` and `?`, as in "## #."'
        raise PuzzlelangError("this is no pattern", pattern.span, hint)
    if max(len(lines), len(lines[0])) > MAX_OFFSET or len(spots) > 10 * MAX_OFFSET:
        raise LimitError(f"a pattern may span at most {MAX_OFFSET} cells, and fix {10 * MAX_OFFSET}", pattern.span)
    shapes = set()
    for turn in range(8):
        moved = sorted((*places.turned(y, x, turn), sign) for y, x, sign in spots)
        shapes.add(tuple((y - moved[0][0], x - moved[0][1], sign) for y, x, sign in moved))
    return _placements(area.area(CELLS), sorted(shapes))


def _placements(area: Node, shapes: list[tuple[tuple[int, int, str], ...]]) -> Collection:
    def placed(shape: tuple[tuple[int, int, str], ...]) -> Branch:
        anchor = variable(CELLS)
        (top, left, sign), *others = sorted(shape, key=lambda spot: spot[2])  # a `#` first, if there is one
        moves = [places.offset_moves(CELLS, y - top, x - left)[0] for y, x, _ in [(top, left, sign), *others]]
        tests = (
            build.some(
                (build.meet if spot[2] == "#" else build.minus)(build.near(build.single(anchor), [move], CELLS), area)
            )
            for move, spot in zip(moves[1:], others, strict=True)
        )
        first = build.member(anchor, area if sign == "#" else build.complement(area))
        return Branch((first, *tests), build.near(build.single(anchor), moves, CELLS))

    return Collection(lambda: [placed(shape) for shape in shapes])
