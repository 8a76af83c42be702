"""The shelf, as a designer meets it in Chromium."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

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
    old.expect(old["#unsaved"]).to_contain_text(f"saves them once the studio runs with --port {first.port}")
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


def test_changes_made_while_the_studio_is_down_are_saved_when_it_is_back(start_studio, open_tab, tmp_path):
    with start_studio(shelf=tmp_path) as first:
        old = open_tab(first.address)
        old.paste(CROSS)
        old.click(1, 1)
    old.keys("4")
    old.expect(old["#saved"]).to_have_text("Not saved")
    old.page.close()
    with start_studio(shelf=tmp_path, port=first.port) as second:
        assert open_tab(second.address).saved() == "cave.puzzle"
    assert files(tmp_path) == ["cave.puzzle"] and "4 3 .\n" in (tmp_path / "cave.puzzle").read_text()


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
    designer.expect(designer["#notice"]).to_be_empty()
    designer.saved()
    assert (studio.shelf / "cross.puzzle").read_text().startswith("// my note\ngenre: cave\n")


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of the studio's files with prlimit")
def test_a_write_that_is_cut_short_is_told_and_loses_nothing(designer, studio):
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


def test_a_full_disk_is_told_and_loses_nothing(start_studio, open_tab, tmp_path):
    """The shelf and the cache lie on a small disk that only the studio has mounted."""
    mount = 'mount -t tmpfs -o size=8m tmpfs "$0" && PUZZLELANG_CACHE="$0/cache" exec "$@"'
    wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, str(tmp_path)]
    if not shutil.which("unshare") or subprocess.run([*wrapper, "true"], capture_output=True).returncode:
        pytest.skip("needs to mount a disk of its own with `unshare`")
    with start_studio(shelf=tmp_path / "shelf", wrapper=wrapper) as studio:
        disk = Path(f"/proc/{studio.process.pid}/root{tmp_path}")
        designer = open_tab(studio.address)
        designer.page.on("dialog", lambda dialog: dialog.accept())
        designer.paste(CROSS)
        before = (disk / "shelf" / "cave.puzzle").read_text()
        with suppress(OSError):
            (disk / "filler").write_bytes(bytes(9 * 2**20))
        designer["#source"].fill(CAVE + 'rule narrow "Narrow." no_2x2(cave)')
        designer.write(1, 1, "1")
        designer.expect(designer["#unsaved"]).to_contain_text("no space left on device. This browser holds")
        designer.page.reload()
        designer.sees("No answer")
        designer.expect(designer["#saved"]).to_have_text("Not saved")
        assert [path.read_text() for path in (disk / "shelf").iterdir()] == [before]

        (disk / "filler").unlink()
        assert designer.saved() == "my-cave.puzzle" and files(disk / "shelf") == ["my-cave.puzzle", "my-cave.rules"]
        assert "1 3 .\n" in (disk / "shelf" / "my-cave.puzzle").read_text()
        assert "Narrow." in (disk / "shelf" / "my-cave.rules").read_text()
        designer.expect(designer["#unsaved"]).to_be_hidden()
        designer.expect(designer["#notice"]).to_be_empty()


def rename(designer, file, title):
    designer.press(f"Rename {file}")
    designer.page.get_by_label("New title").fill(title)
    designer.keys("Enter")
    designer.expect(designer["#shelf-items .title", title]).to_be_visible()


def test_undo_goes_past_renames(designer, studio):
    def undo(steps, file):
        for _ in range(steps):
            designer.keys("Control+z")
        designer.expect(designer["#file-name"]).to_have_text(file)
        designer.saved()
        designer.sees("Unique")
        assert designer["#notice"].inner_text() == ""

    designer.open(rules=LANTERNS, puzzle="title: First\nclues:\n1 .\n. .\n")
    designer.write(2, 2, "2")
    designer.press("Start a variant")
    designer.expect(designer["#file-name"]).to_have_text("first-2.puzzle")
    designer.write(2, 1, "3")
    designer.press("Shelf…")
    rename(designer, "mine.rules", "Night Lights")
    rename(designer, "first.puzzle", "Dusk")
    designer.press("Dusk")
    designer.expect(designer["#file-name"]).to_have_text("dusk.puzzle")
    designer["#source"].fill(LANTERNS.replace("Lanterns", "Typed"))  # unlike those, this rename is a step
    designer.saved()
    assert "extends typed" in (studio.shelf / "lanterns-variant.rules").read_text()

    undo(3, "first-2.puzzle")
    assert 'extends "night-lights"' in designer["#source"].input_value()
    undo(2, "dusk.puzzle")
    assert files(studio.shelf) == ["dusk.puzzle", "first-2.puzzle", "lanterns-variant.rules", "night-lights.rules"]
    for file, genre, clues in [("dusk.puzzle", "Night Lights", 1), ("first-2.puzzle", "Lanterns variant", 2)]:
        puzzle = api.read_puzzle(studio.shelf / file)
        assert (puzzle.genre.title, len(puzzle.clues["clues"])) == (genre, clues)


def test_rename_duplicate_delete_and_restore(designer, studio):
    designer.open(rules=LANTERNS, puzzle="title: First\nclues:\n1 .\n. .\n")
    designer.pick("Masyu")
    designer.press("Shelf…")
    rename(designer, "mine.rules", "Night Lights")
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
    designer.saved()
    (studio.shelf / "night-lights.puzzle").unlink()
    designer.expect(designer["#saved"]).to_have_text("No longer on the shelf")
    designer.write(1, 1, "2")
    assert designer.saved() == "night-lights.puzzle" and "2 .\n" in (studio.shelf / "night-lights.puzzle").read_text()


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
