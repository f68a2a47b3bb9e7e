"""The settings of an experiment, as a person states them and as the model sees them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from restudy.methods.optimisation.evolution import Box
from restudy.methods.optimisation.evolution.problems import Floats


@dataclass(frozen=True)
class Setting:
    """One thing that can be set: a number from ``low`` to ``high``, or one of some ``choices``.

    A number moves in steps of ``step`` from ``low``. With 0 it is rounded to about a thousandth of its range.
    """

    name: str
    low: float = 0
    high: float = 0
    step: float = 0
    choices: tuple[str, ...] = ()

    def snap(self, values: Floats) -> Floats:
        """Move numbers to the nearest ones that can be set."""
        if self.choices:
            return values
        if not self.step:
            digits = 3 - math.floor(math.log10(self.high - self.low or 1))
            return values.round(digits).clip(self.low, self.high)
        steps = np.rint((values - self.low) / self.step).clip(
            0, (self.high - self.low) / self.step // (1 - 1e-12)
        )
        return np.array([float(f"{value:.12g}") for value in self.low + steps * self.step])


@dataclass(frozen=True)
class Settings:
    """All settings. A design is a row of numbers, in which a choice is its place in the list.

    Where ``total`` is not 0, the settings are the parts of a mixture and add up to it.
    """

    items: tuple[Setting, ...]
    total: float = 0

    @property
    def names(self) -> list[str]:
        """The settings' names, in the order of a design."""
        return [item.name for item in self.items]

    @cached_property
    def box(self) -> Box:
        """The space of designs."""
        return Box(
            [item.low for item in self.items],
            [len(item.choices) - 1 if item.choices else item.high for item in self.items],
            integer=[bool(item.choices) for item in self.items],
        )

    def snap(self, designs: Floats) -> Floats:
        """Move designs to ones that can be set. A mixture may then be out of bounds: see :meth:`allows`."""
        if self.total:
            designs = designs * self.total / np.maximum(designs.sum(axis=1, keepdims=True), 1e-300)
        designs = np.column_stack(
            [item.snap(column) for item, column in zip(self.items, designs.T, strict=True)]
        )
        if self.total:
            designs[np.arange(len(designs)), designs.argmax(axis=1)] += self.total - designs.sum(axis=1)
            return designs.round(10)
        return designs

    def allows(self, designs: Floats) -> np.ndarray:
        """Tell which designs are within the bounds."""
        return ((designs < self.box.low) | (designs > self.box.high)).sum(axis=1) == 0

    def features(self, designs: Floats) -> Floats:
        """Scale numbers to the unit range, and give each choice a column, so that choices have no order."""
        return np.column_stack(
            [
                (design[:, None] == np.arange(len(item.choices))) * 0.5**0.5 if item.choices else unit
                for item, design, unit in zip(self.items, designs.T, self.box.to_unit(designs).T, strict=True)
            ]
        )

    def table(self, designs: Floats) -> pd.DataFrame:
        """Spell designs out."""
        columns = {}
        for item, column in zip(self.items, designs.T, strict=True):
            is_whole = item.step and not (column % 1).any()
            values = column.astype(int) if item.choices or is_whole else column
            columns[item.name] = np.array(item.choices)[values] if item.choices else values
        return pd.DataFrame(columns)

    def describe(self) -> pd.DataFrame:
        """List the settings in the form in which they are read."""
        rows = [
            (item.name, "category", None, None, None, "; ".join(item.choices))
            if item.choices
            else (item.name, "real", item.low, item.high, item.step or None, "")
            for item in self.items
        ]
        return pd.DataFrame(rows, columns=["name", "type", "low", "high", "step", "choices"])
