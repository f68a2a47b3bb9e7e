"""Newton's method for models in which each observation involves only a few parameters."""

from collections.abc import Callable

import numpy as np

from restudy.methods.games.football.history import Floats, Integers

MAX_STEPS = 100
# The error after a step is about the square of its length.
LAST_STEP = 1e-5


def maximise(
    start: Floats,
    columns: Integers,
    signs: Floats,
    precision: Floats,
    likelihood: Callable[[Floats], tuple[float, Floats, Floats]],
) -> Floats:
    """Maximise a concave log-likelihood under normal priors centred on zero.

    Observation ``i`` depends on the sum of ``signs[i] * parameters[columns[i]]``. Given those sums,
    ``likelihood`` returns its value, and each observation's slope and downward curvature.
    """
    size = start.size
    pairs = (columns[:, :, None] * size + columns[:, None, :]).ravel()
    products = signs[:, :, None] * signs[:, None, :]

    def evaluate(parameters: Floats) -> tuple[float, Floats, Floats]:
        value, slope, curvature = likelihood((parameters[columns] * signs).sum(axis=1))
        return value - float(precision @ parameters**2) / 2, slope, curvature

    parameters = start
    value, slope, curvature = evaluate(parameters)
    for _ in range(MAX_STEPS):
        gradient = (
            np.bincount(columns.ravel(), (signs * slope[:, None]).ravel(), size) - precision * parameters
        )
        hessian = np.bincount(pairs, (products * curvature[:, None, None]).ravel(), size * size)
        step = np.linalg.solve(hessian.reshape(size, size) + np.diag(precision), gradient)
        with np.errstate(all="ignore"):
            while np.abs(step).max() > LAST_STEP and not (trial := evaluate(parameters + step))[0] >= value:
                step /= 2
        parameters = parameters + step
        if np.abs(step).max() <= LAST_STEP:
            return parameters
        value, slope, curvature = trial
    raise ArithmeticError(f"the fit did not converge in {MAX_STEPS} steps")
