"""Groups, shapes and patterns."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, VERTICES, Kind, Move
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.checker import grids, values
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.banks import has_shape, supplies
from puzzlelang.checker.counterparts import no_meaning
from puzzlelang.checker.primitives.board import ends, extent, slid
from puzzlelang.checker.primitives.registry import primitive
from puzzlelang.checker.values import BankShape, Collection, GridName, Value, ValueBranch
from puzzlelang.diagnostics import LimitError, PuzzlelangError
from puzzlelang.model import build, shapes
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Given
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.model.grids.lines import DirectedLine, FoundPaths
from puzzlelang.support.limits import MAX_OFFSET


@primitive
def groups(tiling: Tiling, area: Argument, joins: Argument | None = None) -> Value:
    """The connected groups of an area, or the points of each piece of a line.

    In `groups(area, joins)`, `joins` says what connects: a set of links, or a collection of sets whose members each
    count as adjacent.
    Example: for each g in groups(shaded): count(g) = 2"""
    return values.groups(*_network(tiling, area, joins))


@primitive
def group(tiling: Tiling, area: Argument, place: Argument, joins: Argument | None = None) -> Value:
    """The group that holds a place, or the groups that hold any of a set. It is empty outside the area.

    `group(area, place, joins)` takes joins as `groups` does.
    Example: for each c in clues: count(group(shaded, c)) = clues(c)"""
    members, connections = _network(tiling, area, joins)
    return ex.Group(members, connections, place.area(members.kind))


@primitive
def _points(area: Argument) -> Value:
    """The same set, for the words that make sense only of cells or of vertices."""
    return area.area(CELLS | VERTICES)


def _network(tiling: Tiling, area: Argument, joins: Argument | None) -> tuple[Node, Node]:
    members = area.area()
    if joins is not None and joins.is_collection:
        return members, joins.bag(lambda item: item.area(members.kind | _family(members.kind)))
    if joins is not None:
        links, kind = joins.line()
        return area.area(kind), links
    if places.ends_of(members.kind):
        return area.having(ends(tiling, area)).area(), members
    if members.kind not in (CELLS, VERTICES):
        raise area.misfit("a set of cells, a set of vertices or a line")
    return members, build.every(places.LINKS if members.kind == CELLS else places.EDGES)


def _family(kind: Kind) -> Kind:
    return next((family for family in values.KIND_NAMES if kind <= family), kind)


@primitive
def joined(division: Argument) -> Value:
    """The links that stay within one region, or one part. Of found paths, their directed line.
    Example: line is joined(regions)"""
    grid = division.grid
    if grid and isinstance(grid.content, FoundPaths):
        return GridName(replace(grid, content=DirectedLine(grid.kind)))
    if grid is None or grid.form not in ("regions", "parts"):
        raise division.misfit("a grid of regions or of parts")
    return grids.joined(grid)


@primitive
def _covered_links(tiling: Tiling, division: Argument) -> Value:
    """The links of which both ends lie in some region, part or found path."""
    within, links = division.having(joined(division)), build.every(places.LINKS)
    assert division.grid
    if isinstance(division.grid.content, FoundPaths):
        covered = division.having(ends(tiling, within)).area()
    else:
        covered = grids.covered(division.grid)
    if covered == build.every(CELLS):
        return links
    at_a_blank = build.near(build.complement(covered), tiling.contact_moves(CELLS, places.LINKS), places.LINKS)
    return build.minus(links, at_a_blank)


@primitive
def congruent(tiling: Tiling, a: Argument, b: Argument, turns: Argument) -> Value:
    """One of the turns, and a slide, carry one area onto the other. 0 to 3 are quarter turns; 4 to 7 mirror first.
    On hexagons 0 to 5 are sixths of a turn, and 6 to 11 mirror first. One of the two may be a shape or a pattern.
    Example: for each adjacent a, b in regions: not congruent(shaded & a, shaded & b, 0 to 3)"""
    chosen = turns.set()
    parts = chosen.parts if isinstance(chosen, ex.Join) else (chosen,)
    if not all(isinstance(part, ex.Range | ex.Single) for part in parts):
        raise turns.misfit("a set of plain numbers, such as `0 to 3`,")
    limits = [[turns.having(end).constant(0, 2 * tiling.rotations - 1) for end in part.children] for part in parts]
    numbers = sorted({turn for each in limits for turn in range(each[0], each[-1] + 1)})
    if shape := _shape(tiling, b):
        return has_shape(a.area(CELLS), shape, tuple(_undone(tiling, turn) for turn in numbers))
    if shape := _shape(tiling, a):
        return has_shape(b.area(CELLS), shape, tuple(numbers))
    return ex.Congruent(a.area(CELLS), b.area(CELLS), tuple(numbers))


def _shape(tiling: Tiling, given: Argument) -> BankShape | None:
    if not isinstance(given.value, str):
        return given.value if isinstance(given.value, BankShape) else None
    pattern = shapes.from_spec(given.value, tiling)
    if shapes.spelt(pattern, tiling) != (pattern,):
        raise PuzzlelangError("this is no shape", given.span, 'write a connected pattern such as "##/#."')
    return BankShape(((0, pattern),), build.number(0))


def _undone(tiling: Tiling, turn: int) -> int:
    """The turn back. One that mirrors is its own."""
    return -turn % tiling.rotations if turn < tiling.rotations else turn


@primitive
def taken_from(areas: Argument, bank: Argument) -> Value:
    """Each area has a shape of the bank, turned or mirrored, and none is used more often than the bank holds it.
    Example: taken_from(groups(shaded), bank)"""
    match bank.value:
        case GridName(Given(content=Shapes()) as given):
            return supplies(given, areas, "<=")
    raise bank.misfit("a bank of shapes", "declare one: `given bank: shapes = pentominoes`")


def _lettered(tiling: Tiling, word: str, patterns: dict[str, str], letter: Argument) -> BankShape:
    if tiling is not SQUARES:
        raise no_meaning(f"`{word}`", tiling, letter.span, "give the shapes in a bank")
    return BankShape(tuple((places.letter_number(name), each) for name, each in patterns.items()), letter.number())


@primitive
def pentomino(tiling: Tiling, letter: Argument) -> Value:
    """The shape of five cells that a letter names: F, I, L, N, P, T, U, V, W, X, Y or Z. It is for `same_shape`.
    Example: for each c in clues: same_shape(group(shaded, c), pentomino(clues(c)))"""
    return _lettered(tiling, "pentomino", shapes.PENTOMINOES, letter)


@primitive
def tetromino(tiling: Tiling, letter: Argument) -> Value:
    """The shape of four cells that a letter names: I, L, O, S or T. It is for `same_shape`.
    Example: for each c in clues: same_shape(group(shaded, c), tetromino(clues(c)))"""
    return _lettered(tiling, "tetromino", shapes.TETROMINOES, letter)


@primitive
def mirrored(area: Argument, centre: Argument) -> Value:
    """The cells turned by half about a cell, a link or a vertex, as far as they stay on the board.
    Example: for each c in clues: mirrored(shaded, c) are shaded"""
    return ex.Mirrored(area.area(CELLS), centre.place(places.POINTS | places.EDGES))


@primitive
def windows(tiling: Tiling, high: Argument, wide: Argument) -> Value:
    """Every block of that height and width that fits on the board.
    Example: for each w in windows(3, 3): some(shaded & w)"""
    if not all(isinstance(each.number(), ex.Int) for each in (high, wide)):
        return _blocks(high.number(), wide.number())
    rows, columns = extent(high, 1), extent(wide, 1)
    block = [tiling.cell(row, column) for row in range(1, rows + 1) for column in range(1, columns + 1)]
    return _placements(build.every(CELLS), [tuple((move, "#") for move in tiling.form(block, 0))])


def _blocks(high: Node, wide: Node) -> Collection:
    """The windows of a size that the spec does not spell out."""

    def branch() -> ValueBranch:
        corner, one = variable(CELLS), build.number(1)
        sides = [ex.Range(build.number(0), build.arithmetic("-", side, one)) for side in (high, wide)]
        block = slid(build.single(corner), *sides)
        is_whole = build.compare("=", build.count(block), build.arithmetic("*", high, wide))
        sized = (build.compare(">=", side, one) for side in (high, wide))
        return ValueBranch((build.member(corner, build.every(CELLS)), *sized, is_whole), block)

    return Collection(lambda: [branch()])


@primitive
def matches(tiling: Tiling, area: Argument, pattern: Argument) -> Value:
    """Every place where a pattern occurs, turned or mirrored: `#` is in the area, `.` is not, `?` is anything.

    Spaces separate the rows: `"## #."` is a block with three cells in the area. On hexagons `/` does.
    Example: no(matches(shaded, "###"))"""
    text = pattern.text()
    if tiling is not SQUARES and "/" not in text and len(text.split()) > 1:
        hint = 'separate the rows by `/`: every second lies half a cell to the right, so "##/#?" is a triangle'
        raise no_meaning("a pattern of squares", tiling, pattern.span, hint)
    lines = text.split() if tiling is SQUARES else text.replace("/", " ").split()
    spots = [(y, x, sign) for y, line in enumerate(lines) for x, sign in enumerate(line) if sign != "?"]
    if not spots or len(set(map(len, lines))) != 1 or any(sign not in "#." for _, _, sign in spots):
        hint = 'write rows of equal length from `#`, `.` and `?`, as in "## #."'
        raise PuzzlelangError("this is no pattern", pattern.span, hint)
    widest = min(MAX_OFFSET, tiling.longest_move)
    if max(len(lines), len(lines[0])) > widest or len(spots) > 10 * MAX_OFFSET:
        raise LimitError(f"a pattern may span at most {widest} cells, and fix {10 * MAX_OFFSET}", pattern.span)
    cells, signs = [tiling.cell(y + 1, x + 1) for y, x, _ in spots], [sign for _, _, sign in spots]
    turned = (zip(tiling.form(cells, turn), signs, strict=True) for turn in range(2 * tiling.rotations))
    return _placements(area.area(CELLS), sorted({tuple(sorted(shape)) for shape in turned}))


def _placements(area: Node, patterns: list[tuple[tuple[Move, str], ...]]) -> Collection:
    """The cells of each place where one of these patterns lies: a move to each of its cells, with its `#` or `.`."""

    def placed(pattern: tuple[tuple[Move, str], ...]) -> ValueBranch:
        (start, first_sign), *others = sorted(pattern, key=lambda spot: spot[1])  # a `#` first, if there is one
        anchor = variable(CELLS)
        clauses: list[Node] = [build.member(anchor, area if first_sign == "#" else build.complement(area))]
        moves = [start.seen_from(start)]
        for move, sign in others:
            moves.append(move.seen_from(start))
            cell = build.near(build.single(anchor), moves[-1:], CELLS)
            clauses.append(build.some(build.meet(cell, area) if sign == "#" else build.minus(cell, area)))
        return ValueBranch(tuple(clauses), build.near(build.single(anchor), moves, CELLS))

    return Collection(lambda: [placed(pattern) for pattern in patterns])
