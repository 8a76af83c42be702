"""Whether local rules make every group a rectangle, which is a matter of the blocks of two by two cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product

from puzzlelang.analysis.locality import is_by_sides, localised, parts_grid
from puzzlelang.analysis.statements import Grouping, as_each, member, other_side, without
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
    if not _can_tell(genre, grouping):
        return ()
    reasons = []
    for lacking, is_hole in product(_CELLS, [False, True] if genre.has_holes else [False]):
        members = [cell for cell in _CELLS if cell != lacking]
        bend = _block(grouping, [members], [lacking] * is_hole)
        reason = next((truth for truth in truths if _holds(bend, grouping, members, truth) is False), None)
        if reason is None:
            return ()
        reasons.append(reason)
    return tuple(dict.fromkeys(reasons))


def holds_of_rectangles(grouping: Grouping, truth: Node) -> bool:
    """Whether the conjunct says nothing more, where the groups are rectangles."""
    each, group = as_each(truth), None
    if each and each.area == grouping.leaders:
        group, each = grouping.of(each.var), as_each(each.rest)
    if each is None or each.var.kind not in (CELLS, VERTICES):
        return False
    claim = build.disjunction(build.negation(member(each.var, each.area)), each.rest)
    blocks = list(_straight_blocks(grouping, group))
    spots = _CELLS if each.var.kind == CELLS else [_MIDDLE]
    return any(all(block.holds(claim, {each.var: spot}) for block in blocks) for spot in spots)


def as_corners(genre: Genre, truth: Node) -> list[Node] | None:
    """Local conjuncts in place of one which says of each group no more and no less than that it is a rectangle."""
    each = as_each(truth)
    if not (each and isinstance(each.area, ex.Leaders)):
        return None
    grouping = Grouping(each.area.area, each.area.joins)
    if not _can_tell(genre, grouping):
        return None
    is_by_corners = rectangles(genre, grouping, [truth]) and holds_of_rectangles(grouping, truth)
    return no_bends(genre, grouping) if is_by_corners or _fills_its_span(grouping.of(each.var), each.rest) else None


def _can_tell(genre: Genre, grouping: Grouping) -> bool:
    is_plain = is_by_sides(grouping) or parts_grid(genre, grouping) is not None
    return is_plain and genre.tiling is SQUARES and not genre.wraps


def _fills_its_span(group: Node, truth: Node) -> bool:
    match other_side(truth, ex.Count(group)):
        case "=" | ">=", ex.Arithmetic("*", one, other):
            return {_span(one, group), _span(other, group)} == {Sort.LEFT, Sort.TOP}
    return False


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
    return _with_group(block, grouping.of(each.var), members).holds(each.rest, {})


def _block(grouping: Grouping, groups: Sequence[Sequence[Place]], missing: list[Place]) -> Window:
    """The block whose cells are in these groups. Any others are parts by themselves, or outside the area."""
    if not is_by_sides(grouping):
        joined = {link: any(set(_around(link, CELLS)) <= set(group) for group in groups) for link in _LINKS}
        return Window(_existing(missing), {grouping.joins: joined})
    inside = {cell: any(cell in group for group in groups) for cell in _CELLS}
    match grouping.area:
        case ex.Minus(ex.Every(), taken):
            return Window(_existing(missing), {taken: {cell: not is_in for cell, is_in in inside.items()}})
    return Window(_existing(missing), {grouping.area: inside})


def _with_group(block: Window, group: Node, members: Sequence[Place]) -> Window:
    return Window(block.exists, {**block.known, group: {cell: cell in members for cell in _CELLS}})


def _straight_blocks(grouping: Grouping, group: Node | None) -> Iterator[Window]:
    """Each way in which rectangles can lie in a block that may lack any cells, and which of them is the `group`."""
    pieces = [_CELLS, *(_around(link, CELLS) for link in _LINKS), *([cell] for cell in _CELLS)]
    for groups in (each for many in range(len(_CELLS) + 1) for each in combinations(pieces, many)):
        covered = [cell for piece in groups for cell in piece]
        bare = [cell for cell in _CELLS if cell not in covered]
        if len(set(covered)) < len(covered) or (is_by_sides(grouping) and _any_adjacent(groups)):
            continue
        # A cell in no group is missing, or outside the area.
        counts = range(len(bare) + 1) if is_by_sides(grouping) else [len(bare)]
        for missing in (each for many in counts for each in combinations(bare, many)):
            block = _block(grouping, groups, list(missing))
            yield from [_with_group(block, group, members) for members in ([], *groups)] if group else [block]


def _any_adjacent(groups: Sequence[Sequence[Place]]) -> bool:
    sides = [_around(link, CELLS) for link in _LINKS]
    return any(a in one and b in other for one, other in permutations(groups, 2) for a, b in sides)


def _existing(missing: list[Place]) -> dict[Place, bool]:
    gone = {*missing, *(link for cell in missing for link in _around(cell, LINKS))}
    return {place: place not in gone for place in (*_CELLS, *_LINKS)} | {_MIDDLE: len(missing) < len(_CELLS)}
