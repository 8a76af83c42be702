"""The last tier: refutes by chains within a chain what no one chain does, and failing that has clingo do it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from puzzlelang.board.places import Place
from puzzlelang.diagnostics import InternalError
from puzzlelang.model.puzzle import Marks, Puzzle
from puzzlelang.workbench.explain.network.terms import Atom
from puzzlelang.workbench.explain.network.worlds import Trail
from puzzlelang.workbench.explain.reasoner import follow
from puzzlelang.workbench.explain.tracer import Tracer
from puzzlelang.workbench.probes.switchboard import Switch, Switchboard, labels_of
from puzzlelang.workbench.results import Reason, Spot

_SMALL_CELLS = 64
_ORDER = ("mark", "rule", "clue")


class Effort(NamedTuple):
    """How many suppositions a path may try as cases, and how many searches for chains each of those gets."""

    tries: int
    rounds: int


_THOROUGH, _QUICK = Effort(tries=40, rounds=30), Effort(tries=24, rounds=4)


class CaseSearch:
    """Most suppositions lead nowhere, and on a large board each takes as long as several solves."""

    def __init__(self, trail: Trail, tracer: Tracer) -> None:
        self.trail, self.tracer = trail, tracer
        self.tries, self.rounds = _THOROUGH if len(tracer.sheet.puzzle.board.cells) <= _SMALL_CELLS else _QUICK
        self._failed_before: set[Atom] = set()

    def first_refuted(self, atoms: Iterable[Atom]) -> Atom | None:
        trail, hopeless = self.trail, set[Atom]()
        for atom in sorted(atoms, key=self._failed_before.__contains__):
            if self.tries and atom not in hopeless:
                self.tries -= 1
                if self.tracer.refuted_branch(trail, atom, trail.time, self.rounds):
                    return atom
                hopeless.update(self._implied_by(atom))  # they lead no further than it does
                self._failed_before |= hopeless
        return None

    def _implied_by(self, atom: Atom) -> list[Atom]:
        branch = self.trail.supposing_one(atom, self.trail.time)
        follow(branch)
        return [left[0] for left in map(branch.left, branch.network.variables) if len(left) == 1]


class ClingoRefuter:
    """It has a switch for each rule, so that a step names only the rules and clues that the search used."""

    def __init__(self, puzzle: Puzzle, distance: Callable[[Place, Place], float]) -> None:
        # What the solver learnt on one step must not make a later one look easy.
        self.board = Switchboard(puzzle, labels_of(puzzle), settings=["--forget-on-step=lemmas"])
        self.distance = distance

    def refute(self, spot: Spot, values: Collection[int | None], marks: Marks) -> tuple[Reason, int]:
        """Why a place has none of these values, given the marks, and how many dead ends show that."""
        board = self.board
        for name, grid in marks.items():
            for place in (place for place in grid if (name, place) in board.choices):
                board.switches[Switch("mark", name, place)] = board.keeping((name, place), grid[place])
        # In this order, what is marked is not derived again, and near clues act first.
        nearest = sorted(
            board.switches, key=lambda each: (_ORDER.index(each.kind), self.distance(each.place or spot[1], spot[1]))
        )
        if board.ask(board.keeping(spot, values) + board.on(nearest)) is not False:
            raise InternalError("a bug in puzzlelang: the puzzle has other answers once its rules can be switched")
        return board.reason(board.blamed(board.switches)), board.conflicts_met
