"""Narrows a puzzle without an answer down to the rules, clues and marks that clash."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlelang.diagnostics import InternalError
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.solver.search import Search
from puzzlelang.workbench.boards import has_vague_clues, with_rules
from puzzlelang.workbench.probes.switchboard import Switch, Switchboard, labels_of, only_marks
from puzzlelang.workbench.results import Reason, Spot

_QUICK_CONFLICTS = 200


def conflicts(puzzle: Puzzle, threads: int) -> Iterator[Reason]:
    """Ever smaller conflicts. The last is minimal.

    Marks and clues go first, under all the rules. Each rule is then tried by compiling the others afresh, so that their
    strategies hold; but the range of a hidden number rests on the rules, so those of such a puzzle are switched.
    """
    stay_on = not has_vague_clues(puzzle)
    board = Switchboard(puzzle, _needed_labels(puzzle, threads), threads, stay_on=stay_on)
    if board.ask(board.on(reversed(board.switches))):
        raise InternalError("a bug in puzzlelang: the puzzle has an answer only once its rules can be switched")
    clash = board.blamed(board.switches)
    yield board.reason(clash)
    for limit in (_QUICK_CONFLICTS, None):
        items = {switch: board.switches[switch] for switch in clash}
        for clash in board.shrinking(items, conflicts=limit):
            yield board.reason(clash)
    reason = board.reason(clash)
    for name in reason.rules if stay_on else ():
        fewer = reason._replace(rules=tuple(each for each in reason.rules if each != name))
        if is_clash(puzzle, fewer, threads):
            yield (reason := fewer)


def is_clash(puzzle: Puzzle, reason: Reason, threads: int) -> bool:
    """Whether the puzzle has no answer under just these rules, clues and marks."""
    stay_on, marked = not has_vague_clues(puzzle), only_marks(puzzle, reason.marks)
    board = Switchboard(
        with_rules(marked, reason.rules) if stay_on else marked, labels_of(marked), threads, stay_on=stay_on
    )
    clues = {Switch("clue", *spot) for spot in reason.clues}
    on = [each for each in board.switches if each in clues or each.kind == "mark"]
    return board.ask(board.on([*on, *(Switch("rule", name) for name in reason.rules)])) is False


def _needed_labels(puzzle: Puzzle, threads: int) -> list[Spot]:
    """Drops labels in ever smaller batches, for as long as there is still no answer."""
    labels = labels_of(puzzle)
    others = [(name, place) for name, marks in puzzle.marks.items() for place in marks if (name, place) not in labels]
    batch = len(labels)
    while batch:
        for dropped in [labels[start : start + batch] for start in range(0, len(labels), batch)]:
            rest = [label for label in labels if label not in dropped]
            if not list(Search(only_marks(puzzle, others + rest), threads=threads).answers(1)):
                labels = rest
        batch //= 2
    return labels
