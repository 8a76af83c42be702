"""Says what a syntax error most likely is, in the designer's terms."""

from __future__ import annotations

from lark import Token

from puzzlelang.errors import PuzzlelangError, Span, did_you_mean
from puzzlelang.syntax.building import source, span_of

STATEMENTS = ("given", "find", "let", "rule", "clue", "require", "replace", "drop", "draw", "puzzlink")
_FOREIGN = {
    "#": "a comment starts with `//`",
    "%": "write `mod` for a remainder, or `//` for a comment",
    "|": "write `+` to put sets together, or `or` between statements",
    "!": "write `not`",
    "'": 'text stands in double quotes: "like this"',
    ";": "write `and` between statements",
    "[": "write `(` for a bracket, or `{` for a set",
    ".": "numbers are whole, and a rule needs no full stop",
}
_SHAPES = {
    "genre": 'genre "Title" also "Other name" extends parent with modifier',
    "given": "given clues: number on cells",
    "find": "find shaded: cells",
    "let": "let name = ...",
    "rule": 'rule name "The printed sentence." statement',
    "require": 'require name "The printed sentence." statement',
    "clue": 'clue name "The printed sentence." c in clues counts ...',
    "replace": 'replace rule name "The new sentence." statement',
    "drop": "drop rule name",
    "draw": 'draw name as "white circle"',
}


def strange_character(character: str, span: Span) -> PuzzlelangError:
    if character in '"“„«':
        return PuzzlelangError("this text is not closed on its line", span, 'end it with `"`')
    shown = f"`{character}`" if character.isprintable() else f"the character U+{ord(character):04X}"
    return PuzzlelangError(f"{shown} means nothing in a spec", span, _FOREIGN.get(character, "remove it"))


def misplaced(token: Token, expected: set[str], seen: list[Token], brackets: list[Token]) -> PuzzlelangError:
    """The error for a token that cannot follow those seen. `expected` holds the grammar's names for those that can."""
    ended = token.type == "$END"
    if not seen and ended:
        return PuzzlelangError("there is nothing here to read", Span(source.get().file))
    here, last = span_of(token), seen[-1] if seen else token
    after = span_of(last)._replace(column=span_of(last).column + len(last), length=1)
    opens_line = not ended and not here.text[: here.column - 1].strip()
    moved_on = ended or (opens_line and token in STATEMENTS)
    keyword = next((str(word) for word in reversed(seen) if word in _SHAPES), "")
    shape = f"the form is: {_SHAPES[keyword]}" if keyword else ""
    if "NAME" in expected and token.isalpha() and token.type != "NAME" and not moved_on and "INT" not in expected:
        return PuzzlelangError(f"`{token}` is a word of the language, so it cannot be a name", here, "pick another")
    if "INT" in expected and "LPAR" in expected:
        if token == "=" and last == "=":
            return PuzzlelangError("`==` means nothing in a spec", here, "write `=`")
        if token == "&" and last == "&":
            return PuzzlelangError("`&&` means nothing in a spec", here, "write `and`")
        if token.type in ("IF", "FOR_EACH", "FOR_SOME"):
            return PuzzlelangError(f"`{token}` needs brackets here", here, "put it and all that it covers in brackets")
        return PuzzlelangError(f"something is missing after `{last}`", after if moved_on else here, shape)
    if last == "for":
        return PuzzlelangError("`for` needs a second word", span_of(last), "write `for each` or `for some`")
    if _awaits_colon(seen, expected):
        return PuzzlelangError("a colon is missing", after, "add `:` here")
    if brackets and (moved_on or token in (")", "}")):
        closing = ")" if brackets[-1] == "(" else "}"
        return PuzzlelangError(f"this `{brackets[-1]}` is never closed", span_of(brackets[-1]), f"add `{closing}`")
    if token in (")", "}"):
        return PuzzlelangError(f"this `{token}` closes nothing", here, "remove it")
    if "TEXT" in expected and keyword in ("rule", "clue", "require") and last.type == "NAME":
        return PuzzlelangError(f"the {keyword} `{last}` has no sentence", after, shape)
    if token in ("genre", "modifier"):
        return PuzzlelangError(f"`{token}` must come first, and only once", here, "move this line to the top")
    stray = token if opens_line and here.column == 1 else last if span_of(last).column == 1 else None
    if stray and stray.type == "NAME":
        hint = did_you_mean(stray, ("genre", *STATEMENTS), "a statement begins with `given`, `find`, `let` or `rule`")
        return PuzzlelangError(f"no statement begins with `{stray}`", span_of(stray), hint)
    if token == "in" and not brackets and keyword != "clue":
        return PuzzlelangError("`in` belongs to `for each`", here, "write `is` or `are` to test a member")
    if moved_on:
        return PuzzlelangError(f"this is cut short after `{last}`", after, shape)
    hint = "is an operator such as `and` missing before it?" if "AND" in expected else shape
    return PuzzlelangError(f"`{token}` cannot follow `{last}`", here, hint)


def _awaits_colon(seen: list[Token], expected: set[str]) -> bool:
    """Whether a declaration's name, or a `for each` that leads a statement, still lacks its colon."""
    if expected in ({"COLON"}, {"COLON", "EQUAL"}):
        return True
    for before, token in zip(reversed(seen[:-1]), reversed(seen), strict=False):
        if token == ":" or token in STATEMENTS:
            return False
        if token.type in ("FOR_EACH", "FOR_SOME"):
            return "COLON" in expected and before.type not in ("NAME", "INT", "RPAR", "RBRACE")
    return False
