"""Changes a draft where it is in trouble, until it is unique and easy enough."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import inf

from puzzlelang.board.places import Place
from puzzlelang.evaluator import Undecided
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import accepts, is_sound, removable
from puzzlelang.workbench.generate import edits
from puzzlelang.workbench.generate.assessment import MOST_CONFLICTS, Assessment, Rival, assessed
from puzzlelang.workbench.generate.attempt import Attempt
from puzzlelang.workbench.generate.fit import fitted
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.probes.open_board import Filling
from puzzlelang.workbench.probes.probe import Probe

Edits = Callable[[Recipe, Puzzle, Sequence[Place]], Iterator[Puzzle]]
RepairMove = Callable[[Filling, Sequence[Place], Rival | None], Filling | None]

_MOST_EDITS = 50  # tried in one turn
_MOST_CANDIDATES = 6  # of those that keep the answer
_STUCK_TO_A_CLUE = 20  # open places, for each clue that one turn adds
_REACHES = (5, 10, 10, 20, 36)  # of an area to resample, as `remoteness` measures
_MARGIN = 8  # around that area, in which clues are fitted afresh
_MOST_RENUMBERED = 6  # changes of a number that are tried in one turn
_LEAST_WEIGHT = 0.02  # of a kind of move, so that none dies out
_MEMORY = 5  # turns, over which its weight is averaged
_SWAPS = 0.3  # the share of turns that rule out the draft's own answer
_SETBACKS = 0.03  # the share of changes for the worse that are kept


class Repair:
    """A local search. The more a kind of move has helped, the more often it is chosen.

    `stalled` counts the turns since the lowest penalty.
    """

    def __init__(self, recipe: Recipe, attempt: Attempt, draft: Assessment) -> None:
        self.recipe, self.attempt, self.random, self.draft = recipe, attempt, recipe.random, draft
        numbered = any(grid.form == "number" for grid in recipe.genre.shown)
        self.reaches = (0, 4, 4, *_REACHES) if numbered and not recipe.regions else _REACHES
        self.moves: dict[str, RepairMove] = {"resample": self._resampled}
        if recipe.palettes:
            self.moves["add"] = partial(self._edited, edits.tokens_added)
        if not all(map(recipe.is_required, recipe.palettes)):
            self.moves["shift"] = partial(self._edited, edits.tokens_shifted)
        if recipe.regions:
            self.moves["border"] = partial(self._edited, edits.borders_moved)
        if edits.written_numbers(recipe, draft.filling.puzzle):
            self.moves["renumber"] = self._renumbered
        self.weights = {name: 1.0 if name in ("add", "border") else 0.3 for name in self.moves}
        if set(recipe.palettes) <= set(recipe.structural) and "add" in self.moves:  # each would need a group of its own
            self.weights["add"] = 0.05
        self.least_penalty, self.stalled = inf, 0
        # The changes of tokens that the answer `_refusing` has not survived. The same ones come up again and again.
        self._refusing, self._refused = draft.filling.answer, set[frozenset[tuple[str, Place, Clue]]]()
        # The rules about the givens that need no measuring. Most edits break one, so they are tried first.
        self.truths = [rule.truth for rule in recipe.genre.rules if rule.truth.grids() & recipe.genre.givens.keys()]

    def turn(self) -> None:
        """One move, at a rival or where the solver is stuck. It is kept unless the penalty grows."""
        draft, random = self.draft, self.random
        rival = min(random.choices(draft.rivals, k=3), key=lambda each: len(each.differing)) if draft.rivals else None
        if rival and self.recipe.regions and not self.recipe.measurer.measures and random.random() < _SWAPS:
            draft, rival = _swapped(draft, rival)
        (name,) = random.choices(list(self.moves), [_LEAST_WEIGHT + weight for weight in self.weights.values()])
        changed = self.moves[name](draft.filling, rival.differing if rival else draft.stuck, rival)
        new = assessed(changed, self.recipe) if changed and changed.puzzle != draft.filling.puzzle else None
        grows = bool(new and self._size(new, name) > self._size(draft, name))
        gain = _gain(draft, new)
        self.weights[name] += (max(gain, grows / 2) - self.weights[name]) / _MEMORY
        self.stalled += 1
        if new and (gain or grows or random.random() < _SETBACKS):
            self.draft = new
            if grows or new.penalty < self.least_penalty:
                self.least_penalty, self.stalled = min(self.least_penalty, new.penalty), 0

    def perturb(self) -> None:
        """One move at any place, whatever comes of it."""
        filling, cell = self.draft.filling, self.random.choice(sorted(self.recipe.start.board.cells))
        name = self.random.choice([name for name in self.moves if name != "add"])
        if (changed := self.moves[name](filling, [cell], None)) and changed.puzzle != filling.puzzle:
            self.draft = assessed(changed, self.recipe) or self.draft
        self.least_penalty, self.stalled = inf, 0

    def _size(self, draft: Assessment, move: str) -> int:
        """More clues or more regions leave fewer answers in the end, even where they leave more at first."""
        puzzle = draft.filling.puzzle
        if move == "resample":
            return sum(len(puzzle.figures[name]) for name in self.recipe.regions)
        return len(removable(puzzle)) if move == "add" else 0

    def _edited(self, kind: Edits, filling: Filling, trouble: Sequence[Place], rival: Rival | None) -> Filling | None:
        """Keeps the answer, and rules the rival out. Where a solver is stuck far and wide, it makes several edits."""
        if rival:
            candidates = self._keeping_the_answer(kind, filling, trouble)
            first = None
            for edited in islice(candidates, _MOST_CANDIDATES):
                if not accepts(edited.puzzle, *rival.found):
                    return edited
                first = first or edited
            return first if kind is edits.borders_moved else None  # it may open the way to a cell further in
        for _ in range(2 + len(trouble) // _STUCK_TO_A_CLUE if kind is edits.tokens_added else 1):
            filling = next(self._keeping_the_answer(kind, filling, [self.random.choice(trouble)]), filling)
        return filling

    def _keeping_the_answer(self, kind: Edits, filling: Filling, trouble: Sequence[Place]) -> Iterator[Filling]:
        recipe = self.recipe
        if filling.answer != self._refusing:
            self._refusing, self._refused = filling.answer, set()
        for puzzle in islice(kind(recipe, filling.puzzle, trouble), _MOST_EDITS):
            trial, change = filling._replace(puzzle=puzzle), _tokens(puzzle) ^ _tokens(filling.puzzle)
            if change in self._refused:
                continue
            if _may_hold(self.truths, trial) and (edited := fitted(recipe, trial, puzzle, _nowhere)):
                yield edited
            elif change and not recipe.regions:
                self._refused.add(change)

    def _resampled(self, filling: Filling, trouble: Sequence[Place], rival: Rival | None) -> Filling | None:
        centre, reach = self.random.choice(trouble), self.random.choice(self.reaches)
        board = filling.puzzle.board

        def is_new(place: Place) -> bool:
            return place not in board.cells or board.remoteness(place, centre) <= reach + _MARGIN

        resampled = self.attempt.resampled(filling, centre, reach)
        resampled = resampled and fitted(self.recipe, resampled, filling.puzzle, is_new)
        if resampled and not rival and self.draft.stuck and "add" in self.moves and not self.recipe.structural:
            for _ in range(2 + reach // 5):  # or it would lose to the old area, which has had its clues added
                resampled = next(self._keeping_the_answer(edits.tokens_added, resampled, [centre]), resampled)
        return resampled

    def _renumbered(self, filling: Filling, trouble: Sequence[Place], _: Rival | None) -> Filling | None:
        """Changes a number, and takes any answer that is left."""
        for puzzle in islice(edits.numbers_changed(self.recipe, filling.puzzle, trouble), _MOST_RENUMBERED):
            if is_sound(puzzle) and (found := Probe(puzzle, lean=True).answer(conflicts=MOST_CONFLICTS)):
                return fitted(self.recipe, Filling(puzzle, *found), puzzle, _nowhere)
        return None


def _gain(old: Assessment, new: Assessment | None) -> float:
    """A change that leaves the penalty as it is still counts a little, while there are rivals to get away from."""
    if new is None or new.penalty > old.penalty:
        return 0
    if new.penalty < old.penalty:
        return 1
    return 0.3 if old.rivals else 0


def _tokens(puzzle: Puzzle) -> frozenset[tuple[str, Place, Clue]]:
    return frozenset((name, place, clue) for name, grid in puzzle.clues.items() for place, clue in grid.items())


def _may_hold(truths: Sequence[Node], filling: Filling) -> bool:
    try:
        return all(map(Evaluation(*filling).value, truths))
    except Undecided:
        return True


def _swapped(draft: Assessment, rival: Rival) -> tuple[Assessment, Rival]:
    """The rival's answer as the draft's own, and the other way round."""
    puzzle, answer, guesses = draft.filling
    return draft._replace(filling=Filling(puzzle, *rival.found)), rival._replace(found=(answer, guesses))


def _nowhere(_: Place) -> bool:
    return False
