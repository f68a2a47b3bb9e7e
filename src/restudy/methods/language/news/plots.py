"""Two languages in one space, and the grid of results."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.toolkit.plots import GREY, PALETTE, new_figure

_MODELS = {"forest": "forest", "logistic": "logistic", "svm": "SVM"}


def one_space(articles: pd.DataFrame, languages: list[str]) -> Figure:
    """Draw each language's articles on the same two axes of the shared space, coloured by topic."""
    points, topics = np.stack(articles["shared"]), articles["topics"].str[0].to_numpy()
    home, names = (articles["language"] == languages[0]).to_numpy(), np.unique(topics)[:7]
    centres = np.array([points[home & (topics == name)].mean(axis=0) for name in names])
    flat = points @ np.linalg.svd(centres - centres.mean(axis=0), full_matrices=False)[2][:2].T
    figure, axes = new_figure(1, len(languages), height=3.4, sharex=True, sharey=True)
    for axis, language in zip(axes, languages, strict=True):
        for name, colour in zip(names, PALETTE, strict=False):
            mine = (articles["language"] == language).to_numpy() & (topics == name)
            axis.scatter(*flat[mine].T, s=12, color=colour, alpha=0.7, linewidths=0, label=name)
        axis.set(title=language, xlabel="First axis", xticks=[], yticks=[])
    axes[0].set_ylabel("Second axis")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center", markerscale=1.8)
    return figure


def crossing(summary: pd.DataFrame) -> Figure:
    """Draw each cell of a grid's summary as a line from its AUC at home to its AUC across languages."""
    summary = summary.astype({"across": bool})  # a recorded table holds it as numbers
    wide = summary.pivot_table("auc", ["features", "model"], ["corpus", "across"], sort=False)
    corpora, places = list(summary["corpus"].unique()), -np.arange(len(wide))
    figure, axes = new_figure(
        1, len(corpora), height=1.3 + 0.24 * len(wide), sharex=True, sharey=True, squeeze=False
    )
    for axis, corpus in zip(axes[0], corpora, strict=True):
        axis.hlines(places, wide[corpus, True], wide[corpus, False], color=GREY, alpha=0.5)
        axis.plot(wide[corpus, False], places, "o", color=PALETTE[0], label="Same language")
        axis.plot(wide[corpus, True], places, "D", color=PALETTE[1], label="Other language", markersize=5)
        axis.axvline(0.5, color=GREY, linestyle="--", label="Chance")
        axis.set(title=corpus, xlabel="Mean AUC over topics")
    axes[0, 0].set_yticks(places, [f"{features}, {_MODELS[model]}" for features, model in wide.index])
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure
