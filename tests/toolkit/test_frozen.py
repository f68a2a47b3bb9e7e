import json
from typing import Literal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra import numpy as arrays
from sklearn.datasets import make_classification
from sklearn.ensemble import (
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from restudy import InputError
from restudy.toolkit.frozen import Frozen, freeze
from restudy.toolkit.saved import Array, SavedModel


class Stored(SavedModel):
    kind: Literal["stored"] = "stored"
    classifier: Frozen | None = None
    numbers: Array | None = None


def problem(classes):
    rows, labels = make_classification(500, 6, n_informative=4, n_classes=classes, random_state=0)
    return rows[:200], np.array(list("dbca"))[labels[:200]], rows[200:]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    "classifier",
    [
        make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression()),
        DecisionTreeClassifier(random_state=0),
        RandomForestClassifier(7, class_weight="balanced", random_state=0),
        ExtraTreesClassifier(7, random_state=0),
        GradientBoostingClassifier(n_estimators=5, random_state=0),
        HistGradientBoostingClassifier(max_iter=5),
        GaussianNB(),
        KNeighborsClassifier(),
        MLPClassifier((8, 5), max_iter=20, random_state=0),
    ],
    ids=lambda classifier: type(classifier).__name__,
)
def test_a_saved_classifier_answers_as_scikit_learn_does(classifier, classes, tmp_path):
    rows, labels, new = problem(classes)
    Stored(classifier=freeze(classifier.fit(rows, labels))).save(tmp_path / "model.json")
    loaded = Stored.load(tmp_path).classifier
    np.testing.assert_allclose(loaded.predict_proba(new), classifier.predict_proba(new), atol=1e-12)
    assert loaded.classes == classifier.classes_.tolist()


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_an_svm_votes_as_libsvm_does(classes):
    rows, labels, new = problem(classes)
    svm = SVC().fit(rows, labels)
    assert (freeze(svm).predict(new) == svm.predict(new)).all()


@pytest.mark.parametrize(
    "classifier", [RandomForestClassifier(9), HistGradientBoostingClassifier(max_iter=5)]
)
def test_blanks_and_values_on_a_threshold_take_the_same_branch(classifier):
    rows, labels, new = problem(3)
    rows, new = rows.round(1), (new * 20).round() / 20
    rows[::7, 0] = new[::3, :2] = np.nan
    classifier.set_params(random_state=0).fit(rows, labels)
    np.testing.assert_allclose(
        freeze(classifier).predict_proba(new), classifier.predict_proba(new), atol=1e-12
    )


@pytest.mark.parametrize("name", ["steps", "feature", "roots", "threshold"])
def test_a_damaged_forest_is_refused(name, tmp_path):
    model = Stored(classifier=freeze(DecisionTreeClassifier().fit(*problem(2)[:2])))
    tree = model.classifier.steps[0].arrays
    tree[name] = tree[name][:1] if name == "threshold" else tree[name] + 10**6
    model.save(tmp_path / "model.json")
    with pytest.raises(InputError, match="do not fit together"):
        Stored.load(tmp_path)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(arrays.arrays(arrays.floating_dtypes(sizes=(32, 64)), arrays.array_shapes(min_dims=0, min_side=0)))
def test_an_array_comes_back_exactly(numbers):
    loaded = Stored.model_validate_json(Stored(numbers=numbers).model_dump_json()).numbers
    np.testing.assert_array_equal(loaded, numbers.astype(numbers.dtype.name), strict=True)


@pytest.mark.parametrize(
    "damage", [{"dtype": "object"}, {"shape": [4]}, {"shape": [10**12]}, {"data": "AAAA"}]
)
def test_a_damaged_array_is_refused(damage, tmp_path):
    content = json.loads(Stored(numbers=np.arange(3.0)).model_dump_json())
    content["numbers"] |= damage
    (tmp_path / "model.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match="not a model"):
        Stored.load(tmp_path)
