"""Codecs for clues that are lists of numbers."""

from __future__ import annotations

from itertools import product

from puzzlelang.board.board import Board
from puzzlelang.board.places import Place, Sort
from puzzlelang.formats.draft import HIDDEN, Draft
from puzzlelang.formats.puzzlink.body import DIGITS, BodyReader, spell, spell_number, spell_sparse
from puzzlelang.formats.puzzlink.clues import plain_entries
from puzzlelang.formats.puzzlink.codec import BoundCodec, between, cannot_hold, exactly, places_of, spelt
from puzzlelang.model.genre import Clue, Codec, Genre, Given
from puzzlelang.model.puzzle import Puzzle

_RING_TABLE = (("", 2, 6, 360), ("", 3, 4, 396), ("", 4, 2, 460))
"""For each length of a list: the prefix of its codes, the length, the base of its entries, and its first code."""


class RingsCodec(BoundCodec):
    """Short lists: a lone number up to 8 is itself, and a longer list is a code of two characters.

    A setting such as `"+ 3 of 7 from 36"` is a row for the table of codes. Without any, the table is the site's usual
    one, in which `9` is short for four ones.
    """

    usage = "rings(clues)"
    setting = r"(?:(?P<prefix>[+-]) )?(?P<length>[2-4]) of (?P<base>[2-9]) from (?P<start>[0-9]{1,4})"

    def __init__(self, codec: Codec, genre: Genre) -> None:
        super().__init__(codec, genre)
        rows = [(row["prefix"] or "", int(row["length"]), int(row["base"]), int(row["start"])) for row in self.settings]
        self.lists: dict[str, Clue] = {code: Clue((int(code),)) for code in DIGITS[:9]} | {".": HIDDEN}
        if not rows:
            self.lists["9"] = Clue((1, 1, 1, 1))
        for prefix, length, base, start in rows or _RING_TABLE:
            entries: tuple[int | str, ...] = ("?", *range(1, base))
            for code, numbers in zip(range(start, 36**2), product(entries, repeat=length), strict=False):
                self.lists[prefix + spell(code, 36, 2)] = Clue(numbers)

    def read(self, body: BodyReader, draft: Draft) -> None:
        cells = places_of(self.grid, draft.board)
        for index, code in body.sparse(len(cells), "g", lambda: body.one_of(self.lists)).items():
            draft.put(self.grid.name, cells[index], self.lists[code])

    def write(self, puzzle: Puzzle) -> str:
        texts = spelt(puzzle, self.grid, {clue: code for code, clue in reversed(self.lists.items())}.get)
        return spell_sparse((texts.get(cell, "") for cell in places_of(self.grid, puzzle.board)), "g")


class DigitListsCodec(BoundCodec):
    """Lists of single digits, with 0 for `?`. A letter is the number of steps to the next list.

    The letter for one step is `a`, or that of a setting such as `"k..=."`.
    """

    usage = "digit_lists(clues)"
    setting = r"(?P<gap>[a-z])\.\.=\."

    @property
    def first_gap(self) -> str:
        return self.settings[0]["gap"] if self.settings else "a"

    def suits(self, index: int, given: Given) -> bool:
        return given.form == "list" and super().suits(index, given)

    def read(self, body: BodyReader, draft: Draft) -> None:
        cells, index = places_of(self.grid, draft.board), 0
        while index < len(cells):
            entries: list[int | str] = []
            while digit := body.accept(DIGITS[:10]):
                entries.append(int(digit) or "?")
            if entries:
                draft.put(self.grid.name, cells[index], Clue(tuple(entries)))
            if entries and index + 1 == len(cells) and not body.peek().isalpha():
                return
            steps = body.digits(36) - DIGITS.index(self.first_gap) + 1
            if steps < 1:
                raise body.damaged()
            index += steps
        if index > len(cells):
            raise body.damaged()

    def write(self, puzzle: Puzzle) -> str:
        def spell_clue(clue: Clue) -> str | None:
            fits = plain_entries(clue) and all(entry in ("?", *range(1, 10)) for entry in clue.entries)
            return "".join(map(str, clue.entries)).replace("?", "0") if fits else None

        texts = spelt(puzzle, self.grid, spell_clue)
        steps = "".join(texts.get(cell, "") + "-" for cell in places_of(self.grid, puzzle.board))
        return spell_sparse((character.strip("-") for character in steps), self.first_gap)


class RunsCodec(BoundCodec):
    """Lists above and beside the board, each in as many positions as its line can have runs."""

    usage = 'runs(top, left, "0")'
    grid_count = exactly(2)
    token_count = between(0, 1)

    def suits(self, index: int, given: Given) -> bool:
        return given.form == "list" and given.kind == {(Sort.TOP, Sort.LEFT)[index]}

    def read(self, body: BodyReader, draft: Draft) -> None:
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
            if None in texts or len(texts) > room or (clue and clue != self._empty and not plain_entries(clue)):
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
