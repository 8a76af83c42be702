"""Writes vocabulary.md from the glossary. Run `python docs/make_vocabulary.py` after changing a word."""

from itertools import groupby
from pathlib import Path

from puzzlelang.board.hexagons import HEXAGONS
from puzzlelang.checker.glossary import SAMPLE, glossary

INTRODUCTION = f"""# Vocabulary

<!-- Written by docs/make_vocabulary.py, from specs/library/ and puzzlelang/checker/primitives/. -->

Every word that a spec may use without defining it. [The language](language.md) covers the statements and operators
that join these words, and [the cookbook](cookbook.md) finds them from the phrases of printed rules.

Words marked * are built in. The others are written in the language itself, in [specs/library/](../specs/library/),
and a spec can change any of those with `replace let`. [Boards](boards.md#words) says what differs on hexagons.

Each example fits this genre, as the statement of a rule or, where it starts with `replace`, as a line of its own:

```rules
{SAMPLE}```
"""


def page() -> str:
    lines = [INTRODUCTION]
    on_squares = glossary()
    shared = {word.name for word in on_squares}
    on_hexagons = [word._replace(section="Only on hexagons") for word in glossary(HEXAGONS) if word.name not in shared]
    for section, words in groupby(on_squares + on_hexagons, lambda word: word.section):
        lines += [f"## {section}", "", "| Word | Meaning | Example |", "| --- | --- | --- |"]
        lines += [f"| `{word.usage}`{' *' * word.built_in} | {word.meaning} | `{word.example}` |" for word in words]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    Path(__file__).with_name("vocabulary.md").write_text(page(), "utf-8", newline="\n")
