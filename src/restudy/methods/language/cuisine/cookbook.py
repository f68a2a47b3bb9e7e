"""Labelled recipes: the model that they give, and what each of their fields is worth."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.impute import SimpleImputer
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from restudy.errors import InputError
from restudy.methods.language.cuisine.places import PLACE_WORDS
from restudy.methods.language.cuisine.reader import NUTRIENTS, TEXT_FIELDS
from restudy.toolkit import text
from restudy.toolkit.names import fold

BASELINE = "Largest cuisine"
_MEASURES = """
g kg mg ml l dl cl oz lb lbs cm mm tsp tbs tbsp cup cups pinch gram grams ounce ounces pound pounds
teaspoon teaspoons tablespoon tablespoons
"""
_UNITS = frozenset(_MEASURES.split())


def recipe_text(
    recipes: pd.DataFrame, fields: Sequence[str] = TEXT_FIELDS, hidden: Collection[str] = ()
) -> list[str]:
    """Join each recipe's fields, without amounts, units and the ``hidden`` words.

    >>> recipe_text(pd.DataFrame({"ingredients": ["2 tbsp olive_oil, 250g Žganci"]}))
    ['olive oil žganci']
    """
    idle, cells = _UNITS.union(hidden), recipes[[name for name in fields if name in recipes]].to_numpy()
    return [
        " ".join(w for w in text.words(" ".join(row)) if w not in idle and not w[0].isdigit())
        for row in cells
    ]


def svm() -> text.TextClassifier:
    """Return the default model: an SVM on stems and on pairs of words, such as ``soy sauce``."""
    return text.TextClassifier(["stems", "pairs"], cost=0.5)


def bayes() -> text.TextClassifier:
    """Return the paper's model: naive Bayes on stems."""
    return text.TextClassifier(["stems"], "bayes")


def on_numbers(model: BaseEstimator) -> Pipeline:
    """Put a model behind the filling of gaps and standardising."""
    return make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler(), model)


class Cookbook:
    """The recipes that can be learnt from, with cuisines merged into ``regions`` if those are given.

    Attributes
    ----------
    recipes
        Those with words and a cuisine, each with all its ``text`` and a ``group`` that its copies share.
    unlabelled
        Those without a cuisine.
    notes
        What was set aside, in words.
    """

    def __init__(self, table: pd.DataFrame, regions: Mapping[str, str] | None = None) -> None:
        self.unlabelled = table[table["cuisine"] == ""]
        recipes = table[table["cuisine"] != ""]
        merged = recipes["cuisine"].map(lambda name: name if regions is None else regions.get(fold(name), ""))
        unmapped = recipes["cuisine"][merged == ""]
        recipes = recipes.assign(cuisine=merged, text=recipe_text(recipes))[merged != ""]
        empty = recipes["text"] == ""
        sizes = recipes["cuisine"][~empty].value_counts()
        if (sizes > 1).sum() < 2:
            source = table.attrs.get("source", "The table")
            raise InputError(
                f"{source} needs a column 'cuisine', with two or more recipes each of two cuisines."
            )
        recipes = recipes[~empty & recipes["cuisine"].isin(sizes.index[sizes > 1])]
        lists = recipes["text"].where(recipes["ingredients"] == "", recipes["ingredients"])
        self.recipes = recipes.assign(group=text.duplicate_groups(lists, similarity=0.9))
        lone = sizes.index[sizes == 1]
        left_out = {
            "empty": empty.sum(),
            f"with no region ({', '.join(unmapped.unique()[:5])})": len(unmapped),
            f"alone in their cuisine ({', '.join(lone[:5])})": len(lone),
        }
        self.notes = (
            f"We use {len(recipes):,} recipes of {(sizes > 1).sum()} cuisines, and "
            f"{self.recipes['group'].duplicated().sum():,} of them repeat another's ingredients. Left out: "
            f"{', '.join(f'{n:,} {why}' for why, n in left_out.items() if n) or 'none'}."
        )

    def fit(self) -> text.TextModel:
        """Fit the default model to every recipe."""
        return svm().fit(self.recipes["text"], self.recipes["cuisine"]).model_

    def trial(self, *, rng: int) -> text.Trial:
        """Start a trial on 75/25 splits, with its baseline. A small book is dealt three times over."""
        labels, groups, generator = self.recipes["cuisine"], self.recipes["group"], np.random.default_rng(rng)
        deals = [text.stratified_folds(labels, groups, folds=4, rng=generator) for _ in range(3)]
        trial = text.Trial(
            labels, groups, deals[0] if len(labels) > 300 else [*deals[0], *deals[1], *deals[2]], rng=rng
        )
        trial.add_baseline(BASELINE)
        return trial

    def shares(self) -> pd.DataFrame:
        """Return the share of each cuisine's recipes (rows) whose ingredients hold each word (columns)."""
        lists = (
            sorted(set(one.split()) - text.STOP_WORDS) for one in recipe_text(self.recipes, ["ingredients"])
        )
        held, names = text.count_terms(lists)
        members = self.recipes.groupby("cuisine").indices
        return pd.DataFrame(
            [held[rows].sum(axis=0) / len(rows) for rows in members.values()], list(members), names
        )

    def profile(self) -> pd.DataFrame:
        """Describe each cuisine by its size, its commonest and most telling ingredients, and its means."""
        telling = text.telling_words(
            recipe_text(self.recipes, ["ingredients"]), self.recipes["cuisine"], top=5
        )
        by_cuisine = self.recipes.groupby("cuisine")
        table = by_cuisine.size().to_frame("recipes")
        table["commonest"] = self.shares().apply(lambda row: ", ".join(row.nlargest(5).index), axis=1)
        table["telling"] = telling.groupby("category")["word"].agg(", ".join)
        means = by_cuisine[list(self.recipes.columns.intersection(["minutes", "calories"]))].mean()
        return table.join(means.round(1)).sort_values("recipes", ascending=False, kind="stable").reset_index()


def compare_fields(book: Cookbook, *, rng: int) -> text.Trial:
    """Try one field at a time, with the paper's model and with an SVM. Methods are named ``field/model``."""
    trial, recipes = book.trial(rng=rng), book.recipes

    def is_filled(filled: pd.Series) -> bool:
        return all(filled.iloc[train].any() for train, _ in trial.splits)

    for field in TEXT_FIELDS:
        texts, masked = recipe_text(recipes, [field]), recipe_text(recipes, [field], PLACE_WORDS)
        if is_filled(pd.Series(masked) != ""):
            trial.add(f"{field}/Naive Bayes", bayes(), texts)
            trial.add(f"{field}/SVM", svm(), texts)
            trial.add(f"{field}/SVM, places hidden", svm(), masked)
    numbers = {name: recipes.filter([name]) for name in ("minutes", "calories")}
    if len(recipes.columns.intersection(NUTRIENTS)) > 1:
        numbers["nutrition"] = recipes.filter(NUTRIENTS)
    if "skill" in recipes:
        numbers["skill"] = pd.get_dummies(recipes["skill"].map(fold), dtype=float)
    for field, values in numbers.items():
        if all((values.iloc[train].nunique() > 1).any() for train, _ in trial.splits):
            trial.add(f"{field}/Naive Bayes", on_numbers(GaussianNB()), values)
            trial.add(f"{field}/SVM", on_numbers(LinearSVC(dual=False)), values)
    return trial


def suggest_cuisines(recipes: pd.DataFrame, model: text.TextModel) -> pd.DataFrame:
    """Give each recipe a ``cuisine``, a ``runner_up`` and the ``lead``. One with no known word gets none."""
    said = model.suggest(recipe_text(recipes))
    shown = recipes.filter(["id", "name", "ingredients"]).rename_axis("row").reset_index()
    return shown.assign(cuisine=said["best"], runner_up=said["second"], lead=said["lead"])
