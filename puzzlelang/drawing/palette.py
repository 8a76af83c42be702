"""The colours of a picture, by their job."""

from collections.abc import Mapping

Palette = Mapping[str, str]
"""A colour for each key of `LIGHT`: `#rrggbb`, or for SVG any CSS colour."""

LIGHT: Palette = {
    "paper": "#ffffff",
    "ink": "#16181d",  # clues, borders and text
    "ruling": "#80868f",  # the thin grid
    "muted": "#5c626b",  # captions and cages
    "answer": "#1558b0",  # found lines and numbers
    "shade": "#a4acb8",  # shaded cells
    "grey": "#dcdfe4",  # grey cells and drawn paths
    "black": "#22252b",  # blocks and black symbols, whatever the theme
    "white": "#ffffff",
    "leaf": "#4d9a57",
    "glow": "#ffd95a",
    "highlight": "#d61f2c",
    "accent": "#0a8a8a",
}

DARK: Palette = {
    **LIGHT,
    "paper": "#23272e",
    "ink": "#e9ebef",
    "ruling": "#7b8492",
    "muted": "#a9b0bb",
    "answer": "#7db7ff",
    "shade": "#5b6574",
    "grey": "#3c434e",
    "black": "#060708",
    "white": "#f4f5f7",
    "highlight": "#ff6b72",
    "accent": "#3fd0c9",
}
