"""The requests about the shelf. One runs at a time, and to its end even if the page hangs up."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from threading import Event, Lock
from typing import TypeVar, TypeVarTuple

from puzzlelang.diagnostics import LimitError
from puzzlelang.studio.fields import Json, Malformed, data_in, get, typed
from puzzlelang.studio.request import Request
from puzzlelang.studio.shelf import imports, operations
from puzzlelang.studio.shelf.folder import FileVersion, Shelf
from puzzlelang.studio.shelf.puzzle_files import Work
from puzzlelang.studio.shelf.renames import renamed_rules
from puzzlelang.studio.work.names import PUZZLE, SPEC
from puzzlelang.studio.work.rules import SpecFolder, read_rules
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
        saved = _on_shelf(request, operations.save, work, home, candidates, spec_only)
    except LimitError:  # rules that take too long to check are saved too, with the board as a draft
        saved = _on_shelf(request, operations.save, work, home, (), spec_only)
    return {"home": saved.home.as_json(), "notes": saved.notes, "renames": asdict(saved.renames)}


def bring(request: Request) -> Json:
    sent = [typed(file, dict) for file in get(request.body, "files", list)]
    files = [(name := get(file, "name", str), decode(data_in(file), name)) for file in sent]
    return _on_shelf(request, imports.bring, files, request.rules).as_json()


def rename(request: Request) -> Json:
    return {"renames": asdict(_on_shelf(request, operations.rename, request.text("file"), request.text("title")))}


def follow(request: Request) -> Json:
    """What some `earlier` rules become now that `files` are renamed. Those that stay the same are null."""
    files = {old: typed(new, str) for old, new in get(request.body, "files", dict).items()}
    earlier = [read_rules(typed(each, dict), SpecFolder()) for each in get(request.body, "earlier", list)]
    renamed = [renamed_rules(rules, files, request.text("title", "")) for rules in earlier]
    return {"renamed": [None if new == old else new.as_json() for old, new in zip(earlier, renamed, strict=True)]}


def listing(request: Request) -> Json:
    with _turn:
        return operations.listing(request.shelf)


def _on_shelf(request: Request, function: Callable[[Shelf, *_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    with _turn:
        return in_worker(Event(), function, request.shelf, *arguments)


def _file_version(home: Json, key: str, ending: str) -> FileVersion | None:
    if not (seen := get(home, key, dict, {})):
        return None
    if not get(seen, "file", str).endswith(ending):
        raise Malformed(f"`{key}` is not a `{ending}` file")
    return FileVersion(get(seen, "file", str), get(seen, "version", str))


ROUTES: dict[str, Callable[[Request], Json]] = {
    "shelf": listing,
    "shelf-save": save,
    "shelf-bring": bring,
    "shelf-named": lambda request: _on_shelf(request, request.startup.command_line.shelve).as_json(),
    "shelf-open": lambda request: _on_shelf(request, operations.open_file, request.text("file")).as_json(),
    "shelf-text": lambda request: {"text": request.shelf.read(request.text("file"))},
    "shelf-rename": rename,
    "shelf-follow": follow,
    "shelf-duplicate": lambda request: {"file": _on_shelf(request, operations.duplicate, request.text("file"))},
    "shelf-delete": lambda request: {"bundle": _on_shelf(request, operations.delete, request.text("file"))},
    "shelf-restore": lambda request: {"file": _on_shelf(request, imports.restore, request.text("bundle"))},
}
