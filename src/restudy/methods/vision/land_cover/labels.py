"""What is known of the ground, and the pixels that it labels."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.vision.land_cover.parcels import READERS, Parcels, read_parcels
from restudy.methods.vision.land_cover.rasters import Raster, open_raster
from restudy.methods.vision.land_cover.scenes import Scene
from restudy.toolkit.progress import progress

MAX_SAMPLES = 100_000
MAX_CLASSES = 100


class Labels:
    """A raster of class numbers, in which ``unlabelled`` means that nothing is known."""

    def __init__(self, raster: Raster, unlabelled: int = 0) -> None:
        self._raster, self._unlabelled = raster, unlabelled

    def read(self, rows: slice) -> NDArray[np.float64]:
        """Return the number of each pixel's class or parcel, or NaN."""
        codes = self._raster.read(rows)[..., 0]
        if (codes % 1 > 0).any():
            raise InputError(f"{self._raster.name} holds fractions, where classes must be whole numbers.")
        return np.where(codes == self._unlabelled, np.nan, codes)

    def names(self, codes: NDArray[np.float64]) -> NDArray[np.str_]:
        """Name the classes behind such numbers."""
        distinct, places = np.unique(codes, return_inverse=True)
        return distinct.astype(np.int64).astype(str)[places]


class _ParcelLabels(Labels):
    def __init__(self, parcels: Parcels, image: Raster) -> None:
        self._parcels, self._image, self._index = parcels, image, shapely.STRtree(parcels.shapes)

    def read(self, rows: slice) -> NDArray[np.float64]:
        from rasterio.features import rasterize

        transform = self._image.transform @ self._image.transform.translation(0, rows.start)
        height, width = rows.stop - rows.start, self._image.width
        strip = shapely.Polygon([transform @ at for at in [(0, 0), (width, 0), (width, height), (0, height)]])
        near = [(self._parcels.shapes[n], n) for n in np.sort(self._index.query(strip))]
        codes = np.full((height, width), np.nan)
        return rasterize(near, out=codes, transform=transform) if near else codes

    def names(self, codes: NDArray[np.float64]) -> NDArray[np.str_]:
        return np.array(self._parcels.classes, dtype=str)[codes.astype(int)]


@dataclass(frozen=True)
class Samples:
    """Labelled pixels: their reflectance in ``bands``, class, row and column, and parcel where known."""

    bands: list[str]
    pixels: NDArray[np.float64]
    classes: NDArray[Any]
    places: NDArray[np.int64]
    parcels: NDArray[np.int64] | None = None


def read_labels(path: str | Path, image: Raster, *, field: str = "", unlabelled: int = 0) -> Labels:
    """Read a raster of classes on the image's grid, or polygons with their class in ``field``."""
    path = Path(path)
    if path.suffix.lower() == ".shp":
        raise InputError(f"Zip {path.name} with its .dbf and .prj, or export it as a GeoPackage.")
    if path.suffix.lower() in READERS:
        return _ParcelLabels(read_parcels(path, image, field), image)
    raster = open_raster(path)
    raster.require_grid_of(image)
    return Labels(raster, unlabelled)


def labelled_pixels(scene: Scene, labels: Labels, *, rng: int | np.random.Generator) -> Samples:
    """Gather the clear, labelled pixels in reading order: all of them, or 100,000 drawn at random."""
    generator = np.random.default_rng(rng)
    kept, bar = np.empty((0, 4 + len(scene.bands))), 1.0
    for rows in progress(scene.image.strips(), label="Reading", unit="strip"):
        codes = labels.read(rows)
        if np.isnan(codes).all():
            continue
        pixels = scene.reflectance(rows)
        lots = generator.random(codes.shape)
        row, column = np.nonzero(np.isfinite(codes + pixels[..., 0]) & (lots <= bar))
        new = [lots[row, column], codes[row, column], row + rows.start, column, pixels[row, column]]
        kept = np.vstack([kept, np.column_stack(new)])
        if len(kept) > MAX_SAMPLES:
            bar = np.partition(kept[:, 0], MAX_SAMPLES - 1)[MAX_SAMPLES - 1]
            kept = kept[kept[:, 0] <= bar]
    if not len(kept):
        raise InputError("No labelled pixel is clear and inside the image. Check the labels and the clouds.")
    classes = labels.names(kept[:, 1])
    if not 2 <= (count := len(np.unique(classes))) <= MAX_CLASSES:
        advice = "If 0 is a class in your raster, set unlabelled to -1" if count == 1 else "Merge some"
        raise InputError(f"The labels hold {count} class(es), and 2 to {MAX_CLASSES} are needed. {advice}.")
    parcels = kept[:, 1].astype(np.int64) if isinstance(labels, _ParcelLabels) else None
    return Samples(scene.bands, kept[:, 4:], classes, kept[:, 2:4].astype(np.int64), parcels)
