"""Texts as sparse rows of counts or of tf-idf weights."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, pairwise, repeat
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, model_validator
from scipy.sparse import csr_array, hstack

from restudy.errors import InputError
from restudy.toolkit.saved import Array
from restudy.toolkit.text.tokens import STOP_WORDS, stem, words

#: ``words``; ``keywords``, which lack the stop words; their ``stems``; ``pairs`` of neighbouring words;
#: and ``letters``, the runs of three to five letters within each word.
Kind = Literal["words", "keywords", "stems", "pairs", "letters"]
_LONGEST_WORD = 40


def count_terms(
    documents: Iterable[Iterable[str]], terms: Sequence[str] | None = None
) -> tuple[csr_array, list[str]]:
    """Count each document's terms. Return the counts and their columns: ``terms``, or all as first met.

    >>> counts, terms = count_terms([["to", "be", "to"], ["be"]])
    >>> counts.toarray().tolist(), terms
    ([[2.0, 1.0], [0.0, 1.0]], ['to', 'be'])
    """
    known = defaultdict(count().__next__) if terms is None else dict(zip(terms, count()))
    places, ends = array("i"), [0]
    for document in documents:
        found = map(known.__getitem__, document) if terms is None else map(known.get, document, repeat(-1))
        places.fromlist(list(found))
        ends.append(len(places))
    columns = np.asarray(places)
    shape = (len(ends) - 1, max(len(known if terms is None else terms), 1))
    ones = (columns >= 0).astype(np.float32)
    counts = csr_array((ones, np.maximum(columns, 0), np.array(ends, dtype=np.int32)), shape=shape)
    # A trip through columns sorts every row in linear time.
    by_term = counts.tocsc()
    by_term.sum_duplicates()
    by_term.eliminate_zeros()
    names = list(known if terms is None else terms)
    return (by_term if names else by_term[:, :0]).tocsr().astype(float, copy=False), names


def unit_rows(matrix: csr_array) -> csr_array:
    """Scale each row to length one, so that products of rows are cosines. An empty row stays empty."""
    matrix = csr_array(matrix, dtype=float, copy=True)
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    lengths = np.sqrt(np.bincount(rows, matrix.data**2, matrix.shape[0]))
    matrix.data /= np.where(lengths > 0, lengths, 1)[rows]
    return matrix


class TextFeatures(BaseModel):
    """Fitted tf-idf weights, which can be a field of a saved model.

    A term weighs ``(1 + log count) * idf``. Each kind of term has the same share of a row of length one.

    >>> features, rows = TextFeatures.fit(["green tea", "black tea"])
    >>> features.names, (features.transform(["Green!"]) @ rows.T).toarray().round(2).tolist()
    (['green', 'tea', 'black'], [[0.81, 0.0]])
    """

    terms: dict[Kind, list[str]]
    idf: Array

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if not self.terms or self.idf.shape != (sum(map(len, self.terms.values())),):
            raise ValueError("each term needs one weight")
        return self

    @classmethod
    def fit(cls, texts: Iterable[str], kinds: Sequence[Kind] = ("words",)) -> tuple[Self, csr_array]:
        """Learn the terms and their weights. Return the features, and the rows of these texts."""
        counted = _count(texts, dict.fromkeys(kinds))
        blocks = [counts for counts, _ in counted.values()]
        holders = np.concatenate([np.bincount(block.indices, minlength=block.shape[1]) for block in blocks])
        if not holders.size:
            raise InputError("The texts hold no words to learn from.")
        idf = np.log((1 + blocks[0].shape[0]) / (1 + holders)) + 1
        features = cls(terms={kind: terms for kind, (_, terms) in counted.items()}, idf=idf)
        return features, features._weigh(blocks)

    @property
    def names(self) -> list[str]:
        """The term of each column."""
        return [term for terms in self.terms.values() for term in terms]

    def transform(self, texts: Iterable[str]) -> csr_array:
        """Return a row for each text. It is empty if the text has no known term."""
        return self._weigh([counts for counts, _ in _count(texts, self.terms).values()])

    def _weigh(self, blocks: list[csr_array]) -> csr_array:
        weights = np.split(self.idf, np.cumsum([block.shape[1] for block in blocks])[:-1])
        for block, idf in zip(blocks, weights, strict=True):
            block.data = (1 + np.log(block.data)) * idf[block.indices]
        if len(blocks) == 1:
            return unit_rows(blocks[0])
        return unit_rows(hstack([unit_rows(block) for block in blocks], format="csr"))


def best_columns(scores: NDArray[Any], k: int) -> NDArray[np.intp]:
    """Return the places of the ``k`` highest scores along the last axis. Of a near tie, the first wins."""
    return np.argsort(-scores.round(9), axis=-1, kind="stable")[..., :k]


def _count(texts: Iterable[str], terms: dict[Kind, Any]) -> dict[Kind, tuple[csr_array, list[str]]]:
    documents: Iterable[list[str]] = map(words, texts)
    if "pairs" in terms:
        documents = list(documents)
    by_word, vocabulary = count_terms(documents)
    counted: dict[Kind, tuple[csr_array, list[str]]] = {}
    for kind, known in terms.items():
        if kind == "pairs":
            counted[kind] = count_terms((map(" ".join, pairwise(found)) for found in documents), known)
        else:
            # Each distinct word is taken apart once, however often it occurs.
            parts, names = count_terms((_parts(word, kind) for word in vocabulary), known)
            counted[kind] = by_word @ parts, names
    return counted


def _parts(word: str, kind: Kind) -> list[str]:
    if kind == "letters":
        padded = f" {word[:_LONGEST_WORD]} "
        return [padded[start : start + n] for n in (3, 4, 5) for start in range(len(padded) - n + 1)]
    if kind != "words" and word in STOP_WORDS:
        return []
    return [stem(word) if kind == "stems" else word]
