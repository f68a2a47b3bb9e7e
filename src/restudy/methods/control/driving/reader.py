"""A user's recorded drive: a Donkey Car tub, or pictures with a table of their steering."""

import json
import re
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from PIL import Image

from restudy.errors import InputError
from restudy.methods.control.driving.frames import HEIGHT, WIDTH, Drive, Frames
from restudy.toolkit.files import list_files, read_text
from restudy.toolkit.names import fold
from restudy.toolkit.pictures import PICTURE_SUFFIXES, read_picture
from restudy.toolkit.progress import progress
from restudy.toolkit.tables import TABLE_SUFFIXES, Column, MissingColumnsError, read_table

MAX_FRAMES = 50_000
MAX_ARCHIVE_BYTES = 2_000_000_000
#: Where a frame is listed, its picture's name, and its steering.
Row = tuple[str, str, float]
_IMAGE = Column("image", aliases=("center", "centre", "frame", "file", "filename", "path", "cam/image_array"))
_STEERING = Column("steering", "number", ("angle", "steering angle", "steer", "user/angle"))
_UNUSED = [
    Column(name, required=False, blank=True) for name in ("left", "right", "throttle", "brake", "speed")
]


def read_drive(path: str | Path) -> Drive:
    """Read a folder, or a ``.tar.gz`` of one, with at most 50,000 frames.

    It is a Donkey Car tub, or holds pictures and one table of ``image`` and ``steering`` in the order of
    time. The ``driving_log.csv`` of Udacity's simulator works too.
    """
    path = Path(path)
    if path.name.lower().endswith((".tar.gz", ".tgz", ".tar")) and path.is_file():
        with TemporaryDirectory() as folder:
            return read_drive(_unpack(path, Path(folder) / path.name))
    if not path.is_dir():
        raise InputError(
            f"{path.name} is not a folder. Give the folder that holds the frames and their steering."
        )
    rows = list(_tub_rows(path)) or _table_rows(path)
    pictures = defaultdict(list)
    for file in list_files(path, PICTURE_SUFFIXES, nested=True):
        pictures[fold(file.name)].append(file)
        pictures[fold(file.stem)].append(file)
    files = []
    for where, name, steering in rows:
        if not abs(steering) <= 1:
            raise InputError(
                f"{where}: the steering {steering:g} is outside -1 to 1. Divide it by full lock."
            )
        written = PureWindowsPath(name.strip())
        found = pictures[fold(written.name)]
        if len(found) > 1:
            found = [file for file in found if fold(file.parent.name) == fold(written.parent.name)] or found
        if len(found) != 1:
            raise InputError(
                f"{where}: {path.name} has {len(found) or 'no'} pictures called {written.name!r}."
            )
        files += found
    return Drive(_load(files), np.array([steering for *_, steering in rows]))


def read_frames(path: str | Path) -> tuple[list[str], Frames]:
    """Read one picture, or a folder's pictures in the order of their numbers, with their names."""
    path = Path(path)
    files = (
        sorted(list_files(path, PICTURE_SUFFIXES, nested=True), key=_in_order) if path.is_dir() else [path]
    )
    if not files:
        raise InputError(f"{path.name} holds no pictures.")
    return [file.relative_to(path if path.is_dir() else path.parent).as_posix() for file in files], _load(
        files
    )


def _load(files: Sequence[Path]) -> Frames:
    if len(files) > MAX_FRAMES:
        raise InputError(
            f"{len(files):,} frames are over the limit of {MAX_FRAMES:,}. Use a part of the drive."
        )
    frames, size = np.empty((len(files), HEIGHT, WIDTH, 3), np.uint8), read_picture(files[0]).size
    for number, file in enumerate(progress(files, label="Reading", unit="frame")):
        picture = read_picture(file)
        if picture.size != size:
            raise InputError(
                f"{file.name} has the size {picture.size}, but {files[0].name} {size}. Use one camera."
            )
        frames[number] = np.asarray(picture.resize((WIDTH, HEIGHT), Image.Resampling.BOX))
    return frames


def _in_order(file: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), file.as_posix())


def _tub_rows(folder: Path) -> Iterator[Row]:
    """Read catalogs of JSON lines, without the records that their manifest deletes, or older record files."""
    for file in sorted(list_files(folder, (".catalog", ".json"), nested=True), key=_in_order):
        if file.suffix != ".catalog" and not file.name.startswith("record_"):
            continue
        where, manifest, text = file.name, file.with_name("manifest.json"), read_text(file)
        try:
            notes = read_text(manifest).splitlines()[4:5] if manifest.is_file() else []
            deleted = {index for note in notes for index in json.loads(note).get("deleted_indexes", [])}
            for number, line in enumerate(text.splitlines() if file.suffix == ".catalog" else [text], 1):
                where = f"{file.name}, line {number}"
                if line.strip() and (record := json.loads(line)).get("_index") not in deleted:
                    yield (
                        where,
                        f"{file.parent.name}/{record['cam/image_array']}",
                        float(record["user/angle"]),
                    )
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):
            raise InputError(
                f"{where} is not a record with cam/image_array and user/angle, or its manifest is damaged."
            ) from None


def _table_rows(folder: Path) -> list[Row]:
    tables = list_files(folder, set(TABLE_SUFFIXES) - {".txt"}, nested=True)
    if len(tables) != 1:
        raise InputError(
            f"{folder.name} must be a Donkey Car tub, or hold one table of image and steering. It has "
            f"{len(tables)}."
        )
    try:
        table: Any = read_table(tables[0], [_IMAGE, _STEERING], headerless=True)
    except MissingColumnsError:
        if "driving_log" not in tables[0].name:
            raise
        table = read_table(tables[0], [_IMAGE, *_UNUSED[:2], _STEERING, *_UNUSED[2:]], headerless=True)
    return [(f"{tables[0].name}, row {row.Index}", row.image, row.steering) for row in table.itertuples()]


def _unpack(archive: Path, folder: Path) -> Path:
    total = 0
    try:
        with tarfile.open(archive) as members:
            for number, member in enumerate(members):
                total += member.size
                if total > MAX_ARCHIVE_BYTES or number > 3 * MAX_FRAMES:
                    raise InputError(f"{archive.name} is over the limit of 2 GB or {3 * MAX_FRAMES:,} files.")
                if member.isfile():
                    members.extract(member, folder, filter="data")
    except (tarfile.TarError, OSError, EOFError, zlib.error):
        raise InputError(f"{archive.name} is not a whole tar archive of plain files.") from None
    return folder
