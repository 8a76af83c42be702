"""Renders the templates in `encodings/`."""

from __future__ import annotations

from functools import cache
from typing import Any

import jinja2
from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from puzzlelang.board import places
from puzzlelang.compiler import predicates
from puzzlelang.diagnostics import printable
from puzzlelang.support import cache as stored
from puzzlelang.support import resources


def render(template: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.lp.j2").render(values)


def macros(template: str) -> object:
    """The macros of a template, as the attributes of an object."""
    return _environment().get_template(f"{template}.lp.j2").module


class _CompiledTemplates(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        if code := stored.load(self._key(bucket)):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        stored.store(self._key(bucket), bucket.bytecode_to_string())

    def _key(self, bucket: Bucket) -> str:
        return stored.key("template", bucket.key, stored.stamp(jinja2))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(resources.ENCODINGS),
        undefined=StrictUndefined,
        line_comment_prefix="%%",
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
    )
    environment.filters["comment"] = printable
    environment.globals.update(places=places, predicates=predicates)
    return environment
