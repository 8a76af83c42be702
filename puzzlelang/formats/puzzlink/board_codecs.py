"""Codecs for regions, lists outside the board, sums on blocks, and parameters."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place, Sort
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.draft import Draft, labels_of
from puzzlelang.formats.puzzlink.body import DIGITS, Body, spell_number, spell_packed, spell_sparse
from puzzlelang.formats.puzzlink.codec import Step, cannot_hold, lone_entry, places_of, spelt
from puzzlelang.formats.wording import cell_name, describe_place
from puzzlelang.model.genre import Clue, Given
from puzzlelang.model.puzzle import Puzzle

_SUMS = DIGITS[:20] + DIGITS[10:].upper()
_FLEETS = {
    key: [n for n in range(top, 0, -1) for _ in range(top + 1 - n)] for key, top in zip("cde", (3, 4, 5), strict=True)
}


class Borders(Step):
    usage = "borders(regions)"

    def suits(self, index: int, given: Given) -> bool:
        return given.form == "regions"

    def read(self, body: Body, draft: Draft) -> None:
        borders: set[Place] = set()
        for links in _links(draft.board):
            borders.update(link for link, bit in zip(links, body.packed(len(links), 2, 5), strict=True) if bit)
        draft.put_regions(self.grid.name, borders)

    def write(self, puzzle: Puzzle) -> str:
        board, regions = Board(puzzle.board.rows, puzzle.board.columns), puzzle.figures[self.grid.name]
        borders = board.borders(labels_of(regions))
        pieces = board.parts(borders)
        for cells in regions.values():
            if len({pieces[cell] for cell in cells}) > 1:
                raise cannot_hold(f"a region in several pieces (the one at {cell_name(cells[0])})")
        return "".join(spell_packed([link in borders for link in links], 2, 5) for links in _links(board))


class RegionNumbers(Step):
    usage, grid_count = "region_numbers(clues, regions)", range(2, 3)

    def suits(self, index: int, given: Given) -> bool:
        return given.form == "regions" if index else super().suits(index, given)

    def read(self, body: Body, draft: Draft) -> None:
        regions = list(draft.figures[self.grids[1].name].values())
        for index, value in body.sparse(len(regions), "g", body.number).items():
            draft.put(self.grid.name, regions[index][0], Clue((value,)))

    def write(self, puzzle: Puzzle) -> str:
        texts = spelt(puzzle, self.grid, lambda clue: spell_number(lone_entry(clue)))
        items = []
        for cells in puzzle.figures[self.grids[1].name].values():
            numbered = [cell for cell in cells if cell in texts]
            if len(numbered) > 1:
                raise cannot_hold(f"two numbers in one region ({cell_name(numbered[0])}, {cell_name(numbered[1])})")
            items.append(texts[numbered[0]] if numbered else "")
        return spell_sparse(items, "g")


class Runs(Step):
    usage, grid_count, token_count = 'runs(top, left, "0")', range(2, 3), range(2)

    def suits(self, index: int, given: Given) -> bool:
        return given.form == "list" and given.kind == {(Sort.TOP, Sort.LEFT)[index]}

    def read(self, body: Body, draft: Draft) -> None:
        lanes = self._lanes(draft.board)
        values = body.sparse(sum(room for _, _, room in lanes), "g", body.number)
        start = 0
        for name, place, room in lanes:
            entries = tuple(values[index] for index in reversed(range(start, start + room)) if index in values)
            if clue := Clue(entries) if entries else self._empty:
                draft.put(name, place, clue)
            start += room

    def write(self, puzzle: Puzzle) -> str:
        items = []
        for name, place, room in self._lanes(puzzle.board):
            clue, where = puzzle.clues[name].get(place), describe_place(puzzle.board, place)
            if clue is None and self._empty:
                raise cannot_hold(f"a line without a clue ({where})")
            texts = [spell_number(entry) for entry in reversed(clue.entries)] if clue and clue != self._empty else []
            if None in texts or len(texts) > room or (clue and (clue.symbol or clue.arrow)):
                raise cannot_hold(f"the clue at the {where}")
            items += [text or "" for text in texts] + [""] * (room - len(texts))
        return spell_sparse(items, "g")

    @property
    def _empty(self) -> Clue | None:
        """What a line without numbers means on the site."""
        return next(iter(self.tokens), None)

    def _lanes(self, board: Board) -> list[tuple[str, Place, int]]:
        """Each outside place, with the number of entries that it has room for."""
        sides = zip(self.grids, (board.rows, board.columns), strict=True)
        return [(given.name, place, (length + 1) // 2) for given, length in sides for place in places_of(given, board)]


class Sums(Step):
    usage, grid_count, token_count, margin = 'sums(across, down, clues, "#")', range(3, 4), range(1, 2), 1

    def read(self, body: Body, draft: Draft) -> None:
        def read_sum() -> int:
            character = body.take()
            if character not in _SUMS + "-.":
                raise body.damaged()
            return max(_SUMS.find(character), 0)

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
        codes = {Clue((value,)): character for value, character in enumerate(_SUMS) if value}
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
            raise cannot_hold(f"a sum with no run ({cell_name(min(sums)[1])})")
        return spell_sparse(("." if pair == "--" else pair for pair in pairs), "k") + "".join(outer)

    def _rim_slots(self, board: Board, blocks: set[Place]) -> list[tuple[str, Place]]:
        """The sums in the first row and column that have a run."""
        across, down, _ = (given.name for given in self.grids)
        above = [(down, places.cell(1, c)) for c in range(2, board.columns + 1) if places.cell(2, c) not in blocks]
        return above + [
            (across, places.cell(r, 1)) for r in range(2, board.rows + 1) if places.cell(r, 2) not in blocks
        ]


class Parameter(Step):
    usage, kinds = "parameter(stars)", (places.WHOLE,)

    def read(self, body: Body, draft: Draft) -> None:
        draft.put(self.grid.name, places.PARAMETER, Clue((body.decimal(),)))
        if body.peek():
            body.expect("/")

    def write(self, puzzle: Puzzle) -> str:
        def spell_clue(clue: Clue) -> str | None:
            return f"{lone_entry(clue)}/" if lone_entry(clue) in range(1000) else None

        return spelt(puzzle, self.grid, spell_clue)[places.PARAMETER]


class Fleet(Step):
    usage, kinds = "fleet(fleet)", (places.WHOLE,)

    def read(self, body: Body, draft: Draft) -> None:
        body.expect("/")
        lengths = _FLEETS.get(body.take()) if body.accept("/") else [_read_ship(body) for _ in range(body.decimal())]
        if not lengths or 0 in lengths:
            raise PuzzlelangError(f"the link's pieces are not straight ships, so `{self.grid.name}` cannot hold them")
        draft.put(self.grid.name, places.PARAMETER, Clue(tuple(sorted(lengths, reverse=True))))

    def write(self, puzzle: Puzzle) -> str:
        def straight(clue: Clue) -> list[int] | None:
            lengths = [entry for entry in clue.entries if isinstance(entry, int) and 0 < entry < 36]
            return sorted(lengths) if lengths and len(lengths) == len(clue.entries) else None

        lengths = spelt(puzzle, self.grid, straight)[places.PARAMETER]
        ships = (f"/{DIGITS[length]}1{spell_packed([1] * length, 2, 5)}" for length in lengths)
        preset = next((key for key, fleet in _FLEETS.items() if sorted(fleet) == lengths), None)
        return f"//{preset}" if preset else f"/{len(lengths)}{''.join(ships)}"


def _read_ship(body: Body) -> int:
    """The length of the next piece, or 0 if it is not straight."""
    body.expect("/")
    width, height = body.digits(36), body.digits(36)
    bits = body.packed(min(width * height, 5), 2, 5)
    while len(bits) < width * height and body.peek() not in ("", "/"):  # trailing zeros are left out
        bits += body.packed(min(width * height - len(bits), 5), 2, 5)
    return sum(bits) if min(width, height) == 1 and sum(bits) == width * height else 0


def _links(board: Board) -> list[list[Place]]:
    flat = Board(board.rows, board.columns)
    return [sorted(flat.places(frozenset({sort}))) for sort in (Sort.ACROSS_LINK, Sort.DOWN_LINK)]


def _rim_and_inner(board: Board) -> tuple[list[Place], list[Place]]:
    cells = sorted(board.cells)
    return [c for c in cells if 1 in places.position(c)], [c for c in cells if 1 not in places.position(c)]
