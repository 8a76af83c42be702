"""Matches the grids of two genres, and hunts in each direction for an answer that only one accepts."""

from __future__ import annotations

from itertools import chain

from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.compare.agreement import agreement
from puzzlelang.workbench.compare.hunt import GenrePair
from puzzlelang.workbench.compare.matching import matchings, reverse
from puzzlelang.workbench.compare.merge import common_grids, says_the_same
from puzzlelang.workbench.compare.samples import samples
from puzzlelang.workbench.results import SIDES, Matching, Pair, Side, Updates, Witness

_LATE_EFFORT = 120  # once there is a witness, the other direction only tells which is stronger


def compare(first: Puzzle, second: Puzzle, threads: int) -> Updates:
    """The genres are equivalent if they are under any matching. Else the result is that of the last one."""
    _check_same_board(first, second)
    size = first.board.rows, first.board.columns
    *others, last = _worth_trying(first.genre, second.genre)
    for matching in (*others, last):
        genres = GenrePair(first.genre, second.genre, matching, size, threads)
        yield {"grids": tuple(genres.common), "matching": matching, "note": "grounding"}
        for changes in _hunting(genres):
            if changes.get("status") == "different" and matching is not last:
                break
            yield changes
        else:
            return


def _check_same_board(first: Puzzle, second: Puzzle) -> None:
    if first.board.tiling is not second.board.tiling:
        one, other = (f"{each.genre.title} is played on {each.board.tiling.name}" for each in (first, second))
        raise PuzzlelangError(f"{one}, but {other}", hint="compare both `--with hexagons`")
    if first.board.holes != second.board.holes:
        raise PuzzlelangError("only one of the two boards is a big hexagon", hint="compare both `--with big-hexagon`")


def _worth_trying(first: Genre, second: Genre) -> list[Matching]:
    """The matchings under which no sample tells the genres apart, or failing that the one that fits best."""
    named = first.givens.keys() & second.givens.keys()
    ways = [way for way in matchings(first, second, by_name=True) if named <= {pair.first for pair in way}]
    if not ways:
        return [tuple(_as_written(first, name) for name in (*sorted(named), *common_grids(first, second)))]
    if len(ways) == 1:
        return ways
    ours, theirs = (list(chain.from_iterable(samples(genre))) for genre in (first, second))
    agreements = {way: (agreement(ours, second, way), agreement(theirs, first, reverse(way))) for way in ways}
    ways.sort(key=lambda way: sum(each.misfit for each in agreements[way]))
    return [way for way in ways if not any(each.rejected for each in agreements[way])] or ways[:1]


def _as_written(genre: Genre, name: str) -> Pair:
    symbols = (genre.givens.get(name) or genre.unknowns[name]).symbols
    return Pair(name, name, tuple((symbol.token, symbol.token) for symbol in symbols))


def _hunting(genres: GenrePair) -> Updates:
    hunts = [hunt for side in SIDES for hunt in genres.hunts(side)]
    witnesses: dict[Side, Witness] = {}
    late = 0
    while late < _LATE_EFFORT and (going := [h for h in hunts if not (h.side in witnesses or h.exhausted)]):
        for hunt in going:
            effort = hunt.advance()
            if witnesses:
                late += effort
            if hunt.witness:
                witnesses.setdefault(hunt.side, genres.in_own_terms(hunt.witness))
                yield {"status": "different", "witnesses": tuple(witnesses[side] for side in sorted(witnesses))}
            else:
                yield {} if witnesses else {"note": f"{sum(each.ruled_out for each in hunts)} candidates ruled out"}
    untried = genres.untried or genres.untried_forms
    if not witnesses:
        if untried and not says_the_same(*(board.genre for board in genres.boards)):
            message = f"the two agree on all puzzles without {untried}, but `compare` cannot try those with them"
            raise PuzzlelangError(message, hint="compare the genres without them, or `count` a puzzle under each")
        for hunt in hunts:
            hunt.refuse_unproved()
        yield {"status": "equivalent"}
    elif not untried:
        unsettled = {hunt.side for hunt in hunts if not hunt.exhausted or hunt.ranges.unproved}
        yield {"stronger": next((side for side in SIDES if side not in unsettled), None)}
