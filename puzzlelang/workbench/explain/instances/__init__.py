"""Turns the rules of a spec into instances for one puzzle.

Whatever is left out only makes the model weaker, never wrong: the last tier of steps asks clingo.
"""
