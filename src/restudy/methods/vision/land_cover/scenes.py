"""A Sentinel-2 image as reflectance, with its clouds taken out."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.vision.land_cover.rasters import Raster, bands_last, open_array, open_raster

BANDS = ("B01", "B02", "B03", "B04", "B05", "B06", "B07", "B08", "B8A", "B09", "B10", "B11", "B12")
_LEFT_OUT = {13: (), 12: ("B10",), 10: ("B01", "B09", "B10")}
_COUNTS_A_UNIT = 10_000


class Scene:
    """One date's image.

    Parameters
    ----------
    image
        Reflectance, or the mission's counts of a ten-thousandth. Its bands are named in the file, or
        are all 13 in order, or the 12 of Level 2A, or the 10 of 10 m and 20 m.
    clouds
        Other than 0 where a pixel is clouded.
    offset
        What was added to the counts: 1000 in products made since January 2022, unless they were harmonised.
    """

    def __init__(self, image: Raster, clouds: Raster | None = None, *, offset: float = 0) -> None:
        self.image, self._clouds, self._offset = image, clouds, offset
        if clouds:
            clouds.require_grid_of(image)
        named = {_band(name): place for place, name in enumerate(image.band_names)}
        if not {"B02", "B04", "B08"} <= set(named):
            if image.bands not in _LEFT_OUT or set(named) - {""}:
                raise InputError(
                    f"{image.name} has {image.bands} band(s). It needs Sentinel-2's 13, 12 or 10 in order, "
                    "or bands that are named in the file, with B02, B04 and B08 among them."
                )
            in_order = [band for band in BANDS if band not in _LEFT_OUT[image.bands]]
            named = {band: place for place, band in enumerate(in_order)}
        self.bands = [band for band in BANDS if band in named]
        self._places = [named[band] for band in self.bands]

    def reflectance(self, rows: slice) -> NDArray[np.float64]:
        """Return rows, columns and bands. A pixel that is clouded, or lacks a band, is NaN in all."""
        values = self._stored(rows)
        if self._is_counts:
            values = (values - self._offset) / _COUNTS_A_UNIT
        if self._clouds:
            values[self._clouds.read(rows)[..., 0] > 0] = np.nan
        return values

    def _stored(self, rows: slice) -> NDArray[np.float64]:
        stored = self.image.read(rows)
        values = (stored * self.image.scales + self.image.offsets)[..., self._places]
        # Beyond the edge of a swath the mission writes zeros, and other tools -9999.
        is_filler = (stored[..., self._places] <= 0).all(axis=-1)
        values[is_filler | ~np.isfinite(values).all(axis=-1)] = np.nan
        return values

    @cached_property
    def _is_counts(self) -> bool:
        for rows in self.image.strips():
            values = self._stored(rows)
            if np.isfinite(values).any():
                return bool(np.nanmean(values) > 5)
        return False


def open_scene(image: str | Path, clouds: str | Path | None = None, *, offset: float = 0) -> Scene:
    """Open an image and its cloud mask. Of a ``.npy`` stack of dates, take the first with least cloud."""
    image = Path(image)
    if image.suffix.lower() != ".npy" or (stack := open_array(image)).ndim != 4:
        return Scene(open_raster(image), open_raster(clouds) if clouds else None, offset=offset)
    masks = open_array(Path(clouds)) if clouds else None
    if masks is None or masks.ndim < 3 or len(masks) != len(stack):
        raise InputError(f"{image.name} holds {len(stack)} dates. Give a cloud mask for each, or one date.")
    date = clearest(masks)
    mask = Raster(bands_last(masks[date]), "The cloud mask")
    return Scene(Raster(bands_last(stack[date]), image.name), mask, offset=offset)


def clearest(masks: NDArray[np.generic]) -> int:
    """Return the first of the dates with least cloud."""
    return int(np.argmin([np.count_nonzero(mask) for mask in masks]))


def vegetation_indices(pixels: NDArray[np.float64], bands: Sequence[str]) -> NDArray[np.float64]:
    """Compute the paper's NDVI, EVI and SAVI from reflectance, along the last axis.

    >>> vegetation_indices(np.array([0.04, 0.1, 0.4]), ["B02", "B04", "B08"]).round(3).tolist()
    [0.6, 0.441, 0.45]
    """
    blue, red, infrared = (pixels[..., list(bands).index(band)] for band in ("B02", "B04", "B08"))
    above = np.multiply.outer(infrared - red, [1, 2.5, 1.5])
    below = np.stack([infrared + red, infrared + 6 * red - 7.5 * blue + 1, infrared + red + 0.5], axis=-1)
    return np.divide(above, below, out=np.zeros_like(above), where=below != 0)


def _band(name: str | None) -> str:
    match = re.search(r"(?<![A-Z0-9])B0?(8A|\d\d?)(?![A-Z0-9])", (name or "").upper())
    return f"B{match[1]:0>2}" if match else ""
