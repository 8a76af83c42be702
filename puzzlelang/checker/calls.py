"""What brackets after a name do: they call a built-in word, or read a grid at a place."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from inspect import signature

from puzzlelang.board import places
from puzzlelang.board.places import Direction
from puzzlelang.board.tiling import Tiling
from puzzlelang.checker import grids, values
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.found_clues import FoundClue
from puzzlelang.checker.singletons import lifted
from puzzlelang.checker.values import ClueList, Function, GivenFigure, Value
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.grids.arrows import Compasses
from puzzlelang.model.grids.found_clues import FoundClues
from puzzlelang.syntax import nodes


@cache
def primitive_value(name: str, word: Callable[..., Value], tiling: Tiling, has_holes: bool) -> Value:
    """A built-in word on one kind of board. Its first parameters may be `tiling` and `has_holes`."""
    board = {"tiling": tiling, "has_holes": has_holes}
    word = partial(word, *(board[parameter] for parameter in signature(word).parameters if parameter in board))
    return built_in(name, word) if signature(word).parameters else word()


def built_in(name: str, word: Callable[..., Value]) -> Function:
    parameters = signature(word).parameters
    needed = sum(parameter.default is parameter.empty for parameter in parameters.values())

    def call(args: list[Argument], span: Span) -> Value:
        if not needed <= len(args) <= len(parameters):
            form = usage(name, list(parameters)[:needed])
            form += f", with several in braces: `{name}({{1, 2}})`" if "numbers" in parameters else ""
            raise wrong_count(name, len(args), span, [form])
        return lifted(word, args)

    return Function(name, call)


def call(callee: Argument, name: nodes.Name, args: list[Argument], span: Span) -> Value:
    if isinstance(callee.value, Function):
        return callee.value.call(args, span)
    grid = callee.grid
    if grid is None or grid.form in ("set", "arrow", "holes") or grid.is_parameter:
        message = f"`{name.text}` is {values.describe(callee.value)}, and takes no brackets"
        hint = "write `*` to multiply" if callee.is_number else f"to test a member, write `c is {name.text}`"
        raise PuzzlelangError(message, name.span, "use `for each`" if callee.is_collection else hint)
    if grid.as_given.content == Compasses() and len(args) == 2:
        return lifted(partial(_read_compass, grid), args)
    if len(args) != 1:
        raise PuzzlelangError(f"`{name.text}` takes one place", span, f"write `{name.text}(c)`")
    return lifted(partial(_read, grid), args)


def _read_compass(grid: Given | Unknown, at: Argument, direction: Argument) -> Value:
    """A compass's number in a direction. Its index is the number of earlier directions that have one."""
    place, way = at.place(grid.kind), direction.value
    ways = grid.as_given.content.arrows(grid.tiling, grid.kind)
    if not isinstance(way, Direction) or way not in ways:
        raise direction.misfit("one of the compass's directions", "take them one at a time: `for each d in arrow(c)`")
    if isinstance(grid, Unknown):
        return FoundClue(grid, place).toward(way)
    earlier = (ex.Points(grid.name, place, other) for other in ways[: ways.index(way)])
    index = ex.Sum(build.bag(build.branch([has], build.number(1)) for has in earlier))
    return ex.Item(grid.name, place, build.conditional(ex.Points(grid.name, place, way), index, build.number(-1)))


def _read(grid: Given | Unknown, at: Argument) -> Value:
    if isinstance(grid, Unknown) and grid.has_figures:
        return grids.figure_at(grid, at.area(places.CELLS))
    if grid.kind == places.FIGURES:
        if isinstance(at.value, GivenFigure) and at.value.grid is grid and grid.form != "regions":
            return ex.Read(grid.name, at.value.key)
        return ex.FigureAt(grid.name, at.place(places.CELLS))
    place = at.place(at.area().kind)
    if not place.kind & grid.kind:
        raise at.misfit(values.kind_name(grid.kind, one=True))
    if grid.as_given.form == "list":
        return ClueList(grid, place)
    if isinstance(grid, Unknown) and isinstance(grid.content, FoundClues):
        return FoundClue(grid, place).number()
    return ex.Read(grid.name, place)


def wrong_count(name: str, count: int, span: Span, forms: list[str]) -> PuzzlelangError:
    things = "one thing" if count == 1 else f"{count} things"
    error = PuzzlelangError(f"`{name}` does not take {things}", span, f"write {' or '.join(forms)}")
    return error.coded("wrong-arguments")


def usage(name: str, parameters: list[str]) -> str:
    return f"`{name}({', '.join(parameters)})`" if parameters else f"`{name}`"
