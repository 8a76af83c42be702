"""Sorts a command's arguments into a genre and puzzles, and reads them."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from os.path import exists
from threading import Lock
from typing import Any

from puzzlelang import api
from puzzlelang.checker import catalog
from puzzlelang.cli import console
from puzzlelang.cli.paths import expanded
from puzzlelang.diagnostics import PuzzlelangError, did_you_mean, printable
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle

STANDARD_INPUT = "-"


class Inputs:
    """The genre that was named, if any, and the puzzles' sources. Each genre is loaded once, when first needed."""

    def __init__(self, genre_source: str | None, sources: Sequence[str], options: Namespace) -> None:
        self.genre_source, self.sources, self.changes = genre_source, list(sources), changes(options)
        self._loaded: Genre | PuzzlelangError | None = None
        self._ignore_drawings = getattr(options, "ignore_drawings", False)
        self._lock = Lock()

    @classmethod
    def of(cls, options: Namespace, *, least: int = 1, most: int | None = None) -> Inputs:
        """The inputs of a command that called `add_puzzles`, and takes that many puzzles."""
        sources = [source for argument in options.inputs for source in expanded(argument)]
        genre = sources.pop(0) if sources and is_genre(sources[0]) else None
        if genre is None and sources and (len(sources) > 1 or not least):
            refuse_misspelt_genre(sources[0])
        if len(sources) < least:
            raise PuzzlelangError(
                "no puzzle was given", hint=f"name a file or a link; see `puzzlelang {options.command} --help`"
            )
        if most is not None and len(sources) > most:
            raise PuzzlelangError(f"this takes one puzzle, but {len(sources)} were given", hint="run it once for each")
        if sources.count(STANDARD_INPUT) > 1:
            raise PuzzlelangError("standard input can be read only once", hint="give `-` once, and files for the rest")
        return cls(genre, sources, options)

    def genre(self) -> Genre | None:
        with self._lock:
            if self._loaded is None and self.genre_source is not None:
                try:
                    self._loaded = api.load_genre(self.genre_source, **self.changes)
                except PuzzlelangError as error:
                    self._loaded = error
        if isinstance(self._loaded, PuzzlelangError):
            raise self._loaded.with_traceback(None)
        return self._loaded

    def read(self, source: str) -> Puzzle:
        read = partial(api.read_puzzle, source, ignore_drawings=self._ignore_drawings)
        try:
            genre = self.genre()
        except PuzzlelangError:
            if not any(self.changes.values()):
                raise
            # The changes may fit the genre once those that the puzzle records have been made.
            return read(self.genre_source, **self.changes)
        return read(genre) if genre else read(**self.changes)


def changes(options: Namespace) -> dict[str, Any]:
    """What `--with`, `--without`, `--rule` and `--set` ask for, as keywords of the library."""
    asked = {"modifiers": options.modifiers, "without": options.without, "rules": options.rules}
    return asked | {"parameters": dict(options.parameters)}


def announce(genre: Genre) -> Genre:
    """Prints a genre's warnings, for a command that has no puzzle to print them with."""
    for warning in genre.warnings:
        console.warn(printable(f"warning: {warning}"))
    return genre


def is_genre(argument: str) -> bool:
    return argument.lower().endswith(".rules") or (_is_word(argument) and catalog.shipped(argument) is not None)


def _is_word(argument: str) -> bool:
    return argument != STANDARD_INPUT and not any(character in argument for character in "./\\")


def refuse_misspelt_genre(word: str) -> None:
    if _is_word(word) and not exists(word):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        names = [entry.name for entry in catalog.genres()]
        own = exists(f"{word}.rules")  # noqa: PTH110
        hint = f"did you mean `{word}.rules`?" if own else did_you_mean(word, names, "`puzzlelang genres` lists them")
        raise PuzzlelangError(f"no shipped genre and no file is called `{word}`", hint=hint)
