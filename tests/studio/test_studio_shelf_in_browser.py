"""The shelf, as a designer meets it in Chromium."""

import sys

import pytest
from studio_samples import CAVE, CROSS

from puzzlelang import api
from puzzlelang.support import resources

RELEASED_STORAGE = resources.PACKAGE.parent / "tests" / "released" / "saved" / "studio-storage.json"
LANTERNS = 'genre "Lanterns"\ngiven clues: number on cells\nfind shaded: cells\nrule dark "Dark." no(shaded)\n'


def files(folder):
    return sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))


def test_work_outlasts_a_killed_server_and_another_port(start_studio, open_tab, tmp_path):
    named, shelf = tmp_path / "cross.puzzle", tmp_path / "shelf"
    named.write_text(CROSS)
    with start_studio(str(named), shelf=shelf) as first:
        old = open_tab(first.address)
        old.page.get_by_role("checkbox", name="Liar").check()
        old.page.get_by_role("switch", name="Every wall").uncheck()
        old.write(1, 1, "1")
        old["#token"].fill("1x")
        old["#source"].fill(CAVE + "rule typo")
        assert old.saved() == "my-cave.puzzle"
        first.process.kill()
    old["#source"].fill(CAVE + "rule typo too")
    old.expect(old["#unsaved"]).to_contain_text("This browser holds your last changes")
    assert files(shelf) == ["my-cave.puzzle", "my-cave.rules"] and named.read_text() == CROSS

    with start_studio(f"{shelf}/") as second:
        new = open_tab(second.address)
        new.expect(new["#source"]).to_have_value(CAVE + "rule typo")
        new["#source"].fill(CAVE + "// mended")
        new.expect(new["#verdict-detail"]).to_contain_text("r1c1: 1x cannot stand")
        new.expect(new.page.get_by_role("checkbox", name="Liar")).to_be_checked()
        new.expect(new.page.get_by_role("switch", name="Every wall")).not_to_be_checked()
        new.paste(CROSS)
        new.expect(new.page.get_by_role("checkbox", name="Liar")).not_to_be_checked()
        new.expect(new.page.get_by_role("switch", name="Every wall")).to_be_checked()


def test_two_tabs_and_an_editor_never_overwrite_each_other_in_silence(designer, open_tab, studio):
    designer.paste(f"title: Cross\n{CROSS}")
    other = open_tab(studio.address)
    other.page.route("**/api/shelf", lambda route: route.fulfill(json={"error": {"message": "asleep"}}))
    designer.write(1, 1, "1")
    assert designer.saved() == "cross.puzzle"
    other.write(3, 3, "2")
    other.expect(other["#notice"]).to_contain_text("cross.puzzle was changed elsewhere")
    assert other.saved() == "cross-2.puzzle"
    assert "1 3 .\n. 5 .\n. 3 .\n" in (studio.shelf / "cross.puzzle").read_text()
    assert ". 3 .\n. 5 .\n. 3 2\n" in (studio.shelf / "cross-2.puzzle").read_text()

    (studio.shelf / "cross.puzzle").write_text(f"// my note\ntitle: Cross\n{CROSS}")
    designer.page.evaluate("dispatchEvent(new Event('focus'))")
    designer.expect(designer["#notice"]).to_contain_text("You now see that version")
    designer.sees("Unique")
    designer.write(1, 1, "4")
    designer.saved()
    assert (studio.shelf / "cross.puzzle").read_text().startswith("// my note\ngenre: cave\n")


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of the studio's files with prlimit")
def test_a_full_disk_is_told_and_loses_nothing(designer, studio):
    import resource

    def limit_files(size):
        for pid in studio.processes():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    designer.paste(CROSS)
    before = (studio.shelf / "cave.puzzle").read_text()
    designer.page.on("dialog", lambda dialog: dialog.accept())
    limit_files(10)
    try:
        designer.write(1, 1, "1")
        designer.expect(designer["#unsaved"]).to_contain_text("cannot be written")
        assert [path.read_text() for path in studio.shelf.iterdir()] == [before]
        designer.page.reload()
        designer.sees("No answer")
        designer.expect(designer["#saved"]).to_have_text("Not saved")
    finally:
        limit_files(resource.RLIM_INFINITY)
    designer.page.evaluate("dispatchEvent(new Event('focus'))")
    assert designer.saved() == "cave.puzzle" and "1 3 .\n" in (studio.shelf / "cave.puzzle").read_text()


def test_rename_duplicate_delete_and_restore(designer, studio):
    designer.open(rules=LANTERNS, puzzle="title: First\nclues:\n1 .\n. .\n")
    designer.pick("Masyu")
    designer.press("Shelf…")
    designer.press("Rename mine.rules")
    designer.page.get_by_label("New title").fill("Night Lights")
    designer.keys("Enter")
    designer.press("Duplicate first.puzzle")
    designer.expect(designer["#shelf-items .puzzle"]).to_have_count(2)
    everything = ["first-copy.puzzle", "first.puzzle", "night-lights.rules"]
    assert files(studio.shelf) == everything
    designer.press("Delete night-lights.rules")
    designer.expect(designer["#shelf-items"]).to_contain_text("Nothing yet")
    assert files(studio.shelf) == []
    designer.press("Put it back")
    designer.press("First copy")
    designer.expect(designer["#genre-title"]).to_have_text("Night Lights")
    assert files(studio.shelf) == everything
    assert api.read_puzzle(studio.shelf / "first.puzzle").genre.title == "Night Lights"
    designer.press("Shelf…")
    designer.press("New puzzle")
    designer.expect(designer["#file-name"]).to_have_text("night-lights.puzzle")


def test_what_the_released_studio_stored_is_brought_over_once(designer, studio):
    designer.page.evaluate("(text) => (localStorage['puzzlelang.work'] = text)", RELEASED_STORAGE.read_text("utf-8"))
    designer.page.reload()
    designer.expect(designer["#file-name"]).to_have_text("cross.puzzle")
    designer.page.reload()
    designer.expect(designer.page.get_by_role("checkbox", name="Liar")).to_be_checked()
    assert files(studio.shelf) == [
        "cross.puzzle",
        "first-light.puzzle",
        "lanterns.rules",
        "my-cave.puzzle",
        "my-cave.rules",
    ]
    cross = (studio.shelf / "cross.puzzle").read_text()
    assert cross.startswith("genre: my-cave --with liar --without walls\n") and "2 3 .\n. 5 .\n. 3 .\n" in cross
    assert api.read_puzzle(studio.shelf / "first-light.puzzle").genre.title == "Lanterns"
