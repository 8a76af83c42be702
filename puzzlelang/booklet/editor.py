"""Does an editor's work on a manuscript: checks each puzzle, rates it, puts them in order, and finds examples."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from math import inf
from threading import Event
from typing import Any, NamedTuple, TypeVar

from puzzlelang import api, workers
from puzzlelang.booklet.contents import BookEntry, BookSection, Contents
from puzzlelang.booklet.manuscript import Chapter, Manuscript, Source
from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span
from puzzlelang.formats.wording import first_few
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support import resources
from puzzlelang.support.limits import DEFAULT_MEMORY_BYTES
from puzzlelang.workbench.calls import explain, generate

Item = TypeVar("Item")

MOST_ANSWERS = 200  # that a playable page knows of one puzzle
_RATING_SECONDS = 60
_EXAMPLE_SECONDS = 10  # for each size


class Progress(NamedTuple):
    """`done` out of `total` are through the stage that `note` names."""

    note: str
    done: int
    total: int


class NotUnique(PuzzlelangError):
    """Some of the `entries` are not proved to have one answer, so nothing was written."""

    entries: Sequence[BookEntry] = ()


class _Opened(NamedTuple):
    """A puzzle, and the name of its file or link."""

    source: str
    puzzle: Puzzle


@dataclass
class _PlannedSection:
    """A section before its puzzles are checked. `groups` has the index of each puzzle's group in the chapter."""

    chapter: Chapter
    puzzles: list[_Opened] = field(default_factory=list)
    groups: list[int] = field(default_factory=list)
    example: _Opened | None = None


@dataclass
class Editor:
    """`read` gives the puzzle in a file or a link. With `force`, a puzzle need not be unique.

    An editor that does not `rate` leaves puzzles in their order. The other settings are those of `book`.
    """

    read: Callable[[str], Puzzle]
    rate: bool = True
    force: bool = False
    marks: bool = False
    jobs: int = 1
    timeout: float | None = None
    threads: int = 1
    memory: int | None = DEFAULT_MEMORY_BYTES
    cancel: Event = field(default_factory=Event)
    progress: Callable[[Progress], object] = lambda _: None
    warnings: list[str] = field(default_factory=list)

    def contents(self, manuscript: Manuscript) -> Contents:
        planned = [plan for chapter in manuscript.chapters for plan in self._by_genre(chapter)]
        if not planned:
            raise PuzzlelangError("there is nothing to publish", hint="give at least one puzzle")
        entries = self._each("checking", self._checked, [each for plan in planned for each in plan.puzzles])
        examples = self._each("checking", self._checked, [plan.example for plan in planned if plan.example])
        _require_unique(examples if self.force else [*entries, *examples])
        if self.rate or manuscript.hints:
            entries = self._each("rating", self._with_path, entries)
        # All sections were checked together, so that the jobs stay busy. Each now takes its own, in order.
        given, checked, numbers = iter(examples), iter(entries), count(1)
        sections: list[BookSection] = []
        for plan in planned:
            self.progress(Progress("making examples", len(sections), len(planned)))
            ordered = self._in_order([(group, next(checked)) for group in plan.groups])
            numbered = [replace(entry, number=next(numbers)) for entry in ordered]
            sections.append(self._section(manuscript, plan.chapter, numbered, next(given) if plan.example else None))
        if self.cancel.is_set():
            raise LimitError("the work was cancelled, so nothing was written")
        return Contents(manuscript.title, manuscript.author, manuscript.introduction, sections, self.warnings)

    def _by_genre(self, chapter: Chapter) -> list[_PlannedSection]:
        """A section for each genre in a chapter. The chapter's title and introduction go to the first."""
        planned: dict[tuple[str, ...], _PlannedSection] = {}
        for index, group in enumerate(chapter.groups):
            for opened in map(self._opened, group):
                heading = Chapter([], lesson=chapter.lesson) if planned else chapter
                plan = planned.setdefault(_as_printed(opened.puzzle.genre), _PlannedSection(heading))
                plan.groups.append(index)
                plan.puzzles.append(opened)
        for example in map(self._opened, chapter.examples):
            genre = example.puzzle.genre
            if _as_printed(genre) not in planned:
                message = f"this example is of {genre.title}, and none of its puzzles has these rules"
                raise PuzzlelangError(message, Span(example.source), "give an example of the same genre")
            planned[_as_printed(genre)].example = example
        return list(planned.values())

    def _opened(self, source: Source) -> _Opened:
        """Marks that will not be printed are dropped before the puzzle is checked."""
        name, puzzle = (source.name, source) if isinstance(source, Puzzle) else (source, self.read(source))
        return _Opened(name, puzzle if self.marks else replace(puzzle, marks={}))

    def _each(self, note: str, work: Callable[[Item], BookEntry], items: Sequence[Item]) -> list[BookEntry]:
        done: list[BookEntry] = []
        pool = ThreadPoolExecutor(self.jobs)
        try:
            for entry in pool.map(work, items) if self.jobs > 1 else map(work, items):
                done.append(entry)
                self.progress(Progress(note, len(done), len(items)))
        except BaseException:
            if self.jobs > 1:
                self.cancel.set()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return done

    def _limits(self, default_timeout: float | None = None) -> dict[str, Any]:
        timeout = self.timeout or default_timeout
        return {"timeout": timeout, "threads": self.threads, "memory": self.memory, "cancel": self.cancel}

    def _checked(self, opened: _Opened) -> BookEntry:
        solution = api.solve(opened.puzzle, **self._limits())
        more = solution.status == "timeout"
        entry = BookEntry(opened.source, opened.puzzle, solution.status, solution.answers, solution.seconds, more)
        return self._with_all_answers(entry) if self.force and entry.status == "multiple" else entry

    def _with_all_answers(self, entry: BookEntry) -> BookEntry:
        budget = workers.Budget(self.timeout or _RATING_SECONDS, self.memory, self.cancel)
        with suppress(TimeoutError):
            answers = tuple(workers.run("puzzlelang.solver.tasks:answers", (entry.puzzle, MOST_ANSWERS + 1), budget))
            return replace(entry, answers=answers[:MOST_ANSWERS], more=len(answers) > MOST_ANSWERS)
        return replace(entry, more=True)

    def _with_path(self, entry: BookEntry) -> BookEntry:
        if entry.status != "unique":
            return entry
        path = explain(entry.puzzle, **self._limits(_RATING_SECONDS))
        if path.partial:
            self.warnings.append(f"{entry.source} was not rated in time; raise `--timeout`")
        return replace(entry, path=path, seconds=entry.seconds + path.seconds)

    def _in_order(self, grouped: list[tuple[int, BookEntry]]) -> list[BookEntry]:
        """Within its group, a puzzle without a rating comes last."""

        def rank(pair: tuple[int, BookEntry]) -> tuple[int, float]:
            group, entry = pair
            return group, entry.difficulty.score if entry.difficulty else inf

        return [entry for _, entry in (sorted(grouped, key=rank) if self.rate else grouped)]

    def _section(
        self, manuscript: Manuscript, chapter: Chapter, entries: list[BookEntry], example: BookEntry | None
    ) -> BookSection:
        genre = entries[0].puzzle.genre
        lesson = manuscript.lesson if chapter.lesson is None else chapter.lesson
        example = example or self._new_example(genre, entries)
        if example is None:
            self.warnings.append(f"no small example of {genre.title} could be made; give one of your own")
        elif _is_among(example.puzzle, entries):
            self.warnings.append(f"{example.source} is a puzzle and the example, which gives its answer away")
        if example and lesson:
            example = self._with_path(example)
        lesson = min(lesson, len(example.path.steps)) if example and example.path else 0
        title, inventor = chapter.title or genre.title, chapter.inventor or genre.inventor or ""
        return BookSection(genre, title, chapter.introduction, inventor, entries, example, lesson)

    def _new_example(self, genre: Genre, entries: list[BookEntry]) -> BookEntry | None:
        """A small puzzle whose answer has something to see; failing that, the one that ships with the genre."""
        limits = self._limits()
        limits["timeout"] = min(self.timeout or inf, _EXAMPLE_SECONDS)
        for size in _example_sizes(genre, entries):
            with suppress(PuzzlelangError):  # the genre may allow no such size
                made = generate(genre, size, size, seed=1, **limits)
                if made.puzzle and made.answer and any(made.answer.values()) and not _is_among(made.puzzle, entries):
                    return BookEntry("the example", made.puzzle, "unique", (made.answer,), made.seconds)
        with suppress(PuzzlelangError):
            puzzle = api.read_puzzle(resources.EXAMPLES / f"{genre.name}.puzzle", genre)
            solution = api.solve(puzzle, **limits)
            if solution.status == "unique" and not _is_among(puzzle, entries):
                return BookEntry("the example", puzzle, "unique", solution.answers, solution.seconds)
        return None


def _example_sizes(genre: Genre, entries: Sequence[BookEntry]) -> tuple[int, ...]:
    """The sides to try, the best first. An example should be smaller than the puzzles."""
    if genre.outlines:  # a 5x5 board has no boxes
        return 4, 6, 5
    fewest_cells = min(len(entry.puzzle.board.cells) for entry in entries)
    return (5, 4, 6) if fewest_cells > 5 * 5 else (4, 5, 6)


def _as_printed(genre: Genre) -> tuple[str, ...]:
    """What a reader sees of a genre. Puzzles that agree in this share a section, whichever file their spec is in."""
    return genre.title, *genre.sentences


def _is_among(puzzle: Puzzle, entries: Sequence[BookEntry]) -> bool:
    givens = puzzle.board, puzzle.clues, puzzle.figures
    return any((entry.puzzle.board, entry.puzzle.clues, entry.puzzle.figures) == givens for entry in entries)


def _require_unique(entries: Sequence[BookEntry]) -> None:
    if faulty := [f"{entry.source} ({entry.label})" for entry in entries if entry.status != "unique"]:
        message = f"nothing was written, as not every puzzle is proved unique: {first_few(faulty, 5)}"
        error = NotUnique(message, hint="`audit` suggests clues; `--force` takes any puzzle but an example as it is")
        error.entries = entries
        raise error
