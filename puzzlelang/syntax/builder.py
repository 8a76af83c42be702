"""Builds the syntax tree as Lark parses: one method for each rule of the grammar."""

from __future__ import annotations

import unicodedata
from contextvars import ContextVar
from typing import Any, NamedTuple

from lark import Token, Transformer, v_args

from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.support.limits import MAX_NUMBER
from puzzlelang.syntax import nodes


class Source(NamedTuple):
    file: str
    lines: list[str]

    def span(self, line: int, column: int, length: int) -> Span:
        return Span(self.file, line, column, length, self.lines[line - 1])


source: ContextVar[Source] = ContextVar("source")
"""The text being parsed. Lark's tokens do not know their file, and one builder serves every parse."""


def span_of(part: Token | nodes.Expression) -> Span:
    if isinstance(part, nodes.Expression):
        return part.span
    return source.get().span(part.line or 1, part.column or 1, len(part))


def _covering(first: Token | nodes.Expression, last: Token | nodes.Expression) -> Span:
    start, end = span_of(first), span_of(last)
    stop = end.column + end.length if end.line == start.line else len(start.text) + 1
    return start._replace(length=stop - start.column)


def _name(token: Token) -> nodes.Name:
    return nodes.Name(span_of(token), unicodedata.normalize("NFC", " ".join(token.split())))


def _text(token: Token) -> nodes.Text:
    return nodes.Text(span_of(token), token[1:-1])


def _number(token: Token) -> nodes.Number:
    if len(token) > 20 or int(token) > MAX_NUMBER:
        raise PuzzlelangError("this number is too large", span_of(token), f"numbers go up to {MAX_NUMBER}")
    return nodes.Number(span_of(token), int(token))


def _setting(token: Token) -> nodes.Name | nodes.Text | nodes.Number:
    if token.type == "NAME":
        return _name(token)
    return _text(token) if token.type == "TEXT" else _number(token)


@v_args(inline=True)
class Builder(Transformer[Token, Any]):
    def _all(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    modifiers = binders = items = _all

    def _strings(self, *tokens: Token) -> tuple[str, ...]:
        return tuple(token[1:-1] for token in tokens)

    aliases = texts = _strings

    def names(self, *tokens: Token) -> tuple[nodes.Name, ...]:
        return tuple(map(_name, tokens))

    parameters = names

    def spec(self, header: nodes.Header | None, *parts: nodes.Statement | str) -> nodes.Spec:
        statements = tuple(part for part in parts if not isinstance(part, str))
        return nodes.Spec(header, statements, tuple(part for part in parts if isinstance(part, str)))

    def note(self, _: Token, sentence: Token) -> str:
        return sentence[1:-1]

    def header(
        self, keyword: Token, title: Token, aliases: Any, parent: Any, modifiers: Any, kinds: Any, inventor: str | None
    ) -> nodes.Header:
        modifier = keyword == "modifier"
        return nodes.Header(modifier, _text(title), aliases or (), parent, modifiers or (), kinds or (), inventor)

    def kinds(self, names: tuple[nodes.Name, ...]) -> tuple[str, ...]:
        return tuple(name.text for name in names)

    def inventor(self, name: Token) -> str:
        return name[1:-1]

    def parent(self, name: nodes.Name) -> nodes.Name:
        return name

    def spec_name(self, *tokens: Token) -> nodes.Name:
        text = tokens[0][1:-1] if tokens[0].type == "TEXT" else "".join(tokens)
        return nodes.Name(_covering(tokens[0], tokens[-1]), text)

    def replace(self, statement: nodes.Statement) -> nodes.Replace:
        return nodes.Replace(statement.name, statement)

    def reword(self, _: Token, keyword: Token, name: Token, sentence: Token) -> nodes.Reword:
        return nodes.Reword(_name(name), sentence[1:-1])

    def drop(self, _: Token, keyword: Token, name: Token) -> nodes.Drop:
        return nodes.Drop(_name(name), str(keyword))

    def wraps(self, token: Token) -> nodes.Wraps:
        return nodes.Wraps(_name(token))

    def flat(self, token: Token) -> nodes.Flat:
        return nodes.Flat(_name(token))

    def tiling(self, token: Token) -> nodes.BoardOf:
        return nodes.BoardOf(_name(token), token.split()[2], token.endswith("hexagon"))

    def draw(self, name: Token, look: Token) -> nodes.Draw:
        return nodes.Draw(_name(name), _text(look))

    def puzzlink(self, names: tuple[str, ...], *codecs: nodes.Call) -> nodes.Puzzlink:
        return nodes.Puzzlink(codecs[0].name, names, codecs)

    def codec(self, name: Token, *settings: Token) -> nodes.Call:
        return nodes.Call(span_of(name), _name(name), tuple(map(_setting, settings)))

    def given(self, name: Token, contents: Any, on: nodes.Name | None, default: Any) -> nodes.Given:
        return nodes.Given(_name(name), contents, on, default or ())

    def default(self, *tokens: Token) -> tuple[nodes.Name | nodes.Text | nodes.Number, ...]:
        return tuple(map(_setting, tokens))

    def find(self, hidden: Token | None, name: Token, contents: Any, on: Any) -> nodes.Find:
        return nodes.Find(_name(name), bool(hidden), contents, on)

    def derive(self, hidden: Token | None, name: Token, formula: nodes.Expression) -> nodes.Find:
        return nodes.Find(_name(name), bool(hidden), formula=formula)

    def symbol(self, name: Token, token: Token) -> nodes.Content:
        return nodes.Content(_name(name), _text(token))

    def contents(self, *parts: tuple[nodes.Content, ...] | nodes.Content) -> tuple[nodes.Content, ...]:
        return tuple(each for part in parts for each in (part if isinstance(part, tuple) else (part,)))

    def content(
        self, words: nodes.Name, most: Token | None, low: Any, high: Any, extra: Any, _: Any, each: Token | None
    ) -> tuple[nodes.Content, ...]:
        """A final `for each direction` joins the words. A symbol after `with` is the first of the grid's symbols."""
        if each:
            words = nodes.Name(_covering(words, each), f"{words.text} for each {each}")
        limits = (low, high) if low else None
        longest = _number(most) if most else None
        if isinstance(extra, nodes.Content):
            return nodes.Content(words, None, limits, with_symbols=True, longest=longest), extra
        return (nodes.Content(words, None, limits, extra, longest=longest),)

    def words(self, *tokens: Token) -> nodes.Name:
        return nodes.Name(_covering(tokens[0], tokens[-1]), unicodedata.normalize("NFC", " ".join(tokens)))

    def let(self, name: Token, parameters: Any, body: nodes.Expression) -> nodes.Let:
        return nodes.Let(_name(name), parameters or (), body)

    def rule(self, keyword: Token, name: Token, sentence: Token, body: nodes.Expression) -> nodes.Rule:
        return nodes.Rule(_name(name), sentence[1:-1], body, keyword == "require")

    def clue(self, name: Token, sentence: Token, var: Token, grids: Any, demand: Any) -> nodes.Clue:
        return nodes.Clue(_name(name), sentence[1:-1], _name(var), grids, *demand)

    def counts(self, *operands: nodes.Expression) -> tuple[str, Any]:
        return "counts", operands

    def lists(self, measured: nodes.Expression, any_order: Token | None) -> tuple[str, Any]:
        return "lists in any order" if any_order else "lists", (measured,)

    def states(self, statement: nodes.Expression) -> tuple[str, Any]:
        return "states", (statement,)

    def comprehension(self, body: nodes.Expression, _: Token, binders: Any, condition: Any) -> nodes.Loop:
        return nodes.Loop(_covering(body, condition or binders[-1].domain), "gather", binders, condition, body)

    def quantified(self, keyword: Token, binders: Any, condition: Any, body: nodes.Expression) -> nodes.Loop:
        span = _covering(keyword, body)
        return nodes.Loop(span, "each" if keyword.type == "FOR_EACH" else "some", binders, condition, body)

    def binder(self, adjacent: Token | None, names: Any, domain: nodes.Expression) -> nodes.Binder:
        return nodes.Binder(names, domain, bool(adjacent))

    def conditional(self, keyword: Token, condition: Any, then: Any, otherwise: Any) -> nodes.Conditional:
        return nodes.Conditional(_covering(keyword, otherwise or then), condition, then, otherwise)

    def chain(self, *parts: Any) -> nodes.Chain:
        return nodes.Chain(_covering(parts[0], parts[-1]), parts[::2], tuple(map(_name, parts[1::2])))

    def list_match(self, shown: Any, _: Token, measured: Any, any_order: Token | None) -> nodes.ListMatch:
        return nodes.ListMatch(_covering(shown, measured), shown, measured, bool(any_order))

    def prefix(self, operator: Token, operand: nodes.Expression) -> nodes.Prefix:
        return nodes.Prefix(_covering(operator, operand), str(operator), operand)

    def name(self, token: Token) -> nodes.Name:
        return _name(token)

    def number(self, token: Token) -> nodes.Number:
        return _number(token)

    def text(self, token: Token) -> nodes.Text:
        return _text(token)

    def call(self, name: Token, _: Token, args: Any, close: Token) -> nodes.Call:
        return nodes.Call(_covering(name, close), _name(name), args)

    def bracket(self, opening: Token, inner: nodes.Expression, close: Token) -> nodes.Bracket:
        return nodes.Bracket(_covering(opening, close), inner)

    def braces(self, opening: Token, items: Any, close: Token) -> nodes.Braces:
        return nodes.Braces(_covering(opening, close), items or ())
