"""Codecs for what is given once for the whole puzzle."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.draft import Draft
from puzzlelang.formats.puzzlink.body import DIGITS, BodyReader, spell_bits
from puzzlelang.formats.puzzlink.clues import lone_entry, plain_entries
from puzzlelang.formats.puzzlink.codec import BoundCodec, spelt
from puzzlelang.formats.tokens import parse_clue
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Puzzle

# The site's presets, by their letters.
_FLEETS = {
    "c": [3, 2, 2, 1, 1, 1],
    "d": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1],
    "e": [5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1],
}
_BANKS = {"p": "pentominoes", "t": "tetrominoes", "d": "2*tetrominoes"}


class ParameterCodec(BoundCodec):
    """A decimal number for the whole puzzle."""

    usage = "parameter(stars)"
    kinds = (places.WHOLE,)

    def read(self, body: BodyReader, draft: Draft) -> None:
        draft.put(self.grid.name, places.PARAMETER, Clue((body.decimal(),)))
        if body.peek():
            body.expect("/")

    def write(self, puzzle: Puzzle) -> str:
        def spell_clue(clue: Clue) -> str | None:
            return f"{lone_entry(clue)}/" if lone_entry(clue) in range(1000) else None

        return spelt(puzzle, self.grid, spell_clue)[places.PARAMETER]


class FleetCodec(BoundCodec):
    """A bank of straight pieces, as the list of their lengths."""

    usage = "fleet(fleet)"
    kinds = (places.WHOLE,)

    def read(self, body: BodyReader, draft: Draft) -> None:
        body.expect("/")
        lengths = _FLEETS.get(body.take()) if body.accept("/") else [_read_ship(body) for _ in range(body.decimal())]
        if not lengths or 0 in lengths:
            raise PuzzlelangError(f"the link's pieces are not straight ships, so `{self.grid.name}` cannot hold them")
        draft.put(self.grid.name, places.PARAMETER, Clue(tuple(sorted(lengths, reverse=True))))

    def write(self, puzzle: Puzzle) -> str:
        def straight(clue: Clue) -> list[int] | None:
            lengths = [entry for entry in plain_entries(clue) if isinstance(entry, int) and 0 < entry < 36]
            return sorted(lengths) if lengths and len(lengths) == len(clue.entries) else None

        lengths = spelt(puzzle, self.grid, straight)[places.PARAMETER]
        ships = (f"/{DIGITS[length]}1{spell_bits([1] * length)}" for length in lengths)
        preset = next((key for key, fleet in _FLEETS.items() if sorted(fleet) == lengths), None)
        return f"//{preset}" if preset else f"/{len(lengths)}{''.join(ships)}"


class BankCodec(BoundCodec):
    """A bank of shapes: one of the site's presets, or each shape as bits."""

    usage = "bank(bank)"
    kinds = (places.WHOLE,)

    def read(self, body: BodyReader, draft: Draft) -> None:
        body.expect("/")
        if body.accept("/"):
            text = _BANKS.get(body.take())
        else:
            text = ",".join(_read_shape(body) for _ in range(body.decimal()))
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
            DIGITS[len(rows[0])] + DIGITS[len(rows)] + spell_bits([sign == "#" for sign in "".join(rows)])
            for rows in shapes
        )
        return "/".join(("", str(len(shapes)), *pieces))


def _read_shape(body: BodyReader) -> str:
    """The pattern of the next piece of a bank."""
    body.expect("/")
    width, height = body.digits(36), body.digits(36)
    bits: list[int] = []
    while len(bits) < width * height and body.peek() not in ("", "/"):  # trailing zeros are left out
        bits += body.bits(min(width * height - len(bits), 5))
    signs = "".join(".#"[bit] for bit in bits).ljust(width * height, ".")
    return "/".join(signs[row * width : (row + 1) * width] for row in range(height))


def _read_ship(body: BodyReader) -> int:
    """The length of the next piece, or 0 if it is not straight."""
    shape = _read_shape(body)
    signs = shape.replace("/", "")
    return len(signs) if "." not in signs and shape.count("/") in (0, len(signs) - 1) else 0
