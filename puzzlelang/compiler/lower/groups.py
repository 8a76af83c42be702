"""Lowers groups and connectivity to reachability."""

from __future__ import annotations

from puzzlelang.analysis.statements import without
from puzzlelang.board import places
from puzzlelang.board.places import CELLS, FIGURES, NUMBERS, VERTICES, Kind, Move, Sort
from puzzlelang.board.squares import SQUARES
from puzzlelang.compiler import logic, predicates, terms
from puzzlelang.compiler.logic import (
    TRUE,
    Definition,
    Formula,
    Input,
    Predicate,
    both,
    either,
    is_in,
    negate,
    relation,
    test,
)
from puzzlelang.compiler.lower.nodes import Defined, First
from puzzlelang.compiler.lower.scope import SETS, Scope, known, lowers
from puzzlelang.compiler.lower.sets import Limit, given_atom
from puzzlelang.compiler.quantifiers import exists, for_all, pinned
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable


def flood(x: Var, y: Var, seed: Formula, step: Formula) -> Predicate:
    """All that steps from x to y reach from the seeds y."""
    inputs = {"seed": Input(seed, "Y"), "step": Input(step, "XY", given="X")}
    return Definition("core/flood", {"X": x, "Y": y}, inputs).predicate("reached", "Y")


def adjacent(scope: Scope, joins: Node, x: Var, y: Var) -> Formula:
    if isinstance(joins, ex.Bag):
        return both(either(*(_tied(scope, branch, x, y) for branch in joins.branches)), test("!=", x, y))
    link, ways = Var(joins.kind), []
    # Two adjacent cells always have a link, but beside a hole two vertices may have no edge.
    joined = None if isinstance(joins, ex.Every) and joins.kind <= places.ALL_LINKS else scope.member(joins, link)
    for _, through, beyond in scope.genre.tiling.joins(joins.kind):
        is_joined = pinned(joined, link, terms.shift(x, through.offset)) if joined else TRUE
        ways.append(both(test("=", y, terms.shift(x, beyond.offset)), is_joined))
    return either(*ways)


def _tied(scope: Scope, branch: ex.Branch, x: Var, y: Var) -> Formula:
    """That one of the ties holds both. A tie has a predicate, as its cases would be squared."""
    (vars, met, inner), tie, z = scope.clauses(branch.clauses), branch.item, Var(x.kind)
    holds = relation("tie", [*vars, z], both(met, inner.member(tie, z)))
    return exists(vars, both(holds(*vars, x), holds(*vars, y)))


def connected(scope: Scope, area: Node, joins: Node) -> Formula:
    """All of the area is reached from one of its members."""
    y, z = Var(area.kind), Var(area.kind)
    return for_all([z], scope.member(area, z), _touched(scope, area, joins, y, _tried(scope, area, y))(z))


def _touched(scope: Scope, area: Node, joins: Node, y: Var, seed: Formula, within: Formula = TRUE) -> Predicate:
    """The groups of the seeds y, and some places outside the area.

    What the solver decides of the area is asked of the place that a step leaves, so the steps from there share a body.
    """
    x = Var(y.kind)
    fixed, chosen = logic.split_fixed(_stays_in(scope, area, joins, y))
    leaves = logic.substitute(chosen, {y: x})
    if not isinstance(joins, ex.Bag):
        return flood(x, y, both(seed, fixed), both(leaves, adjacent(scope, joins, x, y), fixed, within))
    tie, pulls, holds = Var(), [], []
    for tag, (vars, met, inner, members) in enumerate(scope.branches(_unconditional(joins))):
        # What the solver decides is asked once, of the pull; but a number has no values without its clause.
        settled, decided = logic.split_fixed(met) if all(var.is_place for var in vars) else (met, TRUE)
        if any(isinstance(part, logic.Or) for part in decided.walk()):  # else each way to pull would get each case
            decided = relation("tied", vars, both(settled, decided))(*vars)
        named = both(settled, test("=", tie, terms.Calc("tuple", (tag, *vars))))
        pulls.append(exists(vars, both(named, decided, inner.member(members, x))))
        holds.append(exists(vars, both(named, inner.member(members, y))))
    inputs = {
        "seed": Input(both(seed, fixed), "Y"),
        "pulls": Input(both(either(*pulls), leaves), "TX"),
        "holds": Input(both(either(*holds), fixed), "TY"),
    }
    return Definition("core/ties", {"T": tie, "X": x, "Y": y}, inputs).predicate("reached", "Y")


def _unconditional(ties: ex.Bag) -> ex.Bag:
    """The ties, with a branch of its own for each side of an `if`."""
    branches = []
    for each in ties.branches:
        match each.item:
            case ex.If(condition, then, otherwise):
                branches.append(build.branch([*each.clauses, condition], then))
                branches.append(build.branch([*each.clauses, build.negation(condition)], otherwise))
            case _:
                branches.append(each)
    return build.bag(dict.fromkeys(branches))


def closes_a_loop(scope: Scope, line: Node, points: Kind) -> Formula:
    """Some link of the line stays when its loose ends are peeled away."""
    x, link = Var(points), Var(line.kind)
    inputs = {"point": Input(TRUE, "X"), "line": Input(scope.member(line, link), "L")}
    exits = [join.through.offset for join in scope.genre.tiling.joins(line.kind)]
    peeled = Definition("core/forest", {"X": x, "L": link}, inputs, {"exits": exits}).predicate("peeled", "L")
    other = Var(line.kind)
    return exists([other], both(scope.member(line, other), negate(peeled(other))))


def _stays_in(scope: Scope, area: Node, joins: Node, y: Var) -> Formula:
    """That y, which is an end of a join, is in the area."""
    if not isinstance(joins, ex.Bag):
        ends = build.near(joins, scope.genre.tiling.contact_moves(joins.kind, area.kind), area.kind)
        if ends == area or (isinstance(area, ex.Join) and ends in area.parts):
            return TRUE
        if isinstance(area, ex.Minus) and area.area == ends:
            return negate(scope.member(area.taken, y))
    return scope.member(area, y)


def _tried(scope: Scope, area: Node, place: Var) -> Formula:
    """Places among which the area has one member: one that the rules put there if there is any, else its first."""
    x, index = Var(area.kind), Var()
    if figure := next((part for part in build.factors(area) if isinstance(part, ex.Figure) and part is not area), None):
        name, key = figure.grid, figure.key
        order = given_atom(
            scope, predicates.figure(name), name, (scope.place(key), FIGURES), (index, NUMBERS), (x, CELLS)
        )
        vacant = Input(negate(scope.member(without(area, figure) or area, x)), "X", given="X")
        scan = Definition("core/first", {"I": index, "X": x}, {"order": Input(order, "IX"), "vacant": vacant})
        last = Var()
        return exists([last], both(scan.predicate("scan", "I")(last), logic.substitute(order, {index: last, x: place})))
    member = scope.member(area, x)
    if points := places.ends_of(area.kind):
        return _first_link(scope, area, points, place)
    if area.kind not in (CELLS, VERTICES):
        return both(scope.member(area, place), negate(exists([x], both(member, test("<", x, place)))))
    sure = _sure_member(scope, area, x) if scope.uses("known_root") else logic.FALSE
    values = {
        "vertices": area.kind == VERTICES,
        "any_known": sure != logic.FALSE,
        "all_known": sure == member != logic.FALSE,
    }
    inputs = {"known": Input(sure, "X"), "vacant": Input(negate(member), "X", given="X")}
    scan = Definition(f"boards/{scope.genre.tiling.name}_root", {"X": x}, inputs, values)
    stays_on_board = scope.genre.tiling is SQUARES and not scope.genre.has_holes
    return Predicate(scan, "tried", (area.kind if stays_on_board else frozenset(Sort),))(place)


def _sure_member(scope: Scope, area: Node, x: Var) -> Formula:
    """That the rules put x in the area, whatever the answer: directly, or as an end of a link that they put there."""
    options = logic.disjuncts(scope.member(area, x))
    sure = either(*(option if option.is_fixed else known(scope.lowering.units, option, x) for option in options))
    if sure != logic.FALSE or not isinstance(area, ex.Near) or area.free:
        return sure
    source = Var(area.area.kind)
    if (sure_source := _sure_member(scope, area.area, source)) == logic.FALSE:
        return logic.FALSE
    sources = Defined(relation("known", [source], sure_source), (), source.kind)
    return scope.member(build.near(sources, area.moves, area.kind), x)


def _first_link(scope: Scope, links: Node, points: Kind, link: Var) -> Formula:
    """The first of the links at the one point that is tried among their ends."""
    tiling, point, own = scope.genre.tiling, Var(points), Var(link.kind)
    ends = build.near(links, tiling.contact_moves(links.kind, points), points)
    member = scope.member(links, own)
    if not isinstance(member, logic.Atom | logic.Use):  # it is also denied
        member = relation("member", [own], member)(own)
    ways: list[Formula] = []
    earlier: list[Formula] = []
    for move in tiling.contact_moves(points, links.kind):
        spot = terms.shift(point, move.offset)
        leaves = both(pinned(member, own, spot), is_in(frozenset({move.target}), spot))
        ways.append(both(test("=", link, spot), leaves, *map(negate, earlier)))
        earlier.append(leaves)
    return exists([point], both(_tried(scope, scope.lowering.stand_ins.get(ends, ends), point), either(*ways)))


@lowers(SETS, First)
def _first(scope: Scope, node: First, x: Var, limit: Limit) -> Formula:
    return both(_tried(scope, node.area, x), scope.member(node.area, x))


@lowers(SETS, ex.Group)
def _group(scope: Scope, node: ex.Group, x: Var, limit: Limit) -> Formula:
    if isinstance(node.joins, ex.Bag) or scope.lowering.is_fixed(node.joins):
        return both(touched(scope, node, x, limit), scope.member(node.area, x))
    area, joins, seeds = node.area, node.joins, node.seeds
    a, b = Var(node.kind), Var(node.kind)
    step = both(adjacent(scope, joins, a, b), _stays_in(scope, area, joins, b), _radius(scope, node, b, limit))
    return flood(a, b, both(scope.member(seeds, b), scope.member(area, b)), step)(x)


def touched(scope: Scope, group: ex.Group, x: Var, limit: Limit = None) -> Formula:
    """For a place x of the group's area, that it is in the group."""
    y = Var(group.kind)
    return _touched(scope, group.area, group.joins, y, scope.member(group.seeds, y), _radius(scope, group, y, limit))(x)


def _radius(scope: Scope, group: ex.Group, y: Var, limit: Limit) -> Formula:
    """A group of more than N members has N + 1 of them within N steps of its seed."""
    area, joins, seeds = group.area, group.joins, group.seeds
    limit = scope.lowering.largest.get((area, joins), limit)
    if limit is None or isinstance(joins, ex.Bag) or scope.genre.wraps or not scope.uses("bounded_groups"):
        return TRUE
    seed, moves = (
        (seeds.area, seeds.moves) if isinstance(seeds, ex.Near) else (seeds, [Move(s, 0, s) for s in area.kind])
    )
    spans = [span for move in moves if (span := scope.genre.tiling.reach(move)) is not None]
    if not isinstance(seed, ex.Single) or len(spans) < len(moves):
        return TRUE
    stride = 1 if joins.kind <= places.LINKS | places.EDGES else 2  # a diagonal is two steps
    radius = terms.calc("+", terms.calc("*", stride, limit), max(spans, default=0))
    return test("<=", terms.calc("steps", scope.place(seed.member), y), radius)


@lowers(SETS, ex.Leaders)
def _leaders(scope: Scope, node: ex.Leaders, x: Var, limit: Limit) -> Formula:
    area, joins = node.area, node.joins
    seed, y = variable(node.kind), Var(node.kind)
    own = scope.binding(seed, x).member(ex.Group(area, joins, build.single(seed)), y)
    inside = scope.member(area, x)
    if isinstance(joins, ex.Bag):  # else each of the area's cases would get its own copy of the ties
        inside = logic.relation("member", [x], inside)(x)
    return both(inside, negate(exists([y], both(own, test("<", y, x)))))
