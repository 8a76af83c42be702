import runpy
from pathlib import Path

from puzzlelang.checker import catalog
from puzzlelang.model.looks import LOOKS

DOCS = Path(__file__).parents[2] / "docs"


def test_the_list_of_genres_is_current_and_shows_each():
    files = runpy.run_path(str(DOCS / "make_genres.py"))["generated"]()
    assert {f"images/genres/{entry.name}.svg" for entry in catalog.genres()} <= files.keys()
    paths = [DOCS / "genres.md", *(DOCS / "images" / "genres").iterdir()]
    written = {path.relative_to(DOCS).as_posix(): path.read_text("utf-8") for path in paths}
    stale = sorted(name for name in files.keys() | written.keys() if files.get(name) != written.get(name))
    assert not stale, "run `python docs/make_genres.py`"


def test_the_manual_names_every_look():
    manual = (DOCS / "pictures.md").read_text("utf-8")
    assert [look for look in LOOKS if f"`{look}`" not in manual] == []
