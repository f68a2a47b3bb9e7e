"""Spaces of designs, each with its crossover and mutation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from restudy.errors import InputError
from restudy.methods.optimisation.evolution.problems import Designs, Floats

CROSSOVER_INDEX = 15
MUTATION_INDEX = 20


class Box:
    """Real or whole numbers between bounds, bred by simulated binary crossover and polynomial mutation.

    Parameters
    ----------
    low, high
        Each variable's bounds, both included.
    integer
        Whether the variables, or each of them, take whole values only. Designs are floats all the same.
    crossover
        The chance that a pair is crossed.
    mutation
        The chance that a variable mutates. By default one variable in a design does, on average.
    """

    def __init__(
        self,
        low: ArrayLike,
        high: ArrayLike,
        *,
        integer: ArrayLike = False,
        crossover: float = 0.9,
        mutation: float | None = None,
    ) -> None:
        self.low, self.high = (np.array(end, float, ndmin=1) for end in np.broadcast_arrays(low, high))
        self.integer = np.broadcast_to(np.asarray(integer, dtype=bool), self.low.shape)
        self.low[self.integer] = np.ceil(self.low[self.integer])
        self.high[self.integer] = np.floor(self.high[self.integer])
        if (bad := ~(np.isfinite([self.low, self.high]).all(axis=0) & (self.low <= self.high))).any():
            at = bad.argmax()
            raise InputError(
                f"Variable {at + 1} runs from {self.low[at]:g} to {self.high[at]:g}. "
                "Bounds must be finite, with the lower one first."
            )
        self.crossover = crossover
        self.mutation = min(0.5, 1 / len(self.low)) if mutation is None else mutation
        # Half a step beyond each bound gives the end values of an integer their fair share.
        self._start, self._width = self.low - self.integer / 2, self.high - self.low + self.integer

    def from_unit(self, points: Floats) -> Floats:
        """Turn points of the unit cube into designs."""
        return self.repair(self._start + points * self._width)

    def to_unit(self, designs: Floats) -> Floats:
        """Turn designs into points of the unit cube."""
        return (designs - self._start) / np.where(self._width > 0, self._width, 1)

    def repair(self, designs: Floats) -> Floats:
        """Round the integers and move every value within its bounds, in place."""
        if self.integer.any():
            np.rint(designs, out=designs, where=self.integer)
        return np.clip(designs, self.low, self.high, out=designs)

    def sample(self, count: int, generator: np.random.Generator) -> Floats:
        """Draw designs uniformly."""
        return self.from_unit(generator.random((count, len(self.low))))

    def breed(self, mothers: Floats, fathers: Floats, generator: np.random.Generator) -> Floats:
        """Give one child for each pair of rows."""
        children = np.array(mothers, dtype=float, order="C")
        genes = children.reshape(-1)
        paired = generator.random((len(children), 1)) < self.crossover
        crossed = np.flatnonzero(paired & generator.integers(2, size=children.shape, dtype=bool))
        own, other = genes[crossed], fathers.reshape(-1)[crossed]
        # One draw gives both the side of the parents' midpoint and the distance from it.
        draw = generator.uniform(-1, 1, len(crossed))
        size = np.abs(draw)
        spread = np.where(size <= 0.5, 2 * size, 0.5 / (1 - size + 1e-16)) ** (1 / (CROSSOVER_INDEX + 1))
        genes[crossed] = (own + other + np.copysign(spread, draw) * (own - other)) / 2

        mutated = generator.choice(genes.size, generator.binomial(genes.size, self.mutation), replace=False)
        columns, draw = mutated % len(self.low), generator.uniform(-1, 1, len(mutated))
        step = (1 - np.abs(draw) ** (1 / (MUTATION_INDEX + 1))) * self._width[columns]
        # A step of less than one would be rounded away.
        genes[mutated] += np.copysign(np.maximum(step, self.integer[columns]), draw)
        return self.repair(children)


@dataclass(frozen=True)
class Permutations:
    """Orders of the numbers below ``length``, bred by order crossover and by moving one item."""

    length: int
    crossover: float = 0.9
    mutation: float = 0.5

    def sample(self, count: int, generator: np.random.Generator) -> Designs:
        """Draw orders uniformly."""
        return generator.permuted(np.tile(np.arange(self.length), (count, 1)), axis=1)

    def breed(self, mothers: Designs, fathers: Designs, generator: np.random.Generator) -> Designs:
        """Keep a stretch of each mother in its place, and fill the rest in the father's order."""
        count, places = len(mothers), np.arange(self.length)
        start, stop = np.sort(generator.integers(self.length + 1, size=(2, count, 1)), axis=0)
        kept = ((start <= places) & (places < stop)) | (generator.random((count, 1)) >= self.crossover)
        taken = np.empty_like(kept)
        np.put_along_axis(taken, mothers, kept, axis=1)
        children = mothers.copy()
        children[~kept] = fathers[~np.take_along_axis(taken, fathers, axis=1)]

        keys = np.tile(places + 0.5, (count, 1))
        moving = np.flatnonzero(generator.random(count) < self.mutation)
        origin = generator.integers(self.length, size=len(moving))
        keys[moving, origin] = generator.integers(self.length + 1, size=len(moving))
        return np.take_along_axis(children, keys.argsort(axis=1, kind="stable"), axis=1)
