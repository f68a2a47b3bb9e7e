"""Three ways to tell whether an impact was a fall. Each scores the ticks around it."""

from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from restudy.methods.activity.falls import ticks as tk
from restudy.toolkit.frozen import Frozen
from restudy.toolkit.saved import SavedModel

#: Movement below this, in g, is about the noise of a watch's sensor.
QUIET = 0.03
#: Seconds after a fall alarm in which no other is raised.
REST = 5.0
#: Ticks that a body is given to come to rest, and ticks after an impact that the forest sees.
SETTLE, FOREST_AFTER = 2, 6


class _Detector(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class ImpactAlone(_Detector):
    """Any acceleration of at least ``threshold`` g is a fall."""

    method: Literal["impact"] = "impact"
    threshold: float = Field(default=2.5, gt=0)

    @property
    def after(self) -> int:
        """How many ticks it waits for."""
        return 0

    def scores(self, around: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return each impact's height."""
        return around[:, tk.BEFORE, tk.PEAK]

    def __str__(self) -> str:
        return f"The detector calls at any impact of {self.threshold:.2f} g."


class ThreePhase(_Detector):
    """The paper's rule: movement, an impact of ``threshold`` g, then under ``still`` g for ``wait`` s."""

    method: Literal["rule"] = "rule"
    threshold: float = Field(default=2.5, gt=0)
    still: float = Field(default=0.1, gt=0)
    wait: float = Field(default=20.0, ge=tk.TICK, le=600)

    @property
    def after(self) -> int:
        """How many ticks it waits for."""
        return SETTLE + round(self.wait / tk.TICK)

    def scores(self, around: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return each impact's height, or zero where one of the other phases is missing."""
        movement = around[:, : tk.BEFORE + self.after + 1, tk.MOVEMENT]
        moved = movement[:, : tk.BEFORE].max(axis=1) >= QUIET
        lay_still = movement[:, tk.BEFORE + SETTLE + 1 :].max(axis=1) < self.still
        return around[:, tk.BEFORE, tk.PEAK] * (moved & lay_still)

    def __str__(self) -> str:
        return (
            f"The detector calls after an impact of {self.threshold:.2f} g and {self.wait:g} s of movement "
            f"under {self.still:g} g."
        )


class ImpactForest(_Detector):
    """A random forest that judges an impact by the two seconds before it and the three after."""

    method: Literal["forest"] = "forest"
    threshold: float = Field(default=0.5, gt=0)
    forest: Frozen

    @property
    def after(self) -> int:
        """How many ticks it waits for."""
        return FOREST_AFTER

    def scores(self, around: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return the share of trees that see a fall."""
        return self.forest.predict_proba(impact_features(around))[:, -1].round(9)

    def __str__(self) -> str:
        return f"The detector is a forest that calls when its trees' vote reaches {self.threshold:.0%}."


FallDetector = ImpactAlone | ThreePhase | ImpactForest


class FallModel(SavedModel):
    """A tuned detector, as a file."""

    kind: Literal["fall-alarm"] = "fall-alarm"
    detector: Annotated[FallDetector, Field(discriminator="method")]


def impact_features(around: NDArray[np.float64]) -> NDArray[np.float64]:
    """Describe the ticks around each impact. Nothing here depends on which way the sensor is mounted."""
    around = around[:, : tk.BEFORE + FOREST_AFTER + 1]
    before, during, later = np.split(around, [tk.BEFORE - 1, tk.BEFORE + SETTLE + 1], axis=1)
    down = around[:, :, tk.X : tk.Z + 1]
    down = down / (np.linalg.norm(down, axis=2, keepdims=True) + 1e-9)
    features = [around[:, :, column] for column in (tk.PEAK, tk.LOW, tk.MOVEMENT)]
    features += [np.vecdot(down[:, 1:], down[:, :1]), np.vecdot(down[:, 1:], down[:, :-1])]
    for phase in (before, during, later):
        movement = phase[:, :, tk.MOVEMENT]
        features += [phase[:, :, tk.PEAK].max(axis=1), phase[:, :, tk.LOW].min(axis=1)]
        features += [movement.mean(axis=1), movement.max(axis=1)]
    features.append(around[:, tk.BEFORE, tk.PEAK] / around[:, :, tk.PEAK].max(axis=1))
    return np.column_stack(features).round(6)
