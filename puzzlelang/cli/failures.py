"""Keeps tracebacks from users."""

from __future__ import annotations

import os
from pathlib import Path

from puzzlelang.diagnostics import InternalError, LimitError, PuzzlelangError


def as_error(exception: Exception) -> PuzzlelangError:
    """Any exception as a message for the user. One that nobody foresaw is our bug."""
    if isinstance(exception, PuzzlelangError):
        return exception
    if isinstance(exception, MemoryError):
        return LimitError("there is not enough memory", hint="try a smaller board, or fewer `--jobs`")
    import traceback

    if os.environ.get("PUZZLELANG_DEBUG"):
        traceback.print_exception(exception)
    where = "".join(f" in {Path(f.filename).name}" for f in traceback.extract_tb(exception.__traceback__)[-1:])
    return InternalError(
        f"this is a bug in puzzlelang, not a fault in your files: {type(exception).__name__}{where}: {exception}",
        hint="please report it with the command and its files; PUZZLELANG_DEBUG=1 shows more",
    )
