"""Specs and puzzles that the studio's tests share."""

from puzzlelang.support import resources

CAVE = (resources.GENRES / "cave.rules").read_text("utf-8")

# Its one answer has all four corners shaded.
CROSS = "genre: cave\n\nclues:\n. 3 .\n. 5 .\n. 3 .\n"

# More cells than numbers: no search on a 6x6 board will live to prove it.
ENDLESS = """genre "Pigeons"
find number: number from 1 to count(cells) - 1 on cells
rule apart "No number repeats."  distinct(values(number, cells))
"""

EVERYTHING = """genre "Everything" with holes
given clues: number with arrow on cells
given pearls: white "w" or black "b" on cells
given corners: number on vertices
given walls: wall "x" on links
given top: list on top
given right: number on right
given cages: cages
given paths: paths
given stars: number
find shaded: cells
find line: links between cells
find number: number from 1 to 3 on cells
find parts: parts
rule few "Few cells are shaded."  count(shaded) <= stars
"""
