"""Small changes to a puzzle's givens, the nearest to some places first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import with_clues, without
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.generate.regions import with_cell_moved
from puzzlelang.workbench.results import Spot
from puzzlelang.workbench.symmetry import orbit

_SPLITS = 0.15  # the share of moved cells that may start a region of their own
_SHIFT = 16  # how far a token moves, as `remoteness` measures


def tokens_added(recipe: Recipe, puzzle: Puzzle, trouble: Sequence[Place]) -> Iterator[Puzzle]:
    """With a token more, or with another in a token's place."""
    spots = [
        (name, place)
        for name, palette in recipe.palettes.items()
        for place in palette.places
        if place != places.PARAMETER and (place not in puzzle.clues[name] or _has_choice(recipe, name))
    ]
    for spot in _nearest(recipe, spots, trouble):
        images = orbit(puzzle, spot, recipe.order.symmetry)
        empty = [each for each in images if each[0] in recipe.palettes and each[1] not in puzzle.clues[each[0]]]
        for token in recipe.tokens(*spot, 6):
            added = {each: other for each in empty for other in recipe.tokens(*each, 1)}
            if token != puzzle.clues[spot[0]].get(spot[1]):
                yield with_clues(puzzle, added | {spot: token})


def tokens_shifted(recipe: Recipe, puzzle: Puzzle, trouble: Sequence[Place]) -> Iterator[Puzzle]:
    """With a token at another place close by."""
    names = [name for name in recipe.palettes if not recipe.is_required(name)]
    spots = [(name, place) for name in names for place in recipe.palettes[name].places if place in puzzle.clues[name]]
    for name, place in _nearest(recipe, spots, trouble):
        near = recipe.near(place, _SHIFT, recipe.palettes[name].places)
        near.sort(key=lambda each: puzzle.board.remoteness(each, place) * recipe.random.uniform(1, 4))
        clue, old = puzzle.clues[name][place], orbit(puzzle, (name, place), recipe.order.symmetry)
        for target in (each for each in near[:7] if each not in puzzle.clues[name]):
            new = orbit(puzzle, (name, target), recipe.order.symmetry)
            movable = all(grid == name and at not in recipe.start.clues[name] for grid, at in old + new)
            if movable and all(recipe.allows(*spot, clue) for spot in new):
                yield with_clues(without(puzzle, old), dict.fromkeys(new, clue))


def borders_moved(recipe: Recipe, puzzle: Puzzle, trouble: Sequence[Place]) -> Iterator[Puzzle]:
    """With a cell in another region. Those that are in trouble themselves come first."""
    spots = [(name, cell) for name in recipe.regions for cell in sorted(puzzle.board.cells)]
    for name, cell in sorted(_nearest(recipe, spots, trouble), key=lambda spot: spot[1] not in trouble):
        yield from with_cell_moved(puzzle, name, cell, recipe.random.random() < _SPLITS)


def numbers_changed(recipe: Recipe, puzzle: Puzzle, trouble: Sequence[Place]) -> Iterator[Puzzle]:
    """With one measured number that is not what the answer gives."""
    for name, place in _nearest(recipe, written_numbers(recipe, puzzle), trouble):
        clue = puzzle.clues[name][place]
        others = {other.entries for other in puzzle.clues[name].values()}
        others |= {(entry + step,) for entry in clue.entries if isinstance(entry, int) for step in (-1, 1)}
        choices = sorted((each for each in others if each not in ((), (-1,), clue.entries)), key=str)
        for entries in recipe.random.sample(choices, min(len(choices), 3)):
            yield with_clues(puzzle, {(name, place): clue._replace(entries=entries)})


def written_numbers(recipe: Recipe, puzzle: Puzzle) -> list[Spot]:
    """The measured numbers that have to stand where they do, and that the setter did not give."""
    names = [name for name in recipe.measurer.measures if recipe.is_required(name)]
    clues = ((name, place, clue) for name in names for place, clue in sorted(puzzle.clues[name].items()))
    ours = ((name, place) for name, place, clue in clues if clue.entries and place not in recipe.start.clues[name])
    return [(name, place) for name, place in ours if place != places.PARAMETER]


def _has_choice(recipe: Recipe, name: str) -> bool:
    """Whether the grid has more than one token. All measured numbers count as one."""
    given = recipe.start.genre.givens[name]
    if given.arrows:
        return True
    if given.form == "symbols":
        return len(recipe.symbols[name]) > 1
    return name not in recipe.measurer.measures or bool(recipe.symbols[name])


def _nearest(recipe: Recipe, spots: Sequence[Spot], trouble: Sequence[Place]) -> list[Spot]:
    board, random = recipe.start.board, recipe.random
    samples = [board.address(place) for place in random.sample(trouble, min(8, len(trouble)))]
    return sorted(spots, key=lambda spot: (_lane_distance(board, spot[1], samples) + 2) * random.uniform(1, 3))


def _lane_distance(board: Board, place: Place, others: Sequence[tuple[float, float]]) -> float:
    """Many clues act along their row and column, so those count as near."""
    y, x = board.address(place)
    gaps = ((abs(y - v), abs(x - u)) for v, u in others)
    return min(3 * min(gap) + max(gap) for gap in gaps)
