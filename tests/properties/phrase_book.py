"""The phrases that random specs are made of, by type.

`<type>` is a hole for a phrase of that type. `$type` is a new variable, in sight only in the holes marked `<type+>`.
A place (`<cell>`, `<link>`, ...) can only be a variable. A phrase that starts with `.` may end the recursion.
"""

from puzzlelang.board import places
from puzzlelang.model.grids.arrows import Compasses, Triangles
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.model.grids.lines import FoundPaths

KINDS = {
    "cells": places.CELLS,
    "vertices": places.VERTICES,
    "links": places.LINKS,
    "edges": places.EDGES,
    "slantlinks": places.ALL_LINKS,
    "slantedges": places.ALL_EDGES,
    "points": places.POINTS,
    **{f"{side.value}s": frozenset({side}) for side in places.INWARD},
}
MEMBER = {name: "vertex" if name == "vertices" else name[:-1] for name in KINDS}

_WORDS = {
    "relation": "= = = != < <= > >=",
    "sign": "+ + - - * / mod",
    "small": "0 1 1 2 2 3 4",
    "shift": "-2 -1 -1 0 0 1 1 2",
    "span": "1 2 2 3",
    "compass": "north east south west east south northeast southeast southwest northwest",
    "scan": "while until",
    "quantifier": "each some",
    "pair": "+ - &",
}

_GENERAL = """
truth: .some(<cells>) | .(count(<cells>) <relation> <small>) | .(<cell> is <cells>) | true | false
truth: (<number> <relation> <number>) | (<number> <relation> <small>) | (<small> <relation> <number>)
truth: (<number> <relation> <number>) | (<number> <relation> <small>) | (not <truth>) | (not <truth>)
truth: (<truth> and <truth>) | (<truth> or <truth>) | (<truth> exactly when <truth>) | (if <truth> then <truth>)
truth: (if <truth> then <truth> else <truth>) | distinct(<bag>) | same(<bag>) | odd(<number>) | even(<number>)
truth: (for <quantifier> $cells in <areas>: <truth+>) | (for <quantifier> $cells in <areas> where <truth+>: <truth+>)
truth: (for <quantifier> $cell in <cells>: <truth+>) | (for <quantifier> $cell in <cells>, $cell2 in <cells>: <truth+>)
truth: (for <quantifier> $cells, $cells2 in <areas>: <truth+>) | (for <quantifier> $cell, $cell2 in <cells>: <truth+>)
truth: (for each adjacent $cells, $cells2 in <areas>: <truth+>) | (for some adjacent $cell, $cell2 in <cells>: <truth+>)
truth: (for <quantifier> $number in <bag>: <truth+>) | (for <quantifier> $way in <ways>: <truth+>)
truth: (for <quantifier> $sequence in <sequences>: <truth+>) | some(<areas>) | no(<areas>) | some(<numbers>)
truth: (<number> is <numbers>) | (<numbers> are <numbers>) | (<ways> = <compass>) | (<cell> != <cell>)
truth: congruent(<cells>, <cells>, <turns>) | same_shape(<cells>, <cells>) | point_symmetric(<cells>)
truth: mirror_symmetric(<cells>) | none_adjacent(<cells>) | none_touch(<cells>) | no_2x2(<cells>) | snake(<cells>)
truth: no_corner_touch(<cells>) | rectangle(<cells>) | cell_loop(<cells>) | connected(<cells>, <areas>)
number: .<small> | .count(<cells>) | .count(<cells>) | .row_number(<cell>) | column_number(<cell>) | height | width
number: (<number> <sign> <number>) | (<number> <sign> <number>) | (<number> <sign> (<shift>)) | (-<number>)
number: (<small> <sign> <number>) | (if <truth> then <number> else <number>) | sum(<bag>) | max(<bag>) | min(<bag>)
number: product(<bag>) | product(<numbers>)
number: abs(<number>) | count(<areas>) | count(<bag>) | count(<rays>) | count(<trail>) | count(<ways>)
number: distance(<cell>, <cell>) | position(<cell>, <sequence>) | row_number(<vertex>) | column_number(<vertex>)
number: lies(<cells>) | lies(everywhere) | count(letters)
numbers: .{<small>, <number>} | (<number> to <number>) | (<small> to <number>) | (<numbers> <pair> <numbers>)
numbers: {<number>} | union({<number+>} for each $cell in <cells>) | (if <truth> then <numbers> else <numbers>)
bag: .(count(<cells+>) for each $cell in <cells>) | <numbers> | (<number+> for each $cell in <cells>)
bag: (<number+> for each $cells in <areas>) | (<number+> for each $cell in <cells> where <truth+>)
bag: (count($cells) for each $cells in <areas>) | (<number+> for each $way in <ways>)
bag: (<number+> for each $number in <numbers> where <truth+>) | (<number+> for each $link in <links>)
cells: .<cell> | .neighbours(<cell>) | cells | border | nothing | touching(<cells>) | tips(<cells>)
cells: <sequence> | <rays> | <rays> | first(<rays>) | last(<rays>) | first(<sequence>) | last(<sequence>)
cells: union(<areas>) | group(<cells>, <cells>, <areas>) | mirrored(<cells>, <centre>) | inside(<links>)
cells: inside(<edges>) | leaps(<cells>, 1, <span>) | around(<vertices>, <cells>) | around(<edges>, <cells>)
cells: ahead(<place>, <ways>)
cells: faces(<edges>) | ends(<slantlinks>) | {<cell>, <cell>} | before(<cell>, <sequence>)
cells: (<cell+> for each $cell in <cells>, $cell2 in <cells> where <truth+>)
vertices: .around(<cells>, vertices) | .<vertex> | vertices | rim | faces(<links>) | around(<cells>, <vertices>)
vertices: ends(<slantedges>) | beam(<place>, <ways>, <vertices>) | first(<vertices> along ring(<vertex>))
links: .(links within <cells>) | .around(<cells>, links) | .<link> | links | around(<vertices>, <links>)
links: around(<edges>, <links>) | <trail> | first(<trail>) | last(<trail>)
edges: .sides(<cells>) | .(sides(<cells>) & sides(not <cells>)) | .<edge> | edges | around(<links>, <edges>)
slantlinks: .around(<cells>, rising_links) | .(falling_links within <cells>) | (<links> + <slantlinks>)
slantlinks: exit(<cells>, <ways>) | beam(<cell>, <ways>, <slantlinks>)
slantedges: .around(<cells>, rising_edges) | .around(<cells>, falling_edges) | (<edges> + <slantedges>)
slantedges: exit(<vertices>, <ways>) | beam(<vertex>, <ways>, <slantedges>)
points: .(<cells> + <links> + <vertices>)
centre: .<cell> | .<vertex> | .<link> | .<edge> | .<point>
place: .<cell> | .<cell> | .<vertex> | .<link> | .<edge> | .<point> | .<top> | .<left> | .<right> | .<bottom>
areas: .groups(<cells>) | .rows | columns | lanes | windows(<span>, <span>) | tiles(<span>, 2)
areas: groups(<cells>) | groups(<cells>, <links>) | groups(<cells>, <slantlinks>) | groups(<links>)
areas: groups(<cells>, <areas>) | matches(<cells>, <pattern>) | runs(<cells> along <sequence>) | runs(<rays>)
areas: {<cells>, <cells>, neighbours(<cells>)} | (neighbours($cell) & <cells+> for each $cell in <cells>)
areas: ($cells & <cells+> for each $cells in <areas>) | ($cells for each $cells in <areas> where <truth+>)
areas: (groups(<cells>) + <areas>)
sequences: .rows | .columns | runs(<cells> along <sequence>) | (<sequence+> for each $cell in <cells>)
sequence: .row(<cell>) | .column(<cell>) | .ring(<cell>) | .ray(<cell>, <compass>) | ray(<place>, <way>)
sequence: .facing(<top>) | .facing(<left>) | .facing(<bottom>) | .facing(<right>) | (<sequence> <scan> <cells>)
sequence: (<cells> along <sequence>) | (<sequence> - <cells>) | (<cells> & <sequence>)
sequence: beam(<place>, <compass>, <cells>)
rays: .rays(<cell>) | .(rays(<cell>) <scan> <cells>) | (ray(<place>, <ways>) <scan> <cells>) | (<rays> <scan> <cells>)
rays: (<rays> & <cells>) | (<sequence> + <rays>) | beam(<cell>, <ways>, <cells>)
trail: .beam(<cell>, <ways>, <links>) | .arm(<links>, <cell>, <ways>) | (beam(<place>, <ways>, links) <scan> <links>)
way: .<compass> | opposite(<way>) | clockwise(<way>)
ways: .<way> | .directions | .{<compass>, <compass>} | axes | diagonals | opposite(<ways>) | clockwise(<ways>)
ways: ($way for each $way in <ways> where <truth+>)
turns: .<small> | .(0 to 3) | .(4 to 7) | .{1, 6} | .{<small>, 5} | .7
pattern: ."##" | ."#." | ."#?#" | ."#. .#" | ."## #." | ."#? ?." | ."..." | ."?# .?" | ."#" | ."#?? ??#"
"""

_GENERAL += """
truth: square(<cells>)
number: height(<cells>) | width(<cells>)
cells: block(<span>, <span>, <number>, <span>) | reflected(<cells>, <link>)
slantlinks: touching_links | (touching_links within <cells>)
areas: (<cells> & $cells for each $cells in lanes)
number: sum(column_number($cell) for each $cell in <cells>)
truth: no_loops(<slantlinks>) | no_loops(<slantedges>) | same_shape(<cells>, <shape>)
truth: congruent(<cells>, <shape>, <turns>) | same_shape(<cells>, pentomino(<span> + 20))
truth: same_shape(group(<cells>, <cell>), <shape>) | congruent(<shape>, <cells>, <turns>) | (<ways> are <ways>)
shape: ."#" | ."##" | ."## #." | ."### #.." | tetromino(<number> + 8) | pentomino(<number> + 14)
number: gap(<cell>, <way>, <cells>) | gap(<cell>, <way>, <edges>) | row_number(<one>) | position(<cell>, <route>)
number: count($cell for each $cell in neighbours(<cell>) where $cell is group(cells - <cell>, $cell))
number: count(compartments(<slantedges>)) | count(<edges> across ray(<cell>, <ways>))
one: .step(<cell>, <compass>) | first(<sequence>) | last(<route>) | nth(<sequence>, <number>) | (<one> & <cells>)
cells: <one> | <one> | ray(<one>, <ways>) | first(runs(<cells> along row(<cell>)))
cells: last(runs(<cells> along ring(<cell>)))
cells: beyond(<cell>, <ways>) | offset(<cells>, <number>, <shift>) | first(<sequence>, <number>) | <route>
cells: leg(<sequence>, <cells>, <number>) | leg(<route>, <cells>, <small>) | nth(<route>, <span>) | first(<route>)
areas: windows(<number>, <span>) | runs(<route>) | runs(<cells> along up_to(<cell>, <route>))
sequence: up_to(<cell>, <sequence>)
route: .route(<links>, <cells>) | .route(<links>, <cell>) | .route(<links>, <cell>, <ways>) | (<cells> along <route>)
route: route(<slantlinks>, <cells>, <compass>) | (<route> <scan> <cells>) | first(<route>, <number>)
sequence: route(<links>, <cell>) | route(<links>, <cell>, <compass>)
edges: side(<cells>, {north, west}) | first(<edges> across ray(<cell>, <ways>))
ways: nearest(<cell>, <cells>) | nearest(<cell>, <edges>) | leaving(<links>, <cell>)
"""

# For each kind of set, KIND, and its member, ONE.
_OF_SETS = """
truth: no(<KIND>) | (<KIND> are <KIND>) | (<KIND> = <KIND>) | (<ONE> is <KIND>) | (<KIND> != <KIND>)
truth: (for <quantifier> $ONE in <KIND>: <truth+>) | (for <quantifier> $ONE in <KIND> where <truth+>: <truth+>)
number: count(<KIND>)
KIND: (not <KIND>) | (<KIND> <pair> <KIND>) | (<KIND> <pair> <KIND>) | ($ONE for each $ONE in <KIND> where <truth+>)
KIND: (if <truth> then <KIND> else <KIND>) | every(<KIND>) | offset(<KIND>, <shift>, <shift>) | step(<KIND>, <ways>)
"""

# For the cells with their links, and the vertices with their edges.
_OF_NETWORKS = """
truth: connected(<KIND>) | connected(<KIND>, <LINE>) | connected(<LINE>) | reaches(<KIND>, <KIND>) | loop(<LINE>)
truth: path(<LINE>) | crossing_loop(<LINE>) | no_u_turns(<LINE>) | leaves(<LINE>, <ONE>, <ways>) | loop(<slantLINE>)
truth: (for <quantifier> $LINE in segments(<LINE>): <truth+>) | (for <quantifier> $KIND in groups(<LINE>): <truth+>)
number: degree(<LINE>, <ONE>) | count(groups(<KIND>)) | count(strands(<LINE>)) | count(group(<KIND>, <ONE>))
number: max(count($LINE) for each $LINE in segments(<LINE>, <ONE>)) | count(groups(<slantLINE>))
KIND: visited(<LINE>) | ends(<LINE>) | turn(<LINE>) | straight(<LINE>) | dead_ends(<LINE>) | linked(<LINE>, <ONE>)
KIND: neighbours(<KIND>) | group(<KIND>, <KIND>) | group(<KIND>, <ONE>) | group(<KIND>, <KIND>, <LINE>)
KIND: group(<LINE>, <KIND>) | walked(<LINE>, <KIND>, <ONE>)
LINE: (<LINE> within <KIND>) | around(<KIND>, <LINE>) | exit(<KIND>, {east, south}) | contained(<LINE>, <KIND>)
LINE: arm(<LINE>, <ONE>, <ways>) | union(segments(<LINE>, <ONE>)) | stretch(<LINE>, <KIND>, <LINE>)
truth: no_loops(<LINE>) | no_loops(<KIND>)
KIND: pruned(<KIND>, <KIND>) | pruned(<LINE>, <KIND>)
number: distance(<KIND>, <ONE>, <KIND>) | distance(<ONE>, <ONE>, <LINE>) | count(route(<LINE>, <KIND>))
number: count(stretches(<LINE>, <KIND>))
"""

# What designers write at the top of a rule, which is where the strategies look.
_IDIOMS = """
rule: connected(<cells>) | connected(not <cells>) | some(<cells>) and connected(<cells>) | reaches(<cells>, border)
rule: reaches(<cells>, <cells>) | loop(<links>) | loop(<edges>) | path(<links>) | connected(<links>) | snake(<cells>)
rule: cell_loop(<cells>) | no_2x2(<cells>) | none_adjacent(<cells>) | <cells> are <cells> | <cells> = <cells>
rule: count(groups(<cells>)) <relation> <small> | connected(<cells>, <links>) | distinct(<bag>)
rule: for each $cells in <areas>: count($cells & <cells>) <relation> <small> | for each $cells in <areas>: <truth+>
rule: for each $cells in groups(<cells>): count($cells & <cells>) <relation> <small>
rule: for each $cells in groups(<cells>): count($cells) <relation> <number+> | for each $cell in <cells>: <truth+>
rule: for each $cells in <areas>: rectangle($cells) | for each $cells in <areas>: connected($cells & <cells>)
rule: for each adjacent $cells, $cells2 in <areas>: not same_shape($cells, $cells2)
rule: for each $cell in <cells>: count(<cells+>) <relation> <number+>
measure: <cells> | <number> | <areas> | <cells>, <cells> | <links> | <edges> | <cell>, rays(<cell>) <scan> <cells>
measure: group(<cells>, <cell>) | group(<cells>, neighbours(<cell>)) | <cells> & <sequence> | <rays>
listing: runs(<cells> along <sequence>) | runs(<cells> along <sequence>) in any order | <areas> in any order
listing: <bag> in any order | (<number+> for each $sequence in runs(<cells> along <sequence>))
listing: (<number+> for each $cell in <sequence>)
"""

_OF_NUMBERS = """
number: .NAME(<ONE>) | .NAME(<ONE>) | .total(NAME, <KIND>)
number: value(NAME, <KIND>) | largest(NAME)
bag: .values(NAME, <KIND>) | .values(NAME, <KIND>)
KIND: .($ONE for each $ONE in NAME where NAME($ONE) <relation> <span> - 1)
"""
_OF_CELL_NUMBERS = """
truth: latin(NAME) | increasing(NAME, <sequence>) | increasing(NAME, <sequence>)
cells: peaks(NAME, <sequence>) | peaks(NAME, <sequence>)
areas: patches(NAME)
links: equal_links(NAME)
rule: latin(NAME) | for each $cells in <areas>: distinct(values(NAME, $cells))
rule: for each $cells in patches(NAME), $cell in $cells: NAME($cell) = count($cells)
"""
_OF_DIRECTED = """
truth: .heads(NAME, <cell>, <ways>) | .some(outgoing(NAME, <cell>)) | one_way(NAME) | moves(NAME, <cells>)
links: outgoing(NAME, <cells>) | incoming(NAME, <cell>)
cells: .onward(NAME, <cell>) | .trail(NAME, <cell>) | .landing(NAME, <cell>)
route: .route(NAME, <cells>) | .trail(NAME, <cell>)
"""
_OF_FOUND_PATHS = """
areas: .NAME
sequences: .NAME
cells: .NAME(<cell>) | .union(NAME)
links: .joined(NAME)
truth: (for <quantifier> $sequence in NAME: <truth+>)
"""
_OF_BANKS = """
truth: (NAME lists <areas> in any order) | taken_from(<areas>, NAME) | taken_from(groups(<cells>), NAME)
truth: (for <quantifier> s in NAME: same_shape(<cells>, s))
number: count(NAME)
"""
_BY_FORM = {
    "regions": "areas: .NAME\ncells: .NAME(<cell>)\nlinks: .joined(NAME) | .borders(NAME) | .inner_borders(NAME)",
    "parts": """areas: .NAME | .NAME\ncells: .NAME(<cell>) | NAME(<cells>) | .near_NAME | .near_NAME
links: .joined(NAME) | .borders(NAME)""",
    "cages": """areas: .NAME\ncells: .NAME(<cell>)\nbag: (NAME($cells) for each $cells in NAME)
truth: (for <quantifier> $cells in NAME: NAME($cells) <relation> <number+>)""",
    "paths": """areas: .NAME\nsequences: .NAME | .NAME | .NAME\ncells: .NAME(<cell>)
truth: (for <quantifier> $sequence in NAME: <truth+>) | (for each $sequence in NAME: <truth+>)""",
    "holes": "",
}


def phrases(genre):
    """The phrases about a genre's own grids, to add to `COMMON`. Those about unknowns stand several times."""
    book = {}
    for grid in (*genre.givens.values(), *genre.unknowns.values()):
        for _ in range(4 if grid.name in genre.unknowns else 1):
            _add(book, _about(grid).replace("NAME", grid.name))
    return book


def definitions(genre):
    """A `let` line for each grid that is not on cells: some cells that it picks out."""
    for name, grid in (genre.givens | genre.unknowns).items():
        if grid.form == "parts":
            yield f"let near_{name} = ends(joined({name}))"
        elif grid.kind <= places.POINTS | places.ALL_LINKS | places.ALL_EDGES and grid.kind != places.CELLS:
            members = f"(x for each x in {name} where {name}(x) = 1)" if _always_full(grid) else name
            yield f"let near_{name} = around({members}, cells)"


def _about(grid):
    if grid.form in _BY_FORM:
        return _BY_FORM[grid.form]
    if isinstance(grid.content, FoundPaths):
        return _OF_FOUND_PATHS
    if grid.content == Shapes():
        return _OF_BANKS
    if grid.kind == places.WHOLE:
        return "number: .NAME" if grid.form == "number" else "truth: (NAME lists <listing>) | (NAME lists <listing>)"
    if grid.kind == places.LETTERS:
        return "bag: values(NAME, letters)"
    kind, like = kind_name(grid.kind), grid.as_given
    names = [symbol.name for symbol in grid.symbols if symbol.name.isidentifier() and not symbol.is_built_in]
    names += ["NAME"] * (not _always_full(grid))
    lines = [f"KIND: .{name} | .(not {name})" for name in names]
    if grid.kind <= places.OUTSIDE:
        lines.append("truth: (for <quantifier> $ONE in NAME: <truth+>)\ncells: step(NAME, directions)")
    elif kind != "cells":
        lines.append("cells: .near_NAME | .near_NAME")
    if like.form in ("number", "letter", "symbols") or getattr(grid, "double", False):
        lines.append(_OF_NUMBERS + _OF_CELL_NUMBERS * (kind == "cells" and like.form == "number"))
    if getattr(grid, "directed", False) and kind == "links":
        lines.append(_OF_DIRECTED)
    if grid.content == Triangles():
        lines.append("truth: cut_into_rectangles(<cells>, NAME) | cut_into_rectangles(<cells>, NAME)")
    if like.content == Compasses():
        lines.append("number: .NAME(<ONE>, east) | .NAME(<ONE>, west)")
    if like.form == "list":
        lines.append("bag: .NAME(<ONE>)\nnumber: nth(NAME(<ONE>), <span>)")
        lines.append(
            "truth: (NAME(<ONE>) lists <listing>) | (for <quantifier> $ONE in NAME: NAME($ONE) lists <listing+>)"
        )
    if getattr(grid, "arrows", ()) or any(symbol.ways for symbol in grid.symbols):
        lines.append("ways: .arrow(NAME, <ONE>) | .arrow(NAME, <ONE>)\nrays: .ray(<ONE>, arrow(NAME, <ONE>))")
    return _for_kind("\n".join(lines), kind)


def _always_full(grid):
    return grid.form in ("number", "symbols") and not getattr(grid, "blank", True)


def kind_name(kind):
    return next(name for name, family in KINDS.items() if kind <= family)


def _for_kind(text, kind):
    return text.replace("KIND", kind).replace("ONE", MEMBER[kind])


def _add(book, text):
    for line in filter(None, text.splitlines()):
        name, options = line.split(": ", 1)
        book[name] = (*book.get(name, ()), *options.split(" | "))


COMMON = {name: tuple(f".{word}" for word in words.split()) for name, words in _WORDS.items()}
_add(COMMON, _GENERAL + _IDIOMS)
for _kind in ("cells", "vertices", "links", "edges"):
    _add(COMMON, _for_kind(_OF_SETS, _kind))
for _kind, _line in (("cells", "links"), ("vertices", "edges")):
    _add(COMMON, _for_kind(_OF_NETWORKS, _kind).replace("LINE", _line))
