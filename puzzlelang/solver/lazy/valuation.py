"""The value of each expression under one assignment."""

from __future__ import annotations

from typing import Any

from puzzlelang.compiler import SolverAtom
from puzzlelang.evaluator.evaluation import Thunk
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.solver.lazy.atoms import Assignment
from puzzlelang.solver.lazy.statics import Memoised, Statics


class Valuation(Memoised):
    """The evaluator, with every unknown grid read from its atoms, and fixed values shared by all assignments."""

    def __init__(self, statics: Statics, assignment: Assignment) -> None:
        super().__init__(statics.puzzle, assignment.answer, assignment.guesses)
        self.statics, self.assignment = statics, assignment

    def box(self, var: Node) -> list[Any]:
        return self.statics.box(var)

    def thunk(self, node: Node) -> Thunk:
        if node not in self._thunks:
            self._thunks[node] = self._from_atoms(node) or super().thunk(node)
        return self._thunks[node]

    def switch(self, atom: SolverAtom) -> int | None:
        """The atom's literal, if it can hold."""
        return self.assignment.atoms.switches.get((atom.predicate, *map(self.value, atom.arguments)))

    def _from_atoms(self, node: Node) -> Thunk | None:
        match node:
            case _ if self.statics.is_fixed(node):
                return self.statics.thunk(node)
            case SolverAtom():
                return lambda: self.switch(node) in self.assignment.true
            case ex.GridSet(grid):
                members = frozenset(self.answer[grid])
                return lambda: members
            case ex.Read(grid, place) if grid in self.answer:
                values, at = self.answer[grid], self.thunk(place)
                return lambda: values.get(at())
        return None
