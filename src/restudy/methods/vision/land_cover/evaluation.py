"""Scores on ground that a classifier has not seen."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.vision.land_cover.classifiers import fit
from restudy.methods.vision.land_cover.labels import Samples
from restudy.methods.vision.land_cover.rasters import Raster
from restudy.toolkit.intervals import Estimate, bootstrap
from restudy.toolkit.progress import progress
from restudy.toolkit.splits import Split, split_by_group

FOLDS = 3
BLOCKS_A_SIDE = 5


def spatial_blocks(samples: Samples) -> NDArray[np.int64]:
    """Lay a grid of five by five over the labelled area. A parcel goes whole to the block of its centre."""
    places = pd.DataFrame(samples.places)
    if samples.parcels is not None:
        places = places.groupby(samples.parcels).transform("mean")
    cells = (places - places.min()) * BLOCKS_A_SIDE // (places.max() - places.min() + 1)
    return (cells[0] * BLOCKS_A_SIDE + cells[1]).to_numpy(np.int64)


def spatial_folds(samples: Samples, *, rng: int) -> list[Split]:
    """Deal the blocks of the labelled area into three folds."""
    return split_by_group(spatial_blocks(samples), folds=FOLDS, rng=rng)


def cross_predict(
    method: str,
    rows: NDArray[np.float64],
    classes: NDArray[Any],
    folds: Sequence[Any],
    *,
    apply_to: NDArray[np.float64] | None = None,
    rng: int,
) -> NDArray[Any]:
    """Label each fold by a classifier of the others. ``apply_to`` is the same pixels on another date."""
    predicted = np.empty_like(classes)
    for train, test in progress(folds, label="Testing", unit="fold"):
        fitted = fit(method, rows[train], classes[train], rng)
        predicted[test] = fitted.predict((rows if apply_to is None else apply_to)[test])
    return predicted


def f1_score(
    true: NDArray[Any],
    predicted: NDArray[Any],
    blocks: NDArray[Any],
    *,
    less: NDArray[Any] | None = None,
    rng: int,
) -> Estimate:
    """Score F1 with an interval over blocks: of True for a yes-or-no task, and else the mean over classes.

    With ``less``, another classifier's labels, it is the lead over that one.
    """
    names = np.array([True]) if true.dtype == bool else np.unique(true)
    _, block = np.unique(blocks, return_inverse=True)

    def counts(labels: NDArray[Any]) -> NDArray[np.float64]:
        tallies = [[(true == name) & (labels == name), true == name, labels == name] for name in names]
        return np.array([[np.bincount(block, flags) for flags in tally] for tally in tallies])

    tables = [counts(labels) for labels in (predicted, less) if labels is not None]

    def statistic(drawn: NDArray[np.intp]) -> float:
        scores = []
        for table in tables:
            hits, real, said = table[..., drawn].sum(axis=-1).T
            scores.append(np.mean(2 * hits[real > 0] / (real + said)[real > 0]) if real.any() else np.nan)
        return float(scores[0] - sum(scores[1:]))

    return bootstrap(statistic, np.arange(block.max() + 1), rng=rng)


def by_class(true: NDArray[Any], predicted: NDArray[Any]) -> pd.DataFrame:
    """Tabulate each class's pixels, precision, recall and F1."""
    from sklearn.metrics import precision_recall_fscore_support

    names = np.unique(true)
    precision, recall, f1, pixels = precision_recall_fscore_support(
        true, predicted, labels=names, zero_division=0
    )
    return pd.DataFrame(
        {"class": names, "pixels": pixels, "precision": precision, "recall": recall, "F1": f1}
    )


def error_map(image: Raster, samples: Samples, predicted: NDArray[Any]) -> NDArray[np.uint8]:
    """Mark each tested pixel 1 if it was labelled rightly and 2 if wrongly. All others are 0."""
    verdicts = np.zeros((image.height, image.width), np.uint8)
    verdicts[tuple(samples.places.T)] = 1 + (predicted != samples.classes)
    return verdicts


def legend(codes: NDArray[np.uint8], classes: Sequence[Any]) -> pd.DataFrame:
    """List a map's codes with their classes and pixels."""
    pixels = sum(np.bincount(row, minlength=len(classes) + 1) for row in codes)
    return pd.DataFrame({"code": range(len(classes) + 1), "class": ["(hidden)", *classes], "pixels": pixels})
