"""Logistic regression kept as plain numbers, so that it can be saved as JSON and read by eye."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from restudy.errors import InputError
from restudy.methods.activity.home.log import DAY


class Weights(BaseModel):
    """A bias and a row of weights for each activity. The columns come in one block for each sensor."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    sensors: list[str] = Field(min_length=1)
    activities: list[str] = Field(min_length=2)
    bias: list[float]
    rows: list[list[float]]

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        if not len(self.activities) == len(self.bias) == len(self.rows) or len(set(map(len, self.rows))) != 1:
            raise ValueError("each activity needs a bias and a full row of weights")
        return self

    @classmethod
    def learn(
        cls, sensors: Sequence[str], features: ArrayLike, activities: ArrayLike, penalty: float
    ) -> Self:
        """Fit with a ridge penalty."""
        if np.unique(np.asarray(activities)).size < 2 or not sensors:
            raise InputError(
                "Learning needs labels of two or more activities, with sensor events during them."
            )
        fitted = LogisticRegression(C=1 / penalty, solver="newton-cg", tol=1e-5).fit(features, activities)
        rows, bias = fitted.coef_, fitted.intercept_
        if len(rows) == 1:  # for two classes scikit-learn keeps only the difference
            rows, bias = np.vstack([-rows, rows]) / 2, np.hstack([-bias, bias]) / 2
        return cls(
            sensors=list(sensors),
            activities=fitted.classes_.tolist(),
            bias=bias.round(5).tolist(),
            rows=rows.round(5).tolist(),
        )

    def chances(self, features: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return each row's probability of each activity."""
        return softmax(features @ np.array(self.rows).T + self.bias, axis=1)


def time_of_day(seconds: ArrayLike, harmonics: int) -> NDArray[np.float64]:
    """Describe times of day by sines and cosines, so that 23:59 lies next to 00:01."""
    angles = np.outer(np.asarray(seconds) % DAY, np.arange(1, harmonics + 1)) * (2 * np.pi / DAY)
    return np.hstack([np.sin(angles), np.cos(angles)])
