"""Random puzzles survive each format, and damaged input gives only our own errors."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from sample_puzzles import SHIPPED, genre_called, random_answer, random_puzzle, read

from puzzlelang import formats
from puzzlelang.board import places
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.penpa.envelope import read_link
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Puzzle

ODD = [f"everything{more}" for more in ("", "+holes", "+cipher")]
ODD += ["slitherlink+torus", "creek+torus", "wrapped", "wrapped+holes", "heyawake+holes", "nonogram+cipher"]
ON_SITE = [name for name in SHIPPED if (declared := genre_called(name).puzzlink) and not declared.inherited]


@pytest.mark.parametrize("name", SHIPPED + ODD)
def test_text_keeps_puzzles_marks_and_answers(name: str) -> None:
    for seed in range(8):
        random = Random(seed)
        puzzle = random_puzzle(genre_called(name), random, 5000, with_marks=True)
        assert read(formats.write_puzzle(puzzle), name) == puzzle
        answer = random_answer(puzzle, random)
        assert formats.parse_answer(formats.write_answer(puzzle, answer), "a.answer", puzzle) == answer


@pytest.mark.parametrize("name", SHIPPED + ODD)
def test_penpa_keeps_puzzles_and_marks(name: str) -> None:
    for seed in range(5):
        puzzle = random_puzzle(genre_called(name), Random(seed), 500, with_marks=seed > 1)
        again = read(formats.to_penpa(puzzle), name)
        assert (again, again.warnings) == (puzzle, ())


@pytest.mark.parametrize("name", ON_SITE)
def test_puzzlink_keeps_what_it_accepts(name: str) -> None:
    held = 0
    for seed in range(40):
        puzzle = _as_on_the_site(random_puzzle(genre_called(name), Random(seed), (4, 30, 300, 90_000)[seed % 4]))
        try:
            link = formats.to_puzzlink(puzzle)
        except PuzzlelangError as error:
            assert error.message.startswith("puzz.link cannot hold")
            continue
        held += 1
        assert read(link, name) == puzzle
    assert held


@pytest.mark.parametrize("name", sorted(set(ON_SITE) - {"castle-wall", "kakuro"}))
def test_penpa_draws_shipped_grids_rather_than_spelling_them(name: str) -> None:
    puzzle = random_puzzle(genre_called(name), Random(1))
    notes = read_link(formats.to_penpa(puzzle), False).rules.partition("For puzzlelang:\n")[2]
    parameters = [key for key, given in puzzle.genre.givens.items() if given.kind == places.WHOLE]
    assert [line.partition(":")[0] for line in notes.splitlines()] == ["genre", *parameters]


@pytest.mark.parametrize("title", ['<script>alert("x")</script>', "a, b & c = 100%2C", "zebra z9", "Cave", "洞窟 é"])
def test_titles_stay_text(title: str) -> None:
    puzzle = replace(read("2 .\n. ."), metadata={"title": title, "author": title, "source": title, "expect": "2"})
    assert read(formats.write_puzzle(puzzle)) == read(formats.to_penpa(puzzle)) == puzzle


def test_a_title_keeps_its_joiners() -> None:
    title = "\U0001f468\u200d\U0001f4bb \u0645\u06cc\u200c\u0631\u0648\u0645"
    assert f"title: {title}\n" in formats.write_puzzle(read(f"title: {title}\n2 .\n. ."))


def test_a_title_cannot_add_lines_to_a_file() -> None:
    puzzle = replace(read("2 .\n. ."), metadata={"title": "one\nrows: 9\x1b"})
    assert read(formats.write_puzzle(puzzle)).metadata == {"title": "one rows: 9\ufffd"}


@pytest.mark.parametrize("name", ["cave", "heyawake", "yajilin", "tapa", "tents", "battleship", "galaxies"])
def test_a_cut_off_link_is_an_error(name: str) -> None:
    for seed in range(10):
        puzzle = _as_on_the_site(random_puzzle(genre_called(name), Random(seed)))
        with suppress(PuzzlelangError):
            link = formats.to_puzzlink(puzzle).rstrip("/")
            for end in range(len("/".join(link.split("/")[:6])) + 2, len(link)):
                with pytest.raises(PuzzlelangError):
                    read(link[:end], name)
    link = formats.to_penpa(puzzle).rstrip("=")
    for end in range(link.index("&p="), len(link) - 1, 37):
        with pytest.raises(PuzzlelangError, match="cut off"):
            read(link[:end], name)


@pytest.mark.parametrize("name", ["everything+holes", "hashi", "kakuro", "battleship", "lits", "nonogram", "tapa"])
def test_damaged_input_is_refused_or_is_a_puzzle(name: str) -> None:
    random = Random(7)
    for _ in range(12):
        puzzle = _as_on_the_site(random_puzzle(genre_called(name), random))
        texts = [formats.write_puzzle(puzzle), formats.to_penpa(puzzle)]
        with suppress(PuzzlelangError):
            texts.append(formats.to_puzzlink(puzzle))
        for text in texts * 4:
            at = random.randrange(len(text))
            damaged = text[:at] + random.choice(["", *' \t\n,;:/."#?-+9z∞']) + text[at + random.randrange(3) :]
            try:
                result = read(damaged, name, random.choice(("a.puzzle", "a.csv")))
            except PuzzlelangError as error:
                assert error.span is not None
            else:
                assert read(formats.write_puzzle(result), name).clues == result.clues


def _as_on_the_site(puzzle: Puzzle) -> Puzzle:
    """The puzzle with what the site takes for granted: a region's number in its first cell, a rim of blocks, ..."""
    clues, declared = dict(puzzle.clues), puzzle.genre.puzzlink
    codecs = {codec.name for codec in declared.codecs} if declared else set()
    if "region_numbers" in codecs:
        firsts = {cells[0] for cells in puzzle.figures["regions"].values()}
        clues["clues"] = {cell: clue for cell, clue in clues["clues"].items() if cell in firsts}
    if "fleet" in codecs:
        clues["fleet"] = {at: Clue(tuple(sorted(clue.entries, reverse=True))) for at, clue in clues["fleet"].items()}
    if "walls" in codecs:
        clues["clues"] = {cell: clue for cell, clue in clues["clues"].items() if cell in clues["walls"]}
    if "runs" in codecs:
        clues = {
            name: {at: Clue(clues[name].get(at, Clue((0,))).entries[:2]) for at in given.places(puzzle.board)}
            for name, given in puzzle.genre.givens.items()
        }
    if "sums" in codecs:
        blocks = clues["clues"] | {c: Clue(symbol="#") for c in puzzle.board.cells if 1 in SQUARES.position(c)}
        for name, step in (("across", SQUARES.cell(0, 1)), ("down", SQUARES.cell(1, 0))):
            starts = {cell for cell in blocks if cell + step in puzzle.board.cells - blocks.keys()}
            clues[name] = {cell: clue for cell, clue in clues[name].items() if cell in starts}
        clues["clues"] = blocks
    return replace(puzzle, clues=clues)
