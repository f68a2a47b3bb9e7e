"""A made-up landscape of parcels, seen in Sentinel-2's bands."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter
from scipy.spatial import KDTree

# Rough spectra, in hundredths of reflectance, by class number.
_SPECTRA = {
    1: [12, 11, 11, 13, 15, 18, 20, 21, 23, 7, 0.2, 28, 20],
    2: [10, 7, 6, 4, 7, 19, 25, 25, 28, 8, 0.1, 12, 5],
    3: [11, 8, 8, 6, 10, 23, 29, 29, 32, 9, 0.2, 20, 9],
    4: [10, 8, 7, 5, 8, 21, 27, 27, 30, 8, 0.1, 15, 7],
}
_SHARES = [0.2, 0.35, 0.3, 0.15]


def simulate_scene(
    side: int, *, rng: int | np.random.Generator
) -> tuple[NDArray[np.float32], NDArray[np.uint8]]:
    """Return a square of reflectance in 13 bands, and its classes. Parcels vary, and their edges mix."""
    generator = np.random.default_rng(rng)
    count = max(8, side**2 // 70)
    grid = np.moveaxis(np.indices((side, side)), 0, -1)
    parcel = KDTree(generator.uniform(0, side, (count, 2))).query(grid, p=1)[1]
    classes = generator.choice(list(_SPECTRA), count, p=_SHARES)
    spectra = np.array([_SPECTRA[number] for number in classes]) / 100
    spectra *= generator.lognormal(0, 0.08, (count, 1)) * generator.lognormal(0, 0.04, spectra.shape)
    bands = gaussian_filter(spectra[parcel], (0.7, 0.7, 0)) * generator.lognormal(0, 0.04, (side, side, 13))
    return bands.astype(np.float32), classes[parcel].astype(np.uint8)


def write_example(folder: Path) -> None:
    """Write an image in counts with labels for its upper half, and a second image to map."""
    bands, classes = simulate_scene(60, rng=0)
    classes[30:] = 0
    np.save(folder / "labels.npy", classes)
    for name, image in {"image": bands, "next_tile": simulate_scene(60, rng=1)[0]}.items():
        np.save(folder / f"{name}.npy", np.round(image * 10_000).astype(np.uint16))
