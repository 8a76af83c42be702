"""Reads wrong/GENRE.txt, which holds a wrong answer for each rule of the genre. All are model-labelled.

A case is `=== RULE: what is wrong`, a puzzle, `--- answer`, an answer, `--- blamed`, and a line for each broken rule
with the cells that `check` marks. A marked link, edge or vertex stands as the cells that it lies against.
"""

import re
from pathlib import Path
from typing import NamedTuple

from puzzlelang.board import places


class WrongAnswer(NamedTuple):
    genre: str
    rule: str
    puzzle: str
    answer: str
    blamed: list[str]


def wrong_answers():
    for path in sorted(Path(__file__).with_name("wrong").glob("*.txt")):
        for chunk in re.split(r"(?m)^=== ", path.read_text("utf-8"))[1:]:
            title, _, rest = chunk.partition("\n")
            puzzle, answer, blamed = re.split(r"(?m)^--- \w+\n", rest)
            yield WrongAnswer(path.stem, title.partition(":")[0], puzzle, answer, blamed.strip().split("\n"))


def touched_cells(board, place):
    moves = places.contact_moves(frozenset({board.sort(place)}), places.CELLS)
    return {board.shift(place, move.offset) for move in moves} & board.cells


def blame_lines(puzzle, violations):
    lines = []
    for violation in violations:
        outside = {place for place in violation.places if puzzle.board.sort(place) in places.OUTSIDE}
        cells = {cell for place in set(violation.places) - outside for cell in touched_cells(puzzle.board, place)}
        names = ["r{}c{}".format(*places.position(place)) for place in sorted(cells | outside)]
        lines.append(" ".join([f"{violation.name}:", *names]))
    return lines
