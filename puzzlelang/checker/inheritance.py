"""Gathers a genre's statements: the library's, its parent's, its modifiers', its own, and those of the flags."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.board.tilings import TILINGS
from puzzlelang.checker.faults import Consequence, Faults
from puzzlelang.checker.implications import implied_by
from puzzlelang.checker.library import Signature, is_library_word, library
from puzzlelang.checker.primitives import PRIMITIVES
from puzzlelang.checker.sources import Lookup, look_up, read_spec, retired_from
from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span, did_you_mean
from puzzlelang.model.origin import Changes, SpecText
from puzzlelang.support import resources
from puzzlelang.support.limits import MAX_NESTING, MAX_STATEMENTS
from puzzlelang.syntax import nodes
from puzzlelang.syntax.parser import parse_expression
from puzzlelang.syntax.recovery import recover_spec


@dataclass
class Assembly:
    """The statements in force. `vocabulary` is the library after any replacements, `lets` the genre's own.

    `files` are the specs in the order in which they took effect, and `home` the one that first declared each name.
    """

    name: str
    header: nodes.Header
    faults: Faults
    with_retired: bool = False
    family: list[str] = field(default_factory=list)
    vocabulary: dict[Signature, nodes.Let] = field(default_factory=lambda: dict(library()))
    lets: dict[Signature, nodes.Let] = field(default_factory=dict)
    grids: dict[str, nodes.Given | nodes.Find] = field(default_factory=dict)
    rules: dict[str, nodes.Rule | nodes.Clue] = field(default_factory=dict)
    looks: dict[str, nodes.Draw] = field(default_factory=dict)
    wraps: nodes.Wraps | None = None
    flat: nodes.Flat | None = None
    tiling: Tiling = SQUARES
    board_of: nodes.BoardOf | None = None
    is_big_hexagon: bool = False
    puzzlink: nodes.Puzzlink | None = None
    changed_since_link: bool = False
    modifier_of: dict[nodes.Statement, nodes.Header] = field(default_factory=dict)
    own: tuple[nodes.Statement, ...] = ()
    lookups: list[Lookup] = field(default_factory=list)
    without: tuple[str, ...] = ()
    size: int = 0  # statements and symbols so far
    files: list[str] = field(default_factory=list)
    home: dict[str, str] = field(default_factory=dict)

    @property
    def library(self) -> dict[Signature, nodes.Let]:
        return library(self.tiling)

    @property
    def has_holes(self) -> bool:
        """Whether a puzzle may take cells out of the board."""
        return any(content.words.text == "holes" for grid in self.grids.values() for content in grid.contents)

    def retile(self, statement: nodes.BoardOf) -> None:
        """Takes the library of the statement's tiling, but for the words that have been replaced."""
        if (earlier := self.board_of) and earlier.tiling != statement.tiling:
            message = f"{self.header.title.text} cannot be played on both {earlier.tiling} and {statement.tiling}"
            raise PuzzlelangError(message, statement.name.span, "", ((earlier.name.span, "its rules ask for these"),))
        self.board_of, tiling = statement, TILINGS[statement.tiling]
        self.is_big_hexagon |= statement.is_big
        replaced = {key: let for key, let in self.vocabulary.items() if let is not self.library.get(key)}
        self.tiling, self.vocabulary = tiling, library(tiling) | replaced

    def symbols(self) -> dict[str, tuple[str, nodes.Name]]:
        """Each symbol's grid, and where it is declared."""
        return {c.words.text: (name, c.words) for name, grid in self.grids.items() for c in grid.contents if c.token}

    def sees_own(self, name: nodes.Name) -> bool:
        """Whether the genre's declaration of this name counts where the name stands.

        One that takes the name of a word of the language leaves that word alone for all who cannot know of it: the
        genres that it builds on, and the shipped modifiers.
        """
        file, home = name.span.file, self.home.get(name.text)
        if home is None or home == file or file not in self.files or not is_word(name.text):
            return True
        if any(lookup.modifier and lookup.found.file == file for lookup in self.lookups):
            return Path(file).parent != resources.MODIFIERS
        return self.files.index(home) < self.files.index(file)


def is_word(name: str) -> bool:
    """Whether every spec may use this name without declaring it."""
    return name in (*PRIMITIVES, "lies") or is_library_word(name)


def assemble(spec: SpecText, changes: Changes, faults: Faults, with_retired: bool = False) -> Assembly:
    """Leaves out each faulty statement. A fault in what the spec builds on is raised, as nothing can be checked."""
    header = _header(spec, faults, modifier=False)
    own = recover_spec(spec.text, spec.file).spec.statements
    assembly = Assembly(Path(spec.file).stem, header, faults, with_retired, own=own)
    _include(assembly, spec, header, [])
    unused = [] if faults.errors else _unused(assembly)
    for name in changes.modifiers:
        _follow(assembly, nodes.Name(Span("--with"), name), changes, True, [])
    for name in changes.without:
        if name not in assembly.rules and name not in faults.lost:
            hint = did_you_mean(name, assembly.rules, f"its rules are {_listed(assembly.rules)}")
            error = PuzzlelangError(f"{header.title.text} has no rule called `{name}`", Span("--without"), hint)
            faults.add(error.coded("nothing-to-change"))
    assembly.without = changes.without
    for index, text in enumerate(changes.rules, 1):
        with faults.catching("syntax"):
            body = parse_expression(text, "--rule")
            _apply(assembly, nodes.Rule(nodes.Name(body.span, f"rule {index}"), " ".join(text.split()), body))
    assembly.changed_since_link |= bool(changes.without or changes.rules)
    for let in unused:
        replaceable = _signature(let) in assembly.library
        hint = "write `replace let` to change the library's word" if replaceable else "use it in a rule, or remove it"
        faults.add(PuzzlelangError(f"no rule uses `{let.name.text}`", let.name.span, hint).coded("unused-definition"))
    return assembly


def _header(spec: SpecText, faults: Faults, modifier: bool, named_at: Span | None = None) -> nodes.Header:
    tree, errors, lost = recover_spec(spec.text, spec.file)
    header = tree.header
    for error in errors:
        faults.add(error)
    faults.lost |= lost
    if header is None and errors:
        raise Consequence
    if header is None:
        hint = f'begin with a line such as: {"modifier" if modifier else "genre"} "My Idea"'
        raise PuzzlelangError("the spec has no title", Span(spec.file, 1, text=spec.text.partition("\n")[0]), hint)
    if header.modifier != modifier:
        hint = "stack it on a genre with `with` or `--with`" if header.modifier else "build on it with `extends`"
        what = "a modifier, not a genre" if header.modifier else "a genre, not a modifier"
        raise PuzzlelangError(f"{header.title.text} is {what}", named_at or header.title.span, hint)
    if modifier and header.parent:
        raise PuzzlelangError("a modifier cannot extend a genre", header.parent.span, "it is stacked on any genre")
    return header


def _include(assembly: Assembly, spec: SpecText, header: nodes.Header, trail: list[SpecText]) -> None:
    if header.parent:
        _follow(assembly, header.parent, spec, False, [*trail, spec])
    for name in header.modifiers:
        _follow(assembly, name, spec, True, [*trail, spec])
    assembly.changed_since_link = True
    assembly.files.append(spec.file)
    for statement in recover_spec(spec.text, spec.file).spec.statements:
        with assembly.faults.catching("bad-declaration"):
            _apply(assembly, statement)
        if header.modifier:
            assembly.modifier_of[statement.statement if isinstance(statement, nodes.Replace) else statement] = header
    if assembly.with_retired and (path := retired_from(spec.file)):
        retired = read_spec(path)
        assembly.files.append(retired.file)
        for statement in recover_spec(retired.text, retired.file).spec.statements:
            _apply(assembly, statement)


def _follow(
    assembly: Assembly, name: nodes.Name, named_in: SpecText | Changes, modifier: bool, trail: list[SpecText]
) -> None:
    lookup = look_up(name.text, named_in, modifier, name.span)
    if lookup.found in trail:
        circle = " → ".join(Path(spec.file).stem for spec in [*trail[trail.index(lookup.found) :], lookup.found])
        hint = "a spec cannot build on itself; to change a shipped genre, give your file another name"
        raise PuzzlelangError(f"these specs build on each other in a circle: {circle}", name.span, hint)
    if any(earlier.found == lookup.found for earlier in assembly.lookups):
        raise PuzzlelangError(f"`{name.text}` is stacked twice", name.span, "once is enough")
    if len(assembly.lookups) >= MAX_NESTING:
        raise LimitError(f"the genre builds on more than {MAX_NESTING} specs", name.span)
    assembly.lookups.append(lookup)
    if not modifier:
        assembly.family.append(Path(lookup.found.file).stem)
    _include(assembly, lookup.found, _header(lookup.found, assembly.faults, modifier, name.span), trail)


def _apply(assembly: Assembly, statement: nodes.Statement) -> None:
    name, new = statement.name, statement.statement if isinstance(statement, nodes.Replace) else statement
    assembly.size += len(_declared(new))
    if assembly.size > MAX_STATEMENTS:
        raise LimitError(f"the genre has more than {MAX_STATEMENTS} statements and symbols", name.span)
    if isinstance(statement, nodes.Replace | nodes.Reword | nodes.Drop) and name.text in assembly.faults.lost:
        raise Consequence
    if isinstance(new, nodes.Let | nodes.Given | nodes.Find):
        for declared in _declared(new):
            assembly.home.setdefault(declared.text, name.span.file)
    if isinstance(new, nodes.Let) and len({parameter.text for parameter in new.parameters}) < len(new.parameters):
        assembly.faults.lost.add(name.text)
        raise PuzzlelangError(f"two parameters of `{name.text}` have one name", name.span, "rename one")
    before = assembly.grids.get(name.text)
    _change(assembly, statement)
    if (after := assembly.grids.get(name.text)) is not before:
        for implied in implied_by(before) if before else ():
            table, key = _slot(assembly, implied)
            table.pop(key, None)
        for implied in implied_by(after) if after else ():
            _change(assembly, implied)


def _change(assembly: Assembly, statement: nodes.Statement) -> None:
    name = statement.name
    match statement:
        case nodes.Wraps():
            assembly.wraps = statement
        case nodes.Flat():
            assembly.flat = statement
        case nodes.BoardOf():
            assembly.retile(statement)
        case nodes.Draw():
            assembly.looks[name.text] = statement
        case nodes.Puzzlink():
            assembly.puzzlink, assembly.changed_since_link = statement, False
        case nodes.Drop():
            _drop(assembly, statement)
        case nodes.Reword(sentence=sentence):
            if name.text not in assembly.rules:
                raise _absent("replace", name, assembly.rules)
            assembly.rules[name.text] = replace(assembly.rules[name.text], sentence=sentence)
        case nodes.Replace():
            _replace(assembly, statement.statement)
        case _:
            _check_new(assembly, statement, None)
            table, key = _slot(assembly, statement)
            table[key] = statement


def _replace(assembly: Assembly, new: nodes.Statement) -> None:
    name, (table, key) = new.name, _slot(assembly, new)
    if isinstance(new, nodes.Let) and not (key in table and assembly.sees_own(name)):
        table = assembly.vocabulary
    if key not in table:
        assembly.faults.lost.update(declared.text for declared in _declared(new))
        if table is assembly.vocabulary and name.text in (*PRIMITIVES, "lies"):
            hint = "leave out `replace` to give the name another meaning in this spec"
            raise PuzzlelangError(f"`{name.text}` is built into the language", name.span, hint)
        raise _absent("replace", name, table if table is not assembly.vocabulary else table | assembly.lets)
    _check_new(assembly, new, table[key])
    table[key] = new


def _slot(assembly: Assembly, statement: nodes.Statement) -> tuple[dict[Any, Any], str | Signature]:
    """The table that holds such statements, and this one's key."""
    if isinstance(statement, nodes.Let):
        return assembly.lets, _signature(statement)
    return assembly.grids if isinstance(statement, nodes.Given | nodes.Find) else assembly.rules, statement.name.text


def _drop(assembly: Assembly, drop: nodes.Drop) -> None:
    tables: dict[str, dict[Any, Any]] = {"given": assembly.grids, "find": assembly.grids, "let": assembly.lets}
    table = tables.get(drop.keyword, assembly.rules)
    keys = [key for key, statement in table.items() if statement.name.text == drop.name.text]
    if not keys:
        raise _absent("drop", drop.name, table)
    for key in keys:
        del table[key]


def _absent(verb: str, name: nodes.Name, table: dict[Any, Any]) -> PuzzlelangError:
    known = {statement.name.text: statement for statement in table.values()}
    if isinstance(other := known.get(name.text), nodes.Let):
        parameters = ", ".join(parameter.text for parameter in other.parameters)
        hint = f"the one that exists takes {f'`({parameters})`' if parameters else 'nothing'}"
    else:
        choices = f"with this keyword, the choices are {_listed(known)}"
        hint = did_you_mean(name.text, known, "leave out `replace` to add it" if verb == "replace" else choices)
    return PuzzlelangError(f"there is no `{name.text}` to {verb}", name.span, hint).coded("nothing-to-change")


def _check_new(assembly: Assembly, statement: nodes.Statement, replaced: nodes.Statement | None) -> None:
    """Refuses a name that the genre has taken. The words of the language are free to take."""
    rivals: Iterable[nodes.Statement | None]
    if isinstance(statement, nodes.Rule | nodes.Clue):
        rivals = [assembly.rules.get(statement.name.text)]
    elif isinstance(statement, nodes.Let):
        rivals = [*assembly.grids.values(), assembly.lets.get(_signature(statement))]
        rivals = [rival for rival in rivals if assembly.sees_own(statement.name) or not replaced]
    else:
        rivals = [*assembly.grids.values(), *assembly.lets.values()]
    taken = {name.text: name for rival in rivals if rival and rival is not replaced for name in _declared(rival)}
    for name in _declared(statement):
        if earlier := taken.get(name.text):
            hint = "pick another name, or write `replace` before it to change the first"
            error = PuzzlelangError(
                f"`{name.text}` is declared twice", name.span, hint, ((earlier.span, "first here"),)
            )
            if not isinstance(statement, nodes.Rule | nodes.Clue):
                assembly.faults.lost.update(declared.text for declared in _declared(statement))
            raise error.coded("duplicate-name")
        taken[name.text] = name


def _declared(statement: nodes.Statement) -> list[nodes.Name]:
    contents = statement.contents if isinstance(statement, nodes.Given | nodes.Find) else ()
    return [statement.name, *(content.words for content in contents if content.token)]


def _unused(assembly: Assembly) -> list[nodes.Let]:
    """The spec's own definitions that no rule leads to."""
    lets: dict[str, list[nodes.Let]] = {}
    for let in assembly.lets.values():
        lets.setdefault(let.name.text, []).append(let)
    pending: list[Any] = [*assembly.rules.values(), *assembly.grids.values(), *assembly.looks.values()]
    pending += [let for key, let in assembly.vocabulary.items() if let is not assembly.library.get(key)]
    while pending:
        for word in _words(pending.pop()):
            pending += lets.pop(word.text, []) if assembly.sees_own(word) else []
    own = (statement.statement if isinstance(statement, nodes.Replace) else statement for statement in assembly.own)
    return [let for let in own if isinstance(let, nodes.Let) and let in lets.get(let.name.text, [])]


def _words(statement: nodes.Statement) -> Iterator[nodes.Name]:
    """The names that a statement uses."""
    pending: list[object] = [statement]
    while pending:
        part = pending.pop()
        if isinstance(part, nodes.Name):
            if part is not statement.name or isinstance(statement, nodes.Draw):
                yield part
        elif is_dataclass(part):
            pending += [getattr(part, each.name) for each in fields(part)]
        elif type(part) is tuple:
            pending += part


def _signature(let: nodes.Let) -> Signature:
    return let.name.text, len(let.parameters)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names) or "none"
