"""A simulated wrist that acts out a script, so that what happened, and when, is known."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import gaussian_filter1d

from restudy.toolkit.signals import Motion

Script = Sequence[tuple[str, float]]
#: Eleven minutes with one of everything that the watch must tell apart.
SCRIPTED_DAY: Script = (
    *[("walk", 20), ("knock", 1), ("potter", 19)],
    *[("fall", 1), ("still", 79), ("potter", 20)],
    *[("fall", 1), ("still", 8), ("potter", 31)],
    *[("still", 65), ("potter", 35)],
    *[("still", 90), ("potter", 30)],
    *[("button", 2), ("potter", 18), ("button", 4), ("potter", 11), ("cancel", 1), ("potter", 24)],
    *[("still", 40), ("gap", 80), ("still", 40), ("walk", 40)],
)
# Restlessness in g, and the usual height of the impact that ends the first half second.
_RESTLESS = {"still": 0.0, "fall": 0.3, "jump": 0.3, "walk": 0.06}
_IMPACTS = {"fall": 4.0, "knock": 3.5, "jump": 3.0}


def simulate_wrist(
    script: Script, *, rate: float = 50.0, name: str = "wrist", rng: int | Sequence[int] | np.random.Generator
) -> Motion:
    """Act out ``(what, seconds)`` in turn, and label each stretch with what it was.

    The wrist can ``potter``, ``walk``, lie ``still``, ``fall``, ``jump``, ``knock`` on something, and press
    ``button`` or ``cancel``. In a ``gap`` nothing is recorded.
    """
    generator = np.random.default_rng(rng)
    down, parts, labels = np.array([0.0, 0.0, 1.0]), [], []
    for what, seconds in script:
        times = np.arange(round(seconds * rate)) / rate
        if turn := {"fall": 1.5, "potter": 0.4, "knock": 0.4, "walk": 0.4}.get(what):
            down = down + generator.normal(0, turn, 3)
            down /= np.linalg.norm(down)
        length = np.ones(len(times))
        if what == "walk":
            length += 0.4 * np.sin(2 * np.pi * generator.uniform(1.6, 2.0) * times)
        if what in ("fall", "jump"):
            length[times < 0.4] = generator.uniform(0.1, 0.8)
        if what in _IMPACTS:
            height = max(1.5, _IMPACTS[what] * generator.lognormal(0, 0.3))
            length += height * np.exp(-(((times - 0.7) / 0.05) ** 2))
        sway = gaussian_filter1d(generator.normal(0, 3, (len(times), 3)), 0.04 * rate, axis=0)
        noise = generator.normal(0, 0.005, sway.shape)
        parts.append(np.outer(length, down) + _RESTLESS.get(what, 0.1) * sway + noise)
        labels += [what] * len(times)
    recorded = np.flatnonzero(np.array(labels) != "gap")
    samples, said = np.concatenate(parts)[recorded], np.array(labels, dtype=object)[recorded]
    return Motion.from_samples(recorded / rate, samples, name=name, labels=said)


def simulate_wearers(people: int = 6, *, mishaps: int = 18, rng: int | np.random.Generator) -> list[Motion]:
    """Simulate people who fall, jump and knock on things. Stillness follows most falls, and some knocks."""
    generator = np.random.default_rng(rng)
    motions = []
    for person in range(1, people + 1):
        script: list[tuple[str, float]] = []
        for what in generator.permutation(np.resize(list(_IMPACTS), mishaps)).tolist():
            rests = generator.random() < (0.95 if what == "fall" else 0.3)
            script += [(str(generator.choice(["walk", "potter"])), 6), (what, 1)]
            script += [("still", 24) if rests else ("potter", 8)]
        motions.append(simulate_wrist([*script, ("potter", 25)], rate=25, name=f"P{person}", rng=generator))
    return motions
