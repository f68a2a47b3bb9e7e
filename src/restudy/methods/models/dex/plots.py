"""Pictures of decision tables, their rules, and the work of finding them."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from numpy.typing import NDArray

from restudy.methods.models.dex.boxes import Rule
from restudy.methods.models.dex.model import Model
from restudy.methods.models.dex.report import DEX_RULE, JRULE, WITH_MEMORY
from restudy.toolkit.plots import BLUE, GREEN, GREY, ORANGE, RED, new_figure

_WORST_TO_BEST = (RED, ORANGE, GREEN, BLUE)


def boxes_on_table(table: NDArray[np.int64], lists: Mapping[str, Sequence[Rule]]) -> Figure:
    """Draw a table of two children and up to four outputs once for each list of rules, with its boxes."""
    figure, axes = new_figure(1, len(lists), height=2.9, sharey=True, squeeze=False)
    colours = dict(zip(np.unique(table).tolist(), _WORST_TO_BEST, strict=False))
    for axis, (title, rules) in zip(axes[0], lists.items(), strict=True):
        axis.imshow([[to_rgba(colours[cell], 0.16) for cell in row] for row in table], origin="lower")
        for number, (output, (bottom, left), (top, right)) in enumerate(rules):
            reach = 0.43 - 0.06 * (number % 3)  # so that overlapping boxes keep their own outlines
            axis.add_patch(
                FancyBboxPatch(
                    (left - reach, bottom - reach),
                    right - left + 2 * reach,
                    top - bottom + 2 * reach,
                    boxstyle="round,pad=0,rounding_size=0.12",
                    facecolor=to_rgba(colours[output], 0.14),
                    edgecolor=colours[output],
                    linewidth=1.4,
                )
            )
        axis.set(title=f"{title}: {len(rules)}", xlabel="Second criterion", xticks=[], yticks=[])
        axis.spines[:].set_visible(False)
    axes[0, 0].set_ylabel("First criterion")
    return figure


def boxes_in_words(model: Model, lists: Mapping[str, Sequence[Rule]]) -> Figure:
    """Draw the root's table as :func:`boxes_on_table` does, with its names and words."""
    root = model.attributes[model.root]
    table = np.asarray(root.table)
    down, across = (model.attributes[child] for child in root.children)
    figure = boxes_on_table(table, lists)
    for axis, (title, rules) in zip(figure.axes, lists.items(), strict=True):
        axis.set(title=f"{title}: {len(rules)} rules", xlabel=across.name)
        axis.set_xticks(range(table.shape[1]), across.scale.words)
        axis.set_yticks(range(table.shape[0]), down.scale.words)
        axis.tick_params(length=0)
        for row, column in np.ndindex(table.shape):
            axis.text(
                column, row, root.scale.spell(table.item(row, column)), ha="center", va="center", size=9
            )
    figure.axes[0].set_ylabel(down.name)
    return figure


def work_by_size(work: pd.DataFrame) -> Figure:
    """Draw each algorithm's box checks against the rows of the table, from ``count_work``."""
    figure, axis = new_figure(height=3.6)
    for label, colour, marker in [(DEX_RULE, RED, "o"), (WITH_MEMORY, GREY, "x"), (JRULE, BLUE, "o")]:
        axis.scatter(
            work["rows"], 10 ** work[label], s=18, color=colour, marker=marker, alpha=0.6, label=label
        )
    axis.set(xscale="log", yscale="log", xlabel="Rows in the table", ylabel="Boxes checked")
    for side in (axis.xaxis, axis.yaxis):
        side.set_major_formatter("{x:,.0f}")
        side.set_minor_formatter("")
    axis.grid()
    axis.legend()
    return figure
