"""What a puzzle's givens settle without an answer. This runs outside a worker, so it has its own time limit."""

from __future__ import annotations

from time import thread_time
from typing import Any

from puzzlelang.analysis.ranges import check_overflow
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span
from puzzlelang.evaluator.blame import blame
from puzzlelang.evaluator.evaluation import Evaluation, Thunk
from puzzlelang.evaluator.givens import Undecided
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.limits import MAX_READING_SECONDS

_WIDEST_RANGE = 1_000_000
_CALLS_PER_CLOCK_CHECK = 64


def validate(puzzle: Puzzle) -> None:
    """Raises an error for a puzzle that misses one of its genre's requirements, or could overflow its arithmetic."""
    check_overflow(puzzle)
    evaluation = Metered(puzzle)
    for rule in puzzle.genre.requirements:
        try:
            if evaluation.value(rule.truth):
                continue
            blamed = blame(evaluation, rule.truth) & puzzle.board.cells
            message = f"this is no {puzzle.genre.title} puzzle: {rule.sentence}"
            hint = "look at row {}, column {}".format(*min(map(puzzle.board.position, blamed))) if blamed else ""
        except Undecided:
            message = f"a `?` or a letter leaves open whether this holds: {rule.sentence}"
            hint = "write the number out"
        except Exhausted:
            raise LimitError("this takes too long to settle for a `require`", rule.span, "make it a `rule`") from None
        raise PuzzlelangError(message, Span(puzzle.name), hint, ((rule.span, "required here"),))


def outlines(puzzle: Puzzle) -> dict[str, list[frozenset[Place]]]:
    """The sets of each definition that the spec asks to have drawn; none if they cannot be told quickly."""
    evaluation = Metered(puzzle)
    try:
        return {name: list(map(frozenset, evaluation.value(bag))) for name, bag in puzzle.genre.outlines.items()}
    except (Undecided, Exhausted):
        return {}


class Exhausted(Exception):
    """The evaluation would take too long."""


class Metered(Evaluation):
    """An evaluation without an answer, which raises `Exhausted` when its time is up."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle, {}, {})
        self._deadline, self._calls = thread_time() + MAX_READING_SECONDS, 0

    def thunk(self, node: Node) -> Thunk:
        plain = super().thunk(node)

        def metered() -> Any:
            self._calls += 1
            if self._calls % _CALLS_PER_CLOCK_CHECK == 0 and thread_time() > self._deadline:
                raise Exhausted
            if (
                isinstance(node, ex.Range)
                and (self.value(node.high) or 0) - (self.value(node.low) or 0) > _WIDEST_RANGE
            ):
                raise Exhausted
            return plain()

        return plain if isinstance(node, ex.Var | ex.Spot | ex.Int | ex.Bool) else metered
