"""The simulator beside a sum over voxels in NumPy, and Kriging beside scikit-learn's."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor, kernels

from benchmarks.timing import Comparison, compare
from restudy.methods.optimisation import ecg_tuning as ecg
from restudy.methods.optimisation import surrogates


def by_voxel(simulator: ecg.EcgSimulator, fields: np.ndarray, parameters: np.ndarray) -> np.ndarray:
    layers, leads = abs(simulator.heart.voxels), 0
    for layer, shape in enumerate(simulator.shapes(parameters), 1):
        fires = simulator.activation[layers == layer][:, None]
        leads += fields[:, layers == layer] @ ecg.action_potential(simulator.times, shape, fires)
    return leads


def comparisons() -> Iterator[Comparison]:
    parameters = ecg.BOUNDS.sample(1, np.random.default_rng(0))[0]
    for heart in (ecg.cup_heart(12, 6), ecg.cup_heart(40, 24)):
        simulator = ecg.EcgSimulator(heart)
        fields = np.array([heart.lead_field(electrode) for electrode in heart.electrodes])
        ours, theirs = partial(simulator, parameters), partial(by_voxel, simulator, fields, parameters)
        expected = theirs()
        assert abs(ours() - expected).max() < 0.01 * np.ptp(expected)
        size = f"{np.count_nonzero(heart.voxels):,} voxels"
        yield compare(
            "Simulate one beat", size, "a sum over voxels in NumPy", ours=ours, theirs=theirs, warm_up=False
        )

    designs = surrogates.latin_hypercube(ecg.BOUNDS, 400, rng=0)
    points = ecg.BOUNDS.to_unit(designs)
    values = ecg.Match(simulator, expected[0]).problem.evaluate(designs).objectives[:, 0]
    kernel = 1.0 * kernels.Matern(np.ones(21), nu=2.5) + kernels.WhiteKernel(0.01)
    models = surrogates.Kriging(), GaussianProcessRegressor(kernel, normalize_y=True)
    ours, theirs = (partial(model.fit, points[:100], values[:100]) for model in models)
    own, peer = (np.std(fit().predict(points[100:]) - values[100:]) for fit in (ours, theirs))
    assert own < 1.2 * peer, (own, peer)
    yield compare(
        "Fit Kriging", "100 runs, 21 parameters", "scikit-learn", ours=ours, theirs=theirs, warm_up=False
    )
