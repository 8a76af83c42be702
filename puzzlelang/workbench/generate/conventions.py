"""What printed puzzles do, though no rule asks for it. It follows from the kinds of grid and from their looks."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import NORTH, WEST, Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Clue, Genre, Given
from puzzlelang.model.grids.arrows import Triangles
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.workbench.boards import with_clues
from puzzlelang.workbench.generate.regions import cells_at
from puzzlelang.workbench.results import Spot

_HALVES = {"upper right": WEST, "lower left": NORTH}
"""The looks of split cells, and on which side of its run each stands."""


def points_off_board(board: Board, given: Given, place: Place, clue: Clue) -> bool:
    """Whether an arrow in a cell has no cell ahead."""
    ways = [clue.arrow] if clue.arrow else list(clue.ways)
    if not isinstance(given.content, Triangles):
        ways += [way for symbol in given.symbols if symbol.token == clue.symbol for way in symbol.ways]
    return place in board.cells and any(board.whole.step(place, way) is None for way in ways)


def is_half_cell(genre: Genre, name: str) -> bool:
    """Whether the grid's numbers stand in a split cell, whose half stays empty if it has nothing to count."""
    return genre.looks.get(name) in _HALVES


def framed(puzzle: Puzzle) -> Puzzle:
    """With split cells along the left or top edge, so that a run which begins at that edge has a number too.

    Their symbol is the one that a requirement names together with the numbers.
    """
    genre, board, frame = puzzle.genre, puzzle.board, dict[Spot, Clue]()
    if board.tiling is not SQUARES or min(board.rows, board.columns) <= 2:
        return puzzle
    for rule in genre.requirements:
        named = [genre.givens[name] for name in sorted(rule.truth.grids())]
        edges = [_HALVES[genre.looks[given.name]] for given in named if is_half_cell(genre, given.name)]
        cells = [cell for cell in board.cells if any(board.step(cell, edge) is None for edge in edges)]
        for given in (given for given in named if given.form == "symbols" and given.kind == places.CELLS):
            free = (cell for cell in cells if cell not in puzzle.clues[given.name])
            frame |= {(given.name, cell): Clue(symbol=given.symbols[0].token) for cell in free}
    return with_clues(puzzle, frame)


def is_printed_whole(genre: Genre, name: str, regions: str | None) -> bool:
    """Whether readers expect every clue of a grid: those of cages, of split cells, and lists outside.

    The `regions` that its clues are about are cages if they are dashed, or if the clues reckon with found numbers.
    """
    given = genre.givens[name]
    is_outside_list = given.form == "list" and given.kind <= places.OUTSIDE
    statements = (demand.statement for rule in genre.rules for demand in rule.demands if demand.grid == name)
    reckons = any(read.grid in genre.unknowns for each in statements for read in each.find(ex.Read))
    are_cages = regions is not None and (reckons or genre.looks.get(regions) == "dashed")
    return is_outside_list or is_half_cell(genre, name) or are_cages


def giving_grids(genre: Genre) -> set[str]:
    """The grids whose clues only write in a part of the answer. Any other clue is more the genre's own."""
    demands = [demand for rule in genre.rules for demand in rule.demands]
    giving = set()
    for demand in demands:
        match demand.statement:
            case ex.Compare("=", ex.Read(_, one), ex.Read(_, other)) if one == other == demand.var:
                giving.add(demand.grid)
    return {name for name in giving if sum(demand.grid == name for demand in demands) == 1}


def missing_grids(puzzle: Puzzle) -> tuple[str, ...]:
    """The genre's own grids of clues that the puzzle lacks. Of those that one rule takes together, any will do."""
    genre, missing = puzzle.genre, set[str]()
    own = {name for name, given in genre.givens.items() if given.form != "holes"} - giving_grids(genre)
    held = {name for name in own if puzzle.clues[name] or puzzle.figures.get(name)}
    for rule in genre.rules:
        named = {demand.grid for demand in rule.demands} or rule.truth.grids()
        for kind in {_family(genre.givens[name]) for name in own & named}:
            together = {name for name in own & named if _family(genre.givens[name]) == kind}
            if not together & held:
                missing |= together
    return tuple(name for name in genre.givens if name in missing)


def is_spread_out(puzzle: Puzzle, answer: Answer) -> bool:
    """Whether the answer reaches half of the rows and half of the columns. A division needs two parts."""
    board, cells = puzzle.board, set[Place]()
    for name, grid in answer.items():
        if puzzle.genre.unknowns[name].form != "parts" or len(set(grid.values())) > 1:
            cells.update(cell for place in grid if place < places.OFF_BOARD for cell in cells_at(board, place))
    rows, columns = ({board.position(cell)[axis] for cell in cells} for axis in (0, 1))
    return 2 * len(rows) >= board.rows and 2 * len(columns) >= board.columns


def _family(given: Given) -> str:
    return "outside" if given.kind <= places.OUTSIDE else given.name
