import json

import numpy as np
import pandas as pd
import pytest

from restudy.errors import InputError
from restudy.methods.language import cuisine
from restudy.methods.language.cuisine import cookbook, evaluation


def test_naive_bayes_by_hand():
    # Each text has one word, so its tf-idf weight is 1. With one added: A has 3/4 soy, and B has 1/3.
    model = cookbook.bayes().fit(["soy", "soy", "tomatoes"], ["A", "A", "B"])
    chances = np.exp(model.decision_function(["soy", "tomato"]))
    assert chances == pytest.approx(np.array([[3 / 4, 1 / 3], [1 / 4, 2 / 3]]) * [2 / 3, 1 / 3])


def test_planted_fields_are_told_from_idle_ones():
    trial = cuisine.compare_fields(cuisine.Cookbook(cuisine.simulate_recipes(rng=4)), rng=0)
    assert trial.lead("ingredients/SVM", cookbook.BASELINE).low > 0.15
    assert trial.lead("name/SVM", "name/SVM, places hidden").low > 0.05
    assert abs(trial.lead("minutes/SVM", cookbook.BASELINE).value) < 0.02


def test_a_second_site_is_scored_without_its_copies():
    home, away = cuisine.simulate_recipes(60, rng=0), cuisine.simulate_recipes(30, rng=1)
    trial = evaluation.across_sites(
        cuisine.Cookbook(home), cuisine.Cookbook(pd.concat([away, home[:9]])), rng=0
    )
    assert trial.rows.tolist() == list(range(60, 90))


def test_what_is_left_out_is_reported():
    rows = [
        ("a", "x"),
        ("A", "y"),
        ("b", "z"),
        ("b", "z"),
        ("b", "2 g"),
        ("c", "w"),
        ("Mars", "v"),
        ("", "u"),
    ]
    book = cuisine.Cookbook(
        pd.DataFrame(rows, columns=["cuisine", "ingredients"]), {"a": "A", "b": "B", "c": "C"}
    )
    assert "1 empty, 1 with no region (Mars), 1 alone in their cuisine (C)" in book.notes
    assert book.recipes["group"].tolist() == [0, 1, 2, 2] and len(book.unlabelled) == 1


def test_layouts_read_alike(tmp_path):
    record = {
        "title": "Žuta",
        "recipeCuisine": "Thai",
        "ingredients": ["rice", "lime"],
        "totalTime": "PT1H30M",
    }
    (tmp_path / "a.json").write_text(json.dumps([record]))
    (tmp_path / "a.csv").write_text("Name;Cuisine;Ingredients;Time\nŽuta;Thai;rice, lime;90\n", "utf-8-sig")
    page = (
        "---\ntitle: 'Žuta'\ntags: [fish, thai]\n---\n- Prep time: 1 h\n- Cook time: 30 min\n## Ingredients\n"
    )
    (tmp_path / "a.md").write_text(page + "- rice\n- lime\n## Directions\nBoil.", "utf-8", newline="\r\n")
    for path in (tmp_path / "a.json", tmp_path / "a.csv", tmp_path):
        recipes = cuisine.read_recipes(path)
        assert recipes[["name", "cuisine", "minutes"]].to_numpy().tolist() == [["Žuta", "Thai", 90]]
        assert cuisine.recipe_text(recipes, ["ingredients"]) == ["rice lime"]


def test_a_bad_number_is_refused_by_its_row(tmp_path):
    (tmp_path / "a.csv").write_text("ingredients,kcal\nrice,300 kcal\nlime,lots\n")
    with pytest.raises(InputError, match="row 3"):
        cuisine.read_recipes(tmp_path / "a.csv")
