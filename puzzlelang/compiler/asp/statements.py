"""An ASP statement with its atoms set apart from the text around them, and how a template's lines become such."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from puzzlelang.compiler.program import AspRule, Signature

_NAME = r"[a-z][\w']*"
_CALL = re.compile(rf"(?<![\w#'])({_NAME})\(")
_BARE = re.compile(rf"((?:not )*)({_NAME})")
_DECLARED = re.compile(rf"({_NAME})/(\d)")


class AspAtom(NamedTuple):
    name: str
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({','.join(self.args)})" if self.args else self.name

    @property
    def signature(self) -> Signature:
        return self.name, len(self.args)


Phrase = tuple[str | AspAtom, ...]
"""A head or a literal."""


class AspStatement(NamedTuple):
    head: Phrase
    body: tuple[Phrase, ...] = ()
    comment: str = ""

    def __str__(self) -> str:
        head, body = _text(self.head), ", ".join(map(_text, self.body))
        return f"{head} :- {body or '#true'}.".lstrip() if body or not head else f"{head}."

    def atoms(self) -> Iterator[AspAtom]:
        return (piece for phrase in (self.head, *self.body) for piece in phrase if isinstance(piece, AspAtom))

    def derives(self) -> Iterator[AspAtom]:
        """The atoms of the head, without the conditions of a choice."""
        in_condition = False
        for piece in self.head:
            if not isinstance(piece, AspAtom):
                in_condition = (
                    piece.startswith("#") or piece.rfind(":") > piece.rfind(";") or (in_condition and ";" not in piece)
                )
            elif not in_condition:
                yield piece

    def with_atoms(self, change: Callable[[AspAtom], AspAtom]) -> AspStatement:
        def changed(phrase: Phrase) -> Phrase:
            return tuple(change(piece) if isinstance(piece, AspAtom) else piece for piece in phrase)

        return AspStatement(changed(self.head), tuple(map(changed, self.body)), self.comment)

    def rule(self) -> AspRule:
        """The statement as a program keeps it."""
        text, derived = str(self), list(self.derives())
        read = list(self.atoms())
        for head in derived:
            read.remove(head)
        declared = _DECLARED.findall(text) if text.startswith("#") else []
        return AspRule(
            text,
            self.comment,
            defines=frozenset(atom.signature for atom in derived),
            needs=frozenset(atom.signature for literal in self.body if (atom := required(literal))),
            reads=frozenset(atom.signature for atom in read) | {(name, int(arity)) for name, arity in declared},
            is_definition=positive(self.head) is not None,
        )


def positive(phrase: Phrase) -> AspAtom | None:
    """The atom, if the phrase is nothing more."""
    return phrase[0] if len(phrase) == 1 and isinstance(phrase[0], AspAtom) else None


def negative(literal: Phrase) -> AspAtom | None:
    return positive(literal[1:]) if literal[0] == "not " else None


def required(literal: Phrase) -> AspAtom | None:
    """The atom without which the literal is false."""
    return positive(literal[1:] if literal[0] == "not not " else literal)


@lru_cache(maxsize=256)
def read_statements(text: str) -> tuple[AspStatement, ...]:
    """The statements of a rendered template. Each ends its line with a full stop, and takes the comments before it.

    Terms hold no function symbols, so every name before a bracket is an atom.
    """
    statements, comment, pending = [], "", ""
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("%"):
            comment += line + "\n"
            continue
        pending += line + " "
        if line.endswith("."):
            head, _, body = pending[:-2].partition(":-")
            literals = tuple(map(_phrase, _split(body))) if body else ()
            statements.append(AspStatement(_phrase(head.strip()), literals, comment))
            comment = pending = ""
    return tuple(statements)


def _phrase(text: str) -> Phrase:
    pieces: list[str | AspAtom] = []
    if bare := _BARE.fullmatch(text):
        pieces, text = [bare[1], AspAtom(bare[2])], ""
    while call := _CALL.search(text):
        args = _split(text[call.end() :])
        end = call.end() + _closing(text[call.end() :])
        pieces += [text[: call.start()], AspAtom(call[1], tuple(args))]
        text = text[end + 1 :]
    return tuple(piece for piece in (*pieces, text) if piece)


def _outside_brackets(text: str) -> Iterator[tuple[int, str]]:
    """The signs that stand in no bracket, up to the first bracket that closes without having been opened."""
    depth = 0
    for index, sign in enumerate(text):
        if not depth:
            yield index, sign
        depth += (sign in "({") - (sign in ")}")
        if depth < 0:
            return


def _closing(text: str) -> int:
    return next((index for index, sign in _outside_brackets(text) if sign == ")"), len(text))


def _split(text: str) -> list[str]:
    """The parts between commas. A conditional literal takes all that follows its colon."""
    cuts = [-1]
    for index, sign in _outside_brackets(text):
        if sign == ":":
            break
        if sign == ",":
            cuts.append(index)
    ends = [*cuts[1:], _closing(text)]
    return [text[start + 1 : end].strip() for start, end in zip(cuts, ends, strict=True)]


def _text(phrase: Phrase) -> str:
    return "".join(map(str, phrase))
