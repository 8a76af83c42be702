"""Boards: their places, and the moves between them. No other package knows coordinates.

places    what all boards share: sorts of place, directions, moves
tiling    the interface of a pattern of cells, which `squares` and `hexagons` implement
board     a tiling cut to a size, with holes
"""
