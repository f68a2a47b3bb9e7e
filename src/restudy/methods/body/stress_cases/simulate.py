"""Invented recordings with a planted truth. They test the code, and say nothing about real bodies."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter

from restudy.methods.body.stress_cases.body import HEART_RATE, RELAXED, STRESSED
from restudy.toolkit.signals import Channel, Recording, Span

STAGE_SECONDS = 240
STAGES = (RELAXED,) * 3 + (STRESSED,) * 2


class _Sensor(NamedTuple):
    unit: str
    rate: float
    level: float
    between_people: float
    wander: float
    stress_effect: float


# The essay's five sensors. Stress leaves oxygen saturation alone, so its features should get no weight.
SENSORS = {
    HEART_RATE: _Sensor("per minute", 1, 70, 6, 4, 10),
    "temperature": _Sensor("°C", 4, 33, 0.8, 0.3, -1),
    "breathing rate": _Sensor("per minute", 1, 14, 2, 1.5, 3),
    "carbon dioxide": _Sensor("mmHg", 1, 38, 2, 1.5, -2.5),
    "oxygen saturation": _Sensor("%", 1, 97, 0.7, 0.5, 0),
}


def simulate_people(people: int = 16, *, rng: int | np.random.Generator) -> list[Recording]:
    """Simulate five sensors through five stages in random order, with spikes and drop-outs.

    People differ in their resting levels and in how strongly each signal responds. The last person's
    thermometer is dead.
    """
    generator = np.random.default_rng(rng)
    recordings = []
    for number in range(1, people + 1):
        stages = generator.permutation(STAGES)
        channels = {name: _respond(sensor, stages == STRESSED, generator) for name, sensor in SENSORS.items()}
        if number == people:
            dead = channels["temperature"]
            channels["temperature"] = replace(dead, values=np.full_like(dead.values, 25.0))
        recordings.append(_recording(number, channels, stages, STAGE_SECONDS))
    return recordings


def simulate_complexity(people: int = 10, *, seconds: int, rng: int | np.random.Generator) -> list[Recording]:
    """Simulate three signals whose stages, of this many seconds, differ by class only in texture.

    Relaxed stages are 1/f noise, which has structure at every scale. Stressed ones are white noise.
    All have one spread, and a level that is drawn at random.
    """
    generator = np.random.default_rng(rng)
    recordings = []
    for number in range(1, people + 1):
        stages = generator.permutation(STAGES)
        channels = {
            name: Channel.regular(
                np.concatenate([_noise(stage == RELAXED, seconds, generator) for stage in stages]), 1
            )
            for name in ("first", "second", "third")
        }
        recordings.append(_recording(number, channels, stages, seconds))
    return recordings


def _recording(
    number: int, channels: dict[str, Channel], stages: NDArray[np.str_], seconds: int
) -> Recording:
    spans = tuple(Span(i * seconds, (i + 1) * seconds, str(s)) for i, s in enumerate(stages))
    return Recording(f"P{number:02}", f"P{number:02}", channels, spans)


def _respond(sensor: _Sensor, stressed: NDArray[np.bool_], generator: np.random.Generator) -> Channel:
    drive = np.repeat(stressed, round(STAGE_SECONDS * sensor.rate))
    memory = np.exp(-1 / (15 * sensor.rate))  # the body follows within some fifteen seconds
    response = sensor.stress_effect * generator.normal(1, 0.3) * (1 - memory) * drive
    wander = sensor.wander * np.sqrt(1 - memory**2) * generator.standard_normal(drive.size)
    values = generator.normal(sensor.level, sensor.between_people) + lfilter(
        [1], [1, -memory], response + wander
    )
    values[generator.random(drive.size) < 0.004] += 15 * sensor.wander * np.sign(sensor.stress_effect or -1)
    for start in generator.integers(drive.size, size=3):
        values[start : start + round(12 * sensor.rate)] = np.nan
    return Channel.regular(values, sensor.rate, unit=sensor.unit)


def _noise(pink: bool, samples: int, generator: np.random.Generator) -> NDArray[np.float64]:
    spectrum = np.fft.rfft(generator.standard_normal(samples))
    if pink:
        spectrum[1:] /= np.sqrt(np.arange(1, spectrum.size))
    values = np.fft.irfft(spectrum, samples)
    return (values - values.mean()) / values.std() + generator.standard_normal()
