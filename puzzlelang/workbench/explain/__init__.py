"""`explain`: a model of a solver, which takes the cheapest step from the current board."""
