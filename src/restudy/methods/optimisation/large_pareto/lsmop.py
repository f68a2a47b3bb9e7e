"""The nine large-scale test problems of Cheng and others, with two objectives and integer variables."""

from typing import Any

import numpy as np
from numba import njit

from restudy.errors import InputError
from restudy.methods.optimisation.evolution.problems import Designs, Floats, Rows
from restudy.methods.optimisation.large_pareto.searches import Integers

POSITIONS = 1000
BLOCKS = 5
SPHERE, LARGEST, ROSENBROCK, RASTRIGIN, GRIEWANK, ACKLEY = range(6)
_BASES = {
    1: (SPHERE, SPHERE),
    2: (GRIEWANK, LARGEST),
    3: (RASTRIGIN, ROSENBROCK),
    4: (ACKLEY, GRIEWANK),
    5: (SPHERE, SPHERE),
    6: (ROSENBROCK, LARGEST),
    7: (ACKLEY, ROSENBROCK),
    8: (GRIEWANK, SPHERE),
    9: (SPHERE, ACKLEY),
}


class Lsmop:
    """LSMOP ``number``, as a problem's function.

    The first variable, from 0 to 1,000, is the place along the front. The others run from 0 to 10.
    """

    def __init__(self, number: int, variables: int) -> None:
        if number not in _BASES or variables < 40:
            raise InputError("LSMOP has the numbers 1 to 9, and needs at least 40 variables.")
        self.number = number
        self.space = Integers(np.zeros(variables), np.append(POSITIONS, np.full(variables - 1, 10)))
        along = np.arange(1, variables + 1) / variables
        self._linkage = 1 + (along if number <= 4 else np.cos(np.pi / 2 * along))
        # The two shares are successive values of the logistic map.
        shares = np.array([0.342, 3.8 * 0.342 * (1 - 0.342)])
        lengths = (shares / shares.sum() * (variables - 1) / BLOCKS).astype(np.intp)
        self._edges = np.cumsum([1, *np.repeat(lengths, BLOCKS)])
        self._sizes, self._bases = lengths * BLOCKS, np.repeat(_BASES[number], BLOCKS)

    def __call__(self, designs: Designs) -> Floats:
        designs = np.ascontiguousarray(designs, dtype=np.int16)
        return self._objectives(designs[:, 0], _blocks(designs, self._linkage, self._edges, self._bases))

    def neighbours(self, design: Designs, places: Rows, values: Designs) -> Floats:
        """Score designs that each differ from ``design`` in one place, redoing only that place's block."""
        changes = (design.astype(np.int16), places, values.astype(np.int16))
        blocks = _changed_blocks(*changes, self._linkage, self._edges, self._bases)
        return self._objectives(np.where(places == 0, values, design[0]), blocks)

    def true_front(self) -> Floats:
        """Return the front that real variables could reach. Integers fall a little short of it."""
        points = self._objectives(np.arange(POSITIONS + 1), np.zeros((POSITIONS + 1, 2 * BLOCKS)))
        return points[points[:, 1] == np.minimum.accumulate(points[:, 1])] if self.number == 9 else points

    def _objectives(self, first: Any, blocks: Floats) -> Floats:
        x = first / POSITIONS
        one, two = (blocks.reshape(-1, 2, BLOCKS).sum(axis=2) / self._sizes).T
        if self.number <= 4:
            return np.column_stack([(1 + one) * x, (1 + two) * (1 - x)])
        if self.number <= 8:
            return np.column_stack(
                [(1 + one + two) * np.cos(np.pi / 2 * x), (1 + two) * np.sin(np.pi / 2 * x)]
            )
        return np.column_stack([x, 2 * (2 + one + two) - x * (1 + np.sin(3 * np.pi * x))])


@njit(cache=True)
def _block(design: Designs, linkage: Floats, start: int, stop: int, base: int) -> float:
    shift, count = 10 * design[0] / POSITIONS, stop - start
    squares, other, product, previous = 0.0, 0.0, 1.0, 0.0
    for at in range(start, stop):
        y = linkage[at] * design[at] - shift
        squares += y * y
        if base == LARGEST:
            other = max(other, abs(y))
        elif base == ROSENBROCK:
            if at > start:
                other += 100 * (previous * previous - y) ** 2 + (previous - 1) ** 2
            previous = y
        elif base == GRIEWANK:
            # A product this small no longer shows in the result.
            if abs(product) > 1e-20:
                product *= np.cos(y / np.sqrt(at - start + 1))
        elif base != SPHERE:
            other += np.cos(2 * np.pi * y)
    if base == RASTRIGIN:
        return squares + 10 * (count - other)
    if base == GRIEWANK:
        return squares / 4000 - product + 1
    if base == ACKLEY:
        return 20 - 20 * np.exp(-0.2 * np.sqrt(squares / count)) - np.exp(other / count) + np.e
    return squares if base == SPHERE else other


@njit(cache=True)
def _blocks(designs: Designs, linkage: Floats, edges: Rows, bases: Rows) -> Floats:
    blocks = np.empty((len(designs), len(bases)))
    for row in range(len(designs)):
        for block in range(len(bases)):
            blocks[row, block] = _block(designs[row], linkage, edges[block], edges[block + 1], bases[block])
    return blocks


@njit(cache=True)
def _changed_blocks(
    design: Designs, places: Rows, values: Designs, linkage: Floats, edges: Rows, bases: Rows
) -> Floats:
    blocks = np.empty((len(places), len(bases)))
    for block in range(len(bases)):
        start, stop = edges[block], edges[block + 1]
        unchanged = _block(design, linkage, start, stop, bases[block])
        for row in range(len(places)):
            place, blocks[row, block] = places[row], unchanged
            if place == 0 or start <= place < stop:
                before, design[place] = design[place], values[row]
                blocks[row, block] = _block(design, linkage, start, stop, bases[block])
                design[place] = before
    return blocks
