"""Finding doubtful labels by confident learning, beside cleanlab."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from cleanlab.filter import find_label_issues
from scipy.special import softmax

from benchmarks.timing import Comparison, compare
from restudy.methods.language.false_negatives.policy import confident_errors


def comparisons() -> Iterator[Comparison]:
    generator = np.random.default_rng(0)
    for count in (8000, 200_000):
        truth = generator.integers(19, size=count)
        chances = softmax(generator.normal(size=(count, 19)) + 3 * np.eye(19)[truth], axis=1)
        codes = truth * (generator.random(count) > 0.3)
        ours = partial(confident_errors, chances, codes)
        theirs = partial(find_label_issues, codes, chances, filter_by="confident_learning", n_jobs=1)
        assert np.array_equal(ours(), theirs())
        yield compare(
            "Flag doubtful labels", f"{count:,} rows, 19 classes", "cleanlab", ours=ours, theirs=theirs
        )
