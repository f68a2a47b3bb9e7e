"""Recordings from users' files, under the names, units and labels that the monitor knows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from restudy.errors import InputError
from restudy.methods.body.stress_cases.body import (
    RELAXED,
    STRESSED,
    is_body_signal,
    usual_states,
    with_usual_names,
)
from restudy.methods.body.stress_context.rules import LYING, RUNNING, SITTING, WALKING
from restudy.methods.body.stress_context.windows import AXES, LEVEL, Floats
from restudy.toolkit.names import fold
from restudy.toolkit.signals import Channel, Recording, read_recordings
from restudy.toolkit.signals.logs import DAY
from restudy.toolkit.tables import Column, read_table

#: What a labelled second is. Stress is ``LOW`` or ``HIGH``, and the last three are kinds of no stress.
CALM, LOW, HIGH, LIES, WALKS, EXERCISES = range(6)
MAX_DAYS = 60
_WORDS = {
    LOW: r"low( stress)?",
    HIGH: r"high( stress)?|2(\.0)?",
    CALM: r"none|neutral|amusement|meditation|sit\w*",
    LIES: r"lying.*|sleep\w*",
    WALKS: r".*(walk|stand|stairs).*",
    EXERCISES: r"physical ?stress|.*(exercis|aerobic|run|jog|cycl|sport|hopping).*",
}
LEVELS = np.array([SITTING, SITTING, SITTING, LYING, WALKING, RUNNING], dtype=float)
_AXIS = re.compile(r"(?:a|acc|accel\w*?)?[ _]?([xyz])(?:[ _](?:g|mg))?")


def read_wearers(
    path: str | Path,
    *,
    rate: float | None = None,
    labels: str | Path | None = None,
    activities: str | Path | None = None,
) -> list[Recording]:
    """Read body signals and acceleration, as :func:`~restudy.toolkit.signals.read_recordings` does.

    Parameters
    ----------
    activities
        A table of ``start``, ``end``, ``activity`` and, for several recordings, ``recording``, as another
        classifier wrote it. Its levels are used in place of the monitor's own.
    """
    recordings = [_tidy(one) for one in read_recordings(path, rate=rate, labels=labels)]
    return _with_levels(recordings, Path(activities)) if activities else recordings


def state_of(label: str) -> int | None:
    """Return the state that a label means, if it is a known word."""
    usual = {RELAXED: CALM, STRESSED: LOW}.get(usual_states([label]).get(label, ""))
    named = (state for state, words in _WORDS.items() if re.fullmatch(words, fold(label).replace("_", " ")))
    return next(named, usual)


def states_at(recording: Recording, starts: Floats, ends: Floats) -> Floats:
    """Return the state that fills each stretch, and NaN where it is unlabelled or mixed."""
    states, merged = np.full(starts.shape, np.nan), [(-np.inf, -np.inf, -1)]
    for start, end, label in recording.spans:
        if (state := state_of(label)) is None:
            raise InputError(
                f"{recording.name} has the label {label!r}. Use rest, stress, low, high, lying, walking or "
                "exercise."
            )
        merged.append(
            (merged.pop()[0] if merged[-1][2] == state and start <= merged[-1][1] + 1 else start, end, state)
        )
    for start, end, state in merged:
        states[(starts >= start - 1) & (ends <= end + 1)] = state
    return states


def _tidy(recording: Recording) -> Recording:
    channels = {}
    for name, channel in with_usual_names(recording).channels.items():
        if axis := _AXIS.fullmatch(name):
            channels[axis[1]] = channel
        elif name.replace("_", " ") == LEVEL:
            channels[LEVEL] = channel
        elif is_body_signal(name) and not channel.is_flat:
            channels[name] = _in_usual_unit(name, channel, recording.name)
    if not any(map(is_body_signal, channels)):
        raise InputError(f"{recording.name} has no body signal that varies, such as HR, EDA or TEMP.")
    axes = [channels[axis] for axis in AXES if axis in channels]
    if axes and (len(axes) < len(AXES) or len({axis.unit for axis in axes}) > 1):
        raise InputError(f"{recording.name} needs all three axes of acceleration in one unit, or none.")
    if axes and all(axis.is_flat for axis in axes):
        channels = {name: channel for name, channel in channels.items() if name not in AXES}
    elif axes and sum(np.mean(a.values[:100]) ** 2 for a in axes) < 0.05 * sum(
        np.mean(a.values[:100] ** 2) for a in axes
    ):
        raise InputError(
            f"The acceleration of {recording.name} shows no gravity. Export the total, not the linear one."
        )
    slowest = min(channel.rate for name, channel in channels.items() if is_body_signal(name))
    if recording.end - recording.start > MAX_DAYS * DAY or slowest < 0.16:
        raise InputError(
            f"{recording.name} would span {(recording.end - recording.start) / DAY:.3g} days, with "
            f"{1 / slowest:.3g} s between samples. The limits are {MAX_DAYS} days and 6 s. If its times are "
            "milliseconds, name the column time_ms."
        )
    return replace(recording, channels=channels)


def _in_usual_unit(name: str, channel: Channel, source: str) -> Channel:
    if channel.unit == "°F":
        return replace(channel, values=(channel.values - 32) / 1.8, unit="°C")
    if name == "temperature" and np.median(channel.values) > 50:
        raise InputError(f"The temperature of {source} is not in °C. State its unit, as in TEMP (°F).")
    return channel


def _with_levels(recordings: Sequence[Recording], path: Path) -> list[Recording]:
    columns = [
        Column("start", "number"),
        Column("end", "number"),
        Column("activity"),
        Column("recording", required=len(recordings) > 1),
    ]
    table, extended = read_table(path, columns), []
    for one in recordings:
        rows = (
            table[table["recording"].map(lambda name: Path(name).stem) == Path(one.name).name]
            if len(recordings) > 1
            else table
        )
        seconds = np.arange(np.floor(one.start), one.end)
        levels = np.full(seconds.size, np.nan)
        for start, end, activity in zip(rows["start"], rows["end"], rows["activity"], strict=True):
            levels[slice(*np.searchsorted(seconds, [start, end]))] = LEVELS[state_of(activity) or CALM]
        if np.isnan(levels).all():
            raise InputError(f"{path.name} has no row for the name and the times of {one.name}.")
        extended.append(
            replace(one, channels=one.channels | {LEVEL: Channel.regular(levels, 1, start=seconds[0])})
        )
    return extended
