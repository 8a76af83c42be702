"""Checked access to the JSON that the page sends, and errors as JSON for the page."""

from __future__ import annotations

from base64 import b64decode
from pathlib import Path
from typing import Any, TypeVar, cast

from puzzlelang.diagnostics import PuzzlelangError, printable

Json = dict[str, Any]

_T = TypeVar("_T")


class Malformed(Exception):
    """A request that our page would not send."""


def typed(value: object, kind: type[_T]) -> _T:
    """The value, if it has exactly that type."""
    if type(value) is not kind:
        raise Malformed(f"expected a {kind.__name__}")
    if isinstance(value, str):  # JSON can spell half a surrogate pair, which no file or reply can hold
        return cast(_T, value.encode(errors="replace").decode())
    return value


def get(source: Json, key: str, kind: type[_T], default: _T | None = None) -> _T:
    """The field of that type. Without a default, it must be there."""
    value = source.get(key)
    try:
        return typed(default if value is None else value, kind)
    except Malformed as error:
        raise Malformed(f"`{key}`: {error}") from None


def texts(source: Json, key: str) -> tuple[str, ...]:
    return tuple(typed(item, str) for item in get(source, key, list, []))


def data_in(source: Json) -> bytes:
    try:
        return b64decode(get(source, "data", str), validate=True)
    except ValueError:
        raise Malformed("`data` is not base64") from None


def error_json(error: PuzzlelangError, file: str = "") -> Json:
    """An error for the page. It has a `line` if it lies in `file`, and names any other file that it lies in."""
    result: Json = {"message": printable(error.message), "hint": printable(error.hint)}
    span = error.span
    if span and span.line and span.file == file:
        before, within = span.text[: span.column - 1], span.text[span.column - 1 :][: span.length]
        result |= {"line": span.line, "start": _utf16_length(before), "length": _utf16_length(within)}
    elif span and span.line:
        result["where"] = printable(f"{Path(span.file).name}, line {span.line}")
    return result


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
