"""The sound sequences of a corpus: which there are, how often, and where each is first heard in a script."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError
from restudy.methods.sound.reading_script.phones import PAUSE, phone_class

SIZES = {"diphones": 2, "triphones": 3, "quadphones": 4}
MAX_PHONES = 20_000
# What starts at one position: three plain strings, then the longer two with an edge phone as its class.
_FORMS = [(2, None), (3, None), (4, None), (3, 0), (3, 2), (4, 0), (4, 3)]


class Units:
    """Every diphone, triphone and string of four phones in some sentences, each framed by pauses.

    A position in the corpus stores only which four phones start there. The units that start there
    follow from a small table, so memory stays at four bytes a phone.

    Attributes
    ----------
    lengths
        Phones in each sentence.
    sizes, counts
        For each unit, its number of phones and how often it occurs. A unit with a class has the size 0.
    """

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        self.lengths = np.fromiter(map(len, sentences), np.int64)
        self.starts = np.concatenate([[0], np.cumsum(self.lengths + 1)])
        codes, self.phones = _numbered(sentences)
        classes = pd.factorize(np.array(["", *map(phone_class, self.phones[1:])]))[0] + len(self.phones)
        base = int(classes.max()) + 1
        if len(self.phones) > MAX_PHONES:
            raise InputError(f"There are over {MAX_PHONES:,} different phones. Part the phones by spaces.")
        # A sentence is laid out as a pause, its phones, a pause and two blanks, which end the strings.
        laid = np.zeros(len(codes) + 4 * len(sentences), np.int64)
        opening = self.starts[:-1] + 3 * np.arange(len(sentences))
        laid[np.arange(len(codes)) + np.repeat(4 * np.arange(len(sentences)) + 1, self.lengths)] = codes
        laid[opening] = laid[opening + self.lengths + 1] = 1
        keys = ((laid[:-3] * base + laid[1:-2]) * base + laid[2:-1]) * base + laid[3:]
        strings, distinct = pd.factorize(keys[(laid[:-3] > 0) & (laid[1:-2] > 0)])
        self.strings = strings.astype(np.int32)
        places = base ** np.arange(3, -1, -1)
        digits = distinct[:, None] // places % base
        unit_keys = np.zeros((len(digits), len(_FORMS)), np.int64)
        for form, (size, edge) in enumerate(_FORMS):
            string = digits[:, :size].copy()
            if edge is not None:
                string[:, edge] = classes[string[:, edge]]
            unit_keys[:, form] = np.where(digits[:, size - 1] > 0, string @ places[:size], 0)
        # Unit 0 stands for a string that runs past the end, and is worth nothing.
        numbers, unique = pd.factorize(np.append(0, unit_keys))
        self.table = numbers[1:].reshape(unit_keys.shape).astype(np.int32)
        self._digits = unique[:, None] // places % base
        self.sizes = (self._digits > 0).sum(axis=1) * (self._digits < len(self.phones)).all(axis=1)
        self.counts = self.counts_in(np.arange(len(sentences)))

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def names(self) -> NDArray[np.object_]:
        """Each plain unit as its phones, joined by hyphens."""
        rows = zip(self._digits.tolist(), self.sizes.tolist(), strict=True)
        return np.array(["-".join(self.phones[code] for code in row[:size]) for row, size in rows], object)

    def counts_in(self, sentences: ArrayLike) -> NDArray[np.int64]:
        """Count each unit in some of the sentences."""
        strings = np.bincount(self.strings[self._positions(sentences)], minlength=len(self.table))
        counts = np.bincount(self.table.ravel(), strings.repeat(len(_FORMS)), len(self.sizes)).astype(
            np.int64
        )
        counts[0] = 0
        return counts

    def first_heard(self, script: ArrayLike) -> NDArray[np.int64]:
        """Give each unit's first place in a script, from 0, or the script's length if it is never heard."""
        script = np.asarray(script, dtype=np.intp)
        place = np.repeat(np.arange(len(script)), self.lengths[script] + 1)
        first = np.full(len(self.sizes), len(script))
        np.minimum.at(first, self.table[self.strings[self._positions(script)]], place[:, None])
        return first

    def of_sentence(self, sentence: int, size: int) -> NDArray[np.int32]:
        """List the units of one size in a sentence, in the order spoken."""
        units = self.table[self.strings[self.starts[sentence] : self.starts[sentence + 1]], size - 2]
        return units[units > 0]

    def _positions(self, sentences: ArrayLike) -> NDArray[np.int64]:
        rows = np.asarray(sentences, dtype=np.intp)
        spans = self.lengths[rows] + 1
        return np.arange(spans.sum()) + np.repeat(self.starts[rows] - np.cumsum(spans) + spans, spans)


def _numbered(sentences: Sequence[Sequence[str]]) -> tuple[NDArray[np.intp], list[str]]:
    """Number the phones from 2 on, since 0 is a blank and 1 a pause."""
    if all(isinstance(sentence, str) for sentence in sentences):
        codes, points = pd.factorize(np.frombuffer("".join(map(str, sentences)).encode("utf-32-le"), "<u4"))
        return codes + 2, ["", PAUSE, *map(chr, points)]
    codes, phones = pd.factorize(np.fromiter(chain.from_iterable(sentences), object))
    return codes + 2, ["", PAUSE, *phones]
