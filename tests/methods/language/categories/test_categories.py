import pandas as pd
import pytest

from restudy.cli import main
from restudy.errors import InputError
from restudy.methods.language import categories
from restudy.methods.language.categories import evaluation, simulate
from restudy.toolkit import text

TEXTS = categories.Collection(categories.simulate_site(rng=3)).texts
SPLITS = text.stratified_folds(TEXTS["category"], TEXTS["group"], rng=0)


def test_the_planted_tree_is_recovered():
    tree = categories.category_tree(TEXTS, resamples=40, rng=0)
    assert all(
        tree.support_of(*pair) > 0.9 and tree.closeness(*pair).low > 0 for pair in simulate.PLANTED.values()
    )
    assert tree.support_of("Cats", "Golf") == 0


def test_swapped_labels_are_found_far_above_chance():
    assert evaluation.swaps_found(TEXTS, text.TextClassifier(), SPLITS, share=0.05, rng=0).low > 0.4


def test_masked_words_are_unknown_to_the_model():
    model = evaluation.Masked(text.TextClassifier(["keywords"]), 3).fit(TEXTS["text"], TEXTS["category"])
    assert {"cat", "dog"}.isdisjoint(model.model_.features.names) and "yarn" in model.model_.features.names


def test_empty_unfiled_and_lone_texts_are_set_aside():
    rows = [("a", "A"), ("b", "A"), ("č", "B"), ("茶", "B"), ("?", "B"), ("e", ""), ("f", "Šola")]
    collection = categories.Collection(pd.DataFrame(rows, columns=["text", "category"]))
    assert (len(collection.texts), len(collection.unfiled)) == (4, 1) and "Šola" in collection.notes
    with pytest.raises(InputError, match="two categories"):
        categories.Collection(pd.DataFrame(rows[:3], columns=["text", "category"]))


def test_a_users_text_stays_text_in_the_report_and_the_tables(tmp_path):
    site = categories.simulate_site(80, rng=0).replace({"Cats": "<b id=mine>Mačke", "Dogs": "=1+1"})
    site.loc[80] = ["=SUM(A1), dog puppy bone <script id=mine>", ""]
    site.to_csv(tmp_path / "mine.csv", index=False, encoding="utf-8-sig")
    assert (
        main(["run", "joke-categories", "-p", f"data={tmp_path}/mine.csv", "--out", f"{tmp_path}/out"]) == 0
    )
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "<b id=mine" not in report and "<script id=mine" not in report and "&lt;script id=mine" in report
    filed = pd.read_csv(tmp_path / "out/filed.csv").iloc[0]
    assert filed["text"].startswith("'=SUM") and filed["category"] == "'=1+1"
