"""How large a genre's numbers can be on a puzzle. This settles the range of a `?`, and rules out overflow."""

from __future__ import annotations

from functools import lru_cache
from math import prod
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.expressions import In, Node, Where
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.limits import MAX_NUMBER

Interval = tuple[int, int]


def clue_ranges(puzzle: Puzzle) -> dict[str, Interval]:
    """The numbers that a `?` or a letter may hide, by grid; under the cipher's name, those of all grids together.

    Without a declared range they run from 0 to one past all that the rules compare the grid with. Raises an error if
    the genre's arithmetic could overflow on this puzzle.
    """
    shown = []
    for name, clues in puzzle.clues.items():
        entries = [entry for clue in clues.values() for entry in clue.entries]
        numbers = [entry for entry in entries if isinstance(entry, int)]
        spare = 0 if name in puzzle.genre.clue_grids else len(entries) - len(numbers)
        shown.append((name, max(numbers, default=0) + spare))
    return _ranges(puzzle.genre, puzzle.board, tuple(shown), _figures(puzzle))


def check_overflow(puzzle: Puzzle) -> None:
    """Raises an error if the genre's arithmetic could overflow. Without any, only a huge clue could."""
    entries = (entry for clues in puzzle.clues.values() for clue in clues.values() for entry in clue.entries)
    if _calculates(puzzle.genre) or any(isinstance(entry, int) and entry > MAX_NUMBER // 4 for entry in entries):
        clue_ranges(puzzle)


@lru_cache(maxsize=64)
def _calculates(genre: Genre) -> bool:
    trees = [*genre.trees(), *(rule.truth for rule in genre.requirements), *(genre.meanings or ())]
    huge = (node.op == "const" and abs(node.args[0]) > MAX_NUMBER // 4 for tree in trees for node in tree.walk())
    return any(huge) or any(node.op in ("arithmetic", "sum", "product") for tree in trees for node in tree.walk())


class _Figures(NamedTuple):
    many: int
    largest: int


def _figures(puzzle: Puzzle) -> _Figures:
    figures = [cells for grid in puzzle.figures.values() for cells in grid.values()]
    return _Figures(len(figures), max(map(len, figures), default=len(puzzle.board.cells)))


def longest_list(puzzle: Puzzle, name: str) -> int:
    """The most numbers that the rules can compare a list of this grid with."""
    bounds = _Bounds(puzzle.genre, puzzle.board, _figures(puzzle), clue_ranges(puzzle))
    bounds.visit_all()
    bags = [node.args[2] for node in bounds.visited if node.op == "lists" and node.args[0] == name]
    return max((sum(map(bounds.repeats, bag.args)) for bag in bags), default=1)


@lru_cache(maxsize=64)
def _ranges(genre: Genre, board: Board, shown: tuple[tuple[str, int], ...], figures: _Figures) -> dict[str, Interval]:
    written = dict.fromkeys(genre.givens, (0, 0)) | {name: (0, largest) for name, largest in shown}
    first = _Bounds(genre, board, figures, written)
    first.visit_all()
    ranges = {}
    for name, given in genre.givens.items():
        floor = 0 if name in genre.clue_grids else max(board.rows, board.columns, written[name][1])
        ranges[name] = given.limits or (0, max(first.reach.get(name, 0) + 1, floor))
    if genre.cipher:
        ranges[genre.cipher.name] = (0, max((high for _, high in ranges.values()), default=0))
    widest = {name: (0, max(high, written.get(name, (0, 0))[1])) for name, (_, high) in ranges.items()}
    _Bounds(genre, board, figures, widest).visit_all()
    return ranges


class _Bounds:
    """Interval arithmetic over the typed tree. `reach` gathers the most that each grid is compared with."""

    def __init__(self, genre: Genre, board: Board, figures: _Figures, shown: dict[str, Interval]) -> None:
        self.genre, self.board, self.figures, self.shown = genre, board, figures, shown
        self.reach: dict[str, int] = {}
        self.known: dict[Node, Interval] = {}
        self.visited: set[Node] = set()

    def visit_all(self) -> None:
        genre = self.genre
        blamed = [(u.span, tree) for u in genre.unknowns.values() for tree in (u.area, u.low, u.high, u.formula)]
        blamed += [(rule.span, rule.truth) for rule in (*genre.requirements, *genre.rules)]
        for span, tree in blamed:
            try:
                if tree is not None:
                    self.visit(tree)
            except OverflowError:
                message = f"on this puzzle a number here could pass {MAX_NUMBER}, the most that the solver can hold"
                raise PuzzlelangError(message, span, "use smaller numbers, or declare a smaller range") from None

    def visit(self, node: Node) -> None:
        if node in self.visited:
            return
        self.visited.add(node)
        self.bind(node)
        for child in node.children:
            self.visit(child)
        if node.form == "number":
            self.number(node)
        elif node.op == "compare":
            left, right = self.number(node.args[1]), self.number(node.args[2])
            _checked(left[0] - right[1] - 1, left[1] - right[0] + 1)
            self.compared(node.args[1], right[1])
            self.compared(node.args[2], left[1])
        elif node.op == "lists":
            self.reach[node.args[0]] = max(self.reach.get(node.args[0], 0), self.items(node.args[2])[1])

    def compared(self, side: Node, most: int) -> None:
        """Notes how large the reads in one side must be able to get, for the side to reach `most`."""
        if side.op == "arithmetic":
            symbol, left, right = side.args
            a, b = (max(map(abs, self.number(operand))) for operand in (left, right))
            if symbol in ("+", "-"):
                slack_a, slack_b = (max(0, -self.number(operand)[0]) for operand in (left, right))
                self.compared(left, abs(most) + (b if symbol == "-" else slack_b))
                self.compared(right, abs(most) + (a if symbol == "-" else slack_a))
            else:
                self.compared(left, (abs(most) + 1) * b if symbol == "/" else max(abs(most), b * (symbol == "mod")))
                self.compared(right, max(abs(most), a * (symbol != "*")))
            return
        for name in {node.args[0] for node in side.walk() if node.op == "read"}:
            self.reach[name] = max(self.reach.get(name, 0), most)

    def bind(self, node: Node) -> None:
        binders = node.args[0] if node.op == "branch" else (node,) if node.op == "where" else ()
        for binder in binders:
            if isinstance(binder, In | Where) and binder.var.form == "number":
                self.known[binder.var] = self.members(binder.area)

    def number(self, node: Node) -> Interval:
        if node not in self.known:
            self.known[node] = _checked(*self._number(node))
        return self.known[node]

    def _number(self, node: Node) -> Interval:
        args = node.args
        match node.op:
            case "const":
                return args[0], args[0]
            case "read":
                return self.read(args[0])
            case "count":
                return 0, self.size(args[0])
            case "coordinate":
                return 0, (self.board.columns if args[1] else self.board.rows) + 1
            case "if":
                return _hull([self.number(args[1]), self.number(args[2])])
            case "max":
                return self.items(args[0])
            case "product":
                (low, high), many = self.items(args[0]), sum(map(self.repeats, args[0].args))
                most = max(-low, high, 1) ** min(many, 32)
                return -most if low < 0 else 0, most
            case "sum":
                (low, high), many = self.items(args[0]), sum(map(self.repeats, args[0].args))
                return min(low, 0) * many, max(high, 0) * many
        (a, b), (c, d) = self.number(args[1]), self.number(args[2])
        match args[0]:
            case "+":
                return a + c, b + d
            case "-":
                return a - d, b - c
            case "*":
                return _hull([(x * y, x * y) for x in (a, b) for y in (c, d)])
        _checked(0, max(-a, b) + 2 * max(-c, d))  # rounding down takes this much room
        if args[0] == "mod":
            return min(c + 1, 0), max(d - 1, 0)
        return (0, b) if min(a, c) >= 0 else (-max(-a, b), max(-a, b))

    def read(self, name: str) -> Interval:
        grid = self.genre.unknowns.get(name) or self.genre.givens[name]
        if grid.form in ("line", "symbols", "letter"):
            return 0, 2 if grid.form == "line" else 26 if grid.form == "letter" else len(grid.symbols)
        unknown = self.genre.unknowns.get(name)
        if unknown and unknown.low and unknown.high:
            return _hull([self.number(unknown.low), self.number(unknown.high)])
        shown = self.shown.get(name, (0, 0))
        if self.genre.meanings and name in self.genre.clue_grids:
            meant = _Bounds(self.genre, self.board, self.figures, self.shown)
            meant.known[self.genre.meanings[0]] = shown
            meant.visit(self.genre.meanings[1])
            return 0, max(0, meant.members(self.genre.meanings[1])[1])
        return shown

    def items(self, bag: Node) -> Interval:
        for branch in bag.args:
            self.bind(branch)
        measure = self.number if all(b.args[1].form == "number" for b in bag.args) else self.members
        return _hull([measure(branch.args[1]) for branch in bag.args])

    def members(self, numbers: Node) -> Interval:
        """Bounds on the members of a set of numbers."""
        if numbers.op in ("single", "range"):
            return _hull([self.number(end) for end in numbers.args])
        if numbers.op == "union":
            return self.items(numbers.args[0])
        return _hull([self.members(part) for part in numbers.children if part.form == "set"])

    def repeats(self, branch: Node) -> int:
        self.bind(branch)
        return prod(self.size(clause.args[1]) for clause in branch.args[0] if clause.op == "in")

    def size(self, area: Node) -> int:
        """The most members that a set can have."""
        board, args = self.board, area.args
        if area.kind == places.NUMBERS:
            low, high = self.members(area)
            most = high - low + 1
        else:
            most = len(board.places(area.kind)) + (26 if area.kind & places.LETTERS else 0)
            most += max(self.figures.many, len(board.cells)) if area.kind & places.FIGURES else 0
        match area.op:
            case "single" | "end":
                return 1
            case "figure":
                return self.figures.largest
            case "figure_at" if self.genre.givens[args[0]].form == "regions":
                return self.figures.largest
            case "ring":
                return 8
            case "join":
                return min(most, sum(map(self.size, args)))
            case "meet":
                return min(map(self.size, args))
            case "minus" | "while" | "run" | "starts" | "group" | "leaders" | "mirrored":
                return self.size(args[0])
            case "where":
                return self.size(args[0])
            case "if":
                return max(self.size(args[1]), self.size(args[2]))
            case "near":
                sources = [move.source for move in args[1]]
                return min(most, self.size(args[0]) * max(map(sources.count, sources), default=0))
            case "lane":
                return board.columns if places.INWARD[args[0]].dx else board.rows
            case "beam":
                axes = {max(way, way.opposite) for way, _ in args[1]}
                spans = (board.rows * board.columns if board.wraps else board.rows, board.rows, board.columns)
                return min(most, sum(spans[0 if dy and dx else 1 if dy else 2] for dy, dx in axes))
        return most


def _hull(intervals: list[Interval]) -> Interval:
    return min((low for low, _ in intervals), default=0), max((high for _, high in intervals), default=0)


def _checked(low: int, high: int) -> Interval:
    if max(-low, high) > MAX_NUMBER:
        raise OverflowError
    return low, high
