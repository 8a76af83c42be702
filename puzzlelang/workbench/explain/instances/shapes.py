"""Terms for two kinds of shape that people see whole: the inside of a line, and a rectangle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import product

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.workbench.explain.instances.grids import Unsupported
from puzzlelang.workbench.explain.instances.sheet import Provenance, Sheet, Topic
from puzzlelang.workbench.explain.network.algebra import Truth, combined, conjunction, negation
from puzzlelang.workbench.explain.network.terms import Term
from puzzlelang.workbench.explain.network.worlds import RuleInstance


def inside(sheet: Sheet, node: Node, line: Mapping[Place, Truth]) -> dict[Place, Truth]:
    """Marks the faces that a line encloses: across the line the mark changes, and across a gap it stays.

    That holds of closed lines only, so it rests on the rules that make the line a loop.
    """
    board, genre, kind = sheet.puzzle.board, sheet.puzzle.genre, node.kind
    loops = [rule.name for rule in genre.rules if node in _loops_of(rule.truth)]
    if not loops or board.holes or board.wraps or kind not in (places.LINKS, places.EDGES):
        raise Unsupported
    between_cells = kind == places.LINKS
    face_kind = places.VERTICES if between_cells else places.CELLS
    faces: dict[Place, Truth] = {
        face: sheet.variable((False, True), Topic("named", "inside", face)).literals[True]
        for face in sorted(board.places(face_kind))
        if not between_cells or len(board.around(face, places.CELLS)) == len(board.around(face, kind)) > 2
    }
    for link in sorted(board.places(kind)):
        sides = [faces.get(face, False) for face in board.around(link, face_kind)]
        even = combined(lambda *truths: sum(truths) % 2 == 0, line.get(link, False), *sides)
        if isinstance(even, Term):
            sheet.add(RuleInstance(even, Provenance(loops[0], place=link, claim="inside")))
    if not between_cells:
        return faces
    return {
        cell: conjunction(
            [
                *(faces.get(corner, False) for corner in board.around(cell, places.VERTICES)),
                *(negation(line.get(link, False)) for link in board.around(cell, kind)),
            ]
        )
        for cell in board.cells
    }


def _loops_of(truth: Node) -> list[Node]:
    """The lines of which a truth says outright that they are one loop."""
    if arguments := truth.called("loop"):
        return list(arguments[:1])
    return [line for part in truth.parts for line in _loops_of(part)] if isinstance(truth, ex.And) else []


def rectangles(board: Board, cells: set[Place], seed: Place, low: int, high: int) -> Iterator[set[Place]]:
    """All those among the cells that hold the seed, and have an area between the bounds."""
    row, column = board.position(seed)
    for tall, wide in product(range(1, board.rows + 1), range(1, board.columns + 1)):
        if low <= tall * wide <= high:
            tops = range(max(row - tall + 1, 1), min(row, board.rows - tall + 1) + 1)
            lefts = range(max(column - wide + 1, 1), min(column, board.columns - wide + 1) + 1)
            for top, left in product(tops, lefts):
                block = {board.cell(top + y, left + x) for y in range(tall) for x in range(wide)}
                if block <= cells:
                    yield block
