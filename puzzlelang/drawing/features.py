"""Decides, from a genre's types and looks, what stands where. The terminal and the page both draw the result."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import LINES, ON_BOARD, Direction, Place, Sort
from puzzlelang.board.squares import SQUARES
from puzzlelang.drawing.views import View, on_board
from puzzlelang.model.genre import Clue, Genre, Given, Symbol, Unknown
from puzzlelang.model.grids.arrows import Bunches, Compasses
from puzzlelang.model.grids.found_clues import FoundClues
from puzzlelang.model.grids.lines import outward
from puzzlelang.model.grids.values import Numbers
from puzzlelang.model.looks import AREA_LOOKS, CLUE_LOOKS, PATH_LOOKS, POINTER_LOOKS, SYMBOL_LOOKS
from puzzlelang.model.puzzle import Puzzle

FILLS = ("shaded", "block", "grey block", "white block")
_LOOK_OF_TOKEN = {"#": "block", "o": "white circle", "/": "slash", "\\": "backslash", "*": "star"}
_LOOK_OF_NAME = {"white": "white circle", "black": "black circle", "grey": "grey block", "gray": "grey block"}
_LOOKS_OF_SETS = ("shaded", "white circle", "cross", "black diamond", "white triangle", "white square")


class Label(NamedTuple):
    """Text at a place. `look` is one of `CLUE_LOOKS`, `candidates` or empty; `found` tells an answer from a clue.

    The look `compass` sets each entry toward one of the `ways`.
    """

    entries: tuple[str, ...]
    arrow: Direction | None = None
    look: str = ""
    found: bool = False
    ways: tuple[Direction, ...] = ()


def entry_by_entry(labels: Iterable[Label]) -> list[Label]:
    """A label for each entry, as the lists outside the board are written."""
    return [label._replace(entries=(entry,)) for label in labels for entry in label.entries or ("",)]


class Stamp(NamedTuple):
    """A symbol at a place. `look` is one of `SYMBOL_LOOKS`, or `empty` for a place marked as holding nothing.

    With `ways`, it is `arrows` or `pipes`.
    """

    look: str
    token: str
    found: bool = False
    ways: tuple[Direction, ...] = ()


@dataclass
class Features:
    """Everything on a board. Borders are edges; `lines`, `given_lines` and `joins` are links or edges.

    `heads` says which way some of those run, `ends` are where a line stops, and `bank` holds patterns of shapes.
    """

    board: Board
    ruling: Literal["solid", "dashed", "dots"]
    sides: frozenset[Sort]
    fills: dict[Place, str] = field(default_factory=dict)
    stamps: dict[Place, list[Stamp]] = field(default_factory=lambda: defaultdict(list))
    labels: dict[Place, list[Label]] = field(default_factory=lambda: defaultdict(list))
    borders: set[Place] = field(default_factory=set)
    found_borders: set[Place] = field(default_factory=set)
    cages: list[frozenset[Place]] = field(default_factory=list)
    paths: list[tuple[str, tuple[Place, ...]]] = field(default_factory=list)
    lines: dict[Place, int] = field(default_factory=dict)
    given_lines: dict[Place, int] = field(default_factory=dict)
    heads: dict[Place, Direction] = field(default_factory=dict)
    ends: set[Place] = field(default_factory=set)
    bank: list[str] = field(default_factory=list)
    joins: set[Place] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    highlights: frozenset[Place] = frozenset()
    accents: frozenset[Place] = frozenset()
    marker: bool = False  # whether highlights and accents are drawn as with a marker pen, unlike any clue

    @property
    def is_square(self) -> bool:
        return self.board.tiling is SQUARES

    @property
    def holes(self) -> frozenset[Place]:
        """The holes to cross out. Other boards than squares take their outline from the rest."""
        return self.board.holes if self.is_square else self.board.inner_holes()


def features_of(view: View) -> Features:
    """What a view puts on its board."""
    puzzle, genre = view.puzzle, view.puzzle.genre
    kinds = [*(given.kind for given in genre.givens.values()), *(unknown.kind for unknown in genre.shown)]
    sides = places.OUTSIDE & frozenset().union(*kinds)
    features = Features(puzzle.board, _ruling(genre), sides)
    for given in genre.givens.values():
        _add_figures(features, puzzle, given)
        _add_clues(features, puzzle, given)
    _add_collections(features, puzzle)
    for side in places.ordered(sides):
        stacked = [name for name, given in genre.givens.items() if side in given.kind and puzzle.clues.get(name)]
        if len(stacked) > 1:
            features.notes.append(f"{side.value}: {', then '.join(stacked).replace('_', ' ')}")
    marks = puzzle.marks if view.marks is None else view.marks
    for unknown in genre.shown:
        if view.answer is None:
            _add_marks(features, genre, unknown, marks.get(unknown.name, {}))
        else:
            values = view.answer.get(unknown.name, {})
            if unknown.cover:
                values = {cell: values[cell] for cell in view.answer.get(unknown.cover, ()) if cell in values}
            _add_answer(features, genre, unknown, values)
    features.highlights, features.accents = on_board(puzzle, view.highlights), on_board(puzzle, view.accents)
    features.marker = view.legend is not None
    return features


def _ruling(genre: Genre) -> Literal["solid", "dashed", "dots"]:
    if any(unknown.form == "line" and unknown.kind <= places.ALL_EDGES for unknown in genre.shown):
        return "dots"
    cuts = any(unknown.form == "parts" or genre.looks.get(unknown.name) == "outlines" for unknown in genre.shown)
    return "dashed" if cuts else "solid"


def _look(genre: Genre, name: str, among: Collection[str], otherwise: str = "") -> str:
    """The look that the spec gives a name, if it is one of these."""
    look = genre.looks.get(name, "")
    return look if look in among else otherwise


def _add_figures(features: Features, puzzle: Puzzle, given: Given) -> None:
    figures = puzzle.figures.get(given.name, {}).values()
    if given.form == "paths":
        features.paths += [(_look(puzzle.genre, given.name, PATH_LOOKS, "line"), cells) for cells in figures]
    elif figures:
        usual = "outlines" if given.form == "regions" and not features.borders else "dashed"
        _add_areas(features, map(frozenset, figures), _look(puzzle.genre, given.name, AREA_LOOKS, usual))
        features.borders.update(map(puzzle.board.edge, puzzle.inner_borders.get(given.name, ())))


def _add_areas(features: Features, areas: Iterable[frozenset[Place]], look: str, found: bool = False) -> None:
    for area in areas:
        if look == "dashed":
            features.cages.append(area)
        else:
            (features.found_borders if found else features.borders).update(features.board.outline(area))


def _add_collections(features: Features, puzzle: Puzzle) -> None:
    genre = puzzle.genre
    if genre.outlines:
        from puzzlelang.evaluator import outlines

        for name, areas in outlines(puzzle).items():
            cells = (area & puzzle.board.cells for area in areas)
            _add_areas(features, cells, _look(genre, name, AREA_LOOKS, "outlines"))


def _add_clues(features: Features, puzzle: Puzzle, given: Given) -> None:
    genre = puzzle.genre
    symbols = {symbol.token: symbol for symbol in given.symbols}
    for place, clue in sorted(puzzle.clues.get(given.name, {}).items()):
        entries = _entries(given, clue)
        if given.is_parameter:
            features.notes.append(f"{given.name.replace('_', ' ')}: {_parameter(given, clue, symbols)}")
            features.bank += [shape for shape, n in zip(clue.shapes, entries, strict=False) for _ in range(int(n))]
        elif given.is_line:
            _add_given_link(features, genre, given, place, int(clue.entries[0]))
        elif given.has_figures:
            cells = puzzle.figures.get(given.name, {}).get(place)
            if cells and entries:
                first = cells[0] if given.form == "paths" else min(cells)
                features.labels[first].append(Label(entries, look="small"))
        elif given.form != "holes":
            _add_clue(features, genre, given, place, clue, found=False)


def _add_clue(features: Features, genre: Genre, given: Given, place: Place, clue: Clue, found: bool) -> None:
    entries, look = _entries(given, clue), _look(genre, given.name, CLUE_LOOKS)
    if isinstance(given.content, Compasses) and not clue.is_symbol:
        _add_label(features, place, Label(entries, None, "compass", found, clue.ways))
        return
    symbol = next((symbol for symbol in given.symbols if symbol.token == clue.symbol), None)
    if symbol and entries and not _look_of_symbol(genre, given, symbol):
        entries = (given.token(clue),)
    elif symbol:
        _add_symbol(features, genre, given, symbol, place, found)
    if entries or clue.arrow:
        _add_label(features, place, Label(entries, clue.arrow, look, found))
        if look == "on black" and place in features.board.cells:
            features.fills[place] = "block"


def _entries(given: Given, clue: Clue) -> tuple[str, ...]:
    return tuple(map(str, given.content.spelt(clue).entries))


def _parameter(given: Given, clue: Clue, symbols: Mapping[str, Symbol]) -> str:
    return symbols[clue.symbol].name if clue.symbol else given.token(clue).replace(",", " ")


def _add_given_link(features: Features, genre: Genre, given: Given, link: Place, value: int) -> None:
    if look := _look(genre, given.name, SYMBOL_LOOKS):
        _add_stamp(features, link, Stamp(look, "#"))
    else:
        _add_link(features, features.given_lines, given.drawn, link, value)


def _add_link(features: Features, lines: dict[Place, int], line: Unknown, link: Place, value: int) -> None:
    """Notes how often a line runs along a link. For a directed one, the value goes to an arrowhead."""
    if line.directed:
        axis = features.board.tiling.axis(link)
        features.heads[link] = axis if outward(axis) == value else axis.opposite
    lines[link] = 1 if line.directed else value


def _look_of_symbol(genre: Genre, grid: Given | Unknown, symbol: Symbol) -> str:
    """The look that the spec gives the symbol or its grid, else the one that its name or its token suggests."""
    if look := _look(genre, symbol.name, SYMBOL_LOOKS) or _look(genre, grid.name, SYMBOL_LOOKS):
        return look
    if symbol.name in SYMBOL_LOOKS or symbol.name in _LOOK_OF_NAME:
        return _LOOK_OF_NAME.get(symbol.name, symbol.name)
    follows_a_number = grid.as_given.content == Numbers(tagged=True)  # there `/` and `*` are signs
    return "" if follows_a_number else _LOOK_OF_TOKEN.get(symbol.token, "")


def _add_symbol(
    features: Features, genre: Genre, grid: Given | Unknown, symbol: Symbol, place: Place, found: bool
) -> None:
    if look := _look_of_symbol(genre, grid, symbol):
        _add_stamp(features, place, Stamp(look, symbol.token, found))
    elif isinstance(grid.content, Bunches) and symbol.ways:
        look = _look(genre, grid.name, POINTER_LOOKS, "arrows")
        features.stamps[place].append(Stamp(look, symbol.token, found, symbol.ways))
    elif symbol.ways:
        _add_label(features, place, Label((), symbol.ways[0], _look(genre, grid.name, CLUE_LOOKS), found))
    else:
        _add_label(features, place, Label((symbol.token,), look=_look(genre, grid.name, CLUE_LOOKS), found=found))


def _add_label(features: Features, place: Place, label: Label) -> None:
    """An answer does not repeat what the puzzle shows there already."""
    shown = [(other.entries, other.arrow) for other in features.labels[place] if other.look != "small"]
    if not (label.found and (label.entries, label.arrow) in shown):
        features.labels[place].append(label)


def _add_stamp(features: Features, place: Place, stamp: Stamp) -> None:
    board = features.board
    if stamp.look in FILLS and place in board.cells:
        features.fills[place] = stamp.look
    elif stamp.look in ("border", "block") and board.sort(place) in places.LINKS | places.EDGES:
        (features.found_borders if stamp.found else features.borders).add(features.board.edge(place))
    elif stamp.look in (*FILLS, "border"):
        features.stamps[place].append(stamp._replace(look="black square"))
    else:
        features.stamps[place].append(stamp)


def _add_answer(features: Features, genre: Genre, unknown: Unknown, values: Mapping[Place, int]) -> None:
    look = _look(genre, unknown.name, AREA_LOOKS, "outlines" if unknown.form == "parts" else "")
    if look:
        groups: dict[int, set[Place]] = defaultdict(set)
        for place, value in values.items():
            if place in features.board.cells:
                groups[value].add(place)
        _add_areas(features, map(frozenset, groups.values()), look, found=True)
    if unknown.form != "parts":
        for place, value in sorted(values.items()):
            _add_value(features, genre, unknown, place, value)
    if unknown.form == "line" and not (unknown.formula or unknown.directed):
        met = Counter(end for link in values.keys() & features.lines.keys() for end in features.board.ends(link))
        features.ends.update(point for point, links in met.items() if links == 1)


def _add_value(features: Features, genre: Genre, unknown: Unknown, place: Place, value: int) -> None:
    sort = features.board.sort(place)
    if sort not in ON_BOARD:
        name = places.letter_at(place) if sort is Sort.LETTER else unknown.name
        features.notes.append(f"{name} = {_token(unknown, value)}")
    elif isinstance(unknown.content, FoundClues) and (clue := unknown.symbols[value].clue) is not None:
        _add_clue(features, genre, unknown.content.like, place, clue, found=True)
    elif unknown.form == "symbols":
        _add_symbol(features, genre, unknown, unknown.symbols[value], place, found=True)
    elif unknown.form == "number":
        look = _look(genre, unknown.name, CLUE_LOOKS)
        _add_label(features, place, Label((_token(unknown, value),), look=look, found=True))
    elif sort in LINES and not _look(genre, unknown.name, SYMBOL_LOOKS):
        _add_link(features, features.lines, unknown, place, value)
    else:
        _add_stamp(features, place, Stamp(_look_of_set(genre, unknown), "*", found=True))


def _look_of_set(genre: Genre, unknown: Unknown) -> str:
    if look := _look(genre, unknown.name, SYMBOL_LOOKS, unknown.name if unknown.name in SYMBOL_LOOKS else ""):
        return look
    if unknown.kind != places.CELLS:
        return "black dot"
    if any(unknown.name == parts.cover for parts in genre.shown):
        return "grey block"
    sets = [other.name for other in genre.shown if other.form == "set" and other.kind == places.CELLS]
    plain = sorted((name for name in sets if name not in genre.looks), key=lambda name: name != "shaded")
    return _LOOKS_OF_SETS[plain.index(unknown.name) % len(_LOOKS_OF_SETS)] if unknown.name in plain else "shaded"


def _token(unknown: Unknown, value: int | None) -> str:
    return "." if value is None else unknown.content.token(unknown, value)


def _add_marks(
    features: Features, genre: Genre, unknown: Unknown, marks: Mapping[Place, frozenset[int | None]]
) -> None:
    for place, allowed in sorted(marks.items()):
        values = sorted(value for value in allowed if value is not None)
        drawable = features.board.sort(place) in ON_BOARD
        if unknown.form == "parts":
            _add_part_mark(features, place, allowed)
        elif allowed == {None}:
            if drawable and not (features.labels.get(place) or features.stamps.get(place)):
                features.stamps[place].append(Stamp("empty", ".", found=True))
        elif values and None not in allowed and (len(values) == 1 or unknown.form == "line"):
            _add_value(features, genre, unknown, place, values[0])
            if len(values) > 1:
                features.heads.pop(place, None)
        elif values and drawable and unknown.holds_numbers_or_symbols:
            tokens = [_token(unknown, value) for value in values]
            if None in allowed:
                tokens.append(".")
            features.labels[place].append(Label(tuple(tokens), look="candidates", found=True))


def _add_part_mark(features: Features, place: Place, allowed: frozenset[int | None]) -> None:
    if len(allowed) != 1:
        return
    (value,) = allowed
    if place in features.board.cells:
        if value is not None:
            rounds, letter = divmod(value - 1, 26)
            name = chr(ord("a") + letter) + (str(rounds) if rounds else "")
            features.labels[place].append(Label((name,), look="small", found=True))
    elif value is None:
        features.found_borders.add(features.board.edge(place))
    else:
        features.joins.add(place)
