"""Codecs that give each place one code, with a legend for the codes that are not plain numbers.

A legend's entries follow the grids. `"g=^"` reads the character `g` as the token `^`, in the first grid that can hold
it, and `"7=hole"` takes the cell off the board. `"k..=."` lets the runs of blanks begin at `k`, and `"1..=0.."` reads
the codes from 1 on as the numbers from 0 on.
"""

from __future__ import annotations

import re
from contextlib import suppress
from typing import ClassVar

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Kind, Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.draft import Draft
from puzzlelang.formats.puzzlink.body import DIGITS, Body, spell_number, spell_sparse, spell_striding
from puzzlelang.formats.puzzlink.codec import BoundCodec, cannot_hold, code_of, entry_of, places_of, spelt
from puzzlelang.formats.tokens import parse_clue
from puzzlelang.model.genre import Clue, Codec, Genre, Given
from puzzlelang.model.puzzle import Puzzle

_ENTRY = re.compile(r"(?P<gap>[0-9a-z])\.\.=\.|(?P<code>\d{1,3})\.\.=(?P<number>\d{1,3})\.\.|(?P<key>.)=(?P<token>.+)")
_TOTALS = DIGITS[:20] + DIGITS[10:].upper()


class Codes(BoundCodec):
    """Hexadecimal numbers, or letters from 1, and `?`. All its grids share one code at each place."""

    usage, grid_count = 'codes(clues, arrows, "g=^", "k..=.")', range(1, 4)
    kinds = (places.CELLS, places.VERTICES, places.LINKS)
    first_gap = "g"

    def __init__(self, codec: Codec, genre: Genre) -> None:
        entries = {arg: match for arg in codec.args if isinstance(arg, str) and (match := _ENTRY.fullmatch(arg))}
        super().__init__(codec._replace(args=tuple(arg for arg in codec.args if arg not in entries)), genre)
        self.legend: dict[str, tuple[str, Clue]] = {}
        self.hole, self.shift = "", 0
        for entry in entries.values():
            if entry["gap"]:
                self.first_gap = entry["gap"]
            elif entry["code"]:
                self.shift = int(entry["number"]) - int(entry["code"])
            elif entry["token"] == "hole":
                self.hole, self.holds_holes = entry["key"], True
            else:
                self.legend[entry["key"]] = self._meaning(entry["token"])

    def suits(self, index: int, given: Given) -> bool:
        return super().suits(index, given) and given.kind == self.grids[0].kind

    def read(self, body: Body, draft: Draft) -> None:
        spots, holes = places_of(self.grid, draft.board), set()
        for index, code in self.read_codes(body, len(spots)).items():
            if code == self.hole:
                holes.add(spots[index])
            elif isinstance(code, str) and code in self.legend:
                name, clue = self.legend[code]
                draft.put(name, spots[index], clue)
            else:
                entry = entry_of(self.grid, code + self.shift) if isinstance(code, int) else "?"
                draft.put(self.grid.name, spots[index], Clue((entry,)))
        if holes:
            draft.cut_holes(frozenset(holes))

    def write(self, puzzle: Puzzle) -> str:
        return self.spell_codes(self.codes_of(puzzle))

    def codes_of(self, puzzle: Puzzle) -> list[str]:
        """The code of each place, which is empty for a blank."""
        codes = dict.fromkeys(puzzle.board.holes, self.hole)
        for given in self.grids:
            keys = {clue: key for key, (name, clue) in reversed(self.legend.items()) if name == given.name}
            numbers = {clue: self._plain(clue) for clue in puzzle.clues[given.name].values() if given is self.grid}
            for place, code in spelt(puzzle, given, (numbers | keys).get).items():
                if place in codes:
                    raise cannot_hold(f"two clues in one place ({puzzle.board.name(place)})")
                codes[place] = code
        return [codes.get(place, "") for place in places_of(self.grid, puzzle.board)]

    def read_codes(self, body: Body, count: int) -> dict[int, int | str]:
        """The legend's key, the number or the `?` at some of `count` positions."""
        return body.sparse(
            count, self.first_gap, lambda: body.accept("".join(self.legend) + self.hole) or body.number()
        )

    def spell_codes(self, codes: list[str]) -> str:
        return spell_sparse(codes, self.first_gap)

    def spell_value(self, value: int | str) -> str | None:
        code = spell_number(value)
        return None if code and code[0] in DIGITS[DIGITS.index(self.first_gap) :] else code

    def _plain(self, clue: Clue) -> str | None:
        """The code of a number or a `?`, unless the legend gives that another meaning."""
        value = code_of(self.grid, clue)
        code = self.spell_value(value - self.shift if isinstance(value, int) else value)
        return None if code and code[0] in (*self.legend, self.hole) else code

    def _meaning(self, token: str) -> tuple[str, Clue]:
        for given in self.grids:
            with suppress(PuzzlelangError):
                if clue := parse_clue(given, token, self.genre):
                    return given.name, clue
        raise self.misuse(f"no grid of `{self.codec.name}` can hold `{token}`")


class Decimals(Codes):
    """Numbers of one digit. After a leading `-`, they are written as by `codes`, and may be larger."""

    usage, first_gap = 'decimals(clues, "7=hole")', "a"

    def read_codes(self, body: Body, count: int) -> dict[int, int | str]:
        first_gap = "g" if body.accept("-") else self.first_gap
        return body.sparse(count, first_gap, lambda: body.accept("".join(self.legend) + self.hole) or body.number())

    def spell_codes(self, codes: list[str]) -> str:
        if all(code in ("", ".") or code.isdigit() for code in codes):
            return super().spell_codes(codes)
        return "-" + spell_sparse(codes, "g")

    def spell_value(self, value: int | str) -> str | None:
        return spell_number(value)


class Digits(Codes):
    """Numbers from 0 to 4, each spelt together with the blanks after it. A bare token is short for `".=TOKEN"`."""

    usage = 'digits(clues, "#")'

    def __init__(self, codec: Codec, genre: Genre) -> None:
        args = (f".={arg}" if isinstance(arg, str) and "=" not in arg[1:] else arg for arg in codec.args)
        super().__init__(codec._replace(args=tuple(arg for arg in args if arg != ".=.")), genre)

    def read_codes(self, body: Body, count: int) -> dict[int, int | str]:
        def read_one() -> tuple[int | str, int]:
            if body.accept("."):
                return ".", 0
            blanks, value = divmod(body.digits(15), 5)
            return str(value) if str(value) in self.legend else value, blanks

        return body.striding(count, "g", read_one)

    def spell_codes(self, codes: list[str]) -> str:
        values = [None if not code else -1 if code == "." else int(code) for code in codes]
        return spell_striding(values, 2, lambda value, blanks: "." if value < 0 else DIGITS[value + 5 * blanks])

    def spell_value(self, value: int | str) -> str | None:
        return spell_number(value) if value in ("?", *range(5)) else None


class Totals(Codes):
    """Numbers up to 45 in one character each. A lone blank is `.`, and `_` is `?`."""

    usage = 'totals(clues, "+=#")'

    def read_codes(self, body: Body, count: int) -> dict[int, int | str]:
        codes: dict[int, int | str] = {}
        index = 0
        while index < count:
            if gap := body.accept("." + DIGITS[20:]):
                index += 1 if gap == "." else DIGITS.index(gap) - 18
            elif (character := body.take()) in (*_TOTALS, *self.legend, "_"):
                codes[index] = _TOTALS.index(character) if character in _TOTALS else character
                index += 1
            else:
                raise body.damaged()
        if index > count:
            raise body.damaged()
        return codes

    def spell_codes(self, codes: list[str]) -> str:
        text = "".join(code or "." for code in codes)
        return re.sub(r"\.{2,17}", lambda run: DIGITS[len(run[0]) + 18], text)

    def spell_value(self, value: int | str) -> str | None:
        return "_" if value == "?" else _TOTALS[value] if isinstance(value, int) and 0 <= value < len(_TOTALS) else None


class Skips(BoundCodec):
    """One symbol, by the number of places that are skipped before each."""

    usage, token_count = 'skips(dots, "o")', range(1, 2)
    kinds: ClassVar[tuple[Kind, ...]] = (places.CELLS, places.VERTICES)

    def spots(self, board: Board) -> list[Place]:
        return places_of(self.grid, board)

    def read(self, body: Body, draft: Draft) -> None:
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
        *gaps, rest = map(len, "".join("x" if place in filled else "." for place in spots).split("x"))
        text = "".join("." * (gap // 36) + DIGITS[gap % 36] for gap in gaps)
        return text + "." * (rest // 36) + DIGITS[rest % 36] * (rest % 36 > 0 or not spots)


class InnerSkips(Skips):
    usage, kinds = 'inner_skips(dots, "o")', (places.VERTICES,)

    def spots(self, board: Board) -> list[Place]:
        return [SQUARES.vertex(r, c) for r in range(2, board.rows + 1) for c in range(2, board.columns + 1)]
