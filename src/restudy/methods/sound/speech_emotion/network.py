"""The paper's small network, and its pruning by Optimal Brain Damage."""

import copy
from itertools import pairwise
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import StandardScaler

from restudy.toolkit.frozen import Frozen, Step
from restudy.toolkit.intervals import Seed
from restudy.toolkit.splits import split_by_group

if TYPE_CHECKING:
    from restudy.methods.sound.speech_emotion.layers import Layers

Floats = NDArray[np.float64]
HIDDEN = (70, 30)


class EmotionNetwork(ClassifierMixin, BaseEstimator):
    """Two hidden layers of 70 and 30 rectified units, trained on the squared error of their softmax.

    Parameters
    ----------
    noise
        Added to each feature in training, in standard deviations of that feature.
    dropout
        The share of hidden units that is switched off in each step of training.

    Attributes
    ----------
    stopping_accuracy_
        Accuracy on the clips that chose when to stop. The paper calls them its test set.
    """

    def __init__(self, *, noise: float = 0.5, dropout: float = 0.5, rng: Seed = 0) -> None:
        self.noise = noise
        self.dropout = dropout
        self.rng = rng

    def fit(self, features: Floats, labels: ArrayLike, speakers: ArrayLike | None = None) -> Self:
        """Learn, stopping early on a sixth of the ``speakers`` or, without them, of the clips."""
        self._generator = np.random.default_rng(self.rng)
        self.classes_, codes = np.unique(np.asarray(labels), return_inverse=True)
        self.scaler_ = StandardScaler().fit(features)
        scaled, targets = self.scaler_.transform(features), np.eye(self.classes_.size)[codes]
        groups = np.arange(len(codes)) if speakers is None else speakers
        split = split_by_group(groups, folds=6, rng=self._generator)[0]
        self._train, self._stop = ((scaled[rows], targets[rows]) for rows in split)
        sizes = pairwise((scaled.shape[1], *HIDDEN, self.classes_.size))
        return self._learn(
            [(self._generator.uniform(-1, 1, (n, m)) / np.sqrt(n), np.zeros(m)) for n, m in sizes]
        )

    def _learn(self, start: "Layers") -> Self:
        from restudy.methods.sound.speech_emotion.layers import train_layers

        self.layers_ = train_layers(
            start, self._train, self._stop, noise=self.noise, dropout=self.dropout, rng=self._generator
        )
        guesses = _activations(self.layers_, self._stop[0])[-1].argmax(axis=1)
        self.stopping_accuracy_ = float(np.mean(guesses == self._stop[1].argmax(axis=1)))
        return self

    def pruned(self, share: float) -> Self:
        """Return a copy without the least salient ``share`` of each hidden layer, trained again."""
        kept = [
            np.sort(
                np.argsort(-saliency.sum(axis=1), kind="stable")[: max(1, round((1 - share) * len(saliency)))]
            )
            for saliency in saliencies(self.layers_, self._train[0])[1:]
        ]
        units = pairwise([np.arange(self.scaler_.n_features_in_), *kept, np.arange(self.classes_.size)])
        start = [(w[into][:, out], b[out]) for (w, b), (into, out) in zip(self.layers_, units, strict=True)]
        return copy.copy(self)._learn(start)

    def predict_proba(self, features: Floats) -> Floats:
        """Give each clip's probability of each class."""
        return _activations(self.layers_, self.scaler_.transform(features))[-1]

    def predict(self, features: Floats) -> NDArray[np.str_]:
        """Give each clip's likeliest class."""
        return self.classes_[self.predict_proba(features).argmax(axis=1)]

    def frozen(self) -> Frozen:
        """Copy the network's numbers, for a saved model."""
        arrays = {f"weights{n}": weights for n, (weights, _) in enumerate(self.layers_)}
        arrays |= {f"bias{n}": bias for n, (_, bias) in enumerate(self.layers_)}
        scale = Step(kind="scale", arrays={"mean": self.scaler_.mean_, "scale": self.scaler_.scale_})
        steps = [scale, Step(kind="layers", arrays=arrays)]
        return Frozen(classes=self.classes_.tolist(), features=self.scaler_.n_features_in_, steps=steps)


def _activations(layers: "Layers", inputs: Floats) -> list[Floats]:
    values = [inputs]
    for weights, bias in layers[:-1]:
        values.append(np.maximum(values[-1] @ weights + bias, 0))
    return [*values, softmax(values[-1] @ layers[-1][0] + layers[-1][1], axis=1)]


def saliencies(layers: "Layers", inputs: Floats) -> list[Floats]:
    """Give the rise in squared error if each weight were zeroed: its square times half the curvature.

    The curvature is the Hessian's diagonal in the Gauss-Newton approximation, as LeCun's method takes it.
    """
    *values, chances = _activations(layers, inputs)
    slopes = chances[:, :, None] * (np.eye(chances.shape[1]) - chances[:, None, :])
    found = []
    for (weights, _), into in zip(reversed(layers), reversed(values), strict=True):
        found.append(weights**2 * ((into**2).T @ (slopes**2).sum(axis=1)) / len(inputs))
        slopes = slopes @ weights.T * (into > 0)[:, None, :]
    return found[::-1]
