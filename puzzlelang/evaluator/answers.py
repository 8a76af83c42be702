"""Judges an answer by a genre's declarations, the puzzle's marks and the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from puzzlelang.analysis.ranges import clue_ranges
from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator import geometry
from puzzlelang.evaluator.blame import blame
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.evaluator.givens import Undecided
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Rule, Unknown
from puzzlelang.model.puzzle import Answer, Guesses, Puzzle
from puzzlelang.model.results import Violation


def violations(puzzle: Puzzle, answer: Answer, guesses: Guesses | None = None) -> list[Violation]:
    """All that is wrong with an answer. Raises `Undecided` if that rests on hidden values that are missing."""
    return list(_violations(Evaluation(puzzle, answer, guesses or {}), puzzle.genre.rules))


def accepts(puzzle: Puzzle, answer: Answer, guesses: Guesses | None = None) -> bool:
    evaluation = Evaluation(puzzle, answer, guesses or {})
    rules_hold = all(evaluation.value(rule.truth) for rule in puzzle.genre.rules)
    return rules_hold and next(_violations(evaluation, rules=()), None) is None


def misplaced(puzzle: Puzzle, answer: Answer) -> list[Violation]:
    """Where the grids that are present hold what their declarations do not allow."""
    evaluation = Evaluation(puzzle, answer, {})
    unknowns = (puzzle.genre.unknowns[name] for name in answer)
    return [found for unknown in unknowns if not unknown.formula and (found := _undeclared(evaluation, unknown))]


def complete(puzzle: Puzzle, answer: Answer, guesses: Guesses | None = None) -> Answer:
    """The answer's shown grids, with those that follow from the others filled in."""
    evaluation = Evaluation(puzzle, answer, guesses or {})
    return {
        grid.name: answer[grid.name]
        if grid.name in answer
        else dict.fromkeys(evaluation.value(ex.GridSet(grid.name, grid.kind)), 1)
        for grid in puzzle.genre.shown
        if grid.name in answer or grid.formula
    }


def _violations(evaluation: Evaluation, rules: Iterable[Rule]) -> Iterator[Violation]:
    puzzle, givens = evaluation.puzzle, evaluation.givens
    for unknown in puzzle.genre.unknowns.values():
        if unknown.name in evaluation.answer:
            if undeclared := _undeclared(evaluation, unknown):
                yield undeclared
        elif not unknown.formula:
            raise Undecided
        if against := _against_marks(evaluation, unknown):
            yield Violation("marks", f"The answer keeps the marks made in `{unknown.name}`.", tuple(sorted(against)))
    for rule in rules:
        if not evaluation.value(rule.truth):
            yield Violation(rule.name, rule.sentence, tuple(sorted(blame(evaluation, rule.truth))))
    for grid, place, index in givens.vague():
        candidates, guess = givens.candidates(grid, place, index), givens.guesses.get((grid, place, index))
        is_possible = bool(candidates) if guess is None else guess in candidates
        if not is_possible:
            yield Violation(grid, "Each clue stands for a number that it may mean.", (place,))


def _undeclared(evaluation: Evaluation, unknown: Unknown) -> Violation | None:
    name, board = unknown.name, evaluation.board
    values = evaluation.answer[name]
    area = evaluation.value(unknown.formula or unknown.area or build.every(unknown.kind))
    if unknown.formula:
        sentence, wrong = f"`{name}` follows from the other grids.", area ^ values.keys()
    elif unknown.form == "parts":
        joined = evaluation.value(ex.GridSet(name, places.LINKS))
        group = geometry.linked_groups(board, places.LINKS, board.cells, joined)
        first = {label: cell for cell, label in sorted(values.items(), reverse=True)}
        wrong = {cell for cell in board.cells if cell not in values or first[values[cell]] not in group[cell]}
        sentence = "Every cell is in a part, and each part is connected."
    else:
        allowed = allowed_values(evaluation, unknown)
        wrong = {place for place, value in values.items() if place not in area or value not in allowed}
        sentence = f"`{name}` stays within what its `find` line declares."
        if unknown.form in ("number", "symbols") and not unknown.blank:
            wrong |= area - values.keys()
            what = "a symbol" if unknown.symbols else f"a number from {allowed.start} to {allowed.stop - 1}"
            sentence = f"Each place of `{name}` holds {what}, and no other place does."
    return Violation(name, sentence, tuple(sorted(wrong))) if wrong else None


def allowed_values(evaluation: Evaluation, unknown: Unknown) -> range:
    if unknown.form != "number":
        return range(len(unknown.symbols)) if unknown.symbols else range(1, 3 if unknown.double else 2)
    if unknown.low is None or unknown.high is None:
        low, high = clue_ranges(evaluation.puzzle)[unknown.name]
    else:
        low, high = evaluation.value(unknown.low), evaluation.value(unknown.high)
    return range(0) if low is None or high is None else range(low, high + 1)


def _against_marks(evaluation: Evaluation, unknown: Unknown) -> set[Place]:
    marks = evaluation.puzzle.marks.get(unknown.name)
    if not marks:
        return set()
    values = evaluation.answer.get(unknown.name, {})
    if unknown.formula or unknown.form == "parts":
        members = evaluation.value(ex.GridSet(unknown.name, unknown.kind))
        values = values | dict.fromkeys(members, 1) if unknown.form == "parts" else dict.fromkeys(members, 1)
    labelled = evaluation.board.cells & marks.keys() if unknown.form == "parts" else frozenset()
    wrong = {place for place in marks.keys() - labelled if values.get(place) not in marks[place]}
    part_of: dict[frozenset[int | None], int | None] = {}
    label_of: dict[int | None, frozenset[int | None]] = {}
    for cell in sorted(labelled):
        label, part = marks[cell], values.get(cell)
        if part_of.setdefault(label, part) != part or label_of.setdefault(part, label) != label:
            wrong.add(cell)
    return wrong
