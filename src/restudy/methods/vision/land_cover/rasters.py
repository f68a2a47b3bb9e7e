"""Grids of pixels in GeoTIFF or NumPy files, read a strip of rows at a time."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError

MAX_PIXELS = 500_000_000
_STRIP_PIXELS = 250_000


class Raster:
    """An array of rows, columns and, if it has them, bands. It is placed nowhere on Earth."""

    crs: Any = None
    transform: Any = None
    band_names: Sequence[str | None] = ()
    scales: Any = 1.0
    offsets: Any = 0.0

    def __init__(self, values: NDArray[Any], name: str = "The image") -> None:
        self._values = np.atleast_3d(values)
        self.name = name
        self.height, self.width, self.bands = self._values.shape

    def read(self, rows: slice) -> NDArray[np.float64]:
        """Return these rows, with NaN where there is no data."""
        return np.array(self._values[rows], dtype=float)

    def strips(self) -> list[slice]:
        """Cut the rows into strips that are small enough to work on."""
        step = max(1, _STRIP_PIXELS // self.width)
        return [slice(top, min(top + step, self.height)) for top in range(0, self.height, step)]

    def require_grid_of(self, image: "Raster") -> None:
        """Refuse a layer unless it has one band, whose pixels lie on those of the image."""
        if (self.height, self.width, self.bands) != (image.height, image.width, 1):
            raise InputError(
                f"{self.name} has {self.height} x {self.width} pixels in {self.bands} band(s). It needs one "
                f"band of {image.height} x {image.width}, as {image.name} has."
            )
        if self.crs and image.crs:
            corners = [(0, 0), (self.width, self.height)]
            shifts = [np.subtract(~image.transform @ (self.transform @ at), at) for at in corners]
            if self.crs != image.crs or np.abs(shifts).max() > 0.1:
                raise InputError(f"{self.name} is not on the grid of {image.name}. Resample it to that grid.")


class _GeoTiff(Raster):
    def __init__(self, path: Path) -> None:
        self._path, self.name = path, path.name
        with self._opened() as file:
            self.height, self.width, self.bands = file.height, file.width, file.count
            self.crs, self.transform, self.band_names = file.crs, file.transform, file.descriptions
            self.scales, self.offsets = np.array(file.scales), np.array(file.offsets)

    def read(self, rows: slice) -> NDArray[np.float64]:
        with self._opened() as file:
            values = file.read(window=((rows.start, rows.stop), (0, self.width)), masked=True)
        return np.moveaxis(values.astype(float).filled(np.nan), 0, -1)

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        with geo_tools() as rasterio:
            try:
                with rasterio.open(self._path, driver="GTiff") as file:
                    yield file
            except rasterio.errors.RasterioError:
                raise InputError(f"{self.name} is not a whole GeoTIFF file. Export it again.") from None


@contextmanager
def geo_tools() -> Iterator[Any]:
    """Yield rasterio, set to open the named file and none beside it."""
    try:
        import rasterio
    except ImportError:
        raise InputError('GeoTIFF files and parcels need the extra "geo": pip install ".[geo]".') from None
    with rasterio.Env(GDAL_DISABLE_READDIR_ON_OPEN="EMPTY_DIR"), warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        yield rasterio


def open_array(path: Path) -> NDArray[Any]:
    try:
        values = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, OSError, EOFError):
        raise InputError(f"{path.name} is not a whole .npy array of numbers.") from None
    if values.dtype.kind not in "biuf" or not values.size or values.ndim < 2:
        raise InputError(f"{path.name} holds no picture: it is {values.dtype} of shape {values.shape}.")
    return values


def open_raster(path: str | Path) -> Raster:
    """Open a GeoTIFF, or a ``.npy`` array with its bands first or last."""
    path = Path(path)
    raster: Raster
    if path.suffix.lower() in (".tif", ".tiff"):
        raster = _GeoTiff(path)
    elif path.suffix.lower() == ".npy":
        values = open_array(path)
        if values.ndim > 3:
            raise InputError(f"{path.name} has {values.ndim} dimensions. Give one date.")
        raster = Raster(bands_last(values), path.name)
    else:
        raise InputError(f"{path.name} is neither a GeoTIFF nor a .npy array.")
    if raster.height * raster.width > MAX_PIXELS:
        raise InputError(f"{path.name} is over the limit of {MAX_PIXELS:,} pixels. Cut it into tiles.")
    return raster


def bands_last(values: NDArray[Any]) -> NDArray[Any]:
    counts = (1, 4, 10, 12, 13)
    is_first = values.ndim == 3 and values.shape[2] not in counts and values.shape[0] < values.shape[2]
    return np.moveaxis(values, 0, -1) if is_first else values


def map_suffix(image: Raster) -> str:
    """Say which kind of file keeps what the image knows of its place."""
    return ".npy" if image.transform is None else ".tif"


def write_map(path: str | Path, codes: NDArray[np.uint8], image: Raster) -> None:
    """Write a map, in which 0 is no data, on the grid of an image: as GeoTIFF or ``.npy``, by its suffix."""
    if Path(path).suffix == ".npy":
        np.save(path, codes)
        return
    grid = {"height": image.height, "width": image.width, "crs": image.crs, "transform": image.transform}
    options = {"count": 1, "dtype": "uint8", "nodata": 0, "compress": "deflate"}
    with geo_tools() as rasterio, rasterio.open(path, "w", driver="GTiff", **grid, **options) as file:
        file.write(codes, 1)
