"""The live pipeline: samples in, a verdict and its reason out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.body.stress_context.model import StressModel
from restudy.methods.body.stress_context.rules import correct
from restudy.methods.body.stress_context.windows import AXES, LEVEL, Chunk, Windower, Windows, chunks_by_time
from restudy.toolkit.signals import Recording
from restudy.toolkit.streams import detect

STRESS, NO_STRESS, UNKNOWN = "stress", "no stress", "unknown"


class Verdict(NamedTuple):
    """The answer for the window that ends at ``time``.

    Attributes
    ----------
    activity, lab, corrected
        The mean activity level, and the lab's stress level before and after the rules.
    score
        The context detector's score, which gives ``stress`` above a half.
    reason
        Why the answer is unknown, or why the lab's alarm was overruled.
    """

    time: float
    activity: float
    lab: float
    corrected: float
    score: float
    verdict: str
    reason: str
    features: tuple[float, ...]


class StressMonitor:
    """Judge a stream from one wearer, in bounded memory. Its chunks are those of :class:`Windower`.

    A verdict comes five seconds after its window ends, and is never revised.
    """

    def __init__(self, model: StressModel, *, start: float) -> None:
        self.model, durations = model, model.durations
        self._windower = Windower(list(model.units), durations, start)
        self._memory = (durations.context + max(durations.hard, durations.mild)) // durations.step + 1
        self._past: np.ndarray | None = None

    def feed(self, chunk: Chunk) -> list[Verdict]:
        """Take more samples, and return the verdicts that are now due."""
        return [verdict for windows in self._windower.feed(chunk) for verdict in self._judge(windows)]

    def finish(self) -> list[Verdict]:
        """Return the last verdicts."""
        return [verdict for windows in self._windower.finish() for verdict in self._judge(windows)]

    def _judge(self, windows: Windows) -> list[Verdict]:
        detectors = self.model.detectors
        new = np.column_stack([windows.ends, *detectors.run(windows), windows.features(detectors.per_person)])
        rows = new if self._past is None else np.vstack([self._past, new])
        self._past, (ends, levels, lab) = rows[-self._memory :], rows[:, :3].T
        corrected, scores = (
            correct(lab, levels, self.model.durations),
            self.model.chances(ends, rows[:, 3:], levels, lab),
        )
        verdicts = np.select([np.isnan(scores), scores > 0.5], [UNKNOWN, STRESS], NO_STRESS)
        overruled = (lab > 0) & (verdicts == NO_STRESS)
        reasons = np.select(
            [np.isnan(lab), np.isnan(corrected), overruled & (corrected < lab), overruled],
            ["no signal", "recent exercise", "recent mild activity", "the context does not bear it out"],
            "",
        )
        columns = [
            column[-len(new) :].tolist()
            for column in (ends, levels, lab, corrected, scores, verdicts, reasons)
        ]
        return list(map(Verdict, *columns, map(tuple, new[:, 3:].tolist())))


def replay(model: StressModel, recording: Recording, *, seconds: float = 3600) -> list[Verdict]:
    """Feed a recording to a new monitor, ``seconds`` at a time."""
    if not (shared := model.units.keys() & recording.channels.keys()):
        raise InputError(f"{recording.name} has none of the model's signals: {', '.join(model.units)}.")
    for name in sorted(shared):
        if len({unit := recording.channels[name].unit, model.units[name]} - {""}) > 1:
            raise InputError(
                f"{recording.name} has {name} in {unit}, and the model in {model.units[name]}. Convert it."
            )
    verdicts = list(detect(StressMonitor(model, start=recording.start), chunks_by_time(recording, seconds)))
    if not verdicts:
        raise InputError(f"{recording.name} is shorter than one window of {model.durations.window} s.")
    return verdicts


def timeline(verdicts: Sequence[Verdict]) -> pd.DataFrame:
    """Tabulate verdicts, without their features."""
    return pd.DataFrame(verdicts).drop(columns="features")


def what_is_used(model: StressModel, recordings: Sequence[Recording]) -> str:
    """Name the model's signals, and count the recordings that lack any of them, or motion."""
    needs = {name: {name} for name in model.units} | {"motion": {*AXES, LEVEL}}
    lacking = {name: sum(keys.isdisjoint(one.channels) for one in recordings) for name, keys in needs.items()}
    return f"The model uses {', '.join(model.units)}." + "".join(
        f" In {count} of {len(recordings)} recordings, {name} is absent or flat."
        for name, count in lacking.items()
        if count
    )


def in_words(table: pd.DataFrame, step: int) -> str:
    """Say what a :func:`timeline` shows."""
    minutes = table["verdict"].value_counts().reindex([STRESS, UNKNOWN], fill_value=0) * step / 60
    alarms, held = table["lab"] > 0, (table["lab"] > 0) & (table["verdict"] != STRESS)
    exercise = (held & (table["reason"] == "recent exercise")).sum()
    return (
        f"Of {len(table) * step / 60:,.0f} minutes, **{minutes[STRESS]:,.0f} look like stress** and "
        f"{minutes[UNKNOWN]:,.0f} are unknown. Context held back {held.sum():,} of the lab detector's "
        f"{alarms.sum():,} alarms, {exercise:,} of them for recent exercise."
    )
