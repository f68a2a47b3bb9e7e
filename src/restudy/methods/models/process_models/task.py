"""A modelling task: the candidate models, what was measured, and which rows fit, choose and test."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.models.process_models.expressions import Expression, names_in
from restudy.methods.models.process_models.kernel import Floats
from restudy.methods.models.process_models.language import Equation
from restudy.methods.models.process_models.space import ModelSpace

PARTS = ("train", "validation", "test")
TRAIN, VALIDATION, TEST = range(3)
VALIDATION_SHARE = 0.25
MIN_ROWS = 10


@dataclass(frozen=True)
class Series:
    """One unbroken record, which is simulated straight through from its first row.

    Attributes
    ----------
    inputs
        Each driving variable's values. It moves in a straight line from row to row.
    observed
        The measurements, as (row, output), with NaN where there is none.
    starts
        Initial values, which take the place of the model's own.
    part
        For each row, 0 to fit constants on it, 1 to choose among candidates, or 2 to test.
    """

    name: str
    time: Floats
    inputs: dict[str, Floats]
    observed: Floats
    starts: dict[str, float] = field(default_factory=dict)
    part: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, np.intp))

    def split(self, test_share: float) -> "Series":
        """Test on the last measurements, and choose on the last quarter of those before them."""
        measured = np.isfinite(self.observed).any(axis=1)
        if measured.sum() < MIN_ROWS:
            raise InputError(
                f"{self.name} has measurements in {measured.sum()} of its rows. Fitting and testing a model "
                f"needs at least {MIN_ROWS}."
            )
        known = round((1 - test_share) * measured.sum())
        ends = [round((1 - VALIDATION_SHARE) * known), known]
        return replace(self, part=np.searchsorted(ends, np.cumsum(measured)))

    def whole(self, part: int) -> "Series":
        """Give every row to one part."""
        return replace(self, part=np.full(len(self.time), part))

    def head(self, rows: int) -> "Series":
        """Keep the first rows."""
        inputs = {name: values[:rows] for name, values in self.inputs.items()}
        return Series(
            self.name, self.time[:rows], inputs, self.observed[:rows], self.starts, self.part[:rows]
        )


@dataclass(frozen=True)
class Task:
    """Candidate models and the series that they should explain.

    ``outputs`` gives each measured column's formula, which is usually one variable's name.
    """

    space: ModelSpace
    outputs: dict[str, Expression]
    series: list[Series]

    def __post_init__(self) -> None:
        forms = [form for process in self.space.processes for form in process.forms.values()]
        for form in forms:
            forms += [inner for process in form.nested for inner in process.forms.values()]
        reached = self.reach(equation for form in forms for equation in form.equations)
        if unmapped := [name for name in reached if self.is_driver(name) and name not in self.inputs]:
            raise InputError(
                f"No column gives the input {', '.join(unmapped)}. Name a column so or map one to it, or "
                "give the variable the role endogenous if the model should compute it."
            )
        for output, values in zip(self.outputs, self.observed(TRAIN).T, strict=True):
            if np.unique(values[np.isfinite(values)]).size < 2:
                raise InputError(
                    f"The output {output} never changes in the rows to fit, so it tells nothing."
                )
        for part in (VALIDATION, TEST):
            if not np.isfinite(self.observed(part)).any():
                raise InputError(f"No measurement is left for the {PARTS[part]} part. Bring longer series.")

    @property
    def inputs(self) -> list[str]:
        """The variables that the series supply."""
        return list(self.series[0].inputs)

    def is_driver(self, name: str) -> bool:
        """Tell whether a variable comes from outside, so that no equation may move it."""
        return name in self.series[0].inputs or self.space.variables.get(name, {}).get("role") == "exogenous"

    def reach(self, equations: Iterable[Equation]) -> Mapping[str, list[Equation]]:
        """Find the names on which the outputs depend, each with the equations that act on it."""
        acting: dict[str, list[Equation]] = {}
        for equation in equations:
            acting.setdefault(equation.target, []).append(equation)
        reached: dict[str, Any] = {}
        names = [name for formula in self.outputs.values() for name in names_in(formula)]
        for name in names:
            if name not in reached:
                reached[name] = [] if self.is_driver(name) else acting.get(name, [])
                names += [used for equation in reached[name] for used in names_in(equation.formula)]
        return reached

    def rows(self, part: int, arrays: Iterable[Floats]) -> Floats:
        """Join one part's rows of an array for each series."""
        return np.concatenate(
            [array[one.part == part] for one, array in zip(self.series, arrays, strict=True)]
        )

    def observed(self, part: int) -> Floats:
        """Return one part's measurements."""
        return self.rows(part, (one.observed for one in self.series))
