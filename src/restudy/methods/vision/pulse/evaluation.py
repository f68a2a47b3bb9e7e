"""Every method on every recording, scored on people whom nothing was fitted to."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.vision.pulse.enhancer import Enhancer, best_alignment, shifted
from restudy.methods.vision.pulse.rates import count_beats, count_peaks, heart_rate
from restudy.methods.vision.pulse.reader import Recording
from restudy.methods.vision.pulse.traces import RATE
from restudy.methods.vision.pulse.waves import Wave, tidy
from restudy.toolkit.intervals import Estimate, mean_interval
from restudy.toolkit.progress import progress
from restudy.toolkit.splits import split_by_group

GUESS = "Others' mean"
SHUFFLED = "LSTM, shuffled input"
_MAX_FOLDS = 7
_AGREEMENT_BPM = 5


def teachers(recordings: Sequence[Recording]) -> list[Recording]:
    """Return the recordings that the network can learn from: videos with a finger trace."""
    return [r for r in recordings if r.finger is not None and "SSR" in r.waves]


def fit_enhancer(recordings: Sequence[Recording], *, epochs: int, rng: int) -> Enhancer:
    """Fit the network to all of these :func:`teachers`."""
    fingers: list[Any] = [r.finger for r in recordings]
    return Enhancer(epochs, rng).fit([r.waves["SSR"] for r in recordings], fingers)


def enhance_unseen(recordings: Sequence[Recording], *, epochs: int = 12, rng: int = 0) -> None:
    """Add to each recording the ``LSTM`` wave of a network that never saw its person.

    A second wave comes from the same network, fed the samples in random order. It shows what is mere prior.
    """
    generator = np.random.default_rng(rng)
    splits = split_by_group([r.person for r in recordings], folds=_MAX_FOLDS, rng=rng)
    for split in progress(splits, label="Leaving people out", unit="fold"):
        enhancer = fit_enhancer([recordings[row] for row in split.train], epochs=epochs, rng=rng)
        for recording in (recordings[row] for row in split.test):
            wave, seen = recording.waves["SSR"], recording.traces.seen
            recording.waves["LSTM"] = enhancer.predict(wave)
            recording.waves[SHUFFLED] = enhancer.predict(
                tidy(generator.permutation(np.nan_to_num(wave)), seen)
            )


def enhance(enhancer: Enhancer, recordings: Sequence[Recording]) -> None:
    """Add a fitted network's ``LSTM`` wave to each recording that has an SSR wave."""
    for recording in recordings:
        if "SSR" in recording.waves:
            recording.waves["LSTM"] = enhancer.predict(recording.waves["SSR"])


def require_method(recordings: Sequence[Recording], method: str) -> None:
    """Refuse a method that some recording has no wave of, and say what it needs."""
    for recording in recordings:
        if method not in recording.waves:
            need = (
                "a saved model, or other people's videos with finger traces" if recording.video else "a video"
            )
            raise InputError(
                f"To measure {recording.name}, the {method} method needs {need}. Try method=POS."
            )


def measure(recordings: Sequence[Recording]) -> pd.DataFrame:
    """Return a row for each recording and method.

    It has ``bpm`` by the spectrum, its ``quality``, whether it is ``reliable``, and ``bpm_by_peaks``. With a
    finger trace, the rates are of the time that it covers, and ``finger_bpm`` is the truth.
    """
    rows = []
    for recording in recordings:
        finger = recording.finger
        truth = np.nan if finger is None else count_beats(finger)
        for method, whole in recording.waves.items():
            wave = whole if finger is None else np.where(np.isnan(finger), np.nan, whole)
            rate = heart_rate(wave)
            rows.append((recording.name, recording.person, method, *rate[:3], count_peaks(wave), truth))
    columns = ["recording", "person", "method", "bpm", "quality", "reliable", "bpm_by_peaks", "finger_bpm"]
    rates = pd.DataFrame(rows, columns=columns)
    # These three cannot tell a pulse from a rhythm in the light or the pose, so they need a second opinion.
    second = rates["recording"].map(rates[rates["method"] == "POS"].set_index("recording")["bpm"])
    is_alone = rates["method"].isin(["Green", "ICA", "Motion"]) & (
        abs(rates["bpm"] - second) > _AGREEMENT_BPM
    )
    return rates.assign(reliable=rates["reliable"] & ~is_alone)


def rate_errors(rates: pd.DataFrame, column: str = "bpm") -> pd.DataFrame:
    """Return each method's absolute error for each recording with a finger trace, indexed by person.

    Given two people or more, one method is to guess the mean rate of the other people.
    """
    known = rates.dropna(subset="finger_bpm")
    table = known.pivot(index=["person", "recording"], columns="method", values=column)[
        known["method"].unique()
    ]
    truth = known.groupby(["person", "recording"])["finger_bpm"].first()
    people = truth.groupby("person").mean()
    if len(people) > 1:
        table.insert(0, GUESS, ((people.sum() - people) / (len(people) - 1)).reindex(table.index, level=0))
    return table.sub(truth, axis=0).abs().droplevel("recording").dropna(axis=1)


def mean_errors(errors: pd.DataFrame, *, rng: int) -> dict[str, Estimate]:
    """Average :func:`rate_errors`, with intervals over people."""
    return {method: mean_interval(errors[method], groups=errors.index, rng=rng) for method in errors}


def score_waves(recordings: Sequence[Recording]) -> pd.DataFrame:
    """Compare each method's waves with the fingers', once the other people have fixed their sign and delay.

    ``MAE`` and ``MSE`` are of waves that are scaled to run from 0 to 1.
    """
    rows = []
    for recording in recordings:
        for method, wave in recording.waves.items():
            others = [r for r in recordings if r.person != recording.person and method in r.waves]
            fingers: list[Any] = [r.finger for r in others]
            sign, delay = best_alignment([r.waves[method] for r in others], fingers)
            both = np.stack([sign * shifted(wave, delay), np.asarray(recording.finger)])
            ours, theirs = map(_to_unit, both[:, np.isfinite(both).all(axis=0)])
            likeness = np.corrcoef(ours, theirs)[0, 1] if ours.any() else 0
            rows.append((method, abs(ours - theirs).mean(), ((ours - theirs) ** 2).mean(), likeness))
    table = pd.DataFrame(rows, columns=["method", "MAE", "MSE", "correlation"])
    return table.groupby("method", sort=False, as_index=False).mean()


def wave_table(recordings: Sequence[Recording]) -> pd.DataFrame:
    """Return every wave, with a row for each sample."""
    tables = [
        pd.DataFrame({"recording": r.name, "time": np.arange(len(r.traces.seen)) / RATE} | r.waves)
        for r in recordings
    ]
    return pd.concat(tables).drop(columns=SHUFFLED, errors="ignore").round(3)


def rate_table(recordings: Sequence[Recording], method: str) -> pd.DataFrame:
    """Return one method's rate and quality, with a row for each second."""
    rates = {r.name: heart_rate(r.waves[method]) for r in recordings}
    return pd.concat(
        pd.DataFrame(
            {"recording": name, "time": rate.times, "bpm": rate.rates, "quality": rate.qualities.round(3)}
        )
        for name, rate in rates.items()
    )


def summarise(recordings: Sequence[Recording], chosen: pd.DataFrame) -> str:
    """Say in a few sentences what one method's rows of :func:`measure` show."""
    first, sure = chosen.iloc[0], chosen[chosen["reliable"]]
    if len(chosen) > 1:
        text = f"The {first.method} method finds a clear pulse in **{len(sure)} of {len(chosen)}** recordings"
        text += (
            f", at {sure['bpm'].min():.0f} to {sure['bpm'].max():.0f} beats a minute." if len(sure) else "."
        )
    elif first.reliable:
        text = f"The heart rate is **{first.bpm:.0f} beats a minute** by the {first.method} method."
    else:
        text = f"{first.method} finds **no clear pulse**. Its best guess, {first.bpm:.0f}, may be noise."
    if (error := (chosen["bpm"] - chosen["finger_bpm"]).abs().dropna()).size:
        text += f" It is {error.mean():.1f} beats a minute from the finger sensor, on average."
    for recording in recordings:
        seen, video = recording.traces.seen, recording.video
        if (lost := (video.seconds_read if video else len(seen) / RATE) - seen.sum() / RATE) >= 1:
            text += f" In {recording.name} the face was missing for {lost:.0f} s, which are left out."
        text += f" {video.damage()}".rstrip() if video else ""
    return text


def _to_unit(wave: Wave) -> Wave:
    return (wave - wave.min()) / (np.ptp(wave) or 1)
