"""The errors that users see. An error is data, and is printed in one place."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

_QUOTE_WIDTH = 120


class Span(NamedTuple):
    """A stretch of one line of a user's file. Lines and columns count from 1; line 0 means the whole file."""

    file: str
    line: int = 0
    column: int = 1
    length: int = 1
    text: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file


class PuzzlelangError(Exception):
    """Bad input: the cause in puzzle words, where it is, the likely fix, and related places.

    `code` names the kind of fault, for programs. `others` holds the further errors of the same input.
    """

    exit_code = 2
    code = "bad-input"
    others: tuple[PuzzlelangError, ...] = ()

    def __init__(
        self, message: str, span: Span | None = None, hint: str = "", notes: tuple[tuple[Span, str], ...] = ()
    ) -> None:
        super().__init__(message, span, hint, notes)
        self.message, self.span, self.hint, self.notes = message, span, hint, notes

    def at(self, span: Span) -> PuzzlelangError:
        """The same error, placed where its cause stands in a file."""
        return type(self)(self.message, span, self.hint).coded(self.code)

    def coded(self, code: str) -> PuzzlelangError:
        """The error with this code, unless it has one already."""
        if self.code == PuzzlelangError.code:
            self.code = code
        return self

    def __str__(self) -> str:
        return "\n\n".join(error._text() for error in (self, *self.others))

    def _text(self) -> str:
        lines = [f"{self.span}: error: {self.message}" if self.span else f"error: {self.message}"]
        if self.span and self.span.text.strip():
            lines += _quote(self.span, "^", self.hint)
        elif self.hint:
            lines.append(f"  {self.hint}")
        for span, label in self.notes:
            if not self.span or span.file != self.span.file:
                lines.append(f"  in {span}")
            lines += _quote(span, "-", label)
        return "\n".join(map(printable, lines))


class LimitError(PuzzlelangError):
    """The input is too large, or the search ran out of memory."""

    exit_code = 3
    code = "limit"


class InternalError(PuzzlelangError):
    """A fault in puzzlelang itself. It is never reported as a result."""

    code = "internal"


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal, a comment or a page would act on."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def quoted(text: str) -> str:
    """A user's text in backticks, cut short if it is long."""
    return f"`{text}`" if len(text) <= 40 else f"`{text[:37]}...`"


def fold(name: str) -> str:
    """The name without its letter case and accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint that names the known word nearest to a misspelt one."""
    from difflib import get_close_matches

    spellings = {fold(name): name for name in sorted(known)}
    matches = get_close_matches(fold(word[:80]), spellings, n=1, cutoff=0.7)
    return f"did you mean `{spellings[matches[0]]}`?" if matches else otherwise


def _quote(span: Span, underline: str, label: str) -> list[str]:
    start = 0 if len(span.text) <= _QUOTE_WIDTH else max(0, span.column - 1 - _QUOTE_WIDTH // 2)
    text = span.text[start : start + _QUOTE_WIDTH]
    indent = span.column - 1 - start
    marks = " " * indent + underline * max(1, min(span.length, len(text) - indent))
    return ["     |", f"{span.line:4} | {text}".rstrip(), f"     | {marks} {label}".rstrip()]
