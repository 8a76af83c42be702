"""Pictures for the page. With each goes its overlay, which the page sends back to have it drawn again or saved."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from puzzlelang import drawing
from puzzlelang.board.places import Place
from puzzlelang.drawing import View
from puzzlelang.model.puzzle import Answer
from puzzlelang.studio.fields import Json, get
from puzzlelang.studio.work import conversion
from puzzlelang.studio.work.names import version_of
from puzzlelang.studio.work.resize import retiled
from puzzlelang.studio.work.rules import Rules, genre_of
from puzzlelang.studio.work.sketch import Sketch, Tokens, places_in, tokens_in
from puzzlelang.web.geometry import geometry_json
from puzzlelang.web.pens import mark_tokens, parameters_of, places_of, setter_pens
from puzzlelang.web.theme import THEMED


class Overlay(NamedTuple):
    """What is drawn over a puzzle. In JSON it is called a `scene`.

    Its `marks` replace the puzzle's own. If they are `complete` they are an answer, so empty places get no dot.
    """

    marks: Tokens | None = None
    complete: bool = False
    highlights: Collection[Place] = ()
    accents: Collection[Place] = ()

    def as_json(self) -> Json:
        return self._asdict() | {"highlights": sorted(self.highlights), "accents": sorted(self.accents)}


def read_overlay(source: Json) -> Overlay:
    marks = None if source.get("marks") is None else tokens_in(source, "marks")
    return Overlay(
        marks, get(source, "complete", bool, False), places_in(source, "highlights"), places_in(source, "accents")
    )


def overlay_of(view: View) -> Overlay:
    marks = view.marks
    if view.answer is not None:
        marks = {name: {at: frozenset({value}) for at, value in grid.items()} for name, grid in view.answer.items()}
        for unknown in view.puzzle.genre.shown:
            if unknown.form == "parts" and unknown.name in marks:  # a label may be 0, which no token is
                labels = {label: number for number, label in enumerate(set(marks[unknown.name].values()), 1)}
                marks[unknown.name] = {at: frozenset({labels[label]}) for at, label in marks[unknown.name].items()}
    tokens = None if marks is None else mark_tokens(view.puzzle.genre, marks)
    return Overlay(tokens, view.answer is not None, view.highlights, view.accents)


def view_of(rules: Rules, sketch: Sketch, overlay: Overlay) -> View:
    puzzle = conversion.read_leniently(genre_of(rules), sketch).puzzle
    marks = None if overlay.marks is None else conversion.read_marks(puzzle.genre, sketch, overlay.marks)
    answer: Answer | None = None
    if overlay.complete and marks is not None:
        answer = {
            name: {at: value for at, values in grid.items() for value in values if value is not None}
            for name, grid in marks.items()
        }
    return View(puzzle, answer, marks, overlay.highlights, overlay.accents)


def board(rules: Rules, sketch: Sketch, known_frame: str = "") -> Json:
    """The puzzle's picture, where its places lie in it, and the pens that write there.

    `frame` is a digest of the last two, which are left out if the page already has that `known_frame`. If the rules
    have another tiling than the sketch, the reply also has the sketch on that tiling.
    """
    genre = genre_of(rules)
    puzzle, faults, set_aside = conversion.read_leniently(genre, sketch)
    view = View(puzzle)
    geometry = drawing.geometry_of(view)
    reply: Json = {
        "svg": drawing.board_svg(view, THEMED),
        "frame": version_of(repr((genre.fingerprint, geometry))),
        "parameters": parameters_of(genre),
        "faults": [fault._asdict() for fault in faults],
        "setAside": set_aside,
    }
    if sketch.tiling != genre.tiling.name:
        reply["sketch"] = retiled(sketch, genre.tiling).as_json()
    if reply["frame"] != known_frame:
        pens = setter_pens(genre, puzzle.board)
        reply |= {"geometry": geometry_json(geometry, places_of(pens)), "pens": pens}
    return reply


def picture(rules: Rules, sketch: Sketch, overlay: Overlay) -> Json:
    return {"svg": drawing.board_svg(view_of(rules, sketch, overlay), THEMED)}


def captioned(views: Iterable[View]) -> list[Json]:
    return [
        {"label": view.caption, "svg": drawing.board_svg(view, THEMED), "scene": overlay_of(view).as_json()}
        for view in views
    ]
