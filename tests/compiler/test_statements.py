"""What the emitter reads off a template's lines, and which rules a puzzle is spared."""

import pytest

import puzzlelang
from puzzlelang.compiler.asp.statements import read_statements
from puzzlelang.support import resources


@pytest.mark.parametrize(
    ("text", "defines", "needs", "reads"),
    [
        ("a(X+(1;2),Y) :- b(X), not c(X,Y), not not d, Y = 1..rows.", "a/2", "b/1 d/0", "b/1 c/2 d/0"),
        ("1 { a(X) : b(X), X > 1; c(X) } 1 :- d(X).", "a/1 c/1", "d/1", "b/1 d/1"),
        (":- a(K), #sum { B : b(K,B); -B,Y : c(Y) } != 1.", "", "a/1", "a/1 b/2 c/1"),
        ("a(X) :- b(X), #false : c(Y), Y < X; not d(X) : e(X).", "a/1", "b/1", "b/1 c/1 d/1 e/1"),
        ("#show a(X) : a(X), by_row = 1.", "", "", "a/1"),
        ("#project a/2.", "", "", "a/2"),
    ],
)
def test_a_statement_knows_its_predicates(text, defines, needs, reads):
    (statement,) = read_statements(text)
    rule = statement.rule()
    found = [" ".join(f"{name}/{arity}" for name, arity in sorted(each)) for each in rule[2:5]]
    assert (rule.text, found) == (text, [defines, needs, reads])


def test_rules_that_a_puzzle_cannot_fire_are_left_out():
    genre = puzzlelang.load_genre("tapa")
    plain, vague = (puzzlelang.parse_puzzle(f"clues:\n{clue} .\n. .", genre) for clue in "1?")
    assert "meant_clues" in puzzlelang.compile(genre, vague)
    assert not any(word in puzzlelang.compile(genre, plain) for word in ("meant_clues", "marked", "vertex("))


@pytest.mark.parametrize("name", ["shikaku", "yajilin", "nonogram", "star-battle"])
def test_a_listing_explains_every_fact(name):
    puzzle = puzzlelang.read_puzzle(resources.EXAMPLES / f"{name}.puzzle")
    rules, facts = puzzlelang.compile(puzzle.genre, puzzle).split("% The puzzle\n")
    given = {line.partition("(")[0] for line in facts.splitlines() if not line.startswith("#")}
    assert given and [name for name in given if f"% {name}(" not in rules] == []
