"""The variables of a puzzle's unknown grids and vague clues, with what their declarations ask of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator import Undecided
from puzzlelang.evaluator.answers import allowed_values
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Unknown
from puzzlelang.model.puzzle import Answer, Guesses
from puzzlelang.workbench.explain.instances.sheet import Provenance, Sheet, Topic
from puzzlelang.workbench.explain.network.algebra import Truth, image, implication, total
from puzzlelang.workbench.explain.network.terms import Checked, Term, Variable
from puzzlelang.workbench.explain.network.worlds import RuleInstance


class Unsupported(Exception):
    """No term is known for an expression."""


class GridVariables:
    """`vague` names the given grids that have an entry which does not show its number."""

    def __init__(self, sheet: Sheet, static: Evaluation, ground: Callable[[Node], Any]) -> None:
        self.sheet, self.puzzle, self.static, self.ground = sheet, sheet.puzzle, static, ground
        self._entries = static.givens.vague()
        self.vague = {name for name, _, _ in self._entries}
        self.of, self.holding, self._meant = cache(self._declared), cache(self._holding), cache(self._guess)

    def number(self, name: str, place: Place) -> Any:
        if name not in self.puzzle.clues:
            return self.of(name).get(place)
        return (
            self._meant(name, place, 0) if (name, place, 0) in self._entries else self.static.givens.number(name, place)
        )

    def variables_of(self, node: Node) -> list[Variable]:
        """All those of the grids that a tree reads."""
        names = node.grids()
        found = [each for name in sorted(names & self.puzzle.genre.unknowns.keys()) for each in self.of(name).values()]
        return found + self._guesses_of(node)

    def _guesses_of(self, node: Node) -> list[Variable]:
        numbers = {each.grid for each in node.find(ex.OnGrid) if isinstance(each, ex.Read | ex.Item | ex.Lists)}
        return [self._meant(*entry) for entry in self._entries if entry[0] in numbers]

    def checked(self, truth: Node, read: Iterable[Variable]) -> Term:
        """A term that asks the evaluator, once these variables are decided."""
        variables = list(dict.fromkeys([*self._underlying(read), *self._guesses_of(truth)]))
        bound = {var: self.static.box(var)[0] for var in truth.free}

        @cache
        def holds(values: tuple[Any, ...]) -> bool:
            evaluation = Evaluation(self.puzzle, *self._filled(zip(variables, values, strict=True)))
            for var, value in bound.items():
                evaluation.box(var)[0] = value
            return bool(evaluation.value(truth))

        return Checked(variables, holds)

    def _underlying(self, variables: Iterable[Variable]) -> Iterator[Variable]:
        """The variables of grids and clues that marks follow from."""
        for variable in variables:
            if variable in self.sheet.definitions:
                yield from self._underlying(self.sheet.definitions[variable].scope)
            elif variable.topic.kind in ("group", "named") or self._is_parts(variable.topic.name):
                free = (name for name, unknown in self.puzzle.genre.unknowns.items() if not unknown.formula)
                yield from (each for name in free for each in self.of(name).values())
            else:
                yield variable

    def _is_parts(self, name: str) -> bool:
        return name in self.puzzle.genre.unknowns and self.puzzle.genre.unknowns[name].form == "parts"

    def _filled(self, values: Iterable[tuple[Variable, Any]]) -> tuple[Answer, Guesses]:
        answer: Answer = {name: {} for name in self.puzzle.genre.unknowns}
        guesses: Guesses = {}
        for variable, value in values:
            kind, name, place, index = variable.topic
            if kind == "meant":
                guesses[name, place, index] = value
            elif value is not None:
                answer[name][place] = value
        for name in filter(self._is_parts, answer):
            answer[name] = self.puzzle.board.parts(self.puzzle.places(places.LINKS) - answer[name].keys())
        return answer, guesses

    def _holding(self, name: str) -> dict[Place, Truth]:
        held = ((place, image(variable, lambda value: value is not None)) for place, variable in self.of(name).items())
        return {place: truth for place, truth in held if truth is not False}

    def _declared(self, name: str) -> dict[Place, Variable]:
        unknown, sheet = self.puzzle.genre.unknowns[name], self.sheet
        everywhere = dict.fromkeys(self.puzzle.places(unknown.kind), True)
        try:
            area, exact = self.ground(unknown.formula or unknown.area or build.every(unknown.kind)), True
        except (Unsupported, Undecided):
            area, exact = everywhere, False
        filled = unknown.form in ("number", "symbols") and not unknown.blank and exact
        values, variables = tuple(allowed_values(self.static, unknown)), {}
        for place in sorted(area):
            own = values if filled and area[place] is True else (None, *values)
            variables[place] = sheet.spots[name, place] = variable = sheet.variable(own, Topic("grid", name, place))
            if unknown.formula and exact:
                sheet.define(variable, area[place])
            elif area[place] is not True:
                held = image(variable, lambda value: value is not None)
                for truth in (implication(held, area[place]), implication(area[place], held) if filled else True):
                    if isinstance(truth, Term):
                        sheet.add(RuleInstance(truth, Provenance(), free=True))
        if unknown.form == "parts":
            self._no_loose_borders(unknown, variables)
        return variables

    def _no_loose_borders(self, unknown: Unknown, links: dict[Place, Variable]) -> None:
        """A border that ended at a vertex would have one part on both of its sides."""
        board = self.puzzle.board
        for vertex in sorted(board.places(places.VERTICES)):
            around = board.around(vertex, unknown.kind)
            if len(set(around)) == len(board.around(vertex, places.CELLS)) > 2:
                borders = total([links[link].literals[False] for link in around], 2)
                self.sheet.add(RuleInstance(image(borders, lambda n: n != 1), Provenance(place=vertex, claim="border")))

    def _guess(self, name: str, place: Place, index: int) -> Variable:
        genre, entry = self.puzzle.genre, self.puzzle.clues[name][place].entries[index]
        if genre.cipher and isinstance(entry, str) and entry != "?" and not genre.meanings:
            return self.of(genre.cipher.name)[places.letter(entry)]
        numbers = sorted(self.static.givens.candidates(name, place, index))
        if not numbers:
            raise Undecided
        return self.sheet.variable(numbers, Topic("meant", name, place, index))
