"""Makes a wrong answer for each rule of a genre, from a puzzle and its answer."""

import random
from contextlib import suppress
from dataclasses import replace

from puzzlelang import evaluator
from puzzlelang.board import places
from puzzlelang.solver.search import Search

TRIES = 60


def wrong_answers(puzzle, answer, guesses):
    """For each rule's name, an answer that breaks it. Changes at random are cheap; the solver finds the rest."""
    rng, found = random.Random(0), {}
    for attempt in range(TRIES):
        if not (unbroken := tuple(rule for rule in puzzle.genre.rules if rule.name not in found)):
            break
        wrong = changed(puzzle, answer, rng, attempt)
        with suppress(evaluator.Undecided):
            broken = evaluator.violations(with_rules(puzzle, unbroken), wrong, guesses)
            found |= {violation.name: (wrong, guesses) for violation in broken}
    for rule in puzzle.genre.rules:
        if rule.name not in found:
            others = with_rules(puzzle, tuple(other for other in puzzle.genre.rules if other is not rule))
            for wrong in Search(others).answers(2):
                if not evaluator.accepts(puzzle, *wrong):
                    found[rule.name] = wrong
    return found


def with_rules(puzzle, rules):
    fingerprint = repr((puzzle.genre.fingerprint, [rule.name for rule in rules]))
    return replace(puzzle, genre=replace(puzzle.genre, rules=rules, fingerprint=fingerprint))


def changed(puzzle, answer, rng, attempt):
    """The answer with other values at some places: the later the attempt, the more of them."""
    grids = [grid for grid in puzzle.genre.unknowns.values() if not grid.formula]
    wrong = {grid.name: dict(answer[grid.name]) for grid in grids}
    for grid in grids:
        spots = sorted(puzzle.places(places.CELLS if grid.form == "parts" else grid.kind))
        values = sorted({*answer[grid.name].values()} or {1})
        choices = values + [None] * (grid.blank or grid.form in ("set", "line"))
        for place in rng.sample(spots, rng.randint(0, min(len(spots), 2 + attempt))):
            wrong[grid.name][place] = rng.choice(choices)
        wrong[grid.name] = {place: value for place, value in wrong[grid.name].items() if value is not None}
        if grid.form == "parts":
            wrong[grid.name] = puzzle.board.parts(puzzle.board.borders(wrong[grid.name]))
    return wrong
