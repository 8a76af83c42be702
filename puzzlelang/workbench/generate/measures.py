"""Finds the clues that only measure the answer, and reads them off it. The solver never has to choose those."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Demand, Genre, Given, Rule
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import is_tagged
from puzzlelang.workbench.probes.open_board import Filling


class Reading(NamedTuple):
    """A statement about each of the `clues`, bound to `at`, which reads its number only in these `equations`."""

    at: Node
    clues: Node | None
    statement: Node
    equations: tuple[ex.Compare | ex.Lists, ...]


class Measure(NamedTuple):
    """All that reads a grid's numbers.

    An `inert` grid matters to nothing else, so that a clue more can only rule answers out. If a clue would say the
    same from any cell of its region, `regions` names the grid of those.
    """

    readings: list[Reading]
    inert: bool
    regions: str | None


def measures(genre: Genre) -> dict[str, Measure]:
    found = {}
    trees = [*genre.trees(), *(rule.truth for rule in genre.requirements)]
    for name, given in genre.givens.items():
        readings = [reading for rule in genre.rules for reading in _readings(rule, name)]
        reads = [node for tree in trees for node in tree.walk() if isinstance(node, ex.Read | ex.Item | ex.Lists)]
        covered = sum(len(reading.equations) for reading in readings)
        if given.holds_numbers and 0 < covered == sum(n.grid == name for n in reads):
            inert = _is_inert(genre, given, readings)
            found[name] = Measure(readings, inert, _regions_of(genre, name, readings) if inert else None)
    return found


def _readings(rule: Rule, name: str) -> Iterator[Reading]:
    for demand in rule.demands:
        equations = tuple(_equations(demand.statement, name, demand.var))
        if equations and demand.excuse == build.FALSE:
            yield Reading(demand.var, demand.clues, demand.statement, equations)
    match rule.truth:
        case ex.Compare("=", _, ex.Read(grid, at)) | ex.Lists(grid, at) if grid == name and at.kind == places.WHOLE:
            assert isinstance(rule.truth, ex.Compare | ex.Lists)
            yield Reading(at, None, rule.truth, (rule.truth,))


def _equations(truth: Node, name: str, at: Node) -> Iterator[ex.Compare | ex.Lists]:
    """Where the truth asks for the clue to equal something, and is the truer for it."""
    clue = ex.Read(name, at)
    match truth:
        case ex.Compare("=", left, right) if clue in (left, right):
            yield truth
        case ex.Lists(grid, place) if (grid, place) == (name, at):
            yield truth
        case ex.And(parts) | ex.Or(parts):
            yield from (equation for part in parts for equation in _equations(part, name, at))
        case ex.If(_, then, otherwise):
            yield from (equation for part in (then, otherwise) for equation in _equations(part, name, at))


def _is_inert(genre: Genre, given: Given, readings: list[Reading]) -> bool:
    """The grid is named only to go through its clues, or to tell each one's own symbol or arrow."""
    if given.symbols and not is_tagged(given):
        return False

    def uses(trees: list[Node], kinds: type | tuple[type, ...]) -> int:
        return sum(node.grid == given.name for t in trees for node in t.find(ex.OnGrid) if isinstance(node, kinds))

    sets, own = [each.clues for each in readings if each.clues], [each.statement for each in readings]
    tokens = (ex.SymbolSet, ex.Points)
    only_listed = uses(genre.trees(), ex.GridSet) == uses(sets, ex.GridSet)
    return only_listed and uses(genre.trees(), tokens) == uses(sets + own, tokens)


def _regions_of(genre: Genre, name: str, readings: list[Reading]) -> str | None:
    grids = set()
    for reading in readings:
        for equation in reading.equations:
            nodes = list(equation.walk())
            through = [node.grid for node in nodes if isinstance(node, ex.FigureAt) and node.place == reading.at]
            if nodes.count(reading.at) != len(through) + 1:
                return None
            grids.update(through)
    return min(grids) if len(grids) == 1 and genre.givens[min(grids)].form == "regions" else None


def unmeasured(genre: Genre, dropped: dict[str, Measure], absent: set[str]) -> Genre:
    """The genre without these measures, and with its requirements as rules, but for those about the absent grids."""
    readings = {each.statement: (each, measure.inert) for measure in dropped.values() for each in measure.readings}

    def freed(statement: Node) -> Node:
        if statement not in readings:
            return statement
        reading, inert = readings[statement]
        return build.TRUE if inert else _assuming(statement, reading.equations)

    rules = []
    for rule in genre.rules:
        changed = (demand._replace(statement=freed(demand.statement)) for demand in rule.demands)
        demands = tuple(demand for demand in changed if demand.statement != build.TRUE)
        truth = build.conjunction(*map(Demand.truth, demands)) if rule.demands else freed(rule.truth)
        if demands == rule.demands and (demands or truth == rule.truth):
            rules.append(rule)
        elif truth != build.TRUE:
            rules.append(replace(rule, demands=demands, truth=truth))
    rules += [rule for rule in genre.requirements if not rule.truth.grids() & absent]
    fingerprint = f"{genre.fingerprint} without {sorted(dropped)} {sorted(absent)}"
    return replace(genre, rules=tuple(rules), requirements=(), fingerprint=fingerprint)


def _assuming(truth: Node, equations: tuple[Node, ...]) -> Node:
    match truth:
        case _ if truth in equations:
            return build.TRUE
        case ex.And(parts):
            return build.conjunction(*(_assuming(part, equations) for part in parts))
        case ex.Or(parts):
            return build.disjunction(*(_assuming(part, equations) for part in parts))
        case ex.If(condition, then, otherwise):
            return ex.If(condition, _assuming(then, equations), _assuming(otherwise, equations))
    return truth


class Measurer:
    """Writes the measured clues of a draft. Those of the `start` stay as the setter wrote them."""

    def __init__(self, start: Puzzle, random: Random) -> None:
        self.start, self.salt = start, random.random()
        self.measures = measures(start.genre)
        self.inert = {name for name, measure in self.measures.items() if measure.inert}
        self.alphabet = [letter for letter in ascii_uppercase if places.letter(letter) not in start.letters()]

    def read(self, draft: Filling) -> Filling | None:
        """The draft with all measured clues true. An inert clue that cannot be made so is left out."""
        puzzle, genre = draft.puzzle, self.start.genre
        clues = {name: dict(grid) for name, grid in puzzle.clues.items()}
        spots = [(name, place) for name in self.measures for place in sorted(clues[name]) if self._is_ours(name, place)]
        spots = [(name, place) for name, place in spots if not clues[name][place].is_symbol]
        guesses = {key: number for key, number in draft.guesses.items() if not self._is_ours(*key[:2])}
        for name, place in spots:
            clues[name][place] = clues[name][place]._replace(entries=("?",))
        evaluation = Evaluation(replace(puzzle, clues=clues), draft.answer, guesses)
        clues = {name: dict(grid) for name, grid in clues.items()}
        code = draft.answer[genre.cipher.name] if genre.cipher else {}
        code = {letter: code[letter] for letter in sorted(self.start.letters())}
        for name, place in spots:
            given, numbers = genre.givens[name], _measured(evaluation, name, self.measures[name], place)
            entries = [self._entry(evaluation, name, place, number, code) for number in numbers]
            if entries and None not in entries:
                shown = tuple(entry for entry in entries if entry is not None)
                clues[name][place] = clues[name][place]._replace(entries=shown)
                guesses.update({(name, place, index): number for index, number in enumerate(numbers)})
            elif name in self.inert and given.kind not in (places.WHOLE, places.FIGURES) and not given.full:
                del clues[name][place]
            else:
                return None
        answer = draft.answer | ({genre.cipher.name: code} if genre.cipher else {})
        return Filling(replace(puzzle, clues=clues), answer, guesses)

    def _is_ours(self, name: str, place: Place) -> bool:
        return name in self.measures and place not in self.start.clues[name]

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


def _measured(evaluation: Evaluation, name: str, measure: Measure, place: Place) -> list[int]:
    """The numbers that make all statements about a clue true, if any do."""
    readings = [each for each in measure.readings if each.clues is None or place in evaluation.value(each.clues)]
    for reading in readings:
        evaluation.box(reading.at)[0] = place
    for reading in readings:
        for equation in reading.equations:
            if isinstance(equation, ex.Lists):
                return evaluation.listed(equation)() or [0]
            is_reversed = equation.left == ex.Read(name, reading.at)
            number = evaluation.value(equation.right if is_reversed else equation.left)
            if number is not None:
                evaluation.givens.guesses[name, place, 0] = number
                if all(each.statement is equation or evaluation.value(each.statement) for each in readings):
                    return [number]
    return []
