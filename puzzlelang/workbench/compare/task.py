"""Hunts, in each direction, for a puzzle and an answer that one genre accepts and the other rejects."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations

from puzzlelang.analysis.ranges import open_ranges
from puzzlelang.diagnostics import InternalError, PuzzlelangError
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Answer, Marks, Puzzle
from puzzlelang.model.results import Violation
from puzzlelang.solver.search import Search
from puzzlelang.solver.tasks import check, verified
from puzzlelang.workbench.boards import bare_puzzle, is_sound, values_of
from puzzlelang.workbench.compare.merge import common_grids, keeping_defaults, merged, own_unknowns
from puzzlelang.workbench.probes.conflicts import conflicts
from puzzlelang.workbench.probes.open_board import OpenBoard, Palette, full_palette, open_grids
from puzzlelang.workbench.probes.probe import Changes
from puzzlelang.workbench.results import Side, Spot, Witness

_ROUND_CONFLICTS = 5000
_LATE_EFFORT = 120  # once there is a witness, the other direction only tells which is stronger
_TOUCHING = 2  # as `Board.remoteness` measures


def compare(first: Puzzle, second: Puzzle, threads: int) -> Changes:
    if first.board.tiling is not second.board.tiling:
        one, other = (f"{each.genre.title} is played on {each.board.tiling.name}" for each in (first, second))
        raise PuzzlelangError(f"{one}, but {other}", hint="compare both `--with hexagons`")
    if first.board.holes != second.board.holes:
        raise PuzzlelangError("only one of the two boards is a big hexagon", hint="compare both `--with big-hexagon`")
    common = common_grids(first.genre, second.genre)
    yield {"grids": tuple(common), "note": "grounding"}
    sides: list[tuple[Side, Puzzle, Puzzle]] = [("first", first, second), ("second", second, first)]
    hunts = [
        _Hunt(side, accepting, keeping_defaults(rejecting, left_out), common, threads)
        for left_out in _ways_to_leave_out(first.genre, second.genre)
        for side, accepting, rejecting in sides
    ]
    witnesses: dict[Side, Witness] = {}
    late = 0
    while late < _LATE_EFFORT and (going := [h for h in hunts if not (h.side in witnesses or h.exhausted)]):
        for hunt in going:
            effort = hunt.advance()
            late += effort if witnesses else 0
            if hunt.witness:
                witnesses.setdefault(hunt.side, hunt.witness)
                yield {"status": "different", "witnesses": tuple(witnesses[side] for side in sorted(witnesses))}
            else:
                yield {} if witnesses else {"note": f"{sum(each.ruled_out for each in hunts)} candidates ruled out"}
    untried = _untried(first.genre, second.genre)
    if not witnesses:
        if untried:
            message = f"the two agree on all puzzles without {untried}, but `compare` cannot try those with them"
            raise PuzzlelangError(message, hint="compare the genres without them, or `count` a puzzle under each")
        for hunt in hunts:
            hunt.refuse_unproved()
        yield {"status": "equivalent"}
    elif not untried:
        unsettled = {hunt.side for hunt in hunts if not hunt.exhausted or hunt.ranges.unproved}
        yield {"stronger": next((side for side, *_ in sides if side not in unsettled), None)}


def _ways_to_leave_out(first: Genre, second: Genre) -> list[tuple[str, ...]]:
    """Each set of parameters that a puzzle may leave to defaults on which the genres differ. The first is empty."""
    shared = [
        (name, given.default, second.givens[name].default)
        for name, given in first.givens.items()
        if name in second.givens
    ]
    differing = [name for name, one, other in shared if one and other and one != other]
    return [names for size in range(len(differing) + 1) for names in combinations(differing, size)]


def _untried(first: Genre, second: Genre) -> str:
    """What puzzles of both genres may hold, and no candidate does."""
    forms = [given.form for name, given in first.givens.items() if name in second.givens]
    left_out = {form for form in forms if form in ("cages", "paths", "holes")}
    return " or ".join(sorted(left_out | ({"letters"} if first.cipher and second.cipher else set())))


class _Hunt:
    """Candidates come from the merged genre, and the plain ones judge them.

    A grid that only the rejecting genre has must fail for all its values. Whenever it does not, the hunt learns, for
    each of its places, the value that went with the answer close by, and holds later candidates to that. If none is
    left, the values learnt always meet the rules: a proof that needs far fewer rounds than there are answers.
    """

    def __init__(self, side: Side, accepting: Puzzle, rejecting: Puzzle, common: list[str], threads: int) -> None:
        self.side = side
        self.accepting, self.rejecting, self.common, self.threads = accepting, rejecting, common, threads
        puzzle = bare_puzzle(merged(accepting.genre, rejecting.genre), accepting.board.rows, accepting.board.columns)
        shared = accepting.genre.givens.keys() & rejecting.genre.givens.keys()
        puzzle = _without_clues(puzzle, shared)
        self.ranges = open_ranges(*(_without_clues(each, shared) for each in (accepting, rejecting)))
        palettes, regions = open_grids(puzzle)
        palettes = {name: self._for_both(name, palette) for name, palette in palettes.items() if name in shared}
        self.board = OpenBoard(puzzle, palettes, regions, threads=threads)
        own = {unknown.name for unknown in own_unknowns(accepting.genre, rejecting.genre)}
        compared = [spot for spot in self.board.choices if spot[0] in common]
        self.close = {
            spot: [other for other in compared if puzzle.board.remoteness(spot[1], other[1]) <= _TOUCHING]
            for spot in self.board.choices
            if spot[0] in own
        }
        self.lessons: dict[tuple[Spot, tuple[int, ...]], tuple[int, int]] = {}  # the value, and the lesson's breach
        self.witness: Witness | None = None
        self.exhausted, self.ruled_out = False, 0

    def advance(self) -> int:
        """Takes one turn, and says roughly how much work that was."""
        found = self.board.filling([-breach for _, breach in self.lessons.values()], _ROUND_CONFLICTS)
        if not isinstance(found, tuple):
            self.exhausted = found is False
            return 5
        (candidate, whole, _), givens = found
        puzzle, other = _as_puzzle_of(self.accepting, candidate), _as_puzzle_of(self.rejecting, candidate)
        values = values_of(candidate, {name: whole[name] for name in self.common})
        if other and puzzle and (pinned := _pinned(other, whole, self.common)):
            accepted = next(Search(pinned, threads=self.threads).answers(1), None)
            if accepted is None:
                self.witness = self._witness(puzzle, pinned, whole)
                return 1
            self._learn(values, values_of(other, accepted[0]))
        self.board.forbid(givens + self.board.taking(values))
        self.ruled_out += 1
        return 1

    def refuse_unproved(self) -> None:
        """Raises an error if larger numbers than those tried might tell the genres apart."""
        for name, span in self.ranges.unproved.items():
            tried = f"up to {self.ranges.of[name].high} in `{name}`" if name in self.ranges.of else "that it tried"
            message = f"the two agree on all numbers {tried}, but this leaves open whether they do on larger ones"
            raise PuzzlelangError(message, span, "declare a range on the `given` line, such as `from 0 to 20`")

    def _for_both(self, name: str, palette: Palette) -> Palette:
        givens = [puzzle.genre.givens[name] for puzzle in (self.accepting, self.rejecting)]
        own = [full_palette(*each) for each in zip((self.accepting, self.rejecting), givens, strict=True)]
        highest = self.ranges.of[name].high if name in self.ranges.of else palette.high
        return palette._replace(
            required=any(each.required for each in own),
            symbols=min(each.symbols for each in own),
            arrows=[arrow for arrow in palette.arrows if arrow in givens[1].arrows],
            low=max(each.low for each in own),
            high=min([highest, *(given.limits[1] for given in givens if given.limits)]),
            longest=max(each.longest for each in own),
            questions=givens[0].form != "arrow",
        )

    def _learn(self, compared: dict[Spot, int | None], accepted: dict[Spot, int | None]) -> None:
        board = self.board
        for spot, close in self.close.items():
            pattern = tuple(board.taking({other: compared[other] for other in close}))
            value = board.choices[spot].get(accepted[spot])
            if value and self.lessons.get((spot, pattern), (0,))[0] != value:
                self.lessons[spot, pattern] = value, board.any_of([[*pattern, -value]])

    def _witness(self, puzzle: Puzzle, pinned: Puzzle, whole: Answer) -> Witness:
        shown = [grid.name for grid in puzzle.genre.shown]
        found = next(Search(_pinned(puzzle, whole, shown), threads=self.threads).answers(1), None)
        if found is None:
            raise InternalError("a bug in puzzlelang: a genre rejects the answer that it was found to accept")
        answer = verified(puzzle, *found)
        return Witness(puzzle, answer, self.side, self._violations(pinned, answer))

    def _violations(self, pinned: Puzzle, answer: Answer) -> tuple[Violation, ...]:
        genre = pinned.genre
        if all(grid.formula or grid.name in self.common for grid in genre.shown):
            common = {name: answer[name] for name in self.common}
            *_, (_, broken) = check(replace(pinned, marks={}), common, self.threads)
            if not broken:
                raise InternalError("a bug in puzzlelang: the solver rejects an answer that the evaluator accepts")
            return broken
        *_, clash = conflicts(pinned, self.threads)
        rules = [(rule.name, rule.sentence) for rule in genre.rules if rule.name in clash.rules]
        named = rules or [("find", "The grids stay within what their `find` lines declare.")]
        return tuple(Violation(name, sentence, tuple(sorted(clash.places))) for name, sentence in named)


def _without_clues(puzzle: Puzzle, grids: Collection[str]) -> Puzzle:
    return replace(puzzle, clues={name: {} if name in grids else own for name, own in puzzle.clues.items()})


def _as_puzzle_of(bare: Puzzle, candidate: Puzzle) -> Puzzle | None:
    """The candidate as a puzzle of one of the two genres, if it is one."""
    clues = {name: candidate.clues[name] for name in bare.clues}
    puzzle = replace(bare, clues=clues, figures={name: candidate.figures[name] for name in bare.figures})
    fits = all(grid.keys() <= bare.genre.givens[name].places(bare.board) for name, grid in clues.items())
    return puzzle if fits and is_sound(puzzle) else None


def _pinned(puzzle: Puzzle, answer: Answer, grids: list[str]) -> Puzzle:
    marks: Marks = {name: {} for name in grids}
    for (name, place), value in values_of(puzzle, {name: answer[name] for name in grids}).items():
        marks[name][place] = frozenset({value})
    for name in grids:  # a torus has places that a flat board lacks
        strays = answer[name].keys() - marks[name].keys() if puzzle.genre.unknowns[name].form != "parts" else ()
        marks[name].update({place: frozenset({answer[name][place]}) for place in strays})
    return replace(puzzle, marks=marks)
