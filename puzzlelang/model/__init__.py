"""The plain data that every stage shares: the typed tree, kinds of grid, checked genres, puzzles and results."""
