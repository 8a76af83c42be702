"""Parses what can be parsed of a faulty spec, by leaving out each statement that has a slip."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from puzzlelang.diagnostics import LimitError, PuzzlelangError
from puzzlelang.support.limits import MAX_ERRORS
from puzzlelang.syntax import nodes
from puzzlelang.syntax.parser import parse_spec
from puzzlelang.syntax.slips import STATEMENTS

_OPENING = re.compile(rf"\s*(?:{'|'.join(STATEMENTS)}|genre|modifier|board|note)\b|\w+ \w+ *[\":=]")
_NAMED = re.compile(r'^\s*(?:replace\s+)?\w+\s+(?:hidden\s+)?(\w+)|(\w+)\s*["“„«]')  # the name, and any symbols


class Recovered(NamedTuple):
    """`spec` holds the statements that read well, and `lost` the names that the others seem to declare."""

    spec: nodes.Spec
    errors: tuple[PuzzlelangError, ...]
    lost: frozenset[str]


@lru_cache(maxsize=64)
def recover_spec(text: str, file: str) -> Recovered:
    lines = text.split("\n")
    errors: list[PuzzlelangError] = []
    lost: set[str] = set()
    while len(errors) < MAX_ERRORS:
        try:
            return Recovered(parse_spec("\n".join(lines), file), tuple(errors), frozenset(lost))
        except PuzzlelangError as error:
            errors.append(error.coded("syntax"))
            if isinstance(error, LimitError) or not (error.span and error.span.line):
                break
            faulty = _statement_around(lines, error.span.line - 1, error.code == "unknown-statement")
            lost.update(name or symbol for name, symbol in _NAMED.findall("\n".join(lines[faulty])))
            lines[faulty] = [""] * len(lines[faulty])
    return Recovered(nodes.Spec(None, ()), tuple(errors), frozenset(lost))


def _statement_around(lines: list[str], index: int, starts_there: bool) -> slice:
    """The lines from the last one that seems to open a statement, up to the next."""
    openings = [number for number, line in enumerate(lines) if _OPENING.match(line)]
    start = index if starts_there else max((number for number in openings if number <= index), default=0)
    return slice(start, min((number for number in openings if number > index), default=len(lines)))
