"""The designs against plain scikit-learn, and against classes whose best possible accuracy is known."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from restudy.errors import InputError
from restudy.methods.activity import hierarchy
from restudy.methods.activity.hierarchy import HierarchyClassifier
from restudy.toolkit.signals import Windows
from restudy.toolkit.splits import split_by_group

GROUPS = {"a": "low", "b": "low", "c": "high", "d": "high"}
DESIGNS = ["flat", "parent", "level", "joint"]
BEST = norm.cdf(1.5) * norm.cdf(1)


def nested(rows, seed):
    """The first column parts the groups, the second the classes in them, and two more are noise."""
    rng = np.random.default_rng(seed)
    codes = rng.integers(4, size=rows)
    means = np.c_[3 * (codes // 2), 2 * (codes % 2), np.zeros((rows, 2))]
    return rng.normal(means), np.array(list(GROUPS))[codes]


@pytest.mark.parametrize("design", DESIGNS)
def test_each_design_comes_near_the_best_possible(design):
    forest = RandomForestClassifier(20, min_samples_leaf=20, max_features=2, random_state=0)
    classifier = HierarchyClassifier(GROUPS, design, estimator=forest).fit(*nested(2000, 0))
    assert classifier.score(*nested(4000, 1)) == pytest.approx(BEST, abs=0.025)


def test_a_true_grouping_helps_a_simple_classifier_and_a_shuffled_one_does_not():
    def crossed(seed):
        features, labels = nested(3000, seed)
        features[:, 1] += 2 * features[:, 0]
        return features, labels

    stump = DecisionTreeClassifier(max_depth=1)
    true, shuffled = (
        HierarchyClassifier(groups, "parent", estimator=stump).fit(*crossed(0)).score(*crossed(1))
        for groups in (GROUPS, {"a": "x", "d": "x", "b": "y", "c": "y"})
    )
    assert true > shuffled + 0.05


def test_per_parent_is_one_classifier_after_another():
    (features, labels), (new, _) = nested(400, 0), nested(100, 1)
    group = pd.Series(labels).map(GROUPS).to_numpy()
    own = {name: GaussianNB().fit(features[group == name], labels[group == name]) for name in set(group)}
    first = GaussianNB().fit(features, group).predict(new)
    expected = [own[name].predict([row])[0] for name, row in zip(first, new, strict=True)]
    classifier = HierarchyClassifier(GROUPS, "parent", estimator=GaussianNB()).fit(features, labels)
    assert classifier.predict(new).tolist() == expected


def test_a_joint_tree_is_a_regression_tree_on_the_weighted_vector():
    features, labels = nested(600, 0)
    features[:, 0] /= 1 + features[:, 2] ** 2
    marks = [pd.get_dummies(pd.Series(labels).map(GROUPS)) * 0.75**0.5, pd.get_dummies(labels) * 0.75]
    expected = (
        DecisionTreeRegressor(max_depth=4, min_samples_leaf=20)
        .fit(features, np.hstack(marks))
        .predict(features)
    )
    tree = DecisionTreeClassifier(max_depth=4, min_samples_leaf=20)
    verdicts = (
        HierarchyClassifier(GROUPS, "joint", estimator=tree).fit(features, labels).fitted_.judge(features)
    )
    np.testing.assert_allclose(
        np.c_[verdicts.groups * 0.75**0.5, verdicts.activities * 0.75], expected, atol=1e-12
    )


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sampled_from(DESIGNS), st.lists(st.sampled_from("xyz"), min_size=4, max_size=4), st.integers(0, 99))
def test_probabilities_add_up_and_respect_any_grouping(design, parents, seed):
    groups, (features, labels) = dict(zip(GROUPS, parents, strict=True)), nested(60, seed)
    forest = RandomForestClassifier(3, random_state=0)
    verdicts = (
        HierarchyClassifier(groups, design, estimator=forest)
        .fit(features, labels)
        .fitted_.judge(features + 1)
    )
    np.testing.assert_allclose([verdicts.groups.sum(axis=1), verdicts.activities.sum(axis=1)], 1)
    if design != "level":
        for name, chances in verdicts.activities.items():
            assert (chances <= verdicts.groups[groups[name]] + 1e-12).all()


def test_selection_keeps_the_features_that_matter():
    fitted = HierarchyClassifier(GROUPS, shortlist=2).fit(*nested(500, 0), np.arange(500) % 5).fitted_
    assert fitted.below[0].columns == [0, 1]


def test_nobody_is_scored_by_a_model_that_saw_them():
    features, labels = nested(300, 0)
    about = pd.DataFrame({"person": np.arange(300) // 100, "label": labels})
    about.loc[:49, "label"], features[:50] = "e", 50
    forest = RandomForestClassifier(5, random_state=0)
    classifiers = {d: HierarchyClassifier(GROUPS | {"e": "odd"}, d, estimator=forest) for d in DESIGNS}
    windows = Windows(about, pd.DataFrame(features))
    for tested in hierarchy.try_unseen(classifiers, windows, split_by_group(about["person"])).values():
        assert not (tested.query("person == 0")["activity"] == "e").any()
        assert np.isfinite(hierarchy.by_person(tested)).all().all()


@pytest.mark.parametrize("design", DESIGNS)
def test_a_saved_model_labels_as_the_fitted_one_does(design, tmp_path):
    *known, new = hierarchy.simulate_people(3, seconds=5, rng=0)
    about, features = hierarchy.wrist_windows(known, rate=25).labelled()
    classifier = hierarchy.make_classifier(
        design, hierarchy.PAPERS_GROUPS, windows=len(about), trees=5, rng=0
    )
    classifier.fit(features, about["label"], about["person"])
    hierarchy.ActivityModel(seconds=2, rate=25, fitted=classifier.fitted_).save(tmp_path / "model.json")
    expected = classifier.predict(hierarchy.wrist_windows([new], rate=25).features)
    assert hierarchy.ActivityModel.load(tmp_path).label([new])["activity"].tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.yml", "still: [Lying, no]\nmoving:\n  - walk\n"),
        ("g.yaml", "still: lying, no\nmoving: walk\n"),
        ("g.csv", "Group;Activity\nstill;lying\nstill;no\nmoving;WALK\n"),
    ],
)
def test_groups_as_people_write_them(name, text, tmp_path):
    (tmp_path / name).write_text(text)
    groups = hierarchy.match_groups(hierarchy.read_groups(tmp_path / name), ["lying", "no", "walk"])
    assert groups == {"lying": "still", "no": "still", "walk": "moving"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: [sit]\nb: [Sit]", "line 2: 'Sit' is in both"),
        ("a: [walk]", "'sit' is in no group"),
        ("a: {b: [sit]}", "line 1 is not a group"),
        ("a: [sit", "not valid YAML"),
        ("- sit", "names no groups"),
    ],
)
def test_bad_groups_are_refused(text, message, tmp_path):
    (tmp_path / "g.yml").write_text(text)
    with pytest.raises(InputError, match=message):
        hierarchy.match_groups(hierarchy.read_groups(tmp_path / "g.yml"), ["sit"])
