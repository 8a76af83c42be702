"""The tokens of given grids: numbers, lists, letters, arrows and symbols."""

from __future__ import annotations

import re

from puzzlelang.diagnostics import PuzzlelangError, quoted
from puzzlelang.formats.wording import listed
from puzzlelang.model.genre import Clue, Genre, Given
from puzzlelang.model.grids.arrows import Compasses
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.model.grids.tokens import BLANKS, describe_symbol, find_symbol, is_letter, plain
from puzzlelang.model.grids.values import Letters, Numbers
from puzzlelang.support.limits import MAX_NUMBER

_LOOK_OF_CHARACTER = dict.fromkeys("○◯⚪", "white circle") | dict.fromkeys("●⚫", "black circle")


def parse_clue(given: Given, token: str, genre: Genre) -> Clue | None:
    """The clue that a token of this grid stands for, or None for a blank. An error has no span."""
    has_letters = given.form == "letter" or (genre.cipher is not None and given.form != "symbols")
    if symbol := find_symbol(given.symbols, token, any_case=not has_letters):
        return Clue(symbol=symbol.token)
    text = plain(token)
    if text in BLANKS:
        return None
    drawn = [symbol for symbol in given.symbols if genre.looks.get(symbol.name, "") == _LOOK_OF_CHARACTER.get(text)]
    clue = Clue(symbol=drawn[0].token) if len(drawn) == 1 else given.content.clue(given, text)
    if clue is None:
        raise PuzzlelangError(f"{quoted(token)} cannot stand in `{given.name}`", hint=_hint(given, text, genre))
    check_clue(given, clue, genre)
    return clue


def parse_parameter(given: Given, text: str, genre: Genre) -> Clue:
    """The value of a parameter. The numbers of a list may also be set apart by spaces. An error has no span."""
    entries = (entry for part in re.split("[,;]", plain(text)) for entry in part.split() or [""])
    clue = parse_clue(given, ",".join(entries) if given.form == "list" else text, genre)
    if clue is None:
        raise PuzzlelangError(f"`{given.name}` has no value", hint=f"write {describe_tokens(given, genre)}")
    return clue


def check_clue(given: Given, clue: Clue, genre: Genre) -> None:
    """Refuses a clue that its grid cannot hold. An error has no span."""
    fault = _fault(given, clue, genre)
    if fault:
        raise PuzzlelangError(f"{quoted(given.token(clue))} cannot stand in `{given.name}`", hint=fault)


def write_clue(clue: Clue | None) -> str:
    """The token of a clue whose grid is not at hand, with its numbers in digits. Prefer `Given.token`."""
    return "." if clue is None else clue.token


def describe_tokens(given: Given, genre: Genre) -> str:
    """What a grid may hold, in words."""
    number = "a number"
    if given.limits:
        low, high = given.content.spelt(Clue(given.limits)).entries
        number = f"a number from {low} to {high}"
    hidden = []
    if _may_hide(given):
        hidden = ["a capital letter", "`?`"] if genre.cipher else ["`?`"]
    symbols = (describe_symbol(symbol) for symbol in given.symbols if not symbol.ways)
    blank = [] if given.full or given.is_parameter else ["`.`"]
    return listed([*given.content.clue_choices(given, number), *hidden, *symbols, *blank])


def _may_hide(given: Given) -> bool:
    """Whether the grid's clues are numbers, for which a `?` or a letter may stand."""
    return given.holds_numbers and not given.is_line and not isinstance(given.content, (Shapes, Compasses))


def _fault(given: Given, clue: Clue, genre: Genre) -> str:
    """The hint for a clue that does not fit its grid. For one that does, it is empty."""
    content, (low, high) = given.content, given.limits or (0, MAX_NUMBER)
    is_known = any(symbol.token == clue.symbol for symbol in given.symbols)
    if clue.is_symbol and is_known:
        return ""
    if not content.holds(given, clue) or (clue.arrow and clue.arrow not in given.arrows):
        fits = False
    elif isinstance(content, Numbers) and content.arrow and not clue.arrow and clue.entries != ("?",):
        return f"it needs an arrow, as in `{given.token(clue._replace(arrow=given.arrows[0]))}`"
    elif isinstance(content, Letters):
        fits = True
    elif genre.cipher is None and any(map(is_letter, clue.entries)):
        return f"write {describe_tokens(given, genre)}; letters stand for numbers only with the modifier `cipher`"
    else:
        fits = all(isinstance(entry, str) or low <= entry <= high for entry in clue.entries)
    return "" if fits else f"write {describe_tokens(given, genre)}"


def _hint(given: Given, text: str, genre: Genre) -> str:
    if given.form in ("number", "list") and re.fullmatch("0+[0-9]", text):
        return f"write `{text[-1]}`, without the leading zero"
    if text.startswith("//"):
        return "a comment starts with two slashes and a space, on a line of its own"
    return f"write {describe_tokens(given, genre)}"
