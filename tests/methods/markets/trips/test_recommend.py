import numpy as np
import pytest

from restudy.methods.markets import trips

POINTS = np.c_[14 + np.arange(20) / 100, np.full(20, 46.0)]
MODELS = [
    trips.Popularity(),
    trips.NearestSight(),
    trips.SeenTogether(),
    trips.HiddenTastes(),
    trips.NextSight(),
]


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_a_newcomer_gets_the_popular_and_nobody_gets_what_they_saw(model):
    model.fit([[7, 3], [7], [3, 7, 9]], POINTS)
    newcomer, regular = model.recommend([[], list(range(18))], 3)
    assert newcomer == [7, 3, 9] and sorted(regular) == [18, 19]


@pytest.mark.parametrize("model", MODELS[2:], ids=str)
def test_planted_tastes_are_found(model):
    generator = np.random.default_rng(0)
    histories = [generator.permutation(np.arange(v % 2, 20, 2))[:6].tolist() for v in range(400)]
    recall = trips.last_visit_hits({"model": model, "popular": MODELS[0]}, histories, POINTS).mean()
    assert recall["model"] > 0.95 and recall["popular"] < 0.5


def test_the_blend_finds_a_planted_order():
    order = np.random.default_rng(0).permutation(20).tolist()
    histories = [(order * 2)[v % 20 :][: 2 + v % 3] for v in range(300)]
    assert trips.last_visit_hits({"blend": trips.NextSight()}, histories, POINTS, 1)["blend"].mean() == 1


def test_the_hidden_visit_is_not_learnt():
    hits = trips.last_visit_hits({str(model): model for model in MODELS}, [[0, 19]] * 50 + [[4]], POINTS)
    assert len(hits) == 50 and not hits.any(axis=None)


def test_hidden_tastes_solve_the_weighted_least_squares():
    generator = np.random.default_rng(0)
    model = trips.HiddenTastes(3, 5, 0.5).fit(
        [generator.permutation(20)[:4].tolist() for _ in range(40)], POINTS
    )
    seen = np.isin(np.arange(20), [2, 5])
    root = np.sqrt(np.where(seen, 5, 1))
    design = np.r_[root[:, None] * model.sights_, np.sqrt(0.5) * np.eye(3)]
    scores = model.sights_ @ np.linalg.lstsq(design, np.r_[root * seen, np.zeros(3)])[0]
    assert model.recommend([[2, 5]])[0] == np.argsort(np.where(seen, np.inf, -scores))[:5].tolist()
