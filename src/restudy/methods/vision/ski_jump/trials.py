"""The landing rules on trial, on rendered jumps and on one real ball."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.vision.ski_jump.flights import follow_largest_contour
from restudy.methods.vision.ski_jump.landings import Landing, find_landings, lowest_point, sharpest_bend
from restudy.methods.vision.ski_jump.simulator import Jump
from restudy.toolkit.video import Video

OURS, PAPERS, LOWEST = "Break in the path", "Paper's recipe", "Lowest point"
BALL_FILE = "SampleVideos/Projectile Motion/_60Deg_2_699mps.MP4"
#: The frame in which the ball of the public clip first lands. Model-labelled.
BALL_FRAME = 332


def by_each_rule(video: Video, ours: Landing, *, history: int) -> dict[str, Landing]:
    """Return our landing beside those of the baseline and of the paper's recipe."""
    papers = sharpest_bend(follow_largest_contour(video, history=history))
    return {LOWEST: lowest_point(ours.flight), PAPERS: papers, OURS: ours}


def jump_errors(
    jumps: Iterable[Jump], *, rate: float = 30, contrast: float = 20, history: int = 0
) -> pd.DataFrame:
    """Film and measure each jump, and return its error in metres, or NaN where no landing was found.

    With a ``history`` for the paper's recipe, the two other rules are tried too. ``feet`` is the error
    that our foot finder leaves when it is told the true time.
    """
    rows: list[dict[str, float]] = []
    with TemporaryDirectory() as folder:
        for jump in jumps:
            video = jump.film(Path(folder, "jump.mp4"), rate=rate)
            try:
                ours = find_landings(video, contrast=contrast)[0]
            except InputError:
                rows.append({})
                continue
            found = by_each_rule(video, ours, history=history) if history else {OURS: ours}
            errors = {rule: landing.distance(jump.ground) - jump.distance for rule, landing in found.items()}
            feet = [np.interp(jump.time, ours.flight.times, axis) for axis in ours.flight.feet.T]
            rows.append(errors | {"feet": jump.ground.to_ground(feet)[0] - jump.distance})
    return pd.DataFrame(rows, columns=[LOWEST, PAPERS, OURS, "feet"], dtype=float)


def ball_frames(video: Video, ours: Landing, *, history: int) -> pd.DataFrame:
    """Return the frame that each rule gives for the public clip's ball."""
    frames = pd.Series(
        {rule: found.frame for rule, found in by_each_rule(video, ours, history=history).items()}
    )
    return (
        pd.DataFrame({"frame": frames, "frames off": abs(frames - BALL_FRAME)})
        .rename_axis("rule")
        .reset_index()
    )
