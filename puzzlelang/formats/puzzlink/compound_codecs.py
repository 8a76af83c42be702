"""Codecs in which one code stands for several things, or several codes for one clue."""

from __future__ import annotations

from itertools import groupby

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.formats.draft import Draft
from puzzlelang.formats.puzzlink.body import DIGITS, Body, spell_number, spell_sparse
from puzzlelang.formats.puzzlink.cell_codecs import Numbers
from puzzlelang.formats.puzzlink.codec import BoundCodec, cannot_hold, lone_entry, places_of, spelt
from puzzlelang.model.genre import Clue, Given
from puzzlelang.model.puzzle import Puzzle


class Coloured(BoundCodec):
    """A symbol, and on it a number or none: the code is the number times the count of symbols, plus the symbol's."""

    usage, grid_count, token_count = 'coloured(clues, circles, "w", "b")', range(2, 3), range(2, 10)

    def read(self, body: Body, draft: Draft) -> None:
        cells = places_of(self.grid, draft.board)
        for index, code in body.sparse(len(cells), "g", body.number).items():
            number, colour = divmod(code, len(self.tokens)) if isinstance(code, int) else (0, -1)
            draft.put(self.grids[1].name, cells[index], self.token_for(colour, draft, cells[index]))
            if number:
                draft.put(self.grid.name, cells[index], Clue((number,)))

    def write(self, puzzle: Puzzle) -> str:
        def code_of(clue: Clue) -> int | None:
            number = lone_entry(clue)
            return number * len(self.tokens) if isinstance(number, int) and 0 < number < 1000 else None

        numbers, colours = spelt(puzzle, self.grid, code_of), spelt(puzzle, self.grids[1], self.token_index)
        if bare := numbers.keys() - colours.keys():
            raise cannot_hold(f"a clue without its `{self.grids[1].name}` token ({puzzle.board.name(min(bare))})")
        texts = {cell: spell_number(numbers.get(cell, 0) + colour) for cell, colour in colours.items()}
        return spell_sparse((texts.get(cell) or "" for cell in places_of(self.grid, puzzle.board)), "g")


class TwoNumbers(BoundCodec):
    """Numbers in two grids, of which the second has its own prefixes."""

    usage, grid_count = "two_numbers(clues, sums)", range(2, 3)

    def read(self, body: Body, draft: Draft) -> None:
        def read_one() -> tuple[Given, int | str]:
            if prefix := body.accept("ghi"):
                return self.grids[1], "?" if prefix == "h" else body.digits(16, 2 if prefix == "g" else 1)
            return self.grid, body.number()

        cells = places_of(self.grid, draft.board)
        for index, (given, number) in body.sparse(len(cells), "j", read_one).items():
            draft.put(given.name, cells[index], Clue((number,)))

    def write(self, puzzle: Puzzle) -> str:
        codes = {Clue((n,)): f"i{n:x}" if n < 16 else f"g{n:x}" for n in range(256)} | {Clue(("?",)): "h"}
        first = spelt(puzzle, self.grid, lambda clue: spell_number(clue.entries[0]))
        second = spelt(puzzle, self.grids[1], codes.get)
        if first.keys() & second.keys():
            raise cannot_hold("two numbers in one cell")
        return spell_sparse(((first | second).get(cell, "") for cell in places_of(self.grid, puzzle.board)), "j")


class DotPairs(BoundCodec):
    """Three symbols on points, with two points to a hexadecimal digit."""

    usage, token_count, kinds = 'dot_pairs(dots, "b", "g", "w")', range(3, 4), (places.POINTS,)

    def read(self, body: Body, draft: Draft) -> None:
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


class Stacks(Numbers):
    """Numbers outside the board, where the grids of one side take turns, the nearest to the board first."""

    usage = "stacks(top_minus, top_plus, left_minus, left_plus)"

    def spots(self, board: Board) -> list[tuple[Given, Place]]:
        sides = (list(grids) for _, grids in groupby(self.grids, lambda given: given.kind))
        return [(given, place) for side in sides for place in places_of(side[0], board) for given in side]


class DigitLists(BoundCodec):
    """Lists of single digits, with 0 for `?`. A letter is the number of steps to the next list."""

    usage = "digit_lists(clues)"

    def suits(self, index: int, given: Given) -> bool:
        return given.form == "list" and super().suits(index, given)

    def read(self, body: Body, draft: Draft) -> None:
        cells, index = places_of(self.grid, draft.board), 0
        while index < len(cells):
            entries: list[int | str] = []
            while digit := body.accept(DIGITS[:10]):
                entries.append(int(digit) or "?")
            if entries:
                draft.put(self.grid.name, cells[index], Clue(tuple(entries)))
            if entries and index + 1 == len(cells) and not body.peek().isalpha():
                return
            index += body.digits(36) - 9
        if index > len(cells):
            raise body.damaged()

    def write(self, puzzle: Puzzle) -> str:
        def spell_clue(clue: Clue) -> str | None:
            fits = clue.entries and all(entry in ("?", *range(1, 10)) for entry in clue.entries)
            return "".join(map(str, clue.entries)).replace("?", "0") if fits else None

        texts = spelt(puzzle, self.grid, spell_clue)
        steps = "".join(texts.get(cell, "") + "-" for cell in places_of(self.grid, puzzle.board))
        return spell_sparse((character.strip("-") for character in steps), "a")


class Position(BoundCodec):
    """The column and the row of a grid's only symbol."""

    usage, token_count = 'position(start, "S")', range(1, 2)

    def read(self, body: Body, draft: Draft) -> None:
        column, row = body.number(), body.number()
        if (
            isinstance(row, str)
            or isinstance(column, str)
            or (cell := SQUARES.cell(row, column)) not in draft.board.cells
        ):
            raise body.damaged()
        draft.put(self.grid.name, cell, self.token_for(0, draft, cell))

    def write(self, puzzle: Puzzle) -> str:
        cells = spelt(puzzle, self.grid, self.token_index)
        if len(cells) != 1:
            raise cannot_hold(f"{len(cells)} symbols in `{self.grid.name}`, but just one")
        return "".join(spell_number(number) or "" for number in reversed(SQUARES.position(min(cells))))


class Slash(BoundCodec):
    usage, grid_count = "slash()", range(1)

    def read(self, body: Body, draft: Draft) -> None:
        if body.peek():
            body.expect("/")

    def write(self, puzzle: Puzzle) -> str:
        return "/"
