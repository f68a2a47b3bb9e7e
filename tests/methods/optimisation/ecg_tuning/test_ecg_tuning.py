from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra

from restudy.errors import InputError
from restudy.methods.optimisation import ecg_tuning as ecg
from restudy.methods.optimisation.ecg_tuning import tuning

HEART = ecg.cup_heart(radius=5, layers=3)
PLACES = [tuple(place) for place in np.argwhere(HEART.voxels)]


@pytest.fixture(scope="module")
def simulator():
    return ecg.EcgSimulator(HEART)


def test_activation_follows_the_shortest_paths():
    places = np.array(PLACES)
    layers, gaps = HEART.voxels[tuple(places.T)], places[:, None] - places
    delays = HEART.conduction[np.ix_(abs(layers), abs(layers))] * np.linalg.norm(gaps, axis=2)
    expected = 1 + dijkstra(delays * (abs(gaps).max(axis=2) == 1), indices=layers.argmin())
    assert np.allclose(HEART.activation()[tuple(places.T)], expected)


@settings(max_examples=4, derandomize=True, deadline=None)
@given(seed=st.integers(0, 999))
def test_the_fast_simulator_equals_the_direct_sum_of_dipoles(simulator, seed):
    parameters = ecg.BOUNDS.sample(1, np.random.default_rng(seed))[0]
    potential, leads = {}, 0
    for place in PLACES:
        depth = (abs(HEART.voxels[place]) - 1) / 2
        shape = [np.interp(depth, [0, 0.6, 1], values) for values in parameters.reshape(3, 7).T]
        potential[place] = ecg.action_potential(simulator.times, shape, simulator.activation[place])
    for place, step in product(PLACES, [*np.eye(3, dtype=int), *-np.eye(3, dtype=int)]):
        if (neighbour := tuple(place - step)) in potential:
            away = HEART.electrodes - place - 1
            seen = away @ step / np.linalg.norm(away, axis=1) ** 3
            leads += np.outer(seen, potential[neighbour] - potential[place])
    assert (abs(simulator(parameters) - leads).max(axis=1) < 0.01 * np.ptp(leads, axis=1)).all()


def test_a_heart_at_one_potential_gives_no_signal():
    assert HEART.lead_field(HEART.electrodes[0]).sum() == pytest.approx(0, abs=1e-12)


def test_a_cell_has_fallen_halfway_at_k8():
    assert ecg.action_potential(300, [2, 1, 0.1, 0, 0.03, 0.08, 300], fires=25) == pytest.approx(50)


def test_a_planted_beat_is_matched_and_kriging_beats_chance(simulator):
    match = ecg.Match(simulator, simulator(ecg.BOUNDS.sample(1, np.random.default_rng(0))[0])[0])
    assert ecg.best_fit(match, 1000, rng=0)[1] > 0.99
    table = tuning.compare(match, [tuning.EGO, "Random search"], budget=40, runs=3, rng=0)
    assert table.mean().idxmax() == tuning.EGO
    assert np.array_equal(tuning.from_summary(pd.DataFrame([tuning.as_results(best=table)]), "best"), table)


def test_the_example_reads_back(tmp_path):
    ecg.write_example(tmp_path)
    assert np.array_equal(ecg.read_heart(tmp_path / "heart").voxels, ecg.cup_heart().voxels)
    assert ecg.read_beat(tmp_path).names == ["front", "side"]


@pytest.mark.parametrize(
    ("name", "head", "line"),
    [
        ("a.column", "# made by hand\n", " {ms} {v}"),
        ("a.csv", "Time (s),II\n", "{s},{v}"),
        ("a.txt", "", "{ms}\t{v}"),
    ],
)
def test_a_beat_is_put_on_a_grid_of_milliseconds(tmp_path, name, head, line):
    rows = (line.format(ms=ms, s=ms / 1000, v=2 * ms) for ms in range(0, 201, 4))
    (tmp_path / name).write_text(head + "\n".join(rows))
    assert np.allclose(ecg.read_beat(tmp_path / name).leads, [2 * np.arange(201)])


def test_bad_input_is_explained(simulator, tmp_path):
    with pytest.raises(InputError, match="flat"):
        ecg.Match(simulator, np.ones(401))
    with pytest.raises(InputError, match="no start voxel"):
        replace(HEART, voxels=abs(HEART.voxels)).activation()
    with pytest.raises(InputError, match="not connected"):
        replace(HEART, voxels=np.array([[[-1, 0, 1]]])).activation()
    lone = ecg.EcgSimulator(replace(HEART, voxels=np.array([[[-1]]])))
    with pytest.raises(InputError, match="simulation failed"):
        ecg.Match(lone, np.arange(401.0)).correlation(ecg.BOUNDS.low)
    for text, message in [("0 1\n20 2", "Give one beat"), ("0 1\n1 x", "line 2")]:
        (tmp_path / "a.column").write_text(text)
        with pytest.raises(InputError, match=message):
            ecg.read_beat(tmp_path / "a.column")
