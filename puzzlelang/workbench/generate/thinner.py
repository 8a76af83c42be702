"""Takes out the clues that a unique puzzle can spare, as far as the order lets it."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import accepts, removable, without
from puzzlelang.workbench.explain.difficulty import Rating, rate
from puzzlelang.workbench.generate.conventions import giving_grids
from puzzlelang.workbench.generate.fit import is_right
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.probes.open_board import Filling
from puzzlelang.workbench.probes.remover import Remover
from puzzlelang.workbench.probes.verdicts import is_unique
from puzzlelang.workbench.results import CASES, Difficulty, Spot
from puzzlelang.workbench.symmetry import orbit

Orbit = tuple[Spot, ...]

_MOST_TOO_HARD = 2
_BATCH_SHARE = 5  # at most one in so many of the untried clues go at once


class Thinner:
    """`filling` is always unique, and easy enough. It is proved to need each of the `needed` orbits."""

    def __init__(self, recipe: Recipe, filling: Filling) -> None:
        self.recipe, self.filling, self.answer = recipe, filling, filling.shown
        self.remover = Remover(filling.puzzle, self.answer)
        self.needed: list[Orbit] = []
        self._difficulty: Difficulty | None = None  # of the filling, if it has been rated
        self._too_hard = 0  # how many removals have failed by their rating

    def run(self) -> Iterator[int]:
        """Gives the number of clues left to try, whenever the puzzle has changed."""
        untried = self._orbits()
        batch = len(untried)
        while untried:
            batch = max(1, min(batch, len(untried) // _BATCH_SHARE))
            spots = [spot for each in untried[:batch] for spot in each]
            if self.recipe.order.cap >= CASES and not all(name in self.recipe.inert for name, _ in spots):
                batch, spots = 1, list(untried[0])
            if self._remove(spots, alone=batch == 1):
                untried, batch = untried[batch:], batch + 1
                # A clue that others depend on, or see past, may have made them necessary.
                doubtful = [each for each in self.needed if not self._are_independent([*each, *spots])]
                self.needed = [each for each in self.needed if each not in doubtful]
                untried += doubtful
                yield len(untried)
            elif batch > 1:
                batch //= 2
            else:
                untried.pop(0)

    def difficulty(self) -> Difficulty:
        self._difficulty = self._difficulty or rate(self.filling.puzzle, self.answer).difficulty
        assert self._difficulty
        return self._difficulty

    def spare(self) -> Iterator[Spot]:
        """The clues that could each go alone, with the same one answer left."""
        untested = (spot for spot in removable(self.filling.puzzle) if (spot,) not in self.needed)
        return (spot for spot in untested if self.remover.can_spare([spot]))

    def _orbits(self) -> list[Orbit]:
        """Those that only give a part of the answer go first, so that the genre's own clues do the work."""
        recipe, puzzle = self.recipe, self.filling.puzzle
        kept, giving = set(removable(recipe.start)), giving_grids(puzzle.genre)
        spots = (spot for spot in removable(puzzle) if spot[0] not in recipe.whole and not recipe.is_required(spot[0]))
        orbits = dict.fromkeys(tuple(orbit(puzzle, spot, recipe.order.symmetry)) for spot in spots)
        free = [each for each in orbits if kept.isdisjoint(each)]
        recipe.random.shuffle(free)
        return sorted(free, key=lambda each: each[0][0] not in giving)

    def _are_independent(self, spots: Collection[Spot]) -> bool:
        """Whether taking one of these clues away changes nothing about what the others say."""
        names = {name for name, _ in spots}
        required = any(names & rule.truth.grids() for rule in self.recipe.start.genre.requirements)
        return names <= self.recipe.inert.keys() and not required

    def _remove(self, spots: list[Spot], alone: bool) -> bool:
        rest = self.filling._replace(puzzle=without(self.filling.puzzle, spots))
        if self.remover.can_spare(spots):
            if not self._admits(rest.puzzle):
                return False
            self.filling = rest
            self.remover.removed.update(spots)
            return True
        if alone and not self._are_independent(spots) and (reread := self._reread(rest)):
            self.filling, self.remover = reread, Remover(reread.puzzle, self.answer)
            return True
        if alone:
            self.needed.append(tuple(spots))
        return False

    def _reread(self, rest: Filling) -> Filling | None:
        """Other clues may see past where one stood. The puzzle may still do, once they say so."""
        if self.recipe.whole or self._is_at_its_limit() or accepts(*rest):
            return None
        reread = self.recipe.measurer.read(rest)
        if not reread or removable(reread.puzzle) != removable(rest.puzzle):
            return None
        return reread if is_right(reread) and is_unique(reread.puzzle) and self._admits(reread.puzzle) else None

    def _is_at_its_limit(self) -> bool:
        """Whether the puzzle is as hard as was asked, and fewer clues have proved too hard. Rating those is slow."""
        return self._too_hard >= _MOST_TOO_HARD and self.difficulty().hardest >= self.recipe.order.least

    def _admits(self, puzzle: Puzzle) -> bool:
        """Whether the puzzle is easy enough. If it is, it must become the filling, as its rating is kept."""
        cap = self.recipe.order.cap
        rating = rate(puzzle, self.answer, cap) if cap < CASES else Rating(None)
        if rating.open:
            self._too_hard += 1
            return False
        self._difficulty = rating.difficulty
        return True
