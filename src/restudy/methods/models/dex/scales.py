"""Scales of words, and sets of their words as DEXi writes them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from restudy.errors import InputError, nearest
from restudy.toolkit.names import fold

UNDEFINED = 0
MAX_WORDS = 60
_UNKNOWN = ("", "?", "na", "n/a", "#n/a", "nan", "unknown")


def span(low: int, high: int) -> int:
    """Code the words from place ``low`` to place ``high``, both included."""
    return (2 << high) - (1 << low)


@dataclass(frozen=True)
class Scale:
    """The words that an attribute may take.

    A value is a set of words, coded as an integer with a bit for each: 1 is the first word, 2 the second,
    3 either of them, and 0 undefined. In text, ``>=`` means "or better" and ``<=`` "or worse".

    >>> price = Scale(("high", "medium", "low"))
    >>> price.parse("medium; low"), price.spell(6), price.spell(7)
    (6, '>=medium', '*')

    Attributes
    ----------
    order
        Whether later words are better (``ascending``), worse (``descending``) or neither (``none``).
    continuous
        Whether the attribute is a number, and has no words.
    """

    words: tuple[str, ...] = ()
    order: Literal["ascending", "descending", "none"] = "ascending"
    continuous: bool = False

    @property
    def anything(self) -> int:
        """The code of the whole scale, which stands for an unknown value."""
        return (1 << len(self.words)) - 1

    def spell(self, code: int) -> str:
        """Write a set of words as briefly as the scale's order allows."""
        places = [place for place in range(len(self.words)) if code >> place & 1]
        if not places:
            return "undefined"
        low, high = places[0], places[-1]
        if low < high and code == self.anything:
            return "*"
        if low == high or code != span(low, high) or self.order == "none":
            return ";".join(self.words[place] for place in places)
        up_to, from_on = ("<=", ">=") if self.order == "ascending" else (">=", "<=")
        if low == 0:
            return up_to + self.words[high]
        if high == len(self.words) - 1:
            return from_on + self.words[low]
        return f"{self.words[low]}:{self.words[high]}"

    def parse(self, text: str) -> int:
        """Read a word, or a set as :meth:`spell` writes it. A blank or ``?`` is the whole scale."""
        if text in self.words:
            return 1 << self.words.index(text)
        if fold(text) in self._codes:
            return self._codes[fold(text)]
        code = UNDEFINED
        for part in filter(None, map(fold, text.split(";"))):
            if part not in self._codes:
                raise InputError(
                    f"{text!r} is not on the scale {', '.join(self.words)}. "
                    f"Did you mean {nearest(text, self.words)!r}?"
                )
            code |= self._codes[part]
        return code or self.anything

    @cached_property
    def _codes(self) -> dict[str, int]:
        codes = dict.fromkeys((*_UNKNOWN, "*"), self.anything) | {"undefined": 0, "<undefined>": 0}
        last = len(self.words) - 1
        for low, word in enumerate(self.words if self.order != "none" else ()):
            earlier, later = span(0, low), span(low, last)
            worse, better = (earlier, later) if self.order == "ascending" else (later, earlier)
            codes |= {f"<={word}": worse, f">={word}": better}
            codes |= {f"{word}:{self.words[high]}": span(low, high) for high in range(low, last + 1)}
        codes |= {word: 1 << place for place, word in enumerate(self.words)}
        return {fold(text): code for text, code in codes.items()}
