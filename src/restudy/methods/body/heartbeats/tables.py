"""Tables that hold an ECG, beat times or the intervals between beats."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.body.heartbeats.detector import LONGEST, SHORTEST, Beats
from restudy.methods.body.heartbeats.records import (
    CHUNK_SECONDS,
    MAX_DAYS,
    HeartRecord,
    Lead,
    choose_leads,
    from_leads,
    is_lead_name,
)
from restudy.toolkit.signals import PERSON, Channel, resample
from restudy.toolkit.signals.logs import CLOCKS, DAY, label_spans, to_seconds
from restudy.toolkit.streams import chunks_of
from restudy.toolkit.tables import Column, read_mixed_table, read_table, refuse_rows

RHYTHM = Column("label", "category", ("rhythm", "af", "afib", "class"), required=False, blank=True)
_SPELLINGS = {
    "s": ("s", "sec", "seconds"),
    "ms": ("ms", "milliseconds"),
    "samples": ("samples", "sample"),
    "": ("",),
}
_STEMS = {
    "interval": ("rr", "rr interval", "rr intervals", "rri", "ibi", "nn", "interval"),
    "beat": (
        "beat time",
        "beat times",
        "r time",
        "r peak",
        "r peaks",
        "peak time",
        "peak",
        "qrs",
        "beat",
        "beats",
    ),
}
_BEAT_COLUMNS = {
    (kind, unit): Column(
        f"{kind} {unit}".strip(),
        "number",
        tuple(f"{stem} {spelt}" for stem in stems for spelt in spellings),
        required=False,
        blank=True,
    )
    for kind, stems in _STEMS.items()
    for unit, spellings in _SPELLINGS.items()
}
_COUNTER = Column("sample", "number", ("samples", "sample index", "sample number", "index"), required=False)
_DECLARED = [*CLOCKS, *_BEAT_COLUMNS.values(), _COUNTER, PERSON, RHYTHM]


def read_heart_table(path: Path, name: str, *, rate: float | None, unit: str, lead: str) -> list[HeartRecord]:
    """Read a table as one record for each person in it. ``person`` is empty where it names none."""
    try:
        table = read_mixed_table(path, _DECLARED, verbatim=[PERSON.name])
    except InputError:
        if (bare := _bare_column(path, rate, unit)) is None:
            raise
        table = bare
    if not any(character.isalpha() for header in table for character in header):
        if (bare := _bare_column(path, rate, unit)) is None:
            raise InputError(f"{path.name} needs a header that names its columns, such as time,ecg.")
        table = bare
    people = table.groupby(PERSON.name, sort=False) if PERSON.name in table else [("", table)]
    return [
        replace(_read_rows(rows, f"{name} {person}".strip(), rate, unit, lead), person=person)
        for person, rows in people
    ]


def _bare_column(path: Path, rate: float | None, unit: str) -> pd.DataFrame | None:
    """A lone column of numbers is an ECG if a rate is given, and beats or intervals if a unit is."""
    table = None
    with suppress(InputError):
        table = read_table(path, [Column("ecg", "number", blank=True)], headerless=True)
    if table is None or (rate and not unit):
        return table
    if not unit:
        raise InputError(f"{path.name} has no header. Give rate if it is an ECG, and beat_unit for beats.")
    return table.rename(columns={"ecg": "beat" if (table["ecg"].diff() > 0).mean() > 0.8 else "interval"})


def _read_rows(rows: pd.DataFrame, name: str, rate: float | None, unit: str, lead: str) -> HeartRecord:
    source = rows.attrs["source"]
    clock = next((column for column in CLOCKS if column.name in rows), None)
    declared = [column.name for column in _DECLARED]
    signals = [header for header in rows if header not in declared and rows[header].dtype.kind == "f"]
    kinds = [key for key, column in _BEAT_COLUMNS.items() if column.name in rows]
    stamps = None
    if clock:
        stamps = to_seconds(rows, clock.name, unit=CLOCKS[clock])
        del rows[clock.name]  # a day of stamps is large, and so is a day of row numbers
        if (missing := np.isnan(stamps)).any():
            refuse_rows(rows, missing, "the time is missing")
    if signals and (not kinds or any(map(is_lead_name, signals))):
        leads = {header: rows[header].to_numpy() for header in choose_leads(signals, lead, source)}
        record, times = _from_ecg(name, leads, stamps, rate, source)
    else:
        times = _beat_times(rows, kinds, stamps, rate, unit)
        record = _from_beats(name, times, source)
    if RHYTHM.name not in rows:
        return record
    if times is None:
        times = np.linspace(record.start, record.end, len(rows), endpoint=False)
    stated = ~np.isnan(times)
    return replace(record, rhythms=label_spans(times[stated], rows[RHYTHM.name].to_numpy()[stated]))


def _beat_times(
    rows: pd.DataFrame,
    kinds: list[tuple[str, str]],
    stamps: NDArray[np.float64] | None,
    rate: float | None,
    unit: str,
) -> NDArray[np.float64]:
    source = rows.attrs["source"]
    if stamps is not None and (not kinds or kinds[0] == ("beat", "")):  # then "beat" only counts them
        return stamps / 1000 if unit == "ms" and np.median(np.diff(stamps, append=np.inf)) > 100 else stamps
    if not kinds and _COUNTER.name not in rows:
        raise InputError(f"{source} needs a column such as ecg, beat_time_s or rr_ms.")
    kind, stated = kinds[0] if kinds else ("beat", "samples")
    column = _BEAT_COLUMNS[kind, stated].name if kinds else _COUNTER.name
    if stated and unit and stated != unit:
        raise InputError(f"{source} says {stated} in its header, but beat_unit is {unit}. Change one.")
    if (stated or unit) == "samples" and not rate:
        raise InputError(f"{source} counts in samples. Give the sampling rate in Hz as rate.")
    seconds = to_seconds(rows, column, unit={"ms": 1e-3, "samples": 1 / (rate or 1)}.get(stated or unit, 1))
    if kind == "beat":
        return seconds
    refuse_rows(rows, seconds < 0, "an interval cannot be negative")
    times = np.nancumsum(seconds)
    if stamps is not None:  # stamps may be coarse, so they only place the start and the gaps
        lost = np.diff(stamps - times, prepend=stamps[0] - times[0])
        refuse_rows(rows, np.diff(stamps, prepend=stamps[0]) < 0, "intervals must be in order of time")
        times += stamps[0] - times[0] + np.cumsum(np.where(lost > LONGEST, lost, 0))
    return np.where(np.isnan(seconds), np.nan, times)


def _from_beats(name: str, times: NDArray[np.float64], source: str) -> HeartRecord:
    beats = Beats.at(times[~np.isnan(times)])
    if beats.times.size < 3:
        raise InputError(f"{source} holds fewer than three beats.")
    if not SHORTEST <= (usual := np.median(np.diff(beats.times))) <= LONGEST:
        raise InputError(
            f"The beats in {source} would lie {usual:.3g} s apart. State their unit: name the column "
            "beat_time_s, beat_time_ms, rr_s or rr_ms, or give beat_unit as s, ms or samples."
        )
    start = beats.times[0] if beats.times[0] > 60 else min(0, beats.times[0])
    return HeartRecord(name, name, beats, float(start), float(beats.times[-1]))


def _from_ecg(
    name: str,
    leads: dict[str, NDArray[np.float64]],
    stamps: NDArray[np.float64] | None,
    rate: float | None,
    source: str,
) -> tuple[HeartRecord, NDArray[np.float64] | None]:
    """Return the record, and the time of each row if the table has a clock."""
    if stamps is None:
        if not rate:
            raise InputError(f"{source} has no column named time. Add one, or give the rate in Hz as rate.")
        size = max(1, round(CHUNK_SECONDS * rate))
        return from_leads(name, {k: partial(chunks_of, v, size) for k, v in leads.items()}, rate=rate), None
    times = stamps
    if (times[1:] < times[:-1]).any():
        order = np.argsort(times, kind="stable")
        times, leads = times[order], {title: values[order] for title, values in leads.items()}
    if times[0] == times[-1]:
        raise InputError(f"{source} needs samples at two or more different times.")
    repeated = np.append(False, times[1:] == times[:-1])
    if repeated.mean() > 0.4:  # a packet's samples share its stamp, or the clock is coarse
        times = _spread(times, np.flatnonzero(~repeated))
    elif repeated.any():
        times, leads = times[~repeated], {title: values[~repeated] for title, values in leads.items()}
    found = _rate_of(times)
    if rate:
        fitting = [scale for scale in (1, 1000, 1e6, rate) if abs(found * scale / rate - 1) < 0.05]
        if not fitting:
            raise InputError(f"{source} has {found:.4g} samples a second by its times, but rate is {rate:g}.")
        if fitting[0] != 1:
            times, stamps, found = times / fitting[0], stamps / fitting[0], found * fitting[0]
    if times[-1] - times[0] > MAX_DAYS * DAY:
        raise InputError(f"{source} spans over {MAX_DAYS} days. Check its times, or split it.")
    gridded: dict[str, Lead] = {title: partial(_on_grid, times, v, found) for title, v in leads.items()}
    return from_leads(name, gridded, rate=found, start=float(times[0])), stamps


def _spread(times: NDArray[np.float64], firsts: NDArray[np.intp]) -> NDArray[np.float64]:
    counts, waits = np.diff(firsts, append=times.size), np.diff(times[firsts], append=np.inf)
    step = np.median(waits[:-1] / counts[:-1])
    steps = np.where(waits > 2.5 * step * counts, step, waits / counts)
    return times + (np.arange(times.size) - np.repeat(firsts, counts)) * np.repeat(steps, counts)


def _rate_of(times: NDArray[np.float64]) -> float:
    """The mean rate outside gaps. The median step would mislead, as when 360 Hz is stamped to 3 ms."""
    usual = np.quantile(np.diff(times[:100_000]), 0.9)
    count = seconds = 0.0
    for first in range(0, times.size, 1_000_000):
        steps = np.diff(times[first : first + 1_000_001])
        close = steps <= 2.5 * usual
        count, seconds = count + close.sum(), seconds + steps.sum(where=close)
    return float(f"{count / seconds:.8g}")


def _on_grid(
    times: NDArray[np.float64], values: NDArray[np.float64], rate: float
) -> Iterator[NDArray[np.float64]]:
    total, size = round((times[-1] - times[0]) * rate) + 1, max(1, round(CHUNK_SECONDS * rate))
    for done in range(0, total, size):
        grid = times[0] + np.arange(done, min(done + size, total)) / rate
        first, beyond = np.searchsorted(times, [grid[0] - 0.5 / rate, grid[-1] + 0.5 / rate])
        if beyond - first == grid.size and np.abs(times[first:beyond] - grid).max() < 0.5 / rate:
            yield values[first:beyond]
        else:
            near = slice(max(0, first - 1), beyond + 1)
            # Lines are drawn across a few lost samples, but not across a gap that could hide a beat.
            yield resample(Channel(times[near], values[near], min(rate, 50)), grid, rate)
