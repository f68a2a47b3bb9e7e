"""Statistics of windows beside TSFEL's functions for the same ones."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from tsfel.feature_extraction import features as tsfel

from benchmarks.timing import Comparison, compare
from restudy.toolkit.signals import window_statistics

THEIRS = (
    tsfel.calc_mean,
    tsfel.calc_std,
    tsfel.skewness,
    tsfel.kurtosis,
    tsfel.calc_min,
    tsfel.calc_median,
    tsfel.calc_max,
    tsfel.interq_range,
)


def our_features(windows: np.ndarray) -> np.ndarray:
    found = window_statistics(windows)
    named = [found[name] for name in ("mean", "sd", "skew", "kurtosis", "min", "median", "max")]
    return np.column_stack([*named, found["p75"] - found["p25"]])


def tsfel_features(windows: np.ndarray) -> np.ndarray:
    """Its functions are called directly, which is quicker than through its extractor."""
    return np.array([[feature(window) for feature in THEIRS] for window in windows])


def comparisons() -> Iterator[Comparison]:
    for count, samples in ((200, 75), (1792, 500)):
        windows = np.random.default_rng(0).gamma(2, size=(count, samples))
        ours, theirs = partial(our_features, windows), partial(tsfel_features, windows)
        np.testing.assert_allclose(ours(), theirs(), atol=1e-9)
        size = f"{count:,} windows of {samples} samples"
        yield compare("Statistics of windows", size, "tsfel", ours=ours, theirs=theirs, aim=5)
