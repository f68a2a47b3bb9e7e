"""Labelled pictures, from folders or arrays, brought to one small square."""

import gzip
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from restudy.errors import InputError
from restudy.toolkit.files import list_files
from restudy.toolkit.names import usual_spellings
from restudy.toolkit.pictures import PICTURE_SUFFIXES, read_picture
from restudy.toolkit.progress import progress

MAX_BYTES = 4_000_000_000


class Pictures(NamedTuple):
    """Bytes by picture, channel, row and column; with each picture's name, and its class if it is known."""

    pixels: NDArray[np.uint8]
    names: NDArray[Any]
    classes: NDArray[Any]

    def take(self, rows: Any) -> "Pictures":
        """Select some of the pictures."""
        return Pictures(*(part[rows] for part in self))


def read_pictures(path: str | Path, side: int, *, channels: int | None = None) -> Pictures:
    """Read a picture, a folder of them or a ``.npz`` file. A picture's class is the folder that holds it.

    Each is squeezed to ``side`` pixels each way. Unless ``channels`` is given, they are kept in grey if
    none has colour.
    """
    path = Path(path)
    if path.suffix.lower() == ".npz":
        return from_arrays(*_arrays(path), side, channels=channels)
    files = list_files(path, PICTURE_SUFFIXES, nested=True) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path.name} holds no pictures ({', '.join(PICTURE_SUFFIXES)}).")
    names = [file.relative_to(path).as_posix() if path.is_dir() else file.name for file in files]
    pictures = (read_picture(file, at_least=side) for file in files)
    folders = [Path(name).parent.name for name in names]
    usual = usual_spellings(folders)
    classes = np.array([usual[folder] for folder in folders])
    return Pictures(_squares(pictures, len(files), side, channels), np.array(names), classes)


def read_labelled(path: str | Path, side: int) -> Pictures:
    """Read pictures to learn from: of two or more classes, with at least two different pictures of each."""
    pictures = read_pictures(path, side)
    if len(set(pictures.classes) - {""}) < 2:
        raise InputError(
            f"{Path(path).name} needs two or more classes: a folder for each, or an array labels."
        )
    if len(loose := pictures.names[pictures.classes == ""]):
        raise InputError(f"{loose[0]} lies in no class's folder. Move it into one, or give it as apply_to.")
    # A copy on the other side of the split would be scored on what was learnt.
    first = {
        (name, each.tobytes()): n
        for n, (each, _, name) in reversed(list(enumerate(zip(*pictures, strict=True))))
    }
    pictures = pictures.take(sorted(first.values()))
    name, count = Counter(pictures.classes.tolist()).most_common()[-1]
    if count < 2:
        raise InputError(f"The class {name!r} has one picture. It needs one to learn from and one to test.")
    return pictures


def from_arrays(images: NDArray[Any], labels: Any, side: int, *, channels: int | None = None) -> Pictures:
    """Take pictures from an array of bytes or of fractions of 1, with channels first, last or absent."""
    if images.ndim == 4 and images.shape[-1] not in (1, 3):
        images = np.moveaxis(images, 1, -1)
    images = images[..., 0] if images.ndim == 4 and images.shape[-1] == 1 else images
    if (
        images.dtype.kind not in "buif"
        or not images.size
        or images.ndim < 3
        or images.shape[3:] not in [(), (3,)]
    ):
        raise InputError(f"An array of shape {images.shape} and type {images.dtype} is no stack of pictures.")
    if not 0 <= images.min() <= images.max() <= 255:
        raise InputError("The pictures' values must run from 0 to 255, or from 0 to 1.")
    classes = np.full(len(images), "") if labels is None else np.ravel(labels).astype(str)
    if len(classes) != len(images):
        raise InputError(
            f"There are {len(images):,} pictures and {len(classes):,} labels. Give one for each."
        )
    scale = 255.0 if images.max() <= 1 else 1.0
    pictures = (Image.fromarray(np.round(image * scale).astype(np.uint8)) for image in images)
    return Pictures(_squares(pictures, len(images), side, channels), np.arange(len(images)), classes)


def read_oracle_bones(folder: Path, side: int) -> Pictures:
    """Read the test part of Oracle-MNIST, which is in MNIST's own format."""
    images, labels = (gzip.decompress(file.read_bytes()) for file in sorted(folder.rglob("t10k-*.gz")))
    pixels = np.frombuffer(images, np.uint8, offset=16).reshape(-1, 28, 28)
    return from_arrays(pixels, np.frombuffer(labels, np.uint8, offset=8), side)


def write_example(folder: Path) -> None:
    """Write drawings of three shapes in ``shapes/``, a folder for each, and unsorted ones in ``new/``."""
    generator = np.random.default_rng(0)
    for number in range(96):
        shape, size = ("bar", "disc", "ring")[number % 3], int(generator.integers(24, 48))
        picture = Image.fromarray(generator.integers(0, 70, (size, size, 3), np.uint8))
        left, top, across = generator.uniform([0, 0, 0.4], [0.4, 0.4, 0.6]) * size
        box = (left, top, left + across, top + across / (4 if shape == "bar" else 1))
        colour = tuple(generator.integers(140, 255, 3).tolist())
        ImageDraw.Draw(picture).ellipse(box, None if shape == "ring" else colour, colour, 2)
        place = folder / "new" if number >= 90 else folder / "shapes" / shape
        place.mkdir(parents=True, exist_ok=True)
        picture.save(place / f"{number}.png")


def _arrays(path: Path) -> tuple[NDArray[Any], Any]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise InputError(f"{path.name} unpacks to over {MAX_BYTES // 10**9} GB. Give fewer pictures.")
        with np.load(path, allow_pickle=False) as arrays:
            found = {name.lower(): name for name in arrays}
            images, labels = (
                next((arrays[found[name]] for name in names if name in found), None)
                for names in [("images", "x", "x_train"), ("labels", "y", "y_train")]
            )
    except InputError:
        raise
    except (ValueError, OSError, EOFError, zipfile.BadZipFile):
        raise InputError(f"{path.name} is not a whole .npz file of numbers and text.") from None
    if images is None:
        raise InputError(f"{path.name} has no array named images. It has: {', '.join(found)}.")
    return images, labels


def _squares(pictures: Any, count: int, side: int, channels: int | None) -> NDArray[np.uint8]:
    if count * 3 * side**2 > MAX_BYTES:
        raise InputError(f"{count:,} pictures of side {side} pass {MAX_BYTES // 10**9} GB. Lower the side.")
    pixels = np.empty((count, side, side, 3), np.uint8)
    for number, picture in enumerate(progress(pictures, total=count, label="Reading", unit="picture")):
        small = picture.resize((side, side), Image.Resampling.BILINEAR)
        pixels[number] = (small.convert("L") if channels == 1 else small).convert("RGB")
    is_grey = channels == 1 or (channels is None and (pixels[..., :1] == pixels).all())
    return np.moveaxis(pixels[..., : 1 if is_grey else 3], -1, 1)
