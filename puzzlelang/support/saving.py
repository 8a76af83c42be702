"""Writes a file whole or not at all."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from puzzlelang.diagnostics import PuzzlelangError, Span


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
