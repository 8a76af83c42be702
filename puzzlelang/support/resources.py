"""Where the shipped specs, templates and examples are."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent  # a wheel, else a checkout

SPECS = _DATA / "specs"
GENRES = SPECS / "genres"
MODIFIERS = SPECS / "modifiers"
RETIRED = SPECS / "retired"
LIBRARY = SPECS / "library"
TEMPLATES = SPECS / "templates"
ENCODINGS = _DATA / "encodings"
EXAMPLES = _DATA / "examples"
DOCS = _DATA / "docs"
WEB = PACKAGE / "web"
