"""Keeps the writing out of definitions within the limits, as a short spec can stand for a huge tree."""

from __future__ import annotations

from collections.abc import Callable

from puzzlelang.checker.values import Collection, Sequence, Value, ValueBranch
from puzzlelang.diagnostics import LimitError, Span
from puzzlelang.model.expressions import Node
from puzzlelang.support.limits import MAX_DEPTH, MAX_EXPANSION
from puzzlelang.syntax import nodes

_STEPS_PER_BRANCH = 10  # about what a branch of a loop comes to


class ExpansionMeter:
    """Counts both the work of checking and the size of the trees, as either may grow without the other."""

    def __init__(self) -> None:
        self._steps = 0  # expressions checked
        self._total = 0  # operations in the trees of all whole statements
        self._made = 0  # operations that words have made beyond their operands, as one word may make a large tree
        self._operands: list[int] = []  # for each expression being checked, the operations in its operands so far

    def measured(self, expression: nodes.Expression, check: Callable[[], Value]) -> Value:
        """What `check` gives for the expression, if that stays within the limits."""
        span = expression.span
        self._steps += 1
        self._operands.append(0)
        try:
            _require_within(self._steps, span, depth=len(self._operands))
            value = check()
        finally:
            operands = self._operands.pop()
        if isinstance(value, Sequence):
            self._steps += len(value.strands) - 1
        elif isinstance(value, Node):
            check_size(value, span)
            if not isinstance(expression, nodes.Name):
                self._made += max(0, value.size - operands)
            if self._operands:
                self._operands[-1] += value.size
            else:
                self._total += value.size
            _require_within(max(self._total, self._made), span)
        return value

    def count_branch(self) -> None:
        self._steps += _STEPS_PER_BRANCH

    def metered(self, collection: Collection, span: Span) -> Collection:
        """A sum of collections is written out only when it is used, and counts toward the limit each time."""

        def written_out() -> list[ValueBranch]:
            branches = collection.branches()
            self._steps += sum(1 + len(each.clauses) for each in branches)
            _require_within(self._steps, span)
            return branches

        return Collection(written_out)


def check_size(tree: Node, span: Span) -> None:
    _require_within(tree.size, span, tree.depth)


def _require_within(size: int, span: Span, depth: int = 0) -> None:
    if size > MAX_EXPANSION:
        raise LimitError(f"written out, the definitions come to more than {MAX_EXPANSION} operations", span)
    if depth > MAX_DEPTH:
        raise LimitError(f"written out, the operations are nested more than {MAX_DEPTH} deep", span)
