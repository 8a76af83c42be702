"""The part of an answer that the clues themselves show, such as a given number. A playable page fills it in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from puzzlelang import api
from puzzlelang.board.places import Place
from puzzlelang.booklet.contents import BookEntry
from puzzlelang.formats.mark_tokens import all_values
from puzzlelang.model.genre import Clue, Given, Unknown
from puzzlelang.model.puzzle import Marks, Puzzle
from puzzlelang.web.pens import drawn_grids
from puzzlelang.workbench.boards import removable, without

_BEYOND_CHANCE = {"number": 4, "symbol": 12}  # so many clues that agree with the answer need no proof
_PROOF_SECONDS = 5
_NEARBY = 20  # how far from a clue other numbers are tried


def prefilled_marks(entry: BookEntry) -> Marks:
    marks: Marks = {grid.name: {} for grid in drawn_grids(entry.puzzle.genre)}
    for grid in drawn_grids(entry.puzzle.genre):
        for given, values in _agreements(entry, grid):
            is_sure = len(values) >= _BEYOND_CHANCE["number" if grid.form == "number" else "symbol"]
            if is_sure or not _could_differ(entry.puzzle, given, grid, *min(values.items())):
                marks[grid.name] |= {place: frozenset({value}) for place, value in values.items()}
    return marks


def shown_number(grid: Unknown, clue: Clue) -> int | None:
    """The value of a grid of numbers or letters that a clue spells."""
    if len(clue.entries) != 1:
        return None
    (entry,) = clue.entries
    return entry if isinstance(entry, int) else grid.content.value(grid, entry)


def is_drawn(given: Given, clue: Clue) -> bool:
    """Whether a clue is a symbol, an arrow or a piece of line, and so could be part of an answer that is drawn."""
    return bool(clue.symbol or not clue.entries or given.is_line)


def _agreements(entry: BookEntry, grid: Unknown) -> Iterator[tuple[str, dict[Place, int]]]:
    """Clues that seem to show the answer, as the name of their grid and the value at each of their places.

    These are numbers that all equal the answer's, or clues that look alike and have one value under them all.
    """
    if grid.form == "parts" or not entry.answers:
        return
    for name, clues in entry.puzzle.clues.items():
        given = entry.puzzle.genre.givens[name]
        alike: dict[object, dict[Place, int | None]] = defaultdict(dict)
        for place, clue in clues.items():
            if grid.form == "number" and (number := shown_number(grid, clue)) is not None:
                alike[clue.symbol][place] = number
            elif grid.form != "number" and is_drawn(given, clue):
                group = alike[clue.symbol or clue]
                group[place] = next(iter(group.values()), entry.answers[0][grid.name].get(place))
        for group in alike.values():
            values = {place: value for place, value in group.items() if value is not None}
            if values and all(values.items() <= answer[grid.name].items() for answer in entry.answers):
                yield name, values


def _could_differ(puzzle: Puzzle, given: str, grid: Unknown, place: Place, value: int) -> bool:
    """Whether a puzzle with only this clue has an answer with another value at the clue's place."""
    others = (all_values(grid) or frozenset({None, *range(value - _NEARBY, value + _NEARBY)})) - {value}
    alone = without(puzzle, set(removable(puzzle)) - {(given, place)})
    return bool(api.solve(replace(alone, marks={grid.name: {place: others}}), timeout=_PROOF_SECONDS).answers)
