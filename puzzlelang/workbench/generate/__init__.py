"""The parts of `generate`: sketch an answer with its givens, read the clues off it, and mend it until it is unique."""
