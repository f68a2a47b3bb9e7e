"""Ingredients by cuisine, and what each field of a recipe is worth."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.toolkit.plots import GREY, PALETTE, SEQUENTIAL, new_figure


def pantry(shares: pd.DataFrame) -> Figure:
    """Shade :meth:`Cookbook.shares` for the commonest words, and those in which each cuisine leads most."""
    leads = shares - shares.mean()
    marks = [word for _, row in leads.iterrows() for word in row.nlargest(3 if len(shares) < 8 else 2).index]
    shown = shares[list(dict.fromkeys([*shares.mean().nlargest(3).index, *marks]))]
    figure, axis = new_figure(height=1.5 + 0.24 * len(shown))
    image = axis.imshow(100 * shown, cmap=SEQUENTIAL, vmin=0, aspect="auto")
    axis.set_xticks(
        range(shown.shape[1]), shown.columns.str[:14], rotation=45, ha="right", rotation_mode="anchor"
    )
    axis.set_yticks(range(len(shown)), shown.index.str[:22])
    figure.colorbar(image, label="Recipes that use it (%)", pad=0.02)
    return figure


def fields(table: pd.DataFrame) -> Figure:
    """Draw a :func:`field_table`, with the baseline as a dashed line."""
    baseline, table = table.iloc[0], table[1:]
    names = list(table["field"].unique())
    figure, axes = new_figure(1, 2, height=1.3 + 0.5 * len(names), sharey=True)
    for axis, score in zip(axes, ("accuracy", "macro_f1"), strict=True):
        axis.axvline(baseline[score], color=GREY, linestyle="--", label=baseline["field"])
        for number, (model, rows) in enumerate(table.groupby("model")):
            places = np.array([names.index(name) for name in rows["field"]]) + 0.22 * (number - 1)
            axis.hlines(places, rows[f"{score}_low"], rows[f"{score}_high"], PALETTE[number], lw=3, alpha=0.4)
            axis.plot(rows[score], places, "o", color=PALETTE[number], label=model, markersize=5)
        axis.set_xlabel("Accuracy" if score == "accuracy" else "Macro F1")
    axes[0].set_yticks(range(len(names)), [name.capitalize() for name in names])
    axes[0].invert_yaxis()
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    return figure
