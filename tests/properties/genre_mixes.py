"""Cases made from the shipped genres: rules dropped, added or slightly changed, and modifiers stacked.

These have the shapes that the optimisations look for, and near misses of them.
"""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice
from pathlib import Path

from brute_force import domains, readings, size
from comparing import ALL_OFF, ALL_ON
from phrase_book import definitions
from random_cases import Case, Unsuitable, check_compiles_fast, few_readings, first_suitable, within_reach
from random_puzzles import narrowed, random_clue, random_puzzle
from random_specs import MODIFIERS, Writer, header
from spec_text import body_start, statements, without_unused

from puzzlelang import evaluator, parse_genre
from puzzlelang.compiler import Options
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.solver.search import Search
from puzzlelang.support import resources

WORDINGS = resources.PACKAGE.parent / "benchmarks" / "wordings"
_CORE = (resources.PACKAGE.parent / "tests" / "core-genres.txt").read_text("utf-8").split()
# `specs` has the structures that some strategy looks for and no core genre has.
_FOLDERS = (resources.EXAMPLES / "variants", Path(__file__).with_name("specs"), WORDINGS)
GENRES = [resources.GENRES / f"{name}.rules" for name in _CORE]
GENRES += [path for folder in _FOLDERS for path in sorted(folder.glob("*.rules"))]
PUZZLES_PER_SPEC = 8
SMALL = ((1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (3, 3), (3, 4), (4, 3), (4, 4))
LARGER = ((3, 3), (3, 4), (4, 3), (4, 4), (4, 4), (3, 5))
_NEAR_MISSES = (
    (r" = ", (" <= ", " >= ", " != ")),
    (r" <= ", (" = ", " < ", " >= ")),
    (r"\b[1-4]\b", ("0", "1", "2", "3")),
    (r"\b(shaded|clues|line)\b(?!\()", (r"(not \1)", r"(\1 - first(every(\1)))", r"step(\1, east)")),
    (r"\bnot ", ("",)),
    (r"\bwhile\b", ("until",)),
    (r"\buntil\b", ("while",)),
    (r" and ", (" or ",)),
    (r" & ", (" + ", " - ")),
    (r"\bfor each (?=[^:]*:)", ("for some ",)),
    (r"\bborder\b", ("clues", "(border - step(cells, south))")),
    (r"\brays\(c\)", ("ray(c, {east, south})", "ray(c, diagonals)")),
    (r"\bneighbours\b", ("touching",)),
    (r"\bloop\(", ("path(", "connected(", "crossing_loop(")),
    (r" in any order", ("",)),
    (r"\bcounts c, ", ("counts ",)),
)
_SOME_CELLS = "step(cells, {east, south})"
_OTHER_GRIDS = (
    (r"^(find \w+: number from) 1", (r"\1 0", r"\1 2", r"\1 -1")),
    (r"^(find \w+: number .*) on ", (r"\1 or blank on ",)),
    (r"^(find \w+: number .*) on cells$", (rf"\1 on {_SOME_CELLS}",)),
    (r"^(find \w+: cells)$", (rf"\1 on {_SOME_CELLS}",)),
    (r"^(find \w+:) (links between \w+)$", (r"\1 double \2", r"\1 \2 with diagonals")),
    (r"^find (\w+): cells$", (r"find hidden \1: cells\nfind seen = step(\1, east)",)),
    (r"^(given \w+: (number|list)) on cells$", (r"\1 from 1 to 3 on cells", r'\1 or spot "o" on cells')),
    (r"^(given \w+): regions$", (r"\1: cages",)),
)


def small_puzzle(rng, genre):
    """A puzzle that brute force can settle."""
    return within_reach(rng, *_solved(rng, genre, SMALL), effort=3)


def unmarked_puzzle(rng, genre):
    """A puzzle so small that it needs no marks. It may well have no answer."""
    puzzle = random_puzzle(rng, genre, ((1, 4), (2, 2), (2, 3), (3, 2)))
    ways = few_readings(puzzle)
    if len(ways) * size(domains(puzzle, ways)) > 256:
        raise Unsuitable
    return puzzle


def larger_puzzle(rng, genre):
    """A puzzle with too few marks for brute force."""
    puzzle, planted = _solved(rng, genre, LARGER)
    choices = domains(puzzle, list(islice(readings(puzzle), 1)))
    return narrowed(rng, puzzle, choices, planted, 2 ** rng.randint(10, 22))[0]


def genre_case(seed, draw_puzzle=small_puzzle):
    """The genres take turns, and some seeds in a row share a spec. One that yields no puzzle gives way to another."""
    attempts = count()

    def draw(rng):
        spec, genre = _spec(seed // PUZZLES_PER_SPEC, f"{draw_puzzle.__name__} {next(attempts) // 12}")
        unmarked = draw_puzzle is small_puzzle and not genre.wraps and rng.random() < 0.05
        return Case(spec, (unmarked_puzzle if unmarked else draw_puzzle)(rng, genre))

    return first_suitable(draw, seed)


def larger_case(seed):
    return genre_case(seed, larger_puzzle)


@lru_cache(maxsize=8)
def _spec(turn, attempt):
    def draw(rng):
        spec = mixed_spec(rng, GENRES[turn % len(GENRES)])
        return spec, parse_genre(spec)

    return first_suitable(draw, f"{turn} {attempt}")


def mixed_spec(rng, source):
    title, *lines = statements(source.read_text("utf-8"))
    original = parse_genre("\n".join([title, *lines]))
    if rng.random() < 0.3:
        dropped = rng.choice(original.rules).name
        kept = [line for line in lines if not re.match(rf"(replace )?(rule|clue) {dropped} ", line)]
        lines = without_unused(kept + [f"drop rule {dropped}"] * (kept == lines))
    for changes, start in ((_NEAR_MISSES, body_start), (_OTHER_GRIDS, lambda _: 0)):
        if rng.random() < 0.3 and (misses := list(_changed_lines(rng, lines, changes, start))):
            index, lines[index] = rng.choice(misses)
    if rng.random() < 0.2:
        writer = Writer(rng, original)
        is_rule = rng.random() < 0.7
        added = writer.rule() if is_rule else writer.probe()
        lines += [*(line for line in definitions(original) if line.split()[1] in added), added]
        grown = parse_genre("\n".join([title, *lines]))
        check_compiles_fast([grown.rules[-1].truth if is_rule else grown.shown[-1].formula])
    modifiers = [name for name in MODIFIERS if rng.random() < (0.2 if name == "holes" else 0.1)]
    return "\n".join([header(title, modifiers), *lines])


def _changed_lines(rng, lines, changes, start):
    for index, line in enumerate(lines):
        for pattern, replacements in changes:
            for match in re.compile(pattern).finditer(line, start(line)):
                yield index, line[: match.start()] + match.expand(rng.choice(replacements)) + line[match.end() :]


def _solved(rng, genre, sizes):
    """A puzzle with an answer to build on: the solver picks the numbers, and a few are then spoilt."""
    puzzle = random_puzzle(rng, genre, sizes, vague=rng.choice((0.5, 1, 1)))
    evaluator.validate(puzzle)
    # The plain program has a say too, lest an optimisation that loses every answer should only lose the case.
    off = ALL_OFF if len(puzzle.board.cells) <= 9 and rng.random() < 0.5 else ALL_ON
    settings, found = ["--solve-limit=2000", f"--models={rng.choice((1, 4, 20))}"], []
    search = Search(puzzle, Options(off=off), settings=settings)
    search.control.solve(on_model=lambda model: found.append(search.read(model)))
    if not found:
        raise Unsuitable
    planted, guesses = found[-1]
    return _revealed(rng, puzzle, planted, guesses), planted


def _revealed(rng, puzzle, planted, guesses):
    evaluation, genre = Evaluation(puzzle, planted, guesses), puzzle.genre
    for rule in genre.rules:
        evaluation.value(rule.truth)  # lets each `?` that has no guess take the number measured

    def entry(key, shown):
        meant = evaluation.givens.guesses.get(key)
        if shown != "?" or meant is None or rng.random() < 0.12:
            return shown
        return abs(meant + rng.choice((-1, 1))) if genre.meanings else meant

    def clue(name, place, old):
        if old.entries and rng.random() < 0.04:
            return random_clue(rng, genre, genre.givens[name])
        entries = tuple(entry((name, place, index), shown) for index, shown in enumerate(old.entries))
        return old if genre.givens[name].arrows and not old.arrow else old._replace(entries=entries)

    grids = puzzle.clues.items()
    return replace(puzzle, clues={name: {at: clue(name, at, old) for at, old in grid.items()} for name, grid in grids})
