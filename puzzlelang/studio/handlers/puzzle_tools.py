"""The verdict, and the tools for the open puzzle. Each calls the library, and puts the result in words and pictures."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from puzzlelang import api, workbench
from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import LimitError, PuzzlelangError
from puzzlelang.drawing import View, views_of
from puzzlelang.formats.wording import counted, first_few
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.studio.fields import Json
from puzzlelang.studio.request import Request
from puzzlelang.studio.work import conversion
from puzzlelang.studio.work.marks import marked_answer, wrong_marks
from puzzlelang.studio.work.rules import Rules, genre_of
from puzzlelang.studio.work.sketch import Sketch
from puzzlelang.web.pens import mark_tokens
from puzzlelang.workbench import calls
from puzzlelang.workbench.boards import bare_puzzle, spoken_of
from puzzlelang.workbench.generate.order import parse_pattern

_MOST_NAMED = 12


def solve(request: Request) -> Json:
    puzzle = request.puzzle()
    solution = request.search(api.solve, puzzle)
    views = [view._replace(caption=view.caption or "Answer") for view in views_of(solution) if view.answer is not None]
    return {
        "status": solution.status,
        "seconds": solution.seconds,
        "marked": any(puzzle.marks.values()),
        "pictures": request.pictures(views),
    }


def forced(request: Request) -> Json:
    puzzle = request.puzzle()
    deduction = request.search(calls.deduce, puzzle)
    undecided = deduction.open & puzzle.board.cells  # rings on all open links would hide the lines
    (picture,) = request.pictures([View(puzzle, marks=deduction.shared, accents=undecided, caption="Forced")])
    shared = "“Forced” shows what they all share" if any(deduction.shared.values()) else "Nothing is forced yet"
    return {"picture": picture, "summary": f"The answers differ at {counted(len(deduction.open), 'place')}. {shared}"}


def clash(request: Request) -> Json:
    puzzle = request.puzzle()
    explanation = request.search(calls.explain, puzzle)
    conflict = explanation.conflict or workbench.Reason()
    (picture,) = request.pictures([View(puzzle, highlights=conflict.places, caption="Clash")])
    declarations = [{"sentence": "The grids hold only what their `find` lines allow."}]
    return {"picture": picture, "reasons": _reasons(puzzle, conflict) or declarations}


def hint(request: Request) -> Json:
    return _steps(request, request.search_as_job(calls.explain, request.puzzle(), hint=True))


def path(request: Request) -> Json:
    return _steps(request, request.search_as_job(calls.explain, request.puzzle()))


def audit(request: Request) -> Json:
    puzzle = request.puzzle()
    found = request.search_as_job(calls.audit, puzzle)
    spare = [_choice(puzzle, grid, place, "") for grid, place in found.spare]
    givens = puzzle.genre.givens
    added = [_choice(puzzle, grid, place, givens[grid].token(clue)) for grid, place, clue in found.suggestions]
    rules = _reasons(puzzle, workbench.Reason(found.spare_rules))
    return {
        "status": found.status,
        "verdict": found.verdict,
        "partial": found.partial,
        "choices": spare + added,
        "rules": rules,
        "picture": request.pictures(found.views())[0],
    }


def check(request: Request) -> Json:
    """`completable` says that the marks, though not yet an answer, are part of one."""
    marked = request.puzzle()
    if not any(marked.marks.values()):
        raise PuzzlelangError("there are no marks to check", hint="choose a pen under “Mark”, and enter your answer")
    puzzle = replace(marked, marks={})
    completions = request.search(api.solve, marked).answers
    known = completions or request.search(api.solve, puzzle).answers
    judgement = request.search(api.check, puzzle, marked_answer(marked, known[0] if known else {}))
    if known and not completions:  # an unfinished answer breaks many rules; name only those that its mistakes do
        found = _mistakes(request, request.search(calls.explain, marked))
        violated = {violation.name for violation in judgement.violations}
        rules = [rule for rule in found["rules"] if rule["name"] in violated]
        return found | {"status": "invalid", "completable": False, "rules": rules}
    blamed = {place for violation in judgement.violations for place in violation.places}
    broken = [
        {"name": violation.name, "sentence": violation.sentence, "where": _named(puzzle, violation.places)}
        for violation in judgement.violations
    ]
    (picture,) = request.pictures([View(marked, highlights=blamed)])
    return {"status": judgement.status, "completable": bool(completions), "rules": broken, "picture": picture}


def _mistakes(request: Request, explanation: workbench.Explanation) -> Json:
    """For marks that fit no answer: those that are wrong by themselves, or else some that cannot all be right.

    The reply is empty if the puzzle has no answer even without the marks.
    """
    marked, conflict = explanation.puzzle, explanation.conflict or workbench.Reason()
    deduction = request.search(calls.deduce, replace(marked, marks={}))
    if deduction.status == "none":
        return {}
    wrong = wrong_marks(marked, deduction.shared)
    blamed = wrong or {place for _, place in conflict.marks}
    (picture,) = request.pictures([View(marked, highlights=blamed)])
    mistakes = {"where": _named(marked, blamed), "count": len(blamed), "each": bool(wrong)}
    return {"mistakes": mistakes, "rules": _reasons(marked, conflict._replace(marks=())), "picture": picture}


def generate(request: Request) -> Json:
    sketch, keep = request.sketch, request.flag("keep")
    text, difficulty = request.text("pattern", "").strip(), request.text("difficulty", "").strip()
    pattern = parse_pattern(text) if text else None
    if pattern and not keep:
        sketch = replace(sketch, rows=pattern.rows, columns=pattern.columns)
    source = request.in_worker(starting_point, request.rules, sketch, keep)
    seed, symmetry = request.number("seed"), request.text("symmetry")
    made = request.search_as_job(
        calls.generate, source, seed=seed, symmetry=symmetry, difficulty=difficulty or None, pattern=pattern
    )
    if made.puzzle is None and made.partial:
        raise LimitError("the search ended before it had such a puzzle", hint="try another seed, or ask for less")
    if made.puzzle is None:
        raise PuzzlelangError("no such puzzle has exactly one answer", hint="try another size, or less symmetry")
    facts = [f"seed {seed} gave a puzzle with one answer"]
    if made.difficulty:
        facts.append(f"it is {made.difficulty.label}")
    if made.partial:
        facts.append("it may have spare clues")
    if made.spare:
        facts.append(f"it has {counted(len(made.spare), 'spare clue')}")
    result = replace(conversion.sketch_of(made.puzzle), metadata=sketch.metadata if keep else {})
    return {"sketch": result.as_json(), "summary": "; ".join(facts), "partial": made.partial}


def starting_point(rules: Rules, sketch: Sketch, keep: bool = False) -> Puzzle:
    """What generating starts from: the size, parameters and holes, and with `keep` everything else on the board."""
    genre = genre_of(rules)
    bare = bare_puzzle(genre, sketch.rows, sketch.columns)
    if not keep:
        settled = [name for name, given in genre.givens.items() if given.is_parameter or given.form == "holes"]
        tokens = {name: sketch.tokens.get(name, {}) for name in settled}
        sketch = Sketch(sketch.rows, sketch.columns, tokens, tiling=sketch.tiling)
    puzzle, faults, _ = conversion.read_leniently(genre, sketch)
    # A gap in a grid that has no blanks is no fault here: the generator fills it.
    if fault := next((fault for fault in faults if fault.token or fault.place == places.PARAMETER), None):
        raise PuzzlelangError(fault.message, hint=fault.hint)
    drawn = {name: grid for name, grid in puzzle.figures.items() if sketch.tokens.get(name) or name in sketch.figures}
    return replace(puzzle, figures=bare.figures | drawn)


def _steps(request: Request, explanation: workbench.Explanation) -> Json:
    puzzle = explanation.puzzle
    may_have_mistakes = explanation.status == "none" and any(puzzle.marks.values())
    steps = [
        {
            "decided": mark_tokens(puzzle.genre, step.decided),
            "where": _named(puzzle, step.places),
            "sentence": step.sentence,
            "chain": list(step.chain),
            "reasons": _reasons(puzzle, step.reason),
            "highlights": sorted(step.places),
            "accents": sorted(step.reason.places - step.places),
        }
        for step in explanation.steps
    ]
    return {
        "status": explanation.status,
        "partial": explanation.partial,
        "marks": mark_tokens(puzzle.genre, puzzle.marks),
        "steps": steps,
        "difficulty": explanation.difficulty and explanation.difficulty.label,
    } | (_mistakes(request, explanation) if may_have_mistakes else {})


def _reasons(puzzle: Puzzle, reason: workbench.Reason) -> list[Json]:
    """Each rule in its own sentence, with the clues that it speaks of; then the marks."""
    found = []
    for rule in (rule for rule in puzzle.genre.rules if rule.name in reason.rules):
        where = _named(puzzle, {place for _, place in spoken_of(puzzle, rule, reason.clues)})
        found.append({"name": rule.name, "sentence": rule.sentence, "where": where})
    if reason.marks:
        found.append({"sentence": "The marks made.", "where": _named(puzzle, {place for _, place in reason.marks})})
    return found


def _choice(puzzle: Puzzle, grid: str, place: Place, token: str) -> Json:
    """A clue to write or to erase. A cage or a path is told by its cells."""
    cells = puzzle.figures.get(grid, {}).get(place)
    label = _named(puzzle, [place]) + (f": {token}" if token else "")
    return {"grid": grid, "place": place, "cells": cells, "token": token, "label": label}


def _named(puzzle: Puzzle, chosen: Iterable[Place]) -> str:
    def name(place: Place) -> str:
        cells = next((grid[place] for grid in puzzle.figures.values() if place in grid), None)
        return f"from {puzzle.board.name(cells[0])}" if cells else puzzle.board.name(place)

    return first_few([name(place) for place in sorted(chosen)], _MOST_NAMED)
