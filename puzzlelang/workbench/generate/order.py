"""What a setter asks for, checked before any search begins."""

from __future__ import annotations

import re
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError, Span, did_you_mean, quoted
from puzzlelang.formats.wording import counted, listed
from puzzlelang.model.genre import Given
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.model.grids.tokens import BLANKS, plain
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.files import tidy
from puzzlelang.workbench.boards import is_optional, removable
from puzzlelang.workbench.generate.conventions import framed
from puzzlelang.workbench.results import CASES, LABELS
from puzzlelang.workbench.symmetry import check_symmetry

_SEPARATOR = re.compile(r"[,;\t]")


class Pattern(NamedTuple):
    """The `marked` rows and columns of a grid of `#` and `.`, counted from 1."""

    rows: int
    columns: int
    marked: frozenset[tuple[int, int]]


class Order(NamedTuple):
    """Complete the `start`, so that the hardest step has a size from `least` to `cap`, if the puzzle is `graded`."""

    start: Puzzle
    symmetry: str = "none"
    graded: bool = False
    least: int = 0
    cap: int = CASES
    pattern: frozenset[Place] | None = None
    conventions: bool = True


def order_of(
    start: Puzzle,
    symmetry: str = "none",
    difficulty: str | None = None,
    hardest: int | None = None,
    pattern: Pattern | None = None,
    conventions: bool = True,
) -> Order:
    check_symmetry(symmetry, start)
    for name, given in start.genre.givens.items():
        if isinstance(given.content, Shapes) and not start.clues[name]:
            raise PuzzlelangError(f"`generate` does not choose `{name}`", hint=f"add `--set {name}=SHAPES`")
    cells = None if pattern is None else _pattern_cells(pattern, start, symmetry)
    graded = difficulty is not None or hardest is not None
    is_blank = not (pattern or start.marks or removable(start))
    start = framed(start) if conventions and is_blank else start
    return Order(start, symmetry, graded, *_step_sizes(difficulty, hardest), cells, conventions)


def cell_grids(puzzle: Puzzle) -> list[Given]:
    """The grids whose clues a pattern places. The first has one at each `#`, and the others have none elsewhere."""
    return [given for given in puzzle.genre.givens.values() if is_optional(given) and given.kind >= places.CELLS]


def parse_pattern(text: str, name: str = "pattern") -> Pattern:
    """Spaces do not count. In a table with commas, semicolons or tabs, an empty field is a `.`."""
    rows: list[list[str]] = []
    for number, line in enumerate(tidy(text, name).split("\n"), 1):
        line = plain(line.partition("//")[0]).replace('"', "")
        if not line.strip():
            continue
        is_table = _SEPARATOR.search(line.strip()) or ("\t" in line.strip(" ") and len(line.split()) <= 1)
        tokens = [each.strip() for each in _SEPARATOR.split(line)] if is_table else list("".join(line.split()))
        if strange := [token for token in tokens if token != "#" and token not in BLANKS]:
            message = f"a pattern holds only `#` and `.`, but this line has {quoted(strange[0])}"
            raise PuzzlelangError(message, Span(name, number), "write `#` where a clue is to stand")
        if rows and len(tokens) != len(rows[0]):
            message = f"this row has {counted(len(tokens), 'cell')}, but the first has {len(rows[0])}"
            raise PuzzlelangError(message, Span(name, number), "write `.` for each cell without a clue")
        rows.append(tokens)
    marked = {(y, x) for y, row in enumerate(rows, 1) for x, token in enumerate(row, 1) if token == "#"}
    if not marked:
        raise PuzzlelangError("this pattern has no `#`", Span(name), "write `#` where a clue is to stand")
    return Pattern(len(rows), len(rows[0]), frozenset(marked))


def _step_sizes(difficulty: str | None, hardest: int | None) -> tuple[int, int]:
    if hardest is not None and hardest < 1:
        raise PuzzlelangError("the smallest step has the size 1", hint="raise the cap on the hardest step")
    cap = min(hardest or CASES, CASES)
    if difficulty is None:
        return 0, cap
    spellings = {label.replace(" ", "-"): most for label, most in LABELS.items()}
    most = spellings.get(difficulty.lower().replace(" ", "-"))
    if most is None:
        hint = did_you_mean(difficulty, list(spellings), f"choose {listed(spellings)}")
        raise PuzzlelangError(f"there is no difficulty {quoted(difficulty)}", hint=hint)
    easier = max((each for each in LABELS.values() if each < most), default=0)
    least = CASES if most == CASES else easier + 1
    if cap < least:
        message = f"a {difficulty} puzzle has a step of size {least} or more, which a cap of {hardest} forbids"
        raise PuzzlelangError(message, hint="raise the cap, or ask for an easier puzzle")
    return least, min(cap, most)


def _pattern_cells(pattern: Pattern, start: Puzzle, symmetry: str) -> frozenset[Place]:
    board, grids = start.board, cell_grids(start)
    if not grids:
        message = f"{start.genre.title} has no clues that stand in only some of its cells"
        raise PuzzlelangError(message, hint="leave out the pattern")
    if (pattern.rows, pattern.columns) != (board.rows, board.columns):
        message = f"the pattern is {pattern.rows}x{pattern.columns}, but the board is {board.rows}x{board.columns}"
        raise PuzzlelangError(message, hint="a pattern gives the size")
    cells = frozenset(board.cell(*each) for each in pattern.marked)
    if holes := cells - board.cells:
        raise PuzzlelangError(f"the pattern has a `#` at {board.name(min(holes))}, where the board has no cell")
    if strays := {place for given in grids for place in start.clues[given.name]} - cells:
        message = f"the puzzle has a clue at {board.name(min(strays))}, where the pattern has no `#`"
        raise PuzzlelangError(message, hint="add the `#`, or take the clue out")
    if any(image in board.cells - cells for cell in cells for image in board.images(cell, symmetry)):
        raise PuzzlelangError(f"the pattern lacks the symmetry `{symmetry}`", hint="leave out the symmetry")
    return cells
