"""Train twins alike, and score them on the same held-out pictures."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from scipy import stats
from scipy.special import softmax
from torch import Tensor, nn

from restudy.methods.vision.cross_stage.costs import Shape, narrowed
from restudy.methods.vision.cross_stage.deployment import for_inference
from restudy.methods.vision.cross_stage.designs import Design, build
from restudy.methods.vision.cross_stage.images import Pictures
from restudy.toolkit.intervals import Estimate
from restudy.toolkit.networks import load_weights, run_network, train_network, weights_of
from restudy.toolkit.saved import Array, SavedModel

PLAIN, CROSS_STAGE = "Plain", "Cross-stage"
BATCH = 64
LEAST_STEPS = 150
TEST_SHARE = 0.2


class _FromBytes(nn.Module):
    def forward(self, pixels: Tensor) -> Tensor:
        return (pixels / 127.5 - 1).contiguous(memory_format=torch.channels_last)


class PictureModel(SavedModel):
    """A trained network, with the pictures that it takes and the classes that it names."""

    kind: Literal["cross-stage-networks"] = "cross-stage-networks"
    design: Design
    shape: Shape
    classes: list[str]
    weights: dict[str, Array]

    def network(self, device: str = "cpu") -> nn.Module:
        """Return the torch network, which takes bytes and gives a score for each class."""
        return load_weights(_network(self.design, self.shape), self.weights, device=device)

    def label(self, pictures: Pictures, device: str = "cpu") -> pd.DataFrame:
        """Give each picture its likeliest class, and that class's probability."""
        batch = max(1, 100_000 // math.prod(self.shape[1:]))
        scores = run_network(for_inference(self.network(device)), pictures.pixels, batch_size=batch)
        best = np.array(self.classes)[scores.argmax(axis=1)]
        return pd.DataFrame(
            {"picture": pictures.names, "class": best, "probability": softmax(scores, 1).max(1)}
        )


def fit_pictures(
    design: Design, pictures: Pictures, *, epochs: int = 8, device: str = "cpu", rng: int
) -> PictureModel:
    """Train a network for some epochs, or for as many more as make 150 steps."""
    classes, targets = np.unique(pictures.classes, return_inverse=True)
    design = replace(design, classes=len(classes))
    channels, rows, columns = pictures.pixels.shape[1:]
    shape = channels, rows, columns
    trained = train_network(
        lambda: _network(design, shape),
        pictures.pixels,
        targets,
        epochs=max(epochs, math.ceil(LEAST_STEPS / max(1, round(len(targets) / BATCH)))),
        batch_size=BATCH,
        learning_rate=0.01,
        weight_decay=0.05,
        one_cycle=True,
        device=device,
        rng=rng,
    )
    return PictureModel(
        design=design, shape=shape, classes=classes.tolist(), weights=weights_of(trained.network)
    )


def twins(design: Design, shape: Shape, *, controls: bool) -> dict[str, Design]:
    """Name the two twins and, if wanted, a narrowed plain network and the twin without each transition."""
    cross_stage = replace(design, cross_stage=True)
    designs = {PLAIN: replace(design, cross_stage=False), CROSS_STAGE: cross_stage}
    if controls:
        designs["Narrowed plain"] = narrowed(design, shape)
        designs["No layer before the merge"] = replace(cross_stage, transitions=(False, True))
        designs["No layer after the merge"] = replace(cross_stage, transitions=(True, False))
    return designs


def hold_out(pictures: Pictures, *, rng: int) -> tuple[Pictures, Pictures]:
    """Part the pictures into four fifths of each class to learn from, and the rest to score on."""
    generator, is_test = np.random.default_rng(rng), np.zeros(len(pictures.classes), bool)
    for name in np.unique(pictures.classes):
        rows = np.flatnonzero(pictures.classes == name)
        is_test[generator.choice(rows, max(1, round(TEST_SHARE * len(rows))), replace=False)] = True
    return pictures.take(~is_test), pictures.take(is_test)


def linear_baseline(train: Pictures, test: Pictures) -> NDArray[np.str_]:
    """Label the test pictures by logistic regression on their pixels, thinned to at most 32 a side."""
    from sklearn.linear_model import LogisticRegression

    step = math.ceil(train.pixels.shape[-1] / 32)
    known, new = (
        p.pixels[..., ::step, ::step].reshape(len(p.pixels), -1) / np.float32(255) for p in (train, test)
    )
    return (
        LogisticRegression(C=0.1, max_iter=1000, tol=1e-3).fit(known - 0.5, train.classes).predict(new - 0.5)
    )


def over_seeds(values: pd.Series) -> Estimate:
    """Estimate a mean from a few repeats, with Student's interval."""
    half = stats.t.ppf(0.975, len(values) - 1) * values.sem()
    return Estimate(values.mean(), values.mean() - half, values.mean() + half)


def _network(design: Design, shape: Shape) -> nn.Module:
    return nn.Sequential(_FromBytes(), build(design, shape[0]))
