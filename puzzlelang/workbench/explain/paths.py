"""Finds the steps of a solve, the smallest first.

A goal is what all answers share at one place. To assume its opposite fails, and the core of that failure is a reason
for it. Marks are only ever added, so a reason stays true, and is sought afresh only where a new mark may shorten it.
"""

from __future__ import annotations

from bisect import insort
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice

from puzzlelang.diagnostics import InternalError
from puzzlelang.model.puzzle import Marks, Puzzle
from puzzlelang.workbench.boards import distance
from puzzlelang.workbench.difficulty import step_size
from puzzlelang.workbench.probes.switchboard import Switch, Switchboard, labels_of
from puzzlelang.workbench.results import Spot, Step

_NEAR = 20  # as `distance` measures: a knight's move
_ADJACENT = 4
_SMALL = 7  # a step of this size is taken without looking beyond the last one for a smaller
_RIVALS = 3  # reasons that are shrunk before the smallest is taken
_ORDER = ("mark", "rule", "clue")
_GROWTH = 8


class Path:
    """`goals` is what is still to be decided."""

    def __init__(self, puzzle: Puzzle, shared: Marks) -> None:
        # What the solver learnt on one step must not make a later one look easy.
        self.board = board = Switchboard(puzzle, labels_of(puzzle), settings=["--forget-on-step=lemmas"])
        self.goals = {
            (name, place): allowed
            for name, marks in shared.items()
            for place, allowed in sorted(marks.items())
            for possible in [board.choices[name, place].keys()]
            if not possible & puzzle.marks.get(name, {}).get(place, possible) <= allowed
        }
        self.clue_rules = {rule.name for rule in puzzle.genre.rules if rule.demands}
        self.reasons: dict[Spot, list[Switch]] = {}
        self.efforts: dict[Spot, int] = {}  # the conflicts that each reason was allowed
        self.sizes: dict[Spot, int] = {}
        self.rankings: dict[Spot, list[tuple[int, int, Switch]]] = {}
        self.shrunk: set[Spot] = set()
        self.stale = set(self.goals)  # not tried since the last step

    def restate(self, as_marks: bool) -> Step | None:
        """One step for all the clues that simply give the value at their own place."""
        board, rules = self.board, [switch for switch in self.board.switches if switch.kind == "rule"]
        clues = {switch.place: switch for switch in board.switches if switch.kind == "clue"}
        restated: dict[Spot, list[Switch]] = {}
        for goal in [goal for goal in self.goals if goal[1] in clues]:
            for rule in (each for each in rules if each.name in self.clue_rules):
                if board.ask(self._denial(goal) + board.on([rule, clues[goal[1]]]), 1) is False:
                    restated[goal] = [rule, clues[goal[1]]]
                    break
        if not restated:
            return None
        reason = board.reason({switch for switches in restated.values() for switch in switches})
        return Step(self._decide(restated, as_marks), reason, 0, step_size(1, 1, 0))

    def step(self) -> Step:
        self._seek(self.stale, 1)
        if self._best_size() > _SMALL:
            self._seek(self.goals.keys() - self.stale, 1)
        conflicts = 1
        while not self.reasons or self._best_size() > step_size(2, 2, 8, conflicts * _GROWTH):
            conflicts *= _GROWTH
            self._seek(self.goals, conflicts)
        return self._take(min(self.shrunk, key=self._rank))

    def _seek(self, goals: Iterable[Spot], conflicts: int) -> None:
        board = self.board
        for goal in sorted(goals):
            nearest = self._nearest(goal)
            denial = board.ask(self._denial(goal) + board.on(nearest), conflicts)
            if denial:
                raise InternalError("a bug in puzzlelang: the puzzle has other answers once its rules can be switched")
            if denial is False:
                self._offer(goal, board.blamed({switch: board.switches[switch] for switch in nearest}), conflicts)

    def _nearest(self, goal: Spot) -> list[Switch]:
        """All switches, in the order to assume them: what is marked is not derived again, and near clues act first."""
        ranked = self.rankings.setdefault(goal, [])
        for switch in islice(self.board.switches, len(ranked), None):
            insort(ranked, (_ORDER.index(switch.kind), distance(switch.place, goal[1]), switch))
        return [switch for *_, switch in ranked]

    def _offer(self, goal: Spot, reason: list[Switch], conflicts: int) -> None:
        if goal not in self.reasons or _size(reason, conflicts) < self._rank(goal)[0]:
            self.reasons[goal], self.efforts[goal], self.sizes[goal] = reason, conflicts, _size(reason, conflicts)
            self.shrunk.discard(goal)

    def _best_size(self) -> int:
        """Shrinks the most promising reasons. Without any, the size is just too large to be small."""
        for goal in sorted(self.reasons, key=self._rank)[:_RIVALS]:
            if goal not in self.shrunk:
                farthest = sorted(self.reasons[goal], key=lambda switch: switch.kind == "clue")[::-1]
                items = {switch: self.board.switches[switch] for switch in farthest}
                *_, self.reasons[goal] = self.board.shrinking(items, self._denial(goal), 2 * self.efforts[goal])
                self.sizes[goal] = _size(self.reasons[goal], self.efforts[goal])
                self.shrunk.add(goal)
        return min((self._rank(goal)[0] for goal in self.shrunk), default=_SMALL + 1)

    def _rank(self, goal: Spot) -> tuple[int, Spot]:
        return self.sizes[goal], goal

    def _denial(self, goal: Spot) -> list[int]:
        return [-literal for value, literal in self.board.choices[goal].items() if value in self.goals[goal]]

    def _take(self, goal: Spot) -> Step:
        """The step that decides the goal, and with it all others that its reason plainly forces."""
        board, switches = self.board, self.reasons[goal]
        reason, on = board.reason(switches), board.on(switches)
        if board.ask(self._denial(goal) + on) is not False:
            raise InternalError("a bug in puzzlelang: a step does not follow from its reasons")
        dead_ends = max(0, int(board.control.statistics["solving"]["solvers"]["conflicts"]) - 1)
        likely = [other for other, own in self.reasons.items() if other != goal and self._alike(own, switches)]
        if len(reason.rules) > 1 and not reason.clues:  # rules alone can run over the whole board, which is no one step
            likely = [other for other in likely if distance(other[1], goal[1]) <= _ADJACENT]
        forced = [goal, *(other for other in likely if board.ask(self._denial(other) + on, 1) is False)]
        self.stale = {other for other in self.goals if any(distance(other[1], at) <= _NEAR for _, at in forced)}
        size = step_size(len(reason.rules), len(reason.clues), len(reason.marks), dead_ends)
        return Step(self._decide(forced), reason, dead_ends, size)

    def _decide(self, spots: Iterable[Spot], as_marks: bool = True) -> Marks:
        decided: Marks = {}
        for spot in sorted(spots):
            decided.setdefault(spot[0], {})[spot[1]] = allowed = self.goals.pop(spot)
            if as_marks:
                self.board.switches[Switch("mark", *spot)] = self.board.keeping(spot, allowed)
            self.reasons.pop(spot, None)
            self.shrunk.discard(spot)
            self.stale.discard(spot)
        return decided

    @staticmethod
    def _alike(one: Collection[Switch], other: Collection[Switch]) -> bool:
        """Whether two reasons have a clue or a mark in common, or the second has neither."""
        placed = {switch for switch in other if switch.kind != "rule"}
        return not placed.isdisjoint(one) if placed else set(other) <= set(one)


def _size(reason: Collection[Switch], conflicts: int) -> int:
    kinds = Counter(switch.kind for switch in reason)
    return step_size(kinds["rule"], kinds["clue"], kinds["mark"], conflicts // 2)
