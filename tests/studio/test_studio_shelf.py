"""The shelf's files, without a server."""

import errno
import os
import sys
from base64 import b64encode
from itertools import count

import pytest
from studio_samples import CAVE, CROSS

from puzzlelang import api
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.studio.shelf import imports, operations
from puzzlelang.studio.shelf.folder import Shelf
from puzzlelang.studio.shelf.operations import Home
from puzzlelang.studio.shelf.puzzle_files import Work
from puzzlelang.studio.shelf.renames import renamed_rules
from puzzlelang.studio.shelf.startup import startup_of
from puzzlelang.studio.work import exports
from puzzlelang.studio.work.rules import Rules
from puzzlelang.studio.work.sketch import Sketch
from puzzlelang.support import resources

BASE = CAVE.replace('"Cave" also "Corral", "Bag", "Baggu"', '"Base"')
CHILD = 'genre "Child" extends base\nrule narrow "Narrow." no_2x2(cave)\n'
PUZZLE = CROSS.replace("cave", "child")


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "shelf")


def save(shelf, text, sketch, home=Home()):  # noqa: B008
    rules = Rules(text, specs=operations.spec_folder_of(shelf))
    return operations.save(shelf, Work(rules, sketch), home, [rules])


def test_a_parent_its_variant_and_their_puzzle_open_together_beside_namesakes(shelf):
    shelf.write("base.rules", 'genre "Another base"')
    kept = imports.bring(shelf, [("a.puzzle", PUZZLE), ("child.rules", CHILD), ("base.rules", BASE)], Rules(""))
    assert kept.work.rules.text == CHILD.replace("base", '"base-2"')
    assert shelf.read("base.rules") == 'genre "Another base"'
    assert api.read_puzzle(shelf.folder / "a.puzzle").genre.family == ("base-2",)


def test_a_puzzle_that_carries_its_specs_puts_them_on_the_shelf(shelf, tmp_path):
    busy = 'modifier "Busy"\nrule busy "Some wall." some(shaded)\n'
    for name, text in {"base.rules": BASE, "child.rules": CHILD, "busy.rules": busy, "a.puzzle": PUZZLE}.items():
        (tmp_path / name).write_text(text)
    options = {"puzzles": [str(tmp_path / "a.puzzle")], "modifiers": [str(tmp_path / "busy.rules")]}
    assert startup_of(shelf, **options).first.work.rules.modifiers == ("busy",)
    assert startup_of(shelf, **options).repeated
    assert sorted(shelf.files()) == ["a.puzzle", "base.rules", "busy.rules", "child.rules"]
    assert {"narrow", "busy"} <= {rule.name for rule in api.read_puzzle(shelf.folder / "a.puzzle").genre.rules}


def test_a_spec_with_an_error_opens_and_its_puzzle_waits(shelf, tmp_path):
    (tmp_path / "child.rules").write_text(BASE + "rule typo")
    (tmp_path / "a.puzzle").write_text(PUZZLE)
    work, home = startup_of(shelf, puzzles=[str(tmp_path / "a.puzzle")]).first
    assert work.rules.text == BASE + "rule typo" and "mended" in work.notes[0]
    operations.save(shelf, work._replace(rules=work.rules._replace(text=BASE)), home, [], spec_only=True)
    assert len(operations.open_file(shelf, "a.puzzle").work.sketch.tokens["clues"]) == 3


def test_a_draft_comes_back_whole_and_is_no_puzzle_to_other_commands(shelf):
    sketch = Sketch(
        2, 2, {"clues": {SQUARES.cell(1, 1): "2", SQUARES.cell(1, 2): "w"}, "top": {SQUARES.cell(0, 1): "1"}}
    )
    file = save(shelf, CAVE, sketch).home.puzzle.file
    assert operations.open_file(shelf, file).work.sketch == sketch
    with pytest.raises(PuzzlelangError, match="unfinished"):
        api.read_puzzle(shelf.folder / file)
    shelf.write(file, shelf.read(file).replace("2 .\n", "3 .\n"))
    assert operations.open_file(shelf, file).work.sketch.tokens["clues"] == {SQUARES.cell(1, 1): "3"}


def test_a_changed_shipped_genre_has_a_name_of_its_own_and_names_follow_titles(shelf):
    assert exports.rules_file(Rules(CAVE, without=("walls",)))["name"] == "my-cave.rules"
    home = save(shelf, CAVE + "// mine", Sketch(2, 2)).home
    assert sorted(shelf.files()) == ["my-cave.puzzle", "my-cave.rules"]
    shelf.write("child.rules", CHILD.replace("base", "my-cave"))
    save(shelf, BASE, Sketch(2, 2, metadata={"title": "../One"}), home)
    assert sorted(shelf.files()) == ["base.rules", "child.rules", "one.puzzle"] and shelf.read("child.rules") == CHILD
    with pytest.raises(PuzzlelangError, match="builds on"):
        operations.delete(shelf, "base.rules")


def test_a_renamed_modifier_is_renamed_in_its_puzzles_and_in_earlier_rules(shelf):
    shelf.write("busy.rules", 'modifier "Busy"\nrule busy "Some wall." some(shaded)\n')
    before = shelf.write("a.puzzle", CROSS.replace("cave", "cave --with busy"))
    renames = operations.rename(shelf, "busy.rules", "Packed")
    assert renames.files == {"busy.rules": "packed.rules"}
    assert renames.versions["a.puzzle"] == (before.version, operations.open_file(shelf, "a.puzzle").home.puzzle.version)
    earlier = Rules('genre "V" extends cave with busy // with busy', modifiers=("liar", "busy"))
    expected = Rules('genre "V" extends cave with packed // with busy', modifiers=("liar", "packed"))
    assert renamed_rules(earlier, renames.files, "") == expected


def test_rules_that_were_changed_elsewhere_are_not_overwritten(shelf):
    home = save(shelf, BASE, Sketch(2, 2)).home
    shelf.write("base.rules", BASE + "// theirs")
    assert not save(shelf, BASE, Sketch(3, 3), home).notes
    assert "base-2.rules" in save(shelf, BASE + "// ours", Sketch(3, 3), home).notes[0]
    assert (shelf.read("base.rules"), shelf.read("base-2.rules")) == (BASE + "// theirs", BASE + "// ours")


@pytest.mark.parametrize("change", ["new", "retitle", "rename", "restore"])
def test_a_disk_that_fills_at_any_write_leaves_the_shelf_as_it_was(shelf, monkeypatch, change):
    home = save(shelf, BASE, Sketch(2, 2)).home
    shelf.write("child.rules", CHILD)
    shelf.write("other.puzzle", CROSS.replace("cave", "base"))
    bundle = change == "restore" and shelf.discard(shelf.files())
    act, expected = {
        "new": (lambda: save(shelf, CAVE + "// mine", Sketch(3, 3)), "base child my-cave other"),
        "retitle": (lambda: save(shelf, BASE.replace("Base", "Deep"), Sketch(3, 3), home), "child deep other"),
        "rename": (lambda: operations.rename(shelf, "base.rules", "Deep"), "base child deep other"),
        "restore": (lambda: imports.restore(shelf, bundle), "base child other"),
    }[change]

    def everything():
        return {path: path.read_bytes() for path in shelf.folder.rglob("*") if path.is_file()}

    def fill_at(failing):
        writes = count()

        def fsync(descriptor):
            if next(writes) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fsync)

    before = everything()
    for failing in count():
        fill_at(failing)
        try:
            act()
        except PuzzlelangError as error:
            assert "no space left" in error.message and everything() == before
        else:
            break
    assert failing > 1 and {file.partition(".")[0] for file in shelf.files()} == set(expected.split())


@pytest.mark.skipif(sys.platform == "win32", reason="makes a link")
def test_the_page_reaches_no_file_outside_the_shelf(studio, tmp_path):
    private = tmp_path / "private.puzzle"
    private.write_text(f"title: Secret\n{CROSS}")
    (studio.shelf / "link.puzzle").symlink_to(private)
    work = {"rules": {"text": CAVE}, "sketch": {"rows": 2, "columns": 2}}
    for file in (str(private), f"../{tmp_path.name}/private.puzzle", "..\\private.puzzle", "link.puzzle", "\0.puzzle"):
        for action in ("open", "text", "rename", "duplicate", "delete", "restore", "save"):
            home = {"puzzle": {"file": file, "version": ""}}
            reply = studio.ask(f"shelf-{action}", file=file, bundle=file, title="Mine", home=home, **work)
            assert "error" in reply and "Secret" not in str(reply)
        others = {"book": {"files": [file], "format": "html"}, "compare": {"other": file}, "manual": {"page": file}}
        assert all("error" in studio.ask(action, **keys, **work) for action, keys in others.items())
    assert "Secret" not in str(studio.ask("shelf"))
    sent = {"name": str(tmp_path / "new.rules"), "data": b64encode(BASE.encode()).decode()}
    assert studio.ask("shelf-bring", files=[sent], **work)["home"]["spec"]["file"] == "new.rules"
    assert list(tmp_path.iterdir()) == [private] and private.read_text().startswith("title: Secret")


def test_every_route_is_guarded(studio):
    from puzzlelang.studio.routes import ROUTES

    refusals = [{"Host": "other.invalid"}, {"Origin": "null"}, {"X_Studio_Token": ""}, {"Content_Length": "4000001"}]
    for action in ROUTES:
        assert [studio.post(action, b"", **headers)[0] for headers in refusals] == [403, 403, 401, 413]


def test_every_template_has_a_puzzle_with_one_answer():
    puzzles = sorted(resources.TEMPLATES.glob("*.puzzle"))
    assert puzzles and {api.solve(api.read_puzzle(path)).status for path in puzzles} == {"unique"}
