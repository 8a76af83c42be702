"""The statements that a declaration brings with it, such as that a directed line keeps its direction."""

from __future__ import annotations

from puzzlelang.model.grids import CONTENTS
from puzzlelang.model.grids.lines import DirectedLine, FoundPaths, Moves, Parts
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
    name, span = grid.name, grid.name.span
    written = [kind_words(content) for content in grid.contents if not content.token]
    content, pieces = next(((CONTENTS[w.text].found, of) for w, of in written if w.text in CONTENTS), (None, None))

    def rule(ending: str, sentence: str, word: str, *args: nodes.Name) -> nodes.Rule:
        body = nodes.Implied(span, word, args)
        return nodes.Rule(nodes.Name(span, f"{name.text}_{ending}"), sentence, body, isinstance(grid, nodes.Given))

    if isinstance(content, Moves) and pieces:
        sentence = "A piece moves along a line that does not branch, and meets no other line or piece."
        rules: list[nodes.Find | nodes.Rule] = [rule("moves", sentence, "moves", name, pieces)]
        if content.straight:
            rules.append(rule("straight", "A piece moves in a straight line.", "_unturned", name))
        return rules
    if isinstance(grid, nodes.Given):
        return []
    if isinstance(content, FoundPaths):
        return [rule("run", "Each path runs one way, does not branch or close, and meets no other.", "_apart", name)]
    if isinstance(content, DirectedLine):
        return [rule("runs", "The line keeps its direction from point to point.", "one_way", name)]
    if isinstance(content, Parts) and (content.leaves_cells_over or any(words.text == "blank" for words, _ in written)):
        cover = nodes.Name(span, f"{name.text}_cells")
        cells = nodes.Find(cover, grid.hidden, (nodes.Content(nodes.Name(span, "cells")),))
        return [cells, rule("blanks", "A blank cell is in no part.", "_covers", cover, name)]
    return []
