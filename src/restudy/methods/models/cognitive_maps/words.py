"""Influence in words: the nine terms, how people spell them, and how several become one number."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from restudy.methods.models.fuzzy import FuzzySet, defuzzify, sample_points
from restudy.toolkit.names import fold

_GRADES = ("weak", "medium", "strong", "very strong")
_NAMES = [*(f"negative {g}" for g in reversed(_GRADES)), "zero", *(f"positive {g}" for g in _GRADES)]

#: The nine terms for an influence, with peaks a quarter apart from -1 to 1.
INFLUENCE = {
    name: FuzzySet.triangle(max(peak - 0.25, -1), peak, min(peak + 0.25, 1))
    for name, peak in zip(_NAMES, np.linspace(-1, 1, 9).tolist(), strict=True)
}

_SYNONYMS = {
    "negative": "negatively neg minus",
    "positive": "positively pos plus",
    "weak": "weakly low small l w",
    "medium": "moderate moderately m",
    "strong": "strongly high large h s",
    "very strong": "vs vh",
    "zero": "none neutral",
}
_USUAL = {other: word for word, others in _SYNONYMS.items() for other in others.split()}
_SIGNS = {"+": "positive", "-": "negative", "−": "negative", "–": "negative"}


def term_named(text: str) -> str | None:
    """Return the influence term that a phrase means, or None.

    The sign may be a word or a mark, before or after the strength. No sign means positive.

    >>> term_named("Strongly negative"), term_named("+very high"), term_named("enormous")
    ('negative strong', 'positive very strong', None)
    """
    spaced = re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", fold(text))
    words = [_SIGNS.get(word) or _USUAL.get(word, word) for word in re.findall(r"\w+|[^\s(),']", spaced)]
    signs = [word for word in words if word in _SIGNS.values()]
    grade = " ".join(word for word in words if word not in signs)
    name = grade if grade == "zero" else " ".join([*(signs or ["positive"]), grade])
    return name if name in INFLUENCE else None


def peak(term: str) -> float:
    """Return the weight that fits an influence term best."""
    return INFLUENCE[term].corners[1]


def term_nearest(weight: float) -> str:
    """Return the influence term that fits a weight best."""
    return _NAMES[round(4 * weight) + 4]


def centroid(sets: Iterable[FuzzySet]) -> float:
    """Join fuzzy sets by their maximum, and return the centre of that area.

    A set counts once however many experts chose it.

    >>> round(centroid([INFLUENCE["positive weak"], INFLUENCE["positive medium"]]), 6)
    0.375
    """
    sets = list(sets)
    points = sample_points(sets, min(s.span[0] for s in sets), max(s.span[1] for s in sets))
    return float(defuzzify(points, np.max([fuzzy_set(points) for fuzzy_set in sets], axis=0)))


def half_midpoints(triangles: Sequence[FuzzySet]) -> list[float]:
    """Cut each triangle at its peak and return the middle of each half's base.

    Their mean is Angelis's shortcut for the centroid.

    >>> half_midpoints([INFLUENCE["positive medium"], INFLUENCE["positive very strong"]])
    [0.375, 0.625, 0.875]
    """
    halves = [half for triangle in triangles for half in (triangle.corners[:2], triangle.corners[1:])]
    return [(left + right) / 2 for left, right in halves if right > left]
