"""What the page edits: the text of some rules, and a sketch, which is a board as it was typed.

rules, review       the rules as a genre or a file; their colours, errors and sentences
headers, names      the titles and names in a text that may have errors; the names of files
sketch, resize      the board, and the same at another size
conversion          from a sketch to a `Puzzle`, and back
marks               a designer's marks, read as an answer
pictures, exports   the board on the page; files and links to take away
"""
