"""Codecs for numbers, alone or with an arrow, a colour or a partner."""

from __future__ import annotations

from itertools import groupby

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.formats.draft import HIDDEN, Draft
from puzzlelang.formats.puzzlink.body import DIGITS, LETTER_DIGITS, BodyReader, spell, spell_number, spell_sparse
from puzzlelang.formats.puzzlink.clues import HEADINGS, clue_of, code_of, lone_entry
from puzzlelang.formats.puzzlink.codec import BoundCodec, between, cannot_hold, exactly, places_of, spelt
from puzzlelang.model.genre import Clue, Given
from puzzlelang.model.grids.arrows import Compasses
from puzzlelang.model.puzzle import Puzzle

_ARROWS = (None, *HEADINGS)
_CELLS_VERTICES_OR_A_SIDE = (places.CELLS, places.VERTICES, *(frozenset({side}) for side in places.OUTSIDE))


class NumbersCodec(BoundCodec):
    """Hexadecimal numbers and `?`, in one grid after the other."""

    usage = "numbers(top, left)"
    grid_count = between(1, 8)
    kinds = _CELLS_VERTICES_OR_A_SIDE

    def spots(self, board: Board) -> list[tuple[Given, Place]]:
        return [(given, place) for given in self.grids for place in places_of(given, board)]

    def read(self, body: BodyReader, draft: Draft) -> None:
        spots = self.spots(draft.board)
        for index, value in body.sparse(len(spots), "g", body.number).items():
            given, place = spots[index]
            draft.put(given.name, place, clue_of(given, value))

    def write(self, puzzle: Puzzle) -> str:
        def texts_of(given: Given) -> dict[Place, str]:
            return spelt(puzzle, given, lambda clue: spell_number(code_of(given, clue)))

        texts = {given.name: texts_of(given) for given in self.grids}
        return spell_sparse((texts[given.name].get(place, "") for given, place in self.spots(puzzle.board)), "g")


class OptionalNumbersCodec(NumbersCodec):
    """The same, which a link leaves out if there are none."""

    usage = "optional_numbers(clues)"

    def read(self, body: BodyReader, draft: Draft) -> None:
        if body.peek() == "." or not body.is_finished:
            super().read(body, draft)

    def write(self, puzzle: Puzzle) -> str:
        return super().write(puzzle) if any(puzzle.clues[given.name] for given in self.grids) else ""


class StacksCodec(NumbersCodec):
    """Numbers outside the board, where the grids of one side take turns, the nearest to the board first."""

    usage = "stacks(top_minus, top_plus, left_minus, left_plus)"

    def spots(self, board: Board) -> list[tuple[Given, Place]]:
        sides = (list(grids) for _, grids in groupby(self.grids, lambda given: given.kind))
        return [(given, place) for side in sides for place in places_of(side[0], board) for given in side]


class Base36Codec(BoundCodec):
    """A character for every place, with `.` for a blank. A smaller base may follow the grid, and has no blanks."""

    usage = "base36(clues)"
    kinds = _CELLS_VERTICES_OR_A_SIDE
    setting = r"base (?P<base>[12][0-9]|3[0-5])"

    @property
    def base(self) -> int:
        return int(self.settings[0]["base"]) if self.settings else 36

    def read(self, body: BodyReader, draft: Draft) -> None:
        for cell in places_of(self.grid, draft.board):
            if body.accept("%@"):
                draft.put(self.grid.name, cell, HIDDEN)
            elif not body.accept("."):
                draft.put(self.grid.name, cell, Clue((body.digits(self.base, 2 if body.accept("-") else 1),)))

    def write(self, puzzle: Puzzle) -> str:
        def spell_clue(clue: Clue) -> str | None:
            value = lone_entry(clue)
            if isinstance(value, str) or not 0 <= value < self.base**2:
                return "@" if value == "?" else None
            return DIGITS[value] if value < self.base else "-" + spell(value, self.base, 2)

        texts = spelt(puzzle, self.grid, spell_clue)
        text = "".join(texts.get(cell, ".") for cell in places_of(self.grid, puzzle.board))
        if self.settings and set(text) & set(".@"):
            raise cannot_hold(f"a place without a number in `{self.grid.name}`")
        return text


class ColouredCodec(BoundCodec):
    """A symbol, and on it a number or none: the code is the number times the count of symbols, plus the symbol's."""

    usage = 'coloured(clues, circles, "w", "b")'
    grid_count = exactly(2)
    token_count = between(2, 9)

    def read(self, body: BodyReader, draft: Draft) -> None:
        cells = places_of(self.grid, draft.board)
        for index, code in body.sparse(len(cells), "g", body.number).items():
            number, colour = divmod(code, len(self.tokens)) if isinstance(code, int) else (0, -1)
            draft.put(self.grids[1].name, cells[index], self.token_for(colour, draft, cells[index]))
            if number:
                draft.put(self.grid.name, cells[index], Clue((number,)))

    def write(self, puzzle: Puzzle) -> str:
        def code(clue: Clue) -> int | None:
            number = lone_entry(clue)
            return number * len(self.tokens) if isinstance(number, int) and 0 < number < 1000 else None

        numbers, colours = spelt(puzzle, self.grid, code), spelt(puzzle, self.grids[1], self.token_index)
        _require_symbols(puzzle, *self.grids)
        texts = {cell: spell_number(numbers.get(cell, 0) + colour) for cell, colour in colours.items()}
        return spell_sparse((texts.get(cell) or "" for cell in places_of(self.grid, puzzle.board)), "g")


class ArrowsCodec(BoundCodec):
    """Numbers with arrows. A second grid takes the numbers that have none."""

    usage = "arrows(clues)"
    grid_count = between(1, 2)

    def read(self, body: BodyReader, draft: Draft) -> None:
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


class WallsCodec(BoundCodec):
    """Numbers with arrows, each after the symbol that it stands on."""

    usage = 'walls(clues, walls, "g", "w", "b")'
    grid_count = exactly(2)
    token_count = exactly(3)

    def read(self, body: BodyReader, draft: Draft) -> None:
        cells = places_of(self.grid, draft.board)
        for index, (colour, clue) in body.sparse(len(cells), "a", lambda: (body.digits(3), _read_arrow(body))).items():
            draft.put(self.grids[1].name, cells[index], self.token_for(colour, draft, cells[index]))
            if clue != HIDDEN:
                draft.put(self.grid.name, cells[index], clue)

    def write(self, puzzle: Puzzle) -> str:
        arrows, colours = spelt(puzzle, self.grid, _spell_arrow), spelt(puzzle, self.grids[1], self.token_index)
        _require_symbols(puzzle, *self.grids)
        texts = {cell: f"{colour}{arrows.get(cell, '0.')}" for cell, colour in colours.items()}
        return spell_sparse((texts.get(cell, "") for cell in places_of(self.grid, puzzle.board)), "a")


class CompassesCodec(BoundCodec):
    """Four numbers in a cell, with `.` for a missing one. `_` is a hole."""

    usage = "compasses(clues)"
    holds_holes = True

    def suits(self, index: int, given: Given) -> bool:
        return isinstance(given.content, Compasses) and super().suits(index, given)

    def read(self, body: BodyReader, draft: Draft) -> None:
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
            if clue.symbol or "?" in clue.entries:
                return None
            numbers = dict(zip(clue.ways, clue.entries, strict=True))
            texts = [spell_number(numbers.get(way, "?")) or "" for way in HEADINGS]
            return "".join(texts) if all(texts) else None

        texts = spelt(puzzle, self.grid, spell_clue) | dict.fromkeys(puzzle.board.holes, "_")
        return spell_sparse((texts.get(cell, "") for cell in places_of(self.grid, puzzle.board)), "g")


class SumsCodec(BoundCodec):
    """Blocks with a sum down and a sum across. Those of the first row and column come last."""

    usage = 'sums(across, down, clues, "#")'
    grid_count = exactly(3)
    token_count = exactly(1)
    margin = 1

    def read(self, body: BodyReader, draft: Draft) -> None:
        def read_sum() -> int:
            character = body.take()
            if character not in LETTER_DIGITS + "-.":
                raise body.damaged()
            return max(LETTER_DIGITS.find(character), 0)

        across, down, blocks = (given.name for given in self.grids)
        rim, inner = _rim_and_inner(draft.board)
        pairs = body.sparse(len(inner), "k", lambda: (0, 0) if body.accept(".") else (read_sum(), read_sum()))
        filled = {inner[index]: pair for index, pair in pairs.items()}
        sums = {
            (name, cell): value
            for cell, pair in filled.items()
            for name, value in zip((down, across), pair, strict=True)
        }
        sums |= {slot: read_sum() for slot in self._rim_slots(draft.board, set(filled))}
        for cell in [*rim, *filled]:
            draft.put(blocks, cell, self.token_for(0, draft, cell))
        for (name, cell), value in sums.items():
            if value:
                draft.put(name, cell, Clue((value,)))

    def write(self, puzzle: Puzzle) -> str:
        codes = {Clue((value,)): character for value, character in enumerate(LETTER_DIGITS) if value}
        across, down, _ = (given.name for given in self.grids)
        sums = {
            (given.name, cell): text
            for given in self.grids[:2]
            for cell, text in spelt(puzzle, given, codes.get).items()
        }
        blocks = set(spelt(puzzle, self.grids[2], self.token_index))
        rim, inner = _rim_and_inner(puzzle.board)
        if not inner or not blocks.issuperset(rim):
            raise cannot_hold("a board unless its first row and column are blocks, with cells beyond them")
        pairs = [sums.pop((down, c), "-") + sums.pop((across, c), "-") if c in blocks else "" for c in inner]
        outer = [sums.pop(slot, "-") for slot in self._rim_slots(puzzle.board, blocks)]
        if sums:
            raise cannot_hold(f"a sum with no run ({puzzle.board.name(min(sums)[1])})")
        return spell_sparse(("." if pair == "--" else pair for pair in pairs), "k") + "".join(outer)

    def _rim_slots(self, board: Board, blocks: set[Place]) -> list[tuple[str, Place]]:
        """The sums in the first row and column that have a run."""
        across, down, _ = (given.name for given in self.grids)
        above = [(down, SQUARES.cell(1, c)) for c in range(2, board.columns + 1) if SQUARES.cell(2, c) not in blocks]
        beside = [(across, SQUARES.cell(r, 1)) for r in range(2, board.rows + 1) if SQUARES.cell(r, 2) not in blocks]
        return above + beside


def _require_symbols(puzzle: Puzzle, numbers: Given, symbols: Given) -> None:
    """Refuses a number that stands on no symbol."""
    if bare := puzzle.clues[numbers.name].keys() - puzzle.clues[symbols.name].keys():
        raise cannot_hold(f"a clue without its `{symbols.name}` token ({puzzle.board.name(min(bare))})")


def _read_arrow(body: BodyReader) -> Clue:
    """A heading and one hexadecimal digit; two digits if 5 is added to the heading, and three after a `-`."""
    if body.accept("+"):
        return HIDDEN
    further_digits, heading = (2, body.digits(5)) if body.accept("-") else divmod(body.digits(10), 5)
    is_hidden = not further_digits and body.accept(".")
    return Clue(("?" if is_hidden else body.digits(16, 1 + further_digits),), _ARROWS[heading])


def _spell_arrow(clue: Clue) -> str | None:
    return _spell_heading(clue) if clue.arrow or clue == HIDDEN else None


def _spell_heading(clue: Clue) -> str | None:
    """What `_read_arrow` reads as this clue, which may lack its arrow."""
    value = lone_entry(clue._replace(arrow=None))
    if clue.arrow not in _ARROWS:
        return None
    heading = _ARROWS.index(clue.arrow)
    if isinstance(value, str) or not 0 <= value < 4096:
        return f"{heading}." if value == "?" else None
    if value < 16:
        return f"{heading}{value:x}"
    return f"{heading + 5}{value:x}" if value < 256 else f"-{heading}{value:x}"


def _rim_and_inner(board: Board) -> tuple[list[Place], list[Place]]:
    cells = sorted(board.cells)
    return [c for c in cells if 1 in SQUARES.position(c)], [c for c in cells if 1 not in SQUARES.position(c)]
