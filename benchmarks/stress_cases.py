"""Joint entropy beside EntropyHub, retrieval beside cbrkit, and window spectra beside SciPy."""

import io
from collections.abc import Iterator
from contextlib import redirect_stdout

import cbrkit
import numpy as np
from EntropyHub import MSobject, MvMSEn
from scipy.signal import welch
from scipy.stats import zscore

from benchmarks.timing import Comparison, compare
from restudy.methods.body.stress_cases import CaseReasoner, multiscale_entropy
from restudy.toolkit.signals import power_spectrum


def comparisons() -> Iterator[Comparison]:
    yield _entropy(120, 4)
    yield _entropy(2000, 3)
    yield _retrieval(200, 1)
    yield _retrieval(2000, 10)
    yield _spectra(20)
    yield _spectra(5000)


def _entropy(samples: int, channels: int) -> Comparison:
    signals = zscore(np.random.default_rng(0).standard_normal((samples, channels)))
    method = MSobject("MvSampEn", m=np.full(channels, 2), tau=np.ones(channels), r=0.15 * channels)

    def theirs() -> np.ndarray:
        with redirect_stdout(io.StringIO()):
            return MvMSEn(signals, method, Scales=5)[0]

    np.testing.assert_allclose(multiscale_entropy(signals), theirs(), atol=1e-9)
    job, size = "Multivariate multiscale entropy", f"{samples:,} samples of {channels} channels"
    return compare(job, size, "EntropyHub", ours=lambda: multiscale_entropy(signals), theirs=theirs, aim=5)


def _retrieval(cases: int, count: int) -> Comparison:
    generator = np.random.default_rng(0)
    stored, queries = generator.normal(size=(cases, 16)), generator.normal(size=(count, 16))
    reasoner = CaseReasoner(weights="equal", shape="linear").fit(stored, np.arange(cases) % 2)
    local = {i: cbrkit.sim.numbers.linear(max=2 * half) for i, half in enumerate(reasoner.half_widths_)}
    overall = cbrkit.sim.attribute_value(attributes=local, aggregator=cbrkit.sim.aggregator("mean"))
    retriever = cbrkit.retrieval.build(overall, limit=reasoner.neighbours)
    casebase = {number: dict(enumerate(case)) for number, case in enumerate(stored.tolist())}

    def theirs() -> list[list[int]]:
        return [
            cbrkit.retrieval.apply(casebase, dict(enumerate(q)), retriever).ranking for q in queries.tolist()
        ]

    assert reasoner.retrieve(queries).cases.tolist() == theirs()
    job, size = "Retrieve the 9 most similar cases", f"{count} against {cases:,} cases of 16 features"
    return compare(job, size, "cbrkit", ours=lambda: reasoner.retrieve(queries), theirs=theirs, aim=20)


def _spectra(count: int) -> Comparison:
    windows = np.random.default_rng(0).standard_normal((count, 120))

    def ours() -> np.ndarray:
        return power_spectrum(windows, 1, segment_seconds=64).density

    def theirs() -> np.ndarray:
        return welch(windows, 1, nperseg=64, detrend="linear")[1]

    np.testing.assert_allclose(ours(), theirs(), atol=1e-10)
    return compare("Welch spectra of windows", f"{count:,} of 120 samples", "SciPy", ours=ours, theirs=theirs)
