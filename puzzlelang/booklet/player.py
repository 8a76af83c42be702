"""Writes a booklet as one HTML file that holds its own scripts, styles and pictures."""

from __future__ import annotations

import re

from jinja2 import Environment, StrictUndefined

from puzzlelang.booklet.contents import BookEntry, Contents, paragraphs
from puzzlelang.booklet.prefilled import prefilled_marks
from puzzlelang.diagnostics import printable
from puzzlelang.drawing.blocks import panel
from puzzlelang.drawing.svg import svg_text
from puzzlelang.drawing.views import View, on_board
from puzzlelang.support import resources
from puzzlelang.web.geometry import Json
from puzzlelang.web.pens import mark_tokens
from puzzlelang.web.player_data import player_data
from puzzlelang.web.theme import THEMED, palette_css

_MODULES = (
    *(f"board/{name}.js" for name in ("dom", "storage", "store", "geometry", "keys", "pens", "surface")),
    *(f"player/{name}.js" for name in ("answers", "marks", "hints", "main")),
)
"""Each after those that it imports."""


def player_html(contents: Contents, hints: bool) -> bytes:
    shared: dict[str, int] = {}
    puzzles = [
        _puzzle(entry, index, hints, shared)
        for index, section in enumerate(contents.sections)
        for entry in section.entries
    ]
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {"paragraphs": paragraphs, "picture": _picture, "printable": printable}
    page = environment.from_string(_read("player/index.html")).render(
        contents=contents,
        View=View,
        data={"puzzles": puzzles, "boards": list(shared)},
        styles=palette_css() + _read("player/player.css"),
        script=_script(),
    )
    return page.encode(errors="replace")


def _puzzle(entry: BookEntry, section: int, hints: bool, shared: dict[str, int]) -> Json:
    """Puzzles of one genre and size have the same geometry and pens, which stand once among the `shared` boards."""
    board, own = player_data(entry.puzzle, entry.answers, prefilled_marks(entry))
    return own | {
        "number": entry.number,
        "title": printable(entry.title or entry.puzzle.genre.title),
        "facts": printable(entry.subtitle()),
        "section": section,
        "board": shared.setdefault(board, len(shared)),
        "more": entry.more,
        "hints": _hints(entry) if hints else [],
    }


def _hints(entry: BookEntry) -> list[Json]:
    if not entry.path:
        return []
    puzzle = entry.puzzle
    return [
        {
            "tokens": mark_tokens(puzzle.genre, step.decided),
            "reasons": sorted(on_board(puzzle, step.reason.places - step.places)),
            "text": entry.reason(index),
        }
        for index, step in enumerate(entry.path.steps)
    ]


def _picture(view: View, title: str) -> str:
    return svg_text(panel(view._replace(caption="")), THEMED, title)


def _script() -> str:
    """The modules as one, which works because no two of them define the same name."""
    return "".join(re.sub(r"(?m)^import .*\n|^export ", "", _read(name)) for name in _MODULES)


def _read(name: str) -> str:
    return (resources.WEB / name).read_text("utf-8")
