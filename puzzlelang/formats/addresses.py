"""Recognises a link, and which site's it is."""

from __future__ import annotations

import re
from typing import Literal

from puzzlelang.diagnostics import PuzzlelangError, Span, quoted
from puzzlelang.formats.text.sections import is_comment

_SLASH_OF_A_LINK = re.compile("[:a-zA-Z]/")
_START = re.compile(r"""[<"']?(?:https?://|file://|(?:[a-z0-9-]++\.)++[a-z]{2,}+/)""", re.IGNORECASE)
_PENPA = re.compile(r"[?#&]p=")
_PUZZLINK = re.compile(r"[^?#]*+\?(?:\w++=\w++&)*+[\w:+.-]++(?:/|%2[Ff]|$)")
_KNOWN_SITE = re.compile(r"penpa|puzz\.link|pzv\.jp|pzpr")
_PACKED_PAGE = re.compile(r"[?#&]p=[^&#]{40}")
_BOARD_SIZE = re.compile(r"(?:/|%2[Ff])[0-9]++(?:/|%2[Ff])[0-9]")
_NESTED = re.compile(r"[?#&]p=(https?://)")


def find_link(text: str, name: str) -> tuple[str, Span] | None:
    """The link that a text consists of, if it does. A link may have been wrapped over several lines."""
    if "/" not in text or not _SLASH_OF_A_LINK.search(text):
        return None
    lines = ((n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip() and not is_comment(line))
    number, first = next(lines, (0, ""))
    if not _START.match(first.strip()):
        return None
    pieces = [first.strip()]
    span = Span(name, number, len(first) - len(first.lstrip()) + 1, len(first.strip()), first)
    for number, line in lines:
        if len(line.split()) > 1 or ":" in line:
            where = Span(name, number, 1, len(line), line)
            raise PuzzlelangError("a file with a link holds nothing else", where, "give each link its own file")
        pieces.append(line.strip())
    link = "".join(pieces).strip("<>\"'")
    nested = _NESTED.search(link)  # Penpa+ can be told to open a puzz.link address
    return (link[nested.start(1) :] if nested else link), span


def site_of(link: str, span: Span) -> Literal["puzzlink", "penpa"]:
    """The format of a link, on whichever mirror it is."""
    is_known = _KNOWN_SITE.search(link)
    if _PENPA.search(link) and (is_known or _PACKED_PAGE.search(link)):
        return "penpa"
    if _PUZZLINK.match(link) and (is_known or _BOARD_SIZE.search(link.partition("?")[2])):
        return "puzzlink"
    if is_known:
        raise PuzzlelangError("the link is cut off before its puzzle", span, "copy the whole link again")
    host = re.sub(r"^\w+://(www\.)?", "", link).partition("/")[0]
    raise PuzzlelangError(
        f"links to {quoted(host or 'a file')} cannot be read, only those of puzz.link and Penpa+",
        span,
        "if it is a shortened one, open it in a browser and give the full link that it leads to",
    )
