import librosa
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import signal

from restudy.errors import InputError
from restudy.toolkit.audio import Framing, deltas, frame_features, track_pitch, unit_level

FRAMING = Framing(rate=8000, length=256, hop=80, low=0, high=4000, floor=-200)


def test_features_match_librosa_across_blocks():
    sound = signal.chirp(np.arange(50_000) / 8000, 100, 6, 3000) + np.random.default_rng(0).normal(
        0, 0.1, 50_000
    )
    ours = frame_features(sound, FRAMING)
    cut = {"n_fft": 256, "hop_length": 80, "center": False}
    mel = librosa.feature.melspectrogram(y=sound, sr=8000, n_mels=26, htk=True, **cut)
    bands = librosa.power_to_db(mel, top_db=None)
    np.testing.assert_allclose(ours.bands.T, bands, atol=0.01)
    np.testing.assert_allclose(ours.mfcc.T, librosa.feature.mfcc(S=bands, n_mfcc=13), atol=0.01)
    np.testing.assert_allclose(
        ours.centroid, librosa.feature.spectral_centroid(y=sound, sr=8000, **cut)[0], 1e-4
    )
    np.testing.assert_allclose(
        ours.spread, librosa.feature.spectral_bandwidth(y=sound, sr=8000, **cut)[0], 1e-3
    )
    np.testing.assert_allclose(ours.flatness, librosa.feature.spectral_flatness(y=sound, **cut)[0], 1e-3)
    assert np.mean(ours.rolloff == librosa.feature.spectral_rolloff(y=sound, sr=8000, **cut)[0]) > 0.995
    crossings = librosa.feature.zero_crossing_rate(sound, frame_length=256, hop_length=80, center=False)
    np.testing.assert_allclose(ours.crossings, crossings[0])
    np.testing.assert_allclose(
        deltas(ours.mfcc).T, librosa.feature.delta(ours.mfcc.T, width=5, mode="nearest"), atol=1e-4
    )


def test_level_is_the_power_inside_the_band():
    time = np.arange(8000) / 8000
    sound = 0.1 * np.sin(2 * np.pi * 500 * time) + np.sin(2 * np.pi * 3000 * time)
    frames = frame_features(sound, Framing(8000, 256, 80, low=100, high=1000, bands=8))
    assert frames.level == pytest.approx(10 * np.log10(0.1**2 / 2), abs=0.01)
    assert frames.centroid == pytest.approx(500, abs=2)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.floats(70, 550), st.sampled_from([4000, 16000, 44100]), st.booleans())
def test_pitch_is_found_even_without_its_fundamental(hertz, rate, fundamental):
    phase = 2 * np.pi * hertz * np.arange(rate // 2) / rate
    sound = sum(np.sin(k * phase) / k for k in range(1 if fundamental else 2, int(1800 / hertz) + 1))
    assert np.nanmedian(track_pitch(sound, rate).hertz) == pytest.approx(hertz, rel=0.01)


def test_noise_and_silence_have_no_pitch():
    assert np.isnan(track_pitch(np.random.default_rng(0).normal(size=16000), 16000).hertz).mean() > 0.95
    assert np.isnan(track_pitch(np.zeros(16000), 16000).hertz).all()


def test_silence_and_scraps_are_refused():
    with pytest.raises(InputError, match="silent"):
        unit_level(np.full(100, 0.25))
    with pytest.raises(InputError, match="256 samples"):
        frame_features(np.ones(255), FRAMING)
