"""Rule instances that narrow candidates. Nothing here knows a spec or a board.

All of it works on many *worlds* at once. A world is one state of the candidates, and one bit of a mask. So every
"what if" of a round is followed in a single pass over the instances.
"""
