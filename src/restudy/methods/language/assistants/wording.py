"""The paper's three sets of words, and its measures of likeness between two texts."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy as np
import simplemma
import snowballstemmer
from numpy.typing import NDArray

from restudy.toolkit.names import plain
from restudy.toolkit.text import STOP_WORDS, count_terms, words

Language = Literal["en", "sl", "fr", "de"]
RAW, LEMMA, STEM = range(3)
MEASURES = ("Jaccard", "Sorensen", "Bag", "Overlap", "Overlap by words")
_SNOWBALL = {"en": "english", "fr": "french", "de": "german"}
# Case endings, and the e that drops out before them: vrtec, vrtca.
_SLOVENE_ENDING = re.compile(r"(?<=\w{3})((ega|emu|ami|ih|im|om|em|ah|[aeiou])$|e(?=[ck]$))")


@lru_cache(maxsize=200_000)
def forms(word: str, language: Language) -> tuple[str, str, str]:
    """Return a word as typed, its dictionary form and its stem, all without accents.

    >>> forms("knjižnici", "sl"), forms("was", "en")
    (('knjiznici', 'knjiznica', 'knjiznic'), ('was', 'be', 'be'))
    """
    lemma = simplemma.lemmatize(word, lang=language).casefold()
    if language == "sl":
        return plain(word), plain(lemma), _SLOVENE_ENDING.sub("", plain(lemma))
    return plain(word), plain(lemma), plain(snowballstemmer.stemmer(_SNOWBALL[language]).stemWord(lemma))


def word_set(text: str, language: Language, kinds: Iterable[int]) -> list[str]:
    """List the distinct forms of these kinds, each marked by its kind, without the stop words."""
    found = [forms(word, language) for word in words(text) if word not in STOP_WORDS]
    return list(dict.fromkeys(f"{kind}{its[kind]}" for kind in kinds for its in found))


def stems(text: str, language: Language) -> str:
    """Rewrite a text as its stems."""
    return " ".join(forms(word, language)[STEM] for word in words(text))


def shared_counts(
    first: Sequence[Iterable[str]], second: Sequence[Iterable[str]], partners: NDArray[np.intp]
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Count the items that each of ``first`` shares with its row of ``partners``. Also give both sizes."""
    counts, _ = count_terms([*first, *second])
    mine, theirs = np.repeat(np.arange(len(first)), partners.shape[1]), partners.ravel() + len(first)
    sizes = counts.sum(axis=1)
    parts = counts[mine].minimum(counts[theirs]).sum(axis=1), sizes[mine], sizes[theirs]
    shared, own, other = (part.reshape(partners.shape) for part in parts)
    return shared, own, other


def likeness(
    first: Sequence[str], second: Sequence[str], partners: NDArray[np.intp]
) -> dict[str, NDArray[Any]]:
    """Apply the measures of the paper's Table 2. All but the last compare the texts' characters."""
    shared, own, other = shared_counts(first, second, partners)
    in_words, *lengths = shared_counts([a.split() for a in first], [b.split() for b in second], partners)
    ratios = [
        (shared, own + other - shared),
        (2 * shared, own + other),
        (shared, np.maximum(own, other)),
        (shared, np.minimum(own, other)),
        (in_words, np.minimum(*lengths)),
    ]
    return {name: part / np.maximum(whole, 1) for name, (part, whole) in zip(MEASURES, ratios, strict=True)}
