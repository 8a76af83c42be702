"""Help with the language: the vocabulary, the manual, and the meaning and completions of a word."""

from __future__ import annotations

import re

from puzzlelang.assistance import cursor, reference
from puzzlelang.checker.primitives import PRIMITIVES
from puzzlelang.diagnostics import PuzzlelangError, quoted
from puzzlelang.studio.fields import Json
from puzzlelang.studio.work.rules import Rules
from puzzlelang.support import resources

PAGES = ("tutorial", "language", "cookbook", "vocabulary", "guide", "boards", "files", "studio")
_MOST_COMPLETIONS = 50


def vocabulary(query: str) -> Json:
    return {
        "words": [entry._asdict() | {"built_in": entry.name in PRIMITIVES} for entry in reference.search(query[:200])]
    }


def manual(page: str) -> Json:
    """A page as HTML, without its pictures. Headings have their anchor in `data-anchor`."""
    from markdown_it import MarkdownIt

    if page not in PAGES:
        raise PuzzlelangError(f"the manual here has no page {quoted(page)}")
    markdown = MarkdownIt("js-default")
    tokens = markdown.parse(re.sub(r"(?m)^!\[.*", "", (resources.DOCS / f"{page}.md").read_text("utf-8")))
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("data-anchor", reference.anchor(tokens[index + 1].content))
    return {"html": markdown.renderer.render(tokens, markdown.options, {}), "pages": PAGES}


def meaning(rules: Rules, offset: int) -> Json:
    found = cursor.meaning_at(_cursor(rules, offset))
    return {"word": found and _described(found)}


def completions(rules: Rules, offset: int) -> Json:
    """A completion replaces what is `begun`."""
    at = _cursor(rules, offset)
    words = [_described(each) for each in cursor.completions(at)[:_MOST_COMPLETIONS]]
    return {"words": words, "begun": at.begun}


def _cursor(rules: Rules, offset: int) -> cursor.Cursor:
    """`offset` counts UTF-16 units, as the page does."""
    lines = rules.text.encode("utf-16-le")[: 2 * max(offset, 0)].decode("utf-16-le", "ignore").split("\n")
    return cursor.Cursor(rules.text, len(lines), len(lines[-1]) + 1, folder=rules.specs.folder)


def _described(word: cursor.Meaning) -> Json:
    return {"name": word.name, "usage": word.usage, "meaning": word.meaning}
