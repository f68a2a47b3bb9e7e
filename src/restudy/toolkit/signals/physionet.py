"""WFDB records, the format of PhysioNet: a header, signal files and annotations, side by side."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.toolkit.signals.people import person_in
from restudy.toolkit.signals.recording import Channel, Recording, Span

MAX_SAMPLES = 100_000_000


class Marks(NamedTuple):
    """An annotation file: each mark's time in seconds since the record began, its symbol and its note."""

    times: NDArray[np.float64]
    symbols: list[str]
    notes: list[str]

    def spans(self, start: float, end: float, *, prefix: str = "") -> tuple[Span, ...]:
        """Let every note that begins with ``prefix`` open a span, which lasts until the next such note."""
        opening = [
            (start + time, note)
            for time, note in zip(self.times.tolist(), self.notes, strict=True)
            if note and note.startswith(prefix)
        ]
        ends = [time for time, _ in opening[1:]] + [end]
        return tuple(Span(time, until, note) for (time, note), until in zip(opening, ends, strict=False))


def read_wfdb(header: str | Path) -> Recording:
    """Read a single-segment record in physical units, each channel at its own rate.

    Every note in the record's ``.atr`` file opens a span that lasts until the next note.
    """
    import wfdb

    header = Path(header).absolute()
    layout = read_layout(header)
    if (layout.n_frames or 0) * sum(signal.samples_per_frame for signal in layout.signals) > MAX_SAMPLES:
        raise InputError(f"{header.name} has over {MAX_SAMPLES:,} samples. Split it.")
    with _refusing(header):
        record = wfdb.read_record(header, layout="expanded")
        signals = list(zip(layout.signals, record.signals.values, strict=True))
    start, channels = start_of(layout), {}
    for number, (signal, values) in enumerate(signals, 1):
        name = signal.name or "signal"
        unit = "" if signal.units in (None, "NU") else signal.units  # WFDB's mark for "no unit"
        channel = Channel.regular(values, layout.fs * signal.samples_per_frame, start=start, unit=unit)
        channels[f"{name} {number}" if name in channels else name] = channel
    recording = Recording(header.stem, person_in(Path(header.stem)), channels)
    marks = read_marks(header, "atr")
    return replace(recording, spans=marks.spans(start, recording.end)) if marks else recording


def read_layout(header: Path) -> Any:
    """Read a record's header, as ``wfdb`` describes it. Refuse one that needs files in other folders."""
    import wfdb

    with _refusing(header):
        layout = wfdb.read_header(header.absolute())
    if isinstance(layout, wfdb.MultiSegmentHeader):
        raise InputError(f"{header.name} lists segments. Remove it, and each segment is read by itself.")
    if any(Path(signal.file_name).name != signal.file_name for signal in layout.signals):
        raise InputError(
            f"{header.name} points to a signal file in another folder. Put it beside the header."
        )
    return layout


def start_of(layout: Any) -> float:
    """Return when a record began: in Unix time if its header has a date, and otherwise zero."""
    dated = layout.base_date is not None and layout.base_time is not None
    return datetime.combine(layout.base_date, layout.base_time, UTC).timestamp() if dated else 0.0


def stream_signal(header: Path, channel: int, *, frames: int) -> Iterator[NDArray[np.float64]]:
    """Yield one channel in physical units, ``frames`` at a time, so that days of it fit in memory."""
    import wfdb

    length = read_layout(header).n_frames
    for start in range(0, length or 1, frames):
        stop = min(start + frames, length) if length else None
        with _refusing(header):
            piece = wfdb.read_record(
                header.absolute(), layout="expanded", start=start, stop=stop, channels=[channel]
            )
        yield piece.signals.values[0]


def read_marks(header: Path, annotator: str) -> Marks | None:
    """Read the annotation file with this suffix beside a header, if there is one."""
    import wfdb

    path = header.absolute().with_suffix(f".{annotator}")
    if not path.is_file():
        return None
    with _refusing(header):
        marks = wfdb.read_annotations(path)
        return Marks(marks.sample / marks.fs, marks.symbol, [note.strip("\0 ") for note in marks.aux_note])


@contextmanager
def _refusing(header: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        lacking = Path(error.filename or header).name
        raise InputError(f"{header.name} needs {lacking}, which is not beside it.") from None
    except Exception as error:  # wfdb passes on whatever its parsers and NumPy raise
        raise InputError(f"{header.name} is not a whole WFDB record ({error}). Copy it again.") from None
