"""Writing any number, however large, in place of a `?` or a letter never gives a new answer.

Nothing here asks puzzlelang how far a hidden number ranges. For a long run: `python test_hidden_numbers.py FIRST LAST`.
"""

import operator
import random
import sys
from collections import Counter
from itertools import product
from math import prod

import pytest
from comparing import all_answers

import puzzlelang
from puzzlelang import PuzzlelangError

WRITTEN = [*range(20), 29, 30, 31, 60, 119, 120, 1000, 1001, 1002, 2520, 10**9]
FOUND = range(3)
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv, "mod": operator.mod}
COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, ">=": operator.ge}
GATHERINGS = {"max": max, "min": min, "sum": sum, "product": prod}
MEANINGS = {
    "{shown}": lambda shown: {shown},
    "{shown - 1, shown + 1}": lambda shown: {shown - 1, shown + 1},
    "{shown / 3}": lambda shown: {shown // 3},
    "{2 * shown + 1}": lambda shown: {2 * shown + 1},
    "{shown - 7}": lambda shown: {shown - 7},
    "{12 - shown}": lambda shown: {12 - shown},
    "{shown mod 5}": lambda shown: {shown % 5},
}
LEAVES = ("clues(p)", "clues(q)", "n(p)", "n(q)")


def both(one, other):
    """A collection of two numbers, with a variable that neither of them uses."""
    c = f"c{len(one) + len(other)}"
    return f"(if {c} = p then {one} else {other}) for each {c} in cells"


def number(rng, depth):
    """A number's text, and its value as a function of the values of `LEAVES`. None is no value."""
    form = rng.choice(["leaf", "leaf", "leaf", "constant", *(["sign"] * 4 + ["gather", "abs", "if"]) * bool(depth)])
    if form == "leaf":
        index = rng.randrange(len(LEAVES))
        return LEAVES[index], lambda v: v[index]
    if form == "constant":
        constant = rng.choice([1, 2, 3, 7])
        return str(constant), lambda _: constant
    (one, a), (other, b) = number(rng, depth - 1), number(rng, depth - 1)
    if form == "abs":
        return f"abs({one})", lambda v: None if a(v) is None else abs(a(v))
    if form == "if":
        condition, holds = statement(rng, 0)
        return f"(if {condition} then {one} else {other})", lambda v: a(v) if holds(v) else b(v)
    if form == "gather":
        word = rng.choice(list(GATHERINGS))

        def gathered(v):
            values = [each for each in (a(v), b(v)) if each is not None]
            return GATHERINGS[word](values) if values or word in ("sum", "product") else None

        return f"{word}({both(one, other)})", gathered
    sign = rng.choice(list(ARITHMETIC))

    def result(v):
        x, y = a(v), b(v)
        return None if x is None or y is None or (y == 0 and sign in ("/", "mod")) else ARITHMETIC[sign](x, y)

    return f"({one} {sign} {other})", result


def statement(rng, depth):
    form = rng.choice(["compare"] * 4 + ["range", "set", "same", "some", *["not", "and", "and"] * bool(depth)])
    if form in ("not", "and"):
        (one, a), (other, b) = statement(rng, depth - 1), statement(rng, depth - 1)
        return (
            (f"(not {one})", lambda v: not a(v)) if form == "not" else (f"({one} and {other})", lambda v: a(v) and b(v))
        )
    (one, a), (other, b), (third, c) = number(rng, depth), number(rng, depth), number(rng, 0)

    def between(v):
        return range(0) if b(v) is None else range(c(v), b(v) + 1)

    if form == "range":
        return f"({one} is {third} to {other})", lambda v: a(v) is None or a(v) in between(v)
    if form == "set":
        return f"({one} is {{{other}, {third}}})", lambda v: a(v) in (None, b(v), c(v))
    if form == "some":
        return f"(for some k{depth} in {third} to {other}: k{depth} > n(p) + 4)", lambda v: any(
            k > v[2] + 4 for k in between(v)[-1:]
        )
    sign = "=" if form == "same" else rng.choice(list(COMPARISONS))
    text = f"same({both(one, other)})" if form == "same" else f"({one} {sign} {other})"
    return text, lambda v: a(v) is not None and b(v) is not None and COMPARISONS[sign](a(v), b(v))


def spec_of(rule, meanings="{shown}", cipher=False, declared=""):
    return f"""genre "Test" {"with cipher" * cipher}
        given clues: number {declared} on cells
        find n: number from 0 to {FOUND[-1]} on cells
        replace let meanings(shown) = {meanings}
        clue any "A clue." c in clues: true
        rule only "The rule." for each p, q in clues where column_number(p) < column_number(q): {rule}"""


def solved(spec, tokens):
    """Each answer, with the two numbers that the solver took the clues to mean."""
    puzzle = puzzlelang.parse_puzzle(f"clues:\n{tokens}", puzzlelang.parse_genre(spec))
    cells = sorted(puzzle.board.cells)
    return {
        tuple(answer["n"][cell] for cell in cells): [guesses.get(("clues", cell, 0)) for cell in cells]
        for answer, guesses in all_answers(puzzle)
    }


def by_writing_numbers(holds, meanings, tokens):
    shown = product(*([int(token)] if token.isdigit() else WRITTEN for token in tokens.split()))
    allowed = ((a, b) for a, b in shown if {"A B": a != b, "A A": a == b}.get(tokens, True))
    meant = sorted({pair for a, b in allowed for pair in product(meanings(a), meanings(b)) if min(pair) >= 0})
    return {found for found in product(FOUND, repeat=2) if any(holds((*pair, *found)) for pair in meant)}


def try_seed(seed):
    rng = random.Random(seed)
    (one, a), (other, b) = statement(rng, 2), statement(rng, 1)
    tokens = rng.choice(["? ?", "? ?", "? 9", "A B", "A A", "? A"])
    meanings = rng.choice([*MEANINGS, *["{shown}"] * 9])
    spec = spec_of(f"{one} and {other}", meanings, "A" in tokens)
    try:
        found = solved(spec, tokens)
    except PuzzlelangError as error:
        assert error.code == "unproved-range" or "could pass" in error.message, (spec, error)
        return "refused"
    assert by_writing_numbers(lambda v: a(v) and b(v), MEANINGS[meanings], tokens) <= found.keys(), (spec, tokens)
    for answer, meant in found.items():
        values = (*(9 if each is None else each for each in meant), *answer)
        assert a(values) and b(values), (spec, tokens, values)
    return "answers" if found else "no answer"


def test_random_statements():
    outcomes = Counter(map(try_seed, range(40)))
    assert outcomes["answers"] >= 10


# Each needs large numbers, and must be proved: the statement, and the same of clues a, b and found numbers x, y.
PROVABLE = {
    "n(p) + 9 is 0 to clues(p)": lambda a, b, x, y: x + 9 <= a,
    "n(p) + 9 is {clues(p)}": lambda a, b, x, y: x + 9 == a,
    "same({n(p) + 9, clues(q)})": lambda a, b, x, y: x + 9 == b,
    "abs(clues(p) - 15) = n(p)": lambda a, b, x, y: abs(a - 15) == x,
    "max({clues(p) / 6, 1}) = n(p)": lambda a, b, x, y: max(a // 6, 1) == x,
    "(if n(q) = 0 then clues(p) - 12 else 1) = n(p)": lambda a, b, x, y: (1 if y else a - 12) == x,
    "sum(clues(c) / 9 for each c in cells) = n(p)": lambda a, b, x, y: a // 9 + b // 9 == x,
    "clues(p) > 9 and clues(p) mod 7 = n(p)": lambda a, b, x, y: a > 9 and a % 7 == x,
    "clues(p) > 9 and abs(clues(p) - clues(q)) = n(p) + 6": lambda a, b, x, y: a > 9 and abs(a - b) == x + 6,
    "clues(p) > 9 and clues(p) + n(p) is 0 to clues(q)": lambda a, b, x, y: a > 9 and a + x <= b,
    "clues(p) > 9 and count(union(values(clues, cells))) = n(p)": lambda a, b, x, y: a > 9 and len({a, b}) == x,
}


@pytest.mark.parametrize("rule", PROVABLE)
def test_a_provable_range(rule):
    expected = by_writing_numbers(lambda values: PROVABLE[rule](*values), MEANINGS["{shown}"], "? ?")
    assert expected
    assert solved(spec_of(rule), "? ?").keys() == expected


def test_a_range_without_a_proof_must_be_declared():
    rule = "clues(p) * clues(p) = 2 * clues(q) * clues(q) + 49 + n(p)"
    with pytest.raises(PuzzlelangError, match="how large a `\\?`") as refusal:
        solved(spec_of(rule), "? ?")
    assert (refusal.value.span.line, refusal.value.notes[0][0].line) == (6, 2)
    assert solved(spec_of(rule), "9 4").keys() == {(0, y) for y in FOUND}
    gaps = {a * a - 2 * b * b - 49 for a, b in product(range(10), repeat=2)}
    assert solved(spec_of(rule, declared="from 0 to 9"), "? ?").keys() == set(product(gaps & set(FOUND), FOUND))


def test_a_lone_question_mark_may_stand_in_any_sum():
    rule = "2 * clues(p) = clues(p) + clues(q) + clues(q) + n(p)"  # so the `?` is 18 more than the found number
    assert solved(spec_of(rule), "? 9").keys() == set(product(FOUND, repeat=2))


def test_a_rule_that_bounds_every_clue_stands_in_for_a_range():
    spec = spec_of("clues(p) = 2 * clues(q)") + ' clue sums "A sum." c in clues counts n(c) + 2'
    assert solved(spec, "? ?").keys() == {(2, 0)}


def count(genre, text):
    return len(all_answers(puzzlelang.parse_puzzle(text, genre)))


def test_a_question_mark_takes_every_meaning():
    genre = puzzlelang.parse_genre('genre "Doubled" extends slitherlink replace let meanings(shown) = {shown / 2}')
    assert count(genre, "clues:\n?") == 1


def test_letters_never_run_out_of_numbers():
    genre = puzzlelang.parse_genre("""genre "All Liars" extends slitherlink with cipher
        replace let excused = everywhere
        rule liars "Each row has one false clue." for each r in rows: lies(r) = 1""")
    assert count(genre, "clues:\n" + "\n".join("ABCDEFG")) == 7 * 8 // 2  # a loop round any stretch of the column


def test_a_divisor_with_more_values_than_a_range_can_count():
    """`len` of a range raises OverflowError from 2**63 on."""
    huge = " * ".join(["count(shaded) * 2000000000"] * 3)
    rule = f'clue a "A." c in clues: clues(c) mod ({huge}) = 1'
    spec = f'genre "Test" given clues: number on cells find shaded: cells {rule}'
    with pytest.raises(PuzzlelangError, match="could pass 2147483647"):
        puzzlelang.solve(puzzlelang.parse_puzzle("? .", puzzlelang.parse_genre(spec)))


if __name__ == "__main__":
    print(Counter(map(try_seed, range(int(sys.argv[1]), int(sys.argv[2]) + 1))))
