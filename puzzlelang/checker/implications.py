"""The statements that a declaration brings with it, such as that a directed line keeps its direction."""

from __future__ import annotations

from puzzlelang.model.grids import CONTENTS
from puzzlelang.syntax import nodes


def kind_words(content: nodes.Content) -> tuple[nodes.Name, nodes.Name | None]:
    """The words that name a kind of grid, and the name after `of`, as in `moves of clues`."""
    words, of, name = content.words.text.partition(" of ")
    if not of:
        return content.words, None
    span = content.words.span
    end = span._replace(column=span.column + span.length - len(name), length=len(name))
    return nodes.Name(span, words), nodes.Name(end, name)


def implied_by(grid: nodes.Given | nodes.Find) -> list[nodes.Find | nodes.Rule]:
    """They are statements like any other, so a spec can reword them or drop them. A given's are requirements."""
    written = [kind_words(content) for content in grid.contents if not content.token]
    kinds = [(CONTENTS[words.text].found, pieces) for words, pieces in written if words.text in CONTENTS]
    if not kinds:
        return []
    content, pieces = kinds[0]
    is_found, span = isinstance(grid, nodes.Find), grid.name.span

    def named(suffix: str) -> nodes.Name:
        return nodes.Name(span, f"{grid.name.text}_{suffix}")

    names = {"grid": grid.name, "cover": named("cells")} | ({"pieces": pieces} if pieces else {})
    statements: list[nodes.Find | nodes.Rule] = []
    for rule in content.implied_rules(is_found, blank=any(words.text == "blank" for words, _ in written)):
        if not names.keys() >= set(rule.args):
            continue  # the declaration lacks its pieces, and is refused for that
        if "cover" in rule.args and isinstance(grid, nodes.Find):
            statements.append(nodes.Find(names["cover"], grid.hidden, (nodes.Content(nodes.Name(span, "cells")),)))
        body = nodes.Implied(span, rule.word, tuple(names[arg] for arg in rule.args))
        statements.append(nodes.Rule(named(rule.suffix), rule.sentence, body, required=not is_found))
    return statements
