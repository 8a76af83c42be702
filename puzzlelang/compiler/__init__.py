"""From a checked genre to ASP: a plan, named passes, lowering to logic, flattening to rules, and templates."""

from __future__ import annotations

from functools import lru_cache

from puzzlelang.compiler.facts import facts, size
from puzzlelang.compiler.options import PASSES, Options
from puzzlelang.compiler.program import LazyRule, Program, SolverAtom
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support import cache
from puzzlelang.support.limits import allow_nesting

__all__ = ["PASSES", "LazyRule", "Options", "Program", "SolverAtom", "compile_genre", "facts", "listing"]

DEFAULTS = Options()


@lru_cache(maxsize=32)
def compile_genre(genre: Genre, options: Options = DEFAULTS) -> Program:
    key = cache.key("program", genre.fingerprint, sorted(options.off), sorted(options.open), options.switches)
    program: Program | None = cache.load(key)
    if program is None:
        from puzzlelang.compiler.assembling import assemble

        allow_nesting()
        program = assemble(genre, options)
        cache.store(key, program)
    return program


def listing(program: Program, puzzle: Puzzle | None) -> str:
    """The program as stock clingo runs it: for one puzzle, or without one whole, with a blank 4x4 board."""
    if puzzle is None:
        return "".join(section.text for section in program.sections if section.feature != "hidden") + size(4, 4)
    text, features = facts(program, puzzle)
    return "".join(section.text for section in program.sections if section.feature in features | {""}) + text
