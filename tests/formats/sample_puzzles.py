"""Puzzles for the tests: read from text, drawn as a Penpa+ page, or random for any genre."""

from __future__ import annotations

import base64
import json
import zlib
from functools import cache
from pathlib import Path
from random import Random

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.checker import load_genre, with_recorded
from puzzlelang.diagnostics import Span
from puzzlelang.formats import parse_puzzle
from puzzlelang.formats.layout import make_board
from puzzlelang.formats.mark_tokens import all_values
from puzzlelang.model.genre import Clue, Genre, Given, Unknown
from puzzlelang.model.origin import Changes
from puzzlelang.model.puzzle import Answer, Puzzle, regions_from

SHIPPED = (Path(__file__).parents[1] / "core-genres.txt").read_text("utf-8").split()


@cache
def genre_called(name: str) -> Genre:
    """A shipped genre, or one beside this file, with any modifiers after `+`."""
    base, *modifiers = name.split("+")
    return load_genre(base, modifiers=modifiers, beside=Path(__file__).parent)


def read(text: str, genre: str | Genre | None = None, name: str = "a.puzzle") -> Puzzle:
    def choose(named: str | None, where: Span, recorded: Changes) -> Genre:
        chosen = genre if isinstance(genre, Genre) else genre_called(genre or named or "cave")
        return with_recorded(chosen, recorded, where)

    return parse_puzzle(text, name, choose)


def penpa_link(
    problem: object, solving: object = None, rules: str = "", grid: str = "square", cells: str = "[14,1,5,1]"
) -> str:
    """The link of a 2x2 page with these layers."""
    head = f"{grid},2,2,38,0,1,1,114,114,50,50,0,0,0,0,Title: ,Author: ,,{rules}"
    text = "\n".join([head, "[0,0,0,0]", "{}", json.dumps(problem), json.dumps(solving or {}), cells])
    packed = base64.b64encode(zlib.compress(text.replace("z", "zZ").encode(), 9, -15)).decode()
    return f"https://swaroopg92.github.io/penpa-edit/#m=edit&p={packed}"


def random_puzzle(genre: Genre, random: Random, largest: int = 4, with_marks: bool = False) -> Puzzle:
    rows, columns = (random.randint(3 if genre.wraps else 1, 6) for _ in range(2))
    if genre.is_big_hexagon:
        rows = columns = rows | 1
    holed = any(given.form == "holes" for given in genre.givens.values())
    cells = sorted(make_board(genre, rows, columns, None).cells)
    board = make_board(genre, rows, columns, None, frozenset(c for c in cells[1:] if holed and random.random() < 0.2))
    puzzle = Puzzle(genre, board, {name: {} for name in genre.givens})
    for name, given in genre.givens.items():
        spots = sorted(given.places(board))
        if given.form == "regions":
            borders = {link for link in sorted(board.places(places.LINKS)) if random.random() < 0.6}
            puzzle.figures[name] = regions_from(sorted(board.parts(borders).items()))
            if (inner := borders - puzzle.borders(name)) and genre.looks.get(name) != "dashed":
                puzzle.inner_borders[name] = frozenset(inner)
        elif given.form in ("cages", "paths"):
            figures = [_walk(board, random, is_cage=given.form == "cages") for _ in range(random.randrange(3))]
            puzzle.figures[name] = {places.figure(index): cells for index, cells in enumerate(figures)}
            spots = list(puzzle.figures[name])
        if given.form not in ("regions", "holes"):
            density = 1 if given.full or given.kind == places.WHOLE else random.choice((0.1, 0.4, 1))
            puzzle.clues[name] = {p: _clue(given, genre, random, largest) for p in spots if random.random() < density}
    for unknown in genre.shown if with_marks else ():
        if marks := _marks(unknown, board, random):
            puzzle.marks[unknown.name] = marks
    return puzzle


def random_answer(puzzle: Puzzle, random: Random) -> Answer:
    answer: Answer = {}
    for unknown in puzzle.genre.shown:
        if unknown.form == "parts":
            labels: dict[int, int] = {}
            cells = sorted(puzzle.board.cells)
            answer[unknown.name] = {cell: labels.setdefault(random.randrange(4), len(labels) + 1) for cell in cells}
        else:
            chosen = {place: random.choice(_values(unknown)) for place in sorted(puzzle.board.places(unknown.kind))}
            answer[unknown.name] = {place: value for place, value in chosen.items() if value is not None}
    return answer


def _values(unknown: Unknown) -> list[int | None]:
    return sorted(all_values(unknown) or {None, 1, 2, 3, 12}, key=str)


def _marks(unknown: Unknown, board: Board, random: Random) -> dict[int, frozenset[int | None]]:
    values = _values(unknown)
    spots = [place for place in sorted(board.places(unknown.kind)) if random.random() < 0.4]
    most = random.choice((1, len(values) - 1))
    return {place: frozenset(random.sample(values, random.randint(1, most))) for place in spots}


def _walk(board: Board, random: Random, is_cage: bool) -> tuple[int, ...]:
    cells = [random.choice(sorted(board.cells))]
    for _ in range(4):
        step = board.step(cells[-1], random.choice(board.tiling.compass))
        if step in board.cells and step not in cells:
            cells.append(step)
    return tuple(sorted(cells) if is_cage else cells)


def _clue(given: Given, genre: Genre, random: Random, largest: int) -> Clue:
    if given.form == "symbols" or (given.symbols and random.random() < 0.3):
        return Clue(symbol=random.choice(given.symbols).token)
    arrow = random.choice(given.arrows) if given.arrows else None
    if given.form in ("arrow", "letter"):
        return Clue(tuple(random.choice("AVZ")) if given.form == "letter" else (), arrow)
    odd_ones = [] if given.kind == places.WHOLE else ["?", *("AV" if genre.cipher else "")]
    entries: list[int | str] = [1, 2, 3, random.randint(1, largest), random.randint(1, largest), *odd_ones]
    return Clue(tuple(random.choices(entries, k=random.randint(1, 3) if given.form == "list" else 1)), arrow)
