"""Recommenders that are trained and judged on ratings which users chose to give.

Ratings are a table with the columns ``user``, ``item`` and ``rating``. A rating's propensity is its chance of
having been observed, and weighting it by the inverse makes the observed ratings stand for all.

>>> shop = simulate_shop(rng=0)
>>> logged, random = shop.self_selected(rng=1), shop.offered_at_random(10, rng=2)
>>> chances = rating_propensities(logged["rating"], random["rating"][:1000], cells=shop.ratings.size)
>>> plain = MatrixFactorisation(rank=3).fit(logged, logged["rating"])
>>> weighted = MatrixFactorisation(rank=3).fit(logged, logged["rating"], inverse_weights(chances))
>>> test = random[1000:]
>>> bool(weighted.score(test, test["rating"]) > plain.score(test, test["rating"]))
True
>>> weighted.recommend([7], count=3, exclude=logged)["place"].tolist()
[1, 2, 3]
"""

from restudy.methods.markets.ratings.audit import Audit
from restudy.methods.markets.ratings.base import FactorModel
from restudy.methods.markets.ratings.factorisation import MatrixFactorisation
from restudy.methods.markets.ratings.held_back import HeldBack
from restudy.methods.markets.ratings.pairwise import PairwiseRanker
from restudy.methods.markets.ratings.propensities import (
    effective_size,
    inverse_weights,
    popularity_propensities,
    rating_propensities,
)
from restudy.methods.markets.ratings.reader import read_pairs, read_ratings, read_shop
from restudy.methods.markets.ratings.recommender import Recommender
from restudy.methods.markets.ratings.scores import (
    ErrorEstimates,
    estimate_error,
    most_rated_fifth,
    ndcg,
    popular_share,
)
from restudy.methods.markets.ratings.simulator import Shop, simulate_shop, write_example
from restudy.methods.markets.ratings.tuning import tune_factorisation

__all__ = [
    "Audit",
    "ErrorEstimates",
    "FactorModel",
    "HeldBack",
    "MatrixFactorisation",
    "PairwiseRanker",
    "Recommender",
    "Shop",
    "effective_size",
    "estimate_error",
    "inverse_weights",
    "most_rated_fifth",
    "ndcg",
    "popular_share",
    "popularity_propensities",
    "rating_propensities",
    "read_pairs",
    "read_ratings",
    "read_shop",
    "simulate_shop",
    "tune_factorisation",
    "write_example",
]
