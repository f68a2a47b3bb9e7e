"""What a shop takes away: a fitted factorisation as a file, and a top list for each user."""

from typing import Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from restudy.methods.markets.ratings.base import FactorModel
from restudy.methods.markets.ratings.factorisation import MatrixFactorisation
from restudy.methods.markets.ratings.pairwise import PairwiseRanker
from restudy.toolkit.saved import SavedModel

MAX_RANKED_CELLS = 500_000_000


class Recommender(SavedModel):
    """A mean, the range of the ratings, and each user's and item's offset and factors."""

    kind: Literal["debiased-ratings"] = "debiased-ratings"
    mean: float
    rating_range: tuple[float, float]
    users: dict[str, list[float]] = Field(min_length=1)
    items: dict[str, list[float]] = Field(min_length=1)

    @model_validator(mode="after")
    def _one_rank(self) -> Self:
        sizes = set(map(len, [*self.users.values(), *self.items.values()]))
        if len(sizes) > 1 or 0 in sizes:
            raise ValueError("every user and item needs an offset and equally many factors")
        return self

    @classmethod
    def of(cls, model: MatrixFactorisation) -> Self:
        """Keep a fitted model. Its users and items become text."""
        users, items = (
            dict(zip(names.astype(str), vectors.tolist(), strict=True))
            for names, vectors in [(model.users_, model.user_vectors_), (model.items_, model.item_vectors_)]
        )
        return cls(mean=model.intercept_, rating_range=model.range_, users=users, items=items)

    @property
    def model(self) -> MatrixFactorisation:
        """The fitted model."""
        vectors = [np.array(list(side.values())) for side in (self.users, self.items)]
        model = MatrixFactorisation(vectors[0].shape[1] - 1)
        model.user_vectors_, model.item_vectors_ = vectors
        model.users_, model.items_ = pd.Index(list(self.users)), pd.Index(list(self.items))
        model.intercept_, model.range_ = self.mean, self.rating_range
        return model

    def predict(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """Add each pair's ``prediction``, and whether both its user and its item are ``known``."""
        known = pairs["user"].isin(self.users) & pairs["item"].isin(self.items)
        return pairs.assign(prediction=self.model.predict(pairs), known=known)


def top_lists(
    model: MatrixFactorisation, logged: pd.DataFrame, *, from_likes: bool, rng: int
) -> pd.DataFrame:
    """Return ten unrated items for each user, with predicted ratings.

    They are ranked by ``model``, or by a :class:`PairwiseRanker` of the top quarter of the ratings. Where
    users times items exceed 500 million, only the most active users get a list.
    """
    ranker: FactorModel = model
    if from_likes:
        liked, exposure = logged["rating"].quantile(0.75, "lower"), logged["item"].value_counts()
        ranker = PairwiseRanker(liked=liked, exposure=exposure, rng=rng).fit(logged, logged["rating"])
    activity = logged.groupby("user", sort=False).size()
    users = activity.nlargest(MAX_RANKED_CELLS // len(model.items_)).index
    lists = ranker.recommend(activity.index[activity.index.isin(users)], exclude=logged)
    return lists.drop(columns="score").assign(prediction=model.predict(lists))
