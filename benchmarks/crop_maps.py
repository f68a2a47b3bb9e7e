"""Mapping an image, beside scikit-learn's own prediction with the same fitted classifier."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from benchmarks.timing import Comparison, compare
from restudy.methods.vision import land_cover as land
from restudy.methods.vision.land_cover.classifiers import features, fit
from restudy.methods.vision.land_cover.scenes import BANDS
from restudy.toolkit.frozen import freeze


def comparisons() -> Iterator[Comparison]:
    bands, cover = land.simulate_scene(100, rng=0)
    rows = features(bands.reshape(-1, 13).astype(float), BANDS, True)
    for method, side in [("binned-boosting", 100), ("binned-boosting", 400), ("scaled-network", 1000)]:
        fitted = fit(method, rows, cover.ravel(), 0)
        model = land.MapModel(bands=BANDS, indices=True, classifier=freeze(fitted))
        image = land.simulate_scene(side, rng=1)[0]
        ours, theirs = (
            partial(land.classify, land.Scene(land.Raster(image)), model),
            partial(_peer, image, fitted),
        )
        assert (ours() == theirs()).all()
        job, size = f"Map an image by {method.replace('-', ' ')}", f"{side} x {side} pixels"
        yield compare(job, size, "scikit-learn", ours=ours, theirs=theirs, warm_up=False)


def _peer(image: np.ndarray, fitted: Any) -> np.ndarray:
    return fitted.predict(features(image.reshape(-1, 13).astype(float), BANDS, True)).reshape(image.shape[:2])
