"""Cuts a file into its keys, each with its value and the rows below it."""

from __future__ import annotations

import re
from typing import NamedTuple

from puzzlelang.errors import Span

_KEY = re.compile(r"\s*([^\W\d][\w\u0300-\u036f-]*)\s*[:：]\s*")


class Line(NamedTuple):
    """A line of a file. `content` is what is left to read of its `text`."""

    number: int
    text: str
    content: str


class Section(NamedTuple):
    """A key, the rest of its line, and the lines up to the next key. Lines before any key have the key ``."""

    key: str
    span: Span
    value: Line | None
    rows: list[Line]


def split_sections(text: str, name: str) -> list[Section]:
    """The sections of a file, without comments and blank lines."""
    sections: list[Section] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line or line.isspace() or is_comment(line):
            continue
        if match := _KEY.match(line):
            value = line[match.end() :].rstrip()
            span = Span(name, number, match.start(1) + 1, len(match[1]), line)
            sections.append(Section(match[1], span, Line(number, line, value) if value else None, []))
            continue
        if not sections:
            sections.append(Section("", line_span(name, Line(number, line, line)), None, []))
        sections[-1].rows.append(Line(number, line, line))
    return sections


def is_comment(line: str) -> bool:
    return "//" in line and line.split(None, 1)[0] == "//"


def line_span(name: str, line: Line) -> Span:
    """Where a line's content stands."""
    content = line.content.strip()
    return Span(name, line.number, max(line.text.rfind(content), 0) + 1, len(content), line.text)
