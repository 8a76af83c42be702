"""Tells how far a puzzle is from the order: by its rival answers, and then by where a solver gets stuck."""

from __future__ import annotations

from math import log2
from typing import NamedTuple

import clingo

from puzzlelang.board.places import Place
from puzzlelang.model.puzzle import Answer
from puzzlelang.workbench.boards import values_of
from puzzlelang.workbench.explain.difficulty import attempt
from puzzlelang.workbench.generate.order import Order
from puzzlelang.workbench.probes.open_board import Filling
from puzzlelang.workbench.probes.probe import Found, Probe
from puzzlelang.workbench.results import CASES

MOST_CONFLICTS = 20_000  # a draft that takes more is no pleasure to solve either
_MOST_RIVALS = 24
_MOST_COUNTED = 400
_AMBIGUOUS = 10**6  # more doubt than any unique draft has


class Rival(NamedTuple):
    """Another answer, and where it differs from the draft's."""

    found: Found
    differing: list[Place]


class Draft(NamedTuple):
    """`rivals` are some of its other answers. With none, `stuck` is what the steps that are allowed leave open."""

    filling: Filling
    rivals: list[Rival]
    stuck: list[Place]
    doubt: float


def shown(filling: Filling) -> Answer:
    return {grid.name: filling.answer[grid.name] for grid in filling.puzzle.genre.shown}


def assessed(filling: Filling, order: Order) -> Draft | None:
    """Its doubt is 0 exactly if it is unique and easy enough. None if the search is too hard."""
    probe = Probe(filling.puzzle, settings=["--enum-mode=record", "--project"])
    rivals = _rivals(probe, filling)
    if rivals is None:
        return None
    if not rivals:
        stuck = sorted(attempt(filling.puzzle, shown(filling), order.cap).open) if order.cap < CASES else []
        return Draft(filling, [], stuck, len(stuck))
    doubt = _AMBIGUOUS + len({place for rival in rivals for place in rival.differing}) + len(rivals) / 2
    # Where no clue can be added, answers may differ nearly everywhere until the last few. Their number tells more.
    return Draft(filling, rivals, [], doubt + (6 * log2(_count(probe)) if order.pattern else 0))


def _rivals(probe: Probe, filling: Filling) -> list[Rival] | None:
    """Answers that between them differ wherever any does, if so few can."""
    own, rivals = values_of(filling.puzzle, shown(filling)), []
    literals = dict(zip(own, probe.taking(own), strict=True))
    unchanged = dict(literals)

    def keep(model: clingo.Model) -> bool:
        differing = [spot for spot, literal in literals.items() if not model.is_true(literal)]
        rivals.append(Rival(probe.search.read(model), [place for _, place in differing]))
        for spot in differing:
            unchanged.pop(spot, None)
        model.context.add_clause([-literal for literal in unchanged.values()])
        return len(rivals) < _MOST_RIVALS

    exhausted = probe.exhaust([-probe.any_of([list(literals.values())])], MOST_CONFLICTS, keep)
    return rivals if rivals or exhausted else None


def _count(probe: Probe) -> int:
    found = 0

    def note(_: clingo.Model) -> bool:
        nonlocal found
        found += 1
        return found < _MOST_COUNTED

    return max(found, 1) if probe.exhaust([], MOST_CONFLICTS, note) else _MOST_COUNTED
