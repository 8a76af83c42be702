"""Turns a `puzzlink` statement into the model's declaration. Its codecs are checked where links are read."""

from __future__ import annotations

from puzzlelang.model.genre import Codec, Puzzlink, Symbol
from puzzlelang.syntax import nodes


def link_of(statement: nodes.Puzzlink, inherited: bool = False) -> Puzzlink:
    codecs = (Codec(call.name.text, tuple(map(_setting, call.args)), call.span) for call in statement.codecs)
    return Puzzlink(statement.names, tuple(codecs), inherited)


def _setting(arg: nodes.Expression) -> Symbol | str | int:
    if isinstance(arg, nodes.Name):
        return Symbol(arg.text, "")
    assert isinstance(arg, nodes.Text | nodes.Number)
    return arg.text if isinstance(arg, nodes.Text) else arg.value
