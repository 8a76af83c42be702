"""Finds the clues that a clash needs only because they stand where they do, as by ending a line of sight."""

from __future__ import annotations

from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import is_sound, removable, without
from puzzlelang.workbench.probes.switchboard import Switch, Switchboard, labels_of, only_marks
from puzzlelang.workbench.results import Reason, Spot


def blockers(puzzle: Puzzle, conflict: Reason, threads: int) -> list[Spot]:
    """Takes the other clues off the board in ever smaller batches, for as long as the conflict stays."""
    marked = only_marks(puzzle, conflict.marks)

    def stays(gone: list[Spot]) -> bool:
        rest = without(marked, gone)
        board = Switchboard(rest, labels_of(rest), threads)
        clues = {Switch("clue", *spot) for spot in conflict.clues}
        on = [each for each in board.switches if each in clues or each.kind == "mark"]
        return board.ask(board.on([*on, *(Switch("rule", name) for name in conflict.rules)])) is False

    gone: list[Spot] = []
    needed: list[Spot] = []
    batches = [[spot for spot in removable(puzzle) if spot not in conflict.clues]]
    for batch in filter(None, batches):
        if is_sound(without(puzzle, gone + batch)) and stays(gone + batch):
            gone += batch
        elif len(batch) > 1:
            batches += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
        elif is_sound(without(puzzle, gone + batch)):
            needed += batch
    return sorted(needed)
