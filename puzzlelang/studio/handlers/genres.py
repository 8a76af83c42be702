"""The genres to start from: the shipped ones, and the templates."""

from __future__ import annotations

from itertools import chain, count

from puzzlelang import api, drawing
from puzzlelang.checker import catalog
from puzzlelang.diagnostics import fold
from puzzlelang.drawing import View
from puzzlelang.studio.fields import Json
from puzzlelang.studio.shelf.folder import Shelf
from puzzlelang.studio.work import headers
from puzzlelang.studio.work.conversion import example_of, sketch_of
from puzzlelang.studio.work.names import SPEC
from puzzlelang.studio.work.rules import Rules, shipped_rules
from puzzlelang.support import resources
from puzzlelang.web.theme import THEMED


def shipped(name: str) -> Json:
    return {"rules": shipped_rules(name).as_json(), "sketch": example_of(name).as_json()}


def search(query: str) -> Json:
    """The shipped genres that have all the words, those with them in a name first."""
    words = fold(query).strip()

    def rank(entry: catalog.Summary) -> tuple[bool, bool]:
        names = [fold(name) for name in (entry.title, *entry.aliases)]
        return words not in names, not any(words in name for name in names)

    found = sorted(catalog.search(query), key=rank)
    return {
        "genres": [{"name": entry.name, "title": entry.title, "rules": " ".join(entry.sentences)} for entry in found]
    }


def thumbnail(name: str) -> Json:
    path = catalog.find_spec(name, None)
    puzzle = api.read_puzzle(resources.EXAMPLES / f"{path.stem}.puzzle", path)
    return {"svg": drawing.board_svg(View(puzzle), THEMED)}


def templates(shelf: Shelf) -> Json:
    """Small genres to start from, each with a puzzle, under a title that the shelf does not have yet."""
    taken = {headers.spec_title(text) for text in shelf.texts(SPEC).values()}
    titles = chain(["New genre"], (f"New genre {number}" for number in count(2)))
    title = next(each for each in titles if each not in taken)
    found = []
    for path in sorted(resources.TEMPLATES.glob("*.rules")):
        text, puzzle = path.read_text("utf-8"), api.read_puzzle(path.with_suffix(".puzzle"))
        work = {"rules": Rules(headers.retitled(text, title)).as_json(), "sketch": sketch_of(puzzle).as_json()}
        found.append({"title": headers.spec_title(text), "sentences": puzzle.genre.sentences, "work": work})
    return {"templates": found}
