"""One puzzle, grounded in clingo, in this process."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import clingo

from puzzlelang.board import places
from puzzlelang.compiler import DEFAULTS, Options, Program, compile_genre, facts, needed, predicates
from puzzlelang.compiler.program import Purpose, Signature
from puzzlelang.diagnostics import InternalError, LimitError
from puzzlelang.model.puzzle import Answer, Guesses, Puzzle
from puzzlelang.solver import controls
from puzzlelang.solver.controls import ControlSetup
from puzzlelang.support.limits import MAX_THREADS

if TYPE_CHECKING:
    from puzzlelang.solver.lazy import Propagator

# Turning small aggregates into clauses pays in a long search, or in many. One on a small board is nearly always short.
FOR_LONG_SEARCHES, _SMALL_BOARD = "--trans-ext=dynamic", 200
_ATOM = re.compile(r"([\w']+)\((\d+)(?:,(-?\d+))?(?:,(-?\d+))?\)")


class Search:
    """`extra` is further ASP text, and `settings` are further options for clingo.

    A `lean` search may lack atoms for some values of a number grid, and so suits only those who read whole answers.
    """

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
        self.puzzle, self.program = puzzle, compile_genre(puzzle.genre, options)
        self.propagator = _propagator(puzzle, self.program)
        self._load(_arguments(puzzle, threads, settings), lean, extra)

    def _load(self, arguments: tuple[str, ...], lean: bool, extra: str) -> None:
        text, present = facts(self.program, self.puzzle)
        self._start(ControlSetup(arguments, _rules(self.program, present, "answers" if lean else "probing")))
        self.ground(extra + text)

    def _start(self, setup: ControlSetup) -> None:
        self.setup = setup
        self.control, self.messages = controls.take(setup)
        if self.propagator:
            self.control.register_propagator(self.propagator)

    def ground(self, text: str, part: str = "base") -> None:
        if self.propagator:
            self.propagator.forget()
        try:
            self.control.add(part, [], text)
            self.control.ground([(part, [])])
        except RuntimeError as error:
            raise self._explained(error) from None
        if self.messages:
            raise InternalError(f"a bug in puzzlelang: its program drew a warning ({self.messages[0]})")

    def models(self, limit: int = 0, assumptions: Sequence[int] = ()) -> Iterator[clingo.Model]:
        """A model for each different answer, up to `limit` if that is not 0. Each is valid until the next."""
        yield from filter(None, self.attempts(limit, assumptions))

    def attempts(
        self, limit: int, assumptions: Sequence[int] = (), interval: float | None = None
    ) -> Iterator[clingo.Model | None]:
        """The same as `models`, with a None each time that `interval` seconds pass without one."""
        self.control.configuration.solve.models = limit  # type: ignore[union-attr]
        try:
            with self.control.solve(list(assumptions), yield_=True, async_=interval is not None) as handle:
                found = 0
                while True:
                    handle.resume()
                    while interval is not None and not handle.wait(interval):
                        yield None
                    if (model := handle.model()) is None:
                        break
                    found += 1
                    yield model
                complete = 0 < limit == found or handle.get().exhausted
        except RuntimeError as error:
            raise self._explained(error) from None
        if not complete:
            raise InternalError("a bug in puzzlelang: the search ended before it had tried everything")

    def answers(self, limit: int = 0, assumptions: Sequence[int] = ()) -> Iterator[tuple[Answer, Guesses]]:
        """Each different answer, with one choice of its hidden grids and vague entries."""
        return map(self.read, self.models(limit, assumptions))

    def read(self, model: clingo.Model) -> tuple[Answer, Guesses]:
        genre, board = self.puzzle.genre, self.puzzle.board
        answer: Answer = {name: {} for name in genre.unknowns}
        grids = {named(name): answer[name] for name in answer for named in (predicates.found, predicates.summand)}
        vague = {predicates.meant(name): name for name in genre.givens}
        guesses: Guesses = {}
        for name, place, second, third in map(_parsed, model.symbols(shown=True)):
            if name in grids:
                grids[name][place] = grids[name].get(place, 0) + second
            elif name in vague:
                guesses[vague[name], place, second] = third
        for name, unknown in genre.unknowns.items():
            if unknown.form == "parts":
                answer[name] = board.parts(board.places(places.LINKS) - answer[name].keys())
        return answer, guesses

    def _explained(self, error: RuntimeError) -> Exception:
        if "bad_alloc" in str(error):
            return MemoryError()
        if "overflow" in str(error).lower() or "too large" in str(error).lower():
            return LimitError("a sum in these rules grows too large for the solver", hint="use a smaller range")
        return InternalError(f"a bug in puzzlelang: its program was refused ({' '.join(self.messages[:1]) or error})")


def _propagator(puzzle: Puzzle, program: Program) -> Propagator | None:
    if not program.lazy:
        return None
    from puzzlelang.solver.lazy import Propagator

    return Propagator(puzzle, program.lazy)


@lru_cache(maxsize=2**14)
def _parsed(atom: clingo.Symbol) -> tuple[str, int, int, int]:
    """The name and three numbers, with 1 for any that is missing. Asking clingo for each part takes far longer."""
    found = _ATOM.fullmatch(str(atom))
    return (found[1], int(found[2]), int(found[3] or 1), int(found[4] or 1)) if found else ("", 1, 1, 1)


def _arguments(puzzle: Puzzle, threads: int, settings: Sequence[str]) -> tuple[str, ...]:
    """Clingo's options; the settings win."""
    if threads > 1:
        threads = min(threads, MAX_THREADS, os.cpu_count() or 1)
    chosen = [
        "--project",
        "--warn=no-atom-undefined",
        "--eq=0",  # clingo 5.8's merging of equivalent atoms can let a flood hold itself up, which gives false answers
        FOR_LONG_SEARCHES if len(puzzle.board.cells) > _SMALL_BOARD else "--trans-ext=no",
        *([f"--parallel-mode={threads}"] if threads > 1 else []),
    ]
    return tuple({option.partition("=")[0]: option for option in (*chosen, *settings)}.values())


@lru_cache(maxsize=32)
def _rules(program: Program, facts: frozenset[Signature], purpose: Purpose) -> str:
    return "".join(section.text for section in needed(program, facts, purpose))
