"""Guesses for speakers that were held out, from the job's classifiers and in the paper's experiments."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from restudy.methods.sound.speech_emotion.corpus import Corpus
from restudy.methods.sound.speech_emotion.network import EmotionNetwork
from restudy.methods.sound.speech_emotion.selection import select_features
from restudy.toolkit.intervals import Estimate, Seed, mean_interval
from restudy.toolkit.progress import progress
from restudy.toolkit.splits import Split, split_by_group

LOGISTIC, SUPPORT_VECTORS, MAJORITY = "Logistic regression", "Support vectors", "Commonest emotion"
PLAIN, NETWORK = "Plain network", "Network, noise and dropout"
MOST_FOLDS = 10


def logistic_regression() -> Pipeline:
    """Make the default classifier: a well-damped logistic regression that weighs all classes alike."""
    return make_pipeline(StandardScaler(), LogisticRegression(C=0.1, class_weight="balanced", max_iter=1000))


def support_vectors() -> Pipeline:
    return make_pipeline(StandardScaler(), SVC(C=10, class_weight="balanced"))


def _folds(corpus: Corpus) -> Iterator[Split]:
    return progress(
        split_by_group(corpus.speakers, folds=MOST_FOLDS), label="Holding out speakers", unit="fold"
    )


def cross_predict(corpus: Corpus, classifier: Any, features: NDArray | None = None) -> NDArray[np.str_]:
    """Guess each clip's emotion with a classifier that never heard its speaker.

    Each speaker is left out in turn; more than ten are dealt into ten folds.
    """
    features, labels = corpus.features if features is None else features, corpus.labels
    guesses = np.empty_like(labels)
    for train, test in _folds(corpus):
        model = clone(classifier) if len(set(labels[train])) > 1 else DummyClassifier()
        guesses[test] = model.fit(features[train], labels[train]).predict(features[test])
    return guesses


def baselines(corpus: Corpus) -> dict[str, NDArray[np.str_]]:
    """Guess without listening: from facts about the files, and from nothing at all."""
    facts = [
        (voice.decibels, np.log(voice.spans[-1, 1]), np.log(max(voice.features))) for voice in corpus.voices
    ]
    unweighted = make_pipeline(StandardScaler(), LogisticRegression())
    return {
        "Volume, length and bandwidth": cross_predict(corpus, unweighted, np.round(facts, 3)),
        MAJORITY: cross_predict(corpus, DummyClassifier()),
    }


def accuracies(corpus: Corpus, guesses: pd.DataFrame, *, rng: Seed) -> dict[Any, Estimate]:
    """Give each column's accuracy, with an interval over speakers."""
    return {
        name: mean_interval(guesses[name] == corpus.labels, groups=corpus.speakers, rng=rng)
        for name in guesses
    }


def network_trial(
    corpus: Corpus, network: EmotionNetwork, *, stop_on_speakers: bool = False, prune: tuple[float, ...] = ()
) -> tuple[pd.DataFrame, float]:
    """Leave out each speaker as the paper does.

    Returns
    -------
    pandas.DataFrame
        Guesses, with a column for each share of hidden units pruned, from 0.
    float
        The mean accuracy on the clips that chose when to stop.
    """
    features, labels, stopping = corpus.features, corpus.labels, []
    guesses = {share: np.empty_like(labels) for share in (0.0, *prune)}
    for train, test in _folds(corpus):
        network.fit(features[train], labels[train], corpus.speakers[train] if stop_on_speakers else None)
        stopping.append(network.stopping_accuracy_)
        for share, column in guesses.items():
            column[test] = (network.pruned(share) if share else network).predict(features[test])
    return pd.DataFrame(guesses), float(np.mean(stopping))


def selection_trial(corpus: Corpus, sizes: tuple[int, ...]) -> tuple[pd.DataFrame, float]:
    """Select features inside each fold, and guess with the first ``sizes`` of them and with all ``chosen``.

    Also return how many were chosen, on average.
    """
    features, labels, counts = corpus.features, corpus.labels, []
    guesses: dict[int | str, NDArray[np.str_]] = defaultdict(lambda: np.empty_like(labels))
    for train, test in _folds(corpus):
        chosen = select_features(features[train], labels[train], corpus.speakers[train])
        counts.append(len(chosen))
        for size in (*sizes, None):
            model = logistic_regression().fit(features[train][:, chosen[:size]], labels[train])
            guesses[size or "chosen"][test] = model.predict(features[test][:, chosen[:size]])
    return pd.DataFrame(guesses), float(np.mean(counts))


def curves(corpus: Corpus, guesses: dict[str, pd.DataFrame], *, rng: Seed) -> pd.DataFrame:
    """Lay out the accuracy of guesses whose columns are numbers, with a row for each point of each curve."""
    rows = [
        (name, x, *accuracy)
        for name, table in guesses.items()
        for x, accuracy in accuracies(corpus, table, rng=rng).items()
    ]
    return pd.DataFrame(rows, columns=["curve", "x", "value", "low", "high"])


def shortfall(accuracy: Estimate, reference: float) -> Estimate:
    """Say how far an accuracy lies below a reference, whose own uncertainty is left out."""
    return Estimate(reference - accuracy.value, reference - accuracy.high, reference - accuracy.low)
