"""From a spec's files to a checked `Genre`: names resolved, types checked, definitions written out."""

from puzzlelang.checker.loader import load_genre, parse_genre, with_recorded

__all__ = ["load_genre", "parse_genre", "with_recorded"]
