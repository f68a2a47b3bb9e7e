"""Whose file is this? Scores are only honest when each person's recordings stay together."""

import re
from pathlib import Path

from restudy.toolkit.names import fold

_NUMBERED = r"(?:subject|participant|person|patient|user|subj|sub|id|s|p)[-_ ]?(\d+)"


def named_person(place: Path) -> str | None:
    """Return the outermost name such as ``S02`` or ``Subject7`` in a relative path, if there is one."""
    found = re.search(rf"(?<![^\W_]){_NUMBERED}(?![^\W_])", place.as_posix(), re.IGNORECASE)
    return found[0] if found else None


def person_in(place: Path) -> str:
    """Return the person that a file's name gives: a numbered one, or else all before ``_`` and a word.

    >>> [person_in(Path(name)) for name in ("wrist_S02_day1", "left_rest", "trial_07")]
    ['S02', 'left', 'trial_07']
    """
    if challenge := re.fullmatch(r"(data_\d+)_\d+", place.name):  # patient, then record, as in CPSC 2021
        return challenge[1]
    return named_person(place) or re.split(r"(?<=.)_(?=[^\W\d_])", place.name)[0]


def person_key(person: str) -> str:
    """Reduce ``S02``, ``Subject 2`` and ``2`` to one key, by which files about one person are matched."""
    numbered = re.fullmatch(rf"{_NUMBERED}|(\d+)", fold(person))
    return (numbered[1] or numbered[2]).lstrip("0") or "0" if numbered else fold(person)
