"""The numbers that a `?`, a letter or a clue that is still open must range over, so that no answer is lost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from puzzlelang.analysis.bounds import NATURALS, Bounds, Interval, Scale
from puzzlelang.analysis.cutoff import Needs, Proof
from puzzlelang.analysis.overflow import could_overflow, refuse_overflow
from puzzlelang.board import places
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle

_LEAST_GUESS = 9


class Ranges(NamedTuple):
    """The range of each given grid of numbers, and of the cipher. `unproved` has the rule that leaves one a guess.

    `premises` names the rule that bounds a grid's numbers, where the proof needs that rule to hold.
    """

    of: dict[str, Interval]
    unproved: dict[str, Span]
    bounds: Bounds
    premises: dict[str, str]


class _Entries(NamedTuple):
    """What one grid holds: `written` numbers, so many `unshown` ones, and so many different `letters`."""

    grid: str
    written: Interval
    unshown: int
    letters: int


class _Summary(NamedTuple):
    """All of a puzzle that ranges depend on."""

    scale: Scale
    grids: tuple[_Entries, ...]
    letters: int

    @property
    def hiding(self) -> list[str]:
        """The grids that have a `?` or a letter."""
        return [each.grid for each in self.grids if each.unshown or each.letters]


def clue_ranges(puzzle: Puzzle) -> dict[str, Interval]:
    """The numbers that a `?` may hide, by grid, and under the cipher's name those of a letter.

    Any larger number gives no further answer. Raises an error that asks for a declared range if that has no proof.
    """
    summary = _summary(puzzle, False)
    ranges = _ranges((summary,), False)
    for name, span in ranges.unproved.items():
        given = puzzle.genre.givens.get(name) or puzzle.genre.givens[summary.hiding[0]]
        raise PuzzlelangError(
            f"this leaves open how large a `?` or a letter in `{given.name}` may be",
            span,
            "write the numbers out in the puzzle, or declare their range",
            ((given.span, "add a range here, such as `from 0 to 20`"),),
        ).coded("unproved-range")
    return ranges.of


def premises(puzzle: Puzzle) -> dict[str, str]:
    """For some grids, the rule without which `clue_ranges` may be too small. It must not be switched off."""
    return _ranges((_summary(puzzle, False),), False).premises


def with_guessed_ranges(puzzle: Puzzle) -> Puzzle:
    """The puzzle with a range declared wherever none is proved, parameters first. That loses answers, but adds none."""
    genre, summary = puzzle.genre, _summary(puzzle, False)
    if not summary.hiding:
        return puzzle
    ranges = _ranges((summary,), False)
    grids = [each for each in summary.grids if each.grid in ranges.unproved and not genre.givens[each.grid].limits]
    if not grids:
        return puzzle
    name, written, *_ = min(grids, key=lambda each: genre.givens[each.grid].kind != places.WHOLE)
    given = replace(genre.givens[name], limits=(0, max(ranges.of[name].high, written.high, _LEAST_GUESS)))
    fingerprint = f"{genre.fingerprint} with {name} in {given.limits}"
    genre = replace(genre, givens=genre.givens | {name: given}, fingerprint=fingerprint)
    return with_guessed_ranges(replace(puzzle, genre=genre))


def open_ranges(puzzle: Puzzle, *rivals: Puzzle) -> Ranges:
    """The numbers worth trying as clues of a puzzle: if larger ones allow an answer, so do these.

    Each of the `rivals`, which is the same board under another genre, then also judges that answer as before.
    """
    return _ranges(tuple(_summary(each, True) for each in (puzzle, *rivals)), True)


def bounds_of(puzzle: Puzzle) -> Bounds:
    """Bounds on the numbers and sets of the genre's trees, on this puzzle."""
    return _ranges((_summary(puzzle, False),), False).bounds


def check_overflow(puzzle: Puzzle) -> None:
    """Raises an error if the genre's arithmetic could overflow on this puzzle."""
    entries = (entry for clues in puzzle.clues.values() for clue in clues.values() for entry in clue.entries)
    if could_overflow(puzzle.genre, max((entry for entry in entries if isinstance(entry, int)), default=0)):
        bounds_of(puzzle)


def longest_list(puzzle: Puzzle, name: str) -> int:
    """The most numbers that the rules can compare a list of this grid with."""
    bounds = open_ranges(puzzle).bounds
    trees = [*puzzle.genre.trees(), *(rule.truth for rule in puzzle.genre.requirements)]
    bags = (node.bag for tree in trees for node in tree.find(ex.Lists) if node.grid == name)
    return max(map(bounds.repeats, bags), default=1)


@lru_cache(maxsize=64)
def _has_items(genre: Genre) -> bool:
    return any(any(tree.find(ex.Indices)) for tree in (*genre.trees(), *(rule.truth for rule in genre.requirements)))


def _summary(puzzle: Puzzle, open: bool) -> _Summary:
    """On an `open` puzzle, any place may hide a number. So may a missing parameter, and missing regions may be any."""
    genre, cells, grids = puzzle.genre, len(puzzle.board.cells), []
    for name, given in genre.givens.items():
        if given.holds_numbers:
            entries = [entry for clue in puzzle.clues[name].values() for entry in clue.entries]
            written = Interval.hull((entry, entry) for entry in entries if isinstance(entry, int))
            letters = {entry for entry in entries if isinstance(entry, str)} - {"?"}
            unshown = entries.count("?")
            if open and not (given.kind == places.WHOLE and entries):
                unshown += len(given.places(puzzle.board)) or cells
            grids.append(_Entries(name, written, unshown, len(letters)))
    sizes = [len(figure) for grid in puzzle.figures.values() for figure in grid.values()]
    if open and any(not puzzle.figures[name] for name, given in genre.givens.items() if given.form == "regions"):
        sizes += [cells] * cells
    lists = (clue for clues in puzzle.clues.values() for clue in clues.values())
    longest = max((len(clue.entries) for clue in lists), default=1) + cells * open if _has_items(genre) else 1
    scale = Scale(genre, puzzle.board, len(sizes), max(sizes, default=0), longest)
    return _Summary(scale, tuple(grids), len(puzzle.letters()) if genre.cipher else 0)


@lru_cache(maxsize=64)
def _ranges(summaries: tuple[_Summary, ...], open: bool) -> Ranges:
    """Leans on what the rules force only where it must or the puzzle is open, as a caller may switch rules off."""
    first = summaries[0]
    forced: dict[str, Interval] = {}
    rules: dict[str, str] = {}
    needs, counts = _prove(summaries, forced, open)
    if needs.stuck or (open and needs.related):
        forced, rules = _forced_limits(first)
        needs, counts = _prove(summaries, forced, open)
    genre, board = first.scale.genre, first.scale.board
    guess = max(board.rows, board.columns) if needs.stuck else 0
    ranges = {}
    for name in [each.grid for each in first.grids] + ([genre.cipher.name] if genre.cipher else []):
        declared = genre.givens[name].limits if name in genre.givens else None
        ranges[name] = Interval(*declared or forced.get(name) or (0, max(needs.cutoff(name, counts), guess)))
    bounds = _bounds(first, ranges, forced)
    if could_overflow(genre, max((each.magnitude for each in bounds.shown.values()), default=0)):
        refuse_overflow(bounds)
    return Ranges(ranges, needs.stuck, bounds, rules)


def _prove(summaries: Sequence[_Summary], forced: dict[str, Interval], open: bool) -> tuple[Needs, dict[str, int]]:
    """What shrinking must keep, and how many different numbers each grid may hide."""
    needs = Needs()
    counts: dict[str, int] = {}
    for summary in summaries:
        genre, bounds = summary.scale.genre, _bounds(summary, {}, forced)
        hiding = [each for each in summary.grids if not bounds.shown[each.grid].bounded]
        if not (hiding or summary.letters):
            continue
        written = {each.grid: each.written.high for each in summary.grids}
        found = (
            ex.Read(name, ex.variable(u.kind)) for name, u in genre.unknowns.items() if u is not genre.cipher and u.high
        )
        alone = sum(each.unshown for each in hiding) + summary.letters == 1 and all(bounds.of(n).bounded for n in found)
        Proof(bounds, written, alone, needs).run([each.grid for each in hiding], both_ways=len(summaries) > 1)
        counts |= {name: bounds.size(ex.Every(unknown.kind)) for name, unknown in genre.unknowns.items()}
        counts |= {each.grid: each.unshown + each.letters for each in hiding}
        for given in (genre.givens[each.grid] for each in hiding):
            if open and given.name in needs.apart and given.form == "list":  # of any length, so uncounted
                needs.stuck.setdefault(given.name, given.span)
        if genre.cipher:  # a letter is one number in all grids
            counts[genre.cipher.name] = summary.letters
            needs.related |= {genre.cipher.name, *(each.grid for each in hiding if each.letters)}
    return needs, counts


def _bounds(summary: _Summary, ranges: dict[str, Interval], forced: dict[str, Interval]) -> Bounds:
    """Bounds under which a hidden number keeps to the `ranges`, or else to what is declared or forced."""
    genre, cipher = summary.scale.genre, summary.scale.genre.cipher
    code = Interval(0, 0) if not (cipher and summary.letters) else ranges.get(cipher.name, NATURALS)

    def bounds(code: Interval) -> Bounds:
        shown = {cipher.name: code} if cipher else {}
        for grid, written, unshown, letters in summary.grids:
            hidden = ranges.get(grid) or genre.givens[grid].limits or forced.get(grid) or NATURALS
            shown[grid] = Interval.hull([written, *[hidden] * bool(unshown), *[code] * bool(letters)])
        return Bounds(summary.scale, shown, {} if genre.meanings else forced)

    return bounds(bounds(code).of(cipher.high).clamped(NATURALS)._replace(low=0) if cipher and cipher.high else code)


def _forced_limits(summary: _Summary) -> tuple[dict[str, Interval], dict[str, str]]:
    """The grids whose every number some rule bounds: each up to the first number that breaks the rule, and its name."""
    genre = summary.scale.genre
    forced: dict[str, Interval] = {}
    rules: dict[str, str] = {}
    ceilings = [(rule.name, *ceiling) for rule in genre.rules for ceiling in _ceilings(rule.truth)]
    reinterpreted = genre.clue_grids if genre.meanings else []
    free = {each.grid for each in summary.grids if not genre.givens[each.grid].limits}.difference(reinterpreted)
    for _ in free:  # a bound on one grid may give one on the next
        bounds = _bounds(summary, {}, forced)
        for rule, grid, ceiling in ceilings:
            if grid in free and grid not in forced and bounds.of(ceiling).bounded:
                forced[grid] = Interval(0, max(bounds.of(ceiling).high, 0) + 1)
                rules[grid] = rule
    return forced, rules


def _ceilings(truth: Node) -> Iterator[tuple[str, Node]]:
    """Each grid whose numbers the truth holds to at most some number, with that number."""
    for part in _conjuncts(truth):
        match part:
            case ex.All(ex.Bag((ex.Branch((ex.In(var, ex.GridSet(grid)),), statement),))):
                clue = ex.Read(grid, var)
                for demand in _conjuncts(statement):
                    match demand:
                        case ex.Compare("=" | ">=" | ">", ceiling, lesser) if lesser == clue:
                            yield grid, ceiling
                        case ex.Compare("=" | "<=" | "<", lesser, ceiling) if lesser == clue:
                            yield grid, ceiling
                        case ex.Lists(listed, place, ceiling) if (listed, place) == (grid, var):
                            yield grid, ceiling
            case ex.Compare("=" | ">=" | ">", ceiling, ex.Read(grid, place)) if place.kind == places.WHOLE:
                yield grid, ceiling
            case ex.Compare("=" | "<=" | "<", ex.Read(grid, place), ceiling) if place.kind == places.WHOLE:
                yield grid, ceiling


def _conjuncts(truth: Node) -> list[Node]:
    return [each for part in truth.parts for each in _conjuncts(part)] if isinstance(truth, ex.And) else [truth]
