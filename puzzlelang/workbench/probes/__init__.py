"""Grounded puzzles that answer many questions by assumption, which the commands share."""
