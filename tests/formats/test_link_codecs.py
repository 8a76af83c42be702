"""Each codec reads and writes a link that was spelt by the site's format, and refuses a damaged one cleanly."""

import random
from contextlib import suppress

import pytest

import puzzlelang

LINKS = {
    "sashigane/3/2/3khl.": "clues:\n3 . .\n. . ?\narrows:\n. . v\n. . .",
    "dominion/3/1/1g2": "clues:\nA . B",
    "sukoro/3/1/1a2": "clues:\n1 . 2",
    "usotatami/2/1/-ag": "clues:\n10 .",
    "makaro/2/1/01d": "regions:\na a\nclues:\n2 .\narrows:\n. <",
    "kakuru/3/2/A+l_": "clues:\n20 # .\n. . ?",
    "balance/3/1/7g0": "clues:\n3 . .\ncircles:\nb . w",
    "ringring/3/2/121": "clues:\n. # .\n. # .",
    "batten/3/2/1k": "dots:\n. . . .\n. . o .\n. . . .",
    "kurarin/2/1/4c": "clues:\nb . w",
    "lohkous/3/1/12b0a": "clues:\n1,2 . ?",
    "tapaloop/2/1/aag": "clues:\n1,2 .",
    "mejilink/2/2/o": "regions:\na a\nb b",
    "barns/2/1/gg": "floor:\ni .\nwalls:\n. # .",
    "nondango/2/1/08": "regions:\na a\nclues:\no .",
    "box/2/1/12g": "top: 1 2\nleft: 16",
    "guidearrow/2/1/21d": "goal:\n. *\nclues:\n< .",
    "magnets/2/1/g1h2g00": "regions:\na a\ntop_plus: 1 .\nleft_minus: 2",
    "myopia/2/1/9g": "clues:\n^> .",
    "compass/2/1/1..2g": "clues:\n1^2> .",
    "disloop/2/1/+19c0": "clues:\n1,2> #",
    "yosenabe/2/1/82i2": "pots:\n. #\nclues:\n2 .\nsums:\n. 2",
    "statuepark/2/1/9/1/21o": "clues:\nw .\nbank: ##",
    "icebarn/2/1/g10/4/5": "ice:\n# .\narrows:\n. . . . .\n> . > . >\n. . . . .",
    "slalom/d/3/2/13742/4": "course:\n# = .\n. . .\nclues:\n2 . .\n. . .\narrows:\n> . .\n. . .\nhome:\n. . .\n. o .",
    "reflect/3/1/23540": "clues:\n3 . .\nmirrors:\n(se) . (nw)\ncrossings:\n. + .",
    "evolmino/2/2/60403": "clues:\n. s\n. .\narrows:\n>e w>\n. .",
    "railpool/3/1/12m0": "regions:\na a a\nclues:\n1,2 . .",
    "crossstitch/3/1/+1.02": "clues:\n# . .\ncircles:\n. . 2\nplain:\n. ^ .",
    "outofsight/2/1/4102": "clues:\n1> .\nplain:\n. 2",
}
LINKS = {f"https://puzz.link/p?{link}": text for link, text in LINKS.items()}


@pytest.mark.parametrize("link", LINKS)
def test_link_is_the_puzzle(link):
    read = puzzlelang.parse_puzzle(link)
    typed = puzzlelang.parse_puzzle(LINKS[link], read.genre)
    assert (read.clues, read.figures) == (typed.clues, typed.figures)
    assert puzzlelang.to_puzzlink(typed).rstrip("/") == link


@pytest.mark.parametrize("link", LINKS)
def test_damaged_link_is_refused_or_survives_a_round_trip(link):
    rng, genre = random.Random(link), puzzlelang.parse_puzzle(link).genre
    start = len("/".join(link.split("/")[:6])) + 1
    for _ in range(25):
        cut, again = rng.randrange(start, len(link)), None
        with suppress(puzzlelang.PuzzlelangError):
            read = puzzlelang.parse_puzzle(link[:cut] + rng.choice("0159afgkz.-+_/") + link[cut + 1 :], genre)
            again = puzzlelang.to_puzzlink(read)
        if again:
            assert puzzlelang.parse_puzzle(again, genre).clues == read.clues


def test_a_link_without_a_flag_that_is_demanded_is_refused():
    with pytest.raises(puzzlelang.PuzzlelangError, match="lacks the flag `d`"):
        puzzlelang.parse_puzzle("https://puzz.link/p?slalom/3/2/1362/4")


def test_a_clue_where_the_link_has_no_position_for_it_is_not_dropped():
    genre = puzzlelang.load_genre("slalom", without=["on_blocks"])
    with pytest.raises(puzzlelang.PuzzlelangError, match="a clue without `#` under it"):
        puzzlelang.to_puzzlink(puzzlelang.parse_puzzle("clues:\n. 1\nhome:\no .", genre))


@pytest.mark.parametrize(
    ("codec", "declaration", "text"),
    [
        ("numbers", "number for each direction on cells", "1^ ."),
        ("compasses", "number on cells", "1 ."),
        ("compasses", "number for each direction on cells", "?^ ."),
        ("compasses", 'number for each direction or block "#" on cells', "1^ #"),
        ("digit_lists", "list with arrow on cells", "1,2^ ."),
        ("parameter", "shapes", "##"),
        ("fleet", "shapes", "2*##"),
        ("edge_arrows", "arrow on edges", "\n. . . . .\n> . ^ . >\n. . . . ."),
    ],
)
def test_a_codec_refuses_a_clue_that_it_could_write_only_in_part(codec, declaration, text):
    genre = puzzlelang.parse_genre(f'genre "T" given x: {declaration} find shaded: cells puzzlink "t": {codec}(x)')
    puzzle = puzzlelang.parse_puzzle(f"rows: 1\ncolumns: 2\nx: {text}", genre)
    with pytest.raises(puzzlelang.PuzzlelangError, match="cannot hold"):
        puzzlelang.to_puzzlink(puzzle)


def test_a_flag_stacks_its_modifier_and_is_written_again():
    link = "https://puzz.link/p?balance/f/3/2/l"
    puzzle = puzzlelang.parse_puzzle(link)
    assert puzzlelang.count(puzzle).count == 1  # of three loops, only the outer one visits every cell
    assert puzzlelang.to_puzzlink(puzzle) == link
