"""What is searched: a space of designs, and a function that scores a whole population of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import moocore
import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]
Designs = NDArray[Any]


class Space(Protocol):
    """How designs are drawn and bred. A design is one row of an array of any type."""

    def sample(self, count: int, generator: np.random.Generator) -> Designs:
        """Draw designs at random."""

    def breed(self, mothers: Designs, fathers: Designs, generator: np.random.Generator) -> Designs:
        """Cross and mutate, to give one child for each pair of rows."""


@dataclass(frozen=True, eq=False)
class Population:
    """Designs with their scores. Indexing picks rows, and ``+`` joins two populations.

    Attributes
    ----------
    designs
        Shape (design, variable).
    objectives
        Shape (design, objective). All are minimised.
    violations
        Shape (design, constraint): by how much each constraint is broken, or 0.
    """

    designs: Designs
    objectives: Floats
    violations: Floats

    def __len__(self) -> int:
        return len(self.objectives)

    def __getitem__(self, rows: Any) -> Population:
        return Population(self.designs[rows], self.objectives[rows], self.violations[rows])

    def __add__(self, other: Population) -> Population:
        return Population(
            np.concatenate([self.designs, other.designs]),
            np.concatenate([self.objectives, other.objectives]),
            np.concatenate([self.violations, other.violations]),
        )

    @property
    def feasible(self) -> NDArray[np.bool_]:
        """Whether each design meets every constraint."""
        return self.violations.sum(axis=1) == 0

    def front(self) -> Population:
        """Return the feasible designs that no other beats, one for each score, by the first objective."""
        rows = np.flatnonzero(self.feasible)
        if len(rows) > 1:
            scores = self.objectives[rows]
            rows = rows[moocore.is_nondominated(scores) if scores.shape[1] > 1 else [scores.argmin()]]
        return self[rows[np.argsort(self.objectives[rows, 0], kind="stable")]]


@dataclass(frozen=True, eq=False)
class Problem:
    """A function to minimise over a space.

    Parameters
    ----------
    function
        Takes designs of shape (design, variable). Returns objectives of shape (design, objective) or
        (design,), or a tuple of them and constraints of shape (design, constraint), met where at most 0.
    space
        A :class:`Box`, :class:`Permutations`, or any other :class:`Space`.
    """

    function: Callable[[Designs], ArrayLike | tuple[ArrayLike, ArrayLike]]
    space: Space

    def evaluate(self, designs: Designs) -> Population:
        """Score designs. An objective that is not finite, or a constraint that is NaN, is refused."""
        scores = self.function(designs)
        parts = scores if isinstance(scores, tuple) else (scores, np.empty((len(designs), 0)))
        objectives, constraints = (_as_columns(part, len(designs)) for part in parts)
        if not np.isfinite(objectives).all() or np.isnan(constraints).any():
            bad = ~np.isfinite(objectives).all(axis=1) | np.isnan(constraints).any(axis=1)
            shown = np.array2string(designs[bad.argmax()], precision=4, threshold=12)
            raise InputError(
                f"An objective or constraint is NaN or infinite for the design {shown}. Narrow the bounds, "
                "or give such designs a finite score and a broken constraint."
            )
        return Population(designs, objectives, np.maximum(constraints, 0))


def _as_columns(scores: Any, count: int) -> Floats:
    values = np.asarray(scores, dtype=float)
    if values.ndim not in (1, 2) or len(values) != count:
        raise InputError(f"The function must give a row for each of {count} designs, not {values.shape}.")
    return values if values.ndim == 2 else values[:, None]
