"""Puts a genre, or a puzzle with its answer, into the grids and symbols of another genre."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

from puzzlelang.board import places
from puzzlelang.formats.blank import empty_puzzle
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Clue, Genre, Given, Rule, Symbol, Unknown
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.workbench.compare.matching import kind_of
from puzzlelang.workbench.results import Matching, Pair


def carried(puzzle: Puzzle, answer: Answer, genre: Genre, matching: Matching) -> tuple[Puzzle, Answer]:
    """Both in the terms of the matching's second `genre`, without what that has no grid or symbol for."""
    bare, grids = empty_puzzle(genre, puzzle.board.rows, puzzle.board.columns), Answer()
    clues, figures, borders = dict(bare.clues), dict(bare.figures), dict(bare.inner_borders)
    for one, other, symbols, inverted in matching:
        tokens = dict(symbols)
        if one in puzzle.clues:
            clues[other] = {
                place: _spelt(clue, puzzle.genre.givens[one], genre.givens[other], tokens)
                for place, clue in puzzle.clues[one].items()
                if clue.symbol in tokens or not (clue.symbol and puzzle.genre.givens[one].symbols)
            }
            if one in puzzle.figures:
                figures[other] = puzzle.figures[one]
            if one in puzzle.inner_borders:
                borders[other] = puzzle.inner_borders[one]
        elif one in answer and inverted:
            grids[other] = dict.fromkeys(puzzle.places(genre.unknowns[other].kind) - answer[one].keys(), 1)
        elif one in answer:
            indices = _indices(puzzle.genre.unknowns[one].symbols, genre.unknowns[other].symbols, tokens)
            grids[other] = {place: indices.get(value, value) for place, value in answer[one].items()}
    return replace(bare, board=puzzle.board, clues=clues, figures=figures, inner_borders=borders), grids


def translated(first: Genre, second: Genre, matching: Matching) -> tuple[Genre, Matching]:
    """The second genre with the first one's names, symbols and shading, and the matching that leads back to it."""
    paired = {pair.second: pair for pair in matching}
    old: dict[str, Given | Unknown] = {**second.givens, **second.unknowns}
    models: dict[str, Given | Unknown] = {**first.givens, **first.unknowns}
    taken, back, symbols = {pair.first for pair in matching}, [], {}
    for name, grid in old.items():
        if pair := paired.get(name):
            symbols[name], tokens = _symbols(models[pair.first], grid, pair)
            back.append(pair._replace(symbols=tokens))
        else:
            clashes = name in taken or (name in models and not _may_share(models[name], grid))
            symbols[name], tokens = grid.symbols, tuple((symbol.token, symbol.token) for symbol in grid.symbols)
            back.append(Pair(f"{name} of the other" if clashes else name, name, tokens))
    pairs = {pair.second: pair for pair in back}
    names = {pair.second: pair.first for pair in back}
    indices = {
        name: _indices(old[name].symbols, symbols[name], {theirs: ours for ours, theirs in pair.symbols})
        for name, pair in pairs.items()
    }

    def translate(node: Node) -> Node:
        if isinstance(node, ex.Minus):  # to undo a double complement
            return build.minus(node.area, node.taken) if node.grids() & inverted else node
        if not isinstance(node, ex.OnGrid):
            return renamed(node, names)
        grid, pair = old[node.grid], pairs[node.grid]
        if isinstance(node, ex.SymbolSet):
            return ex.SymbolSet(pair.first, indices[grid.name][node.index], node.kind)
        new = renamed(node, names)
        if isinstance(node, ex.Read) and grid.form == "symbols":
            return _renumbered(new, indices[grid.name])
        return build.complement(new) if pair.inverted else new

    inverted = {pair.first for pair in matching if pair.inverted}
    genre = rewritten(second, translate)
    givens, unknowns, rules, requirements = {}, {}, list(genre.rules), list(genre.requirements)
    for name, given in genre.givens.items():
        new = pairs[name].first
        givens[new] = replace(given, name=new, symbols=symbols[name])
        if name in paired and (model := first.givens[new]).form != given.form:  # letters on one side only
            limits = (given.limits or (1, 26)) if model.form == "number" else None
            givens[new] = replace(givens[new], content=model.content, limits=limits)
        for index in sorted(set(range(len(symbols[name]))) - set(indices[name].values())):
            absent = build.negation(build.some(ex.SymbolSet(new, index, given.kind)))
            requirements.append(Rule(f"no {new} {index}", "The other genre's symbol is absent.", absent, given.span))
    for name, unknown in genre.unknowns.items():
        new, cover = pairs[name].first, unknown.cover and pairs[unknown.cover].first
        unknowns[new] = replace(unknown, name=new, symbols=symbols[name], cover=cover)
        if pairs[name].inverted:
            formula = unknown.formula and build.complement(unknown.formula)
            unknowns[new] = replace(unknowns[new], area=None, formula=formula)
        if pairs[name].inverted and unknown.area:
            within = build.subset(build.complement(ex.GridSet(new, unknown.kind)), unknown.area)
            rules.append(Rule(name, f"`{name}` stays within what its `find` line declares.", within, unknown.span))
    genre = replace(genre, givens=givens, unknowns=unknowns, rules=tuple(rules), requirements=tuple(requirements))
    return replace(genre, fingerprint=f"{second.fingerprint} as {first.fingerprint} by {back}"), tuple(back)


def renamed(node: Node, names: Mapping[str, str]) -> Node:
    """The node with the new name of any grid that it reads itself."""
    if isinstance(node, ex.OnGrid):
        return type(node)(names[node.grid], *node.fields[1:])
    if isinstance(node, ex.Shaped) and isinstance(node.bank, str):
        return ex.Shaped(node.area, node.joins, names[node.bank], node.index, node.turns, node.first)
    return node


def rewritten(genre: Genre, change: Callable[[Node], Node]) -> Genre:
    """The genre with `change` applied to every node of its rules. The caller renames grids and fingerprint."""

    def in_rule(rule: Rule) -> Rule:
        demands = (
            demand._replace(
                grid=change(ex.GridSet(demand.grid, demand.var.kind)).grids().pop(),
                clues=demand.clues.rewrite(change),
                statement=demand.statement.rewrite(change),
                excuse=demand.excuse.rewrite(change),
            )
            for demand in rule.demands
        )
        return replace(rule, truth=rule.truth.rewrite(change), demands=tuple(demands))

    def in_unknown(unknown: Unknown) -> Unknown:
        area, low, high, formula = (
            tree and tree.rewrite(change) for tree in (unknown.area, unknown.low, unknown.high, unknown.formula)
        )
        return replace(unknown, area=area, low=low, high=high, formula=formula)

    return replace(
        genre,
        unknowns={name: in_unknown(unknown) for name, unknown in genre.unknowns.items()},
        rules=tuple(map(in_rule, genre.rules)),
        requirements=tuple(map(in_rule, genre.requirements)),
        meanings=genre.meanings and (genre.meanings[0], genre.meanings[1].rewrite(change)),
        outlines={},
    )


def _symbols(
    model: Given | Unknown, grid: Given | Unknown, pair: Pair
) -> tuple[tuple[Symbol, ...], tuple[tuple[str, str], ...]]:
    """The model's symbols and then those that only the grid has; and the tokens that these are in the grid."""
    own = [symbol for symbol in grid.symbols if symbol.token not in {theirs for _, theirs in pair.symbols}]
    added = [symbol._replace(token=f"{symbol.token} of the other") for symbol in own]
    return (*model.symbols, *added), (*pair.symbols, *((a.token, b.token) for a, b in zip(added, own, strict=True)))


def _may_share(one: Given | Unknown, other: Given | Unknown) -> bool:
    """A hidden grid keeps a name that the other genre has too, as that one's values often serve it."""
    helps = isinstance(one, Unknown) and isinstance(other, Unknown) and (one.hidden or other.hidden)
    return helps and (kind_of(one), one.symbols) == (kind_of(other), other.symbols)


def _indices(old: tuple[Symbol, ...], new: tuple[Symbol, ...], tokens: dict[str, str]) -> dict[int, int]:
    positions = {symbol.token: index for index, symbol in enumerate(new)}
    return {index: positions[tokens[symbol.token]] for index, symbol in enumerate(old) if symbol.token in tokens}


def _renumbered(read: Node, indices: dict[int, int]) -> Node:
    """The index that the symbol which is read had before."""
    number = read
    for old, new in indices.items():
        if old != new:
            number = ex.If(build.compare("=", read, build.number(new)), build.number(old), number)
    return number


def _spelt(clue: Clue, old: Given, new: Given, tokens: dict[str, str]) -> Clue:
    """The clue as the new grid writes it: with its symbols, and with letters for numbers or numbers for letters."""

    def entry(each: int | str) -> int | str:
        if new.form == "letter" and isinstance(each, int) and 1 <= each <= 26:
            return places.nth_letter(each)
        return places.letter_number(each) if old.form == "letter" and isinstance(each, str) and each != "?" else each

    entries = clue.entries if old.form == new.form else tuple(map(entry, clue.entries))
    return clue._replace(entries=entries, symbol=clue.symbol and tokens.get(clue.symbol, clue.symbol))
