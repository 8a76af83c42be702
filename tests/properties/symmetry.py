"""Turns and mirrors real puzzles, whole and with clues taken away, and checks that the verdicts agree.

    python tests/properties/symmetry.py CORPUS_FOLDER [--per-genre N] [--max-cells N]

The folder holds files `GENRE.jsonl`, in which each line has an `id`, the `puzzle` text, `rows`, `columns` and `unique`.
"""

import argparse
import json
import random
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from brute_force import canonical

import puzzlelang
from puzzlelang import formats
from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.squares import SQUARES
from puzzlelang.support import resources

TRANSPOSE = next(turn for turn in range(8) if SQUARES.turned(1, 2, turn) == (2, 1))
# Genres whose rules or symbols have a direction, with the turns that they allow. Sudoku's boxes are wider than tall.
DIRECTED = {"battleship": (), "kakuro": (TRANSPOSE,), "sudoku": (2, 4, 6), "killer-sudoku": (2, 4, 6)}
TRANSPOSED_GRIDS = {"across": "down", "down": "across"}


class Turn:
    """One of the eight symmetries, on one board."""

    def __init__(self, board, turn):
        self.old, self.turn = board, turn
        self.board = Board(*map(abs, SQUARES.turned(board.rows, board.columns, turn)))

    def place(self, place):
        y, x = places.coordinates(place)
        y, x = SQUARES.turned(y - self.old.rows - 1, x - self.old.columns - 1, self.turn)
        spot = (y + self.board.rows + 1) * places.STRIDE + x + self.board.columns + 1
        return place if place == places.PARAMETER else place // places.LAYER * places.LAYER + spot

    def grid_name(self, given):
        """The grid that a given one turns into."""
        if given.kind <= places.OUTSIDE:
            return self.board.sort(self.place(min(self.old.places(given.kind)))).value
        return TRANSPOSED_GRIDS.get(given.name, given.name)

    def puzzle(self, puzzle):
        """The turned puzzle, or None if its genre has no grid for some side."""
        names = {name: self.grid_name(given) for name, given in puzzle.genre.givens.items()}
        if set(names.values()) != names.keys():
            return None
        clues = {
            names[name]: {
                self.place(place): clue._replace(
                    arrow=clue.arrow and places.Direction(*SQUARES.turned(*clue.arrow, self.turn))
                )
                for place, clue in grid.items()
            }
            for name, grid in puzzle.clues.items()
        }
        figures = {
            name: {
                places.figure(index): cells
                for index, cells in enumerate(sorted(tuple(sorted(map(self.place, each))) for each in regions.values()))
            }
            for name, regions in puzzle.figures.items()
        }
        return replace(puzzle, board=self.board, clues=clues, figures=figures)

    def answer(self, answer):
        return {name: {self.place(place): value for place, value in grid.items()} for name, grid in answer.items()}


def thinned(rng, puzzle):
    """The puzzle with two of its clues each removed or made a `?`."""
    givens, clues = puzzle.genre.givens, {name: dict(grid) for name, grid in puzzle.clues.items()}
    spots = [(name, place) for name in clues for place in clues[name] if place != places.PARAMETER]
    for name, place in rng.sample(spots, min(2, len(spots))):
        clue = clues[name].pop(place)
        if clue.entries and (givens[name].full or rng.random() < 0.5):
            clues[name][place] = clue._replace(entries=("?", *clue.entries[1:]))
    return replace(puzzle, clues=clues)


def differences(rng, puzzle, timeout, tally, unique=False):
    """Solves the puzzle and two of its images, and says what disagrees."""
    first = puzzlelang.solve(puzzle, timeout=timeout)
    tally[first.status] += 1
    if unique and first.status not in ("unique", "timeout"):
        yield f"{first.status}, but it is known to be unique"
    turns = [Turn(puzzle.board, turn) for turn in DIRECTED.get(puzzle.genre.name, range(1, 8))]
    images = [(turn, image) for turn in turns if (image := turn.puzzle(puzzle))]
    for turn, image in rng.sample(images, min(2, len(images))) if first.status != "timeout" else ():
        second = puzzlelang.solve(image, timeout=timeout)
        tally["images" if second.status != "timeout" else "timeout"] += 1
        has_symbols = any(unknown.symbols for unknown in puzzle.genre.shown)  # which may turn into each other
        if second.status not in (first.status, "timeout"):
            yield f"{first.status}, but {second.status} after turn {turn.turn}"
        elif second.status == "unique" and not has_symbols:
            found, expected = (canonical(image, each) for each in (second.answers[0], turn.answer(first.answers[0])))
            if found != expected:
                yield f"another answer after turn {turn.turn}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--per-genre", type=int, default=3)
    parser.add_argument("--max-cells", type=int, default=100)
    parser.add_argument("--timeout", type=float, default=20)
    options, tally = parser.parse_args(), Counter()
    for path in sorted(options.corpus.glob("*.jsonl")):
        if not (resources.GENRES / f"{path.stem}.rules").exists() or DIRECTED.get(path.stem) == ():
            continue
        rng, records = random.Random(path.stem), map(json.loads, path.read_text("utf-8").splitlines())
        small = [record for record in records if record["rows"] * record["columns"] <= options.max_cells]
        tally["genres"] += bool(small)
        for record in rng.sample(small, min(options.per_genre, len(small))):
            whole = puzzlelang.parse_puzzle(record["puzzle"])
            tally["puzzles"] += 1
            for puzzle, unique in ((whole, record["unique"]), (thinned(rng, whole), False)):
                for difference in differences(rng, puzzle, options.timeout, tally, unique):
                    tally["faults"] += 1
                    print(f"{record['id']}: {difference}\n{formats.write_puzzle(puzzle)}", flush=True)
    print(", ".join(f"{name} {number}" for name, number in tally.items()))
    return bool(tally["faults"])


if __name__ == "__main__":
    sys.exit(main())
