"""What a setter asks for: the words of a booklet and which puzzles go where, as a TOML file says it."""

from __future__ import annotations

import glob
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from puzzlelang.diagnostics import PuzzlelangError, Span, did_you_mean, quoted
from puzzlelang.formats.wording import listed
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.files import read_text

Source = str | Puzzle
"""A puzzle, or its file or link."""

_SHARED_KEYS: dict[str, type] = {"title": str, "introduction": str, "puzzles": list, "example": str, "lesson": int}
_BOOK_KEYS = _SHARED_KEYS | {"author": str, "order": str, "paper": str, "hints": bool, "section": list}
_SECTION_KEYS = _SHARED_KEYS | {"inventor": str}
_CHOICES = {"order": ("listed", "difficulty"), "paper": ("a4", "letter")}
_KINDS = {str: "text in quotes", list: "a list in square brackets", int: "a number", bool: "`true` or `false`"}


@dataclass(frozen=True)
class Chapter:
    """Becomes a section for each genre in it. Its `groups` keep their order, and each is sorted by difficulty."""

    groups: list[list[Source]]
    examples: list[Source] = field(default_factory=list)
    title: str = ""
    introduction: str = ""
    inventor: str = ""
    lesson: int | None = None


@dataclass(frozen=True)
class Manuscript:
    chapters: list[Chapter]
    title: str = ""
    author: str = ""
    introduction: str = ""
    lesson: int = 0
    hints: bool = False
    paper: str = "a4"


def is_manuscript(source: object) -> bool:
    return isinstance(source, str | Path) and str(source).lower().endswith(".toml")


def read_manuscript(path: Path) -> Manuscript:
    """The manuscript in a TOML file. The files that it names are looked for beside it."""
    return _TomlReader(path).manuscript()


def _picked(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: table[key] for key in keys if key in table}


def _is_pattern(name: str) -> bool:
    return "*" in name and "://" not in name


class _TomlReader:
    def __init__(self, path: Path) -> None:
        self.path, self.text = path, read_text(path).replace("\N{NO-BREAK SPACE}", " ")

    def manuscript(self) -> Manuscript:
        book = self._checked(self._parsed(), _BOOK_KEYS)
        by_difficulty = book.get("order") == "difficulty"
        sections = [self._checked(section, _SECTION_KEYS) for section in book.get("section", [])]
        if loose := _picked(book, "puzzles", "example"):
            sections.insert(0, loose)
        if not sections:
            raise self._error("this booklet has no puzzles", "", 'add a line such as: puzzles = ["*.puzzle"]')
        words = _picked(book, "title", "author", "introduction", "lesson", "hints", "paper")
        return Manuscript([self._chapter(section, by_difficulty) for section in sections], **words)

    def _parsed(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            cause, _, where = str(error).partition(" (at ")
            lines = self.text.split("\n")
            line, column = map(int, re.findall(r"\d+", where) or (len(self.text.rstrip().split("\n")), 1))
            span = Span(str(self.path), line, column, 1, lines[line - 1])
            hint = 'write text in straight quotes, and paths with `/`, as in: example = "cave/one.puzzle"'
            raise PuzzlelangError(f"this is not TOML: {cause[0].lower()}{cause[1:]}", span, hint) from None

    def _checked(self, table: object, keys: dict[str, type]) -> dict[str, Any]:
        if not isinstance(table, dict):
            raise self._error("a section must be a table", "section", "begin each with a line `[[section]]`")
        for key, value in table.items():
            if key not in keys:
                hint = did_you_mean(key, keys, f"it can have {listed(map(quoted, keys))}")
                hint = "move it above the first `[[section]]`" if key in _BOOK_KEYS else hint
                owner = "a booklet" if keys is _BOOK_KEYS else "a section"
                raise self._error(f"{owner} has no {quoted(key)}", key, hint)
            if type(value) is not keys[key]:
                hint = "begin each with a line `[[section]]`" if key == "section" else ""
                raise self._error(f"`{key}` must be {_KINDS[keys[key]]}", key, hint)
            if key in _CHOICES:
                table[key] = str(value).lower()
                if table[key] not in _CHOICES[key]:
                    hint = f"write {listed(map(quoted, _CHOICES[key]))}"
                    raise self._error(f"`{key}` cannot be {quoted(str(value))}", key, hint)
        if table.get("lesson", 0) < 0:
            raise self._error("`lesson` cannot be negative", "lesson", "it is the number of steps to show")
        return table

    def _chapter(self, section: dict[str, Any], by_difficulty: bool) -> Chapter:
        named = [(name, self._sources(name)) for name in section.get("puzzles", [])]
        if not named:
            raise self._error("a section has no puzzles", "", 'give each a line such as: puzzles = ["cave-*.puzzle"]')
        examples = self._sources(section["example"]) if "example" in section else []
        # A pattern passes over the example, and over the files that are named by themselves or by an earlier pattern.
        taken = {*examples, *(files[0] for name, files in named if not _is_pattern(name))}
        kept: list[list[Source]] = []
        for name, files in named:
            kept.append([file for file in files if not (_is_pattern(name) and file in taken)])
            taken.update(files)
        if by_difficulty:
            kept = [[source for group in kept for source in group]]
        words = _picked(section, "title", "introduction", "inventor", "lesson")
        return Chapter(kept, list(examples), **words)

    def _sources(self, name: object) -> list[str]:
        """A link as it is, a file, or the files that a pattern with `*` matches, with their numbers in order."""
        if not isinstance(name, str):
            raise self._error("each of the `puzzles` must be text in quotes", "puzzles")
        if "://" in name:
            return [name]
        folder, pattern = self.path.parent, glob.escape(name).replace("[*]", "*")
        found = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207 (Path.glob takes no absolute pattern)
        if not found:
            cause = "no file matches" if _is_pattern(name) else "there is no file"
            raise self._error(f"{cause} {quoted(name)}", name, f"files are looked for beside {self.path.name}")
        found.sort(key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(12), file))
        return [str(folder / file) for file in found]

    def _error(self, message: str, word: str, hint: str = "") -> PuzzlelangError:
        """An error at the first line on which `word` is a key, a table's name or a whole string."""
        pattern = rf"""(?:^[\s\[]*|["'])({re.escape(word)})(?:\s*[=\]]|["'])"""
        for number, line in enumerate(self.text.split("\n"), 1):
            if word and (match := re.search(pattern, line)):
                return PuzzlelangError(message, Span(str(self.path), number, match.start(1) + 1, len(word), line), hint)
        return PuzzlelangError(message, Span(str(self.path)), hint)
