"""The last tier: has clingo refute candidates that no chain does, and reads the reasons off its failure."""

from __future__ import annotations

from collections.abc import Callable, Collection

from puzzlelang.board.places import Place
from puzzlelang.diagnostics import InternalError
from puzzlelang.model.puzzle import Marks, Puzzle
from puzzlelang.workbench.probes.switchboard import Switch, Switchboard, labels_of
from puzzlelang.workbench.results import Reason, Spot

_ORDER = ("mark", "rule", "clue")


class Cases:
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
        dead_ends = int(board.control.statistics["solving"]["solvers"]["conflicts"])
        return board.reason(board.blamed(board.switches)), dead_ends
