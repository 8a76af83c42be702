"""Verdicts, clues, marks and reasons, as the workbench's commands put them in text and in JSON."""

from __future__ import annotations

from collections.abc import Iterable

from puzzlelang.board.places import Place
from puzzlelang.cli.reports import Json, place_fields, verdict
from puzzlelang.diagnostics import printable
from puzzlelang.formats.mark_tokens import write_values
from puzzlelang.formats.wording import first_few, listed
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Marks, Puzzle
from puzzlelang.model.results import Solution
from puzzlelang.workbench.boards import spoken_of
from puzzlelang.workbench.results import Reason, Result, Spot, Study

PARTIAL = "partial: stopped before the end"
_MOST_NAMED = 12  # in a line of text


def study_verdict(study: Study, finding: str) -> str:
    """The verdict of `solve`, and what has been found beyond it."""
    if study.verdict == "timeout":
        return f"{PARTIAL}, with no verdict"
    words = verdict(Solution(study.puzzle, study.verdict, study.answers, study.seconds))
    if study.partial and finding:
        finding += " so far"
    return "; ".join(filter(None, [words, finding, PARTIAL if study.partial else ""]))


def partial_field(result: Result) -> dict[str, object]:
    if not result.partial:
        return {}
    return {"partial": True} | ({"verdict": result.verdict} if isinstance(result, Study) else {})


def where_json(puzzle: Puzzle, place: Place) -> Json:
    """The `cell`; for any other place, `place`; for a cage or a path, `cells`."""
    fields = place_fields(puzzle, [place])
    if place in puzzle.board.cells:
        return {"cell": fields["cells"][0]}
    return {"place": fields["places"][0]} if "places" in fields else fields


def spot_json(puzzle: Puzzle, spot: Spot, clue: Clue | None = None) -> Json:
    """The grid, the place, and the `token` of this clue, or else of any that stands there."""
    name, place = spot
    clue = clue or puzzle.clues.get(name, {}).get(place)
    where = {"grid": name, **where_json(puzzle, place)}
    return where | {"token": puzzle.genre.givens[name].token(clue)} if clue else where


def clue_text(puzzle: Puzzle, spot: Spot, clue: Clue | None = None) -> str:
    """`5 at r2c3`, with the grid's name where another grid has clues in the same places."""
    name, place = spot
    givens, clue = puzzle.genre.givens, clue or puzzle.clues[name].get(place)
    if cells := puzzle.figures.get(name, {}).get(place):
        return printable(f"the one of `{name}` from {puzzle.board.name(cells[0])}")
    shared = sum(given.kind == givens[name].kind for given in givens.values()) > 1
    return printable(f"{name + ' ' if shared else ''}{givens[name].token(clue)} at {puzzle.board.name(place)}")


def marks_text(puzzle: Puzzle, marks: Marks) -> str:
    """`shaded: r1c1, r1c2; not shaded: r2c2`."""
    groups: dict[str, list[str]] = {}
    for name, grid in marks.items():
        for place, allowed in sorted(grid.items()):
            groups.setdefault(_mark_name(puzzle, name, place, allowed), []).append(puzzle.board.name(place))
    return printable("; ".join(f"{what}: {first_few(where, _MOST_NAMED)}" for what, where in groups.items()))


def rule_lines(puzzle: Puzzle, names: Iterable[str]) -> list[str]:
    sentences = {rule.name: rule.sentence for rule in puzzle.genre.rules}
    return [printable(f"{sentences[name]} ({name})") for name in names]


def reason_lines(puzzle: Puzzle, reason: Reason, marks: Marks) -> list[str]:
    """Its rules, its clues, and what its marks say."""
    cited: Marks = {}
    for name, place in reason.marks:
        cited.setdefault(name, {})[place] = marks[name][place]
    lines = []
    for rule in (rule for rule in puzzle.genre.rules if rule.name in reason.rules):
        clues = [clue_text(puzzle, spot) for spot in spoken_of(puzzle, rule, reason.clues)]
        lines += [f"rule   {line}" for line in rule_lines(puzzle, [rule.name])]
        if clues:
            lines.append("clues  " + first_few(clues, _MOST_NAMED))
    if cited:
        lines.append("marks  " + marks_text(puzzle, cited))
    return lines or ["the `find` lines alone"]


def reason_json(puzzle: Puzzle, reason: Reason) -> list[Json]:
    """A list like a check's violations: each rule with the clues that it speaks of, and then the marks."""
    entries = []
    for rule in (rule for rule in puzzle.genre.rules if rule.name in reason.rules):
        clues = spoken_of(puzzle, rule, reason.clues)
        fields = place_fields(puzzle, [place for _, place in clues])
        entries.append(
            {"rule": rule.sentence, "name": rule.name, **fields, "clues": [spot_json(puzzle, s) for s in clues]}
        )
    for name in dict.fromkeys(name for name, _ in reason.marks):
        fields = place_fields(puzzle, [place for grid, place in reason.marks if grid == name])
        entries.append(
            {"rule": f"The answer keeps the marks made in `{name}`.", "name": "marks", "grid": name, **fields}
        )
    return entries or [{"rule": "The grids stay within what their `find` lines declare.", "name": "find", "cells": []}]


def _mark_name(puzzle: Puzzle, name: str, place: Place, allowed: frozenset[int | None]) -> str:
    unknown = puzzle.genre.unknowns[name]
    if unknown.holds_numbers_or_symbols:
        return f"{name} {write_values(unknown, allowed)}"
    if unknown.form == "parts" and place in puzzle.board.cells:
        return f"labelled in {name}"
    if unknown.form == "parts":
        words = {None: "border", 1: "no border"}
    elif unknown.directed and not allowed >= {1, 2}:
        start, _ = puzzle.board.ends(place)
        way = next(way for way, link, _ in puzzle.board.exits(start, unknown.kind) if link == place)
        words = {None: f"no {name}", 1: f"{name} going {way.name}", 2: f"{name} going {way.opposite.name}"}
    elif unknown.directed:
        words = {None: f"no {name}", 1: name}
    else:
        words = {None: f"not {name}" if unknown.form == "set" else f"no {name}", 1: name, 2: f"double {name}"}
    return listed(word for value, word in words.items() if value in allowed)
