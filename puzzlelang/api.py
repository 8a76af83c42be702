"""The library: load a genre, read a puzzle, solve, check, count."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, Literal

from puzzlelang import checker, evaluator, formats, workers
from puzzlelang.board import places
from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span
from puzzlelang.model.genre import Genre
from puzzlelang.model.origin import Changes
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.model.results import VERDICTS, Count, Judgement, Snapshot, Solution
from puzzlelang.support.files import decode, read_bytes, read_text
from puzzlelang.support.limits import DEFAULT_MEMORY_BYTES
from puzzlelang.workers.pool import OutOfMemory

GenreSource = Genre | str | Path
Parameters = Mapping[str, int | str | Sequence[int]] | None
_TASKS = "puzzlelang.solver.tasks"


def load_genre(
    source: str | Path,
    *,
    modifiers: Sequence[str] = (),
    without: Sequence[str] = (),
    rules: Sequence[str] = (),
    parameters: Parameters = None,
) -> Genre:
    """A shipped genre or a `.rules` file, with modifiers stacked on it, rules left out, and further rules.

    `parameters` gives values, such as `{"stars": 2}`, to all puzzles that are read with it.
    """
    return formats.with_parameters(_load_genre(source, modifiers=modifiers, without=without, rules=rules), parameters)


def parse_genre(
    text: str,
    name: str = "untitled.rules",
    *,
    modifiers: Sequence[str] = (),
    without: Sequence[str] = (),
    rules: Sequence[str] = (),
    parameters: Parameters = None,
    folder: Path | None = None,
) -> Genre:
    """The genre that a spec's text spells out. It can build on the shipped specs, and on those in `folder`."""
    genre = checker.parse_genre(text, name, modifiers=modifiers, without=without, rules=rules, folder=folder)
    return formats.with_parameters(genre, parameters)


def read_puzzle(
    source: str | Path,
    genre: GenreSource | None = None,
    *,
    modifiers: Sequence[str] = (),
    without: Sequence[str] = (),
    rules: Sequence[str] = (),
    parameters: Parameters = None,
    ignore_drawings: bool = False,
) -> Puzzle:
    """The puzzle in a file, in a link, or on standard input for `-`. `genre` wins over the one that it names."""
    if isinstance(source, str) and _is_link(source):
        text, name, folder = source, source, Path()
    else:
        text, name, folder = *_read(source), Path(source).parent
    parse = partial(parse_puzzle, text, genre, name=name, folder=folder, ignore_drawings=ignore_drawings)
    return parse(modifiers=modifiers, without=without, rules=rules, parameters=parameters)


def parse_puzzle(
    text: str,
    genre: GenreSource | None = None,
    *,
    name: str = "puzzle",
    folder: Path | None = None,
    modifiers: Sequence[str] = (),
    without: Sequence[str] = (),
    rules: Sequence[str] = (),
    parameters: Parameters = None,
    ignore_drawings: bool = False,
) -> Puzzle:
    """The puzzle that a text or a link holds, under any changes of the rules that it records.

    A genre that it names is looked for in the text itself, then in `folder`, then among the shipped.
    """

    def choose(named: str | None, span: Span, recorded: Changes) -> Genre:
        try:
            return changed(named, span, recorded._replace(folder=folder))
        except PuzzlelangError as error:
            is_recorded = error.span and error.span.file in ("--without", "--rule") and not (without or rules)
            raise error.at(span) if is_recorded else error from None

    def changed(named: str | None, span: Span, recorded: Changes) -> Genre:
        load = partial(_load_genre, modifiers=modifiers, without=without, rules=rules, recorded=recorded)
        if isinstance(genre, Genre):
            if modifiers or without or rules:
                raise PuzzlelangError("a loaded genre cannot be changed", hint="pass the changes to `load_genre`")
            chosen = formats.with_settings(checker.with_recorded(genre, recorded, span), genre.settings)
        elif genre is not None:
            chosen = load(genre)
        elif named is not None:
            chosen = load(named, beside=folder, span=span)
        else:
            raise PuzzlelangError("the puzzle names no genre", span, "add a line `genre: NAME`, or name one before it")
        return formats.with_parameters(chosen, parameters)

    puzzle = formats.parse_puzzle(text, name, choose, evaluator.outlines, ignore_drawings)
    settings = {key: {places.PARAMETER: clue} for key, clue in puzzle.genre.settings.items()}
    puzzle = replace(puzzle, clues=puzzle.clues | settings, warnings=puzzle.genre.warnings + puzzle.warnings)
    try:
        evaluator.validate(puzzle)
    except PuzzlelangError:
        if (square := formats.as_square(puzzle)) is None:
            raise
        evaluator.validate(puzzle := square)
    return puzzle


def blank_puzzle(genre: Genre, rows: int, columns: int) -> Puzzle:
    """A board without clues."""
    puzzle = formats.blank_puzzle(genre, rows, columns)
    evaluator.validate(puzzle)
    return puzzle


def read_answer(source: str | Path, puzzle: Puzzle) -> Answer:
    """The answer grids in a file, or on standard input for `-`."""
    return formats.parse_answer(*_read(source), puzzle)


def parse_answer(text: str, puzzle: Puzzle, *, name: str = "answer") -> Answer:
    """The answer grids that a text holds."""
    return formats.parse_answer(text, name, puzzle)


def solve(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    statistics: bool | Literal["seconds"] = False,
    cancel: Event | None = None,
) -> Solution:
    """Finds an answer and proves or refutes that it is the only one. The evaluator has accepted every answer given.

    With `statistics` it measures as it goes; `"seconds"` leaves out the ground sizes, which take longer.
    """
    start, budget = time.perf_counter(), workers.Budget(timeout, memory, cancel)
    if statistics:
        with nullcontext() if statistics == "seconds" else _scratch_file() as copy:
            reports, finished = _perform("solve_measured", puzzle, (threads, copy), budget)
    else:
        reports, finished = _perform("solve", puzzle, (threads,), budget)
    answers = tuple(report for report in reports if isinstance(report, dict))
    status = VERDICTS[len(answers)] if finished or len(answers) == 2 else "timeout"
    last = next((report for report in reversed(reports) if isinstance(report, Snapshot)), None)
    measured = None if last is None else last.statistics if finished else last.until(time.time())
    return Solution(puzzle, status, answers, time.perf_counter() - start, measured)


def check(
    puzzle: Puzzle,
    answer: Answer,
    *,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
) -> Judgement:
    """Says whether an answer is right and, if not, which rules fail where."""
    start = time.perf_counter()
    reports, _ = _perform("check", puzzle, (answer, threads), workers.Budget(timeout, memory, cancel))
    if not reports:
        return Judgement(puzzle, "timeout", answer, (), time.perf_counter() - start)
    whole, violations = reports[-1]
    return Judgement(puzzle, "invalid" if violations else "valid", whole, violations, time.perf_counter() - start)


def count(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
) -> Count:
    """Counts the answers, up to `limit`."""
    if limit is not None and limit < 1:
        raise PuzzlelangError("the limit must be at least 1")
    start = time.perf_counter()
    reports, finished = _perform("count", puzzle, (limit, threads), workers.Budget(timeout, memory, cancel))
    found, seconds = reports[-1] if reports else 0, time.perf_counter() - start
    if limit is not None and found > limit:
        return Count(puzzle, "limit", limit, seconds)
    return Count(puzzle, "exact" if finished else "timeout", found, seconds)


def compile(
    genre: Genre,
    puzzle: Puzzle | None = None,
    *,
    timeout: float | None = None,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
) -> str:
    """The ASP program of a genre, followed by the facts of a puzzle if one is given. A timeout is a `LimitError`."""
    try:
        (text,) = workers.run(f"{_TASKS}:program_text", (genre, puzzle), workers.Budget(timeout, memory, cancel))
    except TimeoutError:
        raise LimitError("the time ran out while the rules were compiled", hint="raise `--timeout`") from None
    return str(text)


def to_penpa(puzzle: Puzzle, answer: Answer | None = None) -> str:
    """The puzzle as a link to Penpa+. With an answer, the page tells the solver when they have found it."""
    return formats.to_penpa(puzzle, answer, evaluator.outlines)


def _load_genre(source: str | Path, **how: Any) -> Genre:
    return checker.load_genre(source, if_new=workers.expect_compiling, **how)


def _is_link(source: str) -> bool:
    return not os.path.exists(source) and formats.find_link(source, source) is not None  # noqa: PTH110 (never raises)


def _read(source: str | Path) -> tuple[str, str]:
    if source == "-":
        if sys.stdin is None:
            raise PuzzlelangError("standard input is closed", hint="name a file in place of `-`")
        return decode(read_bytes(sys.stdin.buffer), "-"), "-"
    return read_text(Path(source)), str(source)


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """A file for a worker to write, which is removed even if the worker is killed."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="puzzlelang-", ignore_cleanup_errors=True) as folder:
        yield Path(folder, "scratch")


def _perform(task: str, puzzle: Puzzle, arguments: tuple[Any, ...], budget: workers.Budget) -> tuple[list[Any], bool]:
    """What a task reported, and whether it ran to its end."""
    start, reports = time.monotonic(), []
    try:
        for report in workers.run(f"{_TASKS}:{task}", (puzzle, *arguments), budget):
            reports.append(report)  # one by one, as a timeout keeps what came before it
    except TimeoutError:
        return reports, False
    except OutOfMemory as error:
        spent = time.monotonic() - start
        left = min(2 * spent + 1, budget.timeout - spent if budget.timeout else 60)
        raise _with_costliest_rule(error, puzzle, budget._replace(timeout=left)) from None
    return reports, True


def _with_costliest_rule(error: OutOfMemory, puzzle: Puzzle, budget: workers.Budget) -> OutOfMemory:
    """Grounds again, rule by rule, to see at which one the memory runs out."""
    culprit = None
    with suppress(TimeoutError):
        try:
            for name in workers.run(f"{_TASKS}:ground_in_turn", (puzzle,), budget):
                culprit = next((rule for rule in puzzle.genre.rules if rule.name == name), None)
        except OutOfMemory:
            if culprit:
                message = f"{error.message}; the costliest rule is `{culprit.name}`"
                return OutOfMemory(message, culprit.span, error.hint)
    return error
