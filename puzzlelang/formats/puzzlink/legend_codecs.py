"""Codecs that give each place one code for all their grids, with a legend for the codes that are not plain numbers.

The entries of a legend are the codec's settings; docs/links.md lists them.
"""

from __future__ import annotations

import re
from contextlib import suppress
from typing import ClassVar

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError, quoted
from puzzlelang.formats.draft import HIDDEN, Draft
from puzzlelang.formats.puzzlink.body import (
    DIGITS,
    LETTER_DIGITS,
    BodyReader,
    spell,
    spell_number,
    spell_sparse,
    spell_striding,
)
from puzzlelang.formats.puzzlink.clues import clue_of, code_of
from puzzlelang.formats.puzzlink.codec import BoundCodec, between, cannot_hold, places_of
from puzzlelang.model.genre import Clue, Codec, Genre, Given
from puzzlelang.model.puzzle import Puzzle

_SETTING = (
    r"(?P<gap>[0-9a-z])\.\.=\.|(?P<code>[0-9]{1,3})\.\.=(?P<number>[0-9]{1,3})\.\.|on (?P<symbol>\w+)"
    r"|(?P<key>.[^=]{0,2})=(?P<tokens>.+)"
)


Contents = tuple[Clue | None, ...]
"""What each grid of a codec holds in one place."""


class CodesCodec(BoundCodec):
    """Hexadecimal numbers and `?`, which are read as the first grid's kind of clue."""

    usage = 'codes(clues, arrows, "g=^", "k..=.")'
    grid_count = between(1, 4)
    setting = _SETTING
    kinds = (places.CELLS, places.VERTICES, places.LINKS)
    first_gap = "g"
    keys: ClassVar[str] = ".+"
    """A pattern for the codes that a legend may name."""

    def __init__(self, codec: Codec, genre: Genre) -> None:
        super().__init__(codec, genre)
        self.legend: dict[str, Contents] = {}
        self.hole = ""  # the code of a hole
        self.shift = 0  # from a code to its number
        self.host: tuple[str, Clue] | None = None  # the grid and the symbol whose places alone have a code
        for entry in self.settings:
            if entry["gap"]:
                self.first_gap = entry["gap"]
            elif entry["code"]:
                self.shift = int(entry["number"]) - int(entry["code"])
            elif entry["symbol"]:
                self.host = self._symbol(entry["symbol"])
            elif not re.fullmatch(self.keys, entry["key"]):
                raise self.misuse(f"`{codec.name}` has no code `{entry['key']}`")
            elif entry["tokens"] == "hole":
                self.hole, self.holds_holes = entry["key"], True
            else:
                self.legend |= {key: self._contents(tokens) for key, tokens in _expanded(entry["key"], entry["tokens"])}

    def suits(self, index: int, given: Given) -> bool:
        return super().suits(index, given) and given.kind == self.grid.kind

    def read(self, body: BodyReader, draft: Draft) -> None:
        spots, holes = self._spots(draft.as_puzzle()), set()
        for index, code in self.read_codes(body, len(spots)).items():
            if code == self.hole:
                holes.add(spots[index])
            elif isinstance(code, str) and code in self.legend:
                for given, clue in zip(self.grids, self.legend[code], strict=True):
                    if clue is not None:
                        draft.put(given.name, spots[index], clue)
            else:
                clue = clue_of(self.grid, code + self.shift) if isinstance(code, int) else HIDDEN
                draft.put(self.grid.name, spots[index], clue)
        if holes:
            draft.cut_holes(frozenset(holes))

    def write(self, puzzle: Puzzle) -> str:
        keys = {contents: key for key, contents in reversed(self.legend.items())}
        spots, codes = self._spots(puzzle), dict.fromkeys(puzzle.board.holes, self.hole)
        for place in sorted({place for given in self.grids for place in puzzle.clues[given.name]}):
            contents = tuple(puzzle.clues[given.name].get(place) for given in self.grids)
            if not (code := keys.get(contents) or self._plain(contents)):
                held = zip(self.grids, contents, strict=True)
                tokens = " with ".join(f"{quoted(given.token(clue))} in `{given.name}`" for given, clue in held if clue)
                raise cannot_hold(f"{tokens} ({puzzle.board.name(place)})")
            codes[place] = code
        if self.host and (stray := codes.keys() - set(spots) - puzzle.board.holes):
            raise cannot_hold(f"a clue without {quoted(self.host[1].token)} under it ({puzzle.board.name(min(stray))})")
        return self.spell_codes([codes.get(place, "") for place in spots])

    def read_codes(self, body: BodyReader, count: int) -> dict[int, int | str]:
        """The legend's key, the number or the `?` at some of `count` positions."""
        return body.sparse(count, self.first_gap, lambda: self.read_code(body))

    def read_code(self, body: BodyReader) -> int | str:
        return body.accept_word(self.legend) or body.accept_word({self.hole}) or body.number()

    def spell_codes(self, codes: list[str]) -> str:
        """The code of each position, which is empty for a blank."""
        return spell_sparse(codes, self.first_gap)

    def spell_value(self, value: int | str) -> str | None:
        code = spell_number(value)
        return None if code and code[0] in DIGITS[DIGITS.index(self.first_gap) :] else code

    def _spots(self, puzzle: Puzzle) -> list[Place]:
        spots = places_of(self.grid, puzzle.board)
        if self.host is None:
            return spots
        name, symbol = self.host
        return [place for place in spots if puzzle.clues.get(name, {}).get(place) == symbol]

    def _plain(self, contents: Contents) -> str | None:
        """The code of a clue that stands alone in the first grid, unless the legend gives that another meaning."""
        clue, *others = contents
        if clue is None or any(others):
            return None
        value = code_of(self.grid, clue)
        code = self.spell_value(value - self.shift if isinstance(value, int) else value)
        return None if code and code[0] in {key[:1] for key in (*self.legend, self.hole)} else code

    def _contents(self, text: str) -> Contents:
        if len(tokens := text.split()) == len(self.grids) > 1:
            return tuple(self.parse(given, token) for given, token in zip(self.grids, tokens, strict=True))
        for given in self.grids:
            with suppress(PuzzlelangError):
                if clue := self.parse(given, text):
                    return tuple(clue if other is given else None for other in self.grids)
        raise self.misuse(f"no grid of `{self.codec.name}` can hold `{text}`")

    def _symbol(self, name: str) -> tuple[str, Clue]:
        """The grid that has a symbol of this name, and the symbol."""
        for given in self.genre.givens.values():
            for symbol in given.symbols:
                if symbol.name == name:
                    return given.name, Clue(symbol=symbol.token)
        raise self.misuse(f"{self.genre.title} has no given symbol called `{name}`")


class DecimalsCodec(CodesCodec):
    """Numbers of one digit. After a leading `-`, they are written as by `codes`, and may be larger."""

    usage = 'decimals(clues, "7=hole")'
    first_gap = "a"

    def read_codes(self, body: BodyReader, count: int) -> dict[int, int | str]:
        first_gap = "g" if body.accept("-") else self.first_gap
        return body.sparse(count, first_gap, lambda: self.read_code(body))

    def spell_codes(self, codes: list[str]) -> str:
        if all(code in ("", ".") or code.isdigit() for code in codes):
            return super().spell_codes(codes)
        return "-" + spell_sparse(codes, "g")

    def spell_value(self, value: int | str) -> str | None:
        return spell_number(value)


class DigitsCodec(CodesCodec):
    """Numbers from 0 to 4, each spelt together with the blanks after it. A bare token is short for `".=TOKEN"`."""

    usage = 'digits(clues, "#")'
    keys = "[0-4.]"

    def __init__(self, codec: Codec, genre: Genre) -> None:
        args = (f".={arg}" if isinstance(arg, str) and "=" not in arg[1:] else arg for arg in codec.args)
        super().__init__(codec._replace(args=tuple(arg for arg in args if arg != ".=.")), genre)

    def read_codes(self, body: BodyReader, count: int) -> dict[int, int | str]:
        def read_one() -> tuple[int | str, int]:
            if body.accept("."):
                return ".", 0
            blanks, value = divmod(body.digits(15), 5)
            return str(value) if str(value) in (*self.legend, self.hole) else value, blanks

        return body.striding(count, "g", read_one)

    def spell_codes(self, codes: list[str]) -> str:
        values = [int(code.replace(".", "-1")) if code else None for code in codes]  # `.` takes no blanks along
        return spell_striding(values, 2, lambda value, blanks: "." if value < 0 else DIGITS[value + 5 * blanks])

    def spell_value(self, value: int | str) -> str | None:
        return spell_number(value) if value in ("?", *range(5)) else None


class TotalsCodec(CodesCodec):
    """Numbers up to 45 in one character each. A lone blank is `.`, and `_` is `?`."""

    usage = 'totals(clues, "+=#")'
    keys = "[+_]"

    def read_codes(self, body: BodyReader, count: int) -> dict[int, int | str]:
        codes: dict[int, int | str] = {}
        index = 0
        while index < count:
            if gap := body.accept("." + DIGITS[20:]):
                index += 1 if gap == "." else DIGITS.index(gap) - 18  # `k` is two blanks
            elif (character := body.take()) in (*LETTER_DIGITS, *self.legend, self.hole, "_"):
                codes[index] = LETTER_DIGITS.index(character) if character in LETTER_DIGITS else character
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
        if isinstance(value, str):
            return "_" if value == "?" else None
        return LETTER_DIGITS[value] if 0 <= value < len(LETTER_DIGITS) else None


def _expanded(key: str, tokens: str) -> list[tuple[str, str]]:
    """An entry of a legend for each number that the `N` or `NN` at the end of its code can stand for."""
    prefix = key.rstrip("N")
    if not prefix or prefix == key:
        return [(key, tokens)]
    width = len(key) - len(prefix)
    return [(prefix + spell(number, 16, width), tokens.replace("N", str(number))) for number in range(16**width)]
