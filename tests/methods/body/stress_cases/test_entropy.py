import math

import numpy as np
import pytest
from EntropyHub import MSobject, MvMSEn
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from scipy.stats import zscore

from restudy import InputError
from restudy.methods.body.stress_cases import multiscale_entropy
from restudy.methods.body.stress_cases.entropy import _matching_share


@pytest.mark.parametrize(("channels", "length", "smooth"), [(3, 2, False), (2, 3, True), (4, 1, True)])
def test_equals_entropyhub(channels, length, smooth):
    signals = np.random.default_rng(0).standard_normal((400, channels))
    signals = signals.cumsum(axis=0).round() if smooth else signals
    method = MSobject("MvSampEn", m=np.full(channels, length), tau=np.ones(channels), r=0.15 * channels)
    expected, _ = MvMSEn(zscore(signals), method, Scales=5)
    np.testing.assert_allclose(multiscale_entropy(signals, length=length), expected, rtol=0, atol=1e-9)


def test_white_noise_meets_the_closed_form():
    # Pooled patterns from one moment share samples, which lowers a short record's entropy.
    noise = np.random.default_rng(1).standard_normal((30_000, 3))
    expected = [-math.log(math.erf(0.45 * math.sqrt(scale) / 2)) for scale in (1, 2)]
    assert multiscale_entropy(noise, scales=2) == pytest.approx(expected, abs=0.02)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(0, 10_000), st.integers(1, 5), st.integers(2, 60), st.integers(1, 3))
def test_the_kernel_counts_as_comparing_all_pairs_does(seed, rows, count, tolerance):
    patterns = np.random.default_rng(seed).integers(6, size=(rows, count)).astype(float)
    assert _matching_share(patterns, tolerance) == pytest.approx(
        np.mean(pdist(patterns.T, "chebyshev") <= tolerance)
    )


def test_no_match_is_unknown_and_a_flat_channel_does_no_harm():
    noise = np.random.default_rng(0).standard_normal((200, 2))
    assert np.isnan(multiscale_entropy(noise, tolerance=1e-9)).all()
    assert np.isnan(multiscale_entropy(noise[:3])).all()
    assert np.isfinite(multiscale_entropy(np.column_stack([noise, np.full(200, 36.1)]))).all()


@pytest.mark.parametrize("signals", [[1.0, 2.0], [[1.0], [np.nan]], np.zeros((200_001, 1))])
def test_bad_signals_are_refused(signals):
    with pytest.raises(InputError):
        multiscale_entropy(signals)
