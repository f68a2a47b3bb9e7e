"""Fit one candidate's constants to the error of a whole simulation."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from restudy.methods.models.process_models.kernel import Floats
from restudy.methods.models.process_models.optimisers import descend, evolve, lengths
from restudy.methods.models.process_models.scores import rrmse
from restudy.methods.models.process_models.system import MAX_SUBSTEPS, System, first_substeps
from restudy.methods.models.process_models.task import PARTS, TRAIN, Series

SEARCH_ROWS = 2000
STARTS = 6
_FLAT = 1e-5


class Objective:
    """A system's errors on the training rows, as a function of points in the unit cube.

    A positive range is spread evenly over its orders of magnitude, one from zero over its top two and
    the stretch below, and one that holds negative numbers linearly.
    """

    def __init__(self, system: System, rows: int | None = None) -> None:
        task = system.task
        self.system = system
        self._series: list[Series] = [
            series.head(int(np.flatnonzero(series.part == TRAIN)[:rows][-1]) + 1)
            for series in task.series
            if (series.part == TRAIN).any()
        ]
        self._measured = [np.isfinite(s.observed) & (s.part == TRAIN)[:, None] for s in self._series]
        observed = task.observed(TRAIN)
        self._scale = np.nanstd(observed, axis=0) * np.sqrt(max(sum(map(np.sum, self._measured)), 1))
        self.substeps = max(map(first_substeps, task.series))
        self._low, self._high = np.array(list(system.unknown.values())).reshape(-1, 2).T
        self._shift = np.where(self._low > 0, 0, np.where(self._low == 0, self._high / 100, np.nan))
        self._ends = self._stretch(self._low), self._stretch(self._high)

    def values(self, points: Floats) -> Floats:
        """Turn points into constants."""
        stretched = self._ends[0] + points * (self._ends[1] - self._ends[0])
        linear = np.isnan(self._shift)
        return np.where(linear, stretched, np.exp(np.where(linear, 0, stretched)) - self._shift)

    def point(self, values: Floats) -> Floats:
        """Turn constants into a point. NaN stays NaN."""
        stretched = self._stretch(np.clip(values, self._low, self._high))
        return np.clip((stretched - self._ends[0]) / (self._ends[1] - self._ends[0]), 0, 1)

    def residuals(self, points: Floats) -> Floats:
        """Return (measurement, point). A column's length is that point's RRMSE."""
        values, parts = self.values(points), []
        for series, measured in zip(self._series, self._measured, strict=True):
            gaps = self.system.run(series, values, self.substeps)
            gaps -= series.observed[..., None]
            gaps /= self._scale[:, None]
            parts.append(gaps.reshape(-1, len(points)) if measured.all() else gaps[measured])
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def errors(self, points: Floats) -> Floats:
        """Return each point's RRMSE, or infinity where it diverges."""
        return lengths(self.residuals(points))

    def _stretch(self, values: Floats) -> Floats:
        return np.where(np.isnan(self._shift), values, np.log(values + self._shift))


@dataclass(frozen=True)
class Fit:
    """A fitted candidate.

    Attributes
    ----------
    values
        The fitted constants, and any fitted initial value under its variable's name.
    errors
        The RRMSE on ``train``, ``validation`` and ``test``.
    """

    system: System
    values: dict[str, float]
    errors: dict[str, float]
    substeps: int

    @property
    def label(self) -> str:
        """The forms that were chosen."""
        return self.system.task.space.label(self.system.candidate)

    def equations(self) -> list[str]:
        """Write the equations with their fitted numbers."""
        return self.system.equations(self.values)

    def simulate(self) -> list[Floats]:
        """Simulate each series of the task, as (row, output)."""
        return [
            self.system.simulate(series, self.values, self.substeps) for series in self.system.task.series
        ]

    def undetermined(self) -> tuple[int, list[str]]:
        """Count the ways in which constants can move together and leave the fit as it is, and name them."""
        if not self.values:
            return 0, []
        objective = Objective(self.system, SEARCH_ROWS)
        objective.substeps = 8 * self.substeps  # or the integrator's jitter could pass for a slope
        point, nudges = objective.point(np.array(list(self.values.values()))), 1e-7 * np.eye(len(self.values))
        with np.errstate(all="ignore"):
            slopes = np.nan_to_num(objective.residuals(point + nudges) - objective.residuals(point - nudges))
        slopes /= np.maximum(np.linalg.norm(slopes, axis=0), 1e-300)
        sizes, directions = np.linalg.eigh(slopes.T @ slopes)
        flat = directions[:, sizes < _FLAT**2]
        involved = np.linalg.norm(flat, axis=1) > 0.01
        return flat.shape[1], [name for name, loose in zip(self.values, involved, strict=True) if loose]


def fit_system(
    system: System,
    *,
    population: int = 32,
    generations: int = 30,
    guess: Mapping[str, float] | None = None,
    rng: int | np.random.Generator = 0,
) -> Fit:
    """Fit a system's unknowns on the training rows.

    1. Differential evolution searches their ranges, on the first 2,000 rows of each series.
    2. Least squares descends from its best points, from the best of its first, scattered generation, and
       from the ``guess`` if there is one.
    3. The best end is polished on all rows, with shorter steps for as long as those change the simulation.
    """
    generator = np.random.default_rng(rng)
    whole, point = Objective(system), np.empty(0)
    with np.errstate(all="ignore"):
        if system.unknown:
            early = Objective(system, SEARCH_ROWS)
            for _ in range(3):
                members = generator.random((population, len(system.unknown)))
                evolved = evolve(early.errors, members, generations, generator)[:STARTS]
                if np.isfinite(early.errors(evolved[:1])[0]):
                    break
                early.substeps = min(4 * early.substeps, MAX_SUBSTEPS)
            starts = [evolved, evolve(early.errors, members, 0, generator)[:STARTS]]
            if guess:
                guessed = early.point(np.array([guess.get(name, np.nan) for name in system.unknown]))
                starts.append(np.where(np.isnan(guessed), evolved, guessed)[:2])
            whole.substeps = early.substeps
            point = _refine(whole, descend(early.residuals, np.vstack(starts)))
        values = dict(zip(system.unknown, whole.values(point).tolist(), strict=True))
        simulated = [system.simulate(series, values, whole.substeps) for series in system.task.series]
        errors = {name: rrmse(system.task, simulated, part) for part, name in enumerate(PARTS)}
    return Fit(system, values, errors, whole.substeps)


def _refine(objective: Objective, point: Floats) -> Floats:
    """Polish, halving the step until the integrator's own error is small beside the model's."""
    for _ in range(4):
        point = descend(objective.residuals, point[None])
        coarse = objective.residuals(point[None])
        objective.substeps *= 2
        change = np.linalg.norm(objective.residuals(point[None]) - coarse)
        if change < max(0.1 * np.linalg.norm(coarse), 1e-4) or objective.substeps > MAX_SUBSTEPS:
            objective.substeps //= 2
            break
    return point
