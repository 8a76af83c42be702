"""Says what a syntax error most likely is, in the designer's terms."""

from __future__ import annotations

from dataclasses import dataclass

from lark import Token

from puzzlelang.diagnostics import PuzzlelangError, Span, did_you_mean
from puzzlelang.syntax.builder import source, span_of

STATEMENTS = ("given", "find", "let", "rule", "clue", "require", "replace", "drop", "draw", "puzzlink")
_COMPARISONS = ("=", "!=", "<", "<=", ">", ">=", "is", "are")
_SPELLINGS = {
    **dict.fromkeys(("≠", "<>", "/="), "!="),
    **dict.fromkeys(("≤", "=<"), "<="),
    **dict.fromkeys(("≥", "=>"), ">="),
    **dict.fromkeys("–—−", "-"),
    **dict.fromkeys("×·", "*"),
    **dict.fromkeys("!~¬", "not"),
    **{"÷": "/", "==": "=", "&&": "and", "∩": "&", "∪": "+", "∈": "is", "：": ":", "，": ",", "（": "(", "）": ")"},
}
_FOREIGN = {
    **{sign: f"write `{ours}`" for sign, ours in _SPELLINGS.items()},
    **dict.fromkeys("'‘’‚`´”»", 'text stands in double quotes: "like this"'),
    **dict.fromkeys("[]", "write `(...)` for brackets, or `{...}` for a set"),
    "#": "a comment starts with `//`",
    "%": "write `mod` for a remainder, or `//` for a comment",
    "|": "write `+` to put sets together, or `or` between statements",
    ";": "write `and` between statements",
    "^": "write a power as a product: `n * n`",
    ".": "numbers are whole, and a rule needs no full stop",
}
_SYNOPSES = {
    "genre": 'genre "Title" also "Other name" extends parent with modifier',
    "modifier": 'modifier "Title"',
    "given": "given clues: number on cells",
    "find": "find shaded: cells",
    "let": "let name = ...",
    "rule": 'rule name "The printed sentence." statement',
    "require": 'require name "The printed sentence." statement',
    "clue": 'clue name "The printed sentence." c in clues counts ...',
    "replace": 'replace rule name "The new sentence." statement',
    "drop": "drop rule name",
    "draw": 'draw name as "white circle"',
    "puzzlink": 'puzzlink "name": codec(grid)',
}
_BEGINNINGS = "a statement begins with `given`, `find`, `let`, `rule` or `clue`"


def strange_character(character: str, span: Span) -> PuzzlelangError:
    if character in '"“„«':
        return PuzzlelangError("this text is not closed on its line", span, 'end it with `"`, on the same line')
    hint = _FOREIGN.get(character, "remove it")
    if character in ".\\" and {"extends", "with"} & set(span.text[: span.column].split()):
        hint = "name a spec without its folder and without `.rules`"
    shown = f"`{character}`" if character.isprintable() else f"the invisible character U+{ord(character):04X}"
    return PuzzlelangError(f"{shown} means nothing in a spec", span, hint)


def misplaced(token: Token, expected: set[str], seen: list[Token], brackets: list[Token]) -> PuzzlelangError:
    """The error for a token that cannot follow those seen. `expected` holds the grammar's names for those that can."""
    if not seen and token.type == "$END":
        return PuzzlelangError("there is nothing here to read", Span(source.get().file))
    start = next((index for index in reversed(range(len(seen))) if seen[index] in _SYNOPSES), 0)
    slip = _Slip(token, expected, seen[start:], brackets)
    for diagnose in (_foreign_sign, _bad_beginning, _bad_heading, _bad_name, _bad_loop, _bad_operand, _unclosed):
        if error := diagnose(slip):
            return error
    if slip.moved_on:
        return PuzzlelangError(f"this is cut short after `{slip.last}`", slip.after, slip.synopsis)
    hint = _declaration_hint(slip) if slip.keyword in ("given", "find") else _expression_hint(slip)
    message = f"`{token}` cannot follow `{slip.last}`" if seen else f"nothing begins with `{token}`"
    return PuzzlelangError(message, slip.here, hint or slip.synopsis)


@dataclass(frozen=True)
class _Slip:
    """Where the parser stopped. `before` holds the tokens since the last keyword that begins a statement."""

    token: Token
    expected: set[str]
    before: list[Token]
    brackets: list[Token]

    @property
    def last(self) -> Token:
        return self.before[-1] if self.before else self.token

    @property
    def here(self) -> Span:
        return span_of(self.token)

    @property
    def after(self) -> Span:
        return span_of(self.last)._replace(column=span_of(self.last).column + len(self.last), length=1)

    @property
    def keyword(self) -> str:
        return str(self.before[0]) if self.before and self.before[0] in _SYNOPSES else ""

    @property
    def synopsis(self) -> str:
        return f"the form is: {_SYNOPSES[self.keyword]}" if self.keyword else ""

    @property
    def moved_on(self) -> bool:
        """Whether the author took the statement to be finished."""
        opens_line = not self.here.text[: self.here.column - 1].strip()
        return self.token.type == "$END" or (opens_line and self.token in STATEMENTS and bool(self.before))

    @property
    def wants_operand(self) -> bool:
        return {"INT", "LPAR"} <= self.expected


def _foreign_sign(slip: _Slip) -> PuzzlelangError | None:
    line, column = slip.here.text, slip.here.column
    for start in (column - 2, column - 1):
        sign = line[max(start, 0) : start + 2]
        if sign == "/*" or (len(sign) == 2 and sign in _SPELLINGS):
            span = slip.here._replace(column=start + 1, length=2)
            return PuzzlelangError(f"`{sign}` means nothing in a spec", span, _FOREIGN.get(sign, _FOREIGN["#"]))
    return None


def _bad_beginning(slip: _Slip) -> PuzzlelangError | None:
    token, in_spec = slip.token, bool(slip.keyword) or "GENRE" in slip.expected
    if not slip.before and not in_spec and token in STATEMENTS:
        return PuzzlelangError("only a rule's statement belongs here", slip.here, "leave out its name and sentence")
    if slip.here.column == 1 and token in ("genre", "modifier") and slip.before:
        return PuzzlelangError(f"`{token}` must come first, and only once", slip.here, "a file holds one spec")
    if token in ("extends", "also") and slip.keyword not in ("genre", "modifier") and slip.here.column == 1:
        return PuzzlelangError(
            f"`{token}` belongs on the title's line", slip.here, f"the form is: {_SYNOPSES['genre']}"
        )
    # A declaration's words run on, so a misspelt keyword may have been taken for one of them.
    on_line = [each for each in (*slip.before, token) if each.line == token.line]
    stray = on_line[0] if in_spec and on_line[0].column == 1 and on_line[0].type == "NAME" else None
    if stray and (stray in on_line[-2:] or all(each.type == "NAME" for each in on_line[:-1])):
        otherwise = "write `board wraps` or `board of hexagons`" if stray == "board" else _BEGINNINGS
        hint = did_you_mean(stray, ("genre", *STATEMENTS), otherwise)
        return PuzzlelangError(f"no statement begins with `{stray}`", span_of(stray), hint).coded("unknown-statement")
    return None


def _bad_heading(slip: _Slip) -> PuzzlelangError | None:
    """A slip between a statement's keyword and its contents."""
    keyword, token = slip.keyword, slip.token
    count = len(slip.before)  # 1 after the keyword, 2 after the name, 3 after the sentence
    if keyword in ("genre", "modifier") and count == 1:
        hint = "`genre:` with a colon belongs in a puzzle file" if token == ":" else f'write {keyword} "My Idea"'
        return PuzzlelangError(f"`{keyword}` needs a title in double quotes", slip.here, hint)
    if keyword in ("given", "find") and slip.expected in ({"COLON"}, {"COLON", "EQUAL"}):
        return PuzzlelangError("a colon is missing", slip.after, slip.synopsis)
    if keyword not in ("rule", "clue", "require"):
        return None
    if count == 1 and token.type in ("TEXT", "INT", "COLON"):
        return PuzzlelangError(f"this {keyword} needs a name that starts with a letter", slip.here, slip.synopsis)
    if count == 2:
        rest = slip.here.text[slip.here.column - 1 :].partition('"')
        if rest[1] and not slip.moved_on and rest[0].replace("-", " ").replace(" ", "").isalnum():
            return PuzzlelangError("a name is one word", slip.here, "join its words with `_`")
        return PuzzlelangError(f"the {keyword} `{slip.last}` has no sentence", slip.after, slip.synopsis)
    if count == 3 and slip.moved_on:
        return PuzzlelangError(f"the {keyword} `{slip.before[1]}` has only its sentence", slip.after, slip.synopsis)
    if count == 3 and token == ":":
        return PuzzlelangError("a sentence takes no colon after it", slip.here, "remove it")
    return None


def _bad_name(slip: _Slip) -> PuzzlelangError | None:
    token = slip.token
    is_keyword = token.isalpha() and token.type != "NAME" and not slip.moved_on
    wants_name = "NAME" in slip.expected and slip.last.type != "NAME" and not slip.wants_operand
    if is_keyword and wants_name:
        hint = "pick another"
    elif is_keyword and slip.wants_operand and token in STATEMENTS:
        hint = "did you mean `clues`?" if token == "clue" else "use another name"
    else:
        return None
    return PuzzlelangError(f"`{token}` is a word of the language, so it cannot be a name", slip.here, hint)


def _bad_loop(slip: _Slip) -> PuzzlelangError | None:
    before, token = slip.before, slip.token
    if slip.last in ("for", "each", "all") and slip.last is not token and token.type == "NAME":
        hint = "write `for each` or `for some`"
        return PuzzlelangError(f"a loop does not begin with `{slip.last}` alone", span_of(slip.last), hint)
    bounds = [index for index, each in enumerate(before) if each.type in ("FOR_EACH", "FOR_SOME", "COLON")]
    if not bounds or before[bounds[-1]] == ":":
        return None
    start = bounds[-1]  # of a loop that has no colon yet
    if "IN" in slip.expected:
        if before[-2] == "," and "in" in before[start:] and token != "of":
            return PuzzlelangError("a colon is missing", span_of(before[-2]), "write `:` in place of the comma")
        return PuzzlelangError(f"`in` is missing after `{slip.last}`", slip.after, "as in `for each c in cells:`")
    gathers = start > 0 and before[start - 1].type in ("NAME", "INT", "RPAR", "RBRACE")
    if "COLON" in slip.expected and not gathers and token != "if":
        return PuzzlelangError("a colon is missing", slip.after, "add `:` here")
    return None


def _bad_operand(slip: _Slip) -> PuzzlelangError | None:
    if not slip.wants_operand or not slip.before:
        return None
    if slip.token.type in ("IF", "FOR_EACH", "FOR_SOME"):
        hint = "put it and all that it covers in brackets"
        return PuzzlelangError(f"`{slip.token}` needs brackets here", slip.here, hint)
    span = slip.after if slip.moved_on else slip.here
    return PuzzlelangError(f"something is missing after `{slip.last}`", span, "a name or a number belongs here")


def _unclosed(slip: _Slip) -> PuzzlelangError | None:
    words = list(map(str, slip.before))
    if "THEN" in slip.expected and words.count("if") > words.count("then") and slip.token != "in":
        return PuzzlelangError("`then` is missing", slip.after, "write `if ... then ...`")
    if slip.brackets and (slip.moved_on or slip.token in (")", "}")):
        opening = slip.brackets[-1]
        hint = f"add `{')' if opening == '(' else '}'}`"
        return PuzzlelangError(f"this `{opening}` is never closed", span_of(opening), hint)
    if slip.token in (")", "}"):
        return PuzzlelangError(f"this `{slip.token}` closes nothing", slip.here, "remove it")
    return None


def _declaration_hint(slip: _Slip) -> str:
    if slip.token in (",", "and") or slip.token.type == "TEXT":
        return 'symbols are written: white "w" or black "b" on cells'
    if slip.token == "from" or slip.token.type == "INT":
        return "a range is written: number from 1 to 9 on cells"
    return "write `on`" if slip.token == "in" else ""


def _expression_hint(slip: _Slip) -> str:
    token = slip.token
    if slip.keyword in ("genre", "modifier"):
        return "put a name of several words in double quotes" if token.type == "NAME" else ""
    if "AND" not in slip.expected:
        return "write `counts`, `lists` or a colon" if "COUNTS" in slip.expected else ""
    if token == "in":
        return "write `is` to test a member; `c in clues` begins a `clue`, or follows `for each`"
    if token == "if":
        return "write `if ... then ...`, or `where` after a `for each`"
    if token in _COMPARISONS:
        return "make one comparison at a time, and join them with `and`"
    if token.type == "TEXT":
        return "within a sentence, quote with 'single quotes'"
    if token.type == "NAME" and slip.last.type == "NAME" and token.line == slip.last.line:
        return f"is an operator missing, or the brackets of `{slip.last}({token})`?"
    hints = {"not": "write `is not` or `are not`", ",": "write `and` between statements, or `+` between sets"}
    return hints.get(token, "is an operator such as `and` missing before it?")
