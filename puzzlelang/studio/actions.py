"""Everything that the page can ask for, by name."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from secrets import token_hex

from puzzlelang import api, workers
from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.drawing import View
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.studio import (
    exchange,
    fitting,
    jobs,
    publishing,
    rulebook,
    scenes,
    shelf_actions,
    studies,
    teaching,
    tools,
)
from puzzlelang.studio.calls import Call
from puzzlelang.studio.documents import Json, Malformed, data_in, get
from puzzlelang.studio.opening import FIRST_GENRE
from puzzlelang.support.limits import MAX_FILE_BYTES, MAX_SIDE
from puzzlelang.workbench.results import LABELS
from puzzlelang.workbench.symmetry import SYMMETRIES

_RUN = token_hex(8)
"""Tells a page whether the server has been started anew."""


def start(call: Call) -> Json:
    """`opening.key` is empty unless the command line named something."""
    opening = call.opening
    return {
        "genres": [
            {"name": entry.name, "title": entry.title, "names": [entry.name, entry.title, *entry.aliases]}
            for entry in catalog.genres()
        ],
        "symmetries": list(SYMMETRIES),
        "difficulties": list(LABELS),
        "modifiers": [{"name": entry.name, "title": entry.title} for entry in catalog.modifiers()],
        "limits": {"side": MAX_SIDE, "fileBytes": MAX_FILE_BYTES},
        "opening": opening.first.as_json() | {"key": opening.key, "repeated": opening.repeated},
        "run": _RUN,
    }


def take_in(call: Call) -> Json:
    return call.aside(exchange.take_in, call.rules, get(call.body, "name", str), data_in(call.body))


def picture_file(call: Call) -> Json:
    """`show` chooses the bare `puzzle` or its `answer`. Without it, the picture is the scene."""
    show = get(call.body, "show", str, "")
    view = call.aside(scenes.view_of, call.rules, call.sketch, call.scene)
    if show in ("puzzle", "answer"):
        puzzle = replace(view.puzzle, marks={})
        view = View(puzzle, _only_answer(call, replace(call.puzzle(), marks={})) if show == "answer" else None)
    ending = {"answer": "-answer", "shown": "-as-shown"}.get(show, "")
    return call.aside(exchange.picture_file, view, get(call.body, "format", str), ending)


def resize(call: Call) -> Json:
    side, cells = get(call.body, "side", str), get(call.body, "cells", int)
    if side not in ("rows", "columns") or not 1 <= cells <= MAX_SIDE:
        raise Malformed("expected a side and its number of cells")
    return {"sketch": call.aside(fitting.resized, call.rules, call.sketch, side, cells).as_json()}


def penpa(call: Call) -> Json:
    puzzle = call.puzzle()
    answer = _only_answer(call, puzzle) if get(call.body, "withAnswer", bool, False) else None
    return call.aside(exchange.penpa, puzzle, answer)


def _only_answer(call: Call, puzzle: Puzzle) -> Answer:
    solution = call.search(api.solve, puzzle)
    if solution.status != "unique":
        raise PuzzlelangError("the puzzle needs exactly one answer for that")
    return solution.answers[0]


def warm_up(call: Call) -> None:
    """Has the workers load all that the page's first requests need, while the browser starts."""
    workers.warm_up()
    with suppress(PuzzlelangError):
        body = {"rules": rulebook.shipped_rules(FIRST_GENRE).as_json(), "sketch": {"rows": 2, "columns": 2}}
        tools.solve(replace(call, body=body))


_SEARCHES: dict[str, Callable[[Call], Json]] = {
    "solve": tools.solve,
    "forced": tools.forced,
    "clash": tools.clash,
    "hint": tools.hint,
    "path": tools.path,
    "audit": tools.audit,
    "check": tools.check,
    "generate": tools.generate,
    "penpa": penpa,
    "survey": studies.survey,
    "similar": studies.similar,
    "compare": studies.compare,
    "page-file": publishing.page,
    "book": publishing.book,
}
SEARCHES = frozenset(_SEARCHES.values())
ACTIONS = (
    _SEARCHES
    | shelf_actions.ACTIONS
    | {
        "start": start,
        "progress": lambda call: {"note": jobs.note_of(call.job)},
        "stop": lambda call: {"stopped": jobs.stop(call.job)},
        "genres": lambda call: exchange.genres(get(call.body, "query", str, "")[:200]),
        "thumbnail": lambda call: call.aside(exchange.thumbnail, get(call.body, "name", str)),
        "vocabulary": lambda call: call.aside(teaching.vocabulary, get(call.body, "query", str, "")),
        "manual": lambda call: teaching.manual(get(call.body, "page", str)),
        "templates": lambda call: call.aside(teaching.templates, call.opening.shelf),
        "meaning": lambda call: call.aside(teaching.meaning, call.rules, get(call.body, "offset", int)),
        "complete": lambda call: call.aside(teaching.completions, call.rules, get(call.body, "offset", int)),
        "shipped": lambda call: call.aside(exchange.shipped, get(call.body, "name", str)),
        "variant": lambda call: {"rules": call.aside(rulebook.variant_of, call.rules).as_json()},
        "review": lambda call: {"review": call.aside(rulebook.review, call.rules)},
        "board": lambda call: call.aside(scenes.board, call.rules, call.sketch, get(call.body, "frame", str, "")),
        "picture": lambda call: call.aside(scenes.picture, call.rules, call.sketch, call.scene),
        "open": take_in,
        "rules-file": lambda call: call.aside(exchange.rules_file, call.rules),
        "puzzle-file": lambda call: call.aside(exchange.puzzle_file, call.rules, call.sketch),
        "picture-file": picture_file,
        "resize": resize,
        "puzzlink": lambda call: call.aside(exchange.puzzlink, call.puzzle()),
    }
)
