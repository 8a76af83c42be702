"""Publishes puzzles: as a booklet to print, or as a page to play.

book        the public functions
manuscript  what the setter asks for: the words, and which puzzles go where
editor      checks, rates and orders those puzzles, and finds examples
contents    the result of that, which `pages` sets as a PDF and `player` as HTML
prefilled   the marks that a playable page makes for the solver
"""
