"""Reads a sketch as a puzzle of a genre, and writes a puzzle as a sketch."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from puzzlelang import api, evaluator
from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats import parse_clue
from puzzlelang.formats.layout import make_board
from puzzlelang.formats.mark_tokens import all_values, parse_mark
from puzzlelang.formats.text.contents import METADATA
from puzzlelang.formats.text.figures import touch
from puzzlelang.formats.tokens import describe_tokens, parse_parameter
from puzzlelang.model.genre import Genre, Given, Unknown
from puzzlelang.model.grids.tokens import Allowed, parse_number
from puzzlelang.model.puzzle import Figures, Marks, Puzzle, regions_from
from puzzlelang.studio.work.resize import retiled
from puzzlelang.studio.work.rules import Rules, genre_of
from puzzlelang.studio.work.sketch import DrawnFigure, Sketch, Tokens
from puzzlelang.support import resources
from puzzlelang.web.pens import mark_tokens

BLANK_SKETCH = Sketch(6, 6)

_HOLE = _BORDER = "#"
_SCATTERED = "*"
"""Begins the label of a region that came from a file in several pieces, and so stays one region."""


class TokenFault(NamedTuple):
    """A token that its grid cannot hold, or a gap where it needs one."""

    grid: str
    place: Place
    token: str
    message: str
    hint: str


class PartialPuzzle(NamedTuple):
    """The puzzle without its faulty tokens, and the sketch's grids that the genre does not have."""

    puzzle: Puzzle
    faults: list[TokenFault]
    set_aside: list[str]


def read_leniently(genre: Genre, sketch: Sketch) -> PartialPuzzle:
    """As much of the sketch as the genre can hold. What lies off the board or in a hole is passed over."""
    sketch = retiled(sketch, genre.tiling)
    reader = _SketchReader(genre, sketch)
    for given in genre.givens.values():
        reader.add(given)
    reader.puzzle.marks.update(reader.marks(sketch.tokens))
    known = {*genre.givens, *(unknown.name for unknown in genre.shown)}
    grids: Mapping[str, object] = {**sketch.tokens, **sketch.figures}
    set_aside = [name for name, grid in grids.items() if grid and name not in known]
    return PartialPuzzle(reader.puzzle, reader.faults, set_aside)


def puzzle_of(rules: Rules, sketch: Sketch) -> Puzzle:
    """The puzzle, or an error if the sketch is not one yet."""
    puzzle, faults, _ = read_leniently(genre_of(rules), sketch)
    if faults:
        raise PuzzlelangError(faults[0].message, hint=faults[0].hint)
    evaluator.validate(puzzle)
    return puzzle


def read_marks(genre: Genre, sketch: Sketch, tokens: Tokens) -> Marks:
    return _SketchReader(genre, sketch).marks(tokens)


def sketch_of(puzzle: Puzzle) -> Sketch:
    tokens, figures = mark_tokens(puzzle.genre, puzzle.marks), {}
    for name, given in puzzle.genre.givens.items():
        clues, cells_of = puzzle.clues.get(name, {}), puzzle.figures.get(name, {})
        if given.form == "holes":
            tokens[name] = dict.fromkeys(puzzle.board.holes, _HOLE)
        elif given.form == "regions":
            tokens[name] = _labels(puzzle.board, cells_of)
            tokens[name] |= dict.fromkeys(puzzle.inner_borders.get(name, ()), _BORDER)
        elif given.is_figure_list:
            figures[name] = [
                DrawnFigure(cells, given.token(clues[at]) if at in clues else "") for at, cells in cells_of.items()
            ]
        else:
            tokens[name] = {place: given.token(clue) for place, clue in clues.items()}
    return Sketch(
        puzzle.board.rows, puzzle.board.columns, tokens, figures, dict(puzzle.metadata), puzzle.board.tiling.name
    )


def example_of(name: str) -> Sketch:
    """A shipped genre's example puzzle, or failing that a blank board."""
    path = catalog.shipped(name)
    if path is None or not (example := resources.EXAMPLES / f"{path.stem}.puzzle").is_file():
        return BLANK_SKETCH
    return replace(sketch_of(api.read_puzzle(example, path)), metadata={})


def _labels(board: Board, regions: Figures) -> dict[Place, str]:
    numbers = {cell: number for number, cells in enumerate(regions.values(), 1) for cell in cells}
    pieces = board.parts(board.borders(numbers))
    scattered = {numbers[cells[0]] for cells in regions.values() if len({pieces[cell] for cell in cells}) > 1}
    return {cell: f"{_SCATTERED}{number}" if number in scattered else str(number) for cell, number in numbers.items()}


class _SketchReader:
    def __init__(self, genre: Genre, sketch: Sketch) -> None:
        self.genre, self.sketch = genre, sketch
        cells = make_board(genre, sketch.rows, sketch.columns, None).cells
        grids = (sketch.tokens.get(name, {}) for name, given in genre.givens.items() if given.form == "holes")
        holes = cells & {cell for grid in grids for cell, token in grid.items() if token == _HOLE}
        self.board = make_board(genre, sketch.rows, sketch.columns, None, holes)
        metadata = {key: sketch.metadata[key].strip() for key in METADATA if sketch.metadata.get(key, "").strip()}
        self.puzzle = Puzzle(genre, self.board, {name: {} for name in genre.givens}, metadata=metadata, name="board")
        self.faults: list[TokenFault] = []

    def add(self, given: Given) -> None:
        tokens = self.sketch.tokens.get(given.name, {})
        if given.is_parameter:
            self._add_parameter(given, tokens.get(places.PARAMETER, "").strip())
        elif given.form == "regions":
            self._add_regions(given, tokens)
        elif given.is_figure_list:
            self._add_figures(given)
        elif given.form != "holes":
            allowed = given.places(self.board)
            for place in sorted(tokens.keys() & allowed):
                self._add_clue(given, place, tokens[place], place)
            if given.full and (gaps := allowed - self.puzzle.clues[given.name].keys()):
                message = f"`{given.name}` has nothing at {self.board.name(min(gaps))}"
                self.faults.append(TokenFault(given.name, min(gaps), "", message, "this grid has no blanks"))

    def marks(self, tokens: Tokens) -> Marks:
        marks: Marks = {}
        for unknown in self.genre.shown:
            grid = tokens.get(unknown.name, {})
            allowed = self.puzzle.places(unknown.kind)
            if unknown.form == "parts":  # borders stand on links, and labels in cells
                allowed |= self.board.cells
            for place in sorted(grid.keys() & allowed):
                try:
                    if values := self._mark(unknown, place, grid[place]):
                        marks.setdefault(unknown.name, {})[place] = values
                except PuzzlelangError as error:
                    self._fault(unknown.name, place, grid[place], error)
        return marks

    def _mark(self, unknown: Unknown, place: Place, token: str) -> Allowed | None:
        if not unknown.is_marked_on_links:
            return parse_mark(unknown, token, exact=False).here
        values = frozenset(None if each == "." else parse_number(each) or 0 for each in token.split("|"))
        if place in self.board.cells:  # the label of a part
            fits = len(values) == 1 and None not in values
        else:
            fits = values <= (all_values(unknown) or frozenset())
        if not fits:
            raise PuzzlelangError(f"this mark cannot stand in `{unknown.name}`", hint="erase it")
        return values

    def _add_clue(self, given: Given, place: Place, token: str, shown_at: Place) -> None:
        try:
            if clue := parse_clue(given, token, self.genre):
                self.puzzle.clues[given.name][place] = clue
        except PuzzlelangError as error:
            self._fault(given.name, shown_at, token, error)

    def _add_parameter(self, given: Given, text: str) -> None:
        try:
            clue = parse_parameter(given, text, self.genre) if text else given.default
            if clue is None:
                hint = f"above the board, write {describe_tokens(given, self.genre)}"
                raise PuzzlelangError(f"{self.genre.title} needs `{given.name}`", hint=hint)
            self.puzzle.clues[given.name][places.PARAMETER] = clue
        except PuzzlelangError as error:
            self.faults.append(TokenFault(given.name, places.PARAMETER, text, error.message, error.hint))

    def _add_regions(self, given: Given, labels: dict[Place, str]) -> None:
        """Each connected area of one label, or of none, is a region. A token on a link is a border inside one.

        Regions that are drawn as cages do not take in the cells that are left over: each of those is by itself.
        """
        cells, is_caged = sorted(self.board.cells), self.genre.looks.get(given.name) == "dashed"
        numbers: dict[object, int] = {}  # of each label
        numbered = {}
        for cell in cells:
            label = labels.get(cell, cell if is_caged else None)
            numbered[cell] = numbers.setdefault(label, len(numbers))
        areas = self.board.parts(self.board.borders(numbered))
        self.puzzle.figures[given.name] = regions_from(
            (cell, labels[cell] if labels.get(cell, "").startswith(_SCATTERED) else areas[cell]) for cell in cells
        )
        if inner := (labels.keys() & self.board.places(places.LINKS)) - self.puzzle.borders(given.name):
            self.puzzle.inner_borders[given.name] = frozenset(inner)

    def _add_figures(self, given: Given) -> None:
        figures = self.puzzle.figures[given.name] = {}
        for drawn, token in self.sketch.figures.get(given.name, []):
            cells = [cell for cell in dict.fromkeys(drawn) if cell in self.board.cells]
            if not cells:
                continue
            if given.form == "paths" and not all(touch(self.board, *pair) for pair in pairwise(cells)):
                self._fault(given.name, cells[0], "", PuzzlelangError("this path has a gap", hint="draw it again"))
            place = places.figure(len(figures))
            figures[place] = tuple(cells if given.form == "paths" else sorted(cells))
            self._add_clue(given, place, token, cells[0])

    def _fault(self, grid: str, place: Place, token: str, error: PuzzlelangError) -> None:
        message = f"{self.board.name(place)}: {error.message}"
        self.faults.append(TokenFault(grid, place, token, message, error.hint))
