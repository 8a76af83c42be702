"""Finds the clues that only measure the answer, and reads them off it. The solver never has to choose those."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator import Undecided
from puzzlelang.evaluator.blame import blame
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Clue, Genre, Rule
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import with_clues
from puzzlelang.workbench.probes.open_board import Filling


class Measure(NamedTuple):
    """The one statement that reads a grid's numbers, at the place `at`.

    An `inert` grid matters to nothing else, so that a clue more can only rule answers out.
    """

    at: Node
    statement: Node
    inert: bool


def measures(genre: Genre) -> dict[str, Measure]:
    found = {}
    nodes = [node for tree in genre.trees() for node in tree.walk()]
    required = [node for rule in genre.requirements for node in rule.truth.walk()]
    for name, at, statement in (each for rule in genre.rules for each in _statements(rule)):
        reads = sum(isinstance(node, ex.Read | ex.Lists) and node.grid == name for node in nodes + required)
        uses = sum(isinstance(node, ex.GridSet | ex.SymbolSet | ex.Points) and node.grid == name for node in nodes)
        if reads == 1 and name in genre.givens and genre.givens[name].form in ("number", "list"):
            found[name] = Measure(at, statement, uses == isinstance(at, ex.Var) and not genre.givens[name].symbols)
    return found


def _statements(rule: Rule) -> Iterator[tuple[str, Node, Node]]:
    plain = [demand.statement for demand in rule.demands if demand.excuse == build.FALSE]
    for statement in plain if rule.demands else [rule.truth]:
        match statement:
            case ex.Compare("=", _, ex.Read(grid, place)) | ex.Lists(grid, place):
                if rule.demands or place.kind == places.WHOLE:
                    yield grid, place, statement


def unmeasured(genre: Genre, dropped: dict[str, Measure], inert: set[str]) -> Genre:
    """The genre without these measures, and with its requirements as rules, but for those about the inert grids."""
    statements, rules = {measure.statement for measure in dropped.values()}, []
    for rule in genre.rules:
        demands = tuple(demand for demand in rule.demands if demand.statement not in statements)
        if len(demands) < len(rule.demands):
            rules.append(replace(rule, demands=demands, truth=build.conjunction(*(d.truth() for d in demands))))
        elif rule.truth not in statements:
            rules.append(rule)
    rules += [rule for rule in genre.requirements if not rule.truth.grids() & inert]
    fingerprint = f"{genre.fingerprint} without {sorted(dropped)} {sorted(inert)}"
    return replace(genre, rules=tuple(rules), requirements=(), fingerprint=fingerprint)


class Reader:
    """Writes the measured clues of a draft. Those of the `start` stay as the setter wrote them."""

    def __init__(self, start: Puzzle, random: Random) -> None:
        genre = start.genre
        self.start, self.salt = start, random.random()
        self.measures = measures(genre)
        self.inert = {name for name, measure in self.measures.items() if measure.inert}
        self.alphabet = [letter for letter in ascii_uppercase if places.letter(letter) not in start.letters()]

    def read(self, draft: Filling) -> Filling | None:
        """The draft with all measured clues true, and the inert grids as full as they may be."""
        puzzle, genre = self._filled(draft.puzzle), self.start.genre
        evaluation = Evaluation(puzzle, draft.answer, draft.guesses)
        clues = {name: dict(grid) for name, grid in puzzle.clues.items()}
        guesses = {key: n for key, n in draft.guesses.items() if self._stays(*key[:2])}
        code = draft.answer[genre.cipher.name] if genre.cipher else {}
        code = {letter: code[letter] for letter in sorted(self.start.letters())}
        for name, measure in self.measures.items():
            for place, clue in sorted(puzzle.clues[name].items()):
                if clue.symbol or self._stays(name, place):
                    continue
                numbers = _measured(evaluation, measure, place)
                entries = [self._entry(evaluation, name, place, number, code) for number in numbers]
                if entries and None not in entries:
                    clues[name][place] = clue._replace(entries=tuple(each for each in entries if each is not None))
                    guesses.update({(name, place, index): number for index, number in enumerate(numbers)})
                elif measure.inert and genre.givens[name].kind != places.WHOLE and not genre.givens[name].full:
                    del clues[name][place]
                else:
                    return None
        answer = draft.answer | ({genre.cipher.name: code} if genre.cipher else {})
        return Filling(replace(puzzle, clues=clues), answer, guesses)

    def _stays(self, name: str, place: Place) -> bool:
        return name not in self.measures or place in self.start.clues[name]

    def _filled(self, puzzle: Puzzle) -> Puzzle:
        puzzle = replace(puzzle, clues=puzzle.clues | {name: self.start.clues[name] for name in self.inert})
        for name in sorted(self.inert):
            empty = sorted(puzzle.genre.givens[name].places(puzzle.board) - puzzle.clues[name].keys())
            arrow = next(iter(puzzle.genre.givens[name].arrows), None)
            blanks = {(name, place): Clue((0,), arrow) for place in empty}
            refused = _refused(with_clues(puzzle, blanks), name)
            puzzle = with_clues(puzzle, {spot: clue for spot, clue in blanks.items() if spot[1] not in refused})
        return puzzle

    def _entry(
        self, evaluation: Evaluation, name: str, place: Place, number: int, code: dict[Place, int]
    ) -> int | str | None:
        """What to show for a number: itself, another that may mean it, or a letter. A new letter joins the code."""
        genre = self.start.genre
        low, high = genre.givens[name].limits or (0, 2 * number + 9)
        if not low <= number <= high:
            return None
        if name not in genre.clue_grids:
            return number
        if genre.meanings:
            shown = [each for each in range(low, high + 1) if number in evaluation.givens.meanings(each)]
            if not shown:
                return None
            number = Random(f"{self.salt} {place}").choice(shown)
        if not genre.cipher:
            return number
        known = [letter for letter in ascii_uppercase if code.get(places.letter(letter)) == number]
        for letter in known or [letter for letter in self.alphabet if places.letter(letter) not in code]:
            code[places.letter(letter)] = number
            return letter
        return number


def _refused(puzzle: Puzzle, name: str) -> set[Place]:
    """Where the requirements about a grid fail."""
    evaluation = Evaluation(puzzle, {}, {})
    truths = [rule.truth for rule in puzzle.genre.requirements if name in rule.truth.grids()]
    try:
        return {place for truth in truths if not evaluation.value(truth) for place in blame(evaluation, truth)}
    except Undecided:
        return set()


def _measured(evaluation: Evaluation, measure: Measure, place: Place) -> list[int]:
    """The numbers that make the statement true at a place, if any do."""
    statement = measure.statement
    if isinstance(measure.at, ex.Var):
        evaluation.box(measure.at)[0] = place
    if isinstance(statement, ex.Compare):
        number = evaluation.value(statement.left)
        return [] if number is None else [number]
    assert isinstance(statement, ex.Lists)
    return evaluation.listed(statement)() or [0]


def is_about_region(measure: Measure) -> str | None:
    """The grid of regions, if a clue would say the same from any cell of its region."""
    nodes = list(measure.statement.walk())
    through = [node.grid for node in nodes if isinstance(node, ex.FigureAt) and node.place == measure.at]
    return (
        through[0] if measure.inert and len(set(through)) == 1 and nodes.count(measure.at) == len(through) + 1 else None
    )
