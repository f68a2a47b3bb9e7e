"""Invented decision tables and models."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.models.dex.dxi import parse_dxi
from restudy.toolkit.tables import write_table

Seed = int | Sequence[int] | np.random.Generator
Tree = tuple[str, str, list["Tree"]]

_FLAT: Tree = (
    "Flat",
    "reject possible good ideal",
    [
        ("Cost", "high medium low", [("Rent", "high medium low", []), ("Bills", "high medium low", [])]),
        (
            "Home",
            "poor fair good excellent",
            [
                ("Size", "studio small large", []),
                ("Light", "dark fair bright", []),
                ("Noise", "loud quiet", []),
            ],
        ),
        ("Place", "poor fair good", [("Commute", "long medium short", []), ("Shops", "far near", [])]),
    ],
)
_FLATS = [
    ["Attic", "low", "medium", "studio", "bright", "quiet", "short", "near"],
    ["Garden flat", "medium", "low", "large", "fair", "quiet", "medium", "far"],
    ["Basement", "low", "high", "small", "dark", "loud", "long", "near"],
    ["Not seen yet", "medium", "medium", "large", "", "", "short", "near"],
]


def monotone_table(shape: Sequence[int], outputs: int, *, rng: Seed) -> NDArray[np.int64]:
    """Draw a table in which a better child never makes the outcome worse, as in most experts' tables.

    Each word gets random points, and the sum of a cell's points is cut into ``outputs`` equal bands.
    """
    generator = np.random.default_rng(rng)
    points = sum(np.ix_(*(generator.integers(1, 10, size).cumsum() for size in shape)), np.zeros(shape, int))
    points -= points.min()
    return points * outputs // (points.max() + 1)


def simulate_dxi(inputs: int, *, rng: Seed) -> str:
    """Draw a model with two to four children under each attribute, as a ``.dxi`` file's text."""
    generator = np.random.default_rng(rng)

    def draw(name: str, children: list[Tree]) -> Tree:
        return name, " ".join(["poor", "fair", "good", "great"][: generator.integers(3, 5)]), children

    waiting = [draw(f"Input {number + 1}", []) for number in range(inputs)]
    for number in range(1, inputs):
        count = generator.integers(2, 5)
        waiting = [*waiting[count:], draw(f"Group {number}", waiting[:count])]
        if len(waiting) == 1:
            break
    return _as_dxi(waiting[0], generator)


def example_dxi() -> str:
    """Return an invented model for choosing a flat, with four flats, as a ``.dxi`` file's text."""
    return _as_dxi(_FLAT, np.random.default_rng(2), _FLATS)


def write_example(folder: Path) -> None:
    """Write a model for choosing a flat, flats to evaluate with it, and one of its tables on its own."""
    (folder / "flat.dxi").write_text(example_dxi(), encoding="utf-8")
    model = parse_dxi(example_dxi())
    columns = ["alternative", *(attribute.name for attribute in model.inputs)]
    write_table(pd.DataFrame(_FLATS, columns=columns), folder / "flats.csv")
    leaves = model.leaves("Home")
    rows = pd.MultiIndex.from_product([leaf.scale.words for leaf in leaves], names=[a.name for a in leaves])
    outcomes = [*map(model.attributes["Home"].scale.spell, model.flatten("Home").ravel().tolist())]
    write_table(rows.to_frame(index=False).assign(Home=outcomes), folder / "table.csv")


def _as_dxi(tree: Tree, generator: np.random.Generator, alternatives: Sequence[list[str]] = ()) -> str:
    document = Element("DEXi")
    columns = zip(*alternatives, strict=True)

    def add(parent: Element, name: str, scale: str, children: list[Tree]) -> None:
        attribute, words = SubElement(parent, "ATTRIBUTE"), scale.split()
        SubElement(attribute, "NAME").text = name
        values = SubElement(attribute, "SCALE")
        for word in words:
            SubElement(SubElement(values, "SCALEVALUE"), "NAME").text = word
        if children:
            table = monotone_table([len(child[1].split()) for child in children], len(words), rng=generator)
            SubElement(SubElement(attribute, "FUNCTION"), "LOW").text = "".join(map(str, table.ravel()))
        for word in () if children else next(columns, ()):
            SubElement(attribute, "OPTION").text = str(words.index(word)) if word else "*"
        for child in children:
            add(attribute, *child)

    for name in next(columns, ()):
        SubElement(document, "OPTION").text = name
    add(document, *tree)
    indent(document)
    return tostring(document, encoding="unicode")
