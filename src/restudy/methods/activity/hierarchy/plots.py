"""Whether a hierarchy helps, and where the mistakes fall."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from restudy.toolkit.plots import BLACK, BLUE, GREY, RED, new_figure


def leads_over_flat(scores: pd.DataFrame) -> Figure:
    """Draw how far each design is above the flat one, with a dot for each person (a row of ``scores``)."""
    leads = 100 * scores.drop(columns="Flat").sub(scores["Flat"], axis=0)
    figure, axis = new_figure(height=0.9 + 0.42 * leads.shape[1])
    for row, name in enumerate(leads):
        axis.plot(leads[name], [row] * len(leads), "o", color=BLUE, alpha=0.45, mew=0)
        axis.plot(leads[name].mean(), row, "|", color=RED, ms=18, mew=2.5)
    axis.axvline(0, color=GREY, linewidth=1)
    axis.set_yticks(range(leads.shape[1]), leads.columns)
    axis.set(xlabel="Points of F1 above the flat forest", ylim=(leads.shape[1] - 0.5, -0.5))
    return figure


def grouped_confusion(shares: pd.DataFrame) -> Figure:
    """Draw how each ``activity`` (a row) was labelled (a column each), with a box round each ``group``."""
    names = shares["activity"].tolist()
    figure, axis = new_figure(height=4.6, width=6)
    figure.colorbar(
        axis.imshow(100 * shares[names].to_numpy(float), cmap="Blues", vmin=0, vmax=100), label="% of the row"
    )
    for group, rows in shares.reset_index(drop=True).groupby("group", sort=False):
        corner = rows.index[0] - 0.5
        axis.add_patch(Rectangle((corner, corner), len(rows), len(rows), fill=False, edgecolor=RED, lw=1.5))
        axis.text(corner + len(rows) - 0.1, corner + 0.1, group, ha="right", va="top", size=8, color=BLACK)
    axis.set_xticks(range(len(names)), names, rotation=40, ha="right", rotation_mode="anchor")
    axis.set_yticks(range(len(names)), names)
    axis.set(xlabel="Predicted", ylabel="True")
    return figure
