"""The warnings about a spec."""

import pytest
from workbench_oracle import LAMPS

import puzzlelang
from puzzlelang import parse_genre


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", {("blank", ())}),
        ('rule lit "Something is shaded." some(shaded)', set()),
        ('rule lit "Some." some(shaded) rule two "Two." count(shaded) = 2', {("implied", ("lit",))}),
        ('rule lit "Some." some(shaded) rule dark "None." no(shaded)', {("impossible", ("lit", "dark"))}),
        ('rule lit "Some." some(shaded) rule few "Only a 5x5 board can break this." count(shaded) < 20', set()),
        ('rule many "Only a 5x5 board can meet this." count(shaded) > 20', set()),
    ],
)
def test_review_warns_of_just_what_is_wrong(more, expected):
    review = puzzlelang.review(parse_genre(LAMPS + more))
    assert review.status == "done"
    assert {(warning.kind, warning.rules) for warning in review.warnings} == expected
