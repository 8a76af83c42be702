"""The codes with which Penpa+ stores how a thing looks."""

# Styles of text
BLACK, GREEN, WHITE, CIRCLED = 1, 2, 4, 6
RINGED = (5, CIRCLED, 7, 11)

# Modes of text. A cluster is a Tapa clue.
NORMAL, WITH_ARROW, CLUSTER, SMALL, MEDIUM, CANDIDATES = "1", "2", "4", "5", "6", "7"

# Styles of strokes
BOLD, SOLVING, DASHED_CAGE, DOUBLE, SHORT, CROSS = 2, 3, 10, 30, 40, 98
SOLID = (BOLD, SOLVING, 8, 9, 21)
HAIRLINES = (1, 80)

# Colours of cells
SHADES = (1, 3, 4, 8)  # the greys and black, which the answer check takes for shading
DARK_SHADES = (1, 4)  # on which black text cannot be read
