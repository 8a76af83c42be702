"""Makes puzzles to order.

The `recipe` says how each given grid is made. In each `attempt` the `sampler` draws an answer, and `fit` adds the clues
that `measures` reads off it. That is a *draft*. `repair` changes it until its `assessment` is unique and easy enough,
and the `thinner` takes out what it can spare. `order` and `batch` run in the caller's process, the rest in a worker.
"""
