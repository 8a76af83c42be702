"""Whether local rules make every group a rectangle, which is a matter of the blocks of two by two cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from puzzlelang.analysis.locality import is_by_sides, parts_grid
from puzzlelang.analysis.statements import Grouping, as_each
from puzzlelang.analysis.windows import Window
from puzzlelang.board import places
from puzzlelang.board.places import CELLS, LINKS, VERTICES, Kind, Place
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
        bend = _block(grouping, [cell for cell in _CELLS if cell != lacking], [lacking] * is_hole)
        reason = next((truth for truth in truths if bend.holds(truth, {}) is False), None)
        if reason is None:
            return ()
        reasons.append(reason)
    return tuple(dict.fromkeys(reasons))


def holds_of_rectangles(genre: Genre, grouping: Grouping, truth: Node) -> bool:
    """Whether the conjunct says nothing more, where the parts are rectangles."""
    each = as_each(truth)
    if each is None or each.var.kind not in (CELLS, VERTICES) or not parts_grid(genre, grouping):
        return False
    blocks = list(_straight_blocks(grouping))
    for place in _CELLS if each.var.kind == CELLS else [_MIDDLE]:
        claim = build.disjunction(build.negation(build.some(build.meet(build.single(each.var), each.area))), each.rest)
        if all(block.holds(claim, {each.var: place}) for block in blocks):
            return True
    return False


def _block(grouping: Grouping, members: list[Place], missing: list[Place]) -> Window:
    """The block in which just these cells are in one group."""
    if not is_by_sides(grouping):
        joined = {link: set(_around(link, CELLS)) <= set(members) for link in _LINKS}
        return Window(_existing(missing), {grouping.joins: joined})
    match grouping.area:
        case ex.Minus(ex.Every(), taken):
            return Window(_existing(missing), {taken: {cell: cell not in members for cell in _CELLS}})
    return Window(_existing(missing), {grouping.area: {cell: cell in members for cell in _CELLS}})


def _straight_blocks(grouping: Grouping) -> Iterator[Window]:
    """Each way in which a block can look where no part bends, and any cells may be missing."""
    for absent, crossed in product(product([False, True], repeat=4), repeat=2):
        exists = _existing([cell for cell, is_absent in zip(_CELLS, absent, strict=True) if is_absent])
        joined = [link for link, is_joined in zip(_LINKS, crossed, strict=True) if is_joined]
        is_straight = len(joined) == len(_LINKS) or len(set(map(places.sort_of, joined))) <= 1
        if is_straight and all(exists[link] for link in joined):
            yield Window(exists, {grouping.joins: {link: link in joined for link in _LINKS}})


def _existing(missing: list[Place]) -> dict[Place, bool]:
    gone = {*missing, *(link for cell in missing for link in _around(cell, LINKS))}
    return {place: place not in gone for place in (*_CELLS, *_LINKS)} | {_MIDDLE: len(missing) < len(_CELLS)}
