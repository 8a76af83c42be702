"""Hunts for a puzzle and an answer that one genre accepts and the other rejects."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations

from puzzlelang.analysis.ranges import open_ranges
from puzzlelang.diagnostics import InternalError, PuzzlelangError
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Genre, Given
from puzzlelang.model.grids.values import Lists
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.model.results import Violation
from puzzlelang.solver.search import Search
from puzzlelang.solver.tasks import check, verified
from puzzlelang.workbench.boards import bare_puzzle, is_sound, is_tagged, marks_of, values_of
from puzzlelang.workbench.compare.merge import common_grids, differ_in_use, keeping_defaults, merged, own_unknowns
from puzzlelang.workbench.compare.translation import carried, translated
from puzzlelang.workbench.probes.clash import Clash
from puzzlelang.workbench.probes.open_board import OpenBoard, Palette, full_palette, open_grids
from puzzlelang.workbench.results import Matching, Side, Spot, Witness

_ROUND_CONFLICTS = 5000
_ROUND_EFFORT = 5  # of a search that finds nothing, where judging one candidate is 1
_TOUCHING = 2  # as `Board.remoteness` measures


class GenrePair:
    """Two genres on one size of board, with the second put into the first one's terms."""

    def __init__(self, first: Genre, second: Genre, matching: Matching, size: tuple[int, int], threads: int) -> None:
        self.second, self.threads = second, threads
        rival, self.back = translated(first, second, matching)
        self.boards = bare_puzzle(first, *size), bare_puzzle(rival, *size)
        self.common = common_grids(first, rival)
        self.untried, self.untried_forms = untried(first, rival), untried_forms(first, rival)
        self.left_out = _ways_to_leave_out(first, rival)

    def hunts(self, side: Side) -> list[Hunt]:
        """The hunts for an answer that only this side accepts. There is none once all are exhausted."""
        accepting, rejecting = self.boards if side == "first" else reversed(self.boards)
        rivals = (keeping_defaults(rejecting, names) for names in self.left_out)
        return [Hunt(side, accepting, rival, self.common, self.threads) for rival in rivals]

    def in_own_terms(self, witness: Witness) -> Witness:
        if witness.accepted_by == "first":
            return witness
        puzzle, answer = carried(witness.puzzle, witness.answer, self.second, self.back)
        return witness._replace(puzzle=puzzle, answer=answer)


def _ways_to_leave_out(first: Genre, second: Genre) -> list[tuple[str, ...]]:
    """Each set of parameters that a puzzle may leave to defaults on which the genres differ. The first is empty."""
    shared = [
        (name, given.default, second.givens[name].default)
        for name, given in first.givens.items()
        if name in second.givens
    ]
    differing = [name for name, one, other in shared if one and other and one != other]
    return [names for size in range(len(differing) + 1) for names in combinations(differing, size)]


def untried(first: Genre, second: Genre) -> str:
    """What puzzles of both genres may hold, and no candidate does."""
    left_out = {_never_offered(given) for name, given in first.givens.items() if name in second.givens} - {""}
    if first.cipher and second.cipher:
        left_out.add("letters")
    return " or ".join(sorted(left_out))


def untried_forms(first: Genre, second: Genre) -> str:
    """The rare forms of tried grids that no candidate has, as far as the genres speak of them differently."""
    shared = {name: given for name, given in first.givens.items() if name in second.givens}
    left_out = set()
    if differ_in_use(first, second, lambda node: isinstance(node, ex.InnerBorders) and node.grid in shared):
        left_out.add("borders inside a region")
    # Lists are tried up to a length that rests on `lists` alone, so a rule that reads their entries may need longer.
    lists = {name for name, given in shared.items() if isinstance(given.content, Lists)}
    if differ_in_use(first, second, lambda node: isinstance(node, ex.Indices | ex.Item) and node.grid in lists):
        left_out.add("long lists")
    return " or ".join(sorted(left_out))


def _never_offered(given: Given) -> str:
    if given.form in ("cages", "paths", "holes"):
        return given.form
    if given.form == "list" and not isinstance(given.content, Lists):
        return type(given.content).__name__.lower()
    return "numbers with symbols" if is_tagged(given) else ""


class Hunt:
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
            return _ROUND_EFFORT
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
        *_, clash = Clash(pinned, self.threads).narrow()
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
    """The puzzle with marks that leave these grids only as the answer has them."""
    marks = marks_of(puzzle, {name: answer[name] for name in grids})
    for name in grids:  # a torus has places that a flat board lacks
        strays = answer[name].keys() - marks[name].keys() if puzzle.genre.unknowns[name].form != "parts" else ()
        marks[name].update({place: frozenset({answer[name][place]}) for place in strays})
    return replace(puzzle, marks=marks)
