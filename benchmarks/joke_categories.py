"""Training the text classifier beside the same model built from scikit-learn's parts."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import Normalizer
from sklearn.svm import LinearSVC

from benchmarks.timing import Comparison, compare
from restudy.methods.language.categories import simulate_site
from restudy.toolkit.text import TextClassifier


def comparisons() -> Iterator[Comparison]:
    terms = make_union(
        TfidfVectorizer(sublinear_tf=True, token_pattern=r"\w+"),
        TfidfVectorizer(sublinear_tf=True, analyzer="char_wb", ngram_range=(3, 5)),
    )
    models = TextClassifier(), make_pipeline(terms, Normalizer(), LinearSVC(dual=True, tol=0.04))
    unseen = simulate_site(500, rng=1)["text"]
    for size in (500, 10_000):
        site = simulate_site(size, rng=0)
        ours, theirs = (partial(model.fit, site["text"], site["category"]) for model in models)
        yield compare("Train a text classifier", f"{size:,} texts", "scikit-learn", ours=ours, theirs=theirs)
        assert np.mean(models[0].predict(unseen) == models[1].predict(unseen)) > 0.98
