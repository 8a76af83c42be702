"""The syntax tree: a spec as it was written."""

from __future__ import annotations

from dataclasses import dataclass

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

    purpose: str  # "each", "some" or "gather"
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


@dataclass(frozen=True, eq=False)
class Given(Statement):
    contents: tuple[Content, ...]
    on: Name | None
    default: tuple[Name | Text | Number, ...]


@dataclass(frozen=True, eq=False)
class Find(Statement):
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
    verb: str  # "counts", "lists", "lists in any order" or "states"
    operands: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Replace(Statement):
    statement: Statement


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
