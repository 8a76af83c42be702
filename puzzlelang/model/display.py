"""How a notebook shows the model's objects. Drawing is a later stage, so the package hands it in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar


class Pictured:
    """What Jupyter displays as a picture."""

    draw: ClassVar[Callable[[Any], str]]

    def _repr_svg_(self) -> str:
        return Pictured.draw(self)
