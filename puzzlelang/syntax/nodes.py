"""The syntax tree: a spec as it was written."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from puzzlelang.diagnostics import Span


@dataclass(frozen=True, eq=False)
class Expression:
    span: Span


@dataclass(frozen=True, eq=False)
class Name(Expression):
    text: str


@dataclass(frozen=True, eq=False)
class Text(Expression):
    text: str


@dataclass(frozen=True, eq=False)
class Number(Expression):
    value: int


@dataclass(frozen=True, eq=False)
class Call(Expression):
    name: Name
    args: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Implied(Expression):
    """A call of the library's word, whatever the spec means by it. No spec writes one."""

    word: str
    args: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Bracket(Expression):
    inner: Expression


@dataclass(frozen=True, eq=False)
class Braces(Expression):
    items: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Prefix(Expression):
    operator: str
    operand: Expression


@dataclass(frozen=True, eq=False)
class Chain(Expression):
    """Operands joined by operators of one precedence, read from the left."""

    operands: tuple[Expression, ...]
    operators: tuple[Name, ...]


@dataclass(frozen=True, eq=False)
class ListMatch(Expression):
    shown: Expression
    measured: Expression
    any_order: bool


@dataclass(frozen=True, eq=False)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression | None


@dataclass(frozen=True, eq=False)
class Binder:
    names: tuple[Name, ...]
    domain: Expression
    adjacent: bool


@dataclass(frozen=True, eq=False)
class Loop(Expression):
    """`for each` or `for some` before a statement, or `for each` after the item that it gathers."""

    purpose: Literal["each", "some", "gather"]
    binders: tuple[Binder, ...]
    condition: Expression | None
    body: Expression


@dataclass(frozen=True, eq=False)
class Content:
    """What a grid may hold: a symbol with its token, or a phrase such as `number from 1 to 9 with arrow`.

    `extra` holds the words after `with`, and `longest` the number after `of at most`.
    """

    words: Name
    token: Text | None = None
    limits: tuple[Expression, Expression] | None = None
    extra: Name | None = None
    with_symbols: bool = False
    longest: Number | None = None


@dataclass(frozen=True, eq=False)
class Statement:
    name: Name

    @property
    def unwrapped(self) -> Statement:
        """The statement without any `replace` before it."""
        return self

    @property
    def declares(self) -> list[Name]:
        """Its own name, and for a grid those of its symbols."""
        return [self.name]


class Declaration(Statement):
    """`given` or `find`."""

    contents: tuple[Content, ...]

    @property
    def declares(self) -> list[Name]:
        return [self.name, *(content.words for content in self.contents if content.token)]


@dataclass(frozen=True, eq=False)
class Given(Declaration):
    contents: tuple[Content, ...]
    on: Name | None
    default: tuple[Name | Text | Number, ...]


@dataclass(frozen=True, eq=False)
class Find(Declaration):
    hidden: bool
    contents: tuple[Content, ...] = ()
    on: Expression | None = None
    formula: Expression | None = None


@dataclass(frozen=True, eq=False)
class Let(Statement):
    parameters: tuple[Name, ...]
    body: Expression


@dataclass(frozen=True, eq=False)
class Rule(Statement):
    sentence: str
    body: Expression
    required: bool = False


@dataclass(frozen=True, eq=False)
class Clue(Statement):
    sentence: str
    var: Name
    grids: tuple[Name, ...]
    verb: Literal["counts", "lists", "lists in any order", "states"]
    operands: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Replace(Statement):
    statement: Statement

    @property
    def unwrapped(self) -> Statement:
        return self.statement


@dataclass(frozen=True, eq=False)
class Reword(Statement):
    """`replace` with only a sentence."""

    sentence: str


@dataclass(frozen=True, eq=False)
class Drop(Statement):
    keyword: str


@dataclass(frozen=True, eq=False)
class Wraps(Statement):
    """`board wraps`."""


@dataclass(frozen=True, eq=False)
class Flat(Statement):
    """`board is flat`."""


@dataclass(frozen=True, eq=False)
class BoardOf(Statement):
    """`board of hexagons`, which `is_big` with `in a hexagon` after it."""

    tiling: str
    is_big: bool


@dataclass(frozen=True, eq=False)
class Draw(Statement):
    look: Text


@dataclass(frozen=True, eq=False)
class Puzzlink(Statement):
    names: tuple[str, ...]
    codecs: tuple[Call, ...]


@dataclass(frozen=True, eq=False)
class Header:
    modifier: bool
    title: Text
    aliases: tuple[str, ...]
    parent: Name | None
    modifiers: tuple[Name, ...]
    kinds: tuple[str, ...] = ()
    inventor: str | None = None


@dataclass(frozen=True, eq=False)
class Spec:
    header: Header | None
    statements: tuple[Statement, ...]
    notes: tuple[str, ...] = ()
