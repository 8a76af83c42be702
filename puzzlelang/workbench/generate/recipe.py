"""What an order leaves to be chosen, grid by grid."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import product
from random import Random

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Clue, Genre
from puzzlelang.model.grids.arrows import Compasses
from puzzlelang.workbench.boards import distinct_symbols, is_optional, is_tagged
from puzzlelang.workbench.generate import conventions
from puzzlelang.workbench.generate.measures import Measurer, unmeasured
from puzzlelang.workbench.generate.order import Order, cell_grids
from puzzlelang.workbench.probes.open_board import Palette, open_grids
from puzzlelang.workbench.results import Spot


class Recipe:
    """How each given grid is made.

    - `inert` grids only measure the answer. Their clues, and the `figures`, are fitted to a finished answer.
    - The other `palettes` and the `regions` are chosen with the answer, under the rules of `genre`.
    - On `structural` grids whole groups of cells depend, which makes that slow. They may be laid out beforehand. Their
      tokens `are_centres` if the rules turn groups about places.
    - `seeding` grids get a few clues first. Where found numbers make the groups, a blank board is hard to fill.
    - `whole` grids are printed with every clue.

    A puzzle `is_grown` token by token, with all grids structural, once it turns out that the solver cannot choose the
    tokens in reasonable time. That is None until then, and False once growing has failed.
    """

    def __init__(self, order: Order, random: Random, small_numbers: bool = True) -> None:
        self.order, self.start, self.random, self.small_numbers = order, order.start, random, small_numbers
        self.is_grown: bool | None = None
        self._tokens: dict[Spot, list[Clue]] = {}
        start, givens = order.start, order.start.genre.givens
        self.measurer = measurer = Measurer(start, random)
        self.figures = [name for name, given in givens.items() if given.form in ("cages", "paths")]
        written = {name for name, grid in start.clues.items() if any(clue.entries for clue in grid.values())}
        dropped = {name: measure for name, measure in measurer.measures.items() if name not in written}
        self.genre = unmeasured(start.genre, dropped, measurer.inert | set(self.figures))
        palettes, regions = open_grids(replace(start, genre=self.genre))
        self.regions = sorted(regions)
        palettes = {name: self._narrowed(name, each, name in dropped) for name, each in palettes.items()}
        palettes = self.patterned(palettes)
        self.inert = {name: each for name, each in palettes.items() if name in measurer.inert and each.places}
        self.palettes = {name: each for name, each in palettes.items() if name not in measurer.inert and each.places}
        self.symbols = {name: distinct_symbols(start.genre, name) for name in palettes}
        in_groups = _grids_in_groups(self.genre) & self.palettes.keys()
        self._in_groups = self.regions + sorted(name for name in in_groups if is_optional(givens[name]))
        self.are_centres = any(any(rule.truth.find(ex.Mirrored)) for rule in self.genre.rules)
        giving = sorted(conventions.giving_grids(start.genre) & self.inert.keys())
        self.seeding = giving if _groups_by_found_numbers(self.genre) else []
        whole = (n for n in self.inert if conventions.is_printed_whole(start.genre, n, measurer.measures[n].regions))
        self.whole = set(whole) if order.conventions else set()

    @property
    def structural(self) -> list[str]:
        return self.optional if self.is_grown else self._in_groups

    @property
    def optional(self) -> list[str]:
        """The grids of the `palettes` whose places may stay empty."""
        return sorted(name for name, palette in self.palettes.items() if not palette.required)

    def is_required(self, name: str) -> bool:
        """Whether each place of the grid's palette must hold a clue."""
        palette = self.palettes.get(name) or self.inert.get(name)
        return bool(palette and palette.required)

    def allows(self, name: str, place: Place, clue: Clue) -> bool:
        given = self.start.genre.givens[name]
        if clue.symbol is not None and clue.symbol not in self.symbols[name]:
            return False
        return not (self.order.conventions and conventions.points_off_board(self.start.board, given, place, clue))

    def tokens(self, name: str, place: Place, many: int) -> list[Clue]:
        """Up to so many tokens for a place, at random. A measured number is a stand-in."""
        if (name, place) not in self._tokens:
            self._tokens[name, place] = [each for each in self._all_tokens(name) if self.allows(name, place, each)]
        tokens = self._tokens[name, place]
        if many == 1 and len({token.is_symbol for token in tokens}) == 2:  # or the many numbers would crowd them out
            is_symbol = self.random.random() < 0.5
            tokens = [token for token in tokens if token.is_symbol == is_symbol]
        return self.random.sample(tokens, min(many, len(tokens)))

    def _all_tokens(self, name: str) -> list[Clue]:
        palette, given = self.palettes.get(name) or self.inert[name], self.start.genre.givens[name]
        numbers = range(palette.low, (palette.low if name in self.measurer.measures else palette.high) + 1)
        entries: list[tuple[int | str, ...]] = [
            (places.nth_letter(number) if given.form == "letter" else number,) for number in numbers
        ]
        is_compass = isinstance(given.content, Compasses)
        if given.form == "list" and not is_compass and name not in self.measurer.measures:
            entries += product([number for number in numbers if number], repeat=2)
        if given.form == "symbols":
            entries = []
        elif given.form == "arrow":
            entries = [()]
        tokens = [Clue(each, arrow) for each in entries for arrow in given.arrows or [None]]
        if is_compass:
            tokens = [Clue(each, ways=(way,)) for each in entries for way in given.arrows]
        if is_tagged(given):
            tokens += [token._replace(symbol=symbol.token) for token in tokens for symbol in given.symbols]
        if name not in self.inert:
            tokens += [Clue(symbol=symbol.token) for symbol in given.symbols]
        return tokens

    def near(self, centre: Place, reach: int, among: Collection[Place]) -> list[Place]:
        """The places within reach, as `remoteness` measures."""
        remoteness = self.start.board.remoteness
        return [place for place in among if place < places.OFF_BOARD and remoteness(place, centre) <= reach]

    def _narrowed(self, name: str, palette: Palette, measured: bool) -> Palette:
        """A measured number is a stand-in. Others are kept small, as each value makes the program larger."""
        board, given = self.start.board, self.start.genre.givens[name]
        side = max(board.rows, board.columns)
        if measured:
            one = min(max(palette.low, 1), given.limits[1]) if given.limits else 1
            return palette._replace(low=one, high=one, longest=1)
        if not self.small_numbers:
            return palette
        one = min(max(palette.low, 1), palette.high)
        if given.limits or (name in self.start.genre.clue_grids and given.form == "letter"):
            return palette._replace(longest=min(palette.longest, side))
        if name in self.start.genre.clue_grids:
            high = max(one, min(palette.high - 1, max(side, len(board.cells) // 3)))
            return palette._replace(high=high, longest=min(palette.longest, side))
        most = side if palette.required else max(side, len(board.cells) // 4)  # these numbers are only labels
        return palette._replace(low=one, high=min(palette.high, most))

    def patterned(self, palettes: dict[str, Palette]) -> dict[str, Palette]:
        """The palettes kept to the order's pattern, if it has one."""
        if not (pattern := self.order.pattern):
            return palettes
        kept = dict(palettes)
        for index, given in enumerate(cell_grids(self.start)):
            marked = [place for place in palettes[given.name].places if place in pattern]
            kept[given.name] = palettes[given.name]._replace(places=marked, required=index == 0)
        return kept


def _grids_in_groups(genre: Genre) -> set[str]:
    """Those that are read in what the rules say of each group."""
    branches = (each for rule in genre.rules for each in rule.truth.find(ex.Branch))
    of_groups = (each for each in branches if any(isinstance(binder.area, ex.Leaders) for binder in each.binders))
    return {name for branch in of_groups for name in branch.grids()}


def _groups_by_found_numbers(genre: Genre) -> bool:
    groups = (each for rule in genre.rules for each in rule.truth.find(ex.Leaders))
    return any(read.grid in genre.unknowns for each in groups for read in each.find(ex.Read))
