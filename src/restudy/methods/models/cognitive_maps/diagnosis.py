"""Competitive maps: findings excite diagnoses, diagnoses inhibit each other, and the highest wins."""

from collections.abc import Sequence
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict, model_validator
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from restudy.errors import InputError, nearest
from restudy.methods.models.cognitive_maps.dynamics import USUAL, Dynamics
from restudy.methods.models.cognitive_maps.maps import CognitiveMap, Floats
from restudy.toolkit.names import fold
from restudy.toolkit.saved import SavedModel

#: A concept that is always 1. Its arrows say how likely each diagnosis is when nothing is found.
BASE_RATE = "(base rate)"


class Finding(BaseModel):
    """How a column becomes a concept between 0 and 1: a number by its range, a category by one ``level``."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    column: str
    level: str | None = None
    low: float = 0
    high: float = 1
    typical: float = 0

    @property
    def name(self) -> str:
        return self.column if self.level is None else f"{self.column}: {self.level}"

    def activation(self, cells: pd.Series) -> Floats:
        """Scale the cells. A blank takes the typical value, and a number beyond the range its nearer end."""
        if self.level is not None:
            matches = cells.map(lambda cell: fold(str(cell)) == fold(self.level or ""))
            return np.where(cells.isna(), self.typical, matches.to_numpy(dtype=float))
        if not pd.api.types.is_numeric_dtype(cells):
            raise InputError(f"The column {self.column!r} holds text, and must hold numbers.")
        values = cells.astype(float).fillna(self.typical).to_numpy()
        return np.clip((values - self.low) / ((self.high - self.low) or 1), 0, 1)


class SavedDiagnoser(SavedModel):
    """A fitted :class:`CompetitiveMap` as JSON. The rows of ``weights`` are findings, then the base rate."""

    kind: Literal["cognitive-maps"] = "cognitive-maps"
    findings: list[Finding]
    diagnoses: list[str]
    weights: list[list[float]]

    @model_validator(mode="after")
    def _whole(self) -> Self:
        sizes = [len(self.diagnoses)] * (len(self.findings) + 1)
        if not (self.findings and self.diagnoses) or list(map(len, self.weights)) != sizes:
            raise ValueError("the weights do not match the findings and diagnoses")
        return self


class CompetitiveMap(ClassifierMixin, BaseEstimator):
    """A competitive map whose arrows are learnt from diagnosed cases.

    The arrows from findings to diagnoses are those of a logistic regression, scaled into [-1, 1]. Diagnoses
    start level and inhibit each other equally, which cannot change their order, so the map names the same
    winner as that regression. Cases are a table of numbers or categories, and may have blanks.

    Parameters
    ----------
    hold_findings
        Whether findings keep their values while the map runs. If not, the map forgets the patient.
    dynamics
        The update rule.

    Attributes
    ----------
    map_ : CognitiveMap
        The findings, the base rate and the diagnoses, in that order.
    classes_ : array of shape (diagnoses,)
    """

    def __init__(self, *, hold_findings: bool = True, dynamics: Dynamics = USUAL) -> None:
        self.hold_findings = hold_findings
        self.dynamics = dynamics

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Learn the arrows from cases ``X`` and their diagnoses ``y``."""
        if len(np.unique(np.asarray(y))) < 2:
            raise InputError(
                "Learning needs cases of at least two different diagnoses. Call their column diagnosis, "
                "or name it with label. Cases with no diagnosis go in apply_to."
            )
        findings = describe_findings(X)
        # Fitted on standard scores, so that one extreme value does not mute its finding.
        scaler = StandardScaler()
        regression = LogisticRegression(max_iter=1000).fit(scaler.fit_transform(activations(findings, X)), y)
        slopes = regression.coef_ / scaler.scale_
        weights = np.vstack([slopes.T, regression.intercept_ - slopes @ scaler.mean_])
        if weights.shape[1] == 1:
            weights = np.hstack([-weights, weights])
        return self._wire(findings, regression.classes_, weights / (np.abs(weights).max() or 1))

    def starts(self, X: Any) -> tuple[Floats, NDArray[np.bool_]]:
        """Return the map's starting state for each case, and which concepts are held."""
        check_is_fitted(self)
        found = activations(self.findings_, X)
        states = np.hstack([found, np.ones((len(found), 1)), np.zeros((len(found), len(self.classes_)))])
        return states, (np.arange(states.shape[1]) <= len(self.findings_)) & self.hold_findings

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the winning diagnosis of each case."""
        starts, held = self.starts(X)
        states = self.dynamics.settle(self.map_, starts, held).states
        return self.classes_[states[:, -len(self.classes_) :].argmax(axis=1)]

    def rank(self, cases: pd.DataFrame) -> pd.DataFrame:
        """Rank every diagnosis for each case, in the form of :func:`rank_diagnoses`."""
        starts, held = self.starts(cases)
        places = list(range(len(self.findings_) + 1, len(self.map_.concepts)))
        return _ranking(self.map_, starts, held, places, cases.index, self.dynamics)

    def saved(self) -> SavedDiagnoser:
        """Return what was learnt, ready to save."""
        inputs = len(self.findings_) + 1
        weights = self.map_.weights[:inputs, inputs:].tolist()
        return SavedDiagnoser(
            findings=self.findings_, diagnoses=list(map(str, self.classes_)), weights=weights
        )

    @classmethod
    def from_saved(cls, saved: SavedDiagnoser) -> Self:
        """Rebuild a fitted map."""
        return cls()._wire(saved.findings, np.array(saved.diagnoses), np.array(saved.weights))

    def _wire(self, findings: list[Finding], classes: NDArray[Any], arrows: Floats) -> Self:
        diagnoses = list(map(str, classes))
        inputs = [f"{f.name} (finding)" if f.name in diagnoses else f.name for f in findings] + [BASE_RATE]
        weights = np.zeros((len(inputs) + len(diagnoses),) * 2)
        weights[:, len(inputs) :] = np.vstack([arrows, np.eye(len(diagnoses)) - 1])
        self.findings_, self.classes_, self.map_ = (
            findings,
            classes,
            CognitiveMap(inputs + diagnoses, weights),
        )
        return self


def describe_findings(cases: Any) -> list[Finding]:
    """Turn each numeric column into one finding, and each other column into one for each of its values."""
    findings = []
    for column, cells in pd.DataFrame(cases).dropna(axis=1, how="all").items():
        if pd.api.types.is_numeric_dtype(cells):
            values = cells.dropna().to_numpy(dtype=float)
            low, typical, high = np.quantile(values, [0, 0.5, 1])
            findings.append(Finding(column=str(column), low=low, high=high, typical=typical))
        else:
            shares = cells.dropna().astype(str).value_counts(normalize=True).sort_index()
            findings += [
                Finding(column=str(column), level=key, typical=share) for key, share in shares.items()
            ]
    if not findings:
        raise InputError("The cases have no findings. Add a column for each symptom or measurement.")
    return findings


def activations(findings: Sequence[Finding], cases: Any) -> Floats:
    """Return the findings of each case on a scale of 0 to 1, matching columns by name."""
    columns = {fold(str(name)): cells for name, cells in pd.DataFrame(cases).items()}
    if missing := [finding.column for finding in findings if fold(finding.column) not in columns]:
        closest = nearest(missing[0], [*columns, "nothing"])
        raise InputError(f"The cases lack the finding {missing[0]!r}. The nearest column is {closest!r}.")
    return np.column_stack([finding.activation(columns[fold(finding.column)]) for finding in findings])


def rank_diagnoses(
    fcm: CognitiveMap, cases: pd.DataFrame, diagnoses: Sequence[str] = (), dynamics: Dynamics = USUAL
) -> pd.DataFrame:
    """Let diagnoses compete in a map drawn by experts.

    Parameters
    ----------
    cases
        A row for each case and a column for each finding, named as in the map, from -1 or 0 to 1.
        Findings are held. A blank counts as 0, as does any other concept that nothing acts on.
    diagnoses
        The concepts that compete. By default, those that are acted on, raise no other concept and are
        not findings. Pairs with no arrow between them get one of -1.

    Returns
    -------
    pandas.DataFrame
        A row for each case and diagnosis: ``rank`` (shared in a tie), ``activation`` and ``ending``.
    """
    findings = fcm.places(cases.columns)
    for name, cells in cases.items():
        if not pd.api.types.is_numeric_dtype(cells) or (cells.abs() > 1).any():
            raise InputError(f"The finding {name!r} must be yes, no, or at most 1.")
    arrows = fcm.weights * (1 - np.eye(len(fcm.concepts)))
    held = np.count_nonzero(arrows, axis=0) == 0
    held[findings] = True
    places = fcm.places(diagnoses) or np.flatnonzero(~held & ~(arrows > 0).any(axis=1)).tolist()
    if len(places) < 2 or held[places].any():
        raise InputError(
            "Name two or more diagnoses: concepts that something acts on and that are not findings."
        )
    starts = np.zeros((len(cases), len(fcm.concepts)))
    starts[:, findings] = cases.fillna(0)
    return _ranking(fcm.competing(places), starts, held, places, cases.index, dynamics)


def _ranking(
    fcm: CognitiveMap, starts: Floats, held: ArrayLike, places: list[int], names: pd.Index, dynamics: Dynamics
) -> pd.DataFrame:
    runs = dynamics.settle(fcm, starts, held)
    levels = runs.states[:, places].round(12)
    order = np.argsort(-levels, axis=1, kind="stable")
    ranks = pd.DataFrame(levels).rank(axis=1, method="min", ascending=False).to_numpy(dtype=int)
    return pd.DataFrame(
        {
            "case": np.repeat(names, len(places)),
            "rank": np.take_along_axis(ranks, order, axis=1).ravel(),
            "diagnosis": np.array(fcm.concepts)[places][order].ravel(),
            "activation": np.take_along_axis(levels, order, axis=1).ravel(),
            "ending": np.repeat(runs.endings, len(places)),
        }
    )
