"""Makes the first draft of an attempt. Its structural grids are laid out beforehand, or chosen with the answer."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from puzzlelang.board.places import Place
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import is_sound, with_clues, with_regions, without
from puzzlelang.workbench.generate import regions
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.generate.sampler import Sampler
from puzzlelang.workbench.probes.open_board import Filling, OpenBoard
from puzzlelang.workbench.probes.probe import Probe
from puzzlelang.workbench.results import Spot
from puzzlelang.workbench.symmetry import orbit

_LAYOUTS = 24  # that an attempt tries
_SMALL_CELLS = 36  # on so few, any grid may be left to the solver
_OPEN_EVERY = 4  # on a larger board, only one attempt in so many does that
_SPREAD = 8  # tries for each token, to keep them apart
_CELLS_TO_A_SEED = 4
_SEED_NUMBERS = (1, 2, 2, 3, 3, 4, 4, 5, 5, 6)
_SEEDED_CONFLICTS = 2000
_GROWING_TRIES = 200
_CELLS_TO_A_TOKEN = (4, 5, 6)  # of a grown puzzle
_TOKENS_AT_ONCE = (1, 2, 2, 2, 3)  # many tokens need a partner
_TRIAL_PLACES = 3
_MOST_ATOMS = 300  # for each cell, with so few open places; most programs have under 50
_LEAST_REACH = 5  # of a change to a structural grid, as `remoteness` measures: the cells that share a side
_ANY_REACH = 10**6


class Attempt:
    """The `number`-th try at an order.

    It `is_laid_out` if the structural grids came before the answer. `impossible` is a proof that there is no draft.
    """

    def __init__(self, recipe: Recipe, number: int) -> None:
        self.recipe, self.random, self.number = recipe, recipe.random, number
        self.is_laid_out = self.impossible = False
        self.sampler: Sampler | None = None  # kept for all turns, if nothing is structural

    def fresh(self) -> Iterator[Filling | None]:
        """One try after another, until one gives a draft: random layouts, and then the solver's own choice."""
        recipe, number = self.recipe, self.number
        is_small = len(recipe.start.board.cells) <= _SMALL_CELLS
        by_layout = (not is_small or number % 2 == 1) and bool(recipe.structural or recipe.seeding)
        self.is_laid_out = by_layout and bool(recipe.structural)
        if number == 1 and (chosen := set(recipe.optional) - set(recipe.structural)):
            self._grow_if_too_large(self._laid_out(0), chosen)
        if by_layout and not recipe.is_grown:
            for trial in range(_LAYOUTS):
                puzzle = self._laid_out(trial + number // 2)
                yield self._seeded(puzzle) if recipe.seeding else Sampler(recipe, puzzle, {}).fresh(number)
        if self.is_laid_out and not (is_small or recipe.is_grown) and number % _OPEN_EVERY:
            return
        if set(recipe.optional) & set(recipe.structural):
            self._grow_if_too_large(recipe.start, recipe.optional)
        self.is_laid_out = bool(recipe.is_grown)
        if recipe.is_grown:
            yield from self._grown()
            return
        sampler = Sampler(recipe, self._divided(number - 1), {name: self._places(name) for name in recipe.structural})
        self.sampler = None if recipe.structural else sampler
        draft = sampler.fresh(number)
        self.impossible = sampler.impossible and not recipe.regions
        yield draft

    def resampled(self, draft: Filling, centre: Place, reach: int) -> Filling | None:
        """The draft with its answer and its givens chosen afresh around a place."""
        recipe, puzzle = self.recipe, draft.puzzle
        if not recipe.structural:
            self.sampler = self.sampler or Sampler(recipe, puzzle, {})
            return self.sampler.resampled(draft, centre, reach)
        if self.is_laid_out:
            puzzle, reach = self._rearranged(draft, centre, reach)
        near = ((name, recipe.near(centre, reach, self._places(name))) for name in recipe.structural)
        loose = {} if self.is_laid_out else {name: self._with_images(name, places) for name, places in near}

        def focus(place: Place) -> bool:
            return puzzle.board.remoteness(place, centre) <= reach

        return Sampler(recipe, puzzle, loose, focus).resampled(draft, centre, reach)

    def _grow_if_too_large(self, puzzle: Puzzle, names: Collection[str]) -> None:
        """Tries how large the program is if the solver chooses just a few tokens of these grids."""
        recipe = self.recipe
        if recipe.regions or recipe.is_grown is not None:
            return
        palettes = {name: palette for name, palette in recipe.palettes.items() if palette.required}
        for name in sorted(names):
            places = recipe.palettes[name].places
            palettes[name] = recipe.palettes[name]._replace(places=places[:: 1 + len(places) // _TRIAL_PLACES])
        clues = puzzle.clues | {name: recipe.start.clues[name] for name in palettes}
        base, most = replace(puzzle, genre=recipe.genre, clues=clues), _MOST_ATOMS * len(puzzle.board.cells)
        atoms = OpenBoard(base, palettes, {}).size
        if atoms > most and atoms - Probe(base).size > most // 2:  # else it is as large with nothing open
            recipe.is_grown = True

    def _grown(self) -> Iterator[Filling | None]:
        """Adds random tokens, and keeps them if an answer is left: one that fills the board, if any did before."""
        recipe, random, puzzle = self.recipe, self.random, self.recipe.start
        enough = len(puzzle.board.cells) // random.choice(_CELLS_TO_A_TOKEN)
        is_full = Sampler(recipe, puzzle, {}).has_answer(filling_the_board=True)
        for _ in range(_GROWING_TRIES):
            if not (short := [name for name in recipe.structural if len(puzzle.clues[name]) < enough]):
                break
            larger, name = puzzle, random.choice(short)
            for place in random.choices(recipe.palettes[name].places, k=random.choice(_TOKENS_AT_ONCE)):
                larger = self._with_token(larger, name, place)
            if is_sound(larger) and (sampler := Sampler(recipe, larger, {})).has_answer(is_full):
                puzzle, is_full = larger, is_full or sampler.has_answer(filling_the_board=True)
            yield None
        draft = Sampler(recipe, puzzle, {}).fresh(self.number)
        recipe.is_grown = draft is not None
        yield draft

    def _seeded(self, puzzle: Puzzle) -> Filling | None:
        """Any answer, once a few small numbers are written in."""
        recipe, clues = self.recipe, dict[Spot, Clue]()
        many = len(puzzle.board.cells) // _CELLS_TO_A_SEED
        for name in recipe.seeding:
            free = recipe.inert[name].places
            spread = regions.spread(puzzle.board, free, many, self.random, _SPREAD)
            clues |= {(name, place): Clue((self.random.choice(_SEED_NUMBERS),)) for place in spread}
        seeded = with_clues(puzzle, clues)
        found = Probe(seeded, lean=True).answer(conflicts=_SEEDED_CONFLICTS) if is_sound(seeded) else None
        return found and Filling(puzzle, *found)

    def _with_images(self, name: str, chosen: Collection[Place]) -> set[Place]:
        recipe = self.recipe
        if name in recipe.regions:
            return set(chosen)
        return {image for place in chosen for _, image in orbit(recipe.start, (name, place), recipe.order.symmetry)}

    def _places(self, name: str) -> Sequence[Place]:
        recipe = self.recipe
        return sorted(recipe.start.board.cells) if name in recipe.regions else recipe.palettes[name].places

    def _sizes(self) -> tuple[float, ...]:
        """The cells to a region or a token. What suits the rules is found by trial."""
        start = self.recipe.start
        if any(unknown.form == "number" for unknown in start.genre.shown):
            return 3, 2, 4, 5, start.board.columns
        return 6, 6, 5, 4, 6, 7, 7, 3, 7, start.board.columns, 8, 8

    def _divided(self, trial: int) -> Puzzle:
        puzzle, sizes = self.recipe.start, self._sizes()
        for name in self.recipe.regions:
            labels = regions.random_regions(puzzle.board, sizes[trial % len(sizes)], self.random)
            puzzle = with_regions(puzzle, name, labels)
        return puzzle

    def _laid_out(self, trial: int) -> Puzzle:
        """The start with random regions, and with tokens spread over it."""
        recipe, sizes, puzzle = self.recipe, self._sizes(), self._divided(trial)
        board, size = puzzle.board, sizes[trial % len(sizes)]
        for name in (name for name in recipe.structural if name in recipe.palettes):
            palette, many = recipe.palettes[name], round(len(board.cells) / (size - 1))
            if palette.required:
                chosen = palette.places
            elif recipe.are_centres and trial % 2 == 0:
                chosen, many = regions.centres(board, board.cells, palette.places, self.random), len(palette.places)
            else:
                chosen = regions.spread(board, palette.places, many, self.random, _SPREAD)
            for place in chosen:
                if palette.required or len(puzzle.clues[name]) < many:
                    puzzle = self._with_token(puzzle, name, place)
        return puzzle

    def _rearranged(self, draft: Filling, centre: Place, reach: int) -> tuple[Puzzle, int]:
        """The puzzle with a structural grid changed near a place, and how far the answer may have to change."""
        recipe, random, puzzle = self.recipe, self.random, draft.puzzle
        name, wider = random.choice(recipe.structural), 2 * reach + 16
        if not (near := recipe.near(centre, max(reach, _LEAST_REACH), self._places(name))):
            return puzzle, wider
        if name in recipe.regions:
            cell = random.choice(near)
            is_slight = len(puzzle.board.cells) <= _SMALL_CELLS and random.random() < 0.5
            moved = list(regions.with_cell_moved(puzzle, name, cell, alone=False)) if is_slight else []
            return random.choice(moved) if moved else regions.redrawn(puzzle, name, cell, random), wider
        if recipe.is_required(name):
            return self._with_token(puzzle, name, random.choice(near)), wider
        parts = next((draft.answer[grid.name] for grid in puzzle.genre.shown if grid.form == "parts"), None)
        if recipe.are_centres and parts:
            cells = recipe.near(centre, _LEAST_REACH, sorted(parts))
            return self._centred_afresh(puzzle, name, parts, cells), _ANY_REACH
        taken = [place for place in near if place in puzzle.clues[name]]
        if taken and random.random() < 0.5:
            gone = orbit(puzzle, (name, random.choice(taken)), recipe.order.symmetry)
            puzzle = without(puzzle, (spot for spot in gone if spot[1] not in recipe.start.clues[spot[0]]))
        if (free := [place for place in near if place not in puzzle.clues[name]]) and random.random() < 0.9:
            puzzle = self._with_token(puzzle, name, random.choice(free))
        return puzzle, wider

    def _centred_afresh(self, puzzle: Puzzle, name: str, parts: Mapping[Place, int], near: Sequence[Place]) -> Puzzle:
        """The puzzle with new tokens for the parts that hold these cells."""
        board, labels, ours = puzzle.board, {parts[cell] for cell in near}, self.recipe.palettes[name].places
        cells = {cell for cell, label in parts.items() if label in labels}
        gone = [place for place in ours if place in puzzle.clues[name] and regions.cells_at(board, place) <= cells]
        puzzle = without(puzzle, ((name, place) for place in self._with_images(name, gone)))
        for place in regions.centres(board, cells, ours, self.random):
            puzzle = self._with_token(puzzle, name, place)
        return puzzle

    def _with_token(self, puzzle: Puzzle, name: str, place: Place) -> Puzzle:
        recipe = self.recipe
        spots = (spot for spot in orbit(puzzle, (name, place), recipe.order.symmetry) if spot[0] == name)
        free = (spot for spot in spots if spot[1] not in recipe.start.clues[name])
        return with_clues(puzzle, {spot: token for spot in free for token in recipe.tokens(*spot, 1)})
