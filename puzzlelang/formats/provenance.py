"""The lines with which a puzzle takes its rules along: flags on its `genre:` line, and the specs not shipped."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable
from pathlib import Path

from puzzlelang.diagnostics import PuzzlelangError, Span, printable, quoted
from puzzlelang.model.genre import Genre
from puzzlelang.model.origin import Changes

ChooseGenre = Callable[[str | None, Span, Changes], Genre]
"""Gives the genre, from the name that a puzzle has for it and the changes that it records."""

_FLAGS = ("--with", "--without", "--rule")
_GENRE_LINE = re.compile(r"^[ \t,;]*+genre[ \t]*+[:：].*?(?P<flags>[ \t]--\w.*)", re.IGNORECASE | re.MULTILINE)
_SPEC = re.compile(r"^own-spec:(?P<name>.*)(?P<text>(?:\n\s*+\|.*)*+)", re.MULTILINE)
_MARGIN = re.compile(r"^[ \t]*\| ?", re.MULTILINE)


def take_changes(text: str, name: str) -> tuple[str, Changes]:
    """The text without its flags and its own specs, and those as changes. All other lines keep their numbers."""
    carried: tuple[tuple[str, str], ...] = ()
    if "own-spec:" in text:
        carried = tuple((spec["name"].strip(), _MARGIN.sub("", spec["text"][1:])) for spec in _SPEC.finditer(text))
        text = _SPEC.sub(lambda spec: "\n" * spec[0].count("\n"), text)
    line = _GENRE_LINE.search(text) if "--" in text else None
    if line is None:
        return text, Changes(carried=carried)
    start, end = line.span("flags")
    span = Span(name, text.count("\n", 0, start) + 1, start - line.start() + 2, end - start - 1, line[0])
    modifiers, without, rules = _read_flags(line["flags"].rstrip(" \t,;"), span)
    return text[:start] + text[end:], Changes(modifiers, without, rules, carried=carried)


def genre_line(genre: Genre) -> str:
    """The genre's name, and the changes to it as a command line has them."""
    origin = genre.origin
    values = origin.modifiers, origin.changes.without, map(_on_one_line, origin.changes.rules)
    flags = (f"{flag} {shlex.quote(value)}" for flag, each in zip(_FLAGS, values, strict=True) for value in each)
    return printable(" ".join([f"genre: {genre.name}", *flags]))


def spec_sections(genre: Genre, folder: Path | None) -> list[str]:
    """The genre's own specs, unless a puzzle in that folder has them all beside it."""
    own = genre.origin.own
    if folder and all(spec.folder and spec.folder.resolve() == folder.resolve() for spec in own):
        return []
    sections = []
    for spec in own:
        lines = (f"| {printable(line)}".rstrip() for line in spec.text.rstrip().split("\n"))
        name = genre.name if spec == genre.origin.spec else spec.name
        sections.append("\n".join([f"own-spec: {printable(name)}", *lines]))
    return sections


def _on_one_line(rule: str) -> str:
    return " ".join(re.sub("//.*", "", rule).split())


def _read_flags(text: str, span: Span) -> list[tuple[str, ...]]:
    hint = "after the genre may come `--with MODIFIER`, `--without RULE` and `--rule 'EXPRESSION'`"
    try:
        words = shlex.split(text)
    except ValueError:
        raise PuzzlelangError("a quote is not closed", span, hint) from None
    values: dict[str, list[str]] = {flag: [] for flag in _FLAGS}
    while words:
        flag, equals, value = words.pop(0).partition("=")
        if flag not in values:
            raise PuzzlelangError(f"{quoted(flag)} is no change of the rules", span, hint)
        if not equals and not words:
            raise PuzzlelangError(f"nothing follows `{flag}`", span, hint)
        values[flag].append(value if equals else words.pop(0))
    return [tuple(each) for each in values.values()]
