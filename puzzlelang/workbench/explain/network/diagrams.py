"""Layered decision diagrams: sums, runs and tables, of which every value without a use is found."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from puzzlelang.workbench.explain.network.terms import (
    ALWAYS,
    Atom,
    Candidates,
    Literal,
    Removals,
    Term,
    Variable,
    values_among,
)

MOST_EDGES = 50_000
MOST_ROWS = 2**16


class TooLarge(Exception):
    """A diagram would have more than `MOST_EDGES`."""


class Layers(NamedTuple):
    """`edges[part][state][value]` is the next state. The states after the last part stand for the `results`."""

    edges: tuple[tuple[tuple[int, ...], ...], ...]
    results: tuple[Any, ...]


class Diagram(Term):
    """A function of several terms, which reads them one after another."""

    def __init__(self, parts: Sequence[Term], layers: Layers) -> None:
        self.parts, self.layers, self.values = parts, layers, layers.results
        self._widths = [*map(len, layers.edges[1:]), len(layers.results)]

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        reached, self._passes = [worlds], []
        for part, layer, width in zip(self.parts, self.layers.edges, self._widths, strict=True):
            choices = [choice for choice in enumerate(part.possible(can, worlds)) if choice[1]]
            self._passes.append((part, layer, reached, choices))
            following = [0] * width
            for mask, targets in zip(reached, layer, strict=True):
                if mask:
                    for value, open_in in choices:
                        following[targets[value]] |= mask & open_in
            reached = following
        self._reached = reached
        return reached

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        bound = 0
        for mask, reached_in in zip(banned, self._reached, strict=True):
            bound |= mask & reached_in
        if not bound:
            return
        useful = [bound & ~mask for mask in banned]
        for part, layer, reached, choices in reversed(self._passes):
            before, used = [0] * len(layer), [0] * len(part.values)
            for state, mask in enumerate(reached):
                if mask:
                    targets = layer[state]
                    for value, open_in in choices:
                        if through := useful[targets[value]] & mask & open_in:
                            before[state] |= through
                            used[value] |= through
            useful, bans = before, [0] * len(used)
            for value, open_in in choices:
                bans[value] = bound & open_in & ~used[value]
            if any(bans):
                part.ban(bans, can, out)


class FlatDiagram(Term):
    """A truth's diagram over variables, which is never negated. So only its ways to True are kept, in one flat list."""

    def __init__(self, diagram: Diagram) -> None:
        self.parts, atoms = diagram.parts, list(map(_atoms, diagram.parts))
        self._size, edges = _ways_to_true(diagram.layers)
        self._edges = [(source, atoms[part][value], target) for source, part, value, target in edges]
        self._atoms = [atom for each in atoms for atom in each]

    @staticmethod
    def suits(diagram: Diagram) -> bool:
        parts = diagram.parts
        return len(diagram.scope) == len(parts) and all(isinstance(part, Literal | Variable) for part in parts)

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        self._reached = reached = [0] * self._size
        reached[-1] = worlds
        for source, atom, target in self._edges:
            if mask := reached[source]:
                reached[target] |= mask & can[atom]
        return [worlds, reached[0]]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        reached, useful, used = self._reached, [0] * self._size, dict.fromkeys(self._atoms, 0)
        useful[0] = bound = banned[0]
        for source, atom, target in reversed(self._edges):
            if useful[target] and (mask := useful[target] & can[atom] & reached[source]):
                useful[source] |= mask
                used[atom] |= mask
        out += [(atom, gone) for atom, mask in used.items() if (gone := (can[atom] & bound) ^ mask)]


@lru_cache(maxsize=1024)
def _ways_to_true(layers: Layers) -> tuple[int, list[tuple[int, int, int, int]]]:
    """How many states lead to True, and each edge between them: its source, part, value and target.

    The states are numbered afresh, from True as 0 back to the start as the last.
    """
    edges, alive, size = [], {int(True): 0}, 1
    for part, layer in reversed(list(enumerate(layers.edges))):
        before: dict[int, int] = {}
        for state, targets in enumerate(layer):
            for value, target in enumerate(targets):
                if target in alive:
                    edges.append((before.setdefault(state, size + len(before)), part, value, alive[target]))
        alive, size = before, size + len(before)
    return size, edges[::-1]


def _atoms(part: Term) -> Sequence[Atom]:
    return (part.atom ^ 1, part.atom) if isinstance(part, Literal) else part.scope[0].atoms


@lru_cache(maxsize=4096)
def folded(domains: tuple[tuple[Any, ...], ...], step: Callable[[Any, Any], Hashable], start: Hashable) -> Layers:
    """The diagram of `functools.reduce`, over one value from each domain."""
    states, edges, size = [start], [], 0
    for domain in domains:
        size += len(states) * len(domain)
        if size > MOST_EDGES:
            raise TooLarge
        following: dict[Hashable, int] = {}
        edges.append(
            tuple(
                tuple(following.setdefault(step(state, value), len(following)) for value in domain) for state in states
            )
        )
        states = list(following)
    return Layers(tuple(edges), tuple(states))


@lru_cache(maxsize=4096, typed=True)
def relabelled(layers: Layers, *results: Any) -> Layers:
    """The smallest diagram that has these results in the place of the old ones."""
    values = values_among(results)
    renamed, edges = [values.index(result) for result in results], []
    for layer in reversed(layers.edges):
        merged: dict[tuple[int, ...], int] = {}
        renamed = [merged.setdefault(tuple(renamed[target] for target in targets), len(merged)) for targets in layer]
        edges.append(tuple(merged))
    return Layers(tuple(reversed(edges)), values)


def fits_a_table(truth: Term) -> bool:
    scope = truth.scope
    return len(scope) < MOST_ROWS.bit_length() and prod(len(variable.values) for variable in scope) <= MOST_ROWS


def tabulated(truth: Term, blank: Candidates) -> Diagram:
    """The truth as a table of its variables, which misses nothing where one of them stands in it twice.

    It is evaluated once, with a world for each row. `blank` is scratch space.
    """
    sizes = tuple(len(variable.values) for variable in truth.scope)
    every_row = (1 << prod(sizes)) - 1
    blank[ALWAYS] = every_row
    for variable, masks in zip(truth.scope, _columns(sizes), strict=True):
        blank[variable.atoms.start : variable.atoms.stop] = masks
    return Diagram(truth.scope, _table(sizes, truth.possible(blank, every_row)[True]))


@lru_cache(maxsize=64)
def _columns(sizes: tuple[int, ...]) -> list[list[int]]:
    """For each variable and value, the rows that have it. The first variable changes most slowly."""
    rows = period = prod(sizes)
    columns = []
    for size in sizes:
        stretch = period // size
        first = int(("0" * (period - stretch) + "1" * stretch) * (rows // period), 2)
        columns.append([first << index * stretch for index in range(size)])
        period = stretch
    return columns


@lru_cache(maxsize=4096)
def _table(sizes: tuple[int, ...], true_rows: int) -> Layers:
    """A state is what is left of the table after the values so far."""
    states, rows, edges = [true_rows], prod(sizes), list[tuple[tuple[int, ...], ...]]()
    for size in sizes:
        rows //= size
        following = {0: 0, 1: 1} if len(edges) == len(sizes) - 1 else {}
        slices = ([(state >> (index * rows)) & ((1 << rows) - 1) for index in range(size)] for state in states)
        edges.append(tuple(tuple(following.setdefault(rest, len(following)) for rest in each) for each in slices))
        states = list(following)
    return Layers(tuple(edges), (False, True))
