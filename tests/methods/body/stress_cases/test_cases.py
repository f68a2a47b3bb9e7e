from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score

from restudy import InputError
from restudy.methods.body.stress_cases import (
    Cases,
    Trial,
    cases_from,
    clean,
    simulate_complexity,
    simulate_people,
)
from restudy.toolkit.signals import Channel, Recording, Span

STAGES = (Span(0, 130, "Relax"), Span(130, 260, "PhysicalStress"), Span(260, 400, "CognitiveStress"))


def recording(spans=STAGES, **channels):
    return Recording("r", "p", {"HR": Channel.regular(60 + 0.1 * np.arange(400), 1), **channels}, spans)


@pytest.fixture(scope="module")
def people():
    return cases_from(simulate_people(12, rng=1)).cases


def test_cleaning_holds_the_last_good_value_and_keeps_a_true_step():
    step = np.repeat([60.0, 90.0], 20)
    spoilt = step.copy()
    spoilt[[0, 7, 8, 30]] = np.nan, np.nan, np.nan, 900
    cleaned = clean(np.array([spoilt, np.where(np.arange(40) < 11, np.nan, step)]))
    np.testing.assert_array_equal(cleaned, [step, np.full(40, np.nan)])


def test_mixed_rates_dead_sensors_and_stage_names():
    source = cases_from(
        [
            recording(
                temp=Channel.regular(30 + np.arange(3200) / 800, 8),
                SpO2=Channel.regular(np.full(400, 97), 1),
                EDA=Channel.regular(np.arange(400) * (np.arange(400) > 200), 1),
                ax=Channel.regular(np.arange(400), 1),
            )
        ]
    )
    features = source.cases.features
    assert source.cases.labels.tolist() == ["relaxed", "stressed"]
    assert features["heart rate: mean"].tolist() == pytest.approx([65.95, 91.95])
    assert features["temperature: slope"].tolist() == pytest.approx([0.01, 0.01])
    assert features["oxygen saturation: mean"].isna().all()
    assert features["skin conductance: mean"].isna().tolist() == [True, False]
    assert source.summary().set_index("signal").cases["ax"] == "not used"


@pytest.mark.parametrize(
    ("recordings", "options", "message"),
    [
        ([recording(spans=())], {}, "No recording has labels"),
        ([recording()], {"seconds": 200}, "longest is 140 s"),
        ([recording()], {"signals": ["hart rate"]}, "Is it 'heart rate'"),
        ([recording(pulse=Channel.regular([1, 2], 1))], {}, "two channels"),
        ([recording(HR=Channel.regular(range(1, 99), 0.001))], {}, "time_ms"),
        ([recording(temp=Channel.regular([1, 2], 1, unit=unit)) for unit in ("degC", "F")], {}, "°F, not °C"),
    ],
)
def test_refusals(recordings, options, message):
    with pytest.raises(InputError, match=message):
        cases_from(recordings, **options)


def test_the_planted_effect_is_found_and_survives_any_dead_sensor(people):
    trial = Trial(people.per_person(), rng=0)
    alone = {signal: trial.score(answers).value for signal, answers in trial.signal_answers().items()}
    assert alone["heart rate"] > 0.85 and alone["oxygen saturation"] < 0.65
    assert all(trial.score(trial.answers("scores", dead=signal)).value > 0.9 for signal in alone)
    shuffled = trial.answers("features", shuffled=True)
    assert trial.score(shuffled).value == pytest.approx(balanced_accuracy_score(people.labels, shuffled))
    assert 0.3 < trial.score(shuffled).value < 0.7


def test_a_dead_sensor_really_is_withheld(people):
    only_pulse = Trial(replace(people, features=people.features.filter(like="heart rate")), rng=0)
    assert only_pulse.score(only_pulse.answers("scores", dead="heart rate")).value == 0.5


def test_entropy_sees_a_texture_that_means_cannot():
    cases = cases_from(simulate_complexity(8, seconds=1200, rng=0), seconds=1200).cases
    trial, means = (
        Trial(cases, rng=0),
        Trial(replace(cases, features=cases.features.filter(like="mean")), rng=0),
    )
    assert trial.score(trial.answers("entropy")).value >= 0.9
    assert means.score(means.answers("features")).value < 0.7


def test_nobody_is_answered_from_their_own_cases():
    # Neighbouring people have opposite labels, so only a leak could give a right answer.
    person = np.repeat(np.arange(10), 4)
    about = pd.DataFrame({"case": "", "person": person.astype(str), "label": (person % 2).astype(str)})
    trial = Trial(Cases(about, pd.DataFrame({"x": person})), rng=0, neighbours=1)
    assert (trial.unit, trial.score(trial.answers("features")).value) == ("person", 0)


def test_one_person_is_scored_by_stage_or_not_at_all(people):
    assert Trial(people.take(people.about.person == "P01"), rng=0).unit == "stage"
    two_stages = cases_from([recording()]).cases
    assert not Trial(two_stages, rng=0).is_possible
    with pytest.raises(InputError, match="3 or more cases"):
        two_stages.per_person()
