"""Reads a Penpa+ link as a puzzle of a genre."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.hexagons import HEXAGONS
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError, Span, quoted
from puzzlelang.formats.draft import Draft, ModifierNeeded, Outlines
from puzzlelang.formats.layout import make_board
from puzzlelang.formats.penpa import conventions
from puzzlelang.formats.penpa.clue_pens import TokenPen, clue_pens
from puzzlelang.formats.penpa.drawing import Spot, Stroke, edge_at
from puzzlelang.formats.penpa.envelope import Document, read_link
from puzzlelang.formats.penpa.history import as_first_drawn, names_in_tag
from puzzlelang.formats.penpa.leftovers import leftovers, summary
from puzzlelang.formats.penpa.mark_pens import mark_pens
from puzzlelang.formats.penpa.page import Page
from puzzlelang.formats.provenance import ChooseGenre, take_changes
from puzzlelang.formats.text.contents import fold_key
from puzzlelang.formats.text.reader import read_puzzle_text
from puzzlelang.formats.text.sections import split_sections
from puzzlelang.formats.text.writer import write_sections
from puzzlelang.formats.wording import listed
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle

NOTES_HEADING = "For puzzlelang:"
"""In the page's rules, the line after which the rest is in the notation of a puzzle file."""


def read_penpa(
    link: str, span: Span, choose: ChooseGenre, outlines: Outlines | None = None, ignore_drawings: bool = False
) -> Puzzle:
    """The puzzle in a link."""
    try:
        document = read_link(link, keeps_holes=False)
        rules, recorded = take_changes(document.rules, "")
    except PuzzlelangError as error:
        raise error.at(span) from None
    genre = _genre(rules, document.tags, lambda name: choose(name, span, recorded))
    try:
        if genre.has_holes:
            document = read_link(link, keeps_holes=True)
        return replace(_interpret(document._replace(rules=rules), genre, outlines, ignore_drawings), name=span.file)
    except PuzzlelangError as error:
        raise error.at(span) from None


def _interpret(document: Document, genre: Genre, outlines: Outlines | None, ignore_drawings: bool) -> Puzzle:
    """The puzzle that a page shows, together with the notes in its rules. It empties the page's drawings."""
    notes = _notes(document.rules, genre)
    noted = {fold_key(section.key) for section in split_sections(notes, "")}
    draft = take_drawing(document, as_first_drawn(genre, document.rules), noted)
    unnoted = [given for name, given in genre.givens.items() if fold_key(name) not in noted]
    conventions.take_parameter(document.problem, draft, [given for given in unnoted if given.is_parameter])
    if document.tags and NOTES_HEADING not in document.rules:
        conventions.fill_empty_lines(draft)
    if all(given in unnoted for given in genre.givens.values() if given.full):
        draft.fill_gaps()
    draft.metadata = {key: text for key, text in document.metadata.items() if (key, text) != ("title", genre.title)}
    drawn = [text for key, text in write_sections(draft.as_puzzle()).items() if fold_key(key) not in noted]
    size = f"rows: {draft.board.rows}\ncolumns: {draft.board.columns}"
    for name, given in genre.givens.items():
        if given.is_parameter and not (given.default or fold_key(name) in noted or name in draft.clues):
            hint = f"add `--set {name}=VALUE`, or in Penpa+ a line `{name}:` with its value to the rules"
            raise PuzzlelangError(f"{genre.title} needs `{name}`, and the link has none", hint=hint)
    puzzle = read_puzzle_text("\n".join([size, *drawn, notes]), "", lambda name, where: genre)

    for stroke in outline_strokes(puzzle, outlines) | _frames(puzzle):
        document.problem.edges.pop(stroke, None)
    conventions.drop_ornament(document.problem, draft)
    warnings = draft.warnings
    if unheld := leftovers(document.problem, draft.board):
        if not ignore_drawings:
            raise PuzzlelangError(
                f"the link shows what {genre.title} cannot hold: {summary(unheld)}",
                hint="use a genre that declares it; if it is no part of the puzzle, add `--ignore-drawings`",
            )
        warnings.append(f"left out: {summary(unheld)}")
    if len(document.tags) > 1:
        warnings.append(f"the page is tagged {listed(map(quoted, document.tags), 'and')}, and is read as {genre.title}")
    if unmarked := leftovers(document.solving, draft.board):
        warnings.append(f"left out of the solver's marks: {summary(unmarked)}")
    if document.is_turned:
        warnings.append("the page is turned or mirrored; it is read as it was before that")
    return replace(puzzle, warnings=tuple(warnings))


def take_drawing(document: Document, genre: Genre, noted: set[str]) -> Draft:
    """Takes out of the page's drawings the grids that are not `noted` in words."""
    draft = Draft(genre, _board(document, genre))
    problem = document.problem
    conventions.join_arrows(problem, genre)
    conventions.number_letters(problem, draft)
    written = set(problem.texts)
    pens = {name: pen for name, pen in clue_pens(genre).items() if fold_key(name) not in noted}
    for pen in pens.values():
        pen.take(problem, draft)
    for name, pen in pens.items():
        if isinstance(pen, TokenPen):
            conventions.add_white_blocks(draft, name, pen.glyphs, written)
    conventions.take_backings(problem, draft, written - problem.texts.keys())
    conventions.take_given_borders(problem, draft)
    conventions.drop_frame(problem, draft)
    for name, mark_pen in mark_pens(genre).items():
        if fold_key(name) not in noted:
            draft.marks[name] = mark_pen.take(document.solving, draft.board) | mark_pen.take(problem, draft.board)
    return draft


def outline_strokes(puzzle: Puzzle, outlines: Outlines | None) -> set[Stroke]:
    """The bold lines around the areas that the spec draws, such as boxes."""
    if not (outlines and puzzle.genre.outlines):
        return set()
    links = set()
    with suppress(PuzzlelangError):  # a board that breaks a requirement is refused later, by that name
        for areas in outlines(puzzle).values():
            links |= puzzle.board.borders({cell: index for index, area in enumerate(areas) for cell in area})
    return {edge_at(puzzle.board.slot(link)) for link in links}


def _frames(puzzle: Puzzle) -> set[Stroke]:
    """The sides of the cells that are drawn as blocks."""
    genre = puzzle.genre
    return {
        edge_at(puzzle.board.slot(side))
        for name, given in genre.givens.items()
        if given.kind == places.CELLS
        for place, clue in puzzle.clues[name].items()
        if any(s.token == clue.symbol and genre.looks.get(s.name, "").endswith("block") for s in given.symbols)
        for side in puzzle.board.around(place, places.EDGES)
    }


def _genre(rules: str, tags: tuple[str, ...], choose: Callable[[str | None], Genre]) -> Genre:
    named = re.search(r"^genre:(.*)", rules.rpartition(NOTES_HEADING)[2], re.MULTILINE | re.IGNORECASE)
    if named and named[1].strip():
        return choose(named[1].strip())
    if len(tags) == 1:
        for name in names_in_tag(tags[0]):
            with suppress(PuzzlelangError):
                return choose(name)
    return choose(None)


def _notes(rules: str, genre: Genre) -> str:
    """The lines of the rules that are part of the puzzle: those under our heading, and any that sets a parameter."""
    _, heading, notes = rules.rpartition(NOTES_HEADING)
    if heading:
        return notes
    parameters = {fold_key(name) for name, given in genre.givens.items() if given.is_parameter}
    return "\n".join(
        line for line in rules.split("\n") if ":" in line and fold_key(line.split(":")[0].strip()) in parameters
    )


def _board(document: Document, genre: Genre) -> Board:
    shows_squares = document.page.grid == Page.grid
    if shows_squares and genre.tiling is not SQUARES:
        raise PuzzlelangError(f"the link's cells are squares, not {genre.tiling.name}")
    if not shows_squares and genre.tiling is SQUARES:
        is_big = set(document.cells) == _big_hexagon(*document.size)
        raise ModifierNeeded.of("big-hexagon" if is_big else "hexagons", "the link's cells are hexagons")
    whole, shown = make_board(genre, *document.size, None), set(document.cells)
    holes = frozenset(cell for cell in whole.cells if whole.slot(cell) not in shown)
    if len(shown) != len(whole.cells - holes):
        raise PuzzlelangError("the link has cells outside the board", hint="use `--with hexagons --with holes`")
    if holes and not any(given.form == "holes" for given in genre.givens.values()):
        if genre.tiling is not SQUARES and not genre.is_big_hexagon and shown == _big_hexagon(*document.size):
            raise ModifierNeeded.of("big-hexagon", "the board is a hexagon")
        raise PuzzlelangError(f"the board has holes, such as {whole.name(min(holes))}", hint="add `--with holes`")
    return make_board(genre, *document.size, None, holes)


def _big_hexagon(rows: int, columns: int) -> set[Spot]:
    """The spots of the cells of the big hexagon with that size, if there is one."""
    if rows != columns or rows % 2 == 0 or rows > HEXAGONS.longest_side:
        return set()
    board = Board(rows, columns, HEXAGONS.corners(rows), tiling=HEXAGONS)
    return set(map(board.slot, board.cells))
