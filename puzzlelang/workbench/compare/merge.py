"""Makes one genre of two: that of the answers which the first accepts and the second rejects."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from puzzlelang.analysis.normal_form import conjuncts
from puzzlelang.board import places
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Genre, Given, Rule, Unknown
from puzzlelang.model.grids.lines import DirectedLine
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import is_required
from puzzlelang.workbench.compare.translation import renamed, rewritten


def common_grids(first: Genre, second: Genre) -> list[str]:
    """The answer grids that both genres have. Raises an error if the two cannot share puzzles and answers."""

    def refuse(cause: str, hint: str = "make one a variant of the other, with `extends`") -> PuzzlelangError:
        return PuzzlelangError(f"{first.title} and {second.title} cannot be compared: {cause}", hint=hint)

    for name, given in (first.givens | second.givens).items():
        if name in first.givens and name in second.givens:
            if not _hold_the_same(first.givens[name], given):
                raise refuse(f"`{name}` holds different things in each")
        elif name in first.unknowns or name in second.unknowns:
            raise refuse(f"`{name}` is given in one, and found in the other")
        elif is_required(given) and given.default is None:
            raise refuse(f"only one has `{name}`, and every puzzle of it needs that")
    for name in sorted(first.unknowns.keys() & second.unknowns.keys()):
        if _shape(first.unknowns[name]) != _shape(second.unknowns[name]):
            raise refuse(f"`{name}` is a different kind of grid in each")
    common = [grid.name for grid in first.shown if grid.name in {other.name for other in second.shown}]
    if not common:
        raise refuse("they have no answer grid in common", "give one a grid like the other's, as in `find NAME = ...`")
    return common


def reads_alike(first: Genre, second: Genre) -> bool:
    """Whether a board and its clues mean the same to both, so that their rules can stand side by side."""

    def reinterpretation(genre: Genre) -> tuple[object, ...] | None:
        if not genre.meanings:
            return None
        shown, meant = genre.meanings
        limits = {name: genre.givens[name].limits for name in genre.clue_grids}  # no meaning lies outside these
        return _canonical(build.member(shown, meant)), limits

    return first.wraps == second.wraps and reinterpretation(first) == reinterpretation(second)


def says_the_same(first: Genre, second: Genre) -> bool:
    """Whether two genres with the same names have the same rules in normal form, and so agree on every puzzle."""

    def summary(genre: Genre) -> tuple[object, ...]:
        return (
            {name: (given.form, given.kind, given.limits, given.default) for name, given in genre.givens.items()},
            {name: (_shape(unknown), unknown.hidden) for name, unknown in genre.unknowns.items()},
            {_canonical(conjunct) for truth in _truths(genre) for conjunct in conjuncts(truth)},
        )

    return reads_alike(first, second) and summary(first) == summary(second)


def own_unknowns(accepting: Genre, rejecting: Genre) -> list[Unknown]:
    """The free grids that only the rejecting genre has, and whose values do not hang on the givens."""
    return [
        unknown
        for name, unknown in rejecting.unknowns.items()
        if name not in accepting.unknowns and _is_free(unknown)
        if not any(end and end.grids() for end in (unknown.low, unknown.high))
    ]


def _is_free(unknown: Unknown) -> bool:
    """Whether each place of the board takes its value, or none, whatever the others hold."""
    return not unknown.formula and unknown.form != "parts" and unknown.kind != places.LETTERS


def differ_in_use(first: Genre, second: Genre, reads: Callable[[Node], bool]) -> bool:
    """Whether the two say different things in the conjuncts that have a node which `reads` picks."""

    def uses(genre: Genre) -> set[Node]:
        truths = (truth for truth in _truths(genre) if any(map(reads, truth.walk())))
        parts = (part for truth in truths for part in conjuncts(truth))
        return {_canonical(part) for part in parts if any(map(reads, part.walk()))}

    return uses(first) != uses(second)


def _truths(genre: Genre) -> list[Node]:
    """All that the rules and the `find` lines ask of an answer."""
    declared = (truth for grid in genre.unknowns.values() for truth in _declared(grid))
    return [*(rule.truth for rule in genre.rules), *declared]


def merged(accepting: Genre, rejecting: Genre) -> Genre:
    """The first genre, on the puzzles that both can read, and as far as possible with the second's rules broken.

    The second's own unknowns are the solver's to choose here, so an answer is only a candidate: other values for
    them may meet its rules after all.
    """
    givens = accepting.givens | {
        name: given for name, given in rejecting.givens.items() if name not in accepting.givens
    }
    for name, given in rejecting.givens.items():
        longer = max(givens[name].symbols, given.symbols, key=len)
        givens[name] = replace(givens[name], symbols=longer)
    fingerprint = f"{accepting.fingerprint} against {rejecting.fingerprint}"
    rules = (*accepting.rules, *accepting.requirements)
    if not reads_alike(accepting, rejecting):
        return replace(accepting, givens=givens, rules=rules, fingerprint=fingerprint)
    unknowns, truths = dict(accepting.unknowns), [rule.truth for rule in rejecting.rules]
    for name, unknown in rejecting.unknowns.items():
        if name not in accepting.unknowns and _is_free(unknown):  # a `find` line that nothing meets also rejects
            unknowns[name] = replace(unknown, area=None, blank=True, hidden=True)
        if name in unknowns:
            truths += _declared(unknown)
        unknowns.setdefault(name, replace(unknown, hidden=True))
    assured = [*(rule.truth for rule in rules), *(t for u in accepting.unknowns.values() for t in _declared(u))]
    known = set(map(_canonical, assured))
    broken = build.negation(build.conjunction(*(truth for truth in truths if _canonical(truth) not in known)))
    span = next(iter(rejecting.unknowns.values())).span
    rules += (*rejecting.requirements, Rule("rejected", "The other genre rejects the answer.", broken, span))
    return replace(accepting, givens=givens, unknowns=unknowns, rules=rules, fingerprint=fingerprint)


def keeping_defaults(puzzle: Puzzle, parameters: tuple[str, ...]) -> Puzzle:
    """The bare puzzle with these parameters under names of their own, so that no other genre shares them."""
    if not parameters:
        return puzzle
    names = {name: name for name in (*puzzle.genre.givens, *puzzle.genre.unknowns)}
    names |= {name: f"{name} by default" for name in parameters}
    genre = replace(
        rewritten(puzzle.genre, lambda node: renamed(node, names)),
        givens={names[name]: replace(given, name=names[name]) for name, given in puzzle.genre.givens.items()},
        fingerprint=f"{puzzle.genre.fingerprint} keeping the defaults of {parameters}",
    )
    return replace(puzzle, genre=genre, clues={names[name]: clues for name, clues in puzzle.clues.items()})


def _hold_the_same(one: Given, other: Given) -> bool:
    in_step = all(a.token == b.token for a, b in zip(one.symbols, other.symbols, strict=False))
    return in_step and (one.form, one.kind, bool(one.arrows)) == (other.form, other.kind, bool(other.arrows))


def _shape(unknown: Unknown) -> tuple[object, ...]:
    is_directed = isinstance(unknown.content, DirectedLine)
    return unknown.form, unknown.kind, unknown.double, is_directed, [symbol.token for symbol in unknown.symbols]


def _declared(unknown: Unknown) -> list[Node]:
    """What a `find` line asks of its grid, as truths."""
    grid, everywhere = ex.GridSet(unknown.name, unknown.kind), build.every(unknown.kind)
    area = unknown.formula or unknown.area or everywhere
    truths = [build.subset(grid, area)]
    if unknown.formula or (unknown.form in ("number", "symbols") and not unknown.blank):
        truths.append(build.subset(area, grid))
    if unknown.low and unknown.high:
        place = variable(unknown.kind)
        value = ex.Read(unknown.name, place)
        within = build.conjunction(build.compare(">=", value, unknown.low), build.compare("<=", value, unknown.high))
        truths.append(build.for_all([build.branch([build.member(place, grid)], within)]))
    return truths


def _canonical(tree: Node) -> Node:
    """The tree with its variables numbered in order, so that the same text makes the same tree in any genre."""
    numbers = {var: n for n, var in enumerate(dict.fromkeys(tree.find(ex.Var)))}
    return tree.rewrite(lambda node: ex.Var(numbers[node], node.kind) if isinstance(node, ex.Var) else node)
