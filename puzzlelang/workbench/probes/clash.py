"""Narrows a puzzle without an answer down to the rules, clues and marks that clash.

Marks and clues go first, on one program with all rules on. Each rule is then tried on those few, by compiling the genre
without it. So every search has the strategies of the rules that are on.

What makes a clash minimal is an answer for each part that is left out, and on a nearly blank board one can be very hard
to find. So each try has a limit, and a part whose try reaches it stays in.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from math import ceil

import clingo

from puzzlelang.board.places import OFF_BOARD, Place
from puzzlelang.diagnostics import InternalError
from puzzlelang.model.genre import Rule
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.solver.search import Search
from puzzlelang.workbench.boards import bounds_hidden_numbers, is_sound, removable, spoken_of, without, without_rules
from puzzlelang.workbench.probes.probe import WITH_PREFERENCES
from puzzlelang.workbench.probes.switchboard import Switch, Switchboard, labels_of, only_marks
from puzzlelang.workbench.results import Reason, Spot

_QUICK_CONFLICTS = 200
_USUAL_CONFLICTS = 20_000  # for one try
_TIMES_THE_PROOF = 4  # a try may also take so many times the conflicts of proving that the puzzle has no answer
_GUIDES_GIVEN_UP = 1 / 3  # of those that are in the way, at a time


class Clash:
    """`reason` always has no answer. Once it is narrowed it `is_minimal`, unless some try reached its limit."""

    def __init__(self, puzzle: Puzzle, threads: int) -> None:
        self.puzzle, self.threads, self.is_minimal = puzzle, threads, True
        self._board = board = Switchboard(puzzle, _needed_labels(puzzle, threads), threads, stay_on=True)
        if board.ask(board.on(reversed(board.switches))):
            raise InternalError("a bug in puzzlelang: the puzzle has an answer only once its clues can be switched")
        self._switches = board.blamed(board.switches)
        self.reason = board.reason(self._switches)
        self._limit = max(_USUAL_CONFLICTS, _TIMES_THE_PROOF * board.conflicts_met * board.conflict_cost)
        self._needed: list[Switch] = []  # without any one of these, the others have an answer
        self._near_miss: Answer | None = None  # the first of those answers

    def narrow(self) -> Iterator[Reason]:
        """Gives the `reason` as it is, and again each time that it has grown smaller."""
        yield self.reason
        yield from self._drop_switches(thoroughly=False)
        yield from self._drop_switches(thoroughly=True)
        for rule in self.puzzle.genre.rules:
            fewer = self.reason._replace(rules=tuple(name for name in self.reason.rules if name != rule.name))
            if not self._is_plainly_needed(rule) and self._has_answer(self.puzzle, fewer) is False:
                self.reason = fewer
                yield fewer

    def blockers(self) -> list[Spot]:
        """The other clues that the clash needs on the board, as when they end a line of sight.

        It takes them off in ever smaller batches, for as long as the clash stays.
        """
        puzzle, needed = self.puzzle, list[Spot]()
        batches = [[spot for spot in removable(puzzle) if spot not in self.reason.clues]]
        for batch in filter(None, batches):
            rest = without(puzzle, batch)
            is_puzzle = is_sound(rest)
            has_answer = is_puzzle and self._has_answer(rest, self.reason)
            if has_answer is None:
                continue
            if is_puzzle and not has_answer:
                puzzle = rest
            elif len(batch) > 1:
                batches += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
            elif has_answer:
                needed += batch
        return sorted(needed)

    def _drop_switches(self, thoroughly: bool) -> Iterator[Reason]:
        """Tries to do without each mark, and then without each clue."""
        board = self._board
        for switch in list(self._switches):
            if switch in self._needed or switch not in self._switches:
                continue
            open_ones = (each for each in reversed(self._switches) if each != switch and each not in self._needed)
            rest = [*self._needed, *open_ones]
            if thoroughly:
                has_answer = self._ask_with_guides(rest, switch)
            else:
                has_answer = board.ask(board.on(rest), _QUICK_CONFLICTS, self._note_answer)
            if has_answer:
                self._needed.append(switch)
            elif has_answer is False:
                self._switches = board.blamed({each: board.switches[each] for each in self._switches if each in rest})
                self.reason = board.reason(self._switches)
                yield self.reason

    def _ask_with_guides(self, switches: Sequence[Switch], dropped: Switch) -> bool | None:
        """Whether these switches allow an answer.

        The puzzle's other clues and marks guide the search to one. Those that are in the way are given up, first the
        nearest to the trouble.
        """
        board, trouble = self._board, [dropped.place, *(place for _, place in self.reason.marks)]
        others = (each for each in board.switches if each != dropped and each not in switches)
        guides = sorted(others, key=lambda each: self._remoteness(each.place, trouble))
        while True:
            has_answer = board.ask(board.on([*switches, *guides]), self._allowed(board), self._note_answer)
            in_the_way = board.blamed({each: board.switches[each] for each in guides})
            if has_answer is not False or not in_the_way:
                return self._noted(has_answer)
            given_up = in_the_way[: ceil(len(in_the_way) * _GUIDES_GIVEN_UP)]
            guides = [each for each in guides if each not in given_up]

    def _is_plainly_needed(self, rule: Rule) -> bool:
        """Whether a range rests on the rule, or it is the only one to speak of a clue that is needed."""
        clues = [(each.name, each.place) for each in self._switches if each.kind == "clue"]
        others = (each for each in self.puzzle.genre.rules if each is not rule and each.name in self.reason.rules)
        covered = {spot for each in others for spot in spoken_of(self.puzzle, each, clues)}
        return bounds_hidden_numbers(self.puzzle, rule) or not covered.issuperset(spoken_of(self.puzzle, rule, clues))

    def _has_answer(self, puzzle: Puzzle, reason: Reason) -> bool | None:
        """Under just these rules, clues and marks."""
        off = [rule.name for rule in puzzle.genre.rules if rule.name not in reason.rules]
        puzzle = without_rules(only_marks(puzzle, reason.marks), off) if off else only_marks(puzzle, reason.marks)
        board = Switchboard(puzzle, labels_of(puzzle), self.threads, [WITH_PREFERENCES], stay_on=True)
        on = board.on(each for each in board.switches if each.kind == "mark" or (each.name, each.place) in reason.clues)
        if self._near_miss is None:
            return self._noted(board.ask(on, self._allowed(board)))
        return self._noted(board.ask_near(self._near_miss, on, self._allowed(board)))

    def _allowed(self, board: Switchboard) -> int:
        return max(self._limit // board.conflict_cost, _QUICK_CONFLICTS)

    def _noted(self, outcome: bool | None) -> bool | None:
        """Each try that reaches the limit halves it, which bounds the time that is lost on all of them."""
        if outcome is None:
            self.is_minimal = False
            self._limit //= 2
        return outcome

    def _note_answer(self, model: clingo.Model) -> None:
        self._near_miss = self._near_miss or self._board.search.read(model)[0]

    def _remoteness(self, place: Place, others: Collection[Place]) -> float:
        """A cage or a parameter stands nowhere, and counts as near."""
        board = self.puzzle.board
        return min(board.remoteness(place, other) if max(place, other) < OFF_BOARD else 0 for other in others)


def _needed_labels(puzzle: Puzzle, threads: int) -> list[Spot]:
    """Drops labels in ever smaller batches, for as long as there is still no answer."""
    labels = labels_of(puzzle)
    others = [(name, place) for name, marks in puzzle.marks.items() for place in marks if (name, place) not in labels]
    batch = len(labels)
    while batch:
        for dropped in [labels[start : start + batch] for start in range(0, len(labels), batch)]:
            rest = [label for label in labels if label not in dropped]
            if not list(Search(only_marks(puzzle, others + rest), threads=threads).answers(1)):
                labels = rest
        batch //= 2
    return labels
