"""Codecs for regions, lists outside the board, sums on blocks, and parameters."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from itertools import compress

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place, Sort
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.draft import GIVEN_BORDERS, Draft, labels_of
from puzzlelang.formats.puzzlink.body import DIGITS, Body, spell_number, spell_packed, spell_sparse
from puzzlelang.formats.puzzlink.codec import BoundCodec, cannot_hold, lone_entry, places_of, spelt
from puzzlelang.formats.puzzlink.piece_codecs import read_shape
from puzzlelang.model.genre import Clue, Codec, Genre, Given
from puzzlelang.model.puzzle import Puzzle

_SUMS = DIGITS[:20] + DIGITS[10:].upper()
_FLEETS = {
    key: [n for n in range(top, 0, -1) for _ in range(top + 1 - n)] for key, top in zip("cde", (3, 4, 5), strict=True)
}


class Borders(BoundCodec):
    usage = "borders(regions)"

    def suits(self, index: int, given: Given) -> bool:
        return given.form == "regions"

    def read(self, body: Body, draft: Draft) -> None:
        draft.put_regions(self.grid.name, _read_bits(body, _links(draft.board)))

    def write(self, puzzle: Puzzle) -> str:
        board, regions = replace(puzzle.board, wraps=False), puzzle.figures[self.grid.name]
        borders = board.borders(labels_of(regions)) | puzzle.inner_borders.get(self.grid.name, frozenset())
        pieces = board.parts(borders)
        for cells in regions.values():
            if len({pieces[cell] for cell in cells}) > 1:
                raise cannot_hold(f"a region in several pieces (the one at {puzzle.board.name(cells[0])})")
        return _spell_bits(borders, _links(board))


class Joins(Borders):
    """Regions, by the links that are no border."""

    usage = "joins(regions)"

    def read(self, body: Body, draft: Draft) -> None:
        links = [link for stretch in _links(draft.board) for link in stretch]
        draft.put_regions(self.grid.name, set(links) - _read_bits(body, [links]))

    def write(self, puzzle: Puzzle) -> str:
        links = [link for stretch in _links(puzzle.board) for link in stretch]
        return _spell_bits(set(links) - _read_bits(Body(super().write(puzzle)), _links(puzzle.board)), [links])


class Fences(BoundCodec):
    """Borders that make no regions, as a symbol on links."""

    usage, token_count, kinds = 'fences(walls, "#")', range(1, 2), (places.LINKS,)

    def read(self, body: Body, draft: Draft) -> None:
        for link in _read_bits(body, _links(draft.board)):
            draft.put(self.grid.name, link, self.token_for(0, draft, link))

    def write(self, puzzle: Puzzle) -> str:
        return _spell_bits(spelt(puzzle, self.grid, self.token_index), _links(puzzle.board))


class GivenBorders(BoundCodec):
    """The grid of the modifier `given-borders`, which a link leaves out if it is blank."""

    usage, grid_count = "given_borders()", range(1)

    def read(self, body: Body, draft: Draft) -> None:
        if not body.is_finished:
            draft.put_given_borders(_read_bits(body, _links(draft.board)))

    def write(self, puzzle: Puzzle) -> str:
        borders = puzzle.clues.get(GIVEN_BORDERS)
        return _spell_bits(borders, _links(puzzle.board)) if borders else ""


class Holes(BoundCodec):
    """The missing cells, which a link leaves out if there are none."""

    usage, grid_count, holds_holes = "holes()", range(1), True

    def read(self, body: Body, draft: Draft) -> None:
        if not body.is_finished and (holes := _read_bits(body, [sorted(draft.board.cells)])):
            draft.cut_holes(frozenset(holes))

    def write(self, puzzle: Puzzle) -> str:
        board = puzzle.board
        return _spell_bits(board.holes, [sorted(board.cells | board.holes)]) if board.holes else ""


class HoleBits(Holes):
    """The missing cells, where more follows them."""

    usage = "hole_bits()"

    def write(self, puzzle: Puzzle) -> str:
        return _spell_bits(puzzle.board.holes, [sorted(puzzle.board.cells | puzzle.board.holes)])


class Widths(BoundCodec):
    """The only widths of the board at which the site has the genre's rules."""

    usage, grid_count = "widths(4, 6, 9)", range(1)

    def __init__(self, codec: Codec, genre: Genre) -> None:
        super().__init__(codec._replace(args=tuple(arg for arg in codec.args if not isinstance(arg, int))), genre)
        self.widths = codec.args

    def read(self, body: Body, draft: Draft) -> None:
        if draft.board.columns not in self.widths:
            draft.warnings.append(f"puzz.link has other rules at this size; the link is read as {self.genre.title}")

    def write(self, puzzle: Puzzle) -> str:
        if puzzle.board.columns not in self.widths:
            raise cannot_hold(f"a {self.genre.title} of width {puzzle.board.columns}, for which it has other rules")
        return ""


class RegionNumbers(BoundCodec):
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
                raise cannot_hold(
                    f"two numbers in one region ({puzzle.board.name(numbered[0])}, {puzzle.board.name(numbered[1])})"
                )
            items.append(texts[numbered[0]] if numbered else "")
        return spell_sparse(items, "g")


class Runs(BoundCodec):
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
            clue, where = puzzle.clues[name].get(place), puzzle.board.name(place)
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


class Sums(BoundCodec):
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
            raise cannot_hold(f"a sum with no run ({puzzle.board.name(min(sums)[1])})")
        return spell_sparse(("." if pair == "--" else pair for pair in pairs), "k") + "".join(outer)

    def _rim_slots(self, board: Board, blocks: set[Place]) -> list[tuple[str, Place]]:
        """The sums in the first row and column that have a run."""
        across, down, _ = (given.name for given in self.grids)
        above = [(down, SQUARES.cell(1, c)) for c in range(2, board.columns + 1) if SQUARES.cell(2, c) not in blocks]
        return above + [
            (across, SQUARES.cell(r, 1)) for r in range(2, board.rows + 1) if SQUARES.cell(r, 2) not in blocks
        ]


class Parameter(BoundCodec):
    usage, kinds = "parameter(stars)", (places.WHOLE,)

    def read(self, body: Body, draft: Draft) -> None:
        draft.put(self.grid.name, places.PARAMETER, Clue((body.decimal(),)))
        if body.peek():
            body.expect("/")

    def write(self, puzzle: Puzzle) -> str:
        def spell_clue(clue: Clue) -> str | None:
            return f"{lone_entry(clue)}/" if lone_entry(clue) in range(1000) else None

        return spelt(puzzle, self.grid, spell_clue)[places.PARAMETER]


class Fleet(BoundCodec):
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
    shape = read_shape(body)
    signs = shape.replace("/", "")
    return len(signs) if "." not in signs and shape.count("/") in (0, len(signs) - 1) else 0


def _read_bits(body: Body, stretches: list[list[Place]]) -> set[Place]:
    """The places whose bit is set. Each stretch of them starts on a new character."""
    return {place for each in stretches for place in compress(each, body.packed(len(each), 2, 5))}


def _spell_bits(members: Container[Place], stretches: list[list[Place]]) -> str:
    return "".join(spell_packed([place in members for place in each], 2, 5) for each in stretches)


def _links(board: Board) -> list[list[Place]]:
    flat = Board(board.rows, board.columns)
    return [sorted(flat.places(frozenset({sort}))) for sort in (Sort.ACROSS_LINK, Sort.DOWN_LINK)]


def _rim_and_inner(board: Board) -> tuple[list[Place], list[Place]]:
    cells = sorted(board.cells)
    return [c for c in cells if 1 in SQUARES.position(c)], [c for c in cells if 1 not in SQUARES.position(c)]
