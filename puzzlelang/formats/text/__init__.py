"""Puzzle and answer files."""
