"""Every answer that the evaluator accepts, found by trying them all."""

from itertools import product
from math import prod

from puzzlelang import evaluator
from puzzlelang.analysis.ranges import clue_ranges
from puzzlelang.board import places
from puzzlelang.evaluator import geometry
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import build
from puzzlelang.model.expressions import Item, Lists, Read, Shown


def canonical(puzzle, answer):
    """The shown grids, in a form that is equal exactly for equal answers."""

    def grid(unknown):
        values = answer[unknown.name]
        if unknown.form != "parts":
            return tuple(sorted(values.items()))
        first = {label: cell for cell, label in sorted(values.items(), reverse=True)}
        return tuple(sorted((cell, first[label]) for cell, label in values.items()))

    return tuple((unknown.name, grid(unknown)) for unknown in puzzle.genre.shown)


def readings(puzzle):
    """Each way to give numbers to the letters and `?`s, as the cipher's grid and the guesses."""
    cipher, codes = puzzle.genre.cipher, [{}]
    if cipher:
        letters, (low, high) = sorted(puzzle.letters()), clue_ranges(puzzle)[cipher.name]
        if cipher.low:
            low, high = map(Evaluation(puzzle, {}, {}).value, (cipher.low, cipher.high))
        numbers = product(range(low, high + 1), repeat=len(letters))
        codes = ({cipher.name: dict(zip(letters, each, strict=True))} for each in numbers)
    for code in codes:
        givens = Evaluation(puzzle, code, {}).givens
        vague = givens.vague()
        for numbers in product(*(sorted(givens.candidates(*entry)) for entry in vague)):
            yield code, dict(zip(vague, numbers, strict=True))


def domains(puzzle, ways):
    """The values to try at each (grid, place), None for none, under any of these readings. Parts stand at links."""
    found = {}
    for unknown in puzzle.genre.unknowns.values():
        if unknown.formula or unknown.kind == places.LETTERS:
            continue
        bounds = [tree for tree in (unknown.area, unknown.low, unknown.high) if tree]
        varies = any(isinstance(node, Read | Item | Lists | Shown) for tree in bounds for node in tree.walk())
        for code, guesses in ways if varies else ways[:1]:
            evaluation = Evaluation(puzzle, code, guesses)
            area, values = evaluation.value(unknown.area or build.every(unknown.kind)), _values(evaluation, unknown)
            for place in sorted(puzzle.board.places(unknown.kind)):
                found.setdefault((unknown.name, place), set()).update(values if place in area else [None])
    return {
        (name, place): sorted(values & puzzle.marks.get(name, {}).get(place, values), key=str)
        for (name, place), values in found.items()
    }


def _values(evaluation, unknown):
    if unknown.form == "number":
        low, high = evaluation.value(unknown.low), evaluation.value(unknown.high)
        return [*(range(0) if None in (low, high) else range(low, high + 1)), *[None] * unknown.blank]
    if unknown.form == "symbols":
        return [*range(len(unknown.symbols)), *[None] * unknown.blank]
    return [None, 1, 2] if unknown.double else [None, 1]


def size(choices):
    return prod(map(len, choices.values()))


def as_answer(puzzle, chosen):
    """The grids that a value for each (grid, place) makes. Parts are what their links join."""
    answer = {name: {} for name, unknown in puzzle.genre.unknowns.items() if not unknown.formula}
    for (name, place), value in chosen.items():
        if value is not None:
            answer[name][place] = value
    for name in answer:
        if puzzle.genre.unknowns[name].form == "parts":
            groups = geometry.groups(puzzle.board.cells, map(puzzle.board.ends, answer[name]))
            answer[name] = {cell: min(group) for cell, group in groups.items()}
    return answer


def accepted(puzzle):
    """The canonical form of every answer."""
    ways = list(readings(puzzle))
    choices, found = domains(puzzle, ways), set()
    unknowns = puzzle.genre.unknowns.values()
    derived = any(unknown.formula for unknown in unknowns)
    # Rules that read no given's number rule an answer out under all readings at once.
    settled = [rule.truth for rule in puzzle.genre.rules if ways[1:] and not _reads_numbers(puzzle.genre, rule.truth)]
    for values in product(*choices.values()):
        grids = as_answer(puzzle, dict(zip(choices, values, strict=True)))
        if settled and not all(map(Evaluation(puzzle, grids, {}).value, settled)):
            continue
        for code, guesses in ways:
            if not derived and canonical(puzzle, grids) in found:
                break
            if evaluator.accepts(puzzle, grids | code, guesses):
                found.add(canonical(puzzle, evaluator.complete(puzzle, grids | code, guesses)))
    return found


def _reads_numbers(genre, tree):
    unknowns = [genre.unknowns[name] for name in tree.grids() & genre.unknowns.keys()]
    return any(unknown.kind == places.LETTERS for unknown in unknowns) or (
        any(isinstance(node, Read | Item | Lists | Shown) and node.grid in genre.givens for node in tree.walk())
        or any(_reads_numbers(genre, unknown.formula) for unknown in unknowns if unknown.formula)
    )
