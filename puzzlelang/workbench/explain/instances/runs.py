"""Terms for the stretches of a track, and for the lists of their lengths."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Protocol

from puzzlelang.board.places import Place
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.workbench.explain.instances.grids import Unsupported
from puzzlelang.workbench.explain.network.algebra import Truth, both, fold, image, negation

Entries = tuple[int | None, ...]
"""A list's numbers, with None for one that may be any."""

Lengths = tuple[int, ...]
"""Of the runs so far. The last is still open, and may be 0; so may the first."""


def stretch(node: ex.Stretch, static: Evaluation, area: Mapping[Place, Truth]) -> Iterator[tuple[Place, Truth]]:
    """Each place that the operation may give, with the truth under which it does."""
    if isinstance(node, ex.Starts | ex.Run) and _is_circular(node.track, static):
        raise Unsupported
    for track in static.tracks(node.track)():
        so_far: Truth = True
        if isinstance(node, ex.Run):
            start = track.index(static.value(node.start))
            if start:  # a run begins only where the place before it is not in the area
                so_far = negation(area.get(track[start - 1] or 0, False))
            track = track[start:]
        elif isinstance(node, ex.While) and isinstance(node.track, ex.Lane):  # it goes on behind a hole
            track = [cell for cell in track if cell is not None]
        in_order = reversed(track) if isinstance(node, ex.End) and node.last else track
        for place in in_order:
            held = False if place is None else area.get(place, False)
            if place is not None:
                yield place, both(so_far, held)
            match node:
                case ex.While() | ex.Run():
                    so_far = both(so_far, held)
                case ex.End():
                    so_far = both(so_far, negation(held))
                case ex.Starts():
                    so_far = negation(held)
                case _:
                    raise Unsupported


class Grounding(Protocol):
    """What this module needs of the `Grounder`, which imports it."""

    static: Evaluation

    def ground(self, node: Node) -> Any: ...
    def numbers(self, bag: ex.Bag) -> list[Any]: ...
    def varies(self, node: Node, /) -> bool: ...


def list_matches(node: ex.Lists, grounder: Grounding) -> Truth:
    """A list gives a number for each run along one track. An entry that does not show its number matches any."""
    match node.bag.branches:
        case (ex.Branch((ex.In(var, ex.Starts(track, area)),), item),) if not grounder.varies(track):
            static, place = grounder.static, grounder.static.value(node.place)
        case _:
            raise Unsupported
    clue = static.puzzle.clues[node.grid].get(place)
    if clue is None or clue.is_symbol:
        return False
    vague = static.puzzle.genre.meanings is not None
    entries = tuple(None if vague or isinstance(entry, str) else entry for entry in clue.entries if vague or entry)
    circular, ordered = _is_circular(track, static), node.order is not None
    if (vague and len(entries) > 1) or (circular and ordered):
        raise Unsupported
    if item != ex.Count(ex.Run(track, area, var)):
        if not ordered or None in entries:
            raise Unsupported
        matched: Truth = image(fold(_matcher(entries), 0, grounder.numbers(node.bag)), lambda n: n == len(entries))
        return matched
    members = grounder.ground(area)
    cells = [members.get(each, False) for each in static.tracks(track)()[0]]
    lengths = fold(_extender(entries, ordered, circular), (0,), cells)
    truth: Truth = image(lengths, lambda found: _matches(found, entries, ordered, circular))
    return truth


def _is_circular(track: Node, static: Evaluation) -> bool:
    return isinstance(track, ex.Ring) or (isinstance(track, ex.Lane) and static.board.wraps)


@lru_cache(maxsize=1024)
def _extender(entries: Entries, ordered: bool, circular: bool) -> Callable[[Lengths | None, bool], Lengths | None]:
    """The step from cell to cell. It gives None as soon as the runs cannot match."""

    def extended(lengths: Lengths | None, held: bool) -> Lengths | None:
        if lengths is None or (not held and not lengths[-1] and (len(lengths) > 1 or not circular)):
            return lengths
        *closed, last = (*lengths[:-1], lengths[-1] + 1) if held else (*lengths, 0)
        if circular:
            return (*closed, last) if len(closed) <= len(entries) + 1 else None
        if len(closed) + bool(last) > len(entries):
            return None
        if not ordered:
            fits = None in entries or all(closed.count(run) <= entries.count(run) for run in closed)
            return (*sorted(closed), last) if fits else None
        if not _agree(closed, entries) or (last and last > (entries[len(closed)] or last)):
            return None
        return (*(entry or 1 for entry in entries[: len(closed)]), last)

    return extended


@lru_cache(maxsize=1024)
def _matcher(entries: Entries) -> Callable[[int | None, int | None], int | None]:
    """The step from number to number. It counts the entries that are matched, or gives None after a misfit."""

    def matched(done: int | None, number: int | None) -> int | None:
        if done is None or not number:
            return done
        return done + 1 if done < len(entries) and entries[done] == number else None

    return matched


def _matches(lengths: Lengths | None, entries: Entries, ordered: bool, circular: bool) -> bool:
    if lengths is None:
        return False
    if circular and len(lengths) > 1:
        lengths = (lengths[0] + lengths[-1], *lengths[1:-1])
    found = [length for length in lengths if length]
    if len(found) != len(entries):
        return not found and entries == (None,)
    if ordered:
        return _agree(found, entries)
    return all(found.count(entry) >= entries.count(entry) for entry in entries if entry)


def _agree(lengths: Sequence[int], entries: Entries) -> bool:
    return all(entry in (None, length) for length, entry in zip(lengths, entries, strict=False))
