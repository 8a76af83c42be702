"""The stated limits. Past one, the input is refused with a `LimitError`."""

MAX_SIDE = 200
MAX_FILE_BYTES = 2_000_000
MAX_NESTING = 100
MAX_EXPANSION = 50_000  # operations in a spec once its definitions are written out
MAX_OFFSET = 100  # cells that an offset, a window or a pattern may span
MAX_NUMBER = 2**31 - 1  # clingo wraps silently beyond this
DEFAULT_MEMORY_BYTES = 4 * 2**30
