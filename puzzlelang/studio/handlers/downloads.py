"""The downloads and links that may need a search: pictures, Penpa+ links, playable pages and booklets."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang import api
from puzzlelang.booklet import book as booklets
from puzzlelang.booklet.editor import Progress
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.drawing import View
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.studio import jobs
from puzzlelang.studio.fields import Json, Malformed, texts
from puzzlelang.studio.request import Request
from puzzlelang.studio.shelf import operations
from puzzlelang.studio.shelf.folder import Shelf
from puzzlelang.studio.work import conversion, exports
from puzzlelang.studio.work.names import stem_of
from puzzlelang.studio.work.pictures import view_of


def picture(request: Request) -> Json:
    """`show` chooses the bare `puzzle` or its `answer`. Otherwise the picture has the page's overlay."""
    show = request.text("show", "")
    view = request.in_worker(view_of, request.rules, request.sketch, request.overlay)
    if show in ("puzzle", "answer"):
        puzzle = replace(view.puzzle, marks={})
        answer = _only_answer(request, replace(request.puzzle(), marks={})) if show == "answer" else None
        view = View(puzzle, answer)
    suffix = {"answer": "-answer", "shown": "-as-shown"}.get(show, "")
    return request.in_worker(exports.picture_file, view, request.text("format"), suffix)


def penpa(request: Request) -> Json:
    puzzle = request.puzzle()
    answer = _only_answer(request, puzzle) if request.flag("withAnswer") else None
    return request.in_worker(exports.penpa, puzzle, answer)


def page(request: Request) -> Json:
    puzzle = request.puzzle()
    data = booklets.render(puzzle, format="html", hints=True, **request.limits._asdict(), cancel=request.cancel)
    return exports.download(f"{exports.name_of(puzzle)}.html", data)


def book(request: Request) -> Json:
    """A booklet of puzzles on the shelf, each of which must have one answer."""
    format, title = request.text("format"), request.text("title", "").strip()
    if format not in ("pdf", "html"):
        raise Malformed("a booklet is `pdf` or `html`")
    if not (files := texts(request.body, "files")):
        raise PuzzlelangError("no puzzle is chosen", hint="tick those for the booklet")
    puzzles = [request.in_worker(_shelved_puzzle, request.shelf, file) for file in files]
    with jobs.running(request.job, request.cancel) as job:

        def tell(progress: Progress) -> None:
            job.note = f"{progress.note}: {progress.done} of {progress.total}" if progress.total else progress.note

        limits = request.limits._asdict()
        made = booklets.book(
            puzzles, format=format, title=title or None, **limits, cancel=request.cancel, progress=tell
        )
    return exports.download(f"{stem_of(title) or 'booklet'}.{format}", made.data) | {"notes": list(made.warnings)}


def _only_answer(request: Request, puzzle: Puzzle) -> Answer:
    solution = request.search(api.solve, puzzle)
    if solution.status != "unique":
        raise PuzzlelangError("the puzzle needs exactly one answer for that")
    return solution.answers[0]


def _shelved_puzzle(shelf: Shelf, file: str) -> Puzzle:
    work = operations.open_file(shelf, file).work
    try:
        return replace(conversion.puzzle_of(work.rules, work.sketch), name=file)
    except PuzzlelangError as error:
        raise PuzzlelangError(f"`{file}` is not a puzzle yet: {error.message}", hint=error.hint) from None
