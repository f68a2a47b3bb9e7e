"""The weighing of one question, the paper's variants, and accuracy against the share answered."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.language.assistants.society import Society
from restudy.toolkit.plots import BLUE, GREY, RED, new_figure


def weighing(society: Society, question: str) -> Figure:
    """Draw the five heaviest offers, each as its answer's weight and its title's."""
    offers, titles = (
        society.by_overlap([question], society.offers([question])),
        society.title_weights([question])[0],
    )
    top = np.argsort(-(offers.weight[0] + titles), kind="stable")[:5]
    figure, axis = new_figure(height=2.5)
    places = -np.arange(len(top))
    axis.barh(places, offers.weight[0, top], color=BLUE, label="Shared with the answer")
    axis.barh(places, titles[top], left=offers.weight[0, top], color=RED, label="Shared with the title")
    axis.set_yticks(places, society.faq["answer"].iloc[offers.entry[0, top]])
    axis.set(xlabel="Weight: lemmas and stems shared", title=question)
    figure.legend(loc="outside lower right", ncols=2)
    return figure


def gains(tables: Mapping[str, pd.DataFrame]) -> Figure:
    """Draw each variant's gain over shared words, with its paired interval."""
    figure, axes = new_figure(1, len(tables), height=3.2, sharey=True, squeeze=False)
    for axis, (title, table) in zip(axes[0], tables.items(), strict=True):
        rest, places = table[1:], -np.arange(len(table) - 1)
        axis.axvline(0, color=GREY, linestyle="--")
        axis.hlines(places, 100 * rest["low"], 100 * rest["high"], color=BLUE, linewidth=3, alpha=0.4)
        axis.plot(100 * rest["gain"], places, "o", color=BLUE, markersize=4)
        axis.set_yticks(places, rest["variant"])
        axis.set(title=title, xlabel=f"Points gained over shared words ({table['right'].iloc[0]:.0%})")
    return figure


def coverage(curves: pd.DataFrame) -> Figure:
    """Draw how often the answers are right, against the share of questions that are answered."""
    figure, axis = new_figure(height=3.2, width=6.2)
    for name, rows in curves.groupby("ranker", sort=False):
        axis.plot(100 * rows["answered"], 100 * rows["accuracy"], label=name)
    axis.set(
        xlabel="Questions answered, the surest first (%)", ylabel="Answers that are right (%)", xlim=(0, 100)
    )
    axis.grid()
    axis.legend()
    return figure
