"""The relative root mean squared error, RRMSE: 0 is perfect, and 1 is no better than the mean."""

from collections.abc import Sequence

import numpy as np

from restudy.methods.models.process_models.kernel import Floats
from restudy.methods.models.process_models.task import TEST, TRAIN, Task
from restudy.toolkit.intervals import Estimate, Seed, bootstrap

BLOCKS = 10


def rrmse(task: Task, simulated: Sequence[Floats], part: int) -> float:
    """Score a simulation of each series on one part: 0 for training, 1 for validation, 2 for test.

    Each output is measured against its own spread in that part, or in training if it has none there.
    A simulation that diverges scores infinity.
    """
    squares, counts = _squares(task, simulated, part)
    return float(np.sqrt(squares.sum() / counts.sum()))


def held_out_error(task: Task, simulated: Sequence[Floats], *, rng: Seed) -> Estimate:
    """Give the test RRMSE with an interval. Errors come in runs, so ten stretches of time are resampled."""
    return _resample(task, [simulated], [1], rng)


def held_out_lead(task: Task, better: Sequence[Floats], worse: Sequence[Floats], *, rng: Seed) -> Estimate:
    """Estimate how much lower one simulation's test RRMSE is than another's, on the same stretches."""
    return _resample(task, [better, worse], [-1, 1], rng)


def _resample(task: Task, runs: list[Sequence[Floats]], signs: list[int], rng: Seed) -> Estimate:
    squares, (counts, *_) = zip(*(_squares(task, simulated, TEST) for simulated in runs), strict=True)
    blocks = np.arange(len(counts)) * min(BLOCKS, len(counts)) // len(counts)
    sums, sizes = np.array([np.bincount(blocks, run) for run in squares]), np.bincount(blocks, counts)
    if not np.isfinite(sums).all():
        return Estimate(float(signs @ sums.sum(axis=1)), np.nan, np.nan)
    return bootstrap(
        lambda at: signs @ np.sqrt(sums[:, at].sum(axis=1) / sizes[at].sum()), range(len(sizes)), rng=rng
    )


def _squares(task: Task, simulated: Sequence[Floats], part: int) -> tuple[Floats, Floats]:
    """For each measured row, the sum of its relative squared errors, and their number."""
    observed = task.observed(part)
    measured = np.isfinite(observed)
    varies = np.fmax.reduce(observed) > np.fmin.reduce(observed)
    variance = np.nanvar(task.observed(TRAIN), axis=0)
    variance[varies] = np.nanvar(observed[:, varies], axis=0)
    with np.errstate(all="ignore"):
        squares = (task.rows(part, simulated) - observed) ** 2 / variance
        squares = np.where(measured, np.where(np.isnan(squares), np.inf, squares), 0).sum(axis=1)
    return squares[measured.any(axis=1)], measured.sum(axis=1)[measured.any(axis=1)]
