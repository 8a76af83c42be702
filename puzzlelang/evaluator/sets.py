"""The meaning of sets, and of groups among them."""

from __future__ import annotations

from collections.abc import Set
from functools import lru_cache
from itertools import product

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator import geometry, routes, sieve
from puzzlelang.evaluator.evaluation import NOTHING, Evaluation, Thunk, means
from puzzlelang.model import build, shapes
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


@means(ex.Every)
def _every(evaluation: Evaluation, node: ex.Every) -> Thunk:
    return lambda: (
        evaluation.board.places(node.kind) | (evaluation.puzzle.letters() if node.kind & places.LETTERS else NOTHING)
    )


@means(ex.GridSet)
def _grid(evaluation: Evaluation, node: ex.GridSet) -> Thunk:
    name = node.grid
    if name in evaluation.puzzle.clues:
        return lambda: evaluation.givens.holding(name)
    if evaluation.puzzle.genre.unknowns[name].form != "parts":
        return lambda: frozenset(evaluation.found(name))
    return lambda: evaluation.board.links_within(evaluation.found(name))


@means(ex.Shown)
def _shown(evaluation: Evaluation, node: ex.Shown) -> Thunk:
    at = evaluation.thunk(node.place)
    return lambda: evaluation.givens.shown_at(node.grid, at())


@means(ex.Readings)
def _readings(evaluation: Evaluation, node: ex.Readings) -> Thunk:
    shown = evaluation.thunk(node.shown)
    return lambda: set(product(*(evaluation.givens.meant(node.grid, [number]) for number in shown())))


@means(ex.SymbolSet)
def _symbol(evaluation: Evaluation, node: ex.SymbolSet) -> Thunk:
    name, index = node.grid, node.index
    if name not in evaluation.puzzle.clues:
        return lambda: {place for place, value in evaluation.found(name).items() if value == index}
    token = evaluation.puzzle.genre.givens[name].symbols[index].token
    return lambda: {place for place, clue in evaluation.puzzle.clues[name].items() if clue.symbol == token}


@means(ex.Figures)
def _figures(evaluation: Evaluation, node: ex.Figures) -> Thunk:
    if node.meeting is None:
        return lambda: frozenset(evaluation.puzzle.figures.get(node.grid, ()))
    holders, cells = evaluation.givens.holders(node.grid), evaluation.thunk(node.meeting)
    return lambda: {key for cell in cells() for key in holders.get(cell, ())}


@means(ex.Single)
def _single(evaluation: Evaluation, node: ex.Single) -> Thunk:
    if isinstance(node.member, ex.Var) and node.member.form == "place":
        box = evaluation.box(node.member)
        return lambda: {box[0]}
    value = evaluation.thunk(node.member)
    return lambda: {value()} - {None}


@means(ex.Range)
def _range(evaluation: Evaluation, node: ex.Range) -> Thunk:
    low, high = evaluation.thunk(node.low), evaluation.thunk(node.high)
    return lambda: NOTHING if low() is None or high() is None else frozenset(range(low(), high() + 1))


@means(ex.Join)
def _join(evaluation: Evaluation, node: ex.Join) -> Thunk:
    parts = list(map(evaluation.thunk, node.parts))
    return parts[0] if len(parts) == 1 else lambda: NOTHING.union(*[part() for part in parts])


@means(ex.Meet)
def _meet(evaluation: Evaluation, node: ex.Meet) -> Thunk:
    if (filtered := _as_filter(node)) is not None:
        return evaluation.thunk(filtered)
    first, *rest = map(evaluation.thunk, node.parts)
    if node.kind != frozenset.intersection(*(each.kind for each in node.parts)):
        rest.append(evaluation.thunk(build.every(node.kind)))
    if len(rest) == 1:
        (other,) = rest
        return lambda: first() & other()
    return lambda: first().intersection(*[part() for part in rest])


@lru_cache(maxsize=1024)
def _as_filter(node: ex.Meet) -> Node | None:
    """A part that would test every place of the board, time and again, need only test those of the other parts."""
    for part in node.parts:
        if isinstance(part, ex.Where) and isinstance(part.area, ex.Every) and part.free and len(node.parts) > 1:
            others = (each for each in node.parts if each is not part)
            return ex.Where(build.meet(build.every(node.kind), *others), part.var, part.condition)
    return None


@means(ex.Minus)
def _minus(evaluation: Evaluation, node: ex.Minus) -> Thunk:
    area, taken = evaluation.thunk(node.area), evaluation.thunk(node.taken)
    return lambda: area() - taken()


@means(ex.Where)
def _where(evaluation: Evaluation, node: ex.Where) -> Thunk:
    area, var, condition = node.area, node.var, node.condition
    if not evaluation.board.wraps and sieve.pays(var, area, condition):
        return lambda: sieve.Sieve(evaluation, var).holding(condition, evaluation.value(area))
    box, members, holds = evaluation.box(var), evaluation.thunk(area), evaluation.thunk(condition)
    return lambda: {box[0] for box[0] in members() if holds()}


@means(ex.Union)
def _union(evaluation: Evaluation, node: ex.Union) -> Thunk:
    sets = evaluation.thunk(node.bag)
    return lambda: NOTHING.union(*sets())


@means(ex.Near)
def _near(evaluation: Evaluation, node: ex.Near) -> Thunk:
    members, move = evaluation.thunk(node.area), evaluation.board.mover(node.moves)
    return lambda: move(members())


@means(ex.Mirrored)
def _mirrored(evaluation: Evaluation, node: ex.Mirrored) -> Thunk:
    members, at = evaluation.thunk(node.area), evaluation.thunk(node.centre)
    return lambda: geometry.mirrored(evaluation.board, members(), at())


@means(ex.Inside)
def _inside(evaluation: Evaluation, node: ex.Inside) -> Thunk:
    links = evaluation.thunk(node.line)
    return lambda: geometry.inside(evaluation.board, links(), node.line.kind <= places.LINKS)


@means(ex.Group)
def _group(evaluation: Evaluation, node: ex.Group) -> Thunk:
    grouping, starts = evaluation.grouping(node.area, node.joins), evaluation.thunk(node.seeds)
    if isinstance(node.seeds, ex.Single) and isinstance(node.seeds.member, ex.Var):
        box = evaluation.box(node.seeds.member)
        return lambda: grouping().get(box[0], NOTHING)

    def reached() -> Set[Place]:
        group = grouping()
        found = list({id(group[seed]): group[seed] for seed in starts() if seed in group}.values())
        return found[0] if len(found) == 1 else NOTHING.union(*found)

    return reached


@means(ex.Leaders)
def _leaders(evaluation: Evaluation, node: ex.Leaders) -> Thunk:
    grouping = evaluation.grouping(node.area, node.joins)
    return lambda: set(map(min, {id(group): group for group in grouping().values()}.values()))


@means(ex.InnerBorders)
def _inner_borders(evaluation: Evaluation, node: ex.InnerBorders) -> Thunk:
    return lambda: evaluation.puzzle.inner_borders.get(node.grid, NOTHING)


@means(ex.FigureAt)
def _figure_at(evaluation: Evaluation, node: ex.FigureAt) -> Thunk:
    figures, holders = evaluation.puzzle.figures.get(node.grid, {}), evaluation.givens.holders(node.grid)
    at = evaluation.thunk(node.place)
    return lambda: {cell for key in holders.get(at(), ()) for cell in figures[key]}


@means(ex.Shaped)
def _shaped(evaluation: Evaluation, node: ex.Shaped) -> Thunk:
    grouping, index, tiling = (
        evaluation.grouping(node.area, node.joins),
        evaluation.thunk(node.index),
        evaluation.board.tiling,
    )
    patterns = evaluation.puzzle.shapes(node.bank)

    def cells() -> Set[Place]:
        if index() not in patterns:
            return NOTHING
        shape = set(shapes.cells_of(patterns[index()], tiling))
        groups = (group for cell, group in grouping().items() if len(group) == len(shape) and cell == min(group))
        alike = [group for group in groups if geometry.congruent(evaluation.board, shape, group, node.turns)]
        return set(map(min, alike)) if node.first else NOTHING.union(*alike)

    return evaluation.remembered(cells, node.free)


@means(ex.Leading)
def _leading(evaluation: Evaluation, node: ex.Leading) -> Thunk:
    line, goals = evaluation.thunk(node.line), evaluation.thunk(node.goals)
    return lambda: routes.leading(evaluation.board, line(), goals(), node.ways)


@means(ex.Distance)
def _distance(evaluation: Evaluation, node: ex.Distance) -> Thunk:
    area, joins, seeds, at = map(evaluation.thunk, node.children)
    free = node.area.free | node.joins.free | node.seeds.free
    steps = evaluation.remembered(
        lambda: routes.distances(evaluation.board, node.joins.kind, area(), joins(), seeds()), free
    )
    return lambda: steps().get(at())
