"""Checks a whole genre: its grids and its rules one by one, and then all together."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from puzzlelang.board import places
from puzzlelang.checker import operators, primitives
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.assembly import Assembly
from puzzlelang.checker.calls import built_in, wrong_count
from puzzlelang.checker.counterparts import check_grid
from puzzlelang.checker.declarations import Declarer
from puzzlelang.checker.draws import with_looks
from puzzlelang.checker.expressions import Checker, LexicalScope
from puzzlelang.checker.faults import Consequence
from puzzlelang.checker.fit import check_fit
from puzzlelang.checker.implications import kind_words
from puzzlelang.checker.lies import false_clues
from puzzlelang.checker.puzzlink import link_of
from puzzlelang.checker.referents import Referent, Role
from puzzlelang.checker.values import ClueList, Function, GivenFigure, GridName, Value
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Demand, Genre, Given, Rule, Unknown
from puzzlelang.model.grids import CONTENTS
from puzzlelang.model.grids.arrows import Arrows, Bunches, Compasses, Triangles
from puzzlelang.model.grids.lines import Moves
from puzzlelang.syntax import nodes


def check_genre(assembly: Assembly, referents: dict[Span, Referent]) -> Genre | None:
    """The genre, unless there are errors. Those go to the assembly's `faults`, and what names mean to `referents`."""
    checker = GenreChecker(assembly, referents)
    rules = checker.statements()
    if not assembly.faults.errors:
        with assembly.faults.catching("misfit"):
            return checker.genre(rules)
    return None


class GenreChecker:
    """Checks each grid when it is first needed. It also holds the words that depend on the genre, such as `lies`."""

    def __init__(self, assembly: Assembly, referents: dict[Span, Referent]) -> None:
        self.assembly = assembly
        self.grids: dict[str, Given | Unknown] = {}
        self.demands: dict[str, tuple[Demand, ...]] = {}
        words = {"lies": built_in("lies", self.lies), "arrow": Function("arrow", self._arrow)}
        words |= {word: Function(word, partial(self._of_moves, word)) for word in ("trail", "landing")}
        self.checker = Checker(assembly, self.grid, words, referents)

    def statements(self) -> list[tuple[Rule, nodes.Statement]]:
        """Checks each grid and each rule by itself."""
        assembly, rules = self.assembly, list[tuple[Rule, nodes.Statement]]()
        for declared in assembly.grids.values():
            with assembly.faults.catching("bad-declaration"):
                self.grid(declared.name.text)
                for name in declared.declares:
                    self._check(name)
            if declared.name.text not in self.grids:
                assembly.faults.lost.update(name.text for name in declared.declares)
        for statement in assembly.rules.values():
            with assembly.faults.catching("wrong-type"):
                rules.append((self._rule(statement), statement))
        named: list[nodes.Statement] = [*assembly.lets.values(), *assembly.rules.values()]
        for each in named:
            role: Role = "definition" if isinstance(each, nodes.Let) else "rule"
            self.checker.referents.setdefault(each.name.span, Referent(each.name.text, role, each.name.span))
        return rules

    def genre(self, checked: list[tuple[Rule, nodes.Statement]]) -> Genre:
        assembly, header = self.assembly, self.assembly.header
        grids = [self.grid(name) for name in assembly.grids]
        givens = sorted((grid for grid in grids if isinstance(grid, Given)), key=lambda grid: grid.form == "holes")
        unknowns = [grid for grid in grids if isinstance(grid, Unknown)]
        if all(unknown.hidden for unknown in unknowns) or all(unknown.formula for unknown in unknowns):
            hint = "add a line such as `find shaded: cells`"
            hint += ", with a colon and without `hidden`" if unknowns else ""
            raise PuzzlelangError(f"{header.title.text} has nothing to find", header.title.span, hint)
        required = {rule.name for rule, written in checked if isinstance(written, nodes.Rule) and written.required}
        checked = sorted(checked, key=lambda each: _is_implied(each[1]))  # the spec's own sentences come first
        rules = [rule for rule, _ in checked if rule.name not in assembly.without]
        genre = Genre(
            name=assembly.name,
            title=header.title.text,
            aliases=header.aliases,
            givens={given.name: given for given in givens},
            unknowns={unknown.name: unknown for unknown in unknowns},
            rules=tuple(rule for rule in rules if rule.name not in required),
            requirements=tuple(rule for rule in rules if rule.name in required),
            fingerprint="",  # the loader knows the texts
            family=tuple(assembly.family),
            wraps=assembly.wraps is not None,
            tiling=assembly.tiling,
            is_big_hexagon=assembly.is_big_hexagon,
            puzzlink=link_of(assembly.puzzlink, assembly.changed_since_link) if assembly.puzzlink else None,
            inventor=header.inventor,
        )
        genre = replace(genre, meanings=self._meanings([genre.givens[name] for name in genre.clue_grids]))
        genre = with_looks(genre, assembly, self._check)
        check_fit(genre, assembly, self.checker.used)
        return genre

    def grid(self, name: str) -> Given | Unknown:
        if name not in self.grids:
            if name in self.assembly.faults.lost:
                raise Consequence
            declared = self.assembly.grids[name]
            declarer = Declarer(self.assembly.tiling, self._fixed, lambda side: side != name and self._is_taken(side))
            with self.checker.defining(declared.name):
                if isinstance(declared, nodes.Given):
                    grid: Given | Unknown = declarer.given(declared)
                elif declared.formula:
                    grid = declarer.derived(declared, self._check(declared.formula))
                else:
                    grid = declarer.unknown(declared)
            check_grid(grid, self.assembly.tiling)
            self.grids[name] = grid
        return self.grids[name]

    def lies(self, area: Argument) -> Value:
        """The number of clues in an area for which some `clue` rule does not hold.

        Example: for each r in rows: lies(r) <= 1
        """
        by_grid: dict[str, list[Demand]] = {}
        for name, statement in self.assembly.rules.items():
            if isinstance(statement, nodes.Clue) and name not in self.assembly.without:
                for demand in self._demands(statement):
                    by_grid.setdefault(demand.grid, []).append(demand)
        liars = []
        for name, demands in by_grid.items():
            given = self.grid(name)
            assert isinstance(given, Given)
            meanings = self._meanings([given])
            if meanings and any(name == item.grid for each in demands for item in each.statement.find(ex.Item)):
                message = f"it is unclear when a clue of `{name}` is false, as its entries have several meanings"
                raise PuzzlelangError(message, given.span, "stack only one of the two modifiers")
            var, false = variable(given.kind), false_clues(given, demands, meanings)
            clauses = [build.member(var, false), _within(name, var, area.area())]
            liars.append(build.branch(clauses, build.number(1)))
        return ex.Sum(build.bag(liars))

    def _is_taken(self, side: str) -> bool:
        """Whether the spec means something else by the name of a side than the grid that stands there."""
        declared = self.assembly.grids.get(side)
        on = declared.on if declared else None
        stands_there = isinstance(on, nodes.Name) and on.text == side
        return side in self.assembly.home and not stands_there

    def _only(self, what: str, word: str, fits: Callable[[Given | Unknown], bool], args: list[Argument]) -> Argument:
        """The one grid that a word can mean, where it is not named."""
        (place,) = args
        declared = [each for each in self.assembly.grids.values() if _may_point(each)]
        checked = [self.grid(each.name.text) for each in declared if not self.checker.is_open(each.name)]
        fitting = [grid for grid in checked if fits(grid)]
        grids = [grid for grid in fitting if grid.kind & place.area().kind] or fitting
        if len(grids) != 1:
            declaration = "arrow on cells" if word == "arrow" else "find line: moves of clues"
            hint = f"name one: `{word}({grids[0].name}, c)`" if grids else f"declare one: `{declaration}`"
            raise PuzzlelangError(f"the genre has {len(grids) or 'no'} grids of {what}", place.span, hint)
        return place.having(GridName(grids[0]))

    def _arrow(self, args: list[Argument], span: Span) -> Value:
        if len(args) == 1:
            args = [self._only("arrows", "arrow", _has_arrows, args), *args]
        return built_in("arrow", primitives.routes.arrow).call(args, span)

    def _of_moves(self, word: str, args: list[Argument], span: Span) -> Value:
        if len(args) != 1:
            raise wrong_count(word, len(args), span, [f"`{word}(c)`", f"`{word}(line, c)`"])
        line = self._only("moves", word, lambda grid: isinstance(grid.content, Moves), args)
        return self.checker.apply(word, [line, *args], span).value

    def _check(self, expression: nodes.Expression) -> Argument:
        return self.checker.check(expression, LexicalScope())

    def _fixed(self, expression: nodes.Expression) -> Argument:
        """Checks an expression that the puzzle alone must settle."""
        checked = self._check(expression)
        tree = checked.truth() if checked.is_truth else checked.set()
        for name in tree.grids():
            if isinstance(self.grid(name), Unknown):
                hint = "say it in a `rule`"
                raise PuzzlelangError(f"this depends on `{name}`, which is still to be found", expression.span, hint)
        return checked

    def _rule(self, rule: nodes.Rule | nodes.Clue) -> Rule:
        name = rule.name
        if isinstance(rule, nodes.Rule):
            truth = (self._fixed if rule.required else self._check)(rule.body).truth()
            return Rule(name.text, rule.sentence, truth, name.span)
        excused = self.checker.apply("excused", [], name.span).area()
        demands = tuple(
            demand._replace(excuse=_within(demand.grid, demand.var, excused)) for demand in self._demands(rule)
        )
        return Rule(name.text, rule.sentence, build.conjunction(*(d.truth() for d in demands)), name.span, demands)

    def _demands(self, rule: nodes.Clue) -> tuple[Demand, ...]:
        if rule.name.text not in self.demands:
            with self.checker.defining(rule.name):
                self.demands[rule.name.text] = tuple(self._demand(rule, name) for name in rule.grids)
        return self.demands[rule.name.text]

    def _demand(self, rule: nodes.Clue, name: nodes.Name) -> Demand:
        head = self._check(name)
        symbol = head.value if isinstance(head.value, ex.SymbolSet) else None
        grid = self.grid(symbol.grid) if symbol else head.grid
        if not isinstance(grid, Given) or grid.is_parameter or grid.form in ("regions", "holes"):
            parameter = grid is not None and grid.is_parameter
            hint = "does its `given` line lack `on cells`?" if parameter else "write a `rule` with `for each`"
            raise head.misfit("a given grid or one of its symbols", hint)
        if rule.var.text in self.assembly.grids:
            raise PuzzlelangError(f"`{rule.var.text}` already means something here", rule.var.span, "pick another name")
        var = variable(grid.kind, rule.var.text)
        figures = grid.kind == places.FIGURES
        numbered = ex.GridSet(grid.name, grid.kind) if figures else head.set()
        clues = ex.Figures(grid.name, None) if figures and rule.verb == "states" else numbered
        scope = self.checker.binding(LexicalScope(), rule.var, GivenFigure(grid, var) if figures else var)
        check = self.checker.with_repeats if rule.verb.startswith("lists") else self.checker.check
        first, *others = (check(operand, scope) for operand in rule.operands)
        if rule.verb == "states":
            statement = first.truth()
        elif rule.verb != "counts":
            shown = head if symbol else head.having(ClueList(grid, var))
            statement = operators.list_match(shown, first, any_order=rule.verb == "lists in any order")
        elif symbol or grid.form not in ("number", "letter", "cages", "paths"):
            hint = "write `lists`" if grid.form == "list" else "write a colon and a statement"
            raise PuzzlelangError(f"`{name.text}` holds no single number to count with", name.span, hint)
        else:
            statement = build.compare("=", _counted(first, others), ex.Read(grid.name, var))
        return Demand(grid.name, var, clues, statement)

    def _meanings(self, clue_grids: list[Given]) -> tuple[ex.Var, Node] | None:
        if not any(given.holds_numbers for given in clue_grids):
            return None
        shown, span = variable(places.NUMBERS), self.assembly.vocabulary["meanings", 1].name.span
        result = self.checker.apply("meanings", [Argument(shown, span)], span)
        if result.set().kind != places.NUMBERS or result.set().grids():
            raise PuzzlelangError("`meanings` must give numbers, from the shown number alone", span)
        return None if result.set() == build.single(shown) else (shown, result.set())


def _is_implied(statement: nodes.Statement) -> bool:
    return isinstance(statement, nodes.Rule) and isinstance(statement.body, nodes.Implied)


def _has_arrows(grid: Given | Unknown) -> bool:
    return primitives.routes.has_arrows(grid) and grid.content != Triangles()


def _may_point(declared: nodes.Given | nodes.Find) -> bool:
    """Whether `arrow(c)` or `trail(c)` could mean this grid, told without checking it.

    To check every unknown here would make a false circle of one whose area rests on such a word.
    """
    if isinstance(declared, nodes.Given):
        return True
    written = [content for content in declared.contents if not content.token]
    names = [*(kind_words(content)[0] for content in written), *(content.extra for content in written if content.extra)]
    return any(isinstance(CONTENTS.get(name.text), Arrows | Bunches | Compasses | Moves) for name in names)


def _within(grid: str, clue: Node, area: Node) -> Node:
    """The truth that a clue stands in an area; a cage or a path must lie in it whole."""
    if build.is_empty(area):
        return build.FALSE
    spot = ex.Figure(grid, clue) if clue.kind == places.FIGURES else build.single(clue)
    return build.subset(spot, area)


def _counted(first: Argument, others: list[Argument]) -> Node:
    """The number that the operands after `counts` stand for."""
    if others:
        return build.count(build.join(*(each.area() for each in (first, *others))))
    if first.is_truth:
        raise first.misfit("a set or a number", "write a colon in place of `counts`")
    return first.number() if first.is_number else first.having(primitives.numbers.count(first)).number()
