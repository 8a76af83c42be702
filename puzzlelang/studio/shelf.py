"""The folder that holds a designer's work. Nothing else in the studio writes a file."""

from __future__ import annotations

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from os.path import lexists
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError, fold, quoted
from puzzlelang.support import resources
from puzzlelang.support.files import read_text, write_whole

SPEC, PUZZLE = ".rules", ".puzzle"
_BIN = ".deleted"
_LAST_OPENING = ".opened"
_FILE_NAME = re.compile(r'[^./\\:*?"<>|\x00-\x1f][^/\\:*?"<>|\x00-\x1f]{0,150}\.(rules|puzzle)')
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file on Windows can have these names


class Copy(NamedTuple):
    """A file as somebody last saw it."""

    file: str
    version: str


def version_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def stem_of(title: str) -> str:
    """The file name that follows from a title, or nothing."""
    stem = "-".join(re.findall(r"[^\W_]+", fold(title)))[:50].rstrip("-")
    return f"{stem}-1" if _DEVICES.fullmatch(stem) else stem


def spec_stem(title: str) -> str:
    """The same for a spec, which must not hide a shipped one."""
    stem = stem_of(title) or "untitled"
    return f"my-{stem}" if catalog.shipped(stem) or catalog.shipped(stem, resources.MODIFIERS) else stem


@dataclass(frozen=True)
class Shelf:
    """The specs and puzzles directly in `folder`. Links lead elsewhere, so they are left alone."""

    folder: Path

    def files(self, ending: str = "") -> list[str]:
        """Their names, the one changed last first."""
        times = self._times(ending)
        return sorted(times, key=lambda file: -times[file])

    def stamp(self) -> tuple[tuple[str, int], ...]:
        """What changes whenever a spec does."""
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

    def write(self, file: str, text: str) -> Copy:
        with self._reporting():
            self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(self._path(file), text.encode())
        return Copy(file, version_of(text))

    def free_name(self, stem: str, ending: str) -> str:
        names = (f"{stem}{f'-{number}' if number > 1 else ''}{ending}" for number in count(1))
        return next(name for name in names if not lexists(self.folder / name))

    def remove(self, file: str) -> None:
        """For a file whose text is safe under another name."""
        with self._reporting():
            self._path(file).unlink(missing_ok=True)

    def discard(self, files: list[str]) -> str:
        """Moves files into a new bundle in the bin, and returns its name."""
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

    def note_opening(self, key: str) -> bool:
        """Remembers what the command line named, and says whether it named the same last time."""
        path = self._inside(_LAST_OPENING)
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
        if not _FILE_NAME.fullmatch(file) or _DEVICES.fullmatch(file.partition(".")[0].lower()):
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
