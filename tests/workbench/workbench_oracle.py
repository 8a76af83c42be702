"""Brute force for the workbench's tests: every answer that the evaluator accepts. It uses no solver."""

from dataclasses import replace
from itertools import product

import puzzlelang
from puzzlelang import evaluator
from puzzlelang.board import places
from puzzlelang.evaluator import geometry
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import build
from puzzlelang.model.expressions import Spot
from puzzlelang.support import resources

VARIANTS = resources.ENCODINGS.parent / "examples" / "variants"
LAMPS = """genre "Lamps"
given clues: number on cells
find shaded: cells
rule clear "Clues are not shaded." clues are not shaded
clue beside "A clue counts the shaded cells next to it." c in clues counts shaded & neighbours(c)
"""


def puzzle_of(genre, grids, **changes):
    """The puzzle of a text in which `/` stands for a line break."""
    return puzzlelang.parse_puzzle(grids.replace("/", "\n") + "\n", genre, **changes)


def options(puzzle):
    """The values to try at each place of each free grid. Parts stand at links."""
    found = {}
    for grid in (each for each in puzzle.genre.unknowns.values() if not each.formula):
        values = [None, 1]
        if grid.form == "number":
            low, high = map(Evaluation(puzzle, {}, {}).value, (grid.low, grid.high))
            values = list(range(low, high + 1))
        for place in sorted(puzzle.board.places(grid.kind)):
            allowed = puzzle.marks.get(grid.name, {}).get(place, values)
            found[grid.name, place] = [value for value in values if value in allowed]
    return found


def answers(puzzle):
    """Each answer, as its value at each (grid, place)."""
    genre, board, choices, found = puzzle.genre, puzzle.board, options(puzzle), []
    givens = Evaluation(puzzle, {}, {}).givens
    vague = givens.vague()
    readings = [
        dict(zip(vague, each, strict=True)) for each in product(*(givens.candidates(*entry) for entry in vague))
    ]
    for values in product(*choices.values()):
        chosen = dict(zip(choices, values, strict=True))
        grids = {name: {} for name, _ in choices}
        for (name, place), value in chosen.items():
            grids[name].update({} if value is None else {place: value})
        for name in (name for name in grids if genre.unknowns[name].form == "parts"):
            groups = geometry.groups(board.cells, map(board.ends, grids[name]))
            grids[name] = {cell: min(group) for cell, group in groups.items()}
            chosen |= {(name, link): _joined(grids[name], *board.ends(link)) for link in board.places(places.LINKS)}
        shown = {spot: value for spot, value in chosen.items() if not genre.unknowns[spot[0]].hidden}
        if shown not in found and any(evaluator.accepts(puzzle, grids, reading) for reading in readings):
            found.append(shown)
    return found


def _joined(labels, one, other):
    return 1 if labels[one] == labels[other] else None


def switched(puzzle, reason, marks):
    """The puzzle with only these rules, clues and marks in force. The other clues stay on the board, excused."""
    rules = []
    for rule in (each for each in puzzle.genre.rules if each.name in reason.rules):
        demands = []
        for demand in rule.demands:
            kind = puzzle.genre.givens[demand.grid].kind
            on = [Spot(place, kind) for name, place in reason.clues if name == demand.grid]
            demands.append(demand._replace(clues=build.meet(demand.clues, build.join(*map(build.single, on)))))
        truth = build.conjunction(*(each.truth() for each in demands)) if demands else rule.truth
        rules.append(replace(rule, truth=truth))
    kept = {}
    for name, place in reason.marks:
        kept.setdefault(name, {})[place] = marks[name][place]
    return replace(puzzle, genre=replace(puzzle.genre, rules=tuple(rules), fingerprint=repr(reason)), marks=kept)


def lacking(puzzle, *spots):
    clues = {name: {p: c for p, c in grid.items() if (name, p) not in spots} for name, grid in puzzle.clues.items()}
    return replace(puzzle, clues=clues)
