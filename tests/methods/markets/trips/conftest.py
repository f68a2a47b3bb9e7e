import pytest

from restudy.methods.markets import trips


@pytest.fixture(scope="session")
def valley():
    return trips.simulate_valley(rng=0)


@pytest.fixture(scope="session")
def guide(valley):
    return trips.Guide(trips.build_catalogue(valley.sources), valley.areas, valley.visits)
