"""A written grid as rows of tokens, and the size of the board that it implies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzlelang.board.places import Kind
from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span
from puzzlelang.formats import layout
from puzzlelang.formats.text.sections import FileLine
from puzzlelang.formats.wording import counted
from puzzlelang.model.genre import Genre
from puzzlelang.support.limits import MAX_SIDE


class Grid(NamedTuple):
    """The lines of one grid, the places that it covers, and how to read one of its tokens.

    `named` says that a key starts it, `first` and `last` that it starts or ends the file, `labels` that any word is a
    token of it, and `full` that it has no blanks.
    """

    name: str
    span: Span
    lines: list[FileLine]
    kind: Kind
    parse: Callable[[str], Any]
    named: bool
    first: bool
    last: bool
    labels: bool
    full: bool
    genre: Genre


class Extent(NamedTuple):
    """A number of rows or columns, and what says so."""

    cells: int
    source: str
    span: Span


Size = dict[str, Extent]
"""What is known of the board's `row` and `column` counts."""


@dataclass
class Table:
    """A grid cut into tokens: one list for each of its `lines`. `values` is what each distinct token stands for."""

    grid: Grid
    lines: list[FileLine]
    tokens: list[list[str]]
    style: str
    values: dict[str, Any] = field(default_factory=dict)

    @property
    def rows(self) -> list[list[str]]:
        """The tokens as the layout has them. Those of a side make one row, however they were written."""
        if layout.axis_of(self.grid.kind) or len(self.tokens) == 1:
            return self.tokens
        return [[token for row in self.tokens for token in row]]

    def span(self, row: int, column: int) -> Span:
        """Where a token of `rows` stands."""
        while column >= len(self.tokens[row]) and row + 1 < len(self.tokens):
            row, column = row + 1, column - len(self.tokens[row])
        line = self.lines[row]
        start = end = max(line.text.rfind(line.content), 0)
        for token in self.tokens[row][: column + 1]:
            found = line.text.find(token, end)
            start, end = (found, found + len(token)) if found >= 0 else (end, end)
        return Span(self.grid.span.file, line.number, start + 1, max(1, end - start), line.text)

    def check(self) -> Table:
        """Reads every token, and refuses rows of unequal length."""
        widths = [len(row) for row in self.tokens]
        if not any(widths):
            raise PuzzlelangError(f"`{self.grid.name}` is empty", self.grid.span, "write its tokens, or leave it out")
        if max(len(widths), *widths) > 2 * self.grid.genre.tiling.strips(MAX_SIDE) + 1:
            raise LimitError(
                f"`{self.grid.name}` is too large: a board has at most {MAX_SIDE} rows and columns", self.grid.span
            )
        if self.grid.genre.is_big_hexagon and layout.axis_of(self.grid.kind) == layout.CENTRES:
            self.tokens = layout.hexagon_rows(self.tokens)
            widths = [len(row) for row in self.tokens]
        for index, row in enumerate(self.rows):
            for token in row:
                if token not in self.values:
                    try:
                        self.values[token] = self.grid.parse(token)
                    except PuzzlelangError as error:
                        raise error.at(self.span(index, row.index(token))) from None
        if layout.axis_of(self.grid.kind):
            if len(set(widths)) > 1:
                raise self._ragged(widths)
        elif len(widths) > 1 and max(widths) > 1:
            raise PuzzlelangError(
                f"`{self.grid.name}` takes one line of tokens",
                self.grid.span,
                f"write them on this line; join the numbers of one clue with commas, as in `{self.grid.name}: 1,3 2`",
            )
        return self

    def size(self) -> Size:
        """The size of the board, as far as this grid shows it."""
        rows, source, genre = self.rows, f"`{self.grid.name}`", self.grid.genre
        axis = layout.axis_of(self.grid.kind)
        if axis is None:
            if not layout.is_side(self.grid.kind):
                return {}
            side = "row" if layout.runs_down(self.grid.kind) else "column"
            return {side: Extent(len(rows[0]), source, self.grid.span)}
        height, width = axis.cells(len(rows), genre.wraps), axis.cells(len(rows[0]), genre.wraps, genre.tiling)
        if height is None or width is None:
            example = len(axis.slots(3)), len(axis.slots(4, tiling=genre.tiling))
            raise PuzzlelangError(
                f"{source} has {counted(len(rows), 'row')} of {counted(len(rows[0]), 'token')}, which fits no board",
                self.grid.span,
                "a 3x4 board takes {} rows of {} here".format(*example),
            )
        return {"row": Extent(height, source, self.grid.span), "column": Extent(width, source, self.grid.span)}

    def gives(self, size: Size, side: str) -> bool:
        """Whether the board's number of rows, or of columns, was taken from this grid."""
        return side in size and size[side].source == f"`{self.grid.name}`"

    def _ragged(self, widths: list[int]) -> PuzzlelangError:
        usual = Counter(widths).most_common(1)[0][0]
        row = next(index for index, width in enumerate(widths) if width != usual)
        return PuzzlelangError(
            f"this row of `{self.grid.name}` has {counted(widths[row], 'token')}, "
            f"but line {self.lines[widths.index(usual)].number} has {usual}",
            self.span(row, max(0, min(usual, widths[row] - 1))),
            "a token is missing; write `.` for an empty place"
            if widths[row] < usual
            else "the row should end before this",
        )


def merged(known: Size, more: Size) -> Size:
    """What two sources say about the size, which must agree."""
    for side, extent in more.items():
        if side in known and known[side].cells != extent.cells:
            earlier = known[side]
            raise PuzzlelangError(
                f"{extent.source} is for a board of {counted(extent.cells, side)}, "
                f"but {earlier.source} gives it {earlier.cells}",
                extent.span,
                f"is a {side} missing or doubled?",
                ((earlier.span, counted(earlier.cells, side)),) if earlier.span.line else (),
            )
    return more | known
