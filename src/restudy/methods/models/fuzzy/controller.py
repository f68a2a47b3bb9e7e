"""Fuzzy inference in the manner of Mamdani, Larsen or Sugeno, on many measurements at once."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from restudy.errors import InputError
from restudy.methods.models.fuzzy.clipped import Overlap, clipped_centroid, tabulate_overlaps
from restudy.methods.models.fuzzy.sets import Defuzzifier, Floats, FuzzySet, defuzzify, sample_points

Measurements: TypeAlias = Mapping[str, ArrayLike] | pd.DataFrame
MAX_COMBINATIONS = 100_000
_ROWS_AT_ONCE = 64  # keeps the output sets of a batch in the processor's cache


@dataclass(frozen=True)
class Linear:
    """A Sugeno conclusion: ``constant`` plus, if given, one slope times each input in order."""

    constant: float
    slopes: tuple[float, ...] = ()


@dataclass(frozen=True)
class Variable:
    """A quantity and the words for it. Without ``limits``, its range is the span of its sets."""

    name: str
    terms: Mapping[str, Any]
    limits: tuple[float, float] | None = None

    @cached_property
    def range(self) -> tuple[float, float]:
        """The lowest and highest values. A measurement beyond them counts as the nearer one."""
        ends = [end for term in self.terms.values() if isinstance(term, FuzzySet) for end in term.span]
        return self.limits or (min(ends, default=-np.inf), max(ends, default=np.inf))


@dataclass(frozen=True)
class Rule:
    """If each named input fits its term (or, joined by ``"or"``, any does), then the output is ``then``."""

    when: Mapping[str, str]
    then: str
    joined_by: Literal["and", "or"] = "and"


@dataclass(frozen=True)
class Controller:
    """Rules in words that turn measurements into one value.

    Each rule fires as strongly as its conditions fit. Its conclusion is cut down to that strength,
    the conclusions are joined by their maximum, and the result is reduced to a number.

    Parameters
    ----------
    inputs, output
        The terms of the output are all :class:`FuzzySet` or, for Sugeno's weighted mean, all :class:`Linear`.
    logic
        ``"min"`` takes AND as the minimum and OR as the maximum. ``"product"`` takes the product and
        the probabilistic sum.
    implication
        Whether a conclusion is clipped (Mamdani) or scaled (Larsen) to its rule's strength.
    defuzzifier
        See :func:`defuzzify`.
    """

    inputs: Sequence[Variable]
    output: Variable
    rules: Sequence[Rule]
    logic: Literal["min", "product"] = "min"
    implication: Literal["clip", "scale"] = "clip"
    defuzzifier: Defuzzifier = "centroid"

    def __post_init__(self) -> None:
        known = {(variable.name, term) for variable in self.inputs for term in variable.terms}
        if not self.rules:
            raise InputError("A controller needs at least one rule.")
        for number, rule in enumerate(self.rules, 1):
            if not rule.when or not known >= set(rule.when.items()) or rule.then not in self.output.terms:
                raise InputError(
                    f"Rule {number} must name one or more inputs, and only terms that are defined."
                )
        if any(isinstance(term, Linear) for variable in self.inputs for term in variable.terms.values()):
            raise InputError("Only the output can have constant or linear terms.")
        if len({type(term) for term in self.output.terms.values()}) > 1:
            raise InputError(
                f"The terms of {self.output.name!r} mix fuzzy sets with constant or linear ones."
            )
        for name, term in self.output.terms.items():
            if isinstance(term, Linear) and len(term.slopes) not in (0, len(self.inputs)):
                raise InputError(f"The linear term {name!r} needs a slope for each input, then a constant.")

    def evaluate(self, measurements: Measurements) -> Floats:
        """Return the control value for each row: NaN where no rule fires or a measurement is missing."""
        values = self._values(measurements)
        strengths = self._strengths(values)
        if isinstance(self.output.terms[self.rules[0].then], Linear):
            return self._weighted_mean(values, strengths)
        levels = self._levels(strengths)
        if self._overlaps:
            return clipped_centroid(self._overlaps, levels)
        result = np.empty(levels.shape[1])
        for start in range(0, len(result), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            result[rows] = defuzzify(self._points, self._joined(levels[:, rows]), self.defuzzifier)
        return result

    def explain(self, measurements: pd.DataFrame) -> pd.DataFrame:
        """Add each row's control value, its strongest rule (counted from 1) and a note of any trouble."""
        values, control = self._values(measurements), self.evaluate(measurements)
        given = measurements[[variable.name for variable in self.inputs]].T.to_numpy()
        troubles = {
            "a measurement is missing": np.isnan(values).any(axis=0),
            "no rule applies": np.isnan(control),
            "a measurement is out of range and was read as the limit": (values != given).any(axis=0),
        }
        strongest = np.where(np.isnan(control), np.nan, self._strengths(values).argmax(axis=0) + 1)
        added = {
            self.output.name: control,
            "strongest rule": pd.array(strongest, dtype="Int64"),
            "note": np.select(list(troubles.values()), list(troubles), ""),
        }
        return measurements.rename(columns={name: f"{name} (given)" for name in added}).assign(**added)

    def uncovered(self) -> pd.DataFrame:
        """List the combinations of input terms that no rule speaks of, one to a row."""
        if math.prod(len(variable.terms) for variable in self.inputs) > MAX_COMBINATIONS:
            raise InputError(
                f"The inputs' terms make over {MAX_COMBINATIONS:,} combinations, too many to list."
            )
        cells = pd.MultiIndex.from_product(
            [list(variable.terms) for variable in self.inputs], names=[v.name for v in self.inputs]
        ).to_frame(index=False)
        fits = {(v.name, term): (cells[v.name] == term).to_numpy() for v in self.inputs for term in v.terms}
        covered = np.zeros(len(cells), dtype=bool)
        for rule in self.rules:
            covered |= self._fire(rule, fits)
        return cells[~covered].reset_index(drop=True)

    def _values(self, measurements: Measurements) -> Floats:
        if missing := [variable.name for variable in self.inputs if variable.name not in measurements]:
            raise InputError(f"The measurements lack {missing[0]!r}.")
        columns = [
            np.asarray(measurements[v.name], dtype=float).clip(v.range[0], v.range[1]) for v in self.inputs
        ]
        return np.array(np.broadcast_arrays(*columns)).reshape(len(columns), -1)

    def _fire(self, rule: Rule, fits: Mapping[tuple[str, str], Any]) -> Any:
        degrees = [fits[condition] for condition in rule.when.items()]
        if self.logic == "min" or degrees[0].dtype == bool:
            return reduce(np.minimum if rule.joined_by == "and" else np.maximum, degrees)
        return reduce(np.multiply if rule.joined_by == "and" else lambda a, b: a + b - a * b, degrees)

    def _strengths(self, values: Floats) -> Floats:
        """How strongly each rule fires, of shape (rules, rows)."""
        fits = {
            (variable.name, name): term(column)
            for variable, column in zip(self.inputs, values, strict=True)
            for name, term in variable.terms.items()
        }
        return np.where(np.isnan(values).any(axis=0), 0.0, [self._fire(rule, fits) for rule in self.rules])

    def _levels(self, strengths: Floats) -> Floats:
        """The strongest support for each output term, of shape (terms, rows)."""
        conclusions = np.array([rule.then for rule in self.rules])
        return np.array([strengths[conclusions == term].max(axis=0, initial=0) for term in self.output.terms])

    def _joined(self, levels: Floats) -> Floats:
        imply = np.minimum if self.implication == "clip" else np.multiply
        return reduce(np.maximum, map(imply, levels[:, :, None], self._curves))

    def _weighted_mean(self, values: Floats, strengths: Floats) -> Floats:
        total = np.zeros(values.shape[1])
        for rule, strength in zip(self.rules, strengths, strict=True):
            term = self.output.terms[rule.then]
            total += strength * (term.constant + (np.dot(term.slopes, values) if term.slopes else 0))
        with np.errstate(invalid="ignore"):
            return total / strengths.sum(axis=0)

    @cached_property
    def _points(self) -> Floats:
        return sample_points(self.output.terms.values(), *self.output.range)

    @cached_property
    def _curves(self) -> list[Floats]:
        return [term(self._points) for term in self.output.terms.values()]

    @cached_property
    def _overlaps(self) -> list[Overlap] | None:
        usual = (self.implication, self.defuzzifier) == ("clip", "centroid")
        return tabulate_overlaps(self._points, self._curves) if usual else None
