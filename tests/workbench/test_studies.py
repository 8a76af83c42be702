"""Holds deduce, explain and audit to brute force on tiny boards."""

from dataclasses import replace
from itertools import combinations
from threading import Event

import pytest
from workbench_oracle import answers, lacking, options, puzzle_of, switched

import puzzlelang
from puzzlelang.model import build
from puzzlelang.model.genre import Clue
from puzzlelang.workbench import Reason
from puzzlelang.workbench.boards import values_of
from puzzlelang.workbench.probes import clash
from puzzlelang.workbench.probes.probe import Probe
from puzzlelang.workbench.probes.switchboard import Switchboard

VERDICTS = ("none", "unique", "multiple")
CASES = {
    "open cave": ("cave", "clues:/2 . ./. . ./. . 3", {}),
    "cave with spares": ("cave", "clues:/5 3 4/3 . ./3 . .", {}),
    "cave with a question": ("cave", "clues:/4 ? 3/2 . .", {}),
    "marked cave": ("cave", "clues:/. . ./. 3 ./. . ./shaded:/? # ?/? ? ?/? ? .", {}),
    "sight that a clue blocks": ("kurodoko", "clues:/2 . 2/. . ./. 5 .", {}),
    "loop": ("slitherlink", "clues:/3 . 3", {}),
    "loop between cells": ("masyu", "clues:/. w ./. . .", {}),
    "numbers": ("fillomino", "clues:/. 2/. .", {}),
    "given numbers": ("fillomino", "clues:/3 3/3 1", {}),
    "parts": ("shikaku", "clues:/2 . 2/. 2 .", {}),
    "parts about dots": ("galaxies", "dots:/. o . . ./. . . . o/. o . . .", {}),
    "islands": ("nurikabe", "clues:/2 . ./. . ./. . 1", {}),
    "outside clues": ("nonogram", "top: 1 1 2/left: 1,1 2", {}),
    "hidden grid": ("tents", "clues:/. t . t ./top: 1 0 . 0 0", {}),
    "regions": ("heyawake", "regions:/a a b/a a b/clues:/2 . 0/. . .", {}),
    "off by one": ("kurotto", "clues:/0 . ./. . 2", {"modifiers": ["off-by-one"]}),
    "liar": ("kurotto", "clues:/1 . 0/. 5 .", {"modifiers": ["liar"]}),
}
BROKEN = {
    "clues": ("cave", "clues:/2 . ./. 5 ./. 2 2"),
    "marks": ("cave", "clues:/. . ./. . ./. . 3/shaded:/. # ?/# ? ?/? ? ."),
    "outside clues": ("nonogram", "top: 1 1 0/left: 1,1 1"),
    "candidates": ("fillomino", "clues:/. 1/. ./number:/1|4 ?/? 2|3"),
    "labels": ("shikaku", "clues:/2 . 2/. 2 ./parts:/a b ?/? ? a"),
    "rules alone": ("hitori", "clues:/1 1/1 1"),
    "given sizes": ("fillomino", "clues:/2 2/2 1"),
    "a size that only an idle clue allows": ("fillomino", "clues:/3 1/1 ./number:/? ?/? 4"),
    "hidden numbers": ("cave", "clues:/? 1 ./. . ?"),
    "a hidden size": ("fillomino", "clues:/? 1/1 2"),
}


@pytest.fixture(params=CASES, scope="module")
def case(request):
    genre, grids, changes = CASES[request.param]
    puzzle = puzzle_of(genre, grids, **changes)
    return puzzle, answers(puzzle)


def test_deduce_finds_what_all_answers_share(case):
    puzzle, every = case
    deduction = puzzlelang.deduce(puzzle)
    assert deduction.status == VERDICTS[min(len(every), 2)]
    taken = {spot: {answer[spot] for answer in every} for spot in (every[0] if every else ())}
    assert deduction.open == {place for (_, place), values in taken.items() if len(values) > 1}
    unmarked = options(replace(puzzle, marks={}))
    for (name, place), values in taken.items():
        assert deduction.shared[name].get(place, set(unmarked[name, place])) == values


def test_each_step_follows_from_its_reasons_and_all_reach_what_is_shared(case):
    puzzle, every = case
    explanation = puzzlelang.explain(puzzle)
    assert explanation.status == VERDICTS[min(len(every), 2)]
    for index, step in enumerate(explanation.steps):
        allowed = answers(switched(puzzle, step.reason, explanation.marks_after(index)))
        assert allowed and step.decided
        for name, marks in step.decided.items():
            assert all(answer[name, place] in values for answer in allowed for place, values in marks.items())
    marks, free = explanation.marks_after(len(explanation.steps)), options(puzzle)
    for name, place in every[0] if every else ():
        assert marks.get(name, {}).get(place, set(free[name, place])) == {answer[name, place] for answer in every}


def test_audit_names_exactly_the_spare_clues_and_rules(case):
    puzzle, every = case
    audit, unique = puzzlelang.audit(puzzle), len(every) == 1
    spots = [(name, place) for name, grid in puzzle.clues.items() for place in grid]
    assert set(audit.spare) == {spot for spot in spots if unique and answers(lacking(puzzle, spot)) == every}

    def lacking_rule(rule):
        rules = tuple(replace(each, truth=build.TRUE) if each is rule else each for each in puzzle.genre.rules)
        return replace(puzzle, genre=replace(puzzle.genre, rules=rules))

    # Under a liar, the clue rule is what defines a lie.
    rules = [rule for rule in puzzle.genre.rules if all(demand.excuse == build.FALSE for demand in rule.demands)]
    assert set(audit.spare_rules) == {rule.name for rule in rules if unique and answers(lacking_rule(rule)) == every}


@pytest.mark.parametrize(
    ("genre", "grids", "tokens"),
    [
        ("cave", "clues:/. 3 ./. . .", [Clue((n,)) for n in range(9)]),
        ("shikaku", "clues:/? . . ?", [Clue((n,)) for n in range(6)]),
        ("yin-yang", "clues:/w . ./. . b", [Clue(symbol="w"), Clue(symbol="b")]),
        ("nonogram", "rows: 1/top: . . 1", [Clue(each) for each in [(0,), (1,), (2,), (3,), (1, 1), (1, 2)]]),
    ],
)
def test_audit_suggests_exactly_the_clues_that_make_a_puzzle_unique(genre, grids, tokens):
    puzzle = puzzle_of(genre, grids)
    expected = {
        (name, place, token)
        for name, given in puzzle.genre.givens.items()
        for place in given.places(puzzle.board) - puzzle.clues[name].keys()
        for token in tokens
        if len(answers(replace(puzzle, clues=puzzle.clues | {name: puzzle.clues[name] | {place: token}}))) == 1
    }
    audit = puzzlelang.audit(puzzle)
    assert audit.status == "multiple" and expected
    assert set(audit.suggestions) == expected


def assert_minimal(puzzle, conflict):
    assert not answers(switched(puzzle, conflict, puzzle.marks))
    for field, members in conflict._asdict().items():
        for member in members:
            smaller = conflict._replace(**{field: tuple(other for other in members if other != member)})
            assert answers(switched(puzzle, smaller, puzzle.marks)), member


@pytest.mark.parametrize("name", BROKEN)
def test_a_conflict_has_no_answer_and_needs_each_of_its_parts(name):
    puzzle = puzzle_of(*BROKEN[name])
    explanation = puzzlelang.explain(puzzle)
    assert (explanation.status, explanation.minimal) == ("none", True)
    assert_minimal(puzzle, explanation.conflict)


@pytest.mark.parametrize("name", ["clues", "marks", "candidates", "given sizes"])
def test_a_search_with_guides_finds_a_minimal_conflict_by_itself(name):
    puzzle = puzzle_of(*BROKEN[name])
    narrowed = clash.Clash(puzzle, 1)
    list(narrowed._drop_switches(thoroughly=True))
    *_, conflict = narrowed.narrow()
    assert_minimal(puzzle, conflict)


def test_a_conflict_whose_tries_reach_their_limit_holds_and_is_not_called_minimal(monkeypatch):
    puzzle = puzzle_of(*BROKEN["clues"])
    narrowed = clash.Clash(puzzle, 1)
    monkeypatch.setattr(Probe, "ask", lambda *_: None)
    *_, conflict = narrowed.narrow()
    assert not narrowed.is_minimal and narrowed.blockers() == []
    assert not answers(switched(puzzle, conflict, puzzle.marks))


@pytest.mark.parametrize("row", ["2 1 . 3", "1 . 3 1", "? 2 1"])
def test_sizes_that_are_switched_off_ask_nothing(row):
    puzzle = puzzle_of("fillomino", f"clues:/{row}")
    board, rules = Switchboard(puzzle, (), settings=["--project"], stay_on=True), ("sizes", "givens")
    for on in (each for many in range(4) for each in combinations(board.switches, many)):
        assumptions = [literal if each in on else -literal for each, (literal,) in board.switches.items()]
        found = [values_of(puzzle, answer) for answer, _ in board.search.answers(0, assumptions)]
        expected = answers(switched(puzzle, Reason(rules, tuple(each[1:] for each in on)), {}))
        assert len(found) == len(expected) and all(each in expected for each in found), on


def test_a_rule_that_is_off_leaves_its_clues_off_by_one():
    """The 5 means 4 or 6, whether or not it has to count anything."""
    spec = """genre "Odd" given clues: number on cells find shaded: cells
    clue all "Count." c in clues counts shaded
    rule five "Five." for each c in clues: clues(c) = 5"""
    genre = puzzlelang.parse_genre(spec.replace("\n    ", "\n"), modifiers=["off-by-one"])
    assert puzzlelang.explain(puzzle_of(genre, "clues:/5 . . .")).conflict.rules == ("five",)


def test_a_hint_is_one_true_step_that_does_not_restate_a_given():
    puzzle = puzzle_of("fillomino", "clues:/3 ./. 1")
    hint = puzzlelang.explain(puzzle, hint=True)
    (step,) = hint.steps
    assert hint.difficulty is None and step.places.isdisjoint(puzzle.clues["clues"])
    allowed = answers(switched(puzzle, step.reason, {}))
    assert all(answer["number", place] in left for answer in allowed for place, left in step.decided["number"].items())


def test_work_that_is_cancelled_is_partial_and_keeps_what_it_has():
    puzzle, cancel = puzzle_of("cave", "clues:/5 3 4/3 . ./3 . ."), Event()
    stopped = puzzlelang.explain(puzzle, cancel=cancel, progress=lambda so_far: so_far.steps and cancel.set())
    assert (stopped.status, stopped.partial, stopped.difficulty) == ("timeout", True, None)
    assert stopped.verdict == VERDICTS[min(len(answers(puzzle)), 2)] and len(stopped.steps) == 1


@pytest.mark.parametrize("tool", ["deduce", "explain", "audit"])
def test_results_draw_themselves(tool):
    assert "<svg" in getattr(puzzlelang, tool)(puzzle_of("cave", "clues:/2 . ./. . ./. . 3"))._repr_svg_()


def test_a_clue_rule_is_not_spare_while_another_rule_counts_its_lies():
    """Without `tally` no clue is false, and any shading passes. Without `honest` nothing changes."""
    genre = puzzlelang.parse_genre(
        'genre "Test" given clues: number on cells find shaded: cells '
        'clue tally "." c in clues counts shaded rule honest "." lies(cells) = 0'
    )
    assert puzzlelang.audit(puzzlelang.parse_puzzle("clues:\n0 .", genre)).spare_rules == ("honest",)
