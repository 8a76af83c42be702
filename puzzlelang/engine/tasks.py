"""Solving, counting and checking, as a worker does them. Each yields what it has found as it goes."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from puzzlelang import evaluator, resources
from puzzlelang.compiler import Options, compile_genre
from puzzlelang.engine.search import Search
from puzzlelang.errors import InternalError
from puzzlelang.model.puzzle import Answer, Guesses, Marks, Puzzle
from puzzlelang.model.results import Statistics, Violation

_REPORT_SECONDS = 0.05


def solve(puzzle: Puzzle, threads: int, statistics: bool) -> Iterator[Answer | Statistics]:
    """Up to two answers, and then the statistics if they are asked for."""
    stages: dict[str, float] = {}
    clock = time.perf_counter()

    def lap(stage: str) -> None:
        nonlocal clock
        before, clock = clock, time.perf_counter()
        stages[stage] = stages.get(stage, 0) + clock - before

    compile_genre(puzzle.genre)
    lap("compiling")
    search = Search(puzzle, threads=threads, lean=True)
    lap("grounding")
    for found in search.answers(2):
        lap("proving" if "solving" in stages else "solving")
        yield verified(puzzle, *found)
        lap("checking")
    lap("proving" if "solving" in stages else "solving")
    if statistics:
        from puzzlelang.engine.measuring import ground_sizes

        yield Statistics(stages, ground_sizes(puzzle))


def verified(puzzle: Puzzle, answer: Answer, guesses: Guesses) -> Answer:
    """The answer's shown grids, once the evaluator has accepted it."""
    try:
        broken = [violation.name for violation in evaluator.violations(puzzle, answer, guesses)]
    except evaluator.Undecided:
        broken = ["a hidden number"]
    if broken:
        message = f"a bug in puzzlelang: the solver's answer fails `{broken[0]}`, so there is no verdict"
        raise InternalError(message, hint="please report it, with the spec and the puzzle")
    return {grid.name: answer[grid.name] for grid in puzzle.genre.shown}


def count(puzzle: Puzzle, limit: int | None, threads: int) -> Iterator[int]:
    """The number of answers so far. It goes one past the limit, to tell whether that was all."""
    found, reported = 0, 0.0
    for found, _ in enumerate(
        Search(puzzle, threads=threads, lean=True).models(limit + 1 if limit and limit < 2**31 else 0), 1
    ):
        if time.monotonic() > reported + _REPORT_SECONDS:
            reported = time.monotonic()
            yield found
    yield found


def check(puzzle: Puzzle, answer: Answer, threads: int) -> Iterator[tuple[Answer, tuple[Violation, ...]]]:
    """The whole answer and its violations. Where the verdict rests on hidden values, the solver proposes them."""
    genre = puzzle.genre
    with suppress(evaluator.Undecided):
        broken = evaluator.violations(puzzle, answer)
        if not broken or all(_shows_its_numbers(puzzle, name) for name in genre.givens):
            yield evaluator.complete(puzzle, answer), tuple(broken)
            return
    with suppress(evaluator.Undecided):
        if broken := evaluator.misplaced(puzzle, answer):
            yield answer, tuple(broken)
            return
    pinned = replace(puzzle, marks=puzzle.marks | _as_marks(puzzle, answer))
    proposal = next(Search(pinned, threads=threads).answers(1), None)
    if proposal is None:
        lenient = (resources.ENCODINGS / "lenient.lp.j2").read_text("utf-8")
        pinned = replace(puzzle, marks=_as_marks(puzzle, answer))
        settings = ["--opt-strategy=usc", "--project=no"]
        search = Search(pinned, Options(switches=True), threads=threads, extra=lenient, settings=settings)
        proposal = next(reversed(list(search.answers())), None)
    if proposal is None:
        yield answer, (Violation("clues", "The clues and the hidden grids can be given values.", ()),)
        return
    whole = proposal[0] | answer
    yield evaluator.complete(puzzle, whole, proposal[1]), tuple(evaluator.violations(puzzle, whole, proposal[1]))


def ground_in_turn(puzzle: Puzzle) -> Iterator[str]:
    """The name of each rule as its grounding begins."""
    from puzzlelang.engine.measuring import grounding

    return (name for name, _ in grounding(puzzle, counted=False))


def _shows_its_numbers(puzzle: Puzzle, name: str) -> bool:
    return all("?" not in clue.entries for clue in puzzle.clues[name].values())


def _as_marks(puzzle: Puzzle, answer: Answer) -> Marks:
    marks: Marks = {}
    for name, values in answer.items():
        unknown = puzzle.genre.unknowns[name]
        if unknown.form == "parts":
            values = dict.fromkeys(puzzle.board.links_within(values), 1)
        if not unknown.formula:
            marks[name] = {place: frozenset({values.get(place)}) for place in puzzle.board.places(unknown.kind)}
    return marks
