"""Optimisation of costly functions, by searching a cheap model of them.

>>> from restudy.methods.optimisation.evolution import Box, Problem
>>> problem = Problem(lambda x: ((x - 0.3) ** 2).sum(axis=1), Box([0, 0], [1, 1]))
>>> minimise(problem, budget=20, start=6, rng=0).front().designs.round(1).tolist()
[[0.3, 0.3]]
"""

from restudy.methods.optimisation.surrogates.kriging import Kriging, log_expected_improvement
from restudy.methods.optimisation.surrogates.loop import anneal, evolve, latin_hypercube, minimise
from restudy.methods.optimisation.surrogates.models import Forest, Mix, SupportVectors, cross_validate

__all__ = [
    "Forest",
    "Kriging",
    "Mix",
    "SupportVectors",
    "anneal",
    "cross_validate",
    "evolve",
    "latin_hypercube",
    "log_expected_improvement",
    "minimise",
]
