"""Makes puzzles to order.

A `sampler` draws an answer, `measures` reads the clues off it, `repair` changes the draft until it is unique and easy
enough, and `thin` takes out what it can spare. `order` and `batch` run in the caller's process, the rest in a worker.
"""
