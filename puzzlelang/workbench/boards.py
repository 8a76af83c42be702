"""Makes bare boards, and puzzles that differ from another by a few clues or rules. Nothing here searches."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from puzzlelang import evaluator
from puzzlelang.analysis.ranges import premises
from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.formats.blank import empty_puzzle
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Clue, Genre, Given, Rule
from puzzlelang.model.grids.values import Numbers
from puzzlelang.model.puzzle import Answer, Guesses, Marks, Puzzle, regions_from
from puzzlelang.workbench.results import Spot


def bare_puzzle(genre: Genre, rows: int, columns: int) -> Puzzle:
    """An empty puzzle, if the genre allows that size."""
    puzzle = empty_puzzle(genre, rows, columns)
    of_size = tuple(rule for rule in genre.requirements if not rule.truth.grids())
    evaluator.validate(replace(puzzle, genre=replace(genre, requirements=of_size)))
    return puzzle


def is_required(given: Given) -> bool:
    """Whether the grid has to be filled throughout."""
    return given.has_no_blanks or given.is_parameter


def is_optional(given: Given) -> bool:
    """Whether each place of the grid may hold a clue or not."""
    return not is_required(given) and given.kind != places.FIGURES and given.form != "holes"


def is_tagged(given: Given) -> bool:
    """Whether a number may come with a symbol."""
    return isinstance(given.content, Numbers) and given.content.tagged


def distinct_symbols(genre: Genre, name: str) -> list[str]:
    """A grid's tokens, without twins: of those that no rule tells apart, all but the first are ornament."""
    symbols = genre.givens[name].symbols
    trees = [*genre.trees(), *(rule.truth for rule in genre.requirements)]
    if genre.givens[name].form == "symbols" and any(n.grid == name for tree in trees for n in tree.find(ex.Read)):
        return [symbol.token for symbol in symbols]
    named = {node.index for tree in trees for node in tree.find(ex.SymbolSet) if node.grid == name}
    unnamed = [index for index in range(len(symbols)) if index not in named]
    return [symbols[index].token for index in sorted([*named, *unnamed[:1]])]


def can_be_idle(genre: Genre, rule: Rule) -> bool:
    """Whether a puzzle might do without the rule.

    Where a clue may lie, or `lies` are counted, its rule defines the lie, and so cannot go. `lies` writes the rule's
    demands out, each with its own variable.
    """
    if not rule.demands:
        return True
    elsewhere = {var for tree in genre.trees() if tree is not rule.truth for var in tree.find(ex.Var)}
    return all(demand.excuse == build.FALSE and demand.var not in elsewhere for demand in rule.demands)


def removable(puzzle: Puzzle) -> list[Spot]:
    """The clues that a puzzle could be without. A cage or a path is one clue."""
    return [
        (name, place)
        for name, given in puzzle.genre.givens.items()
        if is_optional(given) or given.form in ("cages", "paths")
        for place in sorted(puzzle.figures.get(name) or puzzle.clues[name])
    ]


def spoken_of(puzzle: Puzzle, rule: Rule, clues: Iterable[Spot]) -> list[Spot]:
    """Those of the clues that a rule speaks of. Black pearls are not the white rule's, though they share its grid."""
    evaluation, own = Evaluation(puzzle, {}, {}), set[Spot]()
    for demand in rule.demands:
        try:
            own.update((demand.grid, place) for place in evaluation.value(demand.clues))
        except evaluator.Undecided:  # which of them it speaks of depends on the answer
            own.update((demand.grid, place) for place in puzzle.clues[demand.grid])
    return [spot for spot in clues if spot in own]


def with_clues(puzzle: Puzzle, added: Mapping[Spot, Clue]) -> Puzzle:
    clues = {name: dict(grid) for name, grid in puzzle.clues.items()}
    for (name, place), clue in added.items():
        clues[name][place] = clue
    return replace(puzzle, clues=clues)


def with_regions(puzzle: Puzzle, name: str, labels: Mapping[Place, int]) -> Puzzle:
    """The puzzle with the regions that a label for each cell makes."""
    return replace(puzzle, figures=puzzle.figures | {name: regions_from(sorted(labels.items()))})


def without_rules(puzzle: Puzzle, names: Collection[str]) -> Puzzle:
    """The puzzle under a genre in which these rules ask nothing.

    They stay in the genre, as a `clue` rule also marks the grids whose numbers a modifier reinterprets.
    """

    def silenced(rule: Rule) -> Rule:
        demands = tuple(demand._replace(statement=build.TRUE, excuse=build.FALSE) for demand in rule.demands)
        return replace(rule, truth=build.TRUE, demands=demands)

    genre = puzzle.genre
    rules = tuple(silenced(rule) if rule.name in names else rule for rule in genre.rules)
    return replace(puzzle, genre=replace(genre, rules=rules, fingerprint=f"{genre.fingerprint} not {sorted(names)}"))


def with_requirements_as_rules(genre: Genre) -> Genre:
    """For an open board, where the solver has to keep to them as it chooses the givens."""
    return replace(genre, rules=genre.rules + genre.requirements, fingerprint=f"{genre.fingerprint} as required")


def bounds_hidden_numbers(puzzle: Puzzle, rule: Rule) -> bool:
    """Whether the range of a `?` or a letter rests on the rule, so that no search without it proves anything."""
    return rule.name in premises(puzzle).values()


def has_vague_clues(puzzle: Puzzle) -> bool:
    """Whether some clue does not show the number that it stands for."""
    clues = (clue for grid in puzzle.clues.values() for clue in grid.values())
    return bool(puzzle.genre.meanings) or any(isinstance(entry, str) for clue in clues for entry in clue.entries)


def without(puzzle: Puzzle, spots: Iterable[Spot]) -> Puzzle:
    clues = {name: dict(grid) for name, grid in puzzle.clues.items()}
    figures = {name: dict(grid) for name, grid in puzzle.figures.items()}
    for name, place in spots:
        clues[name].pop(place, None)
        figures.get(name, {}).pop(place, None)
    return replace(puzzle, clues=clues, figures=figures)


def is_sound(puzzle: Puzzle) -> bool:
    """Whether the puzzle meets its genre's requirements."""
    try:
        evaluator.validate(puzzle)
    except PuzzlelangError:
        return False
    return True


def accepts(puzzle: Puzzle, answer: Answer, guesses: Guesses | None = None) -> bool:
    """Whether the answer meets all rules. If that rests on hidden values which are not given, it does not."""
    try:
        return evaluator.accepts(puzzle, answer, guesses)
    except evaluator.Undecided:
        return False


def shown_grids(genre: Genre, answer: Answer) -> Answer:
    """The answer without its hidden grids."""
    return {grid.name: answer[grid.name] for grid in genre.shown}


def values_of(puzzle: Puzzle, answer: Answer) -> dict[Spot, int | None]:
    """The value at every place of an answer's grids, as marks have them: parts are told by their links."""
    values: dict[Spot, int | None] = {}
    for name, grid in answer.items():
        unknown = puzzle.genre.unknowns[name]
        for place in sorted(puzzle.places(unknown.kind)):
            if unknown.form == "parts":
                one, other = puzzle.board.ends(place)
                values[name, place] = 1 if grid[one] == grid[other] else None
            else:
                values[name, place] = grid.get(place)
    return values


def marks_of(puzzle: Puzzle, answer: Answer) -> Marks:
    """The marks that leave only this answer."""
    marks: Marks = {name: {} for name in answer}
    for (name, place), value in values_of(puzzle, answer).items():
        marks[name][place] = frozenset({value})
    return marks
