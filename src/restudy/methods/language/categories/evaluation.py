"""Two probes of a classifier: take its favourite words away, and swap some labels."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from restudy.methods.language.categories.filing import misfiled, second_opinions
from restudy.toolkit import text
from restudy.toolkit.intervals import Estimate, share_interval
from restudy.toolkit.splits import Split


class Masked:
    """A classifier without each category's ``top`` telling words, as its training texts give them."""

    def __init__(self, model: text.TextClassifier, top: int) -> None:
        self.model, self.top = model, top

    def fit(self, texts: Sequence[str], labels: Sequence[str]) -> text.TextClassifier:
        """Return the classifier, fitted without those words. It then ignores them in new texts too."""
        banned = set(text.telling_words(texts, labels, top=self.top)["word"])
        return self.model.fit(
            [" ".join(w for w in text.words(one) if w not in banned) for one in texts], labels
        )


def swaps_found(
    texts: pd.DataFrame, model: text.TextClassifier, splits: Sequence[Split], *, share: float, rng: int
) -> Estimate:
    """Misfile a share of the texts, and estimate how many of them are among as many most doubted texts."""
    generator, names = np.random.default_rng(rng), np.unique(texts["category"])
    swapped = generator.choice(texts.index, max(1, round(share * len(texts))), replace=False)
    shifted = np.searchsorted(names, texts["category"][swapped]) + generator.integers(
        1, len(names), len(swapped)
    )
    spoilt = texts.copy()
    spoilt.loc[swapped, "category"] = names[shifted % len(names)]
    listed = misfiled(spoilt, second_opinions(spoilt, model, splits))["row"][: len(swapped)]
    return share_interval(int(listed.isin(swapped).sum()), len(swapped))
