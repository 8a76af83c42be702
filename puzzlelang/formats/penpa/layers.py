"""A drawing as the JSON in which Penpa+ stores one layer of a page."""

from __future__ import annotations

from typing import Any

from puzzlelang.formats.penpa import styles
from puzzlelang.formats.penpa.drawing import ARROW_CROSS, FIGURE_TOOLS, Drawing, Glyph, PageText, Spot
from puzzlelang.formats.penpa.page import Page

_UNREAD = {"wall": "walls", "direction": "move arrows", "squareframe": "frames", "polygon": "polygons"}


def write_layer(drawing: Drawing, page: Page) -> dict[str, Any]:
    """A layer as Penpa+ stores it."""
    drawing = page.renumbered(drawing, reading=False)
    layer: dict[str, Any] = {f"command_{name}": {"__a": []} for name in ("redo", "undo", "replay")}
    layer |= {"wall": {}, "deletelineE": {}, "direction": [], "squareframe": [], "polygon": []}
    layer["surface"] = {page.point(spot): style for spot, style in drawing.surfaces.items()}
    layer["number"] = {
        page.point(spot): [
            [int(digit in text) for digit in "123456789"] if mode == styles.CANDIDATES else text,
            style,
            mode,
        ]
        for spot, (text, style, mode) in drawing.texts.items()
    }
    layer["numberS"] = {page.corner_point(corner): [text.text, text.style] for corner, text in drawing.corners.items()}
    layer["symbol"] = {
        page.point(spot): [_number_of(glyph), glyph.family, 2] for spot, glyph in drawing.symbols.items()
    }
    for tool, strokes in (("line", drawing.lines), ("lineE", drawing.edges)):
        layer[tool] = {page.key(stroke): style for stroke, style in strokes.items()}
        layer[tool] |= {str(page.point(spot)): styles.CROSS for spot, owner in drawing.crosses.items() if owner == tool}
    for tool, figures in drawing.figures.items():
        layer[tool] = [list(map(page.point, figure)) for figure in figures]
    layer["cage"] = {
        "{},{}".format(*sorted(ends)): styles.DASHED_CAGE
        for cage in drawing.figures["killercages"]
        for ends in page.cage_dashes(set(cage))
    }
    return layer


def read_layer(layer: Any, page: Page) -> Drawing:
    """What a layer shows. Raises `ValueError` if it has not the shape of one."""
    drawing = Drawing()
    for read in (_read_surfaces, _read_texts, _read_symbols, _read_strokes, _read_figures):
        read(layer, page, drawing)
    for things in (drawing.surfaces, drawing.texts, drawing.symbols):
        for spot in [spot for spot in things if not page.shows(spot)]:
            del things[spot]
    drawing.foreign += [what for tool, what in _UNREAD.items() if layer.get(tool) not in (None, {}, [], [[]])]
    caged = {spot for cage in drawing.figures["killercages"] for spot in cage}
    ends = (page.caged(int(point)) for key, _ in _entries(layer, "cage") for point in key.split(","))
    if not caged.issuperset(ends):
        drawing.foreign.append("cage lines that are not drawn with the killer tool")
    return page.renumbered(drawing, reading=True)


def _read_surfaces(layer: Any, page: Page, drawing: Drawing) -> None:
    for key, style in _entries(layer, "surface"):
        if (spot := page.spot(int(key))) and type(style) is int:
            drawing.surfaces[spot] = style
        elif style:
            drawing.foreign.append("cells of several colours")


def _read_texts(layer: Any, page: Page, drawing: Drawing) -> None:
    for key, entry in _entries(layer, "number"):
        if spot := page.spot(int(key.removesuffix("E"))):
            drawing.texts[spot] = _text(entry)
        elif _text(entry).text:
            drawing.foreign.append("text beside a cell's centre")
    for key, entry in _entries(layer, "numberS"):
        if (text := _text(entry)).text and (corner := page.corner(int(key))):
            drawing.corners[corner] = text
        elif text.text:
            drawing.foreign.append("small text at a cell's side")


def _read_symbols(layer: Any, page: Page, drawing: Drawing) -> None:
    for key, entry in _entries(layer, "symbol"):
        match entry, page.spot(int(key.removesuffix("E"))):
            case [int(number), str(family), *_], (y, x):
                drawing.symbols[y, x] = Glyph(family, number)
            case [[*flags], family, *_], (y, x) if family == ARROW_CROSS and 1 in flags:
                drawing.symbols[y, x] = Glyph(ARROW_CROSS, sum(1 << bit for bit, on in enumerate(flags) if on == 1))
            case [[*flags], str(family), *_], (y, x) if family.startswith("arrow") and flags.count(1) == 1:
                drawing.symbols[y, x] = Glyph(family, flags.index(1) + 1)
            case [[*flags], *_], _ if not any(flags):
                pass
            case _:
                drawing.foreign.append("compound symbols")


def _read_strokes(layer: Any, page: Page, drawing: Drawing) -> None:
    for tool, strokes in (("line", drawing.lines), ("lineE", drawing.edges)):
        for key, style in [*_entries(layer, f"free{tool}"), *_entries(layer, tool)]:
            match [page.spot(int(point)) for point in key.split(",")], style:
                case [(y, x)], int():
                    drawing.crosses[y, x] = tool
                case [(y, x), (v, u)], int():
                    strokes[min((y, x), (v, u)), max((y, x), (v, u))] = style
                case _:
                    drawing.foreign.append("free lines")


def _read_figures(layer: Any, page: Page, drawing: Drawing) -> None:
    for tool in FIGURE_TOOLS:
        match layer.get(tool, []):
            case [*figures]:
                drawing.figures[tool] = [_figure(figure, page) for figure in figures if figure]
            case _:
                raise ValueError(tool)


def _number_of(glyph: Glyph) -> int | list[int]:
    return [glyph.number >> bit & 1 for bit in range(8)] if glyph.family == ARROW_CROSS else glyph.number


def _entries(layer: Any, tool: str) -> list[tuple[str, Any]]:
    if not isinstance(layer, dict) or not isinstance(layer.get(tool, {}), dict):
        raise ValueError(tool)
    return [(key, value) for key, value in layer.get(tool, {}).items() if value]


def _text(entry: Any) -> PageText:
    match entry:
        case [str(text) | int(text), int(style), *rest]:
            return PageText(str(text).strip(), style, str(rest[0]) if rest else styles.NORMAL)
        case [[*flags], int(style), *_]:
            return PageText("".join(str(n) for n, flag in enumerate(flags[:9], 1) if flag), style, styles.CANDIDATES)
    raise ValueError("number")


def _figure(points: Any, page: Page) -> list[Spot]:
    if not isinstance(points, list) or not all(isinstance(point, int) for point in points):
        raise ValueError("figure")
    return [page.spot(point) or (-1, -1) for point in points]
