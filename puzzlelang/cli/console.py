"""Standard output and standard error, and what each can show."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import TextIOWrapper
from threading import RLock
from typing import TYPE_CHECKING, TextIO

from puzzlelang.diagnostics import PuzzlelangError

if TYPE_CHECKING:
    from puzzlelang.drawing.views import View

_COLOURS = {"good": "1;32", "bad": "1;31", "doubtful": "1;33"}
_LEAST_WIDTH, _USUAL_WIDTH = 20, 100
_LOCK = RLock()
_status_width = 0  # of the status line that is on the screen


class OutputClosed(BaseException):
    """Whoever read standard output has gone, so there is nothing left to do."""


def prepare() -> None:
    """Makes a character that a stream cannot hold come out as an escape."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(text: str, *, as_file: bool = False) -> None:
    """Writes a line or more to standard output, at once. `as_file` text is UTF-8 unless it goes to a terminal."""
    stream = sys.stdout
    if stream is None:
        raise OutputClosed
    try:
        with _LOCK:
            show_status("")
            if as_file and isinstance(stream, TextIOWrapper) and not stream.isatty():
                stream.buffer.write(text.encode(errors="replace") + b"\n")
            else:
                stream.write(text + "\n")
            stream.flush()
    except OSError as error:
        _discard(stream)
        if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:  # the second is Windows' word for it
            raise OutputClosed from None
        raise PuzzlelangError(f"the output cannot be written: {(error.strerror or str(error)).lower()}") from None


def warn(text: str) -> None:
    """Writes a line or more to standard error."""
    with _LOCK:
        show_status("")
        _write_stderr(text + "\n")


def show_status(text: str) -> None:
    """Puts a status line on standard error, in place of the last. Any other output clears it."""
    global _status_width
    with _LOCK:
        if text or _status_width:
            _write_stderr(f"\r{text.ljust(_status_width)}\r")
            _status_width = len(text)


def _write_stderr(text: str) -> None:
    try:
        if sys.stderr:
            sys.stderr.write(text)
            sys.stderr.flush()
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Sends what is still buffered nowhere. Python would try again at exit, and complain."""
    with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def takes_escapes() -> bool:
    """Whether standard output is a terminal that acts on escape codes, which Windows' old console does not."""
    return is_terminal(sys.stdout) and (
        os.name != "nt" or bool(os.environ.keys() & {"WT_SESSION", "TERM_PROGRAM", "TERM"})
    )


def has_colour() -> bool:
    return takes_escapes() and not os.environ.get("NO_COLOR")


def coloured(text: str, mood: str) -> str:
    """The text as `good`, `bad` or `doubtful` news."""
    return f"\x1b[{_COLOURS[mood]}m{text}\x1b[0m" if has_colour() else text


def width() -> int:
    """The columns that output should fit in. `shutil` knows this too, but is slow to import."""
    with suppress(KeyError, ValueError):
        return max(int(os.environ["COLUMNS"]), _LEAST_WIDTH)
    with suppress(OSError):
        return max(os.get_terminal_size().columns or _USUAL_WIDTH, _LEAST_WIDTH)
    return _USUAL_WIDTH


def picture(views: Sequence[View]) -> str:
    """The boards, as well as standard output can show them."""
    from puzzlelang.drawing.terminal import text_picture

    ascii_only = not (getattr(sys.stdout, "encoding", None) or "utf").lower().startswith("utf")
    return text_picture(views, colour=has_colour(), ascii_only=ascii_only, width=width())
