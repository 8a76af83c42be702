"""Turns a user's file into text, whichever program saved it."""

from __future__ import annotations

import codecs
from pathlib import Path
from typing import BinaryIO

from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span
from puzzlelang.support.limits import MAX_FILE_BYTES

_USUAL_BYTES = 2**15
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path) -> str:
    """The text of a file, with plain line ends."""
    try:
        with path.open("rb") as file:
            return decode(read_bytes(file), str(path))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise PuzzlelangError(f"the file cannot be read: {reason.lower()}", Span(str(path))) from None


def read_bytes(stream: BinaryIO) -> bytes:
    """No more than shows that the limit is passed. Asking for that much at once would slow a batch of small files."""
    start = stream.read(_USUAL_BYTES)
    return start + stream.read(MAX_FILE_BYTES + 1 - len(start)) if len(start) == _USUAL_BYTES else start


def decode(data: bytes, name: str) -> str:
    """The text in these bytes: UTF-8, UTF-16, UTF-32, or failing those Windows-1252."""
    _check_size(len(data), name)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return tidy(text, name)
    raise PuzzlelangError("this is not a text file", Span(name), "save it as plain text in UTF-8")


def tidy(text: str, name: str) -> str:
    """The text without a byte order mark, and with plain line ends."""
    _check_size(len(text), name)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if data.count(0) > len(data) // 4:
        return ("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be",)
    return ("utf-8", "cp1252")


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"the file is larger than {MAX_FILE_BYTES // 10**6} MB", Span(name))
