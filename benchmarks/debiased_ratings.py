"""Matrix factorisation beside scikit-surprise, and ranking scores beside scikit-learn."""

from collections.abc import Iterator

import numpy as np
import surprise
from sklearn.metrics import ndcg_score

from benchmarks.timing import Comparison, compare
from restudy.methods.markets.ratings import MatrixFactorisation, ndcg, simulate_shop


def comparisons() -> Iterator[Comparison]:
    yield _factorisation(300, 300)
    yield _factorisation(2500, 1000)
    yield _rankings(300)
    yield _rankings(3000)


def _factorisation(users: int, items: int) -> Comparison:
    shop = simulate_shop(users, items, strength=0)
    logged, test = shop.self_selected(1).drop(columns="propensity"), shop.offered_at_random(2, 2)

    def ours() -> np.ndarray:
        return MatrixFactorisation(5, penalty=4).fit(logged, logged["rating"]).predict(test)

    def theirs() -> np.ndarray:
        train = surprise.Dataset.load_from_df(logged, surprise.Reader()).build_full_trainset()
        # At its default rate, twenty epochs leave the factors of the small shop unlearnt.
        model = surprise.SVD(n_factors=5, lr_all=0.02, reg_all=0.05, random_state=0).fit(train)
        return np.array([model.predict(user, item).est for user, item, _ in test.itertuples(index=False)])

    # The optimisers differ, so the same answer here is an error on unseen ratings that is at most 2% higher.
    our_error, their_error = (np.mean((side() - test["rating"]) ** 2) for side in (ours, theirs))
    assert our_error <= 1.02 * their_error
    job, size = "Factorise ratings at rank 5", f"{len(logged):,} ratings"
    return compare(job, size, "scikit-surprise", ours=ours, theirs=theirs)


def _rankings(users: int) -> Comparison:
    test = simulate_shop(users, 100).offered_at_random(16, 1)
    test = test[test.groupby("user")["rating"].transform("nunique") > 1]
    scores = np.random.default_rng(0).random(len(test))

    def ours() -> float:
        return ndcg(test, scores).mean()

    def theirs() -> float:
        return ndcg_score(test["rating"].to_numpy().reshape(-1, 16) - 1, scores.reshape(-1, 16), k=5)

    np.testing.assert_allclose(ours(), theirs())
    return compare(
        "nDCG at 5, with ties shared", f"{users:,} users", "scikit-learn", ours=ours, theirs=theirs
    )
