"""A puzzle as facts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from puzzlelang.analysis.ranges import clue_ranges
from puzzlelang.board import places
from puzzlelang.compiler import predicates
from puzzlelang.compiler.program import Program, Signature
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.puzzle import Puzzle

Fact = tuple[Any, ...]
"""A predicate's name, and its arguments."""


def facts(program: Program, puzzle: Puzzle) -> tuple[str, frozenset[Signature]]:
    """The facts that the program reads, and their predicates. With open grids the caller may add any."""
    rows: dict[Signature, list[Fact]] = defaultdict(list)
    for fact in _facts(program, puzzle):
        rows[fact[0], len(fact) - 1].append(fact)
    rows = {predicate: facts for predicate, facts in rows.items() if predicate in program.reads}
    for name, table in program.tables.items():
        if listed := [(name, *row) for row in table.of(puzzle)]:
            rows[name, len(listed[0]) - 1] = listed
    text = size(puzzle.board.rows, puzzle.board.columns)
    for (_, arity), facts in rows.items():
        pattern = f"%s({','.join(['%s'] * arity)}).\n"
        text += "".join([pattern % fact for fact in facts])
    return text, frozenset(rows).union(program.reads if program.options.open else ())


def size(rows: int, columns: int) -> str:
    return f"#const rows = {rows}. #const columns = {columns}.\n"


def _facts(program: Program, puzzle: Puzzle) -> Iterator[Fact]:
    genre = puzzle.genre
    yield from (("hole", hole) for hole in sorted(puzzle.board.holes))
    if genre.cipher:
        yield from (("letter", letter) for letter in sorted(puzzle.letters()))
        yield "letter_range", *clue_ranges(puzzle)[genre.cipher.name]
    for given in genre.givens.values():
        if given.name not in program.options.open and given.form != "holes":
            yield from given_facts(program, puzzle, given)
    for index, unknown in enumerate(genre.unknowns.values()):
        yield from _marks(puzzle, index, unknown)


def given_facts(program: Program, puzzle: Puzzle, given: Given) -> Iterator[Fact]:
    name, tokens = given.name, [symbol.token for symbol in given.symbols]
    holds, figure = predicates.given(name), predicates.figure(name)
    for key, cells in puzzle.figures.get(name, {}).items():
        yield figure, key
        if (figure, 2) in program.reads:
            yield from ((figure, key, cell) for cell in cells)
        if (figure, 3) in program.reads:
            yield from ((figure, key, index, cell) for index, cell in enumerate(cells, 1))
    yield from ((predicates.inner(name), link) for link in sorted(puzzle.inner_borders.get(name, ())))
    reinterpreted = puzzle.genre.meanings is not None and name in puzzle.genre.clue_grids
    for place, clue in puzzle.clues[name].items():
        if clue.symbol is not None:
            yield predicates.symbol(name), place, tokens.index(clue.symbol)
        if not clue.is_symbol or given.form == "symbols":
            yield holds, place
        for way in (clue.arrow,) if clue.arrow else clue.ways:
            yield predicates.arrow(name), place, way.code
        for index, entry in enumerate(clue.entries):
            if given.form == "letter" and entry != "?":
                yield holds, place, places.letter_number(str(entry))
            elif isinstance(entry, int) and not reinterpreted:
                yield (holds, place, index, entry) if given.form == "list" else (holds, place, entry)
            elif name not in program.lone or entry != "?":
                yield predicates.vague(name), place, index
                yield _shown(puzzle, given, place, index)


def _shown(puzzle: Puzzle, given: Given, place: int, index: int) -> Fact:
    """What a vague entry may show: a range of numbers, or a letter's number if that is large enough."""
    entries, grid = puzzle.clues[given.name][place].entries, list(puzzle.genre.givens).index(given.name)
    entry, least = entries[index], puzzle.clues[given.name][place].least
    if isinstance(entry, int):
        return "shows", grid, place, index, entry, entry
    if entry != "?":
        return "shows_letter", grid, place, index, places.letter(entry), least
    low, high = (1, 26) if given.form == "letter" else clue_ranges(puzzle)[given.name]
    return "shows", grid, place, index, max(low, least), high


def _marks(puzzle: Puzzle, index: int, unknown: Unknown) -> Iterator[Fact]:
    labels: dict[frozenset[int | None], int] = {}
    for place, allowed in puzzle.marks.get(unknown.name, {}).items():
        if unknown.form == "parts" and place in puzzle.board.cells:
            yield "labelled", index, place, labels.setdefault(allowed, len(labels))
            continue
        yield "marked", index, place
        for value in allowed:
            yield ("may_be_blank", index, place) if value is None else ("may_be", index, place, value)
