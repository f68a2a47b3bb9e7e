"""WFDB records, the format of PhysioNet: a header, signal files and annotations, side by side."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from restudy.errors import InputError
from restudy.toolkit.signals.people import person_in
from restudy.toolkit.signals.recording import Channel, Recording, Span

MAX_SAMPLES = 100_000_000


def read_wfdb(header: str | Path) -> Recording:
    """Read a single-segment record in physical units, each channel at its own rate.

    Every note in the record's ``.atr`` file opens a span that lasts until the next note.
    """
    header = Path(header).absolute()
    try:
        return _read(header)
    except InputError:
        raise
    except FileNotFoundError as error:
        lacking = Path(error.filename or header).name
        raise InputError(f"{header.name} needs {lacking}, which is not beside it.") from None
    except Exception as error:  # wfdb passes on whatever its parsers and NumPy raise
        raise InputError(f"{header.name} is not a whole WFDB record ({error}). Copy it again.") from None


def _read(header: Path) -> Recording:
    import wfdb

    layout = wfdb.read_header(header)
    if isinstance(layout, wfdb.MultiSegmentHeader):
        raise InputError(f"{header.name} lists segments. Remove it, and each segment is read by itself.")
    if any(Path(signal.file_name).name != signal.file_name for signal in layout.signals):
        raise InputError(
            f"{header.name} points to a signal file in another folder. Put it beside the header."
        )
    if (layout.n_frames or 0) * sum(signal.samples_per_frame for signal in layout.signals) > MAX_SAMPLES:
        raise InputError(f"{header.name} has over {MAX_SAMPLES:,} samples. Split it.")
    record = wfdb.read_record(header, layout="expanded")
    dated = layout.base_date is not None and layout.base_time is not None
    start = datetime.combine(layout.base_date, layout.base_time, UTC).timestamp() if dated else 0.0
    channels = {}
    for number, (signal, values) in enumerate(zip(layout.signals, record.signals.values, strict=True), 1):
        name = signal.name or "signal"
        unit = "" if signal.units in (None, "NU") else signal.units  # WFDB's mark for "no unit"
        channel = Channel.regular(values, layout.fs * signal.samples_per_frame, start=start, unit=unit)
        channels[f"{name} {number}" if name in channels else name] = channel
    recording = Recording(header.stem, person_in(Path(header.stem)), channels)
    return replace(recording, spans=_spans(header, start, recording.end))


def _spans(header: Path, start: float, end: float) -> tuple[Span, ...]:
    import wfdb

    if not header.with_suffix(".atr").is_file():
        return ()
    marks = wfdb.read_annotations(header.with_suffix(".atr"))
    notes = [
        (start + int(sample) / marks.fs, text)
        for sample, note in zip(marks.sample, marks.aux_note, strict=True)
        if (text := note.strip("\0 "))
    ]
    ends = [time for time, _ in notes[1:]] + [end]
    return tuple(Span(time, until, text) for (time, text), until in zip(notes, ends, strict=False))
