"""What the page can ask of the shelf. One such action runs at a time, and to its end even if the page hangs up."""

from __future__ import annotations

from collections.abc import Callable
from threading import Event, Lock
from typing import TypeVar, TypeVarTuple

from puzzlelang.diagnostics import LimitError
from puzzlelang.studio import intake, keeper
from puzzlelang.studio.aside import aside
from puzzlelang.studio.calls import Call
from puzzlelang.studio.documents import Json, Malformed, data_in, get, read_rules, typed
from puzzlelang.studio.drafts import Work
from puzzlelang.studio.shelf import PUZZLE, SPEC, Copy, Shelf
from puzzlelang.support.files import decode

_turn = Lock()
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


def save(call: Call) -> Json:
    """`soundRules` are the last rules without an error, by which the board is written while the rules have one."""
    work, seen = Work(call.rules, call.sketch), get(call.body, "home", dict, {})
    home = keeper.Home(_copy(seen, "spec", SPEC), _copy(seen, "puzzle", PUZZLE))
    sound = get(call.body, "soundRules", dict, {})
    usable = [work.rules, *([read_rules(sound, work.rules.access)] if sound else [])]
    spec_only = get(call.body, "specOnly", bool, False)
    try:
        kept = _on_shelf(call, keeper.save, work, home, usable, spec_only)
    except LimitError:  # rules that take too long to check are kept too
        kept = _on_shelf(call, keeper.save, work, home, usable[:0], spec_only)
    return {"home": kept.home.as_json(), "notes": kept.work.notes}


def bring(call: Call) -> Json:
    sent = [typed(file, dict) for file in get(call.body, "files", list)]
    files = [(name := get(file, "name", str), decode(data_in(file), name)) for file in sent]
    return _on_shelf(call, intake.bring, files, call.rules).as_json()


def listing(call: Call) -> Json:
    with _turn:
        return keeper.listing(call.opening.shelf)


def _on_shelf(call: Call, function: Callable[[Shelf, *_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    with _turn:
        return aside(Event(), function, call.opening.shelf, *arguments)


def _copy(home: Json, key: str, ending: str) -> Copy | None:
    if not (copy := get(home, key, dict, {})):
        return None
    if not get(copy, "file", str).endswith(ending):
        raise Malformed(f"`{key}` is not a `{ending}` file")
    return Copy(get(copy, "file", str), get(copy, "version", str))


def _file(call: Call) -> str:
    return get(call.body, "file", str)


ACTIONS: dict[str, Callable[[Call], Json]] = {
    "shelf": listing,
    "shelf-save": save,
    "shelf-bring": bring,
    "shelf-named": lambda call: _on_shelf(call, call.opening.named.kept).as_json(),
    "shelf-open": lambda call: _on_shelf(call, keeper.open_file, _file(call)).as_json(),
    "shelf-text": lambda call: {"text": call.opening.shelf.read(_file(call))},
    "shelf-rename": lambda call: {"file": _on_shelf(call, keeper.rename, _file(call), get(call.body, "title", str))},
    "shelf-duplicate": lambda call: {"file": _on_shelf(call, keeper.duplicate, _file(call))},
    "shelf-delete": lambda call: {"bundle": _on_shelf(call, keeper.delete, _file(call))},
    "shelf-restore": lambda call: {"file": _on_shelf(call, intake.restore, get(call.body, "bundle", str))},
}
