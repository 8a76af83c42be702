"""Finds what a unique puzzle can spare, or the clues that would make a puzzle unique."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator

from puzzlelang.model.genre import Rule
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.model.results import VERDICTS
from puzzlelang.workbench.boards import (
    accepts,
    bounds_hidden_numbers,
    can_be_idle,
    distinct_symbols,
    is_optional,
    removable,
    without_rules,
)
from puzzlelang.workbench.probes.open_board import OpenBoard, full_palette
from puzzlelang.workbench.probes.probe import WITH_PREFERENCES, Probe
from puzzlelang.workbench.probes.remover import Remover
from puzzlelang.workbench.probes.verdicts import is_unique, report_verdict
from puzzlelang.workbench.results import Spot, Suggestion, Updates


def audit(puzzle: Puzzle, threads: int) -> Updates:
    answers = yield from report_verdict(puzzle, threads)
    if len(answers) == 1:
        remover = Remover(puzzle, answers[0], threads)
        yield from _spare_clues(puzzle, remover)
        yield from _spare_rules(puzzle, answers[0], remover.rival, threads)
    elif answers:
        found: list[Suggestion] = []
        for tried, suggestion in enumerate(_suggestions(puzzle, threads), 1):
            if suggestion:
                insort(found, suggestion, key=lambda each: (each.grid, each.place, str(each.clue)))
                yield {"suggestions": tuple(found)}
            yield {"note": f"{tried} clues tried"}
    yield {"status": VERDICTS[len(answers)]}


def _spare_clues(puzzle: Puzzle, remover: Remover) -> Updates:
    clues = removable(puzzle)
    spare: list[Spot] = []
    for done, spot in enumerate(clues, 1):
        if remover.can_spare([spot]):
            spare.append(spot)
        yield {"spare": tuple(spare), "note": f"clue {done} of {len(clues)}"}


def _spare_rules(puzzle: Puzzle, answer: Answer, rival: Answer | None, threads: int) -> Updates:
    spare = []
    for rule in puzzle.genre.rules:
        if not can_be_idle(puzzle.genre, rule):
            continue
        yield {"note": f"rule `{rule.name}`"}
        if not _is_needed(puzzle, rule, answer, rival, threads):
            spare.append(rule.name)
            yield {"spare_rules": tuple(spare)}


def _is_needed(puzzle: Puzzle, rule: Rule, answer: Answer, rival: Answer | None, threads: int) -> bool:
    """Whether there is another answer without the rule. The rest are compiled afresh, so that strategies still hold.

    A `rival`, which turned up when a clue was taken away, often is one.
    """
    if bounds_hidden_numbers(puzzle, rule):
        return True
    rest = without_rules(puzzle, [rule.name])
    if rival and accepts(rest, rival):
        return True
    probe = Probe(rest, threads=threads, settings=[WITH_PREFERENCES])
    differs = -probe.any_of([probe.pinning(answer)])
    return bool(probe.ask_near(answer, [differs]))


def _suggestions(puzzle: Puzzle, threads: int) -> Iterator[Suggestion | None]:
    """Tries each further clue that leaves any answer at all. It gives None for one that leaves several."""
    for name, given in puzzle.genre.givens.items():
        palette = full_palette(puzzle, given) if is_optional(given) else None
        if not palette or not palette.places:
            continue
        board = OpenBoard(puzzle, {name: palette}, {}, threads=threads)
        offered = distinct_symbols(puzzle.genre, name)
        for clue, literal in (feature for spot in board.free for feature in board.features(spot)):
            if clue.symbol is not None and clue.symbol not in offered:
                board.forbid([literal])
        for spot in board.free:
            only = [board.filled[other] if other == spot else -board.filled[other] for other in board.free]
            while isinstance(found := board.filling(only), tuple):
                (trial, answer, _), token = found
                unique = not board.ask([*token, -board.any_of([board.pinning(answer)])]) and is_unique(trial, threads)
                yield Suggestion(*spot, trial.clues[name][spot[1]]) if unique else None
                board.forbid(token)
