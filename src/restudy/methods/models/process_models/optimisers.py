"""Two optimisers in the unit cube that try many points in each call, as suits the integrator."""

from collections.abc import Callable

import numpy as np

from restudy.methods.models.process_models.kernel import Floats

CROSSOVER = 0.9
MAX_STEPS = 60
_NUDGE = 1e-7
_LONGEST_STEP = 0.2
_STEPS_PER_HEAT = 6


def lengths(residuals: Floats) -> Floats:
    """Return the length of each column, or infinity where it is not a sane number."""
    squares = np.einsum("ij,ij->j", residuals, residuals)
    return np.sqrt(np.where(squares < 1e30, squares, np.inf))


def evolve(
    errors: Callable[[Floats], Floats], members: Floats, generations: int, generator: np.random.Generator
) -> Floats:
    """Improve a population by differential evolution, rand/1/bin, and return it with the best first."""
    size, unknowns = members.shape
    scores = errors(members)
    for _ in range(generations):
        others = (generator.random((size, size)) + np.eye(size)).argsort(axis=1)[:, :3]
        base, first, second = members[others.T]
        mutants = base + generator.uniform(0.4, 0.9, (size, 1)) * (first - second)
        inside = np.clip(mutants, 0, 1)
        mutants = np.where(mutants == inside, mutants, (base + inside) / 2)
        crossed = generator.random(members.shape) < CROSSOVER
        crossed[np.arange(size), generator.integers(unknowns, size=size)] = True
        trials = np.where(crossed, mutants, members)
        trial_scores = errors(trials)
        better = trial_scores <= scores
        members, scores = np.where(better[:, None], trials, members), np.minimum(scores, trial_scores)
    return members[scores.argsort(kind="stable")]


def descend(residuals: Callable[[Floats], Floats], points: Floats) -> Floats:
    """Race Levenberg-Marquardt descents from several points, and return the best end.

    ``residuals`` maps (point, coordinate) to (measurement, point). Every few steps the worse half drops out.
    """
    errors, gradients, curvatures = _linearise(residuals, points)
    points, damping = points.copy(), np.full(len(points), 1e-2)
    racing = np.flatnonzero(np.isfinite(errors))
    for step in range(1, MAX_STEPS + 1):
        if not len(racing):
            break
        trials = _step(points[racing], gradients[racing], curvatures[racing], damping[racing])
        tried = _linearise(residuals, trials)
        gain = errors[racing] - tried[0]
        for kept, new in zip((points, errors, gradients, curvatures), (trials, *tried), strict=True):
            kept[racing[gain > 0]] = new[gain > 0]
        settled = (abs(gain) <= 2e-5 * errors[racing]) | (damping[racing] > 1e3) | (errors[racing] < 1e-7)
        damping[racing] = np.maximum(damping[racing] * np.where(gain > 0, 0.2, 8), 1e-12)
        racing = racing[~settled]
        if step % _STEPS_PER_HEAT == 0:
            racing = racing[errors[racing].argsort(kind="stable")][: (len(racing) + 1) // 2]
    return points[errors.argmin()]


def _linearise(residuals: Callable[[Floats], Floats], points: Floats) -> tuple[Floats, Floats, Floats]:
    count, unknowns = points.shape
    nudged = points[:, None] + _NUDGE * np.eye(unknowns + 1, unknowns, -1)
    gaps = residuals(nudged.reshape(-1, unknowns)).reshape(-1, count, unknowns + 1).transpose(1, 2, 0).copy()
    gaps[:, 1:] -= gaps[:, :1]
    products = gaps @ gaps.transpose(0, 2, 1)
    errors = np.where((abs(products) < 1e30).all(axis=(1, 2)), np.sqrt(products[:, 0, 0]), np.inf)
    return errors, products[:, 1:, 0] / _NUDGE, products[:, 1:, 1:] / _NUDGE**2


def _step(points: Floats, gradients: Floats, curvatures: Floats, damping: Floats) -> Floats:
    # A coordinate that presses against its bound sits this step out.
    free = ~(((points <= 0) & (gradients > 0)) | ((points >= 1) & (gradients < 0)))
    curvatures = curvatures * free[:, None] * free[..., None]
    ridge = damping * np.einsum("sii->s", curvatures) / points.shape[1] + 1e-30
    systems = curvatures + ridge[:, None, None] * np.eye(points.shape[1])
    steps = np.linalg.solve(systems, (gradients * free)[..., None])[..., 0]
    steps /= np.maximum(abs(steps).max(axis=1, keepdims=True) / _LONGEST_STEP, 1)
    return np.clip(points - steps, 0, 1)
