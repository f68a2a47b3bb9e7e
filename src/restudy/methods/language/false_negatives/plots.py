"""Pictures of the policy's choices, and of scores against the share of labels hidden."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from restudy.methods.language.false_negatives.classifier import NONE
from restudy.methods.language.false_negatives.policy import KEEP_BELOW, REVISE_ABOVE
from restudy.toolkit.plots import BLUE, GREY, RED, new_figure


def suspicions(edits: pd.DataFrame, truth: pd.Series) -> Figure:
    """Draw how suspect the NA rows look, by whether they hide a relation."""
    figure, axis = new_figure()
    honest = truth[edits.index] == NONE
    parts = [edits["suspicion"][honest], edits["suspicion"][~honest]]
    names = ["Truly no relation", "Hidden relation"]
    axis.hist(parts, np.linspace(0, 1, 21), stacked=True, color=[BLUE, RED], label=names)
    for edge in (KEEP_BELOW, REVISE_ABOVE):
        axis.axvline(edge, color=GREY, linestyle="--")
    for place, action in ((0.175, "keep"), (0.5, "discard"), (0.825, "revise")):
        axis.text(place, 0.95, action, ha="center", weight="bold", transform=axis.get_xaxis_transform())
    axis.set(xlabel="Estimated chance of hiding a relation", ylabel="Sentences labelled NA", xlim=(0, 1))
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def by_noise(sweep: pd.DataFrame, methods: Mapping[str, str]) -> Figure:
    """Draw each method's F1 against the share planted, on the test set as it is and with 80% NA."""
    figure, axes = new_figure(1, 2, height=3.8, sharey=True)
    for axis, prefix, title in zip(
        axes, ("f1", "harvested"), ("The test set as it is", "With 80% NA"), strict=True
    ):
        for key, name in methods.items():
            label = name if prefix == "f1" else None
            axis.plot(sweep["planted"], sweep[f"{prefix}_{key}"], marker="o", markersize=4, label=label)
        axis.set(title=title, xlabel="Relations relabelled NA")
        axis.xaxis.set_major_formatter(PercentFormatter(1, 0))
        axis.grid(axis="y")
    axes[0].set_ylabel("Micro F1")
    figure.legend(loc="outside upper center", ncols=3)
    return figure
