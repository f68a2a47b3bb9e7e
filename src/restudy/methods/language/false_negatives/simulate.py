"""Generated sentences, and false negatives planted in any labels."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.methods.language.false_negatives.classifier import NONE
from restudy.toolkit.tables import write_table
from restudy.toolkit.text import mix_words

_LINKS = {
    "Cause": "caused|led to|set off|brought about|triggered|gave rise to|came before",
    "Part": "is part of|belongs to|was fitted to|is a piece of|sits in|makes up|came with",
    "Content": "was inside|is kept in|was packed in|fills|lay within|sits in|was poured into",
    "Origin": "came from|left|was taken from|stems from|fell off|escaped from|arrived from",
    NONE: "stood near|and|resembles|was sold with|came before|came with|outlasted|faces",
}
_THINGS = (
    "box engine storm wheel river jar flood key garden lamp crack valve letter spark barrel roof seed pipe"
)
_PADDING = """yesterday again apparently once somehow here later indeed reportedly today perhaps quietly
there often briefly finally meanwhile still lately soon certainly twice early overnight"""


def simulate_sentences(count: int, *, rng: Any) -> pd.DataFrame:
    """Make sentences of nonsense in which a phrase tells the relation. Some phrases fit two relations."""
    generator, rows = np.random.default_rng(rng), []
    for row in range(count):
        label = list(_LINKS)[generator.integers(len(_LINKS))]
        link = generator.choice(_LINKS[label].split("|"))
        head, tail = generator.choice(_THINGS.split(), 2, replace=False)
        start, middle, end = (mix_words({_PADDING: 1}, length, generator) for length in (1, 1, 2))
        rows.append(
            (
                row + 1,
                f"{start.title()} the <e1>{head}</e1> {middle} {link} the <e2>{tail}</e2> {end}.",
                label,
            )
        )
    return pd.DataFrame(rows, columns=["row", "sentence", "label"])


def plant_false_negatives(labels: ArrayLike, share: float, *, rng: Any) -> NDArray[Any]:
    """Relabel a random share of the relations as ``NA``."""
    planted = np.array(labels, dtype=object)
    related = np.flatnonzero(planted != NONE)
    planted[np.random.default_rng(rng).permutation(related)[: round(share * len(related))]] = NONE
    return planted


def write_example(folder: Path) -> None:
    """Write generated sentences: with false negatives, with checked labels, and with none."""
    table = simulate_sentences(720, rng=0).drop(columns="row")
    spoilt = table[:600].assign(label=plant_false_negatives(table["label"][:600], 0.4, rng=0))
    write_table(spoilt, folder / "sentences.csv")
    write_table(table[600:700], folder / "checked.csv")
    write_table(table[700:].drop(columns="label"), folder / "new.csv")
