"""The requests about the shelf. One runs at a time, and to its end even if the page hangs up."""

from __future__ import annotations

from collections.abc import Callable
from threading import Event, Lock
from typing import TypeVar, TypeVarTuple

from puzzlelang.diagnostics import LimitError
from puzzlelang.studio.fields import Json, Malformed, data_in, get, typed
from puzzlelang.studio.request import Request
from puzzlelang.studio.shelf import imports, operations
from puzzlelang.studio.shelf.folder import FileVersion, Shelf
from puzzlelang.studio.shelf.puzzle_files import Work
from puzzlelang.studio.work.names import PUZZLE, SPEC
from puzzlelang.studio.work.rules import read_rules
from puzzlelang.studio.worker import in_worker
from puzzlelang.support.files import decode

_turn = Lock()
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


def save(request: Request) -> Json:
    """`soundRules` are the last rules without an error, by which the board is written while the rules have one."""
    work, seen = Work(request.rules, request.sketch), get(request.body, "home", dict, {})
    home = operations.Home(_file_version(seen, "spec", SPEC), _file_version(seen, "puzzle", PUZZLE))
    sound = get(request.body, "soundRules", dict, {})
    candidates = [work.rules, read_rules(sound, work.rules.specs)] if sound else [work.rules]
    spec_only = request.flag("specOnly")
    try:
        shelved = _on_shelf(request, operations.save, work, home, candidates, spec_only)
    except LimitError:  # rules that take too long to check are saved too, with the board as a draft
        shelved = _on_shelf(request, operations.save, work, home, (), spec_only)
    return {"home": shelved.home.as_json(), "notes": shelved.work.notes}


def bring(request: Request) -> Json:
    sent = [typed(file, dict) for file in get(request.body, "files", list)]
    files = [(name := get(file, "name", str), decode(data_in(file), name)) for file in sent]
    return _on_shelf(request, imports.bring, files, request.rules).as_json()


def rename(request: Request) -> Json:
    return {"file": _on_shelf(request, operations.rename, request.text("file"), request.text("title"))}


def listing(request: Request) -> Json:
    with _turn:
        return operations.listing(request.shelf)


def _on_shelf(request: Request, function: Callable[[Shelf, *_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    with _turn:
        return in_worker(Event(), function, request.shelf, *arguments)


def _file_version(home: Json, key: str, ending: str) -> FileVersion | None:
    if not (copy := get(home, key, dict, {})):
        return None
    if not get(copy, "file", str).endswith(ending):
        raise Malformed(f"`{key}` is not a `{ending}` file")
    return FileVersion(get(copy, "file", str), get(copy, "version", str))


ROUTES: dict[str, Callable[[Request], Json]] = {
    "shelf": listing,
    "shelf-save": save,
    "shelf-bring": bring,
    "shelf-named": lambda request: _on_shelf(request, request.startup.command_line.shelve).as_json(),
    "shelf-open": lambda request: _on_shelf(request, operations.open_file, request.text("file")).as_json(),
    "shelf-text": lambda request: {"text": request.shelf.read(request.text("file"))},
    "shelf-rename": rename,
    "shelf-duplicate": lambda request: {"file": _on_shelf(request, operations.duplicate, request.text("file"))},
    "shelf-delete": lambda request: {"bundle": _on_shelf(request, operations.delete, request.text("file"))},
    "shelf-restore": lambda request: {"file": _on_shelf(request, imports.restore, request.text("bundle"))},
}
