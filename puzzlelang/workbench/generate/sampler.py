"""Has the solver choose an answer, together with the givens that cannot be read off it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import clingo

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import values_of
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.generate.regions import leeway_of
from puzzlelang.workbench.generate.wishes import Focus, answer_wishes, given_wishes
from puzzlelang.workbench.probes.open_board import Filling, OpenBoard
from puzzlelang.workbench.probes.probe import WITH_PREFERENCES
from puzzlelang.workbench.results import GLANCE, Spot
from puzzlelang.workbench.symmetry import orbit

_WISH_CONFLICTS = 300
_MOST_CONFLICTS = 5000
_MOST_RANDOM_FIRST = 8  # random values that go before all wishes
_FEW_CELLS = 49
_FEW_ATOMS = 2500
_FEW_ANSWERS, _MANY_ANSWERS = 300, 4000
_PLAIN_VALUES = 9  # of a number grid, only the lowest are picked at random


def everywhere(_: Place) -> bool:
    return True


def keep_to_order(board: OpenBoard, recipe: Recipe) -> None:
    """Forbids the tokens that the recipe does not allow, and clues that lack their symmetry."""
    for spot in board.free:
        for clue, literal in board.features(spot):
            if not recipe.allows(*spot, clue):
                board.forbid([literal])
    for spot, literal in board.filled.items():
        for image in orbit(board.puzzle, spot, recipe.order.symmetry):
            if image != spot and image in board.filled:
                board.forbid([literal, -board.filled[image]])


class Wishes(NamedTuple):
    """From the most urgent to the least. `wishes.py` says what each asks for."""

    varied: list[int]
    needs: list[int]
    scattered: list[int]
    shares: list[int]


class Sampler:
    """An open board that gives random answers.

    A structural grid is as in the puzzle, except at its `loose` places: there a token may come or go, and a cell may
    change regions. With none loose, it is compiled as a solve would compile it.
    """

    def __init__(
        self,
        recipe: Recipe,
        puzzle: Puzzle,
        loose: Mapping[str, Collection[Place]],
        focus: Focus = everywhere,
    ) -> None:
        self.recipe, self.random, self.focus = recipe, recipe.random, focus
        clues, palettes = dict(recipe.start.clues), dict(recipe.palettes)
        for name in (name for name in recipe.structural if name in palettes):
            free = [place for place in palettes[name].places if place in loose.get(name, ())]
            palettes[name] = palettes[name]._replace(places=free)
            clues[name] = {place: clue for place, clue in puzzle.clues[name].items() if place not in free}
        figures = recipe.start.figures | {name: puzzle.figures[name] for name in recipe.regions}
        base = replace(recipe.start, genre=recipe.genre, clues=clues, figures=figures)
        regions = {name: leeway_of(puzzle, name, loose[name]) for name in recipe.regions if name in loose}
        seed = f"--seed={self.random.randrange(2**31)}"
        settings = [seed, "--project", WITH_PREFERENCES, "--rand-freq=0.02", "--forget-on-step=varScores,signs"]
        self.board = board = OpenBoard(base, palettes, regions, settings=settings)
        keep_to_order(board, recipe)
        homes = ((name, key, cell) for name in regions for key, cells in base.figures[name].items() for cell in cells)
        self.staying = [board.members[name].get((key, cell), -board.true) for name, key, cell in homes]
        board.prefer(self.staying)
        self.impossible = False
        self.effort = 1  # a factor on all limits of conflicts
        self._wishes: Wishes | None = None

    def has_answer(self, filling_the_board: bool = False) -> bool:
        wishes = answer_wishes(self.board, everywhere)[0] if filling_the_board else []
        return bool(self.board.ask(wishes, self._allowed(_WISH_CONFLICTS)))

    def fresh(self, effort: int) -> Filling | None:
        """A whole answer. If there is proved to be none, the sampler is `impossible`."""
        board, spots = self.board, list(self.board.shown)
        self.effort = effort
        possible = self._is_possible([], self._shuffle(spots, board.free))
        self.impossible = possible is False
        if not possible:
            return None
        varied, needs, scattered, shares = self.wishes()
        random_start = self._random_values(spots, self.random.randint(0, min(_MOST_RANDOM_FIRST, len(spots) // 6)))
        is_quick_to_list = not (self.recipe.structural or board.search.program.lazy) and board.size < _FEW_ATOMS
        if is_quick_to_list and len(board.puzzle.board.cells) <= _FEW_CELLS:
            random_start = self._one_of_few(needs) or random_start
        random_values = self._random_values(spots, len(spots) // 12)
        return self._granting(
            [], [varied, random_start, needs, self._most(self.staying), scattered, shares, random_values]
        )

    def resampled(self, draft: Filling, centre: Place, reach: int) -> Filling | None:
        """The draft, chosen afresh within reach of a place."""
        board, measures, remoteness = self.board, self.recipe.measurer.measures, draft.puzzle.board.remoteness
        shown = values_of(draft.puzzle, draft.shown)
        near = [spot for spot in shown if remoteness(spot[1], centre) <= reach]
        pins = board.taking({spot: value for spot, value in shown.items() if remoteness(spot[1], centre) > reach})
        givens = [spot for spot in board.free if remoteness(spot[1], centre) <= reach]
        for name, place in board.free:
            is_outside = draft.puzzle.board.sort(place) in places.OUTSIDE
            if place == places.PARAMETER or (remoteness(place, centre) > reach and not is_outside):
                clue = draft.puzzle.clues[name].get(place)
                pins += board.holding((name, place), clue, any_numbers=name in measures)
        if self.focus is not everywhere:  # the board is used only this once, so the solver may simplify it
            for pin in pins:
                board.forbid([-pin])
        if not self._is_possible(pins, self._shuffle(near, givens)):
            return None
        # What is ambiguous is most often too empty, and what is not easy has too little room for clues.
        fuller = [board.filled[spot] for spot in givens]
        if fuller and self.recipe.order.cap <= GLANCE:
            more = self.random.sample(fuller, min(len(fuller), self.random.randint(2, 2 + len(fuller) // 3)))
            return self._granting(pins, [self.wishes().varied, more, self._most(self.wishes().needs)])
        fuller += [-board.shown[spot].get(None, -board.true) for spot in near]
        random_values = self._random_values(near, 2)
        random_values += self.random.sample(fuller, self.random.randint(0, min(4, len(fuller))))
        varied, needs, scattered, shares = self.wishes()
        return self._granting(
            pins, [varied, random_values, self._most(needs), self._most(scattered), self._most(shares)]
        )

    def wishes(self) -> Wishes:
        if self._wishes is None:
            needs, shares = answer_wishes(self.board, self.focus)
            varied, scattered = given_wishes(self.board, self.focus)
            self._wishes = Wishes(varied, needs, scattered, shares)
        return self._wishes

    def _one_of_few(self, needs: Sequence[int]) -> list[int]:
        """Gives each answer that meets the needs the same chance, unless there are too many to go through.

        Further wishes would lead to the same few again and again. If there are few anyway, some needs give way.
        """
        kept = self.random.sample(needs, len(needs))
        many, chosen = self._drawn(kept)
        if many == _MANY_ANSWERS:
            return []
        while many < _FEW_ANSWERS and len(kept) > max(2, len(needs) // 3):
            kept = kept[: 3 * len(kept) // 4]
            many, chosen = self._drawn(kept)
        return chosen

    def _drawn(self, wishes: Sequence[int]) -> tuple[int, list[int]]:
        """How many answers meet the wishes, if not very many, and the literals of any one of them."""
        literals = [literal for values in self.board.shown.values() for literal in values.values()]
        many, chosen = 0, list[int]()

        def note(model: clingo.Model) -> bool:
            nonlocal many, chosen
            many += 1
            if self.random.randrange(many) == 0:
                chosen = list(filter(model.is_true, literals))
            return many < _MANY_ANSWERS

        exhausted = self.board.exhaust(wishes, _MOST_CONFLICTS, note)
        return many if exhausted else _MANY_ANSWERS, chosen

    def _is_possible(self, pins: Sequence[int], leanings: Sequence[int]) -> bool | None:
        """Random leanings make some searches hopeless. Those go on without them."""
        possible = self.board.ask(pins, _WISH_CONFLICTS // self.board.conflict_cost)
        if possible is None:
            self.board.prefer(leanings, weight=0)
            return self.board.ask(pins, self._allowed(_MOST_CONFLICTS))
        return possible

    def _allowed(self, conflicts: int) -> int:
        return conflicts * self.effort // self.board.conflict_cost

    def _most(self, wishes: Sequence[int]) -> list[int]:
        """About three in four of them, at random."""
        return [wish for wish in wishes if self.random.random() < 0.75]

    def _random_values(self, spots: Sequence[Spot], many: int) -> list[int]:
        """Random values for some of these places."""
        chosen = (self.board.shown[spot] for spot in self.random.sample(spots, min(many, len(spots))))
        return [self.random.choice(list(values.values())[:_PLAIN_VALUES]) for values in chosen if values]

    def _shuffle(self, spots: Sequence[Spot], givens: Sequence[Spot]) -> list[int]:
        """Has the solver lean to random values at these places, and to random tokens at those."""
        board, values = self.board, [literal for spot in spots for literal in self.board.shown[spot].values()]
        tokens = [literal for spot in givens for literal in board.tokens(spot)]
        picked = {
            *self._random_values(spots, len(spots)),
            *(literal for literal in tokens if self.random.random() < 0.3),
        }
        atoms = (literal for literal in values + tokens if literal > 0 and literal != board.true)
        board.prefer(leanings := [atom if atom in picked else -atom for atom in atoms])
        return leanings

    def _granting(self, pins: list[int], tiers: Sequence[Sequence[int]]) -> Filling | None:
        """Takes on each tier of wishes in turn, giving up those that stand in the way."""
        board, random, granted, found = self.board, self.random, list(pins), None
        limit = self._allowed(_WISH_CONFLICTS)
        for tier in filter(None, tiers):
            wishes = list(tier)
            while wishes and not isinstance(outcome := board.filling(granted + wishes, limit), tuple):
                core = set(board.core)
                blamed = [wish for wish in wishes if wish in core] or wishes
                dropped = set(random.sample(blamed, 1 + len(blamed) // (4 if outcome is False else 2)))
                wishes = [wish for wish in wishes if wish not in dropped]
            if wishes:
                granted, found = granted + wishes, outcome
        found = found or board.filling(pins, self._allowed(_MOST_CONFLICTS))
        if not isinstance(found, tuple):
            return None
        return found[0]._replace(puzzle=replace(found[0].puzzle, genre=self.recipe.start.genre, marks={}))
