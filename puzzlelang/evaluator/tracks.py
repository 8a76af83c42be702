"""The meaning of the sets that have an order, and of their stretches."""

from __future__ import annotations

from collections.abc import Set
from itertools import takewhile
from math import inf

from puzzlelang.board.places import Place
from puzzlelang.evaluator import geometry
from puzzlelang.evaluator.evaluation import NOTHING, Evaluation, Thunk, means
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


@means(ex.Position)
def _position(evaluation: Evaluation, node: ex.Position) -> Thunk:
    tracks, area, at = evaluation.tracks(node.route), evaluation.thunk(node.area), evaluation.thunk(node.place)
    limit = evaluation.thunk(node.limit) if node.limit else lambda: inf

    def passed() -> int | None:
        (track,) = tracks()
        if at() not in track or limit() is None:
            return None
        number = len(area().intersection(track[: track.index(at()) + 1]))
        return number if number <= max(limit(), 0) else None

    return passed


@means(ex.Beam, ex.Lane, ex.Ring, ex.Route)
def _track(evaluation: Evaluation, node: Node) -> Thunk:
    tracks = evaluation.tracks(node)
    return evaluation.remembered(lambda: NOTHING.union(*tracks()) - {None}, node.free)


@means(ex.Figure)
def _figure(evaluation: Evaluation, node: ex.Figure) -> Thunk:
    figures, at = evaluation.puzzle.figures.get(node.grid, {}), evaluation.thunk(node.key)
    return lambda: set(figures[at()])


@means(ex.While)
def _while(evaluation: Evaluation, node: ex.While) -> Thunk:
    if isinstance(node.track, ex.Lane) and isinstance(node.area, ex.Minus) and isinstance(node.area.area, ex.Every):
        lanes, stops = evaluation.tracks(node.track), evaluation.thunk(node.area.taken)
        return lambda: _before(lanes()[0], stops())
    kept = evaluation.remembered(evaluation.thunk(node.area), node.area.free)
    tracks = evaluation.tracks(node.track, kept)
    if isinstance(node.track, ex.Beam):
        return lambda: NOTHING.union(*tracks())
    if isinstance(node.track, ex.Lane):  # it goes on behind a hole
        return lambda: set(takewhile(kept().__contains__, (cell for cell in tracks()[0] if cell is not None)))
    return lambda: {place for each in tracks() for place in takewhile(kept().__contains__, each)}


def _before(lane: geometry.Track, stops: Set[Place]) -> Set[Place | None]:
    """What `while` keeps of a lane, without building the set of all places but the stops."""
    return set(takewhile(lambda cell: cell not in stops, lane)) - {None}


@means(ex.End)
def _end(evaluation: Evaluation, node: ex.End) -> Thunk:
    runs, index = _runs(evaluation, node, circular=False), -1 if node.last else 0

    def end() -> Set[Place]:
        if not (found := runs()):
            return NOTHING
        run = found[index]
        return {run[index]}

    return end


@means(ex.Starts)
def _starts(evaluation: Evaluation, node: ex.Starts) -> Thunk:
    runs = _runs(evaluation, node, _circular(evaluation, node.track))
    return lambda: {run[0] for run in runs()}


@means(ex.Run)
def _run(evaluation: Evaluation, node: ex.Run) -> Thunk:
    runs, at = _runs(evaluation, node, _circular(evaluation, node.track)), evaluation.thunk(node.start)
    return lambda: {place for run in runs() if run[0] == at() for place in run}


def _runs(evaluation: Evaluation, node: ex.Stretch, circular: bool) -> Thunk:
    tracks, kept, free = evaluation.tracks(node.track), evaluation.thunk(node.area), node.track.free | node.area.free
    return evaluation.remembered(lambda: geometry.runs(tracks()[0], kept(), circular), free)


def _circular(evaluation: Evaluation, track: Node) -> bool:
    return isinstance(track, ex.Ring) or (isinstance(track, ex.Lane) and evaluation.board.wraps)
