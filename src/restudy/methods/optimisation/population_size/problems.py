"""Problems with a yardstick: two of Ma and Wang's constrained test problems, and the user's own."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from restudy.methods.optimisation.evolution import Box, Formulas, Population, Problem, nsga2, search
from restudy.methods.optimisation.evolution.problems import Floats

VARIABLES = 15
MARGIN = 0.1

_EXAMPLE = """\
# A disc brake that is light and stops quickly (Osyczka and Kundu, 1995).
inner from 55 to 80  # radius in mm
outer from 75 to 110
force from 1000 to 3000  # N
surfaces from 2 to 20 integer

squares = outer^2 - inner^2
cubes = outer^3 - inner^3
minimise mass = 4.9e-5 * squares * (surfaces - 1)  # kg
minimise stopping_time = 9.82e6 * squares / (force * surfaces * cubes)  # s

subject to outer - inner >= 20
subject to 2.5 * (surfaces + 1) <= 30
subject to force / (pi * squares) <= 0.4
subject to 2.22e-3 * force * cubes / squares^2 <= 1
subject to 2.66e-2 * force * surfaces * cubes / squares >= 900
"""


@dataclass(frozen=True, eq=False)
class Task:
    """A problem with the best trade-offs known for it, of shape (design, 2)."""

    problem: Problem
    best: Floats

    @property
    def reference(self) -> Floats:
        """The corner of the hypervolume: a tenth of the known front's range beyond its worst values."""
        worst, extent = self.best.max(axis=0), np.ptp(self.best, axis=0)
        return worst + MARGIN * np.where(extent > 0, extent, np.maximum(abs(worst), 1e-9))


def _mw1_distance(x: Floats) -> Floats:
    offsets = x[:, 1:] ** (VARIABLES - 2) - 0.5 - np.arange(1, VARIABLES) / (2 * VARIABLES)
    return VARIABLES - np.exp(-10 * offsets**2).sum(axis=1)


def _mw1_scores(position: Floats, distance: Floats) -> tuple[Floats, Floats]:
    second = distance - 0.85 * position
    ripple = 0.5 * (np.sin(2 * np.pi * 2**0.5 * (second - position)) ** 2) ** 4
    return np.column_stack([position, second]), position + second - 1 - ripple


def _mw3_distance(x: Floats) -> Floats:
    return 1 + 2 * ((x[:, 1:] + (x[:, :-1] - 0.5) ** 2 - 1) ** 2).sum(axis=1)


def _mw3_scores(position: Floats, distance: Floats) -> tuple[Floats, Floats]:
    ripple = np.sin(0.75 * np.pi * 2**0.5 * (distance - 2 * position)) ** 2
    limits = [distance - 1.05 - 0.45 * ripple**3, 0.85 - distance + 0.3 * ripple]
    return np.column_stack([position, distance - position]), np.column_stack(limits)


_BENCHMARKS: dict[str, tuple[Callable[..., Floats], Callable[..., tuple[Floats, Floats]]]] = {
    "MW1": (_mw1_distance, _mw1_scores),
    "MW3": (_mw3_distance, _mw3_scores),
}


def benchmark(name: str) -> Task:
    """Return ``MW1`` or ``MW3``, each with 15 variables, and its true front as found on a fine grid."""
    distance, scores = _BENCHMARKS[name]
    box = Box(np.zeros(VARIABLES), 1)
    grid = np.array(np.meshgrid(np.linspace(0, 1, 1000), np.linspace(1, 1.16, 160))).reshape(2, -1).T
    best = Problem(lambda points: scores(*points.T), box).evaluate(grid).front()
    return Task(Problem(lambda x: scores(x[:, 0], distance(x)), box), best.objectives)


def pilot(formulas: Formulas, size: int, generations: int, *, rng: Any) -> tuple[Task, Population]:
    """Search a user's problem once, to learn the range of its trade-offs. Refuse it if none is feasible."""
    low, high, whole = zip(*formulas.variables.values(), strict=True)
    problem = Problem(formulas, Box(low, high, integer=whole))
    found = search(nsga2(problem, size, rng=rng), size * generations)
    if not len(found.front):
        raise formulas.infeasible(found.population)
    return Task(problem, found.front.objectives), found.front


def write_example(folder: Path) -> None:
    """Write ``problem.txt``: the design of a disc brake."""
    (folder / "problem.txt").write_text(_EXAMPLE, encoding="utf-8")
