"""Words in Slovene, English and German: their base forms, full-text search, and names that match."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import simplemma
from rapidfuzz.distance import OSA

from restudy.toolkit.names import plain

SEARCH_LANGUAGES = ("sl", "en", "de")
_ARTICLES = frozenset({"the", "der", "die", "das", "le", "la", "les", "il"})
_SHORTEST_WITH_A_SLIP = 5


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text))


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(words(plain(text)))


@lru_cache(maxsize=200_000)
def forms(word: str) -> tuple[str, ...]:
    """Return a word as it is typed and its base form in each language, so none has to be guessed.

    >>> "grad" in forms("gradovi") and "burg" in forms("Burgen")
    True
    """
    bases = (simplemma.lemmatize(word, lang=language) for language in SEARCH_LANGUAGES)
    return tuple(sorted({part for form in (word, *bases) for part in plain_words(form)}))


def terms(text: str) -> list[str]:
    return [form for word in words(text) for form in forms(word)]


class TextIndex:
    """SQLite's full-text search over base forms. A word counts for more in a title than in a body."""

    def __init__(self, titles: Iterable[str], bodies: Iterable[str]) -> None:
        self._database = sqlite3.connect(":memory:")
        self._database.execute("CREATE VIRTUAL TABLE texts USING fts5(title, body)")
        rows = ((" ".join(terms(a)), " ".join(terms(b))) for a, b in zip(titles, bodies, strict=True))
        self._database.executemany("INSERT INTO texts VALUES (?, ?)", rows)

    def search(self, query: str) -> list[int]:
        """Return the numbers of the texts that hold every word in some form, the best match first."""
        choices = [" OR ".join(f'"{form}"' for form in forms(word)) for word in words(query)]
        match = " AND ".join(f"({choice})" for choice in choices if choice) or '""'
        ranked = "SELECT rowid - 1 FROM texts WHERE texts MATCH ? ORDER BY round(bm25(texts, 4, 1), 9), rowid"
        return [number for (number,) in self._database.execute(ranked, [match])]


def name_words(name: str, town: str = "") -> tuple[str, ...]:
    """Return the words that tell a place from its neighbours: all but articles and the town's name."""
    every, idle = plain_words(name), _ARTICLES.union(plain_words(town))
    return tuple(word for word in every if word not in idle) or every


def same_name(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """Tell if two names have the same words in any order, but for one slip in each long word.

    A share of equal letters would not do: it makes one place of the north gate and the south gate.

    >>> same_name(("bled", "castle"), ("castel", "bled")), same_name(("hall", "1"), ("hall", "2"))
    (True, False)
    """
    if len(first) != len(second) or not first:
        return bool(first) and "".join(first) == "".join(second)
    left = list(second)
    for word in first:
        match = word if word in left else next((other for other in left if _is_slip(word, other)), None)
        if match is None:
            return False
        left.remove(match)
    return True


def _is_slip(word: str, other: str) -> bool:
    long = max(len(word), len(other)) >= _SHORTEST_WITH_A_SLIP
    return long and (word + other).isalpha() and OSA.distance(word, other, score_cutoff=1) <= 1
