"""Videos or tables of skin colour, each with its finger trace if there is one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.vision.pulse.face import trace_face
from restudy.methods.vision.pulse.rates import count_beats
from restudy.methods.vision.pulse.traces import RATE, Traces, is_covered, regrid
from restudy.methods.vision.pulse.waves import Wave, pulse_waves, tidy
from restudy.toolkit.files import list_files
from restudy.toolkit.names import fold
from restudy.toolkit.progress import progress
from restudy.toolkit.tables import (
    TABLE_SUFFIXES,
    CellError,
    Column,
    parse_numbers,
    read_grids,
    read_table,
    refuse_rows,
)
from restudy.toolkit.video import VIDEO_SUFFIXES, Video

_TIME = Column("time", "number", ("time_s", "seconds", "t", "timestamp"), minimum=0)
_PPG_NAMES = ("finger", "pulse", "bvp", "pleth", "wave")
_FINGER_FILES = ("ground_truth", "finger", "ppg")


@dataclass
class Recording:
    """One person's traces, the wave of each method, and the wave of a finger sensor if one was worn."""

    name: str
    person: str
    traces: Traces
    waves: dict[str, Wave] = field(repr=False)
    finger: Wave | None = None
    video: Video | None = None

    @classmethod
    def of(cls, name: str, person: str, traces: Traces, *, video: Video | None = None, rng: int = 0) -> Self:
        """Work out the waves of some traces."""
        return cls(name, person, traces, pulse_waves(traces, rng=rng), video=video)

    def add_finger(self, source: str, times: NDArray, values: NDArray) -> None:
        """Take a sensor's trace. It may be longer or shorter than the video, and only the overlap is used."""
        count = len(self.traces.seen)
        inside = times < count / RATE
        if not inside.any():
            raise InputError(f"{source} holds no readings for {self.name}.")
        covered = is_covered(source, times[inside])[:count]
        finger = tidy(regrid(times, values, count), np.pad(covered, (0, count - len(covered))))
        finger[~self.traces.seen] = np.nan
        if np.isnan(count_beats(finger)):
            raise InputError(
                f"{source} shows no beats while the face is in view. It must hold the pulse wave."
            )
        self.finger = finger


def read_recordings(
    path: str | Path,
    *,
    finger: str | Path | None = None,
    skin: str = "thresholds",
    rng: int = 0,
    skip: Callable[[str], object] | None = None,
) -> list[Recording]:
    """Read a video, a table of ``time``, ``red``, ``green`` and ``blue``, or a folder of either.

    In a folder, a video's finger trace is the table of the same name, or a ``ground_truth``, ``finger`` or
    ``ppg`` that has the video alone beside it. Recordings in one subfolder are of one person.

    Parameters
    ----------
    finger
        The finger trace of a single recording.
    skip
        Takes the reason why a file of a folder cannot be used. Without it, that file stops the reading.
    """
    path = Path(path)
    if not path.is_dir():
        return [_read(path, path.name, path.stem, finger and Path(finger), skin, rng)]
    if finger:
        raise InputError("finger goes with one video. In a folder, name each trace after its video.")
    videos = list_files(path, VIDEO_SUFFIXES, nested=True)
    files = videos or list_files(path, TABLE_SUFFIXES, nested=True)
    if not files:
        raise InputError(f"The folder {path.name} holds no video, and no table of skin colours.")
    recordings, problems = [], []
    # A folder that only wraps all the others names no person.
    depth = next(
        n
        for n in range(999)
        if len({file.parts[: n + 1] for file in files}) > 1 or n == len(files[0].parts) - 1
    )
    for file in progress(files, label="Recordings", unit="file"):
        name, person = "/".join(file.parts[depth:]), Path(file.parts[depth])
        try:
            trace = _finger_beside(file, videos) if videos else None
            recordings.append(
                _read(file, name, person.stem if name == file.name else person.name, trace, skin, rng)
            )
        except InputError as error:
            problems.append(str(error) if name == file.name else f"In {Path(name).parent}: {error}")
    if problems and not (skip and recordings):
        raise InputError(problems[0])
    for problem in problems if skip else []:
        skip(f"Left out: {problem}")  # type: ignore[misc]
    return recordings


def read_finger(path: Path) -> tuple[NDArray, NDArray]:
    """Read times and values: a table of ``time`` and ``ppg``, or the three long rows of UBFC-rPPG."""
    if path.name.casefold() == "ground_truth.txt":
        rows = [row for row in read_grids(path, spaces=True)[0].rows() if row]
        if len(rows) == 3 and len(set(map(len, rows))) == 1:
            try:
                values, times = (np.asarray(parse_numbers(rows[n], decimal=".")) for n in (0, 2))
            except CellError as error:
                raise InputError(f"{path.name}: {error}.") from None
            known = np.isfinite(times + values)
            times, first = np.unique(times[known], return_index=True)
            return times - times[:1], values[known][first]
    table = _in_order(read_table(path, [_TIME, Column("ppg", "number", _PPG_NAMES, blank=True)], spaces=True))
    return _known(table, "ppg")


def _read(path: Path, name: str, person: str, finger: Path | str | None, skin: str, rng: int) -> Recording:
    trace = read_finger(Path(finger)) if finger else None
    if path.suffix.lower() in TABLE_SUFFIXES:
        colours = [Column(c, "number", (c[0],), blank=True, minimum=1e-6) for c in ("red", "green", "blue")]
        table = _in_order(
            read_table(path, [_TIME, *colours, Column("ppg", "number", _PPG_NAMES, False, True)])
        )
        times, colour = _known(table, ["red", "green", "blue"])
        recording = Recording.of(name, person, Traces.from_frames(path.name, times, colour=colour), rng=rng)
        if trace is None and "ppg" in table and table["ppg"].notna().any():
            trace = _known(table, "ppg")
    else:
        video = Video(path)
        recording = Recording.of(name, person, trace_face(video, skin=skin), video=video, rng=rng)
    if trace is not None:
        recording.add_finger(Path(finger or path).name, *trace)
    return recording


def _in_order(table: pd.DataFrame) -> pd.DataFrame:
    """Check that time runs forwards, and count it from the first row."""
    refuse_rows(table, table["time"].diff() < 0, "the time goes backwards")
    table["time"] -= table["time"].iloc[0]
    return table.drop_duplicates("time")


def _known(table: pd.DataFrame, columns: str | list[str]) -> tuple[NDArray, NDArray]:
    known = table.dropna(subset=columns)
    if known.empty:
        raise InputError(f"{table.attrs['source']} has no complete row.")
    return known["time"].to_numpy(), known[columns].to_numpy()


def _finger_beside(video: Path, videos: list[Path]) -> Path | None:
    tables = {fold(table.stem): table for table in list_files(video.parent, TABLE_SUFFIXES)}
    is_alone = sum(other.parent == video.parent for other in videos) == 1
    return next(
        (tables[name] for name in (fold(video.stem), *_FINGER_FILES * is_alone) if name in tables), None
    )
