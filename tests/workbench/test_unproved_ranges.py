"""No command says more about a hidden number than the proof of its range allows."""

import pytest

import puzzlelang
from puzzlelang import PuzzlelangError, parse_genre, parse_puzzle
from puzzlelang.support import resources

# Only `near` keeps the clues small. Without it, 32 and 8 would allow the empty answer.
SQUARES = """genre "Squares" given clues: number on cells find shaded: cells
clue near "A clue is at most the number of shaded cells, or 1." c in clues: clues(c) <= max({count(shaded), 1})
rule square "All is shaded, unless a clue's cube is another's fifth power."
    cells are shaded or not (for each a in clues, b in clues: clues(a) = clues(b) or
        clues(a) * clues(a) * clues(a) != clues(b) * clues(b) * clues(b) * clues(b) * clues(b))
"""
UNBOUNDED = "\n".join(line for line in SQUARES.splitlines() if not line.startswith("clue near")) + "\n"


def squares(more=""):
    return parse_puzzle("clues:\n? ?", parse_genre(SQUARES + more))


def test_a_rule_that_bounds_hidden_numbers_is_not_called_spare():
    audit = puzzlelang.audit(squares())
    assert (audit.status, audit.spare_rules) == ("unique", ())


def test_it_is_part_of_a_clash_that_larger_numbers_would_mend():
    conflict = puzzlelang.explain(squares('rule gap "Not all is shaded." some(not shaded)')).conflict
    assert set(conflict.rules) == {"near", "square", "gap"}


def test_check_blames_no_rule_that_larger_numbers_would_mend():
    genre = parse_genre(SQUARES.replace("clues(c) <= max({count(shaded), 1})", "clues(c) < count(shaded)"))
    judgement = puzzlelang.check(parse_puzzle("clues:\n? ?", genre), {"shaded": {}})
    assert [violation.name for violation in judgement.violations] == ["near"]


def test_two_answers_need_no_proof_of_a_range():
    genre = puzzlelang.load_genre(resources.EXAMPLES / "variants" / "japanese-sums.rules")
    assert puzzlelang.solve(parse_puzzle("top: ? .\nleft: ? .\ndigits: ?", genre)).status == "multiple"


def test_one_answer_does():
    with pytest.raises(PuzzlelangError, match="leaves open how large"):
        puzzlelang.solve(parse_puzzle("clues:\n? ?", parse_genre(UNBOUNDED)))


def test_review_claims_nothing_from_a_guessed_range():
    for rule in ("cells are shaded", "no(shaded)"):  # implied, and impossible, only while the clues are small
        small = f'rule more "More." {rule} require small "Small." count(cells) < 10'
        warnings = puzzlelang.review(parse_genre(UNBOUNDED + small)).warnings
        assert [each for each in warnings if each.kind == "impossible" or "more" in each.rules] == []


def test_a_puzzle_generated_from_a_guessed_range_is_unique():
    made = puzzlelang.generate(parse_genre(UNBOUNDED), 2, 2)
    assert made.status == "unique" and puzzlelang.count(made.puzzle).count == 1
    assert "?" not in puzzlelang.write_puzzle(made.puzzle).partition("clues:")[2]


def test_generate_does_not_say_none_from_a_guessed_range():
    with pytest.raises(PuzzlelangError, match="whether one has larger ones"):
        puzzlelang.generate(parse_genre(UNBOUNDED + 'rule more "More." no(shaded)'), 1, 2)
