"""The statements that are in force in a genre, and what one more statement does to them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.board.tilings import TILINGS
from puzzlelang.checker.faults import Consequence, Faults
from puzzlelang.checker.implications import implied_by
from puzzlelang.checker.library import Signature, is_library_word, library, signature_of
from puzzlelang.checker.primitives import PRIMITIVES
from puzzlelang.checker.sources import Lookup
from puzzlelang.diagnostics import LimitError, PuzzlelangError, did_you_mean
from puzzlelang.support import resources
from puzzlelang.support.limits import MAX_STATEMENTS
from puzzlelang.syntax import nodes


@dataclass
class Assembly:
    """The statements in force. `vocabulary` is the library after any replacements, `lets` the genre's own.

    `files` are the specs in the order in which they took effect, and `home` the one that first declared each name.
    `own` are the statements of the genre's own file, and `family` the names of the genres that it extends.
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
    changed_since_link: bool = False  # whether a spec or a flag has come after the `puzzlink` line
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
    def replaced_words(self) -> dict[Signature, nodes.Let]:
        return {key: let for key, let in self.vocabulary.items() if let is not self.library.get(key)}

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
        self.vocabulary = library(tiling) | self.replaced_words
        self.tiling = tiling

    def symbols(self) -> dict[str, tuple[str, nodes.Name]]:
        """Each symbol's grid, and where it is declared."""
        return {symbol.text: (name, symbol) for name, grid in self.grids.items() for symbol in grid.declares[1:]}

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
    return _is_built_in(name) or is_library_word(name)


def _is_built_in(name: str) -> bool:
    return name in PRIMITIVES or name == "lies"


def apply(assembly: Assembly, statement: nodes.Statement) -> None:
    """Puts a statement in force. A grid comes and goes together with the statements that it implies."""
    name, new = statement.name, statement.unwrapped
    assembly.size += len(new.declares)
    if assembly.size > MAX_STATEMENTS:
        raise LimitError(f"the genre has more than {MAX_STATEMENTS} statements and symbols", name.span)
    if isinstance(statement, nodes.Replace | nodes.Reword | nodes.Drop) and name.text in assembly.faults.lost:
        raise Consequence
    replaces_a_word = isinstance(statement, nodes.Replace) and isinstance(new, nodes.Let)  # which takes no new name
    if isinstance(new, nodes.Let | nodes.Declaration) and not replaces_a_word:
        for declared in new.declares:
            assembly.home.setdefault(declared.text, name.span.file)
    if isinstance(new, nodes.Let) and len({parameter.text for parameter in new.parameters}) < len(new.parameters):
        assembly.faults.lost.add(name.text)
        raise PuzzlelangError(f"two parameters of `{name.text}` have one name", name.span, "rename one")
    before = assembly.grids.get(name.text)
    _change(assembly, statement)
    after = assembly.grids.get(name.text)
    if before and before is not after:
        for implied in implied_by(before):
            table, key = _slot(assembly, implied)
            table.pop(key, None)
    if after and after is not before:
        for implied in implied_by(after):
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
        assembly.faults.lost.update(declared.text for declared in new.declares)
        if table is assembly.vocabulary and _is_built_in(name.text):
            hint = "leave out `replace` to give the name another meaning in this spec"
            raise PuzzlelangError(f"`{name.text}` is built into the language", name.span, hint)
        raise _absent("replace", name, table if table is not assembly.vocabulary else table | assembly.lets)
    _check_new(assembly, new, table[key])
    table[key] = new


def _slot(assembly: Assembly, statement: nodes.Statement) -> tuple[dict[Any, Any], str | Signature]:
    """The table that holds such statements, and this one's key."""
    if isinstance(statement, nodes.Let):
        return assembly.lets, signature_of(statement)
    return assembly.grids if isinstance(statement, nodes.Declaration) else assembly.rules, statement.name.text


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
        choices = f"with this keyword, the choices are {in_backticks(known)}"
        hint = did_you_mean(name.text, known, "leave out `replace` to add it" if verb == "replace" else choices)
    return PuzzlelangError(f"there is no `{name.text}` to {verb}", name.span, hint).coded("nothing-to-change")


def _check_new(assembly: Assembly, statement: nodes.Statement, replaced: nodes.Statement | None) -> None:
    """Refuses a name that the genre has taken. The words of the language are free to take."""
    rivals: Iterable[nodes.Statement | None]
    if isinstance(statement, nodes.Rule | nodes.Clue):
        rivals = [assembly.rules.get(statement.name.text)]
    elif isinstance(statement, nodes.Let):
        if replaced and not assembly.sees_own(statement.name):
            return  # it replaces the library's word, whatever the genre has under that name
        rivals = [*assembly.grids.values(), assembly.lets.get(signature_of(statement))]
    else:
        rivals = [*assembly.grids.values(), *assembly.lets.values()]
    taken = {name.text: name for rival in rivals if rival and rival is not replaced for name in rival.declares}
    for name in statement.declares:
        if earlier := taken.get(name.text):
            hint = "pick another name, or write `replace` before it to change the first"
            error = PuzzlelangError(
                f"`{name.text}` is declared twice", name.span, hint, ((earlier.span, "first here"),)
            )
            if not isinstance(statement, nodes.Rule | nodes.Clue):
                assembly.faults.lost.update(declared.text for declared in statement.declares)
            raise error.coded("duplicate-name")
        taken[name.text] = name


def in_backticks(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names) or "none"
