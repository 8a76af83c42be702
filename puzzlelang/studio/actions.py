"""Everything that the page can ask for, by name."""

from __future__ import annotations

import binascii
import json
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from puzzlelang import api, workers
from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.studio import exchange, rulebook, scenes, tools
from puzzlelang.studio.calls import Call
from puzzlelang.studio.documents import Json, Malformed, get
from puzzlelang.studio.opening import FIRST_GENRE
from puzzlelang.support.limits import MAX_FILE_BYTES, MAX_SIDE
from puzzlelang.workbench.symmetry import SYMMETRIES


def start(call: Call) -> Json:
    """`opening.key` tells the page whether it has seen these files before."""
    opening = call.opening
    work = {"rules": opening.rules.as_json(), "sketch": opening.sketch.as_json()}
    key = sha256(json.dumps(work, sort_keys=True).encode()).hexdigest() if opening.named else ""
    own = [{"name": name, "title": name} for name, _ in opening.rules.access.modifiers]
    return {
        "genres": [
            {"name": entry.name, "title": entry.title, "names": [entry.name, entry.title, *entry.aliases]}
            for entry in catalog.genres()
        ],
        "symmetries": list(SYMMETRIES),
        "modifiers": [{"name": entry.name, "title": entry.title} for entry in catalog.modifiers()] + own,
        "limits": {"side": MAX_SIDE, "fileBytes": MAX_FILE_BYTES},
        "opening": {"work": work, "key": key, "notes": opening.notes},
    }


def take_in(call: Call) -> Json:
    try:
        data = b64decode(get(call.body, "data", str), validate=True)
    except (binascii.Error, ValueError):
        raise Malformed("`data` is not base64") from None
    return call.aside(exchange.take_in, call.rules, get(call.body, "name", str), data)


def penpa(call: Call) -> Json:
    puzzle, answer = call.puzzle(), None
    if get(call.body, "withAnswer", bool, False):
        solution = call.search(api.solve, puzzle)
        if solution.status != "unique":
            raise PuzzlelangError("the puzzle needs exactly one answer for Penpa+ to check")
        (answer,) = solution.answers
    return call.aside(exchange.penpa, puzzle, answer)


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
}
SEARCHES = frozenset(_SEARCHES.values())
ACTIONS = _SEARCHES | {
    "start": start,
    "vocabulary": lambda call: {"words": call.aside(rulebook.vocabulary)},
    "shipped": lambda call: call.aside(exchange.shipped, get(call.body, "name", str)),
    "variant": lambda call: {"rules": call.aside(rulebook.variant_of, call.rules).as_json()},
    "review": lambda call: {"review": call.aside(rulebook.review, call.rules)},
    "board": lambda call: call.aside(scenes.board, call.rules, call.sketch),
    "picture": lambda call: call.aside(scenes.picture, call.rules, call.sketch, call.scene),
    "open": take_in,
    "rules-file": lambda call: call.aside(exchange.rules_file, call.rules),
    "puzzle-file": lambda call: call.aside(exchange.puzzle_file, call.rules, call.sketch),
    "picture-file": lambda call: call.aside(
        exchange.picture_file, call.rules, call.sketch, call.scene, get(call.body, "format", str)
    ),
    "puzzlink": lambda call: call.aside(exchange.puzzlink, call.puzzle()),
}
