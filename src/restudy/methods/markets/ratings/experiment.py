"""The chapter's experiments on popularity, on negatives, and on the estimates of error themselves."""

import numpy as np
import pandas as pd
from sklearn.base import clone

from restudy.methods.markets.ratings.audit import UNWEIGHTED, WEIGHTED, Audit
from restudy.methods.markets.ratings.base import FactorModel, Integers
from restudy.methods.markets.ratings.factorisation import MatrixFactorisation
from restudy.methods.markets.ratings.held_back import BY_WEIGHTS, PLAIN
from restudy.methods.markets.ratings.pairwise import PairwiseRanker
from restudy.methods.markets.ratings.propensities import effective_size
from restudy.methods.markets.ratings.reader import PAIR
from restudy.methods.markets.ratings.scores import estimate_error, most_rated_fifth, ndcg, popular_share
from restudy.methods.markets.ratings.simulator import simulate_shop
from restudy.methods.markets.ratings.tuning import tune_factorisation
from restudy.toolkit.intervals import Estimate, bootstrap, mean_interval

UNIFORM, EXPOSED = "Likes, uniform negatives", "Likes, negatives by exposure"


def star_shares(audit: Audit) -> pd.DataFrame:
    """The share of each rating among the self-selected and the scored random ratings, and its mean weight."""
    stars = audit.logged["rating"]
    table = {
        "chosen": stars.value_counts(normalize=True),
        "random": audit.test["rating"].value_counts(normalize=True),
        "weight": pd.Series(audit.weights).groupby(stars).mean(),
    }
    return pd.DataFrame(table).sort_index().rename_axis("stars").reset_index()


def error_table(audit: Audit) -> pd.DataFrame:
    """Each method's errors on the scored random ratings, and on those whose pair is not in the log too."""
    misses = audit.misses()
    logged = pd.MultiIndex.from_frame(audit.test[PAIR]).isin(pd.MultiIndex.from_frame(audit.logged[PAIR]))
    table = {
        "Squared error": (misses**2).mean(),
        "On new pairs only": (misses[~logged] ** 2).mean(),
        "Absolute error": misses.abs().mean(),
    }
    return pd.DataFrame(table).rename_axis("Model").reset_index()


def rankers(audit: Audit, exposure: pd.Series) -> dict[str, FactorModel]:
    """The two models of stars, and two of likes that differ only in their negatives."""
    likes = {
        name: PairwiseRanker(exposure=shown, rng=audit.seed).fit(audit.logged, audit.logged["rating"])
        for name, shown in [(UNIFORM, None), (EXPOSED, exposure)]
    }
    return {UNWEIGHTED: audit.models[UNWEIGHTED], WEIGHTED: audit.models[WEIGHTED], **likes}


def rankings(audit: Audit, models: dict[str, FactorModel]) -> pd.DataFrame:
    """Each user's nDCG at 5 among the scored random items, a column for each model."""
    return pd.DataFrame(
        {name: ndcg(audit.test, each.decision_function(audit.test)) for name, each in models.items()}
    )


def ranking_table(audit: Audit, models: dict[str, FactorModel]) -> pd.DataFrame:
    """Each model's mean nDCG with its interval, and the share of its top lists that popular items take."""
    by_user, popular = rankings(audit, models), most_rated_fifth(audit.logged)
    rows = [
        (name, *mean_interval(by_user[name], rng=audit.seed), popular_share(model, popular))
        for name, model in models.items()
    ]
    return pd.DataFrame(rows, columns=["model", "ndcg", "low", "high", "popular"])


def favour_for_popular(audit: Audit) -> tuple[float, Estimate]:
    """The popular items' share of top lists when random ratings teach, and what self-selection adds to it.

    All users' lists stand or fall with the same item offsets, so each resample of users is fitted anew.
    """
    popular, count = most_rated_fifth(audit.logged), len(audit.logged)
    both = pd.concat([audit.logged, audit.test])
    users, (items, names) = pd.factorize(both["user"], sort=True)[0], pd.factorize(both["item"], sort=True)
    pairs, ratings = np.column_stack([users, items]), both["rating"].to_numpy()
    fair = tune_factorisation(pairs[count:], ratings[count:], rng=audit.seed)

    def share(model: MatrixFactorisation, rows: Integers) -> float:
        # A user who is drawn twice becomes two users, or it would seem to repeat every rating exactly.
        copies = pd.Series(rows).groupby(rows).cumcount().to_numpy()
        drawn = np.column_stack([users[rows] + copies * (users.max() + 1), items[rows]])
        return popular_share(clone(model).fit(drawn, ratings[rows]), names.get_indexer(popular))

    def gap(rows: Integers) -> float:
        return share(audit.models[UNWEIGHTED], rows[rows < count]) - share(fair, rows[rows >= count])

    return share(fair, np.arange(count, len(both))), bootstrap(gap, users, rng=audit.seed, resamples=100)


def estimates_by_strength(seed: int, draws: int = 40) -> pd.DataFrame:
    """One model's true error in shops of rising bias, beside its estimates from many fresh logs."""
    generator, rows = np.random.default_rng(seed), []
    for strength in np.linspace(0, 1.5, 7):
        shop = simulate_shop(strength=strength, rng=seed)
        logged = shop.self_selected(generator)
        model = MatrixFactorisation(0, rng=seed).fit(logged, logged["rating"])
        cells = np.argwhere(shop.ratings)
        errors = (model.predict(cells).reshape(shop.ratings.shape) - shop.ratings) ** 2
        for _ in range(draws):
            seen = generator.random(errors.shape) < shop.propensities
            found = estimate_error(errors[seen], 1 / shop.propensities[seen], errors.size)
            rows.append((strength, errors.mean(), found.plain, found.weighted))
    return pd.DataFrame(rows, columns=["strength", "truth", "plain", "weighted"])


def floors(ratings: pd.DataFrame, seed: int) -> pd.DataFrame:
    """How a floor under popularity propensities steadies the estimate of the unweighted model's error."""
    rows = []
    for floor in (0, 0.001, 0.01, 0.1):
        audit = Audit(ratings, floor=floor, rng=seed)
        error = audit.hold_back().estimates(UNWEIGHTED)
        rows.append(
            (floor, len(ratings), effective_size(audit.weights), error[PLAIN].value, *error[BY_WEIGHTS])
        )
    return pd.DataFrame(rows, columns=["floor", "ratings", "effective", "plain", "weighted", "low", "high"])
