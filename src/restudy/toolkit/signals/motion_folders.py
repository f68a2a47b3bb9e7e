"""A file or folder of motion logs: whose each one is, and how it is labelled."""

import os
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from restudy.errors import InputError
from restudy.toolkit.files import list_files
from restudy.toolkit.names import fold, usual_spellings
from restudy.toolkit.progress import progress
from restudy.toolkit.signals.logs import CALENDAR_FROM, to_seconds
from restudy.toolkit.signals.motion import Motion
from restudy.toolkit.signals.motion_logs import ACTIVITY, WEARER, read_motion_log
from restudy.toolkit.signals.people import named_person, person_in, person_key
from restudy.toolkit.signals.recording import Span
from restudy.toolkit.tables import TABLE_SUFFIXES, Column, read_mixed_table, refuse_rows

_LABEL_FILES = ("labels", "falls", "fall_timestamps")
_NOT_MOTION = re.compile(
    r"^(readme|licen[sc]e|notes|groups|metadata|annotation|location|device|time)$"
    r"|gyro|magnet|orientation|barometer|^gravity|vertical_accel|uncalibrated"
)
_WEDA_FOLDER = re.compile(r"[DF]\d\d")
_LABEL_COLUMNS = [
    Column("recording", "text", ("file", "filename", "trip", "clip", "record"), required=False),
    WEARER,
    ACTIVITY,
    Column("start", "number", ("start s", "start time", "from", "time", "time s"), False, blank=True),
    Column("end", "number", ("end s", "end time", "to", "stop"), False, blank=True),
]


def read_motions(
    path: str | Path,
    *,
    unit: str = "auto",
    time_unit: str = "auto",
    rate: float | None = None,
    labels: str | Path | None = None,
) -> list[Motion]:
    """Read a log of acceleration, or a folder of them with its subfolders.

    A log has the columns ``time``, ``x``, ``y`` and ``z`` under any of the usual apps' names, and may have
    ``person``, ``trip`` and ``label``. WEDA-FALL, UMAFall, QROWD and the Bologna transport logs are read as
    they come. Without a column for it, the person is taken from the file's name or folder. Where nothing
    else gives labels, subfolders do: ``walking/anna.csv``.

    Parameters
    ----------
    unit
        ``g``, ``m/s2`` or ``mg``, where the header does not say. It is checked against gravity, which also
        settles it if it is not stated at all. A log without gravity is refused.
    time_unit
        ``s``, ``ms``, ``us`` or ``ns``, where the header does not say and times are not seconds, Unix
        times or dates.
    rate
        Rows a second, for logs with no time column.
    labels
        A table with ``recording`` or ``person``, and any of ``label``, ``start`` and ``end``. A row with no
        times labels the whole recording. A row with no label marks a ``fall`` if it has a time, and
        otherwise says ``none``. By default it is the folder's own ``labels.csv`` or ``falls.csv``.
    """
    path = Path(path)
    files = list_files(path, TABLE_SUFFIXES, nested=True) if path.is_dir() else [path]
    if path.is_dir():
        labels = labels or next((file for file in files if fold(file.stem) in _LABEL_FILES), None)
        files = [file for file in files if _is_log(file) and not (labels and file.samefile(labels))]
    if not files:
        raise InputError(f"{path.name} holds no CSV or Excel log of acceleration.")
    root = Path(os.path.commonpath([file.parent for file in files]))
    read = []
    for file in progress(files, label="Reading", unit="file"):
        place = file.relative_to(root).with_suffix("")
        logs = read_motion_log(file, place.as_posix(), unit=unit, time_unit=time_unit, rate=rate)
        read += [(motion, place, named) for motion, named in logs]
    labelled = bool(labels) or any(motion.spans for motion, _, _ in read)
    motions = [_place(motion, place, named, labelled) for motion, place, named in read]
    if len({motion.name for motion in motions}) < len(motions):
        raise InputError(f"{path.name} holds two logs whose names differ only in their ending. Keep one.")
    if labels:
        motions = _attach(motions, [place for _, place, _ in read], Path(labels))
    # One person or label spelt in two ways would count as two.
    people = {person_key(motion.person): motion.person for motion in reversed(motions)}
    usual = usual_spellings(span.label for motion in motions for span in motion.spans)
    return [
        replace(
            motion,
            person=people[person_key(motion.person)],
            spans=tuple(span._replace(label=usual[span.label]) for span in motion.spans),
        )
        for motion in motions
    ]


def _is_log(file: Path) -> bool:
    name = fold(file.stem)
    # Sensor Logger's Accelerometer.csv lacks gravity, and the file beside it has it.
    has_twin = name == "accelerometer" and file.with_stem("TotalAcceleration").exists()
    return not (name in _LABEL_FILES or _NOT_MOTION.search(name) or has_twin)


def _place(motion: Motion, place: Path, named: bool, labelled: bool) -> Motion:
    folder = place.parent.name
    is_label = _WEDA_FOLDER.fullmatch(folder) or (folder and not labelled and not named_person(Path(folder)))
    if is_label and not motion.spans:
        motion = replace(motion, spans=(Span(0.0, motion.end, folder),))
    if named:
        return motion
    in_own_folder = folder and not is_label
    return replace(motion, person=named_person(place) or (folder if in_own_folder else person_in(place)))


def _file_key(name: str) -> str:
    return re.sub(r"(_accel)?(\.(csv|tsv|txt|xlsx))?$", "", fold(name).replace("\\", "/"), count=1)


def _attach(motions: list[Motion], places: list[Path], path: Path) -> list[Motion]:
    table = read_mixed_table(path, _LABEL_COLUMNS, verbatim=["recording", WEARER.name])
    by = next((name for name in ("recording", WEARER.name) if name in table), None)
    if (by is None and len(motions) > 1) or not {"label", "start"} & set(table):
        raise InputError(f"{path.name} needs a column recording or person, and a column label or start.")
    known = defaultdict(list)
    for number, (motion, place) in enumerate(zip(motions, places, strict=True)):
        parts = _file_key(place.as_posix()).split("/")
        keys = {"/".join(parts[n:]) for n in range(len(parts))} | {fold(motion.name)}
        keys.add(fold(motion.name.removeprefix(place.as_posix())))  # a trip within a file
        for key in keys - {""} if by == "recording" else [person_key(motion.person) if by else ""]:
            known[key].append(number)
    starts, ends = (
        to_seconds(table, name) if name in table else np.full(len(table), np.nan) for name in ("start", "end")
    )
    refuse_rows(table, ends < starts, "the end comes before the start")
    spans: dict[int, list[Span]] = defaultdict(list)
    people = {}
    for (row, cells), start, end in zip(table.iterrows(), starts, ends, strict=True):
        if by == "recording":
            parts = _file_key(cells[by]).split("/")
            endings = ("/".join(parts[n:]) for n in range(len(parts)))
            found = next((known[key] for key in endings if key in known), [])
            if fold(path.stem) == "fall_timestamps":  # it lists the whole set, and repeats file names
                found = known.get("/".join(parts), [])
            elif len({places[number] for number in found}) > 1:
                raise InputError(
                    f"{path.name}, row {row}: several logs are named {cells[by]!r}. Add its folder."
                )
        else:
            found = known.get(person_key(cells[by]) if by else "", [])
        label = cells.get("label", "")
        if not isinstance(label, str) or ("label" in table and not label and not np.isnan(start)):
            continue
        fitting = {n: span for n in found if (span := _span(motions[n], start, end, label))}
        if not fitting and (found or fold(path.stem) != "fall_timestamps"):
            problem = "its times lie outside the recording" if found else f"no log matches {cells[by]!r}"
            raise InputError(f"{path.name}, row {row}: {problem}.")
        for number, span in fitting.items():
            spans[number].append(span)
            people[number] = cells.get(WEARER.name) or motions[number].person
    return [
        replace(motion, spans=tuple(sorted(spans[n])), person=people[n]) if n in spans else motion
        for n, motion in enumerate(motions)
    ]


def _span(motion: Motion, start: float, end: float, label: str) -> Span | None:
    if np.isnan(start):
        return Span(0.0, motion.end, label or "none")
    # Beside a calendar, small numbers are seconds since the recording began.
    origin = 0.0 if start < CALENDAR_FROM <= motion.origin else motion.origin
    start, end = start - origin, (start if np.isnan(end) else end) - origin
    return Span(float(start), float(end), label or "fall") if start < motion.end and end >= 0 else None
