"""What the given grids hold, with the numbers that their `?`s and letters stand for."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from itertools import product

from puzzlelang.analysis.bounds import Interval
from puzzlelang.analysis.ranges import clue_ranges
from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Answer, Guesses, Puzzle


class Undecided(Exception):
    """The verdict rests on a hidden number or grid that nobody has proposed."""


class Givens:
    """`meanings` gives the numbers that a shown one may stand for, where the genre changes that."""

    def __init__(
        self, puzzle: Puzzle, answer: Answer, guesses: Guesses, meanings: Callable[[int], Iterable[int]]
    ) -> None:
        self.puzzle, self.answer, self.guesses, self.meanings = puzzle, answer, dict(guesses), meanings
        self.reinterpreted = puzzle.genre.clue_grids if puzzle.genre.meanings else []

    @cached_property
    def _ranges(self) -> dict[str, Interval]:
        return clue_ranges(self.puzzle)

    def holding(self, name: str) -> frozenset[Place]:
        """The places that the grid's own name stands for."""
        given, clues = self.puzzle.genre.givens[name], self.puzzle.clues[name]
        if given.form == "regions":
            region = {cell: key for key, cells in self.puzzle.figures[name].items() for cell in cells}
            return self.puzzle.board.links_within(region) - self.puzzle.inner_borders.get(name, frozenset())
        if given.form in ("symbols", "holes"):
            return frozenset(clues if given.form == "symbols" else ())
        return frozenset(place for place, clue in clues.items() if not clue.is_symbol)

    def holders(self, name: str) -> dict[Place, list[Place]]:
        """The regions, cages or paths that hold each cell."""
        holders: dict[Place, list[Place]] = {}
        for key, cells in self.puzzle.figures.get(name, {}).items():
            for cell in cells:
                holders.setdefault(cell, []).append(key)
        return holders

    def number(self, name: str, place: Place, index: int = 0) -> int | None:
        clue = self.puzzle.clues[name].get(place)
        if clue is None:
            return None
        if not clue.entries:
            given = self.puzzle.genre.givens[name]
            return [each.token for each in given.symbols].index(clue.symbol or "") if given.form == "symbols" else None
        entry = clue.entries[index]
        if isinstance(entry, int) and name not in self.reinterpreted:
            return entry
        if self.puzzle.genre.givens[name].form == "letter" and entry != "?":
            return places.letter_number(str(entry))
        if (name, place, index) not in self.guesses:
            raise Undecided
        return self.guesses[name, place, index]

    def numbers(self, name: str, place: Place) -> list[int] | None:
        clue = self.puzzle.clues[name].get(place)
        if clue is None or clue.is_symbol:
            return None
        return [self.number(name, place, index) or 0 for index in range(len(clue.entries))]

    def adopt(self, name: str, place: Place, measured: int | None) -> None:
        """Lets a `?` that has no number yet stand for the one that it is compared with."""
        clue = self.puzzle.clues[name].get(place)
        if clue and clue.entries == ("?",) and (name, place, 0) not in self.guesses:
            candidates = self.candidates(name, place, 0)
            if measured is not None and measured in candidates:
                self.guesses[name, place, 0] = measured

    def vague(self) -> list[tuple[str, Place, int]]:
        """The entries that do not show the number that they stand for."""
        return [
            (name, place, index)
            for name, clues in self.puzzle.clues.items()
            for place, clue in clues.items()
            for index, entry in enumerate(clue.entries)
            if entry == "?"
            or (
                self.puzzle.genre.givens[name].form != "letter"
                and (name in self.reinterpreted or isinstance(entry, str))
            )
        ]

    def shown(self, name: str, place: Place, index: int) -> range:
        """The numbers that an entry may show: its own, its letter's, or for a `?` any."""
        cipher, entries = self.puzzle.genre.cipher, self.puzzle.clues[name][place].entries
        entry, least = entries[index], self.puzzle.clues[name][place].least
        if isinstance(entry, int):
            return range(entry, entry + 1)
        if entry == "?":
            low, high = self._ranges[name]
            return range(max(low, least), high + 1)
        if cipher is None or cipher.name not in self.answer:
            raise Undecided
        code = self.answer[cipher.name].get(places.letter(entry), -1)
        return range(max(code, least), code + 1)

    def shown_at(self, name: str, place: Place) -> Collection[int | tuple[int, ...]]:
        """The numbers that the clue at a place may show, or in a grid of lists the lists."""
        entries = self.puzzle.clues[name].get(place, Clue()).entries
        each = [self.shown(name, place, index) for index in range(len(entries))]
        return () if not each else set(product(*each)) if self.puzzle.genre.givens[name].form == "list" else each[0]

    def meant(self, name: str, shown: Iterable[int]) -> set[int]:
        """The numbers that any of these shown ones may stand for."""
        limits = self.puzzle.genre.givens[name].limits
        meant = {n for each in shown for n in self.meanings(each)} if name in self.reinterpreted else set(shown)
        return {n for n in meant if n >= 0 and (not limits or limits[0] <= n <= limits[1])}

    def candidates(self, name: str, place: Place, index: int) -> range | set[int]:
        """The numbers that an entry may stand for."""
        given = self.puzzle.genre.givens[name]
        if given.form == "letter":
            return range(1, 27)
        shown = self.shown(name, place, index)
        if name not in self.reinterpreted and self.puzzle.clues[name][place].entries[index] == "?":
            return shown
        return self.meant(name, shown)
