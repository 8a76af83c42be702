"""The numbering of points on a Penpa+ page, and a layer as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from puzzlelang.formats.penpa.drawing import (
    ARROW_CROSS,
    CANDIDATES,
    PATH_TOOLS,
    Corner,
    Drawing,
    Glyph,
    Spot,
    Stroke,
    Text,
)

_PARITIES = ((0, 0), (1, 1), (1, 0), (0, 1))  # the blocks of points: centres, vertices, lower sides, right sides
_CROSS, _DASHED = 98, 10
_UNREAD = {"wall": "walls", "direction": "move arrows", "squareframe": "frames", "polygon": "polygons"}


@dataclass(frozen=True)
class Page:
    """A page's size in cells, and how many of them lie above and to the left of the board."""

    rows: int
    columns: int
    top: int
    left: int

    grid: ClassVar[str] = "square"

    @classmethod
    def around(cls, spots: Sequence[Spot]) -> Page:
        """The smallest page with room for these spots."""
        ys, xs = zip(*spots, strict=True)
        top, left = (2 - min(ys)) // 2, (2 - min(xs)) // 2
        return cls(top + max(ys) // 2, left + max(xs) // 2, top, left)

    @property
    def _width(self) -> int:
        return self.columns + 4

    @property
    def _block(self) -> int:
        return self._width * (self.rows + 4)

    def point(self, spot: Spot) -> int:
        (row, odd_y), (column, odd_x) = divmod(spot[0], 2), divmod(spot[1], 2)
        index = (row + self.top + 1) * self._width + column + self.left + 1
        return _PARITIES.index((odd_y, odd_x)) * self._block + index

    def corner_point(self, corner: Corner) -> int:
        return 4 * (self._block + self.point(corner[0])) + corner[1]

    def key(self, stroke: Stroke) -> str:
        return "{},{}".format(*sorted(map(self.point, stroke)))

    def spot(self, point: int) -> Spot | None:
        block, index = divmod(point, self._block)
        if not 0 <= block < 4:
            return None
        row, column = divmod(index, self._width)
        return 2 * (row - self.top - 1) + _PARITIES[block][0], 2 * (column - self.left - 1) + _PARITIES[block][1]

    def caged(self, point: int) -> Spot | None:
        """The cell that holds an end of a cage's dash."""
        return corner[0] if (corner := self.corner(point)) else None

    def cage_dashes(self, cage: set[Spot]) -> Iterator[tuple[int, int]]:
        return ((self.corner_point(one), self.corner_point(other)) for one, other in _cage_outline(cage))

    def view(self, spots: Sequence[Spot]) -> tuple[float, float, int]:
        """The width and the height, in cells, of a canvas that shows the spots, and the point in its middle."""
        middle = self.point((self.rows + 1 - 2 * self.top, self.columns + 1 - 2 * self.left))
        return self.columns + 1, self.rows + 1, middle

    def margins(self, size: tuple[int, int], cells: list[Spot]) -> list[int]:
        """The space around a board of that size."""
        return [self.top, self.rows - self.top - size[0], self.left, self.columns - self.left - size[1]]

    def renumbered(self, drawing: Drawing, *, reading: bool) -> Drawing:
        """The drawing with its arrows numbered as on this page; when `reading`, as in a drawing."""
        return drawing

    def shows(self, spot: Spot) -> bool:
        """Whether a spot is in sight. What lay beyond when the page was made smaller stays in its link."""
        y, x = spot[0] + 2 * self.top, spot[1] + 2 * self.left
        return 0 <= y <= 2 * self.rows + 2 and 0 <= x <= 2 * self.columns + 2

    def corner(self, point: int) -> Corner | None:
        index, number = divmod(point - 4 * self._block, 4)
        spot = self.spot(index) if index < self._block else None
        return None if spot is None else (spot, number)


def write_layer(drawing: Drawing, page: Page) -> dict[str, Any]:
    """A layer as Penpa+ stores it."""
    drawing = page.renumbered(drawing, reading=False)
    layer: dict[str, Any] = {f"command_{name}": {"__a": []} for name in ("redo", "undo", "replay")}
    layer |= {"wall": {}, "deletelineE": {}, "direction": [], "squareframe": [], "polygon": []}
    layer["surface"] = {page.point(spot): style for spot, style in drawing.surfaces.items()}
    layer["number"] = {
        page.point(spot): [[int(digit in text) for digit in "123456789"] if mode == CANDIDATES else text, style, mode]
        for spot, (text, style, mode) in drawing.texts.items()
    }
    layer["numberS"] = {page.corner_point(corner): [text.text, text.style] for corner, text in drawing.corners.items()}
    layer["symbol"] = {
        page.point(spot): [_number_of(glyph), glyph.family, 2] for spot, glyph in drawing.symbols.items()
    }
    for tool, strokes in (("line", drawing.lines), ("lineE", drawing.edges)):
        layer[tool] = {page.key(stroke): style for stroke, style in strokes.items()}
        layer[tool] |= {str(page.point(spot)): _CROSS for spot, owner in drawing.crosses.items() if owner == tool}
    for tool, figures in drawing.figures.items():
        layer[tool] = [list(map(page.point, figure)) for figure in figures]
    layer["cage"] = {
        "{},{}".format(*sorted(ends)): _DASHED
        for cage in drawing.figures["killercages"]
        for ends in page.cage_dashes(set(cage))
    }
    return layer


def read_layer(layer: Any, page: Page) -> Drawing:
    """What a layer shows. Raises `ValueError` if it has not the shape of one."""
    drawing = Drawing()
    for key, style in _entries(layer, "surface"):
        if (spot := page.spot(int(key))) and type(style) is int:
            drawing.surfaces[spot] = style
        elif style:
            drawing.foreign.append("cells of several colours")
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
    for tool, strokes in (("line", drawing.lines), ("lineE", drawing.edges)):
        for key, style in [*_entries(layer, f"free{tool}"), *_entries(layer, tool)]:
            match [page.spot(int(point)) for point in key.split(",")], style:
                case [(y, x)], int():
                    drawing.crosses[y, x] = tool
                case [(y, x), (v, u)], int():
                    strokes[min((y, x), (v, u)), max((y, x), (v, u))] = style
                case _:
                    drawing.foreign.append("free lines")
    for tool in PATH_TOOLS:
        match layer.get(tool, []):
            case [*figures]:
                drawing.figures[tool] = [_figure(figure, page) for figure in figures if figure]
            case _:
                raise ValueError(tool)
    for things in (drawing.surfaces, drawing.texts, drawing.symbols):
        for spot in [spot for spot in things if not page.shows(spot)]:
            del things[spot]
    drawing.foreign += [what for tool, what in _UNREAD.items() if layer.get(tool) not in (None, {}, [], [[]])]
    caged = {spot for cage in drawing.figures["killercages"] for spot in cage}
    ends = (page.caged(int(point)) for key, _ in _entries(layer, "cage") for point in key.split(","))
    if not caged.issuperset(ends):
        drawing.foreign.append("cage lines that are not drawn with the killer tool")
    return page.renumbered(drawing, reading=True)


def _number_of(glyph: Glyph) -> int | list[int]:
    return [glyph.number >> bit & 1 for bit in range(8)] if glyph.family == ARROW_CROSS else glyph.number


def _entries(layer: Any, tool: str) -> list[tuple[str, Any]]:
    if not isinstance(layer, dict) or not isinstance(layer.get(tool, {}), dict):
        raise ValueError(tool)
    return [(key, value) for key, value in layer.get(tool, {}).items() if value]


def _text(entry: Any) -> Text:
    match entry:
        case [str(text) | int(text), int(style), *rest]:
            return Text(str(text).strip(), style, str(rest[0]) if rest else "1")
        case [[*flags], int(style), *_]:
            return Text("".join(str(n) for n, flag in enumerate(flags[:9], 1) if flag), style, CANDIDATES)
    raise ValueError("number")


def _figure(points: Any, page: Page) -> list[Spot]:
    if not isinstance(points, list) or not all(isinstance(point, int) for point in points):
        raise ValueError("figure")
    return [page.spot(point) or (-1, -1) for point in points]


def _cage_outline(cage: set[Spot]) -> Iterator[tuple[Corner, Corner]]:
    """The dashes of a cage: along each open side of a cell, and on to the next cell where the outline goes on."""
    for y, x in cage:
        for dy, dx, one, other in ((-2, 0, 0, 1), (2, 0, 2, 3), (0, -2, 0, 2), (0, 2, 1, 3)):
            if (y + dy, x + dx) not in cage:
                yield ((y, x), one), ((y, x), other)
            elif dy + dx > 0:
                for corner, side in ((one, -1), (other, 1)):
                    beside = {(y + side * dx, x + side * dy), (y + dy + side * dx, x + dx + side * dy)}
                    if not beside <= cage:
                        yield ((y, x), corner), ((y + dy, x + dx), corner - (2 if dy else 1))
