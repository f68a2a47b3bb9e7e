"""How much of a language a script covers, beside scripts drawn by lot."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.methods.sound.reading_script.corpus import KINDS
from restudy.methods.sound.reading_script.units import SIZES, Units
from restudy.toolkit.intervals import Estimate, mean_interval

DRAWS = 20


def curves(units: Units, script: ArrayLike, among: ArrayLike) -> pd.DataFrame:
    """After each sentence: the phones read, and the shares of the distinct units of ``among`` heard."""
    script = np.asarray(script)
    first, present = units.first_heard(script), units.counts_in(among) > 0
    table = {"sentences": np.arange(1, len(script) + 1), "phones": units.lengths[script].cumsum()}
    for name, size in SIZES.items():
        wanted = first[present & (units.sizes == size)]
        table[name] = np.bincount(wanted, minlength=len(script) + 1)[:-1].cumsum() / max(len(wanted), 1)
    return pd.DataFrame(table)


def random_scripts(
    units: Units, among: ArrayLike, phones: int, *, rng: int | np.random.Generator
) -> list[NDArray[np.int64]]:
    """Draw twenty scripts by lot, each of at least this many phones."""
    generator = np.random.default_rng(rng)
    orders = (generator.permutation(np.asarray(among)) for _ in range(DRAWS))
    return [order[: np.searchsorted(units.lengths[order].cumsum(), phones) + 1] for order in orders]


def heard_before(units: Units, scripts: list[NDArray[np.int64]], unseen: ArrayLike) -> NDArray[np.float64]:
    """For each unseen sentence, the share of its triphones that a script holds, averaged over the scripts."""
    held = np.mean([units.counts_in(script) > 0 for script in scripts], axis=0)
    return np.array([held[units.of_sentence(sentence, 3)].mean() for sentence in np.asarray(unseen)])


def held_out_scores(
    units: Units, scripts: dict[str, list[NDArray[np.int64]]], unseen: ArrayLike, *, rng: int
) -> dict[str, Estimate]:
    """Score each way to choose by :func:`heard_before`, with an interval over the unseen sentences."""
    return {name: mean_interval(heard_before(units, own, unseen), rng=rng) for name, own in scripts.items()}


def missing_units(units: Units, script: ArrayLike) -> pd.DataFrame:
    """List the diphones and triphones that a script lacks, the commonest first.

    A pair of the corpus's phones that occurs nowhere in it has the count 0.
    """
    lacking = (units.counts_in(script) == 0) & np.isin(units.sizes, (2, 3))
    table = pd.DataFrame({"unit": units.names, "phones": units.sizes, "count": units.counts})[lacking]
    if len(units.phones) <= 200:
        pairs = {f"{first}-{second}" for first in units.phones[1:] for second in units.phones[1:]}
        never = sorted(pairs - set(units.names[units.sizes == 2]) - {"#-#"})
        table = pd.concat([table, pd.DataFrame({"unit": never, "phones": 2, "count": 0})])
    return table.sort_values(["phones", "count", "unit"], ascending=[True, False, True])


def make_up(units: Units, kinds: NDArray[np.intp], groups: dict[str, ArrayLike]) -> pd.DataFrame:
    """Compare sets of sentences by their mean length and their shares of questions and exclamations."""
    rows = []
    for name, group in groups.items():
        shares = {f"{KINDS[kind]}s": np.mean(kinds[np.asarray(group)] == kind) for kind in (1, 2)}
        rows.append({"sentences": name, "mean phones": units.lengths[np.asarray(group)].mean(), **shares})
    return pd.DataFrame(rows)
