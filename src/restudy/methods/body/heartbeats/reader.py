"""A file or folder of heart recordings, as beats."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.body.heartbeats.detector import Beats
from restudy.methods.body.heartbeats.records import CHUNK_SECONDS, HeartRecord, Lead, choose_leads, from_leads
from restudy.methods.body.heartbeats.tables import RHYTHM, read_heart_table
from restudy.toolkit.files import list_files
from restudy.toolkit.progress import progress
from restudy.toolkit.signals import Channel, Recording, Span
from restudy.toolkit.signals.folders import NOTES, attach_labels, is_labels
from restudy.toolkit.signals.people import named_person, person_in
from restudy.toolkit.signals.physionet import Marks, read_layout, read_marks, start_of, stream_signal
from restudy.toolkit.tables import TABLE_SUFFIXES

# The WFDB symbols that mark a beat, and those of them that come from the ventricles.
_BEAT_SYMBOLS, _VENTRICULAR = list("NLRBAaJSVrFejnE/fQ?"), list("VrFE")


def read_hearts(
    path: str | Path,
    *,
    rate: float | None = None,
    unit: str = "",
    lead: str = "",
    labels: str | Path | None = None,
) -> list[HeartRecord]:
    """Read a table, or a folder of tables and WFDB records, and find the beats of each ECG.

    A table holds an ECG (``ecg``, with ``time`` or a ``rate``), beat times (``beat_time_s``) or intervals
    (``rr_ms``), and may have ``label`` and ``person``. A WFDB record without its signal file is read from its
    ``.qrs`` or ``.atr`` annotations.

    Parameters
    ----------
    rate
        Samples a second, where the file does not say.
    unit
        ``s``, ``ms`` or ``samples``, for beat times or intervals whose header does not say.
    lead
        The lead to read. By default it is the first, unless another is clearly easier to read.
    labels
        A table of ``recording``, ``start``, ``end`` and ``label``; by default the folder's ``labels.csv``.
    """
    path = Path(path)
    if path.suffix.lower() in (".hea", ".dat", ".atr", ".qrs"):
        raise InputError(f"{path.name} is one part of a WFDB record. Give the folder that holds it.")
    root, files = path.parent, [path]
    if path.is_dir():
        root, files = path, list_files(path, (*TABLE_SUFFIXES, ".hea"), nested=True)
        labels = labels or next(filter(is_labels, files), None)
        is_wfdb = {file.parent for file in files if file.suffix.lower() == ".hea"}
        files = [
            file
            for file in files
            if file.stem.lower() not in NOTES
            and not is_labels(file)
            and not (file.parent in is_wfdb and file.suffix.lower() == ".txt")
        ]
    if not files:
        raise InputError(f"{path.name} holds no CSV or Excel table and no WFDB record.")
    records = []
    for file in progress(files, label="Finding beats", unit="file"):
        place = file.relative_to(root).with_suffix("")
        if file.suffix.lower() == ".hea":
            read = [replace(_read_wfdb(file, place.as_posix(), lead), person="")]
        else:
            read = read_heart_table(file, place.as_posix(), rate=rate, unit=unit, lead=lead)
        records += [
            replace(one, person=one.person or named_person(place) or person_in(place)) for one in read
        ]
    return _labelled(records, Path(labels)) if labels else records


def _read_wfdb(header: Path, name: str, lead: str) -> HeartRecord:
    layout = read_layout(header)
    start, marks = start_of(layout), read_marks(header, "atr")
    present = {
        signal.name or f"signal {number}": number
        for number, signal in reversed(list(enumerate(layout.signals)))
        if (header.parent / signal.file_name).is_file()
    }
    if present:
        chosen = [
            present[title]
            for title in choose_leads(sorted(present, key=present.__getitem__), lead, header.name)
        ]
        per_frame, frames = (
            layout.signals[chosen[0]].samples_per_frame,
            max(1, round(CHUNK_SECONDS * layout.fs)),
        )
        leads: dict[str, Lead] = {
            layout.signals[n].name or f"signal {n}": partial(stream_signal, header, n, frames=frames)
            for n in chosen
            if layout.signals[n].samples_per_frame == per_frame
        }
        record = from_leads(name, leads, rate=layout.fs * per_frame, start=start)
        marked = _beat_times(marks, start)
        record = replace(record, marked=marked if marked.size else None)
    else:
        sources = (marks if kind == "atr" else read_marks(header, kind) for kind in ("atr", "qrs", "ecg"))
        source = next((one for one in sources if _beat_times(one, start).size > 2), None)
        if source is None:
            raise InputError(f"{header.name} has neither its signal file nor a .qrs or .atr file of beats.")
        times = np.unique(_beat_times(source, start))
        wide = start + source.times[np.isin(source.symbols, _VENTRICULAR)]
        record = HeartRecord(name, name, Beats(times, ~np.isin(times, wide)), start, float(times[-1]))
    rhythms = marks.spans(start, record.end, prefix="(") if marks else ()
    # CPSC 2021 names a record's class in its header, and marks only the changes from normal rhythm.
    if marks and any(comment.strip().endswith("atrial fibrillation") for comment in layout.comments):
        rhythms = (Span(start, rhythms[0].start if rhythms else record.end, "(N"), *rhythms)
    return replace(record, rhythms=tuple(span for span in rhythms if span.end > span.start))


def _beat_times(marks: Marks | None, start: float) -> NDArray[np.float64]:
    return start + marks.times[np.isin(marks.symbols, _BEAT_SYMBOLS)] if marks else np.empty(0)


def _labelled(records: list[HeartRecord], labels: Path) -> list[HeartRecord]:
    outlines = [
        Recording(
            one.name,
            one.person,
            {"": Channel(np.array([one.start, one.end]), np.zeros(2), np.inf)},
            one.rhythms,
        )
        for one in records
    ]
    return [
        replace(one, rhythms=outline.spans, person=outline.person)
        for one, outline in zip(records, attach_labels(outlines, labels, RHYTHM), strict=True)
    ]
