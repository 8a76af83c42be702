"""Changes a draft, near where a rival answer differs from its own, until it has no rival."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

import clingo

from puzzlelang import evaluator
from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import is_sound, values_of, with_clues
from puzzlelang.workbench.generate.regions import with_cell_moved
from puzzlelang.workbench.generate.sketch import Brief, Sketch
from puzzlelang.workbench.probes.open_board import Filling
from puzzlelang.workbench.probes.probe import Found, Probe
from puzzlelang.workbench.results import Spot
from puzzlelang.workbench.symmetry import orbit

_MOST_RIVALS = 24
_MOST_CONFLICTS = 20_000  # a draft that takes more is no pleasure to solve either
_MOST_EDITS = 40  # tried on one rival
_REACHES = (5, 10, 10, 20, 36)  # of a shake, as `distance` measures
_SPLITS = 0.15  # the share of moved cells that may start a region of their own
_SETBACKS = 0.03  # the share of changes for the worse that are kept


class Tightening:
    """`rivals` are some of the other answers of the `draft`: none once it is proved unique."""

    def __init__(self, brief: Brief, sketch: Sketch) -> None:
        self.brief, self.sketch, self.random = brief, sketch, brief.random
        numbered = any(grid.form == "number" for grid in brief.genre.shown)
        self.reaches = (0, 4, 4, *_REACHES) if numbered and not brief.regions else _REACHES
        self.draft: Filling | None = None
        self.rivals: list[Rival] = []
        self.failures = 0  # edits in a row that did not help
        self.least_doubt, self.stalled = inf, 0  # and the turns since that was reached

    def offer(self, draft: Filling | None, *, always: bool = False) -> None:
        """Takes a draft in place of the present one, if it is right and no worse."""
        draft = self._checked(draft)
        rivals = draft and _rivals(draft)
        if draft and rivals is not None:
            better = self.draft is None or _doubt(rivals) <= _doubt(self.rivals)
            if always or better or self.random.random() < _SETBACKS:
                self.draft, self.rivals = draft, rivals
                if always or _doubt(rivals) < self.least_doubt:
                    self.least_doubt, self.stalled = min(self.least_doubt, _doubt(rivals)), 0

    def turn(self) -> None:
        """Rules out a rival by one edit that keeps the answer; failing that, chooses the area around it afresh."""
        assert self.draft
        draft, random = self.draft, self.random
        self.stalled += 1
        rival, differing = min(random.choices(self.rivals, k=3), key=lambda each: len(each.differing))
        if random.random() * (1 + self.failures) < 2 or (self.brief.regions and random.random() < 0.5):
            self.failures += 1
            for puzzle, grows in islice(self._edits(draft.puzzle, differing), _MOST_EDITS):
                edited = self._checked(draft._replace(puzzle=puzzle))
                if edited and not _accepts(Filling(edited.puzzle, *rival)):
                    self.offer(edited, always=grows)
                    self.failures = self.failures if self.stalled else 0
                    return
        centre, reach = random.choice(differing), random.choice(self.reaches)
        if self.brief.regions:
            loose = {cell for cell in draft.puzzle.board.cells if draft.puzzle.board.remoteness(cell, centre) <= reach}
            self.sketch = Sketch(self.brief, draft.puzzle, loose)
        self.offer(self.sketch.shaken(draft, centre, reach))

    def _checked(self, draft: Filling | None) -> Filling | None:
        draft = draft and self.brief.reader.read(draft)
        return draft if draft and _accepts(draft) and is_sound(draft.puzzle) else None

    def _edits(self, puzzle: Puzzle, differing: list[Place]) -> Iterator[tuple[Puzzle, bool]]:
        """Puzzles with a token added or changed, or a cell in another region, and whether each has more clues."""
        brief, random = self.brief, self.random
        spots = [(name, cell) for name in brief.regions for cell in sorted(puzzle.board.cells)]
        for name, palette in brief.palettes.items():
            fixed = name in brief.reader.measures and not palette.arrows
            open_places = (place for place in palette.places if not (fixed and place in puzzle.clues[name]))
            spots += [(name, place) for place in open_places if place != places.PARAMETER]
        samples = random.sample(differing, min(8, len(differing)))
        spots.sort(
            key=lambda spot: (min(_offside(puzzle.board, spot[1], at) for at in samples) + 2) * random.uniform(1, 3)
        )
        for name, place in spots:
            if name in brief.regions:
                alone = random.random() < _SPLITS
                yield from ((moved, False) for moved in with_cell_moved(puzzle, name, place, alone))
                continue
            images = [
                spot for spot in orbit(puzzle, (name, place), brief.symmetry) if spot[1] not in puzzle.clues[spot[0]]
            ]
            for token in self._tokens(name):
                added: dict[Spot, Clue] = {
                    spot: self._tokens(spot[0])[0] for spot in images if spot[0] in brief.palettes
                }
                yield with_clues(puzzle, added | {(name, place): token}), bool(images)

    def _tokens(self, name: str) -> list[Clue]:
        """A few tokens of a grid, at random."""
        palette, given = self.brief.palettes[name], self.brief.start.genre.givens[name]
        numbers = range(palette.low, (palette.low if name in self.brief.reader.measures else palette.high) + 1)
        entries: list[tuple[int | str, ...]] = [
            (places.nth_letter(n) if given.form == "letter" else n,) for n in numbers
        ]
        entries = [] if given.form == "symbols" else [()] if given.form == "arrow" else entries
        tokens = [Clue(each, arrow) for each in entries for arrow in given.arrows or [None]]
        tokens += [Clue(symbol=symbol.token) for symbol in given.symbols]
        return self.random.sample(tokens, min(6, len(tokens)))


class Rival(NamedTuple):
    """Another answer, and where it differs from the draft's."""

    found: Found
    differing: list[Place]


def _rivals(draft: Filling) -> list[Rival] | None:
    """Answers that between them differ wherever any does, if so few can. None if the search is too hard."""
    probe, rivals = Probe(draft.puzzle, settings=["--enum-mode=record"]), []
    own = _shown(draft)
    literals = dict(zip(own, probe.taking(own), strict=True))
    unchanged = dict(literals)

    def keep(model: clingo.Model) -> bool:
        differing = [spot for spot, literal in literals.items() if not model.is_true(literal)]
        rivals.append(Rival(probe.search.read(model), [place for _, place in differing]))
        for spot in differing:
            unchanged.pop(spot, None)
        model.context.add_clause([-literal for literal in unchanged.values()])
        return len(rivals) < _MOST_RIVALS

    exhausted = probe.exhaust([-probe.any_of([list(literals.values())])], _MOST_CONFLICTS, keep)
    return rivals if rivals or exhausted else None


def _doubt(rivals: list[Rival]) -> int:
    """How far from unique they leave the draft."""
    return len({place for rival in rivals for place in rival.differing}) + len(rivals) // 2


def _shown(draft: Filling) -> dict[Spot, int | None]:
    return values_of(draft.puzzle, {grid.name: draft.answer[grid.name] for grid in draft.puzzle.genre.shown})


def _accepts(filling: Filling) -> bool:
    try:
        return evaluator.accepts(*filling)
    except evaluator.Undecided:
        return False


def _offside(board: Board, one: Place, other: Place) -> float:
    """Many clues act along their row and column, so those count as near."""
    (y, x), (v, u) = board.address(one), board.address(other)
    near, far = sorted((abs(y - v), abs(x - u)))
    return 3 * near + far
