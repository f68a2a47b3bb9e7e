"""One SVM for each of many topics, beside liblinear through scikit-learn."""

from collections.abc import Iterator

import numpy as np
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import LinearSVC

from benchmarks.timing import Comparison, compare
from restudy.methods.language.news.topics import fit_linear
from restudy.toolkit.text import TextFeatures


def race(size: int, topics: int) -> Comparison:
    rng, fitted = np.random.default_rng(0), {}
    labels = rng.integers(topics, size=size)
    own = 20 * labels[:, None] + rng.integers(40, size=(size, 8))
    concepts = np.hstack([own, (20_000 ** rng.random((size, 50))).astype(int)])
    _, rows = TextFeatures.fit(" ".join(map(str, row)) for row in concepts)
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    targets = labels[:, None] == np.arange(topics)
    peer = OneVsRestClassifier(LinearSVC(class_weight="balanced", dual=True, tol=0.04, max_iter=5000))
    result = compare(
        "Fit an SVM for each topic",
        f"{size:,} articles, {topics} topics",
        "liblinear",
        ours=lambda: fitted.update(ours=fit_linear(rows, targets, "svm")),
        theirs=lambda: peer.fit(rows, targets),
        repeats=1,
    )
    weights, intercepts = fitted["ours"]
    assert np.abs(rows @ weights + intercepts - peer.decision_function(rows)).mean() < 0.02
    return result


def comparisons() -> Iterator[Comparison]:
    yield race(700, 7)
    yield race(6000, 300)
