"""Has the solver choose an answer, together with the givens that cannot be read off it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import values_of
from puzzlelang.workbench.generate.measures import Reader, unmeasured
from puzzlelang.workbench.generate.regions import leeway_of
from puzzlelang.workbench.generate.wishes import answer_wishes, given_wishes
from puzzlelang.workbench.probes.open_board import Filling, OpenBoard, Palette, open_grids
from puzzlelang.workbench.results import Spot
from puzzlelang.workbench.symmetry import orbit

_WISH_CONFLICTS = 400
_MOST_CONFLICTS = 5000
_PLAIN_VALUES = 9  # of a number grid, only the lowest are picked at random


class Brief:
    """What is to be made: the setter's `start`, the `palettes` and the `regions` left to choose, and the `symmetry`."""

    def __init__(self, start: Puzzle, symmetry: str, random: Random) -> None:
        self.start, self.symmetry, self.random = start, symmetry, random
        self.reader = reader = Reader(start, random)
        palettes, regions = open_grids(start)
        self.regions = sorted(regions)
        written = {name for name, grid in start.clues.items() if any(clue.entries for clue in grid.values())}
        dropped = {name: measure for name, measure in reader.measures.items() if name not in written}
        self.genre: Genre = unmeasured(start.genre, dropped, reader.inert)
        self.palettes = {
            name: self._narrowed(name, palette, name in dropped)
            for name, palette in palettes.items()
            if name not in reader.inert and palette.places
        }

    def _narrowed(self, name: str, palette: Palette, measured: bool) -> Palette:
        """A measured number is a stand-in. One that measures nothing starts at 1, and stays small."""
        board, given = self.start.board, self.start.genre.givens[name]
        one, side = min(max(palette.low, 1), palette.high), max(board.rows, board.columns)
        if given.form == "symbols" and not self._tells_symbols_apart(name):
            palette = palette._replace(symbols=1)
        if measured:
            return palette._replace(low=one, high=one, longest=1)
        if name in self.start.genre.clue_grids or given.limits:
            high = palette.high if given.limits or given.form == "letter" else max(one, palette.high - 1)
            return palette._replace(high=high, longest=min(palette.longest, side))
        most = side if palette.required else max(side, len(board.cells) // 4)
        return palette._replace(low=one, high=min(palette.high, most))

    def _tells_symbols_apart(self, name: str) -> bool:
        """If no rule does, all but the first are ornament, which is the setter's to add."""
        nodes = (node for tree in self.genre.trees() for node in tree.walk())
        return any(isinstance(node, ex.SymbolSet | ex.Read) and node.grid == name for node in nodes)


def demand_symmetry(board: OpenBoard, symmetry: str) -> None:
    for spot, literal in board.filled.items():
        for image in orbit(board.puzzle, spot, symmetry):
            if image != spot and image in board.filled:
                board.forbid([literal, -board.filled[image]])


class Sketch:
    """A board to sketch on. Of the puzzle's regions, if they are invented, the `loose` cells may change sides."""

    def __init__(self, brief: Brief, puzzle: Puzzle, loose: Collection[Place]) -> None:
        self.brief, self.random = brief, brief.random
        base = replace(brief.start, genre=brief.genre, figures=puzzle.figures)
        regions = {name: leeway_of(puzzle, name, loose) for name in brief.regions}
        seed = f"--seed={self.random.randrange(2**31)}"
        settings = [seed, "--heuristic=Domain", "--rand-freq=0.02", "--forget-on-step=varScores,signs"]
        self.board = board = OpenBoard(base, brief.palettes, regions, settings=settings)
        demand_symmetry(board, brief.symmetry)
        self.needs, self.shares = answer_wishes(board)
        varied, self.scattered = given_wishes(board)
        self.needs += varied
        homes = ((name, key, cell) for name in regions for key, cells in base.figures[name].items() for cell in cells)
        self.staying = [board.members[name].get((key, cell), -board.true) for name, key, cell in homes]
        board.prefer(self.staying)
        self.impossible, self.patience = False, 1

    def fresh(self, patience: int) -> Filling | None:
        self._shuffle(list(self.board.shown), self.board.free)
        self.patience = patience
        if not self.board.ask(self.needs, _WISH_CONFLICTS * patience):
            self.impossible = self.board.ask([], _MOST_CONFLICTS * patience) is False
        if self.impossible:
            return None
        nudges = self._nudges(list(self.board.shown), len(self.board.shown) // 12)
        return self._granting([], [self.needs, self._most(self.staying), self.scattered, self.shares, nudges])

    def shaken(self, draft: Filling, centre: Place, reach: int) -> Filling | None:
        """The draft, chosen afresh within reach of a place."""
        board, measures = self.board, self.brief.reader.measures
        shown = values_of(draft.puzzle, {grid.name: draft.answer[grid.name] for grid in board.puzzle.genre.shown})
        near = [spot for spot in shown if draft.puzzle.board.remoteness(spot[1], centre) <= reach]
        pins = board.taking(
            {spot: value for spot, value in shown.items() if draft.puzzle.board.remoteness(spot[1], centre) > reach}
        )
        givens = [spot for spot in board.free if draft.puzzle.board.remoteness(spot[1], centre) <= reach]
        self._shuffle(near, givens)
        # What is ambiguous is most often too empty.
        fuller = [board.filled[spot] for spot in givens] + [-board.shown[s].get(None, -board.true) for s in near]
        nudges = self._nudges(near, 2) + self.random.sample(fuller, self.random.randint(0, min(4, len(fuller))))
        for name, place in board.free:
            if place == places.PARAMETER or (
                draft.puzzle.board.remoteness(place, centre) > reach and not _is_outside(draft.puzzle, place)
            ):
                clue = draft.puzzle.clues[name].get(place)
                pins += board.holding((name, place), clue._replace(entries=()) if clue and name in measures else clue)
        return self._granting(pins, [self.needs, nudges, self._most(self.scattered), self._most(self.shares)])

    def _most(self, wishes: Sequence[int]) -> list[int]:
        return [wish for wish in wishes if self.random.random() < 0.75]

    def _nudges(self, spots: Sequence[Spot], many: int) -> list[int]:
        """Random values for some of these places."""
        chosen = (self.board.shown[spot] for spot in self.random.sample(spots, min(many, len(spots))))
        return [self.random.choice(list(values.values())[:_PLAIN_VALUES]) for values in chosen if values]

    def _shuffle(self, spots: Sequence[Spot], givens: Sequence[Spot]) -> None:
        """Has the solver lean to random values at these places, and to random tokens at those."""
        board, values = self.board, [literal for spot in spots for literal in self.board.shown[spot].values()]
        tokens = [literal for spot in givens for literal in board.tokens(spot)]
        picked = {*self._nudges(spots, len(spots)), *(literal for literal in tokens if self.random.random() < 0.3)}
        atoms = (literal for literal in values + tokens if literal > 0 and literal != board.true)
        board.prefer(atom if atom in picked else -atom for atom in atoms)

    def _granting(self, pins: list[int], tiers: Sequence[Sequence[int]]) -> Filling | None:
        """Takes on each tier of wishes in turn, giving up those that stand in the way."""
        board, random, granted, found = self.board, self.random, list(pins), None
        limit = _WISH_CONFLICTS * self.patience
        for tier in filter(None, tiers):
            wishes = list(tier)
            while wishes and not isinstance(outcome := board.filling(granted + wishes, limit), tuple):
                core = set(board.core)
                blamed = [wish for wish in wishes if wish in core] if outcome is False else wishes
                if not blamed:
                    return None
                dropped = set(random.sample(blamed, 1 + len(blamed) // 4))
                wishes = [wish for wish in wishes if wish not in dropped]
            if wishes:
                granted, found = granted + wishes, outcome
        found = found or board.filling(pins, _MOST_CONFLICTS)
        if not isinstance(found, tuple):
            return None
        return found[0]._replace(puzzle=replace(found[0].puzzle, genre=self.brief.start.genre, marks={}))


def _is_outside(puzzle: Puzzle, place: Place) -> bool:
    return puzzle.board.sort(place) in places.OUTSIDE
