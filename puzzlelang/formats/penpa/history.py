"""What `history.json` knows of particular links: Penpa+'s own names for genres, and looks that have since changed."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from pathlib import Path

from puzzlelang.model.genre import Genre

_HISTORY = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))


def names_in_tag(tag: str) -> list[str]:
    """The names that a tag such as `one (other/third)` may give a genre."""
    names = [name.strip() for name in re.split("[()/]", _HISTORY["tags"].get(tag, tag))]
    return [name for name in names if re.fullmatch(r"\w[\w -]{0,40}", name)]


def as_first_drawn(genre: Genre, rules: str) -> Genre:
    """The genre with the looks that it had when a link was made. A former sentence in the link's rules dates it."""
    for sentence, looks in _HISTORY["looks under former sentences"].items():
        if sentence in rules.split("\n") and sentence not in genre.sentences:
            genre = replace(genre, looks=genre.looks | looks)
    return genre
