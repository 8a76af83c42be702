"""Cases made from the shipped genres: rules dropped, added or slightly changed, and modifiers stacked.

These have the shapes that the optimising passes look for, and near misses of them.
"""

import re
from dataclasses import replace
from itertools import islice

from brute_force import domains, readings
from phrase_book import definitions
from random_cases import Case, Unsuitable, first_suitable, within_reach
from random_puzzles import narrowed, random_clue, random_puzzle
from random_specs import MODIFIERS, Writer, header
from spec_text import body_start, statements, without_unused

from puzzlelang import evaluator, parse_genre, resources
from puzzlelang.engine.search import Search
from puzzlelang.errors import PuzzlelangError
from puzzlelang.evaluator.evaluation import Evaluation

GENRES = sorted([*resources.SPECS.glob("*.rules"), *(resources.EXAMPLES / "variants").glob("*.rules")])
SMALL = ((1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (3, 3), (3, 4), (4, 3), (4, 4))
LARGER = ((3, 4), (4, 3), (4, 4), (4, 4), (4, 5), (5, 3))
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


def genre_case(seed):
    """A case that brute force can settle. The genres take turns."""
    return first_suitable(lambda rng: _small(rng, _source(rng, seed)), seed)


def larger_case(seed):
    """A case with too few marks for brute force."""
    return first_suitable(lambda rng: _larger(rng, _source(rng, seed)), seed)


def _source(rng, seed):
    return GENRES[seed % len(GENRES)] if rng.random() < 0.95 else rng.choice(GENRES)


def _small(rng, source):
    spec, puzzle, planted = _solved(rng, source, SMALL)
    return Case(spec, within_reach(rng, puzzle, planted))


def _larger(rng, source):
    spec, puzzle, planted = _solved(rng, source, LARGER)
    choices = domains(puzzle, list(islice(readings(puzzle), 1)))
    return Case(spec, narrowed(rng, puzzle, choices, planted, 2 ** rng.randint(12, 24))[0])


def _mixed_spec(rng, source):
    title, *lines = statements(source.read_text("utf-8"))
    original = parse_genre("\n".join([title, *lines]))
    if rng.random() < 0.3:
        dropped = rng.choice(original.rules).name
        kept = [line for line in lines if not re.match(rf"(replace )?(rule|clue) {dropped} ", line)]
        lines = without_unused(kept + [f"drop rule {dropped}"] * (kept == lines))
    if rng.random() < 0.3 and (misses := list(_near_misses(rng, lines))):
        index, lines[index] = rng.choice(misses)
    if rng.random() < 0.2:
        writer = Writer(rng, original)
        added = writer.rule() if rng.random() < 0.7 else writer.probe()
        lines += [*(line for line in definitions(original) if line.split()[1] in added), added]
    modifiers = [name for name in MODIFIERS if rng.random() < (0.2 if name == "holes" else 0.1)]
    return "\n".join([header(title, modifiers), *lines])


def _near_misses(rng, lines):
    for index, line in enumerate(lines):
        for pattern, replacements in _NEAR_MISSES:
            for match in re.compile(pattern).finditer(line, body_start(line)):
                yield index, line[: match.start()] + match.expand(rng.choice(replacements)) + line[match.end() :]


def _solved(rng, source, sizes):
    """A spec and a puzzle with an answer to build on: the solver picks the numbers, and a few are then spoilt."""
    spec = _mixed_spec(rng, source)
    genre = parse_genre(spec)
    for _ in range(4):
        puzzle = random_puzzle(rng, genre, sizes, vague=rng.choice((0.5, 1, 1)))
        try:
            evaluator.validate(puzzle)
        except PuzzlelangError:
            continue
        if found := list(islice(Search(puzzle).answers(), rng.choice((1, 3, 12)))):
            planted, guesses = found[-1]
            return spec, _revealed(rng, puzzle, planted, guesses), planted
    raise Unsuitable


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
