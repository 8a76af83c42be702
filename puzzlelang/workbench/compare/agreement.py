"""How one genre judges the samples of another: a quick sign of how alike the two are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from puzzlelang import evaluator
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.evaluator.blame import blame
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model.genre import Genre, Given
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.model.results import Violation
from puzzlelang.workbench.boards import accepts, is_sound, removable, without
from puzzlelang.workbench.compare.matching import reverse
from puzzlelang.workbench.compare.samples import Sample
from puzzlelang.workbench.compare.translation import carried
from puzzlelang.workbench.results import Matching, Side, Witness

_UNDECIDED = 0.3  # what a rule counts for that rests on grids which the sample lacks


class Agreement(NamedTuple):
    """How a genre takes another's samples: the `misfit` is 0 if all its rules always hold, and 1 if none ever does.

    `kept` are the rules that always hold. The samples are `rejected` or `passed`, with only the clues that it can read.
    """

    misfit: float
    kept: tuple[str, ...]
    rejected: tuple[Sample, ...]
    passed: tuple[Sample, ...]


def agreement(boards: Sequence[Sample], genre: Genre, matching: Matching) -> Agreement:
    """How the matching's second `genre` takes these samples of the first."""
    verdicts: dict[str, list[bool | None]] = {rule.name: [] for rule in genre.rules}
    rejected, misplaced, passed = list[Sample](), [], list[Sample]()
    for sample in boards:
        if not (read := read_as(sample, genre, matching)):
            continue
        holds, in_place = _judged(read), not any(_misplaced(read))
        for name, verdict in holds.items():
            verdicts[name].append(verdict)
        misplaced.append(not in_place)
        if common := _common_part(sample, read, matching):
            (passed if in_place and False not in holds.values() else rejected).append(common)
    if not misplaced:
        return Agreement(1, (), (), ())
    costs = [_cost(each) for each in verdicts.values()]
    if any(misplaced):  # the `find` lines count as one more rule
        costs.append(_cost([not each for each in misplaced]))
    kept = tuple(name for name, each in verdicts.items() if all(each))
    return Agreement(fmean(costs or [0]), kept, tuple(rejected), tuple(passed))


def _common_part(sample: Sample, read: Sample, matching: Matching) -> Sample | None:
    """The sample without the clues that were lost in reading it, if its own genre still accepts that."""
    if _clue_count(read.puzzle) >= _clue_count(sample.puzzle):
        return sample
    rest = read_as(read, sample.puzzle.genre, reverse(matching))
    return rest if rest and _is_accepted(rest := rest._replace(answer=sample.answer)) else None


def read_as(sample: Sample, genre: Genre, matching: Matching) -> Sample | None:
    """The sample in the terms of the matching's second `genre`, if that allows such a puzzle."""
    try:
        puzzle, answer = carried(*sample, genre, matching)
    except PuzzlelangError:
        return None
    for name, given in genre.givens.items():
        clues, everywhere = puzzle.clues[name], given.places(puzzle.board)
        numbers = (entry for clue in clues.values() for entry in clue.entries if isinstance(entry, int))
        if (given.full and clues.keys() != everywhere) or not all(_may_hold(given, number) for number in numbers):
            return None
    return Sample(puzzle, answer) if is_sound(puzzle) else None


def _may_hold(given: Given, number: int) -> bool:
    """In a grid of letters, what is still a number has no letter."""
    if given.limits:
        return given.limits[0] <= number <= given.limits[1]
    return given.form != "letter" and number >= 0


def witness(sample: Sample, side: Side, genre: Genre, matching: Matching) -> Witness:
    """A sample that the `genre` rejects, without the clues that play no part in that."""

    def broken(board: Sample) -> tuple[Violation, ...]:
        read = read_as(board, genre, matching)
        return violations(read) if read else ()

    for spot in removable(sample.puzzle):
        fewer = sample._replace(puzzle=without(sample.puzzle, [spot]))
        if _is_accepted(fewer) and broken(fewer):
            sample = fewer
    return Witness(*sample, side, broken(sample))


def violations(sample: Sample) -> tuple[Violation, ...]:
    """Those that can be told without the grids that the sample lacks."""
    genre, holds = sample.puzzle.genre, _judged(sample)
    evaluation, found = Evaluation(*sample, {}), []
    for rule in (rule for rule in genre.rules if holds[rule.name] is False):
        spots: Iterable[Place] = ()
        with suppress(evaluator.Undecided):
            spots = blame(evaluation, rule.truth)
        found.append(Violation(rule.name, rule.sentence, tuple(sorted(spots))))
    return (*found, *_misplaced(sample))


def _misplaced(sample: Sample) -> Iterator[Violation]:
    with suppress(evaluator.Undecided):
        yield from evaluator.misplaced(*sample)
        for name, values in sample.answer.items():
            formula = sample.puzzle.genre.unknowns[name].formula
            if formula and (wrong := Evaluation(*sample, {}).value(formula) ^ values.keys()):
                yield Violation(name, f"`{name}` follows from the other grids.", tuple(sorted(wrong)))


def _judged(sample: Sample) -> dict[str, bool | None]:
    """Whether each rule holds, if that can be told."""
    evaluation, holds = Evaluation(*sample, {}), dict[str, bool | None]()
    for rule in sample.puzzle.genre.rules:
        try:
            holds[rule.name] = bool(evaluation.value(rule.truth))
        except (evaluator.Undecided, PuzzlelangError):
            holds[rule.name] = None
    return holds


def _is_accepted(sample: Sample) -> bool:
    return is_sound(sample.puzzle) and accepts(*sample)


def _cost(verdicts: list[bool | None]) -> float:
    """A rule that is ever broken is no shared rule, however seldom that is."""
    if False in verdicts:
        return (1 + verdicts.count(False) / len(verdicts)) / 2
    return _UNDECIDED if None in verdicts else 0


def _clue_count(puzzle: Puzzle) -> int:
    grids = (name for name, given in puzzle.genre.givens.items() if not given.is_parameter)
    return sum(len(puzzle.clues[name]) + len(puzzle.figures.get(name, ())) for name in grids)
