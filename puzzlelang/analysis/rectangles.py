"""Whether local rules make every group a rectangle, which is a matter of the blocks of two by two cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from puzzlelang.analysis.locality import is_by_sides, localised, parts_grid
from puzzlelang.analysis.statements import Grouping, as_each, equal_to, member, without
from puzzlelang.analysis.windows import Window
from puzzlelang.board import places
from puzzlelang.board.places import CELLS, LINKS, VERTICES, Direction, Kind, Place, Sort
from puzzlelang.board.squares import SQUARES
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre


def _around(place: Place, kind: Kind) -> list[Place]:
    return sorted(place + move.offset for move in SQUARES.contact_moves(frozenset({places.sort_of(place)}), kind))


_MIDDLE = _around(SQUARES.cell(50, 50), VERTICES)[0]
_CELLS, _LINKS = _around(_MIDDLE, CELLS), _around(_MIDDLE, LINKS)


def rectangles(genre: Genre, grouping: Grouping, truths: Sequence[Node]) -> tuple[Node, ...]:
    """The conjuncts by which no group bends round a corner, so that each is a rectangle; or none."""
    if genre.tiling is not SQUARES or genre.wraps or not (is_by_sides(grouping) or parts_grid(genre, grouping)):
        return ()
    reasons = []
    for lacking, is_hole in product(_CELLS, [False, True] if genre.has_holes else [False]):
        members = [cell for cell in _CELLS if cell != lacking]
        bend = _block(grouping, members, [lacking] * is_hole)
        reason = next((truth for truth in truths if _holds(bend, grouping, members, truth) is False), None)
        if reason is None:
            return ()
        reasons.append(reason)
    return tuple(dict.fromkeys(reasons))


def holds_of_rectangles(genre: Genre, grouping: Grouping, truth: Node) -> bool:
    """Whether the conjunct says nothing more, where the parts are rectangles."""
    each, group = as_each(truth), None
    if each and each.area == grouping.leaders:
        group, each = grouping.of(each.var), as_each(each.rest)
    if each is None or each.var.kind not in (CELLS, VERTICES) or not parts_grid(genre, grouping):
        return False
    claim = build.disjunction(build.negation(member(each.var, each.area)), each.rest)
    blocks = list(_straight_blocks(grouping, group))
    spots = _CELLS if each.var.kind == CELLS else [_MIDDLE]
    return any(all(block.holds(claim, {each.var: spot}) for block in blocks) for spot in spots)


def as_corners(genre: Genre, truth: Node) -> list[Node] | None:
    """That no group bends, as local conjuncts, if the truth says that each fills the rows and columns that it spans."""
    each = as_each(truth)
    if not (each and isinstance(each.area, ex.Leaders) and genre.tiling is SQUARES) or genre.wraps:
        return None
    grouping = Grouping(each.area.area, each.area.joins)
    group = grouping.of(each.var)
    match equal_to(each.rest, ex.Count(group)):
        case ex.Arithmetic("*", one, other) if {_span(one, group), _span(other, group)} == {Sort.LEFT, Sort.TOP}:
            return no_bends(genre, grouping) if is_by_sides(grouping) or parts_grid(genre, grouping) else None
    return None


def no_bends(genre: Genre, grouping: Grouping) -> list[Node]:
    """That each group is a rectangle, as local conjuncts."""
    cell = ex.variable(CELLS)
    corners = (_no_bend(grouping.of(cell), cell, way) for way in places.ORTHOGONAL)
    return [localised(genre, build.for_each(cell, grouping.area, corner)) for corner in corners]


def _span(number: Node, group: Node) -> Sort | None:
    """The side from which they are seen, if the number counts the rows or the columns that the group meets."""
    match number:
        case ex.Count(ex.Where(ex.Every(kind), head, ex.Some(met))) if len(kind) == 1:
            (side,) = kind
            return side if without(met, group) == ex.Lane(side, head) else None
    return None


def _no_bend(group: Node, cell: Node, way: Direction) -> Node:
    def step(area: Node, direction: Direction) -> Node:
        return build.near(area, SQUARES.step_moves(CELLS, direction), CELLS)

    ahead, beside = (step(build.single(cell), each) for each in (way, way.clockwise))
    held = [build.some(build.meet(each, group)) for each in (ahead, beside, step(ahead, way.clockwise))]
    return build.disjunction(build.negation(held[0]), build.negation(held[1]), held[2])


def _holds(block: Window, grouping: Grouping, members: list[Place], truth: Node) -> bool | None:
    """Whether the truth holds in a block; one about every group, of the group with these members."""
    each = as_each(truth)
    if each is None or each.area != grouping.leaders:
        return block.holds(truth, {})
    group = {grouping.of(each.var): {cell: cell in members for cell in _CELLS}}
    return Window(block.exists, {**block.known, **group}).holds(each.rest, {})


def _block(grouping: Grouping, members: list[Place], missing: list[Place]) -> Window:
    """The block in which just these cells are in one group."""
    if not is_by_sides(grouping):
        joined = {link: set(_around(link, CELLS)) <= set(members) for link in _LINKS}
        return Window(_existing(missing), {grouping.joins: joined})
    match grouping.area:
        case ex.Minus(ex.Every(), taken):
            return Window(_existing(missing), {taken: {cell: cell not in members for cell in _CELLS}})
    return Window(_existing(missing), {grouping.area: {cell: cell in members for cell in _CELLS}})


def _straight_blocks(grouping: Grouping, group: Node | None) -> Iterator[Window]:
    """Each way in which a block can look where no part bends and any cells may be missing, and a `group` in it."""
    for absent, crossed in product(product([False, True], repeat=4), repeat=2):
        exists = _existing([cell for cell, is_absent in zip(_CELLS, absent, strict=True) if is_absent])
        joined = [link for link, is_joined in zip(_LINKS, crossed, strict=True) if is_joined]
        is_whole = len(joined) == len(_LINKS)
        if (is_whole or len(set(map(places.sort_of, joined))) <= 1) and all(exists[link] for link in joined):
            known = {grouping.joins: {link: link in joined for link in _LINKS}}
            pairs = [_CELLS] if is_whole else [_around(link, CELLS) for link in joined]
            singles = [[cell] for cell in _CELLS if not any(cell in pair for pair in pairs)]
            for members in [[], *pairs, *singles] if group else [[]]:
                yield Window(exists, known | ({group: {cell: cell in members for cell in _CELLS}} if group else {}))


def _existing(missing: list[Place]) -> dict[Place, bool]:
    gone = {*missing, *(link for cell in missing for link in _around(cell, LINKS))}
    return {place: place not in gone for place in (*_CELLS, *_LINKS)} | {_MIDDLE: len(missing) < len(_CELLS)}
