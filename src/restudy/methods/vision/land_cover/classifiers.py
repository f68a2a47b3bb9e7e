"""The classifiers of pixels, and the map that one of them draws."""

import warnings
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import (
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from restudy.errors import InputError
from restudy.methods.vision.land_cover.labels import Samples
from restudy.methods.vision.land_cover.scenes import Scene, vegetation_indices
from restudy.toolkit.frozen import Frozen, freeze
from restudy.toolkit.progress import progress
from restudy.toolkit.saved import SavedModel

#: The paper's six, with scikit-learn's defaults of 2018.
PAPER = {
    "logistic": "Logistic regression",
    "tree": "Decision tree",
    "forest": "Random forest",
    "network": "Neural network",
    "boosting": "Gradient boosting",
    "bayes": "Naive Bayes",
}
NAMES = PAPER | {"scaled-network": "Scaled network", "binned-boosting": "Binned boosting"}
_PIXELS_AT_ONCE = 8192


class MapModel(SavedModel):
    """A fitted classifier, with the bands that it reads."""

    kind: Literal["crop-maps"] = "crop-maps"
    bands: list[str]
    indices: bool
    classifier: Frozen


def features(pixels: NDArray[np.float64], bands: Sequence[str], indices: bool) -> NDArray[np.float64]:
    """Put the three indices beside the bands, if they are wanted."""
    return np.hstack([pixels, vegetation_indices(pixels, bands)]) if indices else pixels


def fit(method: str, rows: NDArray[np.float64], classes: NDArray[Any], seed: int) -> Any:
    """Fit one of the named classifiers. Any other name always answers with the commonest class."""
    # A cap on the steps keeps the time of a large training near that of a small one.
    epochs = int(np.clip(500_000 // len(rows), 15, 300))
    classifiers = {
        "logistic": LogisticRegression(solver="liblinear" if len(set(classes)) == 2 else "lbfgs"),
        "tree": DecisionTreeClassifier(random_state=seed),
        "forest": RandomForestClassifier(10, random_state=seed),
        "network": MLPClassifier(random_state=seed),
        "boosting": GradientBoostingClassifier(random_state=seed),
        "bayes": GaussianNB(),
        "scaled-network": make_pipeline(
            StandardScaler(),
            MLPClassifier(64, alpha=0.01, learning_rate_init=0.003, max_iter=epochs, random_state=seed),
        ),
        "binned-boosting": HistGradientBoostingClassifier(
            l2_regularization=1, early_stopping=False, random_state=seed
        ),
    }
    classifier = classifiers.get(method) if len(np.unique(classes)) > 1 else None
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return (DummyClassifier() if classifier is None else classifier).fit(rows, classes)


def fit_map_model(
    samples: Samples, method: str = "scaled-network", *, indices: bool = True, rng: int
) -> MapModel:
    """Fit a classifier to all the labelled pixels."""
    if method not in NAMES:
        raise InputError(f"method must be one of {', '.join(NAMES)}, not {method!r}.")
    fitted = fit(method, features(samples.pixels, samples.bands, indices), samples.classes, rng)
    return MapModel(bands=samples.bands, indices=indices, classifier=freeze(fitted))


def classify(scene: Scene, model: MapModel) -> NDArray[np.uint8]:
    """Map a scene: each pixel gets its class's place in the model from 1, or 0 if it is hidden."""
    if lacking := [band for band in model.bands if band not in scene.bands]:
        raise InputError(
            f"{scene.image.name} lacks bands that the model was trained on: {', '.join(lacking)}."
        )
    wanted = [scene.bands.index(band) for band in model.bands]
    codes = np.zeros((scene.image.height, scene.image.width), np.uint8)
    for rows in progress(scene.image.strips(), label="Mapping", unit="strip"):
        pixels = scene.reflectance(rows).reshape(-1, len(scene.bands))
        clear = np.flatnonzero(np.isfinite(pixels[:, 0]))
        for block in np.array_split(clear, 1 + len(clear) // _PIXELS_AT_ONCE):
            chances = model.classifier.predict_proba(
                features(pixels[block][:, wanted], model.bands, model.indices)
            )
            codes[rows].reshape(-1)[block] = 1 + chances.argmax(axis=1)
    return codes
