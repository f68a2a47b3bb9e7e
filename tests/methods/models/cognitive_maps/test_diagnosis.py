import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from restudy import InputError
from restudy.methods.models.cognitive_maps import (
    Cases,
    CompetitiveMap,
    SavedDiagnoser,
    accuracies,
    cross_validate,
    example_map,
    rank_diagnoses,
)

MIXED = pd.DataFrame({"fever": [39, 36.5, 40, np.nan] * 3, "rash": ["none", "arms", None, "arms"] * 3})
ILLNESS = ["flu", "allergy"] * 6


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
def test_competition_never_changes_the_linear_winner_and_free_findings_are_forgotten(load):
    X, y = load(return_X_y=True)
    linear = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)).fit(X, y)
    np.testing.assert_array_equal(CompetitiveMap().fit(X, y).predict(X), linear.predict(X))
    assert len(set(CompetitiveMap(hold_findings=False).fit(X, y).predict(X))) == 1


def test_it_works_in_scikit_learn():
    assert cross_val_score(CompetitiveMap(), *load_wine(return_X_y=True), cv=3).mean() > 0.9


def test_a_saved_map_ranks_alike_whatever_the_order_and_case_of_columns(tmp_path):
    model = CompetitiveMap().fit(MIXED, ILLNESS)
    model.saved().save(tmp_path / "model.json")
    loaded = CompetitiveMap.from_saved(SavedDiagnoser.load(tmp_path))
    ranking = loaded.rank(MIXED.iloc[:, ::-1].rename(columns=str.upper))
    pd.testing.assert_frame_equal(ranking, model.rank(MIXED))
    assert ranking.query("rank == 1")["diagnosis"].tolist() == ILLNESS


def test_unusable_cases_are_refused():
    with pytest.raises(InputError, match="two different diagnoses"):
        CompetitiveMap().fit(MIXED, ["flu"] * 12)
    with pytest.raises(InputError, match="lack the finding 'rash'"):
        CompetitiveMap().fit(MIXED, ILLNESS).predict(MIXED[["fever"]])


def test_an_experts_map_ranks_its_own_outputs():
    cases = pd.DataFrame({"fever": [1, 0, 0], "Itchy Eyes": [0, 1, np.nan]}, index=["hot", "itchy", "well"])
    first = rank_diagnoses(example_map(), cases.assign(aches=0)).query("rank == 1")
    winners = first.groupby("case")["diagnosis"].agg(list).to_dict()
    assert winners == {"hot": ["flu"], "itchy": ["hay fever"], "well": ["flu", "cold", "hay fever"]}
    with pytest.raises(InputError, match="'fever' must be yes, no, or at most 1"):
        rank_diagnoses(example_map(), cases * 39)


def test_nothing_is_learnt_from_noise_even_when_each_patient_comes_twice():
    generator = np.random.default_rng(0)
    findings = pd.DataFrame(generator.random((80, 60)))
    diagnoses = pd.Series(generator.choice(["a", "b"], 80))
    twice = np.tile(np.arange(80), 2)
    guesses = cross_validate(Cases(findings.iloc[twice], diagnoses.iloc[twice]), folds=4, rng=0)
    assert guesses.notna().all(axis=None)
    assert all(0.3 < score.value < 0.7 for score in accuracies(guesses, rng=0).values())
