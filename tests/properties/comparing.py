"""Holds the compiled program's answers to those that the evaluator accepts."""

import random
from dataclasses import replace
from functools import lru_cache, wraps
from string import ascii_uppercase
from unittest.mock import patch

from brute_force import accepted, canonical

from puzzlelang import evaluator, formats
from puzzlelang.compiler import Options, compile_genre, pipeline, tables
from puzzlelang.compiler.pipeline import OPTIMISATIONS
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.solver.search import Search
from puzzlelang.support import cache
from puzzlelang.workbench.boards import is_optional, is_sound, without
from puzzlelang.workbench.probes.open_board import OpenBoard, full_palette
from puzzlelang.workbench.probes.probe import Probe

ALL_ON, ALL_OFF = frozenset(), frozenset(OPTIMISATIONS)
MAX_ANSWERS = 300
_EACH_ANSWER_ONCE = ["--project"]


class Disagreement(AssertionError):
    """The answers are wrong with the optimisations in `off` switched off."""

    def __init__(self, message, off):
        super().__init__(f"{message} (optimisations off: {', '.join(sorted(off)) or 'none'})")
        self.off = off


def program(genre, off):
    """What the compiler makes of a genre, in a form that can be compared. The user's cache folder is left alone."""
    with patch.object(cache, "load", lambda _: None), patch.object(cache, "store", lambda *_: None):
        compiled = compile_genre(genre, Options(off=off))
    return compiled.sections, compiled.lone


@lru_cache(maxsize=1)
def settings(genre):
    """The optimisations to switch off: none, each, and all. A setting that repeats an earlier program is left out."""
    involved = optimisations_involved(genre)
    programs = {program(genre, ALL_ON): ALL_ON}
    if program(genre, ALL_OFF) not in programs:
        for off in (*(frozenset({name}) for name in involved), ALL_OFF):
            programs.setdefault(program(genre, off), off)
    return list(programs.values())


def optimisations_involved(genre):
    """The optimisations that change the plan or are asked about later. Switching off any other can change nothing."""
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
        patch.object(pipeline, "STRATEGIES", tuple(map(watched, pipeline.STRATEGIES))),
    ):
        program(genre, ALL_ON)
    return sorted(asked)


def _notes(lowering):
    """How much the optimisations have left for lowering to use."""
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
    """The same for a puzzle beyond brute force, with the program of no optimisations standing in for it."""
    plain = solved(puzzle, ALL_OFF, MAX_ANSWERS)
    if len(plain) == MAX_ANSWERS:
        return None
    for key, (answer, guesses) in plain.items():
        if not evaluator.accepts(puzzle, answer, guesses):
            raise Disagreement(f"the evaluator rejects this answer:\n{_written(puzzle, key)}", ALL_OFF)
    return _compare(puzzle, [off for off in offs if off != ALL_OFF], set(plain))


def under_switches(puzzle, _=None):
    """The same for the program with switches: all on, then with one rule off, then with one clue off."""
    genre, board = puzzle.genre, OpenBoard(puzzle, {}, {}, switches=True, settings=_EACH_ANSWER_ONCE)
    rules, clues = board.atoms("rule_on", 1), board.atoms("clue_on", 2)
    rng, trials = random.Random(formats.write_puzzle(puzzle)), {"all switches on": (genre, None)}
    for (index,) in rng.sample(sorted(rules), min(len(rules), 1)):
        relaxed = [replace(rule, truth=build.TRUE) if i == index else rule for i, rule in enumerate(genre.rules)]
        trials[f"`{genre.rules[index].name}` off"] = replace(genre, rules=tuple(relaxed)), rules[index,]
    if all(demand.excuse == build.FALSE for rule in genre.rules for demand in rule.demands):
        for index, place in rng.sample(sorted(clues), min(len(clues), 1)):
            name = list(genre.givens)[index]
            trials[f"the clue at {place} in `{name}` off"] = _excusing(genre, name, place), clues[index, place]
    counts = []
    for what, (changed, off) in trials.items():
        assumptions = [-literal if literal == off else literal for literal in (*rules.values(), *clues.values())]
        counts.append(_compare_assuming(board, assumptions, replace(puzzle, genre=changed), what))
    if rng.random() < 0.5:  # the last trial again, where only the clues are switched
        board = Probe(puzzle, Options(switches=True, stay_on=True), settings=_EACH_ANSWER_ONCE)
        gone = next((key for key, literal in clues.items() if literal == off), None)
        assumptions = [-literal if key == gone else literal for key, literal in board.atoms("clue_on", 2).items()]
        _compare_assuming(
            board, assumptions, replace(puzzle, genre=changed if gone else genre), "its rules on for good"
        )
    return counts[0]


def _excusing(genre, name, place):
    def excused(demand):
        spot = build.single(ex.Spot(place, demand.var.kind))
        return demand._replace(excuse=build.subset(build.single(demand.var), spot)) if demand.grid == name else demand

    def changed(rule):
        return replace(rule, truth=build.conjunction(*(excused(demand).truth() for demand in rule.demands)))

    return replace(genre, rules=tuple(changed(rule) if rule.demands else rule for rule in genre.rules))


def with_open_givens(puzzle, _=None):
    """The same where the solver chooses the givens, and is then held to the puzzle's: all of them, or all but one.

    A grid of plain tokens is chosen from a palette. In any other, the puzzle's own clues are switched.
    """
    genre = puzzle.genre
    optional = [name for name, given in genre.givens.items() if is_optional(given)]
    palettes = {name: full_palette(puzzle, genre.givens[name]) for name in optional}
    palettes = {name: palette for name, palette in palettes.items() if _can_offer(puzzle, name, palette)}
    blank = replace(puzzle, clues=puzzle.clues | {name: {} for name in palettes})
    palettes = {
        name: each._replace(places=sorted([*each.places, *puzzle.clues[name]])) for name, each in palettes.items()
    }
    switched = [name for name in optional if name not in palettes]
    board = OpenBoard(blank, palettes, {}, switched=switched, settings=_EACH_ANSWER_ONCE)
    spots = [(name, place) for name in optional for place in sorted(puzzle.clues[name])]
    counts = []
    for gone in ([], spots[:1]):
        rest = without(puzzle, gone)
        if rest.letters() == puzzle.letters() and is_sound(rest):
            assumptions = [
                literal for spot in board.free for literal in board.holding(spot, rest.clues[spot[0]].get(spot[1]))
            ]
            assumptions += [-board.filled[s] if s in gone else board.filled[s] for s in spots if s[0] in switched]
            counts.append(_compare_assuming(board, assumptions, rest, f"open givens, without {gone}"))
    return counts[0]


def _can_offer(puzzle, name, palette):
    """Whether the palette has every token of the grid, and no `?` elsewhere could need to differ from them."""
    entries = [entry for clues in puzzle.clues.values() for clue in clues.values() for entry in clue.entries]

    def offered(numbers):
        least = max(palette.low, len(numbers) > 1)
        return len(numbers) <= palette.longest and all(least <= number <= palette.high for number in numbers)

    definite = not any(isinstance(entry, str) for entry in entries)
    return definite and all(offered(clue.entries) for clue in puzzle.clues[name].values())


def _compare_assuming(board, assumptions, puzzle, what):
    expected = accepted(puzzle)
    found = {canonical(puzzle, answer) for answer, _ in board.search.answers(len(expected) + 1, assumptions)}
    _raise_unless_equal(puzzle, found, expected, ALL_ON, f"with {what}, ")
    return len(expected)


def against_written_numbers(puzzle, _=None):
    """Writing numbers in place of the `?`s and letters gives no new answer. This owes nothing to their ranges."""
    rng, genre = random.Random(formats.write_puzzle(puzzle)), puzzle.genre
    found = solved(puzzle, ALL_ON, 0).keys()
    for largest in (5, 12, 40, 1000):
        code = dict(zip(ascii_uppercase, rng.sample(range(1, largest + 26), 26), strict=True))
        # Letters stay where a rule other than the shipped cipher's speaks of their numbers.
        if (
            not genre.cipher
            or genre.cipher.high
            or sum(genre.cipher.name in tree.grids() for tree in genre.trees()) != 1
        ):
            code = {}

        def written(given, entry, code=code, largest=largest):
            low, high = given.limits or (1, largest)
            if given.form == "letter" or (given.limits and entry != "?"):
                return entry
            return rng.randint(max(low, 1), max(high, 1)) if entry == "?" and high else code.get(entry, entry)

        clues = {
            name: {
                p: c._replace(entries=tuple(written(genre.givens[name], e) for e in c.entries)) for p, c in grid.items()
            }
            for name, grid in puzzle.clues.items()
        }
        definite = replace(puzzle, clues=clues)
        if definite != puzzle and definite.letters() in (frozenset(), puzzle.letters()) and is_sound(definite):
            for new in solved(definite, ALL_ON, 0).keys() - found:
                raise Disagreement(
                    f"{formats.write_puzzle(definite)}\nhas a new answer:\n{_written(puzzle, new)}", ALL_ON
                )
    return len(found)


def with_every_rule_lazy(puzzle, _=None):
    """The same where no rule is grounded that the solver can evaluate: alone, after the strategies, and switched."""
    with patch(
        "puzzlelang.solver.search.compile_genre", lambda g, asked: compile_genre(g, asked._replace(lazy="always"))
    ):
        answers = against_brute_force(puzzle, [ALL_OFF, ALL_ON])
        under_switches(puzzle)
    return answers


FURTHER = {
    "lazy": with_every_rule_lazy,
    "switches": under_switches,
    "open": with_open_givens,
    "numbers": against_written_numbers,
}


def _compare(puzzle, offs, expected):
    for off in offs:
        _raise_unless_equal(puzzle, solved(puzzle, off, len(expected) + 1).keys(), expected, off)
    return len(expected)


def _raise_unless_equal(puzzle, found, expected, off, circumstance=""):
    for wrong, fault in ((found - expected, "is wrongly found"), (expected - found, "is missed")):
        if wrong:
            raise Disagreement(f"{circumstance}this answer {fault}:\n{_written(puzzle, min(wrong))}", off)


def _written(puzzle, key):
    return formats.write_answer(puzzle, {name: dict(values) for name, values in key})
