"""The study's tables and probes: fields side by side, a field of noise, and a second site."""

import numpy as np
import pandas as pd
from sklearn.svm import LinearSVC

from restudy.methods.language.cuisine.cookbook import BASELINE, Cookbook, bayes, on_numbers, svm
from restudy.toolkit import text
from restudy.toolkit.intervals import Estimate
from restudy.toolkit.splits import Split

PAPER, OURS, NOISE = "Naive Bayes", "SVM", "SVM on a random number"


def field_table(trial: text.Trial) -> pd.DataFrame:
    """Tabulate both scores, with their intervals, for each field and model of :func:`compare_fields`."""
    scores = trial.scores()
    rows = [
        (*name.partition("/")[::2], *scores["Accuracy"][name], *scores["Macro F1"][name])
        for name in trial.said
    ]
    columns = [f"{score}{end}" for score in ("accuracy", "macro_f1") for end in ("", "_low", "_high")]
    return pd.DataFrame(rows, columns=["field", "model", *columns])


def compare_models(book: Cookbook, *, rng: int) -> text.Trial:
    """Try both models on all of a recipe's words, beside a model that is given only noise."""
    trial = book.trial(rng=rng)
    noise = np.random.default_rng(rng).normal(size=(len(book.recipes), 1))
    trial.add(NOISE, on_numbers(LinearSVC(dual=False)), noise)
    trial.add(PAPER, bayes(), book.recipes["text"])
    trial.add(OURS, svm(), book.recipes["text"])
    return trial


def across_sites(home: Cookbook, away: Cookbook, *, rng: int) -> text.Trial:
    """Train on one site, and test on the recipes of another that the first does not have."""
    both = pd.concat([home.recipes, away.recipes])
    groups, size = text.duplicate_groups(both["text"], similarity=0.9), len(home.recipes)
    split = Split(np.arange(size), np.flatnonzero(~np.isin(groups, groups[:size])))
    trial = text.Trial(both["cuisine"], groups, [split], rng=rng)
    trial.add_baseline(BASELINE)
    trial.add(PAPER, bayes(), both["text"])
    trial.add(OURS, svm(), both["text"])
    return trial


def excess_use(book: Cookbook, cuisine: str, word: str) -> Estimate:
    """Estimate how much larger a share of one cuisine's distinct recipes has a word, than of the others."""
    recipes = book.recipes.drop_duplicates("group")
    uses = recipes["text"].str.contains(rf"\b{word}\b").groupby(recipes["cuisine"] == cuisine)
    gap, half = uses.mean()[True] - uses.mean()[False], 1.96 * np.sqrt((uses.sem() ** 2).sum())
    return Estimate(gap, gap - half, gap + half)
