"""Search a cheap model for the most promising design, pay for it, refit, and repeat."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.stats import qmc

from restudy.errors import InputError
from restudy.methods.optimisation.evolution import Box, Population, Problem, nsga2, search
from restudy.methods.optimisation.evolution.problems import Floats
from restudy.methods.optimisation.surrogates.kriging import Kriging, log_expected_improvement

Score = Callable[[Floats], Floats]
Searcher = Callable[[Score, Box, Floats, np.random.Generator], Floats]
WALKERS = 40
STEPS = 25
_BARRED = 1e15


def latin_hypercube(box: Box, count: int, *, rng: Any) -> Floats:
    """Draw designs that cover each variable's range evenly."""
    return box.from_unit(qmc.LatinHypercube(len(box.low), seed=np.random.default_rng(rng)).random(count))


def anneal(score: Score, box: Box, known: Floats, generator: np.random.Generator) -> Floats:
    """Minimise a score by simulated annealing, in many walks at once. Some start from ``known`` designs."""
    points = generator.random((WALKERS, len(box.low)))
    points[: len(known)] = box.to_unit(known).clip(0, 1)
    scores = score(box.from_unit(points))
    lowest, best = scores.min(), points[scores.argmin()].copy()
    heat = np.quantile(scores, 0.25) - lowest
    for stride in np.geomspace(0.5, 0.01, STEPS):
        moved = generator.random(points.shape) < max(0.25, 1.5 / points.shape[1])
        trials = (points + moved * generator.normal(0, stride, points.shape)).clip(0, 1)
        tried = score(box.from_unit(trials))
        taken = tried < scores + heat * stride**2 * generator.exponential(size=WALKERS)
        points[taken], scores[taken] = trials[taken], tried[taken]
        if tried.min() < lowest:
            lowest, best = tried.min(), trials[tried.argmin()]
    return box.from_unit(best)


def evolve(score: Score, box: Box, known: Floats, generator: np.random.Generator) -> Floats:
    """Minimise a score by a genetic algorithm, with as many tries as :func:`anneal`."""
    steps = nsga2(Problem(score, box), WALKERS, rng=generator, start=box.repair(known.copy()))
    return search(steps, WALKERS * (STEPS + 1)).front.designs[0]


def promise(model: Any, tried: Floats) -> Score:
    """Return the score to minimise on a fitted model: by expected improvement for Kriging, else by value.

    Points that were ``tried`` already are barred.
    """
    seen = {point.tobytes() for point in tried + 0.0}
    best = model.predict(model.points_).min() if isinstance(model, Kriging) else None

    def score(points: Floats) -> Floats:
        if best is None:
            scores = model.predict(points)
        else:
            mean, deviation = model.forecast(points)
            scores = -log_expected_improvement(mean, deviation, best)
        return np.where([point.tobytes() in seen for point in points + 0.0], _BARRED, scores)

    return score


def leaders(designs: Floats, values: Floats) -> Floats:
    """Return the few best designs, from which a search of the surrogate starts in part."""
    return designs[np.argsort(values, kind="stable")[: WALKERS // 8]]


def minimise(
    problem: Problem, budget: int, *, start: int, model: Any = None, searcher: Searcher = anneal, rng: Any
) -> Population:
    """Spend ``budget`` evaluations on a costly function with one objective, and return them in order.

    Parameters
    ----------
    start
        How many of them go to a Latin hypercube.
    model
        Any regressor, fitted anew at each step. By default :class:`Kriging`, with expected improvement.
    searcher
        :func:`anneal` or :func:`evolve`.
    """
    box = problem.space
    if not isinstance(box, Box) or not 2 <= start <= budget:
        raise InputError("A surrogate search needs a Box, and a start of at least 2 within its budget.")
    generator, model = np.random.default_rng(rng), Kriging(warm_start=True) if model is None else model
    tried = problem.evaluate(latin_hypercube(box, start, rng=generator))
    if tried.objectives.shape[1] != 1 or tried.violations.size:
        raise InputError("A surrogate search takes one objective and no constraints.")
    while len(tried) < budget:
        points, values = box.to_unit(tried.designs), tried.objectives[:, 0]
        score = _on_designs(promise(model.fit(points, values), points), box)
        tried += problem.evaluate(searcher(score, box, leaders(tried.designs, values), generator)[None])
    return tried


def _on_designs(score: Score, box: Box) -> Score:
    return lambda designs: score(box.to_unit(designs))
