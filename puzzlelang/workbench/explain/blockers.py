"""Finds the clues that a clash needs only because they stand where they do, as by ending a line of sight."""

from __future__ import annotations

from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import is_sound, removable, without
from puzzlelang.workbench.probes.conflicts import is_clash
from puzzlelang.workbench.results import Reason, Spot


def blockers(puzzle: Puzzle, conflict: Reason, threads: int) -> list[Spot]:
    """Takes the other clues off the board in ever smaller batches, for as long as the conflict stays."""
    gone: list[Spot] = []
    needed: list[Spot] = []
    batches = [[spot for spot in removable(puzzle) if spot not in conflict.clues]]
    for batch in filter(None, batches):
        if is_sound(without(puzzle, gone + batch)) and is_clash(without(puzzle, gone + batch), conflict, threads):
            gone += batch
        elif len(batch) > 1:
            batches += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
        elif is_sound(without(puzzle, gone + batch)):
            needed += batch
    return sorted(needed)
