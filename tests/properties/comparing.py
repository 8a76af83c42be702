"""Holds the compiled program's answers to those that the evaluator accepts."""

from functools import lru_cache, wraps
from unittest.mock import patch

from brute_force import accepted, canonical

from puzzlelang import evaluator, formats
from puzzlelang.compiler import PASSES, Options, compile_genre, passes, tables
from puzzlelang.solver.search import Search
from puzzlelang.support import cache

ALL_ON, ALL_OFF = frozenset(), frozenset(PASSES)
MAX_ANSWERS = 300


class Disagreement(AssertionError):
    """The answers are wrong with the passes in `off` switched off."""

    def __init__(self, message, off):
        super().__init__(f"{message} (passes off: {', '.join(sorted(off)) or 'none'})")
        self.off = off


def program(genre, off):
    """What the compiler makes of a genre, in a form that can be compared. The user's cache folder is left alone."""
    with patch.object(cache, "load", lambda _: None), patch.object(cache, "store", lambda *_: None):
        compiled = compile_genre(genre, Options(off=off))
    return compiled.sections, compiled.lone


@lru_cache(maxsize=1)
def settings(genre):
    """The passes to switch off: none, each, and all. A setting that repeats an earlier program is left out."""
    involved = passes_involved(genre)
    programs = {program(genre, ALL_ON): ALL_ON}
    if program(genre, ALL_OFF) not in programs:
        for off in (*(frozenset({name}) for name in involved), ALL_OFF):
            programs.setdefault(program(genre, off), off)
    return list(programs.values())


def passes_involved(genre):
    """The passes that change the plan or are asked about later. Switching off any other can change nothing."""
    asked = set()

    def watched(step):
        @wraps(step)
        def run(plan):
            asked.discard(step.__name__)
            noted = _notes(plan.lowering)
            result = step(plan)
            if result != plan or _notes(plan.lowering) != noted:
                asked.add(step.__name__)
            return result

        return run

    compile_genre.cache_clear()
    with (
        patch.object(Options, "uses", lambda _, name: asked.add(name) or True),
        patch.object(passes, "ORDER", tuple(map(watched, passes.ORDER))),
    ):
        program(genre, ALL_ON)
    return sorted(asked)


def _notes(lowering):
    """How much the passes have left for lowering to use."""
    return sum(len(each) for each in vars(lowering).values() if isinstance(each, list | dict | set))


def all_answers(puzzle):
    """Each answer with its guesses, as users get them."""
    return list(Search(puzzle).answers())


def solved(puzzle, off, limit):
    """The first answers, by their canonical forms. The evaluator must accept a few of them as they are given."""
    found = {}
    with patch.multiple(tables, _LARGE_REGION=2, _LARGE_COUNT=1):  # else no tiny board would get a counter
        search = Search(puzzle, Options(off=off))
    for answer, guesses in search.answers(limit):
        key = canonical(puzzle, answer)
        if key in found:
            raise Disagreement(f"this answer comes twice:\n{_written(puzzle, key)}", off)
        if len(found) < 2 and not evaluator.accepts(puzzle, answer, guesses):
            raise Disagreement(f"the evaluator rejects this answer, with {guesses}:\n{_written(puzzle, key)}", off)
        found[key] = answer, guesses
    return found


def against_brute_force(puzzle, offs):
    """Raises a `Disagreement` unless each setting gives exactly the accepted answers. Returns their number."""
    return _compare(puzzle, offs, accepted(puzzle))


def against_plain_program(puzzle, offs):
    """The same for a puzzle beyond brute force, with the program of no passes standing in for it."""
    plain = solved(puzzle, ALL_OFF, MAX_ANSWERS)
    if len(plain) == MAX_ANSWERS:
        return None
    for key, (answer, guesses) in plain.items():
        if not evaluator.accepts(puzzle, answer, guesses):
            raise Disagreement(f"the evaluator rejects this answer:\n{_written(puzzle, key)}", ALL_OFF)
    return _compare(puzzle, [off for off in offs if off != ALL_OFF], set(plain))


def _compare(puzzle, offs, expected):
    for off in offs:
        found = solved(puzzle, off, len(expected) + 1).keys()
        for wrong, fault in ((found - expected, "is wrongly found"), (expected - found, "is missed")):
            if wrong:
                raise Disagreement(f"this answer {fault}:\n{_written(puzzle, min(wrong))}", off)
    return len(expected)


def _written(puzzle, key):
    return formats.write_answer(puzzle, {name: dict(values) for name, values in key})
