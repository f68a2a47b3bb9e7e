"""A fuzzy cognitive map: concepts, and weighted arrows between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError, nearest
from restudy.toolkit.names import fold

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class CognitiveMap:
    """Concepts and how strongly each acts on each.

    Parameters
    ----------
    concepts
        Their names.
    weights : array of shape (concepts, concepts)
        ``weights[i, j]`` is the effect of concept ``i`` on concept ``j``, from -1 to 1.
    """

    concepts: Sequence[str]
    weights: Floats

    def __post_init__(self) -> None:
        size = len(self.concepts)
        if self.weights.shape != (size, size) or len(set(self.concepts)) < size:
            raise InputError("A map needs distinct concepts, and one row and one column of weights for each.")
        if not (np.abs(self.weights) <= 1).all():
            raise InputError("The weights of a map must lie between -1 and 1.")

    @classmethod
    def from_edges(cls, edges: Iterable[tuple[str, str, float]], concepts: Iterable[str] = ()) -> Self:
        """Build a map from (cause, effect, weight). ``concepts`` come first, and need have no arrow."""
        edges = list(edges)
        names = list(dict.fromkeys([*concepts, *(name for edge in edges for name in edge[:2])]))
        place = {name: number for number, name in enumerate(names)}
        weights = np.zeros((len(names), len(names)))
        for cause, effect, weight in edges:
            weights[place[cause], place[effect]] = weight
        return cls(names, weights)

    def edges(self) -> pd.DataFrame:
        """List the arrows as ``cause``, ``effect`` and ``weight``."""
        causes, effects = np.nonzero(self.weights)
        names = np.array(self.concepts, dtype=object)
        weights = self.weights[causes, effects]
        return pd.DataFrame({"cause": names[causes], "effect": names[effects], "weight": weights})

    def matrix(self) -> pd.DataFrame:
        """Return the weights as a table whose rows act on its columns."""
        return pd.DataFrame(
            self.weights, pd.Index(self.concepts, name="cause \\ effect"), list(self.concepts)
        )

    def places(self, names: Iterable[str]) -> list[int]:
        """Find concepts by name, whatever the letter case."""
        known = {fold(name): place for place, name in enumerate(self.concepts)}
        places = []
        for name in names:
            if fold(name) not in known:
                raise InputError(
                    f"The map has no concept {name!r}. Did you mean {nearest(name, self.concepts)!r}?"
                )
            places.append(known[fold(name)])
        return places

    def competing(self, places: Sequence[int]) -> "CognitiveMap":
        """Return a copy in which these concepts inhibit each other, by -1 wherever they had no arrow."""
        weights, rivals = self.weights.copy(), np.ix_(places, places)
        weights[rivals] = np.where(weights[rivals] == 0, np.eye(len(places)) - 1, weights[rivals])
        return replace(self, weights=weights)

    def influence(self, states: Floats) -> Floats:
        """Sum what the arrows carry into each concept."""
        return states @ self.weights
