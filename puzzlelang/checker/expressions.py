"""Checks expressions: resolves their names, writes out definitions, and gives typed trees."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from puzzlelang.board import places
from puzzlelang.checker import branches, calls, grids, operators, primitives, values
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.assembly import Assembly, is_word
from puzzlelang.checker.calls import primitive_value, usage, wrong_count
from puzzlelang.checker.counterparts import NoMeaning, lacks_primitive, missing_word
from puzzlelang.checker.expansion import ExpansionMeter, check_size
from puzzlelang.checker.faults import Consequence
from puzzlelang.checker.library import Signature, signature_of
from puzzlelang.checker.referents import Referent, Role
from puzzlelang.checker.values import Collection, Function, GridName, Value, ValueBranch
from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span, did_you_mean
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.nodes import Origin
from puzzlelang.support.limits import MAX_NUMBER
from puzzlelang.syntax import nodes

_OPERATOR_WORDS = {"within": "contained", "across": "_across"}
_GUESSES = {  # what designers write for words that the language spells otherwise
    **dict.fromkeys(("size", "length", "len", "area", "number_of"), "`count(...)` gives a size"),
    **dict.fromkeys(("up", "down"), "the directions are `north`, `east`, `south` and `west`"),
    **dict.fromkeys(("all", "any"), "write `for each ...:`, or `some(...)`"),
    **dict.fromkeys(("grid", "board"), "the whole board is `cells`"),
    "unshaded": "write `not shaded`",
    "regions": "declare them: `given regions: regions`",
}


@dataclass(frozen=True)
class LexicalScope:
    """The parameters and loop variables in sight. The library's own definitions do not see the genre's names."""

    variables: Mapping[str, Referent] = field(default_factory=dict)
    in_library: bool = False


class Checker:
    """`grid` gives a grid's checked declaration; `words` are further built-in words that depend on the genre.

    What each name in the spec means is noted in `referents`.
    """

    def __init__(
        self,
        assembly: Assembly,
        grid: Callable[[str], Given | Unknown],
        words: dict[str, Function],
        referents: dict[Span, Referent],
    ) -> None:
        self.assembly, self.grid, self.words, self.referents = assembly, grid, words, referents
        self.used: set[nodes.Let] = set()
        self._symbol_grids = assembly.symbols()
        self._own_words, self._library_words = _by_name(assembly.lets), _by_name(assembly.vocabulary)
        self._results: dict[tuple[nodes.Let, tuple[Value, ...]], tuple[Value, bool]] = {}
        self._open: list[nodes.Name] = []  # the definitions and grids that are being checked, outermost first
        self._departures = 0  # calls of library words that were replaced, or that rest on one that was
        self._meter = ExpansionMeter()

    def check(self, expression: nodes.Expression, scope: LexicalScope) -> Argument:
        value = self._meter.measured(expression, lambda: self._value(expression, scope))
        if isinstance(value, Node) and not (value.span or scope.in_library or isinstance(value, ex.Var)):
            value = value.noting(span=expression.span)
        return Argument(value, expression.span)

    def with_repeats(self, expression: nodes.Expression, scope: LexicalScope) -> Argument:
        """As `check`, but numbers that stand in braces right here are a collection, in which equal ones all count."""
        if not isinstance(expression, nodes.Braces):
            return self.check(expression, scope)
        items = [self.check(item, scope) for item in expression.items]
        if not all(item.is_number for item in items):
            return Argument(branches.in_braces(items), expression.span)
        return Argument(Collection(lambda: [ValueBranch((), item.number()) for item in items]), expression.span)

    def apply(self, name: str, args: list[Argument], span: Span) -> Argument:
        """Calls a word of the library, as replaced, or a built-in one."""
        if name not in self._library_words and isinstance(built_in := self._built_in(name), Function):
            return Argument(built_in.call(args, span), span)
        return Argument(self._call_definition(self._library_words[name][len(args)], args, span), span)

    def binding(self, scope: LexicalScope, name: nodes.Name, value: Value) -> LexicalScope:
        """The scope with one more variable."""
        referent = Referent(name.text, "variable", name.span, value)
        if not scope.in_library:
            self.referents.setdefault(name.span, referent)
        return LexicalScope({**scope.variables, name.text: referent}, scope.in_library)

    def is_open(self, name: nodes.Name) -> bool:
        """Whether what the name declares is being checked."""
        return name in self._open

    @contextmanager
    def defining(self, name: nodes.Name) -> Iterator[None]:
        if name in self._open:
            circle = " → ".join(each.text for each in [*self._open[self._open.index(name) :], name])
            hint = "say what it is without leading back to it"
            raise PuzzlelangError(f"`{name.text}` is defined by itself: {circle}", name.span, hint).coded("circular")
        self._open.append(name)
        try:
            yield
        finally:
            self._open.pop()

    def _value(self, expression: nodes.Expression, scope: LexicalScope) -> Value:
        match expression:
            case nodes.Number(value=value):
                return build.number(value)
            case nodes.Text(text=text):
                return text
            case nodes.Name():
                return self._name(expression, scope, bare=True)
            case nodes.Bracket(inner=inner):
                return self.check(inner, scope).value
            case nodes.Braces(items=items):
                return branches.in_braces([self.check(item, scope) for item in items])
            case nodes.Call(name=name, args=args):
                callee = Argument(self._name(name, scope, bare=False), name.span)
                check = self.with_repeats if self._minds_repeats(callee) else self.check
                return calls.call(callee, name, [check(arg, scope) for arg in args], expression.span)
            case nodes.Implied(word=word, args=args):
                return self.apply(word, [self.check(arg, scope) for arg in args], expression.span).value
            case nodes.Prefix(operator=operator, operand=operand):
                return operators.prefix(operator, self.check(operand, scope))
            case nodes.Chain():
                return self._chain(expression, scope)
            case nodes.ListMatch(shown=shown, measured=measured, any_order=any_order):
                return operators.list_match(self.check(shown, scope), self.with_repeats(measured, scope), any_order)
            case nodes.Conditional(condition=condition, then=then, otherwise=otherwise):
                truth = self.check(condition, scope).truth()
                chosen = self.check(then, scope)
                return operators.conditional(truth, chosen, self.check(otherwise, scope) if otherwise else None)
        assert isinstance(expression, nodes.Loop)
        return self._loop(expression, scope)

    def _minds_repeats(self, callee: Argument) -> bool:
        return any(callee.value is self._built_in(word) for word in ("sum", "product", "distinct"))

    def _chain(self, chain: nodes.Chain, scope: LexicalScope) -> Value:
        operators.check_one_reading(chain)
        if doubt := operators.doubt_about(chain):
            self.assembly.faults.doubts[chain.span] = doubt
        left, *rest = (self.check(operand, scope) for operand in chain.operands)
        if (word := chain.operators[0].text) in ("and", "or"):
            return operators.connective(word, [left, *rest])
        if operators.is_exclusion(chain):
            return operators.exclusion(left, rest[0])
        for operator, right in zip(chain.operators, rest, strict=True):
            if word := _OPERATOR_WORDS.get(operator.text, ""):
                left = self.apply(word, [left, right], chain.span)
                continue
            left = Argument(operators.infix(operator.text, left, right), chain.span)
            if isinstance(node := left.value, Node):
                check_size(node, chain.span)
                if isinstance(node, ex.Int) and abs(node.value) > MAX_NUMBER:
                    raise PuzzlelangError("this number is too large", chain.span, f"numbers go up to {MAX_NUMBER}")
        return self._meter.metered(left.value, chain.span) if isinstance(left.value, Collection) else left.value

    def _name(self, name: nodes.Name, scope: LexicalScope, bare: bool) -> Value:
        referent = self._resolve(name, scope, bare)
        if not scope.in_library:
            self.referents.setdefault(name.span, referent)
        assert referent.value is not None
        return referent.value

    def _resolve(self, name: nodes.Name, scope: LexicalScope, bare: bool) -> Referent:
        """The nearest meaning wins: a variable, then the genre's own, the library's, and the built-in one.

        A `bare` name has no brackets after it.
        """
        text, assembly = name.text, self.assembly
        if text in scope.variables:
            return scope.variables[text]
        own = not scope.in_library and assembly.sees_own(name)
        if own and text in assembly.faults.lost:
            raise Consequence
        if own and (declared := assembly.grids.get(text)):
            role: Role = "given" if isinstance(declared, nodes.Given) else "unknown"
            return Referent(text, role, declared.name.span, GridName(self.grid(text)))
        if own and text in self._symbol_grids:
            grid, declaration = self._symbol_grids[text]
            return Referent(text, "symbol", declaration.span, grids.named_symbol(self.grid(grid), text))
        lets, built_in = self._definitions(text, own), self._built_in(text)
        if bare and 0 in lets:
            return self._defined(lets[0], self._call_definition(lets[0], [], name.span))
        if built_in is not None and (not lets or (bare and not isinstance(built_in, Function))):
            return Referent(text, "primitive", None, built_in)
        if not lets:
            raise self._unknown(name, scope)

        def note(referent: Referent) -> None:
            if not scope.in_library:
                self.referents[name.span] = referent

        def call(args: list[Argument], span: Span) -> Value:
            """Only the number of arguments tells which of the name's meanings this is."""
            if let := lets.get(len(args)):
                note(self._defined(let, None))
                return self._call_definition(let, args, span)
            if isinstance(built_in, Function):
                note(Referent(text, "primitive", None))
                return built_in.call(args, span)
            forms = [usage(text, [each.text for each in let.parameters]) for let in lets.values()]
            raise wrong_count(text, len(args), span, forms)

        return self._defined(next(iter(lets.values())), Function(text, call))

    def _definitions(self, name: str, own: bool) -> dict[int, nodes.Let]:
        """By their number of parameters."""
        return self._library_words.get(name, {}) | (self._own_words.get(name, {}) if own else {})

    def _defined(self, let: nodes.Let, value: Value | None) -> Referent:
        return Referent(let.name.text, "library" if self._is_standard(let) else "definition", let.name.span, value)

    def _is_standard(self, let: nodes.Let) -> bool:
        return self.assembly.library.get(signature_of(let)) is let

    def _built_in(self, name: str) -> Value | None:
        word, tiling = primitives.PRIMITIVES.get(name), self.assembly.tiling
        if name in self.words or word is None or lacks_primitive(tiling, name):
            return self.words.get(name)
        return primitive_value(name, word, tiling, self.assembly.has_holes)

    def _unknown(self, name: nodes.Name, scope: LexicalScope) -> PuzzlelangError:
        text = name.text
        if is_word(text):
            return missing_word(text, self.assembly.tiling, name.span)
        declared = {key: grid.name for key, grid in self.assembly.grids.items()}
        declared |= {key: where for key, (_, where) in self._symbol_grids.items()}
        declared |= {let.name.text: let.name for let in self.assembly.lets.values()}
        known = [*scope.variables, *declared, *self._library_words, *self.words, *primitives.PRIMITIVES]
        otherwise = "declare it with `given`, `find` or `let`" if len(text) > 1 else f"is `for each {text} in` missing?"
        hint = _GUESSES.get(text) or did_you_mean(text, (word for word in known if word[0] != "_"), otherwise)
        if text in self.assembly.rules and "?" not in hint:
            hint = "that is a rule's name; to share a statement between rules, name it with `let`"
        notes = tuple((where.span, "declared here") for key, where in declared.items() if f"`{key}`?" in hint)
        return PuzzlelangError(f"nothing is called `{text}`", name.span, hint, notes).coded("unknown-name")

    def _call_definition(self, let: nodes.Let, args: list[Argument], span: Span) -> Value:
        key = (let, tuple(arg.value for arg in args))
        if key not in self._results:
            self._results[key] = self._expand(let, args, span)
        value, standard = self._results[key]
        if not standard and let in self._library_words.get(let.name.text, {}).values():
            self._departures += 1
        return value

    def _expand(self, let: nodes.Let, args: list[Argument], span: Span) -> tuple[Value, bool]:
        """The definition's value, and whether it is the library's own through and through."""
        name = let.name.text
        in_library = self._is_standard(let)
        scope = LexicalScope(in_library=in_library)
        for parameter, arg in zip(let.parameters, args, strict=True):
            scope = self.binding(scope, parameter, arg.value)
        departures = self._departures
        self.used.add(let)
        try:
            with self.defining(let.name):
                value = self.check(let.body, scope).value
        except PuzzlelangError as error:
            raise (_at_call(error, let, args, span) if in_library else _used_at(error, args, span)) from None
        standard = in_library and departures == self._departures
        if isinstance(value, Node) and not isinstance(value, ex.Var | ex.Spot | ex.Int | ex.Bool):
            origin = Origin(name, tuple(node for arg in args if (node := _as_node(arg))), standard)
            value = value.noting(origins=(*value.origins, origin))
        return value, standard

    def _loop(self, loop: nodes.Loop, scope: LexicalScope) -> Value:
        opened = self._open.copy()

        def written_out() -> list[ValueBranch]:
            """Checks the loop among the definitions that were open where it stands, not where it is used.

            Otherwise `min(min(...) for each ...)` would look like a word that is defined by itself.
            """
            outer, self._open = self._open, opened
            try:
                return bind_all()
            finally:
                self._open = outer

        def bind_all() -> list[ValueBranch]:
            found = []
            for outer, inner_scope in self._bind(loop.binders, ValueBranch((), ""), scope):
                self._meter.count_branch()
                conditions = (self.check(loop.condition, inner_scope).truth(),) if loop.condition else ()
                found.append(
                    ValueBranch(outer.clauses + conditions, self.check(loop.body, inner_scope).value, outer.order)
                )
            return found

        written = written_out()
        items = [Argument(each.item, loop.body.span) for each in written]
        if loop.purpose != "gather":
            truths = [build.branch(each.clauses, item.truth()) for each, item in zip(written, items, strict=True)]
            return build.for_all(truths) if loop.purpose == "each" else values.for_some(truths)
        if items and all(item.is_place for item in items):
            return build.join(
                *(branches.gathered_places(each, item.set()) for each, item in zip(written, items, strict=True))
            )
        for item in items:
            if item.is_truth:
                raise item.misfit("a place, a set or a number", "for a statement, write `for each ...:` before it")
        return Collection(written_out)

    def _bind(
        self, binders: tuple[nodes.Binder, ...], outer: ValueBranch, scope: LexicalScope
    ) -> Iterator[tuple[ValueBranch, LexicalScope]]:
        """Each way to choose a branch for every name: the clauses of all together, and the scope with the names."""
        if not binders:
            yield outer, scope
            return
        binder = binders[0]
        if len(binder.names) > 2 or (binder.adjacent and len(binder.names) != 2):
            raise PuzzlelangError("two names make a pair", binder.names[-1].span, "as in `for each adjacent a, b in`")
        for name in binder.names:
            taken = name.text in scope.variables or (not scope.in_library and name.text in self.assembly.grids)
            if taken or [each.text for each in binder.names].count(name.text) > 1:
                raise PuzzlelangError(f"`{name.text}` already means something here", name.span, "pick another name")
        domain = self.check(binder.domain, scope)
        if len(binder.names) == 2:
            choices = self._pairs(domain, binder.adjacent)
        else:
            choices = ([branch] for branch in domain.collection().branches())
        for chosen in choices:
            clauses, inner = outer.clauses, scope
            for name, each in zip(binder.names, chosen, strict=True):
                clauses += branches.named(each.clauses, name.text)
                inner = self.binding(inner, name, each.item)
            order = chosen[0].order if not outer.variables and len(chosen) == 1 else None
            yield from self._bind(binders[1:], ValueBranch(clauses, "", order), inner)

    def _pairs(self, domain: Argument, adjacent: bool) -> Iterator[list[ValueBranch]]:
        """Every two different members, in both orders."""
        collection = domain.collection()
        for i, one in enumerate(collection.branches()):
            for j, other in enumerate(collection.branches()):
                twins = zip(one.variables, map(branches.stands_for, other.binders), strict=False)
                same = build.conjunction(*(build.subset(build.single(var), twin) for var, twin in twins))
                tests = [build.negation(same)] if i == j else []
                if adjacent:
                    _check_has_sides(domain.having(one.item))
                    beside = self.apply("neighbours", [domain.having(one.item)], domain.span)
                    other = branches.meeting(other, domain.having(other.item).area(), beside.area())
                yield [one, replace(other, clauses=(*other.clauses, *tests))]


def _check_has_sides(item: Argument) -> None:
    kind = item.area().kind
    if kind and not kind & (places.CELLS | places.VERTICES):
        message = f"{values.kind_name(kind)} are never `adjacent`"
        raise PuzzlelangError(message, item.span, "that is for cells and vertices; say what you mean with `where`")


def _as_node(arg: Argument) -> Node | None:
    if isinstance(arg.value, Node):
        return arg.value
    try:
        return arg.set()
    except PuzzlelangError:
        return None


def _at_call(error: PuzzlelangError, let: nodes.Let, args: list[Argument], span: Span) -> PuzzlelangError:
    """An error inside the library, moved to the line that called it."""
    if not (error.span and error.span.file.startswith("library/")):
        return error
    if isinstance(error, LimitError):
        return LimitError(error.message, span)
    if isinstance(error, NoMeaning):
        inner = span.file.startswith("library/")
        return NoMeaning(error.message if inner else f"in `{let.name.text}`, {error.message}", span, error.hint)
    form = usage(let.name.text, [parameter.text for parameter in let.parameters])
    given = " and ".join(values.describe(arg.value) for arg in args)
    notes = error.notes or ((error.span, error.message),)
    return PuzzlelangError(f"`{let.name.text}` cannot take {given}", span, f"it is {form}", notes)


def _used_at(error: PuzzlelangError, args: list[Argument], span: Span) -> PuzzlelangError:
    """An error inside the genre's own definition may lie in what it was given, so the call is shown too."""
    if args and not error.notes and not isinstance(error, LimitError):
        given = " and ".join(values.describe(arg.value) for arg in args)
        note = span, f"given {given} here"
        return PuzzlelangError(error.message, error.span, error.hint, (note,)).coded(error.code)
    return error


def _by_name(lets: Mapping[Signature, nodes.Let]) -> dict[str, dict[int, nodes.Let]]:
    table: dict[str, dict[int, nodes.Let]] = {}
    for (name, arity), let in lets.items():
        table.setdefault(name, {})[arity] = let
    return table
