"""Reads and writes whole links: `https://puzz.link/p?GENRE/FLAGS/COLUMNS/ROWS/BODY`."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from puzzlelang.board import places
from puzzlelang.board.squares import SQUARES
from puzzlelang.checker.catalog import on_puzzlink
from puzzlelang.diagnostics import PuzzlelangError, Span, quoted
from puzzlelang.formats.draft import GIVEN_BORDERS, Draft, ModifierNeeded
from puzzlelang.formats.layout import make_board
from puzzlelang.formats.puzzlink.board_codecs import GivenBordersCodec
from puzzlelang.formats.puzzlink.body import BodyReader
from puzzlelang.formats.puzzlink.codec import cannot_hold
from puzzlelang.formats.puzzlink.declaration import LinkMapping, mapping_of
from puzzlelang.model.genre import Codec, Genre, Puzzlink
from puzzlelang.model.puzzle import Puzzle

_HEAD = re.compile(
    r"(?P<genre>[a-z0-9+-]++)(?:_edit|_play)?/(?P<variant>v:[^/]*+/)?(?:(?P<flags>[a-z]++)/)?"
    r"(?P<columns>[0-9]{1,9})/(?P<rows>[0-9]{1,9})(?:/|$)"
)


class Address(NamedTuple):
    genre: str
    is_variant: bool
    flags: str
    rows: int
    columns: int
    body: str


def read_puzzlink(link: str, span: Span, choose: Callable[[str | None, Span], Genre]) -> Puzzle:
    """The puzzle in a link."""
    address = _address(link, span)
    base, declared = on_puzzlink().get(address.genre, (address.genre, None))
    at_name = span._replace(column=span.text.find("?") + 2, length=len(address.genre))
    genre = choose(base, at_name)
    if genre.tiling is not SQUARES:
        hint = "to lay the same clues on them, first `convert` the link to a file"
        raise PuzzlelangError(f"the link's cells are squares, not {genre.tiling.name}", at_name, hint)
    warnings = []
    if genre.puzzlink and address.genre in genre.puzzlink.names:
        mapping = mapping_of(genre.puzzlink, genre)
    else:
        mapping = _borrowed_mapping(declared, genre, address.genre, at_name)
        warnings.append(f"the link is one of `{address.genre}`, and is read by the rules of {genre.title}")
    if address.is_variant:
        warnings.append(f"the link is marked as a variant, but cannot say which; it is read as {genre.title}")
    _check_flags(address.flags, mapping, genre, span)
    board = make_board(genre, address.rows + mapping.margin, address.columns + mapping.margin, span)
    try:
        return _read_body(address.body, mapping, Draft(genre, board, warnings=list(warnings)), span)
    except PuzzlelangError:
        if unquote(address.body) == address.body:  # `%` is also a digit of old links, so escapes come second
            raise
        return _read_body(unquote(address.body), mapping, Draft(genre, board, warnings=warnings), span)


def write_puzzlink(puzzle: Puzzle) -> str:
    """The link of a puzzle. One whose rules differ from the site's is marked as a variant."""
    genre, board = puzzle.genre, puzzle.board
    if genre.puzzlink is None:
        hint = "use `--to penpa`, or add a `puzzlink` line to the spec"
        raise PuzzlelangError(f"puzz.link does not have {genre.title}", hint=hint)
    if genre.tiling is not SQUARES:
        raise PuzzlelangError(f"puzz.link has no {genre.tiling.name}", hint="use `--to penpa`")
    mapping = mapping_of(genre.puzzlink, genre)
    if board.holes and not any(step.holds_holes for step in mapping.steps):
        raise cannot_hold("holes in this genre")
    if any(puzzle.marks.values()):
        raise cannot_hold("marks")
    held = {given.name for step in mapping.steps for given in step.grids}
    held |= {GIVEN_BORDERS for step in mapping.steps if isinstance(step, GivenBordersCodec)}
    for name, given in genre.givens.items():
        is_default = puzzle.clues[name] in ({}, {places.PARAMETER: given.default}) and name not in genre.settings
        if name not in held and (not is_default or puzzle.figures.get(name)):
            raise cannot_hold(f"`{name}`")
    parts = [
        genre.puzzlink.names[0],
        "v:" if is_variant(genre) else "",
        mapping.honoured + "".join(flag for flag, name in mapping.stacked.items() if name in genre.origin.modifiers),
        f"{board.columns - mapping.margin}/{board.rows - mapping.margin}",
        "".join(step.write(puzzle) for step in mapping.steps),
    ]
    link = "https://puzz.link/p?" + "/".join(filter(None, parts))
    return link if link[-1].isalnum() or link[-1] == "/" else link + "/"  # chat programs drop a final `.`


def is_variant(genre: Genre) -> bool:
    """Whether the site would judge by other rules. A modifier for what the link itself holds changes none."""
    declared, origin = genre.puzzlink, genre.origin
    if declared is None or not declared.inherited:
        return False
    if origin.changes.without or origin.changes.rules or not origin.modifiers:
        return True
    held = {_modifier_held_by(codec) for codec in declared.codecs if codec.span.file == origin.spec.file}
    return not held.issuperset(origin.modifiers)


def _modifier_held_by(codec: Codec) -> str:
    """The name of the modifier whose grid or flag a codec holds, if there is such a modifier."""
    if codec.name == "stack":
        return str(codec.args[-1])
    if any(isinstance(arg, str) and arg.endswith("=hole") for arg in codec.args):
        return "holes"
    return codec.name.replace("_", "-")


def _address(link: str, span: Span) -> Address:
    query = re.sub(r"^(?:\w++=\w++&)*+", "", link.partition("?")[2])
    query = re.split("[&#]", query, maxsplit=1)[0]
    if "/" not in query:  # escaped as a whole, as in a link that passed through a social network
        query = unquote(query).removesuffix("=")
    if re.match(r"(?:v:[^/]*/)?pzprv", query):
        hint = 'on the site, choose "Export URL" and copy the address without the answer'
        raise PuzzlelangError("this link holds a saved solving state, which cannot be read", span, hint)
    match = _HEAD.match(re.sub("^([^/]*/v)%3[Aa]", r"\1:", query))
    if match is None or not int(match["rows"]) or not int(match["columns"]):
        hint = "a whole link looks like `https://puzz.link/p?GENRE/COLUMNS/ROWS/...`"
        raise PuzzlelangError("the link is cut off or damaged: it has no genre and size", span, hint)
    size = int(match["rows"]), int(match["columns"])
    return Address(match["genre"], bool(match["variant"]), match["flags"] or "", *size, match.string[match.end() :])


def _borrowed_mapping(declared: Puzzlink | None, genre: Genre, name: str, span: Span) -> LinkMapping:
    """The mapping of the link's own genre, if it fits the grids of this one."""
    if declared:
        with suppress(PuzzlelangError):
            return mapping_of(declared, genre)
    hint = "name the link's own genre, or add a `puzzlink` line to the spec"
    raise PuzzlelangError(f"{genre.title} cannot read a link of {quoted(name)}", span, hint)


def _check_flags(flags: str, mapping: LinkMapping, genre: Genre, span: Span) -> None:
    for flag in flags:
        if flag in mapping.refused:
            raise PuzzlelangError(
                f'the link has the flag `{flag}`, "{mapping.refused[flag]}", which {genre.title} does not follow',
                span,
                f'for a spec that does, write `honour("{flag}")` in its `puzzlink` line',
            )
        if flag in mapping.stacked:
            if mapping.stacked[flag] not in genre.origin.modifiers:
                raise ModifierNeeded.of(mapping.stacked[flag], f"the link has the flag `{flag}`").at(span)
        elif flag not in mapping.honoured + mapping.ignored:
            hint = "it may change the rules; if it does not, take it out of the link"
            raise PuzzlelangError(f"the link has the flag `{flag}`, which {genre.title} does not know", span, hint)
    for flag, meaning in mapping.demanded.items():
        if flag not in flags:
            message = f'the link lacks the flag `{flag}`, and so means "{meaning}", which {genre.title} does not follow'
            raise PuzzlelangError(message, span, "open the link on the site, check its settings, and export it again")


def _read_body(text: str, mapping: LinkMapping, draft: Draft, span: Span) -> Puzzle:
    body = BodyReader(text)
    start = span.text.rfind(text) if text else -1
    try:
        if text.strip("/") or any(given.form == "regions" for step in mapping.steps for given in step.grids):
            for step in mapping.steps:
                step.read(body, draft)
        else:
            draft.warnings.append("the link has a size and no clues; if it should have some, it is cut off")
        if not body.is_finished:
            body.take()
            raise PuzzlelangError(
                f"the link goes on after all that {draft.genre.title} can hold",
                hint="it is damaged, or has extras that the spec does not declare",
            )
        return draft.finish(span.file)
    except PuzzlelangError as error:
        where = span._replace(column=start + max(body.position, 1), length=1) if start >= 0 else span
        raise error.at(where) from None
