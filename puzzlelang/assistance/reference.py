"""All that can be looked up about the language: its words, its statements, and the phrases of the cookbook."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from puzzlelang.checker.glossary import glossary
from puzzlelang.diagnostics import fold
from puzzlelang.support import resources


class Article(NamedTuple):
    """`name` is what is typed to use it; a phrase has none. `page` is where the manual says more."""

    name: str
    usage: str
    meaning: str
    section: str
    example: str
    page: str


# By the manual's heading: the keywords, each with how it is written and what it does.
_KEYWORDS = {
    "statements-of-a-spec": {
        "genre": ('genre "Title"', "Begins a spec."),
        "also": ('genre "Title" also "Other title"', "Gives the genre further titles."),
        "of kind": ('genre "Title" of kind loop, shading', "Gives the kinds under which the genre is listed."),
        "invented by": ('genre "Title" invented by "A Name"', "Credits the genre's inventor."),
    },
    "given": {
        "given": ("given clues: number on cells", "Declares a grid that each puzzle supplies."),
        "on": ("given clues: number on vertices", "Says where the values of a grid stand."),
        "from": ("number from 1 to 9", "Gives the range of a grid's numbers."),
    },
    "find": {
        "find": ("find shaded: cells", "Declares an unknown: a grid of the answer."),
        "of at most": ("find sums: list of at most 2 from 0 to 5 on left", "Limits the length of a found list."),
        "hidden": ("find hidden colour: cells", "Makes an unknown a helper, which is no part of the answer."),
    },
    "let": {"let": ("let land = not shaded", "Names a set, a number or a statement. It may have parameters.")},
    "rule": {"rule": ('rule NAME "Its sentence." STATEMENT', "Names a statement that must hold in every answer.")},
    "clue": {
        "clue": ('clue NAME "Its sentence." c in clues counts SET', "Says what the clues of a grid measure."),
        "counts": ("c in clues counts shaded & ray(c, east)", "The clue shows this number, or the size of this set."),
        "lists": ("c in top lists runs(shaded along facing(c))", "The clue shows these sizes or numbers, in order."),
        "in any order": ("lists groups(shaded) in any order", "Lets a list show its numbers in any order."),
    },
    "require": {
        "require": ('require NAME "Its sentence." STATEMENT', "States what the givens of every puzzle must satisfy.")
    },
    "draw-and-puzzlink": {
        "draw": ('draw shaded as "star"', "Chooses how a grid or a symbol looks."),
        "puzzlink": ('puzzlink "cave": numbers(clues)', "Says how puzzles are written as links to puzz.link."),
    },
    "for-each": {
        "for each": ("for each r in regions: STATEMENT", "It holds for every member. Or it gathers a value for each."),
        "for some": ("for some r in rows: STATEMENT", "It holds for at least one member."),
        "where": ("for each r in regions where some(clues & r):", "Takes only the members that meet a condition."),
        "adjacent": ("for each adjacent a, b in regions:", "Takes every two members that share a side."),
    },
    "operators": {
        "and": ("a and b", "Both statements hold. For sets, write `&`."),
        "or": ("a or b", "One statement holds, or both. For sets, write `+`."),
        "not": ("not shaded", "The statement does not hold; of a set, all other places of its kind."),
        "if": ("if a then b else c", "Chooses by a condition. Without `else`, it holds wherever the condition fails."),
        "exactly when": ("a exactly when b", "Both statements hold, or neither."),
        "is": ("c is shaded", "Every member of the first is in the second."),
        "are": ("clues are not shaded", "Every member of the first is in the second."),
        "within": ("line within shaded", "The members of the first that lie wholly in the second."),
        "to": ("5 to 8", "The numbers from one to the other."),
        "mod": ("count(shaded) mod 3", "The remainder of a division."),
        "while": ("rays(c) while shaded", "The start of a sequence, as far as it stays in the set."),
        "until": ("rays(c) until clues", "The start of a sequence, before the first member of the set."),
        "along": ("shaded along row(c)", "The members of a set, in the order of a sequence."),
        "across": ("fence across ray(c, east)", "The edges of a set that a ray crosses, in order."),
    },
    "variants": {
        "extends": ('genre "Title" extends cave', "Inherits all statements of another genre."),
        "replace": ('replace rule NAME "Its sentence." STATEMENT', "Changes an inherited statement."),
        "drop": ("drop rule NAME", "Removes an inherited statement."),
    },
    "modifiers": {
        "modifier": ('modifier "Title"', "Begins a spec that can be stacked on any genre."),
        "with": ('genre "Title" extends cave with liar', "Stacks modifiers on a genre."),
        "note": ('note "Its sentence."', "Tells solvers of a change that is no rule."),
        "board of": ("board of hexagons", "Makes the cells hexagons. `board of squares` allows only squares."),
    },
    "torus-and-holes": {
        "board wraps": ("board wraps", "Joins the top to the bottom, and the left to the right."),
        "board is flat": ("board is flat", "Refuses a torus."),
    },
}
_SPELLINGS = {"×": "x", "neighbor": "neighbour", "color": "colour", "center": "centre"}
_ROW = re.compile(r"\| (.+?) \| (.+?)(?: \| (.+?))? \|")
_CODE = re.compile(r"`[^`]*[ (][^`]*`")  # more than a single word


@cache
def keywords() -> tuple[Article, ...]:
    return tuple(
        Article(name, usage, meaning, "Statements and operators", "", f"language#{heading}")
        for heading, entries in _KEYWORDS.items()
        for name, (usage, meaning) in entries.items()
    )


@cache
def words() -> tuple[Article, ...]:
    return tuple(
        Article(word.name, word.usage, word.meaning, word.section, word.example, "vocabulary") for word in glossary()
    )


def search(query: str) -> list[Article]:
    """The articles with every word of the query, those that it names first. An empty one gives all but phrases."""
    wanted = _plain(query).split()
    if not wanted:
        return [*keywords(), *words()]
    phrase = " ".join(wanted)
    stems = [word.removesuffix("s") if len(word) > 3 else word for word in wanted]

    def matches(article: Article) -> bool:
        text = _plain(f"{article.name} {article.usage} {article.meaning}")
        return all(stem in text for stem in stems)

    def rank(article: Article) -> tuple[bool, bool, bool]:
        return article.name != phrase, phrase not in article.name, phrase not in _plain(article.meaning)

    return sorted(filter(matches, (*keywords(), *words(), *_phrases())), key=rank)


def anchor(heading: str) -> str:
    """What follows the `#` in a link to a heading of the manual."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _plain(text: str) -> str:
    """The text in one spelling, in which `2 by 2` and `2×2` are `2x2`."""
    text = fold(text)
    for other, usual in _SPELLINGS.items():
        text = text.replace(other, usual)
    return re.sub(r"(?<=\d) ?(?:x|by) ?(?=\d)", "x", text)


@cache
def _phrases() -> tuple[Article, ...]:
    return (*_table_rows("cookbook"), *_table_rows("language"))


def _table_rows(page: str) -> Iterator[Article]:
    """The rows of a page's tables that put one piece of code beside its meaning."""
    heading = ""
    for line in (resources.DOCS / f"{page}.md").read_text("utf-8").split("\n"):
        if line.startswith("##"):
            heading = line.lstrip("# ")
        elif row := _ROW.fullmatch(line):
            cells = [cell for cell in row.groups() if cell][-2:]
            code = [cell for cell in cells if _CODE.fullmatch(cell)]
            if len(code) == 1:
                meaning = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", next(cell for cell in cells if cell not in code))
                yield Article("", code[0].strip("`"), meaning, heading, "", f"{page}#{anchor(heading)}")
