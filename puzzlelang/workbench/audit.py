"""Finds what a unique puzzle can spare, or the clues that would make a puzzle unique."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.model.results import VERDICTS
from puzzlelang.workbench.boards import can_be_idle, is_optional, removable
from puzzlelang.workbench.probes.open_board import OpenBoard, full_palette
from puzzlelang.workbench.probes.probe import Changes
from puzzlelang.workbench.probes.remover import Remover
from puzzlelang.workbench.probes.switchboard import Switch, Switchboard, labels_of
from puzzlelang.workbench.probes.verdicts import is_unique, solving
from puzzlelang.workbench.results import Spot, Suggestion


def audit(puzzle: Puzzle, threads: int) -> Changes:
    answers = yield from solving(puzzle, threads)
    if len(answers) == 1:
        yield from _spare_clues(puzzle, answers[0], threads)
        yield from _spare_rules(puzzle, answers[0], threads)
    elif answers:
        found: list[Suggestion] = []
        for tried, suggestion in enumerate(_trials(puzzle, threads), 1):
            found += [suggestion] if suggestion else []
            ordered = tuple(sorted(found, key=lambda each: (each.grid, each.place, str(each.clue))))
            yield {"note": f"{tried} clues tried"} | ({"suggestions": ordered} if suggestion else {})
    yield {"status": VERDICTS[len(answers)]}


def _spare_clues(puzzle: Puzzle, answer: Answer, threads: int) -> Changes:
    remover, clues = Remover(puzzle, answer, threads), removable(puzzle)
    spare: list[Spot] = []
    for done, spot in enumerate(clues, 1):
        spare += [spot] if remover.can_spare([spot]) else []
        yield {"spare": tuple(spare), "note": f"clue {done} of {len(clues)}"}


def _spare_rules(puzzle: Puzzle, answer: Answer, threads: int) -> Changes:
    board = Switchboard(puzzle, labels_of(puzzle), threads)
    same, spare = board.any_of([board.pinning(answer)]), []
    for rule in (Switch("rule", each.name) for each in puzzle.genre.rules if can_be_idle(each)):
        yield {"note": f"rule `{rule.name}`"}
        others = board.on(switch for switch in board.switches if switch != rule)
        if not board.ask([-board.switches[rule][0], *others, -same]):
            spare.append(rule.name)
            yield {"spare_rules": tuple(spare)}


def _trials(puzzle: Puzzle, threads: int) -> Iterator[Suggestion | None]:
    """Tries each further clue that leaves any answer at all."""
    for name, given in puzzle.genre.givens.items():
        palette = full_palette(puzzle, given) if is_optional(given) else None
        if not palette or not palette.places:
            continue
        board = OpenBoard(puzzle, {name: palette}, {}, threads=threads)
        for spot in board.free:
            only = [board.filled[other] if other == spot else -board.filled[other] for other in board.free]
            while isinstance(found := board.filling(only), tuple):
                (trial, answer, _), token = found
                unique = not board.ask([*token, -board.any_of([board.pinning(answer)])]) and is_unique(trial, threads)
                yield Suggestion(*spot, trial.clues[name][spot[1]]) if unique else None
                board.forbid(token)
