"""A site's texts: which can be learnt from, where new ones belong, and which look misfiled."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.toolkit import text
from restudy.toolkit.progress import progress
from restudy.toolkit.splits import Split
from restudy.toolkit.tables import Column

_ID = Column("id", required=False, blank=True)


def read_site(path: str | Path, *, labelled: bool = True) -> pd.DataFrame:
    """Read ``text``, ``category`` and, if there is one, ``id``. New texts need no category."""
    return text.read_texts(path, [_ID, text.TEXT, *[text.LABEL] * labelled])


class Collection:
    """The texts that can be learnt from, each with a ``group`` that its repeats share.

    Attributes
    ----------
    texts
        Those with words and a category, of the ``largest`` categories if that is given.
    unfiled
        Those with words and no category.
    notes
        What was set aside, in words.
    """

    def __init__(self, table: pd.DataFrame, *, largest: int = 0) -> None:
        worded = table[table["text"].str.contains(r"[^\W_]")]
        self.unfiled, filed = worded[worded["category"] == ""], worded[worded["category"] != ""]
        sizes = filed.groupby("category").size().sort_values(ascending=False, kind="stable")
        sizes = sizes[: largest or None]
        if (sizes > 1).sum() < 2:
            source = table.attrs.get("source", "The table")
            raise InputError(f"{source} needs at least two categories with two or more texts each.")
        filed = filed[filed["category"].isin(sizes.index[sizes > 1])]
        self.texts = filed.assign(group=text.duplicate_groups(filed["text"]))
        self.notes = (
            f"We use {len(filed):,} texts in {filed['category'].nunique()} categories, of which "
            f"{self.texts['group'].duplicated().sum():,} repeat or retell another. "
            f"Empty texts left out: {len(table) - len(worded):,}."
        )
        if lone := list(sizes.index[sizes == 1]):
            self.notes += f" Categories left out for having one text: {len(lone)} ({', '.join(lone[:8])})."


def file_texts(table: pd.DataFrame, model: text.TextModel) -> pd.DataFrame:
    """Give each text a ``category``, a ``runner_up`` and the ``lead`` of the one over the other."""
    said = model.suggest(table["text"])
    filed = table.assign(category=said["best"], runner_up=said["second"], lead=said["lead"])
    return filed.rename_axis("row").reset_index()


def second_opinions(texts: pd.DataFrame, model: text.TextClassifier, splits: Sequence[Split]) -> pd.DataFrame:
    """Have each test text filed by a model that never saw it.

    ``doubt`` is the lead of the best ``other`` category over the text's own, and ``said`` is the winner.
    """
    opinions = []
    for train, test in progress(splits, total=len(splits), label="Testing", unit="split"):
        model.fit(texts["text"].iloc[train], texts["category"].iloc[train])
        scores = model.decision_function(texts["text"].iloc[test]).round(9)
        own = texts["category"].to_numpy()[test, None] == model.classes_
        others = np.where(own, -np.inf, scores)
        doubt = others.max(axis=1) - np.where(own, scores, scores.min(axis=1, keepdims=True)).max(axis=1)
        said, other = model.classes_[scores.argmax(axis=1)], model.classes_[others.argmax(axis=1)]
        opinions.append(pd.DataFrame({"said": said, "other": other, "doubt": doubt}, texts.index[test]))
    return pd.concat(opinions)


def misfiled(texts: pd.DataFrame, opinions: pd.DataFrame) -> pd.DataFrame:
    """List the texts that look misfiled, the most doubtful first, each with a ``suggested`` category."""
    each = opinions.groupby(level=0).agg(suggested=("other", "first"), doubt=("doubt", "mean")).round(4)
    listed = texts.drop(columns="group").join(each[each["doubt"] > 0], how="inner")
    return listed.sort_values("doubt", ascending=False, kind="stable").rename_axis("row").reset_index()
