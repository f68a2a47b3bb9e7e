"""The counter on trial: from several heights, and on altered copies of one clip."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from restudy.methods.vision.traffic.counting import find_crossings
from restudy.methods.vision.traffic.evaluation import pair_crossings, score_crossings, tripwire
from restudy.methods.vision.traffic.following import Traffic, follow_vehicles
from restudy.methods.vision.traffic.queues import measure_queue
from restudy.methods.vision.traffic.simulator import Street
from restudy.toolkit.video import Video, write_video

#: When cars pass mid-height in the public clip. Model-labelled, from every tenth frame.
CLIP_LABELS = pd.DataFrame(
    {"time": np.array([77, 203, 210, 333]) / 12.5, "direction": ["up", "down", "up", "down"]}
)
CLIP_LINE = [0.0, 216.0, 768.0, 216.0]


def miscounts(true: pd.DataFrame, traffic: Traffic, line: Sequence[float]) -> dict[str, int]:
    """Return how many crossings tracking and a tripwire each missed or made up."""
    found = {"Tripwire": tripwire(traffic, line), "Tracking": find_crossings(traffic, line)}
    return {name: sum(score_crossings(true, crossings)[1:]) for name, crossings in found.items()}


def score_street(street: Street, traffic: Traffic) -> dict[str, float]:
    """Hold the counts, and the worst errors of speed and queue, against a street's truth."""
    true, found = street.crossings, find_crossings(traffic, street.line, street.ground)
    pairs = pair_crossings(true, found)
    ratios = found["speed_kmh"].to_numpy()[pairs[:, 1]] / true["speed_kmh"].to_numpy()[pairs[:, 0]]
    queue = measure_queue(traffic, street.stop_line, street.ground)["vehicles"].to_numpy()
    return {
        "cars": len(true),
        "caught": len(pairs),
        "false": len(found) - len(pairs),
        "speed_error": abs(ratios - 1).max(initial=0),
        "queue_error": abs(queue[: len(street.queue)] - street.queue[: len(queue)]).max(),
    }


def altered_copies(video: Video, **settings: float) -> pd.DataFrame:
    """Count the public clip as it is and in three other forms, with the worst error of timing."""
    forms = {
        "Half size": (lambda picture: picture[::2, ::2], 1),
        "Mirrored": (lambda picture: picture[:, ::-1], 1),
        "Half the frame rate": (lambda picture: picture, 2),
    }
    rows = []
    with TemporaryDirectory() as folder:
        copies = {"As recorded": video}
        for name, (alter, step) in forms.items():
            frames = ((f.time, alter(f.rgb())) for n, f in enumerate(video.frames()) if n % step == 0)
            write_video(Path(folder, f"{name}.mp4"), frames)
            copies[name] = Video(Path(folder, f"{name}.mp4"))
        for name, copy in copies.items():
            line = [end * copy.size[0] / video.size[0] for end in CLIP_LINE]
            found = find_crossings(follow_vehicles(copy, **settings), line)
            pairs = pair_crossings(CLIP_LABELS, found)
            lags = CLIP_LABELS["time"].to_numpy()[pairs[:, 0]] - found["time"].to_numpy()[pairs[:, 1]]
            ways = found["direction"].value_counts(sort=False)
            rows.append({"clip": name, **ways, "frames off": 12.5 * abs(lags).max(initial=0)})
    return pd.DataFrame(rows)
