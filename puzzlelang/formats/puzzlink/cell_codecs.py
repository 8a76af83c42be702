"""Codecs that give each place of a grid its clue."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.formats.draft import Draft
from puzzlelang.formats.puzzlink.body import (
    DIGITS,
    Body,
    spell,
    spell_number,
    spell_packed,
    spell_sparse,
    spell_striding,
)
from puzzlelang.formats.puzzlink.codec import (
    ON_BOARD,
    BoundCodec,
    cannot_hold,
    code_of,
    entry_of,
    lone_entry,
    places_of,
    spelt,
)
from puzzlelang.formats.puzzlink.piece_codecs import HEADINGS
from puzzlelang.model.genre import Clue, Codec, Genre, Given
from puzzlelang.model.puzzle import Puzzle

_HIDDEN = Clue(("?",))
_ARROWS = (None, *HEADINGS)
_RING_CODES = ((2, 6, 360), (3, 4, 396), (4, 2, 460))
"""For each length of a list, the base of its entries and the code of its first spelling."""
_VISIT_CODES = {"": (2, 8, 360), "+": (3, 7, 36), "-": (4, 6, 36)}
"""The same for lists with larger entries, by the prefix of the spelling."""


class Numbers(BoundCodec):
    usage, grid_count, kinds = "numbers(top, left)", range(1, 9), ON_BOARD

    def spots(self, board: Board) -> list[tuple[Given, Place]]:
        return [(given, place) for given in self.grids for place in places_of(given, board)]

    def read(self, body: Body, draft: Draft) -> None:
        spots = self.spots(draft.board)
        for index, value in body.sparse(len(spots), "g", body.number).items():
            given, place = spots[index]
            draft.put(given.name, place, Clue((entry_of(given, value),)))

    def write(self, puzzle: Puzzle) -> str:
        def texts_of(given: Given) -> dict[Place, str]:
            return spelt(puzzle, given, lambda clue: spell_number(code_of(given, clue)))

        texts = {given.name: texts_of(given) for given in self.grids}
        return spell_sparse((texts[given.name].get(place, "") for given, place in self.spots(puzzle.board)), "g")


class OptionalNumbers(Numbers):
    usage = "optional_numbers(clues)"

    def read(self, body: Body, draft: Draft) -> None:
        if body.peek() == "." or not body.is_finished:
            super().read(body, draft)

    def write(self, puzzle: Puzzle) -> str:
        return super().write(puzzle) if any(puzzle.clues[given.name] for given in self.grids) else ""


class Symbols(BoundCodec):
    """The site numbers its symbols from 0. A last token that is written after a `?` stands for the site's `?`."""

    usage, token_count = 'symbols(clues, "x", "o")', range(1, 257)

    def __init__(self, codec: Codec, genre: Genre) -> None:
        *others, last = codec.args or ("",)
        self.codes: list[int | str] = list(range(len(others)))
        if others and isinstance(last, str) and last.startswith("?") and last != "?":
            codec, self.codes[-1] = codec._replace(args=(*others, last[1:])), "?"
        super().__init__(codec, genre)

    def read(self, body: Body, draft: Draft) -> None:
        cells = places_of(self.grid, draft.board)
        for index, value in body.sparse(len(cells), "g", body.number).items():
            clue = self.token_for(self.codes.index(value) if value in self.codes else -1, draft, cells[index])
            draft.put(self.grid.name, cells[index], clue)

    def write(self, puzzle: Puzzle) -> str:
        indices = spelt(puzzle, self.grid, self.token_index)
        texts = {cell: spell_number(self.codes[index]) for cell, index in indices.items()}
        return spell_sparse((texts.get(cell) or "" for cell in places_of(self.grid, puzzle.board)), "g")


class Base36(BoundCodec):
    usage, kinds, base = "base36(clues)", ON_BOARD, 36

    def read(self, body: Body, draft: Draft) -> None:
        for cell in places_of(self.grid, draft.board):
            if body.accept("%@"):
                draft.put(self.grid.name, cell, _HIDDEN)
            elif not body.accept("."):
                draft.put(self.grid.name, cell, Clue((body.digits(self.base, 2 if body.accept("-") else 1),)))

    def write(self, puzzle: Puzzle) -> str:
        def spell_clue(clue: Clue) -> str | None:
            value = lone_entry(clue)
            if isinstance(value, str) or not 0 <= value < self.base**2:
                return "@" if value == "?" else None
            return DIGITS[value] if value < self.base else "-" + spell(value, self.base, 2)

        texts = spelt(puzzle, self.grid, spell_clue)
        return "".join(texts.get(cell, ".") for cell in places_of(self.grid, puzzle.board))


class Base32(Base36):
    usage, base = "base32(top)", 32

    def write(self, puzzle: Puzzle) -> str:
        if set(text := super().write(puzzle)) & set(".@"):
            raise cannot_hold(f"a place without a number in `{self.grid.name}`")
        return text


class Circles(BoundCodec):
    usage, token_count = 'circles(clues, "w", "b")', range(2, 3)
    kinds = (places.CELLS, places.VERTICES, places.LINKS, places.EDGES)
    base, per_digit = 3, 3

    def read(self, body: Body, draft: Draft) -> None:
        cells = places_of(self.grid, draft.board)
        for cell, value in zip(cells, body.packed(len(cells), self.base, self.per_digit), strict=True):
            if value:
                draft.put(self.grid.name, cell, self.token_for(value - 1, draft, cell))

    def write(self, puzzle: Puzzle) -> str:
        indices = spelt(puzzle, self.grid, self.token_index)
        values = [indices.get(cell, -1) + 1 for cell in places_of(self.grid, puzzle.board)]
        return spell_packed(values, self.base, self.per_digit)


class Bits(Circles):
    usage, token_count = 'bits(clues, "#")', range(1, 2)
    base, per_digit = 2, 5


class Zeros(BoundCodec):
    usage, token_count = 'zeros(clues, "o")', range(1, 2)

    def read(self, body: Body, draft: Draft) -> None:
        cells = places_of(self.grid, draft.board)
        for cell, bit in zip(cells, body.packed(len(cells), 2, 5), strict=True):
            if not bit:
                draft.put(self.grid.name, cell, self.token_for(0, draft, cell))

    def write(self, puzzle: Puzzle) -> str:
        filled = spelt(puzzle, self.grid, self.token_index)
        return spell_packed([cell not in filled for cell in places_of(self.grid, puzzle.board)], 2, 5)


class OptionalBits(Bits):
    usage = 'optional_bits(blocks, "#")'

    def read(self, body: Body, draft: Draft) -> None:
        if not body.is_finished:
            super().read(body, draft)

    def write(self, puzzle: Puzzle) -> str:
        return super().write(puzzle) if puzzle.clues[self.grid.name] else ""


class Gaps(BoundCodec):
    usage, token_count = 'gaps(clues, "t")', range(1, 2)

    def read(self, body: Body, draft: Draft) -> None:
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


class Dots(BoundCodec):
    usage, token_count, kinds = 'dots(dots, "w", "b")', range(2, 3), (places.POINTS,)

    def read(self, body: Body, draft: Draft) -> None:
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


class Rings(BoundCodec):
    usage = "rings(clues)"

    def read(self, body: Body, draft: Draft) -> None:
        def read_one() -> tuple[int | str, ...]:
            if body.accept("."):
                return ("?",)
            first = body.digits(16)
            if first < 10:
                return (1, 1, 1, 1) if first == 9 else (first,)
            code = 36 * first + body.digits(36)
            for length, base, start in _RING_CODES:
                if code - start < base**length:
                    return tuple((code - start) // base**power % base or "?" for power in reversed(range(length)))
            raise body.damaged()

        cells = places_of(self.grid, draft.board)
        for index, entries in body.sparse(len(cells), "g", read_one).items():
            draft.put(self.grid.name, cells[index], Clue(entries))

    def write(self, puzzle: Puzzle) -> str:
        texts = spelt(puzzle, self.grid, self._spell)
        return spell_sparse((texts.get(cell, "") for cell in places_of(self.grid, puzzle.board)), "g")

    @staticmethod
    def _spell(clue: Clue) -> str | None:
        if clue.entries == (1, 1, 1, 1):
            return "9"
        for length, base, start in _RING_CODES:
            if len(clue.entries) == length and all(entry in ("?", *range(1, base)) for entry in clue.entries):
                values = (entry if isinstance(entry, int) else 0 for entry in reversed(clue.entries))
                return spell(start + sum(value * base**power for power, value in enumerate(values)), 36, 2)
        return spell_number(lone_entry(clue)) if lone_entry(clue) in ("?", *range(9)) else None


class Visits(BoundCodec):
    usage = "visits(clues)"

    def read(self, body: Body, draft: Draft) -> None:
        def read_one() -> tuple[int | str, ...]:
            if body.peek() in tuple(".012345678"):
                return (body.number(),)
            length, base, start = _VISIT_CODES[body.accept("+-")]
            if not 0 <= (code := body.digits(36, 2) - start) < base**length:
                raise body.damaged()
            return tuple(code // base**power % base or "?" for power in reversed(range(length)))

        cells = places_of(self.grid, draft.board)
        for index, entries in body.sparse(len(cells), "g", read_one).items():
            draft.put(self.grid.name, cells[index], Clue(entries))

    def write(self, puzzle: Puzzle) -> str:
        texts = spelt(puzzle, self.grid, self._spell)
        return spell_sparse((texts.get(cell, "") for cell in places_of(self.grid, puzzle.board)), "g")

    @staticmethod
    def _spell(clue: Clue) -> str | None:
        for prefix, (length, base, start) in _VISIT_CODES.items():
            if len(clue.entries) == length and all(entry in ("?", *range(1, base)) for entry in clue.entries):
                code = start + int("".join(map(str, clue.entries)).replace("?", "0"), base)
                return prefix + spell(code, 36, 2) if code < 36**2 else None
        return spell_number(lone_entry(clue)) if lone_entry(clue) in ("?", *range(9)) else None


class Arrows(BoundCodec):
    """Numbers with arrows. A second grid takes the numbers that have none."""

    usage, grid_count = "arrows(clues)", range(1, 3)

    def read(self, body: Body, draft: Draft) -> None:
        def read_one() -> tuple[Given, Clue]:
            is_plain = body.peek() in ("0", "5")
            return self.grids[-1] if is_plain else self.grid, _read_arrow(body)

        cells = places_of(self.grid, draft.board)
        for index, (given, clue) in body.sparse(len(cells), "a", read_one).items():
            draft.put(given.name, cells[index], clue)

    def write(self, puzzle: Puzzle) -> str:
        texts = spelt(puzzle, self.grid, _spell_arrow)
        for plain in self.grids[1:]:
            if both := texts.keys() & puzzle.clues[plain.name].keys():
                raise cannot_hold(f"two clues in one cell ({puzzle.board.name(min(both))})")
            texts = {cell: "+" if text == "0." else text for cell, text in texts.items()}
            texts |= spelt(puzzle, plain, _spell_heading)
        return spell_sparse((texts.get(cell, "") for cell in places_of(self.grid, puzzle.board)), "a")


class Walls(BoundCodec):
    usage, grid_count, token_count = 'walls(clues, walls, "g", "w", "b")', range(2, 3), range(3, 4)

    def read(self, body: Body, draft: Draft) -> None:
        cells = places_of(self.grid, draft.board)
        for index, (colour, clue) in body.sparse(len(cells), "a", lambda: (body.digits(3), _read_arrow(body))).items():
            draft.put(self.grids[1].name, cells[index], self.token_for(colour, draft, cells[index]))
            if clue != _HIDDEN:
                draft.put(self.grid.name, cells[index], clue)

    def write(self, puzzle: Puzzle) -> str:
        arrows, colours = spelt(puzzle, self.grid, _spell_arrow), spelt(puzzle, self.grids[1], self.token_index)
        if bare := arrows.keys() - colours.keys():
            raise cannot_hold(f"a clue without its `{self.grids[1].name}` token ({puzzle.board.name(min(bare))})")
        texts = {cell: f"{colour}{arrows.get(cell, '0.')}" for cell, colour in colours.items()}
        return spell_sparse((texts.get(cell, "") for cell in places_of(self.grid, puzzle.board)), "a")


def _read_arrow(body: Body) -> Clue:
    if body.accept("+"):
        return _HIDDEN
    width, heading = (2, body.digits(5)) if body.accept("-") else divmod(body.digits(10), 5)
    return Clue(("?" if not width and body.accept(".") else body.digits(16, width + 1),), _ARROWS[heading])


def _spell_arrow(clue: Clue) -> str | None:
    return _spell_heading(clue) if clue.arrow or clue == _HIDDEN else None


def _spell_heading(clue: Clue) -> str | None:
    value = lone_entry(clue._replace(arrow=None))
    if clue.arrow not in _ARROWS:
        return None
    heading = _ARROWS.index(clue.arrow)
    if isinstance(value, str) or not 0 <= value < 4096:
        return f"{heading}." if value == "?" else None
    return f"{heading}{value:x}" if value < 16 else f"{heading + 5}{value:x}" if value < 256 else f"-{heading}{value:x}"
