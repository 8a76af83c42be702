"""Every tiling, by its name."""

from puzzlelang.board.hexagons import HEXAGONS
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling

TILINGS: dict[str, Tiling] = {tiling.name: tiling for tiling in (SQUARES, HEXAGONS)}
