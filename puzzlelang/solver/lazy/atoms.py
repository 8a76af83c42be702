"""The atoms that lazy rules read, as the solver's literals, and one total assignment to them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from puzzlelang.board.places import Place
from puzzlelang.compiler import predicates
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Answer, Guesses

Reason = frozenset[int]
"""Literals that are true now. Whatever they are the reason for holds in every assignment that makes them true."""

Entry = tuple[str, Place, int]
"""A place of an unknown grid, with index 0, or one entry of a clue that does not show its number."""

Lookup = Callable[[str, int], Iterable[tuple[Sequence[int], int]]]
"""From a predicate and its arity, the arguments and the literal of each atom that can hold."""

ALWAYS: Reason = frozenset()


def together(reasons: Iterable[Reason]) -> Reason:
    return ALWAYS.union(*reasons)


def shortest(reasons: Iterable[Reason]) -> Reason:
    """The shortest of the reasons. None is asked for after one of a single literal."""
    seen = []
    for reason in reasons:
        seen.append(reason)
        if len(reason) <= 1:
            break
    return min(seen, key=len)


class Atoms:
    """The literals of some grids and switches.

    `values` has one for each value that an entry may take, and `filled` one for each place where a grid may hold any.
    """

    def __init__(self, lookup: Lookup, genre: Genre, grids: Iterable[str], switches: Iterable[tuple[str, int]]) -> None:
        self.values: dict[Entry, dict[int, int]] = {}
        self.filled: dict[str, dict[Place, int]] = {}
        for name in sorted(grids):
            if name in genre.givens:
                for (place, index, number), literal in lookup(predicates.meant(name), 3):
                    self.values.setdefault((name, place, index), {})[number] = literal
                continue
            self.filled[name] = {place: literal for (place,), literal in lookup(predicates.found(name), 1)}
            unknown = genre.unknowns[name]
            if unknown.form in ("number", "symbols") or unknown.double:
                for (place, number), literal in lookup(predicates.found(name), 2):
                    self.values.setdefault((name, place, 0), {})[number] = literal
            else:
                self.values |= {(name, place, 0): {1: literal} for place, literal in self.filled[name].items()}
        self.switches = {
            (name, *numbers): literal for name, arity in switches for numbers, literal in lookup(name, arity)
        }
        tables = [*self.values.values(), *self.filled.values()]
        self.literals = sorted({literal for table in tables for literal in table.values()} | {*self.switches.values()})


class Assignment:
    """A value for every literal, and the grids that this makes. Parts stand at their links, as a line does."""

    def __init__(self, atoms: Atoms, true: set[int], settled: Callable[[int], bool]) -> None:
        self.atoms, self.true, self._settled = atoms, true, settled
        self._reasons: dict[int, Reason] = {}
        self.answer: Answer = {name: {} for name in atoms.filled}
        self.guesses: Guesses = {}
        for (name, place, index), literals in atoms.values.items():
            for number, literal in literals.items():
                if literal not in true:
                    continue
                if name in self.answer:
                    self.answer[name][place] = number
                else:
                    self.guesses[name, place, index] = number

    def reason(self, literal: int) -> Reason:
        """The literal or its negation, whichever is true. One that the solver has settled for good is left out."""
        if literal not in self._reasons:
            held = literal if literal in self.true else -literal
            self._reasons[literal] = ALWAYS if self._settled(literal) else frozenset({held})
        return self._reasons[literal]

    def why_filled(self, name: str, place: Place) -> Reason:
        """Why an unknown grid has a value at the place, or why it has none."""
        literal = self.atoms.filled[name].get(place)
        return self.why_value((name, place, 0)) if literal is None else self.reason(literal)

    def why_value(self, entry: Entry) -> Reason:
        """Why an entry has the value that it has, or none."""
        literals = self.atoms.values.get(entry, {}).values()
        return together(map(self.reason, [literal for literal in literals if literal in self.true] or literals))

    def why_values(self, entry: Entry, numbers: Iterable[int]) -> Reason:
        """Why an entry does or does not have each of these values."""
        literals = self.atoms.values.get(entry, {})
        return together(self.reason(literals[number]) for number in numbers if number in literals)

    def why_grid(self, name: str) -> Reason:
        """Why all of a grid is as it is."""
        return together(self.why_value(entry) for entry in self.atoms.values if entry[0] == name)
