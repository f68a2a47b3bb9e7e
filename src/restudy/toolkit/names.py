"""Names as people type them: one thing may be spelt in several letter cases and spacings."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

__all__ = ["fold", "usual_spellings"]


def fold(name: str) -> str:
    """Reduce a name to what identifies it, whatever its letter case, spacing or style of apostrophe.

    >>> fold(" Man  UNITED") == fold("Man United")
    True
    """
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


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
