"""Whether two genres accept the same answers on one size of board.

`matching` pairs their grids, and `translation` puts the second into the first one's names. `merge` makes the genre of
the answers that one accepts and the other rejects, and `hunt` searches that. The `agreement` on each
other's `samples` chooses among matchings.
"""
