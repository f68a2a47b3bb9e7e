import pytest

from restudy.methods.activity.home import HomeModel, simulate_home


@pytest.fixture(scope="session")
def fortnight():
    return simulate_home(rng=0)


@pytest.fixture(scope="session")
def home_model(fortnight):
    return HomeModel.learn(fortnight)
