import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from restudy import InputError
from restudy.methods.software import incidents as alerts
from restudy.methods.software.incidents import detectors, feedback
from restudy.methods.software.incidents.monitor import watch
from restudy.toolkit.streams import detect

POINTS, PLANTED, KNOWN = alerts.simulate_services(14, rng=0)
SIGNALS = alerts.Monitor().feed(POINTS)


def stream(values):
    return pd.DataFrame(
        {
            "time": pd.date_range("2024-01-01", periods=len(values), freq="5min"),
            "stream": "a",
            "value": values,
        }
    )


def test_level_and_shape_are_those_of_a_plain_twin():
    values = np.random.default_rng(0).normal(size=2300).cumsum()
    states = np.column_stack([pd.Series(values).ewm(alpha=1 / n, adjust=False).mean() for n in (1, 4, 16)])
    pasts = [values[max(0, n - n % 48 - 2016) : max(n - n % 48, 1)] for n in range(len(values))]
    level = [abs(value - np.sort(past)[len(past) // 2]) for value, past in zip(values, pasts, strict=True)]
    shape = [
        abs(states[max(0, n - 2016) : n - 16] - now).sum(1).min() if n > 16 else 0
        for n, now in enumerate(states)
    ]
    scores = detectors.score_points(np.zeros(detectors.MEMORY_SIZE), 300.0 * np.arange(2300), values)
    for column, readings in [(0, level), (2, shape)]:
        for n in (150, 1000, 2020, 2299):
            peaks = np.sort(np.reshape(readings[: n - n % 48], (-1, 48)).max(axis=1)[-42:])
            usual = max(peaks[-1 - len(peaks) // 10], 0.02 * np.ptp(pasts[n]))
            assert scores[n, column] == pytest.approx(readings[n] / usual)


@settings(max_examples=8)
@given(st.lists(st.integers(0, len(POINTS)), min_size=1, max_size=4).map(sorted))
def test_chunks_saving_and_later_points_change_nothing(cuts):
    first, *rest = (POINTS[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True))
    monitor = alerts.Monitor()
    early = monitor.feed(first)
    restored = alerts.Monitor.model_validate_json(monitor.model_dump_json())
    assert sorted([*early, *detect(restored, rest)]) == SIGNALS


def test_a_fault_is_one_incident_that_names_its_source():
    found = alerts.group_signals(SIGNALS, KNOWN)
    overlaps = [
        (found["start"] <= f.end) & (found["end"] >= f.start)
        for f in PLANTED.query("kind == 'fault'").itertuples()
    ]
    assert {each.sum() for each in overlaps} <= {0, 1}
    top = found.loc[found["streams"].idxmax()]
    assert top["streams"] > 1
    assert PLANTED.set_index("start")["source"].asof(top["start"]) == top["first"]


def test_flat_blank_late_and_limited_streams():
    points = stream([5.0] * 300 + [np.nan, 6.0])
    monitor = alerts.Monitor()
    assert [(s.value, s.detector) for s in monitor.feed(points)] == [(6, "level")]
    assert (monitor.feed(points[:10]), monitor.late) == ([], 10)
    assert "past its limit of 4" in alerts.Monitor(limits={"a": (None, 4)}).feed(points[:1])[0].explanation


def test_a_new_normal_ends_the_signals():
    points = stream(np.repeat([0, 30], 1500) + np.random.default_rng(0).normal(size=3000))
    assert len(watch(alerts.Monitor(), points, {})) > 1
    assert len(watch(alerts.Monitor(), points, {points["time"][1500]: ["a"]})) == 1


def test_tags_reorder_the_list_by_scikit_learns_regression(tmp_path):
    found = alerts.group_signals(SIGNALS, KNOWN)
    small = (found["streams"] == 1).to_numpy()
    found.assign(tag=np.where(small, "High relevant", "NOISE"))[:-1].drop(columns="members").to_csv(
        tmp_path / "t.csv"
    )
    ranked = alerts.rank_incidents(found, alerts.read_tags(tmp_path / "t.csv"))
    assert ranked["streams"].iloc[0] == 1 < ranked["streams"].iloc[-1]
    assert ranked["start"][ranked["ask"]].tolist() == [found["start"].iloc[-1]]
    rows = feedback.describe(found)
    oracle = LogisticRegression(fit_intercept=False, tol=1e-10).fit(rows, small)
    np.testing.assert_allclose(feedback.fit_relevance(rows, small * 1.0), oracle.coef_[0], atol=1e-5)


def test_the_benchmarks_rules_by_hand():
    assert alerts.nab_score([5, 200, 205], [(200, 210), (300, 310)], 1000) == pytest.approx(1 - 1)
    assert alerts.nab_score([160, 900], [(200, 210)], 1000) == pytest.approx(-1.22)
    assert alerts.nab_score([220], [(200, 210)], 1000) == pytest.approx(-1 + 0.11 * (2 / (1 + np.e**5) - 1))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("long.csv", "time,stream,value\n2024-01-01 00:05,cpu,2.5\n2024-01-01 00:00,cpu,1\n"),
        ("wide.csv", "Timestamp;cpu\n2024-01-01T01:00+01:00;1\n2024-01-01T00:05Z;2,5\n"),
        ("cpu.csv", "ts,value\n1704067200000,1\n1704067300000,\n1704067500000,2.5\n"),
        (
            "a.jsonl",
            '{"ts":1704067200,"name":"cpu","value":1}\n{"ts":1704067500,"name":"cpu","value":2.5}',
        ),
    ],
)
def test_every_layout_gives_the_same_points(name, text, tmp_path):
    (tmp_path / name).write_text(text)
    assert alerts.read_metrics(tmp_path / name).to_dict("list") == stream([1, 2.5]).assign(
        stream="cpu"
    ).to_dict("list")


def test_knowledge_of_an_unknown_stream_is_refused(tmp_path):
    (tmp_path / "k.csv").write_text("stream,depends on\nCPU,disk\n")
    assert alerts.read_knowledge(tmp_path / "k.csv", ["cpu", "disk"]).depends_on == {"cpu": ["disk"]}
    with pytest.raises(InputError, match="row 2: this names a stream"):
        alerts.read_knowledge(tmp_path / "k.csv", ["cpu"])
