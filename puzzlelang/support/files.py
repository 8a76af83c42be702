"""Users' files: read as text, whichever program saved them, and written whole or not at all."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span
from puzzlelang.support.limits import MAX_FILE_BYTES

_USUAL_BYTES = 2**15
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932"]
# Windows-1251 is a candidate only with such a word, as chardet would otherwise read `Déjà vu` as `Dйjа vu`.
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{3}")


def read_text(path: Path) -> str:
    """The text of a file, with plain line ends."""
    try:
        with path.open("rb") as file:
            return decode(read_bytes(file), str(path))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise PuzzlelangError(f"the file cannot be read: {reason.lower()}", Span(str(path))) from None


def read_bytes(stream: BinaryIO) -> bytes:
    """At most one byte past the size limit. It is read in two steps, as a buffer that large slows small files."""
    start = stream.read(_USUAL_BYTES)
    return start + stream.read(MAX_FILE_BYTES + 1 - len(start)) if len(start) == _USUAL_BYTES else start


def decode(data: bytes, name: str) -> str:
    """The text in these bytes."""
    _check_size(len(data), name)
    is_plain = data.isascii() and b"\0" not in data  # most files, which so skip the slow start of chardet
    if "\0" in (text := data.decode("ascii" if is_plain else _encoding(data), "replace")):
        raise PuzzlelangError("this is not a text file", Span(name), "save it as plain text in UTF-8")
    return tidy(text, name)


def tidy(text: str, name: str) -> str:
    """The text without a byte order mark, and with plain line ends."""
    _check_size(len(text), name)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    from chardet import detect

    candidates = [*_ENCODINGS, "cp1251"] if _CYRILLIC_WORD.search(data) else _ENCODINGS
    return detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=candidates)["encoding"] or "cp1252"


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"the file is larger than {MAX_FILE_BYTES // 10**6} MB", Span(name))


def write_whole(path: Path, data: bytes) -> None:
    """Replaces the file in one step, so that a failure leaves what was there before."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe cannot be replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        hint = "make its folder first" if isinstance(error, FileNotFoundError) else ""
        raise PuzzlelangError(f"the file cannot be written: {reason.lower()}", Span(str(path)), hint) from None


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".puzzlelang-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
