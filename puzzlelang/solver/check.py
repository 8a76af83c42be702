"""Judges a user's answer. Where the verdict rests on values that the answer leaves out, the solver proposes them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from puzzlelang import evaluator
from puzzlelang.analysis.ranges import premises
from puzzlelang.compiler import Options
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.puzzle import Answer, Guesses, Marks, Puzzle
from puzzlelang.model.results import Violation
from puzzlelang.solver.search import Search
from puzzlelang.support import resources


def judge(puzzle: Puzzle, answer: Answer, threads: int) -> tuple[Answer, tuple[Violation, ...]]:
    """The answer with all its shown grids, and its violations."""
    questions = any("?" in clue.entries for clues in puzzle.clues.values() for clue in clues.values())
    with suppress(evaluator.Undecided):
        broken = evaluator.violations(puzzle, answer)
        if not (broken and questions):  # else other numbers behind the `?`s might mend it
            return evaluator.complete(puzzle, answer), tuple(broken)
    with suppress(evaluator.Undecided):
        if broken := evaluator.misplaced(puzzle, answer):
            return answer, tuple(broken)
    proposal = _proposal(puzzle, answer, threads)
    if proposal is None:
        return answer, (Violation("answer", "The grids and numbers that are left out can be filled in.", ()),)
    whole, guesses = proposal[0] | answer, proposal[1]
    broken = evaluator.violations(puzzle, whole, guesses)
    return evaluator.complete(puzzle, whole, guesses), tuple(_certain(puzzle, broken))


def _certain(puzzle: Puzzle, broken: list[Violation]) -> list[Violation]:
    """Once a rule that bounds hidden numbers is broken, larger ones than were tried might mend those that read them."""
    bounding = premises(puzzle)
    loose = {grid for grid, rule in bounding.items() if any(violation.name == rule for violation in broken)}
    doubtful = {rule.name for rule in puzzle.genre.rules if rule.truth.grids() & loose} - {*bounding.values()}
    return [violation for violation in broken if violation.name not in doubtful]


def _proposal(puzzle: Puzzle, answer: Answer, threads: int) -> tuple[Answer, Guesses] | None:
    """Values under which the answer is right, or failing that, under which the most rules hold."""
    missing = [grid.name for grid in puzzle.genre.shown if grid.name not in answer and not grid.formula]
    pins = _as_marks(puzzle, answer, derived_too=bool(missing))
    found = list(Search(replace(puzzle, marks=puzzle.marks | pins), threads=threads).answers(2 if missing else 1))
    if len(found) > 1:
        name = next((name for name in missing if found[0][0][name] != found[1][0][name]), missing[0])
        message = f"the answer leaves out `{name}`, which does not follow from its other grids"
        raise PuzzlelangError(message, hint=f"add a grid `{name}:`")
    if found:
        return found[0]
    lenient = (resources.ENCODINGS / "workbench" / "lenient.lp.j2").read_text("utf-8")
    settings = ["--opt-strategy=usc", "--project=no"]
    search = Search(
        replace(puzzle, marks=pins), Options(switches=True), threads=threads, extra=lenient, settings=settings
    )
    return next(reversed(list(search.answers())), None)


def _as_marks(puzzle: Puzzle, answer: Answer, derived_too: bool) -> Marks:
    marks: Marks = {}
    for name, values in answer.items():
        unknown = puzzle.genre.unknowns[name]
        if unknown.form == "parts":
            values = dict.fromkeys(puzzle.board.links_within(values), 1)
        if derived_too or not unknown.formula:
            marks[name] = {place: frozenset({values.get(place)}) for place in puzzle.board.places(unknown.kind)}
    return marks
