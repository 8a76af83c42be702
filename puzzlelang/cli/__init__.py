"""The `puzzlelang` command. It reads arguments, calls the library and prints; `commands` has a module for each verb."""

from puzzlelang.cli.entry import main

__all__ = ["main"]
