"""Figures of scenes, maps and their scores."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import seaborn
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

from restudy.methods.vision.land_cover.labels import Samples
from restudy.methods.vision.land_cover.scenes import BANDS, Scene
from restudy.toolkit.plots import BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY, YELLOW, new_figure

_WAVELENGTHS = dict(
    zip(BANDS, [443, 490, 560, 665, 705, 740, 783, 842, 865, 945, 1375, 1610, 2190], strict=True)
)
_SHOWN_PIXELS = 400


def _colours(count: int) -> NDArray[np.float64]:
    few = [ORANGE, GREEN, YELLOW, BLUE, PINK, SKY, GREY]
    return np.array(seaborn.color_palette(few if count <= len(few) else "husl", count))


def maps(
    scene: Scene, codes: NDArray[np.uint8], classes: Sequence[Any], errors: NDArray[np.uint8] | None = None
) -> Figure:
    """Set a scene beside its map and, if they are given, the errors of the test."""
    step = -(-max(codes.shape) // _SHOWN_PIXELS)
    shown = [scene.bands.index(band) for band in ("B04", "B03" if "B03" in scene.bands else "B08", "B02")]
    strips = [
        scene.reflectance(rows)[-rows.start % step :: step, ::step, shown] for rows in scene.image.strips()
    ]
    picture = np.concatenate(strips)
    low, high = np.nanpercentile(picture, [1, 99], axis=(0, 1)) if np.isfinite(picture).any() else (0, 1)
    colours = _colours(len(classes))
    panels = {
        "From orbit": np.nan_to_num(np.clip((picture - low) / (high - low + 1e-9), 0, 1) ** 0.7, nan=1),
        "The map": np.vstack([[1, 1, 1], colours])[codes[::step, ::step]],
    }
    if errors is not None:
        shades = np.array(seaborn.color_palette(["white", "#D5D8DC", RED]))
        panels["Errors when held out"] = shades[errors[::step, ::step]]
    figure, axes = new_figure(1, len(panels), height=3.3, sharey=True)
    for axis, (title, panel) in zip(axes, panels.items(), strict=True):
        axis.imshow(panel, extent=(0, codes.shape[1], codes.shape[0], 0), interpolation="nearest")
        axis.set(title=title, xlabel="Column")
    axes[0].set_ylabel("Row")
    keys = [Patch(color=colour, label=str(name)[:16]) for name, colour in zip(classes, colours, strict=True)]
    figure.legend(handles=keys[:18], loc="outside lower center", ncols=6)
    return figure


def spectra(samples: Samples) -> Figure:
    """Draw each class's median reflectance by band, shaded over the middle half of its pixels."""
    figure, axis = new_figure(height=2.9)
    names, at = np.unique(samples.classes), range(len(samples.bands))
    for name, colour in zip(names, _colours(len(names)), strict=True):
        low, middle, high = np.percentile(samples.pixels[samples.classes == name], [25, 50, 75], axis=0)
        axis.plot(at, middle, "o-", color=colour, label=name, markersize=4)
        axis.fill_between(at, low, high, color=colour, alpha=0.2, linewidth=0)
    axis.set_xticks(at, [str(_WAVELENGTHS[band]) for band in samples.bands])
    axis.set(xlabel="Centre of the band (nm): visible up to 700, then infrared", ylabel="Reflectance")
    axis.legend(loc="upper left")
    return figure


def six_classifiers(panels: dict[str, pd.DataFrame]) -> Figure:
    """Draw F1 with and without the indices, one panel for each task."""
    figure, axes = new_figure(1, len(panels), height=2.9, sharex=True, sharey=True)
    for axis, (title, table) in zip(axes, panels.items(), strict=True):
        for indices, marker, colour, label in [
            (False, "o", BLUE, "13 bands"),
            (True, "x", RED, "With indices"),
        ]:
            rows = table[table["indices"] == indices]
            axis.plot(rows["F1"], rows["classifier"], marker, color=colour, label=label)
        axis.set(title=title, xlabel="F1")
        axis.grid(axis="y")
    axes[0].invert_yaxis()
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def protocols(table: pd.DataFrame) -> Figure:
    """Draw the forest's F1 under each way to deal the folds, for each sky."""
    figure, axes = new_figure(1, 2, height=2.1, sharex=True, sharey=True)
    for axis, (sky, rows) in zip(axes, table.groupby("sky"), strict=True):
        axis.barh(rows["folds"], rows["F1"], color=[RED, BLUE, BLUE], height=0.6)
        axis.hlines(rows["folds"], rows["low"], rows["high"], color="black", linewidth=1)
        axis.set(title=sky, xlabel="F1 for grassland", xlim=(0, 1))
    axes[0].invert_yaxis()
    return figure
