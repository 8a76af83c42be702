"""Does an editor's work on an outline: checks each puzzle, rates it, puts them in order, and finds examples."""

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
from puzzlelang.booklet.contents import Contents, Entry, Section
from puzzlelang.booklet.outline import Chapter, Outline, Source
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

    entries: Sequence[Entry] = ()


class _Draft(NamedTuple):
    """A section whose puzzles are not yet in order. Each has the index of its group in the chapter."""

    chapter: Chapter
    groups: list[int]
    puzzles: list[tuple[str, Puzzle]]
    example: list[tuple[str, Puzzle]]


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

    def contents(self, outline: Outline) -> Contents:
        drafts = [draft for chapter in outline.chapters for draft in self._drafts(chapter)]
        if not drafts:
            raise PuzzlelangError("there is nothing to publish", hint="give at least one puzzle")
        entries = self._each("checking", self._checked, [each for draft in drafts for each in draft.puzzles])
        examples = self._each("checking", self._checked, [each for draft in drafts for each in draft.example])
        _require_unique(examples if self.force else [*entries, *examples])
        entries = self._each("rating", self._with_path, entries) if self.rate or outline.hints else entries
        given, checked, numbers = iter(examples), iter(entries), count(1)
        sections: list[Section] = []
        for draft in drafts:
            self.progress(Progress("making examples", len(sections), len(drafts)))
            ordered = self._in_order([(group, next(checked)) for group in draft.groups])
            numbered = [replace(entry, number=next(numbers)) for entry in ordered]
            sections.append(self._section(outline, draft.chapter, numbered, next(given) if draft.example else None))
        if self.cancel.is_set():
            raise LimitError("the work was cancelled, so nothing was written")
        return Contents(outline.title, outline.author, outline.introduction, sections, self.warnings)

    def _drafts(self, chapter: Chapter) -> list[_Draft]:
        """One for each genre of a chapter. The chapter's words go to the first."""
        drafts: dict[tuple[str, ...], _Draft] = {}
        for index, group in enumerate(chapter.groups):
            for name, puzzle in map(self._opened, group):
                words = Chapter([], lesson=chapter.lesson) if drafts else chapter
                draft = drafts.setdefault(_as_printed(puzzle.genre), _Draft(words, [], [], []))
                draft.groups.append(index)
                draft.puzzles.append((name, puzzle))
        for name, example in map(self._opened, chapter.examples):
            if _as_printed(example.genre) not in drafts:
                message = f"this example is of {example.genre.title}, and none of its puzzles has these rules"
                raise PuzzlelangError(message, Span(name), "give an example of the same genre")
            drafts[_as_printed(example.genre)].example[:] = [(name, example)]
        return list(drafts.values())

    def _opened(self, source: Source) -> tuple[str, Puzzle]:
        """A reader does not see marks that are left out, so the puzzle must be unique without them."""
        name, puzzle = (source.name, source) if isinstance(source, Puzzle) else (source, self.read(source))
        return name, puzzle if self.marks else replace(puzzle, marks={})

    def _each(self, note: str, work: Callable[[Item], Entry], items: Sequence[Item]) -> list[Entry]:
        done: list[Entry] = []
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

    def _limits(self, otherwise: float | None = None) -> dict[str, Any]:
        timeout = self.timeout or otherwise
        return {"timeout": timeout, "threads": self.threads, "memory": self.memory, "cancel": self.cancel}

    def _checked(self, named: tuple[str, Puzzle]) -> Entry:
        solution = api.solve(named[1], **self._limits())
        entry = Entry(*named, solution.status, solution.answers, solution.seconds, more=solution.status == "timeout")
        return self._with_all_answers(entry) if self.force and entry.status == "multiple" else entry

    def _with_all_answers(self, entry: Entry) -> Entry:
        budget = workers.Budget(self.timeout or _RATING_SECONDS, self.memory, self.cancel)
        with suppress(TimeoutError):
            answers = tuple(workers.run("puzzlelang.solver.tasks:answers", (entry.puzzle, MOST_ANSWERS + 1), budget))
            return replace(entry, answers=answers[:MOST_ANSWERS], more=len(answers) > MOST_ANSWERS)
        return replace(entry, more=True)

    def _with_path(self, entry: Entry) -> Entry:
        if entry.status != "unique":
            return entry
        path = explain(entry.puzzle, **self._limits(_RATING_SECONDS))
        if path.partial:
            self.warnings.append(f"{entry.source} was not rated in time; raise `--timeout`")
        return replace(entry, path=path, seconds=entry.seconds + path.seconds)

    def _in_order(self, grouped: list[tuple[int, Entry]]) -> list[Entry]:
        """Within its group, a puzzle without a rating comes last."""
        if self.rate:
            grouped.sort(key=lambda each: (each[0], each[1].difficulty.score if each[1].difficulty else inf))
        return [entry for _, entry in grouped]

    def _section(self, outline: Outline, chapter: Chapter, entries: list[Entry], example: Entry | None) -> Section:
        genre = entries[0].puzzle.genre
        lesson = outline.lesson if chapter.lesson is None else chapter.lesson
        example = example or self._new_example(genre, entries)
        if example is None:
            self.warnings.append(f"no small example of {genre.title} could be made; give one of your own")
        elif _is_among(example.puzzle, entries):
            self.warnings.append(f"{example.source} is a puzzle and the example, which gives its answer away")
        if example and lesson:
            example = self._with_path(example)
        lesson = min(lesson, len(example.path.steps)) if example and example.path else 0
        title, inventor = chapter.title or genre.title, chapter.inventor or genre.inventor or ""
        return Section(genre, title, chapter.introduction, inventor, entries, example, lesson)

    def _new_example(self, genre: Genre, entries: list[Entry]) -> Entry | None:
        """A small puzzle whose answer has something to see; failing that, the one that ships with the genre."""
        is_tiny = min(len(entry.puzzle.board.cells) for entry in entries) <= 25
        limits = self._limits()
        limits["timeout"] = min(self.timeout or inf, _EXAMPLE_SECONDS)
        sizes = (4, 6, 5) if genre.outlines else (4, 5, 6) if is_tiny else (5, 4, 6)  # a 5x5 board has no boxes
        for size in sizes:
            with suppress(PuzzlelangError):  # the genre may allow no such size
                made = generate(genre, size, size, seed=1, **limits)
                if made.puzzle and made.answer and any(made.answer.values()) and not _is_among(made.puzzle, entries):
                    return Entry("the example", made.puzzle, "unique", (made.answer,), made.seconds)
        with suppress(PuzzlelangError):
            puzzle = api.read_puzzle(resources.EXAMPLES / f"{genre.name}.puzzle", genre)
            solution = api.solve(puzzle, **limits)
            if solution.status == "unique" and not _is_among(puzzle, entries):
                return Entry("the example", puzzle, "unique", solution.answers, solution.seconds)
        return None


def _as_printed(genre: Genre) -> tuple[str, ...]:
    """What a reader sees of a genre. Puzzles in different folders may share that, though each loads its own."""
    return genre.title, *genre.sentences


def _is_among(puzzle: Puzzle, entries: Sequence[Entry]) -> bool:
    others = (entry.puzzle for entry in entries)
    return any((o.board, o.clues, o.figures) == (puzzle.board, puzzle.clues, puzzle.figures) for o in others)


def _require_unique(entries: Sequence[Entry]) -> None:
    if faulty := [f"{entry.source} ({entry.label})" for entry in entries if entry.status != "unique"]:
        message = f"nothing was written, as not every puzzle is proved unique: {first_few(faulty, 5)}"
        error = NotUnique(message, hint="`audit` suggests clues; `--force` takes any puzzle but an example as it is")
        error.entries = entries
        raise error
