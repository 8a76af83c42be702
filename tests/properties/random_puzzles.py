"""Random boards, givens and marks for any genre."""

from dataclasses import replace

from brute_force import size

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model.expressions import GridSet
from puzzlelang.model.genre import Clue
from puzzlelang.model.grids.arrows import Compasses
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.model.grids.values import Numbers
from puzzlelang.model.puzzle import Puzzle

TINY = ((1, 1), (1, 4), (3, 1), (2, 2), (2, 2), *[(2, 3), (3, 2), (3, 3)] * 3, (2, 4), (3, 4), (4, 3))


def random_puzzle(rng, genre, sizes=TINY, vague=0.12):
    """A puzzle without marks, in which about that share of the numbers are `?`."""
    rows, columns = rng.choice([each for each in sizes if min(each) >= 3 or not genre.wraps])
    cells = sorted(Board(rows, columns, tiling=genre.tiling).cells)
    holes = frozenset(rng.sample(cells, min(rng.choice((1, 1, 2, 3)), len(cells) - 1) if genre.has_holes else 0))
    board, clues, figures = Board(rows, columns, holes, genre.wraps, genre.tiling), {}, {}
    for name, given in genre.givens.items():
        if given.form == "holes":
            clues[name] = dict.fromkeys(sorted(holes), Clue(symbol="#"))
            continue
        if given.kind == places.FIGURES:
            figures[name] = {places.figure(i): each for i, each in enumerate(_figures(rng, board, given.form))}
        spots = [] if given.form == "regions" else sorted(figures.get(name, given.places(board)))
        if not given.full and given.kind != places.WHOLE:
            spots = sorted(rng.sample(spots, min(len(spots), rng.choice((0, 1, 1, 2, 2, 3, 4)))))
        clues[name] = {place: random_clue(rng, genre, given, vague) for place in spots}
    return Puzzle(genre, board, clues, figures)


def random_clue(rng, genre, given, vague=0.0):
    if given.content == Shapes():
        return given.content.clue(given, ",".join(rng.choices(("#", "##", "##/#.", "###"), k=rng.randint(1, 3))))
    if given.is_line:
        return Clue((rng.randint(*given.limits),))
    if given.symbols and (given.form == "symbols" or rng.random() < 0.3):
        return Clue(symbol=rng.choice(given.symbols).token)
    arrow = rng.choice(given.arrows) if given.arrows else None
    if given.form in ("arrow", "letter"):
        return Clue((rng.choice("ABC"),) if given.form == "letter" else (), arrow)

    def entry(numbers):
        if rng.random() < vague / (3 if given.full else 1):
            return "?"
        if genre.cipher and rng.random() < 0.4:
            return rng.choice("AAB")
        return rng.randint(*given.limits) if given.limits else rng.choice(numbers)

    if given.content == Compasses():
        ways = tuple(way for way in given.arrows if rng.random() < 0.5)
        return Clue(tuple(entry((0, 1, 1, 2)) for _ in ways), ways=ways)
    if given.content == Numbers(tagged=True):
        return Clue((entry((0, 1, 2, 3)),), symbol=rng.choice([None, *(each.token for each in given.symbols)]))
    length = rng.choice((1, 1, 2, 2, 3)) if given.form == "list" else 1
    numbers = (0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 13) if length == 1 else (1, 1, 1, 1, 2, 2, 3, 0)
    entries = tuple(entry(numbers) for _ in range(length))
    return Clue(entries, None if entries == ("?",) and rng.random() < 0.3 else arrow)


def _figures(rng, board, form):
    cells = sorted(board.cells)
    if form != "regions":
        drawn = [_walk(rng, board, rng.randint(1, 4)) for _ in range(rng.randint(0, 3))]
        return [tuple(each if form == "paths" else sorted(each)) for each in drawn]
    if rng.random() < 0.25:  # regions need not be connected
        label = {cell: rng.randrange(3) for cell in cells}
    else:
        label = {cell: cell for cell in rng.sample(cells, rng.randint(1, min(len(cells), 1 + len(cells) // 3)))}
        pairs = [board.ends(link) for link in sorted(board.places(places.LINKS))]
        while frontier := [pair for pair in pairs if (pair[0] in label) != (pair[1] in label)]:
            a, b = rng.choice(frontier)
            label[a] = label[b] = label.get(a, label.get(b))
    return sorted({tuple(other for other in cells if label.get(other) == label.get(cell)) for cell in cells})


def _walk(rng, board, length):
    walk = [rng.choice(sorted(board.cells))]
    for _ in range(length - 1):
        beside = {board.step(walk[-1], way) for way in board.tiling.compass} & board.cells - set(walk)
        walk += rng.sample(sorted(beside), bool(beside))
    return walk


def narrowed(rng, puzzle, choices, planted, limit):
    """The puzzle with marks that keep the planted answer, until at most `limit` choices are left if that can be done.

    The places left open are near each other, as answers tend to differ locally.
    """
    genre, marks, choices = puzzle.genre, {}, dict(choices)
    values = {name: dict(grid) for name, grid in planted.items()}
    for unknown in genre.shown:
        if unknown.form == "parts":
            members = Evaluation(puzzle, planted, {}).value(GridSet(unknown.name, unknown.kind))
            values[unknown.name] = dict.fromkeys(members, 1)
    y, x = puzzle.board.slot(rng.choice(sorted(puzzle.board.cells)))

    def remoteness(key):
        there = puzzle.board.slot(key[1])
        return max(abs(there[0] - y), abs(there[1] - x)) + 3 * rng.random()

    order = sorted((key for key in choices if not genre.unknowns[key[0]].hidden), key=remoteness)
    extra = rng.choice((0, 0, 0, 1, 2))
    while order and (size(choices) > limit or (extra := extra - 1) >= 0):
        name, place = key = order.pop()
        if len(choices[key]) > 1:
            others = rng.sample(choices[key], len(choices[key]) > 2 and rng.random() < 0.15)
            choices[key] = allowed = frozenset({values[name].get(place), *others})
            marks.setdefault(name, {})[place] = allowed
    for unknown in genre.shown:
        spots = sorted(puzzle.board.cells if unknown.form == "parts" else puzzle.board.places(unknown.kind))
        if (unknown.form == "parts" or unknown.formula) and rng.random() < 0.15:
            known = planted[unknown.name] if unknown.form == "parts" else values[unknown.name]
            for place in rng.sample(spots, min(len(spots), 2)):
                marks.setdefault(unknown.name, {})[place] = frozenset({known.get(place)})
    return replace(puzzle, marks=marks), size(choices)
