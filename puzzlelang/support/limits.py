"""The stated limits. Past one, the input is refused with a `LimitError`."""

import sys

MAX_SIDE = 200
MAX_FILE_BYTES = 2_000_000
MAX_STATEMENTS = 500  # in all the specs of a genre; a symbol counts as one
MAX_NESTING = 100  # of brackets
MAX_DEPTH = 500  # of operations, once definitions are written out
MAX_WORDS = 20_000  # words and signs in a spec
MAX_EXPANSION = 50_000  # operations in a spec once its definitions are written out
MAX_ERRORS = 20  # reported of one spec
MAX_OFFSET = 100  # cells that an offset, a window or a pattern may span
MAX_READING_SECONDS = 1.5  # of processor time for a puzzle's `require` rules, which no worker's timeout covers
MAX_NUMBER = 2**31 - 1  # clingo wraps silently beyond this
MAX_THREADS = 64  # clingo allows no more
DEFAULT_MEMORY_BYTES = 4 * 2**30


def allow_nesting() -> None:
    """Makes room on Python's stack for the deepest tree that the limits allow."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 30 * MAX_DEPTH))
