"""Explains a puzzle: by a clash if it has no answer, else by a path."""

from __future__ import annotations

from puzzlelang.model.puzzle import Puzzle
from puzzlelang.model.results import VERDICTS
from puzzlelang.workbench.deduce import shared_values
from puzzlelang.workbench.explain.difficulty import rate_sheet
from puzzlelang.workbench.explain.path import SolvingPath
from puzzlelang.workbench.explain.reasoner import prepared_sheet
from puzzlelang.workbench.probes.clash import Clash
from puzzlelang.workbench.probes.verdicts import report_verdict
from puzzlelang.workbench.results import Step, Updates


def explain(puzzle: Puzzle, hint: bool, threads: int) -> Updates:
    answers = yield from report_verdict(puzzle, threads)
    if not answers:
        clash = Clash(puzzle, threads)
        for conflict in clash.narrow():
            yield {"conflict": conflict, "note": f"narrowing a clash of {sum(map(len, conflict))}"}
        blockers = tuple(clash.blockers())
        yield {"status": "none", "blockers": blockers, "minimal": clash.is_minimal}
        return
    *_, (shared, _) = shared_values(puzzle, answers, threads)
    sheet = prepared_sheet(puzzle, shared)
    path, steps = SolvingPath(sheet, shared), list[Step]()
    wanted = filter(None, [path.hint()]) if hint else path.steps()
    for step in wanted:
        steps.append(step)
        yield {"steps": tuple(steps), "note": f"step {len(steps)}, with {path.places_to_go()} places to go"}
    difficulty = None if hint or not steps else rate_sheet(sheet, shared).difficulty
    yield {"status": VERDICTS[len(answers)], "difficulty": difficulty}
