import neurokit2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.ndimage import uniform_filter1d

from restudy import InputError
from restudy.methods.body import heartbeats
from restudy.methods.body.heartbeats import BeatDetector, Beats, find_beats, kernel, simulate_ecg
from restudy.toolkit.events import score_events
from restudy.toolkit.signals import Channel
from restudy.toolkit.streams import detect

PLANTED = 0.5 + np.cumsum(np.random.default_rng(0).uniform(0.35, 1.3, 115))
ECG = simulate_ecg(PLANTED, seconds=100, rate=125, rng=0)
quick = settings(max_examples=25, deadline=None, derandomize=True)


@pytest.mark.parametrize("rate", [64, 125, 360, 1000])
def test_planted_beats_come_back_at_any_rate(rate):
    beats = find_beats(simulate_ecg(PLANTED, seconds=PLANTED[-1] + 1, rate=rate, rng=0), rate, start=1.7e9)
    assert beats.times - 1.7e9 == pytest.approx(PLANTED, abs=0.008)
    assert beats.clear.all()


def test_another_simulators_beats_agree_with_another_detector():
    ecg = neurokit2.ecg_simulate(duration=20, sampling_rate=250, heart_rate=110, random_state=1)
    theirs = neurokit2.ecg_peaks(ecg, 250)[1]["ECG_R_Peaks"] / 250
    ours = find_beats(ecg, 250).between(1, 19).times
    assert ours == pytest.approx(theirs[(theirs >= 1) & (theirs < 19)], abs=0.01)


@pytest.mark.parametrize(("gain", "offset"), [(1000, 2048), (-1, 0), (1e-3, 0)])
def test_unit_and_polarity_change_nothing(gain, offset):
    assert find_beats(gain * ECG + offset, 125).times == pytest.approx(find_beats(ECG, 125).times, abs=1e-6)


def test_wide_beats_are_found_but_are_not_clear():
    planted = 0.5 + 0.8 * np.arange(70)
    wide = np.arange(70) % 4 == 3
    beats = find_beats(simulate_ecg(planted, seconds=56.5, rate=250, ventricular=wide, rng=0), 250)
    assert score_events(planted, beats.times, tolerance=0.15) == (70, 0, 0)
    assert beats.clear.tolist() == (~wide).tolist()


@pytest.mark.parametrize("filling", [0.0, np.nan, np.random.default_rng(0).normal(0, 0.3, 2500)])
def test_a_flat_missing_or_noisy_stretch_gives_no_interval(filling):
    ecg = ECG.copy()
    ecg[5000:7500] = filling
    assert not find_beats(ecg, 125).between(41, 59).intervals()[0].size


@quick
@given(st.lists(st.integers(0, ECG.size), max_size=8))
def test_chunks_give_the_whole_answer(cuts):
    streamed = Beats.join(detect(BeatDetector(125), np.split(ECG, sorted(cuts))))
    assert all(map(np.array_equal, streamed, find_beats(ECG, 125)))


@quick
@given(st.integers(0, ECG.size))
def test_later_samples_never_change_an_earlier_beat(cut):
    early = Beats.join(BeatDetector(125).feed(ECG[:cut])).times
    changed = find_beats(np.append(ECG[:cut], 50 * ECG[::-1]), 125).times
    assert changed[: early.size].tolist() == early.tolist()
    assert early.size >= np.sum(cut / 125 - 34.1 > PLANTED)


def test_the_kernels_helpers_equal_plain_ones():
    assert kernel._average(ECG, 9.5) == pytest.approx(uniform_filter1d(ECG, 9, mode="nearest"))
    assert kernel._ranked(ECG[:40], 0.3) == np.sort(ECG[:40])[12]


def test_an_impossible_rate_is_refused():
    with pytest.raises(InputError, match="samples a second"):
        find_beats(ECG, 0.25)


@pytest.mark.parametrize("boxes", [range(4, 12), range(12, 65)])
def test_dfa_equals_neurokit(boxes):
    series = np.random.default_rng(0).normal(size=1000).cumsum()
    theirs, _ = neurokit2.fractal_dfa(series, scale=np.array(boxes), overlap=False)
    assert heartbeats.fluctuation_exponent(series, boxes) == pytest.approx(theirs, abs=1e-6)


@pytest.mark.parametrize("alpha", [0.5, 1.0, 1.5])
def test_dfa_recovers_the_colour_of_noise(alpha):
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=2**14))
    noise = np.fft.irfft(spectrum * np.arange(1, spectrum.size + 1) ** (0.5 - alpha))
    assert heartbeats.fluctuation_exponent(noise, range(12, 65)) == pytest.approx(alpha, abs=0.05)


def test_variability_by_hand():
    found = heartbeats.variability([0.7, 0.8, 0.9])
    assert [found[name] for name in ("heart_rate", "sdnn_ms", "rmssd_ms")] == pytest.approx([75, 100, 100])
    assert np.isnan([found["alpha1"], *heartbeats.variability([]).values()]).all()


def test_the_p_wave_is_measured_only_where_there_is_one():
    planted = 1 + 0.9 * np.arange(60)
    with_p, without = (
        heartbeats.measure_p_wave(
            Channel.regular(simulate_ecg(planted, seconds=56, rate=500, fibrillating=flag, rng=0), 500),
            planted,
        )
        for flag in (False, True)
    )
    assert with_p == pytest.approx((100, 156), abs=12)
    assert np.isnan(without).all()
