"""The cache never changes a result."""

import os
import subprocess
import sys

import pytest

import puzzlelang
from puzzlelang.support import cache

BASE = 'genre "Base"\nfind shaded: cells\nrule some_shaded "{0} cells are shaded." count(shaded) = {0}\n'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLELANG_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "base.rules").write_text(BASE.format(1))
    (tmp_path / "mine.rules").write_text('genre "Mine" extends base\n')
    return tmp_path


def start():
    command = [sys.executable, "-m", "puzzlelang", "count", "mine.rules", "--size", "2x2"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def answers(process):
    return int(process.communicate()[0].split()[1])


def test_a_change_to_a_parent_is_seen(folder):
    assert answers(start()) == 4
    before = (folder / "base.rules").stat()
    (folder / "base.rules").write_text(BASE.format(2))
    os.utime(folder / "base.rules", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert answers(start()) == 6


def test_a_new_file_that_hides_a_shipped_genre_is_seen(folder):
    (folder / "mine.rules").write_text('genre "Mine" extends cave\n')
    assert "sight" in [rule.name for rule in puzzlelang.load_genre("mine.rules").rules]
    (folder / "cave.rules").write_text(BASE.format(1))
    assert [rule.name for rule in puzzlelang.load_genre("mine.rules").rules] == ["some_shaded"]


def test_two_processes_share_it_and_damaged_entries_are_ignored(folder):
    assert list(map(answers, [start(), start()])) == [4, 4]
    entries = list((folder / "cache" / "compiled").iterdir())
    assert entries
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[: entry.stat().st_size // 2])
    assert answers(start()) == 4


def test_every_entry_is_checked_for_a_changed_byte(folder):
    assert answers(start()) == 4
    keys = [entry.name for entry in (folder / "cache" / "compiled").iterdir()]
    assert keys and all(cache.load(key) is not None for key in keys)
    for entry in (folder / "cache" / "compiled").iterdir():
        data = bytearray(entry.read_bytes())
        data[len(data) // 2] ^= 1
        entry.write_bytes(data)
    assert all(cache.load(key) is None for key in keys)


def test_a_folder_that_cannot_be_written_only_costs_time(folder):
    (folder / "cache").write_text("a file is in the way")
    assert answers(start()) == 4


def test_an_entry_under_another_key_is_ignored(folder):
    one, other = cache.key("one"), cache.key("other")
    cache.store(one, "kept")
    assert cache.load(one) == "kept"
    (folder / "cache" / "compiled" / one).rename(folder / "cache" / "compiled" / other)
    assert cache.load(other) is None
