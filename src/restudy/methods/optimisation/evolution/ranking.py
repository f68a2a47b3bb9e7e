"""Which designs are better: dominance, crowding and hypervolume."""

import moocore
import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.methods.optimisation.evolution.problems import Floats, Population, Rows


def pareto_ranks(objectives: Floats) -> Rows:
    """Number the fronts from 0. Front 0 is dominated by nothing, front 1 by front 0 alone, and so on."""
    if objectives.shape[1] == 1 or len(objectives) < 2:
        return np.unique(objectives[:, 0], return_inverse=True)[1]
    return moocore.pareto_rank(objectives).astype(np.intp)


def constrained_ranks(population: Population) -> Rows:
    """Rank feasible designs by their front, and after them the others by their total violation."""
    feasible = population.feasible
    ranks = np.empty(len(population), dtype=np.intp)
    ranks[feasible] = pareto_ranks(population.objectives[feasible])
    totals = population.violations[~feasible].sum(axis=1)
    ranks[~feasible] = feasible.sum() + np.unique(totals, return_inverse=True)[1]
    return ranks


def dominates(first: Population, second: Population) -> NDArray[np.bool_]:
    """Tell, row by row, whether the first is nearer to feasible or, both being feasible, dominates."""
    one, other = first.violations.sum(axis=1), second.violations.sum(axis=1)
    gaps = first.objectives - second.objectives
    return np.where(one + other > 0, one < other, (gaps <= 0).all(axis=1) & (gaps < 0).any(axis=1))


def crowding(objectives: Floats, fronts: Rows) -> Floats:
    """Measure the gap between each design's neighbours in its front. A front's ends get infinity."""
    room = np.zeros(len(fronts))
    for values in objectives.T:
        order = np.lexsort((values, fronts))
        line, ordered = values[order], fronts[order]
        first = np.concatenate([[True], ordered[1:] != ordered[:-1]])
        last = np.concatenate([first[1:], [True]])
        spans = (line[last] - line[first])[first.cumsum() - 1]
        gaps = np.empty(len(line))
        gaps[1:-1] = (line[2:] - line[:-2]) / np.where(spans > 0, spans, np.inf)[1:-1]
        gaps[first | last] = np.inf
        room[order] += gaps
    return room


def best_first(population: Population) -> Rows:
    """Order the rows as NSGA-II does: by rank, then the least crowded first. Copies of a score go last."""
    scores = np.column_stack([population.objectives, population.violations.sum(axis=1)])
    # The newest copy is the one kept, so that a search can drift across a plateau.
    order = np.lexsort((-np.arange(len(scores)), *scores.T))
    is_copy = np.concatenate([[False], (scores[order[1:]] == scores[order[:-1]]).all(axis=1)])
    ranks = constrained_ranks(population)
    ranks[order[is_copy]] += len(population)
    return np.lexsort((-crowding(population.objectives, ranks), ranks))


def thin_out(population: Population, size: int) -> Rows:
    """Pick rows by rank, and cut the last front as SPEA2 does: always the design nearest to another."""
    ranks = constrained_ranks(population)
    last = np.sort(ranks)[min(size, len(ranks)) - 1]
    sure, tied = np.flatnonzero(ranks < last), np.flatnonzero(ranks == last)
    points = population.objectives[tied]
    points = points / np.maximum(np.ptp(points, axis=0), 1e-300)
    distances = ((points[:, None] - points) ** 2).sum(axis=2)
    np.fill_diagonal(distances, np.inf)
    kept = np.ones(len(tied), dtype=bool)
    for _ in range(len(sure) + len(tied) - size):
        pair = np.unravel_index(distances.argmin(), distances.shape)
        dropped = min(pair, key=lambda row: np.sort(distances[row])[:3].tolist())
        kept[dropped], distances[dropped], distances[:, dropped] = False, np.inf, np.inf
    return np.concatenate([sure, tied[kept]])


def hypervolume(objectives: ArrayLike, reference: ArrayLike) -> float:
    """Measure the area, or volume, that lies between the points and a worse reference point.

    >>> hypervolume([[1, 3], [2, 2]], reference=[4, 4])
    5.0
    """
    points = np.asarray(objectives, dtype=float)
    return float(moocore.hypervolume(points, ref=reference)) if len(points) else 0.0
