"""How the site turns each kind of clue into one number."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.model.genre import Clue, Given

HEADINGS = (places.NORTH, places.SOUTH, places.WEST, places.EAST)
"""The site numbers these from 1."""


def clue_of(given: Given, code: int | str) -> Clue:
    """Letters count from 1. The decimal digits of a list with an arrow are its heading and its entries, 0 for `?`."""
    if isinstance(code, int) and given.form == "letter" and 0 < code <= 26:
        return Clue((places.nth_letter(code),))
    if isinstance(code, int) and given.form == "list" and given.arrows:
        heading, *digits = map(int, str(abs(code)))
        if digits and heading <= len(HEADINGS):
            return Clue(tuple(digit or "?" for digit in digits), HEADINGS[heading - 1])
    return Clue((code,))


def code_of(given: Given, clue: Clue) -> int | str:
    """What `clue_of` reads as this clue, or nothing if no number does."""
    entry = lone_entry(clue)
    if given.form == "letter" and isinstance(entry, str) and entry.isalpha():
        return places.letter_number(entry)
    if given.form == "list" and clue.arrow in HEADINGS and all(each in ("?", *range(1, 10)) for each in clue.entries):
        return int("".join(map(str, (HEADINGS.index(clue.arrow) + 1, *clue.entries))).replace("?", "0"))
    return entry


def plain_entries(clue: Clue) -> tuple[int | str, ...]:
    """A clue's entries, or none if it has more to it, such as an arrow."""
    return clue.entries if clue == Clue(clue.entries) else ()


def lone_entry(clue: Clue) -> int | str:
    """A clue's one entry, or nothing if it is more than that."""
    entries = plain_entries(clue)
    return entries[0] if len(entries) == 1 else ""
