"""A grounded puzzle, to be asked many questions by assumption."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

import clingo

from puzzlelang.compiler import DEFAULTS, Options, predicates
from puzzlelang.model.puzzle import Answer, Guesses, Puzzle
from puzzlelang.solver.search import FOR_LONG_SEARCHES, Search
from puzzlelang.workbench.boards import shown_grids, values_of
from puzzlelang.workbench.results import Spot

Found = tuple[Answer, Guesses]
Reader = Callable[[clingo.Model], bool | None]
Item = TypeVar("Item")

WITH_PREFERENCES = "--heuristic=Domain"
"""The setting without which `prefer` and `ask_near` have no effect."""

_NEARBY_CONFLICTS = 200
_LAZY_COST = 10  # a conflict over a lazy rule takes about so many times as long
_SETTINGS = ("--project=no", "--models=1", "--sat-prepro=no", FOR_LONG_SEARCHES)


class Probe:
    """A literal is clingo's number for an atom, or the negative of that for its negation."""

    def __init__(
        self,
        puzzle: Puzzle,
        options: Options = DEFAULTS,
        *,
        threads: int = 1,
        lean: bool = False,
        extra: str = "",
        settings: Sequence[str] = (),
    ) -> None:
        self.search = Search(puzzle, options, threads=threads, lean=lean, extra=extra, settings=(*_SETTINGS, *settings))
        self.puzzle, self.control = puzzle, self.search.control
        self.control.enable_cleanup = False
        self.core: list[int] = []
        self._limits: tuple[int, int | None] = 1, None
        self._preferences = 0
        self.true = self.any_of([[]])

    @property
    def size(self) -> int:
        """About how many atoms the ground program has, as `true` is the first to be added to it."""
        return self.true

    @property
    def conflict_cost(self) -> int:
        """What to divide a limit on conflicts by, for a search to take about as long with any program."""
        return _LAZY_COST if self.search.program.lazy else 1

    @property
    def conflicts_met(self) -> int:
        """In the last search."""
        return int(self.control.statistics["solving"]["solvers"]["conflicts"])

    def atoms(self, name: str, arity: int) -> dict[tuple[int, ...], int]:
        """The literal of each atom of a predicate that may hold, by its arguments."""
        found = {}
        for atom in self.control.symbolic_atoms.by_signature(name, arity):
            if literal := self.true if atom.is_fact else atom.literal:
                arguments = str(atom.symbol).removeprefix(f"{name}(").removesuffix(")")  # far quicker than `.arguments`
                found[tuple(map(int, arguments.split(",")))] = literal
        return dict(sorted(found.items()))

    @cached_property
    def choices(self) -> dict[Spot, dict[int | None, int]]:
        """The literal of each value that an unknown grid may have at each place, with None for no value."""
        choices: dict[Spot, dict[int | None, int]] = {}
        for name, unknown in self.puzzle.genre.unknowns.items():
            valued = unknown.form in ("number", "symbols") or unknown.double
            filled = self.atoms(predicates.found(name), 1)
            for place in sorted(self.puzzle.places(unknown.kind)):
                literal = filled.get((place,), -self.true)
                values = {None: -literal} if valued else {None: -literal, 1: literal}
                choices[name, place] = {value: each for value, each in values.items() if each != -self.true}
            if valued:
                for (place, value), literal in self.atoms(predicates.found(name), 2).items():
                    choices[name, place][value] = literal
        return choices

    @cached_property
    def shown(self) -> dict[Spot, dict[int | None, int]]:
        """The choices of the answer grids."""
        return {spot: each for spot, each in self.choices.items() if not self.puzzle.genre.unknowns[spot[0]].hidden}

    def taking(self, values: Mapping[Spot, int | None]) -> list[int]:
        """The literals that say that these places have these values."""
        return [self.choices[spot].get(value, -self.true) for spot, value in values.items()]

    def pinning(self, answer: Answer) -> list[int]:
        """The literals that say that the answer grids are as in this answer."""
        return self.taking(values_of(self.puzzle, shown_grids(self.puzzle.genre, answer)))

    def keeping(self, spot: Spot, allowed: Collection[int | None]) -> list[int]:
        """The literals that say that a place has one of these values."""
        return [-literal for value, literal in self.choices[spot].items() if value not in allowed]

    def any_of(self, ways: Iterable[Sequence[int]]) -> int:
        """A new literal, which holds exactly if all the literals of some way do."""
        with self.control.backend() as backend:
            atom = backend.add_atom()
            for way in ways:
                backend.add_rule([atom], way)
        return int(atom)

    def at_least(self, least: int, literals: Iterable[int]) -> int:
        """A new literal, which holds exactly if so many of these do."""
        with self.control.backend() as backend:
            atom = backend.add_atom()
            backend.add_weight_rule([atom], least, [(literal, 1) for literal in literals])
        return int(atom)

    def forbid(self, literals: Sequence[int]) -> None:
        """From now on, these never all hold."""
        with self.control.backend() as backend:
            backend.add_rule([], literals)

    def prefer(self, literals: Iterable[int], weight: int = 1) -> None:
        """Has the solver try these first, or with a weight of 0 as it likes.

        A later call wins over an earlier one.
        """
        self._preferences += 1
        with self.control.backend() as backend:
            for literal in literals:
                sign = weight if literal > 0 else -weight
                backend.add_heuristic(abs(literal), clingo.HeuristicType.Sign, sign, self._preferences, [])

    def ask(
        self,
        assumptions: Sequence[int] = (),
        conflicts: int | None = None,
        read: Reader | None = None,
    ) -> bool | None:
        """Whether the assumptions can hold, or None if so many conflicts do not tell.

        If they can, `read` has seen a model. If not, `core` has those of them that were enough to fail.
        """
        return self._solve(assumptions, 1, conflicts, read).satisfiable

    def ask_near(self, answer: Answer, assumptions: Sequence[int], conflicts: int | None = None) -> bool | None:
        """As `ask`, but it looks close to an answer first. Under few rules or clues, any other may be hard to find."""
        leanings = [literal for literal in self.pinning(answer) if abs(literal) != self.true]
        self.prefer(leanings)
        found = self.ask(assumptions, _NEARBY_CONFLICTS)
        self.prefer(leanings, weight=0)
        return self.ask(assumptions, conflicts) if found is None else found

    def exhaust(self, assumptions: Sequence[int], conflicts: int, read: Reader) -> bool:
        """Shows `read` one model after another, and says whether so many conflicts were enough for all."""
        return self._solve(assumptions, 0, conflicts, read).exhausted

    def answer(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> Found | None:
        """An answer under the assumptions, with its hidden values."""
        found: list[Found] = []
        self.ask(assumptions, conflicts, lambda model: found.append(self.search.read(model)))
        return found[0] if found else None

    def blamed(self, items: Mapping[Item, Sequence[int]]) -> list[Item]:
        """The items that have a literal in the last core."""
        core = set(self.core)
        return [item for item, literals in items.items() if not core.isdisjoint(literals)]

    def _solve(
        self, assumptions: Sequence[int], models: int, conflicts: int | None, read: Reader | None
    ) -> clingo.SolveResult:
        if (models, conflicts) != self._limits:
            self._limits = models, conflicts
            limits: Any = self.control.configuration.solve
            limits.models, limits.solve_limit = models, f"{'umax' if conflicts is None else min(conflicts, 2**31)},umax"
        self.core = []
        return self.control.solve(assumptions, on_model=read, on_core=self.core.extend)
