"""Codecs for grids of a few symbols, or of arrows."""

from __future__ import annotations

from collections.abc import Iterable

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.formats.draft import Draft
from puzzlelang.formats.puzzlink.body import (
    DIGITS,
    BodyReader,
    spell_number,
    spell_packed,
    spell_sparse,
    spell_striding,
)
from puzzlelang.formats.puzzlink.codec import BoundCodec, between, cannot_hold, exactly, places_of, spelt
from puzzlelang.model.genre import Clue, Codec, Genre, Given
from puzzlelang.model.puzzle import Puzzle


class SymbolsCodec(BoundCodec):
    """The site numbers its symbols from 0. A last token that is written after a `?` stands for the site's `?`."""

    usage = 'symbols(clues, "x", "o")'
    token_count = between(1, 256)

    def __init__(self, codec: Codec, genre: Genre) -> None:
        *others, last = codec.args or ("",)
        self.codes: list[int | str] = list(range(len(others)))
        if others and isinstance(last, str) and last.startswith("?") and last != "?":
            codec, self.codes[-1] = codec._replace(args=(*others, last[1:])), "?"
        super().__init__(codec, genre)

    def read(self, body: BodyReader, draft: Draft) -> None:
        cells = places_of(self.grid, draft.board)
        for index, value in body.sparse(len(cells), "g", body.number).items():
            clue = self.token_for(self.codes.index(value) if value in self.codes else -1, draft, cells[index])
            draft.put(self.grid.name, cells[index], clue)

    def write(self, puzzle: Puzzle) -> str:
        indices = spelt(puzzle, self.grid, self.token_index)
        texts = {cell: spell_number(self.codes[index]) for cell, index in indices.items()}
        return spell_sparse((texts.get(cell) or "" for cell in places_of(self.grid, puzzle.board)), "g")


class CirclesCodec(BoundCodec):
    """Symbols as digits of a small base, several to a character. 0 is a blank; if `inverted`, the last digit is."""

    usage = 'circles(clues, "w", "b")'
    token_count = exactly(2)
    setting = "inverted"
    kinds = (places.CELLS, places.VERTICES, places.LINKS, places.EDGES)
    base = 3
    per_digit = 3

    def read(self, body: BodyReader, draft: Draft) -> None:
        spots = places_of(self.grid, draft.board)
        for place, digit in zip(spots, body.packed(len(spots), self.base, self.per_digit), strict=True):
            if value := self._maybe_inverted(digit):
                draft.put(self.grid.name, place, self.token_for(value - 1, draft, place))

    def write(self, puzzle: Puzzle) -> str:
        indices = spelt(puzzle, self.grid, self.token_index)
        digits = [self._maybe_inverted(indices.get(place, -1) + 1) for place in places_of(self.grid, puzzle.board)]
        return spell_packed(digits, self.base, self.per_digit)

    def _maybe_inverted(self, digit: int) -> int:
        return self.base - 1 - digit if self.settings else digit


class BitsCodec(CirclesCodec):
    """The same for one symbol."""

    usage = 'bits(clues, "#")'
    token_count = exactly(1)
    base = 2
    per_digit = 5


class GapsCodec(BoundCodec):
    """One symbol, each spelt together with the blanks after it."""

    usage = 'gaps(clues, "t")'
    token_count = exactly(1)

    def read(self, body: BodyReader, draft: Draft) -> None:
        cells = places_of(self.grid, draft.board)
        for index in body.striding(len(cells), "i", lambda: (None, body.digits(18))):
            draft.put(self.grid.name, cells[index], self.token_for(0, draft, cells[index]))

    def write(self, puzzle: Puzzle) -> str:
        filled, cells = spelt(puzzle, self.grid, self.token_index), places_of(self.grid, puzzle.board)
        text, index = [], 0
        while index < len(cells):
            ahead = cells[index + 1 : index + 18]
            blanks = next((steps for steps, cell in enumerate(ahead) if cell in filled), len(ahead))
            text.append(DIGITS[blanks + 18 * (cells[index] not in filled)])
            index += 1 + blanks
        return "".join(text)


class SkipsCodec(BoundCodec):
    """One symbol, by the number of places that are skipped before each. `inner` leaves out the rim's vertices."""

    usage = 'skips(dots, "o")'
    token_count = exactly(1)
    kinds = (places.CELLS, places.VERTICES)
    setting = "inner"

    def spots(self, board: Board) -> list[Place]:
        if self.settings and self.grid.kind == places.VERTICES:
            return [SQUARES.vertex(r, c) for r in range(2, board.rows + 1) for c in range(2, board.columns + 1)]
        return places_of(self.grid, board)

    def read(self, body: BodyReader, draft: Draft) -> None:
        spots, index = self.spots(draft.board), 0
        while index < max(len(spots), 1):
            if self.grid.kind == places.CELLS and not body.peek():  # on cells, the site leaves out the last count
                return
            if body.accept("."):
                index += 36
                continue
            index += body.digits(36) + 1
            if index > len(spots) + 1:
                raise body.damaged()
            if index <= len(spots):
                draft.put(self.grid.name, spots[index - 1], self.token_for(0, draft, spots[index - 1]))

    def write(self, puzzle: Puzzle) -> str:
        filled, spots = spelt(puzzle, self.grid, self.token_index), self.spots(puzzle.board)
        if stray := filled.keys() - set(spots):
            raise cannot_hold(f"a symbol on the rim ({puzzle.board.name(min(stray))})")
        return _spell_gaps((place in filled for place in spots), ".", 36) if spots else "0"


class DotsCodec(BoundCodec):
    """Two symbols on points, each spelt together with the blanks after it."""

    usage = 'dots(dots, "w", "b")'
    token_count = exactly(2)
    kinds = (places.POINTS,)

    def read(self, body: BodyReader, draft: Draft) -> None:
        def read_one() -> tuple[int, int]:
            blanks, colour = divmod(body.digits(16), 2)
            return colour, blanks

        points = places_of(self.grid, draft.board)
        for index, colour in body.striding(len(points), "g", read_one).items():
            draft.put(self.grid.name, points[index], self.token_for(colour, draft, points[index]))

    def write(self, puzzle: Puzzle) -> str:
        colours = spelt(puzzle, self.grid, self.token_index)
        row = [colours.get(point) for point in places_of(self.grid, puzzle.board)]
        return spell_striding(row, 7, lambda colour, blanks: DIGITS[colour + 2 * blanks])


class DotPairsCodec(BoundCodec):
    """Three symbols on points, with two points to a hexadecimal digit."""

    usage = 'dot_pairs(dots, "b", "g", "w")'
    token_count = exactly(3)
    kinds = (places.POINTS,)

    def read(self, body: BodyReader, draft: Draft) -> None:
        points = places_of(self.grid, draft.board)
        for index, code in body.sparse((len(points) + 1) // 2, "g", lambda: body.digits(16)).items():
            for point, symbol in zip(points[2 * index :], divmod(code, 4), strict=False):
                if symbol:
                    draft.put(self.grid.name, point, self.token_for(symbol - 1, draft, point))

    def write(self, puzzle: Puzzle) -> str:
        symbols = spelt(puzzle, self.grid, self.token_index)
        row = [symbols.get(point, -1) + 1 for point in places_of(self.grid, puzzle.board)] + [0]
        codes = (4 * first + second for first, second in zip(row[::2], row[1::2], strict=False))
        return spell_sparse((DIGITS[code] if code else "" for code in codes), "g")


class PositionCodec(BoundCodec):
    """The column and the row of a grid's only symbol, or if `counted`, the number of cells before it."""

    usage = 'position(start, "S")'
    token_count = exactly(1)
    setting = "counted"

    def read(self, body: BodyReader, draft: Draft) -> None:
        row: int | str
        column: int | str
        if self.settings:
            above, before = divmod(body.decimal(), draft.board.columns)
            row, column = above + 1, before + 1
        else:
            column, row = body.number(), body.number()
        if isinstance(row, str) or isinstance(column, str):
            raise body.damaged()
        if (cell := SQUARES.cell(row, column)) not in draft.board.cells:
            raise body.damaged()
        draft.put(self.grid.name, cell, self.token_for(0, draft, cell))

    def write(self, puzzle: Puzzle) -> str:
        cells = spelt(puzzle, self.grid, self.token_index)
        if len(cells) != 1:
            raise cannot_hold(f"{len(cells)} symbols in `{self.grid.name}`, but just one")
        row, column = SQUARES.position(min(cells))
        if self.settings:
            return str((row - 1) * puzzle.board.columns + column - 1)
        return f"{spell_number(column)}{spell_number(row)}"


class EdgeArrowsCodec(BoundCodec):
    """Arrows across the inner edges, as a grid on edges or as a directed line.

    A grid on edges goes on with the rim's edges at which one arrow leads in and one leads out.
    """

    usage = "edge_arrows(arrows)"

    def suits(self, index: int, given: Given) -> bool:
        return given.kind == (places.LINKS if given.is_line else places.EDGES)

    def read(self, body: BodyReader, draft: Draft) -> None:
        inner, rim = self._spots(draft.board)
        for forward in (False, True):
            index = 0
            while index < len(inner):
                skipped = body.digits(36)
                index += skipped
                if skipped < 35 and index < len(inner):
                    draft.put(self.grid.name, inner[index], self._arrow(inner[index], forward))
                    index += 1
        if not rim:
            return
        for leads_in in (True, False):
            body.expect("/")
            if (index := body.decimal()) >= len(rim):
                raise body.damaged()
            draft.put(self.grid.name, rim[index], self._door(rim[index], leads_in))

    def write(self, puzzle: Puzzle) -> str:
        (inner, rim), clues = self._spots(puzzle.board), puzzle.clues[self.grid.name]
        for place, clue in clues.items():
            if clue not in (self._arrow(place, forward=False), self._arrow(place, forward=True)):
                raise cannot_hold(f"a clue that is no arrow across its edge ({puzzle.board.name(place)})")
        text = ""
        for forward in (False, True):
            text += _spell_gaps((clues.get(place) == self._arrow(place, forward) for place in inner), "z", 35)
        if not rim:
            return text
        for leads_in in (True, False):
            doors = [index for index, edge in enumerate(rim) if clues.get(edge) == self._door(edge, leads_in)]
            if len(doors) != 1:
                raise cannot_hold("a board without just one arrow that leads in, and one that leads out")
            text += f"/{doors[0]}"
        return text

    def _spots(self, board: Board) -> tuple[list[Place], list[Place]]:
        """The places between two cells, and those on the rim."""
        spots = places_of(self.grid, board)
        inner = 2 * board.rows * board.columns - board.rows - board.columns
        return spots[:inner], spots[inner:]

    def _arrow(self, place: Place, forward: bool) -> Clue:
        """The arrow across a place: to the south or the east if `forward`."""
        if self.grid.is_line:
            return Clue((1 if forward else 2,))
        way = places.SOUTH if SQUARES.slot(place)[0] % 2 else places.EAST
        return Clue(arrow=way if forward else way.opposite)

    def _door(self, edge: Place, leads_in: bool) -> Clue:
        return self._arrow(edge, forward=leads_in == (1 in SQUARES.slot(edge)))


def _spell_gaps(filled: Iterable[bool], long_gap: str, length: int) -> str:
    """The number of blanks before each filled place, and any after the last. `long_gap` stands for `length` of them."""
    text, blanks = "", 0
    for is_filled in filled:
        if is_filled:
            text, blanks = text + DIGITS[blanks], 0
        elif (blanks := blanks + 1) == length:
            text, blanks = text + long_gap, 0
    return text + DIGITS[blanks] if blanks else text
