"""The part of an answer that the clues themselves show, such as a given number. A playable page fills it in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from puzzlelang import api
from puzzlelang.board.places import Place
from puzzlelang.booklet.contents import Entry
from puzzlelang.formats.mark_tokens import all_values
from puzzlelang.model.genre import Unknown
from puzzlelang.model.puzzle import Marks, Puzzle
from puzzlelang.web.pens import drawn_grids
from puzzlelang.workbench.boards import removable, without

_BEYOND_CHANCE = {"number": 4, "symbol": 12}  # so many clues that agree with the answer need no proof
_PROOF_SECONDS = 5
_NEARBY = 20  # how far from a clue other numbers are tried


def prefilled_marks(entry: Entry) -> Marks:
    marks: Marks = {grid.name: {} for grid in drawn_grids(entry.puzzle.genre)}
    for grid in drawn_grids(entry.puzzle.genre):
        for given, values in _agreements(entry, grid):
            is_sure = len(values) >= _BEYOND_CHANCE["number" if grid.form == "number" else "symbol"]
            if is_sure or not _could_differ(entry.puzzle, given, grid, *min(values.items())):
                marks[grid.name] |= {place: frozenset({value}) for place, value in values.items()}
    return marks


def _agreements(entry: Entry, grid: Unknown) -> Iterator[tuple[str, dict[Place, int]]]:
    """The numbers of a given grid if each is the answer's, and the places of a symbol if all have one value."""
    if grid.form == "parts" or not entry.answers:
        return
    for given, clues in entry.puzzle.clues.items():
        alike: dict[str | None, list[Place]] = defaultdict(list)
        for place, clue in clues.items():
            is_number = len(clue.entries) == 1 and isinstance(clue.entries[0], int)
            if is_number if grid.form == "number" else clue.symbol:
                alike[clue.symbol].append(place)
        for spots in alike.values():
            first = entry.answers[0][grid.name].get(spots[0])
            shown = {at: clues[at].entries[0] if grid.form == "number" else first for at in spots}
            values = {at: value for at, value in shown.items() if isinstance(value, int)}
            if values and all(answer[grid.name].get(at) == values[at] for answer in entry.answers for at in values):
                yield given, values


def _could_differ(puzzle: Puzzle, given: str, grid: Unknown, place: Place, value: int) -> bool:
    """Whether this clue, were it the only one, is found to allow another value at its place."""
    others = (all_values(grid) or frozenset({None, *range(value - _NEARBY, value + _NEARBY)})) - {value}
    alone = without(puzzle, set(removable(puzzle)) - {(given, place)})
    return bool(api.solve(replace(alone, marks={grid.name: {place: others}}), timeout=_PROOF_SECONDS).answers)
