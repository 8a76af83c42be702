"""The work that the command line names, read once at the start."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from puzzlelang import api
from puzzlelang.checker import catalog, phrasing
from puzzlelang.studio.documents import Access, Rules, Sketch
from puzzlelang.studio.exchange import BLANK_SIDE, example_of
from puzzlelang.studio.rulebook import rules_of
from puzzlelang.studio.sketches import sketch_of
from puzzlelang.support import decoding, resources

FIRST_GENRE = "cave"


class Opening(NamedTuple):
    """`named` is false where the command line named nothing, so that the page's earlier work comes first."""

    rules: Rules
    sketch: Sketch
    named: bool
    notes: tuple[str, ...] = ()


def opening_of(
    genre: str | None,
    puzzle: str | None,
    modifiers: Sequence[str] = (),
    without: Sequence[str] = (),
    rules: Sequence[str] = (),
    parameters: api.Parameters = None,
    ignore_drawings: bool = False,
) -> Opening:
    """A spec with an error opens too, to be mended there, unless a puzzle or an option needs it."""
    if puzzle is None:
        found = _rules(catalog.spec_path(genre or FIRST_GENRE), modifiers, without, rules)
        sketch = Sketch(BLANK_SIDE, BLANK_SIDE) if found.name else example_of(genre or FIRST_GENRE)
        return Opening(found, sketch, bool(genre or modifiers or without or rules))
    load = partial(api.read_puzzle, puzzle, genre, parameters=parameters, ignore_drawings=ignore_drawings)
    read = load(modifiers=modifiers, without=without, rules=rules)
    origin = read.genre.origin
    if origin.spec.carried or origin.changes.carried:
        return Opening(rules_of(read.genre), sketch_of(read), True, read.warnings)
    return Opening(_rules(Path(origin.spec.file), *origin.changes[:3]), sketch_of(read), True, read.warnings)


def _rules(path: Path, modifiers: Sequence[str], without: Sequence[str], extras: Sequence[str]) -> Rules:
    if modifiers or without or extras:
        api.load_genre(path, modifiers=modifiers, without=without, rules=extras)  # reports a fault as the option's
    text = decoding.read_text(path)
    for number, expression in enumerate(extras, 1):
        text += f"\n{phrasing.rule_text(f'added_{number}', expression)}\n"
    stacked = [
        (Path(name) if name.lower().endswith(".rules") else catalog.find_spec(name, Path(), modifier=True)).resolve()
        for name in modifiers
    ]
    own = tuple((each.stem, str(each)) for each in stacked if each.parent != resources.MODIFIERS.resolve())
    folder = path.resolve().parent
    is_shipped = folder == resources.GENRES.resolve()
    access = Access(None if is_shipped and not own else folder, own)
    return Rules(text, "" if is_shipped else path.stem, tuple(each.stem for each in stacked), tuple(without), access)
