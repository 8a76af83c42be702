"""Random cases on hexagons: a spec for squares, with each word that has no meaning there exchanged."""

import re

from genre_mixes import GENRES, mixed_spec, small_puzzle
from random_cases import Case, case_of, first_suitable
from random_specs import random_spec

from puzzlelang import parse_genre

COUNTERPARTS = {
    "north": ["northeast", "northwest"],
    "south": ["southeast", "southwest"],
    "diagonals": ["directions"],
    "columns": ["lanes"],
    "column": ["row"],
    "column_number": ["column_number", "slant"],
    "no_2x2": ["no_triangle"],
    "rectangle": ["point_symmetric", "mirror_symmetric"],
    "turn": ["turn", "sharp_turn", "gentle_turn"],
    "no_u_turns": ["crossing_loop"],
    "torus": ["holes"],
}


def on_hexagons(rng, spec):
    header, _, body = spec.replace(" with diagonals", "").partition("\n")
    body = re.sub(r'"[#.? ]+"', lambda pattern: pattern[0].replace(" ", "/"), body)
    body = re.sub(r"\b0 to 7\b", "0 to 11", body)
    text = f"{header}\nboard of hexagons\n{body}"
    return re.sub(r"\w+", lambda word: rng.choice(COUNTERPARTS.get(word[0], [word[0]])), text)


def hexagon_spec(rng, grids_seed):
    return on_hexagons(rng, random_spec(rng, grids_seed))


def hexagon_case(seed):
    """An even seed gives a random spec, and an odd one a changed genre, which has what strategies look for."""

    def from_nothing(rng):
        return case_of(rng, hexagon_spec(rng, rng.randrange(seed, seed + 20)))

    def from_a_genre(rng):
        spec = on_hexagons(rng, mixed_spec(rng, rng.choice(GENRES)))
        return Case(spec, small_puzzle(rng, parse_genre(spec)))

    return first_suitable(from_a_genre if seed % 2 else from_nothing, seed)
