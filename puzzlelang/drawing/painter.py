"""Turns a board's features into a scene, layer by layer."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from math import hypot

from puzzlelang.board import places
from puzzlelang.board.places import SHAPES, Place
from puzzlelang.drawing.features import FILLS, Features, Label, lattice_points, rim
from puzzlelang.drawing.geometry import CELL, LIST_STEP, measure
from puzzlelang.drawing.lettering import CORNER_LOOKS, lettering
from puzzlelang.drawing.shapes import (
    Disc,
    Group,
    Outline,
    Point,
    Scene,
    Shape,
    Step,
    Style,
    fitted,
    polyline,
    rectangle,
)
from puzzlelang.drawing.symbols import SYMBOLS, arrow, cross

_FILL_COLOURS = dict(zip(FILLS, ("shade", "black", "grey", "white"), strict=True))
_HALF = CELL / 2
_BORDER = Style(stroke="ink", width=3, cap="square")
_LINE = Style(stroke="answer", width=4.5)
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

    def _squares(self, cells: Iterable[Place], half: float = _HALF) -> list[Step]:
        return [step for cell in sorted(cells) for step in rectangle(*self.geometry.point(cell), half, half)]

    def _segments(self, chosen: Iterable[Place], aside: float = 0) -> list[Step]:
        """Links or edges from end to end, cut off at the border, and joined where they run straight on."""
        bottom, right = 2 * self.board.rows + 1, 2 * self.board.columns + 1
        runs: dict[tuple[places.Direction, Point], Point] = {}  # from the end of each to its start
        for place in sorted(chosen):
            axis = SHAPES[self.board.sort(place)].axis
            assert axis
            for y, x in lattice_points(self.board, place):
                start, end = (
                    self.geometry.at(min(max(y + way * axis.dy, 1), bottom), min(max(x + way * axis.dx, 1), right))
                    for way in (-1, 1)
                )
                runs[axis, end] = runs.pop((axis, start), start)
        return [
            step
            for (axis, end), start in runs.items()
            for step in polyline((x + aside * axis.dy, y - aside * axis.dx) for x, y in (start, end))
        ]

    def _inner_outline(self, cells: Collection[Place], inset: float) -> list[Step]:
        """The outline of an area, a little inside it."""
        steps: list[Step] = []
        for cell in sorted(cells):
            x, y = self.geometry.point(cell)
            for out in places.ORTHOGONAL:
                if self.board.shift(cell, 2 * out.offset) in cells:
                    continue
                ends = []
                for along in (out.clockwise, out.clockwise.opposite):
                    beside = self.board.shift(cell, 2 * along.offset)
                    around = self.board.shift(beside, 2 * out.offset)
                    reach = _HALF + (-inset if beside not in cells else inset if around in cells else 0)
                    depth = _HALF - inset
                    ends.append((x + out.dx * depth + along.dx * reach, y + out.dy * depth + along.dy * reach))
                steps += polyline(sorted(ends))
        return steps

    def fills(self) -> Iterator[Shape]:
        for look, colour in _FILL_COLOURS.items():
            yield Outline(self._squares(c for c, fill in self.features.fills.items() if fill == look), Style(colour))
        hatching: list[Step] = []
        for x, y in map(self.geometry.point, sorted(self.board.holes)):
            for shift in range(-30, 31, 10):
                low, high = max(shift, 0) - _HALF, min(shift, 0) + _HALF
                hatching += polyline([(x + low, y + high), (x + high, y + low)])
        yield Outline(hatching, Style(stroke="grey", cap="butt"))

    def tints(self) -> Iterator[Shape]:
        for colour, chosen in self.flagged:
            yield Outline(self._squares(chosen & self.board.cells), Style(colour, opacity=0.2))

    def ruling(self) -> Iterator[Shape]:
        if self.features.ruling == "dots":
            dots = (point for vertex in sorted(self.board.places(places.VERTICES)) for point in self._at(vertex))
            steps = [step for x, y in dots for step in polyline([(x, y), (x + 0.01, y)])]
            yield Outline(steps, Style(stroke="ink", width=5))
        else:
            dashes = (4, 4) if self.features.ruling == "dashed" else ()
            style = Style(stroke="ruling", width=0.8, dashes=dashes, cap="butt")
            yield Outline(self._segments(self.board.places(places.EDGES)), style)

    def _at(self, place: Place) -> list[Point]:
        return self.geometry.points(place)

    def paths(self) -> Iterator[Shape]:
        for look, cells in self.features.paths:
            points = [self.geometry.point(cell) for cell in cells]
            # On a torus a path may leave at one border and come back at the other.
            pieces = [pair for pair in pairwise(points) if max(abs(a - b) for a, b in zip(*pair, strict=True)) <= CELL]
            steps = [step for pair in pieces for step in polyline(pair)]
            if look != "arrow":
                yield Outline(steps, Style(stroke="grey", width=11))
                if points and (look == "thermometer" or not pieces):
                    yield Disc(*points[0], 15, Style("grey"))
            elif points:
                yield Outline(steps, Style(stroke="ruling", width=2.5))
                for (x, y), (tip_x, tip_y) in pieces[-1:]:
                    beyond = 9 / (hypot(tip_x - x, tip_y - y) or 1)
                    tip = (tip_x + (tip_x - x) * beyond, tip_y + (tip_y - y) * beyond)
                    yield from arrow((x, y), tip, "ruling", 2.5, 11)
                yield Disc(*points[0], 16, Style("paper", "ruling", 2.5))

    def borders(self) -> Iterator[Shape]:
        features, board = self.features, self.board
        cages = [step for cage in features.cages for step in self._inner_outline(cage, 4)]
        yield Outline(cages, Style(stroke="muted", width=1.1, dashes=(3, 2), cap="butt"))
        frame = rim(board, board.cells)
        framed = (cell for cell, fill in features.fills.items() if fill == "white block")
        yield Outline(self._squares(framed, _HALF - 1), _BORDER._replace(width=2))
        yield Outline(self._segments(features.found_borders - frame), _BORDER._replace(stroke="answer"))
        if features.ruling == "dots":
            yield Outline(self._segments(features.borders), _BORDER._replace(stroke="ruling", width=2))
            return
        yield Outline(self._segments(features.borders | frame), _BORDER)
        if board.wraps:
            seam = (edge for edge in board.places(places.EDGES) if len(self._at(edge)) > 1)
            yield Outline(self._segments(seam), Style(stroke="ink", width=1.6, dashes=(6, 4), cap="butt"))

    def lines(self) -> Iterator[Shape]:
        lines = self.features.lines
        yield Outline(self._segments(self.features.joins), _LINE._replace(width=1.4))
        yield Outline(self._segments(place for place in lines if lines[place] == 1), _LINE)
        for aside in (-4.5, 4.5):
            yield Outline(self._segments((p for p in lines if lines[p] > 1), aside), _LINE._replace(width=3.5))

    def stamps(self) -> Iterator[Shape]:
        for place, stamps in sorted(self.features.stamps.items()):
            sort = self.board.sort(place)
            roomy = sort in places.CELLS | places.OUTSIDE
            # Each further symbol is smaller, so that it does not hide the one before.
            for index, stamp in enumerate(stamps):
                shapes, scale = SYMBOLS[stamp.look], 0.55**index
                if stamp.look == "empty" and SHAPES[sort].axis:
                    shapes = [cross(3.5, Style(stroke="answer", width=1.5))]
                elif not roomy and not stamp.look.endswith(("dot", "empty")):
                    scale *= 0.5
                yield from (Group(x, y, shapes, scale) for x, y in self._at(place))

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
                shapes = lettering(label, self._colour(place, label), ground)
                if label.look == "candidates" and len(labels) > 1:
                    shapes = [Group(1, 4.5, shapes, 0.72)]  # clear of the number in the corner
                yield from (Group(x, y, shapes, scale) for x, y in self._at(place))

    def _colour(self, place: Place, label: Label) -> str:
        """A colour that can be read on whatever lies under the label."""
        under = [self.features.fills.get(place, "")]
        if label.look not in CORNER_LOOKS:
            under += [stamp.look for stamp in self.features.stamps.get(place, ()) if not stamp.look.endswith("dot")]
        if under[-1].startswith(("block", "black", "cap")):
            return "white"
        return "black" if under[-1].startswith("white") else "answer" if label.found else "ink"

    def _ground(self, place: Place, label: Label) -> str:
        covers = self.features.cages if label.look == "small" else place in self.crossed
        if not covers or self.features.stamps.get(place):
            return ""
        return _FILL_COLOURS.get(self.features.fills.get(place, ""), "paper")

    def _outside_labels(self, place: Place, labels: list[Label]) -> Iterator[Shape]:
        x, y = self.geometry.point(place)
        dy, dx = places.INWARD[self.board.sort(place)]
        singles = [label._replace(entries=(entry,)) for label in labels for entry in label.entries or ("",)]
        for index, label in enumerate(singles[:: -1 if dx + dy > 0 else 1]):
            spot = (x - dx * index * LIST_STEP, y - dy * index * LIST_STEP)
            colour = "answer" if label.found else "ink"
            if label.arrow or label.look:
                yield Group(*spot, lettering(label, colour, ""), 0.9)
            else:
                yield fitted(*spot, label.entries[0], 21, LIST_STEP - 5 if dx and len(singles) > 1 else 32, colour)

    def flags(self) -> Iterator[Shape]:
        """A highlight is a solid frame or ring, and an accent a dashed one."""
        for colour, chosen in self.flagged:
            style = Style(stroke=colour, width=2.4)
            if colour == "accent":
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
                else:
                    radius = 13 if labels else 10 if self.features.stamps.get(place) else 8
                    yield from (Disc(x, y, radius, style) for x, y in self._at(place))


def _arranged(labels: list[Label]) -> list[Label]:
    """Of several labels that want the middle of one place, the last keeps it and the others share the corner."""
    middle = [label for label in labels if label.look not in CORNER_LOOKS]
    cornered = [label for label in labels if label.look == "small"] + middle[:-1]
    entries = tuple(entry for label in cornered for entry in label.entries)
    halves = [label for label in labels if label.look in CORNER_LOOKS[1:]]
    return middle[-1:] + halves + [label._replace(entries=entries, look="small") for label in cornered[:1]]
