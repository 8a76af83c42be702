"""Writes random specs, as text with one statement to a line."""

import random
import re
from functools import lru_cache
from itertools import count, islice

from phrase_book import COMMON, MEMBER, definitions, kind_name, phrases
from spec_text import without_unused

from puzzlelang import parse_genre
from puzzlelang.board import places

MODIFIERS = ("liar", "off-by-one", "cipher", "torus", "holes")
_SLOT = re.compile(r"<([a-z]+)(\+?)>|\$([a-z]+)(2?)")
_WRAPPERS = ("rule", "measure", "listing")
# The types that can only be written where a variable of one of these types is in sight.
_NEEDS = {member: {member} for member in MEMBER.values()} | {
    "centre": {"cell", "vertex", "link", "edge", "point"},
    "place": {"cell", "vertex", "link", "edge", "point", "top", "bottom", "left", "right"},
    "sequence": {"sequence", "cell", "top", "bottom", "left", "right"},
    "rays": {"cell"},
    "one": {"cell"},
    "trail": {"cell"},
}

_BOARD = ("cells", "vertices", "links", "edges")
# Statements about a phrase, IT, of each type.
_AS_TRUTH = {
    "truth": "IT",
    "number": "(IT <relation> <number>)",
    **dict.fromkeys(("bag", "numbers"), "(sum(IT) mod 3 <relation> <span> - 1)"),
    **dict.fromkeys(("cells", "sequence", "rays", "route"), "(count(IT & <cells>) mod 2 = 1)"),
    **dict.fromkeys((*_BOARD[1:], "slantlinks", "slantedges", "areas", "trail"), "(count(IT) <relation> <small>)"),
    "ways": "some(step(<cells>, IT) & <cells>)",
}
SETTINGS = {
    "plain": 'rule rNUMBER "A rule." for each c in <KIND>: IT',
    "negated": 'rule rNUMBER "A rule." for each c in <KIND>: not IT',
    "nested": 'rule rNUMBER "A rule." count(c for each c in KIND where not IT) <relation> <small>',
    "shown": "find probeNUMBER = c for each c in KIND where IT",
}

_SHOWN = (
    *["shaded: cells"] * 8,
    *["line: links between cells", "fence: links between vertices", "parts: parts"] * 3,
    *["digit: number from 1 to 3", "digit: number from 1 to 2 or blank", "digit: number from -2 to 1"],
    *["digit: number from 0 to 2 on <area>", "digit: number from -1 to <limit> or blank on <area>"],
    *["digit: number from <limit> to 3 on cells", "level: number from 0 to 1 on vertices", "posts: vertices"],
    *["shaded: cells on <area>", "line: links between cells on around(<area>, links)"],
    *["bridge: double links between cells", "bridge: double links between vertices on sides(<area>)"],
    *["wire: links between cells with diagonals", "wire: links between vertices with diagonals"],
    *["flow: directed links between cells"] * 3,
    *["tracks: paths", "shot: number from 1 to 1 with arrow or blank", 'tile: number from 1 to 2 or wall "#"'],
    *["notes: list of at most 2 from 0 to 1", "dial: number from 1 to 1 for each direction on <corner>"],
    *["way: arrow", "way: arrow or blank on <area>", "halves: triangles or blank", "cars: parts or blank"],
    *["name: letter from 1 to 2 or blank", "sums: number from 0 to 1 on left", "gap: number from 0 to 1 on links"],
    *['piece: sun "s" or moon "m"', 'piece: sun "s" or moon "m" or blank on <area>', 'pin: nail "n" or blank on rim'],
)
_HIDDEN = (
    "hidden ghost: cells on <corner>",
    "hidden rope: links between cells on around(<corner>, links)",
    "hidden tint: number from 0 to 1 or blank on <corner>",
    'hidden suit: heart "h" or spade "p" on <corner>',
    "hidden zones: parts",
)
_CORNERS = (
    "(c for each c in cells where row_number(c) + column_number(c) <= 3)",
    "(cells - step(cells, {east, south}))",
)
_GIVEN = (
    *["clues: number on cells"] * 6,
    *["clues: list on cells", "clues: number from 1 to 3 on cells", 'clues: number or block "#" on cells'] * 2,
    *["clues: number on every cell", "clues: list from 0 to 3 on cells", "names: letter on cells"],
    *["darts: number with arrow on cells", "darts: number with diagonal arrow on cells"],
    *["signs: arrow on cells", "signs: diagonal arrow on vertices", 'pearls: white "w" or black "b" on cells'],
    *[f"{side}: {form} on {side}" for side in ("top", "bottom", "left", "right") for form in ("number", "list")],
    *["corners: number on vertices", "gaps: number on links", "bars: number on edges", 'dots: dot "o" on points'],
    *["bank: shapes", "bank: shapes", "rose: number for each direction on cells", "tufts: arrows on cells"],
    *['tags: number with hot "h" or cold "c" on cells', "rails: links between cells", "ice: cells"],
    *["regions: regions", "cages: cages", "paths: paths"] * 2,
    *["stars: number = 1", "stars: number", "fleet: list", "fleet: list = 1, 2"],
)


class Writer:
    """Draws phrases about a genre's grids. A scope is a tuple of (type, variable) pairs, innermost last."""

    def __init__(self, rng, genre):
        self.rng, self.genre, self.book = rng, genre, phrases(genre)
        self._numbers = count(1)

    def phrase(self, wanted, depth, scope=()):
        types = frozenset(kind for kind, _ in scope)
        variables = [name for kind, name in scope if kind == wanted]
        ending = depth <= 0 and wanted not in _WRAPPERS
        common, own = (
            _options(COMMON.get(wanted, ()), ending, types),
            _options(self.book.get(wanted, ()), ending, types),
        )
        options, using = (a + b for a, b in zip(common, own, strict=True))
        if variables and (not options or self.rng.random() < (0.75 if depth <= 0 else 0.3)):
            return self.rng.choice(variables + variables[-1:])
        if not options and wanted in _BOARD:
            return wanted
        return self.fill(self.rng.choice(using if using and self.rng.random() < 0.5 else options), depth, scope)

    def fill(self, template, depth, scope=()):
        new = {match[0]: match[3] for match in _SLOT.finditer(template) if match[3]}
        names = {slot: f"v{next(self._numbers)}" for slot in new}
        inner = scope + tuple((kind, names[slot]) for slot, kind in new.items())

        def slot(match):
            if match[3]:
                return names[match[0]]
            less = 1 if match[2] else self.rng.choice((1, 1, 2))
            return self.phrase(match[1], depth - less, inner if match[2] else scope)

        return _SLOT.sub(slot, template.removeprefix("."))

    def rule(self):
        template = "<rule>" if self.rng.random() < 0.4 else "<truth>"
        return f'rule r{next(self._numbers)} "A rule." {self.fill(template, self.rng.choice((2, 2, 3, 3, 4)))}'

    def clue(self, given):
        """A `clue` rule of any form that the grid allows."""
        head = self.rng.choice(
            [given.name, given.name, *(each.name for each in given.symbols if each.name.isidentifier())]
        )
        figures = {"cages": "cells", "paths": "sequence"}
        scope = ((figures.get(given.form) or MEMBER[kind_name(given.kind)], "c"),)
        counted = head == given.name and given.form in ("number", "letter", *figures)
        verb = " counts <measure>" if counted else " lists <listing>" if given.form == "list" else ": <truth>"
        body = self.fill(verb if self.rng.random() < 0.8 else ": <truth>", self.rng.choice((2, 2, 3)), scope)
        return f'clue r{next(self._numbers)} "A clue." c in {head}{body}'

    def probe(self):
        """A derived grid, which shows a phrase's value in every answer where a rule would only filter by it."""
        template = self.rng.choice(
            (
                *["<cells>", "$cell for each $cell in cells where <truth+>"] * 3,
                *["$cell for each $cell in cells where <number+> mod 3 = column_number($cell) - 1"] * 2,
                "$cell for each $cell in cells where <number> = (row_number($cell) - 1) * width + column_number($cell)",
                *["<links>", "<edges>", "<vertices>", "<slantlinks>"],
            )
        )
        return f"find probe{next(self._numbers)} = {self.fill(template, self.rng.choice((2, 2, 3)))}"

    def features(self):
        """Each (type, phrase, kind of place) such that the phrase can be written about one such place."""
        return [
            (wanted, option, kind)
            for wanted in _AS_TRUTH
            for option in dict.fromkeys((*COMMON.get(wanted, ()), *self.book.get(wanted, ())))
            for kind in islice((each for each in _BOARD if _is_possible(option, frozenset({MEMBER[each]}))), 1)
        ]

    def featuring(self, wanted, option, kind, setting):
        """A statement built around one phrase, which gives the rare ones their turn."""
        scope = ((MEMBER[kind], "c"),)
        truth = self.fill(_AS_TRUTH[wanted], 1, scope).replace("IT", self.fill(option, self.rng.choice((1, 2)), scope))
        line = self.fill(SETTINGS[setting].replace("KIND", kind), 0).replace("IT", truth)
        return line.replace("NUMBER", str(next(self._numbers)))


@lru_cache(maxsize=8192)
def _is_possible(option, types):
    inner = types | {match[3] for match in _SLOT.finditer(option) if match[3]}
    holes = ((match[1], inner if match[2] else types) for match in _SLOT.finditer(option) if match[1] in _NEEDS)
    return all(_NEEDS[hole] & seen for hole, seen in holes)


@lru_cache(maxsize=8192)
def _options(phrases, ending, types):
    """The phrases that can be filled with variables of these types in sight, and those of them that can use one."""
    options = [option for option in phrases if (option.startswith(".") or not ending) and _is_possible(option, types)]
    usable = types | {hole for hole, needs in _NEEDS.items() if needs & types}
    return options, [option for option in options if any(match[1] in usable for match in _SLOT.finditer(option))]


def takes_clue_rules(given):
    return given.kind != places.WHOLE and given.form not in ("regions", "holes")


@lru_cache(maxsize=16)
def _random_grids(seed):
    """Some `given` and `find` lines, and the genre that has only those."""
    rng = random.Random(f"grids {seed}")
    givens = _distinct(rng.sample(_GIVEN, rng.choice((0, 1, 1, 1, 2, 2, 3))))
    finds = _distinct(rng.sample(_SHOWN, rng.choice((1, 1, 1, 2)))) + rng.sample(_HIDDEN, rng.random() < 0.15)
    areas, limits = ["(cells - step(cells, east))", "step(cells, {southeast, west})"], ["1", "(height - 1)"]
    if any(given.startswith("clues: number") for given in givens):
        areas += ["clues", "(not clues)", "(c for each c in clues where clues(c) > 1)"]
        limits += ["min({3, max(values(clues, cells))})"]
    fillers = {"<area>": rng.choice(areas), "<limit>": rng.choice(limits), "<corner>": rng.choice(_CORNERS)}
    declarations = [f"given {given}" for given in givens]
    declarations += [re.sub("<[a-z]+>", lambda match: fillers[match[0]], f"find {find}") for find in finds]
    return declarations, parse_genre("\n".join(['genre "Random"', *declarations]))


def random_spec(rng, grids_seed):
    """A spec that is well typed more often than not."""
    declarations, genre = _random_grids(grids_seed)
    writer = Writer(rng, genre)
    featured = rng.random() < 0.4
    clued = [
        given for given in genre.givens.values() if takes_clue_rules(given) and rng.random() < 0.55 - 0.4 * featured
    ]
    statements = [writer.clue(given) for given in clued + rng.sample(clued, bool(clued) and rng.random() < 0.15)]
    if featured:
        statements.append(writer.featuring(*rng.choice(writer.features()), rng.choice([*SETTINGS, "shown"])))
    statements += [writer.probe() for _ in range(rng.random() < (0.2 if statements else 0.5))]
    statements += [writer.rule() for _ in range(rng.choice((0, 0, 0, 0, 1, 2) if statements else (1, 1, 1, 2)))]
    numbered = any(given.form in ("number", "list") for given in clued)
    framed = any(given.kind <= places.OUTSIDE or given.kind == places.POINTS for given in genre.givens.values())
    fits = {"liar": clued, "off-by-one": numbered, "cipher": numbered, "torus": not framed, "holes": True}
    modifiers = [name for name in MODIFIERS if fits[name] and rng.random() < 0.15]
    return whole_spec(genre, [*declarations, *statements], modifiers)


def whole_spec(genre, statements, modifiers=()):
    """The statements under a header, with those of the genre's `definitions` that they use."""
    lines = [header('genre "Random"', modifiers), *statements, *definitions(genre)]
    return "\n".join(without_unused(lines))


def header(line, modifiers):
    return f"{line}{', ' if ' with ' in line else ' with '}{', '.join(modifiers)}" if modifiers else line


def _distinct(declarations):
    return list({declaration.split(":")[0]: declaration for declaration in declarations}.values())
