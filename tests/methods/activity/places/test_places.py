"""Stays and places against planted ones, and predictors against a chain whose best forecast is known."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import DBSCAN

from restudy.errors import InputError
from restudy.methods.activity import places
from restudy.methods.activity.places import Habits, Markov, Network

quick = settings(max_examples=15, deadline=None, derandomize=True)
PREDICTORS = [Markov(0), Markov(2), Markov(2, updating=True), Network(2, time_of_day=True), Habits()]


def visits_of(route):
    return pd.DataFrame({"place": route, "clock": 10_000.0 * np.arange(len(route))})


def fixes(*rows):
    """Each row is minutes, then metres east of the date line on the equator."""
    minutes, metres = np.array(rows, dtype=float).T
    longitude = (metres / 111_195) % 360 - 180
    return pd.DataFrame(
        {"time": 60 * minutes, "clock": 60 * minutes, "latitude": 0.0, "longitude": longitude}
    )


def test_stays_worked_by_hand():
    trace = fixes(
        (0, -30), (10, 40), (20, 0), (25, 500), (35, 510), (40, 900), (60, 900), (300, 900), (310, 900)
    )
    assert (places.find_stays(trace)[["start", "end"]] / 60).to_numpy().tolist() == [[0, 25], [40, 60]]
    assert places.find_stays(trace.assign(accuracy=101)).empty


def test_flapping_is_dropped_from_a_wifi_log():
    times = 60.0 * np.array([0, 30, 32, 60, 90, 120])
    log = pd.DataFrame({"time": times, "clock": times, "place": ["a", "b", "a", "OFF", "c", "b"]})
    stays = places.find_stays(log)
    assert places.to_visits(stays, places.number_places(stays, 2))["name"].tolist() == ["a", "c", "b"]


def test_planted_visits_come_back_from_noisy_fixes():
    planted = places.simulate_visits(120, rng=0)
    stays = places.find_stays(places.simulate_trace(planted, rng=0))
    true = planted["place"].to_numpy()[np.searchsorted(planted["start"], stays.eval("(start + end) / 2")) - 1]
    assert places.number_places(stays, 60).tolist() == pd.factorize(true)[0].tolist()
    assert len(stays) >= 115


@quick
@given(st.integers(0, 999))
def test_places_are_those_of_dbscan_and_later_stays_change_none(seed):
    stays = pd.DataFrame(np.random.default_rng(seed).uniform(0, [400, 400, 1], (60, 3)), columns=list("xyz"))
    found = places.number_places(stays, 40)
    assert found[:40].tolist() == DBSCAN(50, min_samples=1).fit_predict(stays[:40]).tolist()
    assert found[:50].tolist() == places.number_places(stays[:50], 40).tolist()


def test_second_order_models_come_near_the_best_possible():
    visits = places.simulate_visits(4000, rng=0)
    history, later = visits[:2800], visits[2800:]

    def accuracy(predictor):
        return np.mean(predictor.fit(history).predict_proba(later)[:-1].argmax(axis=1) == later["place"])

    for kind in (Markov, Network):
        assert accuracy(kind(2)) == pytest.approx(np.mean(later["best"] == later["place"]), abs=0.02)
        assert accuracy(kind(2)) > accuracy(kind(1)) + 0.05
    assert accuracy(Habits()) > accuracy(Markov(1)) + 0.05


def test_markov_worked_by_hand():
    history = visits_of([0, 1, 0, 1, 0, 2, 0])
    assert Markov(0).fit(history).predict_proba(history[:0])[0] == pytest.approx([0, 2 / 3, 1 / 3])
    later = visits_of([2, 0, 2, 0])
    assert Markov(1).fit(history).predict_proba(later)[-1].argmax() == 1
    assert Markov(1, updating=True).fit(history).predict_proba(later)[-1].argmax() == 2


@quick
@given(
    st.sampled_from(PREDICTORS), st.lists(st.integers(1, 6), min_size=25, max_size=40), st.integers(12, 24)
)
def test_forecasts_add_up_and_never_see_the_future(predictor, steps, cut):
    visits = visits_of(pd.factorize(np.cumsum(steps) % 7)[0])
    whole = predictor.fit(visits[:12]).predict_proba(visits[12:])
    early = predictor.predict_proba(visits[12:cut])
    np.testing.assert_allclose(whole[: len(early), : early.shape[1]], early, atol=1e-11)
    np.testing.assert_allclose(whole.sum(axis=1), 1)
    assert not whole[np.arange(len(whole)), visits["place"][11:]].any()


def test_warnings_keep_to_their_aim_and_catch_detours():
    visits = places.simulate_visits(2000, rng=1)
    warned = places.try_warnings(Habits(), {"ann": (visits[:1400], visits[1400:])}, [0.1], rng=0)
    assert warned["false_alarm"].mean() == pytest.approx(0.1, abs=0.04)
    assert warned["new"].mean() > 0.95
    assert warned["another"].mean() > 0.3


@pytest.mark.parametrize("method", ["habits", "network", "markov", "frequent"])
def test_a_saved_model_warns_of_the_planted_detour(method, tmp_path):
    places.write_example(tmp_path)
    stays = places.find_stays(places.read_traces(tmp_path / "history.csv")["history"])
    places.PlaceModel(method=method).learn({"ann": stays})[0].save(tmp_path / "model.json")
    model, new = places.PlaceModel.load(tmp_path), places.read_traces(tmp_path / "new-days.gpx")
    moves = model.apply(new).moves
    [detour] = moves.query("to == 8").itertuples()
    assert detour.probability < 0.01
    assert detour.warning or method == "markov"  # which finds many an ordinary move less likely still
    early = model.apply({"ann": new["new-days"][:300]}).moves
    assert len(early) > 3
    assert early["probability"].tolist() == moves["probability"][: len(early)].tolist()
    with pytest.raises(InputError, match="both"):
        model.apply(places.read_traces(tmp_path / "wifi.csv"))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([(0, 0)], "no stay"),
        ([(0, 0), (30, 0), (300, 0), (330, 0)], "one place"),
        ([(0, 0), (30, 0), (40, 900), (80, 900)], "2 visits"),
    ],
)
def test_a_thin_history_is_refused(rows, message):
    stays = {"ann": places.find_stays(fixes(*rows))}
    assert not places.split_histories(stays)
    with pytest.raises(InputError, match=message):
        places.PlaceModel().learn(stays)
