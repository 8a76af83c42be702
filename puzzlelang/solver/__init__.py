"""All that imports clingo. It runs in worker processes."""
