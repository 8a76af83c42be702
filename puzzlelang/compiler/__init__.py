"""From a checked genre to ASP: a plan in normal form, strategies, lowering to logic, and rules from templates."""

from __future__ import annotations

from functools import lru_cache

from puzzlelang.compiler.facts import facts
from puzzlelang.compiler.options import Options
from puzzlelang.compiler.program import LazyRule, Program, SolverAtom, needed
from puzzlelang.model.genre import Genre
from puzzlelang.support import cache
from puzzlelang.support.limits import allow_nesting

__all__ = ["LazyRule", "Options", "Program", "SolverAtom", "compile_genre", "facts", "needed"]

DEFAULTS = Options()


@lru_cache(maxsize=32)
def compile_genre(genre: Genre, options: Options = DEFAULTS) -> Program:
    key = cache.key(
        "program", genre.fingerprint, [sorted(each) if isinstance(each, frozenset) else each for each in options]
    )
    program: Program | None = cache.load(key)
    if program is None:
        from puzzlelang.compiler.pipeline import compile_program

        allow_nesting()
        program = compile_program(genre, options)
        cache.store(key, program)
    return program
