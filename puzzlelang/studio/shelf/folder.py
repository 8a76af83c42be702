"""The folder that holds a designer's work. Nothing else in the studio writes a file."""

from __future__ import annotations

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain, count
from os.path import lexists
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from puzzlelang.diagnostics import PuzzlelangError, quoted
from puzzlelang.studio.shelf.renames import Renames
from puzzlelang.studio.work.names import DEVICE_NAMES, SPEC, version_of
from puzzlelang.support.files import read_text, write_whole

_BIN = ".deleted"
_LAST_COMMAND_LINE = ".opened"
_FILE_NAME = re.compile(r'[^./\\:*?"<>|\x00-\x1f][^/\\:*?"<>|\x00-\x1f]{0,150}\.(rules|puzzle)')


class FileVersion(NamedTuple):
    """A file as somebody last saw it."""

    file: str
    version: str


@dataclass(frozen=True)
class Shelf:
    """The specs and puzzles directly in `folder`. Symbolic links could lead out of it, so they are left alone."""

    folder: Path

    def files(self, ending: str = "") -> list[str]:
        """Their names, the one changed last first."""
        times = self._times(ending)
        return sorted(times, key=lambda file: -times[file])

    def stamp(self) -> tuple[tuple[str, int], ...]:
        """A value that changes whenever a spec does, as a key for caches."""
        return tuple(sorted(self._times(SPEC).items()))

    def read(self, file: str) -> str | None:
        path = self._path(file)
        return read_text(path) if path.is_file() else None

    def texts(self, ending: str = "") -> dict[str, str]:
        """The text of each file. One that cannot be read counts as empty, and says why when it is opened."""
        texts = {}
        for file in self.files(ending):
            try:
                texts[file] = self.read(file) or ""
            except PuzzlelangError:
                texts[file] = ""
        return texts

    def write(self, file: str, text: str) -> FileVersion:
        with self._reporting():
            self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(self._path(file), text.encode())
        return FileVersion(file, version_of(text))

    def free_name(self, stem: str, ending: str) -> str:
        """`stem` with the ending, or the first of `stem-2`, `stem-3` and so on that no file has."""
        names = chain([stem + ending], (f"{stem}-{number}{ending}" for number in count(2)))
        return next(name for name in names if not lexists(self.folder / name))

    def remove(self, file: str) -> None:
        """Deletes a file for good, which is only right if its text is safe under another name."""
        with self._reporting():
            self._path(file).unlink(missing_ok=True)

    def discard(self, files: list[str]) -> str:
        """Moves files to the bin, into a new folder there: a bundle. Returns the bundle's name."""
        with self._reporting():
            bundle = self._bundle(str(time.time_ns()))
            bundle.folder.mkdir(parents=True)
            for file in files:
                self._path(file).rename(bundle._path(file))
        return bundle.folder.name

    def bundles(self) -> dict[str, Shelf]:
        """What the bin holds, the latest first."""
        names = sorted((path.name for path in self.folder.glob(f"{_BIN}/*") if path.name.isdecimal()), reverse=True)
        return {name: self._bundle(name) for name in names}

    def drop_bundle(self, name: str) -> None:
        with self._reporting():
            shutil.rmtree(self._bundle(name).folder)

    def note_command_line(self, key: str) -> bool:
        """Remembers what the command line named, and says whether it named the same last time."""
        path = self._inside(_LAST_COMMAND_LINE)
        with self._reporting():
            if path.is_file() and path.read_bytes() == key.encode():
                return True
            self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, key.encode())
        return False

    def _times(self, ending: str) -> dict[str, int]:
        times = {}
        with self._reporting():
            for path in self.folder.glob(f"*{ending}"):
                with suppress(FileNotFoundError):  # it is being renamed
                    if _FILE_NAME.fullmatch(path.name) and S_ISREG((status := path.lstat()).st_mode):
                        times[path.name] = status.st_mtime_ns
        return times

    def _bundle(self, name: str) -> Shelf:
        return Shelf(Shelf(self._inside(_BIN))._inside(name))

    def _path(self, file: str) -> Path:
        if not _FILE_NAME.fullmatch(file) or DEVICE_NAMES.fullmatch(file.partition(".")[0].lower()):
            raise PuzzlelangError(f"{quoted(file)} is not the name of a file on the shelf")
        return self._inside(file)

    def _inside(self, name: str) -> Path:
        with self._reporting():
            if (self.folder / name).is_symlink():
                raise PuzzlelangError(f"{quoted(name)} is a link, which the shelf does not follow")
        return self.folder / name

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            reason = (error.strerror or str(error)).lower()
            raise PuzzlelangError(f"the shelf in {self.folder} cannot be used: {reason}") from None


@dataclass(frozen=True)
class Transaction(Shelf):
    """The shelf, for a change to several files. If one cannot be written, as on a full disk, all are put back."""

    renames: Renames = field(default_factory=Renames)
    _before: list[tuple[Path, bytes | None]] = field(default_factory=list)

    def write(self, file: str, text: str) -> FileVersion:
        before = self._snapshot(file)
        try:
            written = super().write(file, text)
        except PuzzlelangError:
            self._roll_back()
            raise
        self._before.append(before)
        return written

    def remove(self, file: str) -> None:
        self._before.append(self._snapshot(file))
        super().remove(file)

    def _snapshot(self, file: str) -> tuple[Path, bytes | None]:
        path = self._path(file)
        with self._reporting():
            return path, path.read_bytes() if path.is_file() else None

    def _roll_back(self) -> None:
        """Last step first. If that fails too, the shelf stays as after some step, in which no text is lost."""
        with suppress(PuzzlelangError, OSError):
            for path, data in reversed(self._before):
                if data is None:
                    path.unlink()
                else:
                    write_whole(path, data)
