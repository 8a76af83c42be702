"""Counts a blank board's answers, samples puzzles, and proves which small numbers no clue can show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from math import gcd
from typing import Any

from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.blank import blank_puzzle
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.workbench.boards import is_sound, marks_of, removable
from puzzlelang.workbench.explain.difficulty import rate
from puzzlelang.workbench.explain.path import SolvingPath
from puzzlelang.workbench.explain.reasoner import prepared_sheet
from puzzlelang.workbench.generate.order import Order
from puzzlelang.workbench.generate.task import generate
from puzzlelang.workbench.probes.open_board import OpenBoard, open_grids
from puzzlelang.workbench.probes.probe import Probe
from puzzlelang.workbench.results import Step, Updates
from puzzlelang.workbench.survey.motifs import Motifs
from puzzlelang.workbench.survey.summary import SurveyedPuzzle

_MOST_ANSWERS = 100_000
_COUNTING_CONFLICTS = 100_000
_VALUE_CONFLICTS = 3000
_SMALL_NUMBERS = 12
_ENOUGH_CLUES = 12  # for a remark on what they all have in common


def survey(order: Order, puzzles: int, first_seed: int) -> Updates:
    yield {"note": "counting the answers of a blank board"}
    yield _blank_answers(order.start)
    samples, motifs = list[SurveyedPuzzle](), Motifs()
    for seed in range(first_seed, first_seed + puzzles):
        made: dict[str, Any] = {}
        for changes in generate(order, seed):
            made |= changes
            yield {"note": f"puzzle {len(samples) + 1} of {puzzles}: {made.get('note')}"}
        if made["status"] == "none":
            yield {"status": "none"}
            return
        sample, steps = _solved(seed, made["puzzle"], made["answer"])
        samples.append(sample)
        motifs.add(sample.puzzle, steps)
        found = {"samples": tuple(samples), "values": _values(samples), "motifs": motifs.commonest()}
        yield found | {"remarks": tuple(_remarks(samples))}
    yield {"note": "trying the numbers that no clue has shown"}
    yield {"status": "done", "impossible": dict(_impossible_numbers(order.start, samples))}


def _blank_answers(start: Puzzle) -> dict[str, Any]:
    with suppress(PuzzlelangError):
        blank = blank_puzzle(start.genre, start.board.rows, start.board.columns)
        if is_sound(blank := replace(blank, board=start.board)):
            found = count(1)
            probe = Probe(blank, settings=["--project"])
            exact = probe.exhaust([], _COUNTING_CONFLICTS, lambda _: next(found) < _MOST_ANSWERS)
            return {"blank_answers": next(found) - 1, "blank_exact": exact}
    return {}


def _solved(seed: int, puzzle: Puzzle, answer: Answer) -> tuple[SurveyedPuzzle, list[Step]]:
    shared, difficulty = marks_of(puzzle, answer), rate(puzzle, answer).difficulty
    assert difficulty
    steps = list(SolvingPath(prepared_sheet(puzzle, shared), shared).steps(grouped=False))
    rules = Counter(rule for step in steps for rule in step.reason.rules)
    return SurveyedPuzzle(seed, puzzle, answer, len(removable(puzzle)), difficulty, len(steps), dict(rules)), steps


def _clues(samples: Sequence[SurveyedPuzzle], name: str) -> list[Clue]:
    return [clue for sample in samples for clue in sample.puzzle.clues[name].values()]


def _numbers(samples: Sequence[SurveyedPuzzle], name: str) -> list[int]:
    return [entry for clue in _clues(samples, name) for entry in clue.entries if isinstance(entry, int)]


def _values(samples: Sequence[SurveyedPuzzle]) -> dict[str, dict[str, int]]:
    """Each number of a list counts by itself, and arrows are left out."""
    values = {}
    for name, given in samples[0].puzzle.genre.givens.items():
        clues = _clues(samples, name)
        tokens = [str(number) for number in sorted(_numbers(samples, name))]
        tokens += sorted(entry for clue in clues for entry in clue.entries if isinstance(entry, str))
        tokens += sorted(clue.symbol or given.token(clue) for clue in clues if clue.symbol or not clue.entries)
        if tokens and given.form != "holes":
            values[name] = dict(Counter(tokens))
    return values


def _remarks(samples: Sequence[SurveyedPuzzle]) -> Iterator[str]:
    """What an inventor might not notice."""
    genre = samples[0].puzzle.genre
    for name in genre.clue_grids:
        numbers = _numbers(samples, name)
        if len(numbers) < _ENOUGH_CLUES:
            continue
        step = gcd(*(number - numbers[0] for number in numbers))
        if step == 0:
            yield f"Every number in `{name}` is {numbers[0]}."
        elif step == 2:
            yield f"Every number in `{name}` is {'odd' if numbers[0] % 2 else 'even'}."
        elif step > 2:
            yield f"The numbers in `{name}` differ only by multiples of {step}."
    if len(samples) > 2:
        for rule in genre.rules:
            if not any(rule.name in sample.rules for sample in samples):
                yield f"No step of any solve needs the rule `{rule.name}`."
        if len({str(sorted(sorted(grid.items()) for grid in each.answer.values())) for each in samples}) == 1:
            yield "All these puzzles have the same answer."


def _impossible_numbers(start: Puzzle, samples: Sequence[SurveyedPuzzle]) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Asks for each small number that lies between those of the samples, with all givens left to the solver."""
    genre = start.genre
    if any(given.form in ("regions", "cages", "paths") for given in genre.givens.values()) or genre.meanings:
        return
    gaps = {}
    for name in (name for name in genre.clue_grids if genre.givens[name].form == "number"):
        seen = set(_numbers(samples, name))
        gaps[name] = [n for n in range(1, min(max(seen, default=0), _SMALL_NUMBERS)) if n not in seen]
    if not any(gaps.values()):
        return
    board = OpenBoard(start, *open_grids(start))
    for name, numbers in gaps.items():
        spots = [spot for spot in board.free if spot[0] == name]
        somewhere = {number: board.any_of([board.numbered(spot, number)] for spot in spots) for number in numbers}
        if never := tuple(n for n, literal in somewhere.items() if board.ask([literal], _VALUE_CONFLICTS) is False):
            yield name, never
