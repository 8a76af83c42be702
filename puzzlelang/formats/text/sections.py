"""Cuts a file into its keys, each with its value and the rows below it."""

from __future__ import annotations

import csv
import re
from typing import NamedTuple

from puzzlelang.diagnostics import LimitError, Span
from puzzlelang.support.limits import MAX_SIDE

MAX_LINES = 2 * MAX_SIDE**2  # enough for a cage in every cell, and the grids
SEPARATORS = "\t;,"
_KEY = re.compile(r'[\s,;]*+("?)([^\W\d][\w\u0300-\u036f-]*+)[^\S\t]*+[:：]')
_COMMENT = re.compile(r'\s*+"?//(?:[\s,;]|$)')
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_HAS_TOKEN = re.compile(r'[^\s,;"]')


class FileLine(NamedTuple):
    """A line of a file. `content` is what is left to read of its `text`."""

    number: int
    text: str
    content: str

    @property
    def is_empty(self) -> bool:
        """Whether this is a spreadsheet's row of empty cells."""
        return _HAS_TOKEN.search(self.content) is None


class FileSection(NamedTuple):
    """A key, the rest of its line, and the lines up to the next key. Lines before any key have an empty one."""

    key: str
    span: Span
    value: FileLine | None
    rows: list[FileLine]

    @property
    def scalar(self) -> str:
        """The value as one text, without the quotes and the empty cells that a spreadsheet adds."""
        return unpadded(self.value.content, self.span.file) if self.value else ""

    @property
    def value_span(self) -> Span:
        return line_span(self.span.file, self.value) if self.value else self.span


def split_sections(text: str, name: str) -> list[FileSection]:
    """The sections of a file, without comments and blank lines."""
    sections: list[FileSection] = []
    lines = 0
    for number, line in enumerate((text if text.isascii() else text.translate(_INVISIBLE)).split("\n"), 1):
        if not line or (line.isspace() and "\t" not in line) or is_comment(line):
            continue
        if (lines := lines + 1) > MAX_LINES:
            raise LimitError(f"the file has more than {MAX_LINES} lines", Span(name))
        if (":" in line or "：" in line) and (match := _KEY.match(line)):
            rest = line[match.end() :]
            if match[1]:  # the key is in a quoted cell, alone or with its value
                rest = rest[1:] if re.match('"(?!")', rest) else '"' + rest.lstrip()
            value = FileLine(number, line, rest.strip(" "))
            span = Span(name, number, match.start(2) + 1, len(match[2]), line)
            sections.append(FileSection(match[2], span, None if value.is_empty else value, []))
        elif sections:
            sections[-1].rows.append(FileLine(number, line, line))
        elif not re.fullmatch("sep=.", line):  # Excel's note of its separator
            sections.append(FileSection("", Span(name), None, [FileLine(number, line, line)]))
    return sections


def is_comment(line: str) -> bool:
    """Whether a line is a comment, or a fence that came along from a chat or a Markdown page."""
    return ("//" in line and _COMMENT.match(line) is not None) or line.startswith("```")


def is_spreadsheet(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv"))


def split_fields(text: str, separator: str) -> list[str]:
    """The cells of a spreadsheet's row."""
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True)) if '"' in text else None
    except csv.Error:
        fields = None
    return [field.strip() for field in fields or text.split(separator)]


def unpadded(text: str, name: str) -> str:
    """The text of a row that has one thing to say."""
    text = text.strip()
    for separator in ";,":
        is_padded = text.startswith(separator) or text.endswith(separator * 2)
        if is_padded or (is_spreadsheet(name) and text.endswith(separator)):
            text = text.strip(separator).strip()
            break
    else:
        if not is_spreadsheet(name):
            return text
    return text[1:-1].replace('""', '"').strip() if re.fullmatch(r'"(?:[^"]|"")*+"', text) else text


def line_span(name: str, line: FileLine) -> Span:
    """Where a line's content stands."""
    content = line.content.strip()
    return Span(name, line.number, max(line.text.rfind(content), 0) + 1, len(content), line.text)
