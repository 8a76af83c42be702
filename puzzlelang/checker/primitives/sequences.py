"""Sets that have an order."""

from __future__ import annotations

from collections.abc import Callable

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, VERTICES, Kind, Sort
from puzzlelang.board.tiling import Tiling
from puzzlelang.checker import operators, values
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.counterparts import missing_direction, no_meaning
from puzzlelang.checker.found_clues import FoundClue
from puzzlelang.checker.primitives.registry import constant, primitive
from puzzlelang.checker.singletons import at_most_one, for_members, only_one
from puzzlelang.checker.values import Collection, Sequence, Strand, Value, ValueBranch
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Unknown
from puzzlelang.model.grids.figures import Shapes


def _lanes(side: Sort) -> Collection:
    return values.over(build.every(frozenset({side})), lambda head: _lane(side, head))


@primitive
def beam(tiling: Tiling, has_holes: bool, place: Argument, direction: Argument, among: Argument) -> Value:
    """The members of a set that lie straight ahead, nearest first, up to the border. Links must run that way.
    Example: for each c in clues: count(beam(c, east, line)) = clues(c)"""
    kept = among.area()
    if not any(kept.kind <= family for family in (CELLS, VERTICES, places.ALL_LINKS, places.ALL_EDGES)):
        raise among.misfit("a set of cells, of vertices, of links or of edges")
    if not tiling.has_straight_edges:
        _check_beam(tiling, place, direction, kept.kind)
    track = ex.Beam(place.place(), tuple(direction.directions().items()), kept.kind)
    return _straight_ahead(tiling, has_holes, Strand(track), kept)


@primitive
def _across(tiling: Tiling, has_holes: bool, line: Argument, rays: Argument) -> Value:
    """The edges that rays of cells cross, the last one on the rim included."""
    edges, _ = line.line()
    if not edges.kind <= places.EDGES:
        raise line.misfit("a line along the gridlines", "`around(links, edges)` gives the edges that links cross")
    strands: list[Strand] = []
    for track, kept, binders in rays.sequence().strands:
        if not (isinstance(track, ex.Beam) and track.kind == CELLS and kept is None):
            raise rays.misfit("a whole ray", "write `(line across ray(c, d))` first, and then `until` or `while`")
        crossing = Strand(ex.Beam(track.place, track.ways, places.EDGES), None, binders)
        strands += _straight_ahead(tiling, has_holes, crossing, edges).strands
    return Sequence(tuple(strands))


def _straight_ahead(tiling: Tiling, has_holes: bool, beam: Strand, members: Node) -> Sequence:
    """The members on a beam. The board has both sides of a hole, so one that crosses edges must be stopped there."""
    strands = [beam]
    assert isinstance(beam.track, ex.Beam)
    if has_holes and beam.track.place.kind == CELLS and beam.track.kind <= places.EDGES:
        moves = (tiling.beam_moves(CELLS, way, places.EDGES) for way, _ in beam.track.ways)
        far_sides = (build.near(build.every(CELLS), each, places.EDGES) for each in moves)
        strands = list(map(Strand.keep_while, Sequence((beam,)).apart(), far_sides))
    is_all = members == build.every(beam.track.kind)
    return Sequence(tuple(strand if is_all else strand.keep(members) for strand in strands))


def _check_beam(tiling: Tiling, place: Argument, direction: Argument, kind: Kind) -> None:
    origin = place.place().kind
    if origin & (VERTICES | places.EDGES) or kind == VERTICES or (origin & places.LINKS and kind != CELLS):
        what = f"a straight line of {values.kind_name(kind)} from {values.kind_name(origin, one=True)}"
        raise no_meaning(what, tiling, place.span, "look from a cell: only cells and their links lie in line")
    for way in direction.directions():
        if way not in tiling.compass:
            raise missing_direction(way, tiling, direction.span)


def _lane(side: Sort, place: Node) -> Sequence:
    return Sequence((Strand(ex.Lane(side, place)),))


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
    if len(place.kind) == 1:
        return _lane(next(iter(place.kind)), place)
    heads = {side: ex.variable(frozenset({side})) for side in places.ordered(place.kind)}
    binders = {
        side: ex.In(head, build.meet(build.single(place), build.every(head.kind))) for side, head in heads.items()
    }
    return Sequence(tuple(Strand(ex.Lane(side, head), None, (binders[side],)) for side, head in heads.items()))


@primitive
def ring(tiling: Tiling, cell: Argument) -> Value:
    """The eight cells around a cell, or the six around a hexagon, clockwise and circular. The border breaks the ring.
    Example: for each c in clues: count(runs(shaded along ring(c))) = 1"""
    place = cell.place(CELLS | VERTICES)
    if place.kind & VERTICES and not tiling.has_straight_edges:
        raise no_meaning("a ring around a vertex", tiling, cell.span, "write `neighbours(v)`, or `around(v, cells)`")
    return Sequence((Strand(ex.Ring(place)),))


@primitive
def first(tiling: Tiling, sequence: Argument, number: Argument | None = None) -> Value:
    """The first member of a sequence, as a set; of several rays, the first of each; of runs, the first run.
    `first(sequence, n)` is the sequence of its first n members.
    Example: for each c in top: value(number, first(shaded & facing(c))) = top(c)"""
    if number is None:
        return _end(sequence, last=False)
    strands = sequence.sequence().apart()
    return Sequence(tuple(each.keep(_ranked(tiling, each, "<=", number.number())) for each in strands))


@primitive
def nth(tiling: Tiling, sequence: Argument, number: Argument) -> Value:
    """The member of a sequence that has this number, counted from 1, as a set.
    Of runs, that run; of a list, that entry.
    Example: for each c in top: nth(shaded along facing(c), top(c)) is clues"""
    wanted = number.number()
    if (clue := sequence.as_list) and clue.grid.content != Shapes():
        index = build.arithmetic("-", wanted, build.number(1))
        if isinstance(clue.grid, Unknown):
            return FoundClue(clue.grid, clue.place).entry(index)
        return ex.Item(clue.grid.name, clue.place, index)

    def picked(strand: Strand) -> Node:
        return only_one(_ranked(tiling, strand, "=", wanted))

    if isinstance(sequence.value, Collection):
        return _pick(sequence, picked)
    return build.join(*(values.closed(each.binders, picked(each)) for each in sequence.sequence().apart()))


@primitive
def up_to(tiling: Tiling, member: Argument, sequence: Argument) -> Value:
    """A sequence as far as one of its members, that one included.
    Example: for each c in clues: count(runs(shaded along up_to(c, row(c)))) = clues(c)"""

    def cut(strand: Strand) -> Strand:
        place = member.place(strand.track.kind)
        return strand.keep(build.join(Strand(strand.track).before(place, tiling), build.single(place)))

    return Sequence(tuple(map(cut, _leading_to(member, sequence.sequence()).apart())))


@primitive
def _before(tiling: Tiling, member: Argument, sequence: Argument) -> Value:
    """The library's `before`. It is `until`, but only on the strand with the member, and past the gaps in a ring."""
    whole = sequence.sequence()
    if not at_most_one(member.set()):
        return operators.infix("until", sequence, member)
    strands: list[Strand] = []
    for strand in _leading_to(member, whole).strands:
        if isinstance(strand.track, ex.Ring):
            strands.append(strand.keep(Strand(strand.track).before(member.place(strand.track.kind), tiling)))
        else:
            alone = sequence.having(Sequence((strand,)))
            strands += alone.having(operators.infix("until", alone, member)).sequence().strands
    return Sequence(tuple(strands))


def _leading_to(member: Argument, sequence: Sequence) -> Sequence:
    """Of strands that run side by side, such as a cell's rays, those that hold the member. If none does, all."""
    strands, here = sequence.apart(), member.area()
    if len(strands) == 1 and all(at_most_one(binder.area) for binder in strands[0].binders):
        return sequence
    in_none = build.negation(build.some(build.meet(here, member.having(sequence).set())))

    def if_it_leads_there(strand: Strand) -> Strand:
        in_this = build.some(build.meet(here, strand._replace(binders=()).members))
        kind = strand.track.kind
        return strand.keep(build.conditional(build.disjunction(in_this, in_none), build.every(kind), build.empty(kind)))

    return Sequence(tuple(map(if_it_leads_there, strands)))


@primitive
def leg(tiling: Tiling, sequence: Argument, marks: Argument, number: Argument) -> Value:
    """The members of a sequence from the mark with this number, counted from 1, up to the next mark.
    Example: for each c in clues: count(leg(route(flow, c), turn(flow), 1)) = clues(c)"""

    def leg_of(strand: Strand) -> Node:
        whole, wanted = strand._replace(binders=()), number.number()
        place, marked = ex.variable(strand.track.kind), whole.keep(marks.area(strand.track.kind))
        if isinstance(strand.track, ex.Route):
            passed = ex.Position(strand.track, marked.test, place, wanted)
            return ex.Where(whole.test, place, build.compare("=", passed, wanted))
        so_far = build.meet(build.join(whole.before(place, tiling), build.single(place)), marked.test)
        return build.where(place, whole.members, build.compare("=", build.count(so_far), wanted))

    return build.join(*(values.closed(each.binders, leg_of(each)) for each in sequence.sequence().apart()))


def _ranked(tiling: Tiling, strand: Strand, operator: str, number: Node) -> Node:
    """The members of a strand whose position compares so with a number."""
    place, strand = ex.variable(strand.track.kind), strand._replace(binders=())
    if isinstance(strand.track, ex.Route):
        rank = ex.Position(strand.track, strand.test, place, number)
        return ex.Where(strand.test, place, build.compare(operator, rank, number))
    return build.where(place, strand.members, build.compare(operator, _rank(tiling, strand, place), number))


def _rank(tiling: Tiling, strand: Strand, place: Node) -> Node:
    return build.arithmetic("+", build.count(strand.before(place, tiling)), build.number(1))


@primitive
def _position(tiling: Tiling, place: Argument, sequence: Argument, counted: Argument) -> Value:
    """The library's `position`, which is `counted` there from what comes before the place.

    Along a route it is quicker to number all places at once, and in a ring the count must go on past the border.
    """
    if at_most_one(place.set()):
        place.place()  # has the call made again for the set's member, so that an empty set gives no value
    match sequence.sequence().strands:
        case [Strand(ex.Route() as route, _, binders) as strand]:
            number: Node = ex.Position(route, strand.test, place.place(), None)
            return ex.Max(build.bag([build.branch(binders, number)])) if binders else number
        case [Strand(ex.Ring()) as strand] if place.is_place:
            return _rank(tiling, strand, place.place())
    return counted.value


@primitive
def last(sequence: Argument) -> Value:
    """The last member of a sequence, as a set; of runs, the last run.
    Example: for each t in paths: last(t) is shaded"""
    return _end(sequence, last=True)


def _end(sequence: Argument, last: bool) -> Value:
    if isinstance(sequence.value, Collection):
        return _pick(sequence, lambda strand: ex.End(strand.track, strand.test, last))
    strands = sequence.sequence().apart()
    return build.join(*(values.closed(each.binders, ex.End(each.track, each.test, last)) for each in strands))


def _pick(items: Argument, picked: Callable[[Strand], Node]) -> Value:
    """One of the items that are gathered along a sequence. `picked` chooses among the places that give an item."""
    match items.collection().branches():
        case [ValueBranch(clauses, item, Node() as order) as only]:
            binder = only.binders[-1]
            tests, other = clauses[clauses.index(binder) + 1 :], ex.variable(binder.var.kind)
            members = build.where(other, binder.area, build.conjunction(*tests).substitute(binder.var, other))
            value = for_members(ex.In(binder.var, picked(Strand(order, members))), item)
            for outer in reversed(only.binders[:-1]):
                if value is not None:
                    value = for_members(outer, value)
            if value is not None:
                return value
    raise items.misfit("a sequence", "only what is gathered along one sequence has an order, such as its `runs`")


@primitive
def runs(sequence: Argument) -> Value:
    """The unbroken stretches of a sequence, in order: `runs(shaded along ring(c))`.
    Example: for each r in rows, s in runs(shaded along r): count(s) <= 2"""

    def run_of(strand: Strand) -> ValueBranch:
        *binders, track, test = values.renamed(strand.binders, strand.track, strand.test)
        start = ex.variable(track.kind)
        run = Sequence((Strand(track, ex.Run(track, test, start)),))
        return ValueBranch((*binders, build.member(start, ex.Starts(track, test))), run, track)

    strands = sequence.sequence().apart()
    return Collection(lambda: list(map(run_of, strands)))


constant("rows", _lanes(Sort.LEFT), "The rows, each from left to right.", "for each r in rows: some(shaded & r)")
constant("columns", _lanes(Sort.TOP), "The columns, each from the top.", "for each r in columns: first(r) is shaded")
