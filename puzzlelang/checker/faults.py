"""Collects a spec's errors, so that one faulty statement does not hide the next."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field

from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span
from puzzlelang.support.limits import MAX_ERRORS


class Consequence(Exception):
    """A statement cannot be checked, because of an error that has been collected."""


class Halt(Consequence):
    """Nothing more is checked: a limit has been passed, or there are enough errors."""


@dataclass
class Faults:
    """`lost` holds the names of the statements that could not be read or applied. Using one is no further error.

    `doubts` are warnings: what is allowed, but likely to be a slip.
    """

    errors: list[PuzzlelangError] = field(default_factory=list)
    doubts: dict[Span, str] = field(default_factory=dict)
    lost: set[str] = field(default_factory=set)

    def add(self, error: PuzzlelangError) -> None:
        """Keeps the error, unless a faulty definition has already caused it elsewhere."""
        if all((error.span, error.message) != (earlier.span, earlier.message) for earlier in self.errors):
            self.errors.append(error)
        if isinstance(error, LimitError) or len(self.errors) >= MAX_ERRORS:
            raise Halt

    @contextmanager
    def catching(self, code: str) -> Iterator[None]:
        """Collects the error that ends the block, with this code if it has none. Past a limit, checking stops."""
        try:
            yield
        except PuzzlelangError as error:
            self.add(error.coded(code))
        except Halt:
            raise
        except Consequence:
            pass

    def in_order(self) -> tuple[PuzzlelangError, ...]:
        """File by file, from the top."""
        by_file: dict[str | None, list[PuzzlelangError]] = {}
        for error in self.errors:
            by_file.setdefault(error.span.file if error.span else None, []).append(error)
        return tuple(error for errors in by_file.values() for error in sorted(errors, key=lambda each: each.span or ()))

    def together(self) -> PuzzlelangError:
        """The first error, carrying the others."""
        first, *others = self.in_order()
        error = copy(first)
        error.others, error.__context__ = tuple(others), first
        return error
