"""Simulated phones in cars, buses and trains, and files to start from."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from restudy.toolkit.signals import Motion, write_motion

# The engine's tone in hertz; then in g the tone, the road, and the pulling and braking; then its period in s.
_VEHICLES = {
    "car": (27.0, 0.010, 0.03, 0.12, 14.0),
    "bus": (13.0, 0.018, 0.04, 0.08, 20.0),
    "train": (6.0, 0.006, 0.018, 0.03, 50.0),
}


def simulate_trip(
    mode: str, *, seconds: float = 80.0, rate: float = 100.0, rng: int | np.random.Generator
) -> Motion:
    """Simulate a ``car``, ``bus`` or ``train``. Engine, road and the phone's tilt vary by trip."""
    generator, times = np.random.default_rng(rng), np.arange(round(seconds * rate)) / rate
    tone, hum, road, pull, period = _VEHICLES[mode] * generator.lognormal(0, 0.3, 5)
    phase = 2 * np.pi * (times / period + generator.random())
    speed = 0.6 - 0.4 * np.cos(phase)
    bumps = gaussian_filter1d(generator.normal(0, 2, (len(times), 3)), 0.015 * rate, axis=0) * [0.5, 0.5, 1]
    world = road * speed[:, None] * bumps + generator.normal(0, 0.003, bumps.shape)
    world[:, 0] += pull * np.sin(phase)
    world[:, 2] += 1 + hum * np.sin(2 * np.pi * tone * times)
    samples = Rotation.from_quat(generator.normal(size=4)).apply(world) + generator.normal(0, 0.01, 3)
    return Motion.from_samples(times, samples, name=mode, labels=np.full(len(times), mode))


def simulate_riders(
    people: int = 6, *, seconds: float = 80.0, rng: int | np.random.Generator
) -> list[Motion]:
    """Give each person one trip by each mode."""
    generator = np.random.default_rng(rng)
    return [
        replace(
            simulate_trip(mode, seconds=seconds, rng=generator), name=f"P{person}_{mode}", person=f"P{person}"
        )
        for person in range(1, people + 1)
        for mode in _VEHICLES
    ]


def write_example(folder: Path) -> None:
    """Write three simulated people's labelled trips, and two trips with no label."""
    for name in ("trips", "new-trips"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for motion in simulate_riders(3, seconds=60, rng=0):
        write_motion(motion, folder / "trips" / f"{motion.name}.csv", labelled=True)
    for seed, (name, mode) in enumerate({"morning": "bus", "evening": "train"}.items()):
        write_motion(simulate_trip(mode, seconds=60, rng=seed + 1), folder / "new-trips" / f"{name}.csv")
