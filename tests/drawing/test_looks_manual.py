from pathlib import Path

from puzzlelang.model.looks import LOOKS


def test_the_manual_names_every_look():
    manual = (Path(__file__).parents[2] / "docs" / "pictures.md").read_text("utf-8")
    assert [look for look in LOOKS if f"`{look}`" not in manual] == []
