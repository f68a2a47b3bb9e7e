import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import signal, stats

from restudy import InputError
from restudy.toolkit.signals import (
    Channel,
    cut_windows,
    power_spectrum,
    resample,
    time_features,
    window_starts,
)

UNIX = 1_644_227_574.0


def test_stamps_are_sorted_and_repeats_averaged():
    channel = Channel.from_samples([3, 1, 1, 2, 500, 4], [30, 8, 12, 20, 1, np.nan])
    assert channel.times.tolist() == [1, 2, 3, 500]
    assert channel.values.tolist() == [10, 20, 30, 1]
    assert channel.rate == 1


def test_no_line_is_drawn_across_a_gap_or_past_the_ends():
    channel = Channel.from_samples([0, 1, 2, 10, 11], [0, 10, 20, 100, 110])
    values = resample(channel, [-0.5, 0, 0.5, 2, 2.5, 9.5, 10, 11, 11.5], rate=2)
    np.testing.assert_array_equal(values, [np.nan, 0, 5, 20, np.nan, np.nan, 100, 110, np.nan])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(2, 25), st.integers(0, 1000), st.sampled_from([0.0, UNIX]))
def test_a_fast_channel_is_averaged_in_blocks(factor, seed, start):
    values = np.random.default_rng(seed).normal(size=12 * factor)
    channel, blocks = Channel.regular(values, factor, start=start), values.reshape(12, factor).mean(axis=1)
    windows = cut_windows(channel, start + np.array([6, 0, 2]), seconds=6, rate=1)
    np.testing.assert_allclose(windows, [blocks[6:], blocks[:6], blocks[2:8]])


def test_a_wild_sample_stays_in_its_own_step():
    channel = Channel.regular([1e30, 1, 2, 4, np.nan, np.nan, 5, 7], rate=2)
    np.testing.assert_array_equal(resample(channel, [1, 2, 3], rate=1), [3, np.nan, 6])


def test_only_whole_windows_are_placed():
    assert window_starts(5, 34, seconds=10).tolist() == [5, 15]
    assert window_starts(0, 0.3, seconds=0.1).size == 3
    assert window_starts(5, 1, seconds=10).size == 0


def test_time_features_equal_their_definitions():
    windows = np.random.default_rng(0).normal(50, 3, (4, 40))
    features = time_features(windows, rate=4)
    for row, window in enumerate(windows):
        slope = stats.linregress(np.arange(40) / 4, window).slope
        expected = [window.mean(), window.std(), slope, np.linalg.norm(np.diff(window)) / np.sqrt(39)]
        assert [values[row] for values in features.values()] == pytest.approx(expected)


@pytest.mark.parametrize("length", [32, 33, 100])
def test_the_spectrum_equals_scipys(length):
    windows = np.random.default_rng(0).normal(size=(3, 100)).cumsum(axis=1)
    frequencies, density = signal.welch(windows, 4, nperseg=length, detrend="linear")
    spectrum = power_spectrum(windows, 4, segment_seconds=length / 4)
    np.testing.assert_allclose(spectrum.frequencies, frequencies)
    np.testing.assert_allclose(spectrum.density, density, atol=1e-12)


def test_a_tone_has_its_power_and_its_frequency():
    spectrum = power_spectrum(3 * np.sin(2 * np.pi * 0.25 * np.arange(256)), 1, segment_seconds=64)
    assert spectrum.band_power(0.15, 0.4) == pytest.approx(4.5, rel=0.01)
    assert spectrum.peak_frequency() == 0.25


def test_flat_and_gapped_windows():
    windows = np.array([np.full(30, 36.1), [np.nan, *range(29)]])
    np.testing.assert_array_equal(time_features(windows, 1)["sd"], [0, np.nan])
    assert np.isnan(power_spectrum(windows, 1, segment_seconds=10).peak_frequency()).all()
    assert not power_spectrum(36.1 + 0.01 * np.arange(30), 1, segment_seconds=10).density.any()
    assert Channel.regular(windows[0], 1).is_flat and not Channel.regular(windows[1], 1).is_flat
    with pytest.raises(InputError, match="two samples"):
        time_features([[1.0]], 1)
