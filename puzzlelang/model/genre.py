"""A checked genre: its grids and its rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Kind, Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.diagnostics import Span
from puzzlelang.model import build
from puzzlelang.model.expressions import Bag, Node, Var
from puzzlelang.model.grids.content import Content, GivenForm, UnknownForm
from puzzlelang.model.grids.found_clues import FoundClues
from puzzlelang.model.grids.lines import DirectedLine, FoundPaths, Line
from puzzlelang.model.grids.tokens import Clue as Clue
from puzzlelang.model.grids.tokens import Symbol as Symbol
from puzzlelang.model.origin import GenreOrigin


@dataclass(frozen=True)
class Given:
    """A grid that the puzzle supplies.

    `content` is what it holds beside its symbols. `kind` is where: `WHOLE` for a parameter, `FIGURES` for regions,
    cages and paths. `arrows` are the directions that an `arrow` grid allows, or that every number of the grid must
    come with; a lone `?` may go without.
    """

    name: str
    content: Content
    kind: Kind
    span: Span
    symbols: tuple[Symbol, ...] = ()
    arrows: tuple[places.Direction, ...] = ()
    full: bool = False
    limits: tuple[int, int] | None = None
    default: Clue | None = None
    tiling: Tiling = SQUARES

    @property
    def form(self) -> GivenForm:
        return self.content.given_form

    @property
    def is_parameter(self) -> bool:
        """Whether it holds one clue for the whole puzzle."""
        return self.kind == places.WHOLE

    @property
    def as_given(self) -> Given:
        return self

    @property
    def has_figures(self) -> bool:
        """Whether its name stands for a collection of areas."""
        return self.kind == places.FIGURES

    @property
    def is_figure_list(self) -> bool:
        """Whether it is written figure by figure, as cages and paths are. Regions are a grid of labels."""
        return self.form in ("cages", "paths")

    @property
    def has_no_blanks(self) -> bool:
        """Whether each of its places needs a token."""
        return self.full or self.form == "regions"

    @property
    def token_kind(self) -> Kind:
        """The places that hold its tokens in a puzzle."""
        return places.CELLS if self.form == "regions" else self.content.token_kind(self.kind)

    @property
    def holds_numbers(self) -> bool:
        """Whether its clues are numbers, alone or in lists."""
        return self.form in ("number", "list", "cages", "paths")

    @property
    def is_line(self) -> bool:
        return isinstance(self.content, Line) and self.form == "number"

    @property
    def drawn(self) -> Unknown:
        """A given line is written and drawn as this found one would be."""
        return Unknown(self.name, self.content, self.kind, self.span, tiling=self.tiling)

    def token(self, clue: Clue | None) -> str:
        """The token of one of its clues, or that of a blank."""
        return "." if clue is None else self.content.spelt(clue).token

    def places(self, board: Board) -> frozenset[Place]:
        """Where a token may stand. Of `POINTS`, the vertices on the board's rim are left out."""
        everywhere = board.places(self.kind)
        if self.kind != places.POINTS:
            return everywhere
        whole = board.whole
        return everywhere - {
            vertex for edge in whole.outline(whole.cells) for vertex in whole.around(edge, places.VERTICES)
        }


@dataclass(frozen=True)
class Unknown:
    """A grid that the solver fills.

    `kind` is where its values stand: links or edges for a line, links for parts. `area` narrows that. Numbers run
    from `low` to `high`, or for letters as far as clues can reach. `blank` says that a place may stay without a number
    or a symbol. Parts that leave cells over name the set of the other cells as their `cover`. A grid with a `formula`
    follows from the others.
    """

    name: str
    content: Content
    kind: Kind
    span: Span
    hidden: bool = False
    symbols: tuple[Symbol, ...] = ()
    blank: bool = False
    area: Node | None = None
    low: Node | None = None
    high: Node | None = None
    formula: Node | None = None
    tiling: Tiling = SQUARES
    cover: str = ""

    @property
    def form(self) -> UnknownForm:
        assert self.content.found_form
        return self.content.found_form

    @property
    def is_parameter(self) -> bool:
        return False

    @property
    def as_given(self) -> Given | Unknown:
        """For found clues, the given grid that they are like. Any other grid is itself."""
        return self.content.like if isinstance(self.content, FoundClues) else self

    @property
    def token_kind(self) -> Kind:
        """The places that hold its tokens in an answer."""
        return self.content.token_kind(self.kind)

    @property
    def has_figures(self) -> bool:
        """Whether its name stands for a collection of areas."""
        return self.form == "parts" or isinstance(self.content, FoundPaths)

    @property
    def trees(self) -> list[Node]:
        """The expressions of its `find` line."""
        return [tree for tree in (self.area, self.low, self.high, self.formula) if tree is not None]

    @property
    def holds_numbers_or_symbols(self) -> bool:
        return self.form in ("number", "symbols")

    @property
    def is_marked_on_links(self) -> bool:
        """Whether a pen marks it link by link, as it does a line and the borders of parts."""
        return self.form in ("line", "parts")

    @property
    def double(self) -> bool:
        """Whether this is a line whose links hold 1 or 2: how often it runs there, or which way."""
        return self.form == "line" and self.content.valued

    @property
    def directed(self) -> bool:
        return isinstance(self.content, DirectedLine)


class Demand(NamedTuple):
    """What a `clue` rule asks of one grid: `statement`, for each `var` in `clues` with no `excuse`."""

    grid: str
    var: Var
    clues: Node
    statement: Node
    excuse: Node = build.FALSE

    def truth(self) -> Node:
        clauses = [build.member(self.var, self.clues), build.negation(self.excuse)]
        return build.for_all([build.branch(clauses, self.statement)])


@dataclass(frozen=True)
class Rule:
    """A named truth. That of a `clue` rule is made of its `demands`."""

    name: str
    sentence: str
    truth: Node
    span: Span
    demands: tuple[Demand, ...] = ()


class Codec(NamedTuple):
    """One step of a `puzzlink` declaration. A name among its arguments is a `Symbol` with an empty token."""

    name: str
    args: tuple[Symbol | str | int, ...]
    span: Span


class Puzzlink(NamedTuple):
    """How puzzles map to puzz.link: the site's names for the genre, the usual one first, and the codecs in order.

    `inherited` says that the rules have changed since: the site would judge such a puzzle by other rules.
    """

    names: tuple[str, ...]
    codecs: tuple[Codec, ...]
    inherited: bool = False


@dataclass(frozen=True, eq=False)
class Genre:
    """The checked rules of a genre.

    `name` is its file's name and `title` its printed one. `requirements` are truths about the givens, without which a
    puzzle is an error. `meanings` is a variable for a shown number and the set of numbers that it may stand for, where
    those are not just itself. `looks` maps names to their `draw` declarations, and `outlines` holds the bag of sets
    behind each that is a definition. `fingerprint` is the same exactly for genres made of the same text. `family` holds
    the names of the genres that it extends, nearest first. `notes` tell of the changes that are no rule, such as a
    torus. `settings` are the parameters that `--set` gave, and `warnings` what there is to say of its files.
    """

    name: str
    title: str
    aliases: tuple[str, ...]
    givens: dict[str, Given] = field(repr=False)
    unknowns: dict[str, Unknown] = field(repr=False)
    rules: tuple[Rule, ...] = field(repr=False)
    requirements: tuple[Rule, ...] = field(repr=False)
    fingerprint: str = field(repr=False)
    family: tuple[str, ...] = field(default=(), repr=False)
    wraps: bool = field(default=False, repr=False)
    tiling: Tiling = field(default=SQUARES, repr=False)
    is_big_hexagon: bool = field(default=False, repr=False)
    meanings: tuple[Var, Node] | None = field(default=None, repr=False)
    looks: dict[str, str] = field(default_factory=dict, repr=False)
    outlines: dict[str, Bag] = field(default_factory=dict, repr=False)
    puzzlink: Puzzlink | None = field(default=None, repr=False)
    inventor: str | None = field(default=None, repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)
    origin: GenreOrigin = field(default=GenreOrigin(), repr=False)
    settings: dict[str, Clue] = field(default_factory=dict, repr=False)
    warnings: tuple[str, ...] = field(default=(), repr=False)

    @property
    def sentences(self) -> list[str]:
        """All that a solver must be told, wherever the rules are shown."""
        return [sentence for sentence in (*(rule.sentence for rule in self.rules), *self.notes) if sentence]

    @property
    def shown(self) -> list[Unknown]:
        """The grids of an answer."""
        return [unknown for unknown in self.unknowns.values() if not unknown.hidden]

    @property
    def cipher(self) -> Unknown | None:
        """The unknown that gives letters their numbers. With one, a letter may stand wherever a number does."""
        return next((unknown for unknown in self.unknowns.values() if unknown.kind == places.LETTERS), None)

    @property
    def has_holes(self) -> bool:
        return self.is_big_hexagon or any(given.form == "holes" for given in self.givens.values())

    @property
    def clue_grids(self) -> list[str]:
        """The given grids that some `clue` rule speaks of."""
        named = {demand.grid for rule in self.rules for demand in rule.demands}
        return [name for name in self.givens if name in named]

    def trees(self) -> list[Node]:
        """Every expression that bears on the answers."""
        declared = (tree for unknown in self.unknowns.values() for tree in unknown.trees)
        return [*declared, *(rule.truth for rule in self.rules)]
