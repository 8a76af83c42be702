"""Matches the sections of a file with the keys and grids that its genre has."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from puzzlelang.board import places
from puzzlelang.board.places import Kind
from puzzlelang.diagnostics import PuzzlelangError, did_you_mean, fold, quoted
from puzzlelang.formats import layout
from puzzlelang.formats.mark_tokens import parse_mark
from puzzlelang.formats.text.sections import SEPARATORS, FileLine, FileSection, line_span, unpadded
from puzzlelang.formats.text.tables import Grid
from puzzlelang.formats.text.titles import split_heading, without_underline
from puzzlelang.formats.tokens import parse_clue
from puzzlelang.formats.wording import listed
from puzzlelang.model.genre import Clue, Genre, Given, Unknown
from puzzlelang.model.grids.tokens import parse_label

METADATA = ("title", "author", "source", "expect")
ANSWER_SETTINGS = ("genre", *METADATA)
SETTINGS = (*ANSWER_SETTINGS, "rows", "columns")


def fold_key(key: str) -> str:
    return key.lower() if key.isascii() else fold(key)


def border_keys(genre: Genre) -> dict[str, str]:
    """For each grid of regions, the key of the borders that lie inside them. No spec's name has a hyphen."""
    return {name: f"{name}-borders" for name, given in genre.givens.items() if given.form == "regions"}


@lru_cache(maxsize=1024)
def _clue(genre: Genre, name: str, token: str) -> Clue | None:
    return parse_clue(genre.givens[name], token, genre)


@dataclass
class FileContents:
    """The sections of a puzzle file, or of an answer file, by the names that the spec gives them."""

    genre: Genre
    sections: list[FileSection]
    is_answer: bool
    found: dict[str, FileSection] = field(default_factory=dict)
    heading: list[FileLine] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.sections = [
            each._replace(rows=without_underline(each.rows, bool(each.key)))
            if fold_key(each.key) in ("", "title")
            else each
            for each in self.sections
        ]
        names = [*(() if self.is_answer else self.genre.givens), *(unknown.name for unknown in self.genre.shown)]
        keys = [self._key(section, names) if section.key else "" for section in self.sections]
        may_go_unnamed = names if self.is_answer else self.genre.givens
        first = next((name for name in may_go_unnamed if layout.axis_of(self._kind(name))), None)
        for key, section in zip(keys, self.sections, strict=True):
            if key and not self._is_one_line(key, section):
                self._add(key, section)
                continue
            if key:
                self._add(key, section._replace(rows=[]))
            if not all(line.is_empty for line in section.rows):
                self._add_unnamed(section, first, names, first in keys)

    def lines(self, name: str) -> list[FileLine]:
        """The lines of a grid or of a list of figures."""
        section = self.found.get(name)
        if section is None:
            return []
        return [section.value, *section.rows] if section.value else section.rows

    def grid(self, name: str) -> Grid:
        section, lines = self.found[name], self.lines(name)
        if not lines or (len(lines) == 1 and lines[0].content.isspace()):
            raise PuzzlelangError(f"`{name}` is empty", section.span, "write its tokens, or leave it out")
        given = self.genre.givens.get(name)
        return Grid(
            name,
            section.span,
            lines,
            self._kind(name),
            self._parser(name),
            named=bool(section.key),
            first=not self.sections[0].key and lines[0] is self.sections[0].rows[0],
            last=lines[-1].number >= self.sections[-1].span.line,
            labels=self._has_labels(name),
            full=given is not None and given.has_no_blanks and not self._has_holes(),
            genre=self.genre,
        )

    def _has_holes(self) -> bool:
        grids_of_holes = (name for name, given in self.genre.givens.items() if given.form == "holes")
        return self.genre.is_big_hexagon or any(name in self.found for name in grids_of_holes)

    def _declared(self, name: str) -> Given | Unknown:
        return self.genre.givens.get(name) or self.genre.unknowns[name]

    def _kind(self, name: str) -> Kind:
        return self._declared(name).token_kind

    def _has_labels(self, name: str) -> bool:
        return self._declared(name).form in ("regions", "parts")

    def _parser(self, name: str) -> Callable[[str], Any]:
        given = self.genre.givens.get(name)
        if given is None:
            return partial(parse_mark, self.genre.unknowns[name], exact=self.is_answer)
        if given.is_line:
            return partial(parse_mark, given.drawn, exact=True)
        return parse_label if given.form == "regions" else partial(_clue, self.genre, name)

    def _is_one_line(self, key: str, section: FileSection) -> bool:
        if key not in self.genre.givens and key not in self.genre.unknowns:
            return key not in border_keys(self.genre).values()
        kind = self._kind(key)
        return (kind == places.WHOLE and key in self.genre.givens) or bool(section.value and layout.is_side(kind))

    def _key(self, section: FileSection, names: list[str]) -> str:
        genre, keys = self.genre, [*(ANSWER_SETTINGS if self.is_answer else SETTINGS), *names]
        if not self.is_answer:
            keys += border_keys(genre).values()
        matches = [section.key] if section.key in keys else [k for k in keys if fold_key(k) == fold_key(section.key)]
        if len(matches) == 1:
            return matches[0]
        grids = listed(map(quoted, names), "and")
        if section.key in genre.unknowns:
            message, hint = f"`{section.key}` is hidden, so no file holds it", "leave this grid out"
        elif section.key in genre.givens or section.key in SETTINGS:
            message = f"`{section.key}` belongs to the puzzle, not to its answer"
            hint = f"an answer file holds only {grids}"
        else:
            message = f"{genre.title} has nothing called {quoted(section.key)}"
            is_holes = fold_key(section.key) == "holes"
            hint = "add `--with holes`" if is_holes else did_you_mean(section.key, keys, f"it has {grids}")
        raise PuzzlelangError(message, section.span, hint)

    def _add(self, key: str, section: FileSection) -> None:
        if earlier := self.found.get(key):
            hint = "keep one of them" if section.key and earlier.key else f"rows without a name count as `{key}`"
            raise PuzzlelangError(f"`{key}` is given twice", section.span, hint, ((earlier.span, "first given here"),))
        self.found[key] = section

    def _add_unnamed(self, section: FileSection, first: str | None, names: list[str], is_named: bool) -> None:
        """Rows under no grid's name are a title, or the `first` grid unless that `is_named` elsewhere, or both."""
        file, rows = section.span.file, section.rows
        heading: list[FileLine] = []
        if not section.key:  # before the first key, which may be all that follows
            heading, rows = split_heading(rows, file, parse=None, labels=False)
        if first and not is_named and (section is self.sections[-1] or not self._is_prose(heading, rows, first)):
            heading, rows = split_heading(section.rows, file, self._parser(first), self._has_labels(first))
        for line in [*heading, *rows[:1]]:
            self._refuse_missing_colon(line, file, [*SETTINGS, *names])
        self.heading += heading
        start = next((line for line in rows if not line.is_empty), None)
        if start and first is None:
            hint = f"start the line with {listed(f'`{name}:`' for name in names)}"
            raise PuzzlelangError(f"this row belongs to no grid of {self.genre.title}", line_span(file, start), hint)
        if start and first:
            self._add(first, FileSection("", line_span(file, start), None, rows))

    def _is_prose(self, heading: list[FileLine], rest: list[FileLine], first: str) -> bool:
        """Whether the lines before the first key are a heading alone."""
        if not heading or not all(line.is_empty for line in rest) or self._has_labels(first):
            return False
        return all(re.search(r"[^\W\d_]{3}", line.content) and ".." not in line.content for line in heading)

    @staticmethod
    def _refuse_missing_colon(line: FileLine, file: str, keys: Collection[str]) -> None:
        word = re.match(r'[\s"]*([^\W\d][\w-]*)(?:$|[\s,;="])', line.content)
        if word and fold_key(word[1]) in map(fold_key, keys):
            span = line_span(file, line)._replace(length=len(word[1]))
            hint = f"write `{word[1]}:`; if this is a title, start it with `title:`"
            raise PuzzlelangError(f"a colon is missing after `{word[1]}`", span, hint)

    def heading_warnings(self) -> Iterator[str]:
        for index, line in enumerate(self.heading):
            if index or "title" in self.found:
                yield f"line {line.number} is skipped as prose"
            elif line.content.endswith(tuple(SEPARATORS)):
                yield f"line {line.number} is read as the title, not as a row"

    @property
    def title(self) -> str:
        """The first line of the heading."""
        return unpadded(self.heading[0].content, self.sections[0].span.file).lstrip("# ") if self.heading else ""
