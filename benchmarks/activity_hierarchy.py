"""The per-parent design beside HiClass, on the same base classifier."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from hiclass import LocalClassifierPerParentNode
from sklearn.naive_bayes import GaussianNB

from benchmarks.timing import Comparison, compare
from restudy.methods.activity import hierarchy


def our_labels(features: np.ndarray, labels: np.ndarray) -> list[str]:
    classifier = hierarchy.HierarchyClassifier(hierarchy.PAPERS_GROUPS, "parent", estimator=GaussianNB())
    return classifier.fit(features[::2], labels[::2, 1]).predict(features[1::2]).tolist()


def hiclass_labels(features: np.ndarray, labels: np.ndarray) -> list[str]:
    classifier = LocalClassifierPerParentNode(GaussianNB()).fit(features[::2], labels[::2])
    return classifier.predict(features[1::2])[:, 1].tolist()


def comparisons() -> Iterator[Comparison]:
    for people in (10, 100):
        about, features = hierarchy.wrist_windows(
            hierarchy.simulate_people(people, rng=0), rate=25
        ).labelled()
        labels = np.column_stack([about["label"].map(hierarchy.PAPERS_GROUPS), about["label"]]).astype(str)
        ours, theirs = (partial(run, features.to_numpy(), labels) for run in (our_labels, hiclass_labels))
        assert ours() == theirs()
        job = "Fitting and predicting per parent"
        yield compare(job, f"{len(about):,} windows", "hiclass", ours=ours, theirs=theirs)
