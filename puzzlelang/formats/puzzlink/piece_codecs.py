"""Codecs for banks of shapes, and for clues that point."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.draft import Draft
from puzzlelang.formats.puzzlink.body import DIGITS, Body, spell_number, spell_packed, spell_sparse
from puzzlelang.formats.puzzlink.codec import BoundCodec, cannot_hold, places_of, spelt
from puzzlelang.formats.tokens import parse_clue
from puzzlelang.model.genre import Clue, Given
from puzzlelang.model.grids.tokens import ARROWS
from puzzlelang.model.puzzle import Puzzle

HEADINGS = (places.NORTH, places.SOUTH, places.WEST, places.EAST)
"""The site numbers these from 1."""
_BANKS = {"p": "pentominoes", "t": "tetrominoes", "d": "2*tetrominoes"}


def read_shape(body: Body) -> str:
    """The pattern of the next piece of a bank."""
    body.expect("/")
    width, height = body.digits(36), body.digits(36)
    bits: list[int] = []
    while len(bits) < width * height and body.peek() not in ("", "/"):  # trailing zeros are left out
        bits += body.packed(min(width * height - len(bits), 5), 2, 5)
    signs = "".join(".#"[bit] for bit in bits).ljust(width * height, ".")
    return "/".join(signs[row * width : (row + 1) * width] for row in range(height))


class Bank(BoundCodec):
    usage, kinds = "bank(bank)", (places.WHOLE,)

    def read(self, body: Body, draft: Draft) -> None:
        body.expect("/")
        text = (
            _BANKS.get(body.take()) if body.accept("/") else ",".join(read_shape(body) for _ in range(body.decimal()))
        )
        if not text or not (clue := parse_clue(self.grid, text, self.genre)):
            raise PuzzlelangError(f"the link has no shapes that `{self.grid.name}` can hold")
        draft.put(self.grid.name, places.PARAMETER, clue)

    def write(self, puzzle: Puzzle) -> str:
        clue = puzzle.clues[self.grid.name][places.PARAMETER]
        for key, text in _BANKS.items():
            if clue == parse_clue(self.grid, text, self.genre):
                return f"//{key}"
        shapes = [shape.split("/") for shape, n in zip(clue.shapes, clue.entries, strict=True) for _ in range(int(n))]
        pieces = (
            DIGITS[len(rows[0])] + DIGITS[len(rows)] + spell_packed([sign == "#" for sign in "".join(rows)], 2, 5)
            for rows in shapes
        )
        return "/".join(("", str(len(shapes)), *pieces))


class CodedCells(BoundCodec):
    """A clue as one hexadecimal number, by `clue_of` and `code_of`."""

    def clue_of(self, code: int) -> Clue | None:
        raise NotImplementedError

    def code_of(self, clue: Clue) -> int | None:
        raise NotImplementedError

    def read(self, body: Body, draft: Draft) -> None:
        def read_one() -> Clue:
            code = body.number()
            if isinstance(code, str) or not (clue := self.clue_of(code)):
                raise body.damaged()
            return clue

        cells = places_of(self.grid, draft.board)
        for index, clue in body.sparse(len(cells), "g", read_one).items():
            draft.put(self.grid.name, cells[index], clue)

    def write(self, puzzle: Puzzle) -> str:
        texts = spelt(
            puzzle, self.grid, lambda clue: None if (code := self.code_of(clue)) is None else spell_number(code)
        )
        return spell_sparse((texts.get(cell, "") for cell in places_of(self.grid, puzzle.board)), "g")


class ArrowBits(CodedCells):
    """Several arrows in a cell, with a bit for each."""

    usage = "arrow_bits(clues)"

    def clue_of(self, code: int) -> Clue | None:
        token = "".join(ARROWS[way] for bit, way in enumerate(HEADINGS) if code >> bit & 1)
        return parse_clue(self.grid, token, self.genre) if code < 16 else None

    def code_of(self, clue: Clue) -> int | None:
        return next((code for code in range(1, 16) if self.clue_of(code) == clue), None)


class ArrowLists(CodedCells):
    """A decimal number of the arrow's heading and then the list's digits, with 0 for `?`. The token stands for 0."""

    usage, token_count = 'arrow_lists(clues, "#")', range(1, 2)

    def clue_of(self, code: int) -> Clue | None:
        heading, *digits = map(int, str(code))
        if not digits:
            return self.tokens[0]
        return Clue(tuple(digit or "?" for digit in digits), HEADINGS[heading - 1]) if heading <= 4 else None

    def code_of(self, clue: Clue) -> int | None:
        if clue.arrow in HEADINGS and all(entry in ("?", *range(1, 10)) for entry in clue.entries):
            return int("".join(map(str, (HEADINGS.index(clue.arrow) + 1, *clue.entries))).replace("?", "0"))
        return 0 if clue == self.tokens[0] else None


class Compasses(BoundCodec):
    """Four numbers in a cell, with `.` for a missing one. `_` is a hole."""

    usage, holds_holes = "compasses(clues)", True

    def read(self, body: Body, draft: Draft) -> None:
        def read_one() -> Clue | None:
            if body.accept("_"):
                return None
            numbers = {way: number for way in HEADINGS if (number := body.number()) != "?"}
            ways = tuple(way for way in self.grid.arrows if way in numbers)
            return Clue(tuple(numbers[way] for way in ways), ways=ways)

        cells = places_of(self.grid, draft.board)
        found = {cells[index]: clue for index, clue in body.sparse(len(cells), "g", read_one).items()}
        for cell, clue in found.items():
            if clue is not None:
                draft.put(self.grid.name, cell, clue)
        if holes := frozenset(cell for cell, clue in found.items() if clue is None):
            draft.cut_holes(holes)

    def write(self, puzzle: Puzzle) -> str:
        def spell_clue(clue: Clue) -> str | None:
            numbers = dict(zip(clue.ways, clue.entries, strict=True))
            texts = [spell_number(numbers.get(way, "?")) or "" for way in HEADINGS]
            return "".join(texts) if all(texts) else None

        texts = spelt(puzzle, self.grid, spell_clue) | dict.fromkeys(puzzle.board.holes, "_")
        return spell_sparse((texts.get(cell, "") for cell in places_of(self.grid, puzzle.board)), "g")


class EdgeArrows(BoundCodec):
    """Arrows across the inner edges, and then the rim's edges at which one leads in and one leads out."""

    usage, kinds = "edge_arrows(arrows)", (places.EDGES,)

    def read(self, body: Body, draft: Draft) -> None:
        inner, rim = _edges(self.grid, draft.board)
        for forward in (False, True):
            index = 0
            while index < len(inner):
                skipped = body.digits(36)
                index += skipped
                if skipped < 35 and index < len(inner):
                    draft.put(self.grid.name, inner[index], _across(inner[index], forward))
                    index += 1
        for leads_in in (True, False):
            body.expect("/")
            if (index := body.decimal()) >= len(rim):
                raise body.damaged()
            draft.put(self.grid.name, rim[index], _door(rim[index], leads_in))

    def write(self, puzzle: Puzzle) -> str:
        (inner, rim), clues = _edges(self.grid, puzzle.board), puzzle.clues[self.grid.name]
        text = ""
        for forward in (False, True):
            *gaps, rest = map(len, "".join(".x"[clues.get(e) == _across(e, forward)] for e in inner).split("x"))
            text += "".join("z" * (gap // 35) + DIGITS[gap % 35] for gap in gaps)
            text += "z" * (rest // 35) + DIGITS[rest % 35] * (rest % 35 > 0)
        for leads_in in (True, False):
            doors = [index for index, edge in enumerate(rim) if clues.get(edge) == _door(edge, leads_in)]
            if len(doors) != 1:
                raise cannot_hold("a board without just one arrow that leads in, and one that leads out")
            text += f"/{doors[0]}"
        return text


def _edges(given: Given, board: Board) -> tuple[list[Place], list[Place]]:
    """The inner edges, and those of the rim."""
    edges, on_rim = places_of(given, board), 2 * (board.rows + board.columns)
    return edges[:-on_rim], edges[-on_rim:]


def _across(edge: Place, forward: bool) -> Clue:
    """The arrow across an edge: to the south or the east if `forward`."""
    way = places.SOUTH if SQUARES.slot(edge)[0] % 2 else places.EAST
    return Clue(arrow=way if forward else way.opposite)


def _door(edge: Place, leads_in: bool) -> Clue:
    return _across(edge, forward=leads_in == (1 in SQUARES.slot(edge)))
