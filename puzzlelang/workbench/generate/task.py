"""Makes a unique puzzle, and then takes out all clues that it can spare."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from puzzlelang.diagnostics import InternalError, PuzzlelangError
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.workbench.boards import is_sound, removable, with_regions, without
from puzzlelang.workbench.generate.measures import is_about_region
from puzzlelang.workbench.generate.regions import random_regions
from puzzlelang.workbench.generate.rivals import Tightening
from puzzlelang.workbench.generate.sketch import Brief, Sketch, demand_symmetry
from puzzlelang.workbench.generate.wishes import answer_wishes, given_wishes
from puzzlelang.workbench.probes.open_board import OpenBoard, open_grids
from puzzlelang.workbench.probes.probe import Changes
from puzzlelang.workbench.probes.remover import Remover
from puzzlelang.workbench.probes.verdicts import is_unique, two_answers
from puzzlelang.workbench.results import Spot
from puzzlelang.workbench.symmetry import orbit

_TINY_CELLS = 16  # on so few, every puzzle is tried in the end
_ATTEMPTS_FIRST = 6


def generate(start: Puzzle, seed: int, symmetry: str) -> Changes:
    brief = Brief(start, symmetry, Random(f"puzzle {seed}"))
    puzzle = yield from _unique_puzzle(brief)
    if puzzle is None:
        if drawn := [name for name, given in start.genre.givens.items() if given.form in ("cages", "paths")]:
            message = f"a unique puzzle needs more `{drawn[0]}`, and `generate` does not invent those"
            raise PuzzlelangError(message, hint="draw some in a puzzle file, and give it with `--from`")
        yield {"status": "none"}
        return
    answer = _only_answer(puzzle)
    yield {"puzzle": puzzle, "answer": answer}
    puzzle = _tidied(brief, (yield from _thinned(brief, puzzle, answer)))
    yield {"status": "unique", "puzzle": puzzle, "answer": _only_answer(puzzle)}


def _unique_puzzle(brief: Brief) -> Generator[dict[str, Any], None, Puzzle | None]:
    start, sketch, census = brief.start, None, None
    cells = start.board.cells
    for attempt in count(1):
        yield {"note": f"attempt {attempt}"}
        if sketch is None or brief.regions:
            sketch = Sketch(brief, _divided(brief, attempt - 1), cells)
        work = Tightening(brief, sketch)
        work.offer(sketch.fresh(attempt))
        while work.rivals and work.stalled < len(cells) * (1 + attempt) // 2:
            yield {"note": f"attempt {attempt}, with at least {len(work.rivals) + 1} answers"}
            work.turn()
        if work.draft and not work.rivals:
            return work.draft.puzzle
        hopeless = sketch.impossible and not brief.regions
        choiceless = not (brief.regions or brief.palettes or brief.reader.inert)
        if hopeless or choiceless or (attempt >= _ATTEMPTS_FIRST and len(cells) <= _TINY_CELLS):
            census = census or _Census(brief)
            if (found := census.search(100 * attempt)) or census.exhausted:
                return found
    raise AssertionError


def _divided(brief: Brief, trial: int) -> Puzzle:
    """The start with random regions. What size suits the rules is found by trial."""
    puzzle = brief.start
    numbered = any(unknown.form == "number" for unknown in puzzle.genre.shown)
    sizes = (
        (3, 2, 4, 5, puzzle.board.columns) if numbered else (6, 4, puzzle.board.columns, 5, 3, puzzle.board.columns, 8)
    )
    for name in brief.regions:
        puzzle = with_regions(puzzle, name, random_regions(puzzle.board, sizes[trial % len(sizes)], brief.random))
    return puzzle


class _Census:
    """Goes through all puzzles that have an answer, which alone can prove that none is unique."""

    def __init__(self, brief: Brief) -> None:
        self.genre = genre = brief.start.genre
        strict = replace(genre, rules=genre.rules + genre.requirements, fingerprint=f"{genre.fingerprint} required")
        self.board = OpenBoard(replace(brief.start, genre=strict), *open_grids(brief.start))
        demand_symmetry(self.board, brief.symmetry)
        self.wishes = answer_wishes(self.board)[0] + given_wishes(self.board)[0]  # the better looking go first
        self.exhausted = False

    def search(self, many: int) -> Puzzle | None:
        for _ in range(many):
            found = self.board.filling(self.wishes, 100 * many)
            if found is False and (blamed := [wish for wish in self.wishes if wish in self.board.core]):
                self.wishes.remove(blamed[0])
                continue
            if not isinstance(found, tuple):
                self.exhausted = found is False
                break
            puzzle = replace(found[0].puzzle, genre=self.genre, marks={})
            if is_unique(puzzle):
                return puzzle
            self.board.forbid(found[1])
        return None


def _thinned(brief: Brief, puzzle: Puzzle, answer: Answer) -> Generator[dict[str, Any], None, Puzzle]:
    kept, remover = set(removable(brief.start)), Remover(puzzle, answer)
    orbits = dict.fromkeys(tuple(orbit(puzzle, spot, brief.symmetry)) for spot in removable(puzzle))
    untried = [spots for spots in orbits if kept.isdisjoint(spots)]
    brief.random.shuffle(untried)
    removed: set[Spot] = set()
    needed: list[tuple[Spot, ...]] = []
    doubtful: list[tuple[Spot, ...]] = []
    while untried or doubtful:
        spots = (untried or doubtful).pop()
        if not remover.can_spare({*removed, *spots}):
            needed.append(spots)
            continue
        removed.update(spots)
        if spots[0][0] not in brief.reader.inert:  # its going may change what others see, and so free them
            doubtful, needed = doubtful + needed, []
        yield {"puzzle": without(puzzle, removed), "note": f"taking out clues, {len(untried + doubtful)} to try"}
    return without(puzzle, removed)


def _tidied(brief: Brief, puzzle: Puzzle) -> Puzzle:
    """Moves each clue about a whole region to that region's first cell, where solvers expect it."""
    for name, measure in brief.reader.measures.items():
        regions = is_about_region(measure)
        if regions and brief.symmetry == "none" and puzzle.genre.givens[regions].form == "regions":
            first = {cell: min(cells) for cells in puzzle.figures[regions].values() for cell in cells}
            own = brief.start.clues[name]
            moved = {place if place in own else first[place]: clue for place, clue in puzzle.clues[name].items()}
            tidy = replace(puzzle, clues=puzzle.clues | {name: moved})
            puzzle = tidy if len(moved) == len(puzzle.clues[name]) and is_sound(tidy) else puzzle
    return puzzle


def _only_answer(puzzle: Puzzle) -> Answer:
    answers = list(two_answers(puzzle))
    if len(answers) != 1:
        raise InternalError("a bug in puzzlelang: a generated puzzle is not unique", hint="please report it")
    return answers[0]
