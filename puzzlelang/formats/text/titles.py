"""Tells a title above a grid from a row with a slip in it."""

from __future__ import annotations

import re
from collections.abc import Callable

from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.text.sections import SEPARATORS, FileLine
from puzzlelang.formats.text.styles import CHARACTERS, likely_style, split_line
from puzzlelang.model.grids.tokens import BLANKS

_WORD = re.compile(r"[^\W\d_]{2,}")
_UNDERLINE = re.compile(r"([-=_~–—─═])\1{2,}")
_BAD_VALUE = re.compile(r"#\S+|\S{1,3}|null|none|true|false|-?infinity", re.IGNORECASE)  # a broken cell, not a title
_MAX_LINES, _MAX_TOKENS = 10, 1000


def split_heading(
    lines: list[FileLine], name: str, parse: Callable[[str], object] | None, labels: bool
) -> tuple[list[FileLine], list[FileLine]]:
    """The lines of prose at the start, and the rest. `parse` reads a token of the grid, if one is to follow."""
    filled = [line for line in lines if not line.is_empty]
    heading: list[FileLine] = []
    for index, line in enumerate(filled[:_MAX_LINES]):
        if not _WORD.search(line.content) or {".", "//"} & set(line.content.split()):
            break
        if parse and (index == len(filled) - 1 or _is_row(line, filled[index + 1 :], name, None if labels else parse)):
            break
        heading.append(line)
    return heading, [line for line in lines if not heading or line.number > heading[-1].number]


def without_underline(lines: list[FileLine], is_titled: bool) -> list[FileLine]:
    """The lines but for a run of dashes right below a title, which is the first of them unless one came before.

    Dashes are a row of blanks instead if the rows below have such blanks too, and are as long.
    """
    index = 0 if is_titled else 1
    if len(lines) <= index or not _UNDERLINE.fullmatch(rule := lines[index].content.strip()):
        return lines
    below = [line.content.strip() for line in lines[index + 1 :]]
    is_row = rule[0] in BLANKS and any(rule[0] in row and len(row) == len(rule) for row in below)
    has_title = is_titled or (_WORD.search(lines[0].content) and ".." not in lines[0].content)
    return lines[:index] + lines[index + 1 :] if has_title and not is_row else lines


def _is_row(line: FileLine, below: list[FileLine], name: str, parse: Callable[[str], object] | None) -> bool:
    """Whether a line resembles the rows below it. Without `parse`, their tokens are labels."""
    style = likely_style(below[-5:], name)
    tokens, width = split_line(line.content, style), len(split_line(below[-1].content, style))
    if len(tokens) > _MAX_TOKENS:
        return True
    if style in tuple(SEPARATORS) and len(tokens) == width > 1 and (not tokens[0] or _BAD_VALUE.fullmatch(tokens[0])):
        return True
    if parse is None:
        labels = {token for row in below[-500:] for token in split_line(row.content, style)}
        longest = max(map(len, labels), default=1)
        if len(set("".join(_WORD.findall(line.content)))) < 3:
            return True
        fits = [token in labels or (bool(token.strip()) and len(token) <= longest) for token in tokens]
        if style == CHARACTERS:  # each could be a new label, so only known ones count unless the width is exact
            word = line.content.split()[0]
            known = sum(label in labels for label in word)
            return len(word) == len(tokens) == width or 2 * known >= max(len(word), width)
    else:
        fits = [_reads(parse, token) for token in tokens]
    filled = [fit for fit, token in zip(fits, tokens, strict=True) if token]
    start = filled[:width]  # a note may follow a row
    return all(filled) or (len(tokens) >= width - 1 and 2 * sum(start) >= len(start))


def _reads(parse: Callable[[str], object], token: str) -> bool:
    try:
        parse(token)
    except PuzzlelangError:
        return False
    return True
