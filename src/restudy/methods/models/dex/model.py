"""A DEX model: attributes on scales of words, joined by decision tables, and its evaluation."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.models.dex.scales import UNDEFINED, Scale

MAX_CELLS = 200_000
_COMBINATIONS_AT_ONCE = 1_000_000


@dataclass(frozen=True, eq=False)
class Attribute:
    """One node of a model. Its values are sets of words, coded as :class:`Scale` describes.

    Attributes
    ----------
    children
        The names of the attributes that decide it. An input has none.
    table
        Its value for each combination of the children's words, with an axis for each child. It is None
        for an input, and where the model leaves the function undefined.
    bounds
        Where the one child is a number, the points at which the table's next cell takes over.
    """

    name: str
    scale: Scale
    children: tuple[str, ...] = ()
    table: NDArray[np.int64] | None = None
    bounds: tuple[float, ...] | None = None


@dataclass(frozen=True, eq=False)
class Model:
    """A hierarchy of attributes.

    Attributes
    ----------
    attributes
        By name, each after its children.
    root
        The name of the attribute that gives the overall verdict.
    stored
        The alternatives saved in the model's file, with the results that its editor worked out for them.
    """

    attributes: dict[str, Attribute]
    root: str
    stored: pd.DataFrame = field(default_factory=pd.DataFrame)

    @cached_property
    def inputs(self) -> list[Attribute]:
        """The attributes that describe an alternative."""
        return [
            attribute
            for attribute in self.attributes.values()
            if not attribute.children and (attribute.scale.words or attribute.scale.continuous)
        ]

    @cached_property
    def aggregates(self) -> list[Attribute]:
        """The attributes that a table of words decides, from the top down."""
        tabled = [a for a in reversed(self.attributes.values()) if a.table is not None and a.bounds is None]
        return sorted(tabled, key=lambda attribute: attribute.name != self.root)

    def evaluate(self, alternatives: pd.DataFrame) -> pd.DataFrame:
        """Work out every attribute of each alternative from its inputs, one column for each.

        Where a child may have several words, the result holds every word that they allow. Where a child is
        undefined, so is the result. These are the rules of DEXi's evaluation by sets.
        """
        columns: dict[str, NDArray] = {}
        for attribute in self.inputs:
            columns[attribute.name] = _input_column(attribute, alternatives)
        for name, attribute in self.attributes.items():
            children = [columns[child] for child in attribute.children]
            if attribute.table is None:
                columns.setdefault(name, np.full(len(alternatives), UNDEFINED))
            elif attribute.bounds is None:
                columns[name] = _look_up(attribute.table, children)
            else:
                cells = np.searchsorted(attribute.bounds, children[0], side="right")
                columns[name] = np.where(np.isnan(children[0]), UNDEFINED, attribute.table[cells])
        return pd.DataFrame(columns, index=alternatives.index)

    def in_words(self, values: pd.DataFrame) -> pd.DataFrame:
        """Spell out a table of coded values, with the root first and the inputs last."""
        names = sorted((n for n in reversed(self.attributes) if n in values), key=self._rank)
        columns = {}
        for name in names:
            scale, column = self.attributes[name].scale, values[name]
            spelt = None if scale.continuous else {code: scale.spell(code) for code in column.unique()}
            columns[name] = column if spelt is None else column.map(spelt)
        return pd.DataFrame(columns)

    def _rank(self, name: str) -> tuple[bool, bool]:
        return name != self.root, not self.attributes[name].children

    def leaves(self, name: str) -> list[Attribute]:
        """Return the inputs that an attribute depends on, each once."""
        needed = {name}
        for attribute in reversed(self.attributes.values()):
            if attribute.name in needed:
                needed.update(attribute.children)
        return [attribute for attribute in self.inputs if attribute.name in needed]

    def flatten(self, name: str) -> NDArray[np.int64]:
        """Return an attribute as one table over its :meth:`leaves`, without the layers between."""
        leaves = self.leaves(name)
        shape = [len(leaf.scale.words) for leaf in leaves]
        if not 0 < math.prod(shape) <= MAX_CELLS:
            raise InputError(f"{name!r} must rest on words alone, in at most {MAX_CELLS:,} combinations.")
        codes = 1 << np.indices(shape).reshape(len(shape), -1)
        columns = {other.name: UNDEFINED for other in self.inputs}
        every = pd.DataFrame(columns | {leaf.name: code for leaf, code in zip(leaves, codes, strict=True)})
        return self.evaluate(every)[name].to_numpy().reshape(shape)


def _input_column(attribute: Attribute, alternatives: pd.DataFrame) -> NDArray:
    if attribute.name not in alternatives:
        raise InputError(f"The alternatives lack the input {attribute.name!r}.")
    column = alternatives[attribute.name].to_numpy()
    if attribute.scale.continuous:
        return column.astype(float)
    if column.size and (column.dtype.kind not in "iu" or (column & ~attribute.scale.anything).any()):
        raise InputError(f"The values of {attribute.name!r} must be codes from its scale's `parse`.")
    return column.astype(np.int64)


def _look_up(table: NDArray[np.int64], children: list[NDArray[np.int64]]) -> NDArray[np.int64]:
    """Unite, for each alternative, the cells of all the combinations that its children allow."""
    codes = np.array(children)
    counts = np.bitwise_count(codes).prod(axis=0, dtype=np.int64)
    if (counts == 1).all():  # one word everywhere, as is usual
        return table[tuple(np.bitwise_count(codes - 1))]
    values = np.full(len(counts), UNDEFINED)
    defined = np.flatnonzero(counts)
    batch = np.cumsum(counts[defined]) // _COMBINATIONS_AT_ONCE
    for owners in np.split(defined, np.flatnonzero(np.diff(batch)) + 1):
        rows, cells = owners, np.zeros_like(owners)
        for size, child in zip(table.shape, children, strict=True):
            kept, word = np.nonzero(child[rows, None] & (1 << np.arange(size)))
            rows, cells = rows[kept], cells[kept] * size + word
        found = table.ravel()[cells]
        values[owners] = np.bitwise_or.reduceat(found, np.cumsum(counts[owners]) - counts[owners])
        values[rows[found == UNDEFINED]] = UNDEFINED
    return values
