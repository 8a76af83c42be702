"""Only `board/` and its templates know how places are numbered."""

import re

from puzzlelang.support import resources

NUMBERING = re.compile(r"places(\.| import .*\b)(STRIDE|LAYER|SHAPES|coordinates|split)\b")


def test_no_other_stage_takes_a_place_apart():
    files = [*resources.PACKAGE.rglob("*.py"), *resources.ENCODINGS.rglob("*.j2")]
    others = [file for file in files if file.parent.name not in ("board", "boards")]
    assert len(others) > 100
    assert [file.name for file in others if NUMBERING.search(file.read_text("utf-8"))] == []
