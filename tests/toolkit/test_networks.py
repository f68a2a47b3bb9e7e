import numpy as np
import pytest
import torch
from torch import nn

from restudy import InputError
from restudy.toolkit.networks import load_weights, run_network, train_network, weights_of
from restudy.toolkit.saved import Array, SavedModel

ROWS = np.random.default_rng(0).normal(size=(129, 3))
SIDES = (ROWS[:, 0] > 0).astype(int)


def small():
    return nn.Sequential(nn.Linear(3, 8), nn.BatchNorm1d(8), nn.ReLU(), nn.Dropout(0.1), nn.Linear(8, 2))


def test_a_linear_network_finds_the_least_squares_solution():
    noisy = ROWS @ [[1.0], [-2.0], [0.5]] + np.random.default_rng(1).normal(0, 0.3, (129, 1))
    settings = {"epochs": 200, "batch_size": 129, "learning_rate": 0.1, "one_cycle": True, "rng": 0}
    trained = train_network(lambda: nn.Linear(3, 1, False), ROWS, noisy, loss=nn.MSELoss(), **settings)
    solution = np.linalg.lstsq(ROWS, noisy)[0]
    np.testing.assert_allclose(weights_of(trained.network)["weight"], solution.T, atol=1e-3)


def test_the_seed_alone_decides_and_the_global_one_is_left():
    state = torch.get_rng_state()
    first, again, other = (train_network(small, ROWS, SIDES, epochs=3, rng=seed).losses for seed in (1, 1, 2))
    assert first == again != other
    assert torch.equal(state, torch.get_rng_state())


def test_early_stopping_keeps_the_best_epoch():
    trained = train_network(small, ROWS, SIDES, validation=(ROWS, 1 - SIDES), patience=2, epochs=99, rng=0)
    outputs = torch.tensor(run_network(trained.network, ROWS))
    assert len(trained.losses) == np.argmin(trained.validation_losses) + 3
    kept = nn.functional.cross_entropy(outputs, torch.tensor(1 - SIDES)).item()
    assert kept == pytest.approx(min(trained.validation_losses))


def test_saved_weights_give_the_same_outputs(tmp_path):
    class Stored(SavedModel):
        weights: dict[str, Array]

    network = train_network(small, ROWS, SIDES, epochs=2, rng=0).network
    Stored(weights=weights_of(network)).save(tmp_path / "model.json")
    weights = Stored.load(tmp_path).weights
    loaded = load_weights(small(), weights, device="cpu")
    np.testing.assert_array_equal(run_network(loaded, ROWS), run_network(network, ROWS))
    assert run_network(loaded, ROWS[:0]).shape == (0, 2)
    with pytest.raises(InputError, match="do not fit"):
        load_weights(nn.Linear(3, 2), weights)


@pytest.mark.parametrize("device", ["gpu", "cuda:99", "meta", ""])
def test_a_missing_device_is_refused(device):
    with pytest.raises(InputError, match="no device"):
        train_network(small, ROWS, SIDES, device=device, rng=0)
