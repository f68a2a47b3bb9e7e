"""Simulated wrists that do the paper's ten activities, and files to start from."""

from pathlib import Path

import numpy as np
import yaml
from scipy.ndimage import gaussian_filter1d

from restudy.toolkit.signals import Motion, write_motion

#: The paper's Table 1.
PAPERS_GROUPS = {
    **dict.fromkeys(["chores", "eating", "handwork", "washing"], "daily"),
    **dict.fromkeys(["Nordic walking", "running", "walking"], "exercise"),
    **dict.fromkeys(["lying", "sitting", "standing"], "static"),
}
# The forearm's tilt in degrees, the tempo of its swing in hertz, and the swing and the fidgeting in g.
_STYLES = {
    "chores": (-30, 1.0, 0.2, 0.2),
    "eating": (25, 0.4, 0.15, 0.08),
    "handwork": (0, 1.5, 0.05, 0.1),
    "washing": (-10, 3.0, 0.25, 0.15),
    "Nordic walking": (-40, 0.9, 0.5, 0.1),
    "running": (0, 2.7, 1.0, 0.2),
    "walking": (-70, 0.9, 0.3, 0.08),
    "lying": (5, 0.2, 0.0, 0.01),
    "sitting": (-15, 0.2, 0.0, 0.02),
    "standing": (-75, 0.2, 0.0, 0.02),
}
_RATE = 25


def simulate_people(people: int = 5, *, seconds: int = 12, rng: int | np.random.Generator) -> list[Motion]:
    """Give each person one recording of every activity in turn, done in a style of their own."""
    generator, times = np.random.default_rng(rng), np.arange(seconds * _RATE) / _RATE
    motions = []
    for person in range(1, people + 1):
        parts = []
        for tilt, *style in _STYLES.values():
            tilt = np.radians(tilt + generator.normal(0, 12))
            tempo, swing, fidget = style * generator.lognormal(0, 0.25, 3)
            wave = swing * np.outer(np.sin(2 * np.pi * tempo * times), [0.6, 0.8, 0])
            noise = fidget * gaussian_filter1d(generator.normal(0, 2, wave.shape), 1.2, axis=0)
            parts.append(np.array([np.sin(tilt), 0, np.cos(tilt)]) + wave + noise)
        labels = np.repeat(list(_STYLES), len(times))
        stamps = np.arange(len(labels)) / _RATE
        motions.append(Motion.from_samples(stamps, np.concatenate(parts), name=f"P{person}", labels=labels))
    return motions


def write_example(folder: Path) -> None:
    """Write labelled logs of four simulated people with a grouping, and an unlabelled log of a fifth."""
    (folder / "people").mkdir(parents=True, exist_ok=True)
    *known, new = simulate_people(rng=0)
    for motion in known:
        write_motion(motion, folder / "people" / f"{motion.name}.csv", labelled=True)
    write_motion(new, folder / "new-person.csv")
    members = {
        group: [a for a, own in PAPERS_GROUPS.items() if own == group] for group in PAPERS_GROUPS.values()
    }
    (folder / "groups.yml").write_text(yaml.safe_dump(members, default_flow_style=None), encoding="utf-8")
