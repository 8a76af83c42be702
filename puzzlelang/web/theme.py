"""The colours of a board in a page, which follow the page's light or dark theme."""

from puzzlelang.drawing.palette import DARK, LIGHT, Palette

THEMED: Palette = {name: f"var(--board-{name})" for name in LIGHT}


def palette_css() -> str:
    """Defines the colours that `THEMED` names."""
    colours = (f"  --board-{name}: light-dark({LIGHT[name]}, {DARK[name]});\n" for name in LIGHT)
    return f":root {{\n{''.join(colours)}}}\n"
