"""Scoring a stream for anomalies, beside river's half-space trees. Both must single out the planted spike."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from river import anomaly

from benchmarks.timing import Comparison, compare
from restudy.methods.software.incidents import Monitor


def comparisons() -> Iterator[Comparison]:
    for size in (2_000, 30_000):
        values = np.random.default_rng(0).normal(0.3, 0.02, size)
        values[-100] = 0.9
        points = pd.DataFrame(
            {"time": pd.date_range("2024", periods=size, freq="5min"), "stream": "a", "value": values}
        )
        ours, theirs = partial(_ours, points), partial(_peer, values.tolist())
        assert ours() == theirs() == 0.9
        yield compare("Score a stream", f"{size:,} points", "river", ours=ours, theirs=theirs, repeats=1)


def _ours(points: pd.DataFrame) -> float:
    return max(Monitor().feed(points), key=lambda signal: signal.score).value


def _peer(values: list[float]) -> float:
    trees, scores = anomaly.HalfSpaceTrees(seed=0), []
    for value in values:
        scores.append(trees.score_one({"value": value}))
        trees.learn_one({"value": value})
    return values[int(np.argmax(scores))]
