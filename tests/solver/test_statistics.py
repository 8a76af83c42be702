"""Statistics are right, change no verdict, and are there at a timeout."""

import clingo
import pytest

import puzzlelang
from puzzlelang.compiler import compile_genre, facts, needed
from puzzlelang.solver import tasks
from puzzlelang.support import resources

ENDLESS = """genre "Endless"
find shaded: cells
rule cheap "Something is shaded." some(shaded)
rule costly "Shaded cells are an even way apart." for each a, b in shaded: even(distance(a, b))
"""


class Counting(clingo.Observer):
    rules = 0

    def rule(self, *_):
        self.rules += 1

    weight_rule = rule


@pytest.mark.parametrize("name", ["cave", "fillomino", "masyu", "nonogram"])
def test_sizes_add_up_to_the_ground_program(name):
    puzzle = puzzlelang.read_puzzle(resources.EXAMPLES / f"{name}.puzzle")
    solution = puzzlelang.solve(puzzle, statistics=True)
    assert (solution.status, solution.answers) == ("unique", puzzlelang.solve(puzzle).answers)
    assert {"compiling", "grounding", "solving", "proving", "checking"} == solution.statistics.stages.keys()
    program, control, counting = compile_genre(puzzle.genre), clingo.Control(["--warn=none"]), Counting()
    text, present = facts(program, puzzle)
    control.register_observer(counting)
    control.add("".join(section.text for section in needed(program, present, "answers")) + text)
    control.ground()
    assert sum(solution.statistics.sizes.values()) == pytest.approx(counting.rules, rel=0.02)


def test_a_rule_has_the_ground_rules_that_it_makes():
    spec = 'genre "Apart"\nfind shaded: cells\nrule apart "No two are adjacent." none_adjacent(shaded)'
    solution = puzzlelang.solve(puzzlelang.blank_puzzle(puzzlelang.parse_genre(spec), 5, 5), statistics=True)
    assert (solution.statistics.sizes["find shaded"], solution.statistics.sizes["apart"]) == (25, 2 * 5 * 4)


def test_a_lazy_rule_has_clauses():
    spec = 'genre "Even"\nfind shaded: cells\nrule sizes "Even." for each g in groups(shaded): even(count(g))'
    genre = puzzlelang.parse_genre(spec, rules=["odd(count(shaded))"])
    solution = puzzlelang.solve(puzzlelang.blank_puzzle(genre, 2, 3), statistics=True)
    assert solution.status == "none"
    assert solution.statistics.clauses["sizes"] > 0


def test_a_search_that_is_stopped_blames_the_rule_that_it_was_grounding():
    reports = tasks.solve_measured(puzzlelang.blank_puzzle(puzzlelang.parse_genre(ENDLESS), 9, 9), 1, None)
    last = next(report for report in reports if report.rule == "costly")
    statistics = last.until(last.since + 100)
    assert statistics.costliest == "costly"
    assert statistics.stages["grounding"] >= statistics.seconds["costly"] == 100


def test_a_timeout_has_statistics():
    puzzlelang.solve(puzzlelang.read_puzzle(resources.EXAMPLES / "cave.puzzle"))  # so that a worker is ready
    endless = puzzlelang.blank_puzzle(puzzlelang.parse_genre(ENDLESS), 150, 150)
    solution = puzzlelang.solve(endless, statistics=True, timeout=1)
    assert solution.status == "timeout"
    assert sum(solution.statistics.stages.values()) > 0
