"""Names as people type them: one thing may be spelt in several letter cases and spacings."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

__all__ = ["fold", "likely_meant", "plain", "usual_spellings"]


def fold(name: str) -> str:
    """Reduce a name to what identifies it, whatever its letter case, spacing or style of apostrophe.

    >>> fold(" Man  UNITED") == fold("Man United")
    True
    """
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def plain(text: str) -> str:
    """Drop letter case and accents, which people leave out when they type.

    >>> plain("Gostišče")
    'gostisce'
    """
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """Map each name to the commonest spelling of it among the names.

    >>> usual_spellings(["Leeds", "LEEDS", "Leeds"])
    {'Leeds': 'Leeds', 'LEEDS': 'Leeds'}
    """
    counts = Counter(names)
    usual: dict[str, str] = {}
    for name, _ in counts.most_common():
        usual.setdefault(fold(name), " ".join(unicodedata.normalize("NFC", name).split()))
    return {name: usual[fold(name)] for name in counts}


def likely_meant(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that this one misspells, if any. Another number or an added word is no slip.

    >>> [likely_meant(name, ["Málaga", "Team 10"]) for name in ("Malaga", "Málaga B", "Team 11")]
    ['Málaga', None, None]
    """

    def bare(text: str) -> str:
        return plain(fold(text))

    def shape(text: str) -> tuple[int, list[str]]:
        return len(text.split()), re.findall(r"\d+|\b\w\b", fold(text))

    alike = {bare(other): other for other in known if shape(other) == shape(name)}
    return next((alike[match] for match in difflib.get_close_matches(bare(name), alike, 1, 0.88)), None)
