"""The words built into the language. Each one's docstring is its entry in the reference."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from puzzlelang.checking import values
from puzzlelang.checking.values import Argument, Branch, Collection, Grid, Sequence, Strand, Value
from puzzlelang.errors import LimitError, PuzzlelangError
from puzzlelang.limits import MAX_OFFSET
from puzzlelang.model import build, places
from puzzlelang.model.genre import Given
from puzzlelang.model.places import CELLS, VERTICES, Direction, Kind, Sort
from puzzlelang.model.tree import NUMBER, TRUTH, Node, variable

PRIMITIVES: dict[str, Callable[..., Value]] = {}
Word = TypeVar("Word", bound=Callable[..., Value])


def primitive(word: Word) -> Word:
    PRIMITIVES[word.__name__.rstrip("_")] = word
    return word


def _constant(name: str, value: Value, meaning: str, example: str) -> None:
    def word() -> Value:
        return value

    word.__doc__ = f"{meaning} Example: {example}"
    PRIMITIVES[name] = word


def _lanes(side: Sort) -> Collection:
    return values.over(build.every(frozenset({side})), lambda head: _lane(side, head))


_constant("true", build.TRUE, "The statement that always holds.", "if some(clues) then connected(shaded) else true")
_constant("false", build.FALSE, "The statement that never holds.", "for each c in clues where c is shaded: false")
_constant("cells", build.every(CELLS), "All cells.", "visited(line) = cells")
_constant("vertices", build.every(VERTICES), "All points where gridlines meet.", "visited(fence) = vertices")
_constant("links", build.every(places.LINKS), "All links: each joins two adjacent cells.", "no(links within shaded)")
_constant("edges", build.every(places.EDGES), "All edges: each joins two adjacent vertices.", "some(edges - fence)")
_constant("everywhere", build.every(places.EVERYWHERE), "All places where a clue can stand.", "lies(everywhere) = 0")
_constant("letters", build.every(places.LETTERS), "The letters that stand for numbers.", "total(code, letters) = 10")
_constant("rows", _lanes(Sort.LEFT), "The rows, each from left to right.", "for each r in rows: some(shaded & r)")
_constant("columns", _lanes(Sort.TOP), "The columns, each from the top.", "for each r in columns: first(r) is shaded")
for _sort in (Sort.RISING_LINK, Sort.FALLING_LINK, Sort.RISING_EDGE, Sort.FALLING_EDGE):
    _slope, _ends = "/" if "rising" in _sort.value else "\\", "cells" if "link" in _sort.value else "vertices"
    _name, _area = f"{_sort.value}s", "shaded" if _ends == "cells" else "visited(fence)"
    _meaning = f"The diagonals `{_slope}` between {_ends}."
    _constant(_name, build.every(frozenset({_sort})), _meaning, f"no({_name} within {_area})")
for _way in ("north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"):
    _constant(_way, getattr(places, _way.upper()), "A direction.", f"no(shaded & step(clues, {_way}))")


@primitive
def some(things: Argument) -> Value:
    """The set or the collection is not empty.
    Example: for each r in regions: some(shaded & r)"""
    if not things.is_collection:
        return build.some(things.set())
    return build.negation(build.for_all(things.bag(lambda _: build.FALSE).args))


@primitive
def count(things: Argument) -> Value:
    """The number of members of a set or of a collection.
    Example: count(shaded) = 10"""
    if not things.is_collection:
        return build.count(things.set())
    ones = things.bag(lambda _: build.number(1))
    clauses = ones.args[0].args[0] if len(ones.args) == 1 else ()
    if clauses and clauses[0].op == "in" and all(clause.op != "in" for clause in clauses[1:]):
        return build.count(build.where(clauses[0].args[0], clauses[0].args[1], build.conjunction(*clauses[1:])))
    return Node("sum", (ones,), NUMBER)


@primitive
def sum_(numbers: Argument) -> Value:
    """The sum of the numbers that have a value.
    Example: sum(number(c) for each c in shaded) = 20"""
    return Node("sum", (numbers.bag(Argument.number),), NUMBER)


@primitive
def product(numbers: Argument) -> Value:
    """The product of the numbers that have a value.
    Example: for each w in windows(1, 2): product(values(number, w)) != 12"""
    return Node("product", (numbers.bag(Argument.number),), NUMBER)


@primitive
def max_(numbers: Argument) -> Value:
    """The greatest of the numbers. Of none, it has no value.
    Example: for each r in regions: max(values(number, r)) = count(r)"""
    return Node("max", (numbers.bag(Argument.number),), NUMBER)


@primitive
def min_(numbers: Argument) -> Value:
    """The least of the numbers. Of none, it has no value.
    Example: min(count(shaded & r) for each r in rows) = 2"""
    negated = numbers.bag(lambda item: build.arithmetic("-", build.number(0), item.number()))
    return build.arithmetic("-", build.number(0), Node("max", (negated,), NUMBER))


@primitive
def distinct(numbers: Argument) -> Value:
    """No number repeats.
    Example: distinct(count(shaded & r) for each r in rows)"""
    return Node("distinct", (numbers.bag(Argument.number),), TRUTH)


@primitive
def union(sets: Argument) -> Value:
    """All members of the sets of a collection, as one set.
    Example: shaded = union(matches(shaded, "##"))"""
    return gather(sets.bag(Argument.set))


def gather(sets: Node) -> Node:
    return build.set_of("union", frozenset().union(*(each.args[1].kind for each in sets.args)), sets)


@primitive
def every(like: Argument) -> Value:
    """All places of the same kind as those of a set: `every(line)` is all that the line could use.
    Example: count(every(line) - line) = 6"""
    return build.every(like.area().kind)


@primitive
def around(place: Argument, among: Argument) -> Value:
    """The members of the second set that meet the place: a cell's sides or corners, a vertex's cells, a link's ends.
    Example: for each v in vertices: count(around(v, shaded)) != 3"""
    source, targets = place.area(), among.area()
    moves = places.contact_moves(source.kind, targets.kind)
    if source.kind and targets.kind and not moves:
        message = f"{values.kind_name(targets.kind)} never meet {values.kind_name(source.kind)}"
        raise PuzzlelangError(message, among.span)
    return build.meet(build.near(source, moves, targets.kind), targets)


@primitive
def ends(line: Argument) -> Value:
    """The cells that links join, or the vertices that edges join.
    Example: for each l in line: some(ends(l) & shaded)"""
    links, kind = line.line()
    return build.near(links, places.contact_moves(links.kind, kind), kind)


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
    return build.set_of("inside", CELLS, links)


@primitive
def offset(place: Argument, down: Argument, right: Argument) -> Value:
    """The place that many cells down and to the right, as a set: it is empty off the board.
    Example: for each c in shaded: no(shaded & offset(c, 2, 0))"""
    source = place.area()
    steps = (_extent(each, -MAX_OFFSET) for each in (down, right))
    return _moved(source, places.offset_moves(source.kind, *steps))


@primitive
def step(place: Argument, direction: Argument) -> Value:
    """The next place in a direction, or in each of several, as a set.
    Example: for each c in shaded: step(c, south) is shaded"""
    source = place.area()
    return _each_way(source, direction, lambda way: places.offset_moves(source.kind, *way))


@primitive
def exit_(point: Argument, direction: Argument) -> Value:
    """The link that leaves a cell, or the edge that leaves a vertex, in a direction or in each of several.
    Example: for each c in clues: some(line & exit(c, {north, south}))"""
    source = point.area(CELLS | VERTICES)
    if source.kind not in (CELLS, VERTICES):
        raise point.misfit("a cell or a vertex")
    kind = places.ALL_LINKS if source.kind == CELLS else places.ALL_EDGES
    return _each_way(source, direction, lambda way: places.beam_moves(source.kind, way, kind))


def _extent(cells: Argument, least: int) -> int:
    if (number := cells.number()).op == "const" and abs(number.args[0]) > MAX_OFFSET:
        raise LimitError(f"an offset or a window may span at most {MAX_OFFSET} cells", cells.span)
    return cells.constant(least, MAX_OFFSET)


def _moved(source: Node, moves: tuple[places.Move, ...]) -> Node:
    return build.near(source, moves, frozenset(move.target for move in moves))


def _each_way(source: Node, direction: Argument, moves: Callable[[Direction], tuple[places.Move, ...]]) -> Node:
    ways = direction.directions()
    certain = tuple(move for way, holds in ways.items() if holds == build.TRUE for move in moves(way))
    possible = [
        build.conditional(holds, _moved(source, moves(way)), build.empty())
        for way, holds in ways.items()
        if holds != build.TRUE
    ]
    reached = build.join(*([_moved(source, certain)] if certain else []), *possible)
    whole = next((kind for kind in (places.LINKS, places.EDGES) if reached.kind and reached.kind < kind), None)
    return build.join(reached, build.empty(whole)) if whole else reached


@primitive
def opposite(direction: Argument) -> Value:
    """The direction turned by half.
    Example: for each c in arrows: no(shaded & ray(c, opposite(arrow(c))))"""
    return _turned(direction, lambda way: way.opposite)


@primitive
def clockwise(direction: Argument) -> Value:
    """The direction turned by a quarter, to the right.
    Example: for each c in arrows: leaves(line, c, clockwise(arrow(c)))"""
    return _turned(direction, lambda way: way.clockwise)


def _turned(direction: Argument, turn: Callable[[Direction], Direction]) -> Value:
    if isinstance(direction.value, Direction):
        return turn(direction.value)
    branches = [Branch((holds,), turn(way)) for way, holds in direction.directions().items()]
    return Collection(lambda: branches)


@primitive
def arrow(grid: Argument, place: Argument) -> Value:
    """The direction of a grid's arrow at a place. With one grid of arrows, `arrow(c)` will do.
    Example: for each c in arrows: some(shaded & ray(c, arrow(arrows, c)))"""
    given = grid.value.declared if isinstance(grid.value, Grid) else None
    if not (isinstance(given, Given) and given.arrows):
        raise grid.misfit("a grid of arrows", "declare one, as in `given clues: number with arrow on cells`")
    at = place.place()
    branches = [Branch((Node("points", (given.name, at, way), TRUTH),), way) for way in given.arrows]
    return Collection(lambda: branches)


@primitive
def beam(place: Argument, direction: Argument, among: Argument) -> Value:
    """The members of a set that lie straight ahead, nearest first, up to the border. Links must run that way.
    Example: for each c in clues: count(beam(c, east, line)) = clues(c)"""
    kept = among.area()
    if not any(kept.kind <= family for family in (CELLS, VERTICES, places.ALL_LINKS, places.ALL_EDGES)):
        raise among.misfit("a set of cells, of vertices, of links or of edges")
    track = build.set_of("beam", kept.kind, place.place(), tuple(direction.directions().items()))
    return Sequence((Strand(track, None if kept.op == "every" else kept),))


def _lane(side: Sort, place: Node) -> Sequence:
    return Sequence((Strand(build.set_of("lane", CELLS, side, place)),))


@primitive
def row(cell: Argument) -> Value:
    """The row of a cell, from left to right.
    Example: for each c in clues: count(shaded & row(c)) = clues(c)"""
    return _lane(Sort.LEFT, cell.place(CELLS))


@primitive
def column(cell: Argument) -> Value:
    """The column of a cell, from top to bottom.
    Example: for each c in clues: some(shaded & column(c))"""
    return _lane(Sort.TOP, cell.place(CELLS))


@primitive
def facing(outside: Argument) -> Value:
    """The row or column in front of an outside clue, from the clue inward.
    Example: for each c in top: count(shaded & facing(c)) = top(c)"""
    place = outside.place(places.OUTSIDE)
    if len(place.kind) != 1:
        raise PuzzlelangError("this place may be on several sides", outside.span, "take one side at a time")
    return _lane(next(iter(place.kind)), place)


@primitive
def ring(cell: Argument) -> Value:
    """The eight cells around a cell, clockwise and circular. The border breaks the ring.
    Example: for each c in clues: count(runs(shaded along ring(c))) = 1"""
    place = cell.place(CELLS | VERTICES)
    return Sequence((Strand(build.set_of("ring", place.kind, place)),))


@primitive
def row_number(cell: Argument) -> Value:
    """The number of a cell's row, from 1.
    Example: for each c in shaded: number(c) != row_number(c)"""
    return Node("coordinate", (cell.place(CELLS | VERTICES | places.OUTSIDE), 0), NUMBER)


@primitive
def column_number(cell: Argument) -> Value:
    """The number of a cell's column, from 1.
    Example: for each c in shaded: odd(row_number(c) + column_number(c))"""
    return Node("coordinate", (cell.place(CELLS | VERTICES | places.OUTSIDE), 1), NUMBER)


@primitive
def first(sequence: Argument) -> Value:
    """The first member of a sequence, as a set; of several rays, the first of each.
    Example: for each c in top: value(number, first(shaded & facing(c))) = top(c)"""
    return _end(sequence, False)


@primitive
def last(sequence: Argument) -> Value:
    """The last member of a sequence, as a set.
    Example: for each t in paths: last(t) is shaded"""
    return _end(sequence, True)


def _end(sequence: Argument, last: bool) -> Node:
    strands = sequence.sequence().apart()
    return build.join(*(build.set_of("end", each.track.kind, each.track, each.test, last) for each in strands))


@primitive
def runs(sequence: Argument) -> Value:
    """The unbroken stretches of a sequence, in order: `runs(shaded along ring(c))`.
    Example: for each r in rows, s in runs(shaded along r): count(s) <= 2"""

    def of(strand: Strand) -> Collection:
        track, test = strand.track, strand.test
        return values.over(
            build.set_of("starts", track.kind, track, test),
            lambda start: Sequence((Strand(track, build.set_of("run", track.kind, track, test, start)),)),
            track,
        )

    collections = [of(strand) for strand in sequence.sequence().apart()]
    return Collection(lambda: [branch for each in collections for branch in each.branches()])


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
    parts = chosen.args if chosen.op == "join" else (chosen,)
    if not all(part.op in ("range", "single") for part in parts):
        raise turns.misfit("a set of plain numbers, such as `0 to 3`,")
    limits = [[turns.having(end).constant(0, 7) for end in part.args] for part in parts]
    numbers = sorted({turn for each in limits for turn in range(each[0], each[-1] + 1)})
    return Node("congruent", (a.area(CELLS), b.area(CELLS), tuple(numbers)), TRUTH)


@primitive
def mirrored(area: Argument, centre: Argument) -> Value:
    """The cells turned by half about a cell, a link or a vertex, as far as they stay on the board.
    Example: for each c in clues: mirrored(shaded, c) are shaded"""
    return build.set_of("mirrored", CELLS, area.area(CELLS), centre.place(places.POINTS | places.EDGES))


@primitive
def windows(high: Argument, wide: Argument) -> Value:
    """Every block of that height and width that fits on the board.
    Example: for each w in windows(3, 3): some(shaded & w)"""
    rows, columns = _extent(high, 1), _extent(wide, 1)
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
