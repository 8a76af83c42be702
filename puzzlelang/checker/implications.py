"""The statements that a `find` line brings with it, such as that a directed line keeps its direction."""

from __future__ import annotations

from puzzlelang.model.grids import CONTENTS
from puzzlelang.model.grids.lines import DirectedLine, Moves, Parts
from puzzlelang.syntax import nodes


def kind_words(content: nodes.Content) -> tuple[nodes.Name, nodes.Name | None]:
    """The words that name a kind of grid, and the name after `of`, as in `moves of clues`."""
    words, of, name = content.words.text.partition(" of ")
    if not of:
        return content.words, None
    span = content.words.span
    end = span._replace(column=span.column + span.length - len(name), length=len(name))
    return nodes.Name(span, words), nodes.Name(end, name)


def implied_by(find: nodes.Find) -> list[nodes.Find | nodes.Rule]:
    """They are statements like any other, so a spec can reword them or drop them."""
    name, span = find.name, find.name.span
    written = [kind_words(content) for content in find.contents if not content.token]
    content, pieces = next(((CONTENTS[w.text], of) for w, of in written if w.text in CONTENTS), (None, None))

    def rule(ending: str, sentence: str, word: str, *args: nodes.Name) -> nodes.Rule:
        return nodes.Rule(nodes.Name(span, f"{name.text}_{ending}"), sentence, nodes.Implied(span, word, args))

    if isinstance(content, Moves) and pieces:
        sentence = "A piece moves along a line that does not branch, and meets no other line or piece."
        straight = [rule("straight", "A piece moves in a straight line.", "_unturned", name)] * content.straight
        return [rule("moves", sentence, "moves", name, pieces), *straight]
    if isinstance(content, DirectedLine):
        return [rule("runs", "The line keeps its direction from point to point.", "one_way", name)]
    if isinstance(content, Parts) and any(words.text == "blank" for words, _ in written):
        cover = nodes.Name(span, f"{name.text}_cells")
        grid = nodes.Find(cover, find.hidden, (nodes.Content(nodes.Name(span, "cells")),))
        return [grid, rule("blanks", "A blank cell is in no part.", "_covers", cover, name)]
    return []
