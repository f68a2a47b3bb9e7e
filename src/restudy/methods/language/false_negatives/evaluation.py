"""SemEval's scores, and the ways of cleaning side by side on clean test sentences."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import LogisticRegression

from restudy.methods.language.false_negatives.classifier import MARKED, NONE
from restudy.methods.language.false_negatives.learner import Corpus, RelationLearner, pooled_f1, unmarked
from restudy.toolkit.intervals import Estimate
from restudy.toolkit.text import duplicate_groups, embed, set_scores

METHODS = {
    "none": "No cleaning",
    "drop": "Drop every NA",
    "downweight": "Down-weight NA",
    "confident": "Confident learning",
    "rule": "Starting rule",
    "hfnd": "H-FND",
    "weigh": "Weigh by suspicion",
}
HARVESTED = 0.8


def micro_f1(true: ArrayLike, said: ArrayLike, none_share: float | None = None) -> float:
    """Score all relations together, with the ``NA`` rows reweighted to ``none_share`` if it is given."""
    true, said = np.asarray(true), np.asarray(said)
    weights: Any = 1.0
    if none_share is not None and 0 < (now := np.mean(true == NONE)) < 1:
        weights = np.where(true == NONE, none_share / now, (1 - none_share) / (1 - now))
    return pooled_f1(true, said, NONE, weights)


def official_f1(true: ArrayLike, said: ArrayLike) -> float:
    """Average F1 over the relations as SemEval does: two directions make one relation, but must be right.

    >>> official_f1(["Part(e1,e2)", "Part(e2,e1)", "NA"], ["Part(e1,e2)", "Part(e1,e2)", "NA"])
    0.5
    """
    right = np.asarray(true) == np.asarray(said)
    actual, given = (
        pd.Series(np.asarray(x)).str.replace(r"\(e[12],e[12]\)$", "", regex=True) for x in (true, said)
    )
    names = sorted(set(actual) - {NONE})
    scores = [2 * right[actual == n].sum() / ((actual == n).sum() + (given == n).sum()) for n in names]
    return float(np.mean(scores or [0]))


def without_repeats(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """Drop the training sentences that repeat a test sentence."""
    groups = duplicate_groups([*unmarked(train), *unmarked(test)], similarity=0.8)
    return train[~np.isin(groups[: len(train)], groups[len(train) :])]


def compare_cleaners(
    train: pd.DataFrame, test: pd.DataFrame, truth: ArrayLike | None = None, *, epochs: int, rng: int
) -> tuple[dict[str, NDArray[Any]], dict[str, RelationLearner]]:
    """Return each method's labels for the test rows, and its learner. ``truth`` adds two references."""
    corpus = Corpus(train, rng)
    learners = {
        name: RelationLearner(method, epochs, rng=rng).fit(corpus) for method, name in METHODS.items()
    }
    models = {name: learner.model_ for name, learner in learners.items()}
    if truth is not None:
        codes = pd.Index(corpus.classes).get_indexer(np.asarray(truth))
        models["Planted rows removed"] = corpus.train(np.where(codes == corpus.codes, codes, -1))
        models["Clean labels"] = corpus.train(codes)
    return {name: model.predict(test) for name, model in models.items()}, learners


def ask_pretrained(train: pd.DataFrame, labels: NDArray[Any], test: pd.DataFrame, name: str) -> NDArray[Any]:
    """Label the test rows by logistic regression on an encoder's vectors of the stretch between the marks."""
    stretches = [MARKED.split(sentence) for sentence in [*train["sentence"][labels != ""], *test["sentence"]]]
    vectors = embed([parts[2] + parts[3] + parts[5] for parts in stretches], name, max_tokens=32)
    fitted = LogisticRegression(C=10, max_iter=300).fit(vectors[: -len(test)], labels[labels != ""])
    return np.asarray(fitted.predict(vectors[-len(test) :]))


def f1_interval(true: ArrayLike, said: ArrayLike, *, rng: int) -> Estimate:
    """Estimate micro F1 with its interval over sentences."""
    wanted, given = ([{label} - {NONE} for label in np.asarray(labels)] for labels in (true, said))
    return set_scores(wanted, given, rng=rng)["f1"]


def score_table(true: pd.Series, said: dict[str, NDArray[Any]]) -> pd.DataFrame:
    """Tabulate each method's scores, on the test set as it is and with most of it ``NA``."""
    rows = [
        (
            name,
            micro_f1(true, one),
            official_f1(true, one),
            (one == true)[true == NONE].mean(),
            micro_f1(true, one, HARVESTED),
        )
        for name, one in said.items()
    ]
    return pd.DataFrame(rows, columns=["method", "micro F1", "macro F1", "NA recognised", "F1 at 80% NA"])


def fates(edits: pd.DataFrame, truth: pd.Series) -> pd.DataFrame:
    """Tabulate what became of the planted rows, and of the rows that truly have no relation."""
    truth = truth[edits.index]
    revised = np.where(edits["new_label"] == truth, "revised rightly", "revised wrongly")
    fate = (
        edits["action"].map({"keep": "kept", "discard": "discarded"}).fillna(pd.Series(revised, edits.index))
    )
    rows = np.where(truth == NONE, "Truly no relation", "Hidden relation")
    shares = pd.crosstab(rows, fate, normalize="index")
    shares = shares.reindex(
        columns=["kept", "discarded", "revised rightly", "revised wrongly"], fill_value=0.0
    )
    return shares.rename_axis(index="rows", columns=None).reset_index()
