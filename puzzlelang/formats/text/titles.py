"""Tells a title above a grid from a row with a slip in it."""

from __future__ import annotations

import re
from collections.abc import Callable

from puzzlelang.errors import PuzzlelangError
from puzzlelang.formats.text.sections import Line
from puzzlelang.formats.text.styles import likely_style, split_line

_WORD = re.compile(r"[^\W\d_]{2,}")
_MAX_LINES = 10


def split_heading(
    lines: list[Line], name: str, parse: Callable[[str], object] | None, labels: bool
) -> tuple[list[Line], list[Line]]:
    """The lines of prose at the start, and the rest. `parse` reads a token of the grid, if one is to follow."""
    filled = [line for line in lines if not line.is_empty]
    heading: list[Line] = []
    for index, line in enumerate(filled[:_MAX_LINES]):
        if not _WORD.search(line.content):
            break
        if parse is None:
            if line.content.split().count(".") > 1:
                break
        elif index == len(filled) - 1 or _is_row(line, filled[index + 1 :], name, None if labels else parse):
            break
        heading.append(line)
    return heading, [line for line in lines if not heading or line.number > heading[-1].number]


def _is_row(line: Line, below: list[Line], name: str, parse: Callable[[str], object] | None) -> bool:
    """Whether a line resembles the rows below it. Without `parse`, their tokens are labels."""
    style = likely_style(below[-5:], name)
    tokens, width = split_line(line.content, style), len(split_line(below[-1].content, style))
    if len(tokens) > 4 * width + 100:
        return False
    is_as_wide = abs(len(tokens) - width) <= 1
    if parse is None:
        labels = {token for row in below[-500:] for token in split_line(row.content, style)}
        longest = max(map(len, labels), default=1)
        if len(set("".join(_WORD.findall(line.content)))) < 3:
            return True
        fits = [token in labels or (bool(token.strip()) and len(token) <= longest) for token in tokens]
        if not style:  # each character could be a new label, so only known ones count unless the width is exact
            return " " not in tokens and (len(tokens) == width or 2 * sum(t in labels for t in tokens) >= len(tokens))
    else:
        fits = [_reads(parse, token) for token in tokens]
    filled = [fit for fit, token in zip(fits, tokens, strict=True) if token]
    return all(filled) or (is_as_wide and 2 * sum(filled) >= len(filled))


def _reads(parse: Callable[[str], object], token: str) -> bool:
    try:
        parse(token)
    except PuzzlelangError:
        return False
    return True
