"""Checked genres and compiled programs, kept in the user's cache folder.

A key covers all that went into its entry, this package's own files included, so no entry is ever stale. An entry is
written whole and then renamed, and carries a checksum. Any trouble with the folder only costs time.
"""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from types import ModuleType
from typing import Any

from puzzlelang.support import resources

MAX_ENTRIES = 2000
_STAGES = ("support", "board", "model", "syntax", "checker", "analysis", "compiler")


def key(*parts: object) -> str:
    return _digest(repr((_version(), parts)).encode("utf-8", "backslashreplace")).hex()


def stamp(library: ModuleType) -> tuple[str, int]:
    """A library's file and its time, which change when it is installed anew. Not every library has a version."""
    file = Path(library.__file__ or "")
    return str(file), file.stat().st_mtime_ns if file.exists() else 0


def load(key: str) -> Any:
    """The entry, or None."""
    with suppress(Exception):  # unpickling may raise anything
        data = (_folder() / key).read_bytes()
        if data[:16] == _digest(key.encode() + data[16:]):
            return pickle.loads(data[16:])
    return None


def store(key: str, entry: object) -> None:
    data = pickle.dumps(entry)
    with suppress(OSError):
        folder = _folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = folder / f"{key}.{os.urandom(6).hex()}"
        try:
            draft.write_bytes(_digest(key.encode() + data) + data)
            draft.replace(folder / key)
        finally:
            draft.unlink(missing_ok=True)
        if key.startswith("0"):  # one store in sixteen
            _prune(folder)


def _folder() -> Path:
    if chosen := os.environ.get("PUZZLELANG_CACHE"):
        return Path(chosen) / "compiled"
    # Written out, as importing a library for it would add a tenth to the time of a whole solve.
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    else:
        base = "~/Library/Caches" if sys.platform == "darwin" else os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.path.expanduser(base), "puzzlelang", "compiled")  # noqa: PTH111 (never raises)


def _prune(folder: Path) -> None:
    for path in sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-MAX_ENTRIES]:
        path.unlink()


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()


@cache
def _version() -> bytes:
    folders = [*(resources.PACKAGE / stage for stage in _STAGES), resources.LIBRARY, resources.ENCODINGS]
    files = sorted(stamp for folder in folders for stamp in stamps(folder))
    return _digest(repr((sys.version, files)).encode("utf-8", "backslashreplace"))


def stamps(folder: str | Path) -> Iterator[tuple[str, int, int]]:
    """The path, time and size of each file below a folder."""
    for entry in os.scandir(folder):
        if entry.is_file():
            yield entry.path, entry.stat().st_mtime_ns, entry.stat().st_size
        elif entry.name != "__pycache__":
            yield from stamps(entry.path)
