"""Invented patients with planted episodes. They test the code, and say nothing about real hearts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.body.fibrillation.monitor import FIBRILLATION, OTHER
from restudy.methods.body.heartbeats import HeartRecord, simulate_ecg
from restudy.methods.body.heartbeats.records import CHUNK_SECONDS, from_leads
from restudy.toolkit.signals import Span
from restudy.toolkit.streams import chunks_of
from restudy.toolkit.tables import write_table

RATE = 125


class Rhythm(NamedTuple):
    """Planted beats: when each came, whether in fibrillation, and whether it was an early, wide one."""

    times: NDArray[np.float64]
    fibrillating: NDArray[np.bool_]
    ventricular: NDArray[np.bool_]
    spans: tuple[Span, ...]

    def ecg(self, rate: float = RATE, *, rng: int | np.random.Generator) -> NDArray[np.float64]:
        """Draw the ECG of these beats, in mV."""
        kinds = {"fibrillating": self.fibrillating, "ventricular": self.ventricular}
        return simulate_ecg(self.times, seconds=self.spans[-1].end, rate=rate, **kinds, noise=0.02, rng=rng)


def simulate_rhythm(
    seconds: float,
    episodes: Sequence[Sequence[float]] = (),
    *,
    extra_share: float = 0.01,
    rng: int | np.random.Generator,
) -> Rhythm:
    """Simulate a pulse that follows the breath, with early beats, and with random intervals in the episodes.

    Parameters
    ----------
    episodes
        The start and end of each, in order.
    extra_share
        The chance that a normal beat is followed by an early one and its pause.
    """
    generator = np.random.default_rng(rng)
    edges, usual = [0, *np.ravel(episodes), seconds], generator.uniform(0.7, 1.0)
    spans = tuple(
        Span(a, b, FIBRILLATION if n % 2 else OTHER) for n, (a, b) in enumerate(pairwise(edges)) if b > a
    )
    parts, latest = [], 0.0
    for _, end, label in spans:
        count = int((end - latest) / 0.3) + 1
        early = np.zeros(count, dtype=bool)
        if label == FIBRILLATION:
            intervals = 0.3 + generator.gamma(5, 0.08 * usual, count)
        else:
            number = np.arange(count)
            sway = 0.03 * np.sin(1.3 * number) + 0.05 * np.sin(0.02 * number)
            intervals = usual * (1 + sway + generator.normal(0, 0.01, count))
            early[1::2] = generator.random(count // 2) < 2 * extra_share
            intervals *= 1 - 0.35 * early + 0.35 * np.roll(early, 1)
        times = latest + np.cumsum(intervals)
        inside = times < end
        parts.append((times[inside], np.full(inside.sum(), label == FIBRILLATION), early[inside]))
        latest = times[inside].max(initial=latest)
    times, fibrillating, ventricular = map(np.concatenate, zip(*parts, strict=True))
    return Rhythm(times, fibrillating, ventricular, spans)


def simulate_patients(
    people: int = 8, *, hours: float = 2, rng: int | np.random.Generator
) -> list[HeartRecord]:
    """Simulate each patient's ECG, with a stretch where an electrode is loose, and find its beats.

    One in four has no episode but many early beats. The others have episodes of a minute to half an hour.
    """
    generator, seconds, records = np.random.default_rng(rng), 3600 * hours, []
    for number in range(people):
        slots = np.linspace(0, seconds, number % 4 + 1)
        lengths = np.minimum(60 * 30 ** generator.random(number % 4), np.diff(slots) / 2)
        onsets = slots[:-1] + generator.uniform(0.1, 0.4, number % 4) * np.diff(slots)
        episodes = np.column_stack([onsets, onsets + lengths]).tolist()
        rhythm = simulate_rhythm(seconds, episodes, extra_share=0.01 if episodes else 0.15, rng=generator)
        ecg = rhythm.ecg(rng=generator)
        loose = ecg[round(generator.uniform(0.5, 0.95) * ecg.size) :][: 120 * RATE]
        loose[:] = generator.normal(0, 0.3, loose.size)
        record = from_leads(
            f"P{number + 1:02}", {"ECG": partial(chunks_of, ecg, CHUNK_SECONDS * RATE)}, rate=RATE
        )
        records.append(replace(record, rhythms=rhythm.spans, marked=rhythm.times))
    return records


def write_example(folder: Path) -> None:
    """Write ten minutes of ECG as ``ecg.csv``, and four people's intervals and labels in ``labelled``."""
    (folder / "labelled").mkdir(parents=True, exist_ok=True)
    ecg = simulate_rhythm(600, [(360, 500)], rng=0).ecg(rng=0)
    write_table(
        pd.DataFrame({"time": np.arange(ecg.size) / RATE, "ECG (mV)": ecg}).round(3), folder / "ecg.csv"
    )
    labels = []
    for number in range(1, 5):
        rhythm = simulate_rhythm(3600, [(600 * number, 800 * number)], rng=number)
        intervals = np.diff((1000 * rhythm.times).round(), prepend=0).astype(int)
        write_table(pd.DataFrame({"rr_ms": intervals}), folder / "labelled" / f"P{number:02}.csv")
        labels += [(f"P{number:02}", *span) for span in rhythm.spans]
    write_table(
        pd.DataFrame(labels, columns=["recording", *Span._fields]), folder / "labelled" / "labels.csv"
    )
