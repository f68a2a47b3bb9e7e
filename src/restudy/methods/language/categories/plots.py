"""The tree and map of categories, and their telling words."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.cluster.hierarchy import dendrogram
from sklearn.manifold import smacof

from restudy.methods.language.categories.tree import join
from restudy.toolkit.plots import BLUE, GREY, RED, new_figure
from restudy.toolkit.text import flat_map


def tree_and_map(table: pd.DataFrame) -> Figure:
    """Draw a :meth:`CategoryTree.table` as a tree with each branch's support, and as a numbered map."""
    distances = table[[f"to {name}" for name in table["category"]]].to_numpy(dtype=float)
    merges = join(distances)
    order = dendrogram(merges, no_plot=True)["leaves"]
    figure, (tree, plane) = new_figure(1, 2, height=max(3.0, 1 + 0.24 * len(order)))
    start = 0.7 * merges[0, 2]
    nodes = [(start, float(order.index(leaf))) for leaf in range(len(order))]
    for number, (left, right, height, _) in enumerate(merges):
        (x1, y1), (x2, y2) = nodes[int(left)], nodes[int(right)]
        support = table["support"][number]
        is_firm = support >= 0.5 and number < len(merges) - 1
        tree.plot([x1, height, height, x2], [y1, y1, y2, y2], color=RED if is_firm else GREY, linewidth=1.2)
        nodes.append((height, (y1 + y2) / 2))
        if is_firm:
            tree.annotate(
                f"{support:.0%}",
                nodes[-1],
                (-3, 0),
                textcoords="offset points",
                ha="right",
                va="center",
                size=7,
                color=RED,
                bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.5},
            )
    tree.set_yticks(
        range(len(order)), [f"{table['category'][leaf][:22]}  {at + 1}" for at, leaf in enumerate(order)]
    )
    tree.set(xlabel="Cosine distance", title="Family tree", xlim=(start, None), ylim=(len(order) - 0.5, -0.5))
    # Classical scaling alone piles up all but the oddest categories.
    points = smacof(distances, init=flat_map(distances), n_init=1)[0][order]
    plane.scatter(*points.T, s=150, color=BLUE, alpha=0.25, linewidths=0)
    for at, point in enumerate(points):
        plane.text(*point, str(at + 1), ha="center", va="center", size=8)
    plane.set(title="Map", xlabel="First axis of the scaling", ylabel="Second axis", xticks=[], yticks=[])
    plane.margins(0.12)
    return figure


def word_bars(telling: pd.DataFrame, categories: list[str]) -> Figure:
    """Draw the six most telling words of each of these categories."""
    rows = -(-len(categories) // 4)
    figure, axes = new_figure(rows, 4, height=0.4 + 1.45 * rows, sharex=True, squeeze=False)
    for axis, name in zip(axes.flat, categories, strict=False):
        top = telling[telling["category"] == name][:6]
        axis.barh(-np.arange(len(top)), top["weight"], color=BLUE)
        axis.set_yticks(-np.arange(len(top)), top["word"].str[:14])
        axis.set_title(name[:18], size=9)
    for axis in axes.flat[len(categories) :]:
        axis.set_visible(False)
    figure.supxlabel("Mean tf-idf weight in the category, less that elsewhere", size="medium")
    return figure
