"""The tokens of given grids: numbers, lists, letters, arrows and symbols."""

from __future__ import annotations

import re
import unicodedata

from puzzlelang.board import places
from puzzlelang.board.places import Direction
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.wording import listed, quoted
from puzzlelang.model.genre import Clue, Genre, Given, Symbol
from puzzlelang.support.limits import MAX_NUMBER

BLANKS = frozenset({".", "-", "_", ""})
ARROWS = dict(
    zip(places.ORTHOGONAL + places.DIAGONAL, ("^", ">", "v", "<", "(ne)", "(se)", "(sw)", "(nw)"), strict=True)
)
_DIRECTIONS = {token: direction for direction, token in ARROWS.items()}
_ARROW = "|".join(map(re.escape, _DIRECTIONS))
_WITH_ARROW = re.compile(f"(.+)({_ARROW})|({_ARROW})(.+)", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"0|-?[1-9][0-9]*")
_PADDED_NUMBER = re.compile(r"0*([0-9]+)(?:\.0+)?")
_PICTURES = dict.fromkeys("○◯⚪", "white circle") | dict.fromkeys("●⚫", "black circle")
_LOOKALIKES = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **{
        ord(character): token
        for characters, token in {
            "↑⬆⇧▲": "^",
            "→➡⇨▶": ">",
            "↓⬇⇩▼": "v",
            "←⬅⇦◀": "<",
            "↗": "(ne)",
            "↘": "(se)",
            "↙": "(sw)",
            "↖": "(nw)",
            "‐‑‒–—−ー": "-",
            "·・。": ".",
            "、": ",",
            "■█⬛": "#",
            "\ufe0e\ufe0f": "",
        }.items()
        for character in characters
    },
}


def plain(token: str) -> str:
    """The token with full-width forms, dashes and arrow characters in their ASCII spelling."""
    return token if token.isascii() else token.translate(_LOOKALIKES)


def parse_number(token: str) -> int | None:
    """The number that a token spells, if it spells one."""
    if not _NUMBER.fullmatch(token):
        return None
    if len(token) > 11 or abs(int(token)) > MAX_NUMBER:
        raise PuzzlelangError(f"the number {quoted(token)} is too large", hint=f"the largest is {MAX_NUMBER}")
    return int(token)


def find_symbol(symbols: tuple[Symbol, ...], token: str, any_case: bool = True) -> Symbol | None:
    """The symbol that a token spells."""
    matches = [symbol for symbol in symbols if symbol.token == token]
    matches = matches or [symbol for symbol in symbols if symbol.token == plain(token)]
    if any_case and not matches:
        matches = [symbol for symbol in symbols if symbol.token.lower() == plain(token).lower()]
    return matches[0] if len(matches) == 1 else None


def parse_clue(given: Given, token: str, genre: Genre) -> Clue | None:
    """The clue that a token of this grid stands for, or None for a blank. An error has no span."""
    has_letters = given.form == "letter" or (genre.cipher is not None and given.form != "symbols")
    if symbol := find_symbol(given.symbols, token, any_case=not has_letters):
        return Clue(symbol=symbol.token)
    text = plain(token)
    if text in BLANKS:
        return None
    drawn = [symbol for symbol in given.symbols if genre.looks.get(symbol.name, "") == _PICTURES.get(text)]
    clue = Clue(symbol=drawn[0].token) if len(drawn) == 1 else _spelt_clue(given, text)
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


def parse_label(token: str) -> str | None:
    """The label of a region or a part in its one spelling, or None for a blank. An error has no span."""
    text = plain(token)
    if re.search(r"[\s,;]", text):
        raise PuzzlelangError(f"{quoted(token)} is not a label", hint="a label has no space, comma or semicolon")
    if number := _PADDED_NUMBER.fullmatch(text):
        return number[1]
    return None if text in BLANKS else unicodedata.normalize("NFC", text)


def check_clue(given: Given, clue: Clue, genre: Genre) -> None:
    """Refuses a clue that its grid cannot hold. An error has no span."""
    fault = _fault(given, clue, genre)
    if fault:
        raise PuzzlelangError(f"{quoted(write_clue(clue))} cannot stand in `{given.name}`", hint=fault)


def write_clue(clue: Clue | None) -> str:
    """The token of a clue."""
    if clue is None:
        return "."
    return clue.symbol or ",".join(map(str, clue.entries)) + (ARROWS[clue.arrow] if clue.arrow else "")


def describe_tokens(given: Given, genre: Genre) -> str:
    """What a grid may hold, in words."""
    number = "a number from {} to {}".format(*given.limits) if given.limits else "a number"
    arrows = " ".join(ARROWS[direction] for direction in given.arrows)
    with_arrow = f" with an arrow (`{arrows}`)" if arrows else ""
    hidden = ["a capital letter", "`?`"] if genre.cipher else ["`?`"]
    choices = {
        "number": [number + with_arrow, *hidden],
        "list": [number + with_arrow, "a list like `1,3`", *hidden],
        "letter": ["a capital letter" + with_arrow],
        "arrow": [f"an arrow (`{arrows}`)"],
        "cages": [number, *hidden],
        "paths": [number, *hidden],
        "holes": ["`#` (hole)"],
    }.get(given.form, [])
    blank = [] if given.full or given.kind == places.WHOLE else ["`.`"]
    return listed([*choices, *map(describe_symbol, given.symbols), *blank])


def describe_symbol(symbol: Symbol) -> str:
    return f"`{symbol.token}` ({symbol.name.replace('_', ' ')})"


def _spelt_clue(given: Given, text: str) -> Clue | None:
    if given.form == "holes":
        return Clue(symbol="#") if text == "#" else None
    if given.form == "symbols":
        return None
    if given.form == "arrow":
        return Clue(arrow=_DIRECTIONS[text.lower()]) if text.lower() in _DIRECTIONS else None
    arrow: Direction | None = None
    if given.arrows and (match := _WITH_ARROW.fullmatch(text)):
        text, arrow = match[1] or match[4], _DIRECTIONS[(match[2] or match[3]).lower()]
    entries: list[int | str] = []
    for entry in (text.upper() if given.form == "letter" and text.isascii() else text).split(","):
        number = parse_number(entry)
        if number is None and entry != "?" and not _is_letter(entry):
            return None
        entries.append(entry if number is None else number)
    return Clue(tuple(entries), arrow)


def _is_letter(entry: int | str) -> bool:
    return isinstance(entry, str) and len(entry) == 1 and "A" <= entry <= "Z"


def _fault(given: Given, clue: Clue, genre: Genre) -> str:
    if clue.symbol is not None:
        fits = given.form == "holes" or any(symbol.token == clue.symbol for symbol in given.symbols)
    elif given.form in ("symbols", "holes", "regions") or (clue.arrow and clue.arrow not in given.arrows):
        fits = False
    elif given.form == "arrow":
        fits = clue.arrow is not None and not clue.entries
    elif not clue.entries or (len(clue.entries) > 1 and given.form != "list"):
        fits = False
    elif given.arrows and not clue.arrow and clue.entries != ("?",):
        return f"it needs an arrow, as in `{write_clue(clue._replace(arrow=given.arrows[0]))}`"
    elif given.form == "letter":
        fits = _is_letter(clue.entries[0])
    elif genre.cipher is None and any(map(_is_letter, clue.entries)):
        return f"write {describe_tokens(given, genre)}; letters stand for numbers only with the modifier `cipher`"
    else:
        low, high = given.limits or (0, MAX_NUMBER)
        fits = all(isinstance(entry, str) or low <= entry <= high for entry in clue.entries)
    return "" if fits else f"write {describe_tokens(given, genre)}"


def _hint(given: Given, text: str, genre: Genre) -> str:
    if given.form in ("number", "list") and re.fullmatch("0+[0-9]", text):
        return f"write `{text[-1]}`, without the leading zero"
    if text.startswith("//"):
        return "a comment starts with two slashes and a space, on a line of its own"
    return f"write {describe_tokens(given, genre)}"
