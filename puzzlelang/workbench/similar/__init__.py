"""Which shipped genres a genre is the same as, stronger or weaker than, or near.

`fingerprints` picks the genres whose grids fit. `tasks.screen` has each judge the other's small solved boards, which
leaves a few `candidates`. `schedule` then spends the time on proofs about those, by `tasks.prove`.
"""
