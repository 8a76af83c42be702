"""What stands in each slot of a board that is drawn in text. A canvas for each tiling lays the slots out."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from puzzlelang.board import places
from puzzlelang.board.places import Direction, Place
from puzzlelang.board.tiling import Slot
from puzzlelang.diagnostics import printable
from puzzlelang.drawing import characters
from puzzlelang.drawing.characters import Pen
from puzzlelang.drawing.features import Label, entry_by_entry, features_of
from puzzlelang.drawing.views import View

Row = list[tuple[str, str]]
"""Characters, each with the name of its colour."""

_MOST_CANDIDATES = 9


def plain(text: str, colour: str = "") -> Row:
    return [(character, colour) for character in text]


def brackets(flag: str) -> Row:
    """The two characters that stand around a flagged cell."""
    return [(bracket, flag) for bracket in characters.BRACKETS[flag]]


class Canvas(ABC):
    """`texts`, `fills` and `flags` are by slot. A flag is the colour of a highlight or of an accent."""

    def __init__(self, view: View, ascii_only: bool) -> None:
        self.view, self.ascii_only = view, ascii_only
        self.features = features = features_of(view)
        self.board = board = features.board
        self.bottom, self.right = 2 * board.rows + 1, 2 * board.tiling.strips(board.columns) + 1
        self.cells = {board.slot(cell) for cell in board.cells | board.holes}
        self.texts: dict[Slot, Row] = defaultdict(list)
        self.outside: dict[Place, list[Row]] = {}
        self.fills: dict[Slot, str] = {}
        self.flags: dict[Slot, str] = {}
        self._draw_borders()
        self._draw_lines()
        self._draw_contents()
        for colour, chosen in (("accent", features.accents), ("highlight", features.highlights)):
            self.flags |= {slot: colour for place in chosen for slot in board.slots(place)}

    def rows(self, width: int) -> list[Row]:
        """The picture with its caption and notes, no wider than `width` if it can be."""
        caption = [plain(printable(self.view.caption))] if self.view.caption else []
        return caption + self._grid(width) + [plain(printable(note)) for note in self.features.notes]

    @abstractmethod
    def _grid(self, width: int) -> list[Row]:
        """The board and its outside clues."""

    @abstractmethod
    def _stroke(self, slot: Slot, axis: Direction, pen: Pen) -> None:
        """Draws the link or the edge in a slot."""

    def _trace(self, chosen: Iterable[Place], pen: Pen) -> None:
        for place in chosen:
            for slot in self.board.slots(place):
                self._stroke(slot, self.board.tiling.axis(place), pen)

    def _draw_borders(self) -> None:
        features, board = self.features, self.board
        has_lines = any(unknown.form == "line" for unknown in self.view.puzzle.genre.shown)
        divided = features.borders or features.cages or features.paths or features.ruling != "solid"
        if not (has_lines or divided):
            self._trace(board.places(places.EDGES), characters.RULING)
        frame = board.outline(board.cells)
        if features.ruling != "dots":
            self._trace(frame, characters.THIN_BORDER if has_lines else characters.BORDER)
        inner = features.borders - frame
        self._trace(inner, characters.THIN_BORDER if has_lines or features.ruling == "dashed" else characters.BORDER)
        self._trace(features.found_borders - frame, characters.FOUND_BORDER)
        for cage in features.cages:
            self._trace(board.outline(cage), characters.CAGE)

    def _draw_lines(self) -> None:
        for _, cells in self.features.paths:
            for pair in pairwise(cells):
                (y, x), (v, u) = map(self.board.slot, pair)
                crosses_seam = self.board.wraps and max(abs(y - v), abs(x - u)) > 2
                if not crosses_seam and (way := self.board.direction(*pair)):
                    self._stroke(((y + v) // 2, (x + u) // 2), way, characters.PATH)
        self._trace(self.features.joins, characters.JOIN)
        for place, times in self.features.given_lines.items():
            self._trace([place], characters.GIVEN_LINE if times == 1 else characters.DOUBLE_LINE)
        for place, times in self.features.lines.items():
            self._trace([place], characters.LINE if times == 1 else characters.DOUBLE_LINE)
        for place, way in self.features.heads.items():
            colour = "clue" if place in self.features.given_lines else "answer"
            self.texts |= dict.fromkeys(self.board.slots(place), plain(characters.ARROWS[way][self.ascii_only], colour))

    def _draw_contents(self) -> None:
        features, board = self.features, self.board
        blocks = "block" in features.fills.values()
        fills = dict.fromkeys(features.holes, "hole") | features.fills
        for cell, fill in fills.items():
            if fill != "white block":
                name = "shaded among blocks" if fill == "shaded" and blocks else fill
                self.fills[self.board.slot(cell)] = characters.FILLS[name][self.ascii_only]
        ringed = {cells[0] for look, cells in features.paths if look != "line" and cells}
        framed = {cell for cell, fill in fills.items() if fill == "white block"}
        numbered = any(unknown.form == "number" for unknown in self.view.puzzle.genre.shown)
        for place in features.labels.keys() | features.stamps.keys() | ringed | framed:
            labels = features.labels.get(place, [])
            if board.sort(place) in places.OUTSIDE:
                self.outside[place] = self._outside_entries(place)
                continue
            if numbered and place in board.cells and (small := [label for label in labels if label.look == "small"]):
                y, x = self.board.slot(place)
                self.texts[y - 1, x] = self._labels(small)
                labels = [label for label in labels if label not in small]
            text = self._stamps(place, bool(labels)) + self._labels(labels)
            if place in ringed or place in framed:
                opening, closing = "()" if place in ringed else "{}"
                text = [(opening, ""), *(text or plain(" ")), (closing, "")]
            if text:
                self.texts |= dict.fromkeys(board.slots(place), text)

    def _outside_entries(self, place: Place) -> list[Row]:
        entries = [self._labels([label]) for label in entry_by_entry(self.features.labels.get(place, []))]
        if stamps := self._stamps(place, labelled=False):
            entries.append(stamps)
        return entries

    def _stamps(self, place: Place, labelled: bool) -> Row:
        row: Row = []
        for stamp in self.features.stamps.get(place, ()):
            if stamp.look == "empty" and labelled:
                continue
            look = "cross" if stamp.look == "empty" and self.board.sort(place) in places.LINES else stamp.look
            if stamp.ways:
                glyph = stamp.token if self.ascii_only else "".join(characters.ARROWS[way][0] for way in stamp.ways)
            else:
                glyph = (
                    (characters.SYMBOLS[look][1:] or stamp.token) if self.ascii_only else characters.SYMBOLS[look][0]
                )
            row += plain(printable(glyph), "answer" if stamp.found else "clue")
        return row

    def _labels(self, labels: list[Label]) -> Row:
        halves = {label.look: self._label(label) for label in labels if label.look in ("lower left", "upper right")}
        texts = [self._label(label) for label in labels if label.look not in halves]
        if halves:
            texts.append([*halves.get("lower left", []), ("\\", ""), *halves.get("upper right", [])])
        return [character for text in texts for character in ((":", ""), *text)][1:]

    def _label(self, label: Label) -> Row:
        text = ",".join(label.entries)
        if label.look == "compass":
            arrows = (characters.ARROWS[way][self.ascii_only] for way in label.ways)
            text = "".join(entry + arrow for entry, arrow in zip(label.entries, arrows, strict=True)) or "x"
        elif label.look == "candidates":
            if len(label.entries) > _MOST_CANDIDATES:
                text = "?"
            elif all(len(entry) == 1 for entry in label.entries):
                text = "".join(label.entries) + "?"
        arrow = characters.ARROWS[label.arrow][self.ascii_only] if label.arrow else ""
        return plain(printable(text) + arrow, "answer" if label.found else "clue")

    def _content(self, slot: Slot) -> Row:
        """The least that a slot must show."""
        text, fill = self.texts.get(slot, []), self.fills.get(slot)
        if fill and slot in self.flags:
            text = [(fill, ""), *text, *plain(fill * (len(text) % 2))]
        if slot in self.flags and slot not in self.cells:
            text = [*text, ("!" if self.flags[slot] == "highlight" else "+", self.flags[slot])]
        return text

    def _room(self, slot: Slot) -> int:
        """How many characters a slot needs."""
        length = len(self._content(slot))
        if slot in self.flags and slot in self.cells:
            return max(length, 1) + 2  # in brackets
        return length + 1 if slot in self.fills else length

    def _side(self, place: Place) -> list[Row]:
        """The entries at a place outside the board, in brackets if it is flagged."""
        entries = self.outside.get(place, [])
        if flag := self.flags.get(self.board.slot(place)):
            opening, closing = characters.BRACKETS[flag]
            texts = ("".join(character for character, _ in entry) for entry in entries or [plain(" ")])
            return [plain(opening + text + closing, flag) for text in texts]
        return entries

    def _beside(self, y: int, column: int) -> Row:
        """The clues to the left or the right of a row of slots."""
        entries = [] if y % 2 else self._side(self.board.cell(y // 2, column))
        return [character for entry in entries for character in (*entry, (" ", ""))]
