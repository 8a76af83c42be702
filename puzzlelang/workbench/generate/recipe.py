"""What an order leaves to be chosen, grid by grid."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import product
from random import Random

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Clue
from puzzlelang.model.grids.arrows import Compasses
from puzzlelang.workbench.boards import distinct_symbols, is_optional, is_tagged
from puzzlelang.workbench.generate import conventions
from puzzlelang.workbench.generate.measures import Measurer, unmeasured
from puzzlelang.workbench.generate.order import Order, cell_grids
from puzzlelang.workbench.probes.open_board import Palette, open_grids
from puzzlelang.workbench.results import Spot


class Recipe:
    """How each given grid is made.

    An `inert` grid only measures the answer. Its clues, and the `figures`, are fitted to a finished answer.
    The other `palettes` and the `regions` are chosen with the answer, under the rules of `genre`. For the `structural`
    ones that is slow, as whole groups of cells depend on them, so they may be laid out beforehand. Their tokens
    `are_centres` if the rules turn groups about places. Where found numbers make the groups, a blank board is hard to
    fill, and a few clues of the `seeding` grids help. The `whole` grids are printed with every clue.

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
        palettes |= self._patterned(palettes)
        self.inert = {name: each for name, each in palettes.items() if name in measurer.inert and each.places}
        self.palettes = {name: each for name, each in palettes.items() if name not in measurer.inert and each.places}
        self.symbols = {name: distinct_symbols(start.genre, name) for name in palettes}
        about_groups = (rule.truth for rule in self.genre.rules if any(rule.truth.find(ex.Leaders)))
        marks = {name for truth in about_groups for name in _marks_in_groups(truth) if name in self.palettes}
        self._in_groups = self.regions + sorted(name for name in marks if is_optional(givens[name]))
        self.are_centres = any(True for rule in self.genre.rules for _ in rule.truth.find(ex.Mirrored))
        groups = (each for rule in self.genre.rules for each in rule.truth.find(ex.Leaders))
        by_number = any(read.grid in start.genre.unknowns for each in groups for read in each.find(ex.Read))
        self.seeding = sorted(conventions.giving_grids(start.genre) & self.inert.keys()) if by_number else []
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
        entries = [] if given.form == "symbols" else [()] if given.form == "arrow" else entries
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

    def _patterned(self, palettes: dict[str, Palette]) -> dict[str, Palette]:
        pattern, changed = self.order.pattern, dict[str, Palette]()
        for given in cell_grids(self.start) if pattern else ():
            marked = [place for place in palettes[given.name].places if place in (pattern or ())]
            changed[given.name] = palettes[given.name]._replace(places=marked, required=not changed)
        return changed


def _marks_in_groups(truth: ex.Node) -> set[str]:
    """The grids that are read in what is said of each group."""
    branches = (each for each in truth.find(ex.Branch) if any(isinstance(b.area, ex.Leaders) for b in each.binders))
    return {name for branch in branches for name in branch.grids()}
