"""Finds a font for each character of a PDF. Needs the `pictures` extra."""

# mypy: disable-error-code="import-untyped"

from __future__ import annotations

from contextlib import closing, suppress
from functools import cache
from io import BytesIO
from itertools import groupby
from warnings import warn

import pypdfium2
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

# ReportLab looks for these in the system's font folders.
_SYSTEM_FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "arial.ttf", "Arial.ttf", "msgothic.ttc", "malgun.ttf")
# PDF readers bring these themselves. Each goes with an encoding that has the same characters.
_READER_FONTS = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}


def font_runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """The text in pieces, each with the name of a registered font that has its characters."""
    usual = "Helvetica-Bold" if bold else "Helvetica"
    if missing := [character for character in dict.fromkeys(text) if not _can_draw(character)]:
        warn(f"no font here has {' '.join(missing)}, which the picture may lack; SVG keeps all text", stacklevel=2)
    runs = groupby(text, key=lambda character: usual if _encodes(character, "cp1252") else _font_for(character))
    return [(font or usual, "".join(run if font else ("?" for _ in run))) for font, run in runs]


@cache
def _can_draw(character: str) -> bool:
    """Whether this machine has the character. For a reader's own font, only drawing it can tell."""
    font = "Helvetica" if _encodes(character, "cp1252") else _font_for(character)
    if font not in _READER_FONTS or character.isspace():
        return font is not None
    canvas = Canvas(BytesIO(), pagesize=(20, 20))
    canvas.setFont(font, 16)
    canvas.drawString(2, 4, character)
    with closing(pypdfium2.PdfDocument(canvas.getpdfdata())) as document:
        darkest, lightest = document[0].render().to_pil().convert("L").getextrema()
    return bool(darkest < lightest)


def _encodes(character: str, encoding: str) -> bool:
    return bool(character.encode(encoding, "ignore"))


@cache
def _font_for(character: str) -> str | None:
    for file in _SYSTEM_FONTS:
        if (font := _system_font(file)) and ord(character) in font.face.charToGlyph:
            return file
    for name, encoding in _READER_FONTS.items():
        if _encodes(character, encoding):
            if name not in pdfmetrics.getRegisteredFontNames():
                pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return None


@cache
def _system_font(file: str) -> TTFont | None:
    with suppress(TTFError, OSError):
        font = TTFont(file, file)
        pdfmetrics.registerFont(font)
        return font
    return None
