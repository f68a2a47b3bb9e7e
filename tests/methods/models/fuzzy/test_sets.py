import numpy as np
import pytest
import skfuzzy
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.models.fuzzy import FuzzySet, defuzzify, sample_points

X = np.linspace(0, 100, 401)


@pytest.mark.parametrize(
    ("shape", "parameters", "expected"),
    [
        ("triangle", (20, 50, 80), skfuzzy.trimf(X, [20, 50, 80])),
        ("triangle", (20, 20, 80), skfuzzy.trimf(X, [20, 20, 80])),
        ("trapezoid", (20, 40, 60, 80), skfuzzy.trapmf(X, [20, 40, 60, 80])),
        ("trapezoid", (20, 40, 80, 80), skfuzzy.trapmf(X, [20, 40, 80, 80])),
        ("bell", (20, 4, 50), skfuzzy.gbellmf(X, 20, 4, 50)),
        ("gaussian", (10, 50), skfuzzy.gaussmf(X, 50, 10)),
        ("sigmoid", (0.4, 50), skfuzzy.sigmf(X, 50, 0.4)),
    ],
)
def test_shapes_match_scikit_fuzzy(shape, parameters, expected):
    np.testing.assert_allclose(FuzzySet(shape, parameters)(X), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("method", "theirs"),
    [
        ("centroid", "centroid"),
        ("mean_of_maxima", "mom"),
        ("smallest_of_maxima", "som"),
        ("largest_of_maxima", "lom"),
    ],
)
def test_defuzzifiers_match_scikit_fuzzy(method, theirs):
    membership = np.maximum(
        skfuzzy.trimf(X, [10, 30, 90]).clip(max=0.6), 0.3 * skfuzzy.trimf(X, [60, 90, 100])
    )
    assert defuzzify(X, membership, method) == pytest.approx(skfuzzy.defuzz(X, membership, theirs))
    assert np.isnan(defuzzify(X, 0 * X, method))


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.integers(-999, 999), min_size=3, max_size=3).map(sorted).filter(lambda c: c[0] < c[2]))
def test_a_triangle_balances_at_the_mean_of_its_corners_however_narrow(corners):
    triangle = FuzzySet.triangle(*corners)
    points = sample_points([triangle], -1000, 1000)
    assert defuzzify(points, triangle(points)) == pytest.approx(np.mean(corners), abs=1e-4)


@pytest.mark.parametrize(
    ("shape", "parameters", "cause"),
    [
        ("blob", (1,), "not a shape"),
        ("triangle", (1, 2), "needs 3 numbers"),
        ("triangle", (3, 2, 4), "must rise"),
        ("gaussian", (0, 5), "above 0"),
        ("sigmoid", (0, 5), "cannot be 0"),
    ],
)
def test_impossible_sets_are_refused(shape, parameters, cause):
    with pytest.raises(InputError, match=cause):
        FuzzySet(shape, parameters)
