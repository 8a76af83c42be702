"""The time to prove a puzzle on hexagons unique, over that for one on squares with as many clues.

Both are generated without a spare clue. The one with fewer then gets more, read off its answer.
"""

import argparse
import time
from dataclasses import replace
from random import Random
from statistics import median

import puzzlelang
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.solver.search import Search


def seconds(puzzle: Puzzle) -> float:
    """The least of three runs, in processor time."""
    times = []
    for _ in range(3):
        start = time.process_time()
        assert len(list(Search(puzzle).answers(2))) == 1
        times.append(time.process_time() - start)
    return min(times)


def with_clues(puzzle: Puzzle, number: int, random: Random) -> Puzzle:
    ((answer, _),) = Search(puzzle).answers(2)
    clues = dict(puzzle.clues["clues"])
    free = sorted(puzzle.board.cells - clues.keys() - answer.get("shaded", {}).keys())
    added = random.sample(free, min(len(free), number - len(clues)))
    evaluation = Evaluation(replace(puzzle, clues={"clues": clues | dict.fromkeys(added, Clue(("?",)))}), answer, {})
    assert all(evaluation.value(rule.truth) for rule in puzzle.genre.rules)  # which measures each `?`
    clues |= {cell: Clue((evaluation.givens.guesses["clues", cell, 0],)) for cell in added}
    return replace(puzzle, clues={"clues": clues})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", default=["cave", "slitherlink"])
    parser.add_argument("--size", type=int, default=10)
    parser.add_argument("--pairs", type=int, default=5)
    options = parser.parse_args()
    for name in options.genres:
        genres, ratios = (puzzlelang.load_genre(name), puzzlelang.load_genre(name, modifiers=["hexagons"])), []
        for seed in range(options.pairs):
            made = (puzzlelang.generate(genre, options.size, options.size, seed=seed).puzzle for genre in genres)
            pair = [puzzle for puzzle in made if puzzle]
            number = max(len(puzzle.clues["clues"]) for puzzle in pair)
            square, hexagonal = (seconds(with_clues(puzzle, number, Random(seed))) for puzzle in pair)
            ratios.append(hexagonal / square)
            print(f"{name}, {number} clues: {square:.3f} s on squares, {hexagonal:.3f} s on hexagons", flush=True)
        print(f"{name}: median ratio {median(ratios):.2f}, worst {max(ratios):.2f}")


if __name__ == "__main__":
    main()
