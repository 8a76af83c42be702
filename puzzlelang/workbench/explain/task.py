"""Explains a puzzle: by a conflict if it has no answer, else by a path."""

from __future__ import annotations

from puzzlelang.model.puzzle import Puzzle
from puzzlelang.model.results import VERDICTS
from puzzlelang.workbench.deduce import sharing
from puzzlelang.workbench.difficulty import rating
from puzzlelang.workbench.explain.paths import Path
from puzzlelang.workbench.probes.conflicts import conflicts
from puzzlelang.workbench.probes.probe import Changes
from puzzlelang.workbench.probes.verdicts import solving
from puzzlelang.workbench.results import Step


def explain(puzzle: Puzzle, hint: bool, threads: int) -> Changes:
    answers = yield from solving(puzzle, threads)
    if not answers:
        for conflict in conflicts(puzzle, threads):
            yield {"conflict": conflict, "note": f"narrowing a clash of {sum(map(len, conflict))}"}
        yield {"status": "none"}
        return
    *_, (shared, _) = sharing(puzzle, answers, threads)
    path = Path(puzzle, shared)
    restated = path.restate(as_marks=not hint)
    steps: list[Step] = [restated] if restated and not hint else []
    yield {"steps": tuple(steps)}
    while path.goals and not (hint and steps):
        steps.append(path.step())
        yield {"steps": tuple(steps), "note": f"step {len(steps)}, with {len(path.goals)} places to go"}
    yield {"status": VERDICTS[len(answers)], "difficulty": None if hint or not steps else rating(steps)}
