from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import RidgeCV

from restudy import InputError
from restudy.methods.body import growth
from restudy.methods.body.growth import (
    Cohort,
    GrowthForecaster,
    Trial,
    read_cohort,
    rivals,
    simulate_children,
)
from restudy.methods.body.growth.evaluation import RIDGE
from restudy.methods.body.growth.forecaster import PENALTIES, membership, ridge_left_out
from restudy.methods.body.growth.norms import Chart

TABLE = simulate_children(200, growing=0, missed=0, rng=0)[
    ["child", "age", "sex", "region", "height", "weight"]
]
GROWN = Cohort.from_table(TABLE)
NEW = Cohort.from_table(simulate_children(20, growing=0, missed=0.2, rng=1))
MODEL = GrowthForecaster().fit(GROWN).model_


def test_ridge_equals_scikit_learns():
    inputs = np.random.default_rng(0).normal(size=(40, 12))
    target = inputs[:, 0] + np.random.default_rng(1).normal(size=40)
    theirs = RidgeCV(PENALTIES, store_cv_results=True).fit(inputs, target)
    weights, intercept, errors = ridge_left_out(inputs, target)
    assert [*weights, intercept] == pytest.approx([*theirs.coef_, theirs.intercept_])
    assert errors**2 == pytest.approx(theirs.cv_results_[:, PENALTIES.tolist().index(theirs.alpha_)])


def test_the_papers_regression_and_baselines_equal_plain_ones():
    train, test = GROWN.take(np.arange(150)), GROWN.take(np.arange(150, 200))
    model = GrowthForecaster(["height"]).fit(train).model_
    said = rivals.rival_forecasts(model, train, test, "height", [rivals.NO_SPURT])
    charts = [
        Chart.of(train, name, membership(model.groups(train), 2), plain=True) for name in ("height", "weight")
    ]
    known, unknown = (rivals.paper_features(c, charts, model.groups(c), 6)[0] for c in (train, test))
    assert known[:, :7] == pytest.approx(train.values["height"][:, :7])
    fitted = sm.OLS(train.values["height"][:, -1], sm.add_constant(known)).fit()
    assert said[rivals.NO_SPURT][:, 6] == pytest.approx(fitted.predict(sm.add_constant(unknown)), abs=1e-6)
    girls, girl = train.values["height"][::2], test.values["height"][0, 6]
    assert said[rivals.AVERAGE_GROWTH][0, 6] == pytest.approx(girl + (girls[:, -1] - girls[:, 6]).mean())
    place = (girl - girls[:, 6].mean()) / girls[:, 6].std()
    assert said[rivals.PERCENTILE][0, 6] == pytest.approx(girls[:, -1].mean() + place * girls[:, -1].std())


def test_the_planted_spurt_is_found():
    spurts = rivals.spurt_ages(GROWN, "height")
    assert np.median(spurts[1::2]) - np.median(spurts[::2]) == pytest.approx(2, abs=1)


def test_the_ridge_beats_the_baselines_and_its_intervals_hold():
    trial = Trial.run(GROWN, "height", folds=5, rng=0)
    assert trial.lead(RIDGE).low > 0
    assert 0.85 < trial.mean(trial.covered).value < 0.95
    assert trial.scores()[RIDGE].value == pytest.approx(trial.by_age()[RIDGE].mean())


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 11), st.sampled_from([np.nan, 0.7, 1.3]))
def test_later_measurements_never_change_an_earlier_forecast(age, factor):
    later = np.where(np.arange(13) > age, factor, 1)
    changed = replace(NEW, values={name: grid * later for name, grid in NEW.values.items()})
    before, after = (MODEL.from_each_age(cohort, "height")[:, : age + 1] for cohort in (NEW, changed))
    np.testing.assert_array_equal(before, after)


def test_the_rivals_do_not_see_the_future_either():
    changed = replace(
        NEW, values={name: grid * np.where(np.arange(13) > 5, 1.2, 1) for name, grid in NEW.values.items()}
    )
    before, after = (
        rivals.rival_forecasts(MODEL, GROWN, c, "height", [rivals.LINEAR]) for c in (NEW, changed)
    )
    for name in before:
        np.testing.assert_array_equal(before[name][:, :6], after[name][:, :6])


def test_a_visit_between_birthdays_is_not_taken_for_a_tall_child():
    boys = TABLE[TABLE["sex"] == "male"].groupby("age")["height"].mean()
    table = pd.DataFrame(
        {"child": ["a", "b"], "age": [8, 8.4], "sex": "male", "height": np.interp([8, 8.4], boys.index, boys)}
    )
    first, second = MODEL.forecast(Cohort.from_table(table))["forecast"]
    assert first == pytest.approx(second, abs=0.3)


def test_a_saved_model_forecasts_alike_and_refuses_other_codes(tmp_path):
    MODEL.save(tmp_path / "model.json")
    pd.testing.assert_frame_equal(growth.GrowthModel.load(tmp_path).forecast(NEW), MODEL.forecast(NEW))
    with pytest.raises(InputError, match="knows the sexes"):
        MODEL.forecast(replace(NEW, children=NEW.children.assign(sex="1")))
    with pytest.raises(InputError, match="Learning needs 20"):
        GrowthForecaster().fit(GROWN.take(np.arange(5)))


def test_the_risks_are_table_two():
    edges = np.array([15, 18.5, 20, 22.5, 25, 27.5, 30, 35, 40, 60])
    printed = [82, 44, 2, 0, 7, 27, 66, 166, 335]
    assert growth.bmi_risk(edges[:-1]).tolist() == growth.bmi_risk(edges[1:] - 1e-9).tolist() == printed
    assert growth.rank_risk("600 m run", [0, 0.2, 0.4, 0.6, 0.8, 1]).tolist() == [0, 28, 59, 78, 85, 85]
    assert growth.rank_risk("sit-ups", [1, 0.5, 0.25, 0]).tolist() == [0, 61, 32, 172]
    with pytest.raises(InputError, match="15 to 60"):
        growth.bmi_risk(14.9)


def test_a_groups_risk_is_nearer_the_truth_than_that_of_its_forecasts():
    table = simulate_children(2000, growing=0, missed=0, rng=2)
    young, adults = Cohort.from_table(table[table["age"] <= 7]), Cohort.from_table(table).values["BMI"][:, -1]
    truth = growth.bmi_risk(adults.clip(15, 60)).mean()
    groups = growth.summarise_groups(MODEL, young).set_index(["measure", "region"])
    naive = growth.bmi_risk(MODEL.forecast(young).query("measure == 'BMI'")["forecast"].clip(15, 60)).mean()
    assert abs(groups.loc[("BMI", "All children"), "risk_rise"] - truth) < abs(naive - truth)
    assert groups.loc[("BMI", "Plain"), "mean"] > groups.loc[("BMI", "Coast"), "mean"]


def read(tmp_path, text):
    (tmp_path / "a.csv").write_text(text)
    return read_cohort(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        "child,age,sex,height,weight\na,7,F,127,25\na,9,girl,1397,30\na,7,F,127,25\n",
        "ID;Age;Gender;Height (m);Weight [kg];year\na;9,0;f;1,397;30;2009\n"
        "a;7,1;;1,27;25;2007\na;7,4;;1,3;26;2007\n",
        "child,age_months,sex,height_in,weight_lb\na,84,female,50,55.1156\na,108,female,55,66.1387\n",
        "child,born,date,sex,height_mm,weight\na,2000-04-01,2007-04-01,F,1270,25\n"
        "a,2000-04-01,2009-04-01,F,1397,30\n",
    ],
)
def test_every_layout_gives_the_same_child(tmp_path, text):
    cohort = read(tmp_path, text)
    assert (list(cohort.values), cohort.children["sex"].tolist()) == (["height", "weight", "BMI"], ["female"])
    np.testing.assert_allclose(cohort.values["height"][0, :4], [np.nan, 127, np.nan, 139.7])
    np.testing.assert_allclose(cohort.values["weight"][0, [1, 3]], [25, 30], atol=1e-3)


def test_a_run_may_be_in_minutes_and_seconds(tmp_path):
    assert read(tmp_path, "child,age,600 m run\na,6,2:45\n").values["600 m run"][0, 0] == 165


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("child,age,height_cm\na,7,127\na,8,1330\n", "row 3: the height"),
        ("child,age,height\na,7,50\n", "row 2: the height"),
        ("child,age,height\na,7,127\na,7,129\n", "row 3: this child has other values"),
        ("child,age,sex,height\na,7,m,127\na,8,f,129\n", "another sex"),
        ("child,age,height,weight\na,7,127,55\n", "weight_lb"),
        ("child,age,weight\na,7,0\n", "above zero"),
        ("child,age,height\na,84,127\n", "age_months"),
        ("child,age,height\na,7,127 cm\n", "plain numbers"),
        ("child,age\na,7\n", "no column of measurements"),
        ("child,height\na,127\n", "no column named age"),
    ],
)
def test_doubtful_tables_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
