"""Holds `explain` to brute force, to the board's symmetries, and to deductions that follow plainly from the rules."""

from dataclasses import replace

import pytest
from workbench_oracle import answers, puzzle_of, switched

import puzzlelang
from puzzlelang.model.puzzle import regions_from
from puzzlelang.support import resources
from puzzlelang.workbench import Explanation
from puzzlelang.workbench.boards import marks_of, spoken_of, without
from puzzlelang.workbench.explain import cases
from puzzlelang.workbench.explain.difficulty import rate
from puzzlelang.workbench.explain.reasoner import ChainSearch, Reasoner, Refuted, prepared_sheet
from puzzlelang.workbench.explain.task import explain
from puzzlelang.workbench.results import CASES, LABELS

EXAMPLES = resources.ENCODINGS.parent / "examples"
CAGES = puzzlelang.parse_genre("""genre "Cages"
given regions: regions
given clues: number on cells
find number: number from 1 to 4 on cells
rule all_differ "No number repeats." distinct(values(number, cells))
rule cages "No number repeats in a cage." for each r in regions: distinct(values(number, r))
clue sums "A clue is its cage's sum." c in clues counts total(number, regions(c))
""")
SMALL = {
    "named sets": ("sentinels", "clues:/. . 2/. . .", {"without": ["turns"]}),
    "pearls": ("masyu", "clues:/. w ./. w .", {}),
    "chains": ("hitori", "clues:/1 1 1/2 3 4", {}),
    "anchored groups": ("nurikabe", "clues:/3 . ./. . ./. . 2", {}),
    "rectangles": ("shikaku", "clues:/2 . ./. . 4", {}),
    "sums": (CAGES, "regions:/a a/b b/clues:/4 ./6 .", {}),
    "inside": ("slitherlink", "clues:/. .", {"rules": ["cells are inside(line)"]}),
    "checked by the evaluator": (
        "kurotto",
        "clues:/3 . ./. . .",
        {"rules": ["same_shape(shaded, c for each c in cells where row_number(c) = 2)"]},
    ),
    "no loops": ("kurotto", "clues:/4 . ./. . .", {"rules": ["no_loops(shaded)"]}),
    "ring": ("tapa", "clues:/. . ./. 1,4 ./. . 1", {"without": ["one_wall"]}),
    "hexagons": ("cave", "clues:/4 . ./. . .", {"modifiers": ["hexagons"]}),
}


def explained(puzzle, hint=False):
    """As `puzzlelang.explain`, in this process."""
    result = Explanation(puzzle=puzzle)
    for changes in explain(puzzle, hint, 1):
        result = replace(result, **changes)
    return result


def example(name):
    return puzzlelang.read_puzzle(EXAMPLES / f"{name}.puzzle")


def assert_steps_follow(explanation):
    assert explanation.steps
    for index, step in enumerate(explanation.steps):
        allowed = answers(switched(explanation.puzzle, step.reason, explanation.marks_after(index)))
        assert allowed and step.decided and step.sentence
        for name, marks in step.decided.items():
            assert all(answer[name, place] in values for answer in allowed for place, values in marks.items()), step


@pytest.mark.parametrize("name", SMALL)
def test_each_step_and_the_hint_follow_from_their_reasons_alone(name):
    genre, grids, changes = SMALL[name]
    puzzle = puzzle_of(genre, grids, **changes)
    assert_steps_follow(explained(puzzle))
    assert_steps_follow(explained(puzzle, hint=True))


@pytest.mark.parametrize("rounds", [0, 3])
def test_a_step_of_cases_follows_from_its_reasons(rounds, monkeypatch):
    """Four numbers cannot differ in pairs with three values, which no one chain shows."""
    monkeypatch.setattr(cases, "_THOROUGH", cases.Effort(tries=10, rounds=rounds))
    spec = """genre "Pigeons"
    find number: number from 1 to 4 on cells
    rule differ "No two agree." for each a, b in cells: number(a) != number(b)
    rule small "Only the first may be 4." for each c in cells where column_number(c) > 1: number(c) < 4
    """.replace("\n    ", "\n")
    explanation = explained(puzzlelang.blank_puzzle(puzzlelang.parse_genre(spec), 1, 4))
    assert_steps_follow(explanation)
    assert explanation.difficulty.label == "very hard"
    assert any(step.size == CASES and ("search" in step.sentence) != bool(rounds) for step in explanation.steps)


def turned(puzzle, turn):
    board = puzzle.board

    def image(place):
        return board.tiling.image(board, place, turn)

    def side(name):
        return board.sort(image(min(board.places(puzzle.genre.givens[name].kind)))).value

    outside = ("top", "bottom", "left", "right")
    clues = {
        side(name) if name in outside else name: {image(place): clue for place, clue in grid.items()}
        for name, grid in puzzle.clues.items()
    }
    figures = {
        name: regions_from(sorted((image(cell), key) for key, cells in grid.items() for cell in cells))
        for name, grid in puzzle.figures.items()
    }
    return replace(puzzle, clues=clues, figures=figures)


def score(puzzle):
    return rate(puzzle, puzzlelang.solve(puzzle).answers[0]).difficulty


@pytest.mark.parametrize(
    "name", ["creek", "cave", "masyu", "nurikabe", "skyscrapers", "fillomino", "lits", "galaxies", "gokigen"]
)
def test_all_eight_symmetries_have_one_score(name):
    puzzle = example(name)
    assert len({score(turned(puzzle, turn)) for turn in range(8)}) == 1


def test_a_link_has_the_score_of_its_file():
    puzzle = example("masyu")
    assert score(puzzlelang.read_puzzle(puzzlelang.to_puzzlink(puzzle))) == explained(puzzle).difficulty


def test_a_cap_stops_just_below_the_hardest_step():
    puzzle = example("cave")
    (answer,) = puzzlelang.solve(puzzle).answers
    whole = rate(puzzle, answer).difficulty
    stopped = rate(puzzle, answer, whole.hardest - 1)
    assert rate(puzzle, answer, whole.hardest).difficulty == whole and whole.hardest <= LABELS[whole.label]
    assert stopped.difficulty is None and stopped.open


def test_a_hint_passes_over_what_is_given_at_once_and_says_why():
    (step,) = explained(puzzle_of("cave", "clues:/3 . ."), hint=True).steps
    assert step.sentence == "r1c2 and r1c3 are not shaded: otherwise the 3 at r1c1 would count at most 2."
    assert (step.tier, step.rule) == (1, "sight")


def test_steps_speak_of_cages_and_of_cells_on_the_loop():
    def text(name):
        return " ".join(line for step in explained(example(name)).steps for line in (step.sentence, *step.chain))

    assert "r1c5 and r1c6 are 1 or 2" in text("killer-sudoku")  # the cage of 3
    assert "is on the loop" in text("sentinal-view")


def test_a_step_that_no_one_chain_gives_shows_its_cases():
    (step,) = explained(example("sentinels"), hint=True).steps
    assert step.size == CASES and sum(line.strip().startswith("Suppose") for line in step.chain) > 1


def test_a_step_never_argues_for_what_a_drawn_line_shows():
    drawn = set()
    explanation = explained(example("sentinal-view"))
    board = explanation.puzzle.board
    for step in explanation.steps:
        assert not drawn & {note.place for note in step.notes if note.name == "visited"}, step
        drawn.update(end for link, left in step.decided["line"].items() if None not in left for end in board.ends(link))


def test_a_cell_between_two_islands_is_said_to_join_them():
    (step,) = explained(puzzle_of("nurikabe", "clues:/2 . 2/. . ./. . .", without=["no_pool", "size"]), hint=True).steps
    assert step.sentence == "r1c2 is shaded: otherwise r1c2 would join the 2 at r1c1 to the 2 at r1c3."


@pytest.mark.parametrize("name", ["masyu", "nurikabe", "slitherlink"])
def test_a_search_that_keeps_its_work_finds_what_a_fresh_one_does(name):
    puzzle = example(name)
    shared = marks_of(puzzle, puzzlelang.solve(puzzle).answers[0])
    reasoner = Reasoner(prepared_sheet(puzzle, shared), shared)
    reasoner.begin()
    while reasoner.wrong:
        if not reasoner.force():
            found = reasoner.chains.cheapest()
            assert found == ChainSearch(reasoner.trail).cheapest()
            reasoner.refute(Refuted(found.cost), found.atoms[:1] or [min(reasoner.wrong)])


def test_each_pearl_is_listed_under_its_own_rule():
    puzzle = puzzle_of("masyu", "clues:/b . ./. . w/. . .")
    pearls = [("clues", place) for place in sorted(puzzle.clues["clues"])]
    listed = {rule.name: spoken_of(puzzle, rule, pearls) for rule in puzzle.genre.rules if rule.demands}
    assert listed == {"blacks": pearls[:1], "whites": pearls[1:]}


def test_a_clash_names_the_clues_that_only_block():
    """The 4 could see four cells, were it not for the `?` beside it."""
    puzzle = puzzle_of("sentinels", "clues:/4 ? . ./. . . ?", without=["shape", "turns"])
    explanation = explained(puzzle)
    first, second, _ = (("clues", place) for place in sorted(puzzle.clues["clues"]))
    assert (explanation.conflict.clues, explanation.blockers) == ((first,), (second,))
    assert puzzlelang.solve(without(puzzle, [second])).answers


def test_the_picture_of_a_step_has_its_sentence_and_a_legend():
    explanation = explained(puzzle_of("cave", "clues:/3 . ."), hint=True)
    picture = puzzlelang.render(explanation.views()).decode()
    assert all(words in picture for words in ("r1c2", "otherwise", "decided now", "reasons"))
