"""Boards: their places, and the moves between them."""
