"""An evaluation that gives up, for the little that is evaluated outside a worker."""

from __future__ import annotations

from time import thread_time
from typing import Any

from puzzlelang.evaluator.evaluation import Evaluation, Thunk
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.limits import MAX_READING_SECONDS

_WIDEST_RANGE = 1_000_000
_CALLS_PER_LOOK = 64


class Exhausted(Exception):
    pass


class Metered(Evaluation):
    """Evaluates what the givens alone settle."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle, {}, {})
        self._deadline, self._calls = thread_time() + MAX_READING_SECONDS, 0

    def thunk(self, node: Node) -> Thunk:
        plain = super().thunk(node)

        def metered() -> Any:
            self._calls += 1
            if self._calls % _CALLS_PER_LOOK == 0 and thread_time() > self._deadline:
                raise Exhausted
            if (
                isinstance(node, ex.Range)
                and (self.value(node.high) or 0) - (self.value(node.low) or 0) > _WIDEST_RANGE
            ):
                raise Exhausted
            return plain()

        return plain if isinstance(node, ex.Var | ex.Spot | ex.Int | ex.Bool) else metered
