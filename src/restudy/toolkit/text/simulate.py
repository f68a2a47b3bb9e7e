"""Bags of words for simulated corpora."""

from collections.abc import Mapping

import numpy as np


def mix_words(pools: Mapping[str, float], length: int, rng: np.random.Generator) -> str:
    """Draw words from pools, each a string of words with its share. Early words are the commonest."""
    choices = [pool.split() for pool in pools]
    picks = rng.choice(len(choices), length, p=np.array([*pools.values()]) / sum(pools.values()))
    places = rng.random(length) ** 1.5
    return " ".join(choices[p][int(at * len(choices[p]))] for p, at in zip(picks, places, strict=True))
