"""Two rivals that know no physics: the training mean, and a polynomial in the recent past."""

from itertools import combinations_with_replacement, product

import numpy as np
from numba import njit
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from restudy.methods.models.process_models.kernel import Floats
from restudy.methods.models.process_models.scores import rrmse
from restudy.methods.models.process_models.task import TRAIN, VALIDATION, Task

_MAX_FITTED_ROWS = 20_000


def training_mean(task: Task) -> list[Floats]:
    """Predict each output's mean over the training rows."""
    mean = np.nanmean(task.observed(TRAIN), axis=0)
    return [np.broadcast_to(mean, series.observed.shape) for series in task.series]


def polynomial_narx(task: Task) -> list[Floats]:
    """Simulate a polynomial NARX model, the usual black box, for one evenly sampled input and output.

    It maps the last few inputs and outputs to the next output, and then runs on its own outputs. Its
    memory (2 or 4 rows) and degree (1 to 3) are chosen on the validation rows. It may
    not stray from the range of the training rows by more than a quarter of that range.
    """
    runs = [_narx(task, lags, degree) for lags, degree in product((2, 4), (1, 2, 3))]
    return min(runs, key=lambda simulated: rrmse(task, simulated, VALIDATION))


def _narx(task: Task, lags: int, degree: int) -> list[Floats]:
    (name,) = task.inputs
    # A term multiplies ``degree`` of these: 1, the past outputs, and the inputs up to the present one.
    # Products of different values are left out, since with them a free run tends to explode.
    products = combinations_with_replacement(range(2 * lags + 2), degree)
    terms = np.array([term for term in products if len(set(term) - {0}) <= 1])
    windows = []
    for series in task.series:
        past = [sliding_window_view(x, lags + 1) for x in (series.observed[:, 0], series.inputs[name])]
        windows.append(np.hstack(past)[series.part[lags:] == TRAIN])
    rows = np.concatenate(windows)[:_MAX_FITTED_ROWS]
    factors = np.vstack([np.ones(len(rows)), np.delete(rows, lags, axis=1).T])
    design = np.array([factors[term].prod(axis=0) for term in terms]).T
    scale = np.linalg.norm(design, axis=0)
    weights = np.linalg.lstsq(design / scale, rows[:, lags])[0] / scale
    seen = task.observed(TRAIN)
    limits = (seen.min() - np.ptp(seen) / 4, seen.max() + np.ptp(seen) / 4)
    return [
        _free_run(terms, weights, one.inputs[name].copy(), one.observed[:lags, 0].copy(), limits)[:, None]
        for one in task.series
    ]


@njit(cache=True)
def _free_run(
    terms: NDArray[np.intp], weights: Floats, inputs: Floats, first: Floats, limits: tuple[float, float]
) -> Floats:
    lags = len(first)
    outputs, factors = np.zeros(len(inputs)), np.ones(2 * lags + 2)
    for row in range(lags):
        outputs[row] = first[row]
    for row in range(lags, len(inputs)):
        for lag in range(lags):
            factors[1 + lag], factors[1 + lags + lag] = outputs[row - lags + lag], inputs[row - lags + lag]
        factors[-1] = inputs[row]
        for term in range(len(terms)):
            value = weights[term]
            for place in range(terms.shape[1]):
                value *= factors[terms[term, place]]
            outputs[row] += value
        outputs[row] = min(max(outputs[row], limits[0]), limits[1])
    return outputs
