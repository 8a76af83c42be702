"""The public functions that publish puzzles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from threading import Event
from typing import Any

from puzzlelang import api
from puzzlelang.booklet.contents import BookEntry, Contents
from puzzlelang.booklet.editor import Editor, Progress
from puzzlelang.booklet.manuscript import Chapter, Manuscript, Source, is_manuscript, read_manuscript
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.drawing import pictures
from puzzlelang.drawing.sheets import PAPERS
from puzzlelang.drawing.views import Subject, views_of
from puzzlelang.formats.wording import listed
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.files import write_whole
from puzzlelang.support.limits import DEFAULT_MEMORY_BYTES

PuzzleSource = str | Path | Puzzle
File = str | PathLike[str]


@dataclass(frozen=True)
class Booklet:
    """The file's `data`, its puzzles in order, how many `pages` a PDF has, and what the setter should know."""

    data: bytes = field(repr=False)
    entries: Sequence[BookEntry] = field(repr=False)
    pages: int | None
    warnings: Sequence[str]


def book(
    puzzles: PuzzleSource | Iterable[PuzzleSource],
    path: File | None = None,
    *,
    format: str | None = None,
    title: str | None = None,
    author: str | None = None,
    examples: Iterable[PuzzleSource] = (),
    lesson: int | None = None,
    hints: bool | None = None,
    paper: str | None = None,
    marks: bool = False,
    force: bool = False,
    genre: api.GenreSource | None = None,
    modifiers: Sequence[str] = (),
    without: Sequence[str] = (),
    rules: Sequence[str] = (),
    parameters: api.Parameters = None,
    jobs: int = 1,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Booklet:
    """Makes a booklet of puzzles, of their files or links, or of a TOML file; writes it to `path` if there is one.

    `format` is `pdf` or `html`: by default the path's ending, or without a path `pdf`. What is given here wins over the
    TOML file. A puzzle that is not proved unique is an error, unless `force` takes it as it is.
    """
    format = booklet_format(path, format)
    words = {"title": title, "author": author, "lesson": lesson, "hints": hints, "paper": paper}
    manuscript = manuscript_of([puzzles] if isinstance(puzzles, PuzzleSource) else puzzles, examples, **words)
    read = partial(
        api.read_puzzle, genre=genre, modifiers=modifiers, without=without, rules=rules, parameters=parameters
    )
    editor = Editor(read, force=force, marks=marks, jobs=jobs, timeout=timeout, threads=threads, memory=memory)
    editor = replace(editor, cancel=cancel or editor.cancel, progress=progress or editor.progress)
    return publish(manuscript, editor, format, path)


def render(
    subjects: Subject | Iterable[Subject], path: File | None = None, *, format: str | None = None, **settings: Any
) -> bytes:
    """Draws puzzles, results or views; returns the file's bytes, and writes them to `path` if there is one.

    `format` is `svg`, `png`, `pdf` or `html`: by default the path's ending, or without a path `svg`. A picture takes
    `show`, `rules`, `marks`, `paper` and `palette`. A playable page takes `marks`, `hints`, `examples` and the limits
    of a search.
    """
    if not pictures.is_playable(path, format):
        return pictures.render(subjects, path, format=format, **settings)
    puzzles = [views_of(each)[0].puzzle for each in ([subjects] if isinstance(subjects, Subject) else subjects)]
    manuscript = manuscript_of(puzzles, settings.pop("examples", ()), hints=settings.pop("hints", None))
    return publish(manuscript, Editor(api.read_puzzle, rate=False, force=True, **settings), "html", path).data


def booklet_format(path: File | None, format: str | None = None) -> str:
    """`pdf` or `html`, or an error if the file can be neither or its libraries are missing."""
    if pictures.is_playable(path, format):
        return "html"
    if (format or ("pdf" if path is None else Path(path).suffix.lower()[1:])) != "pdf":
        span = None if format else Span(str(path))
        raise PuzzlelangError("a booklet is a PDF or a playable page", span, "end its name in `.pdf` or `.html`")
    return pictures.picture_format(None, "pdf")


def manuscript_of(puzzles: Iterable[PuzzleSource], examples: Iterable[PuzzleSource], **words: Any) -> Manuscript:
    """The manuscript in a TOML file, or that of a list of puzzles, with each of the `words` that is not None."""
    sources, shown = [_source(each) for each in puzzles], [_source(each) for each in examples]
    if not any(map(is_manuscript, sources)):
        manuscript = Manuscript([Chapter([sources], shown)])
    elif len(sources) == 1 and not shown:
        manuscript = read_manuscript(Path(str(sources[0])))
    else:
        raise PuzzlelangError("a TOML file must stand alone", hint="name the other puzzles and examples in it")
    manuscript = replace(manuscript, **{key: value for key, value in words.items() if value is not None})
    if manuscript.paper not in PAPERS:
        raise PuzzlelangError(f"`paper` cannot be `{manuscript.paper}`", hint="choose from " + ", ".join(PAPERS))
    if manuscript.lesson < 0:
        raise PuzzlelangError("`lesson` cannot be negative", hint="it is the number of steps to show")
    return manuscript


def publish(manuscript: Manuscript, editor: Editor, format: str, path: File | None) -> Booklet:
    contents, pages = editor.contents(manuscript), None
    editor.progress(Progress("writing", 0, 0))
    if format == "html":
        from puzzlelang.booklet.player import player_html

        data = player_html(_titled(contents), manuscript.hints)
    else:
        from puzzlelang.booklet.pages import booklet_pdf

        data, pages = booklet_pdf(_titled(contents), manuscript.paper)
    if path is not None:
        write_whole(Path(path), data)
    return Booklet(data, contents.entries, pages, contents.warnings)


def _source(named: PuzzleSource) -> Source:
    return named if isinstance(named, Puzzle) else str(named)


def _titled(contents: Contents) -> Contents:
    """Without a title, a booklet is named after its genres; without an author, after the setter of all its puzzles."""
    genres = list(dict.fromkeys(section.title for section in contents.sections))
    setters = {section.setter for section in contents.sections}
    title = contents.title or (listed(genres, "and") if len(genres) <= 3 else "Puzzles")
    return replace(contents, title=title, author=contents.author or (setters.pop() if len(setters) == 1 else ""))
