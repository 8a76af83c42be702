"""The compressed lines of text in a Penpa+ link."""

from __future__ import annotations

import base64
import html
import json
import re
import zlib
from itertools import accumulate, pairwise
from typing import Any, NamedTuple
from urllib.parse import unquote

from puzzlelang.diagnostics import LimitError, PuzzlelangError
from puzzlelang.formats.penpa.drawing import Drawing, Spot
from puzzlelang.formats.penpa.hexagon_page import HexagonPage
from puzzlelang.formats.penpa.layers import read_layer, write_layer
from puzzlelang.formats.penpa.page import Page
from puzzlelang.support.limits import MAX_FILE_BYTES, MAX_SIDE

SITE = "https://swaroopg92.github.io/penpa-edit/"
MAX_UNPACKED_BYTES = 3 * MAX_FILE_BYTES
_CELL_PIXELS = 38
_VERSION = [3, 2, 3]
_SHORT_WORDS = {
    "Z": "z",
    "O": "null",
    **{
        letter: f'"{word}"'
        for letter, word in zip(
            "9QAGMSLEWCNYPBRU81F2T3D05467_",
            [
                *("qa", "pu_q", "pu_a", "grid", "edit_mode", "surface", "line", "lineE", "wall", "cage", "number"),
                *("symbol", "special", "board", "command_redo", "command_undo", "command_replay", "numberS"),
                *("freeline", "freelineE", "thermo", "arrows", "direction", "squareframe", "polygon", "deletelineE"),
                *("killercages", "nobulbthermo", "__a"),
            ],
            strict=True,
        )
    },
}
"""What `z` and one more character stand for."""
_ESCAPES = {",": "%2C", "\n": "%2D", "&": "%2E", "=": "%2F"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}


class Document(NamedTuple):
    """A page with the board's `size` and `cells`, its two layers, and the texts around it."""

    page: Page
    size: tuple[int, int]
    cells: list[Spot]
    problem: Drawing
    solving: Drawing
    metadata: dict[str, str]
    rules: str
    tags: tuple[str, ...] = ()
    is_turned: bool = False


class Setup(NamedTuple):
    """How the page opens: the style of its grid, the solver's tool, and what its answer check compares."""

    grid: tuple[str, str, str]
    tool: tuple[str, list[Any]]
    checks: list[str]
    solution: list[list[str]] | None


def write_link(document: Document, setup: Setup) -> str:
    """The link. Only one in edit mode keeps the solver's layer."""
    page = document.page
    *extent, middle = page.view([*document.cells, *document.problem.spots(), *document.solving.spots()])
    title, author = (_markup(document.metadata.get(key, "")).replace(",", "%2C") for key in ("title", "author"))
    rules = "".join(_ESCAPES.get(character, character) for character in _markup(document.rules))
    canvas = [round(cells * _CELL_PIXELS) for cells in extent]
    head = [page.grid, page.columns, page.rows, _CELL_PIXELS, 0, 1, 1, *canvas, middle, middle, 0, 0, 0, 0]
    head += [f"Title: {title}", f"Author: {author}", document.metadata.get("source", ""), rules, "OFF", "false"]
    has_marks = document.solving != Drawing()
    checks = _json(dict.fromkeys(setup.checks, True))
    points = list(map(page.point, document.cells))
    tool, choice = setup.tool
    lines = [
        ",".join(map(str, head)),
        _json(page.margins(document.size, document.cells)),
        _json({"grid": setup.grid} if has_marks else setup.grid),
        _json(write_layer(document.problem, page)),
        _json(write_layer(document.solving, page)),
        _json([after - before for before, after in pairwise([0, *points])]),
        "[]",
        *(["undefined", checks] if has_marks else [checks, '"x"']),
        '"x"',
        _json(_VERSION),
        _json(
            {"qa": "pu_a", "grid": setup.grid, "pu_q": _tools(1), "pu_a": _tools(2) | {"edit_mode": tool, tool: choice}}
        ),
    ]
    mode = "m=edit&l=solvedup" if has_marks else "m=solve"
    link = f"{SITE}#{mode}&p=" + _pack("\n".join(lines).replace("z", "zZ"))
    return link + (f"&a={_pack(_json(setup.solution))}" if setup.solution else "")


def read_link(link: str, keeps_holes: bool) -> Document:
    """What a link shows. Unless it `keeps_holes`, the board ends where its cells do. An error has no span."""
    lines = _lines(link)
    head = [*lines[0].split(","), *[""] * 22]  # an older link has fewer fields
    if head[0] not in ("square", "sudoku", "kakuro", "hex"):
        raise PuzzlelangError(
            "only Penpa+ links with a grid of squares or hexagons can be read", hint=_old_or_other(head[0])
        )
    try:
        rows, columns = int(head[2]), int(head[1])
        if max(rows, columns) > 3 * MAX_SIDE:
            raise LimitError(f"the page is too large: a board has at most {MAX_SIDE} rows and columns")
        page, size, cells = _board(head[0], rows, columns, json.loads(lines[1]), json.loads(lines[5]), keeps_holes)
        problem, solving = (read_layer(json.loads(text or "{}"), page) for text in lines[3:5])
        tags = json.loads(lines[17]) if len(lines) > 17 and lines[17] else []
        return Document(
            page,
            size,
            cells,
            problem,
            solving,
            {
                "title": _plain(head[15].removeprefix("Title: ").replace("%2C", ",")),
                "author": _plain(head[16].removeprefix("Author: ").replace("%2C", ",")),
                "source": head[17],
            },
            _plain(re.sub("%2[C-F]", lambda match: _UNESCAPES[match[0]], head[18])),
            tuple(tag for tag in tags if isinstance(tag, str)) if isinstance(tags, list) else (),
            is_turned=head[4:7] != ["0", "1", "1"],  # the angle, and the two ways to mirror
        )
    except (ValueError, IndexError, RecursionError):
        raise PuzzlelangError("the link is damaged: it is not a Penpa+ page", hint="make the link again") from None


def _old_or_other(grid: str) -> str:
    if grid[:1].isdigit():
        return "this one is of the first Penpa; open it in Penpa+ and share it again"
    return f"this one's grid is `{grid[:20]}`"


def _board(
    grid: str, rows: int, columns: int, space: Any, steps: Any, keeps_holes: bool
) -> tuple[Page, tuple[int, int], list[Spot]]:
    """The page, the board's size and its cells, from the `space` around it and the `steps` between its cells."""
    if not (_are_numbers(space) and _are_numbers(steps)) or min(rows, columns) < 1:
        raise ValueError("cells")
    if grid == HexagonPage.grid:
        return HexagonPage.holding(columns, list(accumulate(steps)), space[1:])
    whole = Page(rows, columns, 0, 0)
    spots = {whole.spot(point) for point in accumulate(steps)}
    cells = sorted((spot[0] // 2, spot[1] // 2) for spot in spots if spot and not (spot[0] % 2 or spot[1] % 2))
    if len(cells) != len(spots):
        raise ValueError("cells")
    top, bottom, left, right = cells[0][0], cells[-1][0], min(c for _, c in cells), max(c for _, c in cells)
    if keeps_holes:
        top, bottom = min(top, space[0] + 1), max(bottom, rows - space[1])
        left, right = min(left, space[2] + 1), max(right, columns - space[3])
    page = Page(rows, columns, top - 1, left - 1)
    return page, (bottom - top + 1, right - left + 1), [(2 * (r - page.top), 2 * (c - page.left)) for r, c in cells]


def _are_numbers(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(type(each) is int for each in value)


def _lines(link: str) -> list[str]:
    match = re.search(r"[?#&]p=([^&#]*)", link)
    text = unquote(match[1] if match else "").replace(" ", "+").rstrip("=")
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        text = text[:-1] if len(text) % 4 == 1 else text
        data = inflater.decompress(base64.b64decode(text + "=" * (-len(text) % 4), validate=True), MAX_UNPACKED_BYTES)
        if len(data) == MAX_UNPACKED_BYTES:
            raise LimitError(f"the link unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB")
        if not inflater.eof:
            raise PuzzlelangError("the link is cut off", hint="copy the whole link again")
        return re.sub("z(.)", lambda word: _SHORT_WORDS.get(word[1], word[0]), data.decode()).split("\n")
    except (ValueError, zlib.error):
        raise PuzzlelangError("the link is damaged: it cannot be unpacked", hint="copy the link again") from None


def _pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(errors="replace"), 9, -zlib.MAX_WBITS)).decode()


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _markup(text: str) -> str:
    """The page shows its texts as HTML, and takes `%` for the start of an escape."""
    return html.escape(text, quote=False).replace("%", "&#37;")


def _plain(markup: str) -> str:
    return html.unescape(re.sub(r"<br ?/?>", "\n", markup))


def _tools(colour: int) -> dict[str, Any]:
    """The settings of every tool for one layer, which the page needs in full."""
    stroke = colour + 1
    return {
        "edit_mode": "surface",
        **{tool: ["", 1] for tool in ("surface", "multicolor")},
        **{tool: ["1", stroke] for tool in ("line", "lineE")},
        **{"wall": ["", stroke], "cage": ["1", 10], "number": ["1", colour], "sudoku": ["1", 1 if colour == 1 else 9]},
        **{"symbol": ["circle_L", 1], "special": ["thermo", ""], "board": ["", ""], "move": ["1", ""]},
        "combi": ["battleship", 3],
    }
