"""The bidder's job: choose and test a model on a log, keep it, and apply it to new requests."""

from typing import Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from pydantic import Field, NonNegativeFloat, model_validator
from sklearn.base import clone

from restudy.errors import InputError
from restudy.methods.markets.auction_prices.base import PriceModel
from restudy.methods.markets.auction_prices.bidding import Bidder
from restudy.methods.markets.auction_prices.features import OneHotFeatures
from restudy.methods.markets.auction_prices.log import Auction, Log, check_learnable
from restudy.methods.markets.auction_prices.regression import CensoredRegression
from restudy.methods.markets.auction_prices.selection import common_edges, log_loss, tune
from restudy.methods.markets.auction_prices.shapeless import PriceBins
from restudy.toolkit.saved import SavedModel

Method = Literal["bins", "lognormal", "normal", "gumbel", "deep"]
METHODS: dict[Method, tuple[str, PriceModel]] = {
    "bins": ("Price bins", PriceBins()),
    "lognormal": ("Log-normal", CensoredRegression("lognormal")),
    "normal": ("Normal", CensoredRegression("normal")),
    "gumbel": ("Gumbel", CensoredRegression("gumbel")),
    "deep": ("Deep log-normal", CensoredRegression("lognormal", hidden=8)),
}
NO_FEATURES, MEDIAN = "No features", "Median price"
TRAIN_SHARE = 0.7
MIN_AUCTIONS = 100
# Of methods whose log losses are this close, the earlier in METHODS is kept.
AS_GOOD = 0.005


class PriceForecaster(SavedModel):
    """A fitted model with its features, its auction's rules and what its log spent per request."""

    kind: Literal["winning-price"] = "winning-price"
    method: Method
    auction: Auction
    spend: NonNegativeFloat
    columns: list[str]
    cuts: dict[str, list[float]]
    features: list[str]
    levels: list[NonNegativeFloat] = Field(min_length=3, max_length=1000)
    weights: list[float]

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        model, count = self.model, len(self.features)
        if isinstance(model, PriceBins):
            size = (count + 1) * model.edges_.size
        else:
            size = 2 + count + (count + 1) * model.hidden
        if len(self.weights) != size or self.levels[0] or (np.diff(self.levels) <= 0).any():
            raise ValueError("its weights, features and levels do not fit each other")
        return self

    @property
    def label(self) -> str:
        """The method's name in words."""
        return METHODS[self.method][0]

    @property
    def encoder(self) -> OneHotFeatures:
        """What turns requests into the model's features."""
        encoder = OneHotFeatures()
        encoder.columns_, encoder.cuts_, encoder.names_ = self.columns, self.cuts, self.features
        return encoder

    @property
    def model(self) -> PriceModel:
        """The fitted price model."""
        model = clone(METHODS[self.method][1])
        model.levels_, model.weights_ = np.array(self.levels), np.array(self.weights)
        return model

    def advise(self, requests: pd.DataFrame, *, spend: float, value: float | None = None) -> "Advice":
        """Forecast each request's price, and plan its bid so as to spend at most ``spend`` per request.

        A column ``value`` overrides ``value``, and a column ``bid`` is given its chance of winning.
        """
        model, X = self.model, self.encoder.transform(requests)
        bidder = Bidder(model, X, self.auction, requests.get("value", value))
        forecasts = requests.reset_index(drop=True)
        forecasts[["price_10", "price_median", "price_90"]] = model.predict_quantiles(X, [0.1, 0.5, 0.9])
        if "bid" in requests:
            forecasts["win_chance"] = model.win_chance(X, requests["bid"])
        plan = bidder.plan(spend * len(requests)).add_prefix("plan_")
        forecasts[plan.columns] = plan
        bids = np.unique([float(f"{level:.2g}") for level in model.levels_[:0:-4]])
        chances = pd.DataFrame(model.win_chance(X, bids[None]).round(4), columns=[f"{bid:g}" for bid in bids])
        return Advice(forecasts, chances, bidder.curve())


class Advice(NamedTuple):
    """Forecasts and bids, the chance of winning at a range of bids, and expected wins against spend."""

    forecasts: pd.DataFrame
    win_chances: pd.DataFrame
    curve: pd.DataFrame


class Learnt(NamedTuple):
    """A forecaster fitted to a whole log, and how the methods fared on auctions that they had not seen.

    ``losses`` and ``errors`` hold each such auction's log loss and absolute error, a column for each method.
    ``errors`` is empty unless all prices are known. ``chances`` holds the chosen method's ``win_chance``
    at each ``bid``, and whether it ``won``.
    """

    forecaster: PriceForecaster
    losses: pd.DataFrame
    errors: pd.DataFrame
    chances: pd.DataFrame

    @property
    def headline(self) -> tuple[str, pd.DataFrame, str]:
        """The name of the plainest score that the log allows, its table, and its baseline."""
        if len(self.errors):
            return "mean absolute error", self.errors, MEDIAN
        return "log loss", self.losses, NO_FEATURES


def split_log(log: Log, *, rng: int | np.random.Generator = 0) -> tuple[Log, Log]:
    """Part a log into its first 70% and the rest, or at random if it is sorted by outcome, bid or price."""
    if len(log) < MIN_AUCTIONS:
        raise InputError(
            f"Learning prices takes {MIN_AUCTIONS} auctions or more, and the log has {len(log)}."
        )
    steps = [np.diff(column[~np.isnan(column)]) for column in (1.0 * log.won, log.bids, log.prices)]
    if any((step > 0).any() != (step < 0).any() for step in steps):
        log = log[np.random.default_rng(rng).permutation(len(log))]
    cut = round(TRAIN_SHARE * len(log))
    return log[:cut], log[cut:]


def learn_prices(log: Log, method: Method | None = None, *, rng: int | np.random.Generator = 0) -> Learnt:
    """Tune and choose a method on the first 70% of a log, score it on the rest, and refit it to all.

    Without ``method``, each one that can be fitted is tried.
    """
    generator = np.random.default_rng(rng)
    train, test = split_log(log, rng=generator)
    check_learnable(log.bounds)
    encoder, seed = OneHotFeatures().fit(train.features), int(generator.integers(2**32))
    X, new = encoder.transform(train.features), encoder.transform(test.features)
    # Bins would fit even a log whose bids have no effect, which a named shape notices and refuses.
    CensoredRegression("normal").fit(X, train.bounds)
    names = (
        [method]
        if method
        else [m for m in METHODS if log.bounds[:, 1].all() or m not in ("lognormal", "deep")]
    )
    tuned = {name: tune(METHODS[name][1], X, train.bounds, rng=seed) for name in names}
    least = min(each.loss for each in tuned.values())
    chosen = next(name for name in tuned if tuned[name].loss <= least + AS_GOOD)
    models = {METHODS[name][0]: clone(tuned[name].model).fit(X, train.bounds) for name in tuned}

    edges = common_edges(train.bounds)
    losses = {NO_FEATURES: log_loss(PriceBins().fit(X[:, :0], train.bounds), new[:, :0], test.bounds, edges)}
    losses |= {label: log_loss(model, new, test.bounds, edges) for label, model in models.items()}
    errors = {}
    if np.isfinite(log.prices).all():
        errors[MEDIAN] = abs(test.prices - np.median(train.prices))
        errors |= {label: abs(test.prices - model.predict(new)) for label, model in models.items()}
    at_bids = models[METHODS[chosen][0]].win_chance(new, np.nan_to_num(test.bids))
    chances = pd.DataFrame({"bid": test.bids, "win_chance": at_bids, "won": test.won}).dropna()

    final = tuned[chosen].model.fit(encoder.fit_transform(log.features), log.bounds)
    return Learnt(keep(chosen, final, encoder, log), pd.DataFrame(losses), pd.DataFrame(errors), chances)


def keep(method: Method, model: PriceModel, encoder: OneHotFeatures, log: Log) -> PriceForecaster:
    """Put a fitted model and its encoder into the form that can be saved."""
    return PriceForecaster(
        method=method,
        auction=log.auction,
        spend=log.paid.mean(),
        columns=encoder.columns_,
        cuts=encoder.cuts_,
        features=encoder.names_,
        levels=model.levels_.tolist(),
        weights=model.weights_.tolist(),
    )


def summarise(forecaster: PriceForecaster, forecasts: pd.DataFrame, learnt: Learnt | None) -> str:
    """Say in a few sentences what was planned and, if a log was given, how well the model did on it."""
    text = (
        f"Under {forecaster.auction}-price rules, the bids for {len(forecasts):,} requests should win "
        f"**{forecasts['plan_win_chance'].mean():.0%}** of them and cost "
        f"**{forecasts['plan_expected_cost'].sum():,.2f}** in all. The model is {forecaster.label.lower()}."
    )
    if learnt is None:
        return text
    name, scores, baseline = learnt.headline
    return (
        f"{text} On {len(scores):,} auctions that it had not seen, its {name} was "
        f"{scores[forecaster.label].mean():#.3g}, against {scores[baseline].mean():#.3g} without features."
    )
