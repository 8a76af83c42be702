"""Codecs for the board itself: its borders, regions, holes and size."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from itertools import compress

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place, Sort
from puzzlelang.formats.draft import GIVEN_BORDERS, Draft, labels_of
from puzzlelang.formats.puzzlink.body import BodyReader, spell_bits, spell_number, spell_sparse
from puzzlelang.formats.puzzlink.clues import lone_entry
from puzzlelang.formats.puzzlink.codec import BoundCodec, between, cannot_hold, exactly, spelt
from puzzlelang.model.genre import Clue, Codec, Genre, Given
from puzzlelang.model.puzzle import Puzzle


class BordersCodec(BoundCodec):
    """A bit for each link: the borders of regions, or a symbol on links that need enclose nothing."""

    usage = "borders(regions)"
    token_count = between(0, 1)

    def suits(self, index: int, given: Given) -> bool:
        return given.kind == places.LINKS if self.tokens else given.form == "regions"

    def read(self, body: BodyReader, draft: Draft) -> None:
        borders = _read_members(body, _links(draft.board))
        if self.tokens:
            for link in borders:
                draft.put(self.grid.name, link, self.token_for(0, draft, link))
        else:
            draft.put_regions(self.grid.name, borders)

    def write(self, puzzle: Puzzle) -> str:
        borders = spelt(puzzle, self.grid, self.token_index) if self.tokens else _borders(puzzle, self.grid)
        return _spell_members(borders, _links(puzzle.board))


class JoinsCodec(BordersCodec):
    """Regions, by the links that are no border."""

    usage = "joins(regions)"
    token_count = exactly(0)

    def read(self, body: BodyReader, draft: Draft) -> None:
        links = [link for stretch in _links(draft.board) for link in stretch]
        draft.put_regions(self.grid.name, set(links) - _read_members(body, [links]))

    def write(self, puzzle: Puzzle) -> str:
        links = [link for stretch in _links(puzzle.board) for link in stretch]
        return _spell_members(set(links) - _borders(puzzle, self.grid), [links])


class GivenBordersCodec(BoundCodec):
    """The grid of the modifier `given-borders`, which a link leaves out if it is blank."""

    usage = "given_borders()"
    grid_count = exactly(0)

    def read(self, body: BodyReader, draft: Draft) -> None:
        if not body.is_finished:
            draft.put_given_borders(_read_members(body, _links(draft.board)))

    def write(self, puzzle: Puzzle) -> str:
        borders = puzzle.clues.get(GIVEN_BORDERS)
        return _spell_members(borders, _links(puzzle.board)) if borders else ""


class RegionNumbersCodec(BoundCodec):
    """A number for each region, which is put in its first cell."""

    usage = "region_numbers(clues, regions)"
    grid_count = exactly(2)

    def suits(self, index: int, given: Given) -> bool:
        return given.form == "regions" if index else super().suits(index, given)

    def read(self, body: BodyReader, draft: Draft) -> None:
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


class HolesCodec(BoundCodec):
    """The missing cells, which a link leaves out if there are none and nothing follows."""

    usage = "holes()"
    grid_count = exactly(0)
    holds_holes = True

    def read(self, body: BodyReader, draft: Draft) -> None:
        if not body.is_finished and (holes := _read_members(body, [sorted(draft.board.cells)])):
            draft.cut_holes(frozenset(holes))

    def write(self, puzzle: Puzzle) -> str:
        board = puzzle.board
        return (
            _spell_members(board.holes, [sorted(board.cells | board.holes)]) if board.holes or not self.is_last else ""
        )


class WidthsCodec(BoundCodec):
    """The only widths of the board at which the site has the genre's rules."""

    usage = "widths(4, 6, 9)"
    grid_count = exactly(0)

    def __init__(self, codec: Codec, genre: Genre) -> None:
        super().__init__(codec._replace(args=tuple(arg for arg in codec.args if not isinstance(arg, int))), genre)
        self.widths = codec.args

    def read(self, body: BodyReader, draft: Draft) -> None:
        if draft.board.columns not in self.widths:
            draft.warnings.append(f"puzz.link has other rules at this size; the link is read as {self.genre.title}")

    def write(self, puzzle: Puzzle) -> str:
        if puzzle.board.columns not in self.widths:
            raise cannot_hold(f"a {self.genre.title} of width {puzzle.board.columns}, for which it has other rules")
        return ""


class SlashCodec(BoundCodec):
    """A `/` between two codecs."""

    usage = "slash()"
    grid_count = exactly(0)

    def read(self, body: BodyReader, draft: Draft) -> None:
        if body.peek():
            body.expect("/")

    def write(self, puzzle: Puzzle) -> str:
        return "/"


def _borders(puzzle: Puzzle, given: Given) -> set[Place]:
    """The borders of a grid of regions, which must be all that keeps them apart."""
    board, regions = replace(puzzle.board, wraps=False), puzzle.figures[given.name]
    borders = board.borders(labels_of(regions)) | puzzle.inner_borders.get(given.name, frozenset())
    pieces = board.parts(borders)
    for cells in regions.values():
        if len({pieces[cell] for cell in cells}) > 1:
            raise cannot_hold(f"a region in several pieces (the one at {puzzle.board.name(cells[0])})")
    return set(borders)


def _read_members(body: BodyReader, stretches: list[list[Place]]) -> set[Place]:
    """The places whose bit is set. Each stretch of them starts on a new character."""
    return {place for each in stretches for place in compress(each, body.bits(len(each)))}


def _spell_members(members: Container[Place], stretches: list[list[Place]]) -> str:
    return "".join(spell_bits([place in members for place in each]) for each in stretches)


def _links(board: Board) -> list[list[Place]]:
    flat = Board(board.rows, board.columns)
    return [sorted(flat.places(frozenset({sort}))) for sort in (Sort.ACROSS_LINK, Sort.DOWN_LINK)]
