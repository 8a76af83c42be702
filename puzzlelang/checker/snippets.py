"""Writes in a spec's own words what `--with`, `--without` and `--rule` ask for."""

from __future__ import annotations

import re

from puzzlelang.model.genre import Genre


def spec_name(name: str) -> str:
    """The name of a genre or a modifier, in quotes unless it is a plain word."""
    return name if re.fullmatch("[a-z]+", name) else f'"{name}"'


def keyword_of(genre: Genre, name: str) -> str:
    """The word that declares the rule of this name."""
    return next(("clue" if rule.demands else "rule" for rule in genre.rules if rule.name == name), "require")


def rule_text(name: str, expression: str) -> str:
    """A rule whose sentence is its own statement."""
    sentence = re.sub('["“”]', "'", " ".join(expression.split()))
    return f'rule {name} "{sentence}"\n    {expression}'
