"""Tries a spec on small boards, with every placement of clues."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from puzzlelang.analysis.ranges import open_ranges
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.wording import listed
from puzzlelang.model import build
from puzzlelang.model.genre import Genre
from puzzlelang.workbench.boards import bare_puzzle, can_be_idle, is_optional
from puzzlelang.workbench.probes.open_board import OpenBoard, typical_grids
from puzzlelang.workbench.results import SpecWarning, Updates

_SIDES = (3, 4, 5)
_MOST_CONFLICTS = 5000  # a question that takes more draws no warning


def review(genre: Genre, threads: int) -> Updates:
    names, untried = [rule.name for rule in genre.rules], _rules_out_of_reach(genre)
    dispensable = (rule.name for rule in genre.rules if can_be_idle(genre, rule))
    implied = {name: list[str]() for name in dispensable if name not in untried}
    impossible: list[str] = []  # sizes
    clash: list[str] = []
    warnings: list[SpecWarning] = []
    may_be_possible = bool(untried)
    for side, trial in _trials(genre, threads):
        size = f"{side}x{side}"
        yield {"note": f"trying {size}"}
        met = trial.board.ask(trial.meeting(names), _MOST_CONFLICTS)
        if met is False and not trial.is_guessing:
            impossible.append(size)
            clash = trial.clash(names)
        else:
            may_be_possible = True
        if not met:
            continue
        if not warnings and trial.passes_blank(names):
            message = f"a blank answer passes on a {size} board without clues; if it should not, ask for `some(...)`"
            warnings.append(SpecWarning("blank", (), message))
            yield {"warnings": tuple(warnings)}
        implied = {name: [*sizes, size] for name, sizes in implied.items() if trial.is_implied(name)}
        if not implied and side > _SIDES[0]:
            break
    if impossible and not may_be_possible:
        warnings.append(_impossible_warning(clash, impossible))
    for name, sizes in implied.items():
        if sizes:
            message = f"`{name}` follows from the other rules on every {listed(sizes, 'and')} board"
            warnings.append(SpecWarning("implied", (name,), message))
    yield {"status": "done", "warnings": tuple(warnings)}


def _rules_out_of_reach(genre: Genre) -> set[str]:
    """Those about cages, paths, holes or letters, which may have nothing to act on here."""
    grids = {name for name, given in genre.givens.items() if given.form in ("cages", "paths", "holes")}
    if genre.cipher:
        grids.add(genre.cipher.name)
    return {rule.name for rule in genre.rules if rule.truth.grids() & grids}


def _impossible_warning(clash: list[str], sizes: list[str]) -> SpecWarning:
    what = listed([f"`{name}`" for name in clash], "and") if clash else "the `find` lines"
    if len(clash) > 1:
        what += " together"
    return SpecWarning("impossible", tuple(clash), f"no {listed(sizes)} board can meet {what}, whatever its clues")


def _trials(genre: Genre, threads: int) -> Iterator[tuple[int, _Trial]]:
    opposites = [replace(rule, truth=build.negation(rule.truth), demands=()) for rule in genre.rules]
    rules = (*genre.rules, *opposites, *genre.requirements)
    doubled = replace(genre, rules=rules, fingerprint=f"{genre.fingerprint} with opposites")
    for side in _SIDES:
        try:
            puzzle = bare_puzzle(doubled, side, side)
        except PuzzlelangError:  # the genre requires another size
            continue
        yield side, _Trial(genre, OpenBoard(puzzle, *typical_grids(puzzle), switches=True, threads=threads))


class _Trial:
    """The board's rules are the genre's, then their opposites, then its requirements.

    That no board does something is proved only if the clues' ranges are no guess, and their `premises` hold.
    """

    def __init__(self, genre: Genre, board: OpenBoard) -> None:
        self.genre, self.board = genre, board
        ranges = open_ranges(board.puzzle)
        self.is_guessing, self.premises = bool(ranges.unproved), list(dict.fromkeys(ranges.premises.values()))
        switches = list(board.atoms("rule_on", 1).values())
        names, grids = [rule.name for rule in genre.rules], list(genre.givens)
        self.holding = dict(zip(names, switches, strict=False))
        self.breaking = dict(zip(names, switches[len(names) :], strict=False))
        for literal in switches[2 * len(names) :]:
            board.forbid([-literal])
        for (grid, place), literal in board.atoms("clue_on", 2).items():
            board.forbid([board.filled.get((grids[grid], place), board.true), -literal])

    def meeting(self, names: list[str]) -> list[int]:
        return [self.holding[name] for name in names]

    def is_implied(self, name: str) -> bool:
        """Whether it is proved that no answer breaks this rule alone."""
        if self.is_guessing or name in self.premises:
            return False
        others = self.meeting([other for other in self.holding if other != name])
        return self.board.ask([*others, self.breaking[name]], _MOST_CONFLICTS) is False

    def clash(self, names: list[str]) -> list[str]:
        """Of rules that cannot all be met, as few as still cannot."""
        for name in [name for name in names if name not in self.premises]:
            rest = [other for other in names if other != name]
            if self.board.ask(self.meeting(rest), _MOST_CONFLICTS) is False:
                names = rest
        return names

    def passes_blank(self, names: list[str]) -> bool:
        genre, board = self.genre, self.board
        grids = {grid.name for grid in genre.shown if not grid.formula}
        blank = {  # a blank division has no border, so all its links are there
            spot: 1 if genre.unknowns[spot[0]].form == "parts" else None for spot in board.shown if spot[0] in grids
        }
        no_clues = [-literal for (name, _), literal in board.filled.items() if is_optional(genre.givens[name])]
        return bool(board.ask([*self.meeting(names), *board.taking(blank), *no_clues], _MOST_CONFLICTS))
