"""Sets a booklet's pages: the cover, the contents, a section for each genre, and the answers. Lengths are in points."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from puzzlelang.booklet.contents import BookEntry, BookSection, Contents, paragraphs
from puzzlelang.drawing.blocks import INDENT, column, fit, padded, panel, paragraph, row
from puzzlelang.drawing.geometry import CELL
from puzzlelang.drawing.palette import LIGHT
from puzzlelang.drawing.pdf import Bookmark, pdf_bytes
from puzzlelang.drawing.scene import Outline, Placed, Scene, Shape, Style, Text, polyline
from puzzlelang.drawing.sheets import PAPERS
from puzzlelang.drawing.views import View
from puzzlelang.formats.wording import counted

_PALETTE = {**LIGHT, "highlight": "#c97800"}  # a lesson frames what follows, which is no fault
_MM = 72 / 25.4
_MARGIN = 18 * _MM
_GUTTER = 10
_ROW_GAP = 18
_BODY = 10.5  # the size of running text


class _Sizes(NamedTuple):
    """The smallest and the largest cell of some boards, and how many of them may stand side by side."""

    smallest: float
    largest: float
    across: int


_PENCIL = 7.5 * _MM  # the smallest cell with room for a cross or a few candidates
_PUZZLES = [_Sizes(_PENCIL, cell * _MM, across) for across in (2, 3) for cell in (12, 11, 10, 9, 8.5, 8, 7.5)]
"""From the most generous to the tightest."""
_STEPS = _Sizes(5 * _MM, 7 * _MM, 3)
_ANSWERS = _Sizes(3.2 * _MM, 5 * _MM, 4)


class _Figure(NamedTuple):
    """A board with words above or below it, which are set once its room is known."""

    board: Scene
    above: Callable[[float], Scene]
    below: str = ""
    bookmark: str = ""


def booklet_pdf(contents: Contents, paper: str) -> tuple[bytes, int]:
    """The PDF, and how many pages it has."""
    body = _Pages(paper)
    starts = [body.add_section(section, contents.author) for section in contents.sections]
    answers_start = body.add_answers(contents)

    def front(length: int) -> _Pages:
        pages = _Pages(paper)
        pages.add_cover(contents)
        pages.add_contents(contents, [length + start + 1 for start in (*starts, answers_start)])
        return pages

    whole = front(len(front(0).pages))  # set twice, since the page numbers in the contents depend on its length
    whole.bookmarks += [mark._replace(page=mark.page + len(whole.pages)) for mark in body.bookmarks]
    whole.pages += body.pages
    scenes = whole.numbered(contents.title)
    return pdf_bytes(scenes, _PALETTE, contents.title, contents.author, whole.bookmarks), len(scenes)


class _Page(NamedTuple):
    """`topic` is named in its footer."""

    topic: str
    blocks: list[Scene]


class _Pages:
    """Fills pages from the top, block by block."""

    def __init__(self, paper: str) -> None:
        self.size = PAPERS[paper]
        self.width, self.height = self.size[0] - 2 * _MARGIN, self.size[1] - 2.2 * _MARGIN
        self.pages: list[_Page] = []
        self.bookmarks: list[Bookmark] = []

    def numbered(self, title: str) -> list[Scene]:
        scenes, y = [], self.size[1] - 0.7 * _MARGIN
        for number, (topic, blocks) in enumerate(self.pages, 1):
            shapes: list[Shape] = [Placed(_MARGIN, _MARGIN, column(blocks).shapes)]
            if number > 1:
                words = paragraph(" · ".join(dict.fromkeys([title, topic])), 8, self.width - 40, "muted", most=1)
                shapes.append(Placed(_MARGIN, y - 8, words.shapes))
                shapes.append(Text(_MARGIN + self.width, y, str(number), 9, "ink", "end"))
            scenes.append(Scene(*self.size, shapes))
        return scenes

    def add_cover(self, contents: Contents) -> None:
        """The title over the last puzzle of the first genre."""
        genres = " · ".join(dict.fromkeys(section.title for section in contents.sections))
        count = counted(len(contents.entries), "puzzle")
        board = fit(panel(View(contents.sections[0].entries[-1].puzzle)), 0.7 * self.width, 0.45 * self.height, 1.2)
        cover = [
            _gap(80),
            self._centred(contents.title, 36, bold=True),
            _gap(10),
            self._centred(contents.author, 17),
            _gap(50),
            padded(board, (self.width - board.width) / 2, 0),
            _gap(40),
            self._centred(genres if genres != contents.title else "", 15),
            self._centred(count, 12, "muted"),
        ]
        self.pages.append(_Page("", [fit(column(cover), self.width, self.height, 1)]))

    def add_contents(self, contents: Contents, numbers: Sequence[int]) -> None:
        """`numbers` are the pages of the sections, and of the answers."""
        self._begin("Contents")
        lines = [(section.title, _extent(section.entries)) for section in contents.sections] + [("Answers", "")]
        for (title, extent), number in zip(lines, numbers, strict=True):
            name = paragraph(title, 13, 0.45 * self.width, bold=True, most=1)
            shapes = [
                *name.shapes,
                Text(0.48 * self.width, 13, extent, _BODY, "muted", "start"),
                Text(self.width, 13, str(number), 13, "ink", "end"),
                Outline(polyline([(0, 22), (self.width, 22)]), Style(stroke="grey", width=0.6)),
            ]
            self._add(Scene(self.width, 24, shapes), 7)
        if contents.introduction.strip():
            self._add(paragraph("Introduction", 15, self.width, bold=True), 36, keep=60)
            self._add_text(contents.introduction)

    def add_section(self, section: BookSection, author: str) -> int:
        """Returns the index of its first page."""
        start = self._begin(section.title)
        credits = [f"Genre invented by {section.inventor}"] if section.inventor else []
        if section.setter not in ("", author):
            credits.append(f"Puzzles set by {section.setter}")
        if credits:
            self._add(paragraph(" · ".join(credits), 9.5, self.width, "muted"), 0)
        self._add_text(section.introduction)
        self._add(paragraph("Rules", 12, self.width, bold=True), 12, keep=30)
        for number, sentence in enumerate(section.genre.sentences, 1):
            label = paragraph(f"{number}.", _BODY, self.width, "muted")._replace(width=18)
            self._add(row([label, paragraph(sentence, _BODY, self.width - 18, most=None)]), 2)
        if example := section.example:
            views = {"Example": View(example.puzzle), "Its answer": View(example.puzzle, example.answers[0])}
            self._add_figures([_Figure(panel(view), _caption(words)) for words, view in views.items()], _STEPS, 14)
            if section.lesson:
                self._add(paragraph("How to begin", 12, self.width, bold=True), 12, keep=160)
                self._add(paragraph("A solid frame marks what follows, and a dashed one why.", _BODY, self.width), 2)
                self._add_figures(list(_lesson(example, section.lesson)), _STEPS, 8)
        puzzles = [
            _Figure(panel(View(entry.puzzle)), _heading(entry, not section.setter), bookmark=_name(entry))
            for entry in section.entries
        ]
        self._add_figures(puzzles, min(_PUZZLES, key=lambda sizes: self._pages_for(puzzles, sizes)), _ROW_GAP)
        return start

    def add_answers(self, contents: Contents) -> int:
        """Returns the index of their first page."""
        start = self._begin("Answers")
        figures = [
            _answer(entry, section.title if len(contents.sections) > 1 else "")
            for section in contents.sections
            for entry in section.entries
            if entry.answers
        ]
        self._add_figures(figures, _ANSWERS, 10)
        return start

    def _begin(self, title: str) -> int:
        heading = paragraph(title, 24, self.width, bold=True, most=2)
        line = Scene(self.width, 10, [Outline(polyline([(0, 3), (self.width, 3)]), Style(stroke="ink", width=1.2))])
        self.bookmarks.append(Bookmark(title, len(self.pages)))
        self.pages.append(_Page(title, [heading, line]))
        return len(self.pages) - 1

    def _add(self, block: Scene, gap: float, keep: float = 0) -> None:
        """Turns the page unless the block fits, with `keep` more below it."""
        topic, blocks = self.pages[-1]
        if sum(each.height for each in blocks) + gap + block.height + keep <= self.height:
            blocks += [_gap(gap), block]
        else:
            self.pages.append(_Page(topic, [fit(block, block.width, self.height, 1)]))

    def _add_text(self, text: str) -> None:
        """Line by line, so that a long text runs on to the next page."""
        for part in paragraphs(text):
            lines = paragraph(part, _BODY, self.width, most=None)
            height = lines.height / len(lines.shapes)
            for index, line in enumerate(lines.shapes):
                self._add(Scene(self.width, height, [Placed(0, -index * height, [line])]), 0 if index else 7)

    def _add_figures(self, figures: Sequence[_Figure], sizes: _Sizes, gap: float) -> None:
        for scene, members in self._rows(figures, sizes):
            self._add(scene, gap)
            self.bookmarks += [Bookmark(each.bookmark, len(self.pages) - 1, 1) for each in members if each.bookmark]

    def _pages_for(self, figures: Sequence[_Figure], sizes: _Sizes) -> int:
        """How many pages, from this one on, the figures would take."""
        trial = copy(self)
        trial.pages, trial.bookmarks = [_Page("", list(self.pages[-1].blocks))], []
        trial._add_figures(figures, sizes, _ROW_GAP)
        return len(trial.pages)

    def _rows(self, figures: Sequence[_Figure], sizes: _Sizes) -> Iterator[tuple[Scene, list[_Figure]]]:
        """The figures in order, with as many side by side as leaves their cells large enough."""

        def across(*members: _Figure) -> int:
            widest = max(each.board.width - 2 * INDENT for each in members) * sizes.smallest / CELL
            return max(1, min(sizes.across, int((self.width + 2 * _GUTTER) / (widest + 2 * _GUTTER))))

        rows: list[list[_Figure]] = []
        for figure in figures:
            if rows and len(rows[-1]) < across(*rows[-1], figure):
                rows[-1].append(figure)
            else:
                rows.append([figure])
        for members in rows:
            room = (self.width + 2 * _GUTTER) / across(*members) - 2 * _GUTTER
            yield self._row(members, room, sizes), members

    def _row(self, figures: list[_Figure], room: float, sizes: _Sizes) -> Scene:
        """Figures side by side: their boards start at one height, and each is aligned with its words."""
        headings = [figure.above(room) for figure in figures]
        top, blocks = max(heading.height for heading in headings), []
        for (board, _, below, _), heading in zip(figures, headings, strict=True):
            scale = min(sizes.largest / CELL, room / (board.width - 2 * INDENT), (self.height - top) / board.height)
            moved = Placed(-INDENT * scale, -INDENT * scale / 4, board.shapes, scale)
            grid = Scene(room, (board.height - INDENT * 3 / 4) * scale, [moved])
            words = paragraph(below, 8.5, room, "muted", most=None)
            blocks.append(column([heading._replace(height=top), grid, words])._replace(width=room))
        return row(blocks, 2 * _GUTTER)

    def _centred(self, text: str, size: float, colour: str = "ink", bold: bool = False) -> Scene:
        lines = paragraph(text, size, self.width, colour, bold)
        shapes = [line._replace(x=self.width / 2, anchor="middle") for line in lines.shapes if isinstance(line, Text)]
        return Scene(self.width, lines.height, shapes)


def _gap(height: float) -> Scene:
    return Scene(0, height, [])


def _caption(words: str) -> Callable[[float], Scene]:
    return lambda room: paragraph(words, 9, room, "muted", bold=True, most=1)


def _name(entry: BookEntry) -> str:
    return f"{entry.number}. {entry.title or entry.puzzle.genre.title}"


def _heading(entry: BookEntry, credited: bool) -> Callable[[float], Scene]:
    """The number and any title, over the difficulty and the setter."""
    title = f"{entry.number}. {entry.title}" if entry.title else str(entry.number)
    facts = entry.subtitle(credited)
    return lambda room: column([paragraph(title, 12, room, bold=True, most=2), paragraph(facts, 8.5, room, "muted")])


def _answer(entry: BookEntry, genre: str) -> _Figure:
    caption = _caption(f"{entry.number}. {genre}" if genre else str(entry.number))
    remark = "One of several." if entry.status == "multiple" else ""
    return _Figure(panel(View(entry.puzzle, entry.answers[0])), caption, remark)


def _lesson(example: BookEntry, steps: int) -> Iterator[_Figure]:
    for index in range(steps):
        assert example.path
        view = example.path.step_view(index)._replace(caption="", lines=())
        yield _Figure(panel(view), _caption(f"Step {index + 1}"), example.reason(index))


def _extent(entries: Sequence[BookEntry]) -> str:
    """As in `Puzzles 1 to 6, easy to hard`."""
    first, last = entries[0].number, entries[-1].number
    numbers = f"Puzzle {first}" if first == last else f"Puzzles {first} to {last}"
    if not (ratings := [entry.difficulty for entry in entries if entry.difficulty]):
        return numbers
    easiest, hardest = min(ratings).label, max(ratings).label
    return f"{numbers}, {easiest}" if easiest == hardest else f"{numbers}, {easiest} to {hardest}"
