import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lifelines import KaplanMeierFitter, LogNormalAFTFitter
from scipy import optimize, stats
from sklearn.base import clone

from restudy import InputError
from restudy.methods.markets.auction_prices import (
    CensoredRegression,
    KaplanMeier,
    OneHotFeatures,
    PriceBins,
    common_edges,
    hide_prices,
    log_loss,
    simulate_auctions,
    tune,
)
from restudy.methods.markets.auction_prices.simulator import EFFECTS, SCALE

both_auctions = pytest.mark.parametrize("auction", ["first", "second"])
MODELS = [CensoredRegression(shape) for shape in ("lognormal", "normal", "gumbel")]
MODELS += [CensoredRegression(hidden=3), PriceBins()]


def hidden(prices, auction, seed=1):
    bids = np.random.default_rng(seed).uniform(1, 200, len(prices))
    return hide_prices(pd.DataFrame(index=range(len(prices))), prices, bids, auction)


def dense_case(count=400):
    generator = np.random.default_rng(0)
    X = generator.normal(size=(count, 3))
    return X, np.exp(4.2 + X @ [0.4, -0.3, 0] + 0.6 * generator.normal(size=count))


@both_auctions
def test_unpenalised_coefficients_equal_lifelines(auction):
    X, prices = dense_case()
    log = hidden(prices, auction)
    table, (low, high) = pd.DataFrame(X, columns=list("abc")), log.bounds.T
    if auction == "second":
        oracle = LogNormalAFTFitter().fit(table.assign(time=low, seen=log.won), "time", "seen")
    else:
        bounded = table.assign(low=np.maximum(low, 1e-9), high=high)
        oracle = LogNormalAFTFitter().fit_interval_censoring(bounded, "low", "high")
    model = CensoredRegression(penalty=0).fit(X, log.bounds)
    expected = oracle.params_["mu_"][["Intercept", *"abc"]]
    np.testing.assert_allclose([model.intercept_, *model.coef_], expected, atol=1e-3)
    assert np.log(model.scale_) == pytest.approx(oracle.params_["sigma_"].item(), abs=1e-3)


@both_auctions
@pytest.mark.parametrize(("shape", "law"), [("normal", stats.norm), ("gumbel", stats.gumbel_r)])
def test_other_shapes_reach_the_optimum_of_scipys_likelihood(auction, shape, law):
    X, prices = dense_case(300)
    log = hidden(prices, auction)

    def loss(point):
        spread = law(point[0] + point[1] * X[:, 0], np.exp(point[2]))
        win = spread.logpdf(prices) if auction == "second" else spread.logcdf(log.bids)
        return -np.where(log.won, win, spread.logsf(log.bids)).sum()

    best = optimize.minimize(loss, [70, 20, 4], method="Nelder-Mead").x
    model = CensoredRegression(shape, penalty=0).fit(X[:, :1], log.bounds)
    np.testing.assert_allclose([model.intercept_, *model.coef_, np.log(model.scale_)], best, rtol=1e-3)


@both_auctions
def test_planted_prices_are_recovered_and_intervals_cover(auction):
    requests, prices = simulate_auctions(20_000, rng=3)
    encoder = OneHotFeatures().fit(requests)
    X = encoder.transform(requests)
    model = CensoredRegression(penalty=1).fit(X[:14_000], hidden(prices, auction)[:14_000].bounds)
    effect = dict(zip(encoder.names_, model.coef_, strict=True))
    for column, values in EFFECTS.items():
        found = np.array([effect[f"{column}={value}"] for value in values])
        planted = np.array(list(values.values()))
        np.testing.assert_allclose(found - found.mean(), planted - planted.mean(), atol=0.06)
    assert model.scale_ == pytest.approx(SCALE, abs=0.025)
    low, high = model.predict_quantiles(X[14_000:], [0.1, 0.9]).T
    assert 0.77 <= np.mean((low < prices[14_000:]) & (prices[14_000:] < high)) <= 0.83


def test_kaplan_meier_equals_lifelines_with_ties_as_losses():
    generator = np.random.default_rng(0)
    log = hide_prices(pd.DataFrame(), *generator.integers(1, 20, (2, 300)), "second")
    oracle = KaplanMeierFitter().fit(np.where(log.won, log.prices, log.bids - 0.5), log.won)
    model, bids = KaplanMeier().fit(np.ones((300, 1)), log.bounds), np.arange(1, 20)
    np.testing.assert_allclose(model.win_chance([[1]], [bids])[0], 1 - oracle.predict(bids - 0.75))
    assert model.predict([[1]]) == oracle.median_survival_time_


@both_auctions
def test_bins_find_two_humps_that_a_named_shape_cannot(auction):
    generator = np.random.default_rng(0)
    prices = generator.choice([30, 150], 6000) + generator.uniform(-10, 10, 6000)
    X, bounds = np.zeros((6000, 0)), hidden(prices, auction).bounds
    between = [[60, 120]]
    np.testing.assert_allclose(PriceBins().fit(X, bounds).win_chance(X[:1], between), 0.5, atol=0.04)
    assert np.ptp(CensoredRegression().fit(X, bounds).win_chance(X[:1], between)) > 0.2


def test_smoothing_flattens_the_bends_of_the_bins():
    X, prices = dense_case()
    bends = [
        np.diff(
            PriceBins(smoothing=s).fit(X, hidden(prices, "first").bounds).weights_.reshape(4, -1), 2
        ).std()
        for s in (0, 1000)
    ]
    assert bends[1] < bends[0] / 10


def test_a_hidden_layer_learns_what_no_sum_of_features_can():
    generator = np.random.default_rng(0)
    X = generator.integers(2, size=(3000, 2))
    prices = np.exp(3.5 + (X[:, 0] ^ X[:, 1]) + 0.2 * generator.normal(size=3000))
    deep = CensoredRegression(penalty=0.3, hidden=4).fit(X, hidden(prices, "second").bounds)
    np.testing.assert_allclose(np.log(deep.predict([[0, 0], [0, 1], [1, 1]])), [3.5, 4.5, 3.5], atol=0.05)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.sampled_from(MODELS), st.sampled_from(["first", "second"]), st.integers(0, 99))
def test_every_model_is_a_distribution_and_its_quantiles_invert_it(model, auction, seed):
    X, prices = dense_case(150)
    model = clone(model).fit(X, hidden(prices, auction, seed).bounds)
    chances = model.win_chance(X, [[0, 10, 100, 199, 400, 1e9]])
    assert (np.diff(chances) >= -1e-12).all()
    np.testing.assert_allclose(chances[:, [0, -1]], np.tile([0, 1], (150, 1)), atol=1e-9)
    quantiles = model.predict_quantiles(X, [0.3, 0.99])
    np.testing.assert_allclose((model.win_chance(X, quantiles) - [0.3, 0.99])[quantiles > 0], 0, atol=1e-9)


@pytest.mark.parametrize("model", [*MODELS[:3], PriceBins()], ids=str)
def test_the_currency_does_not_matter(model):
    X, prices = dense_case()
    bounds = hidden(prices, "second").bounds
    in_cents, in_units = (clone(model).fit(X, bounds * factor).predict(X) for factor in (1, 1e-4))
    np.testing.assert_allclose(in_cents, in_units * 1e4, rtol=0.01, atol=0.1)


def test_log_loss_scores_a_price_by_its_bin_and_a_bound_by_its_side():
    model = KaplanMeier().fit(np.ones((4, 1)), [10, 20, 30, 40])
    rows = [[20, 20], [15, np.inf], [0, 15], [99, 99]]
    losses = log_loss(model, np.ones((4, 1)), rows, np.array([0, 20, 35, 50, np.inf]))
    np.testing.assert_allclose(np.exp(-losses), [0.5, 0.75, 0.25, 1e-6])
    assert common_edges([5, 5, 9, 9]).tolist() == [0, 5, 9, np.inf]


def test_tuning_penalises_noise_harder_than_signal():
    X = np.random.default_rng(0).normal(size=(300, 40))
    noise = np.random.default_rng(1).normal(size=300)
    useless, telling = (tune(CensoredRegression(), X, np.exp(y)) for y in (noise, X.sum(axis=1) + noise))
    assert useless.model.penalty > 10 > telling.model.penalty


@pytest.mark.parametrize(
    ("bounds", "message"),
    [
        ([[5, np.inf], [9, np.inf]], "no wins"),
        ([[0, 5], [0, 9]], "no losses"),
        ([[0, 5], [5, np.inf]], "single bid"),
        ([[0, 0], [4, 4], [9, np.inf]], "price of 0"),
        ([[0, 5], [9, np.inf]] * 20, "win no more often"),
        ([[3, 5], [9, np.inf]], "not both"),
        ([[7, 5], [9, np.inf]], "no lower bound may exceed"),
        ([np.nan, 3], "must be numbers"),
    ],
)
def test_a_log_that_teaches_nothing_is_refused(bounds, message):
    with pytest.raises(InputError, match=message):
        CensoredRegression().fit(np.zeros((len(bounds), 1)), bounds)
