"""A replay through the whole pipeline, beside pandas computing only the body signals' window features."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.timing import Comparison, compare
from restudy.methods.body.stress_cases import clean
from restudy.methods.body.stress_context import SHORT, Course, StressModel, replay, simulate_days


def comparisons() -> Iterator[Comparison]:
    (model,) = StressModel.learn(Course.of(simulate_days(3, hours=2, rng=0), SHORT), per_person=False)
    yield _replay(model, 1)
    yield _replay(model, 24)


def _replay(model: StressModel, hours: int) -> Comparison:
    (recording,) = simulate_days(1, hours=hours, rng=1)
    seconds = np.arange(3600.0 * hours)
    channels = {name: recording.channels[name] for name in model.units}
    table = pd.DataFrame({name: pd.Series(c.values, c.times) for name, c in channels.items()}).reindex(
        seconds
    )
    ramp = np.arange(SHORT.window)

    def theirs() -> list[np.ndarray]:
        features = []
        held = table.ffill(limit=5)
        for end in range(SHORT.window, len(table) + 1, SHORT.step):
            window = pd.DataFrame(clean(held.iloc[end - SHORT.window : end].to_numpy().T).T)
            slopes = window.sub(window.mean()).mul(ramp, axis=0).sum() / ramp.var() / ramp.size
            features.append(
                np.array([window.mean(), window.std(ddof=0), slopes, window.diff().pow(2).mean() ** 0.5])
            )
        return features

    def ours() -> list[tuple[float, ...]]:
        return [verdict.features for verdict in replay(model, recording)]

    if hours == 1:
        pulse, their_pulse = np.array(ours())[:, :4], np.array(theirs())[..., 0]
        known = ~np.isnan(pulse[:, 0])
        np.testing.assert_allclose(pulse[known], their_pulse[known], atol=1e-4)
    job, size = "From wristband samples to verdicts", "an hour" if hours == 1 else "a day"
    return compare(job, size, "pandas, window by window", ours=ours, theirs=theirs, repeats=1, warm_up=False)
