"""Serves a spec's errors, hover, completion and definitions by the Language Server Protocol."""

from __future__ import annotations

from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec, TextDocument

from puzzlelang.assistance.cursor import Cursor, completions, meaning_at
from puzzlelang.checker.analysis import analyse
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.support import resources
from puzzlelang.support.files import tidy

server = LanguageServer("puzzlelang", "1")


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def check(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
    _publish_errors(server.workspace.get_text_document(params.text_document.uri))


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def check_all(params: types.DidSaveTextDocumentParams) -> None:
    """Any open spec may build on the one that was saved."""
    for document in list(server.workspace.text_documents.values()):
        _publish_errors(document)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def forget(params: types.DidCloseTextDocumentParams) -> None:
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    document = server.workspace.get_text_document(params.text_document.uri)
    if (found := meaning_at(_cursor(document, params.position))) is None:
        return None
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, f"    {found.usage}\n\n{found.meaning}"))


@server.feature(types.TEXT_DOCUMENT_COMPLETION)
def complete(params: types.CompletionParams) -> types.CompletionList:
    document = server.workspace.get_text_document(params.text_document.uri)
    cursor = _cursor(document, params.position)
    length = len(cursor.begun)
    replaced = _range(Span("", cursor.line, cursor.column - length, length, cursor.line_text), document.position_codec)
    items = [
        types.CompletionItem(
            each.name.strip('"'),
            detail=each.usage,
            documentation=each.meaning,
            sort_text=f"{index:04}",
            text_edit=types.TextEdit(replaced, each.name),
        )
        for index, each in enumerate(completions(cursor))
    ]
    return types.CompletionList(is_incomplete=True, items=items)


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> types.Location | None:
    document = server.workspace.get_text_document(params.text_document.uri)
    found = meaning_at(_cursor(document, params.position))
    return _location(found.declared, document) if found and found.declared else None


def _publish_errors(document: TextDocument) -> None:
    try:
        start = _cursor(document, types.Position(0, 0))
        errors = analyse(start.text, start.file, start.folder).errors
    except PuzzlelangError as error:
        errors = (error,)
    found = [_diagnostic(error, document) for error in errors]
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(document.uri, found, document.version))


def _path(document: TextDocument) -> Path | None:
    """A text that has never been saved has none."""
    return Path(to_fs_path(document.uri) or "") if document.uri.startswith("file:") else None


def _file(document: TextDocument) -> str:
    return str(_path(document) or "untitled.rules")


def _cursor(document: TextDocument, position: types.Position) -> Cursor:
    text, path = tidy(document.source, _file(document)), _path(document)
    at = document.position_codec.position_from_client_units(text.split("\n"), position)
    return Cursor(text, at.line + 1, at.character + 1, _file(document), path.parent if path else None)


def _diagnostic(error: PuzzlelangError, document: TextDocument) -> types.Diagnostic:
    """An error in a spec that this one builds on stands at the top, and points there."""
    span, notes = error.span or Span(_file(document)), list(error.notes)
    message = "\n".join(filter(None, (error.message, error.hint)))
    if span.file != _file(document):
        notes.insert(0, (span, error.message))
        span, message = Span(_file(document)), f"in {span}: {message}"
    return types.Diagnostic(
        _range(span, document.position_codec),
        message,
        types.DiagnosticSeverity.Error,
        code=error.code,
        source="puzzlelang",
        related_information=[types.DiagnosticRelatedInformation(_location(at, document), text) for at, text in notes],
    )


def _location(span: Span, document: TextDocument) -> types.Location:
    is_here = span.file == _file(document)
    uri = document.uri if is_here else (resources.SPECS / span.file).as_uri()  # only the library's paths are relative
    return types.Location(uri, _range(span, document.position_codec))


def _range(span: Span, codec: PositionCodec) -> types.Range:
    line, start = max(span.line - 1, 0), span.column - 1
    first, last = (codec.client_num_units(span.text[:end]) for end in (start, start + span.length))
    return types.Range(types.Position(line, first), types.Position(line, last))
