"""A linear classifier of the relation between two marked entities."""

import re
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pydantic import model_validator
from scipy.sparse import csr_array

from restudy.toolkit.saved import Array, SavedModel
from restudy.toolkit.text import count_terms, fit_svms, unit_rows, words

#: The label of a pair with no relation.
NONE = "NA"
MARKED = re.compile(r"<e([12])>(.*?)</e\1>", re.DOTALL)
_MOST_BETWEEN = 40


def cues(sentence: str) -> list[str]:
    """List what the classifier sees: the entities' words, those between them, and their order."""
    before, first, one, middle, _, other, after = MARKED.split(sentence)
    between = words(middle)[:_MOST_BETWEEN]
    head, tail = (one, other) if first == "1" else (other, one)
    found = [f"phrase {' '.join(between)}", f"length {min(len(between), 10)}"]
    places = {"head": words(head), "tail": words(tail), "between": between}
    places |= {"first": between[:1], "last": between[-1:]}
    for place, held in places.items():
        found += [f"{place} {word}" for word in held] + [f"{place} {word[:5]}-" for word in held]
    found += [f"before {w}" for w in words(before[-30:])[-1:]] + [f"after {w}" for w in words(after[:30])[:1]]
    # The words between mean the opposite when the entities swap places.
    return [
        cue if first == "1" or cue.startswith(("head", "tail")) else f"<{cue}" for cue in dict.fromkeys(found)
    ]


def describe(sentences: pd.DataFrame, terms: list[str] | None = None) -> tuple[csr_array, list[str]]:
    """Return a row of cues for each sentence, and the cues' names."""
    counts, terms = count_terms(map(cues, sentences["sentence"]), terms)
    return unit_rows(counts), terms


def fit_linear(
    rows: csr_array, codes: NDArray[Any], classes: int, weights: ArrayLike = 1.0
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Fit a linear SVM for each class. Rows with a negative code are left out."""
    kept = codes >= 0
    costs = np.broadcast_to(weights, codes.shape)[kept, None]
    return fit_svms(rows[kept], codes[kept, None] == np.arange(classes), costs, tolerance=0.05)


class RelationModel(SavedModel):
    """A fitted classifier of relations."""

    kind: Literal["relation-classifier"] = "relation-classifier"
    terms: list[str]
    classes: list[str]
    weights: Array
    intercepts: Array

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if self.weights.shape != (len(self.terms), len(self.classes)) or self.intercepts.shape != (
            len(self.classes),
        ):
            raise ValueError("the weights do not fit the terms and classes")
        return self

    def predict(self, sentences: pd.DataFrame) -> NDArray[Any]:
        """Return the best label for each row of :func:`read_sentences`."""
        scores = describe(sentences, self.terms)[0] @ self.weights + self.intercepts
        return np.array(self.classes, dtype=object)[scores.round(6).argmax(axis=1)]
