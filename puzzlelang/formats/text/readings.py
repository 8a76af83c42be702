"""Picks the one reading of each grid that fits the others. Two readings are an error, never a guess."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats import layout
from puzzlelang.formats.text.sections import is_spreadsheet
from puzzlelang.formats.text.styles import CHARACTERS, SPACES, STYLE_NAMES, cut, readings
from puzzlelang.formats.text.tables import Grid, Size, Table, merged
from puzzlelang.formats.wording import counted


def read_tables(grids: list[Grid], size: Size) -> tuple[dict[str, Table], Size]:
    """The tokens of each grid, and the size that they agree on."""
    if not any(is_spreadsheet(grid.span.file) or any("\t" in line.content for line in grid.lines) for grid in grids):
        with suppress(PuzzlelangError):
            return _standard(grids, size)
    options = {grid.name: _sizable(readings(grid)) for grid in grids}
    for choices in options.values():
        size = merged(size, _certain_size(choices))
    tables = {}
    # Padding is least likely below the last grid, and most likely after outside clues.
    for grid in sorted(grids, key=lambda grid: (layout.is_side(grid.kind), not grid.last)):
        tables[grid.name] = _choose(options[grid.name], size)
        size = merged(size, tables[grid.name].size())
    return tables, size


def size_warnings(tables: dict[str, Table], size: Size) -> Iterator[str]:
    """Warnings where one grid alone gives the size, and may have been meant otherwise."""
    if len(tables) != 1 and size["column"].cells != 1:
        return
    for name, table in tables.items():
        rows = table.rows
        are_words = all(len(row) == 1 and len(row[0]) > 1 for row in rows)
        if table.gives(size, "column") and len(rows) > 1 and are_words:
            yield f"`{name}` is read as one column; if each line is a row, space its cells or add `columns:`"
        if table.style != SPACES:
            _, bottom, right = _empty_margins(table)
            for side, empty in (("row", bottom), ("column", right)):
                if empty and table.gives(size, side):
                    yield f"the last {side} of `{name}` is empty, and is read as cells; if it is not, add `{side}s:`"


def _standard(grids: list[Grid], size: Size) -> tuple[dict[str, Table], Size]:
    """The quick way, for a file with spaces between all its tokens."""
    tables = {grid.name: cut(grid, SPACES).check() for grid in grids}
    for table in tables.values():
        if _is_run_together(table, size):
            raise PuzzlelangError("labels are run together")
        size = merged(size, table.size())
    return tables, size


def _is_run_together(table: Table, size: Size) -> bool:
    """Whether a column of long labels stands for rows of one-character ones. Both readings are free of errors."""
    if not table.grid.labels or table.style != SPACES or ("column" in size and size["column"].cells == 1):
        return False
    return len(table.rows[0]) == 1 and any(len(row[0]) > 2 for row in table.rows)


def _sizable(tables: list[Table]) -> list[Table]:
    """The readings that fit some board, or may once their empty rows and columns are cut off."""
    fitting = []
    for table in tables:
        with suppress(PuzzlelangError):
            if not any(_empty_margins(table)):
                table.size()  # raises if no board has that shape
            fitting.append(table)
    return fitting or tables


def _empty_margins(table: Table) -> tuple[int, int, int]:
    """How many rows at the top and at the bottom, and how many columns on the right, are empty cells."""
    rows = table.rows
    filled = [index for index, row in enumerate(rows) if any(row)] or [0]
    right = min(next((index for index, token in enumerate(reversed(row)) if token), len(row) - 1) for row in rows)
    return filled[0], len(rows) - 1 - filled[-1], right


def _certain_size(choices: list[Table]) -> Size:
    """What a grid says of the size however it is read, and whether or not its empty margins are padding."""
    if len(choices) > 1 or (choices[0].grid.labels and len(choices[0].rows[0]) == 1):
        return {}
    top, bottom, right = _empty_margins(choices[0])
    axis = layout.axis_of(choices[0].grid.kind)
    if not (top or bottom or right):
        return choices[0].size()
    if axis != layout.CENTRES:
        return {}
    sure = {"row": not (top or bottom), "column": not right}
    return {side: extent for side, extent in choices[0].size().items() if sure[side]}


def _choose(choices: list[Table], size: Size) -> Table:
    """The reading that fits the size. The standard one wins over any other but that with tabs."""
    fitting: list[Table] = []
    errors: list[PuzzlelangError] = []
    for table in choices:
        try:
            if _is_run_together(table, size):
                cut(table.grid, CHARACTERS).check()  # for its error, if that reading has one
                continue
            table = _trimmed(table, size)
            merged(size, table.size())
            fitting.append(table)
        except PuzzlelangError as error:
            errors.append(error)
    if not fitting:
        raise errors[-1] if errors else PuzzlelangError("put spaces between the labels", choices[0].grid.span)
    first = fitting[0]
    rivals = [table for table in fitting if table.rows != first.rows and (first.style != SPACES or table.style == "\t")]
    if rivals:
        one, other = _describe_reading(first), _describe_reading(rivals[0])
        raise PuzzlelangError(
            f"`{first.grid.name}` can be read in two ways: {one}, or {other}",
            first.grid.span,
            "write `.` in the empty cells, or add `rows:` and `columns:`",
        )
    return first


def _describe_reading(table: Table) -> str:
    return f"as {counted(len(table.rows), 'row')} of {len(table.rows[0])} {STYLE_NAMES[table.style]}"


def _trimmed(table: Table, size: Size) -> Table:
    """The table without the empty cells that, by the size of the board, are a spreadsheet's padding."""
    top, bottom, right = _empty_margins(table)
    grid, rows, lines = table.grid, table.tokens, table.lines
    axis = layout.axis_of(grid.kind)
    if not (top or bottom or right) or (axis is None and len(rows) > 1):
        return table
    across = "row" if axis is None and layout.runs_down(grid.kind) else "column"
    if across in size:
        width = len((axis or layout.CENTRES).slots(size[across].cells, tiling=grid.genre.tiling if axis else None))
        if len(rows[0]) - right <= width:
            rows = [row[:width] for row in rows]
    elif axis is None:
        raise PuzzlelangError(
            f"`{grid.name}` can be read in two ways: the empty cells at its end may be blank clues, or only padding",
            grid.span,
            f"write `.` for a blank clue, or add `{across}s:`",
        )
    # An empty row is a spacer only between the grid and something else.
    spacers_above = top if not grid.named and not grid.first else 0
    spacers_below = bottom if not grid.last or "row" in size else 0
    if axis is None or not (spacers_above or spacers_below):
        return replace(table, tokens=rows)
    excess = len(rows) - len(axis.slots(size["row"].cells)) if "row" in size else None
    starts = [k for k in range(spacers_above + 1) if excess is not None and 0 <= excess - k <= spacers_below]
    if excess is None or len(starts) > 1:
        raise PuzzlelangError(
            f"`{grid.name}` can be read in two ways: this empty row may be a row of the board, or only a gap",
            table.span(0 if spacers_above else len(rows) - 1, 0),
            "write `.` in the empty cells" + (", or add `rows:`" if excess is None else ""),
        )
    kept = slice(starts[0], len(rows) - excess + starts[0]) if starts else slice(None)
    return replace(table, tokens=rows[kept], lines=lines[kept])
