"""From the shapes of three action potentials to an ECG, by one short convolution for each layer."""

from typing import Any

import numpy as np
from numba import njit

from restudy.errors import InputError
from restudy.methods.optimisation.ecg_tuning.heart import Heart
from restudy.methods.optimisation.evolution import Box
from restudy.methods.optimisation.evolution.problems import Floats, Rows

SHAPE = ("k1", "k3", "k4", "k5", "k6", "k7", "k8")
DEPTHS = {"inner": 0.0, "middle": 0.6, "outer": 1.0}
NAMES = [f"{depth}_{name}" for depth in DEPTHS for name in SHAPE]
BOUNDS = Box([1.5, 0.85, 0.05, 0.0003, 0.01, 0.01, 200] * 3, [3.5, 0.95, 0.2, 0.001, 0.1, 0.1, 400] * 3)
BINS_PER_MS = 4
LATEST_MS = 1000


def action_potential(times: Any, shape: Any, fires: Any = 0.0) -> Floats:
    """Return a cell's potential. As in EkgSim, firing later delays its rise and plateau but not its fall."""
    k1, k3, k4, k5, k6, k7, k8 = shape
    age = times - fires
    rise = 50 * (1 + np.tanh(k1 * age / 2)) * ((1 - k3) * np.exp(-k4 * age) + k3) * np.exp(-k5 * age)
    return rise * (1 - (1 + (2 ** (k7 / k6) - 1) * np.exp(-k7 * (times - k8))) ** (-k6 / k7))


class EcgSimulator:
    """Simulates a heart's leads at every millisecond from 0 to ``duration``.

    The voxels are summed once, into bins of layer and firing time. Called with the 21 parameters, seven
    for each of three depths, it returns an array of shape (lead, time).
    """

    def __init__(self, heart: Heart, duration: int = 400) -> None:
        self.heart, self.times = heart, np.arange(duration + 1.0)
        self.activation = heart.activation()
        inside = heart.voxels != 0
        layers, exact = abs(heart.voxels[inside]).astype(np.intp) - 1, self.activation[inside] * BINS_PER_MS
        if exact.max() > LATEST_MS * BINS_PER_MS:
            raise InputError(f"The beat takes over {LATEST_MS} ms to cross the heart. Are the delays in ms?")
        count, width = layers.max() + 1, int(exact.max()) + 2
        bins, late = layers * width + exact.astype(int), exact % 1
        fields = (heart.lead_field(electrode)[inside] for electrode in heart.electrodes)
        self._weights = np.array(
            [
                np.bincount(bins, field * (1 - late), count * width)
                + np.bincount(bins + 1, field * late, count * width)
                for field in fields
            ]
        ).reshape(-1, count, width)
        used = abs(self._weights).sum(axis=0) > 0
        self._spans = np.column_stack([used.argmax(axis=1), width - used[:, ::-1].argmax(axis=1)])
        depths = np.linspace(0, 1, count)
        self._blend = np.column_stack([np.interp(depths, list(DEPTHS.values()), row) for row in np.eye(3)])

    def shapes(self, parameters: Floats) -> Floats:
        """Interpolate the parameters through the wall, to shape (layer, 7)."""
        return self._blend @ np.reshape(parameters, (3, len(SHAPE)))

    def __call__(self, parameters: Floats) -> Floats:
        return _leads(self.shapes(parameters), self._weights, self._spans, len(self.times))


@njit(cache=True, fastmath={"reassoc", "contract"})
def _leads(shapes: Floats, weights: Floats, spans: Rows, samples: int) -> Floats:
    width = weights.shape[2]
    newest = (samples - 1) * BINS_PER_MS
    leads, rise = np.zeros((len(weights), samples)), np.empty(newest + width)
    for layer in range(len(shapes)):
        k1, k3, k4, k5, k6, k7, k8 = shapes[layer]
        # The rise is laid out from old to young, so that a convolution is a plain dot product.
        age = (1 - width) / BINS_PER_MS
        notch, plateau = (1 - k3) * np.exp(-(k4 + k5) * age), k3 * np.exp(-k5 * age)
        notch_step, plateau_step = np.exp(-(k4 + k5) / BINS_PER_MS), np.exp(-k5 / BINS_PER_MS)
        for at in range(len(rise) - 1, -1, -1):
            rise[at] = notch + plateau if k1 * age > 30 else (notch + plateau) / (1 + np.exp(-k1 * age))
            age, notch, plateau = age + 1 / BINS_PER_MS, notch * notch_step, plateau * plateau_step
        knee, knee_step = (2 ** (k7 / k6) - 1) * np.exp(k7 * k8), np.exp(-k7)
        first, last = spans[layer]
        for time in range(samples):
            fall = 100 * (1 - (1 + knee) ** (-k6 / k7))
            knee *= knee_step
            recent = rise[newest - time * BINS_PER_MS + first :]
            for lead in range(len(weights)):
                row, total = weights[lead, layer, first:last], 0.0
                for at in range(len(row)):
                    total += row[at] * recent[at]
                leads[lead, time] += fall * total
    return leads
