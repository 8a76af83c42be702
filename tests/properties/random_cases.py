"""A random spec with a puzzle that brute force can settle, for each seed."""

import random
import re
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from brute_force import as_answer, domains, readings
from random_puzzles import narrowed, random_clue, random_puzzle
from random_specs import random_spec

from puzzlelang import evaluator, formats, parse_genre
from puzzlelang.diagnostics import InternalError, PuzzlelangError
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model.puzzle import Puzzle

MAX_READINGS = 30
MAX_SIZE = 120
MAX_WORK = 25_000  # operations evaluated by brute force, roughly


class Case(NamedTuple):
    spec: str
    puzzle: Puzzle

    def __str__(self):
        return f"{self.spec}\n\n{formats.write_puzzle(self.puzzle)}"


class Unsuitable(Exception):
    """The draw is too costly for brute force, or would show nothing."""


def first_suitable(draw, seed):
    rng = random.Random(seed)
    while True:
        try:
            return draw(rng)
        except InternalError:
            raise
        except (PuzzlelangError, Unsuitable):
            continue


def random_case(seed):
    """Ten seeds in a row share their grids, which saves checking those again."""

    def draw(rng):
        return case_of(rng, random_spec(rng, seed // 10 if rng.random() < 0.9 else rng.random()))

    return first_suitable(draw, seed)


def case_of(rng, spec):
    """A random puzzle for the spec, whose rules may be negated so that it has answers."""
    puzzle = random_puzzle(rng, parse_genre(spec))
    affordable(puzzle)
    check_compiles_fast(puzzle.genre.trees())
    ways = few_readings(puzzle)
    choices = domains(puzzle, ways)
    if not all(choices.values()):
        raise Unsuitable
    samples = [_sample(rng, puzzle, choices, ways) for _ in range(5)]
    if all(each.values == samples[0].values for each in samples) and rng.random() < 0.6:
        raise Unsuitable  # no rule and no derived grid tells the answers apart
    best = min(samples, key=lambda each: each.values.count(False))
    if False in best.values and rng.random() < 0.95:
        spec, puzzle = _keeping(rng, spec, puzzle, best.answer)
    return Case(spec, within_reach(rng, puzzle, best.answer))


def check_compiles_fast(trees):
    if any(tree.size > MAX_SIZE for tree in trees):
        raise Unsuitable


class _Sample(NamedTuple):
    answer: dict
    values: list


def _sample(rng, puzzle, choices, ways):
    """A random answer, sparse or dense, with the value of each rule and derived grid on it."""
    genre, blank = puzzle.genre, rng.uniform(0.15, 0.75)

    def pick(values):
        numbers = [value for value in values if value is not None]
        return None if not numbers or (None in values and rng.random() < blank) else rng.choice(numbers)

    answer, (code, guesses) = as_answer(puzzle, {key: pick(each) for key, each in choices.items()}), rng.choice(ways)
    trees = [rule.truth for rule in genre.rules] + [unknown.formula for unknown in genre.shown if unknown.formula]
    return _Sample(answer, list(map(Evaluation(puzzle, answer | code, guesses).value, trees)))


def within_reach(rng, puzzle, planted, effort=1):
    """The puzzle with enough marks, taken from the planted answer, for brute force."""
    ways = few_readings(puzzle)
    code, guesses = ways[0]
    limit = max(4, effort * affordable(puzzle) // len(ways))
    planted = evaluator.complete(puzzle, planted | code, guesses) | planted
    puzzle, left = narrowed(rng, puzzle, domains(puzzle, ways), planted, limit)
    if left > 2 * limit:
        raise Unsuitable
    return puzzle


def few_readings(puzzle):
    evaluator.validate(puzzle)
    ways = list(islice(readings(puzzle), MAX_READINGS + 1))
    if not 0 < len(ways) <= MAX_READINGS:
        raise Unsuitable
    return ways


def affordable(puzzle):
    """How many answers brute force may try."""
    nodes = {node for tree in puzzle.genre.trees() for node in tree.walk()}
    work = 100 + sum(5 + (len(puzzle.board.cells) * 0.7) ** len(node.free) for node in nodes)
    if work > MAX_WORK / 6:
        raise Unsuitable
    return min(128, int(MAX_WORK / work))


def _keeping(rng, spec, puzzle, planted):
    """Redraws the clues and negates the rules that the planted answer breaks, as a case with no answer says little."""

    def broken(puzzle, rules):
        ways = few_readings(puzzle)[:3]
        evaluations = [Evaluation(puzzle, planted | code, guesses) for code, guesses in ways]
        return min(([rule for rule in rules if not each.value(rule.truth)] for each in evaluations), key=len)

    genre = puzzle.genre
    clue_rules = [rule for rule in genre.rules if rule.demands or rule.name == "liar"]
    for _ in range(6):
        if not (wrong := broken(puzzle, clue_rules)):
            break
        name = rng.choice([demand.grid for rule in wrong for demand in rule.demands] or genre.clue_grids)
        given, clues = genre.givens[name], dict(puzzle.clues[name])
        for place in list(clues):
            clues[place] = random_clue(rng, genre, given, 0.1)
        if len(clues) > 1 and not given.full and rng.random() < 0.3:
            clues.popitem()
        puzzle = replace(puzzle, clues=puzzle.clues | {name: clues})
    negated = spec
    for rule in broken(puzzle, genre.rules):
        negated = re.sub(rf'^(rule {rule.name} "A rule\.") (.*)', r"\1 not (\2)", negated, flags=re.MULTILINE)
        negated = re.sub(rf'^(clue {rule.name} "A clue\." c in \w+): (.*)', r"\1: not (\2)", negated, flags=re.M)
    return negated, puzzle if negated == spec else replace(puzzle, genre=parse_genre(negated))
