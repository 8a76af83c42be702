"""Turns a user's file into text, whichever program saved it."""

from __future__ import annotations

import re
from pathlib import Path
from typing import BinaryIO

from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span
from puzzlelang.support.limits import MAX_FILE_BYTES

_USUAL_BYTES = 2**15
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932"]
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{3}")  # without one, a short title's lone accents would pass for Cyrillic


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
    """The text in these bytes."""
    _check_size(len(data), name)
    encoding = "ascii" if data.isascii() and 0 not in data else _encoding(data)  # the import is slow
    if encoding is None or "\0" in (text := data.decode(encoding, "replace")):
        raise PuzzlelangError("this is not a text file", Span(name), "save it as plain text in UTF-8")
    return tidy(text, name)


def tidy(text: str, name: str) -> str:
    """The text without a byte order mark, and with plain line ends."""
    _check_size(len(text), name)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str | None:
    from chardet import detect

    candidates = [*_ENCODINGS, "cp1251"] if _CYRILLIC_WORD.search(data) else _ENCODINGS
    return detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=candidates)["encoding"]


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"the file is larger than {MAX_FILE_BYTES // 10**6} MB", Span(name))
