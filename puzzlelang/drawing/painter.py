"""Turns a board's features into a scene, layer by layer."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from math import dist, hypot, pi, tan

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.drawing.features import FILLS, Features, Label, entry_by_entry
from puzzlelang.drawing.geometry import CELL, LIST_STEP, measure
from puzzlelang.drawing.lettering import CORNER_LOOKS, lettering
from puzzlelang.drawing.scene import (
    Disc,
    Outline,
    Placed,
    Point,
    Scene,
    Shape,
    Step,
    Style,
    fitted,
    polygon,
    polyline,
    rectangle,
)
from puzzlelang.drawing.symbols import SYMBOLS, arrow, cross, pointers

_FILL_COLOURS = dict(zip(FILLS, ("shade", "black", "grey", "white"), strict=True))
_BORDER = Style(stroke="ink", width=3, cap="square")
_LINE = Style(stroke="answer", width=4.5)
_STROKE_LOOKS = ("slash", "backslash", "cross", "waves", "pipes")
_OFF_CELL_SCALE = 0.68  # of a clue on an edge or a vertex


def board_scene(features: Features) -> Scene:
    """The board and its outside clues, without any heading."""
    layers = board_layers(features)
    return layers[0]._replace(shapes=[shape for layer in layers for shape in layer.shapes])


def board_layers(features: Features) -> list[Scene]:
    """The board from the bottom up: the colours of its cells, its lines, and its symbols and text."""
    painter = _Painter(features)
    layers = (
        (*painter.fills(), *painter.tints()),
        (*painter.ruling(), *painter.paths(), *painter.borders(), *painter.lines()),
        (*painter.stamps(), *painter.labels(), *painter.flags()),
    )
    width, height = painter.geometry.width, painter.geometry.height
    return [Scene(width, height, [s for s in layer if not isinstance(s, Outline) or s.steps]) for layer in layers]


class _Painter:
    def __init__(self, features: Features) -> None:
        self.features, self.board, self.geometry = features, features.board, measure(features)
        self.crossed = {spot for line in (*features.lines, *features.joins) for spot in (line, *self.board.ends(line))}
        self.flagged = (("accent", features.accents - features.highlights), ("highlight", features.highlights))

    def _cells(self, cells: Iterable[Place], scale: float = 1) -> list[Step]:
        steps: list[Step] = []
        for cell in sorted(cells):
            x, y = self.geometry.point(cell)
            steps += polygon((x + (u - x) * scale, y + (v - y) * scale) for u, v in self.geometry.polygon(cell))
        return steps

    def _segments(self, chosen: Iterable[Place], aside: float = 0) -> list[Step]:
        """Links or edges from end to end, joined where they run straight on."""
        runs: dict[tuple[places.Direction, Point], Point] = {}  # from the end of each to its start
        for place in sorted(chosen):
            axis = self.board.tiling.axis(place)
            for start, end in self.board.strokes(place):
                runs[axis, end] = runs.pop((axis, start), start)
        strokes = ((self.geometry.at(start), self.geometry.at(end)) for (_, end), start in runs.items())
        return [step for start, end in strokes for step in polyline(_beside(start, end, -aside))]

    def _inner_outline(self, cells: Collection[Place], inset: float) -> list[Step]:
        """The outline of an area, a little inside it."""
        steps: list[Step] = []
        ways = self.board.tiling.directions(places.CELLS)
        for cell in sorted(cells):
            corners = self.geometry.polygon(cell)
            for side, (start, end) in enumerate(pairwise([*corners, corners[0]])):
                if self.board.step(cell, ways[side]) not in cells:
                    trims = (inset / tan(self._angle(cells, cell, side, turn) / 2) for turn in (-1, 1))
                    steps += polyline(sorted(_beside(start, end, inset, *trims)))
        return steps

    def _angle(self, cells: Collection[Place], cell: Place, side: int, turn: int) -> float:
        """The angle inside an area at one end of a cell's side: the clockwise one if `turn` is 1, else -1."""
        ways = self.board.tiling.directions(places.CELLS)
        meeting, side = 1, side + turn
        while (beyond := self.board.step(cell, ways[side % len(ways)])) is not None and beyond in cells:
            meeting, cell, side = meeting + 1, beyond, side + turn * (len(ways) // 2 + 1)
        return meeting * (pi - 2 * pi / len(ways))

    def fills(self) -> Iterator[Shape]:
        for look, colour in _FILL_COLOURS.items():
            yield Outline(self._cells(c for c, fill in self.features.fills.items() if fill == look), Style(colour))
        hatching = [step for hole in sorted(self.features.holes) for step in _hatching(self.geometry.polygon(hole))]
        yield Outline(hatching, Style(stroke="grey", cap="butt"))

    def tints(self) -> Iterator[Shape]:
        for colour, chosen in self.flagged:
            yield Outline(self._cells(chosen & self.board.cells), Style(colour, opacity=0.2))

    def ruling(self) -> Iterator[Shape]:
        ruling = self.features.ruling
        if ruling != "dots" or not self.features.is_square:  # dots alone show only squares clearly
            style = Style(stroke="ruling", width=0.8, dashes=() if ruling == "solid" else (4, 4), cap="butt")
            yield Outline(self._segments(self.board.places(places.EDGES)), style)
        if ruling == "dots":
            dots = (point for vertex in sorted(self.board.places(places.VERTICES)) for point in self._at(vertex))
            steps = [step for x, y in dots for step in polyline([(x, y), (x + 0.01, y)])]
            yield Outline(steps, Style(stroke="ink", width=5))

    def _at(self, place: Place) -> list[Point]:
        return self.geometry.points(place)

    def paths(self) -> Iterator[Shape]:
        for look, cells in self.features.paths:
            points = [self.geometry.point(cell) for cell in cells]
            # On a torus a path may leave at one border and come back at the other.
            pieces = [pair for pair in pairwise(points) if dist(*pair) < 1.5 * CELL]
            steps = [step for pair in pieces for step in polyline(pair)]
            if look != "arrow":
                yield Outline(steps, Style(stroke="grey", width=11))
                if points and (look == "thermometer" or not pieces):
                    yield Disc(*points[0], 15, Style("grey"))
            elif points:
                yield Outline(steps, Style(stroke="ruling", width=2.5))
                if pieces:
                    (x, y), (tip_x, tip_y) = pieces[-1]
                    beyond = 9 / (hypot(tip_x - x, tip_y - y) or 1)
                    tip = (tip_x + (tip_x - x) * beyond, tip_y + (tip_y - y) * beyond)
                    yield from arrow((x, y), tip, "ruling", 2.5, 11)
                yield Disc(*points[0], 16, Style("paper", "ruling", 2.5))

    def borders(self) -> Iterator[Shape]:
        features, board = self.features, self.board
        cages = [step for cage in features.cages for step in self._inner_outline(cage, 4)]
        yield Outline(cages, Style(stroke="muted", width=1.1, dashes=(3, 2), cap="butt"))
        bold = _BORDER if features.is_square else _BORDER._replace(cap="round")
        frame = board.outline(board.cells)
        framed = (cell for cell, fill in features.fills.items() if fill == "white block")
        yield Outline(self._cells(framed, 0.95), bold._replace(width=2))
        yield Outline(self._segments(features.found_borders - frame), bold._replace(stroke="answer"))
        if features.ruling == "dots":
            yield Outline(self._segments(features.borders), bold._replace(stroke="ruling", width=2))
            return
        yield Outline(self._segments(features.borders | frame), bold)
        if board.wraps:
            seam = (edge for edge in board.places(places.EDGES) if len(self._at(edge)) > 1)
            yield Outline(self._segments(seam), Style(stroke="ink", width=1.6, dashes=(6, 4), cap="butt"))

    def lines(self) -> Iterator[Shape]:
        features = self.features
        yield Outline(self._segments(features.joins), _LINE._replace(width=1.4))
        for lines, style in ((features.lines, _LINE), (features.given_lines, _LINE._replace(stroke="ink"))):
            yield Outline(self._segments(place for place in lines if lines[place] == 1), style)
            for aside in (-4.5, 4.5):
                yield Outline(self._segments((p for p in lines if lines[p] > 1), aside), style._replace(width=3.5))
        for link, way in sorted(features.heads.items()):
            start, end = map(self.geometry.at, self.board.strokes(link)[0][:: 1 if way.forward else -1])
            dx, dy = (6 * (b - a) / dist(start, end) for a, b in zip(start, end, strict=True))
            for x, y in self._at(link):
                colour = "ink" if link in features.given_lines else "answer"
                yield from arrow((x - dx, y - dy), (x + dx, y + dy), colour, head=12)
        bare = (end for end in sorted(features.ends) if not (features.labels.get(end) or features.stamps.get(end)))
        yield from (Disc(x, y, 5.5, Style("answer")) for end in bare for x, y in self._at(end))

    def stamps(self) -> Iterator[Shape]:
        for place, stamps in sorted(self.features.stamps.items()):
            sort = self.board.sort(place)
            roomy = sort in places.CELLS | places.OUTSIDE
            # Each further symbol is smaller, so that it does not hide the one before.
            for index, stamp in enumerate(stamps):
                ways = stamp.ways if self.features.is_square else map(_steeper, stamp.ways)
                colour, scale = "answer" if stamp.found else "ink", 0.55**index
                shapes = pointers(ways, stamp.look, colour) if stamp.ways else SYMBOLS[stamp.look]
                if stamp.look == "empty" and sort in places.LINES:
                    shapes = [cross(3.5, Style(stroke="answer", width=1.5))]
                elif not roomy and not stamp.look.endswith(("dot", "empty")):
                    scale *= 0.5
                yield from (Placed(x, y, shapes, scale) for x, y in self._at(place))

    def labels(self) -> Iterator[Shape]:
        for place, labels in sorted(self.features.labels.items()):
            sort = self.board.sort(place)
            if sort in places.OUTSIDE:
                yield from self._outside_labels(place, labels)
                continue
            for label in _arranged(labels):
                scale, ground = 1.0, self._ground(place, label)
                if sort not in places.CELLS:
                    scale, ground = _OFF_CELL_SCALE, "paper"
                    label = label._replace(look=label.look or ("circled" if sort in places.VERTICES else ""))
                if label.arrow and label.look != "small" and not self.features.is_square:
                    scale, label = 0.88 * scale, label._replace(arrow=_steeper(label.arrow))
                shapes = lettering(label, self._colour(place, label), ground)
                if label.look == "candidates" and len(labels) > 1:
                    shapes = [Placed(1, 4.5, shapes, 0.72)]  # clear of the number in the corner
                elif label.look == "small" and self.features.is_square and _is_crowded(labels):
                    shapes = [Placed(-4, -4, shapes, 0.78)]  # clear of the digit in the middle
                elif label.look == "small" and not self.features.is_square:
                    shapes = [Placed(10, -3, shapes, 0.85)]  # into the point at the top
                yield from (Placed(x, y, shapes, scale) for x, y in self._at(place))

    def _colour(self, place: Place, label: Label) -> str:
        """A colour that can be read on whatever lies under the label."""
        under = [self.features.fills.get(place, "")]
        if label.look not in CORNER_LOOKS:
            under += [stamp.look for stamp in self.features.stamps.get(place, ()) if not stamp.look.endswith("dot")]
        if under[-1].startswith(("block", "black", "cap", "star", "moon")):
            return "white"
        if under[-1].startswith("white"):
            return "black"
        return "answer" if label.found else "ink"

    def _ground(self, place: Place, label: Label) -> str:
        """The colour that veils any lines behind the label. None is needed without lines, or on a solid symbol."""
        looks = [stamp.look for stamp in self.features.stamps.get(place, ())]
        struck = bool(looks) and all(look in _STROKE_LOOKS for look in looks)
        covers = self.features.cages if label.look == "small" else place in self.crossed or struck
        if not covers or (looks and not struck):
            return ""
        return _FILL_COLOURS.get(self.features.fills.get(place, ""), "paper")

    def _outside_labels(self, place: Place, labels: list[Label]) -> Iterator[Shape]:
        x, y = self.geometry.point(place)
        dy, dx = places.INWARD[self.board.sort(place)]
        singles = entry_by_entry(labels)
        if dx + dy > 0:  # above and to the left, the last entry is the nearest to the board
            singles.reverse()
        for index, label in enumerate(singles):
            spot = (x - dx * index * LIST_STEP, y - dy * index * LIST_STEP)
            colour = "answer" if label.found else "ink"
            if label.arrow or label.look:
                yield Placed(*spot, lettering(label, colour, ""), 0.9)
            else:
                yield fitted(*spot, label.entries[0], 21, LIST_STEP - 5 if dx and len(singles) > 1 else 32, colour)

    def flags(self) -> Iterator[Shape]:
        """A highlight is a solid frame or ring, and an accent a dashed one. A marker washes over both."""
        for colour, chosen in self.flagged:
            style = Style(stroke=colour, width=2.4)
            if self.features.marker:
                style = Style(stroke=colour, width=1.6)
            elif colour == "accent":
                style = style._replace(dashes=(5, 3), cap="butt")
            yield Outline(self._inner_outline(chosen & self.board.cells, 3), style)
            for place in sorted(chosen - self.board.cells):
                labels = self.features.labels.get(place, ())
                if inward := places.INWARD.get(self.board.sort(place)):
                    (x, y), (dy, dx) = self.geometry.point(place), inward
                    more = max(sum(len(label.entries) for label in labels) - 1, 0) * LIST_STEP / 2
                    yield Outline(
                        rectangle(x - dx * more, y - dy * more, 16 + abs(dx) * more, 16 + abs(dy) * more), style
                    )
                elif self.features.marker:
                    for x, y in self._at(place):
                        corners = [(x - 11, y), (x, y - 11), (x + 11, y), (x, y + 11)]
                        yield Outline(polygon(corners), Style(colour, opacity=0.35))
                else:
                    unlabelled = 10 if self.features.stamps.get(place) else 8
                    radius = 13 if labels else unlabelled
                    yield from (Disc(x, y, radius, style) for x, y in self._at(place))


def _beside(start: Point, end: Point, right: float, first: float = 0, last: float = 0) -> list[Point]:
    """A stroke moved to its right, and made shorter by so much at its two ends."""
    dx, dy = ((b - a) / dist(start, end) for a, b in zip(start, end, strict=True))
    ends = ((start, first), (end, -last))
    return [(round(x + dx * on - dy * right, 6), round(y + dy * on + dx * right, 6)) for (x, y), on in ends]


def _steeper(way: places.Direction) -> places.Direction:
    """A diagonal at 60 degrees, toward the next hexagon."""
    return places.Direction(7 * way.dy, 4 * way.dx) if way.dy else way


def _hatching(corners: list[Point]) -> Iterator[Step]:
    """Rising strokes across a convex polygon."""
    middle = sum(x + y for x, y in corners) / len(corners)
    for level in (middle + shift for shift in range(-30, 31, 10)):
        crossings = set()
        for (x, y), (u, v) in pairwise([*corners, corners[0]]):
            if 0 <= (share := (level - x - y) / (u + v - x - y)) <= 1:
                crossings.add((x + share * (u - x), y + share * (v - y)))
        yield from polyline(sorted(crossings))


def _is_crowded(labels: list[Label]) -> bool:
    """Whether a corner label with more than a number shares its cell with a found one."""
    corner = "".join(entry for each in labels if each.look == "small" for entry in each.entries)
    return any(each.found for each in labels) and not corner.isdigit()


def _arranged(labels: list[Label]) -> list[Label]:
    """Of several labels that want the middle of one place, the last keeps it and the others share the corner."""
    middle = [label for label in labels if label.look not in CORNER_LOOKS]
    cornered = [label for label in labels if label.look == "small"] + middle[:-1]
    listed = ",".join(entry for label in cornered for entry in label.entries)
    entries = (re.sub(r",(?=[^\w?-]|-(?!\d)|x\b)", "", listed),)  # a sign follows its number directly
    halves = [label for label in labels if label.look in CORNER_LOOKS[1:]]
    return middle[-1:] + halves + [label._replace(entries=entries, look="small") for label in cornered[:1]]
