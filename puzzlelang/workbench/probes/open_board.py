"""A board whose givens the solver chooses."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import clingo

from puzzlelang.analysis.ranges import longest_list, open_ranges
from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Direction, Place
from puzzlelang.compiler import Options, compile_genre, predicates
from puzzlelang.compiler.asp.templates import render
from puzzlelang.compiler.facts import given_facts
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.genre import Clue, Given
from puzzlelang.model.grids.arrows import Compasses
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.model.puzzle import Answer, Guesses, Puzzle
from puzzlelang.workbench.boards import is_optional, is_required, is_tagged, shown_grids, with_clues, with_regions
from puzzlelang.workbench.probes.probe import Probe
from puzzlelang.workbench.results import Spot

Leeway = dict[Place, tuple[Place, list[Place]]]
"""For each region, its seed and the cells that may join it."""


class Palette(NamedTuple):
    """The tokens that some places may hold: the grid's first so many `symbols`, and numbers with their arrows."""

    places: Sequence[Place]
    required: bool
    symbols: int
    arrows: Sequence[Direction]
    low: int
    high: int
    longest: int = 1
    questions: bool = False


class Filling(NamedTuple):
    """A puzzle, and an answer to it with all hidden values."""

    puzzle: Puzzle
    answer: Answer
    guesses: Guesses

    @property
    def shown(self) -> Answer:
        return shown_grids(self.puzzle.genre, self.answer)


def full_palette(puzzle: Puzzle, given: Given) -> Palette:
    """Every token that makes a difference at the grid's empty places, unless `open_ranges` leaves that unproved."""
    everywhere = given.places(puzzle.board)
    if isinstance(given.content, Shapes) and not puzzle.clues[given.name]:
        hint = f"name them, as in `--set {given.name}=tetrominoes`"
        raise PuzzlelangError(f"the shapes of `{given.name}` cannot be made up", hint=hint)
    low, high = open_ranges(puzzle).of.get(given.name, (1, 26))
    if given.form != "letter" and not given.limits and given.name not in puzzle.genre.clue_grids:
        high = max(high, len(everywhere), puzzle.board.rows, puzzle.board.columns)  # labels may all differ
    longest = longest_list(puzzle, given.name) + 1 if given.form == "list" else 1
    empty = sorted(everywhere - puzzle.clues[given.name].keys())
    return Palette(empty, is_required(given), len(given.symbols), given.arrows, low, high, longest)


def any_regions(board: Board) -> Leeway:
    """Allows each division into connected regions, once: a region's seed is its first cell."""
    cells = sorted(board.cells)
    return {places.figure(index): (cell, cells[index:]) for index, cell in enumerate(cells)}


def open_grids(puzzle: Puzzle) -> tuple[dict[str, Palette], dict[str, Leeway]]:
    """All ways to fill what the puzzle leaves empty, but for cages, paths and holes."""
    givens = puzzle.genre.givens.items()
    tokens = {n: given for n, given in givens if is_optional(given) or (is_required(given) and n not in puzzle.figures)}
    regions = [name for name, given in givens if given.form == "regions" and not puzzle.figures[name]]
    palettes = {name: full_palette(puzzle, given) for name, given in tokens.items()}
    return palettes, {name: any_regions(puzzle.board) for name in regions}


def typical_grids(puzzle: Puzzle) -> tuple[dict[str, Palette], dict[str, Leeway]]:
    """As `open_grids`, but no parameter is 0, which would excuse anything."""
    palettes, regions = open_grids(puzzle)
    for name, palette in palettes.items():
        if puzzle.genre.givens[name].is_parameter:
            palettes[name] = palette._replace(low=max(palette.low, min(1, palette.high)))
    return palettes, regions


class OpenBoard(Probe):
    """The puzzle's own clues stay, but for those of the `switched` grids, which are there only if `filled` says so."""

    def __init__(
        self,
        puzzle: Puzzle,
        palettes: Mapping[str, Palette],
        regions: Mapping[str, Leeway],
        *,
        switched: Collection[str] = (),
        switches: bool = False,
        threads: int = 1,
        settings: Sequence[str] = (),
    ) -> None:
        genre, self.regions = puzzle.genre, regions
        self.palettes = {name: palette for name, palette in palettes.items() if palette.places}
        options = Options(open=frozenset({*self.palettes, *regions, *switched}), switches=switches)
        extra = _offers(puzzle, options, self.palettes, regions, switched)
        super().__init__(puzzle, options, threads=threads, extra=extra, settings=settings)
        grids = list(genre.givens)
        self.filled = {(grids[grid], place): literal for (grid, place), literal in self.atoms("filled", 2).items()}
        # The literals of what a free place may hold: a `picked` symbol, an `aimed` arrow, an `entry` at some index.
        self._parts: dict[Spot, dict[tuple[str | int, ...], int]] = {
            (name, place): {} for name, palette in self.palettes.items() for place in palette.places
        }
        for predicate, arity in (("picked", 3), ("aimed", 3), ("entry", 4)):
            for (grid, place, *rest), literal in self.atoms(predicate, arity).items():
                self._parts[grids[grid], place][predicate, *rest] = literal
        self.members = {name: self.atoms(predicates.figure(name), 2) for name in regions}

    @property
    def free(self) -> list[Spot]:
        """The places that may hold any token."""
        return list(self._parts)

    def tokens(self, spot: Spot) -> list[int]:
        """The literals that choose the token at a free place."""
        return [self.filled[spot], *self._parts[spot].values()]

    def features(self, spot: Spot) -> Iterator[tuple[Clue, int]]:
        """Each symbol and each arrow that a free place may hold, with its literal."""
        given = self.puzzle.genre.givens[spot[0]]
        for key, literal in self._parts[spot].items():
            if key[0] == "picked":
                yield Clue(symbol=given.symbols[int(key[1])].token), literal
            elif key[0] == "aimed":
                yield Clue(arrow=next(way for way in given.arrows if way.code == key[1])), literal

    def numbered(self, spot: Spot, number: int) -> int:
        """The literal that says that the token at a free place begins with this number."""
        return self._parts[spot].get(("entry", 0, number), -self.true)

    def holding(self, spot: Spot, clue: Clue | None, any_numbers: bool = False) -> list[int]:
        """The literals that say that a free place holds this token, or one like it with `any_numbers`."""
        if clue is None:
            return [-self.filled[spot]]
        parts, tokens = self._parts[spot], [symbol.token for symbol in self.puzzle.genre.givens[spot[0]].symbols]
        numbers = [places.letter_number(each) if isinstance(each, str) else each for each in clue.entries]
        ways = [clue.arrow] if clue.arrow else clue.ways
        own: set[tuple[str | int, ...]] = {("aimed", way.code) for way in ways}
        if not any_numbers:
            own.update(("entry", index, number) for index, number in enumerate(numbers))
        if clue.symbol is not None:
            own.add(("picked", tokens.index(clue.symbol)))
        past_the_end = None if any_numbers and numbers else len(numbers)
        absent = [key for key in parts if key not in own and (key[0] != "entry" or key[1] == past_the_end)]
        return [self.filled[spot], *(parts[key] for key in parts if key in own), *(-parts[key] for key in absent)]

    def filling(
        self, assumptions: Sequence[int] = (), conflicts: int | None = None
    ) -> tuple[Filling, list[int]] | bool | None:
        """What the solver chooses, and the literals of just those givens; else what `ask` says."""
        found: list[tuple[Filling, list[int]]] = []
        outcome = self.ask(assumptions, conflicts, lambda model: found.append(self._read(model)))
        return found[0] if found else outcome

    def _read(self, model: clingo.Model) -> tuple[Filling, list[int]]:
        clues, literals = {}, []
        for spot, parts in self._parts.items():
            if model.is_true(self.filled[spot]):
                chosen = {key for key, literal in parts.items() if model.is_true(literal)}
                clues[spot] = _clue(self.puzzle.genre.givens[spot[0]], sorted(chosen))
                literals += [self.filled[spot], *(each if key in chosen else -each for key, each in parts.items())]
            else:
                literals.append(-self.filled[spot])
        puzzle = with_clues(self.puzzle, clues)
        for name, members in self.members.items():
            taken = [member for member, literal in members.items() if model.is_true(literal)]
            puzzle = with_regions(puzzle, name, {cell: key for key, cell in taken})
            literals += [members[member] for member in taken]
        return Filling(puzzle, *self.search.read(model)), literals


def _clue(given: Given, parts: Sequence[tuple[str | int, ...]]) -> Clue:
    numbers = {kind: [int(part[-1]) for part in parts if part[0] == kind] for kind in ("picked", "aimed", "entry")}
    entries = tuple(places.nth_letter(n) if given.form == "letter" else n for n in numbers["entry"])
    ways = tuple(way for way in given.arrows if way.code in numbers["aimed"])
    symbol = given.symbols[numbers["picked"][0]].token if numbers["picked"] else None
    if isinstance(given.content, Compasses) and symbol is None:
        return Clue(entries, ways=ways)
    if given.arrows and not ways and symbol is None:
        return Clue(("?",))
    return Clue(entries, ways[0] if ways else None, symbol)


def _offers(
    puzzle: Puzzle,
    options: Options,
    palettes: Mapping[str, Palette],
    regions: Mapping[str, Leeway],
    switched: Collection[str],
) -> str:
    """The ASP that lets the solver choose tokens from the palettes, and regions within their leeway."""
    genre, program = puzzle.genre, compile_genre(puzzle.genre, options)
    grids = list(genre.givens)
    facts: dict[Spot, list[tuple[object, ...]]] = {}
    for name in sorted(options.open - regions.keys()):
        for fact in given_facts(program, puzzle, genre.givens[name]):
            place = fact[2] if fact[0].startswith("shows") else fact[1]
            facts.setdefault((name, place), []).append(fact)
    text = render(
        "workbench/offers",
        clues=[(grids.index(name), place, own, name in switched) for (name, place), own in facts.items()],
        palettes=[(grids.index(name), genre.givens[name], palette) for name, palette in palettes.items()],
        tagged=[name for name, given in genre.givens.items() if is_tagged(given)],
        compasses=[name for name, given in genre.givens.items() if isinstance(given.content, Compasses)],
        reinterpreted=[name for name in genre.clue_grids if genre.meanings and genre.givens[name].form != "letter"],
    )
    for name, leeway in regions.items():
        ordered = (predicates.figure(name), 3) in program.reads
        text += render("workbench/regions", name=name, leeway=leeway, ordered=ordered)
    return text
