"""Fuzzy sets on a line, and the ways to reduce one to a single number."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from restudy.errors import InputError

Floats = NDArray[np.float64]
Shape = Literal["triangle", "trapezoid", "bell", "gaussian", "sigmoid"]
Defuzzifier = Literal["centroid", "mean_of_maxima", "smallest_of_maxima", "largest_of_maxima"]

PARAMETERS: dict[str, tuple[str, ...]] = {
    "triangle": ("left", "peak", "right"),
    "trapezoid": ("left", "left top", "right top", "right"),
    "bell": ("width", "slope", "centre"),
    "gaussian": ("width", "centre"),
    "sigmoid": ("slope", "centre"),
}
GRID_POINTS = 1001


@dataclass(frozen=True)
class FuzzySet:
    """The meaning of a word such as *high*: call it to learn how well values fit, from 0 to 1.

    Parameters
    ----------
    shape, parameters
        ``triangle`` (left, peak, right), ``trapezoid`` (its four corners), ``bell`` (width, slope,
        centre), ``gaussian`` (width, centre) or ``sigmoid`` (slope, centre). The order is MATLAB's.

    Examples
    --------
    >>> float(FuzzySet.triangle(170, 210, 280)(179))
    0.225
    """

    shape: Shape
    parameters: tuple[float, ...]

    def __post_init__(self) -> None:
        if self.shape not in PARAMETERS:
            raise InputError(f"{self.shape!r} is not a shape. Choose from {', '.join(PARAMETERS)}")
        names, numbers = PARAMETERS[self.shape], self.parameters
        if len(numbers) != len(names) or not np.isfinite(numbers).all():
            raise InputError(f"a {self.shape} needs {len(names)} numbers: {', '.join(names)}")
        if self.corners and (list(numbers) != sorted(numbers) or numbers[0] == numbers[-1]):
            raise InputError(f"the corners of a {self.shape} must rise from left to right")
        if self.shape in ("bell", "gaussian") and min(numbers[:-1]) <= 0:
            raise InputError(f"the {' and '.join(names[:-1])} of a {self.shape} must be above 0")
        if self.shape == "sigmoid" and numbers[0] == 0:
            raise InputError("the slope of a sigmoid cannot be 0")

    @classmethod
    def triangle(cls, left: float, peak: float, right: float) -> Self:
        """Make the commonest shape. A peak at either end gives a right triangle."""
        return cls("triangle", (left, peak, right))

    @property
    def corners(self) -> tuple[float, ...]:
        """Where a straight-sided set bends. A smooth set has none."""
        return self.parameters if self.shape in ("triangle", "trapezoid") else ()

    @property
    def span(self) -> tuple[float, float]:
        """The stretch outside which membership no longer changes, or hardly does."""
        if self.corners:
            return self.corners[0], self.corners[-1]
        first, centre = self.parameters[0], self.parameters[-1]
        reach = 8 / abs(first) if self.shape == "sigmoid" else 4 * first
        return centre - reach, centre + reach

    def __call__(self, values: ArrayLike) -> Floats:
        x = np.asarray(values, dtype=float)
        if self.corners:
            left, *top, right = self.corners
            rising = (x - left) / (top[0] - left) if top[0] > left else 1.0 * (x >= left)
            falling = (right - x) / (right - top[-1]) if right > top[-1] else 1.0 * (x <= right)
            return np.minimum(np.maximum(np.minimum(rising, falling), 0), 1)
        first, offset = self.parameters[0], x - self.parameters[-1]
        if self.shape == "sigmoid":
            return expit(first * offset)
        with np.errstate(over="ignore"):  # far from the centre, infinity gives the right answer: 0
            if self.shape == "gaussian":
                return np.exp(-0.5 * (offset / first) ** 2)
            return 1 / (1 + np.abs(offset / first) ** (2 * self.parameters[1]))


def sample_points(sets: Iterable[FuzzySet], low: float, high: float) -> Floats:
    """Return an even grid from ``low`` to ``high``, plus the sets' corners, so that no peak is missed."""
    corners = np.array([corner for fuzzy_set in sets for corner in fuzzy_set.corners])
    # A point on either side of each corner keeps a vertical edge vertical.
    near = np.concatenate([corners + shift * (high - low) for shift in (-1e-9, 0, 1e-9)])
    return np.union1d(np.linspace(low, high, GRID_POINTS), near[(low < near) & (near < high)])


def integration_weights(points: Floats) -> tuple[Floats, Floats]:
    """Return the weights that sum samples, joined by straight lines, to their area and their moment."""
    before, after = np.diff(points, prepend=points[0]), np.diff(points, append=points[-1])
    area = (before + after) / 2
    return area, area * points + (after**2 - before**2) / 6


def defuzzify(points: ArrayLike, membership: ArrayLike, method: Defuzzifier = "centroid") -> Floats:
    """Reduce sampled fuzzy sets to one number each. An empty set gives NaN.

    Parameters
    ----------
    points : array of shape (points,)
        Rising places on the line. Membership is taken to be straight between them.
    membership : array of shape (..., points)
    method
        The centre of the area, or the mean, smallest or largest of the places where the set is highest.

    Examples
    --------
    A right triangle balances a third of the way along, not half.

    >>> float(defuzzify([0, 3], [1, 0]))
    1.0
    """
    x, membership = np.asarray(points, dtype=float), np.asarray(membership, dtype=float)
    area, moment = integration_weights(x)
    with np.errstate(invalid="ignore"):
        if method == "centroid":
            return membership @ moment / (membership @ area)
        height = membership.max(axis=-1, keepdims=True)
        highest = membership >= height * (1 - 1e-12)
        places = {
            "mean_of_maxima": lambda: highest @ (area * x) / (highest @ area),
            "smallest_of_maxima": lambda: x[highest.argmax(axis=-1)],
            "largest_of_maxima": lambda: x[::-1][highest[..., ::-1].argmax(axis=-1)],
        }[method]()
    return np.where(height[..., 0] > 0, places, np.nan)
