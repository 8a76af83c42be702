"""Tries a spec on small boards, with every placement of clues."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from puzzlelang.analysis.ranges import open_ranges
from puzzlelang.board import places
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.wording import listed
from puzzlelang.model import build
from puzzlelang.model.genre import Genre
from puzzlelang.workbench.boards import bare_puzzle, can_be_idle, is_optional
from puzzlelang.workbench.probes.open_board import OpenBoard, open_grids
from puzzlelang.workbench.probes.probe import Changes
from puzzlelang.workbench.results import SpecWarning

_SIDES = (3, 4, 5)
_MOST_CONFLICTS = 5000  # a question that takes more draws no warning


def review(genre: Genre, threads: int) -> Changes:
    names = [rule.name for rule in genre.rules]
    # Rules about cages, paths, holes or letters may have nothing to act on here.
    untried = {name for name, given in genre.givens.items() if given.form in ("cages", "paths", "holes")}
    untried |= {genre.cipher.name} if genre.cipher else set()
    suspects = [rule for rule in genre.rules if can_be_idle(rule) and not rule.truth.grids() & untried]
    implied: dict[str, list[str]] = {rule.name: [] for rule in suspects}
    impossible: list[str] = []
    clash: list[str] = []
    warnings: list[SpecWarning] = []
    possible = doubtful = False
    for size, trial in _trials(genre, threads):
        yield {"note": f"trying {size}"}
        met = trial.board.ask(trial.meeting(names), _MOST_CONFLICTS)
        possible, doubtful = possible or bool(met), doubtful or met is None
        if met is False and trial.is_guessing:
            doubtful = True
        elif met is False:
            impossible.append(size)
            clash = trial.clash(names)
        if not met:
            continue
        if not warnings and trial.passes_blank(names):
            message = f"a blank answer passes on a {size} board without clues; if it should not, ask for `some(...)`"
            warnings.append(SpecWarning("blank", (), message))
            yield {"warnings": tuple(warnings)}
        for name in list(implied):
            others = trial.meeting([other for other in names if other != name])
            can_prove = not trial.is_guessing and name not in trial.premises
            if can_prove and trial.board.ask([*others, trial.breaking[name]], _MOST_CONFLICTS) is False:
                implied[name].append(size)
            else:
                del implied[name]
        if not implied and size != "3x3":
            break
    if impossible and not (possible or doubtful or any(rule.truth.grids() & untried for rule in genre.rules)):
        what = listed([f"`{name}`" for name in clash], "and") + " together" * (len(clash) > 1)
        message = f"no {listed(impossible)} board can meet {what if clash else 'the `find` lines'}, whatever its clues"
        warnings.append(SpecWarning("impossible", tuple(clash), message))
    for name, sizes in implied.items():
        if sizes:
            message = f"`{name}` follows from the other rules on every {listed(sizes, 'and')} board"
            warnings.append(SpecWarning("implied", (name,), message))
    yield {"status": "done", "warnings": tuple(warnings)}


def _trials(genre: Genre, threads: int) -> Iterator[tuple[str, _Trial]]:
    opposites = [replace(rule, truth=build.negation(rule.truth), demands=()) for rule in genre.rules]
    rules = (*genre.rules, *opposites, *genre.requirements)
    doubled = replace(genre, rules=rules, fingerprint=f"{genre.fingerprint} with opposites")
    for side in _SIDES:
        try:
            puzzle = bare_puzzle(doubled, side, side)
        except PuzzlelangError:  # the genre requires another size
            continue
        palettes, regions = open_grids(puzzle)
        for name, palette in palettes.items():
            if genre.givens[name].kind == places.WHOLE:  # a parameter of 0 would excuse anything
                palettes[name] = palette._replace(low=max(palette.low, min(1, palette.high)))
        yield puzzle.name, _Trial(genre, OpenBoard(puzzle, palettes, regions, switches=True, threads=threads))


class _Trial:
    """The board's rules are the genre's, then their opposites, then its requirements.

    That no board does something is proved only if the clues' ranges are no guess, and their `premises` hold.
    """

    def __init__(self, genre: Genre, board: OpenBoard) -> None:
        self.genre, self.board = genre, board
        ranges = open_ranges(board.puzzle)
        self.is_guessing, self.premises = bool(ranges.unproved), list(dict.fromkeys(ranges.premises.values()))
        switches, names, grids = (
            list(board.atoms("rule_on", 1).values()),
            [r.name for r in genre.rules],
            [*genre.givens],
        )
        self.holding = dict(zip(names, switches, strict=False))
        self.breaking = dict(zip(names, switches[len(names) :], strict=False))
        for literal in switches[2 * len(names) :]:
            board.forbid([-literal])
        for (grid, place), literal in board.atoms("clue_on", 2).items():
            board.forbid([board.filled.get((grids[grid], place), board.true), -literal])

    def meeting(self, names: list[str]) -> list[int]:
        return [self.holding[name] for name in names]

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
        blank = {
            spot: 1 if genre.unknowns[spot[0]].form == "parts" else None for spot in board.shown if spot[0] in grids
        }
        no_clues = [-literal for (name, _), literal in board.filled.items() if is_optional(genre.givens[name])]
        return bool(board.ask([*self.meeting(names), *board.taking(blank), *no_clues], _MOST_CONFLICTS))
