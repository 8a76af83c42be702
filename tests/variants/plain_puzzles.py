"""Carries plain givens to the solver, and its answers back in the form that the plain rules give them."""

from itertools import product

import puzzlelang
from puzzlelang.board.squares import SQUARES
from puzzlelang.solver.search import Search
from puzzlelang.workbench.probes.probe import Probe


def puzzle_text(grid, givens):
    def table(tokens, rows, columns):
        return "".join("\n" + " ".join(tokens.get((r, c), ".") for c in range(columns)) for r in range(rows)) + "\n"

    lines = [f"rows: {grid.rows}", f"columns: {grid.columns}"]
    for name, given in (givens | ({"holes": dict.fromkeys(grid.holes, "#")} if grid.holes else {})).items():
        if name == "thermometers":
            text = "".join("\n" + " ".join(f"r{r + 1}c{c + 1}" for r, c in cells) for cells in given) + "\n"
        elif name == "walls" and isinstance(given, list):
            marks = {(a[0] + b[0], a[1] + b[1]): "x" for a, b in given}
            text = table(marks, 2 * grid.rows - 1, 2 * grid.columns - 1)
        elif name == "dots":
            text = table(given, 2 * grid.rows - 1, 2 * grid.columns - 1)
        elif name == "corners":
            spots = product(range(grid.rows + 1), range(grid.columns + 1))
            again = {(r, c): given.get((r % grid.rows, c % grid.columns), ".") for r, c in spots}
            text = table(again if grid.wraps else given, grid.rows + 1, grid.columns + 1)
        elif isinstance(given, dict):
            text = table(given, grid.rows, grid.columns)
        else:
            text = f" {' '.join(given) if isinstance(given, list) else given}"
        lines.append(f"{name}:{text}")
    return "\n".join(lines)


def point(place):
    row, column = SQUARES.position(place)
    return row - 1, column - 1


def link(puzzle, place):
    return tuple(sorted(map(point, puzzle.board.ends(place))))


def plain_answer(puzzle, answer):
    """A tuple with a value for each answer grid."""

    def plain(unknown, values):
        if unknown.double:
            return frozenset((link(puzzle, place), values[place]) for place in values)
        if unknown.form == "line":
            return frozenset(link(puzzle, place) for place in values)
        if unknown.form == "parts":
            return frozenset(frozenset(point(c) for c in values if values[c] == label) for label in values.values())
        return frozenset(point(place) if unknown.form == "set" else (point(place), values[place]) for place in values)

    return tuple(plain(unknown, answer[unknown.name]) for unknown in puzzle.genre.shown)


def answers_with(puzzle, pinnings):
    """The answers that have each set of values, given by grid and place. The puzzle is grounded once."""
    probe = Probe(puzzle, settings=["--project"])
    return [[answer for answer, _ in probe.search.answers(0, probe.taking(values))] for values in pinnings]


def solver_answers(genre, grid, givens):
    puzzle = puzzlelang.parse_puzzle(puzzle_text(grid, givens), genre)
    answers = [plain_answer(puzzle, answer) for answer, _ in Search(puzzle).answers()]
    assert len(answers) == len(set(answers))
    return set(answers)
