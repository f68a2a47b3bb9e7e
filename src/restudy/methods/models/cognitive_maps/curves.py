"""Arrows that are curves, not weights: built from rules of the form "if this is A, that is B"."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from restudy.errors import InputError
from restudy.methods.models.cognitive_maps.maps import CognitiveMap, Floats

Curve = Callable[[Floats], Floats]

#: The nine levels of a concept, evenly spaced from 0 to 1.
LEVELS = (
    "extremely low",
    "very low",
    "low",
    "below medium",
    "medium",
    "above medium",
    "high",
    "very high",
    "extremely high",
)
_SPACING = 1 / (len(LEVELS) - 1)


def edge_curve(rules: Sequence[tuple[str, str]]) -> Curve:
    """Combine rules (level of the cause, level of the effect) by Tsukamoto's weighted mean.

    The method needs conclusions that only rise or fall, so each is the side of its triangle that
    faces 0 (the lowest level has only the other side). Where no rule applies the arrow carries nothing.

    >>> edge_curve([("low", "very high")])(np.array([0.25, 0.9])).tolist()
    [0.875, 0.0]
    """
    if unknown := [level for rule in rules for level in rule if level not in LEVELS]:
        raise InputError(f"{unknown[0]!r} is not a level. Choose from: {', '.join(LEVELS)}.")
    causes, effects = np.array([[LEVELS.index(level) * _SPACING for level in rule] for rule in rules]).T

    def curve(values: Floats) -> Floats:
        strengths = np.maximum(1 - np.abs(values[..., None] - causes) / _SPACING, 0)
        outputs = np.abs(effects - (1 - strengths) * _SPACING)
        total = strengths.sum(axis=-1)
        return (strengths * outputs).sum(axis=-1) / np.where(total > 0, total, 1)

    return curve


@dataclass(frozen=True, eq=False)
class CurvedMap(CognitiveMap):
    """A map that also has arrows given as curves, keyed by (cause, effect). It runs like any other."""

    curves: Mapping[tuple[str, str], Curve]

    def influence(self, states: Floats) -> Floats:
        """Sum what the weights and the curves carry into each concept."""
        total = super().influence(states)
        for ends, curve in self.curves.items():
            cause, effect = self.places(ends)
            total[..., effect] += curve(states[..., cause])
        return total
