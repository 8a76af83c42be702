"""Runs Lark over a spec, within the limits."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import lark
from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from puzzlelang.diagnostics import LimitError, Span
from puzzlelang.support import cache as disk_cache
from puzzlelang.support.limits import MAX_NESTING, MAX_WORDS
from puzzlelang.syntax import nodes, slips
from puzzlelang.syntax.builder import Builder, Source, source, span_of

_PIECE = re.compile(r'//.*|"[^"\n]*"|\w+|\S')  # far quicker to count than Lark's tokens
_OPERAND_ENDS = ("NAME", "RPAR", "RBRACE")


class Lexeme(NamedTuple):
    """A piece of a spec's text, for highlighting."""

    kind: str  # "keyword", "name", "number", "text", "comment", "operator" or "error"
    start: int
    end: int


@lru_cache(maxsize=64)
def parse_spec(text: str, file: str) -> nodes.Spec:
    spec: nodes.Spec = _parse(text, file, "spec")
    return spec


def parse_expression(text: str, file: str) -> nodes.Expression:
    expression: nodes.Expression = _parse(text, file, "expression")
    return expression


def lexemes(text: str) -> Iterator[Lexeme]:
    """The pieces of any text, however faulty, without the spaces between them."""
    kinds = {"NAME": "name", "INT": "number", "TEXT": "text", "COMMENT": "comment"}
    start = 0
    for line in text.splitlines(keepends=True):
        try:
            for token in _lark().lex(line, dont_ignore=True):
                if not token.isspace():
                    kind = kinds.get(token.type, "keyword" if token[0].isalpha() else "operator")
                    yield Lexeme(kind, start + (token.start_pos or 0), start + (token.end_pos or 0))
        except UnexpectedCharacters as error:
            yield Lexeme("error", start + (error.pos_in_stream or 0), start + len(line.rstrip()))
        start += len(line)


@cache
def _lark() -> Lark:
    """Lark's own cache is neither written in one step nor checked for damage, so its tables go in ours."""
    if tables := disk_cache.load(key := disk_cache.key("grammar", disk_cache.stamp(lark))):
        return Lark.load(BytesIO(tables))
    grammar = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    parser = Lark(grammar, parser="lalr", lexer="basic", start=["spec", "expression"], transformer=Builder())
    parser.save(saved := BytesIO())
    disk_cache.store(key, saved.getvalue())
    return parser


def _parse(text: str, file: str, start: str) -> Any:
    if sum(not piece.startswith("//") for piece in _PIECE.findall(text)) > MAX_WORDS:
        raise LimitError(f"the spec has more than {MAX_WORDS} words and signs", Span(file))
    source.set(Source(file, text.split("\n")))
    parser: Any = _lark().parse_interactive(text, start)
    seen: list[Token] = []
    brackets: list[Token] = []
    try:
        for token in parser.lexer_thread.lex(parser.parser_state):
            # `across` is an operator only after an operand; anywhere else it is a name.
            if token == "across" and seen and seen[-1].type in _OPERAND_ENDS and "ACROSS" in parser.choices():
                token.type = "ACROSS"
            parser.feed_token(token)
            seen.append(token)
            if token in ("(", "{"):
                brackets.append(token)
            elif token in (")", "}"):
                brackets.pop()
            if len(brackets) > MAX_NESTING:
                raise LimitError(f"brackets are nested more than {MAX_NESTING} deep", span_of(token))
        return parser.feed_eof(seen[-1] if seen else None)
    except UnexpectedCharacters as error:
        raise slips.strange_character(error.char, source.get().span(error.line, error.column, 1)) from None
    except UnexpectedToken as error:
        raise slips.misplaced(error.token, set(error.expected), seen, brackets) from None
