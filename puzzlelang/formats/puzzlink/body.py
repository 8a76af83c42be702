"""The ways in which the body of a link spells sequences of small numbers."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Sequence
from itertools import groupby
from typing import TypeVar
from urllib.parse import unquote

from puzzlelang.diagnostics import PuzzlelangError, quoted

Item = TypeVar("Item")
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
LETTER_DIGITS = DIGITS[:20] + DIGITS[10:].upper()
"""The numbers up to 45, in one character each."""
_LONGEST_WORD = 3
_WIDE_NUMBERS = {"-": (2, 0), "+": (3, 0), "=": (3, 4096), "@": (3, 8192), "*": (4, 12240), "$": (5, 77776)}
"""For each prefix, the number of hexadecimal digits after it, and what is added to them."""


class BodyReader:
    """A cursor over the body of a link. Unlike the site's own reader, it passes over nothing."""

    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0

    def peek(self) -> str:
        return self.text[self.position : self.position + 1]

    @property
    def is_finished(self) -> bool:
        """Whether all that is left is punctuation, such as came along from the sentence around the link."""
        return not any(map(str.isalnum, unquote(self.text[self.position :])))

    def take(self) -> str:
        if self.position >= len(self.text):
            raise PuzzlelangError(
                "the link is cut off: it ends before the board does", hint="copy the whole link again"
            )
        self.position += 1
        return self.text[self.position - 1]

    def accept(self, characters: str) -> str:
        """Takes the next character if it is one of these."""
        return self.take() if self.peek() and self.peek() in characters else ""

    def accept_word(self, words: Container[str]) -> str:
        """Takes the next few characters if they are one of these words."""
        for length in range(_LONGEST_WORD, 0, -1):
            if (word := self.text[self.position : self.position + length]) in words:
                self.position += len(word)
                return word
        return ""

    def one_of(self, words: Collection[str]) -> str:
        """Takes one of these words, or fails at the first character that leads to none."""
        word = self.take()
        while word not in words:
            if not any(other.startswith(word) for other in words):
                raise self.damaged()
            word += self.take()
        return word

    def expect(self, character: str) -> None:
        if self.take() != character:
            raise self.damaged()

    def digits(self, base: int, count: int = 1) -> int:
        value = 0
        for _ in range(count):
            digit = DIGITS.find(self.take(), 0, base)
            if digit < 0:
                raise self.damaged()
            value = value * base + digit
        return value

    def decimal(self) -> int:
        start, value = self.position, self.digits(10)
        while self.position - start < 6 and (digit := self.accept(DIGITS[:10])):
            value = 10 * value + int(digit)
        return value

    def number(self) -> int | str:
        """A hexadecimal number of any width, or `?`."""
        if self.accept("."):
            return "?"
        prefix = self.accept("-+=@%*$").replace("%", "@")  # old links have `%` for `@`
        width, added = _WIDE_NUMBERS.get(prefix, (1, 0))
        return self.digits(16, width) + added

    def sparse(self, count: int, first_gap: str, read: Callable[[], Item]) -> dict[int, Item]:
        """The items at some of `count` positions. A letter from `first_gap` on stands for a run of blanks."""
        return self.striding(count, first_gap, lambda: (read(), 0))

    def striding(self, count: int, first_gap: str, read: Callable[[], tuple[Item, int]]) -> dict[int, Item]:
        """Like `sparse`, where an item also says how many blanks follow it. Those may pass the end."""
        gaps = DIGITS[DIGITS.index(first_gap) :]
        items: dict[int, Item] = {}
        index = 0
        while index < count:
            if gap := self.accept(gaps):
                index += gaps.index(gap) + 1
                if index > count:
                    raise PuzzlelangError(
                        "the link is damaged: its clues run past the end of the board", hint="copy the link again"
                    )
            else:
                items[index], blanks = read()
                index += 1 + blanks
        return items

    def packed(self, count: int, base: int, per_digit: int) -> list[int]:
        """`count` digits of a small base, several to a character."""
        values = []
        for _ in range(0, count, per_digit):
            digit = self.digits(base**per_digit)
            values += [digit // base**power % base for power in reversed(range(per_digit))]
        if any(values[count:]):
            raise self.damaged()
        return values[:count]

    def bits(self, count: int) -> list[int]:
        return self.packed(count, 2, 5)

    def damaged(self) -> PuzzlelangError:
        character = quoted(self.text[self.position - 1])
        return PuzzlelangError(f"the link is damaged: {character} cannot stand here", hint="copy the link again")


def spell(value: int, base: int, width: int = 1) -> str:
    return "".join(DIGITS[value // base**power % base] for power in reversed(range(width)))


def spell_number(value: int | str) -> str | None:
    """What `BodyReader.number` reads as this value, if anything does."""
    if isinstance(value, str):
        return "." if value == "?" else None
    for prefix, (width, added) in {"": (1, 0), **_WIDE_NUMBERS}.items():
        room = _WIDE_NUMBERS["*"][1] - added if prefix == "@" else 16**width  # the site goes on with `*` early
        if 0 <= value - added < room:
            return prefix + spell(value - added, 16, width)
    return None


def spell_sparse(items: Iterable[str], first_gap: str) -> str:
    """The items, with a letter for each run of empty ones."""
    gaps = DIGITS[DIGITS.index(first_gap) :]
    parts = []
    for is_filled, run in groupby(items, bool):
        if is_filled:
            parts += list(run)
        else:
            whole, rest = divmod(len(list(run)), len(gaps))
            parts.append(gaps[-1] * whole + (gaps[rest - 1] if rest else ""))
    return "".join(parts)


def spell_striding(values: Sequence[int | None], most: int, spell_item: Callable[[int, int], str]) -> str:
    """The values, each spelt together with up to `most` blanks after it, or with none if it is negative."""
    items = []
    index = 0
    while index < len(values):
        value, blanks = values[index], 0
        if value is not None and value >= 0:
            ahead = values[index + 1 : index + 1 + most]
            blanks = next((steps for steps, other in enumerate(ahead) if other is not None), most)
        items.append("" if value is None else spell_item(value, blanks))
        index += 1 + blanks
    return spell_sparse(items, "g")


def spell_packed(values: Sequence[int], base: int, per_digit: int) -> str:
    groups = (values[start : start + per_digit] for start in range(0, len(values), per_digit))
    return "".join(
        DIGITS[sum(value * base ** (per_digit - 1 - index) for index, value in enumerate(group))] for group in groups
    )


def spell_bits(bits: Sequence[int]) -> str:
    return spell_packed(bits, 2, 5)
