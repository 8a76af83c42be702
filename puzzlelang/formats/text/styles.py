"""The ways in which people separate the tokens of a grid."""

from __future__ import annotations

import re
import unicodedata

from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats import layout
from puzzlelang.formats.text.sections import SEPARATORS, FileLine, is_spreadsheet, split_fields
from puzzlelang.formats.text.tables import Grid, Table
from puzzlelang.model.grids.tokens import BLANKS, plain

SPACES, CHARACTERS = " ", ""
STYLE_NAMES = {
    SPACES: "with spaces between tokens",
    CHARACTERS: "with one character per token",
    "\t": "with tabs between cells",
    ";": "with semicolons between cells",
    ",": "with commas between cells",
}
_DECIMAL = re.compile(r"^([0-9]++)\.0+$")  # how some programs save a whole number
_WIDE_SEPARATORS = str.maketrans("，；、", ",;,")


def split_line(text: str, style: str) -> list[str]:
    """The tokens of one line."""
    if style == SPACES:
        return text.split()
    if style == CHARACTERS:
        return list(
            unicodedata.normalize("NFC", text).strip().replace("…", "...").replace("\ufe0e", "").replace("\ufe0f", "")
        )
    fields = split_fields(text.translate(_WIDE_SEPARATORS), style)
    return [_DECIMAL.sub(r"\1", field) for field in fields] if ".0" in text else fields


def likely_style(lines: list[FileLine], name: str) -> str:
    """The style that these lines look like, whatever their tokens are."""
    texts = [line.content.translate(_WIDE_SEPARATORS) for line in lines]
    for separator in SEPARATORS:
        having = [text for text in texts if separator in text]
        if 2 * len(having) > len(texts) and (
            is_spreadsheet(name) or not any(" " in field for field in split_fields(having[-1], separator))
        ):
            return separator
    return SPACES if any(len(text.split()) > 1 for text in texts) else CHARACTERS


def readings(grid: Grid) -> list[Table]:
    """Every way in which the grid reads without error, the standard one first. If there is none, raises the error of
    the likeliest."""
    found: list[Table] = []
    errors: dict[str, PuzzlelangError] = {}
    for style in _styles(grid):
        try:
            table = cut(grid, style).check()
        except PuzzlelangError as error:
            errors[style] = error
            continue
        if all(table.tokens != other.tokens for other in found):
            found.append(table)
    if not found:
        raise errors.get(likely_style(grid.lines, grid.span.file)) or next(iter(errors.values()))
    return found


def cut(grid: Grid, style: str) -> Table:
    """The grid's lines as tokens."""
    if style in (SPACES, CHARACTERS):
        lines = [line for line in grid.lines if not line.is_empty]
        return Table(grid, lines, [split_line(line.content, style) for line in lines], style)
    rows = [split_line(line.content, style) for line in grid.lines]
    if grid.lines[0].number == grid.span.line and grid.named and not rows[0][0]:
        del rows[0][0]  # the separator after the key
    table = Table(grid, grid.lines, rows, style)
    bare = _without_padding(table)
    if all(len(row) == 1 for row in bare.tokens) and any(" " in row[0] for row in bare.tokens):
        return Table(grid, bare.lines, [row[0].split() for row in bare.tokens], style)  # each row is in one cell
    spells_blanks = any(plain(token) in BLANKS for row in bare.tokens for token in row if token)
    has_empty_cells = not all(map(all, bare.tokens))
    return bare if grid.full or (spells_blanks and not has_empty_cells) else table


def _styles(grid: Grid) -> list[str]:
    texts = [line.content.translate(_WIDE_SEPARATORS) for line in grid.lines]
    separators = [separator for separator in SEPARATORS if any(separator in text for text in texts)]
    is_spaced = any(len(text.split()) > 1 for text in texts)
    if is_spreadsheet(grid.span.file):
        if grid.span.file.lower().endswith(".tsv") and separators[:1] != ["\t"]:
            separators = []
        if separators:
            return separators[:1]
    if "\t" in separators and _has_empty_cells(texts):
        return separators
    return [SPACES, *separators] if is_spaced else [SPACES, *separators, CHARACTERS]


def _has_empty_cells(texts: list[str]) -> bool:
    """Whether tabs, rather than dots, stand for blanks: then taking them for spaces would shift the tokens."""
    rows = [split_fields(text, "\t") for text in texts]
    tokens = {token for row in rows for token in row if token}
    if any(plain(token) in BLANKS or re.search(r"\s", token) for token in tokens):
        return False
    if len(rows) == 1:
        return "\t\t" in texts[0].strip()
    return len({tuple(index for index, token in enumerate(row) if token) for row in rows if any(row)}) > 1


def _without_padding(table: Table) -> Table:
    """The table without empty rows, and without empty columns at its sides."""
    kept = [(line, row) for line, row in zip(table.lines, table.tokens, strict=True) if any(row)]
    if not kept:
        return table
    filled = [[index for index, token in enumerate(row) if token] for _, row in kept]
    start = min(indices[0] for indices in filled) if layout.axis_of(table.grid.kind) else 0
    end = max(indices[-1] for indices in filled) + 1
    return Table(table.grid, [line for line, _ in kept], [row[start:end] for _, row in kept], table.style)
