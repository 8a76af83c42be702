"""Makes a failing case as small as it can."""

import re
from dataclasses import replace

from random_cases import Case
from spec_text import body_start, phrase_spans, without_unused

from puzzlelang import parse_genre
from puzzlelang.board import places
from puzzlelang.diagnostics import PuzzlelangError

_SIMPLEST = ("1", "true", "cells", "shaded", "east", "links", "line")


def shrink(case, fails):
    """The smallest case found on which `fails` is still true."""
    while True:
        smaller = next((each for each in _smaller(case) if fails(each)), None)
        if smaller is None:
            return case
        case = smaller


def _smaller(case):
    yield from (Case(case.spec, puzzle) for puzzle in _smaller_puzzles(case.puzzle))
    for lines in _smaller_specs(case.spec.splitlines(), case.puzzle.genre):
        spec = "\n".join(without_unused(lines))
        try:
            yield Case(spec, _under(case.puzzle, parse_genre(spec)))
        except PuzzlelangError:
            continue


def _smaller_specs(lines, genre):
    title = lines[0]
    head, _, stack = title.partition(" with ")
    for modifier in filter(None, stack.split(", ")):
        rest = ", ".join(name for name in stack.split(", ") if name != modifier)
        yield [f"{head} with {rest}" if rest else head, *lines[1:]]
    for index in range(1, len(lines)):
        if not lines[index].startswith(("drop ", "replace ")):
            yield lines[:index] + lines[index + 1 :]
    if " extends " in title:
        yield from ([*lines, f"drop rule {rule.name}"] for rule in genre.rules)
    for index, line in enumerate(lines):
        start = body_start(line)
        for begin, end in [(start + 1, len(line)), *phrase_spans(line, start)]:
            inner = [line[a:b] for a, b in phrase_spans(line[:end], begin)] if begin < end else []
            for phrase in sorted({*inner, *_SIMPLEST}, key=lambda text: (len(text), text)):
                if len(phrase) < end - begin and not re.fullmatch(r"[a-z]+", line[begin:end]):
                    yield [*lines[:index], line[:begin] + phrase + line[end:], *lines[index + 1 :]]


def _under(puzzle, genre):
    """The puzzle as one of a genre that may lack some of its grids and modifiers."""
    if (puzzle.board.holes and not genre.has_holes) or (puzzle.letters() and not genre.cipher):
        raise PuzzlelangError("the puzzle needs that modifier")
    board = replace(puzzle.board, wraps=genre.wraps)

    def kept(grids, names):
        return {name: grid for name, grid in grids.items() if name in names}

    if board != puzzle.board and any(
        place not in board.places(places.EVERYWHERE | places.ALL_LINKS | places.ALL_EDGES)
        for grid in (*puzzle.clues.values(), *puzzle.marks.values())
        for place in grid
        if place < places.letter("A")
    ):
        raise PuzzlelangError("the puzzle needs its torus")
    clues, figures = kept(puzzle.clues, genre.givens), kept(puzzle.figures, genre.givens)
    return replace(
        puzzle, genre=genre, board=board, clues=clues, figures=figures, marks=kept(puzzle.marks, genre.unknowns)
    )


def _smaller_puzzles(puzzle):
    for name, clues in puzzle.clues.items():
        given = puzzle.genre.givens[name]
        for place, clue in clues.items() if given.form != "holes" else ():
            if not given.full and given.kind != places.WHOLE:
                yield replace(puzzle, clues=puzzle.clues | {name: {at: clues[at] for at in clues if at != place}})
            if given.form != "letter" and any(isinstance(entry, str) for entry in clue.entries) and not given.arrows:
                plain = clue._replace(entries=tuple(1 if isinstance(each, str) else each for each in clue.entries))
                yield replace(puzzle, clues=puzzle.clues | {name: clues | {place: plain}})
