"""Tells how far a puzzle is from the order: by its rival answers, and then by where a solver gets stuck."""

from __future__ import annotations

from math import log2
from typing import NamedTuple

import clingo

from puzzlelang.board.places import Place
from puzzlelang.workbench.boards import values_of
from puzzlelang.workbench.explain.difficulty import rate
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.probes.open_board import Filling
from puzzlelang.workbench.probes.probe import Found, Probe
from puzzlelang.workbench.results import CASES

MOST_CONFLICTS = 20_000  # a draft that takes more is no pleasure to solve either
_MOST_RIVALS = 24
_READ_EVERY = 3  # after the first so many rivals, only one in so many is read
_MOST_COUNTED = 400
_SMALL_CELLS = 36
_PER_DOUBLING = 6  # what twice as many answers add to the penalty
_AMBIGUOUS = 10**6  # a higher penalty than any unique draft has


class Rival(NamedTuple):
    """Another answer, and where it differs from the draft's."""

    found: Found
    differing: list[Place]


class Assessment(NamedTuple):
    """`rivals` are some of its other answers. With none, `stuck` is what the steps that are allowed leave open."""

    filling: Filling
    rivals: list[Rival]
    stuck: list[Place]
    penalty: float


def assessed(filling: Filling, recipe: Recipe) -> Assessment | None:
    """Its penalty is 0 exactly if it is unique and easy enough. None if the search is too hard."""
    order = recipe.order
    probe = Probe(filling.puzzle, settings=["--enum-mode=record", "--project"])
    search = _RivalSearch(probe, filling)
    if not (search.run() or search.rivals):
        return None
    if not search.rivals:
        stuck = sorted(rate(filling.puzzle, filling.shown, order.cap).open) if order.cap < CASES else []
        return Assessment(filling, [], stuck, len(stuck))
    undecided = len(search.literals) - len(search.unchanged)
    penalty = _AMBIGUOUS + undecided + search.found / 2
    # Where no clue can be added, answers differ nearly everywhere until the last few. Their number tells more.
    if order.pattern or (recipe.structural and len(filling.puzzle.board.cells) <= _SMALL_CELLS):
        penalty += _PER_DOUBLING * log2(_count(probe))
    return Assessment(filling, search.rivals, [], penalty)


class _RivalSearch:
    """Looks for answers that each differ somewhere new. Reading one takes longer than finding it, so few are read."""

    def __init__(self, probe: Probe, filling: Filling) -> None:
        own = values_of(filling.puzzle, filling.shown)
        self.probe, self.literals = probe, dict(zip(own, probe.taking(own), strict=True))
        self.unchanged, self.found, self.rivals = list(self.literals.values()), 0, list[Rival]()

    def run(self) -> bool:
        """Says whether the search came to its end."""
        return self.probe.exhaust([-self.probe.any_of([self.unchanged])], MOST_CONFLICTS, self._note)

    def _note(self, model: clingo.Model) -> bool:
        if self.found < _READ_EVERY or self.found % _READ_EVERY == 0:
            differing = [place for (_, place), literal in self.literals.items() if not model.is_true(literal)]
            self.rivals.append(Rival(self.probe.search.read(model), differing))
        self.found += 1
        self.unchanged = list(filter(model.is_true, self.unchanged))
        model.context.add_clause([-literal for literal in self.unchanged])
        return self.found < _MOST_RIVALS


def _count(probe: Probe) -> int:
    """How many answers there are, up to a limit. That is lower with lazy rules, which check each one in Python."""
    found, most = 0, _MOST_COUNTED // (8 if probe.search.program.lazy else 1)

    def note(_: clingo.Model) -> bool:
        nonlocal found
        found += 1
        return found < most

    return max(found, 1) if probe.exhaust([], MOST_CONFLICTS, note) else most
