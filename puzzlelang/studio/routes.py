"""Every request that the page can make, by the name that follows `/api/`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from secrets import token_hex

from puzzlelang import workers
from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.studio import jobs
from puzzlelang.studio.fields import Json, Malformed, data_in
from puzzlelang.studio.handlers import downloads, genre_tools, genres, language_help, puzzle_tools, shelf
from puzzlelang.studio.request import Request
from puzzlelang.studio.shelf.imports import read_unshelved
from puzzlelang.studio.shelf.startup import FIRST_GENRE
from puzzlelang.studio.work import exports, pictures
from puzzlelang.studio.work.resize import resized
from puzzlelang.studio.work.review import review
from puzzlelang.studio.work.rules import shipped_rules, variant_of
from puzzlelang.support.limits import MAX_FILE_BYTES, MAX_SIDE
from puzzlelang.workbench.results import LABELS
from puzzlelang.workbench.symmetry import SYMMETRIES

_RUN = token_hex(8)
"""Tells a page whether the server has been started anew."""


def _start(request: Request) -> Json:
    """What the page needs once, when it loads."""
    startup = request.startup
    return {
        "genres": [
            {"name": entry.name, "title": entry.title, "names": [entry.name, entry.title, *entry.aliases]}
            for entry in catalog.genres()
        ],
        "firstGenre": FIRST_GENRE,
        "symmetries": list(SYMMETRIES),
        "difficulties": list(LABELS),
        "modifiers": [{"name": entry.name, "title": entry.title} for entry in catalog.modifiers()],
        "limits": {"side": MAX_SIDE, "fileBytes": MAX_FILE_BYTES},
        "opening": startup.first.as_json() | {"key": startup.key, "repeated": startup.repeated},
        "run": _RUN,
    }


def _board(request: Request) -> Json:
    return request.in_worker(pictures.board, request.rules, request.sketch, request.text("frame", ""))


def _open(request: Request) -> Json:
    """A released route. The page itself opens files through `shelf-bring`."""
    return request.in_worker(read_unshelved, request.rules, request.text("name"), data_in(request.body))


def _resize(request: Request) -> Json:
    side, cells = request.text("side"), request.number("cells")
    if side not in ("rows", "columns") or not 1 <= cells <= MAX_SIDE:
        raise Malformed("expected a side and its number of cells")
    return {"sketch": request.in_worker(resized, request.rules, request.sketch, side, cells).as_json()}


def warm_up(request: Request) -> None:
    """Has the workers load all that the page's first requests need, while the browser starts."""
    workers.warm_up()
    with suppress(PuzzlelangError):
        body = {"rules": shipped_rules(FIRST_GENRE).as_json(), "sketch": {"rows": 2, "columns": 2}}
        puzzle_tools.solve(replace(request, body=body))


Handler = Callable[[Request], Json]

SEARCHES: dict[str, Handler] = {
    "solve": puzzle_tools.solve,
    "forced": puzzle_tools.forced,
    "clash": puzzle_tools.clash,
    "hint": puzzle_tools.hint,
    "path": puzzle_tools.path,
    "audit": puzzle_tools.audit,
    "check": puzzle_tools.check,
    "generate": puzzle_tools.generate,
    "survey": genre_tools.survey,
    "similar": genre_tools.similar,
    "compare": genre_tools.compare,
    "penpa": downloads.penpa,
    "page-file": downloads.page,
    "book": downloads.book,
}
"""The requests that run the solver."""

ROUTES: dict[str, Handler] = {
    **SEARCHES,
    **shelf.ROUTES,
    "start": _start,
    "progress": lambda request: {"note": jobs.note_of(request.job)},
    "stop": lambda request: {"stopped": jobs.stop(request.job)},
    # Genres to start from
    "genres": lambda request: genres.search(request.text("query", "")[:200]),
    "thumbnail": lambda request: request.in_worker(genres.thumbnail, request.text("name")),
    "shipped": lambda request: request.in_worker(genres.shipped, request.text("name")),
    "templates": lambda request: request.in_worker(genres.templates, request.shelf),
    "variant": lambda request: {"rules": request.in_worker(variant_of, request.rules).as_json()},
    # The editor
    "review": lambda request: {"review": request.in_worker(review, request.rules)},
    "meaning": lambda request: request.in_worker(language_help.meaning, request.rules, request.number("offset")),
    "complete": lambda request: request.in_worker(language_help.completions, request.rules, request.number("offset")),
    "vocabulary": lambda request: request.in_worker(language_help.vocabulary, request.text("query", "")),
    "manual": lambda request: language_help.manual(request.text("page")),
    # The board
    "board": _board,
    "picture": lambda request: request.in_worker(pictures.picture, request.rules, request.sketch, request.overlay),
    "resize": _resize,
    # In and out
    "open": _open,
    "rules-file": lambda request: request.in_worker(exports.rules_file, request.rules),
    "puzzle-file": lambda request: request.in_worker(exports.puzzle_file, request.rules, request.sketch),
    "picture-file": downloads.picture,
    "puzzlink": lambda request: request.in_worker(exports.puzzlink, request.puzzle()),
}
