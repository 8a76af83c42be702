"""What runs in a browser, and the data that it is given.

`board/` is the board with its pens and their store, which the `studio/` and the `player/` share. Its scripts know no
rows or columns: `geometry` says where places lie, and `pens` what may be written there.
"""
