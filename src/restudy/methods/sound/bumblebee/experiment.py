"""The paper's study, as near as three real buzzes allow: made-up days of real sounds, and trials on them."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from restudy.methods.sound.bumblebee import survey
from restudy.methods.sound.bumblebee.harmonics import RATE, estimate_wingbeat
from restudy.methods.sound.bumblebee.scanner import TESTS, scan
from restudy.methods.sound.bumblebee.simulator import Day, Sources, mix_day
from restudy.toolkit.audio import read_audio
from restudy.toolkit.intervals import Seed
from restudy.toolkit.progress import progress

#: For each colony, the sounds of the stretch that is tuned on and of the stretch that is scored.
Colonies = Mapping[str, tuple[Sources, Sources]]
SCORED_EVENTS = 40
_NOISES = (
    ("wind", "car_motor", "helicopter", "compressor_motor_01", "03a02Nc", "08a01Na"),
    ("rain_heavy_01", "airplane_prop", "motorbike_idle", "vehicle_motor_idle", "13a01Nb", "11a02Nc"),
)


def real_colonies(clips: Path, sample: Path, speech: Path) -> Colonies:
    """Make a colony of each real buzz in the three public sets. No noise serves both tuning and scoring."""

    def read(name: str) -> np.ndarray:
        is_speech = name[0].isdigit()
        return read_audio(
            speech / f"EmoDB/{name}.wav" if is_speech else clips / f"sounds/sounds_{name}.ogg", RATE
        )

    buzzes = {
        "Steady bumblebee": read("bumble_bee_01"),
        "Wavering bumblebee": read("bumble_bee_02"),
        "Unknown insect": read_audio(sample / "audio_in/testbuzz.mp3", RATE)[RATE : round(4.8 * RATE)],
    }
    tuning, scoring = ((read(background), list(map(read, intruders))) for background, *intruders in _NOISES)
    return {name: (Sources(buzz, *tuning), Sources(buzz, *scoring)) for name, buzz in buzzes.items()}


class Nest(NamedTuple):
    """One colony's made-up day, and its segments as scanned for its wingbeat."""

    day: Day
    segments: pd.DataFrame
    wingbeat: float


def record_nests(colonies: Colonies, *, tune_on: int, decibels: float, rng: Seed) -> list[Nest]:
    """Mix and scan each colony's day: ``tune_on`` buzzes among one set of noises, then 40 among others."""
    generator, nests = np.random.default_rng(rng), []
    for early, late in colonies.values():
        day = mix_day(early, events=tune_on, decibels=decibels, rng=generator)
        scored = mix_day(late, events=SCORED_EVENTS, decibels=decibels, rng=generator)
        day = day._replace(intruders=day.intruders[:0]).then(scored)
        wingbeat = estimate_wingbeat(early.buzz)
        nests.append(Nest(day, scan([day.samples], wingbeat=wingbeat), wingbeat))
    return nests


def trials(nests: list[Nest], *, tune_on: int, votes: int) -> pd.DataFrame:
    """Pool the outcomes of every method at every ``nest``."""
    tried = (survey.trial(segments, day.buzzes, tune_on=tune_on, votes=votes) for day, segments, _ in nests)
    return pd.concat([rows.assign(nest=number) for number, rows in enumerate(tried)], ignore_index=True)


def level_curve(
    colonies: Colonies, levels: Iterable[float], *, tune_on: int, votes: int, rng: Seed
) -> pd.DataFrame:
    """Give each method's F1 on new days with the buzzes at each of these decibels above the background."""
    rows = []
    for decibels in progress(list(levels), label="Noise levels", unit="level"):
        nests = record_nests(colonies, tune_on=tune_on, decibels=decibels, rng=rng)
        rows.append({"decibels": decibels} | _f1s(trials(nests, tune_on=tune_on, votes=votes)))
    return pd.DataFrame(rows)


def vote_curve(nests: list[Nest], *, tune_on: int) -> pd.DataFrame:
    """Score the paper's method when it asks for each number of votes."""
    rows = []
    for votes in range(1, len(TESTS) + 1):
        tried = trials(nests, tune_on=tune_on, votes=votes)
        tried = tried[tried["method"] == survey.METHODS["votes"]]
        true, found = tried["true"], tried["found"]
        rows.append((votes, found[true].mean(), true[found].mean(), survey.f1(tried)))
    return pd.DataFrame(rows, columns=["votes", "Sensitivity", "Precision", "F1"])


def misjudged(nests: list[Nest], factors: Iterable[float], *, tune_on: int, votes: int) -> pd.DataFrame:
    """Give each method's F1 on the same days, with the wingbeat that it is told off by each ``factor``."""
    rows = []
    for factor in factors:
        again = [
            nest._replace(segments=scan([nest.day.samples], wingbeat=factor * nest.wingbeat))
            for nest in nests
        ]
        rows.append({"factor": factor} | _f1s(trials(again, tune_on=tune_on, votes=votes)))
    return pd.DataFrame(rows)


def _f1s(tried: pd.DataFrame) -> dict[str, float]:
    return {name: survey.f1(rows) for name, rows in tried.groupby("method", sort=False)}


def intruders_rejected(nests: list[Nest], tried: pd.DataFrame) -> pd.DataFrame:
    """Give each scored intruder's ``kind``, and whether one method's outcomes show it ``rejected``."""
    rows = []
    for number, (day, *_) in enumerate(nests):
        false = tried["time"][(tried["nest"] == number) & ~tried["true"]]
        rows += [
            (kind, not false.between(start - 1, end + 1).any()) for start, end, kind in day.intruders.values
        ]
    return pd.DataFrame(rows, columns=["kind", "rejected"])


def busy_stretch(nest: Nest, seconds: int = 30) -> pd.DataFrame:
    """Choose consecutive segments that hold both bees and intruders, to show and to play."""

    def interest(start: float) -> int:
        bees, others = (
            (of["start"].gt(start) & of["end"].lt(start + seconds - 5)).sum()
            for of in (nest.day.buzzes, nest.day.intruders)
        )
        return bees * others

    start = max(nest.segments["start"], key=interest)
    return nest.segments[(nest.segments["start"] >= start) & (nest.segments["end"] <= start + seconds)]
