"""The kinds of grid. Each is a `Content`: what its places hold, and how that is written in puzzles, answers and marks.

To add a kind, write its class and name it in `CONTENTS`. `given` and `find` then both take it.
"""

from puzzlelang.board import places
from puzzlelang.model.grids.arrows import Arrows, Bunches, Compasses, Triangles
from puzzlelang.model.grids.content import Content
from puzzlelang.model.grids.figures import Cages, Paths, Shapes
from puzzlelang.model.grids.lines import DirectedLine, Line, Moves, Parts
from puzzlelang.model.grids.values import Holes, Letters, Lists, Members, Numbers

CONTENTS: dict[str, Content] = {
    "number": Numbers(),
    "list": Lists(),
    "letter": Letters(),
    "arrow": Arrows(),
    "diagonal arrow": Arrows(diagonal=True),
    "arrows": Bunches(),
    "triangles": Triangles(),
    "number for each direction": Compasses(),
    "cells": Members(places.CELLS),
    "vertices": Members(places.VERTICES),
    "links between cells": Line(places.LINKS),
    "links between vertices": Line(places.EDGES),
    "double links between cells": Line(places.LINKS, double=True),
    "double links between vertices": Line(places.EDGES, double=True),
    "directed links between cells": DirectedLine(places.LINKS),
    "directed links between vertices": DirectedLine(places.EDGES),
    "moves": Moves(places.LINKS),
    "straight moves": Moves(places.LINKS, straight=True),
    "parts": Parts(),
    "regions": Parts(),
    "cages": Cages(),
    "paths": Paths(),
    "shapes": Shapes(),
    "holes": Holes(),
}
"""By the words that declare them."""
