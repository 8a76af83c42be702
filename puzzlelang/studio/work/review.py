"""What the editor shows of the rules: their colours, their errors or sentences, and the texts that they build on."""

from __future__ import annotations

from contextlib import suppress

from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.studio.fields import Json, error_json
from puzzlelang.studio.work import headers
from puzzlelang.studio.work.rules import Rules, file_name, genre_of, stacked_by_text, whole_genre
from puzzlelang.support.files import read_text
from puzzlelang.syntax.parser import lexemes


def review(rules: Rules) -> Json:
    """The text and the texts that it builds on, in coloured pieces, and either its errors or the genre's sentences."""
    reply: Json = {"pieces": _pieces(rules.text), "inherited": _inherited(rules)}
    try:
        whole, genre = whole_genre(rules), genre_of(rules)
    except PuzzlelangError as error:
        errors = [error_json(each, file_name(rules)) for each in (error, *error.others)]
        return reply | {"error": errors[0], "errors": errors}
    sentences = [{"name": rule.name, "sentence": rule.sentence} for rule in (*whole.requirements, *whole.rules)]
    reply |= {"name": genre.name, "title": genre.title, "stacked": stacked_by_text(rules)}
    return reply | {"sentences": sentences, "notes": whole.notes}


def _pieces(text: str) -> list[tuple[str, str]]:
    """The whole text, as pairs of a kind of lexeme and its text."""
    pieces, end = [], 0
    for kind, start, stop in lexemes(text):
        pieces += [("", text[end:start]), (kind, text[start:stop])]
        end = stop
    return pieces


def _inherited(rules: Rules) -> list[Json]:
    texts, names = {}, [*headers.spec_bases(rules.text), *rules.modifiers]
    for name in names:  # which grows as the bases of bases are found
        for modifier in (False, True):
            with suppress(PuzzlelangError):
                if (path := catalog.find_spec(name, rules.specs.folder, modifier=modifier)).name not in texts:
                    texts[path.name] = read_text(path)
                    names += headers.spec_bases(texts[path.name])
    return [{"file": file, "pieces": _pieces(text)} for file, text in texts.items()]
