"""The answer in the form that the page compares a solver's drawing with."""

from __future__ import annotations

from typing import Any

from puzzlelang.board import places
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.penpa import styles
from puzzlelang.formats.penpa.drawing import Drawing, Glyph, Stroke
from puzzlelang.formats.penpa.envelope import Setup
from puzzlelang.formats.penpa.glyphs import EDGE, SURFACE
from puzzlelang.formats.penpa.mark_pens import GridMarks, LinePen, MarkPen, PartsPen, mark_pens
from puzzlelang.formats.penpa.page import Page
from puzzlelang.model.grids.tokens import OFF
from puzzlelang.model.puzzle import Answer, Puzzle

_CHECKED_GLYPHS = {
    Glyph("circle_M", 1): ("sol_circle", "1A"),
    Glyph("circle_M", 2): ("sol_circle", "2A"),
    Glyph("star", 2): ("sol_star", "1E"),
    Glyph("tents", 2): ("sol_tent", "2F"),
    Glyph("sun_moon", 3): ("sol_akari", "3H"),
}
_GRID, _DASHED_GRID, _DOTS = ("1", "2", "1"), ("2", "2", "1"), ("3", "1", "2")


def setup_for(puzzle: Puzzle, answer: Answer | None, problem: Drawing, page: Page) -> Setup:
    """How the page opens. Its check covers the grids that do not follow from others."""
    pens = [pen for pen in mark_pens(puzzle.genre).values() if pen.unknown.formula is None]
    along_edges = any(isinstance(pen, LinePen) and pen.tool == "lineE" for pen in pens)
    is_dashed = any(isinstance(pen, LinePen | PartsPen) for pen in pens)
    ruled = _DASHED_GRID if is_dashed else _GRID
    grid = _DOTS if along_edges else ruled
    tool = _tool(pens[0]) if pens else ("surface", ["", 1])
    if answer is None:
        return Setup(grid, tool, [], None)
    solved = Drawing()
    for pen in pens:
        if pen.unknown.name in answer:
            pen.draw(_as_marks(pen, answer[pen.unknown.name], puzzle), puzzle.board, solved)
    checks, solution = _compared(solved, problem, page)
    if not checks:
        raise PuzzlelangError("this answer has nothing that Penpa+ can check", hint="export the link without it")
    return Setup(grid, tool, checks, solution)


def _as_marks(pen: MarkPen, values: dict[places.Place, int], puzzle: Puzzle) -> GridMarks:
    if isinstance(pen, PartsPen):
        return dict.fromkeys(puzzle.board.borders(values), OFF)
    return {place: frozenset({value}) for place, value in values.items()}


def _compared(solved: Drawing, problem: Drawing, page: Page) -> tuple[list[str], list[list[str]]]:
    """The checks to turn on, and their six lists. The page leaves out what its problem already shows."""
    printed = {spot for spot, text in problem.texts.items() if (text.style, text.mode) == (styles.BLACK, styles.NORMAL)}
    shaded = [
        spot
        for spot, style in solved.surfaces.items()
        if style in styles.SHADES and problem.surfaces.get(spot) not in styles.SHADES
    ]

    def stroke_code(stroke: Stroke, style: int) -> str:
        return f"{page.key(stroke)},{2 if style == styles.DOUBLE else 1}"

    lists = {
        "sol_surface": [str(page.point(spot)) for spot in shaded],
        "sol_loopline": [stroke_code(*each) for each in solved.lines.items()],
        "sol_loopedge": [stroke_code(*each) for each in solved.edges.items() if each[0] not in problem.edges],
        "sol_wall": [],
        "sol_number": [
            f"{page.point(spot)},{text}"
            for spot, (text, _, mode) in solved.texts.items()
            if spot not in printed
            and mode != styles.CLUSTER
            and text.isascii()
            and (text.isalpha() or text.lstrip("-").isdigit())
        ],
    }
    glyphs = {spot: _CHECKED_GLYPHS[glyph] for spot, glyph in solved.symbols.items() if glyph in _CHECKED_GLYPHS}
    symbols = [f"{page.point(spot)},{code}" for spot, (_, code) in glyphs.items()]
    checks = [name for name, items in lists.items() if items] + sorted({name for name, _ in glyphs.values()})
    return checks, [sorted(items) for items in (*lists.values(), symbols)]


def _tool(pen: MarkPen) -> tuple[str, list[Any]]:
    """The tool with which a solver draws this grid, and its setting."""
    if isinstance(pen, LinePen) and pen.unknown.directed and pen.tool == "line" and pen.unknown.tiling is SQUARES:
        return "combi", ["linedir", 3]
    if isinstance(pen, LinePen):
        return pen.tool, ["1", styles.SOLVING]
    if isinstance(pen, PartsPen):
        return "lineE", ["1", styles.SOLVING]
    glyph = next((glyphs[0] for value, glyphs in pen.glyphs.items() if value is not None), None)
    if pen.writes or glyph is None:
        return "number", ["1", styles.GREEN]
    if glyph.family == EDGE:
        return "lineE", ["2" if glyph.number else "1", styles.SOLVING]
    return ("surface", ["", 1]) if glyph.family == SURFACE else ("symbol", [glyph.family, 2])
