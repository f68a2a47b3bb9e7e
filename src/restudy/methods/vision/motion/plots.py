"""Frames on axes that count the video's own pixels."""

from typing import Any

from restudy.toolkit.video import Picture


def show_frame(axis: Any, picture: Picture, size: tuple[float, float], *, ruler: bool = False) -> None:
    """Draw a picture, however reduced, at its full ``size``. A ``ruler`` lets positions be read off it."""
    axis.imshow(picture, extent=(0, size[0], size[1], 0))
    axis.set(xlim=(0, size[0]), ylim=(size[1], 0))
    if ruler:
        axis.set(xlabel="x (pixels)", ylabel="y (pixels)")
        axis.locator_params(nbins=12, steps=[1, 2, 5, 10])
        axis.minorticks_on()
        axis.grid(color="white", alpha=0.3, linewidth=0.5)
    else:
        axis.set_axis_off()
