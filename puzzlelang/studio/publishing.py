"""Playable pages and booklets, as downloads."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang.booklet import calls
from puzzlelang.booklet.editor import Progress
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.studio import exchange, jobs, keeper, sketches
from puzzlelang.studio.calls import Call
from puzzlelang.studio.documents import Json, Malformed, get, texts
from puzzlelang.studio.shelf import Shelf, stem_of


def page(call: Call) -> Json:
    puzzle = call.puzzle()
    data = calls.render(puzzle, format="html", hints=True, **call.limits._asdict(), cancel=call.cancel)
    return exchange.download(f"{exchange.name_of(puzzle)}.html", data)


def book(call: Call) -> Json:
    """Of puzzles on the shelf, each of which must have one answer."""
    format, title = get(call.body, "format", str), get(call.body, "title", str, "").strip()
    if format not in ("pdf", "html"):
        raise Malformed("a booklet is `pdf` or `html`")
    if not (files := texts(call.body, "files")):
        raise PuzzlelangError("no puzzle is chosen", hint="tick those for the booklet")
    puzzles = [call.aside(shelved_puzzle, call.opening.shelf, file) for file in files]
    with jobs.running(call.job, call.cancel) as job:

        def tell(progress: Progress) -> None:
            job.note = progress.note + f": {progress.done} of {progress.total}" * bool(progress.total)

        limits = call.limits._asdict()
        made = calls.book(puzzles, format=format, title=title or None, **limits, cancel=call.cancel, progress=tell)
    return exchange.download(f"{stem_of(title) or 'booklet'}.{format}", made.data) | {"notes": list(made.warnings)}


def shelved_puzzle(shelf: Shelf, file: str) -> Puzzle:
    work = keeper.open_file(shelf, file).work
    try:
        return replace(sketches.puzzle_of(work.rules, work.sketch), name=file)
    except PuzzlelangError as error:
        raise PuzzlelangError(f"`{file}` is not a puzzle yet: {error.message}", hint=error.hint) from None
