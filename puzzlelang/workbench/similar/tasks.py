"""The steps of `similar`, as a worker does them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.genre import Genre
from puzzlelang.solver.search import Search
from puzzlelang.workbench.boards import marks_of
from puzzlelang.workbench.compare.agreement import Agreement, agreement, witness
from puzzlelang.workbench.compare.hunt import GenrePair, Hunt, untried
from puzzlelang.workbench.compare.matching import left_over, matchings, reverse
from puzzlelang.workbench.compare.merge import says_the_same
from puzzlelang.workbench.compare.samples import Sample
from puzzlelang.workbench.compare.translation import translated
from puzzlelang.workbench.results import SIDES, Matching, Side
from puzzlelang.workbench.similar.candidates import Candidate
from puzzlelang.workbench.similar.fingerprints import relatives

_FIRST_LOOK = 3  # samples of each side, which choose the matchings that are tried on all
_SHORTLIST = 30
_MATCHINGS_PER_GENRE = 3
_NEAR = 0.7  # the greatest misfit of the side that fits better
_PER_EXTRA = 0.1  # what a kind of clue that only one side has adds to the distance
_MOST_NEAR = 12


class _Look(NamedTuple):
    """A first look at a shipped genre under one matching. It `is_open` if one side accepts the other's samples."""

    misfit: float
    is_open: bool
    genre: Genre
    samples: list[Sample]
    matching: Matching


def screen(genre: Genre, ours: Sequence[Sample]) -> Iterator[list[Candidate]]:
    """The shipped genres that the samples leave as perhaps the same, stronger or weaker, and the nearest others."""
    found = []
    for other, theirs, way in _shortlist(genre, ours):
        agreements: dict[Side, Agreement] = {
            "first": agreement(ours, other, way),
            "second": agreement(theirs, genre, reverse(way)),
        }
        if candidate := _candidate(genre, other, way, {"first": ours, "second": theirs}, agreements):
            found.append((candidate, agreements))
    found.sort(key=lambda each: each[0].distance)
    near = [candidate for candidate, _ in found if candidate.is_near][:_MOST_NEAR]
    found = [
        (candidate, agreements)
        for candidate, agreements in found
        if candidate.open or any(candidate is each for each in near)
    ]
    for candidate, agreements in found:
        if candidate.open:
            _read_rules(genre, candidate)
        for side, judge, way in zip(SIDES, (candidate.genre, genre), _both_ways(candidate.matching), strict=True):
            if agreements[side].rejected:
                candidate.witnesses[side] = witness(agreements[side].rejected[0], side, judge, way)
    yield [candidate for candidate, _ in found]


def _shortlist(genre: Genre, ours: Sequence[Sample]) -> Iterator[tuple[Genre, list[Sample], Matching]]:
    """The matchings with shipped genres that a few samples leave as perhaps related, and the closest others."""
    looks = []
    for other, theirs in relatives(genre):
        own = []
        for way in matchings(genre, other):
            agreements = (
                agreement(ours[-_FIRST_LOOK:], other, way),
                agreement(theirs[-_FIRST_LOOK:], genre, reverse(way)),
            )
            is_open = not all(each.rejected for each in agreements)
            if is_open or not (_has_more_to_find(genre, way) or _has_more_to_find(other, reverse(way))):
                own.append(_Look(sum(each.misfit for each in agreements), is_open, other, theirs, way))
        looks += sorted(own, key=lambda look: look.misfit)[:_MATCHINGS_PER_GENRE]
    for rank, look in enumerate(sorted(looks, key=lambda look: look.misfit)):
        if look.is_open or rank < _SHORTLIST:
            yield look.genre, look.samples, look.matching


def _candidate(
    genre: Genre, other: Genre, way: Matching, boards: dict[Side, Sequence[Sample]], agreements: dict[Side, Agreement]
) -> Candidate | None:
    sides = list(zip(SIDES, (genre, other), _both_ways(way), strict=True))
    extras = {side: _extras(own, matching) for side, own, matching in sides}
    open_sides = {side for side in SIDES if not agreements[side].rejected}
    smallest = min((sample.puzzle.board.rows for each in agreements.values() for sample in each.passed), default=0)
    if not smallest or (any(extras.values()) and (len(open_sides) < 2 or all(extras.values()))):
        open_sides = set()
    is_near = min(each.misfit for each in agreements.values()) <= _NEAR and any(
        each.kept for each in agreements.values()
    )
    # With an answer grid that the other genre lacks, a genre may still be that one in disguise, but is not near it.
    if disguised := [(side, matching) for side, own, matching in sides if _has_more_to_find(own, matching)]:
        if len(disguised) > 1 or len(open_sides) < 2 or not _follows(boards[disguised[0][0]], disguised[0][1]):
            return None
        is_near = False
    distance = sum(agreements[side].misfit / 2 + _PER_EXTRA * len(extras[side]) for side in SIDES)
    return Candidate(other, way, distance, is_near, agreements["first"].kept, open_sides, smallest, extras)


def _read_rules(genre: Genre, candidate: Candidate) -> None:
    """Notes what the two specs show without a search: that they are the same, or that no search can prove it."""
    rival, _ = translated(genre, candidate.genre, candidate.matching)
    if candidate.may_be_same and not any(candidate.extras.values()):
        candidate.is_identical = says_the_same(genre, rival)
    if not candidate.is_identical and (kinds := untried(genre, rival)):
        candidate.proviso = f"no proof is possible: the wordings differ, and puzzles with {kinds} cannot be searched"


def _both_ways(matching: Matching) -> tuple[Matching, Matching]:
    return matching, reverse(matching)


def _extras(genre: Genre, matching: Matching) -> list[str]:
    """The given grids and symbols that have no partner. A parameter with a default needs none."""
    names = [given.name for given in left_over(genre, matching) if not given.is_parameter]
    for pair in (pair for pair in matching if pair.first in genre.givens):
        names += [symbol.name for symbol in genre.givens[pair.first].symbols if symbol.token not in dict(pair.symbols)]
    return [f"`{name}`" for name in names]


def _has_more_to_find(genre: Genre, matching: Matching) -> bool:
    return any(not grid.formula and grid.name not in {pair.first for pair in matching} for grid in genre.shown)


def _follows(boards: Sequence[Sample], matching: Matching) -> bool:
    """Whether in each sample the matched answer grids decide the others."""
    for puzzle, answer in boards:
        marks = marks_of(puzzle, {pair.first: answer[pair.first] for pair in matching if pair.first in answer})
        if len(list(Search(replace(puzzle, marks=marks)).answers(2))) > 1:
            return False
    return True


def prove(genre: Genre, candidate: Candidate, size: int, threads: int) -> Iterator[Candidate]:
    """The candidate, each time that a hunt on the square of this size has ended."""
    with suppress(PuzzlelangError):  # one of the two has no puzzles of this size, or they are too much for `compare`
        genres = GenrePair(genre, candidate.genre, candidate.matching, (size, size), threads)
        hunts = {each: genres.hunts(each) for each in sorted(candidate.open)}
        while hunts:
            for side, own in list(hunts.items()):
                hunt = next(each for each in own if not each.exhausted)
                hunt.advance()
                if hunt.witness:
                    candidate.witnesses[side] = genres.in_own_terms(hunt.witness)
                    candidate.open.remove(side)
                elif not all(each.exhausted for each in own):
                    continue
                elif not genres.untried:
                    candidate.proved[side] = size
                    candidate.proviso = _proviso(genres, hunt) or candidate.proviso
                del hunts[side]
                yield candidate


def _proviso(genres: GenrePair, hunt: Hunt) -> str:
    """What a finished hunt has left out."""
    notes = []
    if unproved := hunt.ranges.unproved:
        highs = [hunt.ranges.of[name].high for name in unproved if name in hunt.ranges.of]
        notes.append(f"numbers were tried up to {min(highs)}" if highs else "only small numbers were tried")
    if genres.untried_forms:
        notes.append(f"puzzles with {genres.untried_forms} were not tried")
    return "; ".join(notes)
