"""Keeps a batch free of duplicates, turned and mirrored ones included."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from itertools import count
from threading import Event

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.wording import counted
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.workbench.boards import values_of
from puzzlelang.workbench.results import Generated
from puzzlelang.workbench.symmetry import turnings

_MOST_REPEATS = 25  # in a row, before a batch is given up


class Batch:
    """A seed that repeats an earlier puzzle gives way to the next one past the `seeds`.

    Threads may make several at once, if they start them in order. Each waits its turn to compare, so that the batch
    is the same however many there are.
    """

    def __init__(self, seeds: range) -> None:
        self.seeds, self._further = seeds, count(seeds.stop)
        self._settled = {seed: Event() for seed in seeds}
        self._seen: set[Hashable] = set()
        self._exhausted = False

    def make(self, seed: int, generate: Callable[[int], Generated]) -> Generated:
        try:
            try:
                made = generate(seed)
            finally:
                if seed - 1 in self._settled:
                    self._settled[seed - 1].wait()
            for _ in range(_MOST_REPEATS):
                if self._is_new(made):
                    return made
                if self._exhausted:
                    break
                made = generate(next(self._further))
            self._exhausted = True
            message = f"further seeds only repeat the {counted(len(self._seen), 'puzzle')} that this batch has"
            raise PuzzlelangError(message, hint="ask for fewer, or for a larger board")
        finally:
            self._settled[seed].set()

    def _is_new(self, made: Generated) -> bool:
        if made.puzzle is None or made.answer is None:
            return True
        known = len(self._seen)
        self._seen.add(likeness(made.puzzle, made.answer))
        return len(self._seen) > known


def likeness(puzzle: Puzzle, answer: Answer) -> Hashable:
    """The same for a puzzle and for its turned copy.

    So it leaves out what a turn changes: which way a thing points, the order of a list, and the grid of a clue.
    """
    items: list[tuple[tuple[Place, ...], str]] = []
    for name, clues in puzzle.clues.items():
        figures = puzzle.figures.get(name, {})
        items += [(cells, "figure") for cells in figures.values()]
        for place, clue in clues.items():
            spots = figures.get(place) or ((place,) if place < places.OFF_BOARD else ())
            items.append((spots, str(sorted(map(str, clue.entries)))))
    for (name, place), value in values_of(puzzle, answer).items():
        if value is not None and place < places.OFF_BOARD:
            items.append(((place,), f"{name} {value if puzzle.genre.unknowns[name].form == 'number' else ''}"))
    return min(
        tuple(sorted((tuple(sorted(image(place) or 0 for place in spots)), what) for spots, what in items))
        for image in turnings(puzzle.board)
    )
