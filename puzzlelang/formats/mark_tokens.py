"""The tokens of answer grids and of marks."""

from __future__ import annotations

from puzzlelang.diagnostics import PuzzlelangError, quoted
from puzzlelang.formats.wording import listed
from puzzlelang.model.genre import Unknown
from puzzlelang.model.grids.tokens import BLANKS, Allowed, Mark, plain


def all_values(unknown: Unknown) -> Allowed | None:
    """Every value that a place can have. None for numbers, whose range depends on the puzzle."""
    return unknown.content.values(unknown)


def parse_mark(unknown: Unknown, token: str, exact: bool) -> Mark:
    """What a token of an answer grid says. Unless `exact`, it may leave things open. An error has no span."""
    text, mark = plain(token), unknown.content.mark(unknown, token, exact)
    if mark is None:
        hint = f"write {describe_marks(unknown)}" + ("" if exact else ", or `?` if it is undecided")
        raise PuzzlelangError(f"{quoted(token)} cannot stand in `{unknown.name}`", hint=hint)
    if exact and ((mark == Mark() and text not in BLANKS) or unknown.content.is_open(mark, text)):
        raise PuzzlelangError(
            f"{quoted(token)} is undecided, and an answer must be complete",
            hint="decide it, or put the grid in the puzzle file, where it counts as marks",
        )
    return mark


def describe_marks(unknown: Unknown) -> str:
    """What an answer grid may hold, in words."""
    return listed(unknown.content.mark_choices(unknown))


def write_values(unknown: Unknown, allowed: Allowed) -> str:
    """The token of a set, a number or a symbol: its one value, or its candidates."""
    tokens = [unknown.content.token(unknown, value) for value in sorted(each for each in allowed if each is not None)]
    return "|".join([*tokens, "."] if None in allowed else tokens)
