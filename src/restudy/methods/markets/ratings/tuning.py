"""Choose a factorisation's rank and penalties by weighted cross-validation."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from restudy.errors import InputError
from restudy.methods.markets.ratings.base import split_pairs
from restudy.methods.markets.ratings.factorisation import MatrixFactorisation
from restudy.toolkit.splits import Split, split_by_group

FOLDS = 4
ENOUGH_SCORED = 8000
OFFSET_PENALTIES = (4, 2, 8, 1, 16, 0.5, 32, 64)
PENALTIES = (32, 22, 16, 11, 8, 5.5, 4, 2.8, 2)
RANKS = (2, 5, 10)


def folds(count: int, rng: int | np.random.Generator) -> list[Split]:
    """Deal ratings into four folds, and return as many of them as it takes to score 8,000."""
    if count < FOLDS:
        raise InputError(f"Cross-validation takes {FOLDS} ratings or more, not {count}.")
    return split_by_group(np.arange(count), folds=FOLDS, rng=rng)[: -(-FOLDS * ENOUGH_SCORED // count)]


def tune_factorisation(
    X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None, *, rng: int | np.random.Generator = 0
) -> MatrixFactorisation:
    """Return an unfitted model with the settings whose weighted squared error on held-back ratings is least.

    The offsets' penalty is chosen first. Then the factors' penalty is lowered at rank 10 until the error
    turns up, and last the rank is chosen among 0, 2, 5 and 10.
    """
    pairs = np.column_stack([pd.factorize(names, sort=True)[0] for names in split_pairs(X)])
    ratings = np.asarray(y, dtype=float)
    weights = np.ones(ratings.size) if sample_weight is None else np.asarray(sample_weight, dtype=float)
    generator = np.random.default_rng(rng)
    splits, seed = folds(ratings.size, generator), int(generator.integers(2**32))
    # Errors are compared to five digits, so that rounding noise never picks between equals.
    unit = (ratings.var() or 1) * sum(weights[test].sum() for _, test in splits)

    def error(**settings: Any) -> float:
        total = 0.0
        for train, test in splits:
            model = MatrixFactorisation(**settings, rng=seed).fit(
                pairs[train], ratings[train], weights[train]
            )
            total += weights[test] @ (model.predict(pairs[test]) - ratings[test]) ** 2
        return round(total / unit, 5)

    offsets = {penalty: error(rank=0, offset_penalty=penalty) for penalty in OFFSET_PENALTIES}
    offset_penalty = min(offsets, key=offsets.__getitem__)
    path: dict[float, float] = {}
    for penalty in PENALTIES:
        path[penalty] = error(rank=max(RANKS), penalty=penalty, offset_penalty=offset_penalty)
        if path[penalty] > 1.01 * min(path.values()):
            break
    penalty = min(path, key=path.__getitem__)
    ranks = {0: offsets[offset_penalty]}
    ranks |= {rank: error(rank=rank, penalty=penalty, offset_penalty=offset_penalty) for rank in RANKS}
    rank = min(ranks, key=ranks.__getitem__)
    return MatrixFactorisation(rank, penalty=penalty, offset_penalty=offset_penalty, rng=seed)
