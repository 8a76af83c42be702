"""Says what a genre's puzzles are like, by generating some and solving them as a person would."""
