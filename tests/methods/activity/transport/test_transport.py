"""Features against geometry and SciPy, and classifiers against planted modes."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import signal, stats
from scipy.spatial.transform import Rotation

from restudy.methods.activity import transport
from restudy.methods.activity.transport.peaks import peak_features
from restudy.toolkit.frozen import freeze
from restudy.toolkit.signals import Windows
from restudy.toolkit.splits import split_by_group

quick = settings(max_examples=25, deadline=None, derandomize=True)


@pytest.fixture(scope="module")
def windows():
    return transport.trip_windows(transport.simulate_riders(seconds=40, rng=0))


@quick
@given(st.integers(0, 999))
def test_the_parts_add_up_and_lengths_ignore_a_turn(seed):
    rng = np.random.default_rng(seed)
    raw = rng.normal(rng.normal(size=(2, 3, 1)), 0.1, (2, 3, 75))
    gravity, vertical, horizontal = transport.split_gravity(raw)
    np.testing.assert_allclose(gravity + vertical + horizontal, raw, atol=1e-12)
    np.testing.assert_allclose((gravity * horizontal).sum(axis=1), 0, atol=1e-12)
    np.testing.assert_allclose(np.cross(gravity, vertical, axis=1), 0, atol=1e-12)
    turned = Rotation.from_quat(rng.normal(size=4)).as_matrix() @ raw
    before = pd.DataFrame(transport.transport_features(raw, 15))
    after = pd.DataFrame(transport.transport_features(turned, 15, only_lengths=True))
    assert list(after) == transport.columns_of("Lengths", before)
    np.testing.assert_allclose(after, before[after.columns], atol=1e-9, rtol=0)


def scipy_peaks(row, rate):
    peaks = signal.find_peaks(row)[0]
    if not peaks.size:
        return np.zeros(13)
    widths, levels, lefts, rights = signal.peak_widths(row, peaks)
    areas = [
        row[int(left) + 1 : int(np.ceil(right))].sum() for left, right in zip(lefts, rights, strict=True)
    ]
    measures = row[peaks], widths / rate, levels, np.array(areas) / rate
    moments = [(m.mean(), m.std(), stats.skew(m) if m.std() > 1e-9 else 0) for m in measures]
    return [len(peaks), *np.ravel(moments)]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 6), min_size=3, max_size=40))
def test_peaks_match_scipy_even_on_plateaus(values):
    row = np.array(values, dtype=float)
    np.testing.assert_allclose(peak_features(row[None], 10)[0], scipy_peaks(row, 10), atol=1e-9)


def test_a_tone_lands_in_its_band_and_a_flat_window_is_finite():
    tone = 0.1 * np.sin(2 * np.pi * 12 * np.arange(500) / 100)
    found = pd.DataFrame(
        transport.transport_features(
            np.array([[tone, 0 * tone, 0 * tone + 1], np.full((3, 500), 0.577)]), 100
        )
    )
    assert np.isfinite(found).all().all()
    assert found["horizontal x: band 3"].tolist() == pytest.approx([0.1 / 2**0.5, 0])
    assert found["vertical length: largest"].tolist() == [0, 0]
    assert [len(transport.columns_of(name, found)) for name in ("H-S", "H-SF", "H-SFP", "ALL")] == [
        24,
        64,
        142,
        316,
    ]


def test_planted_modes_are_found_on_unseen_people(windows):
    tested = transport.try_unseen(
        transport.ModeClassifier(trees=10), windows, split_by_group(windows.about["person"])
    )
    assert (tested["mode"] == tested["label"]).mean() > 0.6
    assert transport.by_trip(tested)["recording"].tolist() == windows.about["recording"].unique().tolist()


@pytest.mark.parametrize("method", ["Forward", "Backward"])
@pytest.mark.parametrize("shortlist", [0, 3])
def test_a_search_finds_the_planted_features(method, shortlist):
    rng = np.random.default_rng(0)
    labels = rng.integers(4, size=400)
    table = pd.DataFrame(rng.normal(size=(400, 4)), columns=list("abcd"))
    table["b"] += 9 * (labels // 2)
    table["d"] += 9 * (labels % 2)
    assert sorted(
        transport.ModeClassifier(method, trees=8, shortlist=shortlist).fit(table, labels).columns_
    ) == ["b", "d"]


def test_test_labels_never_change_the_chosen_features(windows):
    about, features = windows
    split, classifier = (
        split_by_group(about["person"])[0],
        transport.ModeClassifier("Forward", trees=5, shortlist=4),
    )
    first, columns = transport.try_unseen(classifier, windows, [split]), classifier.columns_
    wrong = about.assign(label=about["label"].mask(about["person"] == "P1", "bus"))
    assert transport.try_unseen(classifier, Windows(wrong, features), [split])["p_car"].equals(first["p_car"])
    assert classifier.columns_ == columns


@pytest.mark.parametrize("method", ["Lengths, extra trees", "D-SFP"])
def test_a_saved_model_labels_as_the_fitted_one_does(method, windows, tmp_path):
    fitted = transport.ModeClassifier(method, trees=5).fit(windows.features, windows.about["label"])
    transport.ModeModel(seconds=5, rate=100, columns=fitted.columns_, forest=freeze(fitted.forest_)).save(
        tmp_path / "model.json"
    )
    new = transport.simulate_riders(1, seconds=20, rng=9)
    chances = transport.ModeModel.load(tmp_path).label(new).filter(like="p_")
    np.testing.assert_allclose(chances, fitted.predict_proba(transport.trip_windows(new).features), atol=1e-4)
