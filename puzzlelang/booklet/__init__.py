"""Publishes puzzles: as a booklet to print, or as a page to play.

outline ─ editor ─ contents ─┬─ pages (PDF)
                             └─ player (HTML)

`calls` has the public functions.
"""
