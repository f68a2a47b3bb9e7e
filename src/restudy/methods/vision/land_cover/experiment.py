"""The paper's comparison of classifiers, and the patch of Slovenia on which we repeat it."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedKFold

from restudy.methods.vision.land_cover.classifiers import PAPER, features
from restudy.methods.vision.land_cover.evaluation import (
    FOLDS,
    cross_predict,
    f1_score,
    spatial_blocks,
    spatial_folds,
)
from restudy.methods.vision.land_cover.labels import Labels, Samples
from restudy.methods.vision.land_cover.rasters import Raster
from restudy.methods.vision.land_cover.scenes import Scene, clearest

#: The class that stands in for the paper's tulips.
TARGET = "grassland"
CLASSES = {1: "cultivated", 2: "forest", 3: TARGET, 4: "shrubland", 8: "built"}
# The five scenes are stored out of order: this is where each date lies.
_SCENE_OF_DATE = [4, 1, 0, 3, 2]


class Patch(NamedTuple):
    """One place: its first clear scene, a later clear one, a clouded one, its labels and its clear NDVI."""

    scene: Scene
    later: Scene
    clouded: Scene
    labels: Labels
    ndvi: NDArray[np.float64]


def read_patch(folder: Path) -> Patch:
    """Read the patch that ships with eo-learn."""
    patch = folder / "example_data" / "TestEOPatch"
    stack = np.load(patch / "data" / "REFERENCE_SCENES.npy")[_SCENE_OF_DATE]
    masks = np.load(patch / "mask" / "CLM.npy")[..., 0]
    cloud = masks.mean(axis=(1, 2))
    dates = clearest(masks[:5]), np.flatnonzero(cloud[:5] == 0)[-1], cloud[:5].argmax()
    first, later, clouded = (Scene(Raster(stack[date])) for date in dates)
    labels = Labels(Raster(np.load(patch / "mask_timeless" / "LULC.npy")))
    ndvi = np.moveaxis(np.load(patch / "data" / "NDVI.npy")[cloud == 0, ..., 0], 0, -1)
    return Patch(first, later, clouded, labels, ndvi.astype(float))


def named(samples: Samples) -> Samples:
    """Put the patch's class names in place of their numbers."""
    return replace(samples, classes=np.array([CLASSES[int(code)] for code in samples.classes]))


def stripes(task: NDArray[np.bool_]) -> list[Any]:
    """Make the paper's folds: each class cut in three in reading order, so roughly into stripes."""
    return list(StratifiedKFold(FOLDS).split(task, task))


def paper_table(samples: Samples, *, rng: int) -> pd.DataFrame:
    """Run the six classifiers with and without indices, keeping each one's labels, F1 and seconds."""
    task, rows = samples.classes == TARGET, []
    for method, name in PAPER.items():
        for indices in (False, True):
            started = time.perf_counter()
            inputs = features(samples.pixels, samples.bands, indices)
            labels = cross_predict(method, inputs, task, stripes(task), rng=rng)
            seconds = time.perf_counter() - started
            f1 = f1_score(task, labels, spatial_blocks(samples), rng=rng).value
            rows.append((name, indices, f1, seconds, labels))
    return pd.DataFrame(rows, columns=["classifier", "indices", "F1", "seconds", "labels"])


def by_protocol(patch: Patch, samples: Samples, *, rng: int) -> pd.DataFrame:
    """Score the forest on a clear and a clouded scene, under three ways to deal the pixels into folds."""
    task = samples.classes == TARGET
    protocols = {
        "Shuffled pixels": list(StratifiedKFold(FOLDS, shuffle=True, random_state=rng).split(task, task)),
        "Stripes (the paper)": stripes(task),
        "Blocks": spatial_folds(samples, rng=rng),
    }
    rows = []
    for sky, scene in {"Clear sky": patch.scene, "Solid cloud": patch.clouded}.items():
        for protocol, folds in protocols.items():
            labels = cross_predict("forest", pixels_of(scene, samples), task, folds, rng=rng)
            rows.append((sky, protocol, *f1_score(task, labels, spatial_blocks(samples), rng=rng)))
    return pd.DataFrame(rows, columns=["sky", "folds", "F1", "low", "high"])


def pixels_of(scene: Scene, samples: Samples) -> NDArray[np.float64]:
    """Read the samples' places in another small scene of the same ground."""
    return scene.reflectance(slice(0, scene.image.height))[tuple(samples.places.T)]
