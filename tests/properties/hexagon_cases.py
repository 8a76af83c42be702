"""Random cases on hexagons: a random spec for squares, with each word that has no meaning there exchanged."""

import re

from random_cases import case_of, first_suitable
from random_specs import random_spec

_COUNTERPARTS = {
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


def hexagon_spec(rng, grids_seed):
    header, _, body = random_spec(rng, grids_seed).replace(" with diagonals", "").partition("\n")
    body = re.sub(r'"[#.? ]+"', lambda pattern: pattern[0].replace(" ", "/"), body)
    body = re.sub(r"\b0 to 7\b", "0 to 11", body)
    text = f"{header}\nboard of hexagons\n{body}"
    return re.sub(r"\w+", lambda word: rng.choice(_COUNTERPARTS.get(word[0], [word[0]])), text)


def hexagon_case(seed):
    return first_suitable(lambda rng: case_of(rng, hexagon_spec(rng, rng.randrange(seed, seed + 3))), seed)
