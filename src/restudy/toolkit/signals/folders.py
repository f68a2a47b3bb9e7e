"""A study's folder: find its recordings, join those made together, and attach their labels."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.toolkit.files import is_set_aside, list_files
from restudy.toolkit.names import fold
from restudy.toolkit.signals.empatica import SENSORS, is_e4_file, read_e4
from restudy.toolkit.signals.logs import (
    CALENDAR_FROM,
    LABEL,
    PERSON,
    read_log,
    to_seconds,
)
from restudy.toolkit.signals.people import named_person, person_in, person_key
from restudy.toolkit.signals.physionet import read_wfdb
from restudy.toolkit.signals.recording import Recording, Span
from restudy.toolkit.tables import TABLE_SUFFIXES, Column, read_mixed_table, refuse_rows, write_table

MAX_DEPTH = 5
_SUFFIXES = (*TABLE_SUFFIXES, ".hea", ".zip")
NOTES = ("info", "readme", "license", "licence", "records", "sha256sums", "subject-info", "notes")
_RECORDING = Column("recording", "text", ("file", "record", "session"), required=False)
_START = Column("start", "number", ("start s", "start time", "from", "onset"), required=False, blank=True)
_END = Column("end", "number", ("end s", "end time", "to", "stop"), required=False, blank=True)


def read_recordings(
    path: str | Path, *, rate: float | None = None, labels: str | Path | None = None, label: Column = LABEL
) -> list[Recording]:
    """Read a log, an E4 zip file, or a folder of logs, WFDB records and E4 exports up to five levels deep.

    The person is named by a table's column, or else by the file's or folder's name. One person's files
    that overlap in time and hold different channels become one recording.

    Parameters
    ----------
    rate
        Rows a second, for logs with no time column.
    labels
        A table with the columns ``recording`` or ``person``, ``label`` and, unless the label holds
        throughout, ``start`` and ``end``. Those are times on the recording's clock or, where that is a
        calendar, may be seconds since it began. By default it is the folder's own ``labels.csv``.
        It replaces the spans of each recording that it names.
    label
        The column that holds labels.
    """
    path = Path(path)
    if path.is_dir():
        parts = list(_read_folder(path, path, rate, label))
        labels = labels or next((file for file in list_files(path, TABLE_SUFFIXES) if is_labels(file)), None)
    elif path.suffix.lower() in (".hea", ".dat", ".atr") or (path.is_file() and is_e4_file(path)):
        raise InputError(f"{path.name} is one part of a recording. Give the folder that holds it.")
    else:
        parts = _read_file(path, rate, label)
    if not parts:
        raise InputError(f"{path.name} holds no CSV or Excel log, WFDB record or Empatica E4 export.")
    recordings = _join(parts)
    if labels:
        recordings = attach_labels(recordings, Path(labels), label)
    _refuse_unclear_people(recordings)
    return recordings


def _refuse_unclear_people(recordings: list[Recording]) -> None:
    """``anna/rest.csv`` and ``rest/anna.csv`` look alike, and a wrong guess leaks a person into a test."""
    unclear = {
        place.parent: place
        for one in recordings
        if not named_person(place := Path(one.name))
        and one.person == person_in(place)
        and fold(one.person) not in map(fold, place.parent.parts)
    }
    if len(unclear) > 1:
        place = next(place for place in unclear.values() if place.parent.name)
        raise InputError(
            f"In {place.as_posix()}, is the person {place.parent.name!r} or {person_in(place)!r}? Add a "
            "person column to the logs or the labels, or number the people in the names, as in S01."
        )


def is_labels(path: Path) -> bool:
    return path.stem.lower() == "labels"


def _read_file(path: Path, rate: float | None, label: Column) -> list[Recording]:
    reader = {".hea": read_wfdb, ".zip": read_e4}.get(path.suffix.lower())
    return [reader(path)] if reader else read_log(path, rate=rate, label=label)


def _read_folder(folder: Path, root: Path, rate: float | None, label: Column) -> Iterator[Recording]:
    place = folder.relative_to(root)
    if len(place.parts) > MAX_DEPTH:
        raise InputError(f"{place} lies over {MAX_DEPTH} folders deep. Give a folder nearer the recordings.")
    files = [file for file in list_files(folder, _SUFFIXES) if file.stem.lower() not in NOTES]
    exported = [file for file in files if is_e4_file(file)]
    if any(file.name.lower() in SENSORS for file in exported):
        yield _placed(read_e4(folder), place.parent, place)
    for file in files:
        if file not in exported and not is_labels(file):
            for recording in _read_file(file, rate, label):
                yield _placed(recording, place, place / file.stem)
    for child in sorted(folder.iterdir()):
        if child.is_dir() and not child.is_symlink() and not is_set_aside(child):
            yield from _read_folder(child, root, rate, label)


def _placed(recording: Recording, folder: Path, stem: Path) -> Recording:
    """Put the folder into a recording's name, and let it name the person unless a column has done so."""
    from_column = recording.name != stem.name
    person = recording.person if from_column else named_person(stem) or person_in(stem)
    return replace(recording, name=(folder / recording.name).as_posix(), person=person)


def _join(parts: list[Recording]) -> list[Recording]:
    people: dict[str, list[Recording]] = defaultdict(list)
    for part in parts:
        known = people[person_key(part.person)]
        partners = [
            other
            for other in known
            if other.channels.keys().isdisjoint(part.channels)
            and max(other.start, part.start) < min(other.end, part.end)
        ]
        if not partners:
            known.append(part)
            continue
        # Clocks that all start at zero overlap by accident, so the nearest name settles it.
        partner = max(partners, key=lambda other: len(_shared_start(other.name, part.name)))
        name = _shared_start(partner.name, part.name).rstrip("_-/ ")
        known[known.index(partner)] = Recording(
            name if partner.person in name else partner.person,
            partner.person,
            partner.channels | part.channels,
            partner.spans or part.spans,
        )
    return [recording for known in people.values() for recording in known]


def _shared_start(first: str, second: str) -> str:
    return "".join(a for a, _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))


def attach_labels(recordings: list[Recording], path: Path, label: Column) -> list[Recording]:
    """Give recordings the spans and people of a labels table, which :func:`read_recordings` describes."""
    table = read_mixed_table(
        path, [replace(label, required=True), _RECORDING, PERSON, _START, _END], verbatim=[PERSON.name]
    )
    if _RECORDING.name not in table and PERSON.name not in table and len(recordings) > 1:
        raise InputError(f"{path.name} needs a column named recording or person.")
    starts, ends = (
        to_seconds(table, name) if name in table else np.full(len(table), np.nan) for name in ("start", "end")
    )
    refuse_rows(table, ends <= starts, "the end is not after the start")
    spans: dict[Recording, list[Span]] = defaultdict(list)
    people = {}
    for (number, row), start, end in zip(table.iterrows(), starts, ends, strict=True):
        where = f"{path.name}, row {number}"
        named = [one for one in recordings if _is_named(one, row.get("recording"), row.get("person"))]
        if len(named) != 1:
            known = ", ".join(one.name for one in (named or recordings)[:6])
            raise InputError(f"{where} fits {len(named)} recordings, not one. Name one of: {known}.")
        (recording,) = named
        span = Span(
            _on_clock(start, recording, recording.start), _on_clock(end, recording, recording.end), ""
        )
        if span.start >= recording.end or span.end <= recording.start:
            length = recording.end - recording.start
            raise InputError(f"{where} lies outside {recording.name}, which lasts {length:,.0f} s.")
        if any(max(span.start, other.start) < min(span.end, other.end) for other in spans[recording]):
            raise InputError(f"{where} overlaps an earlier row for {recording.name}.")
        if row[label.name]:
            spans[recording].append(span._replace(label=row[label.name]))
        people[recording] = row.get("person", recording.person)
    return [
        replace(one, spans=tuple(sorted(spans[one])), person=people[one]) if one in people else one
        for one in recordings
    ]


def _is_named(recording: Recording, name: str | None, person: str | None) -> bool:
    if name is None:
        return person is None or person_key(person) == person_key(recording.person)
    given = Path(fold(name).replace("\\", "/"))
    given = given.with_suffix("") if given.suffix in _SUFFIXES else given
    return f"/{fold(recording.name)}".endswith(f"/{given.as_posix()}")


def _on_clock(time: float, recording: Recording, default: float) -> float:
    if np.isnan(time):
        return default
    return float(time + recording.start if time < CALENDAR_FROM <= recording.start else time)


def write_labelled(
    folder: Path, recordings: Sequence[Recording], as_log: Callable[[Recording], pd.DataFrame]
) -> None:
    """Write each recording as a log, and all their spans as ``labels.csv``."""
    folder.mkdir(parents=True, exist_ok=True)
    for recording in recordings:
        write_table(as_log(recording), folder / f"{recording.name}.csv")
    spans = [(recording.name, *span) for recording in recordings for span in recording.spans]
    write_table(pd.DataFrame(spans, columns=["recording", *Span._fields]), folder / "labels.csv")
