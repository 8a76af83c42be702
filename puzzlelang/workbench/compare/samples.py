"""Small solved boards of a genre, and how another genre judges them: a quick sign of how alike the two are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from puzzlelang import evaluator
from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.compiler import Options, compile_genre
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.evaluator.blame import blame
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model.genre import Genre, Given
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.model.results import Violation
from puzzlelang.workbench.boards import bare_puzzle, is_optional, is_sound, removable, without
from puzzlelang.workbench.compare.matching import reverse
from puzzlelang.workbench.compare.translation import carried
from puzzlelang.workbench.probes.open_board import OpenBoard, open_grids
from puzzlelang.workbench.results import Matching, Side, Witness

_SIDES = range(3, 10)
_USUAL_SIDE = 5  # larger boards are tried until two sizes have given samples
_SLOW_SECONDS, _MOST_SECONDS = 0.35, 2  # of processor time, for one size
_PER_SIZE = 4
_MOST_CONFLICTS = 300
_UNDECIDED = 0.3  # what a rule counts for that rests on grids which the sample lacks


class Sample(NamedTuple):
    """A puzzle and one of its answers. The puzzle may have others."""

    puzzle: Puzzle
    answer: Answer


class Fit(NamedTuple):
    """How a genre takes another's samples: the `misfit` is 0 if all its rules always hold, and 1 if none ever does.

    `kept` are the rules that always hold. The samples are `rejected` or `passed`, with only the clues that it can read.
    """

    misfit: float
    kept: tuple[str, ...]
    rejected: tuple[Sample, ...]
    passed: tuple[Sample, ...]


def samples(genre: Genre) -> Iterator[list[Sample]]:
    """A few for each of some small sizes. Each size takes several times as long, so a slow one is the last."""
    bound = replace(genre, rules=(*genre.rules, *genre.requirements), fingerprint=f"{genre.fingerprint} as required")
    sizes = 0
    for side in _SIDES:
        try:
            bare = bare_puzzle(bound, side, side)
        except PuzzlelangError:  # the genre requires another size
            continue
        compile_genre(bound, Options(open=frozenset(chain(*open_grids(bare)))))  # which is no cost of this size
        start = process_time()
        found = [each for each in _of_size(bare, genre, start) if is_sound(each.puzzle)]
        yield found
        sizes += bool(found)
        is_slow = process_time() - start > _SLOW_SECONDS * (1 if sizes else 4)
        if is_slow or (side >= _USUAL_SIDE and sizes >= 2):
            return


def _of_size(bare: Puzzle, genre: Genre, start: float) -> Iterator[Sample]:
    palettes, regions = open_grids(bare)
    for name, palette in palettes.items():
        if genre.givens[name].kind == places.WHOLE:  # a parameter of 0 would excuse anything
            palettes[name] = palette._replace(low=max(palette.low, min(1, palette.high)))
    board, random = OpenBoard(bare, palettes, regions), Random(bare.board.rows)
    clues = [literal for (name, _), literal in board.filled.items() if is_optional(genre.givens[name])]
    values = [list(each.values()) for each in board.shown.values() if each]
    tokens = [tokens for spot in board.free if (tokens := board.tokens(spot)[1:])]
    members = [literal for each in board.members.values() for literal in each.values()]
    for _ in range(_PER_SIZE):
        # Random wishes, of which the last are given up first: two clues, an answer, regions, then more clues.
        wishes = [board.at_least(min(2, len(clues)), clues), *_shuffled(random, list(map(random.choice, values)))]
        wishes += _shuffled(random, members)[: len(values)] + _shuffled(random, clues)[: len(clues) // 2]
        wishes += _shuffled(random, list(map(random.choice, tokens)))[: len(tokens) // 4]
        while not (found := board.filling(wishes, _MOST_CONFLICTS * (1 if wishes else 10))) and wishes:
            if process_time() > start + _MOST_SECONDS:
                return
            blamed = [wish for wish in wishes if wish in board.core] or wishes
            wishes = [wish for wish in wishes if wish not in blamed[len(blamed) // 2 :]]
        if not isinstance(found, tuple):
            return
        (puzzle, answer, _), givens = found
        board.forbid(givens + board.pinning(answer))
        yield Sample(replace(puzzle, genre=genre), {grid.name: answer[grid.name] for grid in genre.shown})


def _shuffled(random: Random, literals: list[int]) -> list[int]:
    return random.sample(literals, len(literals))


def fit(boards: Sequence[Sample], genre: Genre, matching: Matching) -> Fit:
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
        return Fit(1, (), (), ())
    costs = [_cost(each) for each in verdicts.values()]
    if any(misplaced):  # the `find` lines count as one more rule
        costs.append(_cost([not each for each in misplaced]))
    kept = tuple(name for name, each in verdicts.items() if all(each))
    return Fit(fmean(costs or [0]), kept, tuple(rejected), tuple(passed))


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
    with suppress(evaluator.Undecided):
        return is_sound(sample.puzzle) and evaluator.accepts(*sample)
    return False


def _cost(verdicts: list[bool | None]) -> float:
    """A rule that is ever broken is no shared rule, however seldom that is."""
    if False in verdicts:
        return (1 + verdicts.count(False) / len(verdicts)) / 2
    return _UNDECIDED if None in verdicts else 0


def _clue_count(puzzle: Puzzle) -> int:
    grids = (name for name, given in puzzle.genre.givens.items() if given.kind != places.WHOLE)
    return sum(len(puzzle.clues[name]) + len(puzzle.figures.get(name, ())) for name in grids)
