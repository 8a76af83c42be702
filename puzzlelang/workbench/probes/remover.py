"""Tells whether a unique puzzle keeps its one answer without some of its clues."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property

import clingo

from puzzlelang import evaluator
from puzzlelang.compiler import Options, compile_genre
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.workbench.boards import has_vague_clues, is_optional, is_sound, values_of, without
from puzzlelang.workbench.probes.open_board import OpenBoard
from puzzlelang.workbench.probes.verdicts import two_answers
from puzzlelang.workbench.results import Spot

# Strategies that rest on the givens are off on an open board. Past this, a fresh search with them is the better bet.
_MOST_CONFLICTS = 3000
_MOST_FAILURES = 2


class Remover:
    """`rival` is the first other answer that it has met."""

    def __init__(self, puzzle: Puzzle, answer: Answer, threads: int = 1) -> None:
        self.puzzle, self.answer, self.threads = puzzle, answer, threads
        hidden = any(unknown.hidden for unknown in puzzle.genre.unknowns.values())
        # Without hidden values, the evaluator tells whether the answer is still one, which spares a search.
        self.screening = not (hidden or has_vague_clues(puzzle))
        self.grids = [name for name, given in puzzle.genre.givens.items() if is_optional(given)]
        self.removed, self.failures = set[Spot](), 0
        self.rival: Answer | None = None

    def can_spare(self, further: Collection[Spot]) -> bool:
        """Whether these can go, besides those that are `removed`."""
        spots = {*self.removed, *further}
        rest = without(self.puzzle, spots)
        if not is_sound(rest) or (self.screening and not evaluator.accepts(rest, self.answer)):
            return False
        if self.failures < _MOST_FAILURES and self._only_loses_facts(rest) and self._keeps_its_strategies:
            if (verdict := self._by_assumption(spots)) is not None:
                return verdict
            self.failures += 1
        return self._afresh(rest)

    def _only_loses_facts(self, rest: Puzzle) -> bool:
        """Whether switching clues off makes this puzzle. It does not if a figure or a letter has gone with them."""
        return rest.figures == self.puzzle.figures and rest.letters() == self.puzzle.letters()

    @cached_property
    def _keeps_its_strategies(self) -> bool:
        """A program that lists what the clues allow, or leaves rules to the solver, is far larger with open clues."""
        plain = compile_genre(self.puzzle.genre)
        if not (plain.tables or plain.lazy):
            return True
        opened = compile_genre(self.puzzle.genre, Options(open=frozenset(self.grids)))
        return len(opened.tables) >= len(plain.tables) and len(opened.lazy) >= len(plain.lazy)

    @cached_property
    def _board(self) -> tuple[OpenBoard, int]:
        """The board with a switch for each clue, and the literal for its having the puzzle's answer."""
        board = OpenBoard(self.puzzle, {}, {}, switched=self.grids, threads=self.threads)
        return board, board.any_of([board.pinning(self.answer)])

    def _by_assumption(self, spots: Collection[Spot]) -> bool | None:
        board, same = self._board
        clues = [-literal if spot in spots else literal for spot, literal in board.filled.items()]
        if not (self.screening or board.ask([*clues, same])):
            return False
        found = board.ask([*clues, -same], _MOST_CONFLICTS, None if self.rival else self._note_rival)
        return None if found is None else not found

    def _note_rival(self, model: clingo.Model) -> None:
        self.rival, _ = self._board[0].search.read(model)

    def _afresh(self, rest: Puzzle) -> bool:
        own = values_of(rest, self.answer)
        answers = two_answers(rest, self.threads)
        first = next(answers, None)
        return first is not None and values_of(rest, first) == own and next(answers, None) is None
