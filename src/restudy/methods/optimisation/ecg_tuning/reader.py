"""A measured beat, and a heart in the files of EkgSim."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.optimisation.ecg_tuning.heart import Heart, cup_heart
from restudy.methods.optimisation.ecg_tuning.simulator import BOUNDS, EcgSimulator
from restudy.methods.optimisation.evolution.problems import Floats
from restudy.toolkit.files import list_files, read_text
from restudy.toolkit.tables import Column, read_table, refuse_rows, write_table

MAX_VOXELS = 30_000_000
MAX_LAYERS = 200
MAX_ELECTRODES = 64
BEAT_MS = (100, 2000)
FEWEST_SAMPLES = 20
_BEAT = [
    Column("time", "number", ("t", "time ms", "ms", "time s", "seconds")),
    *(Column(f"lead {number}", "number", required=False) for number in (1, 2)),
]


@dataclass(frozen=True, eq=False)
class Beat:
    """One beat from the start of its QRS complex, of shape (lead, millisecond)."""

    leads: Floats
    names: list[str]


def read_beat(path: str | Path) -> Beat:
    """Read a table of time and leads, or a ``.column`` file. A span of under 10 is taken for seconds."""
    path = Path(path)
    if path.is_dir():
        files = list_files(path, (".column", ".csv", ".xlsx"))
        if len(files) != 1:
            raise InputError(
                f"{path.name} holds {len(files)} tables. Give one beat as data, and the folder as heart."
            )
        path = files[0]
    if path.suffix.lower() == ".column":
        table = pd.DataFrame(_rows(path)).rename(columns=lambda at: f"lead {at}" if at else "time")
        table.attrs["source"] = path.name
    else:
        table = read_table(path, _BEAT, others="number", spaces=True, headerless=True)
    refuse_rows(table, table.isna().any(axis=1), "a value is missing")
    refuse_rows(table, table["time"].diff() <= 0, "the time does not increase")
    times = (table["time"] - table["time"].iloc[0]).to_numpy()
    times = times * 1000 if times[-1] < 10 else times
    names = [name for name in table if name != "time"]
    if not names or len(times) < FEWEST_SAMPLES or not BEAT_MS[0] <= times[-1] <= BEAT_MS[1]:
        raise InputError(
            f"{path.name} has {len(times):,} samples of {len(names)} leads over {times[-1]:,.0f} ms. "
            f"Give one beat of {BEAT_MS[0]} to {BEAT_MS[1]:,} ms, with at least {FEWEST_SAMPLES} samples."
        )
    grid = np.arange(int(times[-1] + 1e-6) + 1)
    return Beat(np.array([np.interp(grid, times, table[name]) for name in names]), names)


def read_heart(folder: str | Path) -> Heart:
    """Read a folder with a 3D ``.matrix`` of layers, a 2D one of delays, and a ``.txt`` of electrodes."""
    matrices = [_matrix(path) for path in list_files(folder, (".matrix",))]
    hearts, delays = ([matrix for matrix in matrices if matrix.ndim == axes] for axes in (3, 2))
    places = [path for path in list_files(folder, (".txt",)) if re.search("pos|electrode", path.stem.lower())]
    if [len(hearts), len(delays), len(places)] != [1, 1, 1]:
        raise InputError(
            f"{Path(folder).name} must be a folder with one 3D .matrix of layers, one 2D .matrix of delays "
            f"and one electrodes.txt. It has {len(hearts)}, {len(delays)} and {len(places)}."
        )
    if (hearts[0] % 1).any() or abs(hearts[0]).max() > MAX_LAYERS:
        raise InputError(f"The heart's layers must be whole numbers up to {MAX_LAYERS}.")
    electrodes = _rows(places[0])
    if electrodes.shape[1] != 3 or len(electrodes) > MAX_ELECTRODES:
        raise InputError(
            f"{places[0].name} must hold x, y and z of at most {MAX_ELECTRODES} electrodes, one to a line."
        )
    return Heart(hearts[0].T.astype(np.int16), delays[0], electrodes)


def _numbers(text: str, where: str) -> Floats:
    try:
        return np.asarray_chkfinite(np.fromstring(re.sub("[,;]", " ", text), sep=" "))
    except (ValueError, DeprecationWarning):
        raise InputError(f"{where} holds something that is not a number.") from None


def _rows(path: Path) -> Floats:
    lines = enumerate((line.partition("#")[0].strip() for line in read_text(path).splitlines()), 1)
    rows = [_numbers(line, f"{path.name}, line {number},") for number, line in lines if line]
    if len({len(row) for row in rows}) != 1:
        raise InputError(f"{path.name} must hold lines of equally many numbers.")
    return np.array(rows)


def _matrix(path: Path) -> Floats:
    text = read_text(path)
    header = re.search(
        r"^\s*[23]d\s+(\d{1,6}(?:\s*x\s*\d{1,6}){1,2}).*", text[:2000], re.IGNORECASE | re.MULTILINE
    )
    shape = [int(size) for size in re.findall(r"\d+", header[1])] if header else [0]
    if not header or not 0 < np.prod(shape) <= MAX_VOXELS:
        raise InputError(
            f"{path.name} needs a line such as `3d 93 x 124 x 124`, for {MAX_VOXELS:,} cells at most."
        )
    values = _numbers(text[header.end() :], path.name)
    if len(values) != np.prod(shape):
        raise InputError(f"{path.name} should hold {np.prod(shape):,} numbers, and has {len(values):,}.")
    return values.reshape(shape[::-1])


def write_example(folder: Path) -> None:
    """Write a made-up ``heart`` folder, and ``beat.csv``, which is simulated from it with some noise."""
    heart, generator = cup_heart(), np.random.default_rng(0)
    (folder / "heart").mkdir(exist_ok=True)
    for name, matrix, sizes in [
        ("layers", heart.voxels.T, heart.voxels.shape),
        ("delays", heart.conduction, heart.conduction.shape),
    ]:
        header = f"# {name}\n{len(sizes)}d {' x '.join(map(str, sizes))} space"
        np.savetxt(
            folder / "heart" / f"{name}.matrix",
            matrix.reshape(-1, sizes[0]),
            "%g",
            header=header,
            comments="",
        )
    np.savetxt(folder / "heart" / "electrodes.txt", heart.electrodes, "%g", delimiter=", ")
    leads = EcgSimulator(heart)(BOUNDS.sample(1, generator)[0])
    leads += generator.normal(0, 0.01 * np.ptp(leads), leads.shape)
    table = pd.DataFrame({"time_ms": range(leads.shape[1]), "front": leads[0], "side": leads[1]})
    write_table(table.round(4), folder / "beat.csv")
