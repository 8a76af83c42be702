"""The shelf: a folder of ordinary `.rules` and `.puzzle` files.

folder          reads and writes its files, and no others
puzzle_files    the text of a puzzle file, also for a board that is not finished
operations      save, open, rename, duplicate and delete
renames         what a new title does to the files
imports         copies of files and links from elsewhere, and out of the bin
startup         what the command line names
"""
