"""Warnings for a grid that reads without error, and may yet have been meant otherwise."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from puzzlelang.formats import layout
from puzzlelang.formats.text.sections import SEPARATORS, FileLine
from puzzlelang.formats.text.styles import CHARACTERS, SPACES, split_line
from puzzlelang.formats.text.tables import Size, Table

_SHORT_TOKEN = 2


def doubts(tables: dict[str, Table], size: Size, heading: list[FileLine]) -> Iterator[str]:
    """The warnings. They concern only a grid that gives the board's size, as a misreading of any other is an error."""
    for table in tables.values():
        if table.gives(size, "row") and layout.axis_of(table.grid.kind):
            yield from _title_like_a_row(table, heading)
            yield from _stacked_grids(table)
        if (
            table.gives(size, "column")
            and table.style == SPACES
            and not any("\t" in line.content for line in table.lines)
        ):
            yield from _wide_gaps(table)


def _title_like_a_row(table: Table, heading: list[FileLine]) -> Iterator[str]:
    if not heading or table.grid.named or heading[-1].content.endswith(tuple(SEPARATORS)):
        return
    line, width = heading[-1], len(table.rows[0])
    words = line.content.split()
    tokens = split_line(line.content, CHARACTERS if len(words) == 1 else table.style or SPACES)
    is_terse = any(len(token) <= _SHORT_TOKEN for token in tokens)
    tolerance = 1 if table.style == CHARACTERS else 0
    if is_terse and abs(len(tokens) - width) <= tolerance and len(heading) == 1:
        yield f"line {line.number} is read as the title, not as a row; start it with `title:` if it is one"


def _stacked_grids(table: Table) -> Iterator[str]:
    """A blank line may start a second grid, unless one follows every row or the board is square, as with boxes."""
    gaps = [below.number - above.number for above, below in pairwise(table.lines)]
    if len(set(gaps)) > 1 and len(table.rows) != len(table.rows[0]):
        line = table.lines[gaps.index(max(gaps)) + 1]
        yield (
            f"line {line.number} goes on with `{table.grid.name}` after a gap; "
            "if it starts another puzzle, give that a file of its own, and if not, add `rows:`"
        )


def _wide_gaps(table: Table) -> Iterator[str]:
    """A gap that is wider than aligning the tokens needs may stand for empty cells, or lie between two grids."""
    name, rows, longest = table.grid.name, table.rows, max(map(len, table.values))
    is_wide = any(" " * (longest + 1) in line.content.strip() for line in table.lines)
    is_given = name in table.grid.genre.givens and not (table.grid.labels or table.grid.full)
    if is_given and None not in table.values.values():
        indents = [len(line.content) - len(line.content.lstrip()) for line in table.lines]
        if is_wide or max(indents) - min(indents) >= longest:
            yield f"`{name}` has no blanks; spaces only part its tokens, so write `.` for an empty place"
        return
    if not is_wide:
        return
    gaps = [[len(gap) for gap in re.findall(" +", line.content.strip())] for line in table.lines]
    widest = max(gap for row in gaps for gap in row)
    is_one_gap = widest > longest + 1 and all(row == gaps[0] for row in gaps) and gaps[0].count(widest) < len(gaps[0])
    if is_one_gap and len(rows) > 1 and len(rows) != len(rows[0]):
        yield f"`{name}` is read as one grid across its wide gap; if it is two puzzles, give each a file"
