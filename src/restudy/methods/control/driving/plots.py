"""Pictures of crops, of laps and of steering."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from restudy.methods.control.driving.camera import HALF_ROAD
from restudy.methods.control.driving.circuit import SPACING, Laps, Track
from restudy.methods.control.driving.frames import Drive, Settings, augment
from restudy.toolkit.plots import BLACK, GREY, PALETTE, new_figure


def crops_of_a_bend(drive: Drive, settings: Settings) -> Figure:
    """Draw the three crops of the frame with most steering, and one of them mirrored, with their labels."""
    at = [np.abs(drive.steering).argmax()]
    plain = settings._replace(crops=3, noise=0, flip=False)
    crops, labels = augment(Drive(drive.frames[at], drive.steering[at]), plain, rng=0)
    figure, axes = new_figure(1, 4, height=1.9)
    names = ("Left crop", "Middle crop", "Right crop", "Mirrored")
    for axis, name, picture, label in zip(
        axes, names, [*crops, crops[1, :, ::-1]], [*labels, -labels[1]], strict=True
    ):
        axis.imshow(picture, interpolation="bilinear")
        axis.set(
            title=name,
            xlabel=f"steer {abs(label):.2f} {'right' if label > 0 else 'left'}",
            xticks=[],
            yticks=[],
        )
    return figure


def laps_driven(track: Track, laps: Mapping[str, Laps], car: int = 1) -> Figure:
    """Draw the track, and how far one car of each driver strays from the centre line."""
    figure, (plan, strip) = new_figure(1, 2, height=3.2, width_ratios=(1, 2.2))
    plan.plot(*track.point(np.arange(len(track.points) + 1)).T, color=GREY, linewidth=3)
    plan.set(aspect="equal", xlabel="East (m)", ylabel="North (m)")
    for (name, lap), colour in zip(laps.items(), PALETTE, strict=False):
        on_road = np.isfinite(lap.offsets[:, car])
        along = SPACING * (lap.at[on_road, car] - lap.at[0, car])
        strip.plot(along, lap.offsets[on_road, car], color=colour, linewidth=1.2, label=name)
    plan.plot(*lap.poses[0, car, :2], "o", color=BLACK)
    strip.axhspan(-HALF_ROAD, HALF_ROAD, color=GREY, alpha=0.12, lw=0)
    strip.set(xlabel="Distance from the dot (m)", ylabel="Right of centre (m)", ylim=(-4, 4))
    figure.legend(loc="outside upper center", ncols=len(laps))
    return figure


def steering_over_time(steering: Mapping[str, Any]) -> Figure:
    """Draw the first 1,000 frames of each series, the first in black."""
    figure, axis = new_figure(height=2.8)
    for (name, values), colour in zip(steering.items(), (BLACK, *PALETTE), strict=False):
        axis.plot(values[:1000], color=colour, linewidth=1.2, label=name)
    axis.set(xlabel="Frame", ylabel="Steering (right is up)")
    figure.legend(loc="outside upper center", ncols=len(steering))
    return figure
